"""A director closes a day and takes a period's books; a cashier sees their own drawer."""

import re
from datetime import UTC, datetime, timedelta
from io import BytesIO
from pathlib import Path

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, UPRIGHT, audit, dialog, follow, press, said, submit, tap
from tests.support.paper import words_in
from tests.support.reports import in_zone


def card(page, title):
    return page.locator("section.card").filter(has=page.get_by_role("heading", name=title))


def saved(page, control):
    with page.expect_download() as download:
        tap(control, page)
    return Path(download.value.path()).read_bytes()


def fits(page):
    return page.locator("html, .top nav").evaluate_all("(all) => all.every((e) => e.scrollWidth <= e.clientWidth)")


def a_night(room):
    """It is about noon in the venue, so that no test meets the end of a day."""
    in_zone(room.api, f"Etc/GMT{datetime.now(UTC).hour - 12:+d}")
    event = room.api.seated(3, name="<b>Turbo</b>", buy_in=10_000, fee=1_550)
    event.do("registration", open=False), event.play_down_to(1)
    return event


def test_a_director_closes_the_day_and_takes_the_books(room):
    event = a_night(room)
    room.api.post("/players/bar", player=event.entry("1-1")["player"], barred="self_excluded")
    abroad = room.api.seated(2, name="Euro Cup", buy_in=5_000, fee=500, currency="EUR")
    page = room.staff("/")
    follow(page, "Books"), press(page, "Change the hour…")
    dialog(page).get_by_label("The gaming day ends at").select_option(index=6), submit(page)
    expect(page.get_by_text(re.compile(r"A gaming day ends at 6:00\sAM"))).to_be_visible()

    follow(page, "Close a day")
    close = card(page, "Close of the day")
    expect(close).to_contain_text("<b>Turbo</b> owes $300")
    for words in ("1-1: $300, held for an exclusion", "$346.50 in cash", "Still runningEuro Cup"):
        expect(close).to_contain_text(words)
    assert close.get_by_role("link", name="Floor").get_attribute("href") == f"/event/{abroad.id}/floor"
    press(close.locator(".setting", has_text="$346.50"), "Count it…"), submit(page, opening_float=100, counted=445)
    expect(dialog(page)).to_contain_text("$1.50 short")
    press(page, "Done")
    expect(close).not_to_contain_text("$346.50 in cash")
    expect(close).to_contain_text("$445$1.50 short")
    room.api.post("/drawer/count", currency="EUR", counted=11_000), press(close, "Count it…")
    expect(said(page)).to_contain_text("has been counted since.")
    expect(close).not_to_contain_text("Uncounted drawers")
    press(page, "Close the day…")
    assert audit(page) == []
    press(dialog(page), "Close the day")
    expect(said(page)).to_contain_text("The day is closed.")
    expect(close).to_contain_text("3 entries · buy-ins $300 · fees $46.50")
    abroad.register("Late"), page.reload()
    expect(close).to_contain_text("1 receipt came after the close.")
    expect(close.get_by_role("row", name="Euro Cup")).to_contain_text("€55")
    assert audit(page) == []
    press(page, "Close it again…"), press(dialog(page), "Close the day")
    expect(close.get_by_text("Closed by Dana")).to_have_count(2)

    press(page, "By day"), press(page, "EUR")
    today = datetime.fromisoformat(room.api.get("/books")["today"])
    page.get_by_label("From").fill(f"{today + timedelta(days=1):%Y-%m-%d}"), press(page, "Show")
    expect(page.get_by_role("alert")).to_contain_text("The last day is before the first.")
    page.get_by_label("From").fill(f"{today - timedelta(days=99):%Y-%m-%d}"), page.keyboard.press("Enter")
    expect(card(page, "Entries and fees")).to_contain_text("By week")
    expect(page.get_by_role("img", name=re.compile("Fees, in EUR.*The most was €15"))).to_be_visible()
    expect(card(page, "In detail, in EUR").get_by_role("row", name="Closed")).to_contain_text("€165")
    expect(card(page, "Totals in USD").get_by_role("row", name="Prizes owed")).to_contain_text("$300")
    assert audit(page) == []
    paper = words_in(page.pdf())
    assert ("Net $346.50" in paper, "Downloads" in paper) == (True, False)

    book = load_workbook(BytesIO(saved(page, page.get_by_role("button", name="The report, XLSX"))))
    assert [row[2] for row in book["Totals"].values] == ["Currency", "EUR", "USD"]
    press(page, "Change the format…"), submit(page, csv_separator="Semicolon", csv_decimal="Comma")
    expect(card(page, "Settings")).to_contain_text("Separator: Semicolon.")
    assert b';"Cash";346,50;' in saved(page, page.get_by_role("link", name="Journal, CSV"))

    for width in (1151, 861, UPRIGHT[0], 600, PHONE[0]):
        page.set_viewport_size({"width": width, "height": 800})
        assert fits(page), width
    follow(page, "Last month")
    expect(page.get_by_text("No money moved in this period.")).to_be_visible()
    assert "period=last-month" in page.url


def test_a_cashier_sees_their_own_drawer_and_a_mistyped_address_can_be_put_right(room):
    room.expected += ["422"]
    page = room.staff("/house/books?from=2027-02-30&to=2027-03-01", PHONE, role="cashier")
    expect(page.locator(".problem").first).to_contain_text("From")
    follow(page, "This year")
    expect(page.get_by_text("No money moved through your drawer in this period.")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Change|Close|Journal"))).to_have_count(0)
