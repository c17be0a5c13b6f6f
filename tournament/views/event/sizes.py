"""How many may sit at a table, in an event whose tables get smaller."""

from typing_extensions import TypedDict

from rules.seating.sizes import NO_LIMIT, next_step, size_limit
from tournament.queries.reader import TournamentReader


class SizeStepView(TypedDict):
    players_left: int
    table_size: int


class SizesView(TypedDict):
    in_force: int
    next: SizeStepView | None
    tables_to_open: int


def sizes_view(reader: TournamentReader) -> SizesView | None:
    tournament = reader.tournament
    steps, left = tournament.sizes, tournament.players_left
    if not steps:
        return None
    limit = size_limit(steps, left, tournament.final_table_size)
    coming = next_step(steps, left)
    return {
        "in_force": tournament.table_size if limit == NO_LIMIT else limit,
        "next": {"players_left": coming.players_left, "table_size": coming.table_size} if coming else None,
        "tables_to_open": reader.plan.tables_to_open,
    }
