"""Creating a tournament."""

from collections.abc import Callable
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from rules.money.currencies import digits
from rules.play.clock import before_the_start
from rules.play.structure import house_structure
from tournament import instants
from tournament.access.roles import DIRECTOR
from tournament.actions.setup.first_tables import open_first_tables
from tournament.actions.setup.settings import fill_in_the_usual
from tournament.actions.setup.shot_clock import require_a_starting_point
from tournament.actions.setup.size_steps import require_sensible_steps
from tournament.actions.shared.currencies import require_currency
from tournament.actions.shared.fund import require_a_fund_for_the_share
from tournament.actions.shared.levels import Levels, stored_levels
from tournament.actions.shared.pool import prizes_are_set_in
from tournament.actions.shared.settings import FloorOptions, PayoutRule, Stakes, set_payout_rule
from tournament.engine.context import CommandContext
from tournament.engine.registry import venue_command
from tournament.inputs import MOST_TABLES, CurrencyCode, Expected, Id, Name, Start, TableNumber, TableSize
from tournament.models import Tournament, Venue, settings
from tournament.models.levels import stored_step
from tournament.models.setting import settings_in
from tournament.models.shot_clock import ShotClockRules
from tournament.models.tournament import new_epoch
from tournament.queries.reader import TournamentReader
from tournament.queries.rooms import find_room
from tournament.refusal import Malformed, Refusal
from tournament.views.event.floor import StateView, state
from tournament.wording.facts import Fact

_CREATED = Fact("created", gettext_lazy("Created %(name)s."))
_ADDED = Fact("tournament_created", gettext_lazy("Created the tournament %(name)s."))
_SETTINGS = settings_in(
    settings.FloorRules, settings.StructureRules, settings.GameRules, ShotClockRules, settings.Stakes
)
_OPTIONS = {"table_size", "expected", *(one.name for one in _SETTINGS)}
_A_FLIGHT_INHERITS = {"table_size", "currency", "digits", "levels", *(s.name for s in _SETTINGS if s.setting.inherited)}


class Create(FloorOptions, Stakes):
    name: Name
    table_size: TableSize = 9
    tables: Annotated[int, Field(ge=1, le=MOST_TABLES)] = 1
    table_numbers: list[TableNumber] | None = Field(None, min_length=1, max_length=MOST_TABLES)
    expected: Expected | None = Field(
        None, description="Players. Opens tables for them, unless `tables` or `table_numbers` is given"
    )
    room: Id | None = None
    currency: CurrencyCode = Field("USD", description="Left out, it is the venue's")
    starts_at: Start | None = Field(None, description="With a start, it holds no table until seating opens")
    levels: Levels | None = None
    flight_of: Id | None = None
    payouts: PayoutRule | None = Field(None, description="As in the `payouts` command. Not for a flight")


@venue_command("create", DIRECTOR, "/tournaments")
def create(context: CommandContext, body: Create) -> Callable[[], StateView]:
    """Creates a tournament, and replies with its state."""
    tournament = _new_tournament(context, body)
    tournament.save()
    changes = context.adopt(tournament)
    if tournament.seating_open:
        tables = body.tables if body.given("tables") or not body.expected else None
        open_first_tables(changes, tables=tables, numbers=body.table_numbers, players=body.expected or 0)
    elif body.table_numbers:
        raise Malformed("dated", _("An event with a start takes its tables when seating opens, so name them then."))
    changes.record(_CREATED(name=body.name))
    context.record(_ADDED(name=body.name, tournament=tournament.pk))
    return lambda: state(TournamentReader(tournament, context.now))


def _new_tournament(context: CommandContext, body: Create) -> Tournament:
    currency = body.currency if body.given("currency") else Venue.get().currency
    require_currency(currency)
    if body.room:
        find_room(body.room)
    options = body.model_dump(include=_OPTIONS)
    options["levels"] = stored_levels(body.levels) if body.levels else [stored_step(s) for s in house_structure(20)]
    options |= {"currency": currency, "digits": digits(currency)}
    if body.starts_at:
        options |= {"starts_at": instants.of(body.starts_at), "seating_open": False}
    if body.flight_of:
        options |= _inherited(context.on(body.flight_of).tournament, body)
    tournament = Tournament(
        name=body.name,
        epoch=new_epoch(),
        created_at=context.now,
        room_id=body.room,
        flight_of_id=body.flight_of,
        **options,
    )
    tournament.set_clock(before_the_start(context.now, tournament.steps))
    fill_in_the_usual(tournament)
    require_sensible_steps(tournament)
    require_a_starting_point(tournament)
    require_a_fund_for_the_share(tournament)
    if body.payouts:
        set_payout_rule(tournament, body.payouts)
    return tournament


def _inherited(main: Tournament, body: Create) -> dict[str, object]:
    """Returns what a new flight takes from its main event."""
    if body.payouts:
        raise prizes_are_set_in(main)
    if main.flight_of_id:
        raise Refusal("is_a_flight", _("%(name)s is itself a flight.") % {"name": main.name})
    if main.cancelled:
        raise Refusal("cancelled", _("%(name)s was cancelled.") % {"name": main.name})
    if main.started_at is not None:
        raise Refusal("already_started", _("%(name)s has started, and takes no more flights.") % {"name": main.name})
    if body.given("currency") and body.currency != main.currency:
        raise Malformed("other_currency", _("A flight is played in %(code)s too.") % {"code": main.currency})
    return {name: getattr(main, name) for name in _A_FLIGHT_INHERITS if not body.given(name)}
