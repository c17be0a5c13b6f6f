"""Reads the name and the card in a row of any list of people."""

import re

from django.utils.translation import gettext as _

from tournament.imports.sheet.figures import is_blank, plain, read_whole
from tournament.imports.sheet.report import Doubts, excerpt
from tournament.imports.sheet.rows import Row

_LONGEST_NAME = 100
_LONGEST_CARD = 40
_MOST_WORDS = 6  # in a name that is not doubted
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv|md|phd|esq)\.?", re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|#+)")
_SCIENTIFIC = re.compile(r"(\d[.,]\d+)[Ee]\+?\d+|(\d)[Ee]\+\d+")
_NO_PLAYER = re.compile(
    r"(grand |sub ?)?(totals?|sum|summe|gesamt|average)( (players|entries|chips|stack))?\b[\d\s:,.]*"
    r"|\d+ (players|entries)|(prize ?(pool|pot)|head ?count|date):?|[(\[]?(empty|vacant|(empty|open) seat)[)\]]?"
    r"|(tb[acd]|alternates?|reserves?|wait(ing)?[ -]?list|liste d['’]attente|lista de espera|warteliste):?"
)


def is_nobody(name: str, row: Row) -> bool:
    """Whether a row is a total, an empty seat or the like."""
    return bool(not name or _NO_PLAYER.fullmatch(name.lower()) or _NO_PLAYER.fullmatch(row.text.lower()))


def are_last_first(names: list[str], doubts: Doubts) -> bool:
    last_first = sum(_turned(name) != name for name in names) * 2 > len(names)
    if last_first:
        doubts.add(_("Names with a comma were read as “last, first”, and turned round."))
    return last_first


def is_remark(text: str) -> bool:
    """Whether text is a sentence, or a title such as "Day 2 seat draw". A name may have a number, as "Guest 2" has."""
    return len(text.split()) > (3 if re.search(r"\d", text) else _MOST_WORDS + 2)


def _turned(name: str) -> str:
    """Returns "Moss, Ada" as "Ada Moss", and any other name unchanged."""
    parts = [part.strip() for part in name.split(",")]
    if len(parts) < 2 or not all(parts) or parts[1].isdigit() or not all(_SUFFIX.fullmatch(part) for part in parts[2:]):
        return name
    return name if _SUFFIX.fullmatch(parts[1]) else " ".join([parts[1], parts[0], *parts[2:]])


def read_name(cells: dict[str, str], last_first: bool, row: int, doubts: Doubts) -> str:
    first, middle, last, whole = (cells.get(part, "") for part in ("first_name", "middle_name", "last_name", "name"))
    if whole and not (first and last):
        name = _turned(whole) if last_first else whole
        if not last_first and _turned(whole) != whole:
            doubts.at(row, _("“%(name)s” has a comma, and was kept as written.") % {"name": excerpt(whole)})
    else:
        name = f"{first} {middle} {last}".strip() or cells.get("nickname", "")
    name = " ".join(name.split())
    odd = _ERROR.search(name) or re.search(r"\d{3}|[;:]", name) or len(name.split()) > _MOST_WORDS
    if name and (odd or not any(letter.isalpha() for letter in name)):
        doubts.at(row, _("“%(name)s” does not look like a name.") % {"name": excerpt(name)})
    if len(name) > _LONGEST_NAME:
        doubts.at(row, _("The name was cut to %(most)d characters.") % {"most": _LONGEST_NAME})
    return name[:_LONGEST_NAME].rstrip()


def read_card(text: str, row: int, doubts: Doubts) -> str | None:
    if is_blank(text):
        return None
    if scientific := _SCIENTIFIC.fullmatch(text):
        whole = read_whole(text)
        if whole and len(str(whole)) <= sum(map(str.isdigit, scientific[1] or scientific[2])):  # no digit was lost
            return str(whole)
    if scientific or _ERROR.fullmatch(text):
        cause = _("The spreadsheet turned the card into “%(card)s”, so it was left out. Format the column as text.")
    elif len(text) > _LONGEST_CARD:
        cause = _("The card “%(card)s” is longer than %(most)d characters, and was left out.")
    else:
        if not re.search(r"\d", text):
            doubts.at(row, _("The card “%(card)s” has no digits.") % {"card": text})
        elif re.fullmatch(r"[1-9]\d{0,2}([,.]\d{3})+", text):
            doubts.at(row, _("The card “%(card)s” is written like an amount, and was kept so.") % {"card": text})
        number = re.fullmatch(r"'?(\d+)(?:\.0)?", plain(text))
        return number[1] if number else " ".join(text.split())
    doubts.at(row, cause % {"card": excerpt(text), "most": _LONGEST_CARD})
    return None
