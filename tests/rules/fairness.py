"""What must hold from any hand to the next, said without reference to how the rules work it out."""

from rules.table.felt import Felt
from rules.table.hand import ButtonRule, Hand, Unusual


def check_fair(felt: Felt, hand: Hand, rule: ButtonRule) -> None:
    """`hand` follows `felt.last`, with the players who sit at `felt` now."""
    last, players, before = felt.last, felt.seated, dict(felt.last_seen)
    just_paid = {s for s in last.big_blinds if s in players and players[s].entry == before[s]}
    mover_is_due = last.big_blind in players and last.big_blind not in just_paid and players[last.big_blind].mover
    start = last.big_blind if mover_is_due else last.big_blind + 1
    in_turn = sorted(players, key=lambda seat: (seat - start) % felt.size)
    _only_players_dealt_in_post(hand, set(players), rule)
    _nobody_skips_a_big_blind(hand, last, in_turn)
    _nobody_repeats_a_big_blind(hand, just_paid, rule)
    _a_small_blind_follows_a_big_one(hand, last)
    _only_newcomers_behind_the_button_wait(hand, last, set(players), felt.size)


def _only_players_dealt_in_post(hand: Hand, players: set[int], rule: ButtonRule) -> None:
    dealt_in, posting = set(hand.dealt_in), hand.small_blinds + hand.big_blinds
    assert dealt_in <= players
    assert len(dealt_in) >= min(3, len(players)), "waiting left too few in the hand"
    assert dealt_in.issuperset(posting), "a blind is posted by someone not dealt in"
    assert len(set(posting)) == len(posting), "someone posts twice"
    if rule is ButtonRule.MOVING:
        assert hand.button in dealt_in, "a moving button is never dead"
    else:
        assert len(hand.big_blinds) == 1
        assert hand.button not in posting or len(players) == 2


def _nobody_skips_a_big_blind(hand: Hand, last: Hand, in_turn: list[int]) -> None:
    reached = in_turn[: in_turn.index(hand.big_blind) + 1]
    assert hand.big_blinds[0] == in_turn[0] or in_turn[0] in last.big_blinds[:-1], "the player due does not post"
    for seat in reached:
        assert seat in hand.big_blinds or seat in last.big_blinds[:-1], f"seat {seat} skips a big blind"
    assert set(reached).issuperset(hand.big_blinds), "a big blind is posted out of turn"


def _nobody_repeats_a_big_blind(hand: Hand, just_paid: set[int], rule: ButtonRule) -> None:
    if not just_paid.intersection(hand.big_blinds):
        return
    # The one exception: a hand with several big blinds can leave only such players next in turn.
    assert rule is ButtonRule.MOVING, "a big blind is paid twice running"
    assert len(hand.big_blinds) == 1, "someone repeats although another player posts"
    if not hand.heads_up:
        assert Unusual.BIG_BLIND_AGAIN in [reason.kind for reason in hand.reasons], "the dealer is not told why"


def _a_small_blind_follows_a_big_one(hand: Hand, last: Hand) -> None:
    if hand.heads_up:
        assert hand.small_blinds == (hand.button,)
    else:
        assert set(hand.small_blinds) == set(last.big_blinds).intersection(hand.dealt_in).difference(hand.big_blinds)


def _only_newcomers_behind_the_button_wait(hand: Hand, last: Hand, players: set[int], size: int) -> None:
    for seat in players.difference(hand.dealt_in):
        assert seat not in last.dealt_in, f"seat {seat} was playing and is dealt out"
        assert 0 < (seat - hand.button) % size < (last.big_blind - hand.button) % size, f"seat {seat} need not wait"
