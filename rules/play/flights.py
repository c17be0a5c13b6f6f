"""Starting flights: which bags go forward, and where the rest finish."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class FlightFinish(NamedTuple):
    entry: int
    player: int
    place: int  # within the flight
    field: int


class Bag(NamedTuple):
    entry: int
    player: int
    stack: int


def below_the_survivors(finishes: Iterable[FlightFinish], survivors: int) -> dict[int, int]:
    """Returns places for those who went out in a flight, ranked by their place divided by the flight's size.

    Flights differ in size, so places alone would favour the small ones. A player keeps their best finish.
    """
    found: dict[int, int] = {}
    first_with: dict[Fraction, int] = {}
    seen: set[int] = set()
    for finish in sorted(finishes, key=_depth):
        if finish.player not in seen:
            seen.add(finish.player)
            found[finish.entry] = first_with.setdefault(_depth(finish), survivors + len(found) + 1)
    return found


def _depth(finish: FlightFinish) -> Fraction:
    return Fraction(finish.place, finish.field)


def best_bags(bags: Iterable[Bag]) -> tuple[list[Bag], list[Bag]]:
    """Returns each player's largest bag, and then the bags that are surrendered. Of equal bags, the earlier is kept."""
    best: dict[int, Bag] = {}
    surrendered = []
    for bag in sorted(bags, key=lambda bag: (-bag.stack, bag.entry)):
        if best.setdefault(bag.player, bag) is not bag:
            surrendered.append(bag)
    return sorted(best.values()), surrendered
