"""Bare connections to a test's own server, so that a test can hold hundreds."""

import socket
from contextlib import suppress

ADMITTED, TURNED_AWAY = b"HTTP/1.1 101", b"HTTP/1.1 503"
LIMITED = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (307, 307))"  # room for 99 connections


def ask(room, path, headers="", tls=None):
    """Sends a request, and does not wait for the answer."""
    connection = socket.create_connection(("127.0.0.1", room.port), timeout=40)
    if tls:
        connection = tls.wrap_socket(connection, server_hostname="127.0.0.1")
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode())
    return connection


def knock(room, path, token=None, tls=None):
    """Sends a socket's handshake, and does not wait for the answer."""
    headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    headers += "Sec-WebSocket-Key: ZGVhZGJ1dHRvbi1iZW5jaA==\r\n"
    return ask(room, f"/ws/v1/{path}", headers + (f"Authorization: Bearer {token}\r\n" if token else ""), tls)


def is_open(connection):
    """Reads what has come, and says whether more may."""
    connection.setblocking(False)
    try:
        with suppress(ConnectionError):
            while connection.recv(65536):
                pass
    except OSError:  # nothing to read yet
        return True
    return False


def hears(connection, text):
    """Reads until the text has come."""
    heard = b""
    while text.encode() not in heard:
        more = connection.recv(65536)
        assert more, "closed"
        heard = heard[-100:] + more
    return True
