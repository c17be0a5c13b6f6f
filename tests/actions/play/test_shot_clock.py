"""When the shot clock is on, and how time banks are counted."""

import json

import pytest

from tests.support.api import levels
from tournament.live.feed import Feed, View

RESET = [{"players_left": 10, "banks": 6}]


def is_on(event):
    return event.state()["shot_clock"]["on"]


def banks(event, name):
    return next(s["time_banks"] for table in event.state()["tables"] for s in table["seats"] if s["name"] == name)


@pytest.fixture
def event(api):
    return api.seated(6, 5, shot_clock="start", time_banks=2, time_bank_resets=RESET, hold_breaking=True)


def test_an_event_without_one_shows_no_trace_of_it(api):
    event = api.seated(3)
    table = event.table(1)
    assert (event.state()["shot_clock"], table["shot_clock"], "time_banks" in table["seats"][0]) == (None, None, False)
    assert event.refused("shot-clock", on=True) == (409, "no_shot_clock")
    assert event.refused("time-bank", entry=event.id_of("1-1")) == (409, "no_time_banks")
    for start in ("level", "players_left", "off_the_money"):
        assert event.refused("settings", shot_clock=start) == (422, "no_starting_point")


def test_it_starts_at_its_level_unless_the_floor_rules_otherwise(api, time):
    event = api.seated(3, shot_clock="level", shot_clock_at=2, first_round_seconds=15, levels=levels(20, 20))
    clock = event.table(1)["shot_clock"]
    assert (clock["on"], clock["from_level"], clock["seconds"]) == (False, 2, [15, 30, 30])
    time.passes(minutes=20)
    assert is_on(event)
    event.do("shot-clock", on=False)
    assert (is_on(event), event.table(1)["shot_clock"]["from_level"]) == (False, None)
    event.do("shot-clock", on=None)
    assert is_on(event)
    event.do("shot-clock", on=True)
    event.do("settings", shot_clock="floor")  # a new starting point ends the floor's ruling
    assert not is_on(event)


def test_off_the_money_it_waits_for_registration_to_close(api):
    event = api.seated(7, shot_clock="off_the_money", shot_clock_at=3, buy_in=1000, late_registration=5)
    event.do("payouts", places=3)
    event.bust("1-1")
    assert not is_on(event)
    event.do("registration", open=False)
    assert is_on(event)
    event.do("payouts", places=2)
    assert not is_on(event)


def test_a_bust_at_another_table_tells_every_tablet_of_the_start_and_of_a_reset(api):
    event = api.seated(6, 6, shot_clock="players_left", shot_clock_at=11, time_bank_resets=RESET, hold_breaking=True)
    feed, tablet = Feed(event.id), View("table", 3)
    event.do("entries", players=[{"name": "Alone", "table": 3}])
    event.do("settings", shootout=True)  # so that no order brings the tablet its news
    event.bust("1-1")
    feed.advance([], [tablet], thorough=False)
    seen = []
    for name in ("1-2", "2-1"):
        event.bust(name)
        view = json.loads(feed.advance([tablet], [], thorough=False).data[tablet])
        seen.append((view["shot_clock"]["on"], view["seats"][0]["time_banks"]))
    assert seen == [(True, 4), (True, 6)]


def test_banks_are_used_once_each_follow_the_player_and_can_be_corrected(event, tablet):
    dealer, entry = tablet(event, 1), event.id_of("1-3")
    for _ in range(2):
        used = dealer.api.request("POST", f"{event.path}/time-bank", {"entry": entry}, key="one tap").json()
    assert (banks(event, "1-3"), used["summary"]) == (1, "1-3 used a time bank. Left: 1.")
    dealer.undo(used)
    event.do("time-bank", entry=entry, banks=2)
    assert event.refused("time-bank", entry=entry, banks=2) == (409, "stale")
    event.do("move", entry=entry, to_table=2)
    event.do("time-bank", entry=entry)
    assert event.refused("time-bank", entry=entry) == (409, "no_time_bank")
    event.do("set-time-banks", entry=entry, banks=5)
    event.do("redraw")
    assert (banks(event, "1-3"), banks(event, "1-4")) == (5, 2)


def test_a_reset_replaces_the_banks_and_a_late_tap_counts_against_those_before_it(event, tablet):
    dealer, entry = tablet(event, 1), event.id_of("1-3")
    issue = event.table(1)["shot_clock"]["issue"]
    bust = event.bust("2-1")
    dealer.do("time-bank", entry=entry, issue=issue)
    assert banks(event, "1-3") == 6
    dealer.do("time-bank", entry=entry, issue=event.table(1)["shot_clock"]["issue"])
    assert banks(event, "1-3") == 5
    event.undo(bust)
    assert banks(event, "1-3") == 1


def test_a_dealer_records_a_bank_only_for_a_player_who_was_at_that_table(event, tablet):
    event.do("settings", time_bank_resets=[])
    dealer, seen = tablet(event, 1), event.state()["version"]
    moved, busted, stranger = event.ids("1-1", "1-2", "2-1")
    event.do("move", entry=moved, to_table=2)
    bust = event.bust("1-2")
    assert dealer.api.refused(f"{event.path}/time-bank", entry=stranger, seen=seen) == (403, "not_your_table")
    assert dealer.api.refused(f"{event.path}/time-bank", entry=moved) == (403, "not_your_table")
    for entry in (moved, busted):
        dealer.do("time-bank", entry=entry, table=1, seen=seen)
    event.undo(bust)
    assert (banks(event, "1-1"), banks(event, "1-2")) == (1, 1)
