"""Runs Twisted's timers by the monotonic clock.

By the computer's clock, a step back would stop them, and a step forward would time every socket out.
"""

import time

import daphne.server  # noqa: F401 (it installs the reactor)
from twisted.internet import reactor


def use_the_monotonic_clock() -> None:
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
