"""A league's standings and results, as downloads."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournament import instants
from tournament.exports.sheets import Cell, Sheet, paced, write
from tournament.models import Venue
from tournament.queries.leagues.season import Season
from tournament.views.leagues.standings import has_cut, listed, results_view

NAMES = ("standings.csv", "results.csv", "standings.xlsx")


def make(name: str, season: Season, *, public: bool) -> bytes:
    """The workbook has both sheets. For the public, an anonymous player has no results."""
    parts = {"standings.csv": [_standings], "results.csv": [_results]}.get(name, [_standings, _results])
    return write(name, [part(season, public) for part in parts], season.pause)


def _figure(value: float) -> Decimal | int:
    return int(value) if value == int(value) else Decimal(f"{value:.2f}")


def _standings(season: Season, public: bool) -> Sheet:
    headings = [_("Rank"), _("Name"), _("Points"), _("Events"), _("Wins"), _("Knockouts"), _("Season's adjustments")]
    cut = has_cut(season.league)
    rows: list[list[Cell]] = []
    for one, who in paced(listed(season, season.standings, None, "", public=public), season.pause):
        own = one.total
        figures = (one.points / 100, len(own.results), own.wins, own.knockouts, own.adjustment / 100)
        qualifies = [_("Yes") if one.qualifies else _("No")] if cut else []
        rows.append([one.rank, who.name, *map(_figure, figures), *qualifies])
    return Sheet(_("Standings"), [*headings, _("Qualifies")] if cut else headings, rows)


def _results(season: Season, public: bool) -> Sheet:
    headings = [_("Name"), _("Day"), _("Event"), _("Place"), _("Players"), _("Knockouts"), _("Points")]
    return Sheet(
        _("Results"),
        [*headings, _("Of which adjusted"), pgettext("verb: it counts for the league", "Counts")],
        list(_result_rows(season, public)),
    )


def _result_rows(season: Season, public: bool) -> Iterator[list[Cell]]:
    zone = Venue.get().zone
    days = {event.id: instants.day_of(event.at, zone) for event in season.held}
    for one, who in paced(listed(season, season.standings, None, "", public=public), season.pause):
        for row in results_view(season, one) if who.player else ():
            figures = map(_figure, (row["place"], row["players"], row["knockouts"], row["points"], row["adjustment"]))
            yield [who.name, days[row["tournament"]], row["name"], *figures, _("Yes") if row["counted"] else _("No")]
