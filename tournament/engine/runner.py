"""The one write path. Every change, from any screen or program, passes through `run`."""

import hashlib
import logging
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from rules.money.refusal import Impossible
from tables.prepared import insert, prepared_objects
from tournament import duty, instants
from tournament.access.callers import Caller, the_server
from tournament.engine import journal, permissions
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.registry import COMMANDS, Command, InLog
from tournament.engine.rehearsal import rehearsed
from tournament.engine.settling import settle
from tournament.engine.writing import stuck_tournaments, writing
from tournament.inputs import LARGEST_TOTAL
from tournament.models import Loss, Role, StoredReply, Tournament, Venue
from tournament.queries.log import glossary_for
from tournament.queries.reader import no_such_tournament
from tournament.refusal import Forbidden, Malformed, Refusal
from tournament.wording.facts import sentences
from tournament.wording.impossible import impossible

Reply = dict[str, Any]  # of the type that its command declares

_log = logging.getLogger(__name__)
_stored_replies = prepared_objects(StoredReply, lambda caller, key: StoredReply.objects.filter(caller=caller, key=key))

listeners: list[Callable[[Collection[int]], None]] = []  # told which tournaments have changed, after the commit


class DoneView(TypedDict):
    """What every command of a tournament replies with."""

    epoch: str
    version: int
    summary: str
    undoable: bool


class _Outcome(NamedTuple):
    reply: Reply
    changed: list[int] | None  # the tournaments with a new event; None if no log has one


class Unrecorded(Exception):
    """A fault in a handler: it recorded no fact, so its changes would be missing from the log."""


def run(name: str, caller: Caller, body: Body, tournament: int | None = None, key: str | None = None) -> Reply:
    """Runs a command in one transaction, and returns its reply. `key` is its idempotency key."""
    command = COMMANDS[name]
    work = partial(_run, command, caller, body, tournament, key)
    if permissions.may(caller, name):
        body.prepare()
    try:
        if tournament is not None and command.bulk and not body.is_small() and connection.vendor == "sqlite":
            outcome = rehearsed(tournament, work)
        else:
            with writing(tournament):
                outcome = work()
        if outcome.changed is not None:
            transaction.on_commit(partial(_publish, outcome.changed), robust=True)
        return outcome.reply
    except IntegrityError as clash:  # two tournaments, under their own locks, reached for one thing
        _log.warning("%s met a constraint: %s", name, clash)
        raise Refusal("clash", _("Someone else changed that at the same moment. Look again, then retry.")) from clash


def perform(name: str, caller: Caller, tournament: int | None = None, /, **fields: object) -> Reply:
    """Runs a command from inside the server, with its body given as keywords."""
    return run(name, caller, COMMANDS[name].body.model_validate(fields), tournament)


def try_a_write() -> None:
    """Raises the database's error if a command could not be stored now."""
    duty.require_serving()
    wait_for_commands()


def wait_for_commands() -> None:
    """Returns once each command that holds a lock now has ended."""
    with writing(None):
        Venue.objects.update(checked_at=instants.now())
    if connection.vendor == "postgresql":
        for tournament in _locked_now() | stuck_tournaments():
            with writing(tournament):  # one at a time, so that the wait for one holds up no other
                CommandContext(the_server("Health check")).lock([tournament])


def _locked_now() -> set[int]:
    live = Tournament.objects.filter(finished_at=None).values_list("pk", flat=True)
    with transaction.atomic():
        return set(live) - set(live.select_for_update(no_key=True, skip_locked=True))


def _run(command: Command, caller: Caller, body: Body, tournament: int | None, key: str | None) -> _Outcome:
    context = CommandContext(caller)
    try:
        return _run_in(context, command, body, tournament, key)
    finally:
        context.changes.clear()  # they refer to each other, so a bulk command's rows would stay until a full sweep


