"""Reads a structure sheet: its levels, breaks and colour-ups."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal

from django.utils.translation import gettext as _

from rules.play.games import AnteKind, Stakes, is_stud
from rules.play.structure import MOST_STAKES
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
from tournament.imports.structure.games import Named, is_limit, named_in
from tournament.imports.structure.headings import MEANINGS, has_stakes, heading_meaning
from tournament.imports.structure.layout import Layout, halves, lay_out
from tournament.imports.structure.lengths import Lengths, Timed
from tournament.imports.structure.line import Line
from tournament.imports.structure.phrases import BREAK
from tournament.imports.structure.stakes import PLAIN, oddities, stakes_in
from tournament.wording.games import game_name

__all__ = ["MEANINGS", "Level", "Structure", "read_structure"]

_MOST_ROWS = 500
_MOST_TEXT = 100_000
_LONGEST_NOTE = 200
_TOTAL = re.compile(r"(?:(?:grand )?totals?|gesamt|summe)\b", re.IGNORECASE)
_LIKE_A_LEVEL = re.compile(r"\d[05k] ?[-/] ?[\d,.]+[0k]\b|^\d+( |$)(?!\w*[a-z])|\d[05] [\d,.]+0\b")
_AFTER_LEVEL = re.compile(
    rf"\b(?:after|end of|follow\w+|après|fin|después|tras|nach|após)(?: \w{{1,3}})? {phrases.LEVEL}s? (\d{{1,3}})"
)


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
    games: tuple[Stakes, ...] = ()  # then the blinds are of the first game that has any, and so is the ante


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
        if not has_stakes(layout.meanings):
            cause = _("No blinds or limits were found. Head a column “Blinds” or “Limits”, or choose it.")
            raise Unreadable("columns_needed", cause)
        parts = halves(layout.meanings, layout.header)
        if columns is None and layout.meanings.count("level") > len(parts):
            raise Unreadable("columns_needed", _("There seem to be tables side by side. Give each its headings."))
        sheet = _Sheet(layout, doubts)
        for half in parts:
            single = [index for index in half if layout.meanings[index] not in (None, "note", "game")]
            refuse_repeats([f"{layout.meanings[index]} {layout.owners[index]}" for index in single])
            sheet.add_table([Line(row, layout, half) for row in layout.body])
        levels = sheet.finish(minutes)
    return Structure(levels, described, doubts.sentences(), grid.text_format, doubts.grid())


def _title(layout: Layout, doubts: Doubts) -> tuple[str, ...]:
    """Returns the games named above the first level, if the sheet has limits or bring-ins."""
    if not {"limits", "small_bet", "bring_in"} & set(layout.meanings):
        return ()
    rows = [*layout.above, *takewhile(lambda row: len(row.cells) == 1, layout.body[:3])]
    rows.sort(key=lambda row: phrases.is_sentence(row.text))
    titles = {row.number: named_in(row.text, limits=True).games for row in rows}
    number = next((number for number, games in titles.items() if any(map(is_limit, games))), None)
    if "bring_in" not in layout.meanings:
        number = number or next((number for number, games in titles.items() if games), None)
    if number is None:
        return ()
    doubts.took(number)
    return titles[number]


class _Sheet:
    """Builds the list of levels and breaks, a row at a time."""

    def __init__(self, layout: Layout, doubts: Doubts) -> None:
        self._doubts = doubts
        self._meanings = layout.meanings
        self._title = _title(layout, doubts)
        self._steps: list[tuple[int, Level]] = []
        self._latest: dict[str, Stakes] = {}  # of each game
        self._label = ""  # the latest level's number, as written
        self._numbers = {1}  # that the next level may have
        self._number: int | None = None
        self._lengths = Lengths(doubts)
        self._first_fault = ""
        for row in layout.above:
            self._add_remark(row.number, row.text)

    def add_table(self, lines: list[Line]) -> None:
        levels = [line for line in lines if line.stakes() and not self._is_prose(line)]
        # Where the games under one number differ in length, each is a level.
        apart = any(
            one.length() and two.length() not in (None, one.length()) and two["level"] in ("", one["level"])
            for one, two in pairwise(levels)
        )
        in_footer = False
        for line in lines:
            below = bool(levels) and line.number > levels[-1].number
            if line in levels and not line.labelled_break:
                self._add_level(line, apart=apart)
            elif line.cells and not (self._steps and not in_footer and self._add_other(line, below=below)):
                in_footer |= below and phrases.is_sentence(line.text)
                self._leave_out(line)
            elif not line.cells and re.search(r"\d", line.aside):
                self._add_remark(line.number, line.aside)

    def _is_prose(self, line: Line) -> bool:
        """Returns whether figures that would pass for blinds are totals, or open a sentence: "50/50 tickets are…"."""
        bare = {"level", "minutes"} & set(self._meanings) and not (line["level"] or line["minutes"])
        rest = line["note"] or line.aside
        opens = phrases.is_sentence(rest) and rest[0].islower() and not phrases.is_break(rest)
        even = (pair := line.stakes()) and not pair.small < pair.big <= 3 * pair.small
        label = line["level"]
        in_words = phrases.is_sentence(label) and not re.match(rf"{phrases.LEVEL}? ?\d", plain(label))
        return bool(_TOTAL.match(line.text) or in_words or (opens and (bare or even)))

    def _add_other(self, line: Line, *, below: bool) -> bool:
        """Adds a row that is not a level, if it is a break, a colour-up, or the number beside a level's games."""
        if _TOTAL.match(line.text) or not self._belongs_here(line.text):
            return False
        ticked = line.ticked("break") and not re.search("[1-9]", line.stake_cells())
        in_columns = line.labelled_break and len(line.cells) > 1 and not phrases.is_sentence(line.text)
        if ticked or in_columns or phrases.is_break(line.text, below=below):
            self._add_break_row(line)
        elif line.colour_up() and not (phrases.is_sentence(line.text) and (below or not re.search(r"\d", line.text))):
            if length := line.length() or phrases.length_in(line.text):
                self._add_break(line.number, length, line.words(), colour_up=True)
            else:
                self._amend(line.words(), colour_up=True)
        elif "game" in self._meanings and not self._label and phrases.level_number(line["level"]) and not line.words():
            self._join(line, ())
        else:
            return False
        self._doubts.took(line.number)
        return True

    def _leave_out(self, line: Line) -> None:
        if re.search(r"\d", line.stake_cells()) and len(line.cells) > 1 and not line.stakes():
            said = {"text": excerpt(line.text)}
            cause = _("The blinds in “%(text)s” cannot be read, so the row was left out.") % said
            self._first_fault = self._first_fault or at_row(line.number, cause)
            self._doubts.at(line.number, cause)
        else:
            self._add_remark(line.number, line.text)

    def _add_remark(self, row: int, text: str) -> None:
        """Notes any level length in a row of free text, and warns if the row may hold something that was missed."""
        self._lengths.stated += [(minutes, row, len(self._steps)) for minutes in phrases.level_lengths(text)]
        # A title needs no warning, unless it could be a level, or tells of breaks or of a length that is not used.
        timed = phrases.length_in(text) and not phrases.level_lengths(text)
        if self._steps or timed or BREAK.search(text) or _LIKE_A_LEVEL.search(plain(text)):
            self._doubts.at(row, _("“%(text)s” was not read as a level or a break.") % {"text": excerpt(text)})

    def _belongs_here(self, text: str) -> bool:
        """Returns False for a footnote about another level, such as "Dinner after level 6" below level 20."""
        named = _AFTER_LEVEL.search(plain(text))
        return not named or int(named[1]) == self._number

    def _add_level(self, line: Line, *, apart: bool) -> None:
        beside_others = self._steps and not apart and "level" in self._meanings and line["level"] in ("", self._label)
        if beside_others and line["game"] and named_in(line["game"], limits=True) == Named():
            cause = _("“%(text)s” is not a known game, so the row was left out.")
            self._doubts.at(line.number, cause % {"text": excerpt(line["game"])})
            return
        games = stakes_in(line, self._title, self._doubts)
        length = line.length()
        if length is None and phrases.OPEN_ENDED.match(line["minutes"]):
            self._lengths.open_ended.add(line.number)
        elif length is None and not is_blank(line["minutes"]):
            self._doubts.at(line.number, _("“%(text)s” is not a length.") % {"text": excerpt(line["minutes"])})
        elif length and (length > 240 or re.fullmatch(r"0?[1-4]:\d\d", line["minutes"])):
            self._doubts.at(line.number, _("The length was read as %(minutes)d minutes.") % {"minutes": length})
        before = next((step.games for _row, step in reversed(self._steps) if step.games), ())
        for stakes in games:
            last = self._latest.get(stakes.game)
            for cause in oddities(stakes, last, next_level=last in before, spills=line.spills):
                self._doubts.at(line.number, cause)
            self._latest[stakes.game] = stakes
        if before and games[0].game == PLAIN and not line["game"] and len(games) == 1 and is_limit(before[0].game):
            self._doubts.at(line.number, _("The row has no limits, so it was read as no-limit hold'em."))
        if line["game"] and not apart and self._shares_the_level(line, games):
            self._join(line, games)
        else:
            self._label = ""
            self._steps.append((line.number, Level("level")))
            self._join(line, games, first=True)
        self._add_aftermath(line)

    def _shares_the_level(self, line: Line, games: Sequence[Stakes]) -> bool:
        if not self._steps or "level" not in self._meanings or not (level := self._steps[-1][1]).games:
            return False
        repeats = {stakes.game for stakes in games} & {stakes.game for stakes in level.games}
        if repeats or (line["level"] and self._label not in ("", line["level"])):
            return False
        if line.length() and level.minutes:
            self._doubts.add(_("Games with the same number and length were read as one level, not as one level each."))
        return True

    def _join(self, line: Line, games: Sequence[Stakes], *, first: bool = False) -> None:
        """Adds a row's games to the latest level, with its number, start and length, which any one row may give."""
        if not self._label and (line["level"] or (first and not line["game"])):
            self._check_number(line)
        self._label = self._label or line["level"]
        if (start := phrases.time_of_day(line["start"])) is not None:
            self._lengths.starts.setdefault(len(self._steps) - 1, start)
        row, level = self._steps[-1]
        self._steps[-1] = row, replace(level, games=(*level.games, *games), minutes=level.minutes or line.length() or 0)
        self._doubts.took(line.number)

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

    def _check_number(self, line: Line) -> None:
        number = phrases.level_number(line["level"])
        again = number == self._number and (line["game"] or re.search(r"\d[ -]?[b-j]$", plain(line["level"])))
        if number is not None and number not in self._numbers and not again:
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
        figures = (None, "level", "minutes", "start")
        rest = [text for meaning, text, _owner in line.cells if meaning not in figures or phrases.is_break(text)]
        in_words = phrases.length_in(" ".join(cell.text for cell in line.cells if cell.meaning != "start"))
        length = (
            line.length() or in_words or phrases.break_length(" ".join(c for c in rest if plain(c) not in ("0", "-")))
        )
        if in_words and in_words != length:
            self._doubts.at(
                line.number, _("The break has two lengths, and %(minutes)d was taken.") % {"minutes": length}
            )
        if (start := phrases.time_of_day(line["start"])) is not None:
            self._lengths.starts[len(self._steps)] = start
        self._add_break(line.number, length, line.words(), line.colour_up())

    def _add_break(self, row: int, minutes: int | None, note: str, colour_up: bool) -> None:
        if minutes and minutes > 180:
            self._doubts.at(row, _("The length was read as %(minutes)d minutes.") % {"minutes": minutes})
        before_row, before = self._steps[-1]
        if before.kind == "break":
            self._doubts.at(row, _("This break follows another."))
        elif before.colour_up:  # chips are changed during the break
            self._steps[-1] = (before_row, replace(before, colour_up=False))
            colour_up = True
        self._steps.append((row, Level("break", minutes=minutes or 0)))
        self._amend(note, colour_up=colour_up)

    def _amend(self, note: str, *, colour_up: bool) -> None:
        """Adds a note or a colour-up to the latest level or break."""
        row, step = self._steps[-1]
        note = " ".join(f"{step.note} {note}".split())[:_LONGEST_NOTE].rstrip()
        self._steps[-1] = row, replace(step, note=note, colour_up=step.colour_up or colour_up)

    def finish(self, minutes: int | None) -> list[Level]:
        """Returns the levels and breaks, with a length filled in for each that has none."""
        if not self._steps:
            raise Unreadable("empty", self._first_fault or _("This sheet lists no levels."))
        if len(self._steps) > _MOST_ROWS:
            raise over_the_limit(_("A structure takes up to %(most)s levels and breaks."), _MOST_ROWS)
        if sum(len(step.games) for _row, step in self._steps) > MOST_STAKES:
            raise over_the_limit(_("A structure takes up to %(most)s games over all its levels."), MOST_STAKES)
        if absent := [game_name(game) for game in self._title if game not in self._latest]:
            self._doubts.add(_("The title names games that have no figures: %(games)s.") % {"games": ", ".join(absent)})
        lengths = self._lengths.of([Timed(row, bool(step.games), step.minutes) for row, step in self._steps], minutes)
        named = set(self._latest) != {PLAIN}
        return [_finished(step, length, named=named) for (_row, step), length in zip(self._steps, lengths, strict=True)]


def _finished(level: Level, minutes: int, *, named: bool) -> Level:
    """Gives a level the blinds and ante of its games, and drops the games of a sheet that is all no-limit hold'em."""
    blinds = next((stakes for stakes in level.games if stakes.big_blind), Stakes(PLAIN))
    ante = next((stakes for stakes in level.games if stakes.ante), Stakes(PLAIN))
    return replace(
        level,
        minutes=minutes,
        small_blind=blinds.small_blind,
        big_blind=blinds.big_blind,
        ante=ante.ante,
        ante_kind="each" if is_stud(ante.game) else ante.ante_kind,
        games=level.games if named else (),
    )
