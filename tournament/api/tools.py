"""Calculators and file readers. They store nothing."""

from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Literal, NotRequired, cast

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import File, Form, Router, UploadedFile
from pydantic import Field
from typing_extensions import TypedDict

from rules.money import deals, payouts
from rules.money.currencies import digits
from rules.money.refusal import MOST_PRIZES
from rules.play.games import AnteKind
from rules.play.structure import Step
from tournament.api.base import REFUSALS, caller_of, reply
from tournament.api.files import FileRefusalView, FileView, how_read
from tournament.api.member_files import MemberFileView, encoded
from tournament.imports.members.reader import Kind, Terms, read_members
from tournament.imports.payouts.reader import Payouts, read_payouts
from tournament.imports.players.reader import Player, PlayerList, read_players
from tournament.imports.sheet.dates import DateOrder
from tournament.imports.sheet.encodings import Encoding
from tournament.imports.sheet.grid import Options
from tournament.imports.sheet.separators import Separator
from tournament.imports.structure.reader import Level, Structure, read_structure
from tournament.inputs import Amount, Counting, Day, Positive, Strict
from tournament.models import Venue
from tournament.models.levels import StoredStakes, stored_step
from tournament.operations.apart import apart
from tournament.queries.exclusions import today
from tournament.refusal import Malformed

router = Router(tags=["Tools"])

_Columns = Annotated[str | None, Form(max_length=4000, description="Each column's meaning, with commas between")]
_Encoding = Annotated[Encoding | None, Form(description="Overrules the guess. Send utf-8 with pasted text.")]
_Header = Annotated[int | None, Form(ge=0, description="The number of the row of headings, or 0 for none")]
_Page = Annotated[int | None, Form(ge=1, description="The first page, the sheet, or the table of a web page, from 1")]
_LastPage = Annotated[int | None, Form(ge=1, description="Without it, reading stops where the table ends")]
_Separator = Annotated[Separator | None, Form(description="Overrules the guess")]
_DateOrder = Annotated[DateOrder | None, Form(description="Needed only where the file's dates leave it open")]
_LONG_LIST = 50_000  # bytes


class Ladder(Strict):
    entries: Counting
    prize_pool: Amount
    places: Counting | None = None
    min_cash: Positive | None = None
    first_prize: Positive | None = None
    payout_unit: Positive = 100
    table_size: Annotated[int, Field(ge=2, le=10)] = 9


class Table(Strict):
    stacks: list[Amount] = Field(max_length=1000)
    prizes: list[Amount] = Field(max_length=MOST_PRIZES)
    to_play_for: Amount = 0
    payout_unit: Positive = 1


class GeneratedLadderView(TypedDict):
    prizes: list[int]


class DealAmountsView(TypedDict):
    amounts: list[int]


class FilePlayerView(TypedDict):
    name: str
    card: str | None
    table: NotRequired[int]
    seat: NotRequired[int]
    stack: NotRequired[int]


class PlayerFileView(FileView):
    players: list[FilePlayerView]


class FileLevelView(TypedDict):
    kind: Literal["level", "break"]
    minutes: int
    small_blind: NotRequired[int]
    big_blind: NotRequired[int]
    ante: NotRequired[int]
    ante_kind: NotRequired[AnteKind]
    colour_up: NotRequired[bool]
    note: NotRequired[str]
    games: NotRequired[list[StoredStakes]]


class StructureFileView(FileView):
    levels: list[FileLevelView]


class FileSharesView(TypedDict):
    """The shares by place, in millionths, for fields of up to so many entries."""

    up_to: int
    shares: list[int]


class FilePrizesView(TypedDict):
    """The prizes by place, in minor units, for fields of up to so many entries."""

    up_to: int
    prizes: list[int]


class PayoutFileView(FileView):
    prizes: list[int]
    house_table: list[FileSharesView]
    prizes_by_field: list[FilePrizesView]


_FILE_REFUSALS = {**REFUSALS, 413: FileRefusalView, 422: FileRefusalView}


@router.post("/payouts", response={200: GeneratedLadderView, **REFUSALS})
def generate_ladder(request: HttpRequest, body: Ladder) -> HttpResponse:
    """Returns a ladder that adds up to the pool, in multiples of the unit where the pool allows."""
    caller_of(request, "tools")
    fixed = body.model_dump(include={"places", "min_cash", "first_prize", "table_size"})
    prizes = payouts.ladder(body.entries, body.prize_pool, unit=body.payout_unit, **fixed)
    return reply(GeneratedLadderView(prizes=prizes))


@router.post("/icm", response={200: DealAmountsView, **REFUSALS})
def icm(request: HttpRequest, body: Table) -> HttpResponse:
    """Shares the prizes by exact ICM, for up to 20 players."""
    caller_of(request, "tools")
    return reply(DealAmountsView(amounts=deals.icm(body.stacks, _at_stake(body), body.payout_unit)))


@router.post("/chip-chop", response={200: DealAmountsView, **REFUSALS})
def chip_chop(request: HttpRequest, body: Table) -> HttpResponse:
    """Gives each player the lowest prize left, and shares the rest by chips."""
    caller_of(request, "tools")
    return reply(DealAmountsView(amounts=deals.by_chips(body.stacks, _at_stake(body), body.payout_unit)))


def _at_stake(table: Table) -> list[int]:
    """Returns the prizes that a deal shares out: all but what is left to play for."""
    if any(table.prizes[len(table.stacks) :]):
        raise Malformed("more_prizes_than_players", _("There are more prizes than players. Leave out those won."))
    return deals.less_left_to_play_for(table.prizes, table.to_play_for) if table.to_play_for else table.prizes


