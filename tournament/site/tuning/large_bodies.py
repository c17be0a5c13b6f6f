"""Refuses a body that is too large as it arrives. Daphne would read all of it before Django could refuse it."""

import json
from typing import Any

from daphne.server import Server  # before anything else of Twisted's, since it installs the reactor

# isort: split
from daphne.http_protocol import WebRequest
from django.conf import settings

from tournament.api.base import too_large

_DRAINED = 8  # times the largest body: so much is read and dropped, so that the sender hears the refusal


class _Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._parsePOSTFormSubmission = False  # Django does that, with its own limits
        self._received = 0
        self._largest = settings.LARGEST_BODY

    def gotLength(self, length: int | None) -> None:
        path = self.channel._path.decode("latin-1")  # the request has none of its own until its body is in
        self._largest = settings.LARGER_BODIES.get(path, self._largest)
        super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= self._largest:
            super().handleContentChunk(data)
        elif self._received > _DRAINED * settings.LARGEST_BODY:
            self.transport.abortConnection()

    def process(self) -> Any:
        if self._received <= self._largest:
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])  # a chunked body has none
            return super().process()
        self.setResponseCode(413)
        self.setHeader(b"Content-Type", b"application/json")
        self.write(json.dumps(too_large(self._largest).body).encode())
        return self.finish()


class LimitsBodies(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        build = self.http_factory.buildProtocol

        def with_our_requests(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = _Request
            return protocol

        self.http_factory.buildProtocol = with_our_requests
