"""Reads a player list: names, cards, seats and stacks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournament.imports.players.cells import are_last_first, is_nobody, is_remark, read_card, read_name
from tournament.imports.players.layout import MEANINGS, TABLE_SEAT, guess, heading_meaning, split, table_title
from tournament.imports.players.typed import SEAT, TABLE
from tournament.imports.sheet.columns import Meanings, chosen, describe, note_scales, refuse_repeats, width
from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.grid import Grid, Options, read_grid
from tournament.imports.sheet.report import Column, Doubts, SeenRow, TextFormat, Unreadable, excerpt, naming, showing
from tournament.imports.sheet.rows import Row

__all__ = ["MEANINGS", "Player", "PlayerList", "read_players"]

_NAMES = ("name", "first_name", "last_name", "nickname")
_VOID = {"void", "voided", "cancelled", "canceled", "refunded", "unregistered"}
_VOID |= {"annulé", "annulée", "remboursé", "anulado", "anulada", "cancelado", "cancelada", "storniert"}
_OUT = ("out", "busted", "eliminated", "éliminé", "eliminado", "ausgeschieden")


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    card: str | None = None
    table: int | None = None
    seat: int | None = None
    stack: int | None = None


@dataclass(frozen=True, slots=True)
class PlayerList:
    players: list[Player]
    columns: list[Column]
    warnings: list[str]
    text_format: TextFormat
    grid: list[SeenRow]


@dataclass(frozen=True, slots=True)
class _Entry:
    """A player as one row lists them. `out` is set if the row says that they have busted."""

    row: int
    player: Player
    out: bool

    @property
    def person(self) -> tuple[str, str | None]:
        return self.player.name.casefold().replace("’", "'"), self.player.card


def read_players(
    data: bytes | str, columns: Sequence[str | None] | None = None, options: Options | None = None
) -> PlayerList:
    """Reads a player list. `columns` gives each column's meaning by position, in place of what the headings say."""
    doubts = Doubts()
    grid = read_grid(data, options, doubts, heading_meaning)
    with naming(grid.text_format), doubts.watching(grid.rows):
        return _player_list(grid, columns, options.header if options else None, doubts)


def _player_list(grid: Grid, columns: Sequence[str | None] | None, marked: int | None, doubts: Doubts) -> PlayerList:
    header, body = split(grid.rows, marked, doubts)
    meanings = guess(header, body, doubts) if columns is None else chosen(columns, width(header, body), MEANINGS)
    described = describe(header, body, meanings)
    note_scales(header, meanings, doubts)
    with showing(described):
        refuse_repeats(meanings)
        if not set(meanings) & set(_NAMES):
            raise Unreadable("columns_needed", _("No column of names was found. Head one “Name”, or choose it."))
        tables = _sections(grid.rows, doubts) or ({} if header else _one_table(body, meanings, doubts))
        players = _without_repeats(_players(header, body, meanings, tables, doubts), doubts)
        if not players:
            raise Unreadable("empty", _("This file lists no players."))
    return PlayerList(players, described, doubts.sentences(), grid.text_format, doubts.grid())


def _sections(rows: list[Row], doubts: Doubts) -> dict[int, int]:
    """Returns the table number for each row under a title such as "Table 4", by row number."""
    tables = {}
    table = None
    for row in rows:
        if title := table_title(row):
            table = title
            doubts.took(row.number)
        elif table:
            tables[row.number] = table
    return tables


def _one_table(body: list[Row], meanings: Meanings, doubts: Doubts) -> dict[int, int]:
    """Returns table 1 for each row of a line-up such as a final table's, which names each seat once and no table."""
    if "seat" not in meanings or {"table", "table_seat"} & set(meanings):
        return {}
    seats = {row.number: seat for row in body if (seat := row.cell(meanings.index("seat")))}
    if not seats or len(set(seats.values())) < len(seats):
        return {}
    doubts.add(
        _("The list names no table, so its seats were put at table 1. To draw seats instead, ignore the column.")
    )
    return dict.fromkeys(seats, 1)


