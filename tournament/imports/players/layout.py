"""Finds the header of a player list, and what each of its columns holds."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.imports.sheet.columns import (
    Meanings,
    Vocabulary,
    find_header,
    join_headings,
    keep_first,
    marked_header,
    width,
    without_reprints,
)
from tournament.imports.sheet.figures import plain
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.sheet.rows import Row

MEANINGS = {
    "name": gettext_lazy("Name"),
    "first_name": gettext_lazy("First name"),
    "middle_name": gettext_lazy("Middle name"),
    "last_name": gettext_lazy("Last name"),
    "nickname": gettext_lazy("Nickname, where there is no name"),
    "card": gettext_lazy("Card"),
    "table": gettext_lazy("Table"),
    "seat": gettext_lazy("Seat"),
    "table_seat": gettext_lazy("Table and seat"),
    "stack": gettext_lazy("Stack"),
    "status": gettext_lazy("Status, to leave out void entries"),
}
_HEADINGS = Vocabulary(
    {
        "name": "full name, player name, name, players name, player, names, players, entrant, participant, "
        "customer name, member name, patron name, guest name, display name, last first, nombre completo, nombre, "
        "nom, nome, naam, namn, navn, spieler, joueur, jugador",
        "first_name": "first name, first, given name, given names, forename, fname, christian name, "
        "player first name, vorname, prénom, voornaam, förnamn",
        "middle_name": "middle name, middle, middle initial",
        "last_name": "last name, last, surname, family name, lname, player last name, nachname, familienname, "
        "nom de famille, apellido, apellidos, cognome, sobrenome, achternaam, efternamn",
        "nickname": "nickname, nick, alias, screen name, username, handle",
        "card": "card, card number, card no, card #, card id, card num, player card, players card, "
        "player card number, players card number, club card, loyalty card, loyalty number, loyalty id, "
        "rewards number, rewards card, casino id, casino number, member number, member no, member #, member id, "
        "membership number, membership no, membership id, membership, player id, player number, player no, "
        "player #, patron id, customer id, account number, account no, account #, account, id, id number, id no, "
        "id #, karte, kartennummer, carte, tarjeta",
        "table": "table, table number, table no, table #, tbl, tisch, mesa, tavolo, tafel, bord",
        "seat": "seat, seat number, seat no, seat #, sitz, siège, asiento, posto, stoel",
        "table_seat": "table seat, table and seat, seat assignment, seating",
        "stack": "stack, chips, chip count, chip counts, chip stack, stack size, count, bagged, starting stack, "
        "fichas, jetons",
        "status": "status, entry status",
    }
)
TABLE_SEAT = re.compile(r"(?:table|tbl|t)? ?(\d{1,5}) ?(?:[-/,:]? ?(?:seat|s) ?|[-/,: ] ?)(\d{1,2})")
_BULLET = re.compile(r"^(?:\d{1,4}[.)] ?|\d{1,2} |[-*•–] )\s*(?=[^\W\d])")


def heading_meaning(heading: str) -> str | None:
    return _HEADINGS.meaning(heading)


def split(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[Row | None, list[Row]]:
    """Returns the header, if there is one, and the rows below it."""
    rows = _unspaced([row for row in rows if not table_title(row)])
    if marked is None:
        header, body = _split(rows, doubts)
    else:
        at = marked_header(rows, marked)
        header, body = (None, rows) if at is None else (rows[at], rows[at + 1 :])
    doubts.saw(rows, header)
    return header, without_reprints(header, body, heading_meaning) if header else body


def guess(header: Row | None, body: list[Row], doubts: Doubts) -> Meanings:
    """Returns each column's meaning, from the headings or, without any, from the cells."""
    if header:
        return _by_heading(header, body, doubts)
    return _by_content(body, doubts) if body else []


def table_title(row: Row) -> int | None:
    """Returns the number in a row such as "Table 4", which stands above that table's players."""
    match = re.fullmatch(r"table ?#?(\d{1,5}):?", row.cells[0], re.IGNORECASE) if len(row.cells) == 1 else None
    return int(match[1]) if match else None


def _unspaced(rows: list[Row]) -> list[Row]:
    """Turns text that was typed as a message into rows and columns, without its bullets."""
    if len(rows) == 1 and len(rows[0].cells) > 2 and all(re.fullmatch(r"[^\d@]+", cell) for cell in rows[0].cells):
        names = rows[0].cells
        if not any(heading_meaning(name) for name in names):
            return [Row(number, (name,)) for number, name in enumerate(names, rows[0].number)]
    if any(len(row.cells) > 1 for row in rows):
        return rows
    if sum(bool(_BULLET.match(row.text)) for row in rows) * 2 > len(rows):
        rows = [Row(row.number, (_BULLET.sub("", row.text),)) for row in rows]
    for gap in (r"\s{2,}", r"\s+(?=\d{3,}$)|(?<=^Name)\s+(?=\w)"):
        parted = [Row(row.number, tuple(re.split(gap, row.cells[0])[:20])) for row in rows]
        if sum(len(row.cells) > 1 for row in parted) * 4 > len(rows) * 3:
            return parted
    return rows


