"""Finds what each column of a payout table holds, and reads its places and field sizes."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.imports.sheet.columns import Meanings, Vocabulary, join_headings, keep_first, marked_header, width
from tournament.imports.sheet.figures import plain, read_number, read_whole
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.sheet.rows import HEADER_WITHIN, Row

MEANINGS = {
    "place": gettext_lazy("Place, or band of places"),
    "to_place": gettext_lazy("Last place of the band"),
    "prize": gettext_lazy("Prize for each place"),
    "share": gettext_lazy("Percentage"),
    "entries": gettext_lazy("Entries"),
}
ANY_FIELD = 1_000_000  # the entries up to which "201+" applies
_MOST_PLACES = 50_000
_HEADINGS = Vocabulary(
    {
        "place": "place, places, from place, place from, first place, position, positions, pos, finish, "
        "finishing position, rank, placing, from, platz, puesto, #",
        "to_place": "to place, place to, last place, to, through",
        "prize": "prize each, payout each, each, per player, prize per player, prize, prizes, payout, payouts, "
        "prize money, prize amount, payout amount, amount, winnings, pays, award, money, cash, gewinn, premio, prix",
        "share": "%, percent, percentage, per cent, share, pct, % of pool, % of prize pool, payout %, prize %",
        "entries": "entries, entrants, players, field, field size, runners, number of entries, number of players",
    }
)
_CURRENCY = re.compile(r"[ _](?:in )?(?:usd|eur|gbp|[a-z]{2}[dkfry]|mxn|pln|brl)$")
_NUMBER = r"(\d{1,3}(?:[,.' ]\d{3})|\d{1,6})(?:\.0+)?"
_PLACE = rf"[#t=]?{_NUMBER}(?:st|nd|rd|th|[.)=º°o])?"
_PLACES = re.compile(rf"(?:places? )?{_PLACE}(?: ?(?:--?|to|through|thru|&|/) ?{_PLACE})?(?: places?)?:?")
_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SPAN = r"\d+(?:st|nd|rd|th)?(?:(?:[-–—]| ?(?:[-–—]|to) ?(?=\d+(?:st|nd|rd|th)?:? +\S))\d+(?:st|nd|rd|th)?)?"
_PASTED = re.compile(rf"(?P<place>(?i:{_SPAN}|total))(?i: place)?[.:)]? +(?:[-–—] )?(?P<rest>\S.*)")
_AMOUNT = re.compile(r"(?:[A-Z]{0,2}[$€£] ?)?\d[\d,.'\xa0\u202f]*(?: ?[%€£]|[kKmM]\b)?(?![\w])")


def heading_meaning(heading: str) -> str | None:
    if len(heading) > 60:
        return None
    return _HEADINGS.meaning(heading) or _HEADINGS.meaning(_CURRENCY.sub("", heading.lower()))


def read_places(text: str) -> tuple[int, int] | None:
    """Returns the first and last place in text such as "3rd" or "10-18"."""
    text = plain(text)
    if (word := text.removesuffix(" place")) in _WORDS:
        text = str(_WORDS.index(word) + 1)
    if not (match := _PLACES.fullmatch(text)):
        return None
    first = read_whole(match[1]) or 0
    last = read_whole(match[2] or match[1]) or 0
    return (first, last) if 0 < first <= last <= _MOST_PLACES else None


def read_field(text: str) -> tuple[int | None, int] | None:
    """Returns the fewest and most entries in "81-100", "up to 100" or "201+". The fewest is None if not given."""
    text = re.sub(r" ?\b(?:entries|entrants|players|runners)\b ?", "", plain(text))
    if match := re.fullmatch(rf"(?:{_NUMBER} ?(?:--?|to) ?|up to |<= ?|≤ ?)?{_NUMBER}", text):
        least = read_whole(match[1] or "")
        most = read_whole(match[2]) or 0
        return (least, most) if (least or 1) <= most else None
    if match := re.fullmatch(rf"{_NUMBER} ?(?:\+|or more|and up|and over)|(?:over |> ?){_NUMBER}", text):
        return read_whole(match[1] or ""), ANY_FIELD
    return None


def split(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[Row | None, list[Row]]:
    """Returns the header, if there is one, and the rows below it."""
    if all(len(row.cells) == 1 for row in rows):
        rows = _unspaced(rows, doubts)
    if marked is not None:
        at = marked_header(rows, marked)
        return (
            (None, rows) if at is None else (rows[at], [row for row in rows[at + 1 :] if row.cells != rows[at].cells])
        )
    margin = min(next((index for index, cell in enumerate(row.cells) if cell), 0) for row in rows)
    scores = [_likeness(Row(row.number, row.cells[margin:])) for row in rows[:HEADER_WITHIN]]
    if not any(scores):
        return None, rows
    at = scores.index(max(scores))
    header = rows[at]
    body = rows[at + 1 :]
    if body and not re.search(r"\d", body[0].text) and len(body[0].cells) > 1 and body[0].cells != header.cells:
        header = join_headings(header, body[0], heading_meaning)
        body = body[1:]
    return header, [row for row in body if row.cells != header.cells]


def _likeness(row: Row) -> int:
    """Returns a score for how much a row looks like a header."""
    known = sum(bool(heading_meaning(cell)) for cell in row.cells)
    sizes = [cell for cell in row.cells[1:] if read_field(cell) or read_places(cell)]
    corner = not re.search(r"\d", row.cell(0)) and not read_places(row.cell(0)) and "total" not in row.cell(0).lower()
    across = len(sizes) if corner and len(sizes) > 1 else 0
    return known + across if across or not any(read_number(cell) for cell in row.cells) else 0


def _unspaced(rows: list[Row], doubts: Doubts) -> list[Row]:
    """Splits pasted text into columns where it has only spaces between them."""
    found: list[Row] = []
    fields = 0
    for row in rows:
        cells = row.cells
        words = re.sub(r" ?([-–—]) ?", r"\1", row.text).split()
        if len(words) > 2 and heading_meaning(words[0]) and all(read_field(w) or read_places(w) for w in words[1:]):
            cells = tuple(words[:200])
            fields = len(cells) - 1 if heading_meaning(words[0]) == "place" else 0
        elif (line := _PASTED.fullmatch(row.text)) and (amounts := _amounts(line["rest"])):
            # The lower places are unpaid in the small fields, which come first.
            cells = (line["place"], *[""] * (fields - len(amounts)), *amounts)
            if re.search(r"[^\W\d]", _AMOUNT.sub("", line["rest"])) and len(amounts) > 1:
                doubts.at(row.number, _("There are words and several figures here. Check this prize."))
        found.append(Row(row.number, cells))
    return found


def _amounts(text: str) -> list[str]:
    if read_number(text) is not None:
        return [text]
    halves = re.fullmatch(rf"({_AMOUNT.pattern}) +({_SPAN})[.:)]? +({_AMOUNT.pattern})", text)
    return list(halves.groups()) if halves else _AMOUNT.findall(text)[:200]


def guess(header: Row | None, body: list[Row], doubts: Doubts) -> Meanings:
    """Returns each column's meaning, from the headings or, without any, from the cells."""
    sample = [row for row in body[:200] if len(row.cells) > 1] or body[:200]
    values = [[row.cell(index) for row in sample if row.cell(index)] for index in range(width(header, body))]
    meanings = _by_heading(header, values, doubts) if header else _by_content(values)
    if not header and len(values) > 2 and "prize" in meanings:
        doubts.at(sample[0].number, _("There are no headings, so the columns are a guess. Check them."))
    if "place" not in meanings and "entries" not in meanings:
        doubts.add(_("No column of places was found, so each row was taken for the next place."))
    return meanings


