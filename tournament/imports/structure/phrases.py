"""Reads the phrases in which structure sheets give blinds, lengths, breaks and colour-ups."""

import re
from dataclasses import dataclass

from tournament.imports.sheet.figures import is_blank, plain, read_number, read_whole

FIGURE = r"(?:[a-z]{0,2}[$€£¥₹] ?)?\d++(?>[,.']\d++)*+(?:(?:k|m)\b)?(?: ?[€£](?!\d))?"
ANTE = r"\b(?:(?:bb|big blind|button|btn) ?antes?|bba|antes?)\b"
MINUTES = r"(?:minut(?:es?|en|os?|i)|mins?|mn)\b\.?"
LEVEL = r"(?:level|lvl|lv|l|round|rd|niveau|niv|n[ií]vel|stufe|runde|ronda|rodada)"
_HOURS = r"(?:hours?|hrs?|heures?|horas?|stunden?|std|h)(?![a-z])\.?"
_LENGTH = re.compile(
    rf"(?<![\d.,:])(?:(?P<hours>\d{{1,2}}(?:[.,]\d{{1,2}})?)[ -]?{_HOURS}"
    rf"(?: ?(?P<more>\d\d?)(?: ?(?:{MINUTES}|m\b)|$))?"
    rf"|(?P<minutes>\d{{1,4}})[ -]?(?:{MINUTES}|m\b|['′]))"
)
BREAK = re.compile(
    r"\b(?:breaks?|dinner|lunch|supper|intermission|\w{0,12}pause|pausa|pauze|d[îi]ner|repas|déjeuner|descanso|receso"
    r"|cena|almuerzo|abendessen|intervalo|jantar|almoço)\b",
    re.IGNORECASE,
)
COLOUR_UP = re.compile(
    r"\b(?:colou?r|chip)[ -]?(?:ups?|race|change|tausch|wechsel)\b|\brace[ -]?off\b"
    r"|\b(?:remove|race|colou?r (?:out|off))\b(?=.*(?:\d|chip))|\bchips? (?:tauschen|raus|entfernen)\b"
    r"|\b(?:retrait|retir\w{1,3}|changement|change|cambio|troca) (?:\w{2,3} ){0,2}(?:jetons|fichas)\b",
    re.IGNORECASE,
)
_MERE_MENTION = re.compile(
    r"\b(?:every|each|breaks|chaque|toutes|cada|jeder?|alle)\b"
    r"|\b(?:no(?! (?:final|fim|n[ií]vel))|pas de|sans|sin|keine|sem)\b"
    r"|\b(?:after|before|until|till|through|during|at|of|by|après|avant|pendant|jusqu'à|después|antes|durante|hasta"
    r"|tras|nach|vor|während|bis|após|até) (?:(?:the|la|el|del?|de la|der|zur|[ao]|d[ao]) )?"
    rf"(?:(?:first|second|last|next|\d\w\w|prem\w+|prim\w+|ersten) )?{BREAK.pattern}"
)
_HEDGE = re.compile(r"\b(?:may|must|can|should|if|when|peut|si|puede|pode|kann|wenn)\b")
_VERB = re.compile(r"\b(?:is|are|will|shall|has|have|gets?|est|sont|ser[aá]|es|son|ist|sind|wird|é|são)\b")
# Words that a row which announces a break may have any number of. Short ones are not counted at all.
_USUAL_WORDS = re.compile(
    rf"{BREAK.pattern}|{COLOUR_UP.pattern}|\b(?:{MINUTES}|{_HOURS}|{LEVEL}\b|(?:reg|inscri|re.?entr|rebuy|clos|chip|add|entr|period)\w*"
    r"|(?:short|first|second|third|last|late|this|during|ends?|after|then|there|will|take|with|players|half|green|black)\b)"
)
_LEVELS = r"(?:levels?|blinds|rounds|niveaux|n[ií]ve(?:les|is)|stufen|runden|leveldauer)"
_LEVEL_LENGTH = re.compile(
    rf"(\d{{1,3}})[ -]?{MINUTES}[ -](?:levels|blinds|rounds|(?:par|por|pro) {LEVEL}\b)"
    rf"|\b{_LEVELS}(?: are| last| will be| length| duration| time| de| à)*[ :=-]+(\d{{1,3}}) ?{MINUTES}"
)
OPEN_ENDED = re.compile(r"until|till|to (?:the )?end|open|unlimited|jusqu|illimit|hasta|bis|offen|até|∞", re.IGNORECASE)
_LONGEST = 24 * 60
_LONGEST_BLINDS = 100  # characters


@dataclass(frozen=True, slots=True)
class Blinds:
    small: int
    big: int
    ante: int | None = None
    guessed: bool = False  # the words allow another reading


def read_blinds(text: str, *, ante_first: bool = False) -> Blinds | None:
    """Returns the blinds in one cell, with any ante that is named, in brackets, or given as a third figure."""
    if len(text) > _LONGEST_BLINDS:
        return None
    text, ante = _take_ante(re.sub(r"\b(?:blinds?(?! ante):?|sb|bb(?! ?ante))(?!\w)", " ", plain(text)))
    parts = [part.strip(" ,;:") for part in re.split(r"--?|/|\\| to ", text.strip(" ,;:-/+"))]
    figures = [figure for part in parts if (figure := read_whole(part)) is not None and not re.match(r"0\d", part)]
    if len(figures) != len(parts) or re.match(r"(19|20)\d\d-\d\d-\d\d", text):  # Excel makes a date of 10-20
        return None
    if len(figures) == 3 and ante is None:
        return _three(*figures, ante_first=ante_first)
    if len(figures) != 2:
        return None
    small, big = figures
    scale = {"k": 1_000, "m": 1_000_000}.get(parts[1][-1], 0)
    if parts[0][-1].isdigit() and 0 < small * scale <= big:  # "1-2K"
        return Blinds(small * scale, big, ante, guessed=True)
    return Blinds(small, big, ante)


