"""Pausing, resuming and correcting the clock."""

from dataclasses import replace
from typing import Annotated, Literal, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field, model_validator

from rules.play.clock import Clock
from rules.play.structure import level_number
from tournament import instants
from tournament.access.roles import FLOOR
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.journal import Recorded
from tournament.engine.registry import LIVE, command
from tournament.inputs import Counting, Instant
from tournament.models import Event
from tournament.refusal import Malformed, Refusal
from tournament.wording.facts import Fact

_A_DAY = 86_400
_NEEDS = {"add": "seconds", "set": "seconds", "jump": "step", "rewind": "to"}
_PAUSED = Fact(
    "clock_paused",
    gettext_lazy("Paused the clock with %(remaining_ms)s left in level %(level)d."),
    in_a_break=gettext_lazy("Paused the clock with %(remaining_ms)s left in the break."),
)
_RESUMED = Fact(
    "clock_resumed",
    gettext_lazy("Resumed the clock with %(remaining_ms)s left in level %(level)d."),
    in_a_break=gettext_lazy("Resumed the clock with %(remaining_ms)s left in the break."),
)
_SET = Fact(
    "clock_set",
    gettext_lazy("Set the clock to %(remaining_ms)s left in level %(level)d."),
    in_a_break=gettext_lazy("Set the clock to %(remaining_ms)s left in the break."),
)


class SetClock(Body):
    action: Literal["pause", "resume", "add", "set", "jump", "rewind"]
    seconds: Annotated[int, Field(ge=-_A_DAY, le=_A_DAY)] | None = Field(None, description="To add, or to have left")
    step: Counting | None = Field(None, description="To jump to: a position in `levels`, from 1")
    to: Instant | None = Field(None, description="To rewind to: the clock stops at what it read then")

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if self.action in _NEEDS and getattr(self, _NEEDS[self.action]) is None:
            raise ValueError(_("This action needs %(field)s") % {"field": _NEEDS[self.action]})
        if self.action == "set" and (self.seconds or 0) < 0:
            raise ValueError(_("The time left cannot be below zero"))
        return self


@command("clock", FLOOR, LIVE)
def clock(changes: TournamentChanges, body: SetClock) -> None:
    """Pauses, resumes or corrects the clock. Before the start, it sets where play begins."""
    tournament = changes.tournament
    if not tournament.running and body.action in ("pause", "resume", "rewind"):
        raise Refusal("not_started", _("The tournament has not started."))
    if body.action == "resume" and tournament.round is not None:
        raise Refusal("hand_for_hand", _("The clock stands still during hand-for-hand. End that first."))
    changed = _changed(changes, body)
    tournament.set_clock(changed)
    changes.read |= {keys.field("levels"), keys.field("round")}
    on_break = tournament.steps[changed.step - 1].kind == "break"
    level = None if on_break else level_number(tournament.steps, changed.step)
    fact = {"pause": _PAUSED, "resume": _RESUMED}.get(body.action, _SET)
    changes.record(fact(remaining_ms=changed.remaining, level=level))


def _changed(changes: TournamentChanges, body: SetClock) -> Clock:
    steps = changes.tournament.steps
    now = changes.now
    clock = changes.tournament.clock_at(now)
    if body.action == "rewind" and body.to:
        return replace(_as_it_read(changes, instants.of(body.to)), running=False, as_of=now, played=clock.played)
    if body.action == "jump" and body.step:
        if body.step > len(steps):
            raise Malformed(
                "no_such_level",
                ngettext("The structure has only %(count)d row.", "The structure has only %(count)d rows.", len(steps))
                % {"count": len(steps)},
            )
        return clock.jumped(now, steps, body.step)
    milliseconds = (body.seconds or 0) * 1000
    if body.action == "add":
        return clock.with_left(now, steps, clock.remaining + milliseconds)
    if body.action == "set":
        return clock.with_left(now, steps, milliseconds)
    return replace(clock, running=body.action == "resume")


def _as_it_read(changes: TournamentChanges, then: int) -> Clock:
    """Returns what the clock showed at an earlier instant, from the reading that the next change replaced."""
    tournament = changes.tournament
    if not (tournament.started_at or 0) <= then <= changes.now:
        raise Malformed("wrong_time", _("Choose a time between the start of the tournament and now."))
    since = Event.objects.filter(tournament=tournament, at__gt=then).order_by("version")
    if since.filter(wrote__contains=keys.within(keys.field("levels"))).exists():
        raise Refusal("structure_changed", _("The structure has changed since then. Set the level and the time."))
    event = since.filter(wrote__contains=keys.within(keys.field("anchor"))).first()
    anchor = Clock(**Recorded.read(event.changes).tournament.was["anchor"]) if event else tournament.clock
    return anchor.at(then, tournament.steps)
