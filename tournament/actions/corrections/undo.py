"""Reversing one command as a whole, by a new event."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from tables import values
from tournament.access import roles
from tournament.actions.shared.pool import require_pool_open
from tournament.engine.bodies import Body
from tournament.engine.context import TournamentChanges
from tournament.engine.registry import ALWAYS, command
from tournament.inputs import Id, Note
from tournament.models import Entry, Event, Line, Role
from tournament.refusal import Forbidden, Missing, Refusal


class Undo(Body):
    version: Id
    reason: Note = ""


@command("undo", ALWAYS, undoable=False)
def undo(changes: TournamentChanges, body: Undo) -> None:
    """Reverses the command that made a version, or is refused with `blocked_by`, the version in the way."""
    events = Event.objects.filter(tournament=changes.tournament)
    event = events.filter(version=body.version).first()
    if event is None:
        raise Missing("no_such_version", _("Nothing was done under that version."))
    lines = list(Line.objects.filter(tournament=changes.tournament, version=event.version).order_by("pk"))
    _require_the_right(changes, event, takes_money=any(line.amount for line in lines))
    if not event.undoable:
        raise Refusal("cannot_be_undone", _("This cannot be undone: %(what)s") % {"what": event.summary})
    if events.filter(undoes=event.version).exists():
        raise Refusal("already_undone", _("That has been undone already."))
    if later := _in_the_way(event):
        sentence = _("Undo this first, or use a correction: %(what)s") % {"what": later.summary}
        raise Refusal("blocked", sentence, blocked_by=later.version)
    if any(line.pool for line in lines):
        require_pool_open(changes)
    _put_back(changes, event.changes)
    for line in lines:
        changes.ledger.reverse(line, body.reason or _("Undone"))
    changes.undoes, changes.reason = event.version, body.reason
    changes.say(_("Undone: %(what)s"), what=event.summary)


def _require_the_right(changes: TournamentChanges, event: Event, *, takes_money: bool) -> None:
    changes.own_table(changes.caller.table)
    if changes.by_tablet:
        own = Event.objects.filter(tournament=changes.tournament, caller=changes.caller.key, version__gt=event.version)
        if event.caller != changes.caller.key or own.exclude(command__in=("call", "close-call")).exists():
            raise Forbidden("not_your_tap", _("A dealer can undo only their own last tap. Call the floor."))
    if event.command in roles.MAY:
        roles.require(changes.caller, event.command)
    if (event.drew or takes_money) and changes.caller.role != Role.DIRECTOR:
        raise Forbidden("director_only", _("Only a director can undo a draw or a payment."))


def _in_the_way(event: Event) -> Event | None:
    """The latest event that still stands and used what this one changed, or changed what it used."""
    wrote, read = set(event.wrote.split()), set(event.read.split())
    later = Event.objects.filter(tournament=event.tournament_id, version__gt=event.version)
    undone = set()
    for version, undoes, its_wrote, its_read in later.order_by("-version").values_list(
        "version", "undoes", "wrote", "read"
    ):
        if undoes:
            undone.add(undoes)
        elif version not in undone and (changed := set(its_wrote.split())):
            everything = event.command == "start" or "everything" in changed
            if everything or changed & wrote or changed & read or not wrote.isdisjoint(its_read.split()):
                return later.get(version=version)
    return None


def _put_back(changes: TournamentChanges, recorded: Mapping[str, Any]) -> None:
    floor, seats = changes.tables, {int(entry): pair for entry, pair in recorded.get("seats", {}).items()}
    tables = {int(number): was for number, (was, _now) in recorded.get("tables", {}).items()}
    floor.load({*tables, *(seat["table"] for pair in seats.values() for seat in pair if seat)})
    for entry, (_was, now) in seats.items():
        if now:
            floor.put(floor.table(now["table"]).without(entry))
    for number, was in tables.items():
        if felt := floor.find(number):
            if was.get("open") and not felt.open:
                floor.require_free(number)
                felt = replace(felt, tablet=number in floor.tablets)
            floor.put(values.table_with(felt, was))
    for entry, (was, _now) in seats.items():
        if was:
            floor.put(floor.table(was["table"]).with_player(values.sitter(entry, was)))
    entries = changes.entries.load([int(entry) for entry in recorded.get("entries", {})])
    for entry, (was, _now) in recorded.get("entries", {}).items():
        vars(entries[int(entry)]).update(was)
    if "tournament" in recorded:
        vars(changes.tournament).update(recorded["tournament"][0])
    _require_it_can_be_true(changes, entries)


def _require_it_can_be_true(changes: TournamentChanges, entries: Mapping[int, Entry]) -> None:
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
