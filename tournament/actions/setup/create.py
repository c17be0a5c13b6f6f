"""Creating a tournament."""

import secrets
from collections.abc import Callable
from itertools import islice
from typing import Annotated

from babel.numbers import is_currency
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from pydantic import Field

from rules.money.currencies import digits
from rules.play.clock import before_the_start
from rules.play.structure import house_structure
from tournament.access.roles import DIRECTOR
from tournament.actions.setup.settings import fill_in_the_usual
from tournament.actions.shared.levels import Levels, stored_levels
from tournament.actions.shared.pool import prizes_are_set_in
from tournament.actions.shared.settings import FloorOptions, PayoutRule, Stakes, set_payout_rule
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.registry import venue_command
from tournament.inputs import MOST_ENTRIES, MOST_TABLES, Id, Name, TableNumber
from tournament.models import Tournament, settings
from tournament.models.setting import settings_in
from tournament.models.tournament import stored_step
from tournament.queries.reader import TournamentReader
from tournament.queries.rooms import find_room
from tournament.refusal import Malformed, Refusal
from tournament.views.event.floor import StateView, state
from tournament.wording.facts import Fact

_CREATED = Fact("created", gettext_lazy("Created %(name)s."))
_ADDED = Fact("tournament_created", gettext_lazy("Created the tournament %(name)s."))
_SETTINGS = settings_in(settings.FloorRules, settings.StructureRules, settings.Stakes)
_OPTIONS = {"table_size", "currency", *(one.name for one in _SETTINGS)}
_A_FLIGHT_INHERITS = {"table_size", "currency", "digits", "levels", *(s.name for s in _SETTINGS if s.setting.inherited)}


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


@venue_command("create", DIRECTOR, "/tournaments")
def create(context: CommandContext, body: Create) -> Callable[[], StateView]:
    """Creates a tournament, and replies with its state."""
    tournament = _new_tournament(context, body)
    tournament.save()
    changes = context.adopt(tournament)
    numbers = sorted(set(body.table_numbers or _first_tables(changes, body)))
    if not body.table_numbers and len(numbers) < body.tables:
        sentence = ngettext(
            "The room has only %(count)d table free.", "The room has only %(count)d tables free.", len(numbers)
        )
        raise Refusal("room_full", sentence % {"count": len(numbers)})
    changes.tables.open(numbers)
    changes.record(_CREATED(name=body.name))
    context.record(_ADDED(name=body.name, tournament=tournament.pk))
    return lambda: state(TournamentReader(tournament, context.now))


def _new_tournament(context: CommandContext, body: Create) -> Tournament:
    if not is_currency(body.currency):
        raise Malformed("no_such_currency", _("%(code)s is not an ISO 4217 currency.") % {"code": body.currency})
    if body.room:
        find_room(body.room)
    options = body.model_dump(include=_OPTIONS)
    options["levels"] = stored_levels(body.levels) if body.levels else [stored_step(s) for s in house_structure(20)]
    options["digits"] = digits(body.currency)
    if body.flight_of:
        options |= _inherited(context.on(body.flight_of).tournament, body)
    tournament = Tournament(
        name=body.name,
        epoch=secrets.token_hex(4),
        created_at=context.now,
        room_id=body.room,
        flight_of_id=body.flight_of,
        **options,
    )
    tournament.set_clock(before_the_start(context.now, tournament.steps))
    fill_in_the_usual(tournament)
    if body.payouts:
        set_payout_rule(tournament, body.payouts)
    return tournament


def _first_tables(changes: TournamentChanges, body: Create) -> list[int]:
    """Returns as many free tables as were asked for, or as seat the players expected. A room may have too few."""
    if body.given("tables") or not body.expected:
        return [felt.number for felt in islice(changes.tables.spare(), body.tables)]
    numbers = []
    seats = 0
    for felt in islice(changes.tables.spare(), MOST_TABLES):
        numbers.append(felt.number)
        seats += len(felt.ring.seats)
        if seats >= body.expected:
            break
    return numbers


def _inherited(main: Tournament, body: Create) -> dict[str, object]:
    """Returns what a new flight takes from its main event."""
    if body.payouts:
        raise prizes_are_set_in(main)
    if main.flight_of_id:
        raise Refusal("is_a_flight", _("%(name)s is itself a flight.") % {"name": main.name})
    if main.started_at is not None:
        raise Refusal("already_started", _("%(name)s has started, and takes no more flights.") % {"name": main.name})
    if body.given("currency") and body.currency != main.currency:
        raise Malformed("other_currency", _("A flight is played in %(code)s too.") % {"code": main.currency})
    return {name: getattr(main, name) for name in _A_FLIGHT_INHERITS if not body.given(name)}
