"""The whole site as one ASGI application."""

import os
from typing import Any

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from tournament.site.tuning.request_threads import PooledHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.site.settings")
django.setup(set_prefix=False)

from tournament.live.hub import hub  # noqa: E402 (models load only once Django is set up)
from tournament.live.sockets import router  # noqa: E402

_static: Any = ServeStaticASGI(
    PooledHandler(threads=32),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    allow_all_origins=False,
    immutable_file_test=lambda path, url: True,
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] not in ("http", "websocket"):
        raise ValueError(f"No {scope['type']} events here")
    hub()  # a process with no sockets still passes its hints on
    await (router if scope["type"] == "websocket" else _static)(scope, receive, send)
