"""Starts the server again as a new process, so that nothing in its memory outlives a change of its data or keys."""

import os
import signal
import subprocess
import sys
import threading
from typing import NoReturn

from django.utils.translation import gettext as _

from tournament.operations.interpreter import DEADBUTTON
from tournament.refusal import Refusal

_REPLY_TAKES = 0.5  # seconds
_CAN_EXEC = sys.platform != "win32"
_for_the_next: dict[str, str] = {}
asked = False


def ask(environment: dict[str, str] | None = None) -> None:
    """Stops the server once the present request has had its reply. `serve` then starts it again."""
    global asked
    _for_the_next.update(environment or {})
    if not asked:
        asked = True
        threading.Timer(_REPLY_TAKES, signal.raise_signal, [signal.SIGTERM]).start()


def serve_again(host: str, port: int, *, https: bool) -> NoReturn:
    command = [*DEADBUTTON, "serve", "--host", host, "--port", str(port), *(["--https"] if https else [])]
    os.environ.update(_for_the_next)
    sys.stdout.flush()
    if _CAN_EXEC:
        os.execv(command[0], command)
    subprocess.Popen(command)  # Windows's exec does no more than this, and breaks arguments that have spaces
    os._exit(0)


def other_servers() -> Refusal:
    return Refusal("other_servers", _("Other servers are running on this database. Stop all but this one first."))
