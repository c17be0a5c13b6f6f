"""The screens in a Chromium that has been stripped of what Safari 15.0 and Chromium 87 lack."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST, PHONE, audit, dialog, expect_discs, press, seat, submit, tap_seat
from tests.browser.public.clipping import CLIPPED

TAKEN_OUT = """
    for (const name of ["structuredClone", "reportError", "BroadcastChannel"]) delete window[name];
    for (const name of ["at", "findLast", "findLastIndex", "toSorted", "with"]) delete Array.prototype[name];
    for (const name of ["showModal", "show", "close", "open"]) delete HTMLDialogElement.prototype[name];
    delete window.HTMLDialogElement, delete HTMLElement.prototype.inert, delete SubmitEvent.prototype.submitter;
    delete AbortSignal.timeout, delete Object.hasOwn, delete String.prototype.at;
"""
NEW_CSS = re.compile(r"(?<=\d)(dvh|cq[wh])|(?<=:)(has|is|where|focus-visible)\b|color-mix|aspect-ratio|container-type")


def as_of_2021(page):
    def fetch(route):
        headers = route.request.headers | {"host": route.request.url.split("/")[2]}
        return route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=headers)

    def without_new_css(route):
        route.fulfill(content_type="text/css", body=NEW_CSS.sub("unknown", fetch(route).text()))

    page.context.add_init_script(f"if (location.host) {{ {TAKEN_OUT} }}")
    page.context.route("**/static/**/*.css", without_new_css)


def old_floor(room, event):
    page = room.staff("/")
    as_of_2021(page)
    page.goto(f"/event/{event.id}/floor")
    return page


def test_a_bust_and_a_move_reach_every_screen(room):
    event = room.api.seated(6, 6)
    tablet = room.tablet(event, 1, before=as_of_2021)
    phone = room.open(f"/t/{event.id}#{event.id_of('1-2')}", PHONE, before=as_of_2021)
    walls = {view: room.wall(event, view, before=as_of_2021) for view in ("clock", "seats", "list")}
    floor = old_floor(room, event)
    press(tablet, "Next hand")
    tap_seat(tablet, 1, 2), press(dialog(tablet), "Bust")
    expect(tablet.locator(".reason")).to_have_text("Dead button: seat 2 is empty.")
    tap_seat(floor, 2, 1), tap_seat(floor, 1, 9)
    expect_discs(walls["seats"], 1, "D 1", "SB 2 dead", "BB 3")
    expect(seat(walls["seats"], 1, 9)).to_contain_text("2-1")
    expect(walls["list"].locator(".moves")).to_contain_text("1-9")
    expect(walls["clock"].locator(".ticker")).to_have_text("2-1 moves to table 1, seat 9")
    expect(phone.locator(".where")).to_have_text("Finished 12th")
    assert [wall.evaluate(CLIPPED) for wall in walls.values()] == [[]] * 3


def test_a_dialog_keeps_the_focus_and_the_taps_and_gives_them_back(room):
    event = room.api.seated(6)
    page = old_floor(room, event)
    press(page, "More…")
    for key in ("Shift+Tab", "Tab", "Tab"):
        page.keyboard.press(key)
        expect(dialog(page).locator(":focus")).to_have_count(1)
    assert page.evaluate("document.elementFromPoint(150, 20).className") == "backdrop"
    assert audit(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("dialog, .backdrop")).to_have_count(0)
    expect(page.get_by_role("button", name="More…")).to_be_focused()
    press(page, "More…"), press(page, "Message…")
    submit(page, text="Dinner")
    assert event.state()["message"] == "Dinner"


def test_the_policy_names_the_servers_own_sockets(room):
    """Safari 15 does not take `'self'` to cover them."""
    with (page := room.open("/t/")).expect_response(f"{room.url}/t/") as reply:
        page.reload()
    host = f"{HOST}:{room.server.port}"
    assert f"connect-src 'self' ws://{host} wss://{host}" in reply.value.headers["content-security-policy"]


@pytest.mark.parametrize(
    "older", ["delete window.BigInt64Array", "CSS.supports = () => false"], ids=["Safari 14", "Chromium 86"]
)
def test_an_older_browser_is_told_so(room, older):
    room.expected.append("TypeError")  # from modules that find no page; most older browsers cannot even read them
    event = room.api.seated(2)
    page = room.staff("/")
    page.add_init_script(older)
    for path in ("/pair", "/t/", f"/t/{event.id}", f"/t/{event.id}/seats", f"/event/{event.id}/floor"):
        page.goto(path)
        expect(page.locator("body")).to_have_text(
            "This browser is too old for these pages. They need Chrome 87, Safari 15, Firefox 90 or later."
        )


def test_a_browser_without_scripts_is_told_so(room):
    page = room.open("/t/", java_script_enabled=False)
    expect(page.locator("noscript p")).to_be_visible()
