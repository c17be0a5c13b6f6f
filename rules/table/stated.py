"""Fills in the seats that the floor leaves out when it says where the big blind or the button is."""

from rules.table.felt import Felt
from rules.table.ring import Seat


def usual_big_blind(felt: Felt, button: Seat) -> Seat:
    """Returns the second player after the button. Heads-up, that is the first."""
    first = felt.taken.next(button)
    return first if len(felt.seated) == 2 else felt.taken.next(first)


def usual_small_blind(felt: Felt, button: Seat | None, big_blind: Seat) -> Seat:
    """Returns the player before the big blind, or an empty seat if the stated button leaves no player between."""
    before = felt.taken.before(big_blind)
    if button is None or len(felt.seated) == 2 or before in felt.ring.between(button, big_blind):
        return before
    return felt.ring.before(big_blind)


def usual_button(felt: Felt, small_blind: Seat | None, big_blind: Seat) -> Seat:
    """Returns the player before the blinds. Heads-up, that is the small blind."""
    before = felt.taken.before(small_blind or big_blind)
    return small_blind if small_blind and before == big_blind else before
