"""Large files and many files: the same output for any number of threads, and files that change under datlint."""
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BROKEN, DATLINT, TILED, bmp

EVERY_RULE = [word for rule in ("hole", "non-manifold-edge", "inside-out", "duplicate-point", "sliver-triangle",
                                "uv-collapsed") for word in ("--rule", f"{rule}=warning")]


def grid(side):
    """With a flipped triangle, a duplicate and a coordinate out of range every so often, and one spare point."""
    points = [b"%d %d.250000 %d.500000 0.000000\n" % (index, index % side, index // side)
              for index in range(side * side + 1)]
    faces = []
    for at in (row * side + column for row in range(side - 1) for column in range(side - 1)):
        faces += [(at, at + 1, at + side), (at + 1, at + side + 1, at + side)[::1 if at % 997 else -1]]
        faces += faces[-1:] * (at % 1009 == 0)
    rows = [b"%d 0 0 %d %d %d 0.000000 0.000000 1.000000 0.000000 0.000000 %d.000000\n"
            % (index, *face, 1 if index % 5003 else 2) for index, face in enumerate(faces)]
    return b"".join([b"0.5\n1 %d %d\npaddle.bmp\n" % (len(points), len(rows)), *points, *rows])


@pytest.fixture(scope="module")
def large():
    return grid(200)


def test_any_number_of_threads_gives_the_same_bytes(tree, large):
    tree.write({"large.dat": large, "damaged.dat": large.replace(b"00\n777", b"0O\n777"), "paddle.bmp": bmp(),
                "datlint.json": {"textureDirs": ["."]}})
    tree.write({f"{index % 7}/{index}.dat": BROKEN if index % 3 else TILED for index in range(60)})
    runs = [tree.datlint("check", "--format", "json", "--max-per-rule", "200", "--jobs", jobs, *EVERY_RULE)
            for jobs in ("1", "5")]
    assert [run.returncode for run in runs] == [1, 1], runs[1].stderr
    assert (runs[0].stdout, runs[0].stderr) == (runs[1].stdout, runs[1].stderr)
    assert all(rule in runs[0].stdout for rule in (b"flipped-triangle", b"duplicate-triangle", b"unused-point"))


@pytest.mark.parametrize("command", [["check", "--fix", "--unsafe-fixes"], ["format"]])
def test_any_number_of_threads_writes_the_same_file(tree, large, command):
    untidy = large.replace(b".000000", b"")
    written = []
    for jobs in "1", "3":
        done = tree.write({"large.dat": untidy, "paddle.bmp": bmp()}).datlint(*command, "--jobs", jobs)
        assert done.returncode == 0, done.stderr
        written.append((tree / "large.dat").read_bytes())
    assert written[0] == written[1] != untidy


@pytest.mark.parametrize("command", [["check", "--unsafe-fixes"], ["format"]])
def test_a_patch_that_threads_have_written_gives_that_file_too(tree, large, command):
    untidy = {"large.dat": large.replace(b".000000", b"").rstrip(), "paddle.bmp": bmp()}
    tree.write(untidy).datlint(*command, *["--fix"] * (command[0] == "check"))
    written = (tree / "large.dat").read_bytes()
    tree.git("apply", input=tree.write(untidy).datlint(*command, "--diff", "--jobs", "3").stdout)
    assert (tree / "large.dat").read_bytes() == written != untidy["large.dat"]


def interfere(tree, model, arguments, action):
    """Stops datlint while it has the model mapped, and does `action`. Tries again if datlint was too quick."""
    for _ in range(50):
        tree.write({"large.dat": model, "paddle.bmp": bmp()})
        inode = (tree / "large.dat").stat().st_ino
        process = subprocess.Popen([DATLINT, *arguments], cwd=tree.path, stdout=subprocess.DEVNULL,
                                   stderr=subprocess.PIPE)
        was_caught = False
        while not was_caught and process.poll() is None:
            time.sleep(0.0005)
            os.kill(process.pid, signal.SIGSTOP)
            os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            was_caught = ("large.dat" in Path(f"/proc/{process.pid}/maps").read_text()
                          and len(os.listdir(tree.path)) == 2 and (tree / "large.dat").stat().st_ino == inode)
            if was_caught:
                action(process)
            os.kill(process.pid, signal.SIGCONT)
        errors = process.communicate()[1]
        if was_caught:
            return process.returncode, errors
    raise AssertionError("datlint was never caught with the file mapped")


def test_a_file_cut_short_while_it_is_read_is_trouble(tree, large):
    # Now and then the cut comes between the last read and the unmapping, where it does no harm.
    runs = (interfere(tree, large, ["check"], lambda _: os.truncate(tree / "large.dat", 1000)) for _ in range(5))
    status, errors = next((run for run in runs if run[0] != 0), (0, b""))
    assert status == 2
    assert b"large.dat: It was cut short while being read" in errors


def test_a_file_that_changed_meanwhile_is_left_alone(tree, large):
    def append(_):
        with open(tree / "large.dat", "ab") as file:
            file.write(b"\n")

    status, errors = interfere(tree, large, ["check", "--fix", "--unsafe-fixes"], append)
    assert (status, (tree / "large.dat").read_bytes()) == (2, large + b"\n")
    assert b"it changed while datlint was at work" in errors
