"""A server's standby, as a real process."""

import time
from pathlib import Path

import httpx
import psutil

from tests.support import processes
from tests.support.api import PLAIN_HTTP
from tests.support.processes import missing
from tournament.operations.standby.copies import litestream


def until(condition):
    """Asks less often than the usual one, since these waits are long and each question costs a request."""
    return processes.until(lambda: condition() or time.sleep(0.15))


def require_litestream():
    if litestream.program() is None:
        missing("Litestream")


def duty_of(computer):
    """Returns "server", "standby" or "replaced", or None if nothing answers."""
    try:
        return httpx.get(f"{computer.url}/api/v1/public/standby", timeout=20, **PLAIN_HTTP).json()["duty"]
    except httpx.TransportError:
        return None


def follow(standby, server, *more, url=None, host=None):
    """Runs `deadbutton standby` for a `Deadbutton`, which from then on has the server's token."""
    if "DATABASE_URL" not in standby.environment:
        require_litestream()
    standby._token = standby.environment["DEADBUTTON_TOKEN"] = server.token
    if host:
        standby.url = f"http://{host}:{standby.port}"
        more = ("--host", host, *more)
    standby.launch("standby", url or server.url, *more, "--port", str(standby.port))
    until(lambda: standby.server.process.poll() is not None or duty_of(standby))
    assert standby.server.process.poll() is None, standby.server.output
    return standby


def serve(computer):
    """Starts `deadbutton serve` for the room, as a fork if it can be, and waits until it answers on any duty."""
    computer.server = None
    computer.launch("serve", "--host", "0.0.0.0", "--port", str(computer.port))
    until(lambda: computer.server.process.poll() is not None or duty_of(computer))
    assert computer.server.process.poll() is None, computer.server.output
    return computer


def become_the_standby(old, new):
    old.api().post("/standby/follow")
    until(lambda: overview(new)["copy"])
    caught_up(old)


def litestreams(computer):
    """Returns those that are running for its data folder, whoever their parent now is."""
    found = [one for one in psutil.process_iter(["name", "cwd"]) if one.info["name"] == "litestream"]
    return [one for one in found if Path(one.info["cwd"] or "/").is_relative_to(computer.home)]


def alerts(server):
    return server.api().get("/status")["alerts"]


def level_ends(event):
    """Returns when the level will end, in seconds of the test's own uptime, and how much too early that may be."""
    began = time.monotonic()
    remaining = event.state()["clock"]["remaining_ms"]
    return began + remaining / 1000, time.monotonic() - began


def overview(computer):
    return _ask(computer, "GET", "")


def caught_up(standby):
    """Waits until the copy has all that the server has confirmed so far."""
    for _each in range(2):  # the look under way may have begun before now
        before = until(lambda: overview(standby)["copy"])["current_at"]
        until(lambda: overview(standby)["copy"]["current_at"] > before)  # noqa: B023


def take_over(standby):
    return _ask(standby, "POST", "/take-over")


def left_behind(old):
    until(lambda: overview(old)["duty"] != "server" and overview(old)["left_behind"] is not None)
    return _ask(old, "GET", "/left-behind")


def _ask(computer, method, path):
    headers = {"Authorization": f"Bearer {computer.token}"}
    response = httpx.request(method, f"{computer.url}/api/v1/standby{path}", headers=headers, timeout=60, **PLAIN_HTTP)
    assert response.status_code == 200, response.text
    return response.json()
