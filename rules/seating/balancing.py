"""Who leaves a full table, and which seat they take at a short one (TDA 11)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.seating.orders import Transfer
from rules.table.button import due_big_blind
from rules.table.felt import Felt, Sitter
from rules.table.ring import Seat

HALT_WHEN_SHORT_BY = 3


@dataclass(frozen=True, slots=True)
class Move:
    entry: int
    from_table: int
    from_seat: Seat
    to_table: int
    to_seat: Seat


def worst_position(felt: Felt, taken: Collection[Seat]) -> Seat:
    """Returns the free seat that posts a big blind soonest (TDA 11-A).

    The count starts on the last big blind's own seat, so a mover posts a lone
    big blind there and never starts on the small blind.
    """
    start = felt.last.big_blind if felt.last else due_big_blind(felt) or 1
    return next(seat for seat in felt.ring.starting_at(start) if seat not in taken)


def opened_last(felt: Felt, taken: Collection[Seat]) -> Seat:
    """Returns the free seat that was left last, which a stud-only event fills first (TDA 11-B)."""
    free = felt.ring.without(taken).seats
    return next(seat for seat in (*reversed(felt.vacated), *free) if seat in free)


def seat_map(felt: Felt) -> dict[Seat, Sitter]:
    """Returns who has each seat now.

    A mover who is still walking is given the present worst position, so walking slowly avoids no blind.
    """
    seats = {p.seat: p for p in felt.players if p.seat is not None}
    for walker in sorted((p for p in felt.players if p.seat is None), key=lambda p: p.since):
        seats[worst_position(felt, seats)] = walker
    return dict(sorted(seats.items()))


def seat_of(felt: Felt, entry: int) -> Seat:
    return next(seat for seat, p in seat_map(felt).items() if p.entry == entry)


def free_seats(felt: Felt) -> list[Seat]:
    return list(felt.ring.without(seat_map(felt)).seats)


def who_moves(felt: Felt, from_seat: Seat | None = None) -> Sitter | None:
    """Returns the player due the next big blind, or else the first from a seat on.

    Locked seats are skipped (TDA 9), and incoming players go last.
    """
    seats = seat_map(felt)
    in_turn = [seats[s] for s in felt.ring.starting_at(from_seat or due_big_blind(felt) or 1) if s in seats]
    return min((p for p in in_turn if not p.locked), key=lambda p: p.incoming, default=None)


def name_the_movers(transfers: Sequence[Transfer], felts: Mapping[int, Felt], *, by_seat: bool = False) -> list[Move]:
    """Returns a move, with its player and seats, for each transfer whose table has a player who can move.

    With no blinds to go by, `by_seat` takes the player who has the same seat as the one to be filled.
    """
    promised = {number: set(seat_map(felt)) for number, felt in felts.items()}
    moves = []
    for transfer in transfers:
        source = felts[transfer.from_table]
        target = felts[transfer.to_table]
        seat = (opened_last if by_seat else worst_position)(target, promised[target.number])
        if mover := who_moves(source, seat if by_seat else None):
            promised[target.number].add(seat)
            moves.append(Move(mover.entry, source.number, seat_of(source, mover.entry), target.number, seat))
    return moves


def once_settled(felt: Felt, moves: Sequence[Move]) -> Felt | None:
    """Returns the table as it will be once incoming players have sat down and moves are made, or None if unchanged."""
    settled = felt
    for seat, sitter in seat_map(felt).items():
        if sitter.incoming:
            settled = settled.with_player(replace(sitter, seat=seat, incoming=False))
    for move in moves:
        if move.from_table == felt.number:
            settled = settled.without(move.entry)
        elif move.to_table == felt.number:
            settled = settled.with_player(Sitter(move.entry, move.to_seat, mover=True))
    return None if settled is felt else settled


def must_halt(felt: Felt, fullest: int) -> bool:
    """Whether a table that lost players stops before its big blind passes an empty seat (TDA 11-D)."""
    due = due_big_blind(felt)
    if felt.halt_waived or felt.last is None or due is None or felt.lone_big_blind:
        return False
    short = fullest - len(felt.players) >= HALT_WHEN_SHORT_BY
    return short and bool(felt.ring.between(felt.last.big_blind, due))
