"""The HTML report of a change: before and after, and old findings, in Chromium and Firefox."""
import pytest

from conftest import PADDLE, TILED, bmp, with_field, with_line
from html_page import grid

pytest_plugins = ["html_page"]

ONE_MORE = with_field(TILED, 25, 10, b"5.000000")


def green_bmp():
    return bmp()[:54] + b"\0\xc0\0" * 16


def test_a_changed_model_switches_between_before_and_after(page):
    page.tree.write({"a.dat": grid(4)}).commit()
    page.open({"a.dat": b"\n" + grid(4, flipped=[13]), "new.dat": grid(2)}, "--since", "HEAD")
    assert page.text("#headline") == "1 warning in 1 of 2 files affected by changes since HEAD"
    assert page.text("#versions [aria-pressed=true]") == "After"
    assert page.texts("#difference li") == ["1 triangle flipped", "1 triangle with other UVs"]
    page.press("j")
    after = page.pixels()
    page.click_model()
    assert page.text(".picked strong, .picked .number") == "Triangle 13 42"

    page.click("#before")
    before = page.pixels()
    assert before["warning"] == before["chosen"] == before["back"] == 0
    assert before["solid"] == pytest.approx(after["solid"], rel=.01), "the camera stays"
    page.click_model()
    assert page.text(".picked strong, .picked .number") == "Triangle 13 41"

    page.press("j")
    assert page.text("#versions [aria-pressed=true]") == "After" and page.pixels()["chosen"] > 100
    page.press("n")
    assert page.text("#path") == "new.dat" and page.texts("#versions") == []


def test_a_line_of_the_difference_shows_what_it_is_about(page):
    page.tree.write({"a.dat": grid(4)}).commit()
    last_triangle_gone = with_line(with_line(grid(4), 59), 2, b"0 25 31")
    page.open({"a.dat": with_field(last_triangle_gone, 9, 1, b"1.2")}, "--since", "HEAD")
    assert page.texts("#difference button") == ["1 point moved by 0.2", "1 triangle removed"]
    page.click("#difference li:nth-child(1) button")
    moved_to = page.middle_of_chosen()
    page.press("c")
    assert page.middle_of_chosen()[0] < moved_to[0] - .01
    page.click_model(*page.middle_of_chosen())
    assert page.text(".picked code") == "6 1 1 0" and page.texts("#difference [aria-pressed=true]") == []

    page.press("c")
    page.click("#difference li:nth-child(2) button")
    assert page.text("#versions [aria-pressed=true]") == "Before"
    page.click_model(*page.middle_of_chosen())
    assert page.text(".picked strong") == "Triangle 31"


def test_the_earlier_version_has_the_texture_of_its_time(page):
    page.tree.write({"a.dat": PADDLE, "paddle.bmp": green_bmp()}).commit()
    page.open({"a.dat": PADDLE + b"\n", "paddle.bmp": bmp()}, "--since", "HEAD")
    assert page.pixels()["green"] == 0
    page.press("c")
    assert page.pixels()["green"] > 5000


def test_a_model_that_was_wiped_can_still_be_seen_as_it_was(page):
    page.tree.write({"a.dat": grid(2)}).commit()
    page.open({"a.dat": b"oops"}, "--since", "HEAD")
    assert page.text("#notice h3") == "Nothing to draw"
    page.click("#before")
    assert page.text("#stats").startswith("8 triangles") and page.pixels()["solid"] > 5000
    page.click("#after")
    assert page.text("#notice h3") == "Nothing to draw" and page.text("#stats").startswith("0 triangles")


def test_old_findings_are_told_from_new_ones(page):
    page.tree.write({"a b.dat": TILED, "c.dat": TILED, "paddle.bmp": bmp()}).commit()
    page.open({"a b.dat": ONE_MORE, "c.dat": with_line(TILED, 2, b"", b"")}, "--since", "HEAD", at="#c.dat")
    assert page.text("#headline").endswith("; 16 old findings not shown")
    assert page.text("#standing") == "No new findings8 old findings not shown"

    page.tree.git("add", "a b.dat")
    page.open({}, "--staged")
    assert page.text("#headline") == "9 warnings in 1 file; 8 from before this commit"
    assert page.texts(".finding .number")[0] == "25"
    assert page.texts(".finding .count") == ["old"] * 8 and page.texts(".finding:first-child .count") == []
