"""Reads the names of games, and of their families, as card rooms write them."""

import re
from typing import NamedTuple

from rules.play.games import GAMES, Betting, Family
from tournament.imports.sheet.figures import plain

_EIGHT = r"(?: hilo)? (?:8|eight)s?(?: ?(?:or |o ?)?b(?:etter)?)?"
_SPLIT = rf"(?:{_EIGHT}| hilo)"
_HORSE = "limit_holdem omaha_8 razz stud stud_8"
_EIGHT_GAME = f"triple_draw {_HORSE} no_limit_holdem pot_limit_omaha"
# The first that fits is taken. Of games with a bar between them, the betting decides which is meant.
_NAMES = {
    "h ?o ?r ?s ?e": _HORSE,
    "h ?o ?s ?e": "limit_holdem omaha_8 stud stud_8",
    "t ?o ?r ?s ?e": "triple_draw omaha_8 razz stud stud_8",
    "(?:8|eight) game": _EIGHT_GAME,
    "(?:9|nine) game": f"{_EIGHT_GAME} single_draw",
    "(?:10|ten) game": f"{_EIGHT_GAME} single_draw badugi",
    "(?:texas )?hold ?em": "no_limit_holdem|pot_limit_holdem|limit_holdem",
    f"big o|(?:5|five) card (?:pl )?omaha{_SPLIT}": "big_o",
    f"omaha{_SPLIT}": "omaha_8|pot_limit_omaha_8",
    "omaha(?: hi(?:gh)?)?": "pot_limit_omaha|omaha_8",
    "stud hilo (?:regular|no qualifier)": "stud_hi_lo",
    f"stud{_SPLIT}|(?:8|eight)s? or better": "stud_8",
    "stud(?: hi(?:gh)?)?(?! games)": "stud",
    "2 7 razz": "deuce_razz",
    "razz": "razz",
    "(?:a|ace)(?: to)? (?:5|five) triple draw": "ace_five_triple_draw",
    "(?:2 7 )?triple draw(?: 2 7)?": "triple_draw|pot_limit_triple_draw",
    "(?:2 7 )?single draw|2 7(?: draw)?": "single_draw|triple_draw",
    "(?:5|five) card draw": "five_card_draw",
    "badugi": "badugi",
    "bade?ucy|badeucey": "badeucy",
    "badace?y": "badacey",
}
_SPELLINGS = {
    r"[\W_]+": " ",
    r"\b(?:hi(?:gh)? ?low?|h ?l|e b)(?: split)?\b": "hilo",
    r"\b(nl|pl|fl|l)he?\b": r"\1 holdem",
    r"\b(nl|pl|fl|l|(?=o ?8))o(?:(?= ?8)|\b)": r"\1 omaha ",
    r"\bno ?limit\b": "nl",
    r"\bpot ?limit\b": "pl",
    r"\b(?:fixed limit|limit|l)\b": "fl",
    r"\b(?:(?:7|seven) ?(?:card )?)?stud(?:(?=8)|\b)|\b7cs\b": "stud ",
    r"\b(?:deuce to seven|27)(?:\b|(?=td))": "2 7 ",
    r"\btd\b": "triple draw",
    r"\blowball\b|\b(?:7|seven) card (?=razz)": "",
    " +": " ",
    r"\b(?<![nfp]l )((?:texas )?hold ?em|omaha) ([nfp]l)\b(?! (?:hold|omaha|2))": r"\2 \1",
}
_FAMILY = r"(?:(?:fl|nl|pl|big bet|flop|draw|blinds?(?= games)|button(?= games)|stud(?= games))\b ?)+(?:games?)?"
_NAME = re.compile(rf"\b(?:(?:(?P<bet>[nfp]l) )?(?:{'|'.join(f'({name})' for name in _NAMES)})|{_FAMILY})(?!\w)")
_BETTING = {"nl": Betting.NO_LIMIT, "pl": Betting.POT_LIMIT, "fl": Betting.LIMIT}
_LONGEST = 200  # characters


class Named(NamedTuple):
    games: tuple[str, ...] = ()  # in the order written
    families: tuple[tuple[str, ...], ...] = ()  # each as the games that it could mean, the plainest first

    def covers(self, game: str) -> bool:
        return game in self.games or any(game in family for family in self.families)


def plainest(game: str) -> str:
    """Returns the plainest game that has the same kinds of figure."""
    return "stud" if GAMES[game].stud else "limit_holdem" if is_limit(game) else "no_limit_holdem"


def is_limit(game: str) -> bool:
    return GAMES[game].betting is Betting.LIMIT


def named_in(text: str, *, limits: bool) -> Named:
    """Returns the games and families in some text. Beside `limits`, a plain "Hold'em" is limit hold'em."""
    games: list[str] = []
    families = []
    for match in _NAME.finditer(_spelled(text)):
        if found := next((ids for ids, name in zip(_NAMES.values(), match.groups()[1:], strict=True) if name), ""):
            games += [_meant(choice.split("|"), match["bet"], limits) for choice in found.split()]
        else:
            families.append(_family(match[0], limits))
    return Named(tuple(dict.fromkeys(games)), tuple(filter(None, families)))


def only_names(text: str) -> bool:
    """Returns whether text names games or families, and says nothing else."""
    rest, count = _NAME.subn("", _spelled(text))
    return count > 0 and set(rest.split()) <= {"and", "or", "games", "game", "rounds", "round", "mix", "poker", "only"}


def _spelled(text: str) -> str:
    text = plain(text[:_LONGEST])
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text


def _meant(choices: list[str], bet: str | None, limits: bool) -> str:
    return max(choices, key=lambda game: (GAMES[game].betting is _BETTING.get(bet or ""), is_limit(game) == limits))


def _family(words: str, limits: bool) -> tuple[str, ...]:
    dealt = [family for family in Family if family in words] or [Family.FLOP, Family.DRAW]
    bets = [betting for word, betting in _BETTING.items() if word in words.split()]
    fixed = "stud" in words or (limits and "big bet" not in words)
    bets = bets or ([Betting.LIMIT] if fixed else [Betting.NO_LIMIT, Betting.POT_LIMIT])
    found = [name for name, game in GAMES.items() if game.family in dealt and game.betting in bets]
    return tuple(sorted(found, key=lambda game: game == "pot_limit_holdem"))
