"""Choosing the server's address, and a room that turns HTTPS on and off, by clicks."""

import subprocess
from contextlib import contextmanager

import httpx
from playwright.sync_api import expect

from tests.browser.chromium import HOST, OFFLINE, PASSWORD, PHONE, Room, audit, chromium, dialog, follow, press, submit
from tests.support.processes import program
from tournament.bench.scratch import until
from tournament.pages.public import qr


@contextmanager
def a_room(server, *expected):
    with chromium() as browser:
        room = Room(browser, server)
        room.expected += expected
        yield room
        assert room.close() == []
    assert "Traceback" not in server.server.output


def test_the_director_chooses_the_address_and_sees_when_it_has_gone(lan):
    laptop = lan.computer("192.168.1.20")
    server = laptop.serve()
    with laptop.at_the_keyboard(), a_room(server) as room:
        event = room.api.seated(2)
        page = room.staff(f"/event/{event.id}/devices")
        lobby = page.get_by_role("row", name="Lobby")
        expect(lobby).to_be_visible()
        expect(page.get_by_role("heading", level=2)).to_have_text(["Dealers' tablets", "Public screens"])
        name = room.api.get("/network")["hosts"][-1]["host"]
        press(page, "Address…"), submit(page, address=f"{name} (its name)")
        expect(lobby).to_contain_text(f"http://{name}:{server.port}/t/")

        laptop.add("eth1", "10.0.0.7"), laptop.add("docker0", "172.17.0.1")
        until(lambda: len(room.api.get("/network")["hosts"]) == 4)
        page.reload()
        press(page, "Change…")
        expect(dialog(page).locator("option")).to_have_text(
            [
                "Automatic",
                "192.168.1.20 (eth0)",
                "10.0.0.7 (eth1)",
                "172.17.0.1 (docker0, a VPN or virtual network)",
                f"{name} (its name)",
            ]
        )
        submit(page, address="10.0.0.7 (eth1)"), press(page, "Pair")
        expect(dialog(page)).to_contain_text(f"open http://10.0.0.7:{server.port}/pair there")

        press(dialog(page), "Close")
        wall = room.wall(event)
        wall.clock.install()
        wall.reload()
        expect(wall.locator(".qr img")).to_be_visible()

        laptop.ip("link delete eth1")
        until(lambda: "10.0.0.7" not in room.api.get("/network")["public_url"])
        with wall.expect_response("**/qr.svg?*") as code:
            wall.clock.fast_forward(60_000)
        assert code.value.body() == qr(f"{room.url}/t/{event.id}").content
        expect(wall.locator(".qr img")).to_have_attribute("src", code.value.url)
        expect(page.get_by_text("The server is no longer at 10.0.0.7")).to_be_visible()
        expect(lobby).to_contain_text(f"{room.url}/t/")
        assert audit(page) == []
        press(page, "Change…"), submit(page, address="Automatic")
        expect(page.get_by_text("no longer at")).to_have_count(0)


def log_in(page):
    page.get_by_label("Name").fill("Dana")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")


def trust(certificate, home):
    """Does what a device's settings would, in the store that Chromium reads on Linux."""
    (store := home / ".pki/nssdb").mkdir(parents=True)
    for words in (["-N", "--empty-password"], ["-A", "-n", "venue", "-t", "C,,", "-i", certificate]):
        subprocess.run([program("certutil"), "-d", f"sql:{store}", *words], check=True)


def test_a_room_turns_https_on_without_losing_a_tap_and_can_go_back(deadbutton, tmp_path, monkeypatch):
    server = deadbutton()
    server.environment["DEADBUTTON_URL"] = plain = f"http://{HOST}:{server.port}"
    secure = plain.replace("http", "https")
    server.start("--https")
    with a_room(server) as room:
        page = room.open("/", PHONE)
        assert audit(page) == []
        follow(page, "Today’s tournaments")
        expect(page).to_have_url(f"{plain}/t/")
        page.go_back(), follow(page, "On a new staff device, first trust this server.")
        page.get_by_text("iPad and iPhone").click()
        expect(page.get_by_text("Certificate Trust Settings")).to_be_visible()
        assert audit(page) == []
        with page.expect_download() as download:
            follow(page, "Download the certificate")
        download.value.save_as(tmp_path / download.value.suggested_filename)
        with page.expect_event("requestfailed", lambda request: "AUTHORITY_INVALID" in request.failure):
            follow(page, "Staff log-in")
    trust(tmp_path / "deadbutton.crt", tmp_path / "home")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))

    with a_room(server, *OFFLINE, "ERR_CONNECTION", "ERR_SSL", "ERR_EMPTY", "401", "404") as room:
        event = room.api.seated(6)
        room.api.post("/staff/save", name="Dana", role="director", password=PASSWORD)
        director = room.open(f"/event/{event.id}/devices")
        log_in(director)
        expect(director).to_have_url(f"{secure}/event/{event.id}/devices")
        expect(director.get_by_role("link", name=f"{plain}/trust")).to_be_visible()
        expect(director.get_by_role("row", name="Lobby")).to_contain_text(f"{plain}/t/")
        expect(director.get_by_text(room.api.get("/network")["fingerprints"]["SHA-256"])).to_be_visible()
        assert room.wall(event).url.startswith(plain)

        server.stop(), server.start()
        assert "This time there is no HTTPS" in server.server.output
        director.goto(f"{plain}/event/{event.id}/devices")
        log_in(director)  # in a browser that holds the Secure cookies
        expect(director.get_by_role("heading", name="Dealers' tablets")).to_be_visible()
        tablet = room.tablet(event, 1)
        assert director.goto(f"{plain}/trust").status == 404
        (overheard,) = (one for one in director.context.cookies() if one["name"] == "deadbutton_staff")
        server.stop()
        press(tablet, "Next hand"), press(tablet, "Next hand")
        expect(tablet.locator(".sync")).to_contain_text("2 taps wait")

        server.start("--https")
        expect(tablet.locator(".sync")).to_contain_text("dealt hand 2")
        tablet.reload(), press(tablet, "Next hand")
        expect(tablet.locator(".sync")).to_contain_text("dealt hand 3")
        assert tablet.url == f"{plain}/tablet"

        assert (
            httpx.get(
                f"{server.url}/api/v1/me", cookies={overheard["name"]: overheard["value"]}, trust_env=False
            ).status_code
            == 401
        )
        director.goto(f"{plain}/event/{event.id}/devices")
        press(director, "Replace")
        code = dialog(director).locator(".code").inner_text()
        tablet.goto("/pair")
        follow(tablet, "Go on over HTTPS")
        tablet.get_by_label("Code").fill(code)
        press(tablet, "Pair"), press(tablet, "Next hand")
        expect(tablet.locator(".sync")).to_contain_text("dealt hand 4")
        assert tablet.url == f"{secure}/tablet"
