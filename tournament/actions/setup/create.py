"""Creating a tournament."""

import secrets
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Any

from babel.numbers import is_currency
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

from rules.money.currencies import digits
from rules.play.clock import before_the_start
from rules.play.structure import Step, house_structure
from tournament.actions.setup.settings import fill_in_the_usual
from tournament.actions.shared.options import FloorOptions, Levels, Stakes, names_in, stored_levels
from tournament.actions.shared.payout_rules import PayoutRule, prizes_are_set_in, set_rule
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.registry import venue_command
from tournament.inputs import MOST_ENTRIES, MOST_TABLES, Id, Name, TableNumber
from tournament.models import Tournament
from tournament.models.tournament import stored_step
from tournament.queries.rooms import find_room
from tournament.refusal import Malformed, Refusal

_OPTIONS = names_in(FloorOptions) | names_in(Stakes) | {"table_size", "currency"}
_A_FLIGHT_INHERITS = {
    *("table_size", "button_rule", "currency", "digits", "payout_unit", "starting_stack"),
    *("buy_in", "fee", "staff_share", "bounty", "bounty_kind", "levels"),
}


class Create(FloorOptions, Stakes):
    name: Name
    table_size: Annotated[int, Field(ge=2, le=10)] = 9
    tables: Annotated[int, Field(ge=1, le=MOST_TABLES)] = 1
    table_numbers: list[TableNumber] | None = Field(None, min_length=1, max_length=MOST_TABLES)
    expected: Annotated[int, Field(ge=1, le=MOST_ENTRIES)] | None = Field(
        None, description="Players. Opens tables for them, unless `tables` or `table_numbers` is given"
    )
    room: Id | None = None
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")] = "USD"
    levels: Levels | None = None
    flight_of: Id | None = None
    payouts: PayoutRule | None = Field(None, description="As in the `payouts` command. Not for a flight")


@venue_command("create", "/tournaments")
def create(context: CommandContext, body: Create) -> None:
    """Creates a tournament, and replies with its state."""
    if not is_currency(body.currency):
        raise Malformed("no_such_currency", _("%(code)s is not an ISO 4217 currency.") % {"code": body.currency})
    if body.room:
        find_room(body.room)
    options: dict[str, Any] = body.model_dump(include=_OPTIONS)
    options["levels"] = stored_levels(body.levels) if body.levels else [stored_step(s) for s in house_structure(20)]
    options["digits"] = digits(body.currency)
    if body.flight_of:
        options |= _inherited(context.on(body.flight_of).tournament, body)
    tournament = Tournament(name=body.name, epoch=secrets.token_hex(4), created_at=context.now, **options)
    tournament.room_id, tournament.flight_of_id = body.room, body.flight_of
    tournament.anchor = asdict(before_the_start(context.now, [Step(**level) for level in options["levels"]]))
    fill_in_the_usual(tournament)
    if body.payouts:
        set_rule(tournament, body.payouts)
    tournament.save()
    changes = context.shows_state_of = context.changes[tournament.pk] = TournamentChanges(context, tournament)
    numbers = sorted(set(body.table_numbers or _first_tables(changes, body)))
    if not body.table_numbers and len(numbers) < body.tables:
        sentence = ngettext(
            "The room has only %(count)d table free.", "The room has only %(count)d tables free.", len(numbers)
        )
        raise Refusal("room_full", sentence % {"count": len(numbers)})
    changes.tables.open(numbers)
    changes.say(_("Created %(name)s."), name=body.name)


def _first_tables(changes: TournamentChanges, body: Create) -> list[int]:
    """For more players than the room seats, every table that is free."""
    if body.given("tables") or not body.expected:
        return [felt.number for felt in islice(changes.tables.spare(), body.tables)]
    numbers, seats = [], 0
    for felt in islice(changes.tables.spare(), MOST_TABLES):
        numbers.append(felt.number)
        if (seats := seats + len(felt.ring.seats)) >= body.expected:
            break
    return numbers


def _inherited(main: Tournament, body: Create) -> dict[str, Any]:
    if body.payouts:
        raise prizes_are_set_in(main)
    if main.flight_of_id:
        raise Refusal("is_a_flight", _("%(name)s is itself a flight.") % {"name": main.name})
    if main.started_at is not None:
        raise Refusal("already_started", _("%(name)s has started, and takes no more flights.") % {"name": main.name})
    if body.given("currency") and body.currency != main.currency:
        raise Malformed("other_currency", _("A flight is played in %(code)s too.") % {"code": main.currency})
    return {name: getattr(main, name) for name in _A_FLIGHT_INHERITS if not body.given(name)}
