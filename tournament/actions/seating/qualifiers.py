"""Who may enter a league's final, and with how many chips. The standings decide, as they are at each entry."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy

from tournament.engine.context import TournamentChanges
from tournament.models import Entry, Role
from tournament.queries.leagues.final import Qualifying
from tournament.refusal import Forbidden, Refusal
from tournament.wording.facts import Fact
from tournament.wording.lists import listed

_NAMED = 5  # in one sentence
_ADMITTED = Fact(
    "admitted_unqualified",
    ngettext_lazy(
        "%(entries)s is admitted without qualifying.", "%(entries)s are admitted without qualifying.", "count"
    ),
)
_MANY_ADMITTED = Fact(
    "many_admitted_unqualified",
    ngettext_lazy("%(count)s is admitted without qualifying.", "%(count)s are admitted without qualifying.", "count"),
)


def check_qualifiers(changes: TournamentChanges, entries: Sequence[Entry], *, admit: bool) -> list[Entry]:
    """Gives new entries to a final the stacks that they have earned. Returns those that only `admit` lets in."""
    if admit and changes.caller.role != Role.DIRECTOR:
        raise Forbidden("director_only", _("Only a director can admit a player who has not qualified."))
    if not changes.main.final_of_id:
        return []
    qualifying = Qualifying(changes.main, changes.tournament)
    unqualified = [entry for entry in entries if not qualifying.qualifies(entry.player_id)]
    if unqualified and not admit:
        raise _not_qualified([entry.name for entry in unqualified])
    if changes.main.chips_per_point:
        for entry in entries:
            entry.stack = entry.stack or qualifying.stack_of(entry.player_id)
    return unqualified


def _not_qualified(names: list[str]) -> Refusal:
    if len(names) > _NAMED:
        sentence = _("%(count)d players have not qualified for this final, among them %(names)s.")
    else:
        sentence = ngettext(
            "%(names)s has not qualified for this final.",
            "%(names)s have not qualified for this final.",
            len(names),
        )
    return Refusal("not_qualified", sentence % {"count": len(names), "names": listed(names[:_NAMED])})


def record_the_admitted(changes: TournamentChanges, entries: Sequence[Entry]) -> None:
    if len(entries) > _NAMED:
        changes.record(_MANY_ADMITTED(count=len(entries)))
    elif entries:
        changes.record(_ADMITTED(entries=[entry.pk for entry in entries], count=len(entries)))
