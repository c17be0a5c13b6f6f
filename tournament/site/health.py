"""The health check, which says whether commands can be stored."""

import time

from django.http import HttpRequest, HttpResponse

from tournament.api.base import reply
from tournament.engine.runner import try_a_write

_proven_at = float("-inf")


def healthz(request: HttpRequest) -> HttpResponse:
    """Tries a write, at most once a second since anyone may ask. The middleware turns a failure into a 503."""
    global _proven_at
    if time.monotonic() - _proven_at > 1:
        try_a_write()
        _proven_at = time.monotonic()
    return reply({"ok": True})