def _meanings(columns: str | None) -> list[str | None] | None:
    return None if columns is None else [meaning or None for meaning in columns.split(",")]


def _how_it_was_read(found: PlayerList | Structure | Payouts) -> FileView:
    return FileView(warnings=found.warnings, **how_read(found.columns, found.text_format, found.grid))


def _file_player(player: Player) -> FilePlayerView:
    given = {name: value for name, value in asdict(player).items() if value is not None or name == "card"}
    return cast("FilePlayerView", given)


@router.post("/read-players", response={200: PlayerFileView, **_FILE_REFUSALS})
def players_in(
    request: HttpRequest,
    file: File[UploadedFile],
    columns: _Columns = None,
    encoding: _Encoding = None,
    separator: _Separator = None,
    header: _Header = None,
    page: _Page = None,
    last_page: _LastPage = None,
) -> HttpResponse:
    """Reads a player list from a spreadsheet, a PDF, a web page or text."""
    caller_of(request, "tools")
    options = Options(encoding, separator, Venue.get().locale, page, last_page, header)
    found = read_players(file.read(), _meanings(columns), options)
    players = [_file_player(player) for player in found.players]
    return reply(PlayerFileView(players=players, **_how_it_was_read(found)))


@router.post("/read-members", response={200: MemberFileView, **_FILE_REFUSALS})
def members_in(
    request: HttpRequest,
    file: File[UploadedFile],
    date_order: _DateOrder = None,
    columns: _Columns = None,
    encoding: _Encoding = None,
    separator: _Separator = None,
    header: _Header = None,
    page: _Page = None,
    last_page: _LastPage = None,
) -> HttpResponse:
    """Reads a member list, as the rows that `/players/import` takes."""
    caller_of(request, "read-members")
    options = Options(encoding, separator, Venue.get().locale, page, last_page, header)
    return _members_in(file.read(), columns, options, date_order, None)


@router.post("/read-exclusions", response={200: MemberFileView, **_FILE_REFUSALS})
def exclusions_in(
    request: HttpRequest,
    file: File[UploadedFile],
    barred: Annotated[Kind, Form()] = "barred",
    until: Annotated[Day | None, Form()] = None,
    date_order: _DateOrder = None,
    columns: _Columns = None,
    encoding: _Encoding = None,
    separator: _Separator = None,
    header: _Header = None,
    page: _Page = None,
    last_page: _LastPage = None,
) -> HttpResponse:
    """Reads a list of exclusions. `barred` and `until` are for the rows that give no kind or no end."""
    caller_of(request, "read-members")
    options = Options(encoding, separator, Venue.get().locale, page, last_page, header)
    return _members_in(file.read(), columns, options, date_order, Terms(barred, until))


def _members_in(
    data: bytes, columns: str | None, options: Options, date_order: DateOrder | None, terms: Terms | None
) -> HttpResponse:
    job = partial(encoded, partial(read_members, data, today(), _meanings(columns), options, date_order, terms))
    body, status = apart(job) if len(data) > _LONG_LIST else job()
    return HttpResponse(body, "application/json", status, headers={"Cache-Control": "no-store"})


def _file_level(level: Level) -> FileLevelView:
    """A command gives a level's ante to each game that is silent about its own, so here none is."""
    stored = stored_step(replace(Step(**asdict(level)), games=level.games))
    for row, stakes in zip(stored.get("games", ()), level.games, strict=True):
        if level.ante:
            row["ante"] = stakes.ante
        if stakes.ante and stakes.big_blind:
            row["ante_kind"] = stakes.ante_kind
    return cast("FileLevelView", stored)


@router.post("/read-structure", response={200: StructureFileView, **_FILE_REFUSALS})
def structure_in(
    request: HttpRequest,
    file: File[UploadedFile],
    minutes: Annotated[int | None, Form(ge=1, le=1440)] = None,
    columns: _Columns = None,
    encoding: _Encoding = None,
    separator: _Separator = None,
    header: _Header = None,
    page: _Page = None,
    last_page: _LastPage = None,
) -> HttpResponse:
    """Reads a structure sheet. `minutes` is the length of any level that the sheet gives no length."""
    caller_of(request, "tools")
    options = Options(encoding, separator, Venue.get().locale, page, last_page, header)
    found = read_structure(file.read(), minutes, _meanings(columns), options)
    levels = [_file_level(level) for level in found.levels]
    return reply(StructureFileView(levels=levels, **_how_it_was_read(found)))


@router.post("/read-payouts", response={200: PayoutFileView, **_FILE_REFUSALS})
def payouts_in(
    request: HttpRequest,
    file: File[UploadedFile],
    currency: Annotated[str, Form(pattern=r"^[A-Z]{3}$")] = "USD",
    columns: _Columns = None,
    encoding: _Encoding = None,
    separator: _Separator = None,
    header: _Header = None,
    page: _Page = None,
    last_page: _LastPage = None,
) -> HttpResponse:
    """Reads a payout table, as `prizes` in minor units, a `house_table` of shares, or fixed `prizes_by_field`."""
    caller_of(request, "tools")
    options = Options(encoding, separator, Venue.get().locale, page, last_page, header)
    found = read_payouts(
        file.read(), digits=digits(currency), currency=currency, columns=_meanings(columns), options=options
    )
    house_table = [FileSharesView(up_to=most, shares=shares) for most, shares in found.house_table]
    fixed = [FilePrizesView(up_to=most, prizes=prizes) for most, prizes in found.prizes_by_field]
    return reply(
        PayoutFileView(prizes=found.prizes, house_table=house_table, prizes_by_field=fixed, **_how_it_was_read(found))
    )
