"""Taking entries, and drawing their seats."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field

from rules.table.felt import Sitter
from tournament.actions.seating.entrants import Entrant, not_entered_yet, on_file, require_welcome, warnings
from tournament.actions.shared.draws import seat_or_queue
from tournament.actions.shared.players import earlier_entries
from tournament.actions.shared.pool import SET_BY_THE_FIRST_ENTRY, require_pool_open
from tournament.actions.shared.seats import send_to, where
from tournament.engine.bodies import Body, Sale
from tournament.engine.context import TournamentChanges
from tournament.engine.ledger_changes import ticket_is_spent
from tournament.engine.registry import LIVE, command
from tournament.inputs import MOST_ENTRIES
from tournament.models import Entry, Line, Player
from tournament.refusal import Missing, Refusal
from tournament.views.money.tickets import as_issued


class Register(Sale):
    players: list[Entrant] = Field(min_length=1, max_length=MOST_ENTRIES)
    skip_entered: bool = Field(False, description="Passes over those who have entered before, as an import does")


class Registration(Body):
    open: bool | None = Field(description="Null: by the level, as the structure says")


@command("entries", LIVE)
def register(changes: TournamentChanges, body: Register) -> None:
    """Registers all or none, and draws the seats not given. Replies with `entries`, the new ids in order."""
    entrants = not_entered_yet(changes, body.players) if body.skip_entered else body.players
    _require_open(changes, len(entrants))
    players = on_file(entrants)
    earlier = earlier_entries(changes, players)
    require_welcome(changes, players, earlier)
    entries = [_entry(changes, entrant, player) for entrant, player in zip(entrants, players, strict=True)]
    changes.entries.add(entries)
    for before in earlier.values():
        for entry in before:
            entry.replaced = True
    _take_the_money(changes, entries, entrants, body.tender)
    changes.approve_sale(body.reason)
    named = [(entry, e.table, e.seat) for entry, e in zip(entries, entrants, strict=True) if e.table]
    _seat_as_named(changes, named)
    to_draw = [entry for entry, entrant in zip(entries, entrants, strict=True) if not entrant.table]
    seat_or_queue(
        changes, to_draw, [earlier[e.player_id][-1].out_table if e.player_id in earlier else None for e in to_draw]
    )
    changes.read |= {"bounty-pool", *(f"field:{name}" for name in ("to_play_for", *SET_BY_THE_FIRST_ENTRY))}
    changes.context.reply |= {"entries": [entry.pk for entry in entries], "skipped": len(body.players) - len(entries)}
    changes.context.reply["warnings"] = warnings(entrants, entries)
    changes.context.reply["receipts"] = [line.receipt for line in changes.ledger.lines]
    _say(changes, entries, len(body.players) - len(entries))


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
        tournament=tournament,
        player=player,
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
    }
    for entry, entrant in zip(entries, entrants, strict=True):
        ticket = entrant.ticket and _ticket(changes, entrant.ticket, sum(parts.values()))
        chips = entrant.stack or tournament.starting_stack
        changes.ledger.ring_up("entry", entry, "ticket" if ticket else tender, ticket or "", chips=chips, **parts)


def _ticket(changes: TournamentChanges, typed: str, price: int) -> str:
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
    changes.tables.open([table for table in sorted(tables) if not ((felt := changes.tables.find(table)) and felt.open)])
    for entry, table, seat in sorted(named, key=lambda wish: wish[2] is None):
        send_to(changes, table, Sitter(entry.pk, None), seat)


def _say(changes: TournamentChanges, entries: Sequence[Entry], skipped: int) -> None:
    if len(entries) == 1 and entries[0].status == Entry.ALTERNATE:
        changes.say(_("%(name)s registered as an alternate."), name=entries[0].name)
    elif len(entries) == 1:
        changes.say(_("%(name)s registered: table %(table)d, seat %(seat)d."), **where(changes, entries[0]))
    else:
        changes.say(_("Registered %(count)d players."), count=len(entries))
    if skipped:
        sentence = ngettext("%(count)d had entered already.", "%(count)d had entered already.", skipped)
        changes.summary += " " + sentence % {"count": skipped}


@command("registration", LIVE)
def registration(changes: TournamentChanges, body: Registration) -> None:
    """Closes registration, reopens it, or leaves it to the level."""
    changes.tournament.registration, changes.summary = {
        True: ("open", _("Registration is open.")),
        False: ("closed", _("Registration is closed.")),
        None: ("by_level", _("Registration closes by the level.")),
    }[body.open]
