"""Finds the header of a structure sheet, what each column holds, and any tables printed side by side."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.imports.sheet.columns import (
    Meanings,
    Vocabulary,
    chosen,
    find_header,
    join_headings,
    keep_first,
    marked_header,
    width,
    without_reprints,
)
from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.sheet.rows import Row
from tournament.imports.structure import pasted
from tournament.imports.structure.phrases import (
    BREAK,
    COLOUR_UP,
    length_in,
    level_number,
    read_ante,
    read_blinds,
    read_length,
)

MEANINGS = {
    "level": gettext_lazy("Level"),
    "blinds": gettext_lazy("Both blinds"),
    "small_blind": gettext_lazy("Small blind"),
    "big_blind": gettext_lazy("Big blind"),
    "ante": gettext_lazy("Ante, of the kind its size suggests"),
    "big_blind_ante": gettext_lazy("Big blind ante"),
    "each_ante": gettext_lazy("Ante from each player"),
    "minutes": gettext_lazy("Minutes"),
    "break": gettext_lazy("Break after the level"),
    "colour_up": gettext_lazy("Colour-up"),
    "note": gettext_lazy("Note"),
}
ANTES = ("big_blind_ante", "each_ante", "ante")
HEADINGS = Vocabulary(
    {
        "level": "level, levels, lvl, lv, level number, level no, level #, round, rd, #, no, stufe, niveau, nivel",
        "blinds": "blinds, blind, sb/bb, small/big, small/big blind, small/big blinds, blind level, blind levels, "
        "sb/bb/ante, ciegas, blindes",
        "small_blind": "small blind, sb, small, small blinds, sm blind, little blind, blinds small, ciega pequeña, "
        "petite blinde",
        "big_blind": "big blind, bb, big, big blinds, large blind, blinds big, ciega grande, grosse blinde",
        "ante": "ante, antes, button ante",
        "big_blind_ante": "bb ante, big blind ante, bba, bb antes, ante (bb), ante (big blind), ante (bba), big ante",
        "each_ante": "ante (each), ante each player, ante per player, each ante, player ante",
        "minutes": "minutes, duration, length, mins, min, level length, level duration, level time, level minutes, "
        "time (min), time (mins), time (minutes), round length, hours, seconds, dauer, minuten, durée, duración, time",
        "break": "break, breaks, break after, break minutes, break length, break time, pause",
        "colour_up": "colour up, color up, chip up, chip race, race off, remove, remove chips",
        "note": "note, notes, comment, comments, remarks, after level, info, description",
        # Known, so that they are neither taken for part of another heading nor asked about.
        "other": "start, starts, start time, end, end time, elapsed, elapsed time, total time, running time, clock, "
        "limit, limits, stakes, betting limits, bring in, small bet, big bet, game, type, kind, day, "
        "average stack, avg stack, stack, chips, big blinds left, starting bbs, bbs, m, cost per round",
    }
)
# These head one column in a spreadsheet, but two when they are words in a pasted line.
_COMBINED = re.compile(r"blinds? ?(?:[/&+]|and) ?(?:bb )?antes?|(?:bb )?antes? ?(?:[/&+]|and) ?(?:blinds?|sb/bb)")


@dataclass(frozen=True, slots=True)
class Layout:
    """A sheet divided into the rows above its header, the header and the body, with each column's meaning."""

    above: list[Row]
    header: Row | None
    body: list[Row]
    meanings: Meanings


def heading_meaning(heading: str) -> str | None:
    return "blinds" if _COMBINED.fullmatch(plain(heading)) else HEADINGS.meaning(heading)


def lay_out(rows: list[Row], columns: Sequence[str | None] | None, marked: int | None, doubts: Doubts) -> Layout:
    spaced = all(len(row.cells) == 1 for row in rows)
    above, header, body = _from_spaces(rows, marked, doubts) if spaced else _split(rows, marked)
    doubts.saw(body, header)
    if header:
        body = without_reprints(header, body, heading_meaning)
    if columns is not None:
        return Layout(above, header, body, chosen(columns, width(header, body), MEANINGS))
    meanings = _by_heading(header, body, doubts) if header else _by_content(body, doubts)
    for index, meaning in enumerate(meanings):
        remarks = [row.cell(index) for row in body if _is_level(row)]
        if meaning or (header and names_kind(header.cell(index))):
            continue
        if any(BREAK.search(text) or COLOUR_UP.search(text) for text in remarks):
            meanings[index] = "note"
    return Layout(above, header, body, meanings)


