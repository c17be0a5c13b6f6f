"""Limits what one address may try: wrong pairing codes, so that none can be found by guessing, and reservations."""

import math
import time
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from limits import parse, parse_many
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage, Storage
from limits.strategies import MovingWindowRateLimiter

_LIMIT = parse("10 per 5 minutes")
# All the guests on a casino's Wi-Fi may have one address, so it gets room for a queue of them.
_RESERVATIONS_AN_ADDRESS = parse_many("20 per minute; 200 per hour")
_RESERVATIONS_IN_ALL = parse("120 per minute")


@cache
def _counters() -> list[MovingWindowRateLimiter]:
    """Returns this process's own counter, and the one in Redis that all processes share.

    Every wrong code goes into both, so that each process still holds the limit while Redis is down.
    """
    storages: list[Storage] = [MemoryStorage()]
    if settings.REDIS_URL:
        storages.append(
            RedisStorage(settings.REDIS_URL, key_prefix="deadbutton:pairing", wrap_exceptions=True, socket_timeout=1)
        )
    return [MovingWindowRateLimiter(storage) for storage in storages]


def may_try_a_code(address: str) -> bool:
    with suppress(StorageError):
        return all(counter.test(_LIMIT, address) for counter in _counters())
    return True  # Redis is down, and the process's own counter, which is asked first, had no objection


def count_wrong_code(address: str) -> None:
    with suppress(StorageError):
        for counter in _counters():
            counter.hit(_LIMIT, address)


def wait_to_reserve(address: str) -> int:
    """Counts a try at reserving and returns 0, or else the seconds until another will be taken."""
    sender = _sender(address)
    limits = [*((limit, sender) for limit in _RESERVATIONS_AN_ADDRESS), (_RESERVATIONS_IN_ALL, "everyone")]
    with suppress(StorageError):
        for counter in _counters():
            # All are asked before any is counted, so that one address that is refused uses up nothing of the others'.
            for limit, who in limits:
                if not counter.test(limit, "reserve", who):
                    return max(1, math.ceil(counter.get_window_stats(limit, "reserve", who).reset_time - time.time()))
            for limit, who in limits:
                counter.hit(limit, "reserve", who)
    return 0


def _sender(address: str) -> str:
    """Counts an IPv6 network as one sender, since a single phone has all of its addresses."""
    with suppress(ValueError):
        six = IPv6Address(address)
        return str(six.ipv4_mapped or IPv6Network((int(six), 64), strict=False))
    return address
