"""The visible sheets of an OpenDocument workbook."""

import io
import re
import zipfile
from collections.abc import Iterator

from odf import opendocument, table, teletype
from odf.element import Element
from odf.namespaces import OFFICENS, STYLENS, TABLENS, TEXTNS
from odf.style import TableProperties

from tournament.imports.documents.cell_text import shown
from tournament.imports.documents.page import MOST_CELLS, MOST_SHEETS, Page, Unopened


def pages(data: bytes) -> list[Page]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise Unopened("locked")
    book = opendocument.load(io.BytesIO(data))
    looks = book.automaticstyles.getElementsByType(TableProperties)
    hidden = [
        one.parentNode.getAttrNS(STYLENS, "name") for one in looks if one.getAttrNS(TABLENS, "display") == "false"
    ]
    sheets = book.spreadsheet.getElementsByType(table.Table)
    visible = [sheet for sheet in sheets if sheet.getAttrNS(TABLENS, "style-name") not in hidden]
    return [Page(sheet.getAttrNS(TABLENS, "name") or "", list(_rows(sheet))) for sheet in visible[:MOST_SHEETS]]


def _rows(sheet: Element) -> Iterator[tuple[int, list[str]]]:
    """Equal neighbours are stored once, with a count. That is in the millions for the empty ones at the edges."""
    number = cells = 0
    for row in sheet.getElementsByType(table.TableRow):
        texts, times = _cells(row), _times(row, "rows")
        cells += len(texts) * times
        if cells > MOST_CELLS:
            raise Unopened("cells")
        if texts:
            yield from ((number + repeat, texts) for repeat in range(1, times + 1))
        number += times


def _cells(row: Element) -> list[str]:
    texts: list[str] = []
    column = 0
    for cell in (node for node in row.childNodes if node.nodeType == node.ELEMENT_NODE):
        times = _times(cell, "columns")
        if text := _text(cell):
            if column + times > MOST_CELLS:
                raise Unopened("cells")
            texts += [""] * (column - len(texts)) + [text] * times
        column += times
    return texts


def _times(element: Element, what: str) -> int:
    return max(1, int(element.getAttrNS(TABLENS, f"number-{what}-repeated") or 1))


def _text(cell: Element) -> str:
    """Returns a number in full, since what is shown may be rounded. Only what is shown has a card's leading zeros."""
    paragraphs = (node for node in cell.childNodes if getattr(node, "qname", None) == (TEXTNS, "p"))
    text = " ".join(map(teletype.extractText, paragraphs))
    if day := cell.getAttrNS(OFFICENS, "date-value"):  # what is shown may put the day or the month first
        return str(day).replace("T", " ").removesuffix(" 00:00:00")
    value = cell.getAttrNS(OFFICENS, "value")
    if value is None or re.fullmatch(r"0\d+", text):
        return text
    return shown(float(value), "%" if cell.getAttrNS(OFFICENS, "value-type") == "percentage" else "")
