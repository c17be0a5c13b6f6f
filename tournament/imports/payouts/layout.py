"""Finds what each column of a payout table holds."""

import re
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.imports.payouts.phrases import ORDINAL, both_amounts, read_field, read_figure, read_places, sign_of
from tournament.imports.sheet.columns import Meanings, Vocabulary, join_headings, keep_first, marked_header, width
from tournament.imports.sheet.figures import is_blank, read_number
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.sheet.rows import HEADER_WITHIN, Row

MEANINGS = {
    "place": gettext_lazy("Place, or band of places"),
    "to_place": gettext_lazy("Last place of the band"),
    "prize": gettext_lazy("Prize for each place"),
    "share": gettext_lazy("Percentage"),
    "entries": gettext_lazy("Entries"),
}
_HEADINGS = Vocabulary(
    {
        "place": "place, places, from place, place from, first place, position, positions, pos, finish, "
        "finishing position, finishing place, rank, placing, from, platz, platzierung, rang, classement, puesto, "
        "posición, lugar, posição, colocação, classificação, von, desde, #",
        "to_place": "to place, place to, last place, to, through, bis, hasta, até",
        "prize": "prize each, payout each, each, per player, prize per player, prize, prizes, payout, payouts, "
        "prize money, prize amount, payout amount, amount, winnings, earnings, won, pays, award, money, cash, gewinn, "
        "preisgeld, preis, auszahlung, betrag, premio, premios, importe, ganancias, premiação, valor, prix, gain, "
        "gains, montant, dotation",
        "share": "%, percent, percentage, per cent, share, pct, % of pool, % of prize pool, payout %, prize %, "
        "pourcentage, prozent, anteil, porcentaje, porcentagem, percentagem, percentual",
        "entries": "entries, entrants, players, field, field size, runners, number of entries, number of players, "
        "no of players, # of players, no of entries, # of entries, joueurs, inscrits, participants, "
        "nombre de joueurs, spieler, teilnehmer, spieleranzahl, anzahl spieler, jugadores, participantes, entradas, "
        "número de jugadores, jogadores, inscritos, número de jogadores",
    }
)
_CURRENCY = re.compile(r"[ _](?:in |en |em )?(?:usd|eur|gbp|[a-z]{2}[dkfry]|mxn|pln|brl)$")
_PER_CENT = re.compile(r"\D*(?:%|\bper ?cent)\D*", re.IGNORECASE)
_ONE = rf"\d+{ORDINAL}?"
_SPAN = rf"{_ONE}(?:(?:[-–—]| ?(?:[-–—]|to|bis|à) ?(?={_ONE}:? +\S)){_ONE})?"
_PASTED = re.compile(
    rf"(?P<place>(?i:{_SPAN}|total))(?i: place|\.? platz| puesto| lugar)?[.:)]? +(?:[-–—] )?(?P<rest>\S.*)"
)
_FIGURE = r"(?:[A-Z]{0,2}[$€£] ?)?\d[\d,.'\xa0\u202f]*(?: ?[%€£]|[kKmM]\b)?(?![\w])"
_TWO_FIGURES = re.compile(r"\d (?:\w{6,} )?\d")  # which `read_field` would join, as in "100-199 200"
_AMOUNT = re.compile(rf"{_FIGURE}(?: ?\({_FIGURE}\))?")


def heading_meaning(heading: str) -> str | None:
    if len(heading) > 60:
        return None
    known = _HEADINGS.meaning(heading) or _HEADINGS.meaning(_CURRENCY.sub("", heading.lower()))
    # A running total of the shares is not a share.
    is_share = _PER_CENT.fullmatch(heading) and not re.search("total|cumul|field|entr|paid", heading, re.IGNORECASE)
    return "share" if is_share and known in (None, "prize") else known


