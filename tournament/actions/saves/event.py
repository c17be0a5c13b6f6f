"""Makes a tournament of a save: its settings, its clock, its prizes and its seats."""

from collections.abc import Mapping

from rules.money.payouts import HouseColumn, from_house_table
from rules.money.refusal import Impossible
from rules.play.clock import Clock
from rules.seating.orders import usual_final_table
from rules.table.felt import Felt, Sitter
from tournament.actions.shared.draws import draw_before_play
from tournament.engine.context import TournamentChanges
from tournament.imports.saves.save import Save
from tournament.inputs import MOST_ENTRIES
from tournament.models import Entry, Tournament
from tournament.models.levels import stored_step
from tournament.models.tournament import new_epoch

_USUAL_TABLE = 9
_LARGEST_TABLE = 10


def new_tournament(save: Save, now: int) -> Tournament:
    """A result dates from its own day, so that no list takes it for a new event."""
    tournament = Tournament(
        name=save.name,
        epoch=new_epoch(),
        created_at=save.started_at if save.started_at and save.finished_at else now,
        started_at=save.started_at,
        table_size=min(_LARGEST_TABLE, max((table.size for table in save.tables), default=_USUAL_TABLE)),
        levels=[stored_step(step) for step in save.steps],
        currency=save.currency,
        digits=save.digits,
        payout_unit=save.ladder.unit,
        house_table=house_table(save),
        prizes=None if _follows_the_pool(save) else save.ladder.prizes,
        **save.terms._asdict(),
    )
    tournament.final_table_size = usual_final_table(tournament.table_size)
    tournament.set_clock(_clock(save, now))
    return tournament


def house_table(save: Save) -> list[dict[str, object]] | None:
    return [{"up_to": MOST_ENTRIES, "shares": save.ladder.shares}] if save.ladder.shares else None


def _follows_the_pool(save: Save) -> bool:
    """Whether the prizes need not be fixed: the save has none yet, or its percentages give the same here."""
    ladder = save.ladder
    if save.finished_at:
        return False
    if not ladder.prizes or (ladder.shares and not save.entrants):
        return True
    column = HouseColumn(MOST_ENTRIES, tuple(ladder.shares))
    try:
        return ladder.prizes == from_house_table([column], len(save.entrants), save.prize_pool, unit=ladder.unit)
    except Impossible:  # as it is without shares
        return False


def _clock(save: Save, now: int) -> Clock:
    *before, current = save.steps[: save.step]
    played = sum(step.length for step in before if step.kind == "level")
    played += max(0, save.elapsed) if current.kind == "level" else 0
    return Clock(save.step, current.length - save.elapsed, running=False, as_of=save.finished_at or now, played=played)


def seat(changes: TournamentChanges, save: Save, entries: Mapping[str, Entry]) -> None:
    """Opens the tables as they stood. The next hand at each has the save's button."""
    seated: set[str] = set()
    for table in save.tables:
        if table.seats or not save.started_at:
            sitters = [Sitter(entries[key].pk, seat, locked=seat in table.locked) for seat, key in table.seats.items()]
            button = table.button if save.started_at else None
            changes.tables.put(Felt(table.number, table.size, first_button=button).with_players(sitters))
            seated.update(table.seats.values())
    if not save.tables and not save.started_at:
        changes.tables.open([1])
    if waiting := [entry for key, entry in entries.items() if entry.status == Entry.PLAYING and key not in seated]:
        draw_before_play(changes, waiting)
