"""A value other than the default for every declared setting, so that a new setting is tested with no more work."""

from tournament.models import League
from tournament.views.event.settings import setting_controls

_PURCHASE = {"price": 1100, "fee": 200, "chips": 3000, "limit": 2, "through_level": 3}
_BY_KIND = {"int": 3, "money": 70_000, "ints": [3, 2], "purchase": _PURCHASE}
_BY_NAME = {
    "time_bank_resets": [{"players_left": 24, "banks": 6}],
    **dict.fromkeys(("decision_seconds", "first_round_seconds", "second_round_seconds", "time_bank_seconds"), 20),
    "size_steps": [{"players_left": 32, "table_size": 5}, {"players_left": 24, "table_size": 4}],
}


def a_league():
    """The settings of a league's fund are offered only to a venue that has one."""
    return [(League.objects.create(name="Winter", formula="1").pk, "Winter")]


def unusual_settings(*groups, leagues=()):
    return {control["name"]: _unusual(control) for control in setting_controls(leagues) if control["group"] in groups}


def _unusual(control):
    if control["name"] in _BY_NAME:
        return _BY_NAME[control["name"]]
    if control["choices"]:
        return next(value for value, _label in control["choices"] if value != control["default"])
    return not control["default"] if control["kind"] == "bool" else _BY_KIND[control["kind"]]
