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
from tournament.engine.context import Work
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
def register(work: Work, body: Register) -> None:
    """Registers all or none, and draws the seats not given. Replies with `entries`, the new ids in order."""
    entrants = not_entered_yet(work, body.players) if body.skip_entered else body.players
    _require_open(work, len(entrants))
    players = on_file(entrants)
    earlier = earlier_entries(work, players)
    require_welcome(work, players, earlier)
    entries = [_entry(work, entrant, player) for entrant, player in zip(entrants, players, strict=True)]
    work.field.add(entries)
    for before in earlier.values():
        for entry in before:
            entry.replaced = True
    _take_the_money(work, entries, entrants, body.tender)
    work.approve_sale(body.reason)
    named = [(entry, e.table, e.seat) for entry, e in zip(entries, entrants, strict=True) if e.table]
    _seat_as_named(work, named)
    to_draw = [entry for entry, entrant in zip(entries, entrants, strict=True) if not entrant.table]
    seat_or_queue(
        work, to_draw, [earlier[e.player_id][-1].out_table if e.player_id in earlier else None for e in to_draw]
    )
    work.read |= {"bounty-pool", *(f"field:{name}" for name in ("to_play_for", *SET_BY_THE_FIRST_ENTRY))}
    work.job.reply |= {"entries": [entry.pk for entry in entries], "skipped": len(body.players) - len(entries)}
    work.job.reply["warnings"] = warnings(entrants, entries)
    work.job.reply["receipts"] = [line.receipt for line in work.till.lines]
    _say(work, entries, len(body.players) - len(entries))


def _require_open(work: Work, more: int) -> None:
    if not work.tournament.takes_entries(work.now):
        raise Refusal("registration_closed", _("Registration is closed. The director can reopen it."))
    if work.tournament.flight_of_id and work.main.status != "registering":
        raise Refusal("already_started", _("%(name)s has started without this flight.") % {"name": work.main.name})
    require_pool_open(work)
    if work.main.envelopes:
        raise Refusal("envelopes_filled", _("The mystery envelopes are filled, so there can be no more entries."))
    if work.tournament.entry_count + more > MOST_ENTRIES:
        raise Refusal("field_full", _("A tournament takes up to %(most)d entries.") % {"most": MOST_ENTRIES})


def _entry(work: Work, entrant: Entrant, player: Player) -> Entry:
    tournament = work.tournament
    return Entry(
        tournament=tournament,
        player=player,
        name=entrant.name or player.name,
        anonymous=entrant.anonymous or player.anonymous,
        status=Entry.PLAYING,
        stack=entrant.stack,
        bounty=0 if tournament.bounty_kind == "mystery" else tournament.bounty,
    )


def _take_the_money(work: Work, entries: Sequence[Entry], entrants: Sequence[Entrant], tender: str) -> None:
    tournament = work.tournament
    parts = {
        "pool": tournament.buy_in,
        "fee": tournament.fee,
        "staff": tournament.staff_share,
        "bounty": tournament.bounty,
    }
    for entry, entrant in zip(entries, entrants, strict=True):
        ticket = entrant.ticket and _ticket(work, entrant.ticket, sum(parts.values()))
        chips = entrant.stack or tournament.starting_stack
        work.till.ring_up("entry", entry, "ticket" if ticket else tender, ticket or "", chips=chips, **parts)


def _ticket(work: Work, typed: str, price: int) -> str:
    code = as_issued(typed)
    spent = ticket_is_spent(code) or any(line.ticket == code for line in work.till.lines)
    won = Line.objects.filter(ticket=code, kind="payout", reversal=None).select_related("tournament").first()
    if won is None or not code:
        raise Missing("no_such_ticket", _("There is no ticket %(code)s.") % {"code": typed})
    if spent:
        raise Refusal("ticket_used", _("Ticket %(code)s has been used.") % {"code": typed})
    if (-won.payout, won.tournament.currency) != (price, work.tournament.currency):
        sentence = _("That ticket is for a seat of another price. An entry here costs %(price)s.")
        raise Refusal("ticket_value", sentence % {"price": work.money(price)})
    return code


def _seat_as_named(work: Work, named: Sequence[tuple[Entry, int, int | None]]) -> None:
    tables = {table for _entry, table, _seat in named}
    work.floor.load(tables)
    work.floor.open([table for table in sorted(tables) if not ((felt := work.floor.find(table)) and felt.open)])
    for entry, table, seat in sorted(named, key=lambda wish: wish[2] is None):
        send_to(work, table, Sitter(entry.pk, None), seat)


def _say(work: Work, entries: Sequence[Entry], skipped: int) -> None:
    if len(entries) == 1 and entries[0].status == Entry.ALTERNATE:
        work.say(_("%(name)s registered as an alternate."), name=entries[0].name)
    elif len(entries) == 1:
        work.say(_("%(name)s registered: table %(table)d, seat %(seat)d."), **where(work, entries[0]))
    else:
        work.say(_("Registered %(count)d players."), count=len(entries))
    if skipped:
        sentence = ngettext("%(count)d had entered already.", "%(count)d had entered already.", skipped)
        work.summary += " " + sentence % {"count": skipped}


@command("registration", LIVE)
def registration(work: Work, body: Registration) -> None:
    """Closes registration, reopens it, or leaves it to the level."""
    work.tournament.registration, work.summary = {
        True: ("open", _("Registration is open.")),
        False: ("closed", _("Registration is closed.")),
        None: ("by_level", _("Registration closes by the level.")),
    }[body.open]
