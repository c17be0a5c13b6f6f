"""Backups under a passphrase, in the age format.

The server keeps a public key to encrypt with, and its private key locked by the passphrase. So it encrypts unattended,
and can open nothing. An encrypted backup is a ZIP file of that locked key and the data. ZIP's own checksums tell damage
from a wrong passphrase.
"""

import errno
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypedDict

import pyrage
from django.utils.translation import gettext as _

from tournament import instants
from tournament.notes import Note
from tournament.operations.formats import Damaged, DataError, NotABackup

SHORTEST = 12  # characters of a passphrase
_KEY = "key.age"
_DATA = "data.sqlite3.gz.age"
_LARGEST_KEY = 4096  # bytes


class Key(TypedDict):
    public: str
    locked: str  # in hexadecimal
    since: int


class Locked(DataError):
    """The passphrase is missing or wrong."""


KEY = Note[Key]("backup-key")


def new_key(passphrase: str) -> Key:
    """Takes a second or more, and some hundreds of MB, so that guessing does too."""
    private = pyrage.x25519.Identity.generate()
    locked = pyrage.passphrase.encrypt(f"{private}\n".encode(), _as_typed_anywhere(passphrase))
    return {"public": str(private.to_public()), "locked": locked.hex(), "since": instants.now()}


def _as_typed_anywhere(passphrase: str) -> str:
    return unicodedata.normalize("NFC", passphrase)


def lock(packed: Path, target: Path, key: Key) -> None:
    with zipfile.ZipFile(target, "w") as archive, packed.open("rb") as source:
        archive.writestr(_KEY, bytes.fromhex(key["locked"]))
        with archive.open(_DATA, "w", force_zip64=True) as member:
            writer = _Remembering(member)
            try:
                pyrage.encrypt_io(source, writer, [pyrage.x25519.Recipient.from_str(key["public"])])
            finally:
                if writer.error:
                    raise writer.error


class _Remembering:
    """pyrage drops an error in its last write, and turns an earlier one into text."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.error: OSError | None = None

    def write(self, data: bytes) -> int:
        try:
            return self._file.write(data)
        except OSError as error:
            self.error = error
            raise


class Unlocker:
    """Opens encrypted files. It asks for the passphrase only when it meets one, and once for each key."""

    def __init__(self, passphrase: Callable[[], str]) -> None:
        self._passphrase = passphrase
        self._private: pyrage.x25519.Identity | None = None
        self.key: Key | None = None

    def unlock(self, path: Path, packed: Path) -> None:
        try:
            with zipfile.ZipFile(path) as archive, packed.open("wb") as file:
                if not {_KEY, _DATA} <= set(archive.namelist()):
                    raise NotABackup
                with archive.open(_KEY) as member:
                    self._open_the_key(member.read(_LARGEST_KEY))
                writer = _Remembering(file)
                with archive.open(_DATA) as member:
                    try:
                        pyrage.decrypt_io(member, writer, [self._private])
                    except OSError as error:
                        raise writer.error or Damaged() from error
        except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError, zlib.error, pyrage.DecryptError) as error:
            raise Damaged from error
        except OSError as error:
            if error.errno != errno.EINVAL:  # which is a damaged offset
                raise
            raise Damaged from error
        except pyrage.IdentityError as error:
            raise NotABackup from error

    def _open_the_key(self, locked: bytes) -> None:
        if self.key and self.key["locked"] == locked.hex():
            return
        passphrase = _as_typed_anywhere(self._passphrase())
        if not passphrase:
            raise Locked(_("That backup is encrypted. Give its passphrase. Nothing was changed."))
        try:
            private = pyrage.passphrase.decrypt(locked, passphrase)
        except pyrage.DecryptError as error:
            if str(error).startswith("Excessive work"):  # age refuses what would take it more than about 16 seconds
                raise Locked(_("This computer is too busy or too slow to try the passphrase. Try again.")) from error
            raise Locked(_("That is not this backup’s passphrase. Nothing was changed.")) from error
        self._private = pyrage.x25519.Identity.from_str(private.decode().strip())
        self.key = {"public": str(self._private.to_public()), "locked": locked.hex(), "since": instants.now()}
