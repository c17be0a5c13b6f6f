"""When the shot clock starts, and how many time banks a player has. The TDA leaves both to the house (RP-19)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

FIRST_ISSUE = 0
AT_A_FIGURE = ("level", "players_left", "off_the_money")  # the starts that need one


class Issue(NamedTuple):
    """A handing out of time banks, known by the players left when it is made. Each replaces the one before."""

    players_left: int
    banks: int


class Standing(NamedTuple):
    level: int
    players_left: int
    places_paid: int | None  # None while it is not known where the money starts


def has_started(start: str, figure: int, now: Standing) -> bool:
    if start == "level":
        return now.level >= figure
    if start == "players_left":
        return now.players_left <= figure
    if start == "off_the_money":
        return now.places_paid is not None and now.players_left <= now.places_paid + figure
    return start == "start"


def issue_in_force(banks: int, resets: Sequence[Issue], left: int) -> Issue:
    return min((reset for reset in resets if left <= reset.players_left), default=Issue(FIRST_ISSUE, banks))


# A player's used banks are kept for each issue, so a reset writes nothing, and an undone bust takes it back.
Used = Mapping[str, int] | None


def banks_left(issue: Issue, used: Used) -> int:
    return max(0, issue.banks - (used or {}).get(str(issue.players_left), 0))


def leaving(banks: int, issue: Issue, used: Used) -> dict[str, int]:
    """Returns the record of use that leaves a player this many banks of an issue."""
    return {**(used or {}), str(issue.players_left): issue.banks - banks}
