"""The seats of a table, clockwise."""

from collections.abc import Collection
from dataclasses import dataclass

Seat = int


@dataclass(frozen=True, slots=True)
class Ring:
    seats: tuple[Seat, ...]

    def starting_at(self, seat: Seat) -> list[Seat]:
        """Returns every seat in clockwise order, beginning with `seat`."""
        return [s for s in self.seats if s >= seat] + [s for s in self.seats if s < seat]

    def after(self, seat: Seat) -> list[Seat]:
        """Returns every seat in clockwise order, ending with `seat`."""
        return self.starting_at(seat + 1)

    def next(self, seat: Seat) -> Seat:
        return self.after(seat)[0]

    def before(self, seat: Seat) -> Seat:
        return self.starting_at(seat)[-1]

    def between(self, first: Seat, last: Seat) -> list[Seat]:
        """Returns the seats clockwise from `first` to `last`, leaving out both."""
        if first < last:
            return [s for s in self.seats if first < s < last]
        return [s for s in self.seats if s > first] + [s for s in self.seats if s < last]

    def without(self, seats: Collection[Seat]) -> "Ring":
        return Ring(tuple(s for s in self.seats if s not in seats))
