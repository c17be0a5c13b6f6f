"""A table's next hand in any game: which game it is, and then the button, the blinds and the ante."""

from dataclasses import dataclass, replace

from rules.play.games import is_stud
from rules.play.structure import Step
from rules.table.antes import DeadButtonAnte, with_button_ante
from rules.table.button import next_hand
from rules.table.felt import Felt
from rules.table.freeze import frozen_before, stud_hand
from rules.table.hand import ButtonRule, Hand, Unusual
from rules.table.rotation import Rotation, Turn


@dataclass(frozen=True, slots=True)
class Dealing:
    """What the event and its present level decide about every table's hands."""

    rule: ButtonRule
    rotation: Rotation
    button_antes: frozenset[str | None] = frozenset()  # the games that have one; None for a level that names no game
    dead_button_ante: DeadButtonAnte = DeadButtonAnte.NOBODY
    stud_only: bool = False

    def next_turn(self, felt: Felt) -> Turn | None:
        return self.rotation.next(felt.turn, felt.stated_turn, felt.taken) if self.rotation.games else None

    def turn_of(self, felt: Felt, game: str | None) -> Turn | None:
        """Returns the next hand's turn, when the dealer has dealt this game, due or not."""
        if game is None:
            return None
        due = self.next_turn(felt)
        if due and due.game == game:
            return due
        if felt.turn and felt.turn.game == game:
            return replace(felt.turn, hand=felt.turn.hand + 1)
        return self.rotation.begin(game, felt.turn, felt.taken)

    def turn_in_progress(self, felt: Felt, *, tracked: bool) -> Turn | None:
        """Returns the game being played. A table that records no hands is taken to have followed any change."""
        last = felt.turn
        if felt.in_progress and (tracked or (last and last.game in self.rotation.games and not felt.stated_turn)):
            return last
        return self.next_turn(felt)

    def blinds_come_next(self, felt: Felt) -> bool:
        return not _is_stud(self.next_turn(felt))

    def next(self, felt: Felt) -> Hand | None:
        """Returns the next hand for the seated players, or None if there are fewer than two."""
        return self.hand_in(felt, self.next_turn(felt))

    def hand_in(self, felt: Felt, turn: Turn | None) -> Hand | None:
        """Returns the next hand, were it of this turn."""
        hand = stud_hand(felt, self.rule) if _is_stud(turn) else next_hand(felt, self.rule)
        if hand and felt.stud_hand and not hand.stud:
            hand = hand.noting(Unusual.BUTTON_RESUMES, hand.button)
        return hand and self._of_the_game(hand, turn)

    def dealt(self, felt: Felt, hand: Hand) -> Felt:
        """Returns the table with `hand` in progress."""
        felt = replace(felt, stated_turn=None) if felt.stated_turn else felt
        if not hand.stud:
            return felt.playing(hand)
        if felt.last is None and not self.stud_only and (first := next_hand(felt, self.rule)):
            felt = frozen_before(felt, first)  # or a bust on the first button would move every blind on
        return replace(felt, stud_hand=hand)

    def stated(self, felt: Felt, hand: Hand, turn: Turn | None) -> Felt:
        """Returns the table with the button and blinds of `hand`. In stud, they are those that play resumes with."""
        if not _is_stud(turn):
            return replace(felt.playing(self._of_the_game(hand, turn)), stated_turn=_unused(felt, turn))
        frozen = Hand(hand.button, None, (), (), felt.taken.seats)
        felt = replace(frozen_before(felt, hand), stated_turn=_unused(felt, turn))
        return replace(felt, stud_hand=self._of_the_game(frozen, turn))

    def corrected(self, felt: Felt, turn: Turn) -> Felt | None:
        """Returns the table with its hand in progress as `turn`, or None if it has too few players for one.

        A hand that proves to be stud has posted no blinds, so they are still due.
        """
        felt = replace(felt, stated_turn=None)
        if felt.last and not felt.stud_hand:
            if _is_stud(turn):
                return self.stated(felt, felt.last, turn)
            return replace(felt, last=self._of_the_game(felt.last.plain(), turn))
        if felt.stud_hand and _is_stud(turn):
            return replace(felt, stud_hand=replace(felt.stud_hand, turn=turn))
        hand = self.hand_in(felt, turn)
        return self.dealt(felt, hand) if hand else None

    def _of_the_game(self, hand: Hand, turn: Turn | None) -> Hand:
        if turn:
            hand = replace(hand, turn=turn)
        if hand.stud:
            return hand if self.stud_only else hand.noting(Unusual.BUTTON_FROZEN, hand.button)
        has_ante = (turn.game if turn else None) in self.button_antes
        return with_button_ante(hand, self.dead_button_ante) if has_ante else hand


def button_antes(level: Step) -> frozenset[str | None]:
    if level.games:
        return frozenset(row.game for row in level.games if row.ante and row.ante_kind == "button")
    return frozenset([None] if level.ante and level.ante_kind == "button" else [])


def _is_stud(turn: Turn | None) -> bool:
    return turn is not None and is_stud(turn.game)


def _unused(felt: Felt, turn: Turn | None) -> Turn | None:
    """Returns what was stated for the next hand, unless `turn` has taken it up."""
    return felt.stated_turn if turn == felt.turn else None
