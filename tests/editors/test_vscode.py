"""The packed extension in real VS Code, which code-server serves on the loopback to headless Chromium."""
import contextlib
import io
import json
import os
import re
import signal
import subprocess
from pathlib import Path

from PIL import Image
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import browsers
from conftest import BROKEN, PADDLE, ROOT, bmp, with_line
from editor_setup import documented

CODE_SERVER = Path(os.environ["DATLINT_EDITORS"], "bin/code-server")
VSIX = Path(os.environ["DATLINT_VSIX"])
LIGHTHOUSE = {name: (ROOT / "examples" / name).read_bytes() for name in ("lighthouse.dat", "lighthouse.png")}
SETTINGS = {"workbench.startupEditor": "none", "files.autoSave": "off", "telemetry.telemetryLevel": "off",
            "extensions.autoCheckUpdates": False, "chat.disableAIFeatures": True, "git.enabled": False,
            "workbench.secondarySideBar.defaultVisibility": "hidden", "editor.minimap.enabled": False,
            "editor.cursorBlinking": "solid", "workbench.reduceMotion": "on", "workbench.colorTheme": "Dark Modern",
            "security.workspace.trust.startupPrompt": "never", "remote.autoForwardPorts": False}
ERROR, CHOSEN = (245, 40, 63), (22, 115, 255)


class Code:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        try:
            return WebDriverWait(self.driver, 45, .2, [StaleElementReferenceException]).until(lambda _: condition())
        except TimeoutException:
            self.shoot("failure")
            raise

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return " ".join(element.text for element in self.all(selector))

    def await_text(self, selector, text):
        self.until(lambda: text in self.text(selector))

    def click(self, selector, text=""):
        def click_first():
            found = [element for element in self.all(selector) if element.text.startswith(text)]
            return found and not found[0].click()

        self.until(click_first)

    def press(self, *keys, holding=()):
        chain = ActionChains(self.driver)
        for key in holding:
            chain.key_down(key)
        chain.send_keys(*keys)
        for key in holding:
            chain.key_up(key)
        chain.perform()

    def quick(self, typed, offered):
        """Through the box that finds files, lines (":") and commands (">")."""
        self.press("p", holding=[Keys.CONTROL])
        self.until(lambda: any(box.is_displayed() for box in self.all(".quick-input-box input")))
        self.press(typed)
        self.await_text(".quick-input-list .focused", offered)
        self.press(Keys.ENTER)

    def open(self, name):
        self.click(".explorer-item", name)
        self.await_text(".tab.active", name)
        self.click(".tab.active")

    def go_to(self, line, column):
        self.quick(f":{line}:{column}", f"line {line}")
        self.await_text("[id='status.editor.selection']", f"Ln {line}, Col {column}")

    def await_problems(self, errors, warnings):
        self.until(lambda: self.text("[id='status.problems']").split()[:2] == [str(errors), str(warnings)])

    def choose_action(self, start):
        self.press(".", holding=[Keys.CONTROL])
        self.await_text(".action-widget", start)
        while not self.text(".action-widget .focused").startswith(start):
            self.press(Keys.DOWN)
        self.shoot(start.split()[0].lower())
        self.press(Keys.ENTER)

    @contextlib.contextmanager
    def preview(self):
        for selector in "iframe.webview", "#active-frame":
            self.driver.switch_to.frame(self.until(lambda: self.all(selector))[0])
        yield
        self.driver.switch_to.default_content()

    def pixels(self, colour):
        """How many in the preview have it, above the legend."""
        box = self.all("iframe.webview")[0].rect
        view = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB").crop(
            (box["x"], box["y"] + 80, box["x"] + box["width"], box["y"] + box["height"] - 170))
        return sum(count for count, seen in view.getcolors(1 << 24)
                   if all(abs(a - b) < 25 for a, b in zip(seen, colour)))

    def shoot(self, name):
        self.driver.save_screenshot(str(VSIX.parent / f"shots/{name}.png"))


