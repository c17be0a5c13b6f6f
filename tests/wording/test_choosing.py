"""Whose language a reply is in."""

import re

import pytest
from django.test import Client

from tests.support.pseudo import PSEUDO, offer_it, pseudo
from tournament.models import Staff


def language_of(browser, path, wanted=None):
    response = browser.get(path, headers={"Accept-Language": wanted} if wanted else {})
    assert response.status_code == 200
    (language,) = re.findall(r'<html lang="(\w+)"', response.text)
    assert response["Content-Language"] == language
    return language


def set_the_venues(api, language):
    api.post("/venue/save", name="", accent="#e9b949", locale="en-US", language=language)


@pytest.fixture
def director(api):
    browser = Client()
    browser.force_login(
        Staff.objects.create(username="Dana", role="director"), "django.contrib.auth.backends.ModelBackend"
    )
    return browser


def test_a_phone_follows_its_browser_and_the_rooms_screens_follow_the_venue(api, director):
    event = api.seated(3)
    phone, wall, guest = f"/t/{event.id}", f"/t/{event.id}/clock", Client()
    assert language_of(guest, phone) == "en"
    assert [language_of(one, path, "pt-BR,en;q=0.5") for one, path in ((guest, wall), (director, "/"))] == ["pt", "pt"]
    set_the_venues(api, "de")
    assert [language_of(one, path, "pt-BR") for one, path in ((guest, wall), (director, "/"))] == ["de", "de"]
    assert language_of(guest, "/pair", "pt-BR") == "de"
    wishes = ["fr-CA", "ja, es;q=0.3, fr;q=0.2", "ja", "fr;q=0", "*", "%;;", None]
    assert [language_of(guest, phone, wanted) for wanted in wishes] == ["fr", "es", "de", "de", "de", "de", "de"]
    assert [language_of(guest, f"{wall}?lang={asked}") for asked in ("FR", "pt-br", "xx", "../fr")] == [
        "fr",
        "pt",
        "de",
        "de",
    ]


def test_a_member_of_staff_and_a_tablet_can_have_their_own(api, director):
    event = api.seated(3)
    tablet = Client()
    tablet.post("/pair", {"code": api.post("/devices/pair", tournament=event.id, table=1)["code"]})
    set_the_venues(api, "de")
    for browser, path, own in ((director, "/", "es"), (tablet, "/tablet", "fr")):
        for chosen, shown in ((own, own), ("", "de")):
            assert browser.post("/api/v1/me/language", {"language": chosen}, "application/json").status_code == 200
            assert language_of(browser, path, "pt") == shown
            assert language_of(browser, f"{path}?lang=en", "pt") == "en"
            assert browser.get("/api/v1/me", headers={"Accept-Language": "pt"})["Content-Language"] == shown  # a link
    assert director.post("/api/v1/me/language", {"language": "xx"}, "application/json").status_code == 422
    assert api.refused("/me/language", language="fr") == (409, "no_pages")


def test_a_malformed_field_is_named_with_the_readers_punctuation(api):
    headers = {"Authorization": f"Bearer {api.token}", "Accept-Language": "fr"}
    reply = Client().post("/api/v1/tournaments", {}, "application/json", headers=headers)
    assert reply.json()["detail"].split()[1] == ":"


def test_a_program_gets_the_language_that_it_asks_for_and_otherwise_english(api, settings):
    offer_it(settings)
    set_the_venues(api, PSEUDO)
    event = api.create()

    def refusal(**asked):
        headers = {"Authorization": f"Bearer {api.token}", **asked}
        return (
            Client()
            .post(f"/api/v1{event.path}/deal", {"table": 1, "hand": 1}, "application/json", headers=headers)
            .json()
        )

    english = {"code": "not_started", "detail": "The tournament has not started."}
    assert refusal(**{"Accept-Language": PSEUDO}) == english | {"detail": pseudo(english["detail"])}
    assert refusal() == english
