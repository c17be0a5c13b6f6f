"""What every screen shows of the tournament as a whole."""

from rules.play.clock import Clock
from rules.play.structure import level_number
from tournament import instants
from tournament.models import Tournament
from tournament.queries.reader import TournamentReader
from tournament.views.shapes import ClockView, Json


def clock_view(tournament: Tournament, clock: Clock) -> ClockView:
    return {
        "step": clock.step,
        "level": level_number(tournament.steps, clock.step),
        "running": clock.running,
        "remaining_ms": clock.remaining,
        "played_ms": clock.played,
        "as_of": instants.iso(clock.as_of),
    }


def heading(tournament: Tournament) -> Json:
    """The part that changes seldom, and so may go to every tablet. The clock is its anchor."""
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "status": tournament.status,
        "clock": clock_view(tournament, tournament.clock),
        "levels": tournament.levels,
        "round": tournament.round,
        "currency": tournament.currency,
        "knockouts": bool(tournament.envelopes) or (tournament.bounty > 0 and tournament.bounty_kind != "mystery"),
        "counting": tournament.counting_since is not None,
        "last_hands": tournament.last_hands,
    }


def field_view(reader: TournamentReader) -> Json:
    """The heading, with the size of the field and of the pool."""
    tournament, pool = reader.tournament, reader.pool
    left = tournament.players_left
    return heading(tournament) | {
        "players_left": left,
        "entry_count": tournament.entry_count,
        "bagged": tournament.bagged,
        "table_count": len(reader.counts),
        "average_stack": tournament.chips // left if left else 0,
        "starting_stack": tournament.starting_stack,
        "prize_pool": tournament.collected if tournament.flight_of_id else pool.total,
        "guarantee": pool.main.guarantee,
        "places_paid": pool.places_paid,
        "seats_to_win": pool.seats_to_win,
        "flight_of": tournament.flight_of_id,
        "combined": {"entry_count": pool.entries, "prize_pool": pool.total} if pool.flights else None,
        "registration_open": tournament.takes_entries(reader.now),
        "late_registration": tournament.late_registration if tournament.registration == "by_level" else None,
        "envelopes": tournament.envelopes,
        "message": tournament.message,
        "show": tournament.show,
    }
