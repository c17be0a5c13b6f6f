import pytest

from tests.support.api import blinds


def test_the_next_player_posts_when_the_big_blind_busts(api):
    event = api.seated(5)
    assert event.deal() == (1, [2], [3])
    event.bust("1-3")
    assert [event.deal() for _ in range(3)] == [(2, [], [4]), (3, [4], [5]), (4, [5], [1])]


def test_nobody_posts_the_big_blind_twice_when_play_goes_heads_up(api):
    event = api.seated(3)
    event.deal()
    event.bust("1-1")
    assert event.deal() == (3, [3], [2])


def test_heads_up_the_button_posts_the_small_blind(api):
    event = api.create(first_button=2)
    event.do("entries", players=[{"name": str(seat), "table": 1, "seat": seat} for seat in (2, 7)])
    event.do("start")
    assert event.deal() == (2, [2], [7])
    assert "seat 7 gets the first card" in event.table(1)["last"]["reasons"][0]["text"]


def test_a_busted_button_is_in_no_view_of_the_next_hand(api):
    event = api.seated(6)
    event.deal()
    event.bust("1-1")
    event.deal()
    hands = [event.table(1)["last"], event.state()["tables"][0]["last"], event.public("seats")["tables"][0]["last"]]
    assert hands[0] == hands[1] == hands[2]
    assert (blinds(hands[0]), hands[0]["dealt_in"]) == ((2, [3], [4]), [2, 3, 4, 5, 6])


@pytest.mark.parametrize(("rule", "after"), [("dead", (2, [3], [4])), ("moving", (3, [3], [4, 5]))])
def test_the_button_rule_is_the_tournaments_own(api, rule, after):
    event = api.seated(6, button_rule=rule)
    event.deal()
    event.bust("1-2")
    assert event.deal() == after


def test_a_hand_is_dealt_once_and_in_turn(api):
    event = api.seated(6)
    event.deal()
    assert event.refused("deal", table=1, hand=1) == (409, "already_dealt")
    assert event.refused("deal", table=1, hand=3) == (409, "wrong_hand")
    assert event.refused("deal", table=2, hand=1) == (404, "no_such_table")


def test_a_tap_made_before_a_bust_is_stale_after_it(api):
    event = api.seated(6)
    shown = event.table(1)["next"]
    event.bust("1-5")
    assert event.refused("deal", table=1, hand=1, shown=shown) == (409, "stale")
    event.do("deal", table=1, hand=1, shown=event.table(1)["next"])


@pytest.mark.parametrize(
    ("stated", "now", "then"),
    [
        ({"big_blind": 6}, (4, [5], [6]), (5, [6], [1])),
        ({"big_blind": 1}, (5, [6], [1]), (6, [1], [2])),
        ({"big_blind": 4, "small_blind": None}, (3, [], [4]), (3, [4], [5])),
        ({"big_blind": 1, "small_blind": 8}, (6, [], [1]), (8, [1], [2])),
        ({"big_blind": 1, "button": 6}, (6, [], [1]), (9, [1], [2])),
    ],
)
def test_the_floor_states_the_hand_being_played(api, stated, now, then):
    event = api.seated(6)
    event.do("set-button", table=1, **stated)
    assert (blinds(event.table(1)["last"]), blinds(event.table(1)["next"])) == (now, then)


def test_a_hand_that_cannot_be_is_refused(api):
    event = api.seated(6)
    assert event.refused("set-button", table=1, big_blind=8) == (409, "seat_empty")
    assert event.refused("set-button", table=1, big_blind=3, button=10) == (422, "no_such_seat")
    assert event.refused("set-button", table=1, big_blind=3, small_blind=4, button=1) == (422, "impossible_hand")


def test_a_table_is_tracked_for_five_minutes_of_play_after_a_tap(api, tablet, time):
    event = api.seated(6, 6)
    tablet(event, 1)
    time.passes(minutes=2)
    event.deal()
    assert [table["tracked_until"] for table in event.state()["tables"]] == [420_000, None]
    event.do("clock", action="pause")
    time.passes(minutes=30)
    assert event.state()["clock"]["played_ms"] == 120_000
