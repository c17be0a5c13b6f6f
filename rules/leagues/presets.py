"""Well-known ways to give points, as formulas. A league stores the text, so a change here moves no old standings."""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Preset(NamedTuple):
    formula: str
    season_formula: str = ""


PRESETS = {
    "linear": Preset("n - r + 1"),
    "pub": Preset("if(r <= 8, lswitch(r, 125, 100, 75, 50, 40, 30, 20, 10) + n, if(r <= 16, max(n, 10), 10))"),
    "scaled": Preset("lswitch(r, 10000, 7000, 5000, 4000, 3000, 2500, 2000, 1500, 1000, 500) * (1 + n / 100)"),
    "neau": Preset("sqrt(n * if(bc > 0, bc * bc / tc, 1)) / (r + 1)"),
    "pokerstars": Preset("if(r = 1 or r * 100 <= n * 15, 10 * sqrt(n / r) * (1 + log10(bc - br + 0.25)), 0)"),
    "wsop_online": Preset("log10(max(pp, 1)) / sqrt(r / n)"),
    "card_player": Preset(
        'assign("place", lswitch(r, 120, 100, 80, 60, 50, 40, 30, 20, 10, 0))\n'
        'assign("price", (bc >= 300) + (bc >= 1000) + (bc >= 2500) + (bc >= 10000) + (bc >= 25000))\n'
        'assign("field", if(n >= 400, 4 + (n >= 2000) + (n >= 4000), if(n >= 60, round(n / 100, 1))))\n'
        "place * price * field"
    ),
    "director": Preset("log((n + 1) / r)", "100 * (1 - exp(-average(scores)))"),
}

_TABLE = re.compile(r"lswitch\(r((?:, -?[0-9]+(?:\.[0-9]{1,2})?)+)\)")


def of_table(points: Sequence[float]) -> str:
    """Returns the formula for points by place. The last of them goes to every lower place too."""
    return "lswitch(r, {})".format(", ".join(f"{one:.2f}".rstrip("0").rstrip(".") for one in points))


def table_in(formula: str) -> list[float] | None:
    found = _TABLE.fullmatch(formula)
    return [float(one) for one in found[1].split(",")[1:]] if found else None
