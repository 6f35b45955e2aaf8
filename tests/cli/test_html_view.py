"""The HTML report's 3D view, in Chromium and Firefox."""
import io
import json
import re
import struct
import zlib

import pytest
from PIL import Image
from selenium.webdriver.common.keys import Keys

from conftest import PADDLE, ROOT, bmp, with_field, with_line
from html_page import LIGHTHOUSE, grid, model, write_page

pytest_plugins = ["html_page"]

CUBE_FACES = [(5, 4, 0), (0, 1, 5), (2, 6, 7), (7, 3, 2), (5, 1, 3), (3, 7, 5), (6, 2, 0), (0, 4, 6), (7, 6, 4),
              (4, 5, 7), (0, 2, 3), (3, 1, 0)]
CUBE = [(x, y, z) for z in (-9, 9) for x in (-9, 9) for y in (9, -9)]


def clear_png():
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">IIBBBBB", 1, 1, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(bytes(5))) + chunk(b"IEND", b"")


def test_choosing_a_finding_turns_to_it_and_a_click_shows_the_line(page):
    page.open(LIGHTHOUSE, "--select", "flipped-triangle")
    assert page.text("#path") == "lighthouse.dat"
    before = page.pixels()
    assert before["chosen"] == 0 and before["warning"] > 20 and before["green"] > 1000

    page.click(".finding")
    assert page.pixels()["chosen"] > 100 and page.texts(".covered") == []
    assert page.middle_of_chosen() == pytest.approx((.5, .5), abs=.1)

    line = page.text("[aria-pressed=true] > .source code")
    page.press(Keys.ESCAPE)
    assert page.pixels()["chosen"] == 0
    page.click_model()
    assert page.text(".picked code") == page.text("[aria-pressed=true] > .source code") == line
    assert LIGHTHOUSE["lighthouse.dat"].decode().splitlines()[int(page.text(".picked .number")) - 1] == line
    assert page.text(".picked .key") == "flipped-triangle"

    page.press("f", "t")
    assert page.pixels()["green"] == 0


def test_a_jpeg_is_drawn_as_it_is_stored_whatever_its_exif_data_says(page):
    def green_when_turned(orientation):
        picture, exif, file = Image.new("RGB", (32, 32), "white"), Image.Exif(), io.BytesIO()
        picture.paste("green", (0, 16, 16, 32))
        exif[0x0112] = orientation
        picture.save(file, "JPEG", exif=exif)
        page.open({"a.dat": model([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)], ["a.jpg"]), "a.jpg": file.getvalue()})
        return page.pixels()["green"]

    assert green_when_turned(3) == green_when_turned(1) > 1000


def test_a_hidden_fault_is_seen_from_its_own_side(page):
    # Triangle 4 is underneath.
    page.open({"a.dat": with_field(PADDLE, 20, 6, b"2"), "paddle.bmp": bmp()})
    page.press("j")
    assert page.pixels()["chosen"] > 300 and page.texts(".covered") == []
    page.press("f")
    assert page.text(".covered").startswith("Hidden behind other faces")


def test_an_enclosed_fault_is_shown_through_the_walls(page):
    page.open({"a.dat": model(CUBE + [(-3, -3, 0), (3, -3, 0), (0, 3, 0)], CUBE_FACES + [(8, 9, 10)] * 2)})
    page.press("j")
    assert page.text(".covered").startswith("Hidden behind other faces")
    assert page.pixels()["chosen"] > 300
    page.click_model(*page.middle_of_chosen())
    assert page.text(".picked strong") == "Triangle 13"
    page.press(Keys.ESCAPE)
    assert page.texts(".covered") == [] and page.pixels()["solid"] > 50000


def test_a_click_on_a_duplicate_picks_the_marked_one_first(page):
    page.open({"a.dat": model([(-2, -1, 0), (2, -1, 0), (0, 1, 0)], [(0, 1, 2), (0, 1, 2), (2, 1, 0)])},
              "--select", "duplicate-triangle")
    page.click_model()
    assert page.text(".picked strong, .picked .key, .picked .number") == "Triangle 1 duplicate-triangle 7"
    assert page.text("[aria-pressed=true] > .message") == "triangle 1 repeats triangle 0"
    page.click_model()
    assert page.text(".picked strong, .picked .key") == "Triangle 0"


