"""The parts of commands' bodies that are made from the declared settings."""

from typing import TYPE_CHECKING, Any

from django.db.models import Model
from pydantic import Field, create_model

from rules.money import payouts
from tournament.engine.bodies import Body
from tournament.inputs import Strict
from tournament.models import Tournament, settings
from tournament.models.setting import settings_in
from tournament.models.settings import HouseColumn
from tournament.models.shot_clock import ShotClockRules


def _body(name: str, base: type[Strict], *groups: type[Model]) -> Any:
    fields: dict[str, Any] = {
        one.sent_as: (
            one.accepts,
            Field(one.default, title=str(one.setting.label), description=str(one.setting.help) or None),
        )
        for one in settings_in(*groups)
    }
    return create_model(name, __base__=base, **fields)


if TYPE_CHECKING:  # a type checker cannot follow classes that are made at run time

    class FloorOptions(Body): ...

    class GameOptions(Body): ...

    class Stakes(Body): ...

    class PayoutRule(Strict): ...

else:
    FloorOptions = _body(
        "FloorOptions", Body, settings.FloorRules, settings.StructureRules, settings.GameRules, ShotClockRules
    )
    GameOptions = _body("GameOptions", Body, settings.GameRules)
    Stakes = _body("Stakes", Body, settings.Stakes)
    PayoutRule = _body("PayoutRule", Strict, settings.PrizeRules)


def fixed_by(what: str) -> list[str]:
    """Returns the names of the stakes that cannot change after the first entry, or after a deal."""
    return [one.name for one in settings_in(settings.Stakes) if one.setting.fixed_by == what]


def game_options_in(body: GameOptions) -> dict[str, object]:
    """Returns those of the games' settings that a body gives."""
    return body.model_dump(include={one.name for one in settings_in(settings.GameRules)}, exclude_unset=True)


def set_payout_rule(tournament: Tournament, rule: PayoutRule) -> None:
    """Makes the ladder follow the pool by this rule, in place of any fixed prizes."""
    for one in settings_in(settings.PrizeRules):
        setattr(tournament, one.name, getattr(rule, one.sent_as))
    if tournament.house_table:
        tournament.house_table = stored_house_table(tournament.house_table)
    tournament.prizes = None


def stored_house_table(table: list[HouseColumn]) -> list[dict[str, object]]:
    """Checks each column's shares, and returns the columns with the smallest field first."""
    for column in table:
        payouts.check_column(payouts.HouseColumn(column.up_to, tuple(column.shares)))
    return [column.model_dump() for column in sorted(table, key=lambda column: column.up_to)]
