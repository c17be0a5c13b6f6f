"""The server's time, which does not jump when the computer's clock is set.

It follows the computer's clock until that jumps, which is called a step, and then counts on from where it was. A step
is found by comparing the clock with the uptime, which cannot be set and includes sleep. Times are milliseconds.
"""

import json
import secrets
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tournament.flushing import put_in_place

LEAST_STEP = 5000  # a smaller change is an ordinary correction, and is followed
_READ_EVERY = 5000
_WORTH_SAVING = 1000


def wall() -> int:
    return time.time_ns() // 1_000_000


def uptime() -> int:
    """Returns the time since boot, including sleep.

    Python's monotonic clock stops during sleep on Linux and macOS, so with it, waking would look like a step.
    """
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    if sys.platform == "darwin":
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC) // 1_000_000
    return time.monotonic_ns() // 1_000_000


def boot_id() -> str:
    """Returns the id of this boot, or "" except on Linux. Uptimes can be compared only within one boot."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""


class Time(NamedTuple):
    now: int
    step: int  # how far the computer's clock is ahead of `now`; below zero, behind


class _Saved(NamedTuple):
    boot: str
    booted_at: int  # in the server's time
    step: int


class Timekeeper:
    """Keeps one process's time. Processes agree through a small file, which also carries a step over a restart."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._boot = boot_id()
        self._lock = threading.RLock()
        self._saved = self._read()
        self._read_at = uptime()
        if self._saved and self._boot and self._saved.boot == self._boot:
            self._booted_at = self._saved.booted_at  # this also reveals a step made while no server ran
        else:
            self._booted_at = wall() - (self._saved.step if self._saved else 0) - uptime()

    def time(self) -> Time:
        with self._lock:
            computers = wall()
            up = uptime()
            if abs(computers - up - self._booted_at) >= LEAST_STEP or up - self._read_at >= _READ_EVERY:
                self._hear_the_others()
                self._read_at = up
            step = computers - up - self._booted_at
            return Time(computers, 0) if abs(step) < LEAST_STEP else Time(computers - step, step)

    def follow_the_computer(self) -> None:
        self.set(wall())

    def set(self, now: int) -> None:
        with self._lock:
            self._hear_the_others()  # read the file first, or its older value would overrule this one later
            self._booted_at = now - uptime()
            self.save()

    def save(self) -> None:
        """Writes the file if it is out of date. Small corrections are absorbed, so they never add up to a step."""
        with self._lock:
            now, step = self.time()
            if not step:
                self._booted_at = now - uptime()
            was = self._saved
            state = _Saved(self._boot, self._booted_at, step)
            same_boot = was is not None and was.boot == state.boot
            if was and same_boot and abs(was.booted_at - state.booted_at) + abs(was.step - step) < _WORTH_SAVING:
                return
            with suppress(OSError):  # on a full disk, each process still keeps the time, and the next save tries again
                self._write(state)
                self._saved = state

    def _write(self, state: _Saved) -> None:
        draft = self._path.with_suffix(f".{secrets.token_hex(4)}")
        try:
            draft.write_text(json.dumps(state._asdict()))
            put_in_place(draft, self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _hear_the_others(self) -> None:
        """Adopts the time that another process has saved since this one last read the file."""
        if (saved := self._read()) and saved != self._saved:
            self._saved = saved
            if saved.boot == self._boot:
                self._booted_at = saved.booted_at

    def _read(self) -> _Saved | None:
        with suppress(OSError, ValueError, TypeError, KeyError):
            stored = json.loads(self._path.read_text())
            return _Saved(stored["boot"], int(stored["booted_at"]), int(stored["step"]))
        return None
