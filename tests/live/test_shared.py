"""A crowd's public reads cost what one asker's do, and none is stale."""

import asyncio
import json
from contextvars import Context

import pytest
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.test import Client

from tests.support.api import Api
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.live import shared
from tournament.site import public_line
from tournament.site.priorities import Priorities


@pytest.fixture
def queries(monkeypatch):
    """Every thread's, with their values."""
    made, execute = [], CursorWrapper._execute

    def noting(cursor, sql, values, *more):
        made.append((sql, tuple(values or ())))
        return execute(cursor, sql, values, *more)

    monkeypatch.setattr(CursorWrapper, "_execute", noting)
    return made


def at_once(paths):
    """Sends requests to the real application, each from a device of its own."""

    async def ask(application, device, path):
        path, _mark, query = path.partition("?")
        scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode(), "client": (device, 1)}
        sent = []

        async def send(message):
            sent.append(message)

        await application(scope | {"headers": [(b"host", b"testserver")]}, None, send)
        assert sent[0]["status"] == 200
        return json.loads(b"".join(message["body"] for message in sent[1:]))

    async def crowd():
        application = Priorities()
        replies = await asyncio.gather(*(ask(application, str(n), path) for n, path in enumerate(paths)))
        application._public._thread.submit(lambda: connection.close()).result()
        return replies

    return asyncio.run(crowd())


@pytest.mark.parametrize("asked", ["entries?q=ann+{}", "results?first=1{}", "board?{}", "seats?{}"])
def test_a_thousand_askers_make_the_very_queries_that_one_does(transactional_db, time, queries, monkeypatch, asked):
    monkeypatch.setattr(public_line, "_LONGEST_WAIT", 600)
    event = Api.in_process(Client(), perform("token", the_server("Tests"), name="Dana")["secret"]).create(buy_in=100)
    event.register(*(f"Ann {n}" for n in range(90)))
    event.do("start"), event.bust("Ann 0")
    made = {}
    for askers in (1, 1, 1000):  # the first also loads what every request needs
        shared._known.clear(), queries.clear()
        replies = at_once([f"/api/v1/public{event.path}/{asked.format(n)}" for n in range(askers)])
        made[askers] = queries[:]
    assert made[1000] == made[1] != []
    assert replies[0] == event.public(asked.format(0))


def reads_entries(queries):
    return [sql for sql, _values in queries if 'FROM "tournament_entry"' in sql or 'FROM "tables_seat"' in sql]


def test_after_hands_no_entry_is_read_and_after_a_move_only_the_mover(api, queries):
    event = api.seated(6, 6, hold_breaking=True)
    event.bust("2-6")
    before = event.public("results"), event.public("entries?q=1-")
    event.deal(1), queries.clear()
    assert (event.public("results"), event.public("entries?q=1-")) == before
    assert reads_entries(queries) == []
    event.do("move", entry=(mover := event.id_of("1-6")), to_table=2), queries.clear()
    assert event.public("entries?q=1-6")["entries"][0]["table"] == 2
    assert [values for sql, values in queries if 'FROM "tournament_entry"' in sql] == [(mover,)]


def test_a_request_that_waited_never_mixes_two_versions(api):
    event = api.seated(5)
    event.bust("1-1")
    waited = Context()
    waited.run(shared.arrival.set, shared.ticket())
    reads = shared.shared_reads(event.id)
    assert reads.answer(lambda reads: reads.directory.search(event.id, "1-2"))[0]["place"] is None
    event.bust("1-2")
    results = waited.run(reads.answer, lambda reads: reads.directory.results(lambda: None))
    assert [(result["name"], result["place"]) for result in results] == [("1-2", 4), ("1-1", 5)]


def test_the_results_come_whole_or_by_their_first_places(api):
    event = api.seated(5)
    event.bust("1-1"), event.bust("1-2"), event.bust("1-3")
    whole = event.public("results")
    assert ([result["place"] for result in whole["results"]], whole["total"]) == ([3, 4, 5], 3)
    assert event.public("results?first=2") == {"results": whole["results"][:2], "total": 3}
    assert api.request("GET", f"/public{event.path}/results?first=0").status_code == 422


def test_a_search_follows_a_new_name_a_void_and_a_wish_to_be_anonymous(api):
    event = api.create(buy_in=100)
    bought = event.register("Ana Lee", "Bo Lee")

    def found(query):
        return [entry["name"] for entry in event.public(f"entries?q={query}")["entries"]]

    assert found("lee") == ["Ana Lee", "Bo Lee"]
    event.do("rename", entry=bought["entries"][0], name="Ana O’Ruiz")
    assert found("lee") == ["Bo Lee"]
    assert found("ruiz+ana") == found("oruiz") == found("o'ruiz") == ["Ana O’Ruiz"]
    api.post("/players/save", player=event.entry("Bo Lee")["player"], name="Bo Lee", anonymous=True)
    assert (found("lee"), found("player")) == ([], [f"Player {bought['entries'][1]}"])
    event.do("void", receipt=bought["receipts"][0], reason="Left")
    assert found("ana") == []


def test_a_merge_that_stores_no_event_joins_a_players_flights(api):
    main = api.create(buy_in=100)
    a, b = (api.seated(3, flight_of=main.id) for _flight in "ab")
    a.bust("1-1")
    first, second = a.entry("1-1"), b.entry("1-1")

    def followed():
        return shared.shared_reads(a.id).answer(lambda reads: reads.directory.player(first["id"]))["id"]

    assert followed() == first["id"]
    api.post("/players/merge", player=second["player"], duplicate=first["player"])
    assert followed() == second["id"]
