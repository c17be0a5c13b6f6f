"""Makes rows and columns of words that have only a place on the page, as in a PDF or in text laid out with spaces."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from tournament.imports.documents.page import Unopened

_MOST_COLUMNS = 200
_A_STRAY = 2  # lines; a column with no more may be a heading that is out of line with its figures
_FIGURE = re.compile(r"\D{0,2}[\d,.]+\D?")
_DASH = re.compile("[-–—/]")


class Word(NamedTuple):
    left: float
    right: float
    text: str
    apart: bool = False  # no space was typed before it, on a page that has typed spaces


Phrase = list[Word]  # words with no more than a space between them


@dataclass
class _Column:
    left: float
    right: float
    lines: set[int] = field(default_factory=set)

    def overlap(self, left: float, right: float) -> float:
        """Returns how far a span lies in the column. Below zero, that is the gap to it."""
        return min(self.right, right) - max(self.left, left)


class Table(NamedTuple):
    rows: list[list[str]]  # one for each line
    columns: list[tuple[float, float]]
    crowded: bool  # some line had two phrases for one column


def phrases(words: Sequence[Word], widest_space: float) -> list[Phrase]:
    """Groups one line's words. Blinds whose dashes are lined up, as in "100  -  200", stay together."""
    found: list[Phrase] = []
    for word in sorted(words):
        if found and (_goes_on(found[-1][-1], word, widest_space) or _ends_a_pair(found[-1], word)):
            found[-1].append(word)
        elif len(found) > 1 and len(found[-1]) == 1 and _ends_a_pair([*found[-2], *found[-1]], word):
            found[-2:] = [[*found[-2], *found[-1], word]]
        else:
            found.append([word])
    return found


def _goes_on(last: Word, word: Word, widest_space: float) -> bool:
    """A spreadsheet prints a figure close to the next cell's text, but types no space between them."""
    return word.left - last.right <= widest_space and not (word.apart and last.text[-1].isdigit())


def _ends_a_pair(phrase: Phrase, word: Word) -> bool:
    pair = re.fullmatch(rf"([\d,.]{{1,15}}) ?{_DASH.pattern} ([\d,.]{{1,15}})", _text([*phrase[:3], word]))
    low, high = (int(re.sub(r"\D", "", figure) or 0) for figure in pair.groups()) if pair else (0, 0)
    return len(phrase) < 3 and 0 < low * 1.5 <= high <= 3 * low and low >= 25


def table_of(lines: Sequence[Sequence[Phrase]]) -> Table:
    columns = _columns(lines) or [_Column(0, 0)]
    rows, crowded = [], False
    headings = _headings(lines)
    for number, line in enumerate(lines):
        cells: dict[int, list[str]] = defaultdict(list)
        for phrase in line:
            for index, text in _placed(phrase, columns, heads=number in headings):
                cells[index].append(text)
        crowded |= len(cells) < len(line)
        rows.append([" ".join(cells.get(index, ())) for index in range(max(cells, default=-1) + 1)])
    for upper, lower in pairwise(rows):
        _unwrap(upper, lower)
    return Table(rows, [(column.left, column.right) for column in columns], crowded)


def _text(phrase: Phrase) -> str:
    return " ".join(word.text for word in phrase)


def _columns(lines: Sequence[Sequence[Phrase]]) -> list[_Column]:
    """Finds the columns from the lines with most cells, so that a title or a break across them joins none."""
    columns: list[_Column] = []
    edge = max((line[-1][-1].right for line in lines if len(line) > 1), default=math.inf)
    for number, line in sorted(enumerate(lines), key=lambda numbered: -len(numbered[1])):
        for phrase in (phrase for phrase in line if len(line) > 1 or phrase[0].left > edge):
            left, right = phrase[0].left, phrase[-1].right
            met = [column for column in columns if column.overlap(left, right) > 0]
            if not met:
                columns.append(_Column(left, right, {number}))
            elif len(met) == 1:
                met[0].left, met[0].right = min(met[0].left, left), max(met[0].right, right)
                met[0].lines.add(number)
            if len(columns) > _MOST_COLUMNS:
                raise Unopened("cells")
    return _without_strays(sorted(columns, key=lambda column: column.left))


def _without_strays(columns: list[_Column]) -> list[_Column]:
    """Joins neighbours that no line has both of, where one is all but empty.

    It goes from the left, since figures set to the right of their heading are nearer to the next one.
    """
    joined = columns[:1]
    for right in columns[1:]:
        left = joined[-1]
        if min(len(left.lines), len(right.lines)) <= _A_STRAY and left.lines.isdisjoint(right.lines):
            joined[-1] = _Column(left.left, right.right, left.lines | right.lines)
        else:
            joined.append(right)
    return joined


def _headings(lines: Sequence[Sequence[Phrase]]) -> set[int]:
    """Returns the lines with no figure above a row of them, from the first that has cells, or else the nearest."""
    found: set[int] = set()
    above: list[int] = []
    in_a_table = False
    for number, line in enumerate(lines):
        if not any(re.search(r"\d", word.text) for phrase in line for word in phrase):
            above.append(number)
            continue
        with_cells = [at for at in above if len(lines[at]) > 1]
        if len(line) > 1 and (with_cells or not in_a_table):  # within a table, a line of words alone is a break
            found.update(range(with_cells[0], number) if with_cells else above[-1:])
        above, in_a_table = [], len(line) > 1
    return found


def _placed(phrase: Phrase, columns: Sequence[_Column], *, heads: bool) -> Iterator[tuple[int, str]]:
    """Yields a phrase's column. Headings and figures that almost touch are parted; a sentence stays whole."""
    met = [index for index, column in enumerate(columns) if column.overlap(phrase[0].left, phrase[-1].right) > 0]
    if len(met) > 1 and (heads or all(_FIGURE.fullmatch(word.text) for word in phrase)):
        starts = [at for at, word in enumerate(phrase) if at and word.apart] or range(1, len(phrase))
        parts = (phrase[start:stop] for start, stop in pairwise([0, *starts, len(phrase)]))
        yield from ((_nearest(columns, part[0].left, part[-1].right), _text(part)) for part in parts)
    else:
        yield met[0] if met else _nearest(columns, phrase[0].left, phrase[-1].right), _text(phrase)


def _nearest(columns: Sequence[_Column], left: float, right: float) -> int:
    return max(range(len(columns)), key=lambda index: columns[index].overlap(left, right))


def _unwrap(upper: list[str], lower: list[str]) -> None:
    """Takes a line up into the one above, if all its cells finish a range there, as "99" does "20-"."""
    filled = [index for index, cell in enumerate(lower) if cell]
    if filled and all(re.search(r"\d ?[-–]$", "".join(upper[index : index + 1])) for index in filled):
        for index in filled:
            upper[index] += lower[index]
        lower.clear()
