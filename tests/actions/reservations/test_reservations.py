from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.test import Client

from tests.support.api import Api, levels, refusal
from tests.support.guests import NOON, Guest, read
from tests.support.paper import printed
from tests.support.qr import says
from tests.support.weeks import in_zone, listed, weekly
from tournament.access import throttle
from tournament.actions.reservations import reserving
from tournament.engine import runner
from tournament.models import Player, Reservation, Tournament


@pytest.fixture(autouse=True)
def _nothing_is_counted_yet():
    throttle._counters.cache_clear()
    yield
    throttle._counters.cache_clear()


@pytest.fixture
def event(api):
    """Two places, to be paid for by 11:30."""
    in_zone(api, "UTC")
    return api.create(starts_at=NOON, buy_in=10_000, fee=1_000, reservations=2, reservations_expire=30)


def reserved(event, count):
    return [Guest(f"Guest {'ABCDEFGH'[n]}").reserves(event) for n in range(count)]


def standing(guests):
    """A hold is given as the time that it ends, and a wait as its place."""
    seen = [guest.sees() for guest in guests]
    return [(one["held_until"] or "")[11:16] or one["waiting_place"] or one["state"] for one in seen]


def test_reservations_are_off_unless_the_director_allows_them_for_a_dated_event(api):
    for event in (api.create(starts_at=NOON), api.create(reservations=5)):
        assert refusal(Guest().asks(event)) == (409, "no_reservations")
        assert "Reserve" not in read(f"/t/{event.id}/details") + read("/t/schedule")


def test_the_waiting_list_moves_up_as_places_are_given_up_and_as_holds_run_out(event, time):
    guests = reserved(event, 6)
    assert standing(guests) == ["11:30", "11:30", 1, 2, 3, 4]
    assert guests[0].cancels() == guests[0].cancels()
    guests[1].pays(event)
    assert standing(guests) == ["cancelled", "paid", "11:30", 1, 2, 3]
    time.passes(210)
    assert standing(guests) == ["cancelled", "paid", "expired", "11:45", 1, 2]
    assert refusal(Guest().asks(event)) == (409, "reservations_closed")
    time.passes(10)
    guests[3].cancels()
    assert standing(guests)[4:] == ["11:55", 1]
    time.passes(16)
    assert standing(guests)[4:] == ["expired", "12:10"]


def test_moving_the_start_moves_the_holds_but_rewrites_nothing_that_has_happened(event, time):
    guests = reserved(event, 5)
    time.passes(215)
    later = event.do("settings", starts_at="2027-01-15T14:00:00Z")
    assert standing(guests) == ["expired", "expired", "13:30", "13:30", 1]
    time.passes(60)
    event.undo(later)
    assert standing(guests) == ["expired", "expired", "12:50", "12:50", 1]


def test_a_higher_cap_moves_the_list_up_now_and_a_lower_one_takes_no_hold_away(event, time):
    guests = reserved(event, 4)
    time.passes(205)
    event.do("settings", reservations=3)
    assert standing(guests) == ["11:30", "11:30", "11:40", 1]
    event.do("settings", reservations=None)
    assert standing(guests) == ["11:30", "11:30", "11:40", 1]
    assert refusal(Guest().asks(event)) == (409, "no_reservations")


def test_a_reservation_says_when_its_event_has_closed_or_is_cancelled_or_gone(api, event):
    guests = reserved(event, 3)
    closed = event.do("registration", open=False)
    assert standing(guests) == ["closed"] * 3
    assert refusal(Guest().asks(event)) == (409, "reservations_closed")
    event.undo(closed)
    cancelled = event.do("cancel", reason="Snow")
    assert standing(guests) == ["event_cancelled"] * 3
    assert refusal(Guest().asks(event)) == (409, "cancelled")
    event.undo(cancelled)
    assert standing(guests) == ["11:30", "11:30", 1]
    api.post("/tournaments/delete", tournament=event.id)
    assert refusal(guests[0].api.request("GET", guests[0].path)) == (404, "no_such_reservation")


def test_reserving_counts_for_nothing_and_disturbs_nothing(api, event, monkeypatch):
    sale = event.register("Walk-in")
    before = event.state(), event.entries(), event.get("log"), api.get("/venue/log"), api.get("/players")
    hints = []
    monkeypatch.setattr(runner.transaction, "on_commit", lambda hint, robust: hints.append(hint))
    reserved(event, 4)[0].cancels()
    assert (event.state(), event.entries(), event.get("log"), api.get("/venue/log"), api.get("/players")) == before
    assert hints == []
    event.undo(sale)
    assert len(hints) == 1


