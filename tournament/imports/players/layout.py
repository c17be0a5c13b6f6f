"""Finds the header of a player list, and what each of its columns holds."""

import re
from collections.abc import Collection

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.imports.players.typed import SEAT, TABLE, parted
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
from tournament.imports.sheet.figures import is_blank, plain, read_number, read_whole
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
PERSON_HEADINGS = {
    "name": "full name, player name, name, players name, player, names, players, entrant, participant, "
    "customer name, member name, patron name, guest name, display name, last first, nombre completo, "
    "nome completo, nom complet, vollständiger name, nom et prénom, nom prénom, prénom nom, prénom et nom, "
    "nombre y apellidos, nombre y apellido, apellidos y nombre, vor und nachname, nom du joueur, "
    "nombre del jugador, nome do jogador, spielername, nombre, nom, nome, naam, namn, navn, spieler, joueur, "
    "jugador, jogador, joueurs, jugadores, jogadores, teilnehmer, participante",
    "first_name": "first name, first, given name, given names, forename, fname, christian name, "
    "player first name, vorname, prénom, voornaam, förnamn, primeiro nome, nome próprio, nombre de pila, nombres",
    "middle_name": "middle name, middle, middle initial",
    "last_name": "last name, last, surname, family name, lname, player last name, nachname, familienname, "
    "nom de famille, apellido, apellidos, cognome, sobrenome, último nome, achternaam, efternamn",
    "nickname": "nickname, nick, alias, screen name, username, handle, pseudo, surnom, spitzname, apodo, alcunha",
    "card": "card, card number, card no, card #, card id, card num, player card, players card, "
    "player card number, players card number, club card, loyalty card, loyalty number, loyalty id, "
    "rewards number, rewards card, casino id, casino number, member number, member no, member #, member id, "
    "membership number, membership no, membership id, membership, player id, player number, player no, "
    "player #, patron id, customer id, account number, account no, account #, account, id, id number, id no, "
    "id #, karte, kartennummer, karten nr, mitgliedsnummer, mitglieds nr, spielernummer, carte, numéro de carte, "
    "n° de carte, n° carte, nº de carte, numéro de membre, n° membre, n° adhérent, licence, tarjeta, "
    "número de tarjeta, nº de tarjeta, nº tarjeta, número de socio, nº de socio, n° de socio, nº socio, socio, "
    "cartão, número do cartão, nº do cartão, nº cartão, matrícula",
}
_HEADINGS = Vocabulary(
    {
        **PERSON_HEADINGS,
        "table": "table, table number, table no, table #, tbl, tisch, tischnummer, tisch nr, n° de table, mesa, "
        "tavolo, tafel, bord",
        "seat": "seat, seat number, seat no, seat #, sitz, sitzplatz, siège, asiento, silla, assento, cadeira, posto, "
        "stoel",
        "table_seat": "table seat, table and seat, seat assignment, seating, tisch platz, tisch sitz, table siège, "
        "mesa asiento, mesa assento, mesa lugar",
        "stack": "stack, chips, chip count, chip counts, chip stack, stack size, count, bagged, starting stack, "
        "fichas, jetons, tapis, chipstand, chipanzahl",
        "status": "status, entry status, statut, estado, situação",
    }
)
TABLE_SEAT = re.compile(rf"(?:{TABLE}|t)? ?(\d{{1,5}}) ?(?:[-/,:]? ?(?:{SEAT}|s) ?|[-/,: ] ?)(\d{{1,2}}):?")
_COLUMNS_COMPARED = 12  # to tell a second table from the first
_STACK = re.compile(r"\d{1,3}(?:[,.' ]\d{3})+|[\d.,]+ ?[km]|.+ chips")


def heading_meaning(heading: str) -> str | None:
    return _HEADINGS.meaning(heading)


def split(rows: list[Row], marked: int | None, doubts: Doubts) -> tuple[Row | None, list[Row]]:
    """Returns the header, if there is one, and the rows of its table."""
    rows = parted([row for row in rows if not table_title(row)], heading_meaning)
    if marked is None:
        header, body = _split(rows, doubts)
    else:
        at = marked_header(rows, marked)
        header, body = (None, rows) if at is None else (rows[at], rows[at + 1 :])
    doubts.saw(rows, header)
    return header, without_reprints(header, _first_table(header, body, doubts), heading_meaning) if header else body


def guess(header: Row | None, body: list[Row], doubts: Doubts) -> Meanings:
    """Returns each column's meaning, from the headings or, without any, from the cells."""
    if header and any(map(heading_meaning, header.cells)):
        return _by_heading(header, body, doubts)
    meanings = _by_content(body, width(header, body), doubts) if body else []
    if header and len(meanings) > 1:
        doubts.at(header.number, _("These headings are not known, so the columns are a guess. Check them."))
    elif meanings not in ([], ["name"]):
        doubts.at(
            next((row for row in body if len(row.cells) > 1), body[0]).number,
            _("No known headings were found, so the columns are a guess and this row is a player."),
        )
    return meanings


def table_title(row: Row) -> int | None:
    """Returns the number in a row such as "Table 4", which stands above that table's players."""
    match = re.fullmatch(rf"{TABLE} ?#?(\d{{1,5}}):?", row.cells[0], re.IGNORECASE) if len(row.cells) == 1 else None
    return int(match[1]) if match else None


