"""What is unusual about a hand, in the order that a dealer needs to hear it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.table.hand import Hand, Reason, Unusual
from rules.table.ring import Ring

_ORDER = list(Unusual)


def explained(hand: Hand, players: Ring, last: Hand | None) -> Hand:
    reasons = [*hand.reasons, *_noticed(hand, players, last)]
    return replace(hand, reasons=tuple(sorted(reasons, key=lambda reason: _ORDER.index(reason.kind))))


def _noticed(hand: Hand, players: Ring, last: Hand | None) -> Iterator[Reason]:
    if hand.heads_up and hand.small_blind_seat == hand.button:
        yield Reason(Unusual.HEADS_UP, (hand.button, hand.big_blind))
        return
    yield from _about_the_blinds(hand, last)
    if hand.button not in players.seats:
        yield Reason(Unusual.DEAD_BUTTON, (hand.button,))
    elif last and last.button == hand.button and last.small_blind_seat is None and not hand.reasons:
        yield Reason(Unusual.BUTTON_STAYS, (hand.button,))
    if hand.button in (*hand.small_blinds, *hand.big_blinds):
        yield Reason(Unusual.BUTTON_POSTS, (hand.button,))
    if waiting := players.without(hand.dealt_in).seats:
        yield Reason(Unusual.WAITS, waiting)


def _about_the_blinds(hand: Hand, last: Hand | None) -> Iterator[Reason]:
    if hand.small_blind_seat is None:
        yield Reason(Unusual.LONE_BIG_BLIND, (last.big_blind if last else hand.big_blind,))
    elif not hand.small_blinds:
        yield Reason(Unusual.NO_SMALL_BLIND, (hand.small_blind_seat,))
    if len(hand.big_blinds) > 1:
        yield Reason(Unusual.SEVERAL_BIG_BLINDS, hand.big_blinds)
    if len(hand.small_blinds) > 1:
        yield Reason(Unusual.SEVERAL_SMALL_BLINDS, hand.small_blinds)
    if last and hand.big_blind in last.big_blinds[:-1]:
        yield Reason(Unusual.BIG_BLIND_AGAIN, (hand.big_blind,))
