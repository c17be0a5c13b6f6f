"""Who pays a button ante."""

from dataclasses import replace
from enum import StrEnum

from rules.table.hand import Hand, Unusual
from rules.table.ring import Ring


class DeadButtonAnte(StrEnum):
    NOBODY = "nobody"
    LAST_TO_ACT = "last_to_act"
    BIG_BLIND = "big_blind"


def with_button_ante(hand: Hand, if_dead: DeadButtonAnte) -> Hand:
    """Returns the hand with the seat that pays the ante, and a reason if that is not the button."""
    if hand.button in hand.dealt_in:
        return replace(hand, button_ante=hand.button)
    if if_dead is DeadButtonAnte.NOBODY:
        return hand.noting(Unusual.NO_BUTTON_ANTE, hand.button)
    payer = hand.big_blind if if_dead is DeadButtonAnte.BIG_BLIND else Ring(hand.dealt_in).before(hand.button)
    return replace(hand.noting(Unusual.BUTTON_ANTE_PASSES, payer), button_ante=payer)
