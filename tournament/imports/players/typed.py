"""Parts a player list that was typed as a message or a report, such as "Seat 1: Ada Moss - 58,500", into cells."""

import re

from tournament.imports.sheet.rows import HEADER_WITHIN, IsHeading, Row

TABLE = "(?:table|tbl|tisch|mesa)"
SEAT = "(?:seat|sitz|platz|siège|asiento|assento|lugar)"
_BULLET = re.compile(r"^(?:#?\d{1,4}[.):] ?|\d{1,4}(?:st|nd|rd|th)[.:]? |\d{1,2} |[-*•–] )\s*(?:[-–] )?(?=[^\W\d])")
_SEATED = re.compile(
    rf"((?:{TABLE} ?#?\d{{1,5}}[ ,/-]{{1,3}})?{SEAT} ?#?\d\d?)\b[ :.)–—-]{{1,6}}([^\W\d].*)", re.IGNORECASE
)
_FIGURE = r"\d{1,3}(?:[,.' \xa0\u202f]\d{3}){1,4}|\d{3,20}|\d{1,4}(?:[.,]\d{1,3})? ?[km]"
_LAST_FIGURE = re.compile(rf"(?<=[ (:–—])({_FIGURE})(?: in)?( chips)?\)?(?: \([\d.]+ ?bbs?\))?$", re.IGNORECASE)
_LONGEST_LINE = 200  # of one player


def parted(rows: list[Row], is_heading: IsHeading) -> list[Row]:
    """Returns the rows without their bullets, and with any seat before a name and figure after it in cells apart."""
    if len(rows) == 1 and len(rows[0].cells) > 2 and all(re.fullmatch(r"[^\d@]+", cell) for cell in rows[0].cells):
        names = rows[0].cells
        if not any(is_heading(name) for name in names):
            return [Row(number, (name,)) for number, name in enumerate(names, rows[0].number)]
    if sum(bool(_BULLET.match(row.cells[0])) for row in rows) * 2 > len(rows):
        rows = [Row(row.number, (_BULLET.sub("", row.cells[0]), *row.cells[1:])) for row in rows]
    seated = sum(bool(_SEATED.fullmatch(row.cells[0])) for row in rows) * 2 > len(rows)
    if all(len(row.cells) == 1 for row in rows):
        rows = _in_columns(rows)
    headed = any(len(row.cells) > 1 and is_heading(row.cells[0]) for row in rows[:HEADER_WITHIN])
    return [_seat_apart(row) for row in rows] if seated and not headed else rows


def _in_columns(rows: list[Row]) -> list[Row]:
    at_gaps = [Row(row.number, tuple(re.split(r"\s{2,}", row.cells[0])[:20])) for row in rows]
    if sum(len(row.cells) > 1 for row in at_gaps) * 4 > len(rows) * 3:
        return at_gaps
    at_figures = [Row(row.number, _figure_apart(row.cells[0])) for row in rows]
    return at_figures if sum(len(row.cells) > 1 for row in at_figures) * 2 > len(rows) else rows


def _figure_apart(line: str) -> tuple[str, ...]:
    if headings := re.fullmatch(r"(Name|Player(?= +(?:Chip|Stack|Card))) +(\w.*)", line):
        return headings.groups()
    figure = _LAST_FIGURE.search(line) if len(line) < _LONGEST_LINE else None
    name = line[: figure.start()].rstrip(" (:,-–—") if figure else ""
    return (name, figure[1] + (figure[2] or "")) if figure and name else (line,)


def _seat_apart(row: Row) -> Row:
    found = _SEATED.fullmatch(row.cells[0])
    return Row(row.number, (*found.groups(), *row.cells[1:])) if found else row