def _are_shares(values: list[str]) -> bool:
    return sum("%" in value for value in values) * 2 > len(values)


def _by_heading(header: Row, values: list[list[str]], doubts: Doubts) -> Meanings:
    meanings = [heading_meaning(header.cell(index)) for index in range(len(values))]
    meanings = ["share" if m == "prize" and _are_shares(v) else m for m, v in zip(meanings, values, strict=True)]
    if "prize" not in meanings and "share" not in meanings:
        return _two_way(header, meanings, values, doubts)
    wanted = "prize" if "prize" in meanings else "share"
    meanings = [meaning if meaning in ("place", "to_place", wanted) else None for meaning in meanings]
    places = [index for index, meaning in enumerate(meanings) if meaning == "place"]
    amounts = [index for index, meaning in enumerate(meanings) if meaning == wanted]
    if len(places) == len(amounts) and wanted == "prize":  # one table, or its halves side by side
        return meanings
    for rivals in (places, amounts):
        keep_first(sorted(rivals, key=lambda index: _HEADINGS.rank(header.cell(index))), header, meanings, doubts)
    return meanings


def _two_way(header: Row, meanings: Meanings, values: list[list[str]], doubts: Doubts) -> Meanings:
    """Returns the column meanings of a house table, whose field sizes run across the top or down the side."""
    down = "entries" in meanings and "place" not in meanings and not any("st" in v.lower() for v in values[0][:1])
    side = "entries" if down else "place"
    corner = next((index for index, meaning in enumerate(meanings) if meaning == side), None)
    corner = next((index for index, column in enumerate(values) if column), 0) if corner is None else corner
    found: Meanings = [meaning if meaning == "to_place" else None for meaning in meanings]
    if down or not _are_shares(values[corner]):
        found[corner] = side
    for index, column in enumerate(values):
        heading = header.cell(index)
        if found[index] or not column:
            continue
        if (read_places(heading) if down else read_field(heading)) or (len(values) == 2 and _are_shares(column)):
            found[index] = "share"
        elif any(re.match(r"\W?\d", value) for value in column):
            cause = (
                _("The column “%(heading)s” is not known, and was left out.")
                if heading
                else _("Column %(number)d has no heading, and was left out.")
            )
            doubts.at(header.number, cause % {"heading": excerpt(heading), "number": index + 1})
    return found


def _by_content(values: list[list[str]]) -> Meanings:
    if values and not values[0]:
        return [None, *_by_content(values[1:])]
    meanings: Meanings = [None] * len(values)
    figures = [i for i, column in enumerate(values) if sum(bool(re.search(r"\d", v)) for v in column) * 2 > len(column)]
    if len(values) > 1 and sum(bool(read_places(value)) for value in values[0]) * 2 > len(values[0]):
        meanings[0] = "place"
        figures = [index for index in figures if index]
    if len(figures) == 3 and all(read_places(v) for v in values[figures[1]]) and not _are_shares(values[figures[0]]):
        meanings[figures[0]] = "prize"
        meanings[figures[1]] = "place"
        meanings[figures[2]] = "prize"
        return meanings
    if len(figures) > 1 and values[figures[0]][0] == values[0][0]:
        meanings[figures.pop(0)] = "to_place"
    if money := [index for index in figures if not _are_shares(values[index])]:
        meanings[money[0]] = "prize"
    else:
        meanings = ["share" if index in figures else meaning for index, meaning in enumerate(meanings)]
    return meanings
