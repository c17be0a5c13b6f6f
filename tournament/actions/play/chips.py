"""Counting chips, and colouring them up."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field

from tournament.actions.shared.counts import Stacks, take_counts
from tournament.engine.bodies import Body
from tournament.engine.context import Work
from tournament.engine.registry import LIVE, RUNNING, command
from tournament.inputs import LARGEST_TOTAL, Note
from tournament.refusal import Refusal


class CallCount(Body):
    on: bool = True


class ColourUp(Body):
    chips: Annotated[int, Field(ge=-LARGEST_TOTAL, le=LARGEST_TOTAL)] = Field(description="Gained, or lost below zero")
    reason: Note = ""


@command("count", LIVE)
def count(work: Work, body: Stacks) -> None:
    """Records stacks."""
    entries = take_counts(work, body)
    if len(entries) == 1:
        work.say(_("%(name)s has %(stack)s chips."), name=entries[0].name, stack=f"{entries[0].stack:,}")
    else:
        work.say(_("Counted %(count)d stacks."), count=len(entries))


@command("call-count", RUNNING)
def call_count(work: Work, body: CallCount) -> None:
    """Asks every table for a chip count, or ends the count."""
    work.tournament.counting_since = work.version if body.on else None
    work.say(_("Called a chip count.") if body.on else _("Ended the chip count."))


@command("colour-up", RUNNING)
def colour_up(work: Work, body: ColourUp) -> None:
    """Records how a colour-up or a race has moved the chips in play."""
    if work.tournament.chips + body.chips <= 0:
        raise Refusal("no_chips_left", _("That would take all the chips out of play."))
    work.till.chips("colour_up", body.chips, reason=body.reason)
    work.reason = body.reason
    work.say(_("Colour-up: %(chips)s chips."), chips=f"{body.chips:+,}")
