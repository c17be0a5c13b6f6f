"""What every screen shows of the tournament as a whole."""

from typing_extensions import TypedDict

from rules.play.clock import Clock
from rules.play.structure import level_number
from tournament import instants
from tournament.models import Tournament
from tournament.models.levels import StoredStep
from tournament.queries.reader import TournamentReader


class ClockView(TypedDict):
    step: int
    level: int
    running: bool
    remaining_ms: int
    played_ms: int
    as_of: str


class HeadingView(TypedDict):
    id: int
    name: str
    status: str
    starts_at: str | None
    seating_open: bool
    clock: ClockView
    levels: list[StoredStep]
    round: int | None
    currency: str
    knockouts: bool
    counts_knockouts: bool
    counting: bool
    last_hands: int | None
    rotation: str
    hands_per_game: int | None
    stud_only: bool


class CombinedView(TypedDict):
    """The totals of all flights."""

    entry_count: int
    prize_pool: int


class FieldView(HeadingView):
    players_left: int
    entry_count: int
    bagged: int
    table_count: int
    average_stack: int
    starting_stack: int
    prize_pool: int
    guarantee: int
    places_paid: int | None
    seats_to_win: int
    flight_of: int | None
    combined: CombinedView | None
    registration_open: bool
    late_registration: int | None
    envelopes: list[tuple[int, int, int]] | None
    message: str
    show: dict[str, str]


class VersionView(TypedDict):
    """The version of the tournament that a reply shows. A restore begins a new epoch."""

    epoch: str
    version: int


def version_view(tournament: Tournament) -> VersionView:
    return {"epoch": tournament.epoch, "version": tournament.version}


def clock_view(tournament: Tournament, clock: Clock) -> ClockView:
    return {
        "step": clock.step,
        "level": level_number(tournament.steps, clock.step),
        "running": clock.running,
        "remaining_ms": clock.remaining,
        "played_ms": clock.played,
        "as_of": instants.iso(clock.as_of),
    }


def heading(tournament: Tournament) -> HeadingView:
    """Returns the part that seldom changes, and so can go to every tablet. The clock is its stored reading."""
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "status": tournament.status,
        "starts_at": None if tournament.starts_at is None else instants.iso(tournament.starts_at),
        "seating_open": tournament.seating_open,
        "clock": clock_view(tournament, tournament.clock),
        "levels": tournament.levels,
        "round": tournament.round,
        "currency": tournament.currency,
        "knockouts": bool(tournament.envelopes) or (tournament.bounty > 0 and tournament.bounty_kind != "mystery"),
        "counts_knockouts": tournament.counts_knockouts,
        "counting": tournament.counting_since is not None,
        "last_hands": tournament.last_hands,
        "rotation": tournament.rotation,
        "hands_per_game": tournament.hands_per_game,
        "stud_only": tournament.stud_only,
    }


def field_view(reader: TournamentReader) -> FieldView:
    """Returns the heading, with the size of the field and of the prize pool."""
    tournament = reader.tournament
    pool = reader.pool
    left = tournament.players_left
    together = pool.flights and not tournament.cancelled
    return {
        **heading(tournament),
        "players_left": left,
        "entry_count": tournament.entry_count,
        "bagged": tournament.bagged,
        "table_count": len(reader.counts),
        "average_stack": tournament.chips // left if left else 0,
        "starting_stack": tournament.starting_stack,
        "prize_pool": 0 if tournament.cancelled else tournament.collected if tournament.flight_of_id else pool.total,
        "guarantee": 0 if tournament.cancelled else pool.main.guarantee,
        "places_paid": pool.places_paid,
        "seats_to_win": pool.seats_to_win,
        "flight_of": tournament.flight_of_id,
        "combined": {"entry_count": pool.entries, "prize_pool": pool.total} if together else None,
        "registration_open": tournament.takes_entries(reader.now),
        "late_registration": tournament.late_registration if tournament.registration == "by_level" else None,
        "envelopes": tournament.envelopes,
        "message": tournament.message,
        "show": tournament.show,
    }
