"""Tables for the rules tests, and a short way to write a hand down."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from rules.seating.orders import Count
from rules.table.button import next_hand
from rules.table.felt import Felt, Sitter
from rules.table.hand import ButtonRule, Hand

SIX = (1, 2, 3, 4, 5, 6)
_entries = count(1)


def seated(seats: Iterable[int], size: int = 9, button: int = 1, number: int = 1, **more) -> Felt:
    """A table that has not dealt yet."""
    return change(Felt(number, size, first_button=button, **more), late=seats)


def in_play(seats: Iterable[int] = SIX, size: int = 9, button: int = 1, number: int = 1, **more) -> Felt:
    """A table in its first hand."""
    return deal(seated(seats, size, button, number, **more))


def change(felt: Felt, out: Iterable[int] = (), late: Iterable[int] = (), moved: Iterable[int] = ()) -> Felt:
    """The table after busts, then late entries and balancing moves, all given by seat."""
    gone = {felt.seated[seat].entry for seat in out}
    staying = [p for p in felt.players if p.entry not in gone]
    arriving = [Sitter(next(_entries), s) for s in late] + [Sitter(next(_entries), s, mover=True) for s in moved]
    return replace(felt, players=(*staying, *arriving))


def marked(felt: Felt, seat: int, **marks) -> Felt:
    return felt.with_player(replace(felt.seated[seat], **marks))


def deal(felt: Felt, rule: ButtonRule = ButtonRule.DEAD) -> Felt:
    hand = next_hand(felt, rule)
    assert hand is not None
    return felt.playing(hand)


def written(hand: Hand, felt: Felt) -> str:
    """Button / small blinds / big blinds. "(2) / - / 4" is a dead button in seat 2 and no small blind."""
    button = str(hand.button) if hand.button in felt.seated else f"({hand.button})"
    blinds = [" ".join(map(str, seats)) or "-" for seats in (hand.small_blinds, hand.big_blinds)]
    waiting = [f"{seat} waits" for seat in sorted(felt.seated) if seat not in hand.dealt_in]
    return " / ".join([button, *blinds, *waiting])


def next_hands(felt: Felt, how_many: int, rule: ButtonRule = ButtonRule.DEAD) -> list[str]:
    hands = []
    for _ in range(how_many):
        felt = deal(felt, rule)
        hands.append(written(felt.last, felt))
    return hands


def room(*players: int, seats: int = 9) -> list[Count]:
    """Head counts for tables 1, 2, 3 and so on."""
    return [Count(number, sitting, seats, most_seats=11) for number, sitting in enumerate(players, 1)]
