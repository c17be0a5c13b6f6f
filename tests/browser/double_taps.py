"""Double-taps every button of a screen, and of the dialogs that they open. Axe checks each of those on the way."""

import json
from contextlib import suppress

import pytest
from playwright.sync_api import Error

from tests.browser.accessibility import violations
from tests.browser.button_kinds import BUTTONS_BY_KIND
from tests.browser.chromium import double_tap, eventually, settled

# The guard stops a click before it reaches the document. The count outlives a change of page.
_COUNT_CLICKS = """document.addEventListener("click", ({target}) => {
    if (target.closest("button, a, summary, label.tick") && !target.matches("input"))
        sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1;
}, true)"""

_FILL_IN = """() => {
    for (const box of document.querySelectorAll("dialog[open] :is(input, select):invalid")) {
        if (box.tagName === "SELECT") box.selectedIndex = 1;
        else if (box.type !== "file") box.value = box.type === "time" ? "12:00" : box.inputMode ? "2" : "Some text 2";
    }
}"""


def walks(names, always):
    """Leaves all but `always` to `make walks`."""
    return [pytest.param(name, marks=() if name in always else pytest.mark.long_walk) for name in names]


def _button(page, kind):
    button = page.locator(f"kind={json.dumps(kind)}")
    button.wait_for()
    return button


def _kinds(page):
    return page.evaluate(f"[...({BUTTONS_BY_KIND})().keys()]")


class _Traffic:
    """The requests that a page makes within a `with`. It is costly to be told of all those that load a scene."""

    def __init__(self, page):
        self._page = page
        self._begun = []
        self._ended = set()
        self._listeners = {
            "request": lambda request: request.url.endswith("/healthz") or self._begun.append(request),
            "response": lambda response: self._ended.add(response.request),
            "requestfailed": lambda request: self._ended.add(request),
        }

    def __enter__(self):
        for event, listener in self._listeners.items():
            self._page.on(event, listener)
        return self

    def __exit__(self, *_error):
        for event, listener in self._listeners.items():
            self._page.remove_listener(event, listener)

    def commands(self):
        """Waits until the page has stopped making requests, and returns the commands that it sent."""
        eventually(self._page, self._is_quiet)
        self._page.wait_for_load_state()
        only_asks = "/players/match-barred"
        return [r.url for r in self._begun if r.method == "POST" and not r.url.endswith(only_asks)]

    def _is_quiet(self):
        """Whether every request has been answered, and no new one began during a further round trip to the server."""
        awaited = self._awaited()
        if self._ended.issuperset(awaited):
            with suppress(Error):  # the tap led to another page
                self._page.evaluate("fetch('/healthz').then((response) => response.text())")
                return self._awaited() == awaited
        return False

    def _awaited(self):
        return [request for request in self._begun if request.resource_type in ("fetch", "document")]


def double_tap_everything(room, scene, skip=()):
    """`scene(page)` sets the screen up afresh and returns its page and event. Returns the paths to all the buttons."""
    room.expected += ["Failed to load resource"]  # a refusal is as good as a success here
    page, event = scene(None)
    waiting = [(kind,) for kind in _kinds(page)]
    seen = {*skip, *(path[0] for path in waiting)}
    done = []
    counting = set()
    inaccessible = {(): violations(page)}
    while waiting:
        *opening, kind = path = waiting.pop(0)
        if kind in skip:
            continue
        print("Double-tapping", path)  # shown if it fails
        if page not in counting:
            counting.add(page)
            page.add_init_script(_COUNT_CLICKS), page.evaluate(_COUNT_CLICKS)
        for step in opening:
            settled(_button(page, step)).click()
        button, version = _button(page, kind), event.state()["version"]
        before = page.locator("dialog[open]").evaluate_all("(all) => all.map((d) => d.ariaLabel)")
        page.evaluate(_FILL_IN), page.evaluate("sessionStorage.clicks = 0")
        with _Traffic(page) as traffic:
            double_tap(button)
            sent = traffic.commands()
        events = event.state()["version"] - version
        assert (page.evaluate("sessionStorage.clicks"), events <= 1, len(sent) <= 1) == ("1", True, True), (path, sent)
        done.append(path)

        after = page.locator("dialog[open]").evaluate_all("(all) => all.map((d) => d.ariaLabel)")
        if after and after != before:
            inaccessible[path] = violations(page)
        if after and after != before and not sent:
            submit = page.locator("dialog[open] [type=submit]").all_text_contents()[-1:]
            new = [k for k in _kinds(page) if k not in seen or (k in submit and k not in path)]
            seen.update(new), waiting.extend((*path, k) for k in new)
        if sent or not after:
            page, event = scene(page)
        else:
            page.evaluate("document.querySelectorAll('dialog[open]').forEach((d) => d.close())")
    assert {path: found for path, found in inaccessible.items() if found} == {}
    return done
