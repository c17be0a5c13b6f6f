"""Small records in the data folder. They are this computer's own, so no backup holds them, and all its processes do."""

import json
import secrets
from pathlib import Path
from typing import Generic, TypeVar, cast

from django.conf import settings

from tournament.flushing import put_in_place

_T = TypeVar("_T")


class Note(Generic[_T]):
    def __init__(self, name: str) -> None:
        self._name = f"{name}.json"
        self._known: tuple[object, _T | None] = (None, None)

    @property
    def path(self) -> Path:
        return Path(settings.HOME, self._name)

    def read(self) -> _T | None:
        try:
            return cast("_T", json.loads(self.path.read_bytes()))
        except FileNotFoundError:
            return None

    def read_if_changed(self) -> _T | None:
        """For a note that every request asks for. Its callers share the value, and must not change it."""
        try:
            file = self.path.stat()
        except FileNotFoundError:
            return None
        mark, value = self._known
        if mark != (file.st_ino, file.st_mtime_ns, file.st_size):
            value = self.read()
            self._known = (file.st_ino, file.st_mtime_ns, file.st_size), value
        return value

    def write(self, value: _T) -> None:
        write_whole(self.path, json.dumps(value))
        self._known = (None, None)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


def write_whole(path: Path, text: str) -> None:
    draft = path.with_suffix(f".{secrets.token_hex(4)}")
    try:
        draft.touch(mode=0o600)
        draft.write_text(text)
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
