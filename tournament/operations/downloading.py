"""A backup that lasts only while it is downloaded."""

import errno
import threading
from contextlib import ExitStack
from io import FileIO

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournament.operations import backups, drafts
from tournament.operations.alerts import disk_free
from tournament.refusal import Refusal

_WAIT = 2  # seconds for the download before, which may be just ending
_FIRST_READ_WITHIN = 10  # seconds
_SPARE = 1.1  # times the database, so that play still has room


class BackupDownload(FileIO):
    """A new backup, open for reading, which is removed when it is closed.

    There is one at a time among all the servers, since each takes a database's worth of the disk.
    """

    def __init__(self) -> None:
        self._held = ExitStack()
        with ExitStack() as held:
            # The draft comes first, so that the next download need not wait for its removal.
            draft = held.enter_context(drafts.draft_beside(settings.HOME / "download"))
            try:
                held.enter_context(FileLock(settings.HOME / "download.lock", _WAIT, thread_local=False))
            except Timeout:
                sentence = _("A backup is already being downloaded. Try again when that has finished.")
                raise Refusal("already_downloading", sentence) from None
            if disk_free() < _SPARE * backups.database_size():
                raise OSError(errno.ENOSPC, "The disk is nearly full, and what is left is kept for play")
            backups.back_up_during_play(draft)
            super().__init__(draft)
            self._held = held.pop_all()
        # If the client has left meanwhile, the request may have been cancelled, and then nobody would close this.
        self._unread = threading.Timer(_FIRST_READ_WITHIN, self.close)
        self._unread.daemon = True
        self._unread.start()

    def read(self, size: int | None = -1, /) -> bytes:
        self._unread.cancel()
        return super().read(size)

    def close(self) -> None:
        with self._held:  # afterwards, since Windows cannot remove an open file
            super().close()
