"""What goes on paper."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.money.payouts import bands
from rules.play.structure import level_number
from tournament import instants
from tournament.engine import keys
from tournament.models import Event, Line, Tournament
from tournament.models.entries import folded
from tournament.queries.entries import queue
from tournament.queries.reader import TournamentReader
from tournament.views.event.entries import Entries
from tournament.views.event.floor import state
from tournament.views.event.tables import departures, is_tracked, table_views
from tournament.views.money.dues import Dues, deal_of
from tournament.views.shapes import Json

_FRESH = 60_000  # how long after its `print` command a slip still counts as the original


def printings(tournament: Tournament, receipt: Line) -> QuerySet[Event]:
    since = Event.objects.filter(tournament=tournament, version__gt=receipt.version, command="print")
    return since.filter(read__contains=keys.within(keys.receipt(receipt.receipt or 0)))


def receipts(reader: TournamentReader, numbers: list[int]) -> Json:
    lines = list(Line.objects.filter(tournament=reader.tournament, receipt__in=numbers).order_by("receipt"))
    entries = {row["id"]: row for row in Entries(reader, [line.entry_id or 0 for line in lines]).for_staff()}
    slips = []
    for line in lines:
        printed = list(printings(reader.tournament, line).values_list("at", flat=True)[:2])
        slips.append(
            {
                "line": line,
                "entry": entries.get(line.entry_id or 0) or {"name": line.entry and line.entry.name},
                "at": instants.iso(line.at),
                "paid_out": -line.payout,
                "for_prize": -line.payout - (line.for_bounties or 0),
                "void": Line.objects.filter(reverses=line).exists(),
                "reprint": len(printed) > 1 or any(reader.now - at > _FRESH for at in printed),
            }
        )
    return {"slips": slips}


def tickets(reader: TournamentReader, entries: list[int]) -> Json:
    return {"entries": Entries(reader, entries).for_staff()}


def move_slips(reader: TournamentReader, tables: list[int]) -> Json:
    """Where these broken tables' players went; with none named, the moves that are ordered."""
    if not tables:
        return {"moves": [_ordered(reader, dict(o)) for o in reader.plan.orders if o["kind"] == "balance"]}
    felts = reader.felts(tables).values()
    return {"moves": [move | {"from_table": felt.number} for felt in felts for move in departures(reader, felt)]}


def _ordered(reader: TournamentReader, order: Json) -> Json:
    """Where the button is not known, the floor picks the player or the seat, and writes it in."""
    played = reader.tournament.clock_at(reader.now).played
    felts = reader.felts([order["from_table"], order["to_table"]])
    if not is_tracked(felts[order["from_table"]], played):
        return order | {"name": None, "from_seat": None, "to_seat": None}
    return order if is_tracked(felts[order["to_table"]], played) else order | {"to_seat": None}


def structure(reader: TournamentReader, _numbers: list[int]) -> Json:
    tournament, steps = reader.tournament, reader.tournament.steps
    offers = [(_("Rebuy"), tournament.rebuy), (_("Add-on"), tournament.add_on)]
    return {
        "rows": [{"level": level_number(steps, position), "step": step} for position, step in enumerate(steps, 1)],
        "offers": [offer | {"name": name, "total": offer["price"] + offer["fee"]} for name, offer in offers if offer],
        "main": reader.pool.main,
    }


def seats_by_table(reader: TournamentReader, _numbers: list[int]) -> Json:
    return {"tables": [table for table in table_views(reader, reader.every_table()) if table["seats"]]}


def seats_by_name(reader: TournamentReader, _numbers: list[int]) -> Json:
    seats = [
        seat | {"table": table["number"]} for table in seats_by_table(reader, [])["tables"] for seat in table["seats"]
    ]
    return {"seats": sorted(seats, key=lambda seat: folded(seat["name"]))}


def emergency(reader: TournamentReader, _numbers: list[int]) -> Json:
    """All that the room needs to go on by hand."""
    now, dues, deal = state(reader), Dues(reader), deal_of(reader.pool)
    minutes, seconds = divmod(now["clock"]["remaining_ms"] // 1000, 60)
    tournament, pool = reader.tournament, reader.pool
    entries = [entry for entry in dues.entries if entry["tournament"] == tournament.pk]
    by_id = {entry["id"]: entry for entry in entries}
    alternates = [by_id[pk] for pk in queue(tournament).values_list("pk", flat=True)]
    field_is_whole = not pool.flights or (pool.all_gathered and not tournament.flight_of_id)
    return {
        "state": now,
        "time_left": f"{minutes}:{seconds:02}",
        "rows": structure(reader, [])["rows"][now["clock"]["step"] - 1 :][:12],
        "pool": pool,
        "waiting": alternates + [entry for entry in entries if entry["status"] == "bagged"],
        "places": sorted((entry for entry in entries if entry["place"]), key=lambda entry: entry["place"] or 0),
        "prizes": [] if deal else bands(pool.ladder[: tournament.players_left] if field_is_whole else pool.ladder),
        "deal": [party for party in deal if not party["out"]],
        "owed": [entry for entry in dues.payouts if entry["owed"]],
        "unawarded": dues.unawarded,
    }
