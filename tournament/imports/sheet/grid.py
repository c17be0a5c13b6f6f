"""Reads a file of any kind, or pasted text, as rows of text."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournament.imports.documents.page import Kind, Page
from tournament.imports.sheet import pages, text
from tournament.imports.sheet.encodings import Encoding, decode
from tournament.imports.sheet.isolated import opened
from tournament.imports.sheet.limits import USUAL, Limits, over_the_limit
from tournament.imports.sheet.ours import in_english_if_ours
from tournament.imports.sheet.report import Doubts, TextFormat, Unreadable, naming
from tournament.imports.sheet.rows import IsHeading, Row, empty, rows_of
from tournament.imports.sheet.separators import Separator
from tournament.imports.sheet.workbook import read_sheets

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*", b"RIFF")
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_JSON = re.compile(r"\s*(\[\s*)?\{\s*\"")
_WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?<(!doctype|!--|html|head|meta|body|style|table|div|google-)", re.IGNORECASE
)
_OTHER_MARKUP = re.compile(r"\s*(<(\?xml|svg)|\{\\rtf)", re.IGNORECASE)
_UNDERLINE = re.compile(r"\n {0,3}\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:? ?)?\s*?\n")  # of a Markdown table's headings


@dataclass(frozen=True, slots=True)
class Options:
    """How to read a file. What is left out is guessed."""

    encoding: Encoding | None = None
    separator: Separator | None = None
    locale: str = "en-US"  # the venue's, which suggests the encoding of a file that is not Unicode
    page: int | None = None  # or sheet, or table of a web page
    last_page: int | None = None
    header: int | None = None  # the number of the row of headings, or 0 for none


@dataclass(frozen=True, slots=True)
class Grid:
    """A file's rows, with the encoding, the separator and the pages that gave them."""

    rows: list[Row]  # at least one
    text_format: TextFormat


def read_grid(
    data: bytes | str,
    options: Options | None,
    doubts: Doubts,
    is_heading: IsHeading,
    *,
    rises: bool = False,
    limits: Limits = USUAL,
) -> Grid:
    """Returns the rows that are not empty. `is_heading` helps to recognise a table, and to choose a page.

    Rows that are in an order that `rises`, as levels and places do, show where one table ends and the next begins.
    """
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > limits.megabytes * 2**20:
        sentence = _("This file is over %(most)s MB. Save just the pages or rows that you need.")
        raise over_the_limit(sentence, limits.megabytes)
    reading = _Reading(options or Options(), doubts, is_heading, rises, limits)
    grid = reading.of_text(data, None) if isinstance(data, str) else reading.of_file(data)
    if not grid.rows:
        with naming(grid.text_format):
            raise empty()
    return Grid(in_english_if_ours(grid.rows), grid.text_format)


@dataclass(frozen=True, slots=True)
class _Reading:
    options: Options
    doubts: Doubts
    is_heading: IsHeading
    rises: bool
    limits: Limits

    def of_file(self, data: bytes) -> Grid:
        if b"%PDF-" in data[:1024] and not data.startswith(b'"'):  # a quoted cell may say anything
            return self._of_pages("pdf", data, TextFormat())
        if data.startswith(_PICTURES) or data[4:12] in (b"ftypheic", b"ftypavif"):
            raise Unreadable("wrong_kind", _("This is a picture. Use a PDF, a workbook or CSV, or paste the text."))
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            return self._of_sheets(opened("xls", data))
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            is_ods = _ODS in data[:200] or b"META-INF/manifest.xml" in data[-65_536:]
            return self._of_sheets(opened("ods", data) if is_ods else read_sheets(data, self.doubts, self.limits))
        return self.of_text(*decode(data, self.options.locale, self.options.encoding))

    def of_text(self, whole: str, encoding: Encoding | None) -> Grid:
        chosen = self.options.separator
        whole = whole.replace("\ufeff", "")
        with naming(TextFormat(encoding, chosen)):
            if _WEB_PAGE.match(whole):
                return self._of_pages("html", whole.encode(errors="replace"), TextFormat(encoding))
            _refuse_other_markup(whole)
            lines = text.lines_of(whole, self.doubts, self.limits.rows)
            if not chosen and _is_markdown(whole):
                return self._of_pages("markdown", whole.encode(errors="replace"), TextFormat(encoding, "bar"))
        separator = chosen or text.separator_of(lines, self.is_heading)
        with naming(TextFormat(encoding, separator)):
            rows = rows_of(text.records_of(lines, separator, self.doubts), self.limits.rows)
            return Grid(rows, TextFormat(encoding, separator))

    def _of_sheets(self, sheets: list[Page]) -> Grid:
        choice = pages.Choice(self.options.page)
        rows, which = pages.one_sheet(sheets, choice, self.is_heading, self.doubts, self.limits.rows)
        return Grid(rows, TextFormat(pages=which))

    def _of_pages(self, kind: Kind, data: bytes, text_format: TextFormat) -> Grid:
        choice = pages.Choice(self.options.page, self.options.last_page)
        rows, which = pages.one_table(opened(kind, data), choice, self.is_heading, self.doubts, rises=self.rises)
        return Grid(rows, TextFormat(text_format.encoding, text_format.separator, which))


def _refuse_other_markup(whole: str) -> None:
    if _JSON.match(whole):
        raise Unreadable("wrong_kind", _("This is JSON, which is not read. Export a table instead, as CSV or a PDF."))
    if _OTHER_MARKUP.match(whole):
        raise Unreadable("wrong_kind", _("This is an XML or RTF document. Copy the table, and paste it."))


def _is_markdown(whole: str) -> bool:
    """Markdown drops the cells that have no heading, so a table with such cells is read by its bars instead."""
    underline = _UNDERLINE.search(whole)
    if not underline:
        return False

    def cells(line: str) -> int:
        return line.strip().strip("|").replace("\\|", "").count("|") + 1

    above = whole[: underline.start()].rpartition("\n")[2]
    widest = max(cells(found[0]) for found in _UNDERLINE.finditer(whole))
    return cells(above) == cells(underline[0]) and max(map(cells, whole.split("\n"))) <= widest
