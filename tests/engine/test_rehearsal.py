"""On SQLite a bulk command thinks outside the write lock, and what others do meanwhile is neither held up nor lost."""

import logging
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client

from tests.support.api import Api, refusal
from tournament.engine import rehearsal, runner, writing
from tournament.engine.bodies import A_FEW
from tournament.models import Entry, Event, Line, Player, Tournament

pytestmark = pytest.mark.django_db(transaction=True)
MANY = A_FEW + 20


def field(*more):
    return [*({"name": f"Player {n}", "card": f"c{n}"} for n in range(MANY)), *more]


def in_a_thread(api, work):
    """Starts `work(api)` on a connection of its own, and returns its future."""

    def closed_after():
        with closing(connection):
            return work(Api.in_process(Client(), api.token))

    pool = ThreadPoolExecutor(1)
    future = pool.submit(closed_after)
    pool.shutdown(wait=False)
    return future


@pytest.fixture
def when_thought_out(monkeypatch):
    """Makes the next runs of a command in this thread each end with one of the steps given. Returns a list of runs."""

    def arrange(*steps):
        run, thread, runs = runner._run, threading.current_thread(), []

        def run_and_step(*arguments):
            if threading.current_thread() is not thread:
                return run(*arguments)
            runs.append("locked" if connection.in_atomic_block else "rehearsed")
            try:
                return run(*arguments)
            finally:
                if len(runs) <= len(steps):
                    with rehearsal._off_the_script():
                        steps[len(runs) - 1]()

        monkeypatch.setattr(runner, "_run", run_and_step)
        return runs

    return arrange


@pytest.fixture
def meanwhile(api, when_thought_out):
    """The same, for requests that another thread must complete while the command waits."""
    return lambda *works: when_thought_out(*(lambda work=work: in_a_thread(api, work).result(10) for work in works))


def test_another_event_deals_and_registers_during_every_bulk_job(api, meanwhile):
    other, main = api.seated(4), api.create(buy_in=100)
    flight = api.create(flight_of=main.id)

    def play(theirs):
        other.by(theirs).deal()
        other.by(theirs).register("Walk-in")

    def unhindered(event, command, **body):
        runs = meanwhile(play)
        done = event.do(command, **body)
        assert runs == ["rehearsed"], command
        return done

    def stacks(event):
        return [{"entry": entry["id"], "stack": 1000 + entry["id"]} for entry in event.entries()]

    unhindered(flight, "undo", version=unhindered(flight, "entries", players=field())["version"])
    unhindered(flight, "entries", players=field())
    unhindered(flight, "start")
    unhindered(flight, "undo", version=unhindered(flight, "redraw")["version"])
    unhindered(flight, "entries", players=[{"name": f"Late {n}"} for n in range(MANY)])
    flight.do("registration", open=False)
    unhindered(flight, "last-hands")
    seated = [seat["entry"] for table in flight.state()["tables"] for seat in table["seats"]]
    unhindered(flight, "count", stacks=[stack for stack in stacks(flight) if stack["entry"] in seated])
    flight.undo({"version": Event.objects.filter(tournament=flight.id, command="count").get().version})
    flight.undo({"version": Event.objects.filter(tournament=flight.id, command="entries").latest("pk").version})
    unhindered(flight, "bag", stacks=stacks(flight))
    unhindered(main, "gather")
    main.do("start")
    unhindered(main, "bag", stacks=stacks(main))
    unhindered(main, "next-day")
    assert sum(main.sizes().values()) == MANY
    assert (other.table(1)["hand"], len(other.entries())) == (13, 4 + 13)


def test_a_card_that_another_event_registers_meanwhile_is_one_player(api, meanwhile):
    event, other = api.create(), api.create()
    runs = meanwhile(lambda theirs: other.by(theirs).do("entries", players=[{"name": "Player 7", "card": "c7"}]))
    event.do("entries", players=field())
    assert runs == ["rehearsed"] * 2
    assert Player.objects.count() == MANY
    assert {entry.tournament_id for entry in Player.objects.get(card="c7").entries.all()} == {event.id, other.id}


@pytest.mark.parametrize(("before", "after", "status"), [("", "barred", 409), ("barred", "", 200)])
def test_a_bar_that_is_set_or_lifted_meanwhile_decides(api, meanwhile, before, after, status):
    event, player = api.create(), Player.objects.create(name="Ann", folded="ann", barred=before)
    meanwhile(lambda theirs: theirs.post("/players/bar", player=player.pk, barred=after))
    assert api.request("POST", f"{event.path}/entries", {"players": field({"player": player.pk})}).status_code == status
    assert (Entry.objects.count(), Player.objects.count()) == ((MANY + 1, MANY + 1) if status == 200 else (0, 1))


