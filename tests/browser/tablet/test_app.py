"""Over HTTPS the tablet is an app for the home screen, which stays awake and survives a reload with no Wi-Fi."""

import io
import shutil
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from tests.browser.chromium import HOST, TABLET, Room, chromium, eventually, press, seat, tap_seat
from tests.browser.tablet.access_point import AccessPoint
from tests.support.processes import ROOT, Deadbutton

KEPT = """async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({url}) => new URL(url).pathname);
}"""
WORKER = "async () => (await navigator.serviceWorker.getRegistration('/tablet'))?.active?.state"
# A browser with no screen refuses every wake lock.
WAKE_LOCKS = """window.locks = [];
navigator.wakeLock.request = async () => {
    if (window.refuses ?? true) throw new DOMException("Tap first", "NotAllowedError");
    locks.push(new EventTarget());
    return locks[locks.length - 1];
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium(
        "--ignore-certificate-errors",
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
    ) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It runs from a copy of the product, which a test can upgrade."""
    folder = tmp_path_factory.mktemp("app")
    for part in ("tournament", "static", "templates"):
        shutil.copytree(ROOT / part, folder / "product" / part)
    running = Deadbutton(folder / "data", f"import sys; sys.path.insert(0, {str(folder / 'product')!r})")
    yield running.start("--https")
    running.stop()


@pytest.fixture
def wifi(server):
    point = AccessPoint(server.port)
    yield point
    point.close()


@pytest.fixture
def room(browser, server, wifi):
    secure = Room(browser, server)
    secure.url = f"https://{HOST}:{wifi.port}"
    secure.expected += ["net::ERR_", "WebSocket"]
    yield secure
    assert secure.close() == []
    assert "Traceback" not in server.server.output


def ready(page):
    """Waits for the offline copy, and empties the browser's own cache so that nothing else can serve the files."""
    eventually(page, lambda: "/tablet" in page.evaluate(KEPT) and page.evaluate(WORKER) == "activated")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    return page


def out_of_touch(page):
    return page.get_by_text("Out of touch")


def commands(event):
    return [e["command"] for e in reversed(event.get("log?hands=true")["events"]) if e["who"].startswith("Dealer")]


def type_a_code(room, page, event, table):
    page.get_by_label("Code").fill(room.api.post("/devices/pair", tournament=event.id, table=table)["code"])
    press(page, "Pair")
    expect(page.locator("h1")).to_contain_text(f"Table {table}")


def test_it_can_be_installed_before_it_is_paired_and_is_then_paired_by_a_typed_code(room, server):
    event = room.api.seated(3)
    page = room.open("/pair", TABLET)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = found["manifest"]
    assert (found["errors"], manifest["display"], manifest["scope"]) == ([], "kStandalone", f"{room.url}/")
    icons = {icon["url"]: icon["sizes"] for icon in manifest["icons"]}
    icons[urljoin(room.url, page.locator("[rel=apple-touch-icon]").get_attribute("href"))] = "180x180"
    for address, size in icons.items():
        picture = Image.open(io.BytesIO(httpx.get(server.url + urlsplit(address).path, trust_env=False).content))
        assert f"{picture.width}x{picture.height}" == size
    assert sorted(icons.values()) == ["180x180", "192x192", "512x512"]

    app = room.open(manifest["startUrl"], TABLET)  # with cookies of its own, as on an iPad
    type_a_code(room, app, event, 1)
    expect(app.locator("[name=apple-mobile-web-app-capable]")).to_have_attribute("content", "yes")


@pytest.mark.parametrize("trouble", [AccessPoint.fail, AccessPoint.hang])
def test_a_reload_with_no_wifi_shows_the_table_and_each_tap_is_sent_once(room, wifi, trouble):
    event = room.api.seated(6)
    page = ready(room.tablet(event, 1))
    trouble(wifi)
    press(page, "Next hand"), page.reload()
    expect(out_of_touch(page)).to_be_visible()
    tap_seat(page, 1, 4), press(page, "Bust"), press(page, "Next hand")
    expect(page.locator(".sync")).to_contain_text("3 taps wait to be sent.")
    expect(seat(page, 1, 5)).to_contain_text("1-5")
    assert page.evaluate("document.fonts.load('1em Archivo', 'Łukasz').then((faces) => faces.length)") > 0
    assert commands(event) == []

    wifi.recover()
    expect(page.locator(".sync")).to_contain_text("dealt hand 2")
    expect(out_of_touch(page)).to_be_hidden()
    assert commands(event) == ["deal", "bust", "deal"]


