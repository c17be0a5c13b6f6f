"""The server's address on the local network, and its limit on open sockets."""

import contextlib
import socket
import sys

import ifaddr

_OPEN_FILES = 65_536
open_to_the_room = False  # set by `serve` when it listens on every address


def address_in_the_room() -> str:
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return next((ip for ip in addresses if not ip.startswith(("127.", "169.254."))), socket.gethostname())


def most_open_files() -> int:
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def allow_many_sockets() -> None:
    """Raises the limit on open files. At that limit, new connections fail and nothing is logged."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (_OPEN_FILES, hard, 10_240):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, _OPEN_FILES)), hard))
                return
