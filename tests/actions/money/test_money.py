import babel.numbers
import pytest

from tests.support.api import levels, refusal
from tests.support.paper import printed, rows

REBUY = {"price": 5000, "fee": 500, "chips": 10_000, "limit": 1, "through_level": 4}


def totals(event, *names):
    money = event.get("money")
    assert money["taken"] + money["overlay"] == sum(
        money[k] for k in ("prizes", "bounties", "fees", "staff", "refunds")
    )
    return [money[name] for name in names]


def test_an_entry_is_split_into_pool_bounty_fee_and_staff(api):
    event = api.seated(5, 5, buy_in=7500, bounty=2500, fee=900, staff_share=100)
    assert totals(event, "taken", "prizes", "bounties", "fees", "staff") == [110_000, 75_000, 25_000, 9000, 1000]


def test_the_house_makes_up_a_guarantee(api):
    event = api.seated(4, buy_in=10_000, guarantee=50_000)
    assert totals(event, "prize_pool", "overlay") == [50_000, 10_000]
    event.register("A", "B")
    assert totals(event, "prize_pool", "overlay") == [60_000, 0]
    assert event.refused("stakes", buy_in=1) == (409, "entries_taken")


def test_rebuys_and_add_ons_keep_to_their_limits(api, time):
    event = api.seated(3, buy_in=5000, rebuy=REBUY, levels=levels(20, 20, 20, 20, 20))
    one, two = event.ids("1-1", "1-2")
    event.do("rebuy", entry=one)
    assert event.refused("rebuy", entry=one) == (409, "limit_reached")
    assert event.refused("add-on", entry=one) == (409, "not_offered")
    time.passes(minutes=80)
    assert event.refused("rebuy", entry=two) == (409, "too_late")
    event.do("stakes", add_on={"price": 1000, "chips": 5000})
    event.do("add-on", entry=two, tender="card")
    assert totals(event, "prize_pool", "by_tender") == [21_000, {"cash": 20_500, "card": 1000}]
    assert event.state()["chips_in_play"] == 75_000


def test_a_void_is_an_opposite_line_that_only_a_director_makes(api):
    event = api.seated(3, buy_in=5000, rebuy=REBUY)
    cashier = event.by(api.as_a("cashier", "Cass"))
    receipt = cashier.do("rebuy", entry=event.id_of("1-1"))["receipt"]
    assert cashier.refused("void", receipt=receipt, reason="Slip") == (403, "not_allowed")
    assert event.refused("void", receipt=1, reason="Left") == (409, "more_receipts")
    event.do("void", receipt=receipt, reason="Slip")
    event.do("void", receipt=1, reason="Left")
    assert event.refused("void", receipt=1, reason="Again") == (409, "already_void")
    lines = event.get("ledger")["lines"][::-1]
    assert [(line["receipt"], line["amount"], line["voids"]) for line in lines[3:]] == [
        (4, 5500, None),
        (5, -5500, 4),
        (6, -5000, 1),
    ]
    assert (lines[3]["cashier"], lines[4]["approved_by"], lines[4]["reason"]) == ("Cass", "Dana", "Slip")
    assert (totals(event, "refunds", "prize_pool"), event.sizes()) == ([10_500, 10_000], {1: 2})


def test_a_drawer_count_shows_over_or_short_since_the_last(api):
    cashier = api.as_a("cashier")
    event = api.create(buy_in=10_000, fee=1000).by(cashier)
    event.register("A", "B"), event.register("C", tender="card"), event.by(api).register("D")
    assert cashier.post("/drawer/count", currency="USD", opening_float=5000, counted=26_500) == {
        "taken": 22_000,
        "over": -500,
    }
    event.register("E")
    assert cashier.post("/drawer/count", currency="USD", counted=11_100) == {"taken": 11_000, "over": 100}


