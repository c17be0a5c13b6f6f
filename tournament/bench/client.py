"""The benchmark's HTTP and WebSocket clients. They are minimal, so that the times are the server's and not theirs."""

import asyncio
import json
import re
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import cycle
from typing import Any

from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection, connect

Json = dict[str, Any]
_VERSION = re.compile(rb'"version":(\d+)')
_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Failed(Exception):
    pass


class Http:
    """An HTTP client that keeps its connections open, and sends to each server in turn."""

    def __init__(
        self, ports: Sequence[int], token: str = "", *, address: str | None = None, compressed: bool = False
    ) -> None:
        """`address` is the loopback address to call from, where the system has it."""
        self._from = (address, 0) if address and sys.platform == "linux" else None
        self._compressed = compressed
        self.ports = ports
        self.token = token
        self._turn = cycle(ports)
        self._idle: dict[int, list[_Connection]] = {port: [] for port in ports}

    async def raw(
        self, method: str, path: str, body: bytes = b"", key: str = "", kind: str = "application/json"
    ) -> bytes:
        port = next(self._turn)
        idle = self._idle[port] = [pair for pair in self._idle[port] if not pair[0].at_eof()]
        reader, writer = idle.pop() if idle else await asyncio.open_connection("127.0.0.1", port, local_addr=self._from)
        lines = [
            f"{method} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            f"Authorization: Bearer {self.token}",
            f"Content-Length: {len(body)}",
            f"Content-Type: {kind}",
        ]
        if self._compressed:
            lines.append("Accept-Encoding: gzip")
        if key:
            lines.append(f"Idempotency-Key: {key}")
        writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = b""
        if length := re.search(rb"(?i)content-length: (\d+)", head):
            reply = await reader.readexactly(int(length[1]))
        while not length and (chunk := await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
            reply += chunk[:-2]
        self._idle[port].append((reader, writer))
        if head[9:12] != b"200":
            raise Failed(f"{path}: {head[9:12].decode()} {reply[:200].decode()}")
        return reply

    def close(self) -> None:
        for idle in self._idle.values():
            while idle:
                idle.pop()[1].close()

    async def get(self, path: str) -> Json:
        return dict(json.loads(await self.raw("GET", f"/api/v1{path}")))

    async def post(self, path: str, /, **body: object) -> Json:
        """Sends a command with an idempotency key, as a tablet does."""
        reply = await self.raw("POST", f"/api/v1{path}", json.dumps(body).encode(), key=str(time.time_ns()))
        return dict(json.loads(reply))

    async def upload(self, path: str, data: bytes) -> Json:
        return dict(json.loads(await self.upload_raw(path, data)))

    async def upload_raw(self, path: str, data: bytes) -> bytes:
        head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
        form = head + data + b"\r\n--edge--\r\n"
        return await self.raw("POST", f"/api/v1{path}", form, kind="multipart/form-data; boundary=edge")


class Watcher:
    """Listens to one socket. It keeps the latest message that has data, and parses it only when asked."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.version = -1
        self.text = b""
        self.at = 0.0
        self.longest_silence = 0.0
        self.on_data: Callable[[bytes], None] | None = None
        self._heard = asyncio.Event()
        self.task = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        heard = time.perf_counter()
        with suppress(ConnectionClosed):
            while text := await self.socket.recv(decode=False):
                self.longest_silence = max(self.longest_silence, time.perf_counter() - heard)
                heard = time.perf_counter()
                if found := _VERSION.search(text, 0, 100):
                    self.version = int(found[1])
                if not text.startswith(b'{"type":"heartbeat"'):
                    self.text = text
                    self.at = time.perf_counter()
                    if self.on_data:
                        self.on_data(text)
                self._heard.set()

    @property
    def data(self) -> Json:
        return dict(json.loads(self.text)["data"])

    async def reaches(self, version: int) -> float:
        """Waits until the socket has reached this version, and returns when its latest data arrived."""
        while self.version < version:
            self._heard.clear()
            await self._heard.wait()
        return self.at


@asynccontextmanager
async def watching(http: Http, paths: Sequence[str]) -> AsyncIterator[list[Watcher]]:
    """Opens a socket for each path, spread over the servers, and waits for the first message of each."""
    at_once = asyncio.Semaphore(50)
    watchers = []

    async def one(path: str, port: int) -> Watcher:
        async with at_once:
            headers = {"Authorization": f"Bearer {http.token}"}
            options: Json = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 60}
            watcher = Watcher(await connect(f"ws://127.0.0.1:{port}{path}", additional_headers=headers, **options))
            watchers.append(watcher)
        await watcher.reaches(0)
        return watcher

    try:
        yield await asyncio.gather(*map(one, paths, cycle(http.ports)))
    finally:
        for watcher in watchers:
            watcher.socket.transport.abort()
        await asyncio.sleep(1)
