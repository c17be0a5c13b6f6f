"""One table as it stands: its seats, who is in them, and its last hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.table.hand import Hand
from rules.table.ring import Ring, Seat
from rules.table.rotation import Turn

MOST_CHAIRS = 11  # a ten-handed event may form its final table with one more (WSOP 68)


@dataclass(frozen=True, slots=True)
class Sitter:
    """A player who is at a table, or on the way to it."""

    entry: int
    seat: Seat | None  # None while a mover walks: that seat is settled on arrival
    incoming: bool = False
    mover: bool = False  # came by a balancing move
    since: int = 0  # when the player was sent here from another table or the desk, in epoch milliseconds
    locked: bool = False
    absent: bool = False
    penalty_until: int = 0  # the last of this table's hands that the player sits out


@dataclass(frozen=True, slots=True)
class Departure:
    """Where one player went, for the dealer of the table that they left."""

    entry: int
    from_table: int
    from_seat: Seat
    to_table: int
    to_seat: Seat
    after_hand: int = 0  # the old table's hand count; while that table is open, this shows until its next hand


@dataclass(frozen=True, slots=True)
class Felt:
    number: int
    size: int  # the highest seat in use
    chairs: int = MOST_CHAIRS  # the highest seat that the furniture allows
    blocked: tuple[Seat, ...] = ()
    section: str = ""
    open: bool = True
    players: tuple[Sitter, ...] = ()
    hands: int = 0
    last: Hand | None = None  # that had blinds
    last_seen: tuple[tuple[Seat, int], ...] = ()  # each seat's entry when `last` was dealt
    first_button: Seat | None = None
    dealt_at: int = 0  # the clock's `played` when the last hand was dealt
    tablet: bool = False
    halt_waived: bool = False
    round_done: int | None = None  # the last hand-for-hand round finished here
    round_all_in: int | None = None
    last_hand: int | None = None  # the number of the day's last hand, once it is drawn
    departures: tuple[Departure, ...] = ()
    stud_hand: Hand | None = None  # the hand in progress, while the button is frozen
    stated_turn: Turn | None = None  # what a dealer or the floor has said of the next hand
    vacated: tuple[Seat, ...] = ()  # the seats that players have left, the latest last

    @property
    def ring(self) -> Ring:
        return Ring(tuple(s for s in range(1, self.size + 1) if s not in self.blocked))

    @property
    def seated(self) -> dict[Seat, Sitter]:
        return {p.seat: p for p in self.players if p.seat is not None and not p.incoming}

    @property
    def taken(self) -> Ring:
        """The seats of the seated players."""
        return Ring(tuple(sorted(self.seated)))

    @property
    def in_progress(self) -> Hand | None:
        """The hand dealt last, in any game."""
        return self.stud_hand or self.last

    @property
    def turn(self) -> Turn | None:
        return self.in_progress.turn if self.in_progress else None

    @property
    def lone_big_blind(self) -> bool:
        """Whether a balancing move has refilled the last big blind's seat."""
        if self.last is None:
            return False
        seat = self.last.big_blind
        return self.refilled(seat) and self.seated[seat].mover

    def refilled(self, seat: Seat) -> bool:
        """Whether someone else sits where a player sat in the last hand."""
        now = self.seated.get(seat)
        then = dict(self.last_seen).get(seat)
        return now is not None and then is not None and now.entry != then

    def sitter(self, entry: int) -> Sitter:
        return next(p for p in self.players if p.entry == entry)

    def without(self, entry: int) -> "Felt":
        return replace(self, players=tuple(p for p in self.players if p.entry != entry))

    def vacating(self, seat: Seat) -> "Felt":
        return replace(self, vacated=(*(s for s in self.vacated if s != seat), seat))

    def with_player(self, sitter: Sitter) -> "Felt":
        return self.with_players([sitter])

    def with_players(self, sitters: Iterable[Sitter]) -> "Felt":
        players = {p.entry: p for p in (*self.players, *sitters)}
        return replace(self, players=tuple(players[entry] for entry in sorted(players)))

    def playing(self, hand: Hand) -> "Felt":
        """Returns the table with `hand`, which has blinds, as its hand in progress."""
        seen = tuple(sorted((seat, p.entry) for seat, p in self.seated.items()))
        return replace(self, last=hand, last_seen=seen, stud_hand=None)

    def cleared(self) -> "Felt":
        """Returns the table with no players, no last hand, no button and no game."""
        empty = replace(self, players=(), departures=(), vacated=(), first_button=None)
        return replace(empty, last=None, last_seen=(), stud_hand=None, stated_turn=None)

    def refurnished(self, chairs: int, blocked: tuple[Seat, ...], usual: int) -> "Felt":
        """Returns the table with new chairs and blocked seats.

        It seats as many players as before, if the chairs allow. A seat that has a player, a blind or the button is
        kept.
        """
        as_usual = self.size == self.sized_for(usual).size
        new = replace(self, chairs=chairs, blocked=blocked).sized_for(usual if as_usual else len(self.ring.seats))
        return replace(new, size=max(new.size, self.highest_disc, *(p.seat or 0 for p in self.players)))

    @property
    def highest_disc(self) -> Seat:
        """The highest seat that has the button or a blind, or 0."""
        if self.last is None:
            return 0
        frozen = (self.stud_hand or self.last).button
        return max(frozen, self.last.button, self.last.small_blind_seat or 0, *self.last.big_blinds)

    def sized_for(self, players: int) -> "Felt":
        """Returns the table sized to seat this many players, or as many as its unblocked chairs allow."""
        usable = [s for s in range(1, self.chairs + 1) if s not in self.blocked]
        return replace(self, size=usable[:players][-1])

    def penalty(self, sitter: Sitter) -> int:
        """Returns how many more hands the player sits out."""
        return max(0, sitter.penalty_until - self.hands)

    def in_last_hand_of_penalty(self, sitter: Sitter) -> bool:
        """Whether the hand in progress is the last that the player sits out.

        A hand is recorded as it begins, so `penalty` is already 0 during that hand.
        """
        return sitter.penalty_until == self.hands > 0