def test_only_a_director_counts_someone_elses_drawer(api):
    event = api.create(buy_in=10_000)
    event.by(api.as_a("floor", "Flo")).register("A"), event.register("B", "C")
    count = {"currency": "USD", "counted": 9_900, "drawer": event.get("ledger")["lines"][-1]["drawer"]}
    assert api.as_a("cashier").refused("/drawer/count", **count) == (403, "director_only")
    assert api.refused("/drawer/count", **count | {"drawer": "staff:99"}) == (404, "no_such_drawer")
    count["last_count"] = api.get("/drawer")["latest"]
    assert api.post("/drawer/count", **count) == {"taken": 10_000, "over": -100}
    assert api.refused("/drawer/count", **count) == (409, "stale")
    assert [(one["cashier"], one["over"]) for one in api.get("/books/day")["counts"]] == [("Flo", -100)]
    logged = api.get("/venue/log")["events"][0]
    assert (logged["who"], logged["summary"].endswith("It is the drawer of Flo. It is short by $1.")) == ("Dana", True)
    assert [drawer["cashier"] for drawer in api.get("/books/day")["uncounted"]] == ["Dana"]


def test_undo_takes_a_progressive_bounty_back_with_the_bust(api):
    event = api.seated(3, bounty=10_000, bounty_kind="progressive")
    bust = event.bust("1-2", by=event.ids("1-1"))
    assert [(e["bounty"], e["bounty_won"]) for e in event.entries()[:2]] == [(15_000, 5000), (0, 0)]
    event.undo(bust)
    assert [(e["bounty"], e["bounty_won"], e["seat"]) for e in event.entries()[:2]] == [(10_000, 0, 1), (10_000, 0, 2)]


def test_a_split_bounty_waits_for_the_floor_and_the_winner_keeps_their_own(api):
    event = api.seated(3, bounty=2500)
    event.bust("1-3")
    assert [out["name"] for out in event.state()["unclaimed_bounties"]] == ["1-3"]
    event.do("award-bounty", entry=event.id_of("1-3"), by=event.ids("1-1", "1-2"))
    event.bust("1-2", by=event.ids("1-1"))
    assert [entry["owed"] for entry in event.entries()] == [6300, 1200, 0]


def test_a_deal_pays_what_was_agreed_whatever_the_finish(api):
    event = api.seated(4, buy_in=25_000)
    event.do("prizes", prizes=[50_000, 30_000, 20_000])
    event.bust("1-4")

    def agreed(*amounts):
        return [{"entry": e, "amount": a} for e, a in zip(event.ids("1-1", "1-2", "1-3"), amounts, strict=False)]

    assert event.refused("prize-deal", amounts=agreed(40_000, 33_000, 26_000)) == (422, "deal_total")
    assert event.refused("prize-deal", amounts=agreed(50_000, 50_000)) == (409, "not_everyone")
    event.do("prize-deal", amounts=agreed(40_000, 33_000, 27_000))
    assert event.refused("void", receipt=4, reason="x") == (409, "deal_made")
    event.bust("1-2")
    assert event.entry("1-2")["prize"] == 33_000
    event.do("end")
    assert [(entry["place"], entry["prize"]) for entry in event.entries()] == [
        (1, 40_000),
        (3, 33_000),
        (2, 27_000),
        (4, None),
    ]


def test_money_left_to_play_for_goes_to_the_winner(api):
    event = api.seated(2, buy_in=50_000)
    event.do("prizes", prizes=[60_000, 40_000])
    event.do(
        "prize-deal", amounts=[{"entry": e, "amount": 45_000} for e in event.ids("1-1", "1-2")], to_play_for=10_000
    )
    assert event.refused("end") == (409, "money_to_play_for")
    event.bust("1-1")
    assert [entry["prize"] for entry in event.entries()] == [45_000, 55_000]


