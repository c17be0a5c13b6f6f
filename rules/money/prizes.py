"""Who is paid what, given the finishing places and the ladder."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules.money.refusal import require_at_least

_Entry = TypeVar("_Entry")


def split(total: int, ways: int, unit: int) -> list[int]:
    """Returns even shares of a total. Odd units go one each in order, and a part of a unit goes to the next share."""
    require_at_least(0, total)
    require_at_least(1, ways, unit)
    each, odd = divmod(total, ways * unit)
    return [each * unit + min(unit, max(0, odd - turn * unit)) for turn in range(ways)]


def award(places: Mapping[_Entry, int], ladder: Sequence[int], unit: int) -> dict[_Entry, int]:
    """Returns each entry's prize, 0 outside the money. Ties split the prizes of the places that they cover.

    `places` is in the order that the busts were recorded, which decides who gets an odd unit.
    """
    ties: dict[int, list[_Entry]] = defaultdict(list)
    for entry, place in places.items():
        ties[place].append(entry)
    won = dict.fromkeys(places, 0)
    for place, tied in ties.items():
        if covered := ladder[place - 1 : place - 1 + len(tied)]:
            won.update(zip(tied, _shared([*covered, *[0] * (len(tied) - len(covered))], unit), strict=True))
    return won


def after_a_deal(places: Mapping[_Entry, int], agreed: Mapping[_Entry, int], to_play_for: int) -> dict[_Entry, int]:
    """Returns the prize of each party to a deal who has a place.

    That is the amount that they agreed, and for the winner also the amount that was left to play for.
    """
    return {
        entry: amount + (to_play_for if places[entry] == 1 else 0)
        for entry, amount in agreed.items()
        if entry in places
    }


def within_the_field(ladder: Sequence[int], people: int) -> tuple[int, ...]:
    """Cuts a ladder to one prize a person, and adds the prizes cut off to first place.

    After many re-entries, there can be fewer people than paid places.
    """
    if not ladder:
        return ()
    paid = max(1, people)
    return (ladder[0] + sum(ladder[paid:]), *ladder[1:paid])


def _shared(prizes: Sequence[int], unit: int) -> list[int]:
    """Splits tied players' prizes evenly, in whole units if every share then lies within the range of those prizes."""
    shares = split(sum(prizes), len(prizes), unit)
    if min(prizes) <= shares[-1] and shares[0] <= max(prizes):
        return shares
    # Two prizes of 150 must not become 200 and 100 because the unit is 100.
    return split(sum(prizes), len(prizes), 1)
