"""Every screen in the pseudo-language, for text that was never marked, and in German, the longest, for clipping.

With SCREENSHOTS set to a folder, the German ones are saved there.
"""

import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PASSWORD, PHONE, TABLET, UPRIGHT, WALL, UsualRoom, dialog, tap
from tests.browser.public.clipping import CLIPPED
from tests.support import pseudo
from tests.support.games import mixed
from tests.support.processes import Deadbutton, cookies_after
from tournament.pages.office import EVENT_PAGES, VENUE_PAGES

OFFER = {"price": 700, "fee": 50, "chips": 500, "limit": 2}
WORDS = """() => {
    const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
    const data = "script, style, noscript, code, textarea, a.address, .pairing .headline, [name=time_zone],"
        + " [name=country], [name$=currency], [name$=language]";
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(data)) found.push(walker.currentNode.data);
    for (const name of ["aria-label", "placeholder", "title", "alt"]) {
        found.push(...[...root.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)));
    }
    return found;
}"""
# Addresses, names and codes; and the dates and lists that libraries write, in Esperanto or English.
_NAMES = "Deadbutton Tests SQLite CSV XLSX PDF USD US UTC Etc GMT EO"
_OF_DATES = "AM PM at and kaj la de Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
NO_TEXT = re.compile(
    rf"\S*(?:\.test|://|/t/)\S*|\S+, la \d+-a de \S+|\b(?:{'|'.join((_NAMES + ' ' + _OF_DATES).split())})\b"
    r"|\b(?:\w+day|January|February|March|April|June|July|August|\w+ber)\b"
)
CUT_OFF = """() => {
    const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
    const isMeantTo = (one) => /auto|scroll/.test(getComputedStyle(one).overflowX) && !one.matches("dialog, nav");
    const scrolls = (one) => one && one !== document.body && (isMeantTo(one) || scrolls(one.parentElement));
    const found = [...root.querySelectorAll("*")].filter((element) => {
        const box = element.getBoundingClientRect();
        const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
        if (!hasText || box.width < 2 || element.closest(".unseen, .skip, select, svg, .top h1")) return false;
        const spills = element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1;
        return spills || ((box.right > innerWidth + 1 || box.left < -1) && !scrolls(element));
    }).map((element) => element.textContent.slice(0, 60));
    return document.documentElement.scrollWidth > innerWidth + 1 ? ["the page is too wide", ...found] : found;
}"""


class Venue:
    """A room with most features in use. Its data has no ASCII letter."""

    def __init__(self, room):
        self.room = room
        api = room.api = room.api.as_a("director", "Ключ")
        api.post("/tokens/revoke", token=1)
        api.post("/staff/save", name="Даша", role="director", password=PASSWORD)
        api.post("/rooms/save", name="Зал", tables=[{"number": 1}, {"number": 2}])
        stakes = {"buy_in": 10_000, "fee": 1500, "bounty": 500, "rebuy": OFFER, "add_on": OFFER, "first_button": 1}
        self.over = api.seated(3, name="Вчера", **stakes)
        self.over.play_down_to(1)
        self.league = api.post("/leagues/save", name="Лига", preset="linear", by_dates=True, public=True)["league"]
        self.event = event = api.seated(6, 4, name="Ночь", late_registration=3, **stakes)
        event.deal(), event.bust("1-3"), event.do("call", table=2, reason="Ruling")
        soon = (datetime.now(UTC) + timedelta(hours=3)).isoformat()
        self.later = api.create("Завтра", starts_at=soon, levels=mixed(["razz", "limit_holdem"]))
        cookies = cookies_after(room.server, "/login", username="Даша", password=PASSWORD)
        self.logged_in = {
            "cookies": [{"name": name, "value": value, "url": room.url} for name, value in cookies.items()]
        }

    def staff_pages(self):
        event = self.event
        ids = {"player": f"id={event.entry('1-1')['player']}&", "league": f"id={self.league}&"}
        yield from (f"/house/{name}?{ids.get(name, '')}" for name in VENUE_PAGES)
        yield from (f"/event/{event.id}/{name}?" for name in EVENT_PAGES)
        yield from (f"/event/{self.over.id}/{name}?" for name in ("floor", "money"))
        yield from (f"/event/{self.later.id}/{name}?" for name in ("floor", "structure"))

    def big_screens(self):
        yield from (f"/t/{self.event.id}/{view}?" for view in ("clock", "seats", "list", "prizes", "leaders"))
        yield from (f"/t/{one.id}/clock?" for one in (self.over, self.later))
        yield from ("/t/?", "/t/coming?", "/t/standings?", "/t/tv?")

    def guests_pages(self):
        yield from (f"/t/{one.id}?" for one in (self.event, self.over))
        yield from ("/t/schedule?", f"/t/{self.later.id}/details?", f"/t/leagues/{self.league}?", "/login?", "/pair?")

    def screens(self, language, sizes, dialogs):
        """Yields a name and a page, for each screen in turn."""
        staff = self.room.open("/t/accent.css", storage_state=self.logged_in)
        for size in sizes:
            staff.set_viewport_size({"width": size[0], "height": size[1]})
            for path in self.staff_pages():
                yield from _visit(staff, path, language, dialogs)
            staff.goto(f"/event/{self.event.id}/floor?lang={language}")
            expect(staff.locator(".felt").first).to_be_attached()
            staff.get_by_role("searchbox").fill("1-1")
            staff.keyboard.press("Enter")
            yield f"{size[0]} player", staff
        for size, paths in ((WALL, self.big_screens()), (PHONE, self.guests_pages())):
            staff.set_viewport_size({"width": size[0], "height": size[1]})
            for path in paths:
                yield from _visit(staff, path, language, dialogs=False)
        tablet = self.room.tablet(self.event, 1)
        for size in (TABLET, UPRIGHT, PHONE)[: 1 + 2 * dialogs]:
            tablet.set_viewport_size({"width": size[0], "height": size[1]})
            yield from _visit(tablet, "/tablet?", language, dialogs=False)
            for opener in (".felt .seat[data-seat='1']", ".tools button:first-child"):
                tap(tablet.locator(opener), tablet)
                yield f"{size[0]} tablet {opener}", tablet
                tablet.keyboard.press("Escape")


