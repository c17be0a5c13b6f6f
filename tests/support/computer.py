"""A computer whose clock a test can set, and whose disk it can shrink, under real server processes."""

_PRELUDE = """
import pathlib, shutil, time
def told(name):
    return int(pathlib.Path({folder!r}, name).read_text())
real_ns, real_usage = time.time_ns, shutil.disk_usage
time.time_ns = lambda: real_ns() + told("ahead") * 10**9
time.time = lambda: time.time_ns() / 1e9
shutil.disk_usage = lambda path: real_usage(path)._replace(free=told("free"))
"""


class Computer:
    def __init__(self, folder):
        self._folder = folder
        self.prelude = _PRELUDE.format(folder=str(folder))
        self.set_clock(hours=0)
        self.leave_free(megabytes=50_000)

    def set_clock(self, hours):
        """Sets the clock this many hours ahead of the true time."""
        self._tell("ahead", hours * 3600)

    def leave_free(self, megabytes):
        self._tell("free", int(megabytes * 10**6))

    def _tell(self, name, value):
        (draft := self._folder / "draft").write_text(str(value))
        draft.replace(self._folder / name)
