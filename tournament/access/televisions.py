"""Which televisions have been heard from, and the codes of those that wait to be paired.

None of this is stored. Each process remembers who has asked it, and tells the others through Redis. A code follows
from the television's key and the time, so a restart does not change it.
"""

import json
import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from redis import RedisError

from tournament.inputs import READABLE
from tournament.redis_client import redis
from tournament.refusal import TooOften

_CODE_LENGTH = 6
_CODE_SHOWN_FOR = 10 * 60_000  # and it works as long again, since the floor may be on its way to type it
_WAITS_FOR = 60_000  # after it last asked
_MOST_WAITING = 1000
_MOST_FROM_AN_ADDRESS = 20
_PREFIX = "deadbutton:televisions:"


class Heard(NamedTuple):
    at: int
    address: str
    paired: bool
    silenced: bool  # its browser plays no sound until a key is pressed


class Roll:
    """The televisions that have been heard from, by fingerprint."""

    def __init__(self) -> None:
        self._here: dict[str, Heard] = {}
        self._own = _PREFIX + secrets.token_hex(4)
        self._teller = ThreadPoolExecutor(1, "televisions")  # so that the public's thread never waits for Redis
        self._telling: Future[None] | None = None

    def note(self, fingerprint: str, heard: Heard) -> None:
        """Refuses a new unpaired television if too many are waiting."""
        if not heard.paired and fingerprint not in self._here:
            self._make_room(heard)
        self._here[fingerprint] = heard
        if settings.REDIS_URL and (self._telling is None or self._telling.done()):
            self._telling = self._teller.submit(self._tell)

    def _make_room(self, new: Heard) -> None:
        self._here = {key: one for key, one in self._here.copy().items() if one.paired or _waits(one, new.at)}
        addresses = [one.address for one in self._here.copy().values() if not one.paired]
        if len(addresses) >= _MOST_WAITING or addresses.count(new.address) >= _MOST_FROM_AN_ADDRESS:
            raise TooOften("too_many_waiting", _("Too many televisions are waiting to be paired."))

    def _tell(self) -> None:
        with suppress(RedisError):
            redis().set(self._own, json.dumps(self._here.copy()), px=_WAITS_FOR)

    def everywhere(self) -> dict[str, Heard]:
        """Returns the latest that any process has heard of each television."""
        heard = list(self._here.copy().items())
        if settings.REDIS_URL:
            with suppress(RedisError):
                for told in filter(None, map(redis().get, redis().scan_iter(f"{_PREFIX}*"))):
                    assert isinstance(told, bytes)
                    heard += [(key, Heard(*one)) for key, one in json.loads(told).items()]
        return dict(sorted(heard, key=lambda pair: pair[1].at))

    def showing(self, code: str, now: int) -> str | None:
        """Returns the fingerprint of the one waiting television that shows this code, or did until lately."""
        waiting = [key for key, one in self.everywhere().items() if _waits(one, now)]
        found = [key for key in waiting if code in (code_of(key, now), code_of(key, now - _CODE_SHOWN_FOR))]
        return found[0] if len(found) == 1 else None


def _waits(heard: Heard, now: int) -> bool:
    return not heard.paired and now - heard.at < _WAITS_FOR


def code_of(fingerprint: str, now: int) -> str:
    digest = salted_hmac("television", f"{fingerprint} {now // _CODE_SHOWN_FOR}", algorithm="sha256").digest()
    return "".join(READABLE[byte % len(READABLE)] for byte in digest[:_CODE_LENGTH])


roll = Roll()
