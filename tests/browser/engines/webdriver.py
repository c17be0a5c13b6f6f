"""Debian's WebKitGTK and Firefox, through Selenium. Given each driver's path, it downloads nothing."""

import os
from contextlib import contextmanager

from PIL import ImageGrab
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.engines.window import Window
from tests.support.processes import ROOT, program


class _Desktop:
    """One browser's windows, side by side on the display."""

    def __init__(self, driver, display):
        self.driver, self.display = driver, display
        self.in_front, self._free_from = None, 0
        driver.command_executor.client_config.timeout = 120  # WebKit's has none

    def open_window(self, size):
        if self.in_front:
            self.driver.switch_to.new_window("window")
        window = self.in_front = _Window(self)
        frame = window.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(self._free_from, 0, size[0] + frame[0], size[1] + frame[1])
        self._free_from += size[0] + frame[0]
        return window


class _Window(Window):
    def __init__(self, desktop):
        self._desktop, self._handle = desktop, desktop.driver.current_window_handle

    @property
    def _own(self):
        if self._desktop.in_front is not self:
            self._desktop.driver.switch_to.window(self._handle)
            self._desktop.in_front = self
        return self._desktop.driver

    def run(self, script, *arguments):
        return self._own.execute_script(script, *arguments)

    def load(self, url):
        self._own.get(url)

    def click_at(self, x, y):
        actions = ActionBuilder(self._own, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        self._own.switch_to.active_element.send_keys(text)

    def picture(self):
        """From the display, since WebKit's driver never answers for some screenshots."""
        box = self._own.get_window_rect()
        corners = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
        return ImageGrab.grab(corners, xdisplay=self._desktop.display)


def _environment(folder, **more):
    """Keeps the browser's files out of the real home folder, and its requests away from any proxy."""
    inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return inherited | {"HOME": str(folder)} | more


@contextmanager
def webkit(folder, display):
    service = webdriver.WebKitGTKService(
        program("WebKitWebDriver"),
        log_output=str(folder / "webkit.log"),
        # Without a graphics card, compositing only costs time.
        env=_environment(folder, DISPLAY=display, WEBKIT_DISABLE_COMPOSITING_MODE="1"),
    )
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        yield _Desktop(driver, display).open_window


@contextmanager
def firefox(folder, display):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.set_preference("network.dns.disabled", True)  # so that it can reach only the test's own address
    service = webdriver.FirefoxService(
        program("geckodriver", ROOT / ".ci/geckodriver/bin"),
        log_output=str(folder / "firefox.log"),
        env=_environment(folder, DISPLAY=display),
    )
    with webdriver.Firefox(options, service) as driver:
        yield _Desktop(driver, display).open_window
