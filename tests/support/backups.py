"""A second folder on a real server, and a restore as a browser makes it."""

import sqlite3
from contextlib import closing

from tests.support.processes import SET_UP
from tournament.bench.scratch import until

PASSPHRASE = "the riñver card at 2 a.m."
# A server that copies at once. Its children first run `in_each_child`, and keep their priority, or other tests would
# starve them.
EAGER = f"""{SET_UP}
from tournament.operations import apart, upkeep
from tournament.operations.second_folder import watching
upkeep._LOOK_EVERY = 0.1
upkeep.tidy_and_back_up = lambda: None  # on PostgreSQL it takes seconds
watching.EVERY = watching._REST_AFTER_A_FAILURE = 0
watching._PATIENCE = 3
in_each_child = "import psutil; psutil.Process.nice = lambda *_: None\\n"
*python, code = apart.running(apart.__name__)
apart.running = lambda _module: [*python, in_each_child + code]
"""


def standing(api):
    return api.get("/status")["backups"]["second_folder"]


def alerts(api):
    return api.get("/status")["alerts"]


def copied(api, after=""):
    """Waits for a copy that began after that one and lacks nothing, and returns when it began."""

    def is_current():
        folder = standing(api)
        return not (folder["behind_seconds"] or folder["problem"]) and (folder["copied_at"] or "") > after and folder

    return until(is_current)["copied_at"]


def files_on(stick):
    return sorted(stick.glob("deadbutton-*/2*"), key=lambda path: ("whole" not in path.name, path.name))


def rows_of(path):
    """Returns every row of a backup, but for what a health check or a migration writes."""
    with closing(sqlite3.connect(path)) as file:
        file.execute("UPDATE tournament_venue SET checked_at = 0")
        file.execute("UPDATE tournament_tournament SET epoch = ''")
        listed = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN (?, ?)"
        tables = [name for (name,) in file.execute(listed, ["sqlite_sequence", "django_migrations"])]
        return {name: file.execute(f"SELECT * FROM {name} ORDER BY 1").fetchall() for name in tables}


def sent(api, *contents):
    upload = api.post("/restore/begin", sizes=[len(content) for content in contents])["upload"]
    for number, content in enumerate(contents):
        half = len(content) // 2
        for offset, piece in ((0, content[:half]), (0, content[:half]), (half, content[half:])):
            assert api.upload("/restore/piece", piece, upload=upload, number=number, offset=offset).status_code == 200
    return upload


def checked(api, upload, **more):
    api.post("/restore/check", upload=upload, **more)
    until(lambda: api.post("/restore/stage", upload=upload)["stage"] != "checking")
    return api.post("/restore/stage", upload=upload)
