"""Mixes every tournament command with undo, and holds what must always be true."""

import json
import os
import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.support.any_command import bodies
from tests.support.api import levels
from tests.support.books import check_the_books
from tests.support.games import mixed
from tournament import instants
from tournament.access.callers import the_server
from tournament.engine import context
from tournament.engine.registry import COMMANDS
from tournament.engine.runner import perform
from tournament.live.feed import Feed, View
from tournament.live.phones import PhoneFeed
from tournament.live.shared import shared_reads
from tournament.models import Entry, Line
from tournament.queries.entries import queue
from tournament.queries.reader import TournamentReader, find
from tournament.refusal import Refusal
from tournament.views.event import board, floor, seat_map
from tournament.views.event.entries import Entries
from tournament.views.event.places import finishers
from tournament.views.event.tables import tablet_views
from tournament.views.money import accounts

ME = the_server("Tests")
OFFER = {"price": 700, "fee": 50, "chips": 500, "limit": 2}
NIGHTS = int(os.environ.get("NIGHTS", "14"))
done = Counter()


def plain(value):
    return json.loads(json.dumps(value))


def what_undo_restores(state, entries, money):
    """Leaves out the totals in which an undone sale stays, with its refund."""
    return state, entries, {k: v for k, v in money.items() if k not in ("taken", "refunds", "by_tender")}


