"""Reversing one command as a whole, by a new event."""

from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables import values
from tournament.access.roles import EVERYONE
from tournament.actions.shared.pool import require_pool_open
from tournament.engine import keys, permissions
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.journal import Recorded
from tournament.engine.registry import ALWAYS, COMMANDS, command
from tournament.engine.table_changes import TableChanges
from tournament.inputs import Id, Note
from tournament.models import Entry, Event, Line, Role
from tournament.queries.log import summaries
from tournament.refusal import Forbidden, Missing, Refusal
from tournament.wording.facts import Fact

_UNDONE = Fact("undone", gettext_lazy("Undone: %(undone)s"))


class Undo(Body):
    version: Id
    reason: Note = ""


@command("undo", EVERYONE, ALWAYS, undoable=False, bulk=True)
def undo(changes: TournamentChanges, body: Undo) -> None:
    """Reverses the command that made a version, or is refused with `blocked_by`, the version in the way."""
    events = Event.objects.filter(tournament=changes.tournament)
    event = events.filter(version=body.version).first()
    if event is None:
        raise Missing("no_such_version", _("Nothing was done under that version."))
    lines = list(Line.objects.filter(tournament=changes.tournament, version=event.version).order_by("pk"))
    _require_the_right(changes, event, takes_money=any(line.amount for line in lines))
    if not event.undoable:
        raise Refusal(
            "cannot_be_undone", _("This cannot be undone: %(what)s") % {"what": _summary(changes, event.version)}
        )
    if events.filter(undoes=event.version).exists():
        raise Refusal("already_undone", _("That has been undone already."))
    if later := _in_the_way(event):
        sentence = _("Undo this first, or use a correction: %(what)s") % {"what": _summary(changes, later)}
        raise Refusal("blocked", sentence, blocked_by=later)
    if any(line.pool for line in lines) and not changes.tournament.cancelled:  # a cancelled final takes its fund again
        require_pool_open(changes)
    _put_back(changes, Recorded.read(event.changes))
    for line in lines:
        changes.ledger.reverse(line, body.reason or _("Undone"))
    changes.undoes = event.version
    changes.reason = body.reason
    changes.record(_UNDONE(undone=event.version))


def _summary(changes: TournamentChanges, version: int) -> str:
    return summaries(changes.tournament, [version])[version]


def _require_the_right(changes: TournamentChanges, event: Event, *, takes_money: bool) -> None:
    changes.require_own_table(changes.caller.table)
    if changes.by_tablet:
        own = Event.objects.filter(tournament=changes.tournament, caller=changes.caller.key, version__gt=event.version)
        if event.caller != changes.caller.key or own.exclude(command__in=("call", "close-call")).exists():
            raise Forbidden("not_your_tap", _("A dealer can undo only their own last tap. Call the floor."))
    if event.command in COMMANDS:
        permissions.require(changes.caller, event.command)
    if (event.drew or takes_money) and changes.caller.role != Role.DIRECTOR:
        raise Forbidden("director_only", _("Only a director can undo a draw or a payment."))


def _in_the_way(event: Event) -> int | None:
    """Returns the latest version that still stands and used what this event changed, or changed what it used."""
    wrote = set(event.wrote.split())
    used = wrote | set(event.read.split())
    later = Event.objects.filter(tournament=event.tournament_id, version__gt=event.version).order_by("-version")
    undone = set()
    for version, undoes, its_wrote, its_read in later.values_list("version", "undoes", "wrote", "read"):
        changed = set(its_wrote.split())
        if undoes:
            undone.add(undoes)
        elif changed and version not in undone:
            blocks_anything = event.command == "start" or keys.EVERYTHING in changed
            if blocks_anything or changed & used or wrote & set(its_read.split()):
                return version
    return None


def _put_back(changes: TournamentChanges, recorded: Recorded) -> None:
    _put_the_tables_back(changes.tables, recorded)
    entries = changes.entries.load(recorded.entries)
    for pk, change in recorded.entries.items():
        vars(entries[pk]).update(change.was)
    vars(changes.tournament).update(recorded.tournament.was)
    _require_it_can_be_true(changes, entries)


def _put_the_tables_back(tables: TableChanges, recorded: Recorded) -> None:
    """Stands the moved players up, puts the tables back, and only then seats the players where they were."""
    tables.load({*recorded.tables, *(place["table"] for seat in recorded.seats.values() for place in seat if place)})
    for entry, seat in recorded.seats.items():
        if seat.became:
            tables.put(tables.table(seat.became["table"]).without(entry))
    for number, change in recorded.tables.items():
        if felt := tables.find(number):
            if change.was.get("open") and not felt.open:
                tables.require_free(number)
                felt = replace(felt, tablet=number in tables.tablets)
            tables.put(values.table_with(felt, change.was))
    for entry, seat in recorded.seats.items():
        if seat.was:
            tables.put(tables.table(seat.was["table"]).with_player(values.sitter(entry, seat.was)))


def _require_it_can_be_true(changes: TournamentChanges, entries: Mapping[int, Entry]) -> None:
    """Refuses an undo that would overfill a table, use a blocked seat, or leave too few players."""
    for felt in changes.tables.changed():
        if len(felt.players) > len(felt.ring.seats):
            raise Refusal("table_full", _("Table %(table)d has filled up since.") % {"table": felt.number})
        if seats := [p.seat for p in felt.players if p.seat in felt.blocked]:
            sentence = _("Seat %(seat)d at table %(table)d has been blocked since.")
            raise Refusal("seat_blocked", sentence % {"seat": seats[0], "table": felt.number})
    changes.entries.recount()
    cancels = any(entry.status == Entry.CANCELLED for entry in entries.values())
    fewest = 1 if changes.tournament.waits_for_entries(changes.now) else 2
    if cancels and changes.tournament.started_at is not None and changes.tournament.players_left < fewest:
        raise Refusal("too_few_players", _("That would leave fewer than two players in a tournament that has started."))
