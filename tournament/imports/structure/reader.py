"""Reads a structure sheet: its levels, breaks and colour-ups."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from django.utils.translation import gettext as _

from rules.play.games import AnteKind
from tournament.imports.sheet.columns import describe, note_scales, refuse_repeats
from tournament.imports.sheet.figures import is_blank, plain
from tournament.imports.sheet.grid import Grid, Options, read_grid
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import (
    Column,
    Doubts,
    SeenRow,
    TextFormat,
    Unreadable,
    at_row,
    excerpt,
    naming,
    showing,
)
from tournament.imports.structure import phrases
from tournament.imports.structure.layout import ANTES, MEANINGS, halves, has_blinds, heading_meaning, lay_out
from tournament.imports.structure.line import Line
from tournament.imports.structure.phrases import BREAK, Blinds

__all__ = ["MEANINGS", "Level", "Structure", "read_structure"]

_MOST_ROWS = 500
_MOST_TEXT = 100_000
_LONGEST_NOTE = 200
_USUAL_BREAK = 15
_TOTAL = re.compile(r"(grand )?totals?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Level:
    kind: Literal["level", "break"]
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    ante_kind: AnteKind = "big_blind"
    minutes: int = 0
    colour_up: bool = False  # during this break, or at the end of this level
    note: str = ""


@dataclass(frozen=True, slots=True)
class Structure:
    levels: list[Level]
    columns: list[Column]
    warnings: list[str]
    text_format: TextFormat
    grid: list[SeenRow]


def read_structure(
    data: bytes | str,
    minutes: int | None = None,
    columns: Sequence[str | None] | None = None,
    options: Options | None = None,
) -> Structure:
    """Reads a structure sheet.

    `minutes` is the length of any level that the sheet gives no length. `columns` gives each column's meaning by
    position, in place of what the headings say.
    """
    doubts = Doubts()
    grid = read_grid(data, options, doubts, heading_meaning, rises=True)
    with naming(grid.text_format), doubts.watching(grid.rows):
        return _structure(grid, minutes, columns, options.header if options else None, doubts)


def _structure(
    grid: Grid, minutes: int | None, columns: Sequence[str | None] | None, marked: int | None, doubts: Doubts
) -> Structure:
    rows = grid.rows
    if len(rows) > _MOST_ROWS:
        raise over_the_limit(_("A structure sheet takes up to %(most)s rows. Keep just the levels."), _MOST_ROWS)
    if sum(len(row.text) + len(row.cells) for row in rows) > _MOST_TEXT:
        raise over_the_limit(_("A structure sheet takes up to %(most)s characters. Keep just the levels."), _MOST_TEXT)
    layout = lay_out(rows, columns, marked, doubts)
    described = describe(layout.header, layout.body, layout.meanings)
    note_scales(layout.header, layout.meanings, doubts)
    with showing(described):
        if not has_blinds(layout.meanings):
            raise Unreadable("columns_needed", _("No blinds were found. Head a column “Blinds”, or choose it."))
        if columns is None and layout.meanings.count("level") > len(halves(layout.meanings)):
            raise Unreadable("columns_needed", _("There seem to be tables side by side. Give each its headings."))
        sheet = _Sheet(doubts)
        for row in layout.above:
            sheet.add_remark(row.number, row.text)
        for half in halves(layout.meanings):
            refuse_repeats([layout.meanings[index] for index in half if layout.meanings[index] != "note"])
            for row in layout.body:
                sheet.add(Line(row, layout, half))
        levels = sheet.finish(minutes)
    return Structure(levels, described, doubts.sentences(), grid.text_format, doubts.grid())


class _Sheet:
    """Builds the list of levels and breaks, a row at a time."""

    def __init__(self, doubts: Doubts) -> None:
        self._doubts = doubts
        self._steps: list[tuple[int, Level]] = []
        self._last: Level | None = None
        self._numbers = {1}  # that the next level may have
        self._number: int | None = None
        self._stated: list[tuple[int, int, int]] = []  # lengths given in words: minutes, row and steps before
        self._first_fault = ""

    def add(self, line: Line) -> None:
        if not line.cells:
            return
        blinds = line.blinds()
        ticked_break = line.ticked("break") and not re.search("[1-9]", line.blind_cells())
        if _TOTAL.match(line.text):  # its sums would pass for blinds
            self.add_remark(line.number, line.text)
        elif blinds and not line.labelled_break:
            self._add_level(line, blinds)
        elif self._last and (ticked_break or phrases.is_break(line.text)) and self._belongs_here(line.text):
            self._add_break_row(line)
        elif self._last and line.colour_up() and self._belongs_here(line.text):
            self._doubts.took(line.number)
            if length := line.length() or phrases.length_in(line.text):
                self._add_break(line.number, length, line.words(), colour_up=True)
            else:
                self._amend(line.words(), colour_up=True)
        elif re.search(r"\d", line.blind_cells()) and len(line.cells) > 1:
            cause = _("The blinds in “%(text)s” cannot be read, so the row was left out.") % {
                "text": excerpt(line.text)
            }
            self._first_fault = self._first_fault or at_row(line.number, cause)
            self._doubts.at(line.number, cause)
        else:
            self.add_remark(line.number, line.text)

    def add_remark(self, row: int, text: str) -> None:
        """Notes any level length in a row of free text, and warns if the row may hold something that was missed."""
        self._stated += [(minutes, row, len(self._steps)) for minutes in phrases.level_lengths(text)]
        # A title needs no warning, unless it could be a level, or tells of breaks or of a length that is not used.
        timed = phrases.length_in(text) and not phrases.level_lengths(text)
        if (
            self._last
            or timed
            or BREAK.search(text)
            or re.search(r"\d0 ?[-/] ?\d+0\b|^\d+( |$)(?!\w*[a-z])", plain(text))
        ):
            self._doubts.at(row, _("“%(text)s” was not read as a level or a break.") % {"text": excerpt(text)})

    def _belongs_here(self, text: str) -> bool:
        """Returns False for a footnote about another level, such as "Dinner after level 6" below level 20."""
        named = re.search(r"\b(?:after|end of|following) (?:level|round)s? (\d{1,3})", plain(text))
        return not named or int(named[1]) == self._number

    def _add_level(self, line: Line, blinds: Blinds) -> None:
        ante, kind = self._ante(line, blinds)
        length = line.length()
        if length is None and not is_blank(line["minutes"]):
            self._doubts.at(line.number, _("“%(text)s” is not a length.") % {"text": excerpt(line["minutes"])})
        elif length and (length > 240 or re.fullmatch(r"0?[1-4]:\d\d", line["minutes"])):
            self._doubts.at(line.number, _("The length was read as %(minutes)d minutes.") % {"minutes": length})
        level = Level("level", blinds.small, blinds.big, ante, kind, length or 0)
        self._check_number(line)
        for cause in _oddities(level, self._last, guessed=blinds.guessed, spills=line.spills):
            self._doubts.at(line.number, cause)
        self._steps.append((line.number, level))
        self._last = level
        self._add_aftermath(line)

    def _add_aftermath(self, line: Line) -> None:
        """Adds the break or note that is written on a level's own row."""
        note = line["note"]
        pause = line["break"]
        if line.ticked("break"):
            length = phrases.read_length(pause) or phrases.break_length(pause)
            self._add_break(
                line.number, length, note if phrases.read_length(pause) else f"{pause} {note}", line.colour_up()
            )
        elif phrases.is_break(note) and self._belongs_here(note):
            self._add_break(line.number, phrases.break_length(note), note, line.colour_up())
            if re.search(r"\bbreak\b[^.;,]*\b(?:before|prior)\b", plain(note)):
                self._doubts.at(line.number, _("The break was put after this level. Check its place."))
        else:
            if BREAK.search(note):
                self._doubts.at(line.number, _("“%(text)s” was kept as a note, not a break.") % {"text": excerpt(note)})
            elif phrases.length_in(note):
                self._doubts.at(line.number, _("The length in “%(text)s” was not used.") % {"text": excerpt(note)})
            self._amend("" if is_blank(note) else note, colour_up=line.colour_up())

    def _ante(self, line: Line, blinds: Blinds) -> tuple[int, AnteKind]:
        given = [("ante", blinds.ante)] if blinds.ante else []
        for meaning in ANTES:
            same = meaning != "each_ante" and plain(line[meaning]) == "bb"
            ante = blinds.big if same else phrases.read_ante(line[meaning])
            if ante is None:
                self._doubts.at(
                    line.number, _("“%(text)s” is not an ante, and was left out.") % {"text": excerpt(line[meaning])}
                )
            elif ante:
                given.insert(0, (meaning, ante))
        if not given:
            return 0, "big_blind"
        meaning, ante = given[0]
        if any(other != ante for _meaning, other in given):
            self._doubts.at(line.number, _("There are two antes, and %(ante)d was taken.") % {"ante": ante})
        if meaning == "each_ante":
            return ante, "each"
        said = f"{line['blinds']} {line['ante']} {line.headings.get('blinds', '')}"
        if meaning == "ante" and re.search(r"\bbutton ?ante", plain(f"{said} {line.headings.get('ante', '')}")):
            return ante, "button"
        if meaning == "big_blind_ante" or ante >= blinds.big or phrases.names_big_blind_ante(said):
            return ante, "big_blind"
        if ante * 2 >= blinds.big:
            self._doubts.at(line.number, _("The sheet does not say who pays the ante. The big blind was assumed."))
            return ante, "big_blind"
        if ante * 3 > blinds.big:
            self._doubts.at(line.number, _("The sheet does not say who pays the ante. Each player was assumed."))
        return ante, "each"

    def _check_number(self, line: Line) -> None:
        number = phrases.level_number(line["level"])
        if number is not None and number not in self._numbers:
            self._doubts.at(
                line.number,
                _("A level is numbered %(number)d where %(expected)d was expected. The sheet's order was kept.")
                % {"number": number, "expected": min(self._numbers)},
            )
        self._number = min(self._numbers) if number is None else number
        self._numbers = {self._number + 1}

    def _add_break_row(self, line: Line) -> None:
        if (number := phrases.level_number(line["level"])) in self._numbers:  # some sheets number their breaks
            self._numbers.add(number + 1)
        rest = [
            cell for meaning, cell in line.cells if meaning not in (None, "level", "minutes") or phrases.is_break(cell)
        ]
        in_words = phrases.length_in(line.text)
        length = (
            line.length() or in_words or phrases.break_length(" ".join(c for c in rest if plain(c) not in ("0", "-")))
        )
        if in_words and in_words != length:
            self._doubts.at(
                line.number, _("The break has two lengths, and %(minutes)d was taken.") % {"minutes": length}
            )
        self._add_break(line.number, length, line.words(), line.colour_up())

    def _add_break(self, row: int, minutes: int | None, note: str, colour_up: bool) -> None:
        if minutes is None:
            minutes = _USUAL_BREAK
            self._doubts.at(
                row, _("The break has no length, so %(minutes)d minutes were assumed.") % {"minutes": minutes}
            )
        elif minutes > 180:
            self._doubts.at(row, _("The length was read as %(minutes)d minutes.") % {"minutes": minutes})
        before_row, before = self._steps[-1]
        if before.kind == "break":
            self._doubts.at(row, _("This break follows another."))
        elif before.colour_up:  # chips are changed during the break
            self._steps[-1] = (before_row, replace(before, colour_up=False))
            colour_up = True
        self._steps.append((row, Level("break", minutes=minutes)))
        self._amend(note, colour_up=colour_up)

    def _amend(self, note: str, *, colour_up: bool) -> None:
        """Adds a note or a colour-up to the latest level or break."""
        row, step = self._steps[-1]
        note = " ".join(f"{step.note} {note}".split())[:_LONGEST_NOTE].rstrip()
        self._steps[-1] = row, replace(step, note=note, colour_up=step.colour_up or colour_up)

    def finish(self, minutes: int | None) -> list[Level]:
        """Returns the levels and breaks, with a length filled in for each level that has none."""
        if not self._last:
            raise Unreadable("empty", self._first_fault or _("This sheet lists no levels."))
        if minutes is not None and not 0 < minutes <= 24 * 60:
            raise Unreadable("minutes_needed", _("A level lasts from 1 to 1,440 minutes."))
        lengths = [step.minutes for _row, step in self._steps if step.kind == "level" and step.minutes]
        if not lengths:
            minutes = self._stated_length(minutes)
        elif len(lengths) > 3 and all(later > earlier for earlier, later in pairwise(lengths)):
            self._doubts.add(_("Every level is longer than the last. Check that the lengths are not running totals."))
        levels = []
        previous = lengths[0] if lengths else 0
        for row, step in self._steps:
            self._doubts.took(row)
            if not step.minutes:
                step = replace(step, minutes=minutes or previous)
                if lengths:
                    self._doubts.at(
                        row,
                        _("The level has no length, so %(minutes)d minutes were assumed.") % {"minutes": step.minutes},
                    )
            previous = step.minutes if step.kind == "level" else previous
            levels.append(step)
        return levels

    def _stated_length(self, minutes: int | None) -> int:
        """Returns the level length for a sheet with no column of lengths.

        That is `minutes`, or else the one length named above or below the levels. A remark between two levels is not
        used, because it may apply to only some of them.
        """
        whole_sheet = all(before in (0, len(self._steps)) for _length, _row, before in self._stated)
        if minutes is None and whole_sheet and len({length for length, _row, _before in self._stated}) == 1:
            minutes, row, _before = self._stated[0]
            self._doubts.at(row, _("Every level was given the %(minutes)d minutes named here.") % {"minutes": minutes})
        if minutes is None:
            raise Unreadable("minutes_needed", _("The sheet does not say how long a level lasts. Give the minutes."))
        for length, row, _before in self._stated:
            if length != minutes:
                self._doubts.at(
                    row,
                    _("The sheet names %(length)d minutes, but %(minutes)d were used.")
                    % {"length": length, "minutes": minutes},
                )
        return minutes


