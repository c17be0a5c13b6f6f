"""Chromium, and pages that note everything a screen must never do."""

import shutil
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.accessibility import violations as audit  # noqa: F401
from tests.browser.button_kinds import KIND_ENGINE
from tests.support.processes import cookies_after, program
from tournament.bench.scratch import until

LAPTOP, TABLET, UPRIGHT, WALL, PHONE = (1366, 768), (1280, 800), (800, 1280), (1920, 1080), (390, 844)
PASSWORD = "river-card-2am"
# Not "localhost", which browsers trust. Under this name they withhold what they do on a card room's plain HTTP.
HOST = "cardroom.test"
_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"),
]
_NOTE_IGNORED_TAPS = """
    addEventListener("click", () => { window.tapIgnored = true }, true);
    document.addEventListener("click", () => { window.tapIgnored = false }, true);
"""
# A printout is laid out only for paper, and `innerText` needs a layout.
_NOTE_PRINTOUTS = """window.print = () => {
    const printout = document.querySelector(".printing .printout");
    printout?.style.setProperty("display", "block");
    window.printed = [...(window.printed ?? []), (printout?.shadowRoot ?? document).querySelector("body").innerText];
    printout?.style.removeProperty("display");
}"""

expect.set_options(timeout=20_000)


@contextmanager
def chromium(*flags):
    path = shutil.which("chromium-headless-shell") or program("chromium")  # the shell needs a third less processor time
    with sync_playwright() as playwright:
        playwright.selectors.register("kind", KIND_ENGINE)
        browser = playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])
        yield browser
        browser.close()


OFFLINE = ["ERR_FAILED", "ERR_INTERNET_DISCONNECTED", "WebSocket"]


class WiFi:
    """Stands between a page and the server. While it is down, sockets go silent and requests fail."""

    def __init__(self):
        self.up, self.loses_replies = True, False

    def __call__(self, page):
        page.route("**/api/v1/**", self.request)
        page.route_web_socket("**/ws/v1/**", self._socket)

    def request(self, route):
        if self.loses_replies:
            route.fetch(url=route.request.url.replace("cardroom.test", "127.0.0.1"), headers=self._headers(route))
        return route.continue_() if self.up and not self.loses_replies else route.abort()

    def _headers(self, route):
        cookies = route.request.frame.page.context.cookies()
        kept = {name: value for name, value in route.request.headers.items() if name != "origin"}
        return kept | {"cookie": "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies)}

    def _socket(self, socket):
        if self.up:
            socket.connect_to_server().on_message(lambda message: self.up and socket.send(message))
        else:
            socket.close()


class Room:
    """A server, and the devices that are open on it."""

    def __init__(self, browser, server):
        self.browser, self.server, self.api = browser, server, server.api()
        self.url = f"http://{HOST}:{server.port}"
        self.faults, self.expected, self._contexts, self._logins = [], [], [], {}

    def open(self, path, size=LAPTOP, before=None, **options):
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, base_url=self.url, **options)
        self._contexts.append(context)
        context.set_default_timeout(20_000)
        context.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        context.on("weberror", lambda error: self.faults.append(f"{error.error}\n{error.error.stack}"))
        # `_FLAGS` fail every request to another host, and it is costly to be told of all the others.
        context.on("requestfailed", lambda r: urlsplit(r.url).hostname == HOST or self.faults.append(f"asked {r.url}"))
        context.add_init_script(_NOTE_PRINTOUTS)
        context.add_init_script(_NOTE_IGNORED_TAPS)
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return page

    def staff(self, path, size=LAPTOP, role="director", name=None):
        name = name or {"director": "Dana", "floor": "Flo", "cashier": "Cass"}[role]
        if name not in self._logins:
            self.api.post("/staff/save", name=name, role=role, password=PASSWORD)
            self._logins[name] = self._log_in(name, size)
        return self.open(path, size, storage_state=self._logins[name])

    def _log_in(self, name, size):
        """Returns what a browser has stored once it has logged in."""
        page = self.open("/login", size)
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Log in")
        expect(page.get_by_role("heading", name="Today")).to_be_visible()
        stored = page.context.storage_state()
        page.context.close()
        return stored

    def floor(self, event, size=LAPTOP, **who):
        page = self.staff(f"/event/{event.id}/floor", size, **who)
        expect(page.get_by_role("heading", name="To do")).to_be_visible()
        return page

    def tablet(self, event, table, size=TABLET, page=None, **options):
        """Pairs a new tablet, or the one that `page` is on."""
        path = f"/pair?code={self.api.post('/devices/pair', tournament=event.id, table=table)['code']}"
        if page:
            page.goto(path)
        else:
            page = self.open(path, size, has_touch=True, **options)
        press(page, "Pair")
        expect(page.locator(".blinds b")).to_be_visible()
        return page

    def wall(self, event, view="clock", size=WALL, **options):
        page = self.open(f"/t/{event.id}/{view}", size, **options)
        expect(page.locator("main > :not([data-loading])")).to_be_attached()
        return page

    def close(self):
        """Returns the faults that the test did not expect."""
        faults = [fault for fault in self.faults if not any(part in fault for part in self.expected)]
        for context in self._contexts:
            context.close()
        self.faults, self.expected, self._contexts = [], [], []
        return faults


