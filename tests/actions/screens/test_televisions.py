"""Pairing a television, and what it shows as a room's day goes by."""

import secrets

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.api import Api, iso, refusal
from tournament.access.televisions import Heard, Roll, code_of, roll
from tournament.bench.scratch import until
from tournament.models import Television, Tournament
from tournament.redis_client import redis as shared_redis

HOUR = 3_600_000


class Set:
    """A television's browser, which has no token and no cookie."""

    def __init__(self, address="10.0.0.7"):
        self.api, self.key = Api.in_process(Client(REMOTE_ADDR=address), None), secrets.token_hex(16)

    def request(self, more=""):
        return self.api.request("GET", f"/public/television?key={self.key}{more}")

    def asks(self):
        return self.api.get(f"/public/television?key={self.key}")

    def paired(self, api, name="Bar", **more):
        self.id = api.post("/televisions/pair", code=self.asks()["code"], name=name, **more)["television"]
        return self

    def shows(self):
        return self.asks()["channel"]["tournaments"]


def hall(api, name):
    return api.post("/rooms/save", name=name, tables=[{"number": n} for n in (1, 2, 3)])["room"]


def test_a_television_is_paired_by_its_code_and_stays_so_through_a_restart_until_it_is_forgotten(api, monkeypatch):
    bar, other, floor = Set(), Set(), api.as_a("floor")
    code = bar.asks()["code"]
    assert (len(code), bar.asks()["code"], bar.asks()["channel"]) == (6, code, None)
    assert other.asks()["code"] != code
    paired = floor.post("/televisions/pair", code=f"{code[:3]} {code[3:]}".lower(), name="Bar")["television"]
    assert floor.refused("/televisions/pair", code=code, name="Again") == (404, "no_such_code")
    assert floor.refused("/televisions/pair", code=other.asks()["code"], name="bAR") == (409, "name_taken")
    monkeypatch.setattr(roll, "_here", {})
    assert (bar.asks()["code"], bar.asks()["channel"]["name"], other.asks()["channel"]) == (None, "Bar", None)
    assert refusal(Api.in_process(Client(), bar.key).request("GET", "/screens")) == (401, "not_logged_in")
    floor.post("/televisions/save", television=paired, name="Door")
    floor.post("/televisions/forget", television=paired)
    assert (bar.asks()["code"], bar.asks()["channel"]) == (code, None)
    assert [event["summary"] for event in api.get("/venue/log")["events"][:3]] == [
        "Forgot the television “Door”.",
        "Renamed the television “Bar” to “Door”.",
        "Paired the television “Bar”.",
    ]


def test_an_events_floor_can_switch_a_television_of_any_name(api):
    name, event = "Joe’s bar (left of the stairs) #2", api.seated(2)
    television = Set().paired(api, name.upper())
    api.post("/televisions/save", television=television.id, name=name)
    event.do("show", view="prizes", screen=television.asks()["channel"]["name"])
    assert api.get(f"/tournaments/{event.id}")["show"] == {name: "prizes"}


def test_a_code_outlasts_its_change_on_the_screen_but_not_twenty_minutes_nor_its_television(api, time):
    late, expired, unplugged = Set(), Set(), Set()
    codes = [one.asks()["code"] for one in (late, expired, unplugged)]
    time.passes(minutes=10)
    assert late.asks()["code"] != codes[0]
    api.post("/televisions/pair", code=codes[0], name="Late")
    assert api.refused("/televisions/pair", code=codes[2], name="Unplugged") == (404, "no_such_code")
    time.passes(minutes=10)
    expired.asks()
    assert api.refused("/televisions/pair", code=codes[1], name="Expired") == (404, "no_such_code")


def test_ten_wrong_codes_stop_their_sender_and_nobody_else(api):
    guesser, code = api.as_a("floor"), Set().asks()["code"]
    for _guess in range(10):
        assert guesser.refused("/televisions/pair", code="000000", name="Bar") == (404, "no_such_code")
    assert guesser.refused("/televisions/pair", code=code, name="Bar") == (429, "too_many_codes")
    api.post("/televisions/pair", code=code, name="Bar")


def test_unpaired_televisions_store_nothing_and_are_limited(api, time):
    paired = Set().paired(api)
    paired.asks()
    with CaptureQueriesContext(connection) as queries:
        waiting = [Set() for _each in range(20)]
        assert {one.request().status_code for one in waiting} == {200}
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert refusal(Set().request()) == (429, "too_many_waiting")
    assert {one.request().status_code for one in (paired, waiting[0], Set("10.0.0.8"))} == {200}
    for n in range(979):
        roll.note(str(n), Heard(time.now, f"address {n}", paired=False, silenced=False))
    assert refusal(Set("10.0.0.9").request()) == (429, "too_many_waiting")
    time.passes(seconds=60)
    assert Set().request().status_code == 200
    assert len(roll.everywhere()) == 2


def test_processes_learn_of_each_others_televisions_and_go_on_without_redis(redis, settings):
    settings.REDIS_URL = redis.url
    shared_redis.cache_clear()
    one, other = Roll(), Roll()
    one.note("first", Heard(0, "10.0.0.7", paired=False, silenced=False))
    assert until(lambda: other.showing(code_of("first", 0), 0)) == "first"
    redis.stop()
    other.note("second", Heard(0, "10.0.0.7", paired=False, silenced=False))
    assert list(other.everywhere()) == ["second"]
    other._teller.shutdown()
    shared_redis.cache_clear()


