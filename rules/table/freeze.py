"""The button in stud hands (TDA 11).

A stud hand leaves `Felt.last` alone. So the next hand with blinds follows from the last one by the usual rules, as if
every bust and arrival of the freeze had come between two hands.
"""

from dataclasses import replace

from rules.table.button import next_hand
from rules.table.felt import Felt
from rules.table.hand import ButtonRule, Hand
from rules.table.ring import Ring

_SOMEONE_ELSE = 0  # no entry has this id


def stud_hand(felt: Felt, rule: ButtonRule) -> Hand | None:
    """Returns a hand with no blinds, in which nobody waits. The button moves on for the first, and then stays."""
    coming = next_hand(felt, rule)
    if coming is None:
        return None
    return Hand((felt.stud_hand or coming).button, None, (), (), tuple(sorted(felt.seated)))


def frozen_before(felt: Felt, hand: Hand) -> Felt:
    """Returns the table with `hand` still to come, by giving it a last hand that `hand` would follow."""
    dealt_in = Ring(hand.dealt_in)
    if hand.heads_up:
        return felt.playing(Hand(hand.big_blind, hand.big_blind, hand.big_blinds, (hand.button,), hand.dealt_in))
    furthest = hand.small_blind_seat or hand.big_blinds[0]
    paid = (*(seat for seat in hand.small_blinds if seat != furthest), furthest)
    felt = felt.playing(Hand(dealt_in.before(hand.button), hand.button, (), paid, hand.dealt_in))
    if hand.small_blind_seat or furthest not in felt.seated:
        return felt
    # A lone big blind is due from a mover in the last big blind's seat.
    seen = tuple((seat, _SOMEONE_ELSE if seat == furthest else entry) for seat, entry in felt.last_seen)
    return replace(felt.with_player(replace(felt.seated[furthest], mover=True)), last_seen=seen)
