"""What a tablet needs to run the shot clock by itself."""

from typing_extensions import TypedDict

from rules.play.shot_clock import Standing, has_started
from tournament.queries.reader import TournamentReader


class ShotClockView(TypedDict):
    on: bool
    from_level: int | None  # so that a tablet which is offline starts it too
    ruling: bool | None
    seconds: tuple[int, int, int]  # in the first betting round, the second, and the later ones
    bank_seconds: int
    issue: int | None  # of time banks, to send back with a used one; None if there are no banks


def shot_clock_view(reader: TournamentReader) -> ShotClockView | None:
    tournament = reader.tournament
    if tournament.shot_clock == "off":
        return None
    ruling, usual, issue = tournament.shot_clock_ruling, tournament.decision_seconds, tournament.bank_issue
    return {
        "on": tournament.running and (_has_started(reader) if ruling is None else ruling),
        "from_level": tournament.shot_clock_at if tournament.shot_clock == "level" and ruling is None else None,
        "ruling": ruling,
        "seconds": (tournament.first_round_seconds or usual, tournament.second_round_seconds or usual, usual),
        "bank_seconds": tournament.time_bank_seconds,
        "issue": issue.players_left if issue else None,
    }


def _has_started(reader: TournamentReader) -> bool:
    tournament = reader.tournament
    paid = _places_paid(reader) if tournament.shot_clock == "off_the_money" else None
    now = Standing(tournament.level_at(reader.now), tournament.players_left, paid)
    return has_started(tournament.shot_clock, tournament.shot_clock_at or 0, now)


def _places_paid(reader: TournamentReader) -> int | None:
    """A flight does not reach the money, and while more entries are promised nobody knows where it starts."""
    if reader.tournament.flight_of_id or reader.tournament.waits_for_entries(reader.now):
        return None
    return reader.pool.seats_to_win or reader.pool.places_paid
