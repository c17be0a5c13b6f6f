"""What a knockout pays: a flat bounty, a progressive one, or a mystery envelope."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count
from random import Random
from typing import NamedTuple

from rules.money.curve import Terms, spread_pool, widening
from rules.money.prizes import split
from rules.money.refusal import Impossible, require_at_least, require_listable

_SMALLEST_ENVELOPE = 0.4  # of the average one


class Share(NamedTuple):
    cash: int
    onto_own_bounty: int


class Envelopes(NamedTuple):
    """The mystery envelopes of one amount."""

    amount: int
    filled: int
    left: int


def knockout(bounty: int, winners: int, *, progressive: bool, unit: int) -> list[Share]:
    """Returns each winner's share of a bounty. If it is progressive, half is cash and half joins their own bounty.

    Odd units go to the cash parts first, in the order of the winners.
    """
    require_at_least(1, winners, unit)
    ways = 2 * winners if progressive else winners
    # A unit as large as the bounty would leave a winner with nothing, or a bounty that never grows.
    parts = split(bounty, ways, unit if bounty >= ways * unit else 1)
    return [Share(parts[winner], parts[winners + winner] if progressive else 0) for winner in range(winners)]


def mystery_list(pool: int, envelopes: int, *, unit: int, top: int | None = None) -> list[int]:
    """Returns the envelopes' amounts, largest first: two single prizes, then twice as many at each smaller amount."""
    require_at_least(0, pool)
    require_at_least(1, envelopes, unit, top)
    require_listable(envelopes)
    if envelopes > pool:
        raise Impossible("too_many_envelopes", {"envelopes": envelopes, "pool": pool})
    least = -(-pool // envelopes)  # the average, rounded up
    most = pool - (envelopes - 1)
    if top and not least <= top <= most:
        raise Impossible("top_envelope_out_of_range", {"top": top, "least": least, "most": most})
    widths = widening(chain([1], (2**tier for tier in count())), envelopes)
    return spread_pool(Terms(pool, widths, first=top, last=None), unit, _SMALLEST_ENVELOPE * pool / envelopes)


def fill_envelopes(amounts: Iterable[int]) -> list[Envelopes]:
    """Groups the amounts, largest first, with none opened."""
    return [Envelopes(amount, filled, filled) for amount, filled in sorted(Counter(amounts).items(), reverse=True)]


def unopened(envelopes: Iterable[Envelopes]) -> list[int]:
    return [kind.amount for kind in envelopes for _each in range(kind.left)]


def with_left(envelopes: Iterable[Envelopes], amount: int, change: int) -> list[Envelopes]:
    """Returns the envelopes after one of this amount is opened (-1) or put back (+1)."""
    return [kind._replace(left=kind.left + change) if kind.amount == amount else kind for kind in envelopes]


def draw_envelope(left: Sequence[int], chance: Random) -> int:
    """Returns the amount in a random one of the envelopes that are left."""
    if not left:
        raise Impossible("no_envelopes_left")
    return chance.choice(left)
