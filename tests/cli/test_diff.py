"""Saying what an edit does to what is drawn."""
import json

import pytest
from conftest import BROKEN, PADDLE, with_line

LINES = PADDLE.split(b"\n")
SHORTER = b"\n".join(with_line(PADDLE, 3, b"1 8 9").split(b"\n")[:24]) + b"\n"
BACKWARDS = [b"%d %s" % (at, line.split(b" ", 1)[1]) for at, line in enumerate(LINES[24:14:-1])]
REORDERED = b"\n".join(LINES[:15] + BACKWARDS)


@pytest.mark.parametrize("new, status", [(PADDLE, 0), (b"\xef\xbb\xbf" + PADDLE.replace(b"\n", b"\r\n"), 0),
                                         (REORDERED, 0), (SHORTER, 1), (BROKEN, 2)])
def test_the_status_says_whether_the_same_is_drawn(tree, new, status):
    assert tree.write({"a.dat": PADDLE, "b.dat": new}).datlint("diff", "a.dat", "b.dat").returncode == status
    assert tree.datlint("diff", "a.dat", "-", input=new).returncode == status


def test_json_has_the_counts_and_the_words(tree):
    done = tree.write({"a.dat": PADDLE, "b.dat": SHORTER}).datlint("diff", "--format", "json", "a.dat", "b.dat")
    report = json.loads(done.stdout)
    file = report["files"][0]
    assert (report["same"], file["triangles"]["removed"], file["triangles"]["added"]) == (False, 1, 0)
    assert "\n".join(file["summary"] + [""]).encode() == tree.datlint("diff", "a.dat", "b.dat").stdout


@pytest.mark.parametrize("arguments", ["", "a.dat", "a.dat a.dat a.dat", "a.dat nowhere.dat", "a.dat ."])
def test_it_takes_two_models(tree, arguments):
    done = tree.write({"a.dat": PADDLE}).datlint("diff", *arguments.split())
    assert done.returncode == 2 and done.stderr.startswith(b"datlint: ")


def test_since_covers_every_kind_of_change(tree):
    triangle = b"0.5\n0 3 1\n0 0 0 0\n1 %d 0 0\n2 0 %d 1\n0 -1 0 0 1 2 0 0 0 0 0 0\n"
    tree.write({"edited.dat": PADDLE, "same.dat": PADDLE, "mended.dat": BROKEN, "old.dat": SHORTER,
                "x/gone.dat": triangle % (1, 2)}).commit()
    assert tree.datlint("diff", "--since", "HEAD").returncode == 0
    (tree / "old.dat").rename(tree / "renamed.dat")
    (tree / "x/gone.dat").rename(tree / "x/gone.txt")
    tree.write({"edited.dat": SHORTER, "mended.dat": PADDLE, "added.dat": b"0.5\n0 0 0\n"})
    done = tree.datlint("diff", "--since", "HEAD", "--format", "json")
    assert done.returncode == 1
    files = json.loads(done.stdout)["files"]
    assert [(file["oldPath"], file["path"], file["status"], file["same"]) for file in files] == [
        (None, "added.dat", "added", False), ("edited.dat", "edited.dat", "compared", False),
        ("mended.dat", "mended.dat", "unknown", False), ("old.dat", "renamed.dat", "compared", True),
        ("x/gone.dat", None, "removed", False)]
    assert tree.datlint("diff", "--since", "HEAD", "x").stdout == b"x/gone.dat\n  removed\n"
    done = tree.datlint("diff", "--since", "HEAD", "renamed.dat")
    assert done.returncode == 0 and done.stdout.startswith(b"renamed.dat, renamed from old.dat\n")


def test_a_pipe_is_called_what_it_is(tree):
    done = tree.write({"a.dat": PADDLE}).datlint("diff", "a.dat", "/dev/stdin", input=PADDLE)
    assert done.returncode == 2 and b"Not a regular file" in done.stderr
