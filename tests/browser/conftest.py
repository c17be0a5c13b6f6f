from contextlib import ExitStack
from functools import cache

import pytest

from tests.browser.chromium import UsualRoom, chromium
from tests.support.processes import Deadbutton

_running = ExitStack()


@cache
def _launched():
    return _running.enter_context(chromium())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Keeps Chromium from one file to the next, unless that may need the event loop, which Playwright holds."""
    try:
        return (yield)
    finally:
        if not (nextitem and (nextitem.path == item.path or "_kept_browser" in nextitem.fixturenames)):
            _launched.cache_clear()
            _running.close()


@pytest.fixture(scope="module")
def _kept_browser():
    running = _launched()
    yield running
    for context in running.contexts:
        context.close()


@pytest.fixture(scope="module")
def browser(_kept_browser):
    return _kept_browser


@pytest.fixture(scope="module")
def _room(browser, tmp_path_factory):
    server = Deadbutton(tmp_path_factory.mktemp("room") / "data").start()
    yield UsualRoom(browser, server)
    server.stop()


@pytest.fixture
def room(_room):
    """A test fails on a console error or a request to another host."""
    yield _room
    assert _room.close() == []
    assert "Traceback" not in _room.server.server.output
