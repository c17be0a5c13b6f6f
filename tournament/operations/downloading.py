"""A backup that lasts only while it is downloaded."""

import errno
import threading
from contextlib import ExitStack
from io import FileIO

from django.conf import settings
from filelock import FileLock

from tournament import instants
from tournament.operations import backups, drafts, encryption, outside
from tournament.operations.alerts import disk_free

_FIRST_READ_WITHIN = 10  # seconds
_SPARE = 1.1  # times the database, so that play still has room
_SPARE_TO_ENCRYPT = 1.5


class BackupDownload(FileIO):
    """A new backup, open for reading, which is removed when it is closed.

    They are made one at a time among all the servers, so that each sees what the others have left of the disk.
    """

    def __init__(self) -> None:
        self._held = ExitStack()
        self._begun = instants.now()
        self.encrypted = encryption.KEY.read() is not None
        with ExitStack() as held:
            draft = held.enter_context(drafts.draft_beside(settings.HOME / "download"))
            with FileLock(settings.HOME / "download.lock"):
                if disk_free() < (_SPARE_TO_ENCRYPT if self.encrypted else _SPARE) * backups.database_size():
                    raise OSError(errno.ENOSPC, "The disk is nearly full, and what is left is kept for play")
                backups.back_up_during_play(draft, encrypted=self.encrypted)
            super().__init__(draft)
            self._held = held.pop_all()
        # If the client has left meanwhile, the request may have been cancelled, and then nobody would close this.
        self._unread = threading.Timer(_FIRST_READ_WITHIN, self.close)
        self._unread.daemon = True
        self._unread.start()

    def read(self, size: int | None = -1, /) -> bytes:
        self._unread.cancel()
        part = super().read(size)
        if not part:  # the client has taken it all
            outside.note_a_copy(self._begun)
        return part

    def close(self) -> None:
        with self._held:  # afterwards, since Windows cannot remove an open file
            super().close()
