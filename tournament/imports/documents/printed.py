"""Makes rows of a printed page's words, without its number or the text beside its table."""

import re
from collections import Counter
from itertools import chain, pairwise, takewhile, zip_longest
from statistics import median
from typing import NamedTuple

from tournament.imports.documents.page import Page
from tournament.imports.documents.positions import Table, Word, phrases, table_of

# As shares of a letter's height
_WIDEST_SPACE = 0.62  # within a cell, even in a typewriter's face
_OFF_THE_LINE = 0.3
_SHARED_ROW = 0.75  # lines that are nearer than this overlap
_WRAPPED = 1.5  # the most from one line of a cell to its next

_CLOSER = 0.92  # than two rows
_TITLE_LINES = 4
_A_SENTENCE = 4  # words on a line
_FEWEST_APART = 4  # lines that stand between a table's rows, and so show that they are no part of it


class Text(NamedTuple):
    """A letter or a word, turned upright. `middle` counts down the page."""

    middle: float
    height: float
    word: Word


_Line = list[Text]


def titled(pages: list[Page]) -> list[Page]:
    """Names each page by the lines above its table, less a letterhead that most pages have."""
    tops = [[" ".join(filter(None, cells)) for _number, cells in page.rows[:_TITLE_LINES]] for page in pages]
    seen = Counter(line for top in tops for line in set(top))
    named = []
    for page, top in zip(pages, tops, strict=True):
        above = len(list(takewhile(lambda row: sum(map(bool, row[1])) < 3, page.rows[:_TITLE_LINES])))
        own = [line for line in top[:above] if seen[line] <= max(1, len(pages) / 2)]
        named.append(page._replace(title=" · ".join(own or top[:1])))
    return named


def page_of(words: list[Text], number: int) -> Page:
    lines = _without_the_page_number(_lines(words), number)
    table = _table(lines)
    aside = _text_beside(lines, table)
    beside = " ".join(filter(None, (_text([one for one in line if one in aside]) for line in lines)))
    if aside:
        lines = _lines([one for line in lines for one in line if one not in aside])
        table = _table(lines)
    return Page("", list(enumerate(filter(any, _unwrapped(lines, table)), 1)), table.columns, beside)


def _unwrapped(lines: list[_Line], table: Table) -> list[list[str]]:
    """Joins the lines of one row. Those of a wrapped cell are closer together than the table's rows."""
    gaps = [lower[0].middle - upper[0].middle for upper, lower in pairwise(lines)]
    whole = [sum(map(bool, row)) > 1 and any(map(_is_a_figure, row)) for row in table.rows]
    spans = [_columns_met(line, table) > sum(map(bool, row)) for line, row in zip(lines, table.rows, strict=True)]
    between_rows = [gap for gap, both in zip(gaps, pairwise(whole), strict=True) if all(both)]
    pitch = median(between_rows or sorted(gaps)[len(gaps) // 2 :] or [0])
    rows: list[list[str]] = []
    has_its_figures = False
    for at, (line, row) in enumerate(zip(lines, table.rows, strict=True)):
        overlaps = at > 0 and gaps[at - 1] < _SHARED_ROW * _height(line)
        close = at > 0 and gaps[at - 1] < min(_CLOSER * pitch, _WRAPPED * _height(line))
        pairs = list(zip_longest(rows[-1] if rows else [], row, fillvalue=""))
        shared = [(upper, lower) for upper, lower in pairs if upper and lower]
        in_words = not any(map(_is_a_figure, chain(*shared)))
        in_a_row = (has_its_figures or any(whole[at : at + 3])) and not any(spans[at - 1 : at + 1])
        if (overlaps or (close and shared and in_a_row)) and in_words and not (has_its_figures and whole[at]):
            rows[-1] = [f"{upper} {lower}".strip() for upper, lower in pairs]
            has_its_figures |= whole[at]
        else:
            rows.append(row)
            has_its_figures = whole[at]
    return rows


def _columns_met(line: _Line, table: Table) -> int:
    """A title or a break meets more columns than it has cells."""
    return sum(any(one.word.left < right and left < one.word.right for one in line) for left, right in table.columns)


def _is_a_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"(?:\w{0,6} )?[^\w ]{0,2}\d[\d\W]*(?:\w{0,3}|minutes)", cell))


def _lines(words: list[Text]) -> list[_Line]:
    lines: list[_Line] = []
    for word in sorted(set(words)):
        if lines and word.middle - lines[-1][0].middle < _OFF_THE_LINE * word.height:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _without_the_page_number(lines: list[_Line], number: int) -> list[_Line]:
    """Leaves out the page's number, if it is on a first or last line that stands apart.

    The rest of a first line stays, since it may be the title.
    """
    if len(lines) < 3:
        return lines
    numbered = rf"(?i)^\W*{number}\W*$|\b(page|seite|p[aá]gina) {number}\b.*|(^| ){number} ?(/|of) ?\d{{1,3}}$"

    def words_before_it(line: _Line, inner: _Line) -> int | None:
        found = abs(line[0].middle - inner[0].middle) > 2 * _height(line) and re.search(numbered, _text(line))
        return len(_text(line)[: found.start()].split()) if found else None

    first = sorted(lines[0], key=lambda one: one.word)[: words_before_it(lines[0], lines[1])]
    last = lines[-1] if words_before_it(lines[-1], lines[-2]) is None else []
    return list(filter(None, [first, *lines[1:-1], last]))


def _table(lines: list[_Line]) -> Table:
    return table_of([phrases([one.word for one in line], _widest_space(line)) for line in lines])


def _widest_space(line: _Line) -> float:
    """A justified sentence stretches all its spaces alike, and would otherwise pass for a row of many cells."""
    words = sorted(one.word for one in line)
    gaps = [right.left - left.right for left, right in pairwise(words) if right.text[0].islower()]
    stretched = 1.2 * median(gaps) if len(gaps) >= _A_SENTENCE else 0
    return max(_WIDEST_SPACE * _height(line), min(stretched, 3 * _height(line)))


def _text_beside(lines: list[_Line], table: Table) -> set[Text]:
    """Returns the words of running text to the left or right of the table, where it has lines of its own.

    Those would part the table's headings and rows. A column of notes has fewer lines, and they follow the rows.
    """
    in_the_table = [at for at, row in enumerate(table.rows) if sum(map(bool, row)) > 2]
    if not in_the_table:
        return set()
    span = range(in_the_table[0], in_the_table[-1] + 1)
    found: set[Text] = set()
    for index in (0, len(table.columns) - 1):
        own = [row for row in table.rows[span.start : span.stop] if any(row[index : index + 1])]
        sentences = [row for row in own if _is_sentence(row, index)]
        apart = sum(sum(map(bool, row)) == 1 for row in sentences)
        if apart >= _FEWEST_APART and len(sentences) >= 0.7 * max(len(own), len(in_the_table)):
            edge = table.columns[1][0] if index == 0 else table.columns[-2][1]
            for line in (line for at, line in enumerate(lines) if at in span or _is_sentence(table.rows[at], index)):
                found.update(one for one in line if (one.word.right < edge if index == 0 else one.word.left > edge))
    return found


def _is_sentence(row: list[str], index: int) -> bool:
    return len("".join(row[index : index + 1]).split()) >= _A_SENTENCE


def _height(line: _Line) -> float:
    return min(word.height for word in line)


def _text(line: _Line) -> str:
    return " ".join(word.text for word in sorted(one.word for one in line))
