"""Chromium, and pages that note everything a screen must never do."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.processes import ROOT, missing, program

LAPTOP, TABLET, UPRIGHT, WALL, PHONE = (1366, 768), (1280, 800), (800, 1280), (1920, 1080), (390, 844)
PASSWORD = "river-card-2am"
# Not "localhost", which browsers trust. Under this name they withhold what they do on a card room's plain HTTP.
HOST = "cardroom.test"
_AXE = ROOT / ".ci/js/node_modules/axe-core/axe.min.js"
_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-proxy-server", f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"),
]

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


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
        context.on("request", lambda r: urlsplit(r.url).hostname == HOST or self.faults.append(f"asked {r.url}"))
        context.add_init_script(
            "window.print = () => { top.printed = [...(top.printed ?? []), document.body.innerText] }"
        )
        page = context.new_page()
        if before:
            before(page)
        page.goto(path)
        return page

    def staff(self, path, size=LAPTOP, role="director", name=None):
        name = name or {"director": "Dana", "floor": "Flo", "cashier": "Cass"}[role]
        if name not in self._logins:
            self.api.post("/staff/save", name=name, role=role, password=PASSWORD)
            page = self.open("/login", size)
            page.get_by_label("Name").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            press(page, "Log in")
            expect(page.get_by_role("heading", name="Today")).to_be_visible()
            self._logins[name] = page.context.storage_state()
            page.context.close()
        return self.open(path, size, storage_state=self._logins[name])

    def floor(self, event, size=LAPTOP, **who):
        page = self.staff(f"/event/{event.id}/floor", size, **who)
        expect(page.get_by_role("heading", name="To do")).to_be_visible()
        return page

    def tablet(self, event, table, size=TABLET, **options):
        code = self.api.post("/devices/pair", tournament=event.id, table=table)["code"]
        page = self.open(f"/pair?code={code}", size, has_touch=True, **options)
        press(page, "Pair")
        expect(page.locator(".blinds b")).to_be_visible()
        return page

    def wall(self, event, view="clock", size=WALL, **options):
        page = self.open(f"/t/{event.id}/{view}", size, **options)
        expect(page.locator("main > *")).to_be_attached()
        return page

    def close(self):
        """Returns the faults that the test did not expect."""
        faults = [fault for fault in self.faults if not any(part in fault for part in self.expected)]
        for context in self._contexts:
            context.close()
        self.faults, self.expected, self._contexts = [], [], []
        return faults


def press(where, name):
    where.get_by_role("button", name=name, exact=True).first.click()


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
    form.query_selector("[type=submit]").click()
    form.wait_for_element_state("hidden")


def seat(page, table, number):
    return page.locator(f'.felt[data-table="{table}"] .seat[data-seat="{number}"]')


def expect_discs(page, table, *discs):
    """Such as "D 2", or "SB 3 dead"."""
    page.wait_for_function(
        """([table, wanted]) => [...document.querySelectorAll(`.felt[data-table="${table}"] .disc`)]
            .map((d) => `${d.textContent} ${d.dataset.seat}${d.matches(".dead") ? " dead" : ""}`).join() === wanted""",
        arg=[table, ",".join(discs)],
    )


def said(page):
    return page.locator(".toast")


def audit(page):
    """The serious findings of axe."""
    if not _AXE.exists():
        missing("axe-core, which `make test` installs with npm,")
    page.evaluate(_AXE.read_text() + ";0")
    page.evaluate("document.getAnimations().filter((a) => a.animationName === 'appear').forEach((a) => a.finish())")
    found = page.evaluate("axe.run(document, {iframes: false, preload: false})")["violations"]
    return [(v["id"], v["nodes"][0]["html"][:200]) for v in found if v["impact"] in ("serious", "critical")]
