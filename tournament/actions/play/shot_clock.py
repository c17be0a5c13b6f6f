"""Starting and stopping the shot clock, and the players' time banks. The count itself runs on the tablets."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.play.shot_clock import FIRST_ISSUE, Issue, banks_left, leaving
from tournament.access.roles import DEALERS, FLOOR
from tournament.engine import keys
from tournament.engine.bodies import Body, OfEntry
from tournament.engine.context import TournamentChanges, stale
from tournament.engine.registry import LIVE, OVER, RUNNING, InLog, command
from tournament.inputs import Amount, Small, TableNumber
from tournament.models import Entry, Event, Tournament
from tournament.models.shot_clock import Banks
from tournament.refusal import Forbidden, Refusal
from tournament.wording.facts import Fact

_RULINGS = {
    True: Fact("shot_clock_started", gettext_lazy("The shot clock is on.")),
    False: Fact("shot_clock_stopped", gettext_lazy("The shot clock is off.")),
    None: Fact("shot_clock_by_setting", gettext_lazy("The shot clock starts as the settings say.")),
}
_USED = Fact("time_bank_used", gettext_lazy("%(entry)s used a time bank. Left: %(banks)d."))
_SET = Fact("time_banks_set", gettext_lazy("Time banks for %(entry)s: %(banks)d."))


class ShotClock(Body):
    on: bool | None = Field(description="Null: as the settings say")


class TimeBank(OfEntry):
    banks: Banks | None = Field(None, description="A guard: how many the sender saw")
    issue: Small | None = Field(None, description="The `issue` that the sender saw. Left out: the one in force")
    table: TableNumber | None = None
    seen: Amount | None = Field(None, description="The version that a tablet had, in case the player has left it since")


class SetTimeBanks(OfEntry):
    banks: Banks = Field(description="How many the player has left")


@command("shot-clock", FLOOR, RUNNING, on_board=False)
def shot_clock(changes: TournamentChanges, body: ShotClock) -> None:
    """Starts the shot clock now, stops it, or leaves that to the settings."""
    if changes.tournament.shot_clock == "off":
        raise Refusal("no_shot_clock", _("This tournament has no shot clock. A director can add one in Settings."))
    changes.tournament.shot_clock_ruling = body.on
    changes.record(_RULINGS[body.on]())


@command("time-bank", DEALERS, RUNNING + OVER, on_board=False, in_log=InLog.LOG_PAGE)
def time_bank(changes: TournamentChanges, body: TimeBank) -> None:
    """Uses one of a player's time banks. A tablet's may arrive after the player has gone, or after a reset."""
    entry = changes.entries.one(body.entry)
    changes.require_own_table(body.table or changes.caller.table)
    if changes.by_tablet and not _was_at(changes, entry, changes.caller.table or 0, body.seen):
        sentence = _("%(name)s is not at this table.") % {"name": entry.name}
        raise stale(sentence) if body.table else Forbidden("not_your_table", sentence)
    issue = _issue(changes.tournament, body.issue)
    left = banks_left(issue, entry.banks_used)
    if body.banks not in (None, left):
        raise stale(_("The time banks of %(name)s have just changed. Look again.") % {"name": entry.name})
    if not left:
        raise Refusal("no_time_bank", _("%(name)s has no time bank left.") % {"name": entry.name})
    entry.banks_used = leaving(left - 1, issue, entry.banks_used)
    changes.record(_USED(entry=entry.pk, banks=left - 1))


@command("set-time-banks", FLOOR, LIVE, on_board=False)
def set_time_banks(changes: TournamentChanges, body: SetTimeBanks) -> None:
    """Corrects how many time banks a player has left, until the next reset."""
    entry = changes.entries.one(body.entry, *Entry.LIVE)
    entry.banks_used = leaving(body.banks, _issue(changes.tournament, None), entry.banks_used)
    changes.record(_SET(entry=entry.pk, banks=body.banks))


def _issue(tournament: Tournament, seen: int | None) -> Issue:
    """Returns the issue that the sender saw, or else the one in force."""
    in_force = tournament.bank_issue
    if in_force is None:
        raise Refusal("no_time_banks", _("This tournament has no time banks."))
    if seen == FIRST_ISSUE:
        return Issue(FIRST_ISSUE, tournament.time_banks)
    return next((Issue(**reset) for reset in tournament.time_bank_resets if reset["players_left"] == seen), in_force)


def _was_at(changes: TournamentChanges, entry: Entry, table: int, seen: int | None) -> bool:
    """Whether the player sits at the table, went out there, or has left it since that version."""
    if table in (entry.out_table, changes.tables.tables_of([entry.pk]).get(entry.pk)):
        return True
    if seen is None:
        return False
    since = Event.objects.filter(tournament=changes.tournament, version__gt=seen)
    about_them = since.filter(touched__contains=keys.within(keys.touches_entry(entry.pk)))
    return about_them.filter(touched__contains=keys.within(keys.touches_table(table))).exists()
