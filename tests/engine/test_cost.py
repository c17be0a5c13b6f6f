"""What can be counted about speed. Timings are the benchmark's."""

import gc
import json

import pytest
from django.db import connection

from tests.engine.frequent import frequent_commands
from tests.support.games import mixed
from tournament.live.feed import View

OF_A_FEW_ROWS = {"SCAN tournament_venue", "SCAN sqlite_sequence"}


class Cost:
    """Counts queries, and the rows that those on seats and entries can return."""

    def __init__(self):
        self.queries, self.most_rows, self.plans = 0, 0, []

    def __call__(self, execute, sql, params, many, context):
        self.queries += 1
        if sql.startswith("SELECT"):
            raw, query = connection.connection, sql.replace("%s", "?")
            self.plans += [row[3] for row in raw.execute(f"EXPLAIN QUERY PLAN {query}", params)]
            if any(f'FROM "{table}"' in sql for table in ("tables_seat", "tournament_entry", "tournament_event")):
                self.most_rows = max(self.most_rows, len(raw.execute(query, params).fetchall()))
        return execute(sql, params, many, context)


def costs(api, entries, **settings):
    found = {}
    for name, send in frequent_commands(api, entries, **settings):
        with connection.execute_wrapper(cost := Cost()):
            found[name] = cost, send()
    return found


@pytest.fixture
def small_and_large(api):
    return costs(api, 104), costs(api, 10_000)


def test_frequent_commands_cost_the_same_at_ten_thousand_entries(small_and_large):
    small, large = small_and_large
    for name, (cost, rebuilt) in large.items():
        assert (cost.queries, rebuilt) == (small[name][0].queries, small[name][1]), name
        assert cost.most_rows <= 24, name
        assert {step for step in cost.plans if step.startswith("SCAN")} <= OF_A_FEW_ROWS, name
    assert large["deal"][0].queries <= 13
    assert large["bust"][0].queries <= 26
    assert large["deal"][1] == {View("table", 1), View("floor")}
    assert large["move"][1] == {View("table", 1), View("table", 2), View("floor"), View("board")}


def test_frequent_commands_read_few_rows_on_postgresql_too(deadbutton, postgresql):
    program = "from tests.engine.frequent import print_the_rows_read; print_the_rows_read(2000)"
    result = deadbutton(DATABASE_URL=postgresql.new_database()).run("shell", "-v0", "-c", program)
    assert result.returncode == 0, result.stderr
    most = {name: max(rows.values()) for name, rows in json.loads(result.stdout).items()}
    assert len(most) == 6
    assert all(0 < rows < 300 for rows in most.values()), most  # it may go once through the 250 tables


def test_a_shot_clock_and_smaller_tables_add_no_query(api):
    late = {"shot_clock": "off_the_money", "shot_clock_at": 9, "size_steps": [{"players_left": 200, "table_size": 9}]}
    plain, with_both = costs(api, 104, table_size=10), costs(api, 104, table_size=10, **late)
    for name in ("deal", "bust", "move"):
        assert (with_both[name][0].queries, with_both[name][1]) == (plain[name][0].queries, plain[name][1]), name


def test_naming_the_winner_for_a_league_adds_no_query(api):
    api.post("/leagues/save", name="Winter", formula="nh", by_dates=True)
    event = api.seated(6)
    queries = []
    for out, by in (("1-6", None), ("1-5", None), ("1-4", event.ids("1-1"))):
        body = {"players": [{"entry": event.id_of(out)}], "by": by}
        with connection.execute_wrapper(cost := Cost()):
            event.do("bust", **body)
        queries.append(cost.queries)
    assert queries[2] == queries[1]


def test_a_mixed_game_costs_no_more_queries_than_holdem(api):
    holdem, stud_first = costs(api, 32), costs(api, 40, levels=mixed(["razz", "omaha_8"]), hands_per_game=1)
    assert {name: cost.queries for name, (cost, _) in stud_first.items()} == {
        name: cost.queries for name, (cost, _) in holdem.items()
    }


def test_a_bulk_command_leaves_no_rows_for_the_garbage_collector(api):
    event = api.create()
    gc.collect()
    gc.disable()
    try:
        event.register(*map(str, range(500)))
        assert gc.collect() < 500
    finally:
        gc.enable()
