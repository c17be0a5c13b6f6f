"""A route for each command."""

import time
from collections.abc import Callable
from typing import Annotated, Any

from django.contrib.auth import get_user, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from ninja import Header, Router
from prometheus_client import Histogram

from tournament.api.base import REFUSALS, caller_of, reply
from tournament.engine.bodies import Body
from tournament.engine.registry import Command, commands
from tournament.engine.runner import run
from tournament.models import Staff
from tournament.refusal import Refusal
from tournament.views.shapes import DoneView, Json, StateView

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


def _view(command: Command) -> Callable[..., HttpResponse]:
    def in_a_tournament(request: HttpRequest, id: int, body: Any, key: _Key = None) -> HttpResponse:
        return _measured(command, request, body, id, key)

    def in_the_venue(request: HttpRequest, body: Any, key: _Key = None) -> HttpResponse:
        return _measured(command, request, body, None, key)

    def staying_logged_in(request: HttpRequest, body: Any, key: _Key = None) -> HttpResponse:
        """A new password ends every log-in but the one that it was set from."""
        own = body.password and caller_of(request).key == f"staff:{body.staff}"
        me = get_user(request) if own else None
        response = _measured(command, request, body, None, key)
        if isinstance(me, Staff):
            me.refresh_from_db()
            request.user = me
            update_session_auth_hash(request, me)
        return response

    view: Callable[..., HttpResponse] = in_the_venue if command.statuses is None else in_a_tournament
    if command.name == "staff":
        view = staying_logged_in
    view.__annotations__["body"] = command.body
    return view


for _command in commands().values():
    if _command.path:
        _done = StateView if _command.name == "create" else Json if _command.statuses is None else DoneView
        router.add_api_operation(
            _command.path,
            ["POST"],
            _view(_command),
            response={200: _done, **REFUSALS},
            operation_id=_command.name,
            summary=_command.name,
            description=_command.description,
        )
