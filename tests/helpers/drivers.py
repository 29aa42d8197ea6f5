"""One tab in each of Chromium, Firefox and WebKit, behind the same four calls.

Playwright drives only its own builds of Firefox and WebKit, so the system's are driven by the
W3C's protocols. Nothing is downloaded, and the tabs open only files. Every wait has a time limit,
and a browser is ended by a signal, since one that has hung answers no request to quit.
"""

import base64
import io
import json
import os
import select
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import psutil
from PIL import Image, ImageGrab

PATIENCE = 90  # seconds, for a machine that is busy with other tests
WIDTH, HEIGHT = 1000, 900
LOOPBACK = "127.0.0.1"
RIGHT_ARROW = {
    "type": "key",
    "id": "keyboard",
    "actions": [{"type": stroke, "value": "\ue014"} for stroke in ("keyDown", "keyUp")],
}

FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # so nothing in the background reaches any host
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.enabled": False,
    "toolkit.telemetry.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class NotInstalledError(Exception):
    pass


def program(package, *names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise NotInstalledError(f"no {names[0]}: install {package}")


def call(function, argument):
    """A JavaScript expression for the promise of `function(argument)`, as JSON."""
    return f"""Promise.race([
        (async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))(),
        new Promise((_, fail) => setTimeout(fail, {1000 * PATIENCE}, new Error("no answer"))),
    ])"""


@contextmanager
def running(command, **options):
    """The process, which ends with all that it started."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                for child in process.children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
                process.terminate()  # lets Xvfb take its socket away
                if psutil.wait_procs([process], timeout=5)[1]:
                    process.kill()


def wait_for_start(process, is_ready):
    deadline = time.monotonic() + PATIENCE
    while not is_ready():
        assert process.poll() is None, f"{process.args[0]} stopped"
        assert time.monotonic() < deadline, f"{process.args[0]} did not start"
        time.sleep(0.05)


class Chromium:
    def __init__(self, stack: ExitStack, browser):
        self._page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        stack.callback(self._page.close)

    def open(self, file):
        self._page.goto(file.as_uri(), timeout=1000 * PATIENCE)

    def run(self, function, argument=None):
        return json.loads(self._page.evaluate(call(function, argument)))

    def press_right(self):
        self._page.keyboard.press("ArrowRight")

    def screenshot(self):
        return Image.open(io.BytesIO(self._page.screenshot()))


class Firefox:
    """Through WebDriver BiDi, which Firefox speaks with no driver between."""

    def __init__(self, stack: ExitStack, profile: Path):
        from websocket import create_connection

        on_mac = "/Applications/Firefox.app/Contents/MacOS/firefox"
        firefox = program("firefox-esr", "firefox-esr", "firefox", on_mac)
        settings = [
            f'user_pref("{name}", {json.dumps(value)});\n'
            for name, value in FIREFOX_PREFERENCES.items()
        ]
        (profile / "user.js").write_text("".join(settings))
        options = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
        process = stack.enter_context(running([firefox, *options, "about:blank"]))
        notice = profile / "WebDriverBiDiServer.json"
        wait_for_start(process, lambda: notice.exists() and "}" in notice.read_text())
        address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(notice.read_text()))
        self._socket = create_connection(address, PATIENCE, suppress_origin=True)
        stack.callback(self._socket.shutdown)
        self._ids = count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv())  # no events are subscribed to
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, file):
        url = file.as_uri()
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, function, argument=None):
        answer = self._send(
            "script.evaluate",
            expression=call(function, argument),
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def press_right(self):
        self._send("input.performActions", context=self._tab, actions=[RIGHT_ARROW])

    def screenshot(self):
        answer = self._send("browsingContext.captureScreenshot", context=self._tab)
        return Image.open(io.BytesIO(base64.b64decode(answer["data"])))


class WebKit:
    """Safari's engine as WebKitGTK, which has no headless mode and so gets a screen of its own."""

    def __init__(self, stack: ExitStack, home: Path):
        if sys.platform != "linux":
            raise NotInstalledError("WebKitGTK is driven only on Linux")
        driver = program("webkit2gtk-driver", "WebKitWebDriver")
        self._display = self._start_screen(stack)
        environment = {
            **os.environ,
            **dict.fromkeys(["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(home)),
            "DISPLAY": self._display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or GTK starts a bus, which outlives it
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # OpenGL in software is slow to start
        }
        with socket.create_server((LOOPBACK, 0)) as probe:
            self._port = probe.getsockname()[1]
        command = [driver, f"--host={LOOPBACK}", f"--port={self._port}"]
        process = stack.enter_context(running(command, env=environment))
        wait_for_start(process, lambda: process.net_connections("tcp"))
        self._path = "/session"
        timeouts = dict.fromkeys(["script", "pageLoad"], 1000 * PATIENCE)
        session = self._send("", capabilities={"alwaysMatch": {"timeouts": timeouts}})
        self._path += f"/{session['sessionId']}"
        self._send("/window/rect", width=WIDTH, height=HEIGHT)

    @staticmethod
    def _start_screen(stack):
        command = [program("xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        screen = stack.enter_context(running(command, stdout=subprocess.PIPE, text=True))
        wait_for_start(screen, lambda: select.select([screen.stdout], [], [], 0)[0])
        return f":{int(screen.stdout.readline())}"

    def _send(self, command, **body):
        with closing(HTTPConnection(LOOPBACK, self._port, timeout=PATIENCE)) as connection:
            connection.request("POST", self._path + command, json.dumps(body))
            response = connection.getresponse()
            answer = json.load(response)["value"]
        assert response.status == 200, answer
        return answer

    def open(self, file):
        self._send("/url", url=file.as_uri())

    def run(self, function, argument=None):
        script = f"return {call(function, argument)}"
        return json.loads(self._send("/execute/sync", script=script, args=[]))

    def press_right(self):
        self._send("/actions", actions=[RIGHT_ARROW])

    def screenshot(self):
        """From the screen, since the driver's own screenshot sometimes never comes."""
        bar, width, height = self.run(
            "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);"
            " return [outerHeight - innerHeight, innerWidth, innerHeight] }"
        )
        return ImageGrab.grab((0, bar, width, bar + height), xdisplay=self._display)
