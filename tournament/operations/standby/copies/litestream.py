"""Finds and runs Litestream. It writes each batch of commits as a numbered file, and applies such files to a copy."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from django.utils.translation import gettext as _

from tournament.operations.standby.trouble import Trouble

_TETHER = str(Path(__file__).with_name("tether.py"))
_LAST_WORDS = 2000  # bytes of its log


def program() -> str | None:
    beside_python = Path(sys.executable).parent
    return shutil.which("litestream", path=os.pathsep.join([str(beside_python), os.environ.get("PATH", "")]))


def require_on_the_standby() -> str:
    if found := program():
        return found
    raise Trouble("no_litestream", _("Litestream is not installed on the standby’s computer."))


def files_in(replica: Path) -> Path:
    return replica / "ltx" / "0"


def file_in(replica: Path, number: int) -> Path:
    return files_in(replica) / f"{number:016x}-{number:016x}.ltx"


def numbers_in(replica: Path) -> list[int]:
    return sorted(int(path.name[:16], 16) for path in files_in(replica).glob("*.ltx"))


def remove_before(replica: Path, number: int) -> None:
    for old in numbers_in(replica):
        if old < number:
            file_in(replica, old).unlink(missing_ok=True)


class Running:
    """One Litestream, which does not outlive this process."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self._log = folder / "log"
        with self._log.open("wb") as log:
            tethered = [sys.executable, "-I", "-S", _TETHER, *command]
            self._process = subprocess.Popen(tethered, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log)

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def last_words(self) -> str:
        with self._log.open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - _LAST_WORDS))
            return last_line(log.read())

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2][-200:]
