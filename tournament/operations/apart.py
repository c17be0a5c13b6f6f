"""Runs a long job in a process of its own, of low priority. On a thread it would keep Python's lock from the taps."""

import gc
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

import django
import psutil
from django.utils import translation
from django.utils.translation import gettext as _

from tournament.operations.interpreter import running
from tournament.refusal import Unavailable

_T = TypeVar("_T")
_MOST_SECONDS = 110  # a page and a proxy wait for two minutes
_WAIT_FOR_A_TURN = 20  # seconds
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)
_turns = threading.Semaphore(2)


def apart(job: Callable[[], _T]) -> _T:
    """Returns what `job` does. Both are pickled, so it is a module's function or a `partial` of one."""
    if not _turns.acquire(timeout=_WAIT_FOR_A_TURN):
        raise Unavailable("busy", _("Other long lists are being worked on. Try again in a moment."))
    try:
        given = pickle.dumps((translation.get_language(), job))
        done = subprocess.run(running(__name__), input=given, stdout=subprocess.PIPE, timeout=_MOST_SECONDS, check=True)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        cause = _("That list needs more time or memory than the server has free. Try again later, or as CSV.")
        raise Unavailable("busy", cause) from error
    finally:
        _turns.release()
    return cast("_T", pickle.loads(done.stdout))


def start(job: Callable[[], None]) -> "subprocess.Popen[bytes]":
    """Starts a job that returns nothing, and does not wait for it."""
    child = subprocess.Popen(running(__name__), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert child.stdin
    with child.stdin:
        pickle.dump((translation.get_language(), job), child.stdin)
    return child


def main() -> None:
    with suppress(psutil.AccessDenied):  # the server may run lower still
        psutil.Process().nice(_LOW_PRIORITY)
    gc.disable()  # it makes many objects and little garbage, and ends soon
    django.setup()
    language, job = pickle.load(sys.stdin.buffer)
    with translation.override(language):
        pickle.dump(job(), sys.stdout.buffer)
