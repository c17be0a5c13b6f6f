"""A spectator's device. It asks for what the real page asks for, and gives up and retries when that does."""

import asyncio
import gzip
import json
import posixpath
import random
import re
import socket
import struct
import time
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote

from websockets.frames import Frame, Opcode

from tournament.bench.client import Failed, Http, Json

_CONNECTIONS = 6  # to one host, as browsers have
_OVERHEAD = 52  # bytes of TCP and IP on each message
_LINKS = re.compile(rb'(?:href|src)="(/[^"]+)"|from "(\.[^"]+)"|url\("([^"]+latin\.woff2)"')
_HANDSHAKE = (
    "GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: http://127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36\r\n"
    "Accept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en;q=0.9\r\nCache-Control: no-cache\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ZGVhZGJ1dHRvbi1iZW5jaA==\r\n{}\r\n"
)
_parsed = lru_cache(maxsize=64)(json.loads)  # a broadcast is the same text for all


class Screen(asyncio.Protocol):
    """One socket. It is far lighter than a library's, since one process holds them all."""

    def __init__(self, port: int, path: str, token: str = "") -> None:
        self._authorization = f"Authorization: Bearer {token}\r\n" if token else ""
        self.port = port
        self.path = path
        self.view: Json = {}
        self.version = -1
        self.received = 0
        self.longest_silence = 0.0
        self.is_open = False

    async def open(self) -> None:
        """Returns once the first snapshot has come."""
        loop = asyncio.get_running_loop()
        for failures in range(60):
            self._unread, self._heard, self._current = b"", 0.0, loop.create_future()
            with suppress(OSError):  # a timeout is one too
                async with asyncio.timeout(25 if "/phone" in self.path else 9):
                    await loop.create_connection(lambda: self, "127.0.0.1", self.port)
                    await self._current
                    return
            self.drop()
            await asyncio.sleep(min(2.5, 0.2 * 2**failures) * (0.5 + random.random()))
        raise Failed(f"{self.path} never opened")

    def drop(self) -> None:
        if self.is_open:
            self.is_open = False
            self._transport.get_extra_info("socket").setsockopt(  # a reset, which leaves no port waiting
                socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
            )
            self._transport.set_protocol(asyncio.Protocol())
            self._transport.abort()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._upgraded = False
        self.is_open = True
        transport.write(_HANDSHAKE.format(self.path, self._authorization).encode())

    def connection_lost(self, error: Exception | None) -> None:
        self.is_open = False
        if not self._current.done():
            self._current.set_exception(ConnectionResetError())

    def data_received(self, data: bytes) -> None:
        self.received += len(data) + _OVERHEAD
        unread = self._unread + data
        if not self._upgraded and unread.startswith(b"HTTP/1.1 101") and b"\r\n\r\n" in unread:
            self._upgraded, unread = True, unread.partition(b"\r\n\r\n")[2]
        while self._upgraded and len(unread) >= 2:
            start = {126: 4, 127: 10}.get(unread[1], 2)
            end = start + (int.from_bytes(unread[2:start]) if start > 2 else unread[1])
            if len(unread) < end:
                break
            self._frame(unread[0] & 15, unread[start:end])
            unread = unread[end:]
        self._unread = unread

    def _frame(self, opcode: int, payload: bytes) -> None:
        if opcode == Opcode.PING:
            self._transport.write(Frame(Opcode.PONG, payload).serialize(mask=True))
        elif opcode == Opcode.TEXT:
            message = _parsed(payload)
            self.version = message["version"]
            if message["type"] != "heartbeat":
                self.view = (self.view if message["type"] == "update" else {}) | message["data"]
            heard, self._heard = self._heard, time.monotonic()
            self.longest_silence = max(self.longest_silence, self._heard - (heard or self._heard))
            if not self._current.done():
                self._current.set_result(None)


class Phone:
    """A browser with nothing in its cache."""

    def __init__(self, port: int, event: int, address: str) -> None:
        self._port = port
        self._event = event
        self._http = Http([port], address=address, compressed=True)
        self._connections = asyncio.Semaphore(_CONNECTIONS)
        self._loaded: set[str] = set()

    async def get(self, path: str) -> bytes:
        async with self._connections:
            body = await self._http.raw("GET", path)
        return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body

    async def _load(self, path: str) -> None:
        """Fetches a file, and then those that it names."""
        if path not in self._loaded:
            self._loaded.add(path)
            links = [b"".join(link).decode() for link in _links(await self.get(path))]
            folder = posixpath.dirname(path)
            await asyncio.gather(*(self._load(posixpath.normpath(posixpath.join(folder, link))) for link in links))

    async def find_the_seat(self, name: str) -> Screen:
        """Scans the QR code, types the name in three goes, and follows the player."""
        await self._load(f"/t/{self._event}")
        screen = Screen(self._port, f"/ws/v1/public/tournaments/{self._event}/phone")
        await screen.open()
        for typed in (name[:3], name[:-2], name):
            found = json.loads(await self.get(f"/api/v1/public/tournaments/{self._event}/entries?q={quote(typed)}"))
        screen.drop()
        screen.path += f"/{found['entries'][0]['id']}"
        await screen.open()
        return screen

    def put_away(self) -> None:
        self._http.close()


_links = lru_cache(maxsize=64)(_LINKS.findall)
