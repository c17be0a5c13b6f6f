"""What goes on paper."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.money.payouts import bands
from rules.play.structure import level_number
from tournament import instants
from tournament.models import Event, Line, Tournament
from tournament.models.entries import folded
from tournament.queries.entries import queue
from tournament.queries.reader import Reading
from tournament.views.event.entries import Entries
from tournament.views.event.floor import state
from tournament.views.event.tables import departures, is_tracked, table_views
from tournament.views.money.dues import Dues, deal_of
from tournament.views.shapes import Json

_FRESH = 60_000  # how long after its `print` command a slip still counts as the original


def printings(tournament: Tournament, receipt: Line) -> QuerySet[Event]:
    since = Event.objects.filter(tournament=tournament, version__gt=receipt.version, command="print")
    return since.filter(read__contains=f" receipt:{receipt.receipt} ")


def receipts(reading: Reading, numbers: list[int]) -> Json:
    lines = list(Line.objects.filter(tournament=reading.tournament, receipt__in=numbers).order_by("receipt"))
    entries = {row["id"]: row for row in Entries(reading, [line.entry_id or 0 for line in lines]).for_staff()}
    slips = []
    for line in lines:
        printed = list(printings(reading.tournament, line).values_list("at", flat=True)[:2])
        slips.append(
            {
                "line": line,
                "entry": entries.get(line.entry_id or 0) or {"name": line.entry and line.entry.name},
                "at": instants.iso(line.at),
                "paid_out": -line.payout,
                "for_prize": -line.payout - (line.for_bounties or 0),
                "void": Line.objects.filter(reverses=line).exists(),
                "reprint": len(printed) > 1 or any(reading.now - at > _FRESH for at in printed),
            }
        )
    return {"slips": slips}


def tickets(reading: Reading, entries: list[int]) -> Json:
    return {"entries": Entries(reading, entries).for_staff()}


def move_slips(reading: Reading, tables: list[int]) -> Json:
    """Where these broken tables' players went; with none named, the moves that are ordered."""
    if not tables:
        return {"moves": [_ordered(reading, dict(o)) for o in reading.plan.orders if o["kind"] == "balance"]}
    felts = reading.felts(tables).values()
    return {"moves": [move | {"from_table": felt.number} for felt in felts for move in departures(reading, felt)]}


def _ordered(reading: Reading, order: Json) -> Json:
    """Where the button is not known, the floor picks the player or the seat, and writes it in."""
    played = reading.tournament.clock_at(reading.now).played
    felts = reading.felts([order["from_table"], order["to_table"]])
    if not is_tracked(felts[order["from_table"]], played):
        return order | {"name": None, "from_seat": None, "to_seat": None}
    return order if is_tracked(felts[order["to_table"]], played) else order | {"to_seat": None}


def structure(reading: Reading, _numbers: list[int]) -> Json:
    tournament, steps = reading.tournament, reading.tournament.steps
    offers = [(_("Rebuy"), tournament.rebuy), (_("Add-on"), tournament.add_on)]
    return {
        "rows": [{"level": level_number(steps, position), "step": step} for position, step in enumerate(steps, 1)],
        "offers": [offer | {"name": name, "total": offer["price"] + offer["fee"]} for name, offer in offers if offer],
        "main": reading.purse.main,
    }


def seats_by_table(reading: Reading, _numbers: list[int]) -> Json:
    return {"tables": [table for table in table_views(reading, reading.every_table()) if table["seats"]]}


def seats_by_name(reading: Reading, _numbers: list[int]) -> Json:
    seats = [
        seat | {"table": table["number"]} for table in seats_by_table(reading, [])["tables"] for seat in table["seats"]
    ]
    return {"seats": sorted(seats, key=lambda seat: folded(seat["name"]))}


def emergency(reading: Reading, _numbers: list[int]) -> Json:
    """All that the room needs to go on by hand."""
    now, dues, deal = state(reading), Dues(reading), deal_of(reading.purse)
    minutes, seconds = divmod(now["clock"]["remaining_ms"] // 1000, 60)
    tournament, purse = reading.tournament, reading.purse
    entries = [entry for entry in dues.entries if entry["tournament"] == tournament.pk]
    by_id = {entry["id"]: entry for entry in entries}
    alternates = [by_id[pk] for pk in queue(tournament).values_list("pk", flat=True)]
    field_is_whole = not purse.flights or (purse.all_gathered and not tournament.flight_of_id)
    return {
        "state": now,
        "time_left": f"{minutes}:{seconds:02}",
        "rows": structure(reading, [])["rows"][now["clock"]["step"] - 1 :][:12],
        "purse": purse,
        "waiting": alternates + [entry for entry in entries if entry["status"] == "bagged"],
        "places": sorted((entry for entry in entries if entry["place"]), key=lambda entry: entry["place"] or 0),
        "prizes": [] if deal else bands(purse.ladder[: tournament.players_left] if field_is_whole else purse.ladder),
        "deal": [party for party in deal if not party["out"]],
        "owed": [entry for entry in dues.payouts if entry["owed"]],
        "unawarded": dues.unawarded,
    }
