"""Calculators and file readers. They store nothing."""

from dataclasses import asdict
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import File, Form, Router, UploadedFile
from pydantic import Field

from rules.money import deals, payouts
from rules.money.currencies import digits
from rules.money.refusal import MOST_PRIZES
from rules.play.structure import Step
from tournament.api.base import caller_of, reply
from tournament.api.reads import ANY
from tournament.imports.payouts.reader import read_payouts
from tournament.imports.players.reader import read_players
from tournament.imports.structure.reader import read_structure
from tournament.inputs import Amount, Counting, Positive, Strict
from tournament.models.tournament import stored_step
from tournament.refusal import Malformed

router = Router(tags=["Tools"])

_Columns = Annotated[str | None, Form(max_length=4000, description="Each column's meaning, with commas between")]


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


@router.post("/payouts", response=ANY)
def generate_ladder(request: HttpRequest, body: Ladder) -> HttpResponse:
    """A ladder that adds up to the pool, in multiples of the unit where the pool allows."""
    caller_of(request, "tools")
    fixed = body.model_dump(include={"places", "min_cash", "first_prize", "table_size"})
    return reply({"prizes": payouts.ladder(body.entries, body.prize_pool, unit=body.payout_unit, **fixed)})


@router.post("/icm", response=ANY)
def icm(request: HttpRequest, body: Table) -> HttpResponse:
    """Exact ICM, for up to 20 players."""
    caller_of(request, "tools")
    return reply({"amounts": deals.icm(body.stacks, _at_stake(body), body.payout_unit)})


@router.post("/chip-chop", response=ANY)
def chip_chop(request: HttpRequest, body: Table) -> HttpResponse:
    """The lowest prize left for each, and the rest by chips."""
    caller_of(request, "tools")
    return reply({"amounts": deals.by_chips(body.stacks, _at_stake(body), body.payout_unit)})


def _at_stake(table: Table) -> list[int]:
    if any(table.prizes[len(table.stacks) :]):
        raise Malformed("more_prizes_than_players", _("There are more prizes than players. Leave out those won."))
    return deals.less_left_to_play_for(table.prizes, table.to_play_for) if table.to_play_for else table.prizes


def _meanings(columns: str | None) -> list[str | None] | None:
    return None if columns is None else [meaning or None for meaning in columns.split(",")]


@router.post("/read-players", response=ANY)
def players_in(request: HttpRequest, file: File[UploadedFile], columns: _Columns = None) -> HttpResponse:
    """A player list from CSV, TSV, XLSX or text."""
    caller_of(request, "tools")
    found = asdict(read_players(file.read(), _meanings(columns)))
    where_given = [{k: v for k, v in player.items() if v is not None or k == "card"} for player in found["players"]]
    return reply(found | {"players": where_given})


@router.post("/read-structure", response=ANY)
def structure_in(
    request: HttpRequest,
    file: File[UploadedFile],
    minutes: Annotated[int | None, Form(ge=1, le=1440)] = None,
    columns: _Columns = None,
) -> HttpResponse:
    """A structure sheet. `minutes` is for the levels that it gives no length."""
    caller_of(request, "tools")
    found = asdict(read_structure(file.read(), minutes, _meanings(columns)))
    return reply(found | {"levels": [stored_step(Step(**level)) for level in found["levels"]]})


@router.post("/read-payouts", response=ANY)
def payouts_in(
    request: HttpRequest,
    file: File[UploadedFile],
    currency: Annotated[str, Form(pattern=r"^[A-Z]{3}$")] = "USD",
    columns: _Columns = None,
) -> HttpResponse:
    """A payout table: `prizes` in minor units, or a `house_table` of shares by field size."""
    caller_of(request, "tools")
    found = asdict(read_payouts(file.read(), digits=digits(currency), columns=_meanings(columns)))
    return reply(found | {"house_table": [{"up_to": most, "shares": shares} for most, shares in found["house_table"]]})