def _players(
    header: Row | None, body: list[Row], meanings: Meanings, sections: dict[int, int], doubts: Doubts
) -> list[_Entry]:
    places = {meaning: index for index, meaning in enumerate(meanings) if meaning}
    names = [name for row in body if (name := row.cell(places.get("name")))]
    mostly_wide = sum(len(row.cells) > 1 for row in body) * 2 > len(body)
    many_full = sum(_filled(row) > 2 for row in body) * 3 > len(body)
    last_first = are_last_first(names, doubts)
    found = []
    for row in body:
        cells = {meaning: row.cell(index) for meaning, index in places.items()}
        alone = mostly_wide and len(row.cells) == 1
        name = "" if alone and is_remark(row.text) else read_name(cells, last_first, row.number, doubts)
        if is_nobody(name, row):
            doubts.at(row.number, _("“%(text)s” names no player, and was left out.") % {"text": excerpt(row.text)})
            continue
        status = plain(cells.get("status", ""))
        if status in _VOID:
            doubts.at(row.number, _("This entry is marked “%(status)s”, and was left out.") % {"status": status})
            continue
        if alone and (" " not in name or not header or re.search(r"\d", name)):
            doubts.at(row.number, _("This may be a title, but was read as a player."))
        elif many_full and _filled(row) == 1:  # as a PDF gives the second line of a long name
            doubts.at(row.number, _("“%(name)s” stands alone, and may be part of another name.") % {"name": name})
        if row.number in sections:
            cells["table"] = cells.get("table") or str(sections[row.number])
        if header and len(row.cells) > max(len(header.cells), max(places.values()) + 1):
            doubts.at(row.number, _("There are more cells than headings. Check that none has slipped."))
        table, seat = _seat(cells, row.number, doubts)
        stack = _count(cells.get("stack", ""), "stack", row.number, doubts)
        card = read_card(cells.get("card", ""), row.number, doubts)
        found.append(_Entry(row.number, Player(name, card, table, seat, stack), out=status in _OUT))
    return found


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _seat(cells: dict[str, str], row: int, doubts: Doubts) -> tuple[int | None, int | None]:
    table_text = cells.get("table", "")
    seat_text = cells.get("seat", "")
    if both := TABLE_SEAT.fullmatch(plain(cells.get("table_seat", ""))):
        table_text, seat_text = both.groups()
    elif not is_blank(cells.get("table_seat", "")):
        doubts.at(
            row, _("“%(text)s” is not a table and a seat, and was left out.") % {"text": excerpt(cells["table_seat"])}
        )
    table = _count(table_text, "table", row, doubts)
    seat = _count(seat_text, "seat", row, doubts)
    if seat and not table:
        doubts.at(row, _("The seat has no table, and was left out."))
        return None, None
    return table, seat


def _count(text: str, meaning: str, row: int, doubts: Doubts) -> int | None:
    """Returns a table number, seat number or stack. One that is out of range is left out with a warning."""
    if not text or is_blank(text):
        return None
    number = read_whole(re.sub(rf"^({TABLE}|{SEAT}|t|s)? ?#?|:$", "", plain(text)))
    least, most = {"table": (1, 99_999), "seat": (1, 12), "stack": (0, 10**15)}[meaning]
    if number is not None and least <= number <= most:
        return number
    doubts.at(
        row,
        _("“%(text)s” does not fit under “%(column)s”, and was left out.")
        % {"text": excerpt(text), "column": MEANINGS[meaning]},
    )
    return None


def _without_repeats(found: list[_Entry], doubts: Doubts) -> list[Player]:
    """Returns each player once. A card or seat that an earlier row has is left out with a warning."""
    latest = {entry.person: entry for entry in sorted(found, key=lambda entry: not entry.out)}
    players = []
    people: dict[tuple[str, str | None], int] = {}
    cards: dict[str, int] = {}
    seats: dict[tuple[int | None, int], int] = {}
    for entry in found:
        row = entry.row
        player = entry.player
        kept = latest[entry.person]
        if entry.out and kept is not entry:
            details = {"name": player.name, "row": kept.row}
            doubts.at(row, _("%(name)s has another entry in row %(row)d, so this one was left out.") % details)
            continue
        if (first := people.setdefault(entry.person, row)) != row:
            details = {"name": player.name, "row": first}
            if player.card:
                doubts.at(row, _("%(name)s is already in row %(row)d with this card, and was left out here.") % details)
                continue
            doubts.at(row, _("%(name)s is also in row %(row)d, with no card to tell them apart.") % details)
        if player.card and (first := cards.setdefault(player.card, row)) != row:
            doubts.at(row, _("Row %(row)d has this card under another name, so it was left out here.") % {"row": first})
            player = replace(player, card=None)
        if player.seat and (first := seats.setdefault((player.table, player.seat), row)) != row:
            doubts.at(row, _("Row %(row)d has this seat too, so it was left out here.") % {"row": first})
            player = replace(player, table=None, seat=None)
        players.append(player)
        doubts.took(row)
    return players
