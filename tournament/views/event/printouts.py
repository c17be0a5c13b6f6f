"""The data for each printout's template."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from rules.money.payouts import bands
from rules.play.games import is_stud
from rules.table.button import next_hand
from rules.table.felt import Felt
from rules.table.freeze import stud_hand
from tournament import instants
from tournament.engine import keys
from tournament.models import Event, Line, Tournament
from tournament.models.entries import folded
from tournament.queries.entries import queue
from tournament.queries.reader import BalanceOrder, TournamentReader
from tournament.views.event.entries import Entries
from tournament.views.event.floor import state
from tournament.views.event.hands import hand_view
from tournament.views.event.structure_sheet import levels_table
from tournament.views.event.tables import TableView, departures, is_tracked, table_views
from tournament.views.money.dues import Dues, deal_of
from tournament.wording.games import game_name

Context = dict[str, object]

_STEPS_AHEAD = 12  # on the emergency sheet
_FRESH = 60_000  # how long after its `print` command a slip still counts as the original


def printings(tournament: Tournament, receipt: Line) -> QuerySet[Event]:
    since = Event.objects.filter(tournament=tournament, version__gt=receipt.version, command="print")
    return since.filter(read__contains=keys.within(keys.receipt(receipt.receipt or 0)))


def receipts(reader: TournamentReader, numbers: list[int]) -> Context:
    of_players = Line.objects.filter(tournament=reader.tournament, entry__isnull=False)
    lines = list(of_players.filter(receipt__in=numbers).order_by("receipt"))
    entries = {row["id"]: row for row in Entries(reader, [line.entry_id or 0 for line in lines]).for_staff()}
    slips = []
    for line in lines:
        printed = list(printings(reader.tournament, line).values_list("at", flat=True)[:2])
        slips.append(
            {
                "line": line,
                "entry": entries.get(line.entry_id or 0) or {"name": line.entry and line.entry.name},
                "at": instants.iso(line.at),
                "won": -line.payout,
                "paid_out": -line.amount,
                "for_prize": -line.payout - (line.for_bounties or 0),
                "void": Line.objects.filter(reverses=line).exists(),
                "reprint": len(printed) > 1 or any(reader.now - at > _FRESH for at in printed),
            }
        )
    return {"slips": slips}


def tickets(reader: TournamentReader, entries: list[int]) -> Context:
    return {"entries": Entries(reader, entries).for_staff()}


def move_slips(reader: TournamentReader, tables: list[int]) -> Context:
    """Lists where the players of these broken tables went. With no table named, it lists the moves that are ordered."""
    if not tables:
        return {"moves": [_ordered(reader, order) for order in reader.plan.orders if order["kind"] == "balance"]}
    felts = reader.felts(tables).values()
    return {"moves": [{**move, "from_table": felt.number} for felt in felts for move in departures(reader, felt)]}


def _ordered(reader: TournamentReader, order: BalanceOrder) -> Context:
    """Leaves the player or the seat blank where a table's button is not known. The floor picks, and writes it in."""
    played = reader.tournament.clock_at(reader.now).played
    felts = reader.felts([order["from_table"], order["to_table"]])
    slip: Context = {**order}
    if reader.dealing.stud_only:  # which is balanced by seat
        return slip
    if not is_tracked(felts[order["from_table"]], played):
        slip |= {"name": None, "from_seat": None, "to_seat": None}
    if not is_tracked(felts[order["to_table"]], played):
        slip["to_seat"] = None
    return slip


def structure(reader: TournamentReader, _numbers: list[int]) -> Context:
    return structure_of(reader.tournament) | {"main": reader.pool.main}


def structure_of(tournament: Tournament) -> Context:
    offers = [(_("Rebuy"), tournament.rebuy), (_("Add-on"), tournament.add_on)]
    return {
        **levels_table(tournament),
        "offers": [offer | {"name": name, "total": offer["price"] + offer["fee"]} for name, offer in offers if offer],
    }


def seats_by_table(reader: TournamentReader, _numbers: list[int]) -> Context:
    return {"tables": [table for table in table_views(reader, reader.every_table()) if table["seats"]]}


def seats_by_name(reader: TournamentReader, _numbers: list[int]) -> Context:
    tables = table_views(reader, reader.every_table())
    seats = [(seat, table["number"]) for table in tables for seat in table["seats"]]
    seats.sort(key=lambda pair: folded(pair[0]["name"]))
    return {"seats": [{**seat, "table": number} for seat, number in seats]}


def _with_their_games(reader: TournamentReader, tables: list[TableView]) -> list[Context]:
    """Adds each table's game and count, and the blinds that its frozen button will resume with."""
    tournament, dealing = reader.tournament, reader.dealing
    played = tournament.clock_at(reader.now).played
    felts = reader.felts(table["number"] for table in tables)

    def games_at(felt: Felt) -> Context:
        turn = dealing.turn_in_progress(felt, tracked=is_tracked(felt, played))
        if turn is None:
            return {}
        is_counted = turn == felt.turn
        coming = dealing.next_turn(felt)
        is_frozen = is_stud(turn.game) and not dealing.stud_only and (felt.last or felt.first_button)
        return {
            "game": game_name(turn.game),
            "turn": turn,
            "of": dealing.rotation.length(turn) if is_counted else None,
            "next_game": game_name(coming.game) if is_counted and coming and coming.game != turn.game else "",
            "frozen": stud_hand(felt, dealing.rule) if is_frozen else None,
            "resumes": hand_view(next_hand(felt, dealing.rule)) if is_frozen else None,
        }

    return [{**table, **games_at(felts[table["number"]])} for table in tables]


def emergency(reader: TournamentReader, _numbers: list[int]) -> Context:
    """Gathers all that the floor needs to run the tournament on paper, should the server fail."""
    tournament = reader.tournament
    pool = reader.pool
    now = state(reader)
    dues = Dues(reader)
    deal = deal_of(pool)
    step = now["clock"]["step"]
    minutes, seconds = divmod(now["clock"]["remaining_ms"] // 1000, 60)
    entries = [entry for entry in dues.entries if entry["tournament"] == tournament.pk]
    by_id = {entry["id"]: entry for entry in entries}
    waiting = [by_id[pk] for pk in queue(tournament).values_list("pk", flat=True)]
    waiting += [entry for entry in entries if entry["status"] in ("bagged", "playing") and not entry["table"]]
    field_is_whole = not pool.flights or (pool.all_gathered and not tournament.flight_of_id)
    return {
        "state": now,
        "tables": _with_their_games(reader, now["tables"]),
        "time_left": f"{minutes}:{seconds:02}",
        **levels_table(tournament, slice(step - 1, step - 1 + _STEPS_AHEAD)),
        "pool": pool,
        "waiting": [] if tournament.cancelled else waiting,
        "places": sorted((entry for entry in entries if entry["place"]), key=lambda entry: entry["place"] or 0),
        "prizes": [] if deal else bands(pool.ladder[: tournament.players_left] if field_is_whole else pool.ladder),
        "deal": [party for party in deal if not party["out"]],
        "owed": [entry for entry in dues.payouts if entry["owed"]],
        "unawarded": dues.unawarded,
    }
