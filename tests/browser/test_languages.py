"""Choosing languages by clicks, and one event in several at once."""

from functools import partial

from django.utils import translation
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, dialog, eventually, press, submit, tap, todo
from tests.browser.public.clipping import CLIPPED
from tests.browser.public.test_televisions import SCREEN, listening, shown


def said(language, english, **values):
    with translation.override(language):
        words = translation.gettext(english)
        if words == english:  # the scripts have their own catalogue
            words = translation.trans_real.DjangoTranslation(language, domain="djangojs").gettext(english)
    assert words != english
    return words % values if values else words


def speaks(page, language):
    expect(page.locator("html")).to_have_attribute("lang", language)


def test_each_reader_of_one_event_has_their_own_language(room):
    event = room.api.seated(5)
    event.deal()
    office = room.staff("/house/venue")
    office.get_by_label("Second language on receipts").select_option(label="English")
    office.locator("[name=language]").select_option(label="Deutsch")
    office.get_by_label("Numbers as in").fill("de-DE")
    press(office, "Save")
    speaks(office, "de")

    tablet = room.open(f"/pair?code={room.api.post('/devices/pair', tournament=event.id, table=1)['code']}")
    tap(tablet.locator("form button"), tablet)
    speaks(tablet, "de")
    press(tablet, f"{said('de', 'Language')}: DE")
    press(dialog(tablet), "Português")
    speaks(tablet, "pt")
    floor = room.staff(f"/event/{event.id}/floor", role="floor")
    press(floor, f"{said('de', 'Language')}: DE")
    expect(dialog(floor).locator("[aria-current]")).to_have_text("Deutsch")
    press(dialog(floor), "Français")
    speaks(floor, "fr")
    speaks(room.open(f"/t/{event.id}", PHONE, locale="es-MX"), "es")

    press(tablet, said("pt", "Call floor"))
    press(dialog(tablet), said("pt", "New deck"))
    expect(todo(floor)).to_contain_text(said("fr", "New deck"))
    event.bust("1-3")
    expect(tablet.locator("main")).to_contain_text(said("pt", "No small blind: seat %(seat)d is out.", seat=3))
    summary = room.api.get(f"{event.path}/log?lang=fr")["events"][0]["summary"]
    assert summary != event.get("log")["events"][0]["summary"]
    expect(floor.locator("main")).to_contain_text(summary)

    room.api.post("/screens/save", spoken=True)
    television = room.open("/tv", SCREEN, before=listening)
    code = television.locator(".headline").inner_text()
    room.api.post("/televisions/pair", code=code, name="Bar")
    office.goto("/house/screens?lang=en")
    press(office, "Edit…")
    submit(office, language="English", second_language="Deutsch")
    expect(television.locator("iframe[src*='lang=en&also=de'][data-place='1']")).to_be_attached()
    screen = room.open(f"/t/{event.id}/clock?lang=en&also=de", SCREEN)
    for worded in (str, partial(said, "de")):
        expect(shown(television).locator("main")).to_contain_text(worded("Players"))
        expect(shown(television).locator(".qr")).to_have_text(worded("Seats and results"))
        expect(screen.locator(".sound")).to_have_text(worded("Tap for sound"))
        assert screen.evaluate(CLIPPED) == []
    television.keyboard.press("Space")
    event.do("clock", action="jump", step=2)
    eventually(television, lambda: len(television.evaluate("heard")) == 2)
    english, german = television.evaluate("heard")
    assert english.startswith("en-GB Level 2. The blinds are")
    assert german.startswith("de-DE")
    assert "The blinds" not in german
