"""--fix, --diff and `format`, on real files."""
import os
import resource

import pytest
from conftest import BROKEN, PADDLE, bmp, with_line

MARKED = b"\xef\xbb\xbf" + PADDLE
SPARE = with_line(with_line(PADDLE, 14, PADDLE.split(b"\n")[13], b"8 1 2 3"), 3, b"1 9 10")
UNTIDY = PADDLE.replace(b".000000", b"").replace(b" ", b"\t")


@pytest.fixture
def models(tree):
    return tree.write({"marked.dat": MARKED, "spare.dat": SPARE, "paddle.bmp": bmp()})


def test_the_summary_says_what_was_fixed_and_what_is_left(models):
    done = models.datlint("check", "--fix")
    assert done.returncode == 0
    assert done.stderr.startswith(b"Fixed 1 finding in 1 file: 1 encoding.\nTo fix 1 more (add --diff to look first): "
                                  b"datlint check --fix --unsafe-fixes spare.dat\n")
    assert [(models / name).read_bytes() for name in ("marked.dat", "spare.dat")] == [PADDLE, SPARE]
    models.datlint("check", "--fix", "--unsafe-fixes")
    assert (models / "spare.dat").read_bytes() == PADDLE


def test_mode_and_links_are_kept_and_read_only_files_left(models):
    (models / "marked.dat").chmod(0o750)
    (models / "spare.dat").chmod(0o444)
    (models / "link.dat").symlink_to("marked.dat")
    done = models.datlint("check", "--fix", "--unsafe-fixes", "link.dat", "spare.dat")
    assert (models / "link.dat").is_symlink()
    assert ((models / "marked.dat").read_bytes(), (models / "marked.dat").stat().st_mode & 0o777) == (PADDLE, 0o750)
    assert (models / "spare.dat").read_bytes() == SPARE
    assert b"spare.dat is read-only" in done.stderr
    assert b"unused-point" in done.stdout


def test_a_write_that_fails_leaves_the_old_file_and_no_other(models):
    done = models.datlint("check", "--fix", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert done.returncode == 2
    assert b"marked.dat" in done.stderr
    assert (models / "marked.dat").read_bytes() == MARKED
    assert sorted(os.listdir(models.path)) == ["marked.dat", "paddle.bmp", "spare.dat"]


@pytest.mark.parametrize("command", [["check", "--fix", "--unsafe-fixes"], ["format"]])
def test_git_applies_the_patch_to_the_same_result(tree, command):
    many = b"".join(b"%d %d 0 1\n" % (index, index) for index in range(300))
    files = {"art/lf.dat": SPARE, "art/no end.dat": SPARE.rstrip(), 'art/"é".dat': SPARE.replace(b"\n", b"\r\n\r\n"),
             "art/cr.dat": SPARE.replace(b"\n", b"\r"), "art/good.dat": PADDLE, "art/paddle.bmp": bmp(),
             "art/many.dat": b"0.5\n0 301 1\n" + many + b"300 5 5 5\n0 -1 0 7 200 300 0 0 0 0 0 0\n"}
    tree.write(files).commit()
    patch = tree.datlint(*command, "--diff", cwd="art").stdout
    assert tree.git("status", "--porcelain") == b""
    tree.git("apply", input=patch)
    patched = {name: (tree / name).read_bytes() for name in files}
    tree.write(files).datlint(*command)
    assert patched == {name: (tree / name).read_bytes() for name in files} != files


def test_format(tree):
    tree.write({"a.dat": UNTIDY.replace(b"\n", b"\r\n"), "b.dat": PADDLE})
    done = tree.datlint("format", "--check")
    assert (done.returncode, done.stdout) == (1, b"a.dat: not formatted\n")
    assert tree.datlint("format").returncode == 0
    assert (tree / "a.dat").read_bytes() == PADDLE.replace(b"\n", b"\r\n")
    assert tree.datlint("format", "--check").returncode == 0
    assert tree.datlint("format", "-", input=UNTIDY).stdout == PADDLE


def test_format_leaves_a_broken_file_alone(tree):
    broken = BROKEN.replace(b" ", b"  ")
    done = tree.write({"a.dat": broken}).datlint("format")
    assert (done.returncode, (tree / "a.dat").read_bytes()) == (1, broken)
    assert b"error[point-reference]" in done.stdout
