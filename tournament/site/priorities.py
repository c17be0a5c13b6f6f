"""Decides who waits for whom. Tablets and staff have the pool of threads, and the public has its line."""

import asyncio
import io
import random
import re
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournament.live.giving_way import serving_a_tap
from tournament.refusal import Unavailable
from tournament.site import static_files
from tournament.site.failures import refused
from tournament.site.public_line import PublicLine
from tournament.site.tuning.request_threads import PooledHandler

PUBLIC_PATHS = ("/t/", "/api/v1/public/", "/static/")
_COMMAND = re.compile(r"/api/v1/tournaments/0*(\d+)/")
_THREADS = 32
_THREADS_A_TOURNAMENT = 4  # its commands run one at a time, so more would only wait, and leave none for other events
_SHAPE_A_REPLY = {b"host", b"accept-encoding", b"accept-language", b"x-forwarded-proto"}  # of the request's headers


def come_back(path: str) -> HttpResponse:
    """Turns a spectator away. Each is told another time, so that a crowd does not come back together."""
    busy = Unavailable("busy", _("The server is busy. Try again in a moment."))
    return refused(busy, path, retry_after=random.randint(2, 8))


class Priorities:
    def __init__(self) -> None:
        self._django = PooledHandler(_THREADS)
        self._public = PublicLine()
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]
        reads = scope["method"] in ("GET", "HEAD")
        if reads and path in static_files.FILES:
            await static_files.send_file(scope, send)
        elif path.startswith(PUBLIC_PATHS):
            await self._for_the_public(scope, send)
        elif not reads and (command := _COMMAND.match(path)):
            async with self._turns.setdefault(command[1], asyncio.Semaphore(_THREADS_A_TOURNAMENT)):
                with serving_a_tap():
                    await self._django(scope, receive, send)
        else:
            await self._django(scope, receive, send)

    async def _for_the_public(self, scope: dict[str, Any], send: Any) -> None:
        """A public reply depends on no body and no cookie, so those are left out and the reply can be shared."""
        headers = tuple(header for header in scope["headers"] if header[0] in _SHAPE_A_REPLY)
        key = scope["method"], scope["path"], scope["query_string"], headers
        respond = partial(self._django.respond, scope | {"headers": headers}, io.BytesIO())
        response = await self._public.ask((scope.get("client") or [""])[0], key, respond)
        await self._django.send_response(response or come_back(scope["path"]), send)
