"""Daphne, with the limits that a card room needs."""

import contextlib
import ipaddress
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from tournament import network
from tournament.operations import alerts
from tournament.site.tuning.broadcasts import WritesDirectly
from tournament.site.tuning.connections import AdmitsInOrder
from tournament.site.tuning.encryption import Encryption
from tournament.site.tuning.large_bodies import LimitsBodies
from tournament.site.tuning.many_sockets import select_in_batches
from tournament.site.tuning.open_sockets import KeepsSocketsCheaply
from tournament.site.tuning.slow_readers import WaitsForSlowReaders
from tournament.site.tuning.sweeping import SweepsAtQuietMoments
from tournament.site.tuning.timers import use_the_monotonic_clock

_BACKLOG = 4096  # every tablet reconnects at once after a restart
# In seconds. A tap lets go of the interpreter at every query, and waits this long for a busy thread to give it back.
_SWITCH_INTERVAL = 0.0002


class _Server(
    AdmitsInOrder, KeepsSocketsCheaply, LimitsBodies, SweepsAtQuietMoments, WaitsForSlowReaders, WritesDirectly
):
    failure: str | None = None

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(error, "strerror", None) or str(error)
        self.stop()


def serve(
    application: Any, host: str, port: int, ready: Callable[[int], None], certificate: Path | None = None
) -> None:
    """With a `certificate`, the port speaks TLS as well as plain HTTP."""
    network.allow_many_sockets()
    alerts.forget_full()
    select_in_batches()
    use_the_monotonic_clock()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    server: _Server = _Server(
        application,
        endpoints=[_endpoint(host, port)],
        ping_interval=10,
        ping_timeout=20,
        websocket_timeout=-1,
        websocket_handshake_timeout=30,
        websocket_connect_timeout=60,
        # Only behind the proxy, or anyone could choose the address that log-ins are throttled by.
        proxy_forwarded_address_header="X-Forwarded-For" if settings.BEHIND_TLS else None,
        ready_callable=lambda: ready(server.listening_addresses[0][1]),
        server_name="deadbutton",
    )
    server.encryption = Encryption(certificate) if certificate else None
    server.run()
    if server.failure:
        raise CommandError(f"Cannot listen on {host}:{port}: {server.failure}.")


def _endpoint(host: str, port: int) -> str:
    kind = "tcp"
    with contextlib.suppress(ValueError):
        kind = "tcp6" if ipaddress.ip_address(host).version == 6 else "tcp"
    interface = host.replace(":", r"\:")
    return f"{kind}:port={port}:interface={interface}:backlog={_BACKLOG}"
