"""Pairing a standby, taking over and coming back, by clicks and keys."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import (
    HOST,
    OFFLINE,
    PASSWORD,
    PHONE,
    UsualRoom,
    audit,
    dialog,
    double_tap,
    follow,
    press,
)
from tests.support.processes import until
from tests.support.standby import caught_up, duty_of, require_litestream


@pytest.fixture
def two(browser, deadbutton):
    require_litestream()
    room = UsualRoom(browser, deadbutton("old").start())
    # Pages ask the other computer at 127.0.0.1, which this browser cannot reach, and so they stay where they are.
    room.expected += [*OFFLINE, "asked http://127.0.0.1", "ERR_NAME_NOT_RESOLVED", "ERR_CONNECTION", "ERR_EMPTY", "503"]
    spare = deadbutton("new").start(from_nothing=True)
    yield room, spare
    assert room.close() == []
    assert "Traceback" not in room.server.server.output + spare.server.output


def log_in(page, password=PASSWORD):
    page.get_by_label("Name").fill("Dana")
    page.get_by_label("Password").fill(password)
    press(page, "Log in")


def test_a_director_pairs_a_standby_takes_over_and_makes_the_old_server_the_standby(two):
    room, spare = two
    old = room.server
    event = room.api.seated(4, buy_in=10_000)
    status = room.staff("/house/status")
    press(status, "Pair a standby…")
    code = dialog(status).locator("code").last.inner_text()
    assert audit(status) == []

    page = room.open(spare.link("/welcome/").replace("127.0.0.1", HOST), PHONE)
    follow(page, "Make this computer a standby")
    room.expected.append("409")
    page.get_by_label("Server’s address").fill(f"127.0.0.1:{spare.port}")
    page.get_by_label("Code").fill(code)
    press(page, "Follow that server")
    expect(page.get_by_role("alert")).to_contain_text("That is this computer")
    page.get_by_label("Server’s address").fill(f"127.0.0.1:{old.port}")
    page.get_by_label("Code").fill(code[:-1])
    press(page, "Follow that server")
    expect(page.get_by_role("alert")).to_contain_text("knows no such code")
    page.get_by_label("Code").fill(code.lower())
    double_tap(page.get_by_role("button", name="Follow that server"))
    expect(page.get_by_role("heading", name="This is the standby")).to_be_visible(timeout=60_000)
    expect(dialog(status)).to_be_hidden()
    log_in(page, "a typo")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    log_in(page)
    for either in (page, status):
        expect(either.locator(".lag")).to_have_text(re.compile(r"The copy is [\d.]+ s behind"))
        assert audit(either) == []

    spare._token = old.token
    caught_up(spare)
    spare.server.process.send_signal(signal.SIGSTOP)
    event.register("<b>Larry</b>")
    event.deal()
    old.stop(signal.SIGKILL)
    spare.server.process.send_signal(signal.SIGCONT)
    expect(page.get_by_role("heading", name="The standby cannot follow the server")).to_be_visible()
    press(page, "Take over…")
    double_tap(dialog(page).get_by_role("button", name="Take over"))
    expect(page.get_by_text("That one does not answer")).to_be_visible()

    status.goto("about:blank")
    old.launch("serve", "--port", str(old.port))
    until(lambda: duty_of(old))
    expect(page.get_by_text("Its page lists 1 action that is missing here.")).to_be_visible()
    status.goto("/standby")
    expect(status.get_by_role("row").nth(1)).to_contain_text(re.compile("<b>Larry</b> regi.*100 · Cash · receipt 5"))
    expect(status.get_by_role("row").nth(1)).to_contain_text(re.compile(r"\d:\d\d:\d\d"))
    assert audit(status) == []
    press(status, "Print")
    assert "1 hand" in status.evaluate("window.printed")[0]
    press(status, "Become the standby…")
    press(dialog(status), "Become the standby")
    expect(status.get_by_role("heading", name="This is the standby")).to_be_visible(timeout=60_000)
    log_in(status)
    press(status, "Clear the list…")
    press(dialog(status), "Clear the list")
    expect(status.get_by_text("Missing on the new server")).to_be_hidden()
    expect(page.get_by_text("missing here")).to_have_count(0)

    press(page, "Unpair…")
    press(dialog(page), "Unpair the standby")
    expect(status.get_by_text("It may have been revoked.")).to_be_visible()
    press(page, "Pair a standby…")
    code = dialog(page).locator("code").last.inner_text()
    press(dialog(page), "Done")
    press(status, "Follow another server…")
    dialog(status).get_by_label("Code").fill(code)
    press(dialog(status), "Follow that server")
    expect(dialog(status)).to_be_hidden(timeout=60_000)
    expect(status.get_by_text("It follows the server at")).to_be_visible()

    press(status, "Take over…")
    expect(dialog(status)).to_contain_text("The server is answering.")
    press(dialog(status), "Take over")
    expect(status.get_by_text("That one has stopped taking actions.")).to_be_visible()
    page.goto(f"http://{HOST}:{spare.port}/standby")
    press(page, "Serve from here again…")
    press(dialog(page), "Serve from here")
    expect(page.get_by_text("That one has stopped taking actions.")).to_be_visible(timeout=60_000)
    assert (duty_of(old), duty_of(spare)) == ("replaced", "server")
