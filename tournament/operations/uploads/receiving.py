"""The one upload that a server holds, in the data folder. A new one takes the place of the last."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock
from typing_extensions import TypedDict

from tournament.flushing import flush
from tournament.notes import Note
from tournament.operations.alerts import disk_free
from tournament.operations.encryption import Key
from tournament.operations.removing import remove_gently
from tournament.refusal import Malformed, Missing, Refusal, TooLarge

LARGEST = 4 * 10**9  # bytes
_ROOM = 3  # times the upload: itself, a working copy, and what a packed one grows by at the least
_KEPT_FOR = 3600  # seconds after its last step

Stage = Literal["receiving", "checking", "locked", "refused", "ready", "restoring", "restored", "failed"]


class ContentsView(TypedDict):
    """What some data holds. `latest` names its newest tournaments."""

    venue: str
    last_action: str | None
    tournaments: int
    latest: list[str]
    players: int
    directors: list[str]


class Upload(TypedDict):
    id: str
    sizes: list[int]
    stage: Stage
    problem: str | None
    contents: ContentsView | None
    key: Key | None
    saved: str | None  # the file with the data that it replaced


UPLOAD = Note[Upload]("upload")


def part(upload: str, which: int | Literal["ready"]) -> Path:
    return Path(settings.HOME, f"upload-{upload}-{which}")


@contextmanager
def held(upload: str) -> Iterator[Upload]:
    """Yields the upload, and keeps other requests from changing it meanwhile."""
    with _lock():
        yield find(upload)


def _lock() -> FileLock:
    return FileLock(settings.HOME / "upload.lock")


def find(upload: str) -> Upload:
    found = UPLOAD.read()
    if found is None or not secrets.compare_digest(found["id"].encode(), upload.encode(errors="replace")):
        raise Missing("no_such_upload", _("That upload has expired, or another has taken its place. Start again."))
    return found


def out_of_turn() -> Refusal:
    return Refusal("upload_moved_on", _("That upload has gone on to another step. Start again."))


def begin(sizes: list[int]) -> Upload:
    if sum(sizes) > LARGEST:
        sentence = _("A browser can send up to %(most)d GB. Restore this one with the deadbutton command.")
        raise TooLarge("too_large", sentence % {"most": LARGEST // 10**9})
    with _lock():
        _discard()
        if disk_free() < _ROOM * sum(sizes):
            raise Refusal("no_room", _("The server’s disk has too little room to check that backup."))
        upload = Upload(
            id=secrets.token_hex(16), sizes=sizes, stage="receiving", problem=None, contents=None, key=None, saved=None
        )
        for number in range(len(sizes)):
            part(upload["id"], number).touch(mode=0o600)
        UPLOAD.write(upload)
        return upload


def receive(upload: str, number: int, offset: int, piece: IO[bytes], size: int) -> Upload:
    """Stores a piece of a file. One that is sent again only overwrites itself."""
    with held(upload) as found:
        if found["stage"] != "receiving":
            raise out_of_turn()
        path = part(upload, number)
        if number >= len(found["sizes"]) or offset > path.stat().st_size or offset + size > found["sizes"][number]:
            raise Malformed("wrong_piece", _("That piece does not fit the file. Start again."))
        with path.open("r+b") as file:
            file.seek(offset)
            shutil.copyfileobj(piece, file)
        flush(path)  # one flush of it all would keep the taps from the disk
        UPLOAD.path.touch()
        return found


def cancel(upload: str) -> Upload:
    with held(upload) as found:
        _discard()
        return found


def _discard() -> None:
    found = UPLOAD.read()
    if found and found["stage"] == "restoring":
        raise Refusal("restoring", _("A backup is being restored now."))
    UPLOAD.remove()
    remove_the_files()


def remove_the_files() -> None:
    for path in settings.HOME.glob("upload-*"):
        remove_gently(path)


def forget_an_old_upload() -> None:
    with suppress(FileNotFoundError, Refusal):
        if time.time() - UPLOAD.path.stat().st_mtime > _KEPT_FOR:
            with _lock():
                _discard()
