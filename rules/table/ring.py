"""The seats of a table, clockwise."""

from collections.abc import Collection
from dataclasses import dataclass

Seat = int


@dataclass(frozen=True, slots=True)
class Ring:
    seats: tuple[Seat, ...]

    def starting_at(self, seat: Seat) -> list[Seat]:
        """One lap that begins with `seat`."""
        return [s for s in self.seats if s >= seat] + [s for s in self.seats if s < seat]

    def after(self, seat: Seat) -> list[Seat]:
        """One lap that ends with `seat`."""
        return self.starting_at(seat + 1)

    def next(self, seat: Seat) -> Seat:
        return self.after(seat)[0]

    def before(self, seat: Seat) -> Seat:
        return self.starting_at(seat)[-1]

    def between(self, first: Seat, last: Seat) -> list[Seat]:
        """The seats passed on the way from `first` to `last`, without either."""
        if first < last:
            return [s for s in self.seats if first < s < last]
        return [s for s in self.seats if s > first] + [s for s in self.seats if s < last]

    def without(self, seats: Collection[Seat]) -> "Ring":
        return Ring(tuple(s for s in self.seats if s not in seats))
