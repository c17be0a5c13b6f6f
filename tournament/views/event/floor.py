"""The tournament as staff see it."""

from typing_extensions import TypedDict

from rules.play.days import EndOfDay, levels_done
from rules.play.hand_for_hand import all_in, on_the_bubble, still_playing
from tournament import instants
from tournament.models import Tournament
from tournament.queries.reader import OrderView, TournamentReader
from tournament.views.event.chips import ChipCountView, chip_count
from tournament.views.event.entries import AlternateView, alternates
from tournament.views.event.excluded import ExcludedEntryView, excluded_entries
from tournament.views.event.heading import FieldView, VersionView, clock_view, field_view, version_view
from tournament.views.event.log import LoggedView, latest
from tournament.views.event.settings import SettingsView, settings_of
from tournament.views.event.shot_clock import ShotClockView, shot_clock_view
from tournament.views.event.sizes import SizesView, sizes_view
from tournament.views.event.tables import TableView, open_calls, table_views
from tournament.views.money.accounts import UnclaimedBountyView, unclaimed_bounties


class CallView(TypedDict):
    table: int
    reason: str
    at: str


class ClaimView(TypedDict):
    """Who has taken a to-do item, and when, in milliseconds since 1970."""

    by: str
    at: int


class FlightView(TypedDict):
    id: int
    name: str
    status: str
    entry_count: int
    bagged: int
    gathered: bool


class FloorView(FieldView, VersionView):
    expected: int | None
    final_of: int | None
    imported: str | None  # "result" or "played_on"
    orders: list[OrderView]
    halted: list[int]
    breaking_held: bool
    next_to_break: list[int]
    free_seats: int
    sizes: SizesView | None
    shot_clock: ShotClockView | None
    alternate_count: int
    alternates: list[AlternateView]
    excluded: list[ExcludedEntryView]
    calls: list[CallView]
    claims: dict[str, ClaimView]
    break_held_back: bool
    waits_for_entries: bool
    mid_round: bool
    still_playing: list[int]
    suggestions: list[str]
    chips_in_play: int
    chip_count: ChipCountView | None
    unclaimed_bounties: list[UnclaimedBountyView]
    deal: bool
    prize_problem: str | None
    flights: list[FlightView]
    settings: SettingsView
    latest: list[LoggedView]


class StateView(FloorView):
    tables: list[TableView]


def state(reader: TournamentReader) -> StateView:
    """Returns the floor's view with every table, and with the clock as it reads now."""
    tournament = reader.tournament
    tables = table_views(reader, reader.every_table())
    return {**floor_view(reader), "tables": tables, "clock": clock_view(tournament, tournament.clock_at(reader.now))}


def floor_view(reader: TournamentReader) -> FloorView:
    tournament = reader.tournament
    policy = tournament.policy(reader.now)
    return {
        **field_view(reader),
        **version_view(tournament),
        "expected": tournament.expected,
        "final_of": reader.pool.main.final_of_id,
        "imported": tournament.imported or None,
        "orders": reader.plan.orders,
        "halted": sorted(reader.plan.halted),
        "breaking_held": policy.hold_breaking,
        "next_to_break": reader.next_to_break,
        "free_seats": reader.free_seats,
        "sizes": sizes_view(reader),
        "shot_clock": shot_clock_view(reader),
        "alternate_count": tournament.alternates,
        "alternates": reader.steady(_queue),
        "excluded": excluded_entries(reader),
        "calls": [
            {"table": call.table, "reason": call.reason, "at": instants.iso(call.at)}
            for call in reader.steady(open_calls)
        ],
        "claims": tournament.claims,
        "break_held_back": reader.break_held_back,
        "waits_for_entries": tournament.waits_for_entries(reader.now),
        "mid_round": reader.mid_round,
        "still_playing": _still_playing(reader),
        "suggestions": _suggestions(reader),
        "chips_in_play": tournament.chips,
        "chip_count": reader.steady(chip_count),
        "unclaimed_bounties": reader.steady(unclaimed_bounties),
        "deal": tournament.to_play_for is not None,
        "prize_problem": reader.pool.problem,
        "flights": [_flight(flight) for flight in reader.pool.flights],
        "settings": settings_of(tournament),
        "latest": latest(reader),
    }


def _queue(tournament: Tournament) -> list[AlternateView]:
    return alternates(tournament, 50, public=False)


def _still_playing(reader: TournamentReader) -> list[int]:
    number = reader.tournament.round
    return [] if number is None else still_playing(reader.counts, number, reader.busts_this_round)


def _flight(flight: Tournament) -> FlightView:
    return {
        "id": flight.pk,
        "name": flight.name,
        "status": flight.status,
        "entry_count": flight.entry_count,
        "bagged": flight.bagged,
        "gathered": flight.gathered,
    }


def _suggestions(reader: TournamentReader) -> list[str]:
    """Returns the commands that are due, other than those that move players."""
    tournament = reader.tournament
    pool = reader.pool
    waiting = [f for f in pool.flights if f.finished_at is not None and not f.gathered]
    due = {"gather": tournament.flight_of_id is None and tournament.finished_at is None and bool(waiting)}
    if tournament.running:
        bubble = on_the_bubble(tournament.players_left, pool.seats_to_win or pool.places_paid, len(reader.counts))
        in_play = tournament.playing > 0 and tournament.last_hands is None
        day_is_over = EndOfDay(tournament.stop_after_level, tournament.stop_at_percent).has_come(
            _levels_done(reader), tournament.players_left, tournament.entry_count
        )
        due |= {
            "hand-for-hand": bubble and in_play and tournament.round is None and tournament.flight_of_id is None,
            "last-hands": in_play and day_is_over,
            "end": 1 < tournament.players_left <= pool.seats_to_win
            and tournament.flight_of_id is None
            and not all_in(reader.counts, tournament.round),
            "next-day": tournament.playing == 0 and tournament.bagged > 0,
            "next-round": tournament.shootout and all(count.players <= 1 for count in reader.counts),
        }
    return [command for command, now in due.items() if now]


def _levels_done(reader: TournamentReader) -> int:
    return levels_done(reader.tournament.steps, reader.tournament.clock_at(reader.now))


def by_the_clock(reader: TournamentReader) -> tuple[bool, int, ShotClockView | None, int]:
    """Returns the values in a view that time alone can change. The feed rebuilds the views when they do."""
    tournament = reader.tournament
    levels = _levels_done(reader) if tournament.stop_after_level else 0
    return tournament.takes_entries(reader.now), levels, shot_clock_view(reader), len(excluded_entries(reader))
