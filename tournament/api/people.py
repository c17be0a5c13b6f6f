"""Who may be who. These store nothing: the answers go into `entries` and `/players/merge`."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from tournament.api.base import caller_of, reply
from tournament.api.reads import ANY, looking_at
from tournament.inputs import MOST_ENTRIES, Name, Strict, Word
from tournament.views.venue import matching
from tournament.views.venue.namesakes import namesakes

router = Router(tags=["Reads"])


class Listed(Strict):
    name: Name
    card: Word | None = None


class PlayerList(Strict):
    players: list[Listed] = Field(min_length=1, max_length=MOST_ENTRIES)


@router.post("/tournaments/{int:id}/match-players", response=ANY)
def match_players(request: HttpRequest, id: int, body: PlayerList) -> HttpResponse:
    """Holds a list against the player file. Replies with `questions`, one for each `row` that is in doubt."""
    caller_of(request, "read-players")
    rows = [matching.Row(listed.name, listed.card) for listed in body.players]
    with looking_at(id) as reader:
        return reply({"questions": matching.questions(reader.tournament, rows)})


@router.post("/players/match-barred", response=ANY)
def match_barred(request: HttpRequest, body: Listed) -> HttpResponse:
    """Replies with `like`: someone barred or self-excluded whom the name may stand for, or null."""
    caller_of(request, "read-players")
    (like,) = matching.barred_lookalikes([body.name])
    return reply({"like": like and {"player": like.pk, "name": like.name, "barred": like.barred}})


@router.get("/tournaments/{int:id}/namesakes", response=ANY)
def read_namesakes(request: HttpRequest, id: int) -> HttpResponse:
    """Records with like names that the next `gather` would take for different people."""
    caller_of(request, "read-players")
    with looking_at(id) as reader:
        return reply({"namesakes": namesakes(reader.tournament)})
