"""When and where an event is played, and in what currency. Each can change until that matters."""

from django.utils.translation import gettext as _
from pydantic import Field

from rules.money.currencies import digits, same_figure
from tables import store
from tournament import instants
from tournament.actions.setup.first_tables import give_back_the_tables, open_first_tables
from tournament.actions.shared.currencies import require_currency
from tournament.engine import keys
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.inputs import LARGEST_TOTAL, CurrencyCode, Expected, Id, Start, TableSize
from tournament.models.setting import settings_in
from tournament.models.settings import GROUPS
from tournament.queries.rooms import find_room
from tournament.refusal import Refusal


class Arrangements(Body):
    starts_at: Start | None = Field(None, description="Until it has started")
    expected: Expected | None = None
    room: Id | None = Field(None, description="Until someone has a seat")
    table_size: TableSize = Field(9, description="Until someone has a seat")
    currency: CurrencyCode = Field("USD", description="Until the first receipt. Prices keep their figures")


_NAMES = [name for name in Arrangements.model_fields if name not in Body.model_fields]


def rearrange(changes: TournamentChanges, body: Arrangements) -> list[str]:
    """Sets what the body gives, and returns the names of those that changed."""
    tournament = changes.tournament
    starts_at = instants.of(body.starts_at) if body.starts_at else None
    asked = body.model_dump(include=body.model_fields_set) | {"starts_at": starts_at}
    was = changes.was | {"room": tournament.room_id}
    changed = [name for name in _NAMES if body.given(name) and asked[name] != was[name]]
    if "expected" in changed:
        tournament.expected = body.expected
    if "starts_at" in changed:
        _set_the_start(changes, starts_at)
    if "room" in changed or "table_size" in changed:
        room = body.room if "room" in changed else tournament.room_id
        _move(changes, room, body.table_size if "table_size" in changed else tournament.table_size)
    if "currency" in changed:
        _set_the_currency(changes, body.currency)
    return changed


def _set_the_start(changes: TournamentChanges, starts_at: int | None) -> None:
    tournament = changes.tournament
    if tournament.started_at is not None:
        raise Refusal("already_started", _("The tournament has started, so its start cannot be moved."))
    if tournament.starts_at is None and tournament.seating_open and not tournament.players_left:
        give_back_the_tables(changes)  # as if it had been made with a date
        tournament.seating_open = False
        _no_way_back(changes)
    tournament.starts_at = starts_at


def _move(changes: TournamentChanges, room: int | None, table_size: int) -> None:
    tournament = changes.tournament
    if tournament.started_at is not None or (tournament.seating_open and tournament.players_left):
        raise Refusal("seats_drawn", _("Seats have been drawn, so the room and the table size are fixed."))
    tournament.room_id = find_room(room).pk if room else None
    tournament.table_size = table_size
    changes.final = True  # an undo does not put a room back
    if tournament.seating_open:
        had = give_back_the_tables(changes)
        same_room = tournament.room_id == changes.was["room_id"]
        open_first_tables(changes, tables=len(had), numbers=had if same_room else None, players=0)
        # A table that has the same number and shape as before is not saved again, so it is moved here.
        store.hold(tournament.pk, None)
        store.hold(tournament.pk, tournament.room_id, only=[count.number for count in changes.tables.counts()])
        _no_way_back(changes)


def _set_the_currency(changes: TournamentChanges, code: str) -> None:
    require_currency(code)
    tournament = changes.tournament
    if tournament.receipts:
        raise Refusal("money_taken", _("There are receipts in %(code)s already.") % {"code": tournament.currency})
    if tournament.flight_of_id or tournament.flights.exists():
        raise Refusal("has_flights", _("A main event and its flights share one currency."))

    def kept(amount: int, label: object) -> int:
        figure = same_figure(amount, tournament.digits, digits(code))
        if figure is None or figure > LARGEST_TOTAL:
            sentence = _("%(label)s: that amount cannot be written in %(code)s. Change it first.")
            raise Refusal("no_such_amount", sentence % {"label": label, "code": code})
        return figure

    for one in settings_in(*GROUPS.values()):
        value = getattr(tournament, one.name)
        if value and one.setting.money:
            setattr(tournament, one.name, kept(value, one.setting.label))
        elif isinstance(value, dict) and "price" in value:  # a rebuy or an add-on
            setattr(tournament, one.name, value | {n: kept(value[n], one.setting.label) for n in ("price", "fee")})
    tournament.prizes = tournament.prizes and [kept(prize, _("Prizes")) for prize in tournament.prizes]
    tournament.currency, tournament.digits = code, digits(code)
    _no_way_back(changes)


def _no_way_back(changes: TournamentChanges) -> None:
    """Earlier events hold tables or amounts that now mean something else."""
    changes.final = True
    changes.wrote.add(keys.EVERYTHING)
