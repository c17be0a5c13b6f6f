"""Fills in the seats that the floor leaves out when it says where the big blind is."""

from rules.table.button import player_before
from rules.table.felt import Felt
from rules.table.ring import Seat


def usual_small_blind(felt: Felt, button: Seat | None, big_blind: Seat) -> Seat:
    """Returns the player before the big blind, or an empty seat if the stated button leaves no player between."""
    before = player_before(felt, big_blind)
    if button is None or len(felt.seated) == 2 or before in felt.ring.between(button, big_blind):
        return before
    return felt.ring.before(big_blind)


def usual_button(felt: Felt, small_blind: Seat | None, big_blind: Seat) -> Seat:
    """Returns the player before the blinds. Heads-up, that is the small blind."""
    before = player_before(felt, small_blind or big_blind)
    return small_blind if small_blind and before == big_blind else before
