"""A window in a browser that Playwright cannot drive, worked by real clicks and keys."""

from abc import ABC, abstractmethod

from tournament.bench.scratch import until

_WATCH = """
    if (window.faults || !document.body) return;
    window.faults = document.documentElement.matches(".faulty") ? ["as it started"] : [];
    for (const kind of ["error", "unhandledrejection", "fault", "securitypolicyviolation"]) {
        addEventListener(kind, (event) => faults.push(`${kind}: ${event.message ?? event.reason ?? event.blockedURI}`));
    }
    document.addEventListener("click", ({ target }) => {
        if (window.aimedAt && target.closest(aimedAt)) window.aimedAt = null;
    }, true);
"""
_AIM = """
    const [selector, label] = arguments;
    const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
    const control = [...scope.querySelectorAll(selector)].find((one) => !label || one.textContent.trim() === label);
    if (!control || control.disabled) return null;
    control.scrollIntoView({block: "nearest"});
    const box = control.getBoundingClientRect();
    const point = [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
    window.aimedAt = selector; // until a click on it gets past the guard against double taps
    return control.contains(document.elementFromPoint(...point)) ? point : null;
"""
_TEXTS = "return [...document.querySelectorAll(arguments[0])].map((one) => one.innerText).join(' ')"


class Window(ABC):
    @abstractmethod
    def run(self, script, *arguments):
        """Runs the body of a function in the page, and returns what that returns, or None if the page has gone."""

    @abstractmethod
    def load(self, url): ...

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def type(self, text): ...

    @abstractmethod
    def picture(self):
        """Returns a screenshot as a Pillow image."""

    def tap(self, selector, label=None):
        def lands():
            self.run(_WATCH)
            point = self.run(_AIM, selector, label)
            if point:
                self.click_at(*point)
            return point and not self.run("return window.aimedAt ?? null")

        self._await(lands, f"{label or selector} could not be tapped")

    def press(self, label):
        self.tap("button", label)

    def fill(self, selector, text):
        self.tap(selector)
        self.type(text)

    def text(self, selector):
        return " ".join((self.run(_TEXTS, selector) or "").split())

    def shows(self, selector, text):
        self._await(lambda: text in self.text(selector), f"{selector} never showed {text!r}")

    def holds(self, expression, wanted):
        self._await(lambda: self.run(f"return {expression}") == wanted, f"{expression} was never {wanted!r}")

    def faults(self):
        self.run(_WATCH)
        return self.run("return faults")

    def _await(self, condition, failure):
        try:
            until(condition, 30)
        except TimeoutError:
            raise AssertionError(f"{failure}. The page says: {self.text('body')}") from None
