"""Taps that reach the server after the floor has changed their table."""

import pytest

from tests.support.api import blinds, iso, refusal


class Offline:
    """Notes hands as a tablet would, and sends them later."""

    def __init__(self, event, dealer, time):
        self.event, self.dealer, self.time, self.taps = event, dealer, time, []
        self.view = event.table(1)
        self.seated = {seat["entry"] for seat in self.view["seats"]}

    def hand(self, **more):
        self.time.passes(minutes=1)
        tapped = {"at": iso(self.time.now), "seen": self.view["version"], "seated": sorted(self.seated)} | more
        shown = None if self.taps else self.view["next"]
        self.taps.append({"table": 1, "hand": self.view["hand"] + len(self.taps) + 1, "shown": shown, "tapped": tapped})
        self.time.passes(minutes=1)

    def send(self):
        hands = []
        for tap in self.taps:
            self.reply = self.dealer.do("deal", **tap)
            hands.append(blinds(self.event.table(1)["last"]))
        return hands


@pytest.fixture
def event(api):
    return api.seated(6, 6, hold_breaking=True, confirm_arrivals=False)


@pytest.fixture
def offline(event, tablet, time):
    return Offline(event, tablet(event, 1), time)


WITH_SEAT_4 = [(1, [2], [3]), (2, [3], [4]), (3, [], [5])]


def test_hands_before_a_bust_are_dealt_to_the_player_who_was_still_in(event, offline):
    offline.hand(), offline.hand()
    event.bust("1-4")
    offline.hand()
    assert offline.send() == WITH_SEAT_4


def test_the_dealer_is_believed_when_the_floor_records_the_bust_late(event, offline):
    offline.hand(), offline.hand()
    offline.seated.remove(event.id_of("1-4"))
    offline.hand()
    event.bust("1-4")
    assert offline.send() == WITH_SEAT_4


def test_the_dealer_is_believed_when_the_floors_bust_seems_to_come_first(event, offline):
    event.bust("1-4")
    offline.hand(still_in=event.ids("1-4")), offline.hand(still_in=event.ids("1-4"))
    offline.seated.remove(event.id_of("1-4"))
    offline.hand()
    assert offline.send() == WITH_SEAT_4


def test_a_player_whom_the_floor_seats_is_dealt_in_from_then_on(event, offline):
    for _each in range(4):
        offline.hand()
    event.do("move", entry=event.id_of("2-1"), to_table=1, to_seat=7)
    offline.hand(), offline.hand()
    assert [big for _button, _small, (big,) in offline.send()] == [3, 4, 5, 6, 7, 1]


def test_a_seat_refilled_since_holds_its_earlier_player_for_the_earlier_hands(event, offline):
    offline.hand()
    event.bust("1-3"), event.do("move", entry=event.id_of("2-1"), to_table=1, to_seat=3)
    offline.hand()
    assert offline.send() == [(1, [2], [3]), (2, [], [3])]  # the lone big blind


def test_a_button_stated_since_stays_and_the_hands_still_count(event, offline):
    offline.hand(), offline.hand()
    event.do("set-button", table=1, big_blind=6)
    offline.hand()
    assert offline.send() == [(4, [5], [6]), (4, [5], [6]), (5, [6], [1])]
    assert event.table(1)["hand"] == 3


def test_a_hand_that_was_not_as_shown_counts_and_says_so_but_a_program_is_still_refused(event, offline):
    event.bust("1-3")
    offline.hand()
    assert event.refused("deal", table=1, hand=1, shown=offline.view["next"]) == (409, "stale")
    assert (offline.send(), offline.reply["as_shown"]) == ([(1, [2], [4])], False)


def test_a_retry_may_know_more_of_when_it_was_tapped(event, offline):
    offline.hand()
    (tap,) = offline.taps
    first = offline.dealer.api.request("POST", f"{event.path}/deal", tap, key="k").json()
    tap["tapped"]["still_in"] = event.ids("1-2")
    assert offline.dealer.api.request("POST", f"{event.path}/deal", tap, key="k").json() == first


def test_a_cancelled_key_does_nothing_and_a_used_one_gives_its_reply(api, event, tablet):
    dealer, deal = tablet(event, 1).api, {"table": 1, "hand": 1}
    assert [dealer.post("/keys/cancel", key="lost")["done"] for _twice in range(2)] == [None, None]
    assert refusal(dealer.request("POST", f"{event.path}/deal", deal, key="lost")) == (409, "key_reused")
    done = dealer.request("POST", f"{event.path}/deal", deal, key="came").json()
    assert dealer.post("/keys/cancel", key="came")["done"] == done
    assert api.post("/keys/cancel", key="came")["done"] is None  # each caller has keys of its own


def test_a_refusal_says_when_the_tap_is_true_already(api, tablet):
    event = api.seated(4, 6, 2)
    dealer = tablet(event, 3)

    def refused(command, **body):
        return dealer.api.request("POST", f"{event.path}/{command}", body).json()

    first, second = event.ids("3-1", "3-2")
    event.do("move", entry=first, to_table=1)
    assert refused("move", entry=first, from_table=3, to_table=1)["already"]
    assert "already" not in refused("move", entry=first, from_table=3, to_table=2)
    event.bust("3-2")
    assert refused("bust", players=[{"entry": second}], table=3)["entry"] == second
    event.do("break-table", table=3)
    assert refused("break-table", table=3)["already"]
