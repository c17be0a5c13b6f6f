"""Money and chips, added up from the ledger."""

from django.db.models import Count, F, Q, QuerySet, Sum

from rules.payouts import bands
from tables import store
from tournament import instants
from tournament.models import DrawerCount, Entry, Line, Tournament
from tournament.state.entries import Entries
from tournament.state.reading import Reading
from tournament.state.shapes import Json

_AMOUNT = F("pool") + F("fee") + F("staff") + F("bounty") + F("payout")
_UNCOUNTED_LISTED = 50


def _sums(lines: QuerySet[Line]) -> dict[str, int]:
    totals = lines.aggregate(**{f"all_{part}": Sum(part) for part in Line.PARTS})
    return {part: int(totals[f"all_{part}"] or 0) for part in Line.PARTS}


def accounts(reading: Reading) -> Json:
    """For a tournament together with its flights. What was taken, with the overlay, equals where it goes."""
    purse = reading.purse
    lines = Line.objects.filter(tournament__in=purse.family)
    sums, voids = _sums(lines), _sums(lines.filter(kind="void", reverses__kind__in=("entry", "rebuy", "add_on")))
    refunds = -sum(voids.values())
    entries = Entry.objects.filter(tournament__in=purse.family).exclude(status=Entry.CANCELLED)
    bounties = entries.aggregate(won=Sum("bounty_won", default=0), on_heads=Sum("bounty", default=0))
    standing = lines.filter(reverses=None, reversal=None, receipt__isnull=False)
    return {
        "currency": purse.main.currency,
        "sold": dict(standing.exclude(kind="payout").values_list("kind").annotate(Count("pk"))),
        "taken": sum(sums[part] for part in ("pool", "fee", "staff", "bounty")) + refunds,
        "refunds": refunds,
        "overlay": purse.overlay,
        "prize_pool": purse.pool,
        "prizes": sum(purse.ladder) + purse.main.set_aside,
        "fees": sums["fee"],
        "staff": sums["staff"],
        "bounties": sums["bounty"],
        "bounties_won": int(bounties["won"]),
        "bounties_on_heads": int(bounties["on_heads"]),
        "paid": -sums["payout"],
        "by_tender": {t: int(n) for t, n in lines.exclude(tender="").values_list("tender").annotate(n=Sum(_AMOUNT))},
    }


def money_view(reading: Reading) -> Json:
    purse = reading.purse
    due = [row for row in Entries(reading).for_staff() if row["owed"] or row["paid"]]
    return accounts(reading) | {
        "ladder": [{"from": b.first, "to": b.last, "amount": b.amount} for b in bands(purse.ladder)],
        "ladder_fixed": purse.main.prizes is not None,
        "for_places": purse.for_places,
        "problem": purse.problem,
        "to_play_for": purse.main.to_play_for,
        "payouts": sorted(due, key=lambda row: (row["place"] is None, row["place"], row["id"])),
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
        *shown, "approved_by", name=F("entry__name"), amount=_AMOUNT, voids=F("reverses__receipt"), void=F("reversal")
    )
    return [{**row, "at": instants.iso(row["at"]), "void": row["void"] is not None} for row in rows[:most]]


def uncounted_cash(drawer: str, currency: str) -> int:
    """What has gone into a drawer since it was last counted."""
    lines = Line.objects.filter(drawer=drawer, tender="cash", tournament__currency=currency)
    counts = DrawerCount.objects.filter(drawer=drawer, currency=currency)
    ever = lines.aggregate(total=Sum(_AMOUNT, default=0))["total"]
    return int(ever - counts.aggregate(total=Sum("taken", default=0))["total"])


def drawer_counts(only: str | None) -> list[Json]:
    counts = DrawerCount.objects.filter(Q(drawer=only) if only else Q()).order_by("-pk")[:50]
    return [
        {"cashier": c.cashier, "currency": c.currency, "at": instants.iso(c.at), "opening_float": c.opening_float}
        | {"taken": c.taken, "counted": c.counted, "over": c.over}
        for c in counts
    ]


def chip_count(tournament: Tournament) -> Json | None:
    """The count that has been called, or the bags, against the chips in play. Null when neither is under way."""
    if tournament.counting_since is None and not tournament.bagged:
        return None
    fresh = Q(status=Entry.BAGGED)
    if tournament.counting_since is not None:
        fresh |= Q(status=Entry.PLAYING, counted__gt=tournament.counting_since)
    entries = Entry.objects.filter(tournament=tournament)
    counted = int(entries.filter(fresh).aggregate(total=Sum("stack", default=0))["total"])
    queued = entries.filter(status=Entry.ALTERNATE).values_list("stack", flat=True)
    counted += sum(stack or tournament.starting_stack for stack in queued)
    waiting = set(entries.filter(status=Entry.PLAYING).exclude(fresh).values_list("pk", flat=True))
    tables = sorted({table for entry, table in store.everyone(tournament.pk).items() if entry in waiting})
    difference = counted - tournament.chips
    return {
        "counted": counted,
        "difference": difference,
        "flagged": difference > 0 or (difference < 0 and not waiting),
        "tables_left": len(tables),
        "uncounted": tables[:_UNCOUNTED_LISTED],
    }


def unclaimed_bounties(tournament: Tournament) -> list[Json]:
    if not tournament.bounty:
        return []
    out = Entry.objects.filter(tournament=tournament, status=Entry.OUT, bounty__gt=0).exclude(out_kind="no_show")
    rows = out.order_by("-out_rank").values_list("pk", "name", "bounty", "out_table")[:20]
    return [{"entry": pk, "name": name, "bounty": bounty, "table": table} for pk, name, bounty, table in rows]
