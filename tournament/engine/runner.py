"""The one write path. Every change, from any screen or program, passes through `run`."""

import hashlib
import logging
import threading
from collections.abc import Callable, Collection
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from rules.money.refusal import Impossible
from tables.prepared import insert, prepared_objects
from tournament import instants
from tournament.access import roles
from tournament.access.callers import Caller, the_server
from tournament.engine.bodies import Body
from tournament.engine.context import CommandContext, TournamentChanges
from tournament.engine.journal import record
from tournament.engine.registry import Command, commands
from tournament.engine.settling import settle
from tournament.engine.writing import stuck_tournaments, writing
from tournament.inputs import LARGEST_TOTAL
from tournament.models import Receipt, Role, Tournament, Venue
from tournament.queries.reader import TournamentReader, no_such_tournament
from tournament.refusal import Forbidden, Malformed, Refusal
from tournament.views.event.floor import state
from tournament.wording.impossible import impossible

_log = logging.getLogger(__name__)
_receipts = prepared_objects(Receipt, lambda caller, key: Receipt.objects.filter(caller=caller, key=key))

listeners: list[Callable[[Collection[int]], None]] = []  # told which tournaments have changed, after the commit
under_way: set[int] = set()  # the threads that are running a command


def run(name: str, caller: Caller, body: Body, tournament: int | None = None, key: str | None = None) -> dict[str, Any]:
    under_way.add(threading.get_ident())
    try:
        with writing(tournament):
            return _run(commands()[name], caller, body, tournament, key)
    except IntegrityError as clash:  # two tournaments, under their own locks, reached for one thing
        _log.warning("%s met a constraint: %s", name, clash)
        raise Refusal("clash", _("Someone else changed that at the same moment. Look again, then retry.")) from clash
    finally:
        under_way.discard(threading.get_ident())


def perform(name: str, caller: Caller, tournament: int | None = None, /, **fields: object) -> dict[str, Any]:
    """For callers inside the server."""
    return run(name, caller, commands()[name].body.model_validate(fields), tournament)


def try_a_write() -> None:
    """Raises the database's error if a command could not be stored now."""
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


def _run(command: Command, caller: Caller, body: Body, tournament: int | None, key: str | None) -> dict[str, Any]:
    context = CommandContext(caller)
    changes = _lock(context, tournament)
    request = hashlib.sha256(f"{command.name} {tournament} {body.model_dump_json(exclude_unset=True)}".encode())
    if key is not None and (known := next(iter(_receipts(caller.key, key)), None)):
        if known.request != request.hexdigest():
            raise Refusal("key_reused", _("That idempotency key was used for another request."))
        return dict(known.reply)
    roles.require(caller, command.name)
    if changes:
        _admit(command, changes, body)
    try:
        command.handler(changes or context, body)
    except Impossible as why:
        raise Malformed(why.code, impossible(why, changes.tournament if changes else None)) from why
    assert not (changes and changes.by_tablet) or changes.checked_own_table, f"{command.name} must call own_table"
    reply = _finish(command, context, changes)
    if key is not None:
        insert(Receipt, [{"caller": caller.key, "key": key, "request": request.hexdigest(), "reply": reply}])
    return reply | context.secrets


def _lock(context: CommandContext, tournament: int | None) -> TournamentChanges | None:
    if tournament is None:
        Venue.objects.select_for_update(no_key=True).only("pk").get_or_create(pk=1)
        return None
    if not 0 < tournament <= LARGEST_TOTAL:
        raise no_such_tournament()
    return context.on(tournament)


def _admit(command: Command, changes: TournamentChanges, body: Body) -> None:
    tournament = changes.tournament
    if not changes.caller.works_at(tournament):
        raise Forbidden("not_your_table", _("This tablet belongs to another tournament."))
    if body.epoch not in (None, tournament.epoch):
        raise Refusal("wrong_epoch", _("The data has been restored from a backup since. Look again, then retry."))
    if tournament.status not in (command.statuses or ()):
        code, sentence = {
            "registering": ("not_started", _("The tournament has not started.")),
            "running": ("already_started", _("The tournament has already started.")),
            "finished": ("finished", _("The tournament is over.")),
        }[tournament.status]
        raise Refusal(code, sentence)


def _finish(command: Command, context: CommandContext, asked: TournamentChanges | None) -> dict[str, Any]:
    changed = [changes for changes in context.changes.values() if changes.summary]
    undoable = command.undoable and len(changed) == 1
    for changes in changed:
        settle(changes)
        record(changes, command.name, undoable=undoable)
    transaction.on_commit(lambda: _publish([changes.tournament.pk for changes in changed]), robust=True)
    if context.shows_state_of:
        return state(TournamentReader(context.shows_state_of.tournament, context.now))
    if asked is None:
        return context.reply
    tournament, needs_a_director = asked.tournament, asked.drew or any(line.amount for line in asked.ledger.lines)
    return context.reply | {
        "epoch": tournament.epoch,
        "version": tournament.version,
        "summary": asked.summary,
        "undoable": undoable and (context.caller.role == Role.DIRECTOR or not needs_a_director),
    }


def _publish(tournaments: Collection[int]) -> None:
    for listener in listeners:
        listener(tournaments)