def test_a_click_passes_through_a_transparent_texel(page):
    points = [(x, y, z) for z in (.1, 0) for x, y in ((-2, -1), (2, -1), (0, 1))]
    page.open({"a.dat": model(points, [(0, 1, 2), (3, 4, 5, -1)], ["clear.png"]), "clear.png": clear_png()})
    page.click_model()
    assert page.text(".picked strong") == "Triangle 1"
    page.press(Keys.ESCAPE, "t")
    page.click_model()
    assert page.text(".picked strong") == "Triangle 0"


def test_a_triangle_clicked_where_it_peeps_out_is_not_called_hidden(page):
    # Only the tip of triangle 1 is above triangle 0. The unused point shows the test where that is.
    points = [(-9, -5, .2), (9, -5, .2), (0, 9, .2), (-4, -4, 0), (4, -4, 0), (0, 14, 0), (0, 10, 0)]
    page.open({"a.dat": model(points, [(0, 1, 2), (3, 4, 5)])}, "--select", "unused-point")
    page.press("j", "f")
    place = page.middle_of_chosen()
    page.press(Keys.ESCAPE, "m")
    page.click_model(*place)
    assert page.text(".picked strong") == "Triangle 1" and page.texts(".covered") == []


def test_a_click_picks_a_marked_point_only_where_it_is_in_view(page):
    for point, picked in ((0, 0, 0), "Triangle"), ((2, 2, 12), "Point"):
        page.open({"a.dat": model(CUBE + [point], CUBE_FACES)})
        page.press("j", "f")
        place = page.middle_of_chosen()
        page.press(Keys.ESCAPE)
        page.click_model(*place)
        assert page.text(".picked strong").split()[0] == picked


def test_a_corner_of_a_clean_model_leads_to_its_line(page):
    page.open({"a.dat": model(CUBE, CUBE_FACES)})
    page.click_model(.45, .55)
    assert page.texts(".corners button") == ["Point 7, line 10", "Point 6, line 9", "Point 4, line 7"]
    for corner, point in (2, "Point 6 9"), (3, "Point 4 7"):
        page.click_model(.45, .55)
        page.click(f".corners button:nth-child({corner})")
        assert page.text(".picked strong, .picked .number") == point
        place = page.middle_of_chosen()
        page.press(Keys.ESCAPE)
        page.click_model(*place)
        assert page.text(".picked strong, .picked .number") == point


def test_a_point_far_away_is_shown_where_its_triangles_leave_the_model(page):
    page.open({"a.dat": with_field(grid(8), 43, 3, b"9e9")}, "--select", "coordinate-range")
    page.press("j")
    pixels = page.pixels()
    assert pixels["chosen"] > 300 and pixels["solid"] > 20000


def test_unlisted_findings_are_marked_and_back_faces_show(page):
    page.open({"a.dat": grid(8, flipped=range(0, 128, 9))}, "--max-per-rule", "1")
    assert len(page.texts(".finding")) == 1
    assert page.text(".unlisted").startswith("14 more findings not listed. All 15 are marked on the model.")
    many = page.pixels()["warning"]
    page.press("m")
    unmarked = page.pixels()
    assert unmarked["warning"] == 0 and unmarked["back"] == pytest.approx(unmarked["solid"] * 15 / 128, rel=.3)
    page.press("b")
    assert page.pixels()["back"] == 0

    page.open({"a.dat": grid(8, flipped=[63])})
    assert many > 8 * page.pixels()["warning"] > 0


