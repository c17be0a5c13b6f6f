"""The server dies, is cut off, or hands over, in a stream of commands. Each computer is a network namespace."""

import random
import signal
import sqlite3
import threading
from contextlib import closing, contextmanager

import httpx

from tests.lan.test_finding import announced
from tests.support.api import PLAIN_HTTP
from tests.support.standby import (
    alerts,
    become_the_standby,
    caught_up,
    duty_of,
    follow,
    left_behind,
    litestreams,
    overview,
    serve,
    take_over,
    until,
)
from tests.support.streams import Stream

CHECKPOINTS_OFTEN = "from tournament.operations.standby.copies import syncing; syncing.LONG_LOG = 50\n"
AS_ON_WINDOWS = "from tournament.operations.standby.copies import litestream; litestream._HAS_SOCKETS = False\n"


def test_a_killed_server_a_cut_link_and_a_planned_take_over_each_lose_only_what_is_listed(lan):
    first, second, device = (lan.computer(f"192.168.1.{last}") for last in (20, 21, 99))
    one = first.serve(server=first.forking("one", CHECKPOINTS_OFTEN))
    two = second.forking("two", CHECKPOINTS_OFTEN + AS_ON_WINDOWS)
    name = announced(one)
    with device.at_the_keyboard():
        follow(two, one)
        _a_kill(one, two)
        become_the_standby(one, two)
        _a_plan(two, one)
        become_the_standby(two, one)
        _a_cut(one, two, lan.cut_between(first, second), _by_a_notice)
        until(lambda: device.look_up(name) == [second.address])
        become_the_standby(one, two)
        _a_cut(two, one, lan.cut_between(first, second), _by_an_epoch)
        become_the_standby(two, one)
        _a_cut(one, two, lan.cut_between(first, second), None)
    assert "Traceback" not in one.server.output + two.server.output


def _a_kill(old, new):
    stream = Stream(old)
    with stream.playing(old):
        caught_up(new)
        stream.goes_on()
        assert len(litestreams(old)) == len(litestreams(new)) == 1
        assert [snapshot.stat().st_size for snapshot in old.home.glob("for-the-standby/files/ltx/9/*")] == [0]
        old.stop(signal.SIGKILL)
    take_over(new)
    until(lambda: not litestreams(old) + litestreams(new))
    stream.send_again(new)
    assert duty_of(serve(old)) == "replaced"
    print("Killed:", stream.tally(new, left_behind(old)["actions"]))


def _a_plan(old, new):
    stream = Stream(old)
    with stream.playing(old):
        with _another_writer(old):
            for _twice in range(4):
                caught_up(new)
        take_over(new)
        assert duty_of(old) == "replaced"
    stream.send_again(new)
    with stream.playing(new):
        stream.goes_on()
    assert set(stream.refusals) <= {"replaced"}
    print("Planned:", tally := stream.tally(new, left_behind(old)["actions"]))
    assert tally.lost == 0
    assert _noise_in(new) == _noise_in(old)


@contextmanager
def _another_writer(server):
    """It commits so often that some commit falls into any gap in the copying. Each row is a page of its own."""
    over = threading.Event()

    def write():
        with closing(sqlite3.connect(server.home / "deadbutton.sqlite3", timeout=20, isolation_level=None)) as data:
            data.execute("PRAGMA synchronous = OFF")
            data.execute("CREATE TABLE noise (id INTEGER PRIMARY KEY, page)")
            while not over.wait(0.003):
                data.execute("REPLACE INTO noise VALUES (?, zeroblob(3000))", [random.getrandbits(60)])

    (writer := threading.Thread(target=write)).start()
    try:
        yield
    finally:
        over.set()
        writer.join()


def _noise_in(computer):
    with closing(sqlite3.connect(computer.home / "deadbutton.sqlite3")) as data:
        assert data.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return data.execute("SELECT id FROM noise").fetchall()


def _a_cut(old, new, cut, tell):
    stream = Stream(old)
    caught_up(new)
    with stream.playing(old):
        stream.goes_on()
        with cut:
            take_over(new)
            stream.goes_on()
            assert (duty_of(old), duty_of(new), stream.refusals) == ("server", "server", [])
            if tell:
                tell(old, new, stream.event)
                assert duty_of(old) == "replaced"
        until(lambda: len(stream.refusals) >= 4)
    assert set(stream.refusals) == {"replaced"}
    stream.send_again(new)
    print("Cut:", tally := stream.tally(new, left_behind(old)["actions"]))
    assert tally.lost >= 8
    until(lambda: alerts(new).get("left_on_the_old_server") == overview(old)["left_behind"])
    old.api().post("/standby/left-behind/clear")


def _by_a_notice(old, new, _event):
    notice = httpx.get(f"{new.url}/api/v1/public/standby", **PLAIN_HTTP).json()["notice"]
    httpx.post(f"{old.url}/api/v1/public/standby/notice", json={"notice": notice}, **PLAIN_HTTP)


def _by_an_epoch(old, new, event):
    epoch = event.by(new.api()).state()["epoch"]
    assert old.api().refused(f"{event.path}/deal", table=3, hand=1, epoch=epoch) == (503, "replaced")
