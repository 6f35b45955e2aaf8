"""What datlint writes into the HTML report."""
import json
import re
import struct
import zlib

from conftest import BROKEN, PADDLE, bmp, with_line
from html_page import grid, write_page


def data_of(page, element=b"report"):
    return json.loads(re.search(rb'id="%s">(.*?)</script>' % element, page, re.S)[1])


def pictures_of(page):
    return [zlib.decompress(bytes.fromhex(text.decode())) for text in re.findall(rb'id="picture-\d+">(\w*)', page)]


def test_the_budget_goes_to_the_worst_files_for_any_jobs(tree):
    # Each of these takes 15 MiB, for the blanks in its 121 points' lines.
    padded = grid(10, flipped=[0]).replace(b" 0\n", b" " * 130_000 + b"0\n")
    tree.write({f"{number}.dat": padded for number in range(6)})
    tree.write({"worst.dat": BROKEN, "zz.dat": grid(2, flipped=[0]), "huge.dat": grid(317, flipped=[0, 9])})
    page = write_page(tree, "--jobs", "1")
    assert page == write_page(tree, "--jobs", "8")
    files = data_of(page)["files"]
    assert [file.get("absence") for file in files] == [None, "large"] + [None] * 4 + ["budget"] * 3
    assert all(file["findings"] for file in files)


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


def test_a_texture_that_is_not_shown_says_why(tree):
    tga = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1, 1, 24, 0) + bytes(3)
    names = str(tree / "a.bmp").encode(), b"C:\\a.bmp", b"a.tga", b"gone.bmp"
    page = write_page(tree.write({"a.dat": with_line(with_line(PADDLE, 5, *names), 3, b"4 8 10"), "a.bmp": bmp(),
                                  "a.tga": tga}))
    assert [texture["absence"] for texture in data_of(page, b"after-0")["textures"]] == [
        *["an absolute path, which datlint does not follow"] * 2, "TGA cannot be shown, only BMP, PNG and JPEG",
        "not found"]
    assert pictures_of(page) == []
