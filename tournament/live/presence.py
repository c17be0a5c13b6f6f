"""Who is connected: to this process, and through Redis to the others."""

import json
import secrets
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from redis import RedisError

from tournament.live.audience import Watcher
from tournament.live.hub import running_hub
from tournament.live.phones import OF_PHONES
from tournament.redis_client import redis

_PREFIX = "deadbutton:connected:"
_OWN = _PREFIX + secrets.token_hex(4)


class Connected(NamedTuple):
    tournament: int
    kind: str
    who: str  # a caller's name, or the public's address
    key: str


def here() -> list[Connected]:
    hub = running_hub()
    return [_connected(watcher) for watcher in (hub.watchers() if hub else ())]


def _connected(watcher: Watcher) -> Connected:
    kind = "entry" if watcher.view.kind in OF_PHONES else watcher.view.kind
    who, key = (watcher.caller.name, watcher.caller.key) if watcher.caller else (watcher.address, "")
    return Connected(watcher.tournament, kind, who, key)


def share() -> None:
    if settings.REDIS_URL:
        with suppress(RedisError):
            redis().set(_OWN, json.dumps(here()), ex=12)


def everywhere() -> list[Connected]:
    connected = here()
    if settings.REDIS_URL:
        with suppress(RedisError):
            for key in redis().scan_iter(f"{_PREFIX}*"):
                shared = redis().get(key) if key.decode() != _OWN else None
                connected += map(Connected._make, json.loads(shared) if isinstance(shared, bytes) else ())
    return connected
