"""Tables as CSV and XLSX that Excel opens without changing a cell."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from io import BytesIO, StringIO
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from tournament.models import Venue

Cell = str | int | Decimal | date | None
_Row = TypeVar("_Row")

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"'*[=+\-@]")
_PLAIN_NUMBER = re.compile(r"0|[1-9]\d{0,10}")  # Excel shows a longer one as 1.2E+11
_NUMBER_OR_DATE = re.compile(r"\d[\d .:/Ee%+-]{0,200}")
_EXCEL_DIGITS = 15
_LONGEST_TEXT = 32_767


class CsvStyle(NamedTuple):
    separator: str = ","
    decimal: str = "."


_USUAL = CsvStyle()


class _WithAComma(Decimal):
    """Still a number to `csv`, which so leaves it unquoted."""

    def __str__(self) -> str:
        return f"{self:f}".replace(".", ",")


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[Cell]], style: CsvStyle = _USUAL) -> bytes:
    """Returns a CSV file. Each time is written in its own time zone, with no offset."""
    out = StringIO()
    # Quoted text stays whole where Excel splits at another separator.
    writer = csv.writer(out, delimiter=style.separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_csv_cell(cell, style.decimal) for cell in row] for row in chain([headings], rows))
    return out.getvalue().encode("utf-8-sig")  # without a byte order mark, Excel reads it as Windows-1252


def _text(text: str) -> str:
    return _UNWRITABLE.sub(" ", text.replace("\r\n", "\n")).strip()


def _csv_cell(cell: Cell, decimal: str) -> str | int | Decimal | None:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, Decimal):
        return (_WithAComma if decimal == "," else Decimal)(f"{cell:f}")
    if not isinstance(cell, str):
        return cell
    text = _text(cell)
    if _FORMULA.match(text):
        return f"'{text}"
    if _NUMBER_OR_DATE.fullmatch(text.replace(decimal, ".")) and not _PLAIN_NUMBER.fullmatch(text):
        return f'="{text}"'  # the one form in which Excel keeps 007 or 10-18 as it is
    return text


class Sheet(NamedTuple):
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def paced(rows: Iterable[_Row], pause: Callable[[], None]) -> Iterator[_Row]:
    """Calls `pause` before each row, so that a long file can give way to play."""
    for row in rows:
        pause()
        yield row


def write(name: str, sheets: Sequence[Sheet], pause: Callable[[], None] = lambda: None) -> bytes:
    """Returns the kind of file that `name` ends in: a workbook, or the first sheet as CSV in the venue's style."""
    if name.endswith("xlsx"):
        return write_workbook(sheets, pause)
    venue = Venue.get()
    return write_csv(sheets[0].headings, paced(sheets[0].rows, pause), CsvStyle(venue.csv_separator, venue.csv_decimal))


def write_workbook(sheets: Iterable[Sheet], pause: Callable[[], None] = lambda: None) -> bytes:
    """Each sheet is named by its title, as far as Excel allows. Times are written as in `write_csv`."""
    book = Workbook(write_only=True)
    for title, headings, rows in sheets:
        name = re.sub(r"[\\/*?:\[\]\s]+", " ", _text(title)).encode("utf-16-le")[:62].decode("utf-16-le", "ignore")
        sheet = book.create_sheet(name.strip("' ") or None)
        sheet.freeze_panes = "A2"
        for index in range(len(headings)):  # Excel shows #### for a number or a time that does not fit
            longest = max(len(str(row[index])) for row in paced((headings, *rows), pause) if index < len(row))
            sheet.column_dimensions[get_column_letter(index + 1)].width = min(60, longest * 4 // 3 + 2)
        top = [_xlsx_cell(sheet, heading) for heading in headings]
        for cell in top:
            cell.font = Font(bold=True)
        sheet.append(top)
        for row in paced(rows, pause):
            sheet.append([None if cell is None else _xlsx_cell(sheet, cell) for cell in row])
    out = BytesIO()
    book.save(out)
    return out.getvalue()


def _xlsx_cell(sheet: Any, value: str | int | Decimal | date) -> Any:
    if isinstance(value, int | Decimal) and len(Decimal(value).as_tuple().digits) > _EXCEL_DIGITS:
        value = f"{Decimal(value):f}"
    if isinstance(value, str):
        # Excel reads _x0041_ as "A" unless the underscore is itself escaped.
        cell = WriteOnlyCell(sheet, re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", _text(value))[:_LONGEST_TEXT])
        cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
        if _FORMULA.match(value.lstrip()) or value[:1].isdigit():
            cell.number_format = "@"  # so that it is still text after someone edits it
    elif isinstance(value, datetime):
        cell = WriteOnlyCell(sheet, value.replace(tzinfo=None, microsecond=0))
        cell.number_format = "yyyy-mm-dd hh:mm:ss"
    elif isinstance(value, date):
        cell = WriteOnlyCell(sheet, value)  # type: ignore[arg-type]
        cell.number_format = "yyyy-mm-dd"
    else:
        cell = WriteOnlyCell(sheet, value)  # type: ignore[arg-type]
        decimals = len(f"{Decimal(value):f}".partition(".")[2])
        cell.number_format = f"#,##0.{'0' * decimals}" if decimals else "0"
    return cell
