"""A Wi-Fi that fails or hangs, below the browser, where it cuts off a service worker too."""

import socket
import threading
from contextlib import suppress


class AccessPoint:
    """Passes bytes between a port of its own and the server's."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._ends = []
        self._fails = False
        self._flows = threading.Event()
        self._flows.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def fail(self):
        self._fails = True
        _cut(*self._ends)

    def hang(self):
        """Holds everything back, to deliver it late."""
        self._flows.clear()

    def recover(self):
        self._fails = False
        self._flows.set()

    def close(self):
        _cut(self._listener, *self._ends)
        self._flows.set()
        for end in (self._listener, *self._ends):
            end.close()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                self._ends.append(near)
                try:
                    far = socket.create_connection(("127.0.0.1", self._server_port))
                except ConnectionError:
                    _cut(near)
                    continue
                self._ends.append(far)
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(65536)) and self._flows.wait() and not self._fails:
                sink.sendall(data)
        _cut(source, sink)


def _cut(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
