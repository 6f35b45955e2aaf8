"""What datlint writes into the HTML report."""
import json
import re
import struct
import zlib

from conftest import BROKEN, PADDLE, bmp, with_field, with_line
from html_page import grid, model, write_page


def data_of(page, element=b"report"):
    return json.loads(re.search(rb'id="%s">(.*?)</script>' % element, page, re.S)[1])


def pictures_of(page):
    return [zlib.decompress(bytes.fromhex(text.decode())) for text in re.findall(rb'id="picture-\d+">(\w*)', page)]


def absences_in(page):
    return {file["path"]: file.get("absence") for file in data_of(page)["files"]}


def padded(text, mebibytes):
    """Blanks in the first point's line make its scene this large."""
    return text.replace(b"\n0 0 0 0", b"\n0 0 0" + b" " * (mebibytes << 20) + b"0")


def test_the_budget_goes_first_to_findings_that_need_a_picture_for_any_jobs(tree):
    errors = with_field(grid(2), 13, 2, b"-5")
    tree.write({"errors.dat": padded(errors, 22), "small-errors.dat": errors, "clean.dat": grid(2),
                "flipped.dat": padded(grid(3, flipped=[8]), 22), "two-flipped.dat": padded(grid(3, [1, 8]), 22)})
    page = write_page(tree, "--rule", "mesh-index=error", "--jobs", "1")
    assert page == write_page(tree, "--rule", "mesh-index=error", "--jobs", "8")
    assert absences_in(page) == {"two-flipped.dat": None, "flipped.dat": None, "small-errors.dat": None,
                                 "errors.dat": "budget", "clean.dat": "budget"}
    assert all(file["findings"] for file in data_of(page)["files"][:4])


def test_a_model_that_is_too_large_takes_nothing_from_the_others(tree):
    tree.write({"long.dat": padded(grid(3, flipped=[8]), 64), "clean.dat": grid(2),
                "many.dat": model([(0, 0, 0)] * 300_001, [])})
    page = write_page(tree, "--select", "flipped-triangle")
    assert absences_in(page) == {"long.dat": "large", "many.dat": "large", "clean.dat": None}


def test_both_triangles_of_a_pair_are_marked(tree):
    points = [(0, 0, 0), (4, 0, 0), (0, 4, 0), (1, 1, 0), (5, 1, 0), (1, 5, 0), (1, .5, -1), (1, .5, 1), (2, .5, 1)]
    tree.write({"a.dat": model(points, [(0, 1, 2), (3, 4, 5, -1), (6, 7, 8)], ["a.bmp"])})
    scene = data_of(write_page(tree, "--select", "z-fighting,self-intersection"), b"after-0")
    assert {marks["rule"]: marks["elements"]["triangles"] for marks in scene["marks"]} == {
        "z-fighting": [1, 0], "self-intersection": [2, 0]}


def test_excused_findings_are_not_marked_and_new_ones_are(tree):
    tree.write({"a.dat": grid(3, flipped=[8])}).datlint("check", "--baseline", "known.json", "--update-baseline")
    page = write_page(tree.write({"a.dat": grid(3, flipped=[1, 8])}), "--baseline", "known.json")
    assert [marks["elements"]["triangles"] for marks in data_of(page, b"after-0")["marks"]] == [[1]]


def test_a_change_is_described_as_diff_describes_it(tree):
    tree.write({"moved.dat": PADDLE, "mended.dat": BROKEN, "broken.dat": PADDLE, "same.dat": PADDLE,
                "paddle.bmp": bmp()}).commit()
    tree.write({"moved.dat": with_field(PADDLE, 7, 1, b"-30"), "mended.dat": PADDLE, "broken.dat": BROKEN,
                "new.dat": PADDLE, "paddle.bmp": bmp(8, 8)})
    files = data_of(write_page(tree, "--since", "HEAD"))["files"]
    assert {file["path"]: [line["text"] for line in file.get("difference", [])] for file in files} == {
        "moved.dat": ["1 point moved by 10", "the size changed from 40 x 20 x 10 to 50 x 20 x 10"],
        "mended.dat": ["changed, from a version that is broken or not fetched"],
        "broken.dat": ["changed, but not compared while it has format errors"], "same.dat": [], "new.dat": []}


def test_only_sound_pictures_are_embedded_and_each_once(tree):
    def naming(texture):
        return with_line(BROKEN, 5, texture)

    tree.write({"a.dat": BROKEN, "sub/b.dat": naming(b"../paddle.bmp"), "paddle.bmp": bmp(),
                "c.dat": naming(b"notes.txt"), "notes.txt": b"private", "d.dat": naming(b"x.png"), "x.png": b"private",
                "copy/a.dat": BROKEN, "copy/paddle.bmp": bmp(),
                "e.dat": naming(b"vast.bmp"), "vast.bmp": bmp(3000, 3000)})
    assert pictures_of(write_page(tree)) == [bmp()]


def test_staged_shows_the_staged_texture(tree):
    tree.write({"a.dat": PADDLE, "paddle.bmp": bmp()}).commit().write({"a.dat": BROKEN})
    tree.git("add", "a.dat")
    tree.write({"paddle.bmp": bmp(8, 8)})
    assert pictures_of(write_page(tree, "--staged")) == [bmp()]
    tree.git("rm", "-qf", "--cached", "paddle.bmp")
    assert data_of(write_page(tree, "--staged"), b"after-0")["textures"][0]["absence"] == "not in the commit"


def test_a_texture_that_is_not_shown_says_why(tree):
    tga = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1, 1, 24, 0) + bytes(3)
    names = str(tree / "a.bmp").encode(), b"C:\\a.bmp", b"a.tga", b"gone.bmp", b"../home/a.bmp"
    tree.write({"datlint.json": {}, "../home/a.bmp": bmp()})
    page = write_page(tree.write({"a.dat": with_line(with_line(PADDLE, 5, *names), 3, b"5 8 10"), "a.bmp": bmp(),
                                  "a.tga": tga}))
    assert [texture["absence"] for texture in data_of(page, b"after-0")["textures"]] == [
        *["an absolute path, which datlint does not follow"] * 2, "TGA cannot be shown, only BMP, PNG and JPEG",
        "not found", "outside the project, where datlint does not look"]
    assert pictures_of(page) == []
