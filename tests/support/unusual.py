"""A value other than the default for every declared setting, so that a new setting is tested with no more work."""

from tournament.views.event.settings import setting_controls

_PURCHASE = {"price": 1100, "fee": 200, "chips": 3000, "limit": 2, "through_level": 3}
_BY_KIND = {"int": 3, "money": 70_000, "ints": [3, 2], "purchase": _PURCHASE}


def unusual_settings(*groups):
    return {control["name"]: _unusual(control) for control in setting_controls() if control["group"] in groups}


def _unusual(control):
    if control["choices"]:
        return next(value for value, _label in control["choices"] if value != control["default"])
    return not control["default"] if control["kind"] == "bool" else _BY_KIND[control["kind"]]
