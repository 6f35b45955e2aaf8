"""Starts Chromium and Firefox for Selenium, both out of sight and without a network."""
import contextlib
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.command import Command

FIREFOX_PREFERENCES = {
    # Any free port, which Firefox then writes into the profile.
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
    "ui.systemUsesDarkTheme": 0,
    "webgl.force-enabled": True,
}


def chromium(*flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--window-size=1100,800", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                 "--force-prefers-reduced-motion", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update", *flags):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Marionette:
    """Hands Selenium's commands to Firefox's own WebDriver server, since Debian has no geckodriver to do it."""

    NAMES = {
        Command.NEW_SESSION: "NewSession", Command.QUIT: "DeleteSession", Command.GET: "Navigate",
        Command.GO_BACK: "Back", Command.GO_FORWARD: "Forward", Command.REFRESH: "Refresh",
        Command.W3C_EXECUTE_SCRIPT: "ExecuteScript", Command.W3C_EXECUTE_SCRIPT_ASYNC: "ExecuteAsyncScript",
        Command.FIND_ELEMENT: "FindElement", Command.CLICK_ELEMENT: "ElementClick",
        Command.W3C_ACTIONS: "PerformActions", Command.SWITCH_TO_FRAME: "SwitchToFrame",
        Command.SCREENSHOT: "TakeScreenshot",
    }

    def __init__(self, port):
        self.stream = socket.create_connection(("127.0.0.1", port), timeout=120).makefile("rwb")
        self.receive()

    def receive(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self.stream.read(1)).isdigit():
            length += digit
        return json.loads(self.stream.read(int(length)))

    def execute(self, command, parameters):
        message = json.dumps([0, 0, f"WebDriver:{self.NAMES[command]}", parameters or {}]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result if result and "value" in result else {"value": result}

    def close(self):
        self.stream.close()


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def firefox():
    with contextlib.ExitStack() as stack:
        # Headless Firefox has no WebGL.
        screen = stack.enter_context(running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE))
        profile = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        Path(profile, "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items()))
        env = os.environ | {"HOME": profile, "DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11",
                            "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
        process = stack.enter_context(running("firefox-esr", "--offline", "--marionette", "--no-remote", "--profile",
                                              profile, "--width", "1100", "--height", "800", env=env))
        port, deadline = Path(profile, "MarionetteActivePort"), time.monotonic() + 120
        while not (port.exists() and port.read_text()):
            assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
            time.sleep(.05)
        yield stack.enter_context(
            webdriver.Remote(Marionette(int(port.read_text())), options=webdriver.FirefoxOptions()))
