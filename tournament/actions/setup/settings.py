"""Changing a tournament's settings and stakes."""

from django.utils.translation import gettext as _

from rules.seating.orders import usual_final_table
from tournament.actions.shared.options import Settings, Stakes
from tournament.actions.shared.pool import SET_BY_THE_FIRST_ENTRY, require_pool_open
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.models import Tournament
from tournament.refusal import Refusal


@command("stakes", LIVE)
def stakes(changes: TournamentChanges, body: Stakes) -> None:
    """Changes prices, limits and the guarantee. Those left out stay as they are."""
    tournament, changed = changes.tournament, apply(changes, body)
    if tournament.entry_count and any(getattr(tournament, n) != changes.was[n] for n in SET_BY_THE_FIRST_ENTRY):
        raise Refusal("entries_taken", _("Players have entered, so the buy-in, bounty and starting stack are fixed."))
    if any(getattr(tournament, name) != changes.was[name] for name in ("guarantee", "seat_value", "payout_unit")):
        require_pool_open(changes)
    changes.say(_("Changed the stakes: %(names)s."), names=", ".join(changed) or _("none"))


def fill_in_the_usual(tournament: Tournament) -> None:
    tournament.final_table_size = tournament.final_table_size or usual_final_table(tournament.table_size)
    tournament.payout_unit = tournament.payout_unit or 10**tournament.digits


def apply(changes: TournamentChanges, body: Body) -> list[str]:
    """Sets the options that the body gives, and names those that changed."""
    given = body.model_dump(include=body.model_fields_set - {"epoch"})
    for name, value in given.items():
        setattr(changes.tournament, name, value)
    fill_in_the_usual(changes.tournament)
    return [name.replace("_", " ") for name in given if getattr(changes.tournament, name) != changes.was[name]]


@command("settings", LIVE)
def settings(changes: TournamentChanges, body: Settings) -> None:
    """Changes the name and the floor's settings. Those left out stay as they are."""
    changed = apply(changes, body)
    changes.tournament.name = body.name or changes.was["name"]
    if "late registration" in changed:
        changes.tournament.registration = "by_level"
    changes.say(_("Changed the settings: %(names)s."), names=", ".join(changed) or _("none"))
