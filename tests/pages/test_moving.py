"""What a page is told of the other computer, and whom that one lets in after a take-over."""

import json
import re

import pytest
from django.test import Client, RequestFactory

from tests.support.processes import PASSWORD
from tournament import duty
from tournament.pages.moving import moved

OTHER = "http://10.0.0.2:8000"
TELEVISION = "/api/v1/public/television?key=1234567890123456"


@pytest.fixture
def standing(monkeypatch):
    known = {"duty": "server", "term": 0, "partner": {"url": OTHER, "token": "its-secret"}, "notice": None}
    monkeypatch.setattr(duty, "standing", lambda: known)
    return known


def partner_in(response):
    (facts,) = re.findall(r'<script id="facts" type="application/json">(.*?)</script>', response.text)
    return json.loads(facts).get("standby")


def logged_in(api, name="Flo", role="floor"):
    api.post("/staff/save", name=name, role=role, password=PASSWORD)
    browser = Client()
    assert browser.post("/login", {"username": name, "password": PASSWORD}).status_code == 302
    return browser


def paired(api, event, table=1, browser=None):
    browser = browser or Client()
    code = api.post("/devices/pair", tournament=event.id, table=table)["code"]
    assert browser.post("/pair", {"code": code}).status_code == 302
    return browser


def permit_of(browser, path, **how):
    return partner_in(browser.get(path, **how))["permit"]


def arrives(browser, permit, **how):
    """Returns whether it was admitted, and as whom the API then takes it."""
    admitted = browser.post("/arrive", {"permit": permit}, **how).json()["admitted"]
    return admitted, browser.get("/api/v1/me").json().get("name")


def test_a_room_with_one_computer_is_told_nothing(api, client):
    page = logged_in(api).get("/")
    assert (partner_in(page), "leaving.js" in page.text) == (None, False)
    assert "connect-src 'self' ws://testserver wss://testserver;" in page["Content-Security-Policy"] + ";"
    assert "standby" not in client.get(TELEVISION).json()


def test_a_page_may_ask_the_partner_and_holds_no_secret(api, client, standing, settings):
    browser = paired(api, api.seated(2), browser=logged_in(api))
    for path, holder in (("/", "Flo"), ("/tablet", "device:1")):
        page = browser.get(path)
        assert (partner_in(page)["origins"], partner_in(page)["holder"]["name"]) == ([OTHER], holder)
        assert f" {OTHER}" in page["Content-Security-Policy"]
        cookies = [browser.cookies[name].value for name in (settings.SESSION_COOKIE_NAME, settings.TABLET_COOKIE_NAME)]
        assert not any(secret in page.text for secret in ["its-secret", *cookies])
    assert partner_in(client.get("/t/"))["permit"] is None
    assert client.get(TELEVISION).json()["standby"] == OTHER


@pytest.mark.parametrize(
    ("url", "secure", "allowed"),
    [
        (OTHER, "https://10.0.0.2:8000", "https://10.0.0.2:8000"),
        ("http://spare.local", "https://spare.local:80", "https://spare.local:80"),
        ("http://[fd00::2]:8000", "https://[fd00::2]:8000", "https:"),
    ],
)
def test_with_https_the_partner_has_two_origins(db, client, standing, settings, url, secure, allowed):
    settings.HTTPS = True
    standing["partner"]["url"] = url
    page = client.get("/t/")
    assert partner_in(page)["origins"] == [url, secure]
    assert allowed in page["Content-Security-Policy"].replace(";", " ").split()


def test_the_publics_own_address_learns_nothing_of_the_room(db, client, standing, settings):
    settings.PUBLIC_URL = "https://poker.example"
    outside = client.get("/t/", headers={"Host": "poker.example"})
    assert "10.0.0.2" not in outside.text + outside["Content-Security-Policy"]
    assert partner_in(client.get("/t/"))


def test_a_permit_is_good_only_after_a_take_over(api, standing):
    permits = [permit_of(logged_in(api), "/"), permit_of(paired(api, api.seated(2)), "/tablet")]
    assert [arrives(Client(), permit) for permit in permits] == [(False, None)] * 2
    standing["term"] = 1
    assert [arrives(Client(), permit) for permit in permits] == [(True, "Flo"), (True, "Dealer, table 1")]


def test_a_damaged_permit_or_another_venues_names_nobody(api, standing, settings):
    permit = permit_of(logged_in(api), "/")
    standing["term"] = 1
    for text in ("", "é", permit[:-8], permit.swapcase()):
        assert Client().post("/arrive", {"permit": text}).json()["holder"] is None
    assert Client(enforce_csrf_checks=True).post("/arrive", {"permit": permit}).status_code == 403
    settings.VENUE_KEY = "another"
    assert Client().post("/arrive", {"permit": permit}).json()["holder"] is None


def test_a_log_in_or_pairing_that_has_ended_stays_ended(api, standing):
    staff = logged_in(api)
    permits = [permit_of(staff, "/"), permit_of(paired(api, api.seated(2)), "/tablet")]
    staff.post("/logout"), api.post("/devices/revoke", device=1)
    standing["term"] = 1
    assert [arrives(Client(), permit) for permit in permits] == [(False, None)] * 2


def test_a_permit_displaces_no_log_in_and_no_later_pairing(api, standing):
    event = api.seated(2, 2)
    flo, dana = logged_in(api), logged_in(api, "Dana", "director")
    earlier, later = paired(api, event, 1), paired(api, event, 2)
    flos, earliers, laters = permit_of(flo, "/"), permit_of(earlier, "/tablet"), permit_of(later, "/tablet")
    standing["term"] = 1
    assert (arrives(flo, flos), arrives(dana, flos)) == ((True, "Flo"), (False, "Dana"))
    assert (arrives(later, earliers), arrives(earlier, laters)) == (
        (False, "Dealer, table 2"),
        (True, "Dealer, table 2"),
    )


def test_with_https_a_permit_keeps_to_its_scheme_and_only_a_tablet_arrives_in_plain(api, standing, settings):
    made = [(logged_in(api), "/"), (paired(api, api.seated(2)), "/tablet")]
    permits = {(path, secure): permit_of(one, path, secure=secure) for one, path in made for secure in (False, True)}
    standing["term"], settings.HTTPS = 1, True
    admitted = {
        (path, given, used)
        for (path, given), permit in permits.items()
        for used in (False, True)
        if arrives(Client(), permit, secure=used)[0]
    }
    assert admitted == {("/", True, True), ("/tablet", True, True), ("/tablet", False, False)}


@pytest.mark.parametrize(("role", "stays"), [("director", True), ("floor", False)])
def test_a_replaced_server_lets_only_a_director_stay(api, standing, role, stays):
    request = RequestFactory().get("/")
    request.COOKIES = {name: cookie.value for name, cookie in logged_in(api, role=role).cookies.items()}
    page = moved(request)
    assert (page.status_code, "Go to the new server" in page.text) == (503, stays)
    assert partner_in(page)["permit"]