def _first_table(header: Row, body: list[Row], doubts: Doubts) -> list[Row]:
    """Returns the rows above any second table, such as a league's results below its members."""
    meanings = [heading_meaning(cell) for cell in header.cells]
    name = next((index for index, one in enumerate(meanings) if one in ("name", "first_name", "last_name")), None)
    if name is None:
        return body
    seen: set[str] = set()
    start = None  # of the rows after the latest gap, until one of them has several cells
    for at, row in enumerate(body):
        if at and row.number > body[at - 1].number + 1:
            start = at
        if len(row.cells) > 1:
            # A PDF keeps no empty rows, so there the sign is that the players come round again.
            again = row.cell(name) not in seen and any(one.cell(name) in seen for one in body[at + 1 : at + 4])
            if (start is not None or again) and _heads_a_table(header, body, at, name, seen):
                cause = _("Another table seems to start here, so this row and those below it were left out.")
                doubts.at(body[start or at].number, cause)
                return body[: start or at]
            start = None
        if row.cell(name):
            seen.add(row.cell(name))
    return body


def _heads_a_table(header: Row, body: list[Row], at: int, name: int, seen: set[str]) -> bool:
    """Whether a row has words where those above have figures, and does not lead on to more players."""
    above, row, below = body[max(0, at - 10) : at], body[at], body[at + 1 : at + 11]
    words = {
        cell
        for index, cell in enumerate(row.cells[:_COLUMNS_COMPARED])
        if not is_blank(cell) and not _is_figure(cell) and (values := _values(above, index))
        if all(_is_figure(value) for value in values)
    }
    least = 2 if row.number == above[-1].number + 1 and len(above[-1].cells) > 1 else 1  # a player may have one "tbd"
    if len(words) < least or row.cells == header.cells:
        return False
    known = {heading_meaning(cell) for cell in row.cells} - {None}
    if len(known.intersection(map(heading_meaning, header.cells))) > 1:
        return False  # the same headings again, perhaps in another order
    old = sum(other.cell(name) in seen or not re.fullmatch(r"\D+", other.cell(name)) for other in below)
    return old * 2 >= len(below) > 0 or (len(words) > 1 and "name" not in known and " " not in row.cell(name))


def _is_figure(cell: str) -> bool:
    return read_number(cell) is not None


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
    _find_seats(header, meanings)
    for meaning in MEANINGS:
        rivals = [index for index, other in enumerate(meanings) if other == meaning]
        rivals.sort(key=lambda index: (not _values(body, index), _HEADINGS.rank(header.cell(index))))
        keep_first(rivals, header, meanings, doubts)
    pair_names(meanings, body)
    _note_unused(header, body, meanings, doubts)
    return meanings


def _find_seats(header: Row, meanings: Meanings) -> None:
    """In several languages the word for a finishing place also means a seat, as it does next to the table."""
    headings = [plain(cell) for cell in header.cells]
    in_french = any(re.match(r"nom\b|prénom|joueur", heading) for heading in headings)
    for index, heading in enumerate(headings[1:], 1):
        is_place = heading in ("platz", "lugar", "puesto") or (heading == "place" and in_french)
        if is_place and meanings[index - 1] == "table" and "seat" not in meanings:
            meanings[index] = "seat"


def pair_names(meanings: Meanings, body: list[Row]) -> None:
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


def _by_content(body: list[Row], count: int, doubts: Doubts) -> Meanings:
    columns = [_values(body, index) for index in range(count)]
    kinds = [_kind_of(values) for values in columns]
    if count == 1 and kinds != ["card"]:
        if len(body) > 2 and body[1].number - body[0].number > body[2].number - body[1].number:
            doubts.at(body[0].number, _("This may be a title, but was read as a player."))
        return ["name"]
    if "stack" not in kinds and "card" in kinds and {"seat", "table_seat"} & set(kinds):
        kinds[kinds.index("card")] = "stack"  # a list of seats with one figure each is a chip count
    meanings = [kind if kinds.index(kind) == index else None for index, kind in enumerate(kinds)]
    words = [index for index, kind in enumerate(kinds) if kind == "name"]
    if len(words) > 1 and sum(" " in value for value in columns[words[0]]) * 2 < len(body[:200]):
        meanings[words[0]] = "first_name"
        meanings[words[1]] = "last_name"
    if "card" in meanings and all(value.endswith("00") for value in columns[meanings.index("card")]):
        cause = _("Column %(number)d was read as cards, but its round figures may be stacks. If so, choose “Stack”.")
        doubts.add(cause % {"number": meanings.index("card") + 1})
    return meanings


def _kind_of(values: list[str]) -> str | None:
    """Returns what a column without a heading seems to hold."""

    def mostly(pattern: str, among: Collection[str] = values) -> bool:
        return sum(bool(re.fullmatch(pattern, plain(value))) for value in among) * 2 > len(values)

    labelled = {"table_seat": rf"{TABLE}.*{SEAT} ?\d+:?", "table": rf"{TABLE} ?#?\d+:?", "seat": rf"{SEAT} ?#?\d+:?"}
    if kind := next((kind for kind, pattern in labelled.items() if mostly(pattern)), None):
        return kind
    if mostly(r"[^\d@]+"):
        return "name"
    figures = [value for value in values if read_whole(value) is not None]
    if len(figures) * 2 > len(values) and any(_STACK.fullmatch(plain(value)) for value in figures):
        return "stack"
    return "card" if mostly(r"[a-z-]{0,4}\d{3,}", set(values)) else None
