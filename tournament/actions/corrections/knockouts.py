"""Saying afterwards who knocked a player out."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.play.knockouts import winners_at
from tournament.access.roles import FLOOR
from tournament.actions.shared import knockouts
from tournament.engine import keys
from tournament.engine.bodies import OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, OVER, command
from tournament.inputs import Counting, Id
from tournament.models import Entry
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_NOBODY = Fact("knockout_cleared", gettext_lazy("Nobody is credited with knocking out %(entry)s."))
_BEFORE_REBUY = Fact(
    "knocked_out_before_rebuy", gettext_lazy("%(entry)s was knocked out by %(entries)s before rebuy %(rebuy)d.")
)
_NOBODY_BEFORE_REBUY = Fact(
    "knockout_before_rebuy_cleared",
    gettext_lazy("Nobody is credited with knocking out %(entry)s before rebuy %(rebuy)d."),
)


class KnockedOut(OfEntry):
    by: list[Id] = Field(max_length=10, description="Empty: nobody is credited")
    rebuy: Counting | None = Field(None, description="The rebuy that followed, from 1. Left out: the bust")


@command("knocked-out", FLOOR, LIVE + OVER)
def knocked_out(changes: TournamentChanges, body: KnockedOut) -> None:
    """Sets or corrects who knocked a player out. Any bounty on the bust moves to them, and back from anyone else."""
    entry = changes.entries.one(body.entry)
    winners = knockouts.winners_over(changes, entry, body.by)
    turn = _turn(entry, body.rebuy)
    if set(winners_at(entry.knockout_turns, turn)) == set(body.by):
        raise stale(_("That is recorded already."), already=True)
    changes.read.add(keys.entry(entry.pk))
    if body.rebuy:
        knockouts.note(entry, turn, body.by)
        fact = _BEFORE_REBUY if winners else _NOBODY_BEFORE_REBUY
        changes.record(fact(entry=entry.pk, entries=body.by, rebuy=body.rebuy))
    else:
        _correct_the_bust(changes, entry, winners)


def _turn(entry: Entry, rebuy: int | None) -> int:
    if rebuy is None and entry.out_kind != "bust":
        raise Refusal("not_a_bust", _("%(name)s has not busted, so nobody knocked them out.") % {"name": entry.name})
    if rebuy and rebuy > entry.rebuys:
        raise Refusal("no_such_rebuy", _("%(name)s has not had that many rebuys.") % {"name": entry.name})
    return rebuy - 1 if rebuy else entry.rebuys


def _correct_the_bust(changes: TournamentChanges, entry: Entry, winners: list[Entry]) -> None:
    if entry.awarded and changes.tournament.gathered:
        raise Refusal("gathered", _("This flight has been gathered, so its bounties cannot move."))
    knockouts.take_the_bounty_back(changes, entry)
    if not winners:
        knockouts.note(entry, entry.rebuys, [])
        changes.record(_NOBODY(entry=entry.pk))
    elif entry.bounty:
        knockouts.award(changes, entry, winners)
    else:
        knockouts.credit(changes, entry, winners)
