"""The server's limit on open sockets."""

import contextlib
import sys

_OPEN_FILES = 65_536


def most_open_files() -> int:
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def allow_many_sockets() -> None:
    """Raises the limit on open files. At that limit, new connections fail and nothing is logged."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (_OPEN_FILES, hard, 10_240):
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, _OPEN_FILES)), hard))
                return
