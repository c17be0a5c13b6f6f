"""Routes that find which records may be one person's. The answers go into `entries` and `/players/merge`."""

from django.http import HttpRequest
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from tournament.api.base import caller_of, read
from tournament.api.reads import looking_at
from tournament.inputs import MOST_ENTRIES, Name, Strict, Word
from tournament.views.venue import matching
from tournament.views.venue.namesakes import NamesakeView, namesakes

router = Router(tags=["Reads"])


class Listed(Strict):
    name: Name
    card: Word | None = None


class PlayerList(Strict):
    players: list[Listed] = Field(min_length=1, max_length=MOST_ENTRIES)


class QuestionsView(TypedDict):
    questions: list[matching.QuestionView]


@read(router, "/tournaments/{int:id}/match-players", method="POST")
def match_players(request: HttpRequest, id: int, body: PlayerList) -> QuestionsView:
    """Compares a list with the player file. Replies with `questions`, one for each `row` that is in doubt."""
    caller_of(request, "read-players")
    rows = [matching.Row(listed.name, listed.card) for listed in body.players]
    with looking_at(id) as reader:
        return {"questions": matching.questions(reader.tournament, rows)}


class NamesakesView(TypedDict):
    namesakes: list[NamesakeView]


@read(router, "/tournaments/{int:id}/namesakes")
def read_namesakes(request: HttpRequest, id: int) -> NamesakesView:
    """Records with like names that the next `gather` would take for different people."""
    caller_of(request, "read-players")
    with looking_at(id) as reader:
        return {"namesakes": namesakes(reader.tournament)}