def _run_in(context: CommandContext, command: Command, body: Body, tournament: int | None, key: str | None) -> _Outcome:
    caller = context.caller
    changes = _lock(context, tournament)
    if body.epoch and changes and body.epoch != changes.tournament.epoch:
        duty.hear_an_epoch(body.epoch)
    duty.require_serving()  # under the lock, so that a hand-over can wait for those that got past
    sent = f"{command.name} {tournament} {body.model_dump_json(exclude_unset=True)}"
    request = hashlib.sha256(sent.encode()).hexdigest()
    if key is not None and (known := _stored_replies(caller.key, key)):
        if known[0].request != request:
            raise Refusal("key_reused", _("That idempotency key was used for another request."))
        return _Outcome(dict(known[0].reply), None)
    permissions.require(caller, command.name)
    if changes:
        _admit(command, changes, body)
    try:
        result = command.handler(changes or context, body)
    except Impossible as why:
        raise Malformed(why.code, impossible(why, changes.tournament if changes else None)) from why
    _check_the_handler(command, context, changes)
    undoable = _store(command, context)
    reply = dict((result() if callable(result) else result) or {})
    if changes:
        reply |= _done(changes, undoable=undoable)
    if key is not None:
        kept = {name: value for name, value in reply.items() if name != command.secret}
        insert(StoredReply, [{"caller": caller.key, "key": key, "request": request, "reply": kept}])
    changed = [pk for pk, changes in context.changes.items() if changes.facts]
    return _Outcome(reply, changed if changed or context.facts else None)


def _lock(context: CommandContext, tournament: int | None) -> TournamentChanges | None:
    if tournament is None:
        Venue.objects.select_for_update(no_key=True).only("pk").get_or_create(pk=1)
        return None
    if not 0 < tournament <= LARGEST_TOTAL:
        raise no_such_tournament()
    return context.on(tournament)


def _admit(command: Command, changes: TournamentChanges, body: Body) -> None:
    """Refuses a command from another tournament's tablet, from another epoch, or in the wrong status."""
    tournament = changes.tournament
    if not changes.caller.works_at(tournament):
        raise Forbidden("not_your_table", _("This tablet belongs to another tournament."))
    if body.epoch not in (None, tournament.epoch):
        raise _wrong_epoch(tournament, body.epoch)
    if tournament.status not in (command.statuses or ()):
        code, sentence = {
            "registering": ("not_started", _("The tournament has not started.")),
            "running": ("already_started", _("The tournament has already started.")),
            "finished": ("finished", _("The tournament is over.")),
            "cancelled": ("cancelled", _("The tournament was cancelled.")),
        }[tournament.status]
        raise Refusal(code, sentence)


def _wrong_epoch(tournament: Tournament, sent: str | None) -> Refusal:
    """If only take-overs have come since the sender's epoch, the refusal says where the copy of that one ended."""
    for loss in Loss.objects.order_by("-pk"):
        if loss.cause != Loss.TAKE_OVER:
            break
        pairs = loss.versions.get(str(tournament.pk), [])
        if (version := dict(zip(pairs[::2], pairs[1::2], strict=True)).get(sent)) is not None:
            sentence = _("The standby has taken over since. Look again, then retry.")
            return Refusal("wrong_epoch", sentence, taken_over={"epoch": tournament.epoch, "version": version})
    return Refusal("wrong_epoch", _("The data has been restored from a backup since. Look again, then retry."))


def _check_the_handler(command: Command, context: CommandContext, asked: TournamentChanges | None) -> None:
    """Raises, and so rolls everything back, if the handler has left out something that every handler must do."""
    if asked and asked.by_tablet:
        assert asked.checked_own_table, f"{command.name} must call require_own_table"
    if not (asked or context).facts and command.in_log != InLog.NOWHERE and not command.repeatable:
        raise Unrecorded(f"{command.name} recorded no fact")
    for pk, changes in context.changes.items():
        if not changes.facts and not changes.is_empty():
            raise Unrecorded(f"{command.name} changed tournament {pk} and recorded no fact there")


def _store(command: Command, context: CommandContext) -> bool:
    """Stores an event in each log that has facts, and returns whether the command can be undone."""
    changed = [changes for changes in context.changes.values() if changes.facts]
    undoable = command.undoable and len(changed) == 1 and not changed[0].final
    for changes in changed:
        if changes.was["finished_at"] is None or not changes.is_empty():  # a rename can touch years of past events
            settle(changes)
        journal.store_event(changes, command.name, undoable=undoable)
    if context.facts:
        journal.store_venue_event(context, command.name)
    return undoable


def _done(changes: TournamentChanges, *, undoable: bool) -> DoneView:
    tournament = changes.tournament
    needs_a_director = changes.drew or any(line.amount for line in changes.ledger.lines)
    glossary = glossary_for(changes.facts, tournament, changes.entries.names)
    return {
        "epoch": tournament.epoch,
        "version": tournament.version,
        "summary": sentences(changes.facts, changes.caller.name, glossary),
        "undoable": undoable and (changes.caller.role == Role.DIRECTOR or not needs_a_director),
    }


def _publish(tournaments: Collection[int]) -> None:
    for listener in listeners:
        listener(tournaments)
