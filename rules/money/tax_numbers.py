"""Spots a whole tax number in typed text, so that it is refused and not stored."""

import re
import unicodedata

_GAP = r"[\s./_‐-―−-]{1,3}"
_NUMBER = re.compile(rf"\d(?:(?:{_GAP}|[a-z]{{1,3}})?\d){{4,}}[a-z]?")  # five digits or more
_AMERICAN = re.compile(rf"(?<![\d-])(?:\d{{3}}{_GAP}\d\d{_GAP}\d{{4}}|\d\d-\d{{7}})(?![\d-])")
_CALLED_ONE = re.compile(
    r"\b(?:ss ?n|ss(?= ?#)|i?tin|ein|sin|tfn|utr|nino|nif|cpf|bsn|w-?[89]|tax\w*|steuer\w*|fiscale?|social security)"
    r"(?![a-z])[^,;]{0,20}$"
)


def has_an_american_one(text: str) -> bool:
    """Goes by the grouping alone, 123-45-6789 or 12-3456789, which no name or address has."""
    return bool(_AMERICAN.search(_plain(text)))


def is_among_documents(text: str, last_four: str) -> bool:
    """A passport's number looks the same, so a long number passes if it follows the name of some other document."""
    text, end = _plain(text), _plain(last_four).strip()
    for number in _NUMBER.finditer(text):
        before = text[: number.start()]
        if not re.search(r"[^\W\d]{2}", before) or _CALLED_ONE.search(before):
            return True
        if len(end) == 4 and re.sub(_GAP, "", number[0]).endswith(end):
            return True
    return has_an_american_one(text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
