"""A script's own error has its own sentence, on every page. It is never shown as an outage, nor an outage as it."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import OFFLINE, PHONE, dialog, press, said, tap

FAULT = "This page has run into an error of its own."
BREAK_DRAWING = "() => { window.taken = Element.prototype.replaceChildren; delete Element.prototype.replaceChildren }"
MEND_DRAWING = "() => { Element.prototype.replaceChildren = window.taken }"


def banners(page):
    return page.locator(".out-of-touch")


def expect_a_fault(page):
    expect(banners(page)).to_have_text([f"{FAULT} What you see may be old. Reload it."])


def test_an_error_in_drawing_the_news_is_announced_until_it_stops(room):
    room.expected.append("replaceChildren")
    event = room.api.seated(4)
    pages = [room.floor(event), room.staff(f"/event/{event.id}/desk"), room.tablet(event, 1)]
    pages += [room.wall(event, "seats"), room.open(f"/t/{event.id}", PHONE), room.open("/t/")]
    for page in pages:
        expect(page.locator("main > *").first).to_be_attached()
        expect(page.locator("[data-loading]")).to_have_count(0)
        page.evaluate(BREAK_DRAWING)
    event.bust("1-2")
    for page in pages:
        expect_a_fault(page)
    for page in pages:
        page.evaluate(MEND_DRAWING)
    for page in pages:
        expect(banners(page)).to_have_count(0, timeout=40_000)
    expect(pages[3].locator(".felt")).not_to_contain_text("1-2")


@pytest.mark.parametrize("path", ["/t/", "/t/{}/seats", "/event/{}/floor", "/event/{}/log", "/house/staff"])
def test_an_error_in_making_a_request_is_no_outage(room, path):
    room.expected.append("AbortController")
    event = room.api.seated(2)
    page = room.staff("/")
    page.clock.install()
    page.add_init_script("delete window.AbortController")
    page.goto(path.format(event.id))
    expect_a_fault(page)
    page.clock.run_for(4000)  # past the time at which a silent socket is called out of touch
    expect_a_fault(page)
    expect(page.locator("body")).not_to_contain_text("did not answer")


@pytest.mark.parametrize("source", ["this is no script", "null.oops", 'import { none } from "../lib/words.js"'])
def test_a_script_that_cannot_start_says_so_for_good(room, source):
    room.expected += ["Unexpected", "oops", "none"]

    def spoil(page):
        page.clock.install()
        page.route("**/wall/lobby.js", lambda route: route.fulfill(content_type="text/javascript", body=source))

    page = room.open("/t/", before=spoil)
    expect_a_fault(page)
    page.clock.run_for(11_000)
    expect_a_fault(page)


def test_a_script_that_never_arrives_is_not_the_pages_fault(room):
    room.expected += ["ERR_FAILED", "django is not defined"]

    def lose_the_words(page):
        page.clock.install()
        page.route("**/words.js*", lambda route: route.abort())

    page = room.open("/t/", before=lose_the_words)
    page.clock.run_for(11_000)
    expect(banners(page)).to_have_text(["This page has not loaded. Trying again…"])


def test_another_partys_script_is_not_the_pages_fault(room):
    room.expected.append("oops")
    page = room.wall(room.api.seated(2))
    page.evaluate(
        """() => Promise.all([
            new Promise((seen) => { addEventListener("error", seen); setTimeout(() => null.oops) }),
            new Promise((seen) => { addEventListener("unhandledrejection", seen); (async () => null.oops)() }),
        ]).then(() => {})"""
    )
    assert banners(page).count() == 0


def test_a_form_or_a_button_says_it_in_plain_words_and_an_outage_stays_an_outage(room):
    room.expected += ["AbortController", *OFFLINE]
    page = room.floor(room.api.seated(4))
    page.route("**/clock", lambda route: route.abort())
    press(page, "Pause")
    expect(said(page)).to_contain_text("The server did not answer.")
    assert banners(page).count() == 0
    page.evaluate("delete window.AbortController")
    press(page, "Pause")
    expect(said(page)).to_contain_text(FAULT)
    press(page, "More…"), press(page, "Message…")
    dialog(page).locator("[name=text]").fill("Dinner")
    tap(dialog(page).locator("[type=submit]"), page)
    expect(dialog(page).get_by_role("alert")).to_have_text(f"{FAULT} Reload it.")
    expect(dialog(page).locator("[name=text]")).to_have_value("Dinner")