def test_only_the_tablets_page_and_its_files_are_kept(room, wifi):
    event = room.api.seated(3)
    page = ready(room.tablet(event, 1))
    page.reload(), press(page, "Next hand")
    expect(page.locator(".sync")).to_contain_text("dealt hand 1")
    page.goto(f"/t/{event.id}")
    others = {path for path in page.evaluate(KEPT) if not path.startswith("/static/")}
    assert others == {"/tablet", "/t/words.js", "/t/accent.css"}
    wifi.fail()
    with pytest.raises(Error, match="net::ERR_"):
        page.reload()


def test_a_rooms_tablet_comes_back_to_the_event_that_it_had_gone_on_to(room, wifi):
    hall = room.api.post("/rooms/save", name="Hall", tables=[{"number": 1}])["room"]
    first = room.api.seated(2, room=hall, name="Afternoon")
    page = ready(room.tablet(first, 1))
    first.bust("1-1"), room.api.seated(3, room=hall, name="Evening")
    expect(page.locator("h1")).to_contain_text("Evening")
    wifi.fail(), page.reload()
    expect(page.locator("h1")).to_contain_text("Evening")
    expect(out_of_touch(page)).to_be_visible()


def test_a_tablet_shut_out_while_away_loses_its_copy_and_keeps_the_table_that_it_is_paired_to_next(room, wifi):
    room.expected.append("401")
    event = room.api.seated(4, 4, hold_breaking=True)
    page = ready(room.tablet(event, 1))
    wifi.fail(), page.reload(), press(page, "Next hand")
    (device,) = (d["id"] for d in room.api.get("/devices")["devices"] if d["tournament"] == event.id)
    room.api.post("/devices/revoke", device=device)
    wifi.recover()
    expect(page.locator("#left-behind li")).to_contain_text(["Hand 1"])
    eventually(page, lambda: page.evaluate(KEPT) == [])

    type_a_code(room, page, event, 2), press(page, "The floor has these")
    expect(seat(page, 2, 1)).to_contain_text("2-1")
    ready(page), wifi.fail(), page.reload()
    expect(seat(page, 2, 1)).to_contain_text("2-1")
    assert commands(event) == []


def test_an_upgrade_replaces_the_whole_copy_and_loses_no_tap(room, server, wifi):
    event = room.api.seated(6)
    page = ready(room.tablet(event, 1))
    wifi.fail(), server.stop()
    product = server.home.with_name("product")
    for name in ("tablet/turn.js", "lib/clock.js"):
        with (product / "static/js" / name).open("a") as script:
            script.write("window.upgraded = (window.upgraded ?? 0) + 1;\n")
    server.start("--https")
    page.reload(), press(page, "Next hand")
    assert page.evaluate("window.upgraded") is None

    with page.expect_event("load"):  # by itself
        wifi.recover()
    assert page.evaluate("window.upgraded") == 2
    eventually(page, lambda: commands(event) == ["deal"])
    ready(page), wifi.fail(), page.reload()
    expect(page.locator(".middle")).to_contain_text("Hand 1")
    builds = {path.split("/")[2] for path in page.evaluate(KEPT) if path.startswith("/static/")}
    assert (page.evaluate("window.upgraded"), len(builds)) == (2, 1)


def test_the_worker_drops_a_copy_that_the_server_has_outdated_even_if_the_new_page_never_runs(room):
    page = ready(room.tablet(room.api.seated(3), 1))
    page.goto("/t/")
    room.api.post("/venue/save", name="Harbour", accent="#3399ff", locale="en-US")  # as an upgrade, a new build
    scripts = page.context.new_cdp_session(page)
    scripts.send("Emulation.setScriptExecutionDisabled", {"value": True})
    page.goto("/tablet"), page.goto("/t/")
    scripts.send("Emulation.setScriptExecutionDisabled", {"value": False})
    assert page.evaluate(KEPT) == []


def test_the_wake_lock_is_asked_for_until_it_is_given_and_again_when_the_page_returns(room):
    page = room.tablet(room.api.seated(3), 1, before=lambda page: page.add_init_script(WAKE_LOCKS))
    page.evaluate("window.refuses = false")
    press(page, "Next hand"), press(page, "Call floor")
    assert page.evaluate("locks.length") == 1
    page.evaluate("locks[0].dispatchEvent(new Event('release')), document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2


def test_over_plain_http_nothing_is_registered_even_where_the_browser_would_allow_it(room, server):
    room.url = f"http://localhost:{server.port}"
    room.expected.append("asked http://localhost")
    page = room.tablet(room.api.seated(3), 1)
    press(page, "Next hand")
    expect(page.locator(".sync")).to_contain_text("dealt hand 1")
    assert (page.evaluate(WORKER), page.evaluate(KEPT), page.locator("[rel=manifest]").count()) == (None, [], 0)
