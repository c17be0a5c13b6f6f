"""Reads a member list or a list of exclusions, as the rows that the commands for importing take."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Literal, NamedTuple, NotRequired, cast

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.names import sorted_words
from tournament.imports.members import layout, words
from tournament.imports.players.cells import are_last_first, is_nobody, is_remark, read_card, read_name
from tournament.imports.sheet.columns import Meanings, chosen, describe, refuse_repeats, width
from tournament.imports.sheet.dates import DateOrder, order_of, read_date
from tournament.imports.sheet.figures import is_blank
from tournament.imports.sheet.grid import Options, read_grid
from tournament.imports.sheet.limits import Limits
from tournament.imports.sheet.report import Column, Doubts, SeenRow, TextFormat, Unreadable, excerpt, naming, showing
from tournament.imports.sheet.rows import LONGEST_CELL, Row

LIMITS = Limits(megabytes=40, rows=120_000, unpacked_megabytes=200, elements=6_000_000)
_NAMES = ("name", "first_name", "middle_name", "last_name")
_LONGEST = {"first_name": 100, "last_name": 100, "nickname": 100, "phone": 40, "notes": LONGEST_CELL}
_USUAL_LONGEST = 200
_NOTHING = re.compile(r"[-–—?]*|n/a|null|#n/a", re.IGNORECASE)  # "NO" and "NA" are countries
_LABELS = layout.MEMBER_MEANINGS | layout.EXCLUSION_MEANINGS

Kind = Literal["barred", "self_excluded"]


class FileMemberView(TypedDict):
    """A blank cell gives no field. `namesake` marks a name that another row has too."""

    name: str
    namesake: NotRequired[bool]
    card: NotRequired[str]
    birth_date: NotRequired[str]
    first_name: NotRequired[str]
    last_name: NotRequired[str]
    nickname: NotRequired[str]
    country: NotRequired[str]
    email: NotRequired[str]
    phone: NotRequired[str]
    address: NotRequired[str]
    notes: NotRequired[str]
    consent: NotRequired[bool]
    barred: NotRequired[Kind]
    reason: NotRequired[str]
    until: NotRequired[str]


class Terms(NamedTuple):
    """The kind and the last day of an exclusion whose row gives none."""

    barred: Kind
    until: date | None


@dataclass(frozen=True, slots=True)
class MemberList:
    members: list[FileMemberView]
    unreadable: int  # rows
    columns: list[Column]
    warnings: list[str]
    text_format: TextFormat
    grid: list[SeenRow]


def read_members(
    data: bytes | str,
    today: date,
    columns: Sequence[str | None] | None = None,
    options: Options | None = None,
    date_order: DateOrder | None = None,
    terms: Terms | None = None,
) -> MemberList:
    """Reads a member list or, given `terms`, a list of exclusions."""
    options = options or Options()
    allowed: Collection[str] = layout.EXCLUSION_MEANINGS if terms else layout.MEMBER_MEANINGS
    doubts = Doubts()
    grid = read_grid(data, options, doubts, layout.heading_meaning, limits=LIMITS)
    with naming(grid.text_format), doubts.watching(grid.rows):
        header, body = layout.split(grid.rows, options.header, doubts)
        if columns is None:
            meanings = layout.guess(header, body, allowed, doubts)
        else:
            meanings = chosen(columns, width(header, body), allowed)
        described = describe(header, body, meanings)
        with showing(described):
            _require_names(meanings)
            reading = _Reading(body, meanings, doubts, today, options.locale, date_order, terms)
            members = reading.members()
            if not members:
                raise Unreadable("empty", _("This file lists nobody who can be imported."))
    return MemberList(members, reading.unreadable, described, doubts.sentences(), grid.text_format, doubts.grid())


def _require_names(meanings: Meanings) -> None:
    refuse_repeats(meanings)
    if "name" not in meanings and not {"first_name", "last_name"} <= set(meanings):
        cause = _("No names were found. Choose a column for “Name”, or one each for “First name” and “Last name”.")
        raise Unreadable("columns_needed", cause)


class _Reading:
    def __init__(
        self,
        body: list[Row],
        meanings: Meanings,
        doubts: Doubts,
        today: date,
        locale: str,
        order: DateOrder | None,
        terms: Terms | None,
    ) -> None:
        self._body = body
        self._places = {meaning: index for index, meaning in enumerate(meanings) if meaning}
        self._doubts = doubts
        self._today = today
        self._terms = terms
        dated = [self._places[meaning] for meaning in ("birth_date", "until") if meaning in self._places]
        self._order = order or order_of((row.number, row.cell(index)) for row in body for index in dated)
        names = [name for row in body if (name := row.cell(self._places.get("name")))]
        self._last_first = are_last_first(names, doubts)
        self._mostly_wide = sum(len(row.cells) > 1 for row in body) * 2 > len(body)
        # Each gives None for a cell that it cannot read.
        self._readers: dict[str, Callable[[str], object]] = {
            "birth_date": self._birth_date,
            "country": partial(words.read_country, locale=locale),
            "email": _email,
            "phone": _phone,
            "consent": self._consent,
            "barred": words.KINDS.meaning,
            "until": self._end,
        }
        self.unreadable = 0

    def members(self) -> list[FileMemberView]:
        """Returns each person once. Of the rows that share a card, the first is taken."""
        found = []
        firsts: dict[object, int] = {}
        for row in self._body:
            member = self._member(row)
            if member is None:
                self.unreadable += 1
            elif (first := firsts.setdefault(member.get("card") or _likeness(member), row.number)) != row.number:
                same = _("Row %(row)d has this card too, so this row was left out.")
                cause = same if "card" in member else _("Row %(row)d says the same, so this row was left out.")
                self._doubts.at(row.number, cause % {"row": first})
                self.unreadable += 1
            else:
                self._doubts.took(row.number)
                found.append(member)
        keys = [sorted_words(member["name"]) for member in found]
        times = Counter(keys)
        for member, key in zip(found, keys, strict=True):
            if times[key] > 1:
                member["namesake"] = True
        return found

    def _member(self, row: Row) -> FileMemberView | None:
        cells = {meaning: " ".join(row.cell(index).split()) for meaning, index in self._places.items()}
        cells = {meaning: text for meaning, text in cells.items() if not _NOTHING.fullmatch(text)}
        named = {part: cells[part] for part in (("name",) if "name" in cells else _NAMES) if part in cells}
        remark = self._mostly_wide and len(row.cells) == 1 and is_remark(row.text)
        name = "" if remark else read_name(named, self._last_first, row.number, self._doubts)
        if is_nobody(name, row):
            cause = _("“%(text)s” names no player, and was left out.")
            self._doubts.at(row.number, cause % {"text": excerpt(row.text)})
            return None
        member: dict[str, object] = {"name": name}
        if card := read_card(cells.get("card", ""), row.number, self._doubts):
            member["card"] = card
        if address := _address(cells):
            cells["address"] = address
        for meaning, text in cells.items():
            if meaning in ("name", "middle_name", "card", "postcode", "town") or (self._terms and meaning in _NAMES):
                continue
            if (value := self._value(meaning, text, row.number)) is not None:
                member[meaning] = value
            elif meaning in ("barred", "until"):  # a guess could bar someone for life
                self._doubts.at(row.number, _("So nobody is excluded by this row. Mend it, or empty that cell."))
                return None
        if self._terms and not self._settle_the_terms(member, self._terms, row.number):
            return None
        return cast("FileMemberView", member)

    def _value(self, meaning: str, text: str, row: int) -> object:
        longest = _LONGEST.get(meaning, _USUAL_LONGEST)
        if len(text) > longest:
            cause = _("“%(text)s” under “%(column)s” is longer than %(most)d characters, and was left out.")
        elif (value := self._readers.get(meaning, str)(text)) is not None:
            return value
        elif is_blank(text) and meaning not in ("barred", "until"):
            return None
        else:
            cause = _("“%(text)s” does not fit under “%(column)s”, and was left out.")
        self._doubts.at(row, cause % {"text": excerpt(text), "column": _LABELS[meaning], "most": longest})
        return None

    def _settle_the_terms(self, member: dict[str, object], terms: Terms, row: int) -> bool:
        """Fills in the kind and the end, and returns whether the exclusion has yet to end."""
        member.setdefault("barred", terms.barred)
        until = member.pop("until", None) or (terms.until.isoformat() if terms.until else "lifetime")
        if until == "lifetime":
            return True
        member["until"] = until
        if ended := str(until) < self._today.isoformat():
            self._doubts.at(row, _("This exclusion ended on %(day)s, and was left out.") % {"day": until})
        return not ended

    def _birth_date(self, text: str) -> str | None:
        day = read_date(text, self._order, self._today.year - 1)
        return day.isoformat() if day and date(1900, 1, 1) <= day < self._today else None

    def _end(self, text: str) -> str | None:
        day = read_date(text, self._order, self._today.year + 60)
        if day:
            return day.isoformat() if day.year < 2100 else "lifetime"  # databases write 9999-12-31
        return words.ENDS.meaning(text)

    def _consent(self, text: str) -> bool | None:
        answer = "yes" if text in ("✓", "✔") else words.ANSWERS.meaning(text)
        return None if answer is None else answer == "yes"


def _likeness(member: FileMemberView) -> tuple[str, ...]:
    return tuple(f"{field} {value}".casefold() for field, value in member.items())


def _address(cells: dict[str, str]) -> str:
    town = " ".join(cells[part] for part in ("postcode", "town") if part in cells)
    return ", ".join(filter(None, (cells.get("address"), town)))


def _email(text: str) -> str | None:
    return text if re.fullmatch(r"[^@\s]+@[^@\s]+", text) else None


def _phone(text: str) -> str | None:
    """A spreadsheet may have turned it into 3.36E+10, which has lost digits."""
    return text.lstrip("'") if re.search(r"\d", text) and not re.search(r"\dE\+\d", text, re.IGNORECASE) else None
