"""A league's final: who may enter, with what stack, and how the fund becomes its pool."""

import pytest

from tests.support.api import Event, levels
from tests.support.books import check_the_books
from tests.support.guests import Guest, read
from tests.support.paper import words_in
from tests.support.reports import (
    A_DAY,
    FRIDAY,
    SATURDAY,
    balances,
    in_zone,
    journal,
    pay_everyone,
    period,
    sums_by,
    totals,
)
from tournament.exports.downloads import make

NAMES = "Ana", "Ben", "Cy", "Di"
NOT_QUALIFIED = 409, "not_qualified"


class Winter:
    """A league whose best two qualify. Each night pays $5 an entry into its fund."""

    def __init__(self, api):
        in_zone(api)
        self.api = api
        self.id = api.post("/leagues/save", name="Winter", formula="n - r + 1", by_dates=True, qualifiers=2)["league"]
        self.first = self.night(*NAMES)

    def night(self, *best_first):
        stakes = {"buy_in": 2000, "fee": 300, "fund_share": 500, "fund_league": self.id, "guarantee": 100}
        event = self.api.create(**stakes, rebuy={"price": 1, "chips": 1}, starting_stack=5000, levels=levels(7, 7))
        event.do("entries", players=cards(*best_first))
        event.do("start")
        for name in reversed(best_first[1:]):
            event.bust(name)
        return event

    def final(self, **terms):
        return Event(self.api, self.api.post("/leagues/final", league=self.id, **terms)["tournament"])

    @property
    def balance(self):
        return self.api.get(f"/leagues/{self.id}/fund")["fund"]["balance"]


def cards(*names):
    return [{"name": name, "card": name} for name in names]


@pytest.fixture
def winter(api):
    return Winter(api)


def test_one_tap_makes_a_free_final_whose_pool_is_the_fund(api, winter, time):
    time.passes(A_DAY)
    final = winter.final()
    state = final.state()
    assert (state["name"], state["prize_pool"], state["levels"]) == (
        "Winter final",
        2000,
        winter.first.state()["levels"],
    )
    free = {"buy_in": 0, "fee": 0, "fund_share": 0, "guarantee": 0, "re_entries": 0, "rebuy": None}
    assert state["settings"].items() >= free.items()
    assert api.refused("/leagues/final", league=winter.id) == (409, "has_a_final")
    assert final.refused("void", receipt=1, reason="No") == (409, "not_a_payment")
    final.do("entries", players=cards("Ana", "Ben"))
    final.do("start")
    final.bust("Ana")
    assert sum(paid["amount"] for paid in pay_everyone(final)) == 2000
    money = final.get("money")
    assert [money[name] for name in ("taken", "overlay", "from_fund", "fund_share", "owed")] == [0, 0, 2000, 0, 0]
    assert money["sold"] == {"entry": 2}
    assert "From the league's fund $20 Total $20" in words_in(make(final.id, "report.pdf"))
    check_the_books(final.id, report=True)
    moved = {"events": 1, "players": 2, "entries": 2, "from_fund": 2000, "prizes_paid": 2000, "net": -2000}
    assert totals(api, SATURDAY) == moved
    assert sums_by(journal(api, SATURDAY), "Account number") == {"2040": 20, "1000": -20}
    assert [row["tender"] for row in period(api, SATURDAY)["by_tender"]] == ["cash"]
    assert (balances(api, FRIDAY)["USD"]["league_funds"], balances(api, SATURDAY)) == (
        2000,
        {"USD": {"prizes_owed": 8000}},
    )
    assert [one["points"] for one in api.get(f"/public/leagues/{winter.id}")["standings"]] == [4, 3, 2, 1]


def test_a_guarantee_costs_the_house_only_what_the_fund_lacks(api, winter):
    final = winter.final()
    final.do("stakes", guarantee=2500)
    final.do("entries", players=cards("Ana", "Ben"))
    final.do("start")
    final.bust("Ben")
    assert (final.get("money")["overlay"], totals(api, FRIDAY)["overlay"]) == (500, 500)


def test_every_way_in_refuses_those_who_have_not_qualified_until_a_director_admits_them(api, winter):
    final = winter.final(starts_at="2027-01-20T19:00:00Z")
    flight, cashier = api.create(flight_of=final.id, starts_at="2027-01-19T19:00:00Z"), api.as_a("cashier")
    refused = api.request("POST", f"{final.path}/entries", {"players": cards("Ana", "Cy", "Stranger")}).json()
    assert refused["detail"] == "Cy and Stranger have not qualified for this final."
    assert final.refused("entries", players=cards(*"abcdefg"), skip_entered=True) == NOT_QUALIFIED
    final.do("settings", reservations=5)
    assert final.refused("entries", players=[Guest("Cy").reserves(final).entrant(card="Cy")]) == NOT_QUALIFIED
    assert "for its qualifiers only" in read(f"/t/{flight.id}/details")
    assert flight.refused("entries", players=cards("Cy")) == NOT_QUALIFIED
    assert final.by(cashier).refused("entries", players=cards("Cy"), admit_unqualified=True) == (403, "director_only")
    final.by(cashier).do("entries", players=cards("Ana", "Ben"))
    done = final.do("entries", players=cards("Cy"), admit_unqualified=True)
    assert done["summary"].endswith("Cy is admitted without qualifying.")
    final.do("stakes", re_entries=1)
    final.do("start")
    final.bust("Cy")
    assert final.refused("entries", players=cards("Cy")) == NOT_QUALIFIED