@contextlib.contextmanager
def vs_code(tree, *options, settings=None):
    home = tree.path.parent / "home"
    tree.write({"../home/data/User/settings.json": SETTINGS | (settings or {})})
    command = [CODE_SERVER, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    # An empty gallery, so that it asks no server about extensions.
    env = tree.env | {"EXTENSIONS_GALLERY": "{}", "PATH": f"{CODE_SERVER.parent}:{tree.env['PATH']}"}
    subprocess.run([*command, "--install-extension", VSIX], env=env, check=True)
    with subprocess.Popen([*command, "--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry",
                           "--disable-update-check", "--disable-proxy", *options],
                          env=env, stdout=subprocess.PIPE, text=True, start_new_session=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
            with browsers.chromium("--window-size=1500,940",
                                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1") as driver:
                driver.get(f"{address}?folder={tree.path}")
                yield Code(driver)
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def test_a_slip_is_marked_in_the_text_and_on_the_model_and_fixed(tree):
    tree.write({**LIGHTHOUSE, "save.dat": b"level 3\n", "version.txt": b"0.5\n"}).commit()
    with vs_code(tree, "--disable-workspace-trust") as code:
        code.open("lighthouse.dat")
        code.await_text("[id='status.editor.mode']", "Neurosis model")
        code.await_problems(0, 5)
        for other in "save.dat", "version.txt":
            code.open(other)
            code.await_text("[id='status.editor.mode']", "Plain Text")
        code.open("lighthouse.dat")
        code.press("b", holding=[Keys.CONTROL])
        code.click("[aria-label^='Open 3D Preview']")
        with code.preview():
            code.await_text(".keys", "chosen")
        assert code.pixels(CHOSEN) == 0
        unmarked = code.pixels(ERROR)

        # The cursor lights its triangle.
        code.go_to(393, 15)
        with code.preview():
            code.await_text(".picked", "Triangle 159")
        code.until(lambda: code.pixels(CHOSEN) > 20)

        # A wrong corner, which only the last commit gives away.
        code.press(Keys.DELETE, "6")
        code.await_problems(1, 0)
        code.until(lambda: code.all(".squiggly-error"))
        with code.preview():
            code.await_text(".picked", "torn-surface")
        code.press("k", "i", holding=[Keys.CONTROL])
        code.await_text(".monaco-hover", "torn-surface")
        code.shoot("slip")
        code.press(Keys.ESCAPE)
        code.go_to(1, 1)
        code.until(lambda: code.pixels(ERROR) > unmarked + 50)
        code.shoot("marked")
        code.quick(">File: Revert File", "Revert File")
        code.await_problems(0, 5)

        # A lost decimal point has a fix.
        code.go_to(9, 4)
        code.press(Keys.DELETE)
        code.await_problems(1, 0)
        code.choose_action("Fix (unsafe)")
        code.await_problems(0, 5)
        code.press("s", holding=[Keys.CONTROL])
        code.until(lambda: not code.all(".tab.dirty"))
        assert (tree / "lighthouse.dat").read_bytes() == LIGHTHOUSE["lighthouse.dat"]

        code.choose_action("Insert a point before")
        code.await_problems(0, 6)
        code.await_text(".view-lines", "1 227 416")

        # A click on the model leads to the line of what was clicked.
        with code.preview():
            lit = code.until(lambda: code.text(".picked .number"))
            code.click("canvas")
            code.until(lambda: code.text(".picked .number") not in ("", lit))
            line = code.text(".picked .number")
        code.shoot("clicked")
        code.until(lambda: code.text(".line-numbers.active-line-number") == line)


def test_an_untrusted_workspace_is_served_but_runs_no_program_of_its_own(tree):
    ran = tree / "../ran"
    tree.write({"a.dat": PADDLE, "paddle.bmp": bmp()}).commit().write({
        "a.dat": BROKEN, "program": f"#!/bin/sh\necho $1 >> {ran}\ncat\n".encode(),
        ".vscode/settings.json": {"datlint.path": str(tree / "program")}, ".gitattributes": b"*.dat filter=own\n"})
    (tree / "program").chmod(0o755)
    tree.git("config", "filter.own.clean", "./program filter")
    # So long that it is coloured only where it is in view.
    tree.write({"long.dat": with_line(PADDLE, 3, b"1 8 9").replace(b".000000", b"") + b"\n" * 3000})
    with vs_code(tree, settings=json.loads(b"{%s}" % documented("json"))) as code:
        code.await_text(".statusbar", "Restricted Mode")
        code.open("long.dat")
        code.await_problems(1, 0)
        code.until(lambda: len({each.get_attribute("class") for each in code.all(".view-line span span")[:12]}) > 4)
        code.press("s", holding=[Keys.CONTROL])
        code.until(lambda: (tree / "long.dat").read_bytes() == PADDLE)
        code.await_problems(0, 0)

        code.open("a.dat")
        code.await_problems(1, 0)
        assert not ran.exists()

        code.quick(">Workspaces: Manage Workspace Trust", "Manage Workspace Trust")
        code.click(".monaco-button", "Trust")
        code.until(ran.exists)
        assert set(ran.read_text().split()) == {"filter"}