def test_a_reply_is_the_same_for_a_barred_player_a_namesake_and_a_stranger(api, event, django_assert_max_num_queries):
    event.do("settings", reservations=9)
    api.post("/players/bar", player=api.post("/players/save", name="Bo Barred")["player"], barred="self_excluded")
    event.register("In Already")
    replies = []
    for name in ("Bo Barred", "In Already", "A Stranger", "A Stranger"):
        with django_assert_max_num_queries(30) as asked:
            replies.append(Guest(name).asks(event).json() | {"name": "", "code": ""})
        assert not [query for query in asked.captured_queries if Player._meta.db_table in query["sql"]]
    assert replies == [replies[0]] * 4


def test_payment_uses_a_reservation_once_with_the_usual_checks(api, event):
    ana, ben = reserved(event, 2)
    barred = api.post("/players/save", name=ana.name)["player"]
    api.post("/players/bar", player=barred, barred="barred")
    assert event.refused("entries", players=[ana.entrant(player=barred)]) == (409, "barred")
    assert event.refused("entries", players=[ana.entrant(), ana.entrant(name="Twin")]) == (409, "reservation_used")
    assert api.create().refused("entries", players=[ana.entrant()]) == (409, "other_tournament")
    assert event.refused("entries", players=[ana.entrant(reservation="AAA-0000")]) == (404, "no_such_reservation")
    ben.cancels()
    assert event.refused("entries", players=[ben.entrant()]) == (409, "reservation_withdrawn")
    assert standing([ana]) == ["11:30"]
    done = event.do("entries", players=[ana.entrant(reservation=ana.code.lower().replace("-", ""))])
    assert [warning["code"] for warning in done["warnings"]] == ["maybe_excluded"]
    assert (ana.sees()["entry"], event.state()["prize_pool"]) == (done["entries"][0], 10_000)
    assert event.refused("entries", players=[ana.entrant(name="Twin")]) == (409, "reservation_used")
    assert ana.api.refused(f"{ana.path}/cancel") == (409, "reservation_used")


@pytest.mark.parametrize("how", ["undo", "void"])
def test_a_payment_that_is_taken_back_gives_the_hold_back_and_skips_nobody(event, time, how):
    guests = reserved(event, 3)
    guests[1].pays(event)
    sale = guests[0].pays(event)
    time.passes(240)
    event.undo(sale) if how == "undo" else event.do("void", receipt=sale["receipts"][0], reason="Wrong tender")
    assert standing(guests) == ["12:15", "paid", 1]
    time.passes(15)
    assert standing(guests) == ["expired", "paid", "12:30"]
    guests[0].pays(event)
    assert standing(guests) == ["paid", "paid", "12:30"]


def test_the_desk_clears_chosen_expired_or_all_but_never_the_paid(event, time):
    guests = reserved(event, 6)
    sale = guests[0].pays(event)
    ids = [one["id"] for one in event.get("reservations")["reservations"]]
    assert event.do("clear-reservations", which="chosen", chosen=[*ids[:2], 999])["summary"] == "Cleared 1 reservation."
    assert standing(guests) == ["paid", "cleared", "11:30", 1, 2, 3]
    time.passes(210)
    assert event.do("clear-reservations", which="expired")["cleared"] == 1
    assert standing(guests)[2:] == ["cleared", "11:45", 1, 2]
    assert event.do("clear-reservations", which="all")["cleared"] == 3
    assert standing(guests) == ["paid", *["cleared"] * 5]
    event.undo(sale)


def test_the_desk_finds_a_reservation_by_code_address_name_or_card(api, event):
    zoe = Guest("Zoë Ångström").reserves(event)
    api.post("/players/save", name="Zoe Angstrom", card="4711")
    other = api.create()

    def found(typed, at=event):
        return [one["code"] for one in api.get(f"/players?tournament={at.id}&q={typed}")["reservations"]]

    address = f"http://testserver/desk/{zoe.code}"
    assert says(Client().get(f"/t/reservation/{zoe.secret}/qr.svg"), address)
    assert Client().get(f"/desk/{zoe.code}").url.startswith("/login")
    for typed in (zoe.code.lower(), address, address.upper().replace("/", "-"), "angs zo", "4711"):
        assert found(typed) == [zoe.code], typed
    assert (found(zoe.code, other), found("zoe", other), found("ben"), found("")) == ([zoe.code], [], [], [])
    assert Client().get(f"/t/reservation/{zoe.code}").status_code == 404


