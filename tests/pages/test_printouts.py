"""What slips and sheets say."""

from tests.support.paper import printed, rows


def test_after_a_deal_the_emergency_sheet_has_what_was_agreed(api):
    event = api.seated(3, buy_in=10_000)
    event.do("prizes", prizes=[20_000, 10_000])
    assert "Prizes still to win 1 $200 2 $100" in printed(event, "emergency")
    amounts = [
        {"entry": e, "amount": a} for e, a in zip(event.ids("1-1", "1-2", "1-3"), (7000, 12_000, 9000), strict=True)
    ]
    event.do("prize-deal", amounts=amounts, to_play_for=2000)
    sheet = printed(event, "emergency")
    assert "Agreed in the deal 1-2 $120 1-3 $90 1-1 $70 Left to play for $20" in sheet
    assert "$200" not in sheet


def test_the_emergency_sheet_has_progressive_bounties(api):
    event = api.seated(3, bounty=10_000, bounty_kind="progressive")
    event.bust("1-3", by=event.ids("1-1"))
    sheet = printed(event, "emergency")
    assert "1 1-1 bounty $150 2 1-2 bounty $100" in sheet
    assert "Owed and not yet paid 1-1 $50" in sheet


def test_the_structure_sheet_has_the_terms_of_rebuys_and_add_ons(api):
    rebuy = {"price": 5000, "fee": 500, "chips": 10_000, "limit": 2, "through_level": 4}
    sheet = printed(api.create(rebuy=rebuy, add_on={"price": 2000, "chips": 30_000}, re_entries=0), "structure")
    assert "Rebuy: $55 · Chips: 10,000 · Of that, house fee: $5 · Most for each entry: 2 · Through level 4" in sheet
    assert "Add-on: $20 · Chips: 30,000 · No limit" in sheet
    assert "Re-entries a player: 0" in sheet


def test_slips_and_results_tell_prize_from_bounty(api):
    event = api.seated(3, buy_in=10_000, bounty=2000)
    winner = event.id_of("1-1")
    event.do("prizes", prizes=[30_000]), event.bust("1-3", by=[winner])
    first = event.do("pay", entry=winner)["receipt"]
    event.bust("1-2", by=[winner]), event.do("confirm", entry=winner)
    last = event.do("pay", entry=winner)["receipt"]
    assert "Prize $0 Bounties $20 Paid $20" in printed(event, f"receipts?for={first}")
    assert "Prize $300 Bounties $40 Paid $340" in printed(event, f"receipts?for={last}")
    assert [(row["Prize"], row["Bounties"]) for row in rows(event, "results")] == [
        ("300.00", "60.00"),
        ("", ""),
        ("", ""),
    ]
    results = api.request("GET", f"{event.path}/export/results.csv").getvalue()
    assert api.upload("/tools/read-payouts", results).json()["prizes"] == [30_000]


def test_a_move_slip_names_nobody_whom_the_floor_has_yet_to_pick(api, tablet):
    event = api.seated(4, 6, hold_breaking=True)
    assert "Write in the name and the seats. From table 2, seat __" in printed(event, "moves")
    assert "2-3" not in printed(event, "moves")
    tablet(event, 2)
    assert "2-3 From table 2, seat 3, please go to Table 1 Seat __" in printed(event, "moves")
    tablet(event, 1)
    assert f"Table 1 Seat {event.orders()[0]['to_seat']}" in printed(event, "moves")
