"""The decorators that declare commands. Routes, roles, OpenAPI and the log's filters all follow from them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from inspect import getdoc
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from tournament.access.roles import Roles
from tournament.engine.bodies import Body
from tournament.models.tournament import Status

# A handler takes the context or the changes, and its body. It returns None or a TypedDict of what it adds to the reply.
# If the reply must show what has been stored, it returns a function that makes the TypedDict.
_Handler = TypeVar("_Handler", bound=Callable[..., Any])

BEFORE: tuple[Status, ...] = ("registering",)
RUNNING: tuple[Status, ...] = ("running",)
OVER: tuple[Status, ...] = ("finished",)
LIVE = BEFORE + RUNNING
ALWAYS: tuple[Status, ...] = (*LIVE, *OVER, "cancelled")


class InLog(Enum):
    """Where a command's events are shown."""

    EVERYWHERE = auto()
    LOG_PAGE = auto()  # but not among the floor's latest few
    ON_REQUEST = auto()  # only to a reader who asks for dealt hands
    NOWHERE = auto()  # no event is stored; for the venue's commands only


@dataclass(frozen=True)
class Command:
    name: str
    handler: Callable[[Any, Any], Any]
    body: type[Body]
    reply: type | None
    description: str
    roles: Roles
    path: str | None  # None if only the server itself may send it
    statuses: Collection[Status] | None = None  # None for a command of the venue
    undoable: bool = False
    on_board: bool = True
    bulk: bool = False
    in_log: InLog = InLog.EVERYWHERE
    secret: str | None = None
    repeatable: bool = False


COMMANDS: dict[str, Command] = {}  # filled as Django starts, by tournament/apps.py


def command(
    name: str,
    roles: Roles,
    statuses: Collection[Status],
    *,
    undoable: bool = True,
    on_board: bool = True,
    bulk: bool = False,
    in_log: InLog = InLog.EVERYWHERE,
) -> Callable[[_Handler], _Handler]:
    """Declares a command of one tournament.

    The views of the tables and entries that it changes are rebuilt. So is the public board, unless `on_board` is false.
    A `bulk` command may change a whole field. It is rehearsed, so it must write only through `tables.prepared`.
    """
    path = f"/tournaments/{{int:id}}/{name}"
    options: dict[str, Any] = {"undoable": undoable, "on_board": on_board, "bulk": bulk, "in_log": in_log}
    return partial(_register, name, roles, path, statuses=statuses, **options)


def venue_command(
    name: str,
    roles: Roles,
    path: str | None,
    *,
    in_log: InLog = InLog.EVERYWHERE,
    secret: str | None = None,
    repeatable: bool = False,
) -> Callable[[_Handler], _Handler]:
    """Declares a command that belongs to no one tournament. The reply's `secret` field is sent once, and not stored.

    A `repeatable` command that finds its work done succeeds, and records nothing.
    """
    return partial(_register, name, roles, path, in_log=in_log, secret=secret, repeatable=repeatable)


def _register(name: str, roles: Roles, path: str | None, handler: _Handler, **options: Any) -> _Handler:
    if name in COMMANDS:
        raise ValueError(f"Two commands are called {name}.")
    hints = get_type_hints(handler)
    reply = hints["return"]
    if get_origin(reply) is Callable:
        reply = get_args(reply)[-1]
    if reply is NoneType:
        reply = None
    COMMANDS[name] = Command(name, handler, hints["body"], reply, getdoc(handler) or "", roles, path, **options)
    return handler


def logged(*places: InLog) -> list[str]:
    """Returns the names of the commands that are declared with one of these."""
    return [command.name for command in COMMANDS.values() if command.in_log in places]
