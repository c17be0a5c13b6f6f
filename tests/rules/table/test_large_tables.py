"""Random histories at tables of 7 to 10 seats, some of them blocked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.seating.balancing import free_seats, who_moves, worst_position
from rules.table.button import next_hand
from rules.table.hand import ButtonRule
from tests.rules.fairness import check_fair
from tests.rules.felts import change, in_play

quick = settings(derandomize=True, database=None, deadline=None, max_examples=120)
picks = st.integers(0, 9)
between_hands = st.lists(st.tuples(st.sampled_from(["bust", "bust", "give", "late", "take"]), picks), max_size=4)


@st.composite
def tables(draw):
    size = draw(st.integers(7, 10))
    blocked = draw(st.sets(st.integers(1, size), max_size=2))
    seats = draw(st.sets(st.sampled_from([s for s in range(1, size + 1) if s not in blocked]), min_size=2))
    return in_play(sorted(seats), size, button=draw(st.integers(1, size)), blocked=tuple(blocked))


def after(felt, event, pick):
    """Picks count from the button, so that small ones hit the blinds."""
    taken = [s for s in felt.ring.starting_at(felt.last.button) if s in felt.seated]
    free = free_seats(felt)
    if event == "bust" and taken:
        return change(felt, out=[taken[pick % len(taken)]])
    if event == "give" and taken:
        return felt.without(who_moves(felt).entry)
    if event == "late" and free:
        return change(felt, late=[free[pick % len(free)]])
    if event == "take" and free:
        return change(felt, moved=[worst_position(felt, taken)])
    return felt


def played(felt, history, rule):
    for events in history:
        for event, pick in events:
            felt = after(felt, event, pick)
        if hand := next_hand(felt, rule):
            check_fair(felt, hand, rule)
            assert hand.button not in felt.blocked
            felt = felt.playing(hand)
    return felt


@pytest.mark.parametrize("rule", ButtonRule)
@quick
@given(felt=tables(), history=st.lists(between_hands, min_size=4, max_size=12))
def test_the_blinds_stay_fair_whoever_comes_and_goes(rule, felt, history):
    played(felt, history, rule)


@pytest.mark.parametrize("rule", ButtonRule)
@settings(quick, max_examples=60)
@given(felt=tables(), history=st.lists(between_hands, min_size=1, max_size=5))
def test_a_table_left_alone_settles_into_plain_rounds(rule, felt, history):
    felt = played(felt, [*history, [], [], [], []], rule)
    seats = sorted(felt.seated)
    if len(seats) < 2:
        return
    hands = []
    for _ in seats:
        felt = played(felt, [[]], rule)
        hands.append(felt.last)
    assert sorted(hand.button for hand in hands) == seats
    assert sorted(seat for hand in hands for seat in hand.small_blinds) == seats
    assert sorted(seat for hand in hands for seat in hand.big_blinds) == seats
