"""The list of commands. The routes and their OpenAPI description are made from it."""

import pkgutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from inspect import getdoc, signature
from typing import Any, TypeVar

from tournament.engine.bodies import Body

_Handler = TypeVar("_Handler", bound=Callable[..., None])

BEFORE, RUNNING, OVER = ("registering",), ("running",), ("finished",)
LIVE = BEFORE + RUNNING
ALWAYS = LIVE + OVER


@dataclass(frozen=True)
class Command:
    name: str
    handler: Callable[[Any, Any], None]
    body: type[Body]
    description: str
    statuses: Collection[str] | None  # None for a command of the house, which belongs to no tournament
    undoable: bool
    path: str | None  # None for what only the server itself may ask for


_COMMANDS: dict[str, Command] = {}


def command(name: str, statuses: Collection[str], *, undoable: bool = True) -> Callable[[_Handler], _Handler]:
    return _register(name, statuses, undoable, f"/tournaments/{{int:id}}/{name}")


def venue_command(name: str, path: str | None) -> Callable[[_Handler], _Handler]:
    return _register(name, None, False, path)


def _register(
    name: str, statuses: Collection[str] | None, undoable: bool, path: str | None
) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        body = signature(handler).parameters["body"].annotation
        _COMMANDS[name] = Command(name, handler, body, getdoc(handler) or "", statuses, undoable, path)
        return handler

    return register


@cache
def commands() -> dict[str, Command]:
    actions = import_module("tournament.actions")
    for module in pkgutil.walk_packages(actions.__path__, f"{actions.__name__}."):
        import_module(module.name)
    return _COMMANDS
