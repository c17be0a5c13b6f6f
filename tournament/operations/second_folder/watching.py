"""Starts each copy when it is due, and knows how the second folder stands. No request ever waits for that folder."""

import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import Timeout

from tournament import instants
from tournament.operations import alerts, apart, encryption, outside
from tournament.operations.formats import DataError
from tournament.operations.removing import remove_gently
from tournament.operations.second_folder import copier, folder
from tournament.operations.second_folder.copier import Copy, Failure, Problem
from tournament.queries.activity import first_action_after, latest_changes, progress

_T = TypeVar("_T")
EVERY = 20_000  # from the start of one copy to the next, which leaves over half a minute to make it
_WARN_AFTER = 120  # seconds behind
_PATIENCE = 10  # seconds for the folder to answer
_LONGEST_COPY = 3600  # seconds
_REST_AFTER_A_FAILURE = 5  # times what the attempt took


@dataclass(frozen=True)
class Standing:
    folder: Path | None = None
    copy: Copy | None = None
    behind: int = 0  # seconds since the first action that the copy lacks
    problem: Problem | None = None
    detail: str = ""


def _on_a_thread(look: Callable[[], _T]) -> "Future[_T]":
    """An executor's thread would keep the server from stopping while a share hangs."""
    answer: Future[_T] = Future()

    def work() -> None:
        try:
            answer.set_result(look())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=work, name="second folder", daemon=True).start()
    return answer


def choose(path: Path | None) -> None:
    if path is None:
        folder.CLAIMED.remove()
        return
    try:
        _on_a_thread(partial(folder.claim, path)).result(_PATIENCE)
    except TimeoutError:
        raise DataError(_("That folder does not answer. Check the share or the stick.")) from None
    except OSError as error:
        raise DataError(_("The server cannot use that folder: %(why)s.") % {"why": error.strerror}) from error
    folder.CLAIMED.write(str(path))
    copier.FAILURE.remove()


class Watcher:
    def __init__(self) -> None:
        self.standing = Standing()
        self._child: subprocess.Popen[bytes] | None = None
        self._started = 0.0
        self._wanted_since: int | None = None  # a first copy, of a folder that has none
        self._looking: Future[tuple[bool, bool]] | None = None

    def watch_the_second_folder(self) -> None:
        """Call it every few seconds, from one thread."""
        chosen = folder.chosen()
        if chosen != self.standing.folder:
            self.stop()
            self._looking = None
            self._wanted_since = None
        elif self._child and time.monotonic() - self._started > _LONGEST_COPY:
            self.stop()
        if chosen is None:
            remove_gently(copier.kept_whole())
        self.standing = self._attend_to(chosen) if chosen else Standing()
        alerts.of_the_copies = self._alerts()

    def stop(self) -> None:
        if self._child:
            self._child.kill()
            with suppress(subprocess.TimeoutExpired):
                self._child.wait(2)
            self._child = None

    def _alerts(self) -> dict[str, int]:
        if self.standing.problem and latest_changes():
            return {f"second_folder_{self.standing.problem}": 1}
        if self.standing.behind > _WARN_AFTER:
            return {"second_folder_behind_seconds": self.standing.behind}
        hours = outside.hours_at_risk()
        return {"no_copy_outside_hours": hours} if hours else {}

    def _attend_to(self, chosen: Path) -> Standing:
        part = str(folder.own_part(chosen))
        last = copier.LAST.read()
        copy = last if last and last["part"] == part else None
        failed = copier.FAILURE.read()
        failure = failed if failed and failed["part"] == part else None
        since = copy and first_action_after(copy["progress"])
        behind = max(0, instants.now() - since) // 1000 if since else 0
        try:
            marked, has_the_copy = self._look(chosen, copy)
        except TimeoutError:
            return Standing(chosen, copy, behind, "silent")
        except (OSError, DataError):
            marked = False
        if not marked:
            return Standing(chosen, copy, behind, "gone")
        if has_the_copy or not latest_changes():
            self._wanted_since = None
        else:
            self._wanted_since = self._wanted_since or instants.now()
            behind = (instants.now() - self._wanted_since) // 1000
        current = copy and has_the_copy and copy["progress"] == progress()
        if copy and current and copy["whole"]["terms"] == copier.terms(encryption.KEY.read()):
            return Standing(chosen, copy)
        if latest_changes() and _has_rested(copy, failure):
            self._start_a_copy(chosen)
        if failure and failure["problem"] != "gone":
            return Standing(chosen, copy, behind, failure["problem"], failure["detail"])
        return Standing(chosen, copy if has_the_copy else None, behind)

    def _look(self, chosen: Path, copy: Copy | None) -> tuple[bool, bool]:
        """Returns whether the folder is there, and whether it has the copy. Only one look at a time is left hanging."""

        def look() -> tuple[bool, bool]:
            if settings.BACKUP_FOLDER and folder.CLAIMED.read() != str(chosen):  # it is new in the environment
                choose(chosen)
            return (chosen / folder.MARKER).exists(), bool(copy and copier.is_there(copy))

        if self._looking is None or self._looking.done():
            self._looking = _on_a_thread(look)
        return self._looking.result(_PATIENCE)

    def _start_a_copy(self, chosen: Path) -> None:
        if self._child and self._child.poll() is None:
            return
        if self._child and self._child.returncode and time.monotonic() - self._started < EVERY / 1000:
            return  # it died before it could say why
        try:
            with copier.turn():
                pass
        except Timeout:  # another server is at it
            return
        self._child = apart.start(partial(copier.copy_to, chosen))
        self._started = time.monotonic()


def _has_rested(copy: Copy | None, failure: Failure | None) -> bool:
    now = instants.now()
    if failure:
        rest = max(EVERY, _REST_AFTER_A_FAILURE * (failure["ended"] - failure["begun"]))
        return not 0 <= now - failure["begun"] < rest
    return copy is None or not 0 <= now - copy["begun"] < EVERY


watcher = Watcher()
