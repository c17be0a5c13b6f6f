"""Runs a program until this process's input closes, which it does however the server ends, even by `kill -9`.

It is run as a script, and imports nothing of the project, so that it starts at once.
"""

import os
import signal
import subprocess
import sys
import threading


def _main() -> None:
    signal.signal(signal.SIGINT, lambda *_signal: None)  # Ctrl-C is for the server
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def end_with_the_server() -> None:
        os.read(0, 1)
        program.kill()

    threading.Thread(target=end_with_the_server, daemon=True).start()
    sys.exit(program.wait())


if __name__ == "__main__":
    _main()
