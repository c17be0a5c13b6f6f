"""The visible sheets of an Excel 97 workbook."""

import io

import xlrd
from xlrd.sheet import Cell

from tournament.imports.documents.cell_text import shown
from tournament.imports.documents.page import MOST_SHEETS, Page, Unopened


def pages(data: bytes) -> list[Page]:
    if "EncryptedPackage".encode("utf-16le") in data:  # an XLSX workbook with a password is wrapped like this
        raise Unopened("locked")
    try:
        # The formats hold a card's leading zeros and a share's per cent sign.
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except xlrd.XLRDError as error:
        raise Unopened("locked" if "encrypted" in str(error) else "damaged") from error
    found = []
    for sheet in [sheet for sheet in book.sheets() if not sheet.visibility][:MOST_SHEETS]:
        rows = ([_text(book, cell) for cell in cells] for cells in sheet.get_rows())
        found.append(Page(sheet.name, [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]))
    return found


def _text(book: xlrd.Book, cell: Cell) -> str:
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment.time() if value < 1 else moment
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code[value]
    number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
    return shown(value, (number_format and number_format.format_str) or "")
