"""Finds the records in the player file that may be one person's, in a time that grows in line with the file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, combinations
from typing import Literal, NamedTuple

from rules.names import NameIndex, agree, digits_of, slips_of

Reason = Literal["same_name", "like_name", "email", "phone", "birth_date"]

_MOST_ALIKE = 4  # for each record; the rest come up once these are settled
_MOST_SHARING = 4  # an email or a phone that more have is the room's own, or a placeholder
_SHORTEST_PHONE = 7  # digits
_PHONES_END = 9  # digits, which are the same with a country's code or without
_WEIGHTS: dict[Reason, int] = {"same_name": 4, "like_name": 3, "email": 2, "phone": 2, "birth_date": 2}


class Person(NamedTuple):
    number: int
    name: str  # folded
    has_card: bool
    birth_date: date | None = None
    email: str = ""
    phone: str = ""


class Pair(NamedTuple):
    older: int
    newer: int
    reasons: list[Reason]


def likely_pairs(people: Sequence[Person]) -> list[Pair]:
    """Returns the likeliest first. A birth date in common counts only with like names, and two rule a pair out."""
    names = NameIndex((at, person.name) for at, person in enumerate(people))
    alike = {(other, at) for at, person in enumerate(people) for other in names.like(person.name, _MOST_ALIKE)}
    alike = {(min(pair), max(pair)) for pair in chain(alike, _a_slip_apart(people)) if pair[0] != pair[1]}
    sharing = chain(_sharing(people, _email), _sharing(people, _phone), _born_together(people))
    ranked = []
    for one, other in alike.union(sharing):
        older, newer = sorted((people[one], people[other]))
        if reasons := _reasons(older, newer, alike=(one, other) in alike):
            weight = sum(map(_WEIGHTS.__getitem__, reasons)) - 2 * (older.has_card and newer.has_card)
            ranked.append((-weight, -newer.number, Pair(older.number, newer.number, reasons)))
    return [pair for _weight, _newest, pair in sorted(ranked)]


def _reasons(one: Person, other: Person, *, alike: bool) -> list[Reason]:
    if one.birth_date and other.birth_date and one.birth_date != other.birth_date:
        return []
    found: dict[Reason, object] = {
        "same_name": one.name == other.name,
        "like_name": one.name != other.name and (alike or agree(one.name, other.name)),
        "email": _email(one) and _email(one) == _email(other),
        "phone": _phone(one) and _phone(one) == _phone(other),
        "birth_date": one.birth_date and other.birth_date,
    }
    reasons = [reason for reason, holds in found.items() if holds]
    # Two cards are two people, if all that they share is most of a name.
    too_little = reasons == ["birth_date"] or (reasons == ["like_name"] and one.has_card and other.has_card)
    return [] if too_little else reasons


def _email(person: Person) -> str:
    return person.email.casefold()


def _phone(person: Person) -> str:
    digits = digits_of(person.phone)
    return digits[-_PHONES_END:] if len(digits) >= _SHORTEST_PHONE else ""


def _groups(keyed: Iterable[tuple[object, int]]) -> Iterator[list[int]]:
    groups = defaultdict(list)
    for key, at in keyed:
        groups[key].append(at)
    return (group for group in groups.values() if len(group) > 1)


def _sharing(people: Sequence[Person], key: Callable[[Person], str]) -> Iterator[tuple[int, int]]:
    groups = _groups((value, at) for at, person in enumerate(people) if (value := key(person)))
    return (pair for group in groups if len(group) <= _MOST_SHARING for pair in combinations(group, 2))


def _born_together(people: Sequence[Person]) -> Iterator[tuple[int, int]]:
    """Yields those with a birth date and a word of their names in common, as "J Smith" and "John Smith" may have."""
    keyed = (((p.birth_date, word), at) for at, p in enumerate(people) if p.birth_date for word in set(p.name.split()))
    return _neighbours(_groups(keyed))


def _a_slip_apart(people: Sequence[Person]) -> Iterator[tuple[int, int]]:
    """One slip leaves the first or the last word whole. Taking a word at a time keeps few keys in memory."""
    lettered = [(at, words) for at, p in enumerate(people) if (words := p.name.split()) and not digits_of(p.name)]
    for end in (0, -1):
        for group in _groups((words[end] if len(words) > 1 else "", at) for at, words in lettered):
            yield from _neighbours(_groups((key, at) for at in group for key in set(slips_of(people[at].name))))


def _neighbours(groups: Iterable[list[int]]) -> Iterator[tuple[int, int]]:
    for group in groups:
        for at, one in enumerate(group):
            yield from ((one, other) for other in group[at + 1 : at + _MOST_ALIKE])
