"""Reads delimited or typed text as rows."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from tournament.imports.documents import positions
from tournament.imports.documents.page import Unopened
from tournament.imports.sheet.limits import over_the_limit
from tournament.imports.sheet.report import Doubts, Unreadable, at_row
from tournament.imports.sheet.rows import LONGEST_CELL, IsHeading, most_headings, too_many_rows
from tournament.imports.sheet.separators import MARKS, Separator, find_separator

_LONGEST_LINE = 100_000
_SAMPLE_LINES = 200  # from which the separator is found
_MOST_ALIGNED = 2_000_000  # characters, since finding columns by position is slower than splitting
_NO_MARK = "\x1f"  # no text holds this control character, so splitting at it leaves each line whole
_DECLARATIONS = {f"sep={mark}": name for name, mark in MARKS.items()}  # a first line that Excel understands
_RULE = re.compile(r"```\w*|[-=_+|:,; \t]*[-=_]{3}[-=_+|:,; \t]*+")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_GARBLED = re.compile(r"[\ufffd\x80-\x9f]|Ã[\xa0-\xbf]|â€")  # what the wrong encoding leaves, as in "RenÃ©e"
_GUARDED = re.compile(r"""="([^"]*)"|'('*[=+\-@].*)""", re.DOTALL)
_GAP = re.compile(r" {2,}")
_TWO_FIGURES = re.compile(r"[\d,./-]*\d (?!\d{3}\b(?![-/]))\d[\d,./ -]*")  # but not "1 500"

Records = Iterator[tuple[int, list[str]]]


def lines_of(text: str, doubts: Doubts, most_rows: int) -> list[str]:
    """Splits text into lines, and blanks those that only draw a rule. Refuses text that cannot be a table."""
    start = text[:65_536]
    if len(_BINARY.findall(start)) > max(2, len(start) // 50):
        cause = _("This is not a list or a sheet. Use a PDF or a spreadsheet, paste the text, or try another encoding.")
        raise Unreadable("wrong_kind", cause)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > 11 * most_rows:  # Excel can save a million rows of bare separators
        raise too_many_rows(most_rows)
    lines = text.split("\n")
    longest = max(lines, key=len)
    if len(longest) > _LONGEST_LINE:
        sentence = _("It is longer than %(most)s characters. Put each row on a line of its own.")
        raise over_the_limit(sentence, _LONGEST_LINE, row=lines.index(longest) + 1)
    garbled = next((number for number, line in enumerate(lines, 1) if _GARBLED.search(line)), None)
    if garbled:
        doubts.at(garbled, _("Some letters look garbled, here and perhaps in other rows. Try another encoding."))
    return ["" if len(line) < LONGEST_CELL and _RULE.fullmatch(line) else line for line in lines]


def separator_of(lines: list[str], is_heading: IsHeading) -> Separator:
    if declared := _declared(lines):
        return declared
    sample = [line[:LONGEST_CELL] for line in islice(filter(str.strip, lines), _SAMPLE_LINES)]
    # Under headings that only spaces part, a comma belongs to a sentence or a figure.
    unmarked = (_GAP.split(line) for line in sample if not set(line) & set(MARKS.values()))
    if "\t" not in "".join(sample) and most_headings(unmarked, is_heading) > 1:
        return "none"
    return find_separator(sample, is_heading)


def _declared(lines: list[str]) -> Separator | None:
    return _DECLARATIONS.get(lines[0].strip('" ').lower())


def records_of(lines: list[str], separator: Separator, doubts: Doubts) -> Records:
    """Returns each row's cells, with the number of the line on which it starts."""
    if _declared(lines):
        lines = ["", *lines[1:]]
    if separator == "space":
        return enumerate((line.split() for line in lines), 1)
    if separator == "none" and (aligned := _aligned(lines)):
        return enumerate(aligned, 1)
    records = _delimited(lines, MARKS.get(separator, _NO_MARK), doubts)
    return ((number, [_unguarded(cell) for cell in cells]) for number, cells in records)


def _aligned(lines: list[str]) -> list[list[str]] | None:
    """Returns the cells of a table that is laid out with spaces, or None if the gaps do not line up in columns."""
    with_figures = [line.strip() for line in lines if re.search(r"\d", line)]
    gapped = sum(bool(_GAP.search(line)) for line in with_figures)
    if gapped < max(2, len(with_figures) / 2) or sum(map(len, lines)) > _MOST_ALIGNED:
        return None
    words = ([positions.Word(*word.span(), word[0]) for word in re.finditer(r"\S+", line)] for line in lines)
    try:
        table = positions.table_of([positions.phrases(line, widest_space=1) for line in words])
    except Unopened:
        return None
    run_together = any(_TWO_FIGURES.fullmatch(cell) for row in table.rows for cell in row)
    return None if table.crowded or run_together else table.rows


def _delimited(lines: list[str], separator: str, doubts: Doubts) -> Records:
    """Yields the records of CSV."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    unclosed = _("A quotation mark is opened and never closed. Remove it.")
    try:
        for cells in reader:
            if reader.line_num > start:
                # A stray quotation mark swallows the rows after it without any error.
                joined = "\n".join(lines[start - 1 : reader.line_num])
                if joined.count('"') % 2:
                    raise Unreadable("damaged", at_row(start, unclosed))
                if any("\n" in cell and separator in cell for cell in cells) or reader.line_num > start + 2:
                    doubts.at(start, _("Quotation marks join several lines into one row. Check that none is lost."))
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable("damaged", at_row(start, unclosed)) from error


def _unguarded(cell: str) -> str:
    """Takes off what an export adds to keep Excel from treating text as a number or a formula."""
    match = _GUARDED.fullmatch(cell)
    return (match[1] or match[2] or "") if match else cell
