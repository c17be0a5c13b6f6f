"""Refunds, tickets and what is owed, from the screens."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE, audit, dialog, panel, press, said, submit

REBUY = {"price": 10_000, "fee": 500, "chips": 10_000}


def test_a_director_voids_an_entry_with_its_counted_chips_from_a_drawer_of_choice(room):
    event = room.api.create(buy_in=10_000)
    kim = room.api.as_a("cashier", "Kim")
    event.by(kim).register("Ann", "Bo", "Cy", "Di")
    event.do("start"), event.do("count", stacks=[{"entry": event.id_of("Ann"), "stack": 60_000}])
    page = room.staff(f"/event/{event.id}/money", PHONE)
    press(page.get_by_role("row", name="Ann"), "Void…")
    expect(dialog(page).get_by_label("Chips that leave play")).to_have_value("60000")
    expect(dialog(page).get_by_label("Drawer")).to_have_value("Kim")
    assert audit(page) == []
    submit(page, reason="Under age", chips="55,000", drawer="Dana")
    refund = event.get("ledger")["lines"][0]
    assert (refund["cashier"], refund["amount"], event.state()["chips_in_play"]) == ("Dana", -10_000, 25_000)

    kim.post("/drawer/count", currency="USD", counted=40_000), page.reload()
    press(page.get_by_role("row", name="Cy"), "Void…")
    expect(dialog(page)).to_contain_text("Kim has counted and closed since.")
    expect(dialog(page).get_by_label("Drawer")).to_have_value("")


def test_the_tender_ticket_needs_a_code_or_a_directors_reason(room):
    room.expected.append("404")
    satellite = room.api.seated(2, buy_in=5000, seat_value=10_000)
    satellite.bust("1-2"), satellite.do("confirm", entry=satellite.id_of("1-1"))
    code = satellite.do("pay", entry=satellite.id_of("1-1"), tender="ticket")["ticket"]
    event = room.api.create(buy_in=10_000, rebuy=REBUY)
    desk = room.staff(f"/event/{event.id}/desk", role="cashier")
    desk.get_by_label("Tender").select_option("Ticket")
    desk.get_by_role("searchbox").fill("Tess Ticket"), desk.keyboard.press("Enter")
    expect(dialog(desk)).to_contain_text("Without a code, only a director can take a ticket.")
    dialog(desk).get_by_label("Satellite ticket's code").fill("NOPE"), press(desk, "Take the ticket")
    expect(dialog(desk).get_by_role("alert")).to_have_text("There is no ticket NOPE.")
    assert event.entries() == []
    submit(desk, ticket=code.lower())
    expect(said(desk)).to_contain_text("Tess Ticket registered")

    floor = room.floor(event)
    press(panel(floor, "Tess"), "Rebuy…")
    dialog(floor).get_by_label("Tender").select_option("Ticket"), press(floor, "Take $105")
    expect(dialog(floor)).to_contain_text("Paid by ticket")
    submit(floor, reason="Birthday voucher")
    expect(floor.locator("dialog")).to_have_count(0)
    sold = [(line["ticket"], line["reason"]) for line in event.get("ledger")["lines"]]
    assert sold == [("", "Birthday voucher"), (code, "")]
    floor.goto(f"/event/{event.id}/money"), press(floor.get_by_role("row", name="Entry"), "Void…")
    expect(dialog(floor)).to_contain_text(f"Pay no cash: ticket {code} can be used again.")


def test_a_flights_debts_are_paid_from_the_main_events_page(room):
    main = room.api.create("Main", buy_in=10_000, bounty=2500)
    flight = room.api.seated(4, name="Day 1A", flight_of=main.id)
    flight.bust("1-4", by=flight.ids("1-1")), flight.bust("1-3")
    page = room.staff(f"/event/{main.id}/money")
    expect(page.locator(".figures")).to_contain_text("Owed$50")
    expect(page.get_by_role("row", name="The bounty on 1-3, not awarded Day 1A")).to_contain_text("Award on the floor")
    assert audit(page) == []
    row = page.get_by_role("row", name="1-1 Day 1A")
    press(row, "Pay…"), submit(page), press(said(page), "Print slip")
    expect(row).to_contain_text("Paid")
    expect(page.locator(".figures")).to_contain_text("Owed$25")
    page.wait_for_function("() => window.printed")
    assert "Prize $0 Bounties $25" in " ".join(page.evaluate("printed[0]").split())


def test_the_page_holds_prizes_back_under_a_broken_ladder_and_shows_a_deal_in_its_place(room):
    event = room.api.seated(3, buy_in=10_000)
    event.do("prizes", prizes=[15_000, 10_000, 5000]), event.register("Late"), event.bust("Late"), event.bust("1-3")
    page = room.staff(f"/event/{event.id}/money")
    expect(page.get_by_role("row", name="3rd 1-3")).to_contain_text("Waits for the prizes to be set again")
    expect(page.get_by_role("button", name="Deal…")).to_have_count(0)
    event.do("prizes", prizes=[20_000, 12_000, 8000])
    agreed = zip(event.ids("1-1", "1-2"), (14_000, 16_000), strict=True)
    event.do("prize-deal", amounts=[{"entry": e, "amount": a} for e, a in agreed], to_play_for=2000)
    expect(page.get_by_role("table").first).to_contain_text("1-2$1601-1$140Left to play for$203rd$80")
