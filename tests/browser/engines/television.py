"""A real Chromium 87, as in LG's sets of 2022. It is the engine of Qt 5.15, driven by the DevTools protocol."""

import base64
import io
import json
import os
from contextlib import ExitStack, contextmanager

import httpx
from PIL import Image
from websockets.sync.client import connect

from tests.browser.engines.window import Window
from tests.support.processes import missing, program
from tournament.bench.scratch import Process, free_port, listening, until

_WINDOWS = 4
_SCENE = f"""
import QtQuick 2.15
import QtQuick.Window 2.15
import QtWebEngine 1.10
Item {{
    Repeater {{
        model: {_WINDOWS}
        Item {{
            Window {{
                visible: true; width: 1920; height: 1080
                WebEngineView {{ anchors.fill: parent; url: "about:blank" }}
            }}
        }}
    }}
}}
"""


class _Window(Window):
    def __init__(self, socket, size):
        self._socket, self._sent = socket, 0
        assert "Chrome/87." in self.run("return navigator.userAgent")
        width, height = size
        self._send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self._send("Emulation.setFocusEmulationEnabled", enabled=True)

    def _send(self, method, **params):
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(timeout=60))).get("id") != self._sent:
            pass
        if "context" in reply.get("error", {}).get("message", ""):  # the page has given way to the next
            return {"result": {}}
        assert "error" not in reply, reply
        return reply["result"]

    def run(self, script, *arguments):
        call = f"(function () {{ {script} }})(...{json.dumps(arguments)})"
        outcome = self._send("Runtime.evaluate", expression=call, returnByValue=True)
        assert "exceptionDetails" not in outcome, outcome
        return outcome["result"].get("value")

    def load(self, url):
        self._send("Page.navigate", url=url)
        self.holds("[location.href, document.readyState]", [url, "complete"])

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self._send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, text):
        self._send("Input.insertText", text=text)

    def picture(self):
        return Image.open(io.BytesIO(base64.b64decode(self._send("Page.captureScreenshot")["data"])))


@contextmanager
def chromium_87(folder, display):
    port = free_port()
    (folder / "scene.qml").write_text(_SCENE)
    flags = "--no-sandbox --disable-gpu --no-proxy-server"  # as Playwright starts Chromium
    environment = os.environ | {"HOME": str(folder), "DISPLAY": display, "QT_QUICK_BACKEND": "software"}
    environment |= {"QTWEBENGINE_REMOTE_DEBUGGING": f"127.0.0.1:{port}", "QTWEBENGINE_CHROMIUM_FLAGS": flags}
    command = [program("/usr/lib/qt5/bin/qmlscene"), folder / "scene.qml"]
    with ExitStack() as running:
        qt = Process(command, folder / "qt.log", env=environment)
        running.callback(qt.stop)
        until(lambda: listening(port) or qt.process.poll() is not None)
        if "is not installed" in qt.output:
            missing("Qt's web engine")

        def pages():
            found = httpx.get(f"http://127.0.0.1:{port}/json", trust_env=False, timeout=60).json()
            return len(found) == _WINDOWS and found

        unused = until(pages)

        def open_window(size):
            socket = connect(unused.pop()["webSocketDebuggerUrl"], proxy=None, max_size=None, ping_interval=None)
            return _Window(running.enter_context(socket), size)

        yield open_window
