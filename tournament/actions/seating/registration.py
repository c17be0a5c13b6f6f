"""Taking entries, and drawing their seats."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from pydantic import Field
from typing_extensions import TypedDict

from rules.table.felt import Sitter
from tournament.access.roles import DIRECTOR, STAFF
from tournament.actions.seating.entrants import (
    Entrant,
    not_entered_yet,
    on_file,
    other_names,
    require_welcome,
)
from tournament.actions.seating.lookalikes import maybe_excluded, require_cards_welcome
from tournament.actions.seating.qualifiers import check_qualifiers, record_the_admitted
from tournament.actions.seating.reserved import use_reservations
from tournament.actions.shared.draws import seat_or_queue
from tournament.actions.shared.fund import require_a_fund_for_the_share
from tournament.actions.shared.players import earlier_entries
from tournament.actions.shared.pool import require_pool_open
from tournament.actions.shared.seats import send_to, where
from tournament.actions.shared.settings import fixed_by
from tournament.actions.shared.warnings import EntryWarning, cash_warnings
from tournament.engine import keys
from tournament.engine.bodies import A_FEW, Body, Sale
from tournament.engine.context import TournamentChanges
from tournament.engine.ledger_changes import ticket_is_spent
from tournament.engine.registry import LIVE, command
from tournament.inputs import MOST_ENTRIES
from tournament.models import Entry, Line, Player
from tournament.queries.cage import checks_at
from tournament.refusal import Missing, Refusal
from tournament.views.money.tickets import as_issued
from tournament.wording.facts import Fact

_SEATED = Fact("registered", gettext_lazy("%(entry)s registered: table %(table)d, seat %(seat)d."))
_QUEUED = Fact("registered_as_alternate", gettext_lazy("%(entry)s registered as an alternate."))
_PRESOLD = Fact("registered_before_seating", gettext_lazy("%(entry)s registered. Seats are drawn later."))
_SEVERAL = Fact(
    "registered_several", ngettext_lazy("Registered %(count)s player.", "Registered %(count)s players.", "count")
)
_SKIPPED = Fact(
    "entrants_skipped", ngettext_lazy("%(count)s had entered already.", "%(count)s had entered already.", "count")
)
_RULINGS = {
    True: ("open", Fact("registration_opened", gettext_lazy("Registration is open."))),
    False: ("closed", Fact("registration_closed", gettext_lazy("Registration is closed."))),
    None: ("by_level", Fact("registration_by_level", gettext_lazy("Registration closes by the level."))),
}


class Register(Sale):
    players: list[Entrant] = Field(min_length=1, max_length=MOST_ENTRIES)
    skip_entered: bool = Field(False, description="Passes over those who have entered before, as an import does")
    admit_unqualified: bool = Field(
        False, description="A director lets those into a league's final who did not qualify"
    )

    def is_small(self) -> bool:
        return len(self.players) <= A_FEW


class Registration(Body):
    open: bool | None = Field(description="Null: by the level, as the structure says")


class Registered(TypedDict):
    entries: list[int]
    skipped: int
    warnings: list[EntryWarning]
    receipts: list[int]


@command("entries", STAFF, LIVE, bulk=True)
def register(changes: TournamentChanges, body: Register) -> Registered:
    """Registers all or none, and draws the seats not given. Replies with `entries`, the new ids in order."""
    entrants = not_entered_yet(changes, body.players) if body.skip_entered else body.players
    _require_open(changes, len(entrants))
    checks = checks_at(changes.now)
    require_cards_welcome(checks, [entrant.card for entrant in entrants])
    players = on_file(entrants)
    require_cards_welcome(checks, [p.card for e, p in zip(entrants, players, strict=True) if p.card != e.card])
    earlier = earlier_entries(changes, [player.pk for player in players])
    require_welcome(changes, players, earlier, checks.today)
    entries = [_entry(changes, entrant, player) for entrant, player in zip(entrants, players, strict=True)]
    admitted = check_qualifiers(changes, entries, admit=body.admit_unqualified)
    changes.entries.add(entries)
    use_reservations(changes, [(e.reservation, one) for e, one in zip(entrants, entries, strict=True) if e.reservation])
    for before in earlier.values():
        for entry in before:
            entry.replaced = True
    _take_the_money(changes, entries, entrants, body.tender)
    changes.approve_sale(body.reason)
    named = [(entry, e.table, e.seat) for entry, e in zip(entries, entrants, strict=True) if e.table]
    _seat_as_named(changes, named)
    to_draw = [entry for entry, entrant in zip(entries, entrants, strict=True) if not entrant.table]
    just_left = [earlier[e.player_id][-1].out_table if e.player_id in earlier else None for e in to_draw]
    seat_or_queue(changes, to_draw, just_left)
    changes.read |= {keys.BOUNTY_POOL, *map(keys.field, ["to_play_for", *fixed_by("first_entry")])}
    skipped = len(body.players) - len(entries)
    _record(changes, entries, skipped)
    record_the_admitted(changes, admitted)
    warnings = [
        *maybe_excluded(changes, checks, entrants, players, entries),
        *other_names(entrants, players, entries),
        *cash_warnings(changes, checks.venue),
    ]
    return {
        "entries": [entry.pk for entry in entries],
        "skipped": skipped,
        "warnings": warnings,
        "receipts": [line.receipt for line in changes.ledger.lines if line.receipt],
    }


def _require_open(changes: TournamentChanges, more: int) -> None:
    if not changes.tournament.takes_entries(changes.now):
        raise Refusal("registration_closed", _("Registration is closed. The director can reopen it."))
    if changes.tournament.flight_of_id and changes.main.status != "registering":
        raise Refusal("already_started", _("%(name)s has started without this flight.") % {"name": changes.main.name})
    require_pool_open(changes)
    if changes.main.envelopes:
        raise Refusal("envelopes_filled", _("The mystery envelopes are filled, so there can be no more entries."))
    if changes.tournament.entry_count + more > MOST_ENTRIES:
        raise Refusal("field_full", _("A tournament takes up to %(most)d entries.") % {"most": MOST_ENTRIES})


def _entry(changes: TournamentChanges, entrant: Entrant, player: Player) -> Entry:
    tournament = changes.tournament
    return Entry(
        tournament_id=tournament.pk,
        player_id=player.pk,
        name=entrant.name or player.name,
        anonymous=entrant.anonymous or player.anonymous,
        status=Entry.PLAYING,
        stack=entrant.stack,
        bounty=0 if tournament.bounty_kind == "mystery" else tournament.bounty,
    )


def _take_the_money(
    changes: TournamentChanges, entries: Sequence[Entry], entrants: Sequence[Entrant], tender: str
) -> None:
    tournament = changes.tournament
    parts = {
        "pool": tournament.buy_in,
        "fee": tournament.fee,
        "staff": tournament.staff_share,
        "bounty": tournament.bounty,
        "fund": tournament.fund_share,
    }
    require_a_fund_for_the_share(tournament)
    for entry, entrant in zip(entries, entrants, strict=True):
        ticket = entrant.ticket and _ticket(changes, entrant.ticket, sum(parts.values()))
        chips = entry.stack or tournament.starting_stack
        paid_by = "ticket" if ticket else tender
        line = changes.ledger.ring_up("entry", entry, paid_by, ticket or "", chips=chips, **parts)
        line.league_id = tournament.fund_league if line.fund else None


def _ticket(changes: TournamentChanges, typed: str, price: int) -> str:
    """Returns a ticket's code as it was issued, or refuses one that is unknown, used or of another price."""
    code = as_issued(typed)
    spent = ticket_is_spent(code) or any(line.ticket == code for line in changes.ledger.lines)
    won = Line.objects.filter(ticket=code, kind="payout", reversal=None).select_related("tournament").first()
    if won is None or not code:
        raise Missing("no_such_ticket", _("There is no ticket %(code)s.") % {"code": typed})
    if spent:
        raise Refusal("ticket_used", _("Ticket %(code)s has been used.") % {"code": typed})
    if (-won.payout, won.tournament.currency) != (price, changes.tournament.currency):
        sentence = _("That ticket is for a seat of another price. An entry here costs %(price)s.")
        raise Refusal("ticket_value", sentence % {"price": changes.money(price)})
    return code


