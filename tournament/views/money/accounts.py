"""Money and chips, added up from the ledger."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from typing_extensions import TypedDict

from rules.money.refunds import chips_handed_back
from tournament import instants
from tournament.models import Entry, Line, Tournament
from tournament.queries.leagues.fund import in_the_pool_of
from tournament.queries.reader import TournamentReader


class AccountsView(TypedDict):
    currency: str
    sold: dict[str, int]
    taken: int
    imported: int  # of `taken`: before the event was imported
    refunds: int
    refunds_due: int
    overlay: int
    prize_pool: int
    prizes: int
    fees: int
    staff: int
    fund_share: int
    from_fund: int
    bounties: int
    bounties_won: int
    bounties_on_heads: int
    paid: int
    withheld: int
    by_tender: dict[str, int]


class LineView(TypedDict):
    id: int
    receipt: int | None
    at: str
    kind: str
    entry: int | None
    name: str | None
    tender: str
    cashier: str
    drawer: str
    pool: int
    fee: int
    staff: int
    bounty: int
    payout: int
    withheld: int
    fund: int
    amount: int
    for_bounties: int | None
    handed_to: str | None
    chips: int
    ticket: str
    reason: str
    approved_by: str
    voids: int | None
    void: bool
    chips_if_voided: int | None


class UnclaimedBountyView(TypedDict):
    entry: int
    name: str
    bounty: int
    table: int | None


def _sums(lines: QuerySet[Line]) -> dict[str, int]:
    totals = lines.aggregate(**{f"all_{part}": Sum(part) for part in Line.PARTS})
    return {part: int(totals[f"all_{part}"] or 0) for part in Line.PARTS}


def accounts(reader: TournamentReader) -> AccountsView:
    """Returns the totals of a tournament and its flights. Takings, overlay and `from_fund` are all shared out."""
    pool = reader.pool
    lines = Line.objects.filter(tournament__in=pool.family)
    cancelled = [member for member in pool.family if member.cancelled]
    sums = _sums(lines.exclude(tournament__in=cancelled))
    refunds_due = sum(_sums(lines.filter(~Line.IMPORTED, tournament__in=cancelled)).values())
    voids = _sums(lines.filter(kind="void", reverses__kind__in=Line.SALES))
    from_fund = in_the_pool_of(pool.main.pk) if pool.main.final_of_id else 0
    refunds = -sum(voids.values())
    entries = Entry.objects.filter(tournament__in=pool.played).exclude(status=Entry.CANCELLED)
    bounties = entries.aggregate(won=Sum("bounty_won", default=0), on_heads=Sum("bounty", default=0))
    standing = lines.filter(reverses=None, reversal=None)
    imported = _sums(lines.filter(Line.IMPORTED).exclude(tournament__in=cancelled)) if pool.main.imported else Counter()
    return {
        "currency": pool.main.currency,
        "sold": dict(standing.filter(kind__in=Line.SALES).values_list("kind").annotate(Count("pk"))),
        "taken": sum(sums[part] for part in ("pool", "fee", "staff", "bounty", "fund")) + refunds + refunds_due,
        "imported": imported["pool"] + imported["fee"] + imported["bounty"],
        "refunds": refunds,
        "refunds_due": refunds_due,
        "overlay": pool.overlay,
        "prize_pool": pool.total,
        "prizes": sum(pool.ladder) + pool.set_aside,
        "fees": sums["fee"],
        "staff": sums["staff"],
        "fund_share": sums["fund"] + from_fund,
        "from_fund": from_fund,
        "bounties": sums["bounty"],
        "bounties_won": int(bounties["won"]),
        "bounties_on_heads": int(bounties["on_heads"]),
        "paid": -sums["payout"],
        "withheld": sums["withheld"],
        "by_tender": {
            t: int(n) for t, n in lines.exclude(tender="").values_list("tender").annotate(n=Sum(Line.AMOUNT))
        },
    }


def ledger(
    tournament: Tournament, *, entry: int | None = None, before: int | None = None, most: int | None
) -> list[LineView]:
    """Returns the latest lines first."""
    lines = Line.objects.filter(tournament=tournament)
    if entry is not None:
        lines = lines.filter(entry=entry)
    if before is not None:
        lines = lines.filter(pk__lt=before)
    rows = lines.order_by("-pk").values_list(*_Row._fields)
    return [_line(_Row._make(row), played=not tournament.cancelled) for row in rows[:most]]


class _Row(NamedTuple):
    id: int
    receipt: int | None
    at: int
    kind: str
    entry: int | None
    entry__name: str | None
    entry__status: str | None
    entry__stack: int | None
    tender: str
    cashier: str
    drawer: str
    pool: int
    fee: int
    staff: int
    bounty: int
    payout: int
    withheld: int
    fund: int
    for_bounties: int | None
    handed_to: str | None
    chips: int
    ticket: str
    reason: str
    approved_by: str
    reverses__receipt: int | None
    reversal: int | None


def _line(row: _Row, *, played: bool) -> LineView:
    chips_if_voided = None
    if played and row.kind in Line.SALES and row.receipt and row.reversal is None:
        out = row.entry__status == Entry.OUT
        chips_if_voided = chips_handed_back(row.chips, row.entry__stack, whole=row.kind == "entry", out=out)
    return {
        "id": row.id,
        "receipt": row.receipt,
        "at": instants.iso(row.at),
        "kind": row.kind,
        "entry": row.entry,
        "name": row.entry__name,
        "tender": row.tender,
        "cashier": row.cashier,
        "drawer": row.drawer,
        "pool": row.pool,
        "fee": row.fee,
        "staff": row.staff,
        "bounty": row.bounty,
        "payout": row.payout,
        "withheld": row.withheld,
        "fund": row.fund,
        "amount": row.pool + row.fee + row.staff + row.bounty + row.payout + row.withheld + row.fund,
        "handed_to": row.handed_to,
        "for_bounties": row.for_bounties,
        "chips": row.chips,
        "ticket": row.ticket,
        "reason": row.reason,
        "approved_by": row.approved_by,
        "voids": row.reverses__receipt,
        "void": row.reversal is not None,
        "chips_if_voided": chips_if_voided,
    }


def unclaimed_bounties(tournament: Tournament) -> list[UnclaimedBountyView]:
    if not tournament.bounty or tournament.cancelled:
        return []
    out = Entry.objects.filter(tournament=tournament, status=Entry.OUT, bounty__gt=0).exclude(out_kind="no_show")
    rows = out.order_by("-out_rank").values_list("pk", "name", "bounty", "out_table")[:20]
    return [{"entry": pk, "name": name, "bounty": bounty, "table": table} for pk, name, bounty, table in rows]