def names_kind(heading: str) -> bool:
    """Returns whether a heading is that of a column which marks each row as a level or a break."""
    return plain(heading) in ("type", "kind")


def has_blinds(meanings: Sequence[str | None]) -> bool:
    return "blinds" in meanings or ("small_blind" in meanings and "big_blind" in meanings)


def halves(meanings: Meanings) -> list[range]:
    """Returns the range of columns of each table, since a sheet may print several side by side."""
    first = next((meaning for meaning in meanings if meaning), None)
    starts = [0]
    for index, meaning in enumerate(meanings):
        if meaning == first and has_blinds(meanings[starts[-1] : index]) and has_blinds(meanings[index:]):
            starts.append(index)
    return [range(start, end) for start, end in pairwise([*starts, len(meanings)])]


def _is_level(row: Row) -> bool:
    figures = sum(bool(read_whole(cell)) for cell in row.cells)
    return any(read_blinds(cell) for cell in row.cells) or figures > 2 or figures == len(row.cells) == 2


def _split(rows: list[Row], marked: int | None) -> tuple[list[Row], Row | None, list[Row]]:
    if marked is not None:
        at = marked_header(rows, marked)
        return ([], None, rows) if at is None else (rows[:at], rows[at], rows[at + 1 :])
    first = next((index for index, row in enumerate(rows) if _is_level(row) and len(row.cells) > 1), len(rows))
    at = find_header(rows[:first], heading_meaning)
    if at is None:  # a title can hold figures too
        at = find_header([Row(row.number, ()) if _is_level(row) else row for row in rows], heading_meaning)
    if (
        at is None
        or (len(rows[at].cells) < 2 and heading_meaning(rows[at].text) != "blinds")
        or ({heading_meaning(cell) for cell in rows[at].cells} <= {None, "break", "colour_up"})
    ):
        return [], None, rows
    above = rows[:at]
    header = rows[at]
    body = rows[at + 1 :]
    if body and _is_heading_row(body[0]):
        return above, join_headings(header, body[0], heading_meaning), body[1:]
    if above and _is_heading_row(above[-1]):
        return above[:-1], join_headings(above[-1], header, heading_meaning), body
    return above, header, body


def _is_heading_row(row: Row) -> bool:
    if re.search(r"\d", row.text) or BREAK.search(row.text):
        return False
    return len(row.cells) > 1 and any(heading_meaning(cell) or cell.startswith(("(", "[")) for cell in row.cells)


