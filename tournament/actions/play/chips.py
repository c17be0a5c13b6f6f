"""Counting chips, and colouring them up."""

from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from pydantic import Field

from tournament.access.roles import DEALERS, FLOOR
from tournament.actions.shared.counts import Stacks, take_counts
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import LARGEST_TOTAL, Note
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_STACK_COUNTED = Fact(
    "stack_counted", ngettext_lazy("%(entry)s has %(chips)s chip.", "%(entry)s has %(chips)s chips.", "chips")
)
_STACKS_COUNTED = Fact(
    "stacks_counted", ngettext_lazy("Counted %(count)s stack.", "Counted %(count)s stacks.", "count")
)
_COUNT_CALLED = Fact("count_called", gettext_lazy("Called a chip count."))
_COUNT_ENDED = Fact("count_ended", gettext_lazy("Ended the chip count."))
_COLOURED_UP = Fact("coloured_up", gettext_lazy("Colour-up: %(chip_change)s chips."))


class CallCount(Body):
    on: bool = True


class ColourUp(Body):
    chips: Annotated[int, Field(ge=-LARGEST_TOTAL, le=LARGEST_TOTAL)] = Field(description="Gained, or lost below zero")
    reason: Note = ""


@command("count", DEALERS, LIVE, bulk=True)
def count(changes: TournamentChanges, body: Stacks) -> None:
    """Records stacks."""
    entries = take_counts(changes, body)
    if len(entries) == 1:
        changes.record(_STACK_COUNTED(entry=entries[0].pk, chips=entries[0].stack))
    else:
        changes.record(_STACKS_COUNTED(count=len(entries)))


@command("call-count", FLOOR, RUNNING)
def call_count(changes: TournamentChanges, body: CallCount) -> None:
    """Asks every table for a chip count, or ends the count."""
    changes.tournament.counting_since = changes.version if body.on else None
    changes.record(_COUNT_CALLED() if body.on else _COUNT_ENDED())


@command("colour-up", FLOOR, RUNNING)
def colour_up(changes: TournamentChanges, body: ColourUp) -> None:
    """Records how a colour-up or a race has moved the chips in play."""
    if changes.tournament.chips + body.chips <= 0:
        raise Refusal("no_chips_left", _("That would take all the chips out of play."))
    changes.ledger.chips("colour_up", body.chips, reason=body.reason)
    changes.reason = body.reason
    changes.record(_COLOURED_UP(chip_change=body.chips))
