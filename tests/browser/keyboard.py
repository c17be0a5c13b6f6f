"""Works a page as someone does who has no mouse."""

from playwright.sync_api import expect

from tests.browser.chromium import settled

# The ring must be drawn, and the middle of the control must be on the screen with nothing over it.
_IN_PLAIN_SIGHT = """() => {
    const control = document.activeElement, style = getComputedStyle(control), box = control.getBoundingClientRect();
    control.style.pointerEvents = "auto"; // one that has just appeared lets the pointer through
    const onTop = document.elementFromPoint(box.left + box.width / 2, box.top + Math.min(box.height / 2, 20));
    control.style.pointerEvents = "";
    const ringed = style.outlineStyle !== "none" && parseFloat(style.outlineWidth) >= 2 && style.opacity > 0.5;
    return ringed && control.contains(onTop) ? "" : control.outerHTML.slice(0, 200);
}"""


def tab_to(control, key="Tab"):
    """Presses Tab until the control has the focus, and checks that the focus can be seen at every stop."""
    expect(control).to_be_visible()
    page = control.page
    for _stop in range(80):
        if control.evaluate("(control) => control === document.activeElement"):
            return control
        page.keyboard.press(key)
        unseen = page.evaluate(_IN_PLAIN_SIGHT)
        assert not unseen, f"The focus cannot be seen on {unseen}"
    raise AssertionError(f"{key} never reaches {control}")


def choose(where, name, key="Tab"):
    """Tabs to a button and presses it. By Space, since the page ignores a second Enter straight after a first."""
    button = where.get_by_role("button", name=name, exact=isinstance(name, str)).first
    settled(tab_to(button, key)).page.keyboard.press("Space")
    return button


def enter(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def focused(page):
    return page.locator(":focus")
