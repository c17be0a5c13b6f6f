import gc

import pytest
from django.db import connection
from django.test import Client

pytest.register_assert_rewrite("tests.support")

from tests.support.api import Api  # noqa: E402
from tests.support.lan import Lan  # noqa: E402
from tests.support.processes import Cluster, Deadbutton, installed  # noqa: E402
from tournament import instants  # noqa: E402
from tournament.access.callers import the_server  # noqa: E402
from tournament.bench.scratch import Redis  # noqa: E402
from tournament.engine.runner import perform  # noqa: E402
from tournament.lan.whereabouts import Whereabouts, here  # noqa: E402

_SLOW_FOLDERS = ("management", "browser", "operations", "site", "engine")


def pytest_collection_modifyitems(config, items):
    """Puts the slow tests first, so that no worker is left with a long file when the others have finished."""

    def turn(item):
        folder = item.path.relative_to(config.rootpath).parts[1]
        return _SLOW_FOLDERS.index(folder) if folder in _SLOW_FOLDERS else len(_SLOW_FOLDERS)

    items.sort(key=turn)


def pytest_sessionstart():
    gc.set_threshold(50_000)  # the usual 700 has a worker look through its large heap many times a second


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays to the end


@pytest.fixture
def db(db):
    """Starts every id at 1. A test that commits leaves the counters raised for whichever test its worker takes next."""
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence")


@pytest.fixture(scope="session")
def postgresql():
    with installed():
        server = Cluster()
    yield server
    server.remove()


@pytest.fixture
def redis(tmp_path):
    with installed():
        server = Redis(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def deadbutton(tmp_path):
    """Makes data folders, and stops whatever servers were started on them."""
    made = []

    def make(folder="data", **options):
        made.append(Deadbutton(tmp_path / folder, **options))
        return made[-1]

    yield make
    for one in made:
        one.stop()


@pytest.fixture
def lan(tmp_path):
    network = Lan(tmp_path)
    yield network
    network.remove()


@pytest.fixture
def whereabouts():
    """Forgets where a test has put the server of this process."""
    yield here
    vars(here).update(vars(Whereabouts()))


class Time:
    """The server's time, which stands still until a test moves it."""

    def __init__(self):
        self.now = 1_800_000_000_000

    def passes(self, minutes=0, seconds=0):
        self.now += (minutes * 60 + seconds) * 1000


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(instants, "now", lambda: time.now)
    return time


@pytest.fixture
def api(db, time):
    return Api.in_process(Client(), perform("token", the_server("Tests"), name="Dana")["secret"])


@pytest.fixture
def tablet(api):
    """Pairs a tablet as a dealer would, and returns the event as that tablet reaches it."""

    def pair(event, table):
        browser = Client()
        code = api.post("/devices/pair", tournament=event.id, table=table)["code"]
        assert browser.post("/pair", {"code": code}).status_code == 302
        return event.by(Api.in_process(browser, None))

    return pair


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One on SQLite, for the tests that break nothing."""
    running = Deadbutton(tmp_path_factory.mktemp("room") / "data").start()
    yield running
    running.stop()
    assert "Traceback" not in running.server.output


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """The environment that chooses each database."""
    return (
        {"DATABASE_URL": request.getfixturevalue("postgresql").new_database()} if request.param == "postgresql" else {}
    )


@pytest.fixture(params=["sqlite", "postgresql"])
def empty_database(request):
    """The same, where PostgreSQL has no tables yet either."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgresql").empty_database()}
