"""How a table goes through the games of a level. `nextTurn` in static/js/lib/rotation.js must agree."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.table.ring import Ring, Seat

_SHORT_HANDED = 3  # players, from which an orbit is too few hands of a game (APT)
_HANDS_SHORT_HANDED = 6


class By(StrEnum):
    HANDS = "hands"
    ORBIT = "orbit"
    CHOICE = "choice"


@dataclass(frozen=True, slots=True)
class Turn:
    """One hand's place in the rotation, such as the third of razz."""

    game: str
    hand: int = 1
    players: int = 0  # when the game began, which fixes an orbit's length; 0 until it has
    chooser: Seat | None = None  # in dealer's choice


@dataclass(frozen=True, slots=True)
class Rotation:
    games: tuple[str, ...] = ()
    by: By = By.HANDS
    hands: int | None = None

    @property
    def is_chosen(self) -> bool:
        return self.by is By.CHOICE and len(self.games) > 1

    def length(self, turn: Turn) -> int | None:
        """Returns how many hands a game is dealt for, or None if it lasts until someone changes it."""
        if len(self.games) < 2:
            return None
        if self.by is By.HANDS or (self.by is By.CHOICE and self.hands):
            return self.hands
        return turn.players if turn.players > _SHORT_HANDED else _HANDS_SHORT_HANDED

    def next(self, last: Turn | None, stated: Turn | None, players: Ring) -> Turn | None:
        """Returns the next hand's turn. A new level restarts no count, unless it lacks the game."""
        if not self.games:
            return None
        if stated and stated.game in self.games:
            return replace(stated, players=stated.players or len(players.seats))
        if last is None or last.game not in self.games:
            return self.begin(self.games[0], last, players)
        length = self.length(last)
        if length is None or last.hand < length:
            return replace(last, hand=last.hand + 1)
        following = self.games[(self.games.index(last.game) + 1) % len(self.games)]
        return self.begin(last.game if self.is_chosen else following, last, players)

    def begin(self, game: str, last: Turn | None, players: Ring) -> Turn:
        """Returns a game's first hand. The choice passes clockwise, from the lowest seat."""
        passed_from = (last and last.chooser) or 0
        chooser = players.next(passed_from) if self.is_chosen and players.seats else None
        return Turn(game, 1, len(players.seats), chooser)