def split(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[Row | None, list[Row]]:
    """Returns the header, if there is one, and the rows below it."""
    if all(len(row.cells) == 1 for row in rows):
        rows = _unspaced(rows, doubts)
        doubts.saw(rows)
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
    if body and (whole := _wrapped(header, body[0])):
        header = whole
        body = body[1:]
    elif at and (whole := _wrapped(rows[at - 1], header)):
        header = whole
    elif body and not re.search(r"\d", body[0].text) and len(body[0].cells) > 1 and body[0].cells != header.cells:
        header = join_headings(header, body[0], heading_meaning)
        body = body[1:]
    return header, [row for row in body if row.cells != header.cells]


def _wrapped(upper: Row, lower: Row) -> Row | None:
    """Returns two rows as one header, if field sizes are wrapped over them, as "Less than" above "20 Players" is."""
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    whole = Row(lower.number, tuple(f"{top} {bottom}".strip() for top, bottom in pairs))
    sizes = [sum(bool(read_field(cell)) for cell in row.cells[1:]) for row in (whole, upper, lower)]
    pays = any(read_places(row.cell(0)) or read_field(row.cell(0)) or "%" in row.text for row in (upper, lower))
    return whole if sizes[0] > max(1, *sizes[1:]) and not pays else None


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
    headings: dict[str, list[str]] = {}  # only so many, since they are slow to part
    for row in rows:
        cells = row.cells
        words = re.sub(r" ?([-–—]) ?", r"\1", row.text).split()
        if len(words) > 2 and len(headings) < HEADER_WITHIN and row.text not in headings and heading_meaning(words[0]):
            headings[row.text] = _sizes(words[1:200])
        if len(sizes := headings.get(row.text, [])) > 1:
            cells = (words[0], *sizes)
            fields = len(cells) - 1 if heading_meaning(words[0]) == "place" else 0
        elif (line := _PASTED.fullmatch(row.text)) and (amounts := _amounts(line["rest"])):
            # The lower places are unpaid in the small fields, which come first.
            cells = (line["place"], *[""] * (fields - len(amounts)), *amounts)
            if re.search(r"[^\W\d]", _AMOUNT.sub("", line["rest"])) and len(amounts) > 1:
                doubts.at(row.number, _("There are words and several figures here. Check this prize."))
        found.append(Row(row.number, cells))
    return found


def _sizes(words: list[str]) -> list[str]:
    """Groups words into field sizes or places, such as "Under 10 players" and "10-19". Returns none if any are left."""
    found = []
    while words:
        tried = (" ".join(words[:count]) for count in range(min(5, len(words)), 0, -1))
        size = next(
            (one for one in tried if not _TWO_FIGURES.search(one) and (read_field(one) or read_places(one))), ""
        )
        if not size:
            return []
        found.append(size)
        words = words[len(size.split()) :]
    return found


def _amounts(text: str) -> list[str]:
    if read_number(text) is not None:
        return [text]
    halves = re.fullmatch(rf"({_AMOUNT.pattern}) +({_SPAN})[.:)]? +({_AMOUNT.pattern})", text)
    return list(halves.groups()) if halves else _AMOUNT.findall(text)[:200]


def guess(header: Row | None, body: list[Row], doubts: Doubts) -> Meanings:
    """Returns each column's meaning, from the headings or, without any, from the cells."""
    sample = [row for row in body[:200] if len(row.cells) > 1] or body[:200]
    values = [
        [row.cell(index) for row in sample if not is_blank(row.cell(index))] for index in range(width(header, body))
    ]
    meanings = _by_heading(header, values, doubts) if header else _by_content(values)
    if not header and len(values) > 2 and "prize" in meanings:
        doubts.at(sample[0].number, _("There are no headings, so the columns are a guess. Check them."))
    if "place" not in meanings and "entries" not in meanings:
        doubts.add(_("No column of places was found, so each row was taken for the next place."))
    return meanings


def _are_shares(values: list[str]) -> bool:
    return sum("%" in (both_amounts(value) or [value])[0] for value in values) * 2 > len(values)


def _are_money(values: list[str]) -> bool:
    """Whether the figures of a table by field size are cash. Bare ones are percentages while they can be."""
    figures = [value for value in values if read_figure(value) is not None]
    marked = sum(bool(sign_of(value)) for value in figures) * 2 > len(values)
    return marked or (not _are_shares(values) and any((read_figure(one, small=True) or 0) > 100 for one in figures))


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
    down = "entries" in meanings and "place" not in meanings and not any(map(_is_first, values[0][:1]))
    side = "entries" if down else "place"
    corner = next((index for index, meaning in enumerate(meanings) if meaning == side), None)
    corner = next((index for index, column in enumerate(values) if column), 0) if corner is None else corner
    found: Meanings = [meaning if meaning == "to_place" else None for meaning in meanings]
    if down or not _are_shares(values[corner]):
        found[corner] = side
    for index, column in enumerate(values):
        heading = header.cell(index)
        if not (found[index] or column or down) and read_field(heading):
            doubts.at(header.number, _("“%(text)s” has no shares, and was left out.") % {"text": excerpt(heading)})
        if found[index] or not column:
            continue
        # Shares under a size that cannot be read are kept, to be refused. Without them another column would apply.
        is_size = read_places(heading) if down else read_field(heading)
        if is_size or (_are_shares(column) and (len(values) == 2 or re.search(r"\d", heading))):
            found[index] = "share"
        elif any(re.match(r"\W?\d", value) for value in column):
            cause = (
                _("The column “%(heading)s” is not known, and was left out.")
                if heading
                else _("Column %(number)d has no heading, and was left out.")
            )
            doubts.at(header.number, cause % {"heading": excerpt(heading), "number": index + 1})
    if _are_money(
        [value for meaning, column in zip(found, values, strict=True) if meaning == "share" for value in column]
    ):
        return ["prize" if meaning == "share" else meaning for meaning in found]
    return found


def _is_first(text: str) -> bool:
    return read_places(text) == (1, 1) and not text.isdigit()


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
