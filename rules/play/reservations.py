"""Who holds a reserved place, who waits for one, and when a hold runs out.

Like the clock, the list is one stored reading from which any later one follows. Times are in milliseconds.
"""

import heapq
from collections import deque
from collections.abc import Iterable
from typing import Literal, NamedTuple

SHORTEST_HOLD = 15 * 60_000  # so that someone who gets a place late can still reach the desk


class Terms(NamedTuple):
    places: int
    deadline: int | None  # for paying; None if the event has lost its start

    def end_of_hold(self, held_at: int) -> int | None:
        return None if self.deadline is None else max(self.deadline, held_at + SHORTEST_HOLD)


class Claim(NamedTuple):
    """A reservation. Payment leaves its `state` as it was, for the day that the payment is taken back."""

    state: Literal["waiting", "held", "expired"]
    held_at: int = 0
    paid: bool = False

    @property
    def takes_a_place(self) -> bool:
        return self.paid or self.state == "held"

    @property
    def waits(self) -> bool:
        return self.state == "waiting" and not self.paid


def moved_on(claims: dict[int, Claim], terms: Terms, now: int) -> dict[int, Claim]:
    """Returns the claims as they stand now. The lowest key has waited longest.

    A hold that runs out passes to the next in line at that instant. A place that is free for any other reason, such as
    a cancellation, passes on now. So the result must be stored after any such change.
    """
    claims = dict(claims)
    line = deque(in_line(claims))
    free = terms.places - sum(claim.takes_a_place for claim in claims.values())
    ends = sorted(_ends(claims.items(), terms))
    while ends and ends[0][0] <= now:
        at, key = heapq.heappop(ends)
        claims[key] = claims[key]._replace(state="expired")
        free += 1
        if free > 0 and line:
            claims[key := line.popleft()] = Claim("held", at)
            heapq.heappush(ends, *_ends([(key, claims[key])], terms))
            free -= 1
    for key in list(line)[: max(0, free)]:
        claims[key] = Claim("held", now)
    return claims


def in_line(claims: dict[int, Claim]) -> list[int]:
    return sorted(key for key, claim in claims.items() if claim.waits)


def _ends(claims: Iterable[tuple[int, Claim]], terms: Terms) -> list[tuple[int, int]]:
    unpaid = ((key, claim) for key, claim in claims if claim.state == "held" and not claim.paid)
    return [(end, key) for key, claim in unpaid if (end := terms.end_of_hold(claim.held_at)) is not None]
