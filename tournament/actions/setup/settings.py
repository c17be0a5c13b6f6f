"""Changing a tournament's settings and stakes."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.access.roles import DIRECTOR
from tournament.actions.setup.arrangements import Arrangements, rearrange
from tournament.actions.setup.shot_clock import require_a_starting_point
from tournament.actions.setup.size_steps import final_table_for, require_sensible_steps
from tournament.actions.shared.fund import require_a_fund_for_the_share
from tournament.actions.shared.pool import require_pool_open
from tournament.actions.shared.settings import FloorOptions, Stakes, fixed_by
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import LIVE, command
from tournament.inputs import Name
from tournament.models import Tournament
from tournament.refusal import Refusal
from tournament.wording.facts import Fact

_SETTINGS_CHANGED = Fact("settings_changed", gettext_lazy("Changed the settings: %(settings)s."))
_STAKES_CHANGED = Fact("stakes_changed", gettext_lazy("Changed the stakes: %(settings)s."))


class Settings(FloorOptions, Arrangements):
    name: Name | None = None


@command("settings", DIRECTOR, LIVE)
def change_settings(changes: TournamentChanges, body: Settings) -> None:
    """Changes the name, the start, the room and the floor's settings. Those left out stay as they are."""
    tournament = changes.tournament
    as_usual = tournament.final_table_size == final_table_for(tournament) and not body.given("final_table_size")
    changed = rearrange(changes, body) + _apply(changes, body)
    if as_usual:
        tournament.final_table_size = final_table_for(tournament)
    require_sensible_steps(tournament)
    require_a_starting_point(tournament)
    if "currency" in changed:
        require_a_fund_for_the_share(tournament)
    if "shot_clock" in changed or "shot_clock_at" in changed:
        tournament.shot_clock_ruling = None
    tournament.name = body.name or changes.was["name"]
    if "late_registration" in changed:
        tournament.registration = "by_level"
    changes.record(_SETTINGS_CHANGED(settings=changed))


@command("stakes", DIRECTOR, LIVE)
def change_stakes(changes: TournamentChanges, body: Stakes) -> None:
    """Changes prices, limits and the guarantee. Those left out stay as they are."""
    changed = _apply(changes, body)
    if changes.tournament.entry_count and any(name in changed for name in fixed_by("first_entry")):
        raise Refusal("entries_taken", _("Players have entered, so the buy-in, bounty and starting stack are fixed."))
    if any(name in changed for name in fixed_by("deal")):
        require_pool_open(changes)
    require_a_fund_for_the_share(changes.tournament)
    changes.record(_STAKES_CHANGED(settings=changed))


def fill_in_the_usual(tournament: Tournament) -> None:
    """Works out the settings that were left blank and depend on others."""
    tournament.final_table_size = tournament.final_table_size or final_table_for(tournament)
    tournament.payout_unit = tournament.payout_unit or 10**tournament.digits


def _apply(changes: TournamentChanges, body: Body) -> list[str]:
    """Sets the settings that the body gives, and returns the names of those that changed."""
    given = body.model_dump(include=body.model_fields_set - set(Arrangements.model_fields))
    for name, value in given.items():
        setattr(changes.tournament, name, value)
    fill_in_the_usual(changes.tournament)
    return [name for name in given if getattr(changes.tournament, name) != changes.was[name]]
