"""Runs a program until this process's input closes, which it does however the server ends, even by `kill -9`.

The program has a low priority, so that a whole copy leaves the processor to the taps. This is run as a script,
and imports nothing of the project, so that it starts at once.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading

_PR_SET_PDEATHSIG = 1
_YIELDING = 10


def _end_with_the_tether() -> None:
    """For when every Python is killed at once. Only Linux offers it."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _main() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_signal: None)  # these are for the server
    if sys.platform != "win32":
        os.nice(_YIELDING)
    first = _end_with_the_tether if sys.platform == "linux" else None
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, preexec_fn=first)

    def end_with_the_server() -> None:
        os.read(0, 1)
        program.kill()

    threading.Thread(target=end_with_the_server, daemon=True).start()
    sys.exit(program.wait())


if __name__ == "__main__":
    _main()