def _seat_as_named(changes: TournamentChanges, named: Sequence[tuple[Entry, int, int | None]]) -> None:
    tables = {table for _entry, table, _seat in named}
    changes.tables.load(tables)
    found = {table: changes.tables.find(table) for table in sorted(tables)}
    changes.tables.open([table for table, felt in found.items() if not (felt and felt.open)])
    # Named seats go first, so that no draw takes one.
    for entry, table, seat in sorted(named, key=lambda wish: wish[2] is None):
        send_to(changes, table, Sitter(entry.pk, None), seat)


def _record(changes: TournamentChanges, entries: Sequence[Entry], skipped: int) -> None:
    if len(entries) != 1:
        changes.record(_SEVERAL(count=len(entries)))
    elif not changes.tournament.seating_open:
        changes.record(_PRESOLD(entry=entries[0].pk))
    elif entries[0].status == Entry.ALTERNATE:
        changes.record(_QUEUED(entry=entries[0].pk))
    else:
        changes.record(_SEATED(**where(changes, entries[0])))
    if skipped:
        changes.record(_SKIPPED(count=skipped))


@command("registration", DIRECTOR, LIVE)
def registration(changes: TournamentChanges, body: Registration) -> None:
    """Closes registration, reopens it, or leaves it to the level."""
    ruling, fact = _RULINGS[body.open]
    changes.tournament.registration = ruling
    changes.record(fact())
