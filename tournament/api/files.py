"""What the replies and refusals of all three file readers say about how a file was read."""

from typing import NotRequired

from typing_extensions import TypedDict

from tournament.imports.sheet.encodings import Encoding
from tournament.imports.sheet.report import Column, Fate, SeenRow, TextFormat, Unreadable
from tournament.imports.sheet.separators import Separator
from tournament.refusal import Malformed, Refusal, RefusalView, TooLarge, Unavailable


class FileColumnView(TypedDict):
    heading: str
    sample: str
    meaning: str | None


class FileRowView(TypedDict):
    """A row as the reader finally saw it. In a refusal, only the heading has a `fate`."""

    number: int
    cells: list[str]
    fate: Fate | None
    warnings: list[str]


class FilePagesView(TypedDict):
    """Each page, sheet or table's title, and which were read, from 1. Sheets are read singly, and have no `last`."""

    titles: list[str]
    first: int
    last: int | None


class _HowRead(TypedDict):
    columns: list[FileColumnView]
    encoding: Encoding | None
    separator: Separator | None
    pages: FilePagesView | None
    grid: list[FileRowView]


class FileView(_HowRead):
    """How a file was read. A workbook or a PDF has no encoding or separator, and plain text has no pages."""

    warnings: list[str]


class FileRefusalView(RefusalView):
    """A refusal. If the file itself is the cause, it also says how the file was read, and which `row` is at fault."""

    columns: NotRequired[list[FileColumnView]]
    encoding: NotRequired[Encoding | None]
    separator: NotRequired[Separator | None]
    pages: NotRequired[FilePagesView | None]
    grid: NotRequired[list[FileRowView]]
    row: NotRequired[int | None]


def how_read(columns: list[Column], used: TextFormat, grid: list[SeenRow]) -> _HowRead:
    pages = used.pages
    return _HowRead(
        columns=[FileColumnView(heading=c.heading, sample=c.sample, meaning=c.meaning) for c in columns],
        encoding=used.encoding,
        separator=used.separator,
        pages=FilePagesView(titles=list(pages.titles), first=pages.first, last=pages.last) if pages else None,
        grid=[FileRowView(number=r.number, cells=list(r.cells), fate=r.fate, warnings=list(r.warnings)) for r in grid],
    )


def file_refusal(why: Unreadable) -> Refusal:
    if why.code == "busy":
        return Unavailable(why.code, why.detail)
    kind = TooLarge if why.code == "too_large" else Malformed
    return kind(why.code, why.detail, row=why.row, **how_read(why.columns, why.text_format, why.grid))