def test_a_broken_model_shows_what_could_be_read(page):
    whole = grid(20)
    page.open({"a.dat": with_field(with_line(PADDLE, 9), 7, 1, b"nan"), "b.dat": b"hello",
               "cut.dat": b"\n".join(whole.split(b"\n")[:-301]), "rows.dat": whole.replace(b"0 0 1\n", b"0 x 1\n", 400),
               "counts.dat": with_line(with_line(grid(2), 15, b"3 -1 0 one"), 2, b"0 nine 8")}, at="#a.dat")
    assert page.texts(".remarks li") == ["Not drawn: 1 of 8 points, missing or unreadable",
                                         "Not drawn: 6 triangles without all three points",
                                         "Texture paddle.bmp: not found"]
    assert page.pixels()["solid"] > 5000
    for name, lost in ("cut.dat", 300), ("rows.dat", 400):
        page.follow(name)
        assert page.text(".remarks li") == f"Not drawn: {lost} of 800 triangles, missing or unreadable"
        assert "error" not in page.text(".keys"), "nothing is marked"
        assert page.text("#stats").startswith(f"{800 - lost} of 800 triangles · 441 points")
    page.follow("counts.dat")
    assert page.text(".remarks li") == "Not drawn: 1 unreadable line"
    page.follow("b.dat")
    assert page.text("#notice h3") == "Nothing to draw" and "not-a-model" in page.text(".group .name")


def test_a_clean_model_is_drawn_however_it_is_spelled(page):
    spelled = PADDLE.replace(b"20.000000", b"2E1").replace(b" 0.750000", b"\t+.75").replace(b"\n8 0 0", b"\n\n+08 0 0")
    page.open({"plain.dat": PADDLE, "paddle.bmp": bmp(), "crlf.dat": spelled.replace(b"\n", b"\r\n"),
               "cr.dat": spelled.replace(b"\n", b"\r"), "commas.dat": spelled.replace(b"10.0", b"10,0")},
              at="#plain.dat")
    assert page.text("#standing") == "No findings"
    page.click_model()
    assert page.text(".picked strong, .picked .number") == "Triangle 8 24"
    for name in "crlf.dat", "cr.dat", "commas.dat":
        page.follow(name)
        page.click_model()
        assert page.text(".picked .number") == "25"
        assert page.text(".picked code").split()[:6] == ["+08", "0", "0", "7", "6", "4"]


def test_a_slow_model_shows_a_sign_of_loading_in_place_of_the_last(page):
    page.open({"a.dat": grid(2, flipped=[0]), "b.dat": grid(45)})
    # What is painted in the first frame after the click.
    assert page.driver.execute_async_script("""
        const shown = (part) => part.checkVisibility({visibilityProperty: true}) && part.textContent;
        document.getElementById("row-1").click();
        requestAnimationFrame(() => arguments[0]([...document.querySelectorAll("#path, canvas, #loading")].map(shown)));
    """) == ["b.dat", False, "Loading…"]
    page.settle()
    assert page.texts("#loading") == [] and page.pixels()["warning"] == 0


def test_the_viewer_works_without_the_report(page):
    tall = model([(0, 0, 0), (4, 0, 0), (0, 9, 0)], [(0, 1, 2)])
    report = write_page(page.tree.write({"a.dat": grid(4), "b.dat": tall}))
    scenes = [json.loads(scene) for scene in re.findall(rb'id="after-\d">(.*?)</script>', report)]
    folder = ROOT / "lint/page"
    # Browsers import no modules from files, so they are joined as the build joins them.
    names = re.search(r"IN ITEMS (dom.*viewer/viewer)\s+data", (folder / "embed.cmake").read_text(), re.S)[1].split()
    script = "".join(re.sub(r"\nimport .*", "", (folder / f"{name}.js").read_text()) for name in names)
    style = (folder / "theme.css").read_text() + (folder / "viewer/viewer.css").read_text()
    page.path.write_text(f"""<meta charset="utf-8"><style>{style}</style><div style="height: 500px"></div>
        <script type="module">{script}
        window.viewer = new Viewer(document.querySelector("div"), {{onPick: (picked) => window.picked = picked}});
        </script>""")
    page.load(page.path.as_uri())

    def show(scene, line):
        page.driver.execute_async_script("""const [scene, line, done] = arguments;
            viewer.show(scene, {keepCamera: true}).then(() => done(viewer.lightLine(line)))""", scene, line)
        return page.middle_of_chosen()

    # Both lines hold the point (4, 0, 0), in models of different sizes.
    assert show(scenes[0], 7) == pytest.approx(show(scenes[1], 4), abs=.005)
    assert page.run("return window.picked") is None
    page.click_model()
    assert page.run("return window.picked") == {"kind": "triangles", "index": 0, "line": 6}
