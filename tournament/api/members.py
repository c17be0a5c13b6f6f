"""Routes for the player file as a whole: comparing a list with it, downloading it, and its likely duplicates."""

import threading
from collections.abc import Sequence
from datetime import date
from functools import lru_cache, partial
from io import BytesIO
from typing import Literal, NotRequired

from django.db.models import Max
from django.http import FileResponse, HttpRequest
from ninja import Router
from typing_extensions import TypedDict

from rules.duplicates import Pair
from tournament.actions.players.comparing import Answer, Doubt, OnFile, Record, Row, Verdict
from tournament.actions.players.importing import ImportExclusions, ImportMembers, ListedExclusion, ListedMember
from tournament.api.base import caller_of, read
from tournament.api.server import A_FILE, download
from tournament.exports.members import member_list
from tournament.models import Player, VenueEvent
from tournament.operations.apart import apart
from tournament.queries.snapshot import snapshot
from tournament.views.players.duplicates import DuplicatesView, duplicates, find_pairs
from tournament.views.venue.matching import last_events

router = Router(tags=["Members"])

_MANY_PLAYERS = 1000  # work on a larger file goes to another process
_MOST_MATCHES = 5
_finding_pairs = threading.Lock()


class ChangeView(TypedDict):
    field: str
    was: str | bool | None
    becomes: str | bool | None


class OnFileView(TypedDict):
    """Someone whom a row may be, and what the row would change in their record."""

    player: int
    name: str
    card: str | None
    birth_date: str | None
    last_event: str | None
    changes: list[ChangeView]


class ComparedView(TypedDict):
    """Any other `outcome` than the first three is a doubt. A `changed` row has its one record in `matches`."""

    outcome: Literal["new", "unchanged", "changed", Doubt]
    matches: NotRequired[list[OnFileView]]
    suggested: NotRequired[Answer]
    card_taken: NotRequired[bool]


class ComparisonView(TypedDict):
    rows: list[ComparedView]


@read(router, "/players/compare", method="POST")
def compare_members(request: HttpRequest, body: ImportMembers) -> ComparisonView:
    """Says what `/players/import` would do with each row."""
    caller_of(request, "read-members")
    return _comparison(body.members)


@read(router, "/exclusions/compare", method="POST")
def compare_exclusions(request: HttpRequest, body: ImportExclusions) -> ComparisonView:
    """Says what `/exclusions/import` would do with each row."""
    caller_of(request, "read-members")
    return _comparison(body.members)


def _comparison(listed: Sequence[ListedMember | ListedExclusion]) -> ComparisonView:
    rows = [one.row() for one in listed]
    with snapshot():
        file = OnFile(rows)
        verdicts = list(map(file.verdict, rows))
        latest = last_events([*{record.player.pk for v in verdicts for record in v.records[:_MOST_MATCHES]}])

    def match(row: Row, record: Record) -> OnFileView:
        player = record.player
        return {
            "player": player.pk,
            "name": player.name,
            "card": player.card,
            "birth_date": (born := record.fields.get("birth_date")) and born.isoformat(),
            "last_event": latest[player.pk],
            "changes": _changes(record, file.changes(row, record)),
        }

    def compared(row: Row, verdict: Verdict) -> ComparedView:
        matches = [match(row, record) for record in verdict.records[:_MOST_MATCHES]]
        if verdict.doubt:
            taken = row.get("card") in file.by_card
            return {"outcome": verdict.doubt, "matches": matches, "suggested": verdict.suggested, "card_taken": taken}
        if matches and matches[0]["changes"]:
            return {"outcome": "changed", "matches": matches}
        return {"outcome": "unchanged" if matches else "new"}

    return {"rows": list(map(compared, rows, verdicts))}


def _changes(record: Record, changes: Row) -> list[ChangeView]:
    def shown(value: str | bool | date | None) -> str | bool | None:
        return value.isoformat() if isinstance(value, date) else None if value == "" else value

    return [{"field": f, "was": shown(record.fields.get(f)), "becomes": shown(new)} for f, new in changes.items()]


@router.get("/members.csv", response=A_FILE)
def members_as_csv(request: HttpRequest) -> FileResponse:
    """The player file, with every detail of each profile."""
    return _members_as("csv", request)


@router.get("/members.xlsx", response=A_FILE)
def members_as_xlsx(request: HttpRequest) -> FileResponse:
    """The same, as a workbook."""
    return _members_as("xlsx", request)


def _members_as(kind: Literal["csv", "xlsx"], request: HttpRequest) -> FileResponse:
    caller_of(request, "read-members")
    job = partial(member_list, kind)
    return download(BytesIO(apart(job) if _is_large() else job()), f"members.{kind}")


@read(router, "/players/duplicates")
def read_duplicates(request: HttpRequest) -> DuplicatesView:
    """The ten likeliest pairs of records that may be one person's."""
    caller_of(request, "read-members")
    if not _is_large():
        return duplicates(find_pairs())
    with _finding_pairs:
        pairs = _pairs_as_of(_latest_change())
        found = duplicates(pairs)
        if pairs and not found["pairs"]:  # all are settled, and merging them may have made others
            _pairs_as_of.cache_clear()
            found = duplicates(_pairs_as_of(_latest_change()))
    return found


def _is_large() -> bool:
    return Player.objects.all()[_MANY_PLAYERS:].exists()


def _latest_change() -> tuple[object, ...]:
    """Settling a pair does not count, so that a director who works through them waits only once."""
    events = VenueEvent.objects.filter(command__in=("player", "import-members", "import-exclusions"))
    return Player.objects.aggregate(Max("pk"))["pk__max"], events.order_by("-pk").values_list("pk", "at").first()


@lru_cache(maxsize=1)
def _pairs_as_of(_change: tuple[object, ...]) -> list[Pair]:
    return apart(find_pairs)