def test_a_prize_is_confirmed_then_paid_once_and_a_correction_shows_as_owed(api):
    event = api.seated(4, buy_in=25_000)
    event.do("prizes", prizes=[50_000, 30_000, 15_000, 5000])
    event.bust("1-4"), event.bust("1-3")
    third, fourth = event.ids("1-3", "1-4")
    cashier, floor = event.by(api.as_a("cashier")), event.by(api.as_a("floor"))
    assert cashier.refused("pay", entry=third) == (409, "not_confirmed")
    for entry in (third, fourth):
        floor.do("confirm", entry=entry)
        cashier.do("pay", entry=entry)
    assert cashier.refused("pay", entry=third) == (409, "nothing_owed")
    floor.do("place-bust", entry=third, before=fourth, reason="Told late")
    assert [(row["name"], row["owed"]) for row in cashier.get("money")["payouts"]] == [
        ("1-4", 10_000),
        ("1-3", -10_000),
    ]
    assert cashier.refused("pay", entry=fourth, amount=5000) == (409, "stale")
    assert (cashier.do("pay", entry=third)["amount"], totals(event, "paid")) == (-10_000, [10_000])


def test_a_fixed_ladder_must_fit_the_pool_and_is_flagged_when_that_changes(api):
    event = api.seated(4, buy_in=25_000)
    response = api.request("POST", f"{event.path}/prizes", {"prizes": [120_000]})
    assert response.json()["detail"] == "The prizes add up to $1,200, but the pool is $1,000."
    assert event.refused("prizes", prizes=[40_000, 60_000]) == (422, "prize_rises")
    event.do("prizes", prizes=[70_000, 30_000])
    assert event.state()["prize_problem"] is None
    event.register("Late")
    assert event.state()["prize_problem"] == "The pool has changed since the prizes were fixed."


def test_a_request_that_cannot_be_met_says_why(api):
    event = api.seated(4, buy_in=25_000)
    event.do("payouts", first_prize=120_000)
    assert event.state()["prize_problem"] == "$1,200 is more than the pool of $1,000."
    event.do("registration", open=False)
    assert event.refused("payouts", places=5) == (422, "more_places_than_entries")
    assert api.refused("/tools/payouts", entries=10, prize_pool=1000, first_prize=1200) == (422, "more_than_pool")


def test_editing_a_payout_preset_leaves_an_events_prizes_alone(api):
    api.post("/presets/save", name="House", house_table=[{"up_to": 10, "shares": [700_000, 300_000]}])
    event = api.seated(4, buy_in=25_000)
    event.do("payouts", house_table=api.get("/presets")["payouts"][0]["house_table"])
    api.post("/presets/save", name="House", house_table=[{"up_to": 10, "shares": [1_000_000]}])
    assert [band["amount"] for band in event.public("board")["prizes"]] == [70_000, 30_000]
    assert event.refused("payouts", house_table=[{"up_to": 10, "shares": [990_000]}]) == (422, "column_total")


def test_the_calculators_answer_and_refuse(api):
    assert api.post("/tools/icm", stacks=[5000, 3000, 2000], prizes=[50_000, 30_000, 20_000]) == {
        "amounts": [38_393, 32_750, 28_857]
    }
    assert api.post("/tools/chip-chop", stacks=[3, 1], prizes=[700, 300], to_play_for=200) == {"amounts": [450, 350]}
    assert api.refused("/tools/icm", stacks=[1] * 21, prizes=[1]) == (422, "too_many_for_icm")
    prizes = api.post("/tools/payouts", entries=500, prize_pool=5_000_000, places=63, min_cash=20_000)["prizes"]
    assert (len(prizes), sum(prizes), prizes[-1]) == (63, 5_000_000, 20_000)


def test_a_count_that_disagrees_is_flagged_with_the_tables_not_counted(api, tablet):
    event = api.seated(10, 10, table_size=10, starting_stack=10_000)
    event.do("call-count")

    def count(who, table, each):
        who.do(
            "count",
            stacks=[{"entry": seat["entry"], "stack": each} for seat in event.table(table)["seats"]],
            table=table,
        )
        found = event.state()["chip_count"]
        return found["difference"], found["flagged"], found["uncounted"]

    assert count(tablet(event, 1), 1, 10_500) == (-95_000, False, [2])
    assert count(event, 2, 10_000) == (5000, True, [])
    event.do("colour-up", chips=5000)
    assert not event.state()["chip_count"]["flagged"]
    assert [leader["stack"] for leader in event.public("board")["leaders"]] == [10_500] * 10


