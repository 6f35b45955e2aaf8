"""The HTML report's lists, address and layout, in Chromium and Firefox."""
import pytest
from selenium.webdriver.common.keys import Keys

import browsers
from conftest import BROKEN, PADDLE, bmp, with_line
from html_page import LIGHTHOUSE, Page, grid, model, write_page

pytest_plugins = ["html_page"]

THREE = {"a.dat": BROKEN, "b ü?#%.dat": grid(3, flipped=[1, 8]), "c.dat": grid(3, flipped=[8]), "paddle.bmp": bmp()}


def with_unused_points(count):
    return model([(x, x % 2, 0) for x in range(3 + count)], [(0, 2, 1)])


def test_names_and_lines_stay_text(page):
    hostile = "</script><img src=x><!--<script>##[error]"
    shown = hostile.replace("[", "<U+005B>")
    model = with_line(with_line(PADDLE, 18, b"2 " + hostile.encode()), 5, hostile.encode())
    page.open({f"{hostile}.dat": model})
    assert page.text("#path") == f"{shown}.dat"
    assert f"Texture {shown}: not found" in page.texts(".remarks li")
    assert {shown, f"2 {shown}"} <= set(page.texts(".source code"))
    assert page.texts("img") == []
    assert b"##[" not in write_page(page.tree)


def test_overview_sorts_filters_and_searches_many_files(page):
    files = {f"many/{number:04}.dat": PADDLE for number in range(1000)}
    page.open(files | {"many/paddle.bmp": bmp(), "z.dat": BROKEN, "flat.dat": grid(3, flipped=[1, 8])})
    assert page.text("#verdict, #headline") == "Failed 1 error and 3 warnings in 2 of 1,002 files"
    assert page.texts(".file .name")[:3] == ["z.dat", "flat.dat", "0000.dat"]
    assert len(page.texts(".file")) < 50
    assert page.texts(".rule .name") == ["point-reference", "flipped-triangle", "texture-missing"]

    page.press("/", Keys.ENTER, Keys.END)
    assert page.text("#path") == "many/0999.dat" and page.text("[aria-selected=true] .name") == "0999.dat"
    for control, left in (".rule[title*=faces]", "flat.dat"), ("#levels .warning", "z.dat"):
        page.click(control)
        assert page.texts(".file .name") == [left] and len(page.texts(".group")) == 1
        page.click(control)
    page.press("/", "POINT 8,")
    assert page.texts(".file .name") == ["z.dat"]
    page.press("x")
    assert page.text("#notice h3") == "No file matches"


def test_a_filter_sorts_by_what_it_leaves(page):
    page.open({"a.dat": with_line(grid(3, flipped=[8]), 2, b"1 16 18", b"unused.bmp"), "b.dat": grid(3, [1, 8])})
    assert page.texts(".file .name") == ["a.dat", "b.dat"]
    page.click(".rule[title*=faces]")
    assert page.texts(".file .name") == ["b.dat", "a.dat"]


def test_clean_and_unreadable_files(page):
    page.open({"a.dat": PADDLE, "paddle.bmp": bmp()})
    assert page.text("#verdict, #standing") == "Passed No findings"
    (page.tree / "b.dat").symlink_to("nowhere")
    page.open({})
    assert page.text("#verdict, #notice h3") == "Incomplete This could not be checked"
    assert "b.dat" in page.text("#notice p")


def test_a_search_sorts_by_the_findings_that_match(page):
    one_unused = with_line(grid(8, flipped=range(0, 128, 9)), 83, b"80 8 8 0", b"81 3 3 1")
    page.open({"a.dat": with_line(one_unused, 2, b"0 82 128"), "b.dat": with_unused_points(12)})
    assert page.texts(".file") == ["a.dat16", "b.dat12"]
    page.press("/", "unused")
    assert page.texts(".file") == ["b.dat12", "a.dat1"]
    page.press(" uses")
    assert page.texts(".file") == ["b.dat10+", "a.dat1"]


def test_hiding_a_level_hides_its_rules(page):
    page.open(THREE)
    page.click(".rule[title*=faces]")
    page.click("#levels .warning")
    assert page.texts(".rule .name") == ["point-reference"] and page.texts(".file .name") == ["a.dat"]


def test_back_and_forward_go_through_the_files(page):
    page.open(THREE)
    page.click("#row-1")
    page.press("n", "/", "a.dat", "x")
    for path in "c.dat", "b ü?#%.dat", "a.dat":
        page.driver.back()
        page.wait(lambda: page.text("#path") == path)
    page.driver.forward()
    page.wait(lambda: page.text("[aria-selected=true] .name") == "b ü?#%.dat")


