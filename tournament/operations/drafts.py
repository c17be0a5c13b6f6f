"""Large files while they are written: hidden, flushed as they grow, and cleared away after a crash."""

import secrets
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from tournament.flushing import flush

_FLUSH_EVERY = 0.02  # seconds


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
                    Path(f"{draft}{ending}").unlink(missing_ok=True)
    finally:
        lock.unlink(missing_ok=True)


@contextmanager
def flushed_as_it_grows(draft: Path) -> Iterator[None]:
    """Flushes a draft in small parts. One flush of it all at the end would keep the taps from the disk meanwhile."""
    written = threading.Event()

    def keep_flushing() -> None:
        while not written.wait(_FLUSH_EVERY):
            flush(draft)

    with ThreadPoolExecutor(1, "flushing") as thread:
        flushing = thread.submit(keep_flushing)
        try:
            yield
        finally:
            written.set()
    flushing.result()  # the system may report a failed write to only one flush
