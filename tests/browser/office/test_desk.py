"""The desk, with a scanner."""

from playwright.sync_api import expect

from tests.browser.chromium import OFFLINE, WiFi, audit, dialog, double_tap, follow, press, said, settled, submit, tick


def scan(page, card):
    page.keyboard.type(card), page.keyboard.press("Enter")


def desk(room, event):
    page = room.staff(f"/event/{event.id}/desk", role="cashier")
    expect(page.locator(".figures")).to_contain_text("An entry costs")
    return page


def test_a_cashier_scans_cards_and_each_ticket_prints(room):
    event = room.api.create(buy_in=10_000, fee=1500, rebuy={"price": 10_000, "chips": 5000})
    room.api.post("/players/save", name="Ana Ruiz", card="004711")
    page = desk(room, event)
    expect(page.locator(".figures")).to_contain_text("$115")
    tick(page.get_by_label("Print each ticket"))
    page.get_by_role("searchbox").click()
    scan(page, "004711")
    page.wait_for_function("() => window.printed")
    assert all(part in page.evaluate("printed[0]") for part in ("Ana Ruiz", "Table", "$115", "Cass"))
    scan(page, "009999")
    expect(dialog(page)).to_contain_text("New player")
    scan(page, "009999")
    expect(dialog(page)).to_contain_text("009999 looks like a card.")
    scan(page, "Ben Okafor")
    page.wait_for_function("() => printed.length === 2")
    page.keyboard.type("ruiz")
    press(page, "Rebuy $100")
    expect(said(page)).to_contain_text("Ana Ruiz rebuys.")
    assert [(e["name"], e["card"], e["rebuys"]) for e in event.entries()] == [
        ("Ana Ruiz", "004711", 1),
        ("Ben Okafor", "009999", 0),
    ]

    follow(page, "Money"), press(page, "Count my drawer…")
    expect(dialog(page)).to_contain_text("Cash counted now")
    submit(page, opening_float="500", counted="829.50")
    expect(dialog(page)).to_contain_text("Your drawer: $0.50 short")


def test_a_scanned_card_offers_a_rebuy_an_add_on_or_a_re_entry_with_its_price(room):
    offers = {"rebuy": {"price": 10_000, "fee": 500, "chips": 5000}, "add_on": {"price": 5000, "chips": 9000}}
    event = room.api.seated(4, buy_in=10_000, fee=1500, **offers)
    event.bust("1-2")
    page = desk(room, event)
    offer = page.locator(".offer")
    scan(page, f"{event.id}.1.1")
    expect(offer).to_contain_text("1-1 is already in.")
    assert audit(page) == []
    double_tap(offer.get_by_role("button", name="Rebuy $105"))
    expect(said(page)).to_contain_text("1-1 rebuys.")
    scan(page, f"{event.id}.1.1"), press(offer, "Add-on $50")
    expect(said(page)).to_contain_text("1-1 takes an add-on.")
    for _twice in range(2):
        scan(page, f"{event.id}.1.2")
        expect(offer).to_contain_text("1-2 is out.Re-enter $115")
    assert [(e["rebuys"], e["add_ons"]) for e in event.entries()] == [(1, 1), (0, 0), (0, 0), (0, 0)]
    settled(offer.get_by_role("button", name="Re-enter $115"))
    page.keyboard.press("Tab"), page.keyboard.press("Enter")
    expect(said(page)).to_contain_text("1-2 registered")


def test_a_name_on_file_is_chosen_a_seat_is_named_and_a_lost_network_loses_no_name(room):
    room.expected += OFFLINE
    event, wifi = room.api.create(), WiFi()
    room.api.post("/players/save", name="Ivo Andric")
    page = desk(room, event)
    scan(page, "andric"), press(page, "Seat or ticket…"), submit(page, table=3, seat=7)
    expect(said(page)).to_contain_text("Ivo Andric registered: table 3, seat 7.")
    scan(page, "Ivo Andric"), press(page, "New player: Ivo Andric")
    tick(dialog(page).get_by_label("Anonymous in public")), submit(page)
    assert len({e["player"] for e in event.entries()}) == 2
    press(page, "Print ticket")
    page.wait_for_function("() => window.printed")

    wifi(page)
    wifi.up = False
    page.get_by_role("searchbox").click(), scan(page, "Walk In")
    expect(said(page)).to_contain_text("The server did not answer.")
    expect(page.get_by_role("searchbox")).to_have_value("Walk In")