def _split(rows: list[Row], doubts: Doubts) -> tuple[Row | None, list[Row]]:
    at = find_header(rows, _HEADINGS.meaning)
    if at is None:
        return None, rows
    header = rows[at]
    body = rows[at + 1 :]
    known = [meaning for cell in header.cells if (meaning := _HEADINGS.meaning(cell))]
    if len(known) == 1:
        # One known word may be a player called Nick, or a title above headings that are not known.
        if known[0] not in ("name", "card") and (at or known[0] == "nickname") and plain(header.text) != "nickname":
            return None, rows
        if len(header.cells) == 1 and body and all(len(row.cells) > 1 and "," not in row.text for row in body):
            return None, body
    if body and _is_second_header(header, body[0]):
        header = join_headings(header, body[0], _HEADINGS.meaning)
        body = body[1:]
    if any(len(row.cells) >= len(header.cells) for row in rows[:at]):  # they could be players
        doubts.at(header.number, _("The headings are here, so the rows above were left out."))
    return header, body


def _is_second_header(header: Row, row: Row) -> bool:
    """Returns whether a row continues the header, as "First" and "Last" do under "Name"."""
    cells = [cell for cell in row.cells if cell]
    if all(re.fullmatch(r"[(\[].*[)\]]", cell) for cell in cells):
        return True
    joined = [f"{header.cell(index)} {cell}" for index, cell in enumerate(row.cells) if cell]
    known = [_HEADINGS.meaning(cell) or _HEADINGS.meaning(both) for cell, both in zip(cells, joined, strict=True)]
    return len(cells) > 1 and all(known)


def _by_heading(header: Row, body: list[Row], doubts: Doubts) -> Meanings:
    meanings = [_HEADINGS.meaning(header.cell(index)) for index in range(width(header, body))]
    for index, meaning in enumerate(meanings):
        values = _values(body, index)
        if meaning == "name" and values and all(value.isdigit() for value in values):
            meanings[index] = None
            doubts.add(_("“%(heading)s” holds numbers, not names, and was left out.") % {"heading": header.cell(index)})
        elif meaning in ("table", "seat") and values and all(TABLE_SEAT.fullmatch(plain(value)) for value in values):
            meanings[index] = "table_seat"
    for meaning in MEANINGS:
        rivals = [index for index, other in enumerate(meanings) if other == meaning]
        rivals.sort(key=lambda index: (not _values(body, index), _HEADINGS.rank(header.cell(index))))
        keep_first(rivals, header, meanings, doubts)
    _pair_names(meanings, body)
    _note_unused(header, body, meanings, doubts)
    return meanings


def _pair_names(meanings: Meanings, body: list[Row]) -> None:
    """Treats a "Name" column as the first name beside "Surname", or as the last name beside "First name"."""
    halves = [half for half in ("first_name", "last_name") if half in meanings]
    if "name" not in meanings or len(halves) != 1:
        return
    whole = meanings.index("name")
    half = meanings.index(halves[0])
    repeats = sum(
        bool(row.cell(half)) and f" {row.cell(half)} " in f" {row.cell(whole)} ".replace(",", " ") for row in body
    )
    if repeats * 2 < len(_values(body, half, len(body))):
        meanings[whole] = "last_name" if halves == ["first_name"] else "first_name"


def _note_unused(header: Row, body: list[Row], meanings: Meanings, doubts: Doubts) -> None:
    """Warns where the cards or half of the names may be in another column than the one read."""
    for index, meaning in enumerate(meanings):
        values = _values(body, index)
        if not meaning and "card" not in meanings and values and all(re.fullmatch(r"\d{4,9}", v) for v in values):
            cause = (
                _("Column %(number)d, “%(heading)s”, was left out. If it holds card numbers, choose it.")
                if header.cell(index)
                else _("Column %(number)d was left out. If it holds card numbers, choose it.")
            )
            doubts.add(cause % {"number": index + 1, "heading": excerpt(header.cell(index))})
        elif meaning == "card" and len(values) > 2 and values == [str(n) for n in range(1, len(values) + 1)]:
            doubts.add(_("The cards run 1, 2, 3. If they only number the rows, leave the column out."))
    filled = {meaning for index, meaning in enumerate(meanings) if _values(body, index)}
    if "name" not in filled and ("first_name" in filled) != ("last_name" in filled):
        doubts.add(_("Only one half of the names was found. Check the columns."))


def _values(body: list[Row], index: int, most: int = 200) -> list[str]:
    return [cell for row in body[:most] if (cell := row.cell(index))]


def _by_content(body: list[Row], doubts: Doubts) -> Meanings:
    meanings: Meanings = [None] * width(None, body)
    words = []
    cards = []
    for index in range(len(meanings)):
        values = _values(body, index)
        if sum(not re.search(r"[\d@]", value) for value in values) * 2 > len(values):
            words.append(index)
        elif sum(bool(re.fullmatch(r"[A-Za-z-]{0,4}\d{3,}", value)) for value in set(values)) * 2 > len(values):
            cards.append(index)
    if len(meanings) == 1 and not cards:
        if len(body) > 2 and body[1].number - body[0].number > body[2].number - body[1].number:
            doubts.at(body[0].number, _("This may be a title, but was read as a player."))
        return ["name"]
    if len(words) > 1 and sum(" " in value for value in _values(body, words[0])) * 2 < len(body[:200]):
        meanings[words[0]] = "first_name"
        meanings[words[1]] = "last_name"
    elif words:
        meanings[words[0]] = "name"
    if cards:
        meanings[cards[0]] = "card"
    doubts.at(body[0].number, _("No known headings were found, so the columns are a guess and this row is a player."))
    return meanings
