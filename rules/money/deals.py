"""Ways for the players who are left to divide the prizes that they can still win."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import add

from rules.money.refusal import Impossible, require_at_least

MOST_ICM_PLAYERS = 20  # each one more doubles the time

_FRACTION_BITS = 64  # of precision below the minor unit, to settle who gets an odd unit


def icm(stacks: Sequence[int], prizes: Sequence[int], unit: int = 1) -> list[int]:
    """Returns each stack's worth under the Independent Chip Model, in the order of the stacks."""
    if len(stacks) > MOST_ICM_PLAYERS:
        raise Impossible("too_many_for_icm", {"players": len(stacks), "most": MOST_ICM_PLAYERS})
    lowest, contested = _at_stake(stacks, prizes)
    return [lowest + amount for amount in _rounded(_equities(stacks, contested), sum(contested), unit)]


def by_chips(stacks: Sequence[int], prizes: Sequence[int], unit: int = 1) -> list[int]:
    """Gives each player the lowest remaining prize, and splits the rest by chips.

    A big chip leader can get more than first prize.
    """
    lowest, contested = _at_stake(stacks, prizes)
    money = sum(contested)
    chips = sum(stacks)
    return [lowest + amount for amount in _rounded([Fraction(money * stack, chips) for stack in stacks], money, unit)]


def less_left_to_play_for(prizes: Sequence[int], amount: int) -> list[int]:
    """Returns the prizes that a deal divides, once `amount` is set aside for the winner."""
    require_at_least(0, amount)
    first, second, *_ = *prizes, 0, 0
    if amount > first - second:
        raise Impossible("too_much_left_to_play_for", {"amount": amount, "most": max(0, first - second)})
    return [first - amount, *prizes[1:]] if prizes else []


def _at_stake(stacks: Sequence[int], prizes: Sequence[int]) -> tuple[int, list[int]]:
    """Returns the prize that everyone is sure of, which is never rounded, and what each place pays above it."""
    if not stacks:
        raise Impossible("no_players")
    for player, stack in enumerate(stacks, 1):
        if stack <= 0:
            raise Impossible("stack_not_positive", {"player": player})
    require_at_least(0, *prizes)
    winnable = [*prizes, *[0] * len(stacks)][: len(stacks)]
    for place, (above, prize) in enumerate(pairwise(winnable), 2):
        if prize > above:
            raise Impossible("prize_rises", {"place": place})
    return winnable[-1], [prize - winnable[-1] for prize in winnable]


def _equities(stacks: Sequence[int], prizes: Sequence[int]) -> list[Fraction]:
    """Returns each stack's ICM equity, at the cost of one division for each subset of the players.

    In the model, a player outlasts the rest of any group with chance stack / the group's chips.
    By Newton's forward formula, the prize for outlasting j players is the sum over k of C(j, k)
    times the k-th difference of the prizes, read from last place up. C(j, k) counts the groups
    of k + 1 that the player tops. So a player's worth is the sum, over every group that holds
    them, of that difference times stack / the group's chips.
    """
    # The terms alternate in sign and dwarf their sum, so floats would lose the result.
    guard_bits = len(stacks) + max(stacks).bit_length() + 32
    worth = [0, *(difference << (_FRACTION_BITS + guard_bits) for difference in _differences(prizes[::-1]))]
    # Pairing the subsets of two halves keeps a thousand sums in memory rather than a million.
    half = len(stacks) // 2
    left = _subsets(stacks[:half])
    right = _subsets(stacks[half:])
    by_left = []
    by_right = [0] * len(right)
    for size, chips in left:
        terms = [worth[size + others] // (chips + theirs or 1) for others, theirs in right]
        by_left.append(sum(terms))
        by_right = list(map(add, by_right, terms))
    per_chip = _by_member(by_left) + _by_member(by_right)
    return [
        Fraction(round(Fraction(stack * value, 1 << guard_bits)), 1 << _FRACTION_BITS)
        for stack, value in zip(stacks, per_chip, strict=True)
    ]


def _differences(values: Sequence[int]) -> list[int]:
    """Returns the leading forward differences: the first value, the first difference, and so on for each order."""
    leading = []
    while values:
        leading.append(values[0])
        values = [after - before for before, after in pairwise(values)]
    return leading


def _subsets(stacks: Sequence[int]) -> list[tuple[int, int]]:
    """Returns the size and the chips of every subset. A subset's index has a bit set for each member."""
    subsets = [(0, 0)]
    for stack in stacks:
        subsets += [(size + 1, chips + stack) for size, chips in subsets]
    return subsets


def _by_member(by_subset: Sequence[int]) -> list[int]:
    """Returns, for each player, the sum over the subsets that include them."""
    members = range(len(by_subset).bit_length() - 1)
    return [sum(value for subset, value in enumerate(by_subset) if subset >> member & 1) for member in members]


def _rounded(shares: Sequence[Fraction], total: int, unit: int) -> list[int]:
    """Rounds the shares down, and gives the odd units to those who lost most by that. Ties go in list order."""
    require_at_least(1, unit)
    amounts = [share // unit * unit for share in shares]
    left = total - sum(amounts)
    for player in sorted(range(len(shares)), key=lambda player: -(shares[player] % unit)):
        odd = min(unit, left)
        amounts[player] += odd
        left -= odd
    return amounts
