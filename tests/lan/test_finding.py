"""Real servers on a network of their own: what they print, what their QR codes say, and the names they announce."""

import re
import socket
import threading
from contextlib import closing
from io import StringIO

import httpx
import pytest

from tests.support.processes import ROOT
from tests.support.qr import says
from tournament.bench.scratch import until
from tournament.lan.announcing import Announcer, names_for
from tournament.management.commands.serve import Command
from tournament.models import Venue
from tournament.operations.reachable import Reachable


def announced(server):
    return until(lambda: re.findall(r"also answers to http://(\S+):", server.server.output))[-1]


def test_links_prefer_the_default_route_and_the_directors_choice_outlasts_a_restart_and_an_absence(lan):
    laptop = lan.computer("10.0.0.7")
    laptop.add("docker0", "172.17.0.1")
    laptop.add("eth1", "192.168.1.20")
    laptop.ip("route add default via 10.0.0.1")
    server = laptop.serve()
    with laptop.at_the_keyboard():
        api = server.api()
        event = api.create()

        def names(host):
            phones, pairing = (
                httpx.get(server.url + path, trust_env=False) for path in ("/t/1/qr.svg", "/pair/ABCD2345.svg")
            )
            site = f"http://{host}:{server.port}"
            return says(phones, f"{site}/t/{event.id}") and says(pairing, f"{site}/pair?code=ABCD2345")

        assert f"reach it at http://10.0.0.7:{server.port}\n" in server.server.output
        assert names("10.0.0.7")
        assert api.refused("/network/choose", address="10.0.0.8") == (404, "no_such_address")
        api.post("/network/choose", address="192.168.1.20")
        assert api.get("/venue/log")["events"][0]["summary"] == "Links and QR codes now name 192.168.1.20."
        assert names("192.168.1.20")

        server.stop()
        laptop.ip("link delete eth1")
        laptop.serve(server=server)
        assert "no longer at 192.168.1.20" in server.server.output
        assert names("10.0.0.7")
        laptop.add("eth1", "192.168.1.20")
        until(lambda: names("192.168.1.20"))


def test_the_name_waits_for_a_network_and_a_free_port_follows_the_address_and_goes_round_a_copy(lan):
    laptop, spare, tablet = lan.computer(), lan.computer("192.168.1.50"), lan.computer("192.168.1.99")
    laptop.add("docker0", "172.17.0.1")
    server = laptop.serve()
    assert "on no network yet" in server.server.output
    with laptop.at_the_keyboard(), socket.socket(type=socket.SOCK_DGRAM) as another_program:
        another_program.bind(("", 5353))
        laptop.move_to("192.168.1.20")
        until(lambda: "Cannot announce" in server.server.output)
        assert server.healthy()
    name = announced(server)
    assert tablet.look_up(name) == ["192.168.1.20"]
    laptop.move_to("192.168.1.60")
    until(lambda: tablet.look_up(name) == ["192.168.1.60"])

    label = name.removesuffix(".local")
    with spare.at_the_keyboard(), closing(Announcer(names_for(label), 8000)) as copy:
        assert copy.announce([spare.address]) == f"{label}-2.local"
        assert (tablet.look_up(name), tablet.look_up(f"{label}-2.local")) == (["192.168.1.60"], ["192.168.1.50"])
        server.stop()
        until(lambda: copy.announce([spare.address]) == name)
    assert "Traceback" not in server.server.output


def test_of_two_that_hold_one_name_when_their_networks_are_joined_one_gives_way(lan):
    computers, tablet = [lan.computer("192.168.1.20"), lan.computer("192.168.1.100")], lan.computer("192.168.1.99")
    announcers = [Announcer(names_for("venue"), 8000) for _computer in computers]

    def names():
        found = []
        for computer, announcer in zip(computers, announcers, strict=True):
            with computer.at_the_keyboard():
                found.append(announcer.announce([computer.address]))
        return found

    try:
        lan.switch.ip(f"link set {computers[1].port} nomaster")
        assert names() == ["venue.local", "venue.local"]
        lan.switch.ip(f"link set {computers[1].port} master switch")
        until(lambda: tablet.look_up("venue.local") and names() == ["venue.local", "venue-2.local"])
    finally:
        for announcer in announcers:
            announcer.close()


@pytest.mark.parametrize("where", ["on loopback", "in a container"])
def test_no_address_is_shown_and_no_name_announced(lan, api, settings, whereabouts, where):
    computer = lan.computer("172.18.0.4")
    computer.ip("route add default via 172.18.0.1")
    settings.DISCOVERY = (
        where == "on loopback" or "ENV DEADBUTTON_DISCOVERY=off" not in (ROOT / "Dockerfile").read_text()
    )
    threads, printed = set(threading.enumerate()), StringIO()
    host = "127.0.0.1" if where == "on loopback" else "0.0.0.0"
    with computer.at_the_keyboard():
        reachable = Reachable(host, Venue.get().host_name)
        reachable.start(8000)
        assert set(threading.enumerate()) <= threads
    Command(stdout=printed)._ready(host, 8000, "", {})
    assert "Deadbutton is at" in printed.getvalue()
    assert "172.18" not in printed.getvalue()
    assert api.get("/network")["hosts"] == []
