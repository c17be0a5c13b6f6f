"""What a tournament's latest events have changed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Case, QuerySet, When

from tables.prepared import Prepared
from tables.values import Values
from tournament.engine import keys
from tournament.engine.registry import COMMANDS
from tournament.models import Event, Tournament

_NOT_ON_THE_BOARD = {command.name for command in COMMANDS.values() if not command.on_board}
_MOST_EVENTS = 2000  # further behind than this, it is quicker to start afresh


class _Event(NamedTuple):
    version: int
    command: str
    touched: str
    dealt: dict[str, dict[str, list[Values]]] | None  # a hand's changes. Other commands' can run to megabytes.


@Prepared
def _since(tournament: int, seen: int) -> QuerySet[Event, object]:
    events = Event.objects.filter(tournament=tournament, version__gt=seen).order_by("version")
    dealt = Case(When(command="deal", then="changes"))
    return events.values_list("version", "command", "touched", dealt)[:_MOST_EVENTS]


@dataclass
class Changes:
    everything: bool = False
    anything: bool = False
    board: bool = False
    tables: set[int] = field(default_factory=set)
    entries: set[int] = field(default_factory=set)
    events: int = 0
    hands: list[tuple[int, Values]] = field(default_factory=list)  # each table's new values, if all are plain hands

    @classmethod
    def of_everything(cls) -> "Changes":
        return cls(everything=True, anything=True, board=True)

    @classmethod
    def since(cls, seen: Tournament) -> "Changes":
        events = [_Event(*row) for row in _since(seen.pk, seen.version)]
        changes = cls(anything=bool(events), events=len(events), hands=_only_hands(events))
        for event in events:
            changes.board |= event.command not in _NOT_ON_THE_BOARD
            tables, entries = keys.touched(event.touched)
            changes.tables |= tables
            changes.entries |= entries
        return changes

    def lead(self, seen: Tournament, now: Tournament) -> bool:
        """Whether these are all the changes between two versions. After a restore or a long gap they are not."""
        return (seen.epoch, seen.version + self.events) == (now.epoch, now.version)


def _only_hands(events: Sequence[_Event]) -> list[tuple[int, Values]]:
    """Most events are hands, and with their values no row has to be read again."""
    hands = [event.dealt["tables"] for event in events if event.dealt and event.dealt.keys() == {"tables"}]
    if not len(hands) == len(events) < _MOST_EVENTS:
        return []
    return [(int(number), became) for tables in hands for number, (_was, became) in tables.items()]
