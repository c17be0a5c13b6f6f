"""A hand as screens show it, with a sentence for anything unusual."""

from functools import lru_cache

from typing_extensions import TypedDict

from rules.table.dealing import Dealing
from rules.table.felt import Felt
from rules.table.hand import Hand
from rules.table.rotation import Rotation, Turn
from tournament.languages import in_use
from tournament.wording.hands import explain


class ReasonView(TypedDict):
    kind: str
    seats: list[int]
    text: str


class HandView(TypedDict):
    button: int
    small_blind_seat: int | None
    small_blinds: list[int]
    big_blinds: list[int]
    dealt_in: list[int]
    reasons: list[ReasonView]
    game: str | None
    button_ante: int | None


class TurnView(TypedDict):
    """A hand's place in the rotation. `of` is null while the game has no set length."""

    game: str
    hand: int
    of: int | None
    players: int
    chooser: int | None


class RotationView(TypedDict):
    """With `stated`, someone has chosen `next`. Otherwise it follows from `last` and the level."""

    last: TurnView | None
    next: TurnView | None
    stated: bool


def hand_view(hand: Hand | None) -> HandView | None:
    return _view(hand, in_use()) if hand else None


@lru_cache(maxsize=4096)
def _view(hand: Hand, _language: str) -> HandView:
    game = hand.turn.game if hand.turn else None
    return {
        "button": hand.button,
        "small_blind_seat": hand.small_blind_seat,
        "small_blinds": list(hand.small_blinds),
        "big_blinds": list(hand.big_blinds),
        "dealt_in": list(hand.dealt_in),
        "reasons": [{"kind": r.kind.value, "seats": list(r.seats), "text": explain(r, game)} for r in hand.reasons],
        "game": game,
        "button_ante": hand.button_ante,
    }


def rotation_view(dealing: Dealing, felt: Felt) -> RotationView | None:
    """Returns None where no game is named."""
    rotation, last, coming = dealing.rotation, felt.turn, dealing.next_turn(felt)
    if not (last or coming):
        return None
    stated = felt.stated_turn is not None and felt.stated_turn.game in rotation.games
    return {"last": _turn(rotation, last), "next": _turn(rotation, coming), "stated": stated}


def _turn(rotation: Rotation, turn: Turn | None) -> TurnView | None:
    if turn is None:
        return None
    length = rotation.length(turn)
    return {"game": turn.game, "hand": turn.hand, "of": length, "players": turn.players, "chooser": turn.chooser}
