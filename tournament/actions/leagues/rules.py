"""A league's rules as they are sent, for saving them and for trying them out."""

from typing import Annotated, Literal

from django.utils.translation import gettext as _
from pydantic import Field

from rules.leagues.formula import BadFormula, parse
from rules.leagues.points import hundredths
from rules.leagues.presets import PRESETS, of_table
from rules.leagues.syntax import LONGEST
from tournament.engine.bodies import Body
from tournament.inputs import Counting, Points
from tournament.models import League
from tournament.refusal import Malformed
from tournament.wording.formulas import bad_formula

_IN_HUNDREDTHS = ("knockout_points", "attendance_points", "qualifying_points")
FormulaText = Annotated[str, Field(max_length=LONGEST)]
_PresetName = Literal["linear", "pub", "scaled", "neau", "pokerstars", "wsop_online", "card_player", "director"]


def checked(formula: str, field: str = "formula") -> str:
    try:
        parse(formula, of_season=field == "season_formula")
    except BadFormula as error:
        raise Malformed(
            "bad_formula", bad_formula(error), fields=[field], line=error.line, column=error.column
        ) from None
    return formula


class Rules(Body):
    """Whatever is left out stays as it is."""

    formula: FormulaText | None = Field(None, description="For one result, in The Tournament Director's language")
    preset: _PresetName | None = Field(None, description="In place of `formula` and `season_formula`")
    table: Annotated[list[Points], Field(min_length=1, max_length=300)] | None = Field(
        None, description="In place of `formula`: points by place. The last go to every lower place too."
    )
    knockout_points: Points = 0
    attendance_points: Points = 0
    shared_knockouts: Literal["split", "full"] = "split"
    tied_places: Literal["higher", "average"] = "higher"

    best: Counting | None = Field(None, description="Only so many of each player's results count")
    drop_worst: Counting | None = Field(None, description="Of the events held, so a missed one is dropped first")
    total: Literal["sum", "mean"] = "sum"
    season_formula: FormulaText = Field("", description="In place of `total`")
    tie_break: Literal["none", "wins", "winnings"] = "none"

    least_events: Counting | None = Field(None, description="To qualify")
    qualifiers: Counting | None = None
    qualifying_points: Points | None = None

    def set_on(self, league: League) -> None:
        if sum(one is not None for one in (self.formula, self.preset, self.table)) > 1:
            raise Malformed("malformed", _("Give a formula, a preset or a table, and only one."), fields=["formula"])
        for name in (self.model_fields_set & set(Rules.model_fields)) - {"epoch", "formula", "preset", "table"}:
            value = getattr(self, name)
            setattr(league, name, hundredths(value) if name in _IN_HUNDREDTHS and value is not None else value)
        if self.preset:
            league.formula = PRESETS[self.preset].formula
            league.season_formula = self.season_formula or PRESETS[self.preset].season_formula
        elif self.table or self.formula is not None:
            league.formula = of_table(self.table) if self.table else self.formula or ""
        league.formula = checked(league.formula)
        league.season_formula = league.season_formula.strip() and checked(league.season_formula, "season_formula")