def test_the_floor_sees_which_are_dark_and_which_wait_for_a_key(api, time):
    bar, door = Set().paired(api), Set().paired(api, "Door")
    door.asks()
    unplugged_at = api.get("/screens")["server_time"]
    time.passes(seconds=16)
    bar.request("&silenced=true")
    listed = api.get("/screens")["televisions"]
    assert [(one["name"], one["dark"], one["silenced"]) for one in listed] == [
        ("Bar", False, True),
        ("Door", True, False),
    ]
    assert listed[1]["heard_at"] == unplugged_at


def test_a_television_follows_its_rooms_day_with_nobody_touching_it(api, time):
    main, annex = hall(api, "Main"), hall(api, "Annex")
    here, there, door = Set().paired(api, room=main), Set().paired(api, "Annex", room=annex), Set().paired(api, "Door")
    noon = api.create("Noon", room=main, starts_at=iso(time.now + HOUR))
    evening = api.create("Evening", room=main, starts_at=iso(time.now + 6 * HOUR))
    noon.register("Ana", "Ben"), evening.register("Cy", "Di")
    assert here.shows() == []
    time.passes(minutes=30)
    assert (here.shows(), there.shows()) == ([noon.id], [])
    time.passes(minutes=30)
    noon.do("start")
    side = api.create("Side", room=annex)
    side.register("Ed", "Flo"), side.do("start")
    assert (here.shows(), there.shows(), door.shows()) == ([noon.id], [side.id], [noon.id, side.id])
    time.passes(minutes=120)
    noon.do("registration", open=False), noon.bust("Ana")
    time.passes(minutes=9)
    assert (noon.state()["status"], here.shows()) == ("finished", [noon.id])
    time.passes(minutes=1)
    assert here.shows() == []
    evening.do("open-seating")
    assert here.shows() == [evening.id]
    evening.do("cancel", reason="Snow")
    assert (here.shows(), door.shows()) == ([], [side.id])
    time.passes(minutes=10 * 60)
    assert door.shows() == []  # nobody ended it


def test_an_event_that_is_not_being_played_leaves_the_screen(api, time):
    television = Set().paired(api)
    abandoned = api.create("Nobody came", starts_at=iso(time.now))
    assert television.shows() == [abandoned.id]
    time.passes(minutes=120)
    main = api.create("Main")
    flight = api.seated(2, flight_of=main.id)
    assert television.shows() == [flight.id]
    overnight = api.seated(2)
    overnight.do("last-hands", hands=1)
    overnight.do("bag", stacks=[{"entry": entry, "stack": 20_000} for entry in overnight.ids("1-1", "1-2")])
    assert (overnight.state()["status"], television.shows()) == ("running", [flight.id])


def test_an_undated_event_is_shown_unless_it_is_empty_and_there_is_a_schedule(api, time):
    television, tonight = Set().paired(api), api.create("Tonight")
    assert television.shows() == [tonight.id]
    api.post("/schedules/save", name="Weekly", like=tonight.id, weekdays=[1, 4], time="19:00", first_day="2027-01-01")
    assert television.shows() == []
    tonight.register("Ana")
    assert television.shows() == [tonight.id]


def test_a_chosen_event_is_shown_until_it_is_over_and_a_save_changes_only_what_it_names(api, time):
    main = hall(api, "Main")
    television, usual, chosen = Set().paired(api, room=main), api.seated(2, room=main), api.seated(2)
    api.post("/televisions/save", television=television.id, tournament=chosen.id, view="prizes")
    api.post("/televisions/save", television=television.id, sound=False)
    assert television.asks()["channel"] == {
        "name": "Bar",
        "room": main,
        "tournaments": [chosen.id],
        "view": "prizes",
        "sharing": "turns",
        "sound": False,
        "language": "",
        "second_language": "",
    }
    chosen.do("registration", open=False), chosen.bust("1-1")
    time.passes(minutes=10)
    assert (television.shows(), api.get("/screens")["televisions"][0]["tournament"]) == ([usual.id], None)
    for wrong, refused in [
        ({"tournament": chosen.id}, (409, "finished")),
        ({"tournament": 999}, (404, "no_such_tournament")),
        ({"room": 999}, (404, "no_such_room")),
        ({"television": 999}, (404, "no_such_television")),
        ({"name": " "}, (422, "malformed")),
    ]:
        assert api.refused("/televisions/save", **{"television": television.id} | wrong) == refused


def test_deleting_its_room_or_its_event_leaves_a_television_paired(api):
    room, event = hall(api, "Annex"), api.create()
    television = Set().paired(api, room=room)
    api.post("/televisions/save", television=television.id, tournament=event.id)
    api.post("/messages/add", text="Hello", tournament=event.id), api.post("/messages/add", text="Hello", room=room)
    api.post("/rooms/delete", room=room), api.post("/tournaments/delete", tournament=event.id)
    assert (television.asks()["channel"]["room"], television.shows(), api.get("/screens")["messages"]) == (None, [], [])


@pytest.mark.parametrize("reader", ["television", "floor"])
def test_past_events_and_further_televisions_add_no_query(api, time, reader):
    television, event = Set().paired(api), api.seated(2)

    def queries():
        with CaptureQueriesContext(connection) as made:
            seen = television.asks()["channel"] if reader == "television" else api.get("/screens")["televisions"][0]
        assert seen["tournaments"] == [event.id]
        return len(made)

    queries()
    few = queries()
    past = Tournament.objects.values().get() | {"id": None, "levels": [], "finished_at": time.now - HOUR}
    Tournament.objects.bulk_create(Tournament(**past) for _each in range(500))
    Television.objects.bulk_create(Television(name=f"Wall {n}", fingerprint=str(n)) for n in range(20))
    assert queries() == few
