"""Runs a whole request on one pool thread. Django's handler starts a thread for each, and switches to it many times."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import FileResponse
from django.http.response import HttpResponseBase

from tournament.live.giving_way import GivingWay


class PooledHandler(ASGIHandler):
    """A handler whose threads live on, and so keep their SQLite connections."""

    def __init__(self, threads: int) -> None:
        self.load_middleware(is_async=False)
        self._pool = ThreadPoolExecutor(threads, "request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        loop = asyncio.get_running_loop()
        response = await loop.run_in_executor(self._pool, copy_context().run, self.respond, scope, body)
        try:
            await self.send_response(response, send)
        finally:
            if response.streaming:
                self._pool.submit(response.close)

    def respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response: Any = self.get_response(request) if request else refusal
        if response.streaming:
            close_old_connections()  # here, since the response is closed on whichever thread is free
            if isinstance(response, FileResponse):
                response.block_size = self.chunk_size
            response.streaming_content = self._off_the_loop(iter(response))
        else:
            response.close()
        return response  # type: ignore[no-any-return]

    async def _off_the_loop(self, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        giving_way = GivingWay()
        while (chunk := await asyncio.get_running_loop().run_in_executor(self._pool, next, chunks, None)) is not None:
            yield chunk
            await giving_way.pause()