def _oddities(level: Level, last: Level | None, *, guessed: bool, spills: bool) -> list[str]:
    """Returns a warning for each thing about a level that suggests a misreading or a typing mistake."""
    small = level.small_blind
    big = level.big_blind
    checks = [
        (guessed, _("The figures can be read in two ways, and were read as blinds of %(blinds)s.")),
        (spills, _("There are more cells than headings. Check the blinds, read as %(blinds)s.")),
        (small > big, _("The small blind is more than the big blind: %(blinds)s.")),
        (big > 3 * small, _("The small blind is less than a third of the big blind: %(blinds)s.")),
        (level.ante > big, _("The ante is more than the big blind.")),
        (0 < level.ante * 20 < big, _("The ante is very small beside blinds of %(blinds)s.")),
    ]
    if last:
        checks += [
            (small < last.small_blind or big < last.big_blind, _("The blinds fall to %(blinds)s.")),
            (big > 3 * last.big_blind, _("The blinds more than treble, to %(blinds)s.")),
            (
                (level.ante < last.ante and level.ante_kind == last.ante_kind) or last.ante > level.ante == 0,
                _("The ante falls or stops."),
            ),
            (min(level.ante, last.ante) > 0 and level.ante_kind != last.ante_kind, _("The kind of ante changes here.")),
        ]
    return [cause % {"blinds": f"{small:,}/{big:,}"} for odd, cause in checks if odd]