@pytest.mark.parametrize(("currency", "unit"), [("USD", 100), ("JPY", 1), ("KWD", 1000)])
def test_prizes_are_in_whole_units_of_the_currency(api, currency, unit):
    event = api.seated(9, currency=currency, buy_in=37 * unit)
    assert event.state()["settings"]["payout_unit"] == unit
    assert all(band["amount"] % unit == 0 for band in event.public("board")["prizes"])


def test_totals_stay_exact(api):
    event = api.create(buy_in=2**52)
    event.register("A")
    assert refusal(api.request("POST", f"{event.path}/entries", {"players": [{"name": "B"}]})) == (
        409,
        "total_too_large",
    )


@pytest.mark.parametrize("kind", ["flat", "progressive"])
def test_a_correction_takes_back_the_bounty_of_a_wrong_bust(api, kind):
    event = api.seated(4, bounty=10_000, bounty_kind=kind)
    one, two, three = event.ids("1-1", "1-2", "1-3")
    event.bust("1-1", by=[two])
    event.do("swap-bust", entry=one, instead=two, reason="Wrong seat")
    assert [(e["bounty"], e["bounty_won"]) for e in event.entries()] == [(10_000, 0)] * 4
    event.do("award-bounty", entry=two, by=[three])
    event.do("pay", entry=three)
    event.do("reinstate", entry=two, reason="Split pot")
    assert [(e["bounty"], e["bounty_won"]) for e in event.entries()] == [(10_000, 0)] * 4
    assert event.entry("1-3")["owed"] == {"flat": -10_000, "progressive": -5000}[kind]


def test_nothing_that_shapes_the_ladder_changes_under_a_deal_or_a_price_under_an_entry(api):
    event = api.create()
    stakes = event.do("stakes", buy_in=10_700)
    ids = event.register("A", "B")["entries"]
    assert event.refused("undo", version=stakes["version"]) == (409, "blocked")
    event.do("start"), event.do("prize-deal", amounts=[{"entry": entry, "amount": 10_700} for entry in ids])
    assert event.refused("stakes", payout_unit=10_000) == (409, "deal_made")


def test_voids_and_undone_corrections_keep_the_chips_and_the_winner(api):
    event = api.seated(4, starting_stack=1000)
    entry = event.id_of("1-2")
    out = event.do("disqualify", entry=entry, reason="x")
    event.undo(event.do("reinstate", entry=entry, reason="x"))
    event.undo(out)
    event.bust("1-4"), event.do("void", receipt=4, reason="Goodwill")
    assert event.state()["chips_in_play"] == 4000
    event.play_down_to(1)
    assert event.refused("void", receipt=1, reason="x") == (409, "nobody_left")


def test_icm_never_drops_a_prize(api):
    assert api.refused("/tools/icm", stacks=[1, 2], prizes=[5, 4, 3]) == (422, "more_prizes_than_players")


@pytest.mark.parametrize(
    ("currency", "exported", "shown"),
    [("HUF", "2000050", "HUF2,000,050"), ("RSD", "20000.50", "RSD20,000.50"), ("KWD", "2000.050", "KWD2,000.050")],
)
def test_stored_amounts_mean_the_same_whatever_babel_says(api, monkeypatch, currency, exported, shown):
    event = api.seated(2, currency=currency, buy_in=2_000_050)
    monkeypatch.setitem(babel.core.get_global("currency_fractions"), currency, (1, 0, 1, 0))
    assert babel.numbers.get_currency_precision(currency) == 1
    assert rows(event, "ledger")[0]["Amount"] == exported
    assert shown in printed(event, "structure")
    assert api.create(currency=currency).state()["settings"]["digits"] == event.state()["settings"]["digits"]
