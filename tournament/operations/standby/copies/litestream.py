"""Finds and runs Litestream. It writes each batch of commits as a numbered file, and applies such files to a copy."""

import json
import math
import os
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from tournament.operations.standby.trouble import Trouble

_TETHER = str(Path(__file__).with_name("tether.py"))
_LAST_WORDS = 2000  # bytes of its log
_HAS_SOCKETS = hasattr(socket, "AF_UNIX")  # Python for Windows has none
SOCKET = "socket"  # in its folder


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


def seem_to_have_a_snapshot(replica: Path) -> None:
    """Or it would begin by writing out the whole database once more, in a file that nothing reads."""
    (snapshots := replica / "ltx" / "9").mkdir(parents=True)
    (snapshots / file_in(replica, 1).name).touch()


def remove_before(replica: Path, number: int) -> None:
    for old in numbers_in(replica):
        if old < number:
            file_in(replica, old).unlink(missing_ok=True)


class Running:
    """One Litestream, which does not outlive this process."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self._log = folder / "log"
        with self._log.open("ab") as log:
            log.truncate(0)
            tethered = [sys.executable, "-I", "-S", _TETHER, *command]
            self._process = subprocess.Popen(tethered, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log)

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def last_words(self) -> str:
        with self._log.open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - _LAST_WORDS))
            return _last_line(log.read())

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()


class Control:
    """Asks a running Litestream to sync. Its own command does the same, but takes 20 ms to start."""

    def __init__(self, folder: Path, database: str) -> None:
        self._folder = folder
        self._database = database
        self._http = HTTPConnection("litestream")

    def sync(self, patience: float, *, wait: bool) -> int:
        asking = self._by_its_socket if _HAS_SOCKETS else self._by_its_command
        return int(json.loads(asking(patience, wait))["replicated_txid"])

    def _by_its_socket(self, patience: float, wait: bool) -> bytes:
        request = {"path": self._database, "wait": wait, "timeout": math.ceil(patience)}
        try:
            if self._http.sock is None:
                self._connect()
            self._http.sock.settimeout(patience)
            self._http.request("POST", "/sync", json.dumps(request).encode())
            response = self._http.getresponse()
            reply = response.read()
        except (OSError, HTTPException) as error:
            self.close()
            raise error if isinstance(error, TimeoutError) else ChildProcessError(error) from None
        if response.status != 200:
            raise ChildProcessError(_last_line(reply))
        return reply

    def _connect(self) -> None:
        with TemporaryDirectory() as short:  # a socket's path has room for about a hundred bytes
            (link := Path(short, SOCKET)).symlink_to(self._folder / SOCKET)
            self._http.sock = socket.socket(socket.AF_UNIX)
            self._http.sock.connect(str(link))

    def _by_its_command(self, patience: float, wait: bool) -> bytes:
        options = ["-socket", SOCKET, f"-wait={wait}", "-timeout", str(math.ceil(patience))]
        command = [str(program()), "sync", *options, self._database]
        try:
            done = subprocess.run(command, cwd=self._folder, capture_output=True, check=False, timeout=patience)
        except subprocess.TimeoutExpired as error:
            raise TimeoutError(error) from error
        if done.returncode:
            raise ChildProcessError(_last_line(done.stdout + done.stderr))
        return done.stdout

    def close(self) -> None:
        self._http.close()


def _last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2][-200:]
