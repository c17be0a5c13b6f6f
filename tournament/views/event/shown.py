"""A player's name as the public sees it."""

from typing import NotRequired

from typing_extensions import TypedDict

from tournament.models.entries import public_name


class Shown(TypedDict):
    """`anonymous_number` is there only for an anonymous player, so that a page can word a socket's "Player 12"."""

    name: str
    anonymous_number: NotRequired[int]


def shown_name(entry: int, name: str, anonymous: bool) -> Shown:
    return {"name": public_name(entry, name, anonymous), "anonymous_number": entry} if anonymous else {"name": name}
