"""Whether commands can be taken."""

import time

from django.http import HttpRequest, HttpResponse

from tournament.api.base import reply
from tournament.engine.runner import try_a_write

_proven_at = float("-inf")


def healthz(request: HttpRequest) -> HttpResponse:
    """Anyone may ask, so it writes at most once a second. A failure becomes a 503 on the way out."""
    global _proven_at
    if time.monotonic() - _proven_at > 1:
        try_a_write()
        _proven_at = time.monotonic()
    return reply({"ok": True})