def test_the_address_holds_the_view(page):
    def view():
        return (page.texts("#path, .file, .rule[aria-pressed=true] .name, .chip[aria-pressed=false]"),
                page.run("return [document.getElementById('search').value, document.documentElement.className]"))

    page.open(THREE)
    for control in ".rule[title*=faces]", "#levels .error", "#theme", "#row-1":
        page.click(control)
    page.press("/", "is flipped")
    sent = view()
    assert sent == (["1 error", "flipped-triangle", "b ü?#%.dat2", "c.dat1", "c.dat"], ["is flipped", "dark"])
    page.load(page.run("return location.href"))
    page.settle()
    assert view() == sent


def test_a_link_shows_its_file_or_says_why_not(page):
    page.open(THREE)
    page.click(".rule[title*=faces]")
    page.follow("a.dat")
    assert page.text("#path") == "a.dat" and len(page.texts(".finding")) == 1

    page.follow("a.dat?rule=flipped-triangle&rule=no-such-rule")
    assert page.text("#path, .filtered") == "a.dat The filter hides 1 finding of this file. Show all"
    page.click(".filtered button")
    assert len(page.texts(".finding")) == 1 and page.texts(".filtered") == []

    page.follow("gone%.dat")
    assert page.text("#notice h3") == "Not in this report" and "gone%.dat" in page.text("#notice p")
    assert page.texts("#path, .finding, canvas, [aria-selected=true]") == []
    page.press("n")
    assert page.text("#path") == "a.dat"


def test_keys_go_past_the_cards_that_are_in_the_page(page):
    page.open({"a.dat": with_unused_points(150)}, "--max-per-rule", "0")
    assert len(page.texts(".finding")) == 100
    page.click(".finding:last-child")
    page.press("j")
    assert page.text(".finding[aria-pressed=true] .message") == "no triangle uses point 103"
    assert page.box(".finding[aria-pressed=true]")["bottom"] <= page.box("#findings")["bottom"]


def test_a_finding_that_stands_for_many_leaves_none_unlisted_and_gives_its_whole_fix(page):
    page.open({"a b.dat": model([(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)], [(0, 1, 2), (1, 3, 2)] * 20)})
    assert len(page.texts(".finding")) == 1 and page.texts(".unlisted") == []
    page.press("/", "every face")
    assert page.texts(".file") == ["a b.dat38"]
    page.click(".finding")
    assert page.text(".advice code") == "datlint check --fix --unsafe-fixes 'a b.dat'"


def test_a_line_can_be_copied_from_its_card(page):
    page.open({"a.dat": BROKEN, "paddle.bmp": bmp()})
    page.click(".finding .message")
    for part in ".finding code", ".finding .message span":
        box = page.box(part)
        page.drag(*((box["left"] + x, box["top"] + 8) for x in (1, 40, 90)))
        selected = page.run("const text = String(getSelection()); getSelection().removeAllRanges(); return text")
        assert len(selected) > 8 and page.text(part).startswith(selected)
        assert len(page.texts(".finding[aria-pressed=true]")) == 1
    page.click(".finding .message")
    assert page.texts(".finding[aria-pressed=true]") == []


@pytest.mark.parametrize("width, height", [(844, 390), (640, 360), (390, 620)])
def test_on_a_small_screen_the_page_scrolls_to_a_model_that_nothing_covers(page, width, height):
    page.open_at_size(width, height, THREE | {"sub/bare.dat": PADDLE})
    assert page.box("#files")["height"] >= 3 * 44
    assert page.run("return document.documentElement.scrollWidth") <= width
    page.click(".file[title='sub/bare.dat']")
    page.run("document.querySelector('canvas').dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter'}))")
    view = page.box("canvas")
    assert view["top"] >= 0 and view["bottom"] <= height and view["height"] >= .4 * height
    assert page.box(".tools")["bottom"] <= view["top"]
    assert all(page.box(part)["top"] >= view["bottom"] - 1 for part in (".picked", ".remarks li"))


def test_on_a_small_screen_a_link_leads_to_its_model(page):
    page.open_at_size(390, 620, THREE, at="#c.dat")
    assert page.text("#path") == "c.dat" and page.box("#title")["top"] == pytest.approx(0, abs=1)


def test_the_lists_work_without_webgl(tree):
    with browsers.chromium("--disable-3d-apis") as driver:
        page = Page(driver, tree)
        page.open(LIGHTHOUSE)
        assert page.text("#notice h3") == "No 3D view"
        page.press("j")
        assert page.text(".finding[aria-pressed=true] .message") == "no triangle uses point 225"
        page.require_quiet()