def test_a_ticket_that_is_spent_meanwhile_buys_nothing(api, meanwhile):
    satellite, event, other = (api.create(buy_in=500) for _event in range(3))
    Line.objects.create(tournament_id=satellite.id, version=1, at=0, kind="payout", payout=-500, ticket="ABCDEFGHJK")
    winner = {"name": "Winner", "ticket": "ABCDEFGHJK"}
    meanwhile(lambda theirs: other.by(theirs).do("entries", players=[winner]))
    assert event.refused("entries", players=field(winner)) == (409, "ticket_used")
    assert len(other.entries()) == 1


def test_a_table_of_the_room_that_is_taken_meanwhile_is_passed_over(api, meanwhile):
    room = api.post("/rooms/save", name="Hall", tables=[{"number": n, "size": 9} for n in range(1, 31)])["room"]
    event, other = api.create(room=room), api.create(room=room)
    meanwhile(lambda theirs: other.by(theirs).do("open-table", table=3))
    event.do("entries", players=field())
    assert (set(other.sizes()), set(event.sizes())) == ({2, 3}, {1, *range(4, 17)})


def test_what_a_second_process_writes_meanwhile_is_seen(api, when_thought_out):
    event = api.create()

    def close_registration():
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as stranger, stranger:
            stranger.execute("UPDATE tournament_tournament SET registration = 'closed'")

    when_thought_out(close_registration)
    assert event.refused("entries", players=field()) == (409, "registration_closed")


@pytest.mark.parametrize("processes", [1, 2])
def test_the_same_key_sent_twice_at_once_registers_once(api, when_thought_out, monkeypatch, processes):
    event, again = api.create(), []

    def send(by):
        return by.request("POST", f"{event.path}/entries", {"players": field()}, key="once")

    def retry():
        if processes == 2:
            monkeypatch.setattr(writing, "_turns", {})  # another process shares no turns with this one
        again.append(in_a_thread(api, send))
        if processes == 2:
            again[0].result(10)

    when_thought_out(retry)
    assert send(api).json() == again[0].result(10).json()
    assert (Entry.objects.count(), Player.objects.count()) == (MANY, MANY)


def test_a_key_used_meanwhile_for_another_request_is_refused(api, meanwhile):
    event, other = api.create(), api.create()
    meanwhile(lambda theirs: theirs.request("POST", f"{other.path}/message", {"text": "Hello"}, key="once"))
    assert refusal(api.request("POST", f"{event.path}/entries", {"players": field()}, key="once"))[1] == "key_reused"


def test_a_command_of_the_family_waits_its_turn_without_holding_up_others(api, when_thought_out, monkeypatch):
    main, other = api.create(), api.seated(4)
    first, second = (api.create(flight_of=main.id) for _flight in range(2))
    asking, waiting, turns_of = threading.Event(), [], writing.turns_of

    def noted(tournaments):
        asking.set()
        return turns_of(tournaments)

    def send_both():
        monkeypatch.setattr(writing, "turns_of", noted)
        waiting.append(in_a_thread(api, lambda theirs: second.by(theirs).register("Ann")))
        assert asking.wait(10)
        in_a_thread(api, lambda theirs: other.by(theirs).deal()).result(10)
        assert not waiting[0].done()

    runs = when_thought_out(send_both)
    first.do("entries", players=field())
    waiting[0].result(10)
    assert runs == ["rehearsed"]


def test_a_command_that_is_always_overtaken_takes_the_lock_in_the_end(api, when_thought_out):
    event = api.create()
    names = iter("ABC")
    runs = when_thought_out(*[lambda: Tournament.objects.update(message=next(names))] * 3)
    event.do("entries", players=field())
    assert runs == ["rehearsed", "rehearsed", "rehearsed", "locked"]
    assert (Entry.objects.count(), Line.objects.count(), Player.objects.count()) == (MANY, MANY, MANY)


def test_a_write_that_cannot_be_put_off_is_made_once_under_the_lock(api, caplog):
    event = api.create()
    with caplog.at_level(logging.WARNING):
        made = rehearsal.rehearsed(event.id, lambda: Player.objects.create(name="Ann", folded="ann"))
    assert list(Player.objects.all()) == [made]
    assert "cannot put off" in caplog.text


def test_listeners_hear_of_a_bulk_command_once_it_is_stored(api, monkeypatch):
    event, heard = api.create(), []
    monkeypatch.setattr(runner, "listeners", [lambda changed: heard.append((changed, Entry.objects.count()))])
    event.do("entries", players=field())
    assert heard == [([event.id], MANY)]


def test_the_lock_is_held_for_few_runs_of_statements_and_few_rows(api, monkeypatch):
    """Each costs a wait for Python's lock, so one for every player would take seconds on a busy server."""
    event, steps, perform = api.create(), [], rehearsal._Script.perform

    def counted(script):
        steps.append(sum(len(s.parameters if s.answer is None else s.answer) for s in script._statements))
        perform(script)

    monkeypatch.setattr(rehearsal._Script, "perform", counted)
    event.undo(event.do("entries", players=[{"name": f"Player {n}"} for n in range(2000)]))
    assert len(steps) == 2
    assert max(steps) < 150
