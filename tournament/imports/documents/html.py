"""The tables of a web page."""

import re
from itertools import takewhile

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from tournament.imports.documents.page import MOST_PAGES, Page, Unopened

_WIDEST_SPAN = 200


def pages(data: bytes) -> list[Page]:
    document = BeautifulSoup(data.decode(), "html.parser")
    for unseen in document.find_all(["script", "style", "template"]):
        unseen.decompose()
    for line_end in document.find_all(["br", "p", "div", "li"]):
        line_end.insert_before(" ")
    found: list[Page] = []
    title = ""
    for part in document.find_all(["h1", "h2", "h3", "h4", "h5", "h6", "table"]):
        if part.name != "table":
            title = _text(part)
        elif not part.table:  # one that holds another only lays the page out
            title = _text(part.caption) if part.caption else title
            rows = [[title], *_rows(part)] if title else _rows(part)
            found.append(Page(title, [(number, cells) for number, cells in enumerate(rows, 1) if any(cells)]))
            title = ""
    if len(found) > MOST_PAGES:
        raise Unopened("pages")
    if not any(page.rows for page in found):
        raise Unopened("no_table")
    return found


def _text(tag: Tag) -> str:
    """A page may leave its cells unclosed, and the parser then puts each inside the last. So it stops at the next."""
    own = takewhile(lambda part: getattr(part, "name", None) not in ("td", "th", "tr"), tag.descendants)
    return " ".join("".join(part for part in own if type(part) is NavigableString).split())


def _span(cell: Tag, name: str) -> int:
    digits = re.match(r"\s*(\d{1,5})", str(cell.get(name, "")))
    return min(_WIDEST_SPAN, int(digits[1]) or 1) if digits else 1


def _rows(table: Tag) -> list[list[str]]:
    """Returns the cells in their columns. One that spans several rows holds for each, as a level's length may."""
    own: dict[int, list[Tag]] = {}
    for cell in table.find_all(["td", "th"]):
        own.setdefault(id(cell.find_parent("tr")), []).append(cell)
    rows: list[dict[int, str]] = [{} for _row in own]
    for number, cells in enumerate(own.values()):
        column = 0
        for cell in cells:
            while column in rows[number]:
                column += 1
            text, across = _text(cell), _span(cell, "colspan")
            for down, row in enumerate(rows[number : number + _span(cell, "rowspan")]):
                row.update(dict.fromkeys(range(column, column + across), ""))
                row[column] = text if not down or re.search(r"\d", text) else ""
    return [[row.get(column, "") for column in range(max(row) + 1)] for row in rows]