def _from_spaces(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[list[Row], Row | None, list[Row]]:
    for at, row in enumerate(rows):
        if marked in (None, row.number) and (header := _spaced_header(row)):
            meanings = [heading_meaning(cell) for cell in header.cells]
            parts = [meanings[half.start : half.stop] for half in halves(meanings)]
            body = [_spaced_header(line) or pasted.under_headings(line, parts, doubts) for line in rows[at + 1 :]]
            return rows[:at], header, body
    above, header, body = _split(rows, marked or 0)
    return above, header, pasted.without_headings(body, doubts)


def _spaced_header(row: Row) -> Row | None:
    if re.search(r"\d", row.text):
        return None
    cells = tuple(pasted.split_heading(row.text, HEADINGS))
    meanings = [heading_meaning(cell) for cell in cells]
    return Row(row.number, cells) if has_blinds(meanings) and meanings.count(None) * 2 < len(meanings) else None


def _values(body: list[Row], index: int) -> list[str]:
    return [row.cell(index) for row in body if not is_blank(row.cell(index))]


def _by_heading(header: Row, body: list[Row], doubts: Doubts) -> Meanings:
    levels = [row for row in body if _is_level(row)]
    meanings = [heading_meaning(header.cell(index)) for index in range(width(header, body))]
    for index, meaning in enumerate(meanings):
        heading = header.cell(index)
        values = _values(levels, index)
        figures = _mostly([read_whole(value) is not None for value in values])
        spare_blinds = meaning == "blinds" and figures and has_blinds(meanings[:index] + meanings[index + 1 :])
        times_of_day = plain(heading) == "time" and not _are_lengths(values) and not _shorten(values)
        if meaning == "blinds" and figures and index + 1 < len(meanings) and not header.cell(index + 1):
            meanings[index : index + 2] = "small_blind", "big_blind"  # one heading merged over two columns
        elif meaning == "level" and _mostly([bool(read_blinds(value)) for value in values]):
            meanings[index] = "blinds"
        elif spare_blinds or times_of_day:
            meanings[index] = None
        elif not meaning and heading and _mostly([bool(re.match(r"\W?\d", value)) for value in values]):
            doubts.at(
                header.number,
                _("The column “%(heading)s” is not known, and was left out.") % {"heading": excerpt(heading)},
            )
    meanings = [None if meaning == "other" else meaning for meaning in meanings]
    for half in halves(meanings):
        _keep_one_of_each(header, meanings, half, doubts)
    return meanings


def _keep_one_of_each(header: Row, meanings: Meanings, half: range, doubts: Doubts) -> None:
    for meaning in (meaning for meaning in MEANINGS if meaning != "note"):
        rivals = sorted((i for i in half if meanings[i] == meaning), key=lambda i: HEADINGS.rank(header.cell(i)))
        keep_first(rivals, header, meanings, doubts)


def _mostly(findings: Sequence[bool]) -> bool:
    return sum(findings) * 2 > len(findings)


def _are_lengths(values: list[str]) -> bool:
    """Returns whether a column holds level lengths. Those repeat, while times of day and running totals never do."""
    lengths = [read_length(value) or 999 for value in values]
    repeats = len(set(lengths)) < len(lengths) or (len(lengths) == 1 and ":" not in values[0])
    return repeats and _mostly([length <= 240 for length in lengths]) and len(set(lengths)) <= max(2, len(lengths) // 2)


def _shorten(values: list[str]) -> bool:
    """Returns whether a column holds minutes that decrease somewhere, which a running total never does."""
    lengths = [999 if ":" in value else read_length(value) or 999 for value in values]
    return max(lengths, default=0) <= 240 and lengths != sorted(lengths)


def _by_content(body: list[Row], doubts: Doubts) -> Meanings:
    levels = [row for row in body if _is_level(row)]
    values = [_values(levels, index) for index in range(width(None, body))]
    meanings = [_evident(column) for column in values]
    evident = list(meanings)
    if not has_blinds(meanings):
        free = [index for index in range(len(meanings) - 1) if meanings[index : index + 2] == [None, None]]
        fits = {index: sum(_fit(row.cell(index), row.cell(index + 1)) for row in levels) for index in free}
        if fits and fits[best := max(fits, key=fits.__getitem__)] * 2 > len(levels):
            meanings[best : best + 2] = "small_blind", "big_blind"
    for index, column in enumerate(values):
        if meanings[index] or not _mostly([bool(re.match(r"\W?\d", value)) for value in column]):
            continue
        if "minutes" not in meanings and _are_lengths(column):
            meanings[index] = "minutes"
        elif "ante" not in meanings and all(read_ante(value) is not None for value in column):
            meanings[index] = "ante"
        evident[index] = "unsure"
    if meanings != evident:
        doubts.at(levels[0].number, _("There are no headings, so the columns are a guess. Check them."))
    return meanings


def _evident(values: list[str]) -> str | None:
    """Returns a column's meaning if its cells make it clear without a heading."""
    numbers = [level_number(value) or 0 for value in values]
    if _mostly([bool(read_blinds(value)) for value in values]):
        return "blinds"
    if numbers == [1] or _mostly([later == earlier + 1 for earlier, later in pairwise(numbers)]):
        return "level"
    if _mostly([bool(length_in(value) and read_length(value)) for value in values]):
        return "minutes"
    if _mostly([read_ante(value) is not None and read_whole(value) is None for value in values]):
        return "ante"
    if _mostly([bool(re.match(r"[^\W\d]{2}", value)) and read_whole(value) is None for value in values]):
        return "note"
    return None


def _fit(left: str, right: str) -> int:
    """Returns a score, from 0 to 2, for how much two figures look like a small blind and a big blind."""
    small = read_whole(left) or 0
    big = read_whole(right) or 0
    return (0 < small <= big <= 3 * small) + (0 < small * 2 == big)
