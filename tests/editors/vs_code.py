"""Drives real VS Code, which code-server serves on the loopback to headless Chromium, with the packed extension."""
import contextlib
import io
import os
import re
import signal
import subprocess
from pathlib import Path

from PIL import Image
from selenium.common import exceptions
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import browsers

CODE_SERVER = Path(os.environ["DATLINT_EDITORS"], "bin/code-server")
VSIX = Path(os.environ["DATLINT_VSIX"])
SETTINGS = {"workbench.startupEditor": "none", "files.autoSave": "off", "telemetry.telemetryLevel": "off",
            "extensions.autoCheckUpdates": False, "chat.disableAIFeatures": True, "git.enabled": False,
            "workbench.secondarySideBar.defaultVisibility": "hidden", "editor.minimap.enabled": False,
            "editor.cursorBlinking": "solid", "workbench.reduceMotion": "on", "workbench.colorTheme": "Dark Modern",
            "security.workspace.trust.startupPrompt": "never", "remote.autoForwardPorts": False,
            # No tooltips where the mouse has been left.
            "workbench.hover.delay": 1_000_000}
# An element may be drawn anew, hidden or covered between finding it and using it.
PASSING = (exceptions.StaleElementReferenceException, exceptions.ElementNotInteractableException,
           exceptions.ElementClickInterceptedException)


class Code:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, seconds=60):
        return WebDriverWait(self.driver, seconds, .2, PASSING).until(lambda _: condition())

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

    def in_popup(self, keys, use):
        """Opens a menu or a tooltip with Ctrl and the keys, and calls `use` until it returns true.

        VS Code closes a popup, or never shows it, when a timer of its own moves the focus or asks for new code actions
        just then. A person would press the keys again, and so does this.
        """
        for seconds in 2, 5, 15, 60:
            self.press(*keys, holding=[Keys.CONTROL])
            with contextlib.suppress(exceptions.TimeoutException):
                return self.until(use, seconds)
            self.press(Keys.ESCAPE)
        raise AssertionError(f"Ctrl and {keys} did not show what was awaited")

    def send(self, selector, *keys):
        """To that element alone, so that no key lands in the model if a popup has closed. False if it is not there."""
        return any(element.send_keys(*keys) is None for element in self.all(selector))

    def quick(self, typed, offered):
        """Through the box that finds files, lines (":") and commands (">")."""
        box = ".quick-input-box input"

        def choose():
            if [element.get_attribute("value") for element in self.all(box)] != [typed]:
                self.send(box, Keys.CONTROL, "a", Keys.NULL, typed)
            return offered in self.text(".quick-input-list .focused") and self.send(box, Keys.ENTER)

        self.in_popup("p", choose)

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
        menu = ".action-widget .monaco-list"

        def choose():
            if not self.text(".action-widget .focused").startswith(start):
                self.send(menu, Keys.DOWN)
                return False
            self.shoot(start.split()[0].lower())
            return self.send(menu, Keys.ENTER)

        self.in_popup(".", choose)

    def await_hover(self, text):
        self.in_popup("ki", lambda: text in self.text(".monaco-hover"))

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
                code = Code(driver)
                try:
                    yield code
                except Exception:
                    code.shoot("failure")
                    raise
        finally:
            os.killpg(server.pid, signal.SIGTERM)
