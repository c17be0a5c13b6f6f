"""Limits the wrong pairing codes that one address may try, so that a code cannot be found by guessing."""

from contextlib import suppress
from functools import cache

from django.conf import settings
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage, Storage
from limits.strategies import MovingWindowRateLimiter

_LIMIT = parse("10 per 5 minutes")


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