class UsualRoom(Room):
    """One on plain HTTP, where a log-in's form can be sent without the cost of two more pages."""

    def _log_in(self, name, size):
        cookies = cookies_after(self.server, "/login", username=name, password=PASSWORD)
        return {"cookies": [{"name": cookie, "value": value, "url": self.url} for cookie, value in cookies.items()]}


def eventually(page, condition):
    """Waits for a condition outside the page. Playwright runs its handlers, such as `WiFi`'s, only during a call."""

    def check():
        page.wait_for_timeout(1)
        return condition()

    return until(check)


def settled(control):
    """Waits out the moment in which a control that has just appeared or moved ignores input."""
    waiting = """async (control) => {
        const end = Date.now() + 2000;
        control.scrollIntoView({block: "nearest"}); // only those on the screen are marked as held
        do await new Promise(requestAnimationFrame);
        while (control.ariaDisabled && control.isConnected && Date.now() < end);
    }"""
    try:
        control.evaluate(waiting)
    except Error as error:
        if "strict mode violation" not in error.message:
            raise
        expect(control).to_have_count(1)  # a list that is about to be replaced may have several like it
        control.evaluate(waiting)
    return control


def tap(control, page):
    """Clicks a control, and again if a redraw moved it at that moment and the page ignored the click."""
    settled(control).click()
    ignored = False
    with suppress(Error):  # the tap led to another page
        ignored = page.evaluate("window.tapIgnored")
    if ignored:
        settled(control).click()


def press(where, name):
    button = where.get_by_role("button", name=name, exact=True).first
    tap(button, button.page)


def tick(box):
    """Ticks a checkbox, once its label has stopped ignoring input."""
    settled(box.locator("xpath=ancestor-or-self::*[self::label or self::input]").first)
    box.check()


def double_tap(control):
    """Taps one spot twice, with time stamps 200 ms apart, whatever has come under the finger meanwhile."""
    control.scroll_into_view_if_needed()  # not a trial click, which the page would take for a tap
    control.evaluate("() => new Promise(requestAnimationFrame)")  # in which the page sees the scroll
    settled(control)
    box, page = control.bounding_box(), control.page
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    mouse, began = page.context.new_cdp_session(page), time.time()
    for at in (began, began + 0.2):
        page.wait_for_timeout(max(0, at - time.time()) * 1000)  # the gap is part of the gesture, and awaits nothing
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **spot})
    mouse.detach()


def unpainted(page):
    """Lays a page out as ever, but spares the painting, for a test that only measures."""
    page.evaluate("document.body.style.opacity = 0")
    return page


def dialog(page):
    return page.locator("dialog[open]").last


def submit(page, **fields):
    """Fills the open dialog's form in by the controls' names, and sends it."""
    form = dialog(page).element_handle()
    for name, value in fields.items():
        control = form.query_selector(f"[name={name}]")
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))
    tap(form.query_selector("[type=submit]"), page)
    form.wait_for_element_state("hidden")


def seat(page, table, number):
    return page.locator(f'.felt[data-table="{table}"] .seat[data-seat="{number}"]')


def tap_seat(page, table, number):
    tap(seat(page, table, number), page)


def panel(page, query):
    """Finds a player on the floor, and opens their panel."""
    page.keyboard.press("Escape")
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    return page.get_by_role("region", name="Player")


def table_menu(page, number):
    tap(page.locator(f'.felt[data-table="{number}"] .table-name'), page)
    return dialog(page)


def follow(page, name):
    tap(page.get_by_role("link", name=name, exact=True).first, page)


def todo(page):
    return page.locator(".todo")


def expect_discs(page, table, *discs):
    """Waits until a table shows exactly these discs, such as "D 2" or "SB 3 dead"."""
    page.wait_for_function(
        """([table, wanted]) => [...document.querySelectorAll(`.felt[data-table="${table}"] .disc`)]
            .map((d) => `${d.textContent} ${d.dataset.seat}${d.matches(".dead") ? " dead" : ""}`).join() === wanted""",
        arg=[table, ",".join(discs)],
    )


def said(page):
    return page.locator(".toast")
