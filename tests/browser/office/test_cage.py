"""Exclusions, held prizes, large wins and the cash warning, by clicks and keys."""

from playwright.sync_api import expect

from tests.browser.chromium import audit, dialog, panel, press, said, submit, tap, todo
from tests.support.people import on_file, record


def section(page, title):
    return page.locator("section.card").filter(has=page.get_by_role("heading", name=title))


def test_an_excluded_player_is_removed_their_prize_held_and_a_namesake_told_apart(room):
    event = room.api.seated(3, buy_in=10_000)
    event.do("prizes", prizes=[15_000, 10_000, 5000]), event.do("registration", open=False)
    eve = record(event, "1-1")
    room.api.post("/players/save", player=eve, name="Eve Hart", card="7")
    floor, page = room.floor(event), room.staff(f"/house/player?id={eve}")
    press(page, "Exclude…")
    expect(dialog(page).get_by_role("option")).to_have_text(["Barred", "Self-excluded"])
    dialog(page).get_by_label("At the desk").select_option(label="Self-excluded")
    assert audit(page) == []
    room.api.post("/players/bar", player=eve, barred="barred", until="2097-01-02"), press(page, "Save")
    expect(dialog(page).get_by_role("alert")).to_contain_text("It is now: Barred until Jan 2, 2097.")
    submit(page, until="2098-03-01", reason="Asked in person")
    first = todo(floor).locator("li").first
    expect(first).to_contain_text("Eve Hart is self-excluded, and must leave the tournament.")
    expect(floor.locator("body")).not_to_contain_text("Asked in person")
    press(first, "Remove…"), submit(floor)
    expect(todo(floor)).not_to_contain_text("Eve Hart")

    floor.goto(f"/event/{event.id}/money")
    paying = section(floor, "Paying out")
    expect(paying).to_contain_text("Eve Hart HeldThe player is excluded.")
    press(paying, "Release…")
    dialog(floor).get_by_label("Pay it to").select_option(index=2)
    assert audit(floor) == []
    submit(floor, pay_to="State fund", reason="State law")
    press(paying, "Confirm"), press(paying, "Pay…")
    expect(dialog(floor)).to_contain_text("Pay $50 won by Eve Hart to State fund")
    submit(floor)
    expect(section(floor, "Ledger")).to_contain_text("Handed to State fund")

    on_file(room.api, "Eve Harte", "1001")
    for asked in (True, False):
        floor.goto(f"/event/{room.api.create().id}/desk")
        floor.get_by_role("searchbox").fill("1001"), floor.keyboard.press("Enter")
        if asked:
            expect(dialog(floor)).to_contain_text("Eve Harte may be Eve Hart, who is self-excluded")
            press(floor, "It is someone else: register")
        expect(said(floor)).to_contain_text("Eve Harte registered")

    room.api.post("/players/erase", player=eve)
    page.goto("/house/players")
    listed = page.get_by_role("region", name="Excluded")
    tap(listed.get_by_text("Excluded (1)"), page)
    listed.get_by_role("searchbox").fill("eve hart")
    expect(listed).to_contain_text("Erased, and may be who you typed")
    expect(listed).to_contain_text("Mar 1, 2098")
    assert audit(page) == []
    press(listed, "Change or lift…"), submit(page, barred="Welcome")
    expect(listed).to_be_hidden()


def test_a_large_win_is_taxed_and_listed_and_cash_is_warned_of(room):
    event = room.api.create(buy_in=100_000, rebuy={"price": 100_000, "chips": 1})
    event.register("Bo", "Ana", tender="card"), event.do("start")  # so that no sum of cash spans midnight
    books, page = room.staff("/house/books?from=2000-01-01&to=2099-12-31"), room.floor(event)
    press(books.locator(".setting", has_text="Cash warning"), "Set…"), submit(books, amount=900)
    press(panel(page, "Bo"), "Rebuy…"), submit(page)
    expect(dialog(page)).to_contain_text("Bo has paid in $1,000 in cash this gaming day, which is over $900.")

    event.do("registration", open=False), event.bust("Bo"), event.do("confirm", entry=event.id_of("Ana"))
    page.goto(f"/event/{event.id}/money")
    press(page, "Pay…")
    press(books.locator(".setting", has_text="Net-win threshold"), "Set…"), submit(books, amount="2,000", year=2020)
    expect(section(books, "Settings")).to_contain_text("At least $2,000, from 2020.")
    room.expected.append("409")  # the open dialog is older than the threshold
    submit(page)
    expect(dialog(page).get_by_label("Legal name")).to_have_value("Ana")
    dialog(page).get_by_label("Rate, in").fill("24")
    expect(dialog(page).get_by_label("Tax withheld")).to_have_value("480")
    expect(dialog(page).get_by_role("status")).to_contain_text("$2,520")
    dialog(page).get_by_label("Tax number, last four").fill("123-45-6789"), press(page, "Record")
    expect(dialog(page).get_by_role("alert")).to_contain_text("only the last four")
    assert audit(page) == []
    submit(page, name="Ana Ruiz", tax_number_end="6789")
    expect(dialog(page)).to_contain_text("Ana has been paid $2,520 in cash")
    press(page, "Done")
    expect(section(page, "Ledger")).to_contain_text("$3,000 less $480 tax")

    books.reload()
    expect(section(books, "Large wins")).to_contain_text("Ana RuizTax number ending 6789")
    expect(section(books, "Cash over").locator("tbody b")).to_have_text(["$2,520", "$1,000"])
    assert audit(books) == []
    with books.expect_download() as download:
        press(books, "Large wins, CSV")
    assert '"Ana Ruiz"' in download.value.path().read_text()
