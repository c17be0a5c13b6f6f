"""The Celery app: automatic backups and large reports. Without a worker, the server does the same work itself."""

import base64
import logging
from contextlib import suppress

from celery import Celery, signals
from celery.exceptions import CeleryError
from django.conf import settings
from django.utils import translation
from kombu.exceptions import KombuError
from redis import RedisError

from tournament.exports import downloads
from tournament.languages import in_use
from tournament.models import Tournament
from tournament.operations.upkeep import tidy_and_back_up
from tournament.redis_client import redis

_log = logging.getLogger(__name__)
_ALIVE = "deadbutton:worker"
_LOOK_EVERY = 15  # seconds between checks of whether a backup is due
_REPORT_TAKES = 90  # seconds to wait for a worker, after which the server makes the report itself
_LARGE = 2000  # a tournament is large with this many entries, or ten times as many events

app = Celery("deadbutton", broker=settings.REDIS_URL, backend=settings.REDIS_URL)
app.conf.update(
    task_default_queue="deadbutton",
    result_expires=300,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_publish_retry=False,
    worker_hijack_root_logger=False,
    beat_schedule={"backups": {"task": "back-up", "schedule": _LOOK_EVERY, "options": {"expires": _LOOK_EVERY}}},
)


@app.task(name="back-up", ignore_result=True)
def _back_up() -> None:
    tidy_and_back_up()


@app.task(name="export")
def _export(tournament: int, name: str, language: str = "en") -> str:
    with translation.override(language):
        made = downloads.make(tournament, name)
    _log.info("Made %s for tournament %d.", name, tournament)
    return base64.b64encode(made).decode()


@signals.heartbeat_sent.connect
def _still_here(**_about: object) -> None:
    with suppress(RedisError):
        redis().set(_ALIVE, 1, ex=10)


def is_alive() -> bool | None:
    """Whether a worker is running. It returns None without Redis, when no worker is expected."""
    if not settings.REDIS_URL:
        return None
    try:
        return bool(redis().exists(_ALIVE))
    except RedisError:
        return False


def export(tournament: Tournament, name: str) -> bytes:
    """Returns a download. A worker makes a large one if it can, since making it here would slow the dealers' taps."""
    if max(tournament.entry_count, tournament.version // 10) >= _LARGE and is_alive():
        try:
            return base64.b64decode(_export.delay(tournament.pk, name, in_use()).get(timeout=_REPORT_TAKES))
        except (CeleryError, KombuError, RedisError, RuntimeError) as error:
            _log.warning("No worker made %s, so the server does: %s", name, error)
    return downloads.make(tournament.pk, name)
