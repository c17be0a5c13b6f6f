import re
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.processes import ROOT, SET_UP
from tournament.bench.scratch import until


def test_static_files_are_compressed_kept_for_ever_and_only_those(server):
    browser = httpx.Client(base_url=server.url, trust_env=False)
    path = re.search(r'src="(/static/[^"]+/lobby.js)"', browser.get("/t/").text)[1]
    script, plain = browser.get(path), browser.get(path, headers={"Accept-Encoding": "identity"})
    assert script.content == plain.content == (ROOT / "static/js/wall/lobby.js").read_bytes()
    assert (script.headers["Content-Encoding"], plain.headers.get("Content-Encoding")) == ("gzip", None)
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert "immutable" in script.headers["Cache-Control"]
    assert (browser.head(path).content, browser.head(path).status_code) == (b"", 200)
    folder = path.removesuffix("js/wall/lobby.js")
    assert browser.get(f"{folder}icon.svg").headers["Content-Type"] == "image/svg+xml"
    for absent in (f"{folder}js", f"{folder}%2e%2e/manage.py", "/static/0000000000/icon.svg"):
        assert browser.get(absent).status_code == 404


def held_until_released(function):
    """A prelude that stalls a function for tournament 1, until the data folder has a file named `go`."""
    module, _dot, name = function.rpartition(".")
    return f"""{SET_UP}
import time, {module} as module
from django.conf import settings
real = module.{name}
def held(*arguments):
    if 1 in arguments:
        print("held", flush=True)
        while not (settings.HOME / "go").exists():
            time.sleep(0.05)
    return real(*arguments)
module.{name} = held
"""


def test_no_number_of_stalled_public_reads_holds_up_a_tap(deadbutton):
    room = deadbutton(prelude=held_until_released("tournament.api.public.shared_reads")).start()
    event = room.api().seated(6)
    with ThreadPoolExecutor(50) as crowd:
        asked = [crowd.submit(event.api.request, "GET", f"/public{event.path}/entries?q={n}") for n in range(50)]
        until(lambda: "held" in room.server.output)
        try:
            event.bust("1-1")
            assert not any(one.done() for one in asked)
        finally:
            (room.home / "go").touch()
    assert {one.result().status_code for one in asked} <= {200, 503}


def test_one_tournaments_waiting_commands_leave_threads_and_connections_for_another(deadbutton, database):
    room = deadbutton(prelude=held_until_released("tournament.api.commands.run"), **database).start()
    api = room.api()
    stalled, other = api.create(), api.seated(6)
    with ThreadPoolExecutor(50) as desks:
        waiting = [desks.submit(stalled.do, "message", text=str(n)) for n in range(50)]
        until(lambda: room.server.output.count("held") >= 4)
        try:
            other.bust("1-1")
            assert room.server.output.count("held") == 4
        finally:
            (room.home / "go").touch()
    assert len({one.result()["version"] for one in waiting}) == 50
