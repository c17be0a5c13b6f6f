"""The limit on wrong pairing codes, with two real servers on one database."""

import signal
from contextlib import contextmanager

import httpx
import pytest


@pytest.fixture
def servers(deadbutton, postgresql, redis):
    shared = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
    return [deadbutton(**shared).start() for _ in range(2)]


def pair(server, code):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=20) as browser:
        browser.get("/pair")
        form = {"code": code, "csrfmiddlewaretoken": browser.cookies["deadbutton_csrf"]}
        return browser.post("/pair", data=form)


def new_code(server):
    api = server.api()
    return api.post("/devices/pair", tournament=api.seated(3).id, table=1)["code"]


def test_wrong_codes_on_two_servers_count_together(servers):
    code = new_code(servers[0])
    assert [pair(server, "WRONG").status_code for server in servers * 5] == [404] * 10
    for server in servers:
        refused = pair(server, code)
        assert refused.status_code == 429
        assert "Too many wrong codes. Wait five minutes." in refused.text


@contextmanager
def stopped(redis):
    redis.stop()
    yield
    redis.start()


@contextmanager
def frozen(redis):
    process = redis._process.process
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize("down", [stopped, frozen])
def test_without_redis_a_tablet_pairs_and_each_server_keeps_its_own_count(servers, redis, down):
    first, second = servers
    code = new_code(first)
    assert [pair(first, "WRONG").status_code for _ in range(9)] == [404] * 9
    with down(redis):
        assert pair(first, "WRONG").status_code == 404
        assert pair(first, code).status_code == 429
        assert pair(second, code).status_code == 302
