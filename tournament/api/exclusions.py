"""Routes about those who are barred or self-excluded."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router

from tournament.api.base import caller_of, read
from tournament.api.reads import Number
from tournament.queries.snapshot import snapshot
from tournament.views.players.exclusions import ExclusionsView, exclusions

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
