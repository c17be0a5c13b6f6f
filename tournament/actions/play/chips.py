"""Counting chips, and colouring them up."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.actions.shared.counts import Stacks, take_counts
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import LARGEST_TOTAL, Note
from tournament.refusal import Refusal


class CallCount(Body):
    on: bool = True


class ColourUp(Body):
    chips: Annotated[int, Field(ge=-LARGEST_TOTAL, le=LARGEST_TOTAL)] = Field(description="Gained, or lost below zero")
    reason: Note = ""


@command("count", LIVE)
def count(changes: TournamentChanges, body: Stacks) -> None:
    """Records stacks."""
    entries = take_counts(changes, body)
    if len(entries) == 1:
        changes.say(_("%(name)s has %(stack)s chips."), name=entries[0].name, stack=f"{entries[0].stack:,}")
    else:
        changes.say(_("Counted %(count)d stacks."), count=len(entries))


@command("call-count", RUNNING)
def call_count(changes: TournamentChanges, body: CallCount) -> None:
    """Asks every table for a chip count, or ends the count."""
    changes.tournament.counting_since = changes.version if body.on else None
    changes.say(_("Called a chip count.") if body.on else _("Ended the chip count."))


@command("colour-up", RUNNING)
def colour_up(changes: TournamentChanges, body: ColourUp) -> None:
    """Records how a colour-up or a race has moved the chips in play."""
    if changes.tournament.chips + body.chips <= 0:
        raise Refusal("no_chips_left", _("That would take all the chips out of play."))
    changes.ledger.chips("colour_up", body.chips, reason=body.reason)
    changes.reason = body.reason
    changes.say(_("Colour-up: %(chips)s chips."), chips=f"{body.chips:+,}")
