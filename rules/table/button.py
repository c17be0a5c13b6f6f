"""Where the button and the blinds go next."""

from dataclasses import replace

from rules.table.felt import Felt
from rules.table.hand import ButtonRule, Hand, Reason, Unusual
from rules.table.reasons import explained
from rules.table.ring import Ring, Seat


def next_hand(felt: Felt, rule: ButtonRule) -> Hand | None:
    """Returns the next hand for the seated players, or None if there are fewer than two."""
    players = felt.taken
    last = felt.last
    if len(players.seats) < 2:
        return None
    if last is None:
        hand = _first_hand(players, felt.first_button or 1)
    elif len(players.seats) == 2:
        hand = _heads_up(players, _next_big_blind(felt, last))
    elif last.heads_up:
        hand = _growing_again(felt, last)
    else:
        usual = _moving(felt, last) if rule is ButtonRule.MOVING else _dead(felt, last, rule)
        playing = set(last.dealt_in).intersection(players.seats)
        fair = usual and len(usual.dealt_in) >= 3 and playing.issubset(usual.dealt_in)
        hand = usual if usual and fair else _growing_again(felt, last)
    return explained(hand, players, last)


def due_big_blind(felt: Felt) -> Seat | None:
    """Returns the seat of the player whose big blind comes next."""
    players = felt.taken
    if not players.seats:
        return None
    if felt.last:
        return _next_big_blind(felt, felt.last)
    return _first_hand(players, felt.first_button or 1).big_blind


def stated_hand(felt: Felt, button: Seat, small_blind: Seat | None, big_blind: Seat) -> Hand | None:
    """Returns the hand with the button and blinds that the floor states, or None if no hand could have them."""
    players = felt.taken
    if big_blind not in players.seats or len(players.seats) < 2 or button == big_blind or not 1 <= button <= felt.size:
        return None
    in_the_gap = felt.ring.between(button, big_blind)
    if small_blind == button:
        hand = _heads_up(players, big_blind)
        return explained(hand, players, None) if hand.heads_up and hand.button == button else None
    if small_blind is not None and small_blind not in in_the_gap:
        return None
    dealt_in = players.without([s for s in in_the_gap if s != small_blind]).seats
    small_blinds = tuple(s for s in players.seats if s == small_blind)
    hand = Hand(button, small_blind, small_blinds, (big_blind,), dealt_in if len(dealt_in) >= 3 else players.seats)
    return explained(hand, players, None)


def _next_big_blind(felt: Felt, last: Hand) -> Seat:
    return last.big_blind if felt.lone_big_blind else felt.taken.next(last.big_blind)


def _first_hand(players: Ring, first_button: Seat) -> Hand:
    button = players.starting_at(first_button)[0]
    small_blind = players.next(button)
    if len(players.seats) <= 2:
        return _heads_up(players, small_blind)
    return Hand(button, small_blind, (small_blind,), (players.next(small_blind),), players.seats)


def _heads_up(players: Ring, big_blind: Seat) -> Hand:
    """Returns a heads-up hand, in which the small blind has the button (TDA 34-B)."""
    button = players.next(big_blind)
    return Hand(button, button, (button,), (big_blind,), players.seats)


def _blinds_follow(felt: Felt, last: Hand, button: Seat, big_blinds: tuple[Seat, ...], dealt_in: Ring) -> Hand:
    """Returns a hand in which the seats that posted a big blind last hand post the small blind."""
    small_blinds = tuple(s for s in last.big_blinds if s in dealt_in.seats and s not in big_blinds)
    small_blind_seat = None if felt.lone_big_blind else last.big_blind
    return Hand(button, small_blind_seat, small_blinds, big_blinds, dealt_in.seats)


def _dead(felt: Felt, last: Hand, rule: ButtonRule) -> Hand:
    """Returns the next hand under the dead button rule (TDA 32).

    The big blind moves on one player. The small blind and the button follow it, even onto empty seats.
    """
    due = last.button if last.small_blind_seat is None else last.small_blind_seat
    advances = rule is ButtonRule.DEAD_ADVANCING and (due not in felt.seated or felt.refilled(due))
    button = felt.ring.before(last.big_blind) if advances else due
    dealt_in = felt.taken.without(felt.ring.between(button, last.big_blind))
    hand = _blinds_follow(felt, last, button, (_next_big_blind(felt, last),), dealt_in)
    return hand if button == due else _because(hand, Unusual.BUTTON_ADVANCES)


def _moving(felt: Felt, last: Hand) -> Hand | None:
    """Returns the next hand under the moving button rule, or None where that gives no hand (Robert's 4.2a).

    The button moves on one player, and the blinds catch up with it.
    """
    behind = felt.ring.between(last.button, last.big_blind)
    newcomers = [s for s in behind if s not in last.dealt_in]
    in_turn = felt.taken.without(newcomers).after(last.button)
    if len(in_turn) < 3:
        return None
    button = in_turn[0]
    paid = [s for s in last.big_blinds if s != last.big_blind or not felt.lone_big_blind]
    if not felt.lone_big_blind:
        behind.append(last.big_blind)
    due = [s for s in in_turn[:3] if s not in behind]
    if not due:  # only after a stated hand that dealt in players between the blinds
        return None
    big_blinds = tuple(s for s in due if s not in paid) or (due[0],)
    waiting = [s for s in newcomers if s not in felt.ring.between(last.button, button)]
    return _blinds_follow(felt, last, button, big_blinds, felt.taken.without(waiting))


def _growing_again(felt: Felt, last: Hand) -> Hand:
    """Returns a hand that deals everyone in, for a table that was heads-up or would be if a newcomer waited."""
    players = felt.taken
    hand = _blinds_follow(felt, last, players.before(last.big_blind), (_next_big_blind(felt, last),), players)
    return _because(hand, Unusual.GROWING_AGAIN)


def _because(hand: Hand, kind: Unusual) -> Hand:
    return replace(hand, reasons=(Reason(kind, (hand.button,)),))
