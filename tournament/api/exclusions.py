"""Routes about those who are barred or self-excluded."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import Field

from tournament.api.base import caller_of, read
from tournament.api.reads import Number
from tournament.inputs import Id, Name, Strict, Word
from tournament.queries.snapshot import snapshot
from tournament.views.players.exclusions import ExclusionsView, LookalikeView, exclusions, may_be

router = Router(tags=["Reads"])


@read(router, "/exclusions")
def list_exclusions(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$")] = "",
    player: Number = None,
    skip: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
) -> ExclusionsView:
    """The exclusions in force, 50 at a time: all, one player's, or those that a name or a card finds."""
    caller_of(request, "bar")
    with snapshot():
        return exclusions(q.strip(), player, skip)


class Someone(Strict):
    name: Name | None = None
    card: Word | None = None
    player: Id | None = Field(None, description="Their own record. Left out: the card's")


@read(router, "/players/match-barred", method="POST")
def match_barred(request: HttpRequest, body: Someone) -> LookalikeView:
    """Replies with `like`: someone barred or self-excluded whom the person may be, or null."""
    caller_of(request, "read-players")
    return may_be(body.name, body.card, body.player)
