"""Large files while they are written: hidden, and cleared away after a crash."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from tournament.operations.removing import remove_gently


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """Yields a new, empty file in the folder of `path`, and removes it afterwards unless it has been renamed."""
    clear_the_abandoned()
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    with _claim(draft):
        draft.touch(mode=0o600)
        yield draft


def clear_the_abandoned() -> None:
    """Removes the data folder's drafts whose process has died."""
    for folder in (settings.HOME, settings.HOME / "backups"):
        for draft in folder.glob(f".{'[0-9a-f]' * 12}.draft"):
            with suppress(OSError), _claim(draft):  # the lock of one in use times out, which is an OSError
                pass


@contextmanager
def _claim(draft: Path) -> Iterator[None]:
    """Holds a draft's lock, and removes the draft at the end. The lock is at home, as not every disk has locks."""
    lock = settings.HOME / f"{draft.name}.lock"
    held = FileLock(lock, blocking=False, thread_local=False).acquire()
    try:
        with held:
            try:
                yield
            finally:
                for ending in ("-journal", "-wal", "-shm", ""):
                    remove_gently(Path(f"{draft}{ending}"))
    finally:
        lock.unlink(missing_ok=True)