def _visit(page, path, language, dialogs):
    page.goto(f"{path}lang={language}")
    expect(page.locator("main > *").first).to_be_attached()
    expect(page.locator("[data-loading]")).to_have_count(0)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    name = f"{page.viewport_size['width']} {path}"
    yield name, page
    openers = page.locator("main button:visible", has_text=re.compile("…$"))
    for label in dict.fromkeys(openers.all_text_contents()) if dialogs else ():
        opener = openers.filter(has_text=label).first
        if opener.count() and opener.is_enabled():
            tap(opener, page)
            page.wait_for_timeout(200)  # some fetch first, and some open no dialog
            yield f"{name} {label}", page
            if dialog(page).count():
                dialog(page).evaluate("dialog => dialog.close()")


@pytest.fixture(scope="module")
def venue(browser, tmp_path_factory):
    server = Deadbutton(tmp_path_factory.mktemp("room") / "data", prelude=pseudo.prelude()).start()
    room = UsualRoom(browser, server)
    yield Venue(room)
    server.stop()
    assert room.close() == []


def listed(found):
    return "\n".join(f"{name}: {texts}" for name, texts in found.items() if texts)


@pytest.mark.parametrize("dialogs", [False, pytest.param(True, marks=pytest.mark.long_walk)])
def test_no_screen_has_unmarked_text(venue, dialogs):
    found = {}
    for name, page in venue.screens(pseudo.PSEUDO, [LAPTOP], dialogs):
        found[name] = [text for text in page.evaluate(WORDS) if re.search("[A-Za-z]{2}", NO_TEXT.sub("", text))]
    assert not (faults := listed(found)), faults


@pytest.mark.long_walk
def test_no_screen_cuts_german_off(venue):
    found = {}
    for name, page in venue.screens("de", [LAPTOP, PHONE], dialogs=True):
        found[name] = page.evaluate(CLIPPED if page.locator("body.wall #main:not(:has(.pairing))").count() else CUT_OFF)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, re.sub(r"\W+", "-", name) + ".png"), animations="disabled")
    assert not (faults := listed(found)), faults


def test_the_menus_fit_in_every_language_and_width(venue):
    page, found = venue.room.open("/t/accent.css", storage_state=venue.logged_in), {}
    for language in ("en", "de", "es", "fr", "pt"):
        for path in ("/house/rooms", f"/event/{venue.event.id}/paper"):
            page.goto(f"{path}?lang={language}")
            for width in (360, 600, 861, 960, 1100, 1280):
                page.set_viewport_size({"width": width, "height": 700})
                found[f"{language} {width} {path}"] = page.evaluate(CUT_OFF)
    assert not (faults := listed(found)), faults
