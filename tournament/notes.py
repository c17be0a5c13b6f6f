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

    @property
    def path(self) -> Path:
        return Path(settings.HOME, self._name)

    def read(self) -> _T | None:
        try:
            return cast("_T", json.loads(self.path.read_bytes()))
        except FileNotFoundError:
            return None

    def write(self, value: _T) -> None:
        draft = self.path.with_suffix(f".{secrets.token_hex(4)}")
        try:
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(value))
            put_in_place(draft, self.path)
        finally:
            draft.unlink(missing_ok=True)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
