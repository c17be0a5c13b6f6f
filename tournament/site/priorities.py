"""Decides who waits for whom. Tablets and staff have the pool of threads, and the public has its line."""

import asyncio
import io
import random
import re
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from django.http import HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from tournament.live.giving_way import serving_a_tap
from tournament.refusal import TooLarge, Unavailable
from tournament.site import static_files
from tournament.site.failures import refused
from tournament.site.public_line import PublicLine
from tournament.site.tuning.request_threads import PooledHandler

PUBLIC_PATHS = ("/t/", "/api/v1/public/", "/static/")
PUBLIC_WRITES = "/api/v1/public/"
_OF_A_LEAGUE = re.compile(r"/(t|api/v1/public)/leagues")
_LARGEST_PUBLIC_BODY = 2048  # bytes; the longest name fits, however it is escaped
_COMMAND = re.compile(r"/api/v1/tournaments/0*(\d+)/")
_THREADS = 32
_THREADS_A_TOURNAMENT = 4  # its commands run one at a time, so more would only wait, and leave none for other events
_SHAPE_A_REPLY = {b"host", b"accept-encoding", b"accept-language", b"x-forwarded-proto"}  # of the request's headers
_DESCRIBE_A_BODY = {b"content-type", b"content-length"}


def come_back(path: str) -> HttpResponse:
    """Turns a spectator away. Each is told another time, so that a crowd does not come back together."""
    busy = Unavailable("busy", _("The server is busy. Try again in a moment."))
    return refused(busy, path, retry_after=random.randint(2, 8))


class Priorities:
    def __init__(self) -> None:
        self._django = PooledHandler(_THREADS)
        self._public = PublicLine()
        self._standings = PublicLine()  # apart, since a long season's first reading takes seconds
        self._public_writes = PublicLine()  # apart, since a write may wait for a lock
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]
        reads = scope["method"] in ("GET", "HEAD")
        if reads and path in static_files.FILES:
            await static_files.send_file(scope, send)
        elif scope["method"] == "POST" and path.startswith(PUBLIC_WRITES):
            await self._from_the_public(scope, receive, send)
        elif path.startswith(PUBLIC_PATHS):
            await self._for_the_public(scope, send)
        elif not reads and (command := _COMMAND.match(path)):
            async with self._turns.setdefault(command[1], asyncio.Semaphore(_THREADS_A_TOURNAMENT)):
                with serving_a_tap():
                    await self._django(scope, receive, send)
        else:
            await self._django(scope, receive, send)

    async def _for_the_public(self, scope: dict[str, Any], send: Any) -> None:
        """A public read depends on no body and no cookie, so those are left out and the reply can be shared."""
        headers = tuple(header for header in scope["headers"] if header[0] in _SHAPE_A_REPLY)
        key = scope["method"], scope["path"], scope["query_string"], headers
        respond = partial(self._django.respond, scope | {"headers": headers}, io.BytesIO())
        line = self._standings if _OF_A_LEAGUE.match(scope["path"]) else self._public
        response = await line.ask(_device(scope), key, respond)
        await self._django.send_response(response or come_back(scope["path"]), send)

    async def _from_the_public(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """A write has a small body and no cookie. Its reply is its own, and they run one at a time, between taps."""
        body = (await receive()).get("body", b"")  # Daphne has it all by now, and hands it over in far larger parts
        response: HttpResponseBase | None
        if len(body) > _LARGEST_PUBLIC_BODY:
            response = refused(TooLarge("too_large", _("That is larger than 2 KB.")), scope["path"])
        else:
            headers = [header for header in scope["headers"] if header[0] in _SHAPE_A_REPLY | _DESCRIBE_A_BODY]
            respond = partial(self._django.respond, scope | {"headers": headers}, io.BytesIO(body))
            response = await self._public_writes.ask(_device(scope), object(), respond)
        await self._django.send_response(response or come_back(scope["path"]), send)


def _device(scope: dict[str, Any]) -> str:
    return str((scope.get("client") or [""])[0])
