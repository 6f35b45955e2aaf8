"""What the tests of the HTML report share: models, and the page in each browser.

They import it before pytest loads it for its fixtures, hence PYTEST_DONT_REWRITE.
"""
import json

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

import browsers
from conftest import ROOT

LIGHTHOUSE = {name: (ROOT / "examples" / name).read_bytes() for name in ("lighthouse.dat", "lighthouse.png")}

# Counts the view's pixels by colour, in the frame that draws them. An arrow key and its opposite ask for that frame.
COUNT_PIXELS = """
const done = arguments[0], view = document.querySelector("canvas");
["ArrowLeft", "ArrowRight"].forEach((key) => view.dispatchEvent(new KeyboardEvent("keydown", {key})));
requestAnimationFrame(() => {
  const copy = new OffscreenCanvas(view.width, view.height).getContext("2d");
  copy.drawImage(view, 0, 0);
  const data = copy.getImageData(0, 0, view.width, view.height).data;
  const counts = {solid: 0, chosen: 0, warning: 0, back: 0, green: 0, chosenX: 0, chosenY: 0};
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = [data[at], data[at + 1], data[at + 2]];
    if (data[at + 3] < 255) continue;
    counts.solid++;
    counts.warning += r > 240 && Math.abs(g - 160) < 15 && b < 40;
    counts.back += r > 2 * g && b > 2 * g;
    counts.green += g > r + 30 && g > b + 30;
    if (r < 40 && Math.abs(g - 115) < 15 && b > 240) {
      counts.chosen++;
      counts.chosenX += at / 4 % view.width / view.width;
      counts.chosenY += at / 4 / view.width / view.height;
    }
  }
  done(counts);
});
"""

RECORD_ERRORS = """
window.errors = window.errors || [];
window.onerror = (message) => errors.push(message);
window.onunhandledrejection = ({reason}) => errors.push(String(reason));
"""


def model(points, triangles, textures=()):
    """A triangle is its three corners. All use the first texture, if there is one, unless a fourth number says -1."""
    def row(number, a, b, c, texture=0 if textures else -1):
        return f"{number} {texture} 0 {a} {b} {c} 0 0 1 0 0 1"

    return "\n".join(["0.5", f"{len(textures)} {len(points)} {len(triangles)}", *textures,
                      *(f"{number} {x} {y} {z}" for number, (x, y, z) in enumerate(points)),
                      *(row(number, *triangle) for number, triangle in enumerate(triangles)), ""]).encode()


def grid(side, flipped=()):
    """A flat square of 2 * side * side triangles, which faces the camera."""
    points = [(x, y, 0) for y in range(side + 1) for x in range(side + 1)]
    firsts = [y * (side + 1) + x for y in range(side) for x in range(side)]
    corners = [three for a in firsts for three in ((a, a + 1, a + side + 2), (a, a + side + 2, a + side + 1))]
    return model(points, [three[::-1] if number in flipped else three for number, three in enumerate(corners)])


def write_page(tree, *arguments):
    done = tree.datlint("check", "--format", "html", *arguments)
    assert done.stdout.startswith(b"<!DOCTYPE html>"), done.stderr
    return done.stdout


class Page:
    def __init__(self, driver, tree):
        self.driver = driver
        self.tree = tree
        self.path = tree.path.parent / "report.html"
        self.is_chromium = isinstance(driver, webdriver.Chrome)
        if self.is_chromium:
            driver.get_log("performance")

    def open(self, files, *arguments, at=""):
        self.path.write_bytes(write_page(self.tree.write(files), *arguments))
        self.load(self.path.as_uri() + at)
        self.settle()

    def open_at_size(self, width, height, files, at=""):
        """In a frame, since neither browser makes a window as narrow as a phone."""
        self.path.write_bytes(write_page(self.tree.write(files)))
        frame = self.path.with_name("frame.html")
        frame.write_text(f'<iframe src="report.html{at}" width="{width}" height="{height}" frameborder="0"></iframe>')
        self.load(frame.as_uri())
        self.driver.switch_to.frame(0)
        self.settle()

    def load(self, url):
        def is_loaded():
            address = self.run("return document.readyState === 'complete' && location.href") or ""
            return address.partition("#")[0] == url.partition("#")[0]

        if is_loaded():
            self.driver.get("about:blank")
        self.driver.get(url)
        # Firefox sometimes answers before it has left the last page.
        self.wait(is_loaded)
        self.run(RECORD_ERRORS)

    def follow(self, fragment):
        """As a link into the open report does."""
        self.driver.execute_async_script(
            "onhashchange = () => arguments[1](); location.hash = arguments[0]", fragment)
        self.settle()

    def wait(self, is_so):
        WebDriverWait(self.driver, 60, 0.03).until(lambda _: is_so())

    def settle(self):
        self.wait(lambda: self.run("return document.getElementById('stage').dataset.state") in ("drawn", "notice"))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        """Of the elements that are displayed."""
        return self.run("""return [...document.querySelectorAll(arguments[0])]
            .filter((found) => found.checkVisibility({visibilityProperty: true}))
            .map((found) => found.textContent)""", selector)

    def text(self, selector):
        return " ".join(self.texts(selector))

    def box(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def drag(self, *places):
        """With one place, a click."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(int, places[0])).pointer_down()
        for place in places[1:]:
            actions.pointer_action.move_to_location(*map(int, place))
        actions.pointer_action.pointer_up()
        actions.perform()

    def click_model(self, x=.5, y=.5):
        box = self.box("canvas")
        self.drag((box["left"] + x * box["width"], box["top"] + y * box["height"]))

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()
        self.settle()

    def pixels(self):
        return self.driver.execute_async_script(COUNT_PIXELS)

    def middle_of_chosen(self):
        """As shares of the view's width and height."""
        pixels = self.pixels()
        return pixels["chosenX"] / pixels["chosen"], pixels["chosenY"] / pixels["chosen"]

    def require_quiet(self):
        """No error, and where the browser tells, no request for anything but the test's own pages."""
        errors = self.run("return window.errors")
        assert not errors, errors
        if self.is_chromium:
            assert [entry for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"] == []
            events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
            urls = {event["params"]["request"]["url"] for event in events
                    if event["method"] == "Network.requestWillBeSent"}
            pages = {path.as_uri() for path in self.path.parent.glob("*.html")}
            assert {url for url in urls if not url.startswith(("data:", "about:"))} <= pages


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.firefox])
def browser(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def page(browser, tree):
    page = Page(browser, tree)
    yield page
    page.require_quiet()
