"""A player who comes back to a seat, and a tournament that waits for one."""

import pytest

from tests.support.api import levels


def marks(event, name):
    entry = event.entry(name)
    seat = next(s for s in event.table(entry["table"])["seats"] if s["entry"] == entry["id"])
    return seat.get("locked"), seat.get("penalty")


def marked(api, **options):
    """1-3 has a locked seat, and three hands left to sit out."""
    event = api.seated(4, **options)
    event.do("lock-seat", entry=event.id_of("1-3"), on=True), event.do("penalty", entry=event.id_of("1-3"), hands=4)
    event.deal()
    return event


def test_a_reinstated_player_takes_their_own_seat_ahead_of_the_alternates(api):
    event = marked(api, table_size=4)
    event.register("Waits"), event.bust("1-3")
    event.do("reinstate", entry=event.id_of("1-3"), reason="Split pot")
    assert (event.entry("1-3")["seat"], event.entry("Waits")["status"]) == (3, "alternate")
    assert marks(event, "1-3") == (True, 3)


def test_with_no_seat_free_they_are_first_in_the_queue_and_keep_their_marks(api):
    event = marked(api, table_size=4)
    event.register("Seated", "Waits"), event.bust("1-3"), event.do("seat", entry=event.id_of("Seated"))
    event.do("reinstate", entry=event.id_of("1-3"), reason="Split pot")
    assert [waiting["name"] for waiting in event.state()["alternates"]] == ["1-3", "Waits"]
    event.deal(), event.bust("1-1"), event.do("seat", entry=event.id_of("1-3"))
    assert marks(event, "1-3") == (True, 3)


def test_a_lock_and_a_penalty_outlast_a_wrong_bust_and_a_night(api):
    event = marked(api)
    event.bust("1-3"), event.do("swap-bust", entry=event.id_of("1-3"), instead=event.id_of("1-4"), reason="Misheard")
    assert marks(event, "1-3") == (True, 3)
    event.do("bag", stacks=[{"entry": e, "stack": 100} for e in event.ids("1-1", "1-2", "1-3")]), event.do("next-day")
    assert (marks(event, "1-3"), marks(event, "1-1")) == ((True, 3), (None, None))


@pytest.mark.parametrize("kind", [{}, {"seat_value": 20_000}])
def test_a_last_player_waits_while_registration_is_open_by_level(api, kind):
    event = api.seated(2, buy_in=10_000, late_registration=6, **kind)
    event.bust("1-2")
    assert (event.state()["status"], event.places()) == ("running", {"1-2": 2})
    event.undo(event.register("Slip")), event.register("Late"), event.bust("1-1")
    closed = event.do("registration", open=False)
    assert (event.state()["status"], event.places()) == ("finished", {"Late": 1, "1-1": 2, "1-2": 3})
    event.undo(closed)
    assert event.state()["registration_open"]


def test_a_last_player_waits_once_registration_is_reopened_and_wins_with_no_level_set(api):
    reopened, plain = api.seated(2), api.seated(2)
    reopened.do("registration", open=True)
    reopened.bust("1-2"), plain.bust("1-2")
    assert (reopened.state()["status"], plain.state()["status"]) == ("running", "finished")


def test_one_player_can_start_only_while_more_are_promised(api, time):
    for options in ({}, {"late_registration": 0}):
        assert api.seated(1, start=False, **options).refused("start") == (409, "too_few_players")
    event = api.seated(1, late_registration=1, levels=levels(20, 20), bounty=500, bounty_kind="mystery")
    time.passes(minutes=21)
    assert (event.state()["status"], event.state()["waits_for_entries"]) == ("running", False)
    event.undo(event.do("message", text="Anything that is done now finishes it"))
    assert (event.state()["status"], event.entry("1-1")["owed"]) == ("finished", 500)


def test_the_second_player_brings_a_button(api):
    event = api.seated(1, late_registration=1)
    event.register("Second"), event.deal()
    assert event.table(1)["hand"] == 1
