"""A hand as screens show it, with a sentence for anything unusual."""

from functools import lru_cache

from typing_extensions import TypedDict

from rules.table.hand import Hand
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


def hand_view(hand: Hand | None) -> HandView | None:
    return _view(hand) if hand else None


@lru_cache(maxsize=4096)
def _view(hand: Hand) -> HandView:
    return {
        "button": hand.button,
        "small_blind_seat": hand.small_blind_seat,
        "small_blinds": list(hand.small_blinds),
        "big_blinds": list(hand.big_blinds),
        "dealt_in": list(hand.dealt_in),
        "reasons": [{"kind": r.kind.value, "seats": list(r.seats), "text": explain(r)} for r in hand.reasons],
    }