def test_reserving_opens_a_weekly_day_but_only_two_weeks_ahead(api, event):
    schedule = weekly(api, event)
    for day, why in (
        ("2027-02-02", "too_early"),
        ("2027-01-12", "reservations_closed"),
        ("2027-01-20", "not_scheduled"),
    ):
        assert refusal(Guest().asks(schedule=schedule, day=day))[1] == why
    assert Tournament.objects.count() == 1
    guests = [Guest().reserves(schedule=schedule, day="2027-01-26") for _each in range(3)]
    assert standing(guests) == ["18:30", "18:30", 1]
    assert [one["tournament"] for one in listed(api)] == [None, guests[0].sees()["tournament"]]


@pytest.mark.parametrize(
    "body",
    [{"name": " "}, {"name": "1234"}, {"name": "a" * 101}, {"secret": "short"}, {"day": "2027-01-19"}, {"card": "1"}],
)
def test_a_bad_request_reserves_nothing(event, body):
    assert refusal(Guest().asks(event, **body)) == (422, "malformed")
    assert event.get("reservations")["reservations"] == []


def test_one_address_is_limited_without_using_up_the_others_turns_and_a_retry_is_free(event):
    first, *_others = (Guest(address="2001:db8::1").reserves(event) for _each in range(20))
    refused = Guest(address="2001:db8::2").asks(event)
    assert refusal(refused) == (429, "too_often")
    assert 0 < int(refused["Retry-After"]) <= 60
    assert first.asks(event).json()["code"] == first.code
    assert all(throttle.wait_to_reserve("2001:db8::3") for _each in range(200))
    assert [bool(throttle.wait_to_reserve(f"10.1.0.{n}")) for n in range(101)] == [False] * 100 + [True]
    assert len(event.get("reservations")["reservations"]) == 20


def test_the_waiting_list_and_the_cancelled_are_bounded(event, monkeypatch):
    monkeypatch.setattr(reserving, "MOST_WAITING", 1)
    monkeypatch.setattr(reserving, "_WITHDRAWN_KEPT", 2)
    reserved(event, 2)
    for _each in range(5):
        Guest().reserves(event).cancels()
    Guest().reserves(event)
    assert refusal(Guest().asks(event)) == (409, "waiting_list_full")
    assert Reservation.objects.count() == 2 + 2 + 1


def test_a_presold_receipt_gives_the_start_and_says_that_seats_come_later(api):
    in_zone(api, "America/Los_Angeles")
    event = api.create(starts_at="2027-01-18T03:00:00Z", levels=levels(20))
    event.register("Ana")
    assert "Sun, Jan 17, 2027, 7:00 PM Ana Seats are drawn later" in printed(event, "receipts?for=1")
    event.do("cancel", reason="Snow")
    assert "Event cancelled Ana Total" in printed(event, "receipts?for=1")


def test_a_real_server_takes_a_rush_in_order_and_only_small_json(deadbutton, postgresql):
    room = deadbutton(DATABASE_URL=postgresql.new_database()).start()
    event = room.api().create(starts_at="2099-01-01T12:00:00Z", reservations=3)
    guests = [Guest(api=Api.over_http(room.url, None)) for _each in range(6)]
    with ThreadPoolExecutor(12) as crowd:
        list(crowd.map(lambda guest: guest.reserves(event), guests * 2))
        assert sorted(map(str, standing(guests))) == ["1", "12:00", "12:00", "12:00", "2", "3"]
        body = {"players": [guests[0].entrant()]}
        sales = crowd.map(lambda _desk: event.api.request("POST", f"{event.path}/entries", body), range(4))
        assert sorted(sale.status_code for sale in sales) == [200, 409, 409, 409]
    stranger = Guest("😀" * 99 + "é", api=guests[0].api)
    assert refusal(stranger.asks(event, name="a" * 2048)) == (413, "too_large")
    form = f'{{"tournament": {event.id}, "name": "A", "secret": "{stranger.secret}"}}'
    plain = httpx.post(f"{room.url}/api/v1/public/reservations", content=form, trust_env=False)
    assert refusal(plain) == (422, "malformed")
    assert stranger.reserves(event).sees()["name"] == stranger.name
