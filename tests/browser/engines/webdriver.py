"""Debian's WebKitGTK and Firefox, through Selenium. Given each driver's path, it downloads nothing."""

import os
from contextlib import contextmanager
from functools import partial

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.browser.engines.window import Window
from tests.support.processes import ROOT, program


class _Window(Window):
    def __init__(self, driver, size):
        driver.switch_to.new_window("window")
        self._driver, self._handle = driver, driver.current_window_handle
        driver.in_front = self
        driver.set_window_size(*size)
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        driver.set_window_size(size[0] + frame[0], size[1] + frame[1])

    @property
    def _own(self):
        if self._driver.in_front is not self:
            self._driver.switch_to.window(self._handle)
            self._driver.in_front = self
        return self._driver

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
        return self._own.get_screenshot_as_png()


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
        yield partial(_Window, driver)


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
        yield partial(_Window, driver)