def _take_ante(text: str) -> tuple[str, int | None]:
    """Returns the text without its ante, and the ante if there is one."""
    text = " ".join(text.split())
    for pattern in (
        r"[(\[]([^()\[\]]*)[)\]]",
        rf"(no) {ANTE}",
        rf"{ANTE}:? ?({FIGURE})$",
        rf"({FIGURE}) ?{ANTE}",
        rf"^{ANTE}:? ?({FIGURE})",
    ):
        if (match := re.search(pattern, text)) and (ante := read_ante(match[1])) is not None:
            return f"{text[: match.start()]} {text[match.end() :]}", ante
    return text, None


def _three(first: int, second: int, third: int, *, ante_first: bool) -> Blinds:
    """Returns the blinds and ante in three figures such as "100/200/25". The ante may come first or last."""
    if ante_first:
        return Blinds(second, third, first)
    fits_last = first <= second <= 3 * first and third <= second
    if not fits_last and second <= third <= 3 * second and first <= third:
        return Blinds(second, third, first, guessed=True)
    return Blinds(first, second, third)


def read_ante(text: str) -> int | None:
    figure = re.sub(ANTE, "", plain(text)).strip("()[]: ")
    return 0 if is_blank(figure) else read_whole(figure)


def read_length(text: str, unit: int = 60) -> int | None:
    """Returns the minutes in a cell that holds only a length. A bare number is in units of `unit` seconds."""
    text = plain(text).strip("()[] ")
    if clock := re.fullmatch(r"(\d{1,3}):(\d\d)(?::00)?", text):
        first = int(clock[1])
        second = int(clock[2])
        # No level lasts five hours, so 20:00 is minutes and seconds.
        minutes = first * 60 + second if first < 5 else 0 if second else first
    elif _LENGTH.fullmatch(text):
        return length_in(text)
    else:
        number = (read_number(text, small=unit > 1) or 0) * unit / 60
        minutes = int(number) if number == int(number) else 0
    return minutes if 0 < minutes <= _LONGEST else None


def length_in(text: str) -> int | None:
    """Returns the minutes of the first length in free text that has a unit, such as "20 min" or "1 hour"."""
    text = re.sub(r"\b(?:one|an)[ -]hour", "1 hour", re.sub(r"half(?: an)?[ -]hour", "30 min", plain(text)))
    if not (match := _LENGTH.search(text)):
        return None
    hours = read_number(match["hours"] or "0", small=True) or 0
    minutes = round(hours * 60) + int(match["minutes"] or match["more"] or 0)
    return minutes if 0 < minutes <= _LONGEST else None


def time_of_day(text: str) -> int | None:
    """Returns the minutes since noon or midnight in "7:30pm", "19:30", "19h30", "19.30 Uhr" or "7 pm"."""
    match = re.match(r"([01]?\d|2[0-4])(?:[:h.]([0-5]\d)(?!\d)| ?(?:[ap]\.?m|h|uhr)\b)", plain(text))
    return int(match[1]) % 12 * 60 + int(match[2] or 0) if match else None


def _other_words(text: str) -> int:
    return len(re.findall(r"[^\W\d]{4,}", _USUAL_WORDS.sub(" ", plain(text))))


def is_sentence(text: str) -> bool:
    text = plain(text)
    return len(text.split()) > 3 and (bool(_VERB.search(text) or _HEDGE.search(text)) or _other_words(text) > 3)


def is_break(text: str, *, below: bool = False) -> bool:
    """Returns whether text announces a break: "Dinner 75" does, and "Entries close after the break" does not.

    A length allows it more words. Footers are `below` the last level, where it is allowed fewer, and no sentence.
    """
    text = plain(text)
    if below and len(text.split()) > 4 and text.endswith((".", "!")) and not text.endswith(("min.", "mins.")):
        return False
    timed = bool(length_in(text))
    for clause in re.split(r"[.;,(]| - ", text):
        if not (word := BREAK.search(clause)) or _MERE_MENTION.search(clause):
            continue
        lead = _LENGTH.sub("", clause[: word.start()]).split()
        if not lead and not below and (timed or re.match(r"break (?:for|to|and|&|with) ", clause.strip())):
            return True
        if _HEDGE.search(clause) or _HEDGE.match(text) or (_VERB.search(clause) and (below or not timed)):
            continue
        if len(clause.split()) < 4 or _other_words(clause) <= (3 - below if timed or COLOUR_UP.search(clause) else 0):
            return True
    return False


def break_length(text: str) -> int | None:
    if minutes := length_in(text):
        return minutes
    words = COLOUR_UP.split(plain(text))[0]
    bare = re.search(
        rf"{BREAK.pattern}[ :(-]*(\d{{1,3}}(?::\d\d)*)(?![\d,.:]\d|\d| ?[ap]m)|^(\d{{1,3}}) {BREAK.pattern}", words
    )
    minutes = read_length(bare[1] or bare[2]) if bare else None
    return minutes if minutes and minutes >= 5 else None  # "Break 2" is the second break


def level_lengths(text: str) -> set[int]:
    """Returns the level lengths named in a remark such as "All levels are 20 minutes"."""
    return {int(first or second) for first, second in _LEVEL_LENGTH.findall(plain(text))} - {0}


def level_number(text: str) -> int | None:
    """Returns the number in "Level 3", "3." or "3B"."""
    match = re.fullmatch(rf"{LEVEL}?[ .#]*(\d{{1,4}})(?:\.0+|st|nd|rd|th|[º°o]|[ -]?[a-j])?[.:)*]*", plain(text))
    return int(match[1]) if match else None
