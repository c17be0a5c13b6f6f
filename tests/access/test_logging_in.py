import time as system_time

import pytest
from django.test import Client

from tests.support.api import refusal
from tournament.access import throttle
from tournament.access.callers import the_server
from tournament.engine.runner import perform
from tournament.models import Staff, Token
from tournament.pages import access

PASSWORD = "river-card-2am"


@pytest.fixture(autouse=True)
def _no_wrong_codes_yet():
    throttle._counters.cache_clear()
    yield
    throttle._counters.cache_clear()


def welcome_link():
    return f"/welcome/{perform('welcome', the_server('Tests'))['code']}"


def test_the_first_run_link_works_once(api):
    link, browser = welcome_link(), Client()
    assert browser.post(link, {"name": "Dana", "password": "password"}).status_code == 422
    assert browser.post(link, {"name": "Dana", "password": PASSWORD}).url == "/"
    assert browser.get("/api/v1/me").json()["role"] == "director"
    assert Client().post(link, {"name": "Mallory", "password": PASSWORD}).status_code == 404
    assert Staff.objects.count() == 1


def test_the_first_run_link_expires(api, time):
    link = welcome_link()
    time.passes(minutes=24 * 60)
    assert Client().post(link, {"name": "Dana", "password": PASSWORD}).status_code == 404


def test_a_pairing_code_works_once_and_expires(api, time):
    event = api.seated(3)
    used, old = (api.post("/devices/pair", tournament=event.id, table=1)["code"] for _ in range(2))
    assert Client().get(f"/pair?code={used}").status_code == 200
    assert Client().post("/pair", {"code": f"{used[:4]} {used[4:]}".lower()}).url == "/tablet"
    assert Client().post("/pair", {"code": used}).status_code == 404
    time.passes(minutes=15)
    assert Client().post("/pair", {"code": old}).status_code == 404


def test_pairing_is_throttled(api):
    code = api.post("/devices/pair", tournament=api.seated(3).id, table=1)["code"]
    assert {Client().post("/pair", {"code": "WRONG"}).status_code for _ in range(10)} == {404}
    assert Client().post("/pair", {"code": code}).status_code == 429
    assert Client(REMOTE_ADDR="127.0.0.2").post("/pair", {"code": code}).status_code == 302


def test_each_wrong_code_counts_for_five_minutes(api, monkeypatch):
    start = system_time.time()

    def wrong_codes(count, after_seconds):
        monkeypatch.setattr(system_time, "time", lambda: start + after_seconds)
        return [Client().post("/pair", {"code": "WRONG"}).status_code for _ in range(count)]

    assert wrong_codes(2, after_seconds=0) == [404] * 2
    assert wrong_codes(9, after_seconds=299) == [404] * 8 + [429]
    assert wrong_codes(3, after_seconds=301) == [404] * 2 + [429]


def test_right_codes_are_not_counted(api, tablet):
    event = api.seated(3)
    for _ in range(10):
        tablet(event, 1)
    assert Client().post("/pair", {"code": "WRONG"}).status_code == 404


def test_log_ins_are_throttled_whatever_the_case_of_the_name(api):
    api.post("/staff/save", name="Dana", role="director", password=PASSWORD)
    for name in ["Dana", "dana", "DANA", "dAna", "daNa"] * 2:
        Client().post("/login", {"username": name, "password": "guess"})
    assert Client().post("/login", {"username": "Dana", "password": PASSWORD}).status_code == 429


def test_a_new_tablet_replaces_the_old_and_a_revoked_one_is_out(api, tablet):
    event = api.seated(3)
    old, new = tablet(event, 1), tablet(event, 1)
    assert refusal(old.api.request("GET", "/me")) == (401, "not_logged_in")
    assert new.table(1)["tablet"]
    api.post("/devices/revoke", device=api.get("/devices")["devices"][0]["id"])
    assert (refusal(new.api.request("GET", "/me"))[0], event.table(1)["tablet"]) == (401, False)


def test_tokens_are_stored_hashed_listed_and_revoked(api):
    other = api.as_a("floor", "Scoreboard")
    assert other.token not in str(list(Token.objects.values()))
    api.post("/tokens/revoke", token=api.get("/staff")["tokens"][-1]["id"])
    assert refusal(other.request("GET", "/me"))[0] == 401
    assert [token["name"] for token in api.get("/staff")["tokens"]] == ["Dana"]


def test_the_room_keeps_one_director(api):
    dana = api.post("/staff/save", name="Dana", role="director", password=PASSWORD)["staff"]
    assert api.refused("/staff/save", staff=dana, name="Dana", role="floor") == (409, "last_director")
    assert api.refused("/staff/save", name="dana", role="floor", password=PASSWORD) == (409, "name_taken")
    assert api.refused("/staff/save", name="Flo", role="floor", password="short") == (422, "weak_password")


def test_the_demos_links_are_closed_in_a_real_room(api):
    assert Client().get(f"/demo/{access.demo.secret}/{api.seated(2).id}/floor").status_code == 404


def test_changing_your_own_password_ends_your_other_log_ins_but_not_this_one(api):
    dana = api.post("/staff/save", name="Dana", role="director", password=PASSWORD)["staff"]
    here, elsewhere = Client(), Client()
    for browser in (here, elsewhere):
        browser.post("/login", {"username": "Dana", "password": PASSWORD})
    body = {"staff": dana, "name": "Dana", "role": "director", "password": "quiet-harbour-9"}
    assert here.post("/api/v1/staff/save", body, "application/json").status_code == 200
    assert [browser.get("/api/v1/staff").status_code for browser in (here, elsewhere)] == [200, 401]


def logs_in_as(name, password=PASSWORD):
    browser = Client()
    browser.post("/login", {"username": name, "password": password})
    return browser.get("/api/v1/me").json().get("name")


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Émile", "émile"), ("Émile", "e\u0301MILE"), ("Ольга", "ольга"), ("ipek", "İpek"), ("Dana", "Ｄａｎａ")],
)
def test_a_name_is_the_same_in_any_case_of_any_script(api, name, typed):
    api.post("/staff/save", name=name, role="floor", password=PASSWORD)
    assert logs_in_as(typed) == name
    assert api.refused("/staff/save", name=typed, role="floor", password=PASSWORD) == (409, "name_taken")


def test_stored_names_that_differ_only_in_case_both_log_in_and_can_be_edited(api):
    for name in ("émile", "Émile"):
        member = Staff(username=name, role="floor")
        member.set_password(f"{name}-{PASSWORD}")
        member.save()
    for typed, name in {"émile": "émile", "Émile": "Émile", "éMILE": "émile", "ÉMILE": "Émile"}.items():
        assert logs_in_as(typed, f"{name}-{PASSWORD}") == name
    assert logs_in_as("Émile", f"émile-{PASSWORD}") is None
    api.post("/staff/save", staff=member.pk, name="Émile", role="cashier")
    assert api.refused("/staff/save", staff=member.pk, name="émile", role="cashier") == (409, "name_taken")
