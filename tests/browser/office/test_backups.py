"""A venue loses its computer, and goes on from the stick."""

import os
import re

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.chromium import PASSWORD, PHONE, Room, UsualRoom, dialog, double_tap, press, seat, settled, submit
from tests.support.backups import EAGER, PASSPHRASE, copied, files_on


def shot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def test_a_director_sets_up_a_stick_and_a_new_install_starts_from_it(browser, deadbutton, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    room = UsualRoom(browser, deadbutton(prelude=EAGER).start())
    room.expected += ["422", "WebSocket", "ERR_CONNECTION", "ERR_EMPTY"]
    event = room.api.seated(4, buy_in=10_000)
    page, floor = room.staff("/house/status"), room.floor(event)
    expect(page.get_by_text("There is no copy outside the data folder yet.")).to_be_visible()
    shot(page, "status-new")
    press(page, "Set a passphrase…")
    page.get_by_label("Passphrase").first.wait_for()
    page.locator("[name=passphrase]").fill(PASSPHRASE), page.get_by_label("The same again").fill("a slip")
    press(page, "Save")
    expect(dialog(page)).to_contain_text("The two differ")
    submit(page, again=PASSPHRASE)
    press(page, "Choose a folder…")
    page.locator("[name=folder]").fill("stick"), press(page, "Save")
    expect(dialog(page)).to_contain_text("no such folder")
    submit(page, folder=stick)
    first = copied(room.api)
    event.register("Last In")
    copied(room.api, first)
    expect(page.get_by_text("Up to date.")).to_be_visible()
    shot(page, "status")
    stick.rename(pulled := tmp_path / "pulled")
    expect(floor.locator("#alerts")).to_contain_text("The second backup folder is gone", timeout=15_000)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]}), page.reload()
    expect(page.get_by_role("button", name="Use another stick…")).to_be_visible()
    expect(page.get_by_text("on the same disk")).to_have_count(0)
    shot(page, "status-gone"), shot(floor, "floor-gone")
    assert violations(page) == []
    assert room.close() == []
    room.server.stop()

    spare = Room(browser, deadbutton("spare").start())
    spare.expected += ["ERR_CONNECTION", "ERR_EMPTY"]
    page = spare.open(re.search("/welcome/.*", spare.server.link("welcome"))[0], PHONE)
    settled(page.get_by_role("link", name="Restore a backup instead")).click()
    page.locator("[name=backup]").set_input_files(files_on(pulled))
    shot(page, "first-choose")
    press(page, "Check it")
    page.get_by_label("Passphrase").fill(PASSPHRASE), shot(page, "first-locked"), press(page, "Open it")
    expect(page.get_by_role("row", name="Players")).to_contain_text("5", timeout=60_000)
    shot(page, "first-offer")
    assert violations(page) == []
    press(page, "Restore")
    expect(page.get_by_text("Its directors: Dana.")).to_be_visible(timeout=60_000)
    shot(page, "first-restored")
    settled(page.get_by_role("link", name="Log in")).click()
    page.get_by_label("Name").fill("Dana"), page.get_by_label("Password").fill(PASSWORD), press(page, "Log in")
    expect(page.get_by_role("heading", name="Today")).to_be_visible()
    for path in (f"/event/{event.id}/money", "/house/books?period=today"):
        page.goto(path)
        expect(page.get_by_text(re.compile(r"Receipts 6 to 1\d{5} were skipped"))).to_be_visible()
        shot(page, path[1:6])
    assert spare.close() == []


def test_a_restore_from_the_status_page_asks_first_and_every_screen_follows(browser, deadbutton, tmp_path):
    room = UsualRoom(browser, deadbutton().start())
    room.expected += ["WebSocket", "ERR_CONNECTION", "ERR_EMPTY"]
    event = room.api.seated(6)
    page, tablet = room.staff("/house/status"), room.tablet(event, 1)
    (backup := tmp_path / "backup").write_bytes(content := room.api.request("GET", "/backup").content)
    (damaged := tmp_path / "damaged").write_bytes(content.replace(b"Friday", b"Fridax"))
    event.bust("1-6"), room.api.create("Made later")
    expect(seat(tablet, 1, 6)).not_to_contain_text("1-6")
    press(page, "Restore a backup…")
    page.locator("[name=backup]").set_input_files(damaged), press(page, "Check it")
    expect(dialog(page)).to_contain_text("That backup is damaged. Nothing was changed.", timeout=60_000)
    page.locator("[name=backup]").set_input_files(backup), press(page, "Check it")
    expect(page.get_by_role("row", name="The latest")).to_contain_text("Made later", timeout=60_000)
    shot(page, "offer")
    double_tap(page.get_by_role("button", name="Replace everything"))
    expect(page.get_by_role("heading", name="The backup is restored")).to_be_visible(timeout=60_000)
    expect(seat(tablet, 1, 6)).to_contain_text("1-6")
    assert len(list(room.server.home.glob("backups/before-restore-*"))) == 1
    tablet.goto(f"/t/{(new := room.api.seated(2)).id}#{new.id_of('1-2')}")
    expect(tablet.get_by_text("1-2").first).to_be_visible()
    assert room.close() == []
