"""The connection through which processes tell one another who is there."""

from functools import cache

from django.conf import settings
from redis import Redis


@cache
def redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL or "", socket_timeout=1, socket_connect_timeout=1)
