"""Plays several events at random over some days, and holds the reports and the journal to their ledgers."""

import os
import random
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from rules.books.flows import Flows
from tests.support.any_command import bodies
from tests.support.reports import FRIDAY, in_zone, journal, period, sums_by
from tournament import instants
from tournament.access.callers import Caller
from tournament.engine import context
from tournament.engine.runner import perform
from tournament.models import League, Line, Role
from tournament.queries.reader import TournamentReader, find
from tournament.refusal import Refusal
from tournament.views.event import floor
from tournament.views.event.entries import Entries
from tournament.views.money.dues import Dues

DESKS = [Caller(f"token:{90 + n}", f"Desk {n}", Role.DIRECTOR) for n in range(3)]
ABOUT_MONEY = """entries rebuy add-on bust undo void confirm pay award-bounty mystery prize-deal cancel-deal stakes
    reinstate swap-bust no-show disqualify payouts start"""
OFFER = {"price": 700, "fee": 50, "chips": 500}
STAKES = {"buy_in": 1033, "fee": 150, "staff_share": 20, "bounty": 501, "fund_share": 70}
DAY_ENDS_AT = 5
SEEDS = range(8, 8 + int(os.environ.get("WEEKS", "2")))  # the first two reach every figure
LATER = "2027-12-31"


def reader(id):
    return TournamentReader(find(id), instants.now())


