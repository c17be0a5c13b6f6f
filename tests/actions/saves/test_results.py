"""A finished save becomes a result, whose money is history."""

import pytest
from django.test import Client

from tests.support.api import Event
from tests.support.paper import rows_in, words_in
from tests.support.reports import FRIDAY, journal, period
from tests.support.saves import chop, finished, finishes, imported, in_play, read
from tournament.bench.written_saves import MINUTE, START, buy_in, offer, player, prize, tournament
from tournament.exports.downloads import make
from tournament.models import Entry, Line, Player, Tournament

ITS_DAY = "2023-11-14"


def result(api, save):
    return Event(api, imported(api, save)["tournament"])


def test_it_has_its_date_places_prizes_knockouts_and_costs(api):
    event = result(api, finished(EndTime=START + 95 * MINUTE))
    by_name = {one["name"]: one for one in event.entries()}
    assert {name: (one["place"], one["prize"], one["rebuys"], one["bounty_won"]) for name, one in by_name.items()} == {
        "Ana": (1, 35_000, 0, 4000),
        "Cy": (2, 20_000, 1, 1000),
        "Ben": (3, None, 1, 1000),
        "Dee": (4, None, 0, 0),
    }
    ana, cy, ben = event.ids("Ana", "Cy", "Ben")
    knockouts = {"Ana": None, "Cy": [[ana], [ana]], "Ben": None, "Dee": [[ben, cy]]}
    assert dict(Entry.objects.values_list("name", "knocked_out_by")) == knockouts
    assert Tournament.objects.values_list("started_at", "finished_at").get() == (START, START + 95 * MINUTE)
    assert (event.state()["prize_pool"], event.state()["prize_problem"]) == (56_000, None)
    (own,) = api.get(f"/players/{by_name['Cy']['player']}")["results"]
    assert (own["place"], own["prize"], own["spent"]) == (2, 20_000, 24_000)
    assert [one["tournament"] for one in api.get(f"/past-events?q={ITS_DAY}")["events"]] == [event.id]
    assert api.get("/today")["events"] == []
    assert [row["Name"] for row in rows_in(make(event.id, "results.csv"))] == ["Ana", "Cy", "Ben", "Dee"]
    assert "Taken before the import, and in no drawer $700" in words_in(make(event.id, "report.pdf"))
    assert {row["Cashier"] for row in rows_in(make(event.id, "ledger.csv"))} == {"Imported"}


def test_it_owes_nothing_and_is_in_no_drawer_report_close_or_journal(api):
    event = result(api, finished(money={"GuaranteedPot": 1000, "Buyins": offer(100, bounty=20), "UseBounties": True}))
    money = event.get("money")
    assert (money["owed"], money["still_to_win"], money["by_tender"], money["unawarded"]) == (0, 0, {}, [])
    assert [one["owed"] for one in event.entries()] == [0] * 4
    for first, last in ((ITS_DAY, "2023-11-15"), (FRIDAY, FRIDAY)):
        report = period(api, first, last)
        assert (report["totals"], report["balances"], journal(api, first, last)) == ([], [], [])
        day = api.get(f"/books/day?day={first}")
        assert (day["unpaid"], day["uncounted"]) == ([], [])
    assert not Line.objects.exclude(receipt=None, tender="", drawer="").exists()


def test_nothing_can_reopen_it_or_move_its_money(api):
    event = result(api, finished())
    ana, cy, ben = event.ids("Ana", "Cy", "Ben")
    attempts = {
        "reinstate": {"entry": cy, "reason": "x"},
        "place-bust": {"entry": cy, "before": ben, "reason": "x"},
        "swap-bust": {"entry": cy, "instead": ana, "reason": "x"},
        "prizes": {"prizes": [56_000]},
        "payouts": {},
    }
    for command, body in attempts.items():
        assert event.refused(command, **body) == (409, "imported_result"), command
    assert event.refused("pay", entry=ana) == (409, "nothing_owed")
    assert event.refused("void", receipt=1, reason="x")[0] == 404
    assert event.refused("undo", version=1)[0] == 409
    event.do("rename", entry=ana, name="Ana Ruiz")
    assert event.places()["Ana Ruiz"] == 1


DEALS = {
    "even": ({}, [("Ana", 1, 26_667), ("Ben", 1, 26_667), ("Cy", 1, 26_666)], "Ana, Ben"),
    "uneven": (
        {"Ana": {"CashReal": 200}, "Ben": {"CashReal": 350}, "Cy": {"CashReal": 250}},
        [("Ana", 1, 20_000), ("Ben", 1, 35_000), ("Cy", 1, 25_000)],
        "Ana, Ben",
    ),
    "ranked": (
        {
            name: {"CashReal": cash, "RelativeRank": rank}
            for rank, (name, cash) in enumerate([("Cy", 250), ("Ana", 300), ("Ben", 250)])
        },
        [("Cy", 1, 25_000), ("Ana", 2, 30_000), ("Ben", 3, 25_000)],
        "Cy",
    ),
}


@pytest.mark.parametrize("deal", DEALS)
def test_a_final_deal_keeps_its_places_and_its_amounts(api, deal):
    portions, expected, winners = DEALS[deal]
    players = [*(player(name, buy_in(out=99)) for name in ("Ana", "Ben", "Cy")), player("Dee", buy_in(out=5))]
    prizes = [prize(place, amount) for place, amount in enumerate((400, 250, 150, 50), 1)]
    save = tournament(players, prizes, chops=(chop(**portions),))
    assert finishes(read(api, save)) == [*expected, ("Dee", 4, 5000)]
    event = result(api, save)
    assert finishes({"players": event.get("places")["places"]}) == [*expected, ("Dee", 4, 5000)]
    assert (event.state()["status"], event.get("money")["owed"]) == ("finished", 0)
    assert winners in Client().get("/t/results").text


def test_winnings_adjusted_by_hand_are_part_of_the_prize(api):
    players = [player("Ana", buy_in(), CashAdjustment=-20), player("Ben", buy_in(out=5), CashAdjustment=20)]
    event = result(api, tournament(players, [prize(1, 200)]))
    assert [(one["prize"], one["owed"]) for one in event.entries()] == [(18_000, 0), (2000, 0)]


def test_it_is_replaced_on_request_but_only_by_a_finished_save(api):
    save = finished(LeagueName="Club")
    imported(api, save)
    preview = read(api, save, currency="JPY")
    assert (preview["outcome"], preview["imported_in"], preview["replaceable"]) == ("imported", "USD", True)
    assert imported(api, save, currency="JPY")["outcome"] == "imported"
    assert imported(api, in_play(), again=True)["outcome"] == "imported"
    again = imported(api, save, currency="JPY", again=True)
    assert (again["outcome"], again["new_players"]) == ("replaces", 0)
    assert Tournament.objects.values_list("pk", "currency").get() == (again["tournament"], "JPY")
    assert Event(api, again["tournament"]).state()["prize_pool"] == 560


def test_one_in_the_wrong_currency_is_deleted_and_imported_again(api):
    save = finished(LeagueName="Club")
    api.post("/tournaments/delete", tournament=imported(api, save)["tournament"])
    assert not Line.objects.exists()
    again = imported(api, save, currency="JPY")
    assert (again["outcome"], again["new_players"], Player.objects.count()) == ("new", 0, 4)
    assert Event(api, again["tournament"]).state()["prize_pool"] == 560
