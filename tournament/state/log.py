"""Who did what, when and from which device."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from tables.prepared import Prepared
from tournament import instants
from tournament.models import Event, Tournament
from tournament.state.reading import Reading
from tournament.state.shapes import Json

_SHOWN = ("version", "at", "who", "device", "command", "summary", "reason", "undoable", "undoes")
_LOOK_BACK = 200  # events, so that the latest few cost the same however long the log is


def page(
    tournament: Tournament, *, before: int | None, table: int | None, entry: int | None, hands: bool, most: int | None
) -> list[Json]:
    events = Event.objects.filter(tournament=tournament)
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
    events = Event.objects.filter(tournament=tournament, version__gt=since).exclude(
        command__in=("deal", "claim", "print")
    )
    return events.order_by("-version").values_list(*_SHOWN)[:6]


_latest = Prepared(_recent)
_undone = Prepared(lambda pk, since: Event.objects.filter(tournament=pk, undoes__gte=since).values_list("undoes"))


def latest(reading: Reading) -> list[Json]:
    since = reading.tournament.version - _LOOK_BACK
    return [event for event in reading.steady(_latest_views) if event["version"] > since]


def _latest_views(tournament: Tournament) -> list[Json]:
    rows = _latest(tournament.pk, tournament.version - _LOOK_BACK)
    return _views(tournament, [dict(zip(_SHOWN, row, strict=True)) for row in rows])


def _views(tournament: Tournament, rows: Sequence[Json]) -> list[Json]:
    if not rows:
        return []
    undone = {version for (version,) in _undone(tournament.pk, rows[-1]["version"])}
    return [row | {"at": instants.iso(row["at"]), "undone": row["version"] in undone} for row in rows]
