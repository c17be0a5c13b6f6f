"""The frequent commands of a night, each with the news that it makes."""

import json

from django.db import connection
from django.test import Client

from tests.support.api import Api
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.live.feed import Feed, View


def frequent_commands(api, entries, **settings):
    """Returns a function for each, to be called in turn, which returns the views that it has rebuilt."""
    event = api.create(confirm_arrivals=True, hold_breaking=True, buy_in=10_000, first_button=1, **settings)
    event.do("entries", players=[{"name": f"P{n}", "table": n // 8 + 1, "seat": n % 8 + 1} for n in range(entries)])
    event.do("start")
    feed = Feed(event.id)
    views = [View("floor"), View("board"), *(View("table", n) for n in range(1, entries // 8 + 1))]
    feed.advance([], views, thorough=False)
    one, two = (event.table(number)["seats"] for number in (1, 2))

    def command(name, **body):
        def send():
            event.do(name, **body)
            return set(feed.advance(views, [], thorough=False).data)

        return name, send

    return [
        command("deal", table=1, hand=1),
        command("bust", players=[{"entry": one[2]["entry"]}]),
        command("move", entry=two[2]["entry"], to_table=1),
        command("arrive", entry=two[2]["entry"]),
        command("set-button", table=1, big_blind=5),
        command("entries", players=[{"name": "Late", "card": f"late{entries}", "table": 2}]),
    ]


def print_the_rows_read(entries):
    """For a process on PostgreSQL, whose plans follow from what it has sampled of each table."""
    api = Api.in_process(Client(), perform("token", the_server("Tests"), name="Dana")["secret"])
    commands = frequent_commands(api, entries)
    connection.cursor().execute("ANALYZE")
    found = {}
    for name, send in commands:
        before = _rows_read()
        send()
        found[name] = {table: rows - before[table] for table, rows in _rows_read().items()}
    print(json.dumps(found))


def _rows_read():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_force_next_flush()")
        cursor.execute("SELECT relname, (seq_tup_read + idx_tup_fetch)::integer FROM pg_stat_user_tables")
        return dict(cursor.fetchall())
