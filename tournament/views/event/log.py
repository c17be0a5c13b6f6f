"""A tournament's log: who did what, when and from which device."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from typing_extensions import TypedDict

from tables.prepared import Prepared
from tournament import instants
from tournament.engine import keys
from tournament.engine.registry import InLog, logged
from tournament.languages import in_use
from tournament.models import Event, Line, Tournament, Venue
from tournament.queries.log import EntryNames, Stored, worded
from tournament.queries.reader import TournamentReader
from tournament.wording.facts import StoredFact

_LATEST = 6
_LOOK_BACK = 200  # events, so that the latest few cost the same however long the log is


class LoggedView(TypedDict):
    version: int
    at: str
    who: str
    device: str
    command: str
    summary: str
    facts: list[StoredFact] | None
    reason: str
    undoable: bool
    undoes: int | None
    undone: bool
    director_undoes: bool


class _Row(NamedTuple):
    version: int
    at: int
    command: str
    reason: str
    undoable: bool
    undoes: int | None
    director_undoes: bool
    locale: str | None  # the venue's, read here so that a large figure costs a tap no query


def _events(tournament: int) -> QuerySet[Any, Any]:
    """Returns rows of `_Row` followed by `Stored`, latest first. Only a director undoes a draw or a payment."""
    marked = ExpressionWrapper(Q(drew=True) | Q(_took_or_paid_money()), BooleanField())
    locale = Subquery(Venue.objects.filter(pk=1).values("locale"))
    events = Event.objects.filter(tournament=tournament).annotate(director_undoes=marked, locale=locale)
    return events.order_by("-version").values_list(*_Row._fields, *Stored._fields)


def _took_or_paid_money() -> IsNull:
    """The range and its order hold PostgreSQL to the index.

    An imported field's lines all have one version. Asked if any is equal, it would count on an early match, and read
    the whole ledger for each event that has none.
    """
    version = OuterRef("version")
    lines = Line.objects.filter(tournament=OuterRef("tournament"), version__gte=version, version__lte=version)
    first = lines.exclude(**dict.fromkeys(Line.PARTS, 0)).order_by("version").values("version")[:1]
    return IsNull(Subquery(first), False)


def page(
    tournament: Tournament, *, before: int | None, table: int | None, entry: int | None, hands: bool, most: int | None
) -> list[LoggedView]:
    events = _events(tournament.pk)
    if before is not None:
        events = events.filter(version__lt=before)
    if table is not None:
        events = events.filter(touched__contains=keys.within(keys.touches_table(table)))
    if entry is not None:
        events = events.filter(touched__contains=keys.within(keys.touches_entry(entry)))
    if not hands:
        events = events.exclude(command__in=logged(InLog.ON_REQUEST))
    return _views(tournament, list(events[:most]))


@Prepared
def _latest(tournament: int, since: int) -> QuerySet[Any, Any]:
    left_out = logged(InLog.ON_REQUEST, InLog.LOG_PAGE)
    return _events(tournament).filter(version__gt=since).exclude(command__in=left_out)[:_LATEST]


_undone = Prepared(lambda pk, since: Event.objects.filter(tournament=pk, undoes__gte=since).values_list("undoes"))


def latest(reader: TournamentReader) -> list[LoggedView]:
    """Returns the few events that the floor page shows."""
    since = reader.tournament.version - _LOOK_BACK

    def read(tournament: Tournament) -> list[LoggedView]:
        return _views(tournament, _latest(tournament.pk, since), reader.entry_names)

    return [event for event in reader.steady(read, key=(latest, in_use())) if event["version"] > since]


def _views(
    tournament: Tournament, found: Sequence[Sequence[Any]], entry_names: EntryNames | None = None
) -> list[LoggedView]:
    if not found:
        return []
    rows = [_Row(*columns[: len(_Row._fields)]) for columns in found]
    stored = [Stored(*columns[len(_Row._fields) :]) for columns in found]
    undone = {version for (version,) in _undone(tournament.pk, rows[-1].version)}
    return [
        {
            "version": row.version,
            "at": instants.iso(row.at),
            "who": words.who,
            "device": words.device,
            "command": row.command,
            "summary": words.summary,
            "facts": event.facts,
            "reason": row.reason,
            "undoable": row.undoable,
            "undoes": row.undoes,
            "undone": row.version in undone,
            "director_undoes": row.director_undoes,
        }
        for row, event, words in zip(
            rows, stored, worded(stored, tournament, entry_names, rows[0].locale or Venue().locale), strict=True
        )
    ]
