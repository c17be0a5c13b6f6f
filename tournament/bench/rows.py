"""The size of a run, and the rows that its cases report."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Size:
    entries: int
    boards: int
    seconds: int
    events: int
    phones: int
    past: int
    year: int

    def samples(self, usual: int) -> int:
        """Returns how often to repeat a measurement. A run of under ten seconds is a quick look, and takes fewer."""
        return max(2, usual * min(self.seconds, 10) // 10)


class Row(NamedTuple):
    measure: str
    figures: str
    result: str
    target: str
    met: bool


def ratio(measure: str, ours: float, other: float, most: float) -> Row:
    """Compares two times, in seconds."""
    figures = f"{ours * 1000:,.1f} / {other * 1000:,.1f} ms"
    return Row(measure, figures, f"{ours / other:.2f}x", f"at most {most}x", ours <= most * other)


def at_most(measure: str, found: float, most: float, unit: str, figures: str = "") -> Row:
    digits = 0 if most >= 100 else 2
    return Row(measure, figures, f"{found:,.{digits}f} {unit}", f"at most {most:,} {unit}", found <= most)


def none(measure: str, faults: list[str], figures: str = "") -> Row:
    return Row(measure, figures, " ".join([str(len(faults)), *faults[:1]]), "none", not faults)


def table(rows: list[Row]) -> str:
    cells = [
        ["Measure", "Figures", "Result", "Target", ""],
        *([*row[:4], ("met" if row.met else "MISSED") if row.target else ""] for row in rows),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
