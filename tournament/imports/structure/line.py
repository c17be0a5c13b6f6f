"""Reads one row of a structure sheet, once the meanings of its columns are known."""

import re

from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.rows import Row
from tournament.imports.structure import phrases
from tournament.imports.structure.layout import Layout, names_kind
from tournament.imports.structure.phrases import COLOUR_UP, Blinds


class Line:
    """One row of a sheet, or of one half if two are printed side by side. `line["ante"]` is that cell's text."""

    def __init__(self, row: Row, layout: Layout, half: range) -> None:
        self.number = row.number
        self.cells = [(layout.meanings[index], row.cell(index)) for index in half if row.cell(index)]
        self.text = " ".join(cell for _meaning, cell in self.cells)
        header = layout.header or Row(0, ())
        self.headings = {layout.meanings[index]: plain(header.cell(index)) for index in half}
        labels = [row.cell(index) for index in half if names_kind(header.cell(index))]
        labels += [cell for meaning, cell in self.cells[:1] if meaning in ("level", None)]
        self.labelled_break = any(phrases.is_break(label) for label in labels)
        # As when a thousands comma is not in quotes.
        self.spills = bool(header.cells) and any(
            not layout.meanings[index] and row.cell(index) for index in half if index >= len(header.cells)
        )

    def __getitem__(self, meaning: str | None) -> str:
        return " ".join(cell for other, cell in self.cells if other == meaning)

    def blinds(self) -> Blinds | None:
        small = read_whole(self["small_blind"])
        big = read_whole(self["big_blind"])
        if small is not None and big:
            return Blinds(small, big)
        ante_first = bool(re.match(r"(bb )?ante", self.headings.get("blinds", "")))
        blinds = phrases.read_blinds(self["blinds"], ante_first=ante_first)
        return blinds if blinds and blinds.big else None

    def length(self) -> int | None:
        """Returns the row's length in minutes, taking the unit from the column's heading."""
        heading = self.headings.get("minutes", "")
        unit = 3600 if re.search(r"\b(hours?|hrs?|h)\b", heading) else 1 if "sec" in heading else 60
        return phrases.read_length(self["minutes"], 60 if "min" in heading else unit)

    def words(self) -> str:
        """Returns the row's free text, from whichever columns hold it."""
        return " ".join(
            cell
            for meaning, cell in self.cells
            if re.search(r"[^\W\d]{3}", cell)
            and meaning != "colour_up"
            and not is_blank(cell)
            and plain(cell) != "break"
        )

    def blind_cells(self) -> str:
        return self["blinds"] + self["small_blind"] + self["big_blind"]

    def ticked(self, meaning: str) -> bool:
        return not is_blank(self[meaning]) and plain(self[meaning]) not in ("0", "false", "n")

    def colour_up(self) -> bool:
        return self.ticked("colour_up") or bool(COLOUR_UP.search(self.text))
