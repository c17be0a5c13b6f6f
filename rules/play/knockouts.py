"""Who won a player's chips, each time that they were lost: at each rebuy in turn, and last at the bust.

So the bust's turn is the number of rebuys. A turn is empty if nobody was named, and may be missing from the end.
"""

from collections.abc import Sequence

Turns = Sequence[Sequence[int]]


def winners_at(turns: Turns, turn: int) -> list[int]:
    return list(turns[turn]) if turn < len(turns) else []


def with_winners(turns: Turns, turn: int, winners: Sequence[int]) -> list[list[int]]:
    """Returns the turns with these winners in place of any at `turn`."""
    return [list(winners) if one == turn else winners_at(turns, one) for one in range(max(len(turns), turn + 1))]


def known_turns(stored: Turns | None, awarded: Turns | None, rebuys: int) -> list[list[int]]:
    """Returns the stored turns, or for an entry from before those were stored, the winners of its bounty."""
    if stored is None and awarded:
        return with_winners([], rebuys, [winner for winner, *_amounts in awarded])
    return [list(winners) for winners in stored or ()]


def without_turn(turns: Turns, turn: int) -> list[list[int]]:
    """Returns the turns once a rebuy is taken back, so that the later ones move up."""
    return [list(winners) for one, winners in enumerate(turns) if one != turn]