def day_of(at):
    return datetime.fromtimestamp(at // 1000 - DAY_ENDS_AT * 3600, UTC).date().isoformat()


class Week:
    def __init__(self, seed, time):
        self.chance, self.time = random.Random(seed), time
        self.tickets = []
        kinds = self.chance.sample(["flat", "progressive", "mystery"], 3)
        home, abroad = (League.objects.create(name="Winter", formula="1").pk for _each in range(2))
        self.main = self.create(**STAKES, fund_league=home, bounty_kind=kinds[0], guarantee=30_000)
        self.flights = [self.create(flight_of=self.main) for _each in range(2)]
        self.satellite = self.create(buy_in=900, fee=30, seat_value=sum(STAKES.values()))
        self.nightly = self.create(
            **STAKES, fund_league=home, bounty_kind=kinds[1], guarantee=self.chance.choice([0, 20_000])
        )
        self.abroad = self.create(**STAKES, fund_league=abroad, bounty_kind=kinds[2], guarantee=9_000, currency="JPY")
        self.mains = [self.satellite, self.main, self.nightly, self.abroad]
        for event in (*self.flights, self.satellite, self.nightly, self.abroad):
            cards = self.chance.sample(range(9), 6)
            self.tried("entries", event, players=[{"name": f"P{card}", "card": str(card)} for card in cards])
            self.tried("start", event)

    def create(self, **options):
        return perform("create", DESKS[0], name="Night", rebuy=OFFER, add_on=OFFER, **options)["id"]

    def tried(self, name, event, **body):
        pick = self.chance.choice
        if name in ("entries", "rebuy", "add-on"):
            body["tender"] = pick(["cash", "cash", "card", "chips", "ticket"])
        if name == "entries" and self.tickets and self.chance.random() < 0.5:
            body["players"] = [{"name": "Winner", "ticket": pick(self.tickets)}]
        if name == "pay" and self.chance.random() < 0.3:
            self.tried_once(name, event, body | {"withheld": 24, "winner": {"name": "Ana Ruiz"}})
        return self.tried_once(name, event, body)

    def tried_once(self, name, event, body):
        with suppress(Refusal):
            reply = perform(name, self.chance.choice(DESKS), event, **body)
            self.tickets += filter(None, [reply.get("ticket")])
            return reply

    def play(self, event, turns):
        for _turn in range(turns):
            self.time.passes(self.chance.choice([0, 0, 7, 400]))
            now = reader(event)
            choices = bodies(self.chance, Counter(), now.tournament.version, floor.state(now), Entries(now).for_staff())
            any(self.tried(name, event, **body) for name, body in choices if name in ABOUT_MONEY.split())

    def entries(self, event, *statuses):
        return [e for e in Entries(reader(event)).for_staff() if not statuses or e["status"] in statuses]

    def finish(self, event):
        self.tried("start", event), self.tried("registration", event, open=False), self.tried("payouts", event)
        winner, *others = self.entries(event, "playing") or [None]
        for entry in others:
            self.tried("bust", event, players=[{"entry": entry["id"]}], by=[winner["id"]])

    def bag(self, flight):
        self.tried("registration", flight, open=False)
        self.tried(
            "bag", flight, stacks=[{"entry": e["id"], "stack": e["id"]} for e in self.entries(flight, "playing")]
        )

    def pay(self, event):
        for entry in self.entries(event):
            if entry["bounty"] and entry["status"] == "out":
                self.tried(
                    "award-bounty", event, entry=entry["id"], by=[self.entries(event, "playing", "bagged")[0]["id"]]
                )
        for entry in self.entries(event):
            if entry["owed"]:
                self.tried("confirm", event, entry=entry["id"])
                self.tried("pay", event, entry=entry["id"], tender="ticket")
                self.tried("pay", event, entry=entry["id"], tender=self.chance.choice(["cash", "chips"]))


def by_the_ledger(first, last, key):
    """Adds up line by line, with none of the report's own code."""
    sums, players = defaultdict(Counter), defaultdict(set)
    lines = Line.objects.exclude(receipt=None).select_related("tournament", "reverses", "reversal", "entry")
    for line in (line for line in lines if first <= day_of(line.at) <= last):
        group = line.tournament.currency, key(line)
        original, sign = (line.reverses, -1) if line.reverses else (line, 1)
        counted = {"entry": "entries", "rebuy": "rebuys", "add_on": "add_ons"}.get(original.kind)
        sums[group].update(buy_ins=line.pool, fees=line.fee, staff_share=line.staff, bounties=line.bounty)
        sums[group].update(prizes_paid=-line.payout, withheld=line.withheld, fund_share=line.fund, net=line.amount)
        if counted:
            sums[group].update({counted: sign}, refunds=-line.amount * (sign < 0))
            sums[group]["rebuys_and_add_ons"] += line.pool * (counted != "entries")
            sums[group]["tickets_spent" if line.ticket else "tickets_without_code"] += line.amount * (
                line.tender == "ticket"
            )
        else:
            sums[group].update(
                bounties_paid=sign * original.for_bounties, tickets_issued=-line.amount * bool(line.ticket)
            )
        ends = day_of(line.at) if key is KEYS["by_day"][1] else last
        if line.kind == "entry" and not (hasattr(line, "reversal") and day_of(line.reversal.at) <= ends):
            players[group].add(line.entry.player_id)
    return {group: without_zeros({**sums[group], "players": len(players[group])}) for group in sums}


def without_zeros(figures):
    return {name: value for name, value in figures.items() if value}


KEYS = {
    "totals": (None, lambda line: None),
    "by_event": ("tournament", lambda line: line.tournament_id),
    "by_day": ("day", lambda line: day_of(line.at)),
    "by_cashier": ("cashier", lambda line: line.cashier),
    "by_tender": ("tender", lambda line: line.tender),
}


def flows_agree(api, first, last):
    report = period(api, first, last)
    names = {*Flows._fields, "players"} - {"overlay"}
    for part, (column, key) in KEYS.items():
        rows = [row for row in report[part] if row["events"]]
        found = {(row["currency"], row.get(column)): without_zeros({n: row[n] for n in names}) for row in rows}
        assert found == by_the_ledger(first, last, key), part
    for held in report["balances"]:
        rows = [row for row in report["by_event"] + report["earlier_balances"] if row["currency"] == held["currency"]]
        for name in held.keys() - {"currency", "digits"}:
            assert sum(row[name] for row in rows) == held[name], name
    return report


def all_agrees(api, week):
    report = flows_agree(api, FRIDAY, LATER)
    expected, found = defaultdict(Counter), defaultdict(Counter)
    for main in week.mains:
        page, event = Dues(reader(main)).totals, find(main)
        overlay = page["overlay"] if event.finished_at else 0
        expected[event.currency].update(
            overlay=overlay,
            prizes_paid=page["paid"],
            refunds=page["refunds"],
            league_funds=page["fund_share"],
            prizes_owed=page["owed"] - page["refunds_due"],
            refunds_due=page["refunds_due"],
            in_play=page["still_to_win"] - page["overlay"] + overlay,
        )
    for code in week.tickets:
        issued, *spent = Line.objects.filter(ticket=code, reverses=None, reversal=None).order_by("pk") or [None]
        expected["USD"]["tickets_outstanding"] += -issued.payout if issued and not spent else 0
    for row in report["totals"] + report["balances"]:
        found[row["currency"]].update({name: row.get(name, 0) for name in expected[row["currency"]]})
    assert found == expected

    days = [row["day"] for row in report["by_day"]]
    first, last = sorted(week.chance.choices(days, k=2))
    some = flows_agree(api, first, last)
    overlays = [
        (row["currency"], row["day"], row["overlay"]) for row in report["by_day"] if first <= row["day"] <= last
    ]
    assert [(row["currency"], row["day"], row["overlay"]) for row in some["by_day"]] == overlays

    rows = journal(api, FRIDAY, LATER)
    assert sums_by(rows, "Transaction") == sums_by(rows, "Currency") == {}
    accounts = sums_by(rows, "Currency", "Account")
    for total in report["totals"]:
        code, unit = total["currency"], Decimal(10) ** total["digits"]
        assert -accounts.get(f"{code} Fee income", 0) * unit == total["fees"]
        assert -accounts.get(f"{code} Tickets outstanding", 0) * unit == expected[code]["tickets_outstanding"]
        assert -accounts.get(f"{code} League funds payable", 0) * unit == total["fund_share"]
        to_refund = Line.objects.filter(tournament__cancelled=True, tournament__currency=code)
        held = (
            expected[code]["prizes_owed"] + expected[code]["in_play"] + sum(one.pool + one.bounty for one in to_refund)
        )
        assert -accounts.get(f"{code} Prizes and bounties payable", 0) * unit == held
    return rows


@pytest.mark.parametrize("seed", SEEDS)
def test_the_reports_and_the_journal_agree_with_the_ledgers(api, time, monkeypatch, seed):
    monkeypatch.setattr(context, "_chance", random.Random(seed))
    in_zone(api), api.post("/books/settings", day_ends_at=DAY_ENDS_AT)
    week = Week(seed, time)
    week.finish(week.satellite), week.pay(week.satellite), week.play(week.satellite, 3)
    for event in (*week.flights, week.nightly, week.abroad):
        week.play(event, 8)
    all_agrees(api, week)

    if seed % 2:
        week.tried("cancel", week.flights[0], reason="Storm"), week.tried("cancel", week.abroad, reason="Storm")
    for flight in week.flights:
        week.bag(flight)
    week.tried("gather", week.main, surrender_pays=100)
    for event in week.mains:
        week.play(event, 2), week.finish(event), week.play(event, 3)
    all_agrees(api, week)

    for event in week.mains:
        week.finish(event)
    for event in (*week.mains, *week.flights):
        week.pay(event)
    rows = all_agrees(api, week)
    paid = {str(main) for main in week.mains if find(main).finished_at and not Dues(reader(main)).totals["owed"]}
    assert len(paid) > 1
    assert sums_by([row for row in rows if row["Pool"] in paid and row["Account number"] == "2000"], "Pool") == {}
