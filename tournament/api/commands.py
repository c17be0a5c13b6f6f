"""Makes a route for each command."""

import time
from collections.abc import Callable
from functools import cache
from types import new_class
from typing import Annotated, Any

from django.contrib.auth import get_user, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from ninja import Header, Router
from prometheus_client import Histogram
from typing_extensions import TypedDict

from tournament.api.base import REFUSALS, caller_of, reply
from tournament.engine.bodies import Body
from tournament.engine.registry import COMMANDS, Command
from tournament.engine.runner import DoneView, run
from tournament.models import Staff
from tournament.refusal import Refusal

router = Router(tags=["Commands"])

_SECONDS = Histogram("deadbutton_command_seconds", "Time taken by commands", ["command", "outcome"])
_Key = Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=200, pattern=r"^[ -~]*$")]


def _measured(command: Command, request: HttpRequest, body: Body, id: int | None, key: str | None) -> HttpResponse:
    began, outcome = time.perf_counter(), "failed"
    try:
        done = run(command.name, caller_of(request), body, id, key)
        outcome = "done"
    except Refusal:
        outcome = "refused"
        raise
    finally:
        _SECONDS.labels(command.name, outcome).observe(time.perf_counter() - began)
    return reply(done)


def _keeping_the_log_in(command: Command, request: HttpRequest, body: Body, key: str | None) -> HttpResponse:
    """Runs a command that sets its sender's own password. That ends their other log-ins, but not this one."""
    me = get_user(request)  # now, since the session stops matching once the password has changed
    response = _measured(command, request, body, None, key)
    if isinstance(me, Staff):
        me.refresh_from_db()
        request.user = me
        update_session_auth_hash(request, me)
    return response


def _view(command: Command) -> Callable[..., HttpResponse]:
    def in_a_tournament(request: HttpRequest, id: int, body: Any, key: _Key = None) -> HttpResponse:
        return _measured(command, request, body, id, key)

    def in_the_venue(request: HttpRequest, body: Any, key: _Key = None) -> HttpResponse:
        if caller_of(request).key == f"staff:{body.sets_password_of()}":
            return _keeping_the_log_in(command, request, body, key)
        return _measured(command, request, body, None, key)

    view: Callable[..., HttpResponse] = in_the_venue if command.statuses is None else in_a_tournament
    view.__annotations__["body"] = command.body
    return view


class EmptyView(TypedDict):
    pass


@cache
def _with_the_usual_fields(reply: type) -> type:
    return new_class(f"{reply.__name__}View", (DoneView, reply))


def _reply_type(command: Command) -> type:
    if command.statuses is None:
        return command.reply or EmptyView
    return _with_the_usual_fields(command.reply) if command.reply else DoneView


for _command in COMMANDS.values():
    if _command.path:
        router.add_api_operation(
            _command.path,
            ["POST"],
            _view(_command),
            response={200: _reply_type(_command), **REFUSALS},
            operation_id=_command.name,
            summary=_command.name,
            description=_command.description,
        )
