"""Who did what, when and from which device."""

from collections.abc import Sequence
from typing import Any

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet

from tables.prepared import Prepared
from tournament import instants
from tournament.models import Event, Line, Tournament
from tournament.queries.reader import TournamentReader
from tournament.views.shapes import Json

_SHOWN = ("version", "at", "who", "device", "command", "summary", "reason", "undoable", "undoes", "director_undoes")
_LOOK_BACK = 200  # events, so that the latest few cost the same however long the log is


def _events(tournament: int) -> QuerySet[Any]:
    """With `director_undoes`, which marks the draws and the payments."""
    lines = Line.objects.filter(tournament=OuterRef("tournament"), version=OuterRef("version"))
    paid = Exists(lines.exclude(**dict.fromkeys(Line.PARTS, 0)))
    marked = ExpressionWrapper(Q(drew=True) | Q(paid), BooleanField())
    return Event.objects.filter(tournament=tournament).annotate(director_undoes=marked)


def page(
    tournament: Tournament, *, before: int | None, table: int | None, entry: int | None, hands: bool, most: int | None
) -> list[Json]:
    events = _events(tournament.pk)
    if before is not None:
        events = events.filter(version__lt=before)
    if table is not None:
        events = events.filter(touched__contains=f" t{table} ")
    if entry is not None:
        events = events.filter(touched__contains=f" e{entry} ")
    if not hands:
        events = events.exclude(command="deal")
    return _views(tournament, [dict(row) for row in events.order_by("-version").values(*_SHOWN)[:most]])


def _recent(tournament: int, since: int) -> QuerySet[Event, tuple[Any, ...]]:
    events = _events(tournament).filter(version__gt=since).exclude(command__in=("deal", "claim", "print"))
    return events.order_by("-version").values_list(*_SHOWN)[:6]


_latest = Prepared(_recent)
_undone = Prepared(lambda pk, since: Event.objects.filter(tournament=pk, undoes__gte=since).values_list("undoes"))


def latest(reader: TournamentReader) -> list[Json]:
    since = reader.tournament.version - _LOOK_BACK
    return [event for event in reader.steady(_latest_views) if event["version"] > since]


def _latest_views(tournament: Tournament) -> list[Json]:
    rows = _latest(tournament.pk, tournament.version - _LOOK_BACK)
    return _views(tournament, [dict(zip(_SHOWN, row, strict=True)) for row in rows])


def _views(tournament: Tournament, rows: Sequence[Json]) -> list[Json]:
    if not rows:
        return []
    undone = {version for (version,) in _undone(tournament.pk, rows[-1]["version"])}
    return [row | {"at": instants.iso(row["at"]), "undone": row["version"] in undone} for row in rows]
