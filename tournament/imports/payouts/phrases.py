"""Reads what the cells of a payout table say: places, field sizes and amounts."""

import re
from decimal import Decimal

from tournament.imports.sheet.figures import plain, read_number, read_whole

ANY_FIELD = 1_000_000  # the entries up to which "201+" applies
ORDINAL = r"(?:st|nd|rd|th|ère|ème|eme|er|re|e|ro|do|to|\.?[º°ªoa])"
_MOST_PLACES = 50_000
_NUMBER = r"(\d{1,3}(?:[,.' ]\d{3})|\d{1,6}|\d(?:\.\d+)?e\+\d\d)(?:\.0+)?"
_TO = r" ?(?:--?|to|through|thru|bis|à|a|al|ao|até) ?"
_PLACE = rf"[#t=]?{_NUMBER}(?:{ORDINAL}|[.)=])?"
_CALLED = r"(?:places?|platz|plätze|rang|puestos?|lugar(?:es)?|posición|colocado|prix|premio)"
_PLACES = re.compile(rf"(?:{_CALLED} )?{_PLACE}(?:(?:{_TO}| ?[&/] ?){_PLACE})?(?: {_CALLED})?:?")
_WORDS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NAMED = {word: str(place) for place, word in enumerate(_WORDS, 1)} | {
    "winner": "1",
    "runner-up": "2",
    "runner up": "2",
}
_UNIT = re.compile(r" ?\([%$€£]\)$|(?<=[a-z]) ?%$")  # after a heading, as in "1st %"
_ENTRANTS = re.compile(
    r"\b(?:entries|entrants|players?|runners|participantes?|participants|joueurs|inscrits|entrées|jugadores|entradas"
    r"|inscritos|jogadores|spielern?|teilnehmern?)\b"
)
# Each way to write one end of a field size, with what it adds to the figure.
_AT_MOST = {
    rf"(?:up to|to|max\.?|<=|≤|jusqu'à|hasta|até|bis(?: zu)?)? ?{_NUMBER}": 0,
    rf"{_NUMBER} (?:or|and|&|ou|et|o|oder) (?:less|fewer|under|below|moins|menos|weniger)": 0,
    rf"(?:(?:less|fewer) than|under|below|<|moins de|menos de|abaixo de|unter|weniger als) ?{_NUMBER}": -1,
}
_AT_LEAST = {
    rf"{_NUMBER} ?(?:\+|plus|(?:or|and|&|ou|et|o|y|e|oder|und) (?:more|up|over|above|plus|\+|más|mais|mehr))": 0,
    rf"(?:at least|from|min\.?|>=|≥|ab|desde|[àa] partir de) ?{_NUMBER}": 0,
    rf"(?:over|above|more than|>|plus de|más de|mais de|acima de|über|mehr als) ?{_NUMBER}": 1,
}
_BETWEEN = re.compile(rf"(?:from |between |de |entre |von )?{_NUMBER}(?:{_TO}| (?:and|et|y|e) ){_NUMBER}")
_BRACKETED = re.compile(r"([^()]{1,40}?) ?\((?:approx\.? |about |ca?\. |[~≈] ?)?([^()]{1,40})\)")
_SIGNS = {"£": "GBP", "€": "EUR", "¥": "JPY CNY", "₹": "INR", "₩": "KRW", "₱": "PHP", "r$": "BRL", "kč": "CZK"}
_SIGNS |= {"us$": "USD", "a$": "AUD", "au$": "AUD", "c$": "CAD", "ca$": "CAD", "nz$": "NZD", "hk$": "HKD", "zł": "PLN"}
_SIGNS |= {"s$": "SGD", "nt$": "TWD", "mx$": "MXN", "kr": "SEK NOK DKK ISK"}
_DOLLARS: tuple[str, ...] = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP", "UYU", "DOP")
_DOLLARS += ("BBD", "BMD", "BSD", "BZD", "FJD", "JMD", "KYD", "NAD", "TTD", "XCD")
_CODES = "|".join(sorted({"CHF", *_DOLLARS, *" ".join(_SIGNS.values()).split()})).lower()
_MONEY_MARK = re.compile(rf"[a-z]{{0,2}}\$|[£€¥₹₩₱]|(?<![a-z])(?:zł|kč|kr|{_CODES})(?![a-z])")


def read_places(text: str) -> tuple[int, int] | None:
    """Returns the first and last place in text such as "3rd" or "10-18"."""
    text = _UNIT.sub("", plain(text))
    if not (match := _PLACES.fullmatch(_NAMED.get(text.removesuffix(" place"), text))):
        return None
    first = read_whole(match[1]) or 0
    last = read_whole(match[2] or match[1]) or 0
    return (first, last) if 0 < first <= last <= _MOST_PLACES else None


def read_field(text: str) -> tuple[int | None, int] | None:
    """Returns the fewest and most entries in "81-100", "under 100" or "201+". The fewest is None if not given."""
    if len(text) > 60 or not re.search(r"\d", text):
        return None
    text = plain(_ENTRANTS.sub("", _UNIT.sub("", plain(text)))).strip(": ")
    if match := _BETWEEN.fullmatch(text):
        least, most = (read_whole(end) or 0 for end in match.groups())
        return (least, most) if (least or 1) <= most else None
    if (most_of := _end(text, _AT_MOST)) is not None:
        return (None, most_of) if most_of > 0 else None
    return None if (fewest := _end(text, _AT_LEAST)) is None else (fewest, ANY_FIELD)


def _end(text: str, ways: dict[str, int]) -> int | None:
    found = ((read_whole(match[1]) or 0) + more for way, more in ways.items() if (match := re.fullmatch(way, text)))
    return next(found, None)


def read_figure(text: str, *, small: bool = False) -> Decimal | None:
    """Returns the number in an amount such as "300 each" or "700,-"."""
    extra = r"\(?\b(each|ea\.?|per player|chacun|cada uno|cada|euros?|reais|dollars?)\)?$|[,.]-( ?€)?$|^je "
    return read_number(re.sub(extra, "", plain(text)), small=small)


def both_amounts(text: str) -> tuple[str, str] | None:
    """Returns the two figures in a cell such as "£5,000 ($6,400)" or "$500 (50%)"."""
    match = _BRACKETED.fullmatch(text)
    if match and all(read_figure(part.rstrip("% ")) is not None for part in match.groups()):
        return match[1], match[2]
    return None


def sign_of(amount: str) -> str:
    """Returns an amount's currency sign or code, in lower case."""
    found = re.search(r"[a-z]{0,2}\$|[£€¥₹₩₱]|zł|kč|kr|(?<![a-z])[a-z]{3}(?![a-z])", plain(amount))
    return found[0] if found else ""


def likeness_to(currency: str, amount: str) -> int:
    """Returns 2 if an amount is marked as in the currency, 1 if it has a dollar sign that may be, and otherwise 0."""
    sign = sign_of(amount)
    return 2 if currency in _SIGNS.get(sign, sign.upper()).split() else int(sign == "$" and currency in _DOLLARS)


def foreign_sign(currency: str, text: str) -> str:
    """Returns the sign or code in an amount or a heading, if all that it has are another currency's."""
    signs = _MONEY_MARK.findall(plain(text))
    return signs[0] if signs and not any(likeness_to(currency, sign) for sign in signs) else ""
