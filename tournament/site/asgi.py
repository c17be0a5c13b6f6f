"""The whole site as one ASGI application."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.site.settings")
django.setup(set_prefix=False)

from tournament.live.hub import hub  # noqa: E402 (models load only once Django is set up)
from tournament.live.sockets import router  # noqa: E402
from tournament.site.priorities import Priorities  # noqa: E402

_requests = Priorities()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] not in ("http", "websocket"):
        raise ValueError(f"No {scope['type']} events here")
    hub()  # a process with no sockets still passes its hints on
    await (router if scope["type"] == "websocket" else _requests)(scope, receive, send)
