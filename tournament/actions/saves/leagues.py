"""Counts an imported event for its league."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.leagues.formula import BadFormula, parse
from tournament.engine.context import TournamentChanges
from tournament.imports.saves.save import Save, Season
from tournament.languages import as_the_venue
from tournament.models import Adjustment, League, LeagueEvent, Player
from tournament.wording.formulas import bad_formula

_USUAL_FORMULA = "n - r + 1"
_NO_POINTS = "0"


class Joining(NamedTuple):
    league: League  # not stored yet, if it is new
    formula: str  # the event's own, or blank for the league's
    warnings: list[str]


def joining(season: Season) -> Joining:
    """A new league takes its rules from this save."""
    formula = season.formula or _NO_POINTS
    warnings = []
    try:
        parse(formula)
    except BadFormula as error:
        formula = ""
        warnings.append(
            _("Its points formula cannot be read, so the league's is used. %(why)s") % {"why": bad_formula(error)}
        )
    new = League(
        name=season.name,
        formula=formula or _USUAL_FORMULA,
        knockout_points=season.knockout_points,
        shared_knockouts="full" if season.full_credit else "split",
        imported_as=season.mark,
    )
    league = League.objects.filter(imported_as=season.mark).order_by("pk").first() or new
    if (league.knockout_points, league.shared_knockouts) != (new.knockout_points, new.shared_knockouts):
        warnings.append(_("It gives knockouts other points or shares than its league does. The league's are used."))
    return Joining(league, "" if formula.split() == league.formula.split() else formula, warnings)


def join(changes: TournamentChanges, save: Save, season: Season, players: Sequence[Player]) -> League:
    league, formula, _warnings = joining(season)
    if league.pk is None:
        league.save()
    tournament = changes.tournament
    LeagueEvent.objects.create(league=league, tournament=tournament, formula=formula)
    at = save.finished_at or changes.now
    with as_the_venue():
        adjusted = _("Adjusted in The Tournament Director")
        for_money = _("For buy-ins and prizes in The Tournament Director")
    Adjustment.objects.bulk_create(
        Adjustment(league=league, player=player, tournament=tournament, points=points, reason=reason, at=at)
        for entrant, player in zip(save.entrants, players, strict=True)
        for points, reason in (
            (entrant.points_adjustment, adjusted),
            (entrant.other_points, for_money),
        )
        if points
    )
    return league
