"""Money and chips, added up from the ledger."""

from django.db.models import Count, F, QuerySet, Sum

from rules.money.refunds import chips_handed_back
from tournament import instants
from tournament.models import Entry, Line, Tournament
from tournament.queries.reader import TournamentReader
from tournament.views.shapes import Json

AMOUNT = F("pool") + F("fee") + F("staff") + F("bounty") + F("payout")
SALES = ("entry", "rebuy", "add_on")


def _sums(lines: QuerySet[Line]) -> dict[str, int]:
    totals = lines.aggregate(**{f"all_{part}": Sum(part) for part in Line.PARTS})
    return {part: int(totals[f"all_{part}"] or 0) for part in Line.PARTS}


def accounts(reader: TournamentReader) -> Json:
    """For a tournament together with its flights. What was taken, with the overlay, equals where it goes."""
    pool = reader.pool
    lines = Line.objects.filter(tournament__in=pool.family)
    sums, voids = _sums(lines), _sums(lines.filter(kind="void", reverses__kind__in=SALES))
    refunds = -sum(voids.values())
    entries = Entry.objects.filter(tournament__in=pool.family).exclude(status=Entry.CANCELLED)
    bounties = entries.aggregate(won=Sum("bounty_won", default=0), on_heads=Sum("bounty", default=0))
    standing = lines.filter(reverses=None, reversal=None, receipt__isnull=False)
    return {
        "currency": pool.main.currency,
        "sold": dict(standing.exclude(kind="payout").values_list("kind").annotate(Count("pk"))),
        "taken": sum(sums[part] for part in ("pool", "fee", "staff", "bounty")) + refunds,
        "refunds": refunds,
        "overlay": pool.overlay,
        "prize_pool": pool.total,
        "prizes": sum(pool.ladder) + pool.main.set_aside,
        "fees": sums["fee"],
        "staff": sums["staff"],
        "bounties": sums["bounty"],
        "bounties_won": int(bounties["won"]),
        "bounties_on_heads": int(bounties["on_heads"]),
        "paid": -sums["payout"],
        "by_tender": {t: int(n) for t, n in lines.exclude(tender="").values_list("tender").annotate(n=Sum(AMOUNT))},
    }


def ledger(
    tournament: Tournament, *, entry: int | None = None, before: int | None = None, most: int | None
) -> list[Json]:
    lines = Line.objects.filter(tournament=tournament)
    if entry is not None:
        lines = lines.filter(entry=entry)
    if before is not None:
        lines = lines.filter(pk__lt=before)
    shown = ("id", "receipt", "at", "kind", "entry", "tender", "cashier", *Line.PARTS, "chips", "ticket", "reason")
    rows = lines.order_by("-pk").values(
        *(*shown, "approved_by", "drawer", "for_bounties", "entry__status", "entry__stack"),
        name=F("entry__name"),
        amount=AMOUNT,
        voids=F("reverses__receipt"),
        void=F("reversal"),
    )
    return [_line(dict(row)) for row in rows[:most]]


def _line(row: Json) -> Json:
    out, counted = row.pop("entry__status") == Entry.OUT, row.pop("entry__stack")
    stands = row["kind"] in SALES and row["void"] is None
    chips = chips_handed_back(row["chips"], counted, whole=row["kind"] == "entry", out=out) if stands else None
    return row | {"at": instants.iso(row["at"]), "void": row["void"] is not None, "chips_if_voided": chips}


def unclaimed_bounties(tournament: Tournament) -> list[Json]:
    if not tournament.bounty:
        return []
    out = Entry.objects.filter(tournament=tournament, status=Entry.OUT, bounty__gt=0).exclude(out_kind="no_show")
    rows = out.order_by("-out_rank").values_list("pk", "name", "bounty", "out_table")[:20]
    return [{"entry": pk, "name": name, "bounty": bounty, "table": table} for pk, name, bounty, table in rows]
