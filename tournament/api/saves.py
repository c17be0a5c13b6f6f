"""Reading and importing the saves of The Tournament Director."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import File, Form, Router, UploadedFile
from typing_extensions import TypedDict

from tournament import instants
from tournament.actions.saves.earlier import Outcome, earlier
from tournament.actions.saves.importing import ImportSave, Into, SaveImportedView
from tournament.actions.saves.leagues import joining
from tournament.actions.saves.people import Found, Match, matches, person_mark
from tournament.actions.saves.templates import new_presets
from tournament.actions.shared.currencies import require_currency
from tournament.api.base import REFUSALS, caller_of, reply
from tournament.api.files import FileRefusalView
from tournament.engine.runner import run
from tournament.imports.saves.entrants import some_of
from tournament.imports.saves.reader import read_save
from tournament.imports.saves.save import Entrant, Save, Stage
from tournament.live.giving_way import GivingWay
from tournament.models import Venue
from tournament.models.levels import StoredStep, stored_step
from tournament.queries.exclusions import kind_in_force, today
from tournament.queries.snapshot import snapshot

router = Router(tags=["Saves"])

_Currency = Annotated[str | None, Form(pattern=r"^[A-Z]{3}$", description="A save names none. Left out: the venue's")]
_REFUSALS = {**REFUSALS, 413: FileRefusalView, 422: FileRefusalView}


class SavedPlayerView(TypedDict):
    """`place` and `prize` are null while they are still in. `person` is the same in each save that has their id."""

    name: str
    place: int | None
    prize: int | None
    rebuys: int
    add_ons: int
    person: str
    found: Found
    on_file_as: str | None


class SavedLeagueView(TypedDict):
    """`id` is null if the league is new."""

    id: int | None
    name: str


class SaveView(TypedDict):
    """Saves of one event have the same `mark`, or the same `origin` if one has not started.

    The later has the greater `progress`. `outcome` is what importing it would do now, to the earlier `tournament`.
    That is in the currency `imported_in`, and `again` would replace it if it is `replaceable`.
    A night that `only_counts` its players was played, but has no result to import.
    """

    name: str
    stage: Stage
    started_at: str | None
    currency: str
    digits: int
    levels: list[StoredStep]
    prize_pool: int
    prizes: list[int]
    players: list[SavedPlayerView]
    league: SavedLeagueView | None
    warnings: list[str]
    left_out: list[str]
    mark: str
    origin: str
    progress: list[int]
    outcome: Outcome
    tournament: int | None
    imported_in: str | None
    replaceable: bool
    is_a_template: bool
    only_counts: bool


@router.post("/tools/read-tdt", response={200: SaveView, **_REFUSALS})
def read_tdt(request: HttpRequest, file: File[UploadedFile], currency: _Currency = None) -> HttpResponse:
    """Reads a save, and says what `/saves/import` would do with it. It stores nothing."""
    caller_of(request, "tools")
    save = _read(file, currency)
    with snapshot():
        return reply(_view(save))


@router.post("/saves/import", response={200: SaveImportedView, **_REFUSALS})
def import_save(
    request: HttpRequest,
    file: File[UploadedFile],
    currency: _Currency = None,
    into: Annotated[Into, Form(description="A template is presets of its structure and percentages")] = "event",
    again: Annotated[bool, Form(description="Replaces an earlier import, where that loses no play")] = False,
) -> HttpResponse:
    """Imports a save. Without `again`, a repeat or an earlier save of the same event changes nothing."""
    caller = caller_of(request, "import-save")
    return reply(run("import-save", caller, ImportSave(save=_read(file, currency), into=into, again=again)))


def _read(file: UploadedFile, currency: str | None) -> Save:
    venue = Venue.get()
    require_currency(currency or venue.currency)
    return read_save(file.read(), currency or venue.currency, venue.locale, GivingWay().pause_the_thread)


def _view(save: Save) -> SaveView:
    outcome, before, replaceable = earlier(save)
    found = matches(save.entrants)
    joins = joining(save.season) if save.season else None
    return {
        "name": save.name,
        "stage": save.stage,
        "started_at": instants.iso(save.started_at) if save.started_at else None,
        "currency": save.currency,
        "digits": save.digits,
        "levels": [stored_step(step) for step in save.steps],
        "prize_pool": save.prize_pool,
        "prizes": save.ladder.prizes,
        "players": list(map(_player, save.entrants, found)),
        "league": {"id": joins.league.pk, "name": joins.league.name} if joins else None,
        "warnings": [*save.notes.warnings, *(joins.warnings if joins else ()), *_excluded(save, found)],
        "left_out": list(save.notes.left_out),
        "mark": save.mark,
        "origin": save.origin,
        "progress": save.progress,
        "outcome": outcome,
        "tournament": before.pk if before else None,
        "imported_in": before.currency if before else None,
        "replaceable": replaceable,
        "is_a_template": not save.started_at and not new_presets(save),
        "only_counts": save.only_counts,
    }


def _player(entrant: Entrant, match: Match) -> SavedPlayerView:
    return {
        "name": entrant.name,
        "place": entrant.place,
        "prize": entrant.prize,
        "rebuys": len(entrant.buy_ins) - 1,
        "add_ons": len(entrant.add_ons),
        "person": person_mark(entrant),
        "found": match.found,
        "on_file_as": match.player.name if match.player else None,
    }


def _excluded(save: Save, found: list[Match]) -> list[str]:
    day = today()
    playing = [match.player for one, match in zip(save.entrants, found, strict=True) if one.place is None]
    names = [player.name for player in playing if player and kind_in_force(player, day)]
    return [_("Excluded from play, but still in: %(names)s.") % {"names": some_of(names)}] if names else []