def test_a_scan_reaches_the_search_wherever_the_focus_is(room):
    event = room.api.seated(2, buy_in=10_000, rebuy={"price": 10_000, "chips": 5000})
    for name in ("Ana", "Ben", "Cy"):
        room.api.post("/players/save", name=name, card=f"C1{name}")
    page = desk(room, event)
    page.get_by_label("Tender").focus(), scan(page, "C1Ana")
    expect(said(page)).to_contain_text("Ana registered")
    expect(page.get_by_label("Tender")).to_have_value("Cash")
    press(said(page), "Dismiss"), scan(page, "C1Ben")
    expect(said(page)).to_contain_text("Ben registered")
    # While the card is typed, the search lists both players, each with such a button.
    scan(page, "C1Ana"), settled(page.locator(".offer").get_by_role("button", name="Rebuy $100"))
    page.keyboard.press("Tab"), scan(page, "C1Cy")
    expect(said(page)).to_contain_text("Cy registered")
    assert event.entry("Ana")["rebuys"] == 0


def test_a_mistyped_ticket_registers_nobody(room):
    event = room.api.create(buy_in=10_000)
    page = desk(room, event)
    for code in ("KXHQWMZRTB", "kxhqwm4rt"):
        scan(page, code)
        expect(page.locator(".offer")).to_contain_text(f"No ticket or card has the code {code}.")
    scan(page, "Margaretha")
    expect(said(page)).to_contain_text("Margaretha registered")
    assert len(event.entries()) == 1


def test_a_void_says_whose_money_it_is_and_what_follows(room):
    event = room.api.seated(3, buy_in=10_000, rebuy={"price": 5000, "chips": 4000})
    event.do("rebuy", entry=event.entry("1-2")["id"])
    page = room.staff(f"/event/{event.id}/money")
    press(page.get_by_role("row", name="Rebuy 1-2"), "Void…")
    expect(dialog(page)).to_contain_text("1-2 gets $50 back.")
    expect(dialog(page).get_by_label("Chips that leave play")).to_have_value("4000")
    submit(page, reason="Wrong player"), press(page.get_by_role("row", name="Entry 1-3"), "Void…")
    expect(dialog(page)).to_contain_text("1-3 gets $100 back, and is taken out of the tournament.")


def test_a_sale_that_waits_for_the_network_says_so_until_it_has_gone_through(room):
    event = room.api.create(buy_in=10_000)
    room.api.post("/players/save", name="Olga Net", card="007001")
    page, stalled = desk(room, event), []
    page.route(f"**/api/v1{event.path}/entries", lambda route: stalled.append(route))
    page.get_by_role("searchbox").click()
    scan(page, "007001")
    notice = page.get_by_text("Waiting for the server. Your last action may yet go through")
    expect(notice).to_be_visible()
    stalled[0].continue_()
    expect(notice).to_have_count(0)
    assert [entry["name"] for entry in room.api.get(f"{event.path}/entries")["entries"]] == ["Olga Net"]


CLOSE_AND_TYPE_AT_ONCE = """async () => {
    const open = document.querySelector("dialog[open]");
    const closed = new Promise((resolve) => open.addEventListener("close", resolve));
    open.querySelector(".close").click();
    await null;
    document.execCommand("insertText", false, "00");
    await closed;
}"""


def test_a_scan_that_begins_as_a_dialog_closes_keeps_its_first_digits(room):
    page = desk(room, room.api.create())
    page.get_by_role("searchbox").click(), scan(page, "009998")
    settled(dialog(page).get_by_role("button", name="Close"))
    page.evaluate(CLOSE_AND_TYPE_AT_ONCE)
    page.keyboard.type("4711")
    expect(page.get_by_role("searchbox")).to_have_value("004711")
