"""A PDF's pages, from where PDFium says that each letter stands."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from tournament.imports.documents.page import MOST_LETTERS, MOST_PAGES, Page, Unopened
from tournament.imports.documents.positions import Word, phrases, table_of

# As shares of a letter's height
_A_SPACE = 0.17  # the least gap between two words
_WIDEST_SPACE = 0.62  # and the most within a cell, even in a typewriter's face
_OFF_THE_LINE = 0.3
_SHARED_ROW = 0.75  # lines that are nearer than this overlap


class _Text(NamedTuple):
    """A letter or a word, turned upright. `middle` counts down the page."""

    middle: float
    height: float
    word: Word


def pages(data: bytes) -> list[Page]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unopened("locked" if locked else "damaged") from error
    if len(document) > MOST_PAGES:
        raise Unopened("pages")
    found, letters = [], 0
    for page in document:
        text = page.get_textpage()
        letters += text.count_chars()
        if letters > MOST_LETTERS:
            raise Unopened("letters")
        found.append(_page(_lines(list(_words(_letters(text))))))
        page.close()
    if not any(page.rows for page in found):
        raise Unopened("scan")
    return found


def _letters(text: pdfium.PdfTextPage) -> Iterator[_Text]:
    """Yields the letters that run the way that most do, so a sheet may lie sideways, and a watermark is left out."""
    count = text.count_chars()
    angles = [round(math.degrees(raw.FPDFText_GetCharAngle(text, i)) / 10) * 10 % 360 for i in range(count)]
    letters = [chr(raw.FPDFText_GetUnicode(text, i)) for i in range(count)]
    printed = Counter(angle for angle, letter in zip(angles, letters, strict=True) if not letter.isspace())
    usual = max(printed, key=printed.__getitem__, default=0)
    for index, letter in enumerate(letters):
        if letter.isspace():
            yield _Text(0, 0, Word(0, 0, " "))
        elif angles[index] == usual:
            left, bottom, right, top = text.get_charbox(index, loose=True)
            for _quarter in range(usual // 90):
                left, bottom, right, top = -top, left, -bottom, right
            # PDFium marks a hyphen at the end of a line with a control character.
            yield _Text(-(top + bottom) / 2, top - bottom, Word(left, right, "-" if letter in "\x02\ufffe" else letter))


def _words(letters: Iterator[_Text]) -> Iterator[_Text]:
    last = None
    for letter in letters:
        if last and letter.height and _runs_on(last, letter):
            last = last._replace(word=Word(last.word.left, letter.word.right, last.word.text + letter.word.text))
            continue
        if last:
            yield last
        last = letter if letter.height else None
    if last:
        yield last


def _runs_on(word: _Text, letter: _Text) -> bool:
    """Whether a letter goes on from a word. It may be raised, as in "1st", or overlap it, as in a ligature."""
    gap = letter.word.left - word.word.right
    return -word.height < gap < _A_SPACE * word.height and abs(letter.middle - word.middle) < word.height / 2


def _lines(words: list[_Text]) -> list[list[_Text]]:
    lines: list[list[_Text]] = []
    for word in sorted(set(words)):
        if lines and word.middle - lines[-1][0].middle < _OFF_THE_LINE * word.height:
            lines[-1].append(word)
        else:
            lines.append([word])
    return lines


def _page(lines: list[list[_Text]]) -> Page:
    table = table_of([phrases([one.word for one in line], _WIDEST_SPACE * _height(line)) for line in lines])
    rows: list[list[str]] = []
    for above, line, cells in zip([[], *lines], lines, table.rows, strict=False):
        # Short headings stand halfway between the two lines of longer ones.
        overlaps = above and line[0].middle - above[0].middle < _SHARED_ROW * _height(line)
        if overlaps and not re.search(r"\d", "".join([*rows[-1], *cells])):
            rows[-1] = [f"{upper} {lower}".strip() for upper, lower in zip_longest(rows[-1], cells, fillvalue="")]
        else:
            rows.append(cells)
    largest = max(lines[:5], key=lambda line: round(_height(line)), default=[])
    title = " ".join(word.text for word in sorted(one.word for one in largest))
    return Page(title, list(enumerate(filter(any, rows), 1)), table.columns)


def _height(line: list[_Text]) -> float:
    return min(word.height for word in line)
