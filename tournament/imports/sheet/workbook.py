"""Reads the cells of an XLSX workbook as the text that Excel shows, within fixed limits."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO

from defusedxml.ElementTree import ParseError, iterparse
from django.utils.translation import gettext as _
from openpyxl import load_workbook
from openpyxl.worksheet.worksheet import Worksheet

from tournament.imports.documents.cell_text import shown
from tournament.imports.documents.page import MOST_SHEETS, Page
from tournament.imports.sheet.limits import Limits, over_the_limit
from tournament.imports.sheet.report import Doubts, Unreadable

_MOST_PARTS = 2_000
_MOST_HELD = 150_000  # elements that openpyxl would keep in memory at once
_MOST_DECLARED = 100_000_000  # formatting alone often stretches a sheet down a column or along a row
_MOST_VISITED = 3_000_000
# Programs other than spreadsheets write formulas without working them out.
_UNCALCULATED = re.compile(rb'<c r="([A-Z]{1,3}\d{1,7})"(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_STREAMED = re.compile(rb"<(?:\w+:)?(?:row|si)[ />]")  # openpyxl lets go of each row and shared string once it is read


def read_sheets(data: bytes, doubts: Doubts, limits: Limits) -> list[Page]:
    """Returns each visible sheet's name, and its rows that are not empty, with their numbers."""
    try:
        _inspect(data, doubts, limits)
        # openpyxl streams rows and reports number formats, which hold a card's zeros and a share's per cent.
        with closing(load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
            return list(_sheets([sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]))
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in the zip, XML or style code with any type of error
        raise _damaged() from error


def _damaged() -> Unreadable:
    return Unreadable("damaged", _("This workbook is damaged. Open it, and save it again as XLSX or CSV."))


def _too_much(sentence: str, most: int) -> Unreadable:
    advice = _("Copy the rows you need to a new workbook.")
    return over_the_limit(f"{sentence} {advice}", most)


def _too_spread(most: int) -> Unreadable:
    return _too_much(_("This workbook spreads over more than %(most)s cells, counting empty ones."), most)


def _inspect(data: bytes, doubts: Doubts, limits: Limits) -> None:
    """Refuses a workbook that would cost too much to open. openpyxl sets no limit on size itself."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS:
            raise _too_much(_("This workbook has more than %(most)s sheets, pictures and other parts."), _MOST_PARTS)
        if sum(part.file_size for part in parts) > limits.unpacked_megabytes * 2**20:
            raise _too_much(_("This workbook unpacks to more than %(most)s MB."), limits.unpacked_megabytes)
        if not any(part.filename.endswith("workbook.xml") for part in parts):
            raise Unreadable(
                "wrong_kind", _("This is not a workbook. Save it as a PDF, or copy the table and paste it.")
            )
        elements = 0
        held = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise _damaged()  # zipfile cannot unpack the other methods a little at a time
            with archive.open(part) as stream:
                content = stream.read(part.file_size + 1)
            if not _is_safe_xml(content):
                continue  # a picture, or a damaged part that openpyxl will refuse
            elements += _elements(content)
            if elements > limits.elements:
                raise _too_much(_("This workbook has more than %(most)s cells, values and formats."), limits.elements)
            held += max(map(_elements, _STREAMED.split(content)))
            if held > _MOST_HELD:
                raise _too_much(_("This workbook has more than %(most)s formats, or cells in one row."), _MOST_HELD)
            if formula := _UNCALCULATED.search(content):
                doubts.add(
                    _("Formulas with no saved result, first in %(cell)s, were read as empty. Save the file again.")
                    % {"cell": formula[1].decode()}
                )


def _is_safe_xml(part: bytes) -> bool:
    """Returns whether a part is XML. Raises if it has a DTD, whose entities and defaults can expand without limit.

    openpyxl reads through defusedxml too, but allows default attributes. A DTD comes before the first element.
    """
    try:
        next(iterparse(BytesIO(part), events=["start"], forbid_dtd=True))
    except ParseError:
        return False
    return True


def _elements(xml: bytes) -> int:
    """Counts opening tags, without the cost of parsing them."""
    return xml.count(b"<") - xml.count(b"</")


def _sheets(sheets: list[Worksheet]) -> Iterator[Page]:
    visited = 0
    for sheet in sheets[:MOST_SHEETS]:
        if (sheet.max_row or 0) * (sheet.max_column or 0) > _MOST_DECLARED:
            raise _too_spread(_MOST_DECLARED)
        # Some programs declare too small a range, which would hide rows.
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # a read-only sheet has this method
        rows = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            visited += 1 + len(cells)
            if visited > _MOST_VISITED:
                raise _too_spread(_MOST_VISITED)
            texts = ["" if cell.value is None else shown(cell.value, cell.number_format) for cell in cells]
            if any(texts):
                rows.append((number, texts))
        yield Page(sheet.title, rows)
