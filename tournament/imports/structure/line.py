"""Reads one row of a structure sheet, once the meanings of its columns are known."""

import re
from copy import copy
from itertools import chain
from typing import NamedTuple, Self

from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.rows import Row
from tournament.imports.structure import phrases
from tournament.imports.structure.games import Named, plainest
from tournament.imports.structure.headings import BLINDS, LIMITS
from tournament.imports.structure.layout import Layout, names_kind
from tournament.imports.structure.phrases import COLOUR_UP, Blinds


class Cell(NamedTuple):
    meaning: str | None
    text: str
    owner: Named | None  # the games that its heading names


class Line:
    """One row of a sheet, or of one half if two are printed side by side. `line["ante"]` is that cell's text."""

    def __init__(self, row: Row, layout: Layout, half: range) -> None:
        self.number = row.number
        columns = [index for index in half if index not in layout.aside]
        self._all = [Cell(layout.meanings[index], row.cell(index), layout.owners[index]) for index in columns]
        self.cells = [cell for cell in self._all if cell.text]
        self.text = " ".join(cell.text for cell in self.cells)
        self.aside = " ".join(row.cell(index) for index in half if index in layout.aside).strip()
        header = layout.header or Row(0, ())
        self.headings = {layout.meanings[index]: plain(header.cell(index)) for index in columns}
        labels = [row.cell(index) for index in columns if names_kind(header.cell(index))]
        labels += [cell.text for cell in self.cells[:1] if cell.meaning in ("level", None)] + [self["game"]]
        self.labelled_break = any(phrases.is_break(label) for label in labels)
        # As when a thousands comma is not in quotes.
        self.spills = bool(header.cells) and any(
            not layout.meanings[index] and row.cell(index) for index in columns if index >= len(header.cells)
        )

    def __getitem__(self, meaning: str | None) -> str:
        return " ".join(cell.text for cell in self.cells if cell.meaning == meaning)

    def of(self, game: str, *, without_ante: bool = False) -> Self:
        """Returns the row with one game's columns: those that name it, or else a game like it, or else none."""

        def fit(cell: Cell) -> int:
            if not cell.owner:
                return 0 if without_ante and cell.meaning in ("ante", "each_ante") else 1
            alike = plainest(game) in map(plainest, chain(cell.owner.games, *cell.owner.families))
            return 4 if game in cell.owner.games else 3 if cell.owner.covers(game) else 2 * alike

        best = {cell.meaning: cell for cell in sorted(self._all, key=fit) if fit(cell)}
        own = copy(self)
        own.cells = list(best.values())
        return own

    def _pair(self, both: str, small: str, big: str) -> Blinds | None:
        for owner in dict.fromkeys(cell.owner for cell in self.cells):
            cells = {cell.meaning: cell.text for cell in self.cells if cell.owner in (owner, None)}
            low, high = read_whole(cells.get(small, "")), read_whole(cells.get(big, ""))
            if low is not None and high:
                return Blinds(low, high)
            ante_first = bool(re.match(r"(bb )?ante", self.headings.get(both, "")))
            if (pair := phrases.read_blinds(cells.get(both, ""), ante_first=ante_first)) and pair.big:
                return pair
        return None

    def blinds(self) -> Blinds | None:
        return self._pair(*BLINDS)

    def limits(self) -> Blinds | None:
        return limits if (limits := self._pair(*LIMITS)) and limits.small else None

    def stakes(self) -> Blinds | None:
        completion = read_whole(self["bring_in"]) and read_whole(self["small_bet"])
        return self.blinds() or self.limits() or (Blinds(completion, 2 * completion) if completion else None)

    def length(self) -> int | None:
        """Returns the row's length in minutes, taking the unit from the column's heading."""
        heading = self.headings.get("minutes", "")
        unit = 3600 if re.search(r"\b(hours?|hrs?|h)\b", heading) else 1 if "sec" in heading else 60
        return phrases.read_length(self["minutes"], 60 if "min" in heading else unit)

    def words(self) -> str:
        """Returns the row's free text, from whichever columns hold it."""
        return " ".join(
            text
            for meaning, text, _owner in self.cells
            if re.search(r"[^\W\d]{3}", text)
            and meaning != "colour_up"
            and not is_blank(text)
            and plain(text) != "break"
        )

    def stake_cells(self) -> str:
        return "".join(self[meaning] for meaning in (*BLINDS, *LIMITS))

    def ticked(self, meaning: str) -> bool:
        return not is_blank(self[meaning]) and plain(self[meaning]) not in ("0", "false", "n", "non", "nein", "não")

    def colour_up(self) -> bool:
        return self.ticked("colour_up") or bool(COLOUR_UP.search(self.text))