def test_stacks_follow_points_as_they_stand_at_the_entry(api, winter):
    final = winter.final(starting_stack=1000, chips_per_point=110, smallest_chip=25)
    final.do("entries", players=cards("Ben"))
    winter.night("Cy", "Di", "Ana")
    listed = [
        (one["name"], one["stack"], one["qualifies"], one["entered"]) for one in final.get("qualifiers")["players"]
    ]
    assert listed == [
        ("Ana", 1550, True, False),
        ("Cy", 1550, True, False),
        ("Ben", 1325, False, True),
        ("Di", 1325, False, False),
    ]
    final.do("entries", players=cards("Ana", "Cy"))
    assert [entry["stack"] for entry in final.entries()] == [1325, 1550, 1550]
    assert (final.state()["chips_in_play"], final.state()["average_stack"]) == (4425, 1475)
    winter.night("Ana", "Di")
    assert final.get("qualifiers")["players"][0].items() >= {"name": "Ana", "points": 7, "stack": 1550}.items()
    final.do("open-seating")
    final.do("no-show", entry=final.id_of("Ana"))
    assert final.state()["chips_in_play"] == 2875


def test_the_pool_follows_the_fund_on_request_and_at_the_start(winter):
    final = winter.final()
    assert final.refused("take-fund") == (409, "stale")
    later = winter.night("Ana", "Ben", "Cy")
    taken = final.do("take-fund")
    assert (final.state()["prize_pool"], winter.balance) == (3500, 0)
    final.undo(taken)
    assert (final.state()["prize_pool"], winter.balance) == (2000, 1500)
    final.do("take-fund")
    later.do("void", receipt=3, reason="Never played")
    assert winter.balance == -500
    final.do("entries", players=cards("Ana", "Ben"))
    assert final.do("start")["summary"].endswith("Gave $5 back to the league's fund.")
    assert (final.state()["prize_pool"], winter.balance) == (3000, 0)
    check_the_books(final.id)
    assert later.refused("take-fund") == (409, "finished")


def test_cancelling_gives_the_fund_back_and_two_finals_never_share_it(api, winter):
    final = winter.final()
    final.do("entries", players=cards("Ana", "Ben"))
    final.do("start")
    final.do(
        "prize-deal", amounts=[{"entry": entry, "amount": 900} for entry in final.ids("Ana", "Ben")], to_play_for=200
    )
    final.undo(final.do("cancel", reason="Slip"))
    assert (final.state()["prize_pool"], winter.balance) == (2000, 0)
    cancelled = final.do("cancel", reason="Snow")
    assert (winter.balance, final.get("money")["owed"], totals(api, FRIDAY).get("from_fund")) == (2000, 0, None)
    assert sums_by(journal(api, FRIDAY), "Account number")["2040"] == -20
    assert winter.final().state()["prize_pool"] == 2000
    assert final.refused("undo", version=cancelled["version"]) == (409, "blocked")


def test_deleting_gives_the_fund_back_unless_a_closed_day_counts_the_move(api, winter):
    final = winter.final()
    winter.night("Ana", "Ben")
    final.undo(final.do("take-fund"))
    api.post("/tournaments/delete", tournament=final.id)
    assert winter.balance == 3000
    final = winter.final()
    api.post("/books/close", day=FRIDAY)
    assert api.refused("/tournaments/delete", tournament=final.id) == (409, "day_closed")


def test_a_final_is_in_the_funds_currency(api, winter):
    state = winter.final(like=api.create(currency="JPY").id).state()
    assert (state["currency"], state["prize_pool"], state["settings"]["payout_unit"]) == ("USD", 2000, 100)


def test_a_league_is_kept_while_money_or_a_final_depends_on_it(api, winter):
    assert api.refused("/leagues/delete", league=winter.id) == (409, "has_a_fund")
    spring = api.post("/leagues/save", name="Spring", formula="1")["league"]
    assert api.refused("/leagues/final", league=spring) == (422, "malformed")
    event = api.create(fund_share=100, fund_league=spring)
    assert api.refused("/leagues/delete", league=spring) == (409, "has_a_fund")
    event.do("stakes", fund_share=0)
    final = api.post("/leagues/final", league=spring, like=event.id)["tournament"]
    assert api.refused("/leagues/delete", league=spring) == (409, "has_a_fund")
    api.post("/tournaments/delete", tournament=final)
    api.post("/leagues/delete", league=spring)