class Night(RuleBasedStateMachine):
    time = None

    @initialize(seed=st.integers(0, 10**9))
    def open_the_room(self, seed):
        self.chance = context._chance = random.Random(seed)
        self.savepoint = transaction.savepoint()
        pick = self.chance.choice
        options = {
            "table_size": pick([3, 4, 6]),
            "button_rule": pick(["dead", "dead_advancing", "moving"]),
            "confirm_arrivals": pick([True, False]),
            "bounty_kind": ("mystery", "flat", "progressive")[seed % 3],
            "guarantee": pick([0, 30_000]),
            "shootout": self.chance.random() < 0.1,
            "levels": levels(20, 20, -10, 20, 20),
        }
        options |= {"starts_at": "2027-01-15T19:00:00Z"} if seed % 2 else {}
        if seed % 3:
            options |= {"shot_clock": "off_the_money", "shot_clock_at": 2}
            options |= {"time_bank_resets": [{"players_left": 6, "banks": 1}]}
            options |= {"size_steps": [{"players_left": 8, "table_size": options["table_size"] - 1}]}
        if self.chance.random() < 0.4:
            both = ["limit_holdem", "razz"]
            options |= {"levels": mixed(both, ["razz"], both, minutes=8), "hands_per_game": 2}
        stakes = {"buy_in": 1033, "fee": 150, "staff_share": 20, "bounty": 501, "starting_stack": 1000}
        self.id = perform("create", ME, name="Night", rebuy=OFFER, add_on=OFFER, **options, **stakes)["id"]
        perform("entries", ME, self.id, players=[{"name": f"P{n}", "card": str(n)} for n in range(pick([5, 9, 13]))])
        # A night has few turns in which to open seating, so chance alone may never do it.
        self.first = [("open-seating", {})] if "starts_at" in options and not done["open-seating"] else []
        if self.chance.random() < 0.7 and not self.first:
            perform("start", ME, self.id)
            if self.chance.random() < 0.4:  # more than the free seats, so that some wait as alternates
                perform("entries", ME, self.id, players=[{"name": f"L{n}", "card": f"L{n}"} for n in range(6)])
        self.views = [View("floor"), View("board"), View("seats"), *(View("table", n) for n in range(1, 8))]
        self.phone_feed, self.phones = PhoneFeed(self.id), {}
        self.feed, self.sockets, self.maps = Feed(self.id), {}, {}

    def teardown(self):
        if hasattr(self, "savepoint"):
            self.an_excluded_winner_is_paid_only_once_released()
            check_the_books(self.id, report=True)
            self.a_cancellation_refunds_everything()
            transaction.savepoint_rollback(self.savepoint)

    def an_excluded_winner_is_paid_only_once_released(self):
        """An exclusion is a command of the venue, so no draw leads to a release."""
        owed = [entry for entry in Entries(self.reading()).for_staff() if entry["owed"] > 0]
        if owed and not find(self.id).cancelled:
            perform("bar", ME, player=owed[0]["player"], barred="barred")
            with pytest.raises(Refusal, match="held"):
                perform("pay", ME, self.id, entry=owed[0]["id"])
            perform("release-prize", ME, self.id, entry=owed[0]["id"], reason="Because")
            done["release-prize"] += 1

    def a_cancellation_refunds_everything(self):
        """It would cut a night short, so it is seldom drawn, and is tried at the end of each."""
        with suppress(Refusal):
            perform("cancel", ME, self.id, reason="Because")
            done["cancel"] += 1
        if find(self.id).cancelled:
            for entry in Entries(self.reading()).for_staff():
                if entry["owed"]:
                    perform("pay", ME, self.id, entry=entry["id"])
            assert not any(accounts.accounts(self.reading())["by_tender"].values())

    def reading(self):
        return TournamentReader(find(self.id), instants.now())

    def everything(self):
        reading = self.reading()
        state = {k: v for k, v in floor.state(reading).items() if k not in ("version", "latest", "calls", "claims")}
        return state, Entries(reading).for_staff(), accounts.accounts(reading)

    @rule(seed=st.integers(0, 10**9))
    def a_few_commands(self, seed):
        chance = random.Random(f"{seed} {self.chance.random()}")
        self.time.passes(seconds=chance.choice([0, 5, 200]))
        before, hands = self.everything(), done["deal"]
        first, self.first = self.first, []
        for name, body in first or bodies(chance, done, find(self.id).version, *before[:2]):
            try:
                reply = perform(name, ME, self.id, **body)
            except Refusal:
                continue
            done[name] += 1
            if reply["undoable"]:
                with transaction.atomic():
                    perform("undo", ME, self.id, version=reply["version"])
                    assert what_undo_restores(*self.everything()) == what_undo_restores(*before), (name, body)
                    transaction.set_rollback(True)
            break
        state, entries, money = self.everything()
        self.everyone_has_one_seat(state, entries)
        self.places_have_no_gaps(state, entries)
        self.money_adds_up(state, entries, money)
        if chance.random() < 0.25:
            check_the_books(self.id)
        self.sockets_equal_a_fresh_read(dealt=done["deal"] > hands)

    def everyone_has_one_seat(self, state, entries):
        seats = [(t["number"], s["seat"], s["entry"]) for t in state["tables"] for s in t["seats"]]
        playing = [e["id"] for e in entries if e["status"] == "playing"]
        assert sorted(entry for *_, entry in seats) == (
            playing if state["seating_open"] and state["status"] != "cancelled" else []
        )
        assert len({seat[:2] for seat in seats}) == len(seats)
        assert all(s["seat"] <= t["size"] for t in state["tables"] for s in t["seats"])
        assert state["players_left"] == sum(e["status"] != "out" for e in entries)
        assert {c.number: c.players for c in self.reading().counts} == {
            t["number"]: len(t["seats"]) for t in state["tables"]
        }

    def places_have_no_gaps(self, state, entries):
        places = sorted(e["place"] for e in entries if e["place"])
        if state["status"] == "cancelled":
            assert not places
            return
        above = 0 if state["status"] == "finished" else state["players_left"]
        assert all(place == above + 1 + places.index(place) for place in places)
        people = {e["player"] for e in entries if not e["replaced"] and e["out_kind"] != "no_show"}
        assert above + len(places) == len(people) == find(self.id).people

    def money_adds_up(self, state, entries, money):
        owed = money["prizes"] + money["bounties"] + money["fees"] + money["staff"] + money["refunds"]
        owed += money["refunds_due"]
        flagged = state["prize_problem"] == "The pool has changed since the prizes were fixed."
        assert (money["taken"] == owed - money["overlay"]) != flagged or not state["players_left"]
        assert money["paid"] == sum(e["paid"] for e in entries)
        if state["status"] == "cancelled":
            assert money["taken"] - money["refunds"] == sum(e["owed"] for e in entries)
        elif state["settings"]["bounty_kind"] != "mystery" or state["envelopes"]:
            sealed = sum(amount * left for amount, _, left in state["envelopes"] or ())
            assert money["bounties"] == sealed + sum(e["bounty"] + e["bounty_won"] for e in entries)
        if state["status"] == "finished" and not state["prize_problem"] and state["players_left"]:
            assert sum(e["prize"] or 0 for e in entries) == state["prize_pool"]
        lines = list(Line.objects.filter(tournament=self.id).order_by("pk"))
        receipts = [line.receipt for line in lines if line.receipt]
        assert receipts == list(range(1, len(receipts) + 1))
        assert state["chips_in_play"] == sum(line.chips for line in lines)

    def phones_equal_the_staffs_view(self):
        views = [View("entry", pk) for pk in Entry.objects.filter(tournament=self.id).values_list("pk", flat=True)]
        new = [view for view in views if view not in self.phones]
        self.phones |= self.phone_feed.advance(list(self.phones), new, thorough=False).data
        shown = {view.number: json.loads(data) for view, data in self.phones.items() if data}
        fresh = {entry["id"]: entry for entry in Entries(self.reading()).for_staff()}
        assert shown.keys() == fresh.keys()
        waiting = [entry.pk for entry in queue(self.reading().tournament) if not self.reading().tournament.cancelled]
        for pk, entry in fresh.items():
            alike = ("status", "table", "seat", "place", "prize", "replaced")
            assert [shown[pk][name] for name in alike] == [entry[name] for name in alike]
            assert shown[pk]["queue_place"] == (waiting.index(pk) + 1 if pk in waiting else None)
        results = shared_reads(self.id).answer(lambda reads: reads.directory.results(lambda: None))
        assert [(one["entry"], one["place"], one["prize"]) for one in results] == [
            (one.entry, one.place, one.prize) for one in finishers(self.reading())
        ]

    def sockets_equal_a_fresh_read(self, *, dealt):
        self.phones_equal_the_staffs_view()
        new = [view for view in self.views if view not in self.sockets]
        news = self.feed.advance(list(self.sockets), new, thorough=not dealt)  # a hand takes the feed's short way
        for view, data in news.data.items():
            if data is None:
                self.sockets.pop(view, None)
            else:
                self.sockets[view] = json.loads(data)
        reading = self.reading()
        fresh = {View("floor"): floor.floor_view(reading), View("board"): board.board_view(reading)}
        fresh |= {View("seats"): seat_map.seats_view(reading)}
        fresh |= {
            View("table", t["number"]): t for t in tablet_views(reading, list(reading.felts(range(1, 8)).values()))
        }
        assert set(self.sockets) == set(fresh)
        listed, too_old = self.sockets[View("board")], instants.iso(reading.now - 20 * 60_000)
        listed["table_moves"] = [move for move in listed["table_moves"] if move["at"] > too_old]  # as screens do
        for view, data in fresh.items():
            assert self.sockets[view] == plain(data), view
        for view, read in ((View("floor"), floor.state), (View("seats"), seat_map.public_state)):
            tables = {table["number"]: table for table in plain(read(self.reading())["tables"])}
            if view in news.updates and news.updates[view] is None:
                self.maps[view] = tables
            update = json.loads(news.updates.get(view) or '{"tables": [], "closed": []}')
            known = self.maps[view] | {table["number"]: table for table in update["tables"]}
            self.maps[view] = {number: table for number, table in known.items() if number not in update["closed"]}
            assert self.maps[view] == tables


def test_any_mix_of_commands_and_undo(db, time, monkeypatch):
    monkeypatch.setattr(context, "_chance", context._chance)
    monkeypatch.setattr(Night, "time", time)
    quick = settings(max_examples=NIGHTS, stateful_step_count=50, deadline=None, derandomize=True, database=None)
    run_state_machine_as_test(
        Night, settings=settings(quick, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    )
    of_a_tournament = {name for name, command in COMMANDS.items() if command.statuses}
    with_their_own_tests = {"gather", "next-round", "clear-reservations", "take-fund"}
    assert of_a_tournament - set(done) <= with_their_own_tests
