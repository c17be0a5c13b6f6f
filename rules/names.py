"""Decides which names may belong to one person.

Unless it says otherwise, a function takes names that are already folded (no case or accents), as for a search.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

_WORD = re.compile(r"\w+")
_SHORTEST_WITH_A_SLIP = 6  # letters; nearly every shorter name is one typing slip from some other name


def spelling(name: str) -> str:
    """Returns a name as typed without its case or accents, for deciding whether two names are the same.

    It is stricter than a search's folding, which may find too many: Bø and Bo are two people, and neither may be
    skipped as a repeat of the other.
    """
    if name.isascii():
        return name.lower()
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(c for c in letters if not unicodedata.combining(c))


def sorted_words(name: str) -> str:
    """Returns a name's `spelling` without its order or punctuation, so that "Moss, Ada" is "Ada Moss".

    The name need not be folded.
    """
    return " ".join(sorted(_words(spelling(name))))


def digits_of(phone: str) -> str:
    return "".join(filter(str.isdigit, phone))


def agree(one: str, other: str) -> bool:
    """Whether one name is the other reordered or cut short, as "j smith" is "smith, john".

    It is used to check a name against the holder of a card.
    """
    fewer, more = sorted((_words(one), _words(other)), key=len)
    if "".join(fewer) == "".join(more):
        return True
    for word in sorted(fewer, key=lambda word: word not in more):
        alike = [each for each in more if each.startswith(word) or word.startswith(each)]
        if not alike:
            return False
        more.remove(word if word in alike else alike[0])
    return True


def follow_the_name(first: str, last: str, was: str, name: str) -> tuple[str, str]:
    """Returns the first and last name, once the whole `name` has been corrected. These names are not folded.

    Parts that only split the old name follow it, or are blank if the new one cannot be split. Any others stay.
    """
    if name == was or was != f"{first} {last}":
        return first, last
    if name.startswith(f"{first} "):
        return first, name.removeprefix(f"{first} ")
    return (name.removesuffix(f" {last}"), last) if name.endswith(f" {last}") else ("", "")


class NameIndex:
    """Finds likely matches for a name by dictionary look-ups, so that two long lists compare quickly.

    Word order, punctuation and an extra name make no difference. With `slips`, nor does one wrong letter.
    """

    def __init__(self, names: Iterable[tuple[int, str]], *, slips: bool = False) -> None:
        self._slips = slips
        self._whole: dict[str, list[int]] = defaultdict(list)
        self._short: dict[str, list[int]] = defaultdict(list)
        self._slipped: dict[str, list[int]] = defaultdict(list)
        for number, name in names:
            words = _words(name)
            for key in _whole(words):
                self._whole[key].append(number)
            for key in _short(words):
                self._short[key].append(number)
            for key in _slipped(words) if slips else ():
                self._slipped[key].append(number)

    def like(self, name: str, most: int) -> list[int]:
        """Returns the numbers of up to `most` similar names, the closest first."""
        words = _words(name)
        whole = _whole(words)
        found = chain(
            *(self._whole.get(key, ()) for key in (*whole, *_short(words))),
            *(self._short.get(key, ()) for key in whole),
            *(self._slipped.get(key, ()) for key in (_slipped(words) if self._slips else ())),
        )
        return list(islice(_once_each(found), most))


def may_be_like(names: Iterable[str]) -> Callable[[str], bool]:
    """Returns a quick test that passes every name which an index without slips could match with one of these."""
    listed = [_words(name) for name in names]
    whole = {"".join(words) for words in listed}
    known = {word for words in listed for word in words}

    def passes(name: str) -> bool:
        words = _words(name)
        return "".join(words) in whole or sum(map(known.__contains__, words)) > 1

    return passes


def keys_of(name: str) -> list[str]:
    """Returns the keys that `NameIndex` files a name under, slips included, for an index that is stored."""
    words = _words(name)
    return [*_as("whole", _whole(words)), *_as("short", _short(words)), *_as("slip", _slipped(words))]


def keys_like(name: str) -> list[str]:
    """Returns the keys to look for in such an index, the closest first."""
    words = _words(name)
    whole = _whole(words)
    return [*_as("whole", whole + _short(words)), *_as("short", whole), *_as("slip", _slipped(words))]


def slips_of(name: str) -> list[str]:
    """Returns keys, of which two names that are a letter apart share one."""
    return _slipped(_words(name))


def _as(kind: str, keys: list[str]) -> list[str]:
    return [f"{kind} {key}" for key in keys]


def _words(name: str) -> list[str]:
    return _WORD.findall(name.replace("'", "")) or [name]


def _whole(words: list[str]) -> list[str]:
    """Returns the keys of a full name: as written, with its words sorted, and with middle names as initials."""
    keys = ["".join(words), " ".join(sorted(words))]
    if len(words) > 2 and all(word.isalpha() for word in words):
        keys.append(" ".join([words[0], *(f"{word[0]}." for word in words[1:-1]), words[-1]]))
    return keys


def _short(words: list[str]) -> list[str]:
    """Returns keys that pair the first name with each other word, since the family name may come second or last."""
    return [" ".join(sorted((words[0], word))) for word in words[1:]] if len(words) > 2 else []


def _slipped(words: list[str]) -> list[str]:
    """Returns the name, and the name less each letter in turn. Names that are a letter apart share one of these."""
    letters = "".join(words)
    if len(letters) < _SHORTEST_WITH_A_SLIP:
        return []
    return [letters, *(letters[:at] + letters[at + 1 :] for at in range(len(letters)))]


def _once_each(numbers: Iterable[int]) -> Iterator[int]:
    seen: set[int] = set()
    for number in numbers:
        if number not in seen:
            seen.add(number)
            yield number
