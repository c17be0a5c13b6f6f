"""Printing from a page. iOS prints the whole of the top page, so that is what these tests put on paper."""

import pypdfium2
from playwright.sync_api import expect

from tests.browser.chromium import dialog, panel, press, said


def on_paper(page):
    """Returns each sheet's text, and the box around all that is printed on it."""
    sheets = []
    for sheet in pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True, print_background=True)):
        ink = sheet.render().to_pil().convert("L").point(lambda shade: shade < 200 and 255).getbbox()
        sheets.append((" ".join(sheet.get_textpage().get_text_range().split()), ink))
    return sheets


def test_slips_print_as_they_do_on_their_own_page_and_then_the_page_is_itself_again(room):
    event = room.api.seated(6, 6, 6)
    page = room.floor(event)
    press(page, "Break")
    with page.expect_request("**/print/moves*") as asked:
        press(dialog(page), "Print slips")
    page.wait_for_function("() => window.printed")
    expect(page.get_by_text("please go to").first).to_be_hidden()
    slips = on_paper(page)
    assert len(slips) == 6
    assert slips == on_paper(room.staff(asked.value.url))
    page.keyboard.press("Escape")
    assert "Log out" in on_paper(page)[0][0]


def test_a_printout_that_cannot_be_had_says_why_and_prints_nothing(room):
    room.expected += ["ERR_FAILED", "404"]
    event = room.api.seated(4)
    page = room.floor(event)
    player = panel(page, f"{event.id}.1.1")
    for lost in ("**/print/tickets*", "**/paper.css"):
        page.route(lost, lambda route: route.abort(), times=1)
        press(player, "Print ticket")
        expect(said(page)).to_contain_text("Nothing was printed. The server did not answer.")
        press(said(page), "Dismiss")
    page.route("**/print/tickets*", lambda route: route.continue_(url=f"{room.url}/event/0/print/tickets"), times=1)
    press(player, "Print ticket")
    expect(said(page)).to_contain_text("Nothing was printed. There is no such")
    assert page.evaluate("window.printed") is None
    press(player, "Print ticket")
    page.wait_for_function("() => window.printed")
