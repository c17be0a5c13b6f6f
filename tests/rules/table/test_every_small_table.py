"""Every position that a table of up to six seats can reach, and every change that can follow it."""

from collections.abc import Iterator
from itertools import combinations, product
from random import Random

import pytest

from rules.table.button import next_hand, stated_hand
from rules.table.felt import Felt, Sitter
from rules.table.hand import ButtonRule, Hand
from tests.rules.fairness import check_fair
from tests.rules.felts import in_play

Position = tuple[Hand, tuple[int, ...]]  # a hand, and the seats taken while it is played

# For tables of 2 to 6 seats. Pinned, so that a walk which stops early cannot pass.
SHAPES = {
    ButtonRule.DEAD: (1, 4, 16, 57, 179),
    ButtonRule.DEAD_ADVANCING: (1, 4, 16, 53, 153),
    ButtonRule.MOVING: (1, 10, 64, 232, 707),
}


def first_hands(size: int) -> Iterator[Position]:
    for players in range(2, size + 1):
        for seats in combinations(range(1, size + 1), players):
            for button in seats:
                yield in_play(seats, size, button).last, seats


def every_change(position: Position, size: int, refill_anywhere: bool = True) -> Iterator[Felt]:
    """Each seat ends up empty, with the player it had, or with a newcomer."""
    hand, taken = position
    choices = []
    for seat in range(1, size + 1):
        # A mover differs from a late entry only in the big blind's seat. Elsewhere the two take turns.
        kinds = (False, True) if seat == hand.big_blind else ((seat + hand.button) % 2 == 0,)
        newcomers = [Sitter(100 + seat, seat, mover=mover) for mover in kinds]
        if seat not in taken:
            choices.append([None, *newcomers])
        elif refill_anywhere or seat == hand.big_blind:
            choices.append([None, Sitter(seat, seat), *newcomers])
        else:
            choices.append([None, Sitter(seat, seat)])
    seen = tuple((seat, seat) for seat in taken)
    for sitters in product(*choices):
        players = tuple(filter(None, sitters))
        if len(players) >= 2:
            yield Felt(1, size, players=players, last=hand, last_seen=seen)


def shape(position: Position, size: int) -> tuple:
    """The same for positions that differ only in which seat is called 1."""
    hand, taken = position
    parts = ((hand.button,), (hand.small_blind_seat,), hand.small_blinds, hand.big_blinds, hand.dealt_in, taken)
    return tuple(frozenset((seat - hand.big_blind) % size for seat in part if seat) for part in parts)


def stated_hands(size: int) -> Iterator[Position]:
    seats = range(1, size + 1)
    for taken in sorted({taken for _, taken in first_hands(size)}):
        felt = in_play(taken, size)
        for button, small_blind, big_blind in product(seats, [None, *seats], seats):
            if hand := stated_hand(felt, button, small_blind, big_blind):
                yield hand, taken


def walk(starts: Iterator[Position], size: int, rule: ButtonRule, refill_anywhere: bool = True) -> int:
    """Checks every hand that can follow one position of each shape, and counts the shapes."""
    ahead = list(starts)
    Random(size).shuffle(ahead)  # so that the shapes are met all round the table
    met, shapes = set(ahead), set()
    while ahead:
        position = ahead.pop()
        if shape(position, size) in shapes:
            continue
        shapes.add(shape(position, size))
        for felt in every_change(position, size, refill_anywhere):
            hand = next_hand(felt, rule)
            check_fair(felt, hand, rule)
            reached = hand, tuple([p.seat for p in felt.players])
            if reached not in met:
                met.add(reached)
                ahead.append(reached)
    return len(shapes)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("rule", ButtonRule)
def test_the_blinds_are_fair_in_every_reachable_position(rule, size):
    # The moving button asks who is new only in the big blind's seat. The smaller tables hold it to that;
    # refilling the other five seats here would make the walk four times as long.
    refill_anywhere = (rule, size) != (ButtonRule.MOVING, 6)
    assert walk(first_hands(size), size, rule, refill_anywhere) == SHAPES[rule][size - 2]


@pytest.mark.parametrize("rule", ButtonRule)
def test_the_blinds_are_fair_after_any_hand_the_floor_can_state(rule):
    assert walk(stated_hands(4), 4, rule) > SHAPES[ButtonRule.DEAD][4 - 2]
