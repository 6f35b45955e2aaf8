"""Judging a change."""
import math
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from inputs import bitmap, commit_all, git, made_once
from rows import Bench, Row
from timing import Command


def with_point_moved(text: bytes) -> bytes:
    start = text.index(b"\n7 ") + 3
    end = text.index(b" ", start)
    return b"%s%.7f%s" % (text[:start], float(text[start:end]) + 0.05, text[end:])


def with_rows(text: bytes, edit: Callable[[list[bytes], list[bytes]], object]) -> bytes:
    """`edit` changes the lists of point and triangle lines of a model with one texture. The counts follow."""
    version, counts, texture, *lines = filter(None, text.split(b"\n"))
    points, triangles = lines[:int(counts.split()[1])], lines[int(counts.split()[1]):]
    edit(points, triangles)
    return b"\n".join([version, b"1 %d %d" % (len(points), len(triangles)), texture, *points, *triangles, b""])


def insert_point(points: list[bytes], _: list[bytes]) -> None:
    points.insert(1000, b"0 0.000000 0.000000 0.000000")
    points[:] = [b"%d %s" % (number, line.split(b" ", 1)[1]) for number, line in enumerate(points)]


def sculpted(text: bytes, reach: float) -> bytes:
    """A reach of 1 squeezes some triangles flat."""
    def sculpt(points: list[bytes], _: list[bytes]) -> None:
        for number, line in enumerate(points):
            x, y, z = map(float, line.split()[1:])
            points[number] = b"%d %.6f %.6f %.6f" % (
                number, x + reach * math.sin(y), y + reach * math.sin(z), z + reach * math.sin(x))
    return with_rows(text, sculpt)


LARGE_EDITS: dict[str, tuple[str, Callable[[bytes], bytes]]] = {
    "moved.dat": ("a point moved", with_point_moved),
    "shifted.dat": ("a point inserted", lambda text: with_rows(text, insert_point)),
    "holed.dat": ("a triangle removed", lambda text: with_rows(text, lambda _, triangles: triangles.pop())),
    "sculpted.dat": ("every point sculpted", lambda text: sculpted(text, 0.3)),
    "crushed.dat": ("every point moved, some triangles crushed", lambda text: sculpted(text, 1)),
}


def make_repositories(work: Path, folder: Path) -> None:
    changed, retextured = folder / "changed", folder / "retextured"
    shutil.copytree(work / "small", changed)
    commit_all(changed)
    git(changed, "gc", "-q")
    git(folder, "clone", "-q", "changed", "retextured")
    for model in sorted(changed.glob("00/*.dat"))[:10]:
        model.write_bytes(with_point_moved(model.read_bytes()))
    (retextured / "00/skin0.bmp").write_bytes(bitmap(255))
    for repository in changed, retextured:
        git(repository, "add", ".")
    (folder / "blobs.txt").write_bytes(git(retextured, "ls-files", "--format=%(objectname)", "*.dat"))

    large = folder / "large"
    large.mkdir()
    os.link(work / "skin0.bmp", large / "skin0.bmp")
    names = [*LARGE_EDITS, "shuffled.dat"]
    for name in names:
        os.link(work / "ordered.dat", large / name)
    commit_all(large)
    for name in names:
        (large / name).unlink()
    for name, (_, edit) in LARGE_EDITS.items():
        (large / name).write_bytes(edit((work / "ordered.dat").read_bytes()))
    os.link(work / "shuffled.dat", large / "shuffled.dat")
    git(large, "add", ".")


def rows(bench: Bench) -> list[Row]:
    made_once(bench.work / "history", lambda folder: make_repositories(bench.work, folder))
    check, large = bench.check, "history/large"
    plain = "a plain check", check("ordered.dat")
    unpacking = Command(("git", "cat-file", "blob", "HEAD:moved.dat"), large)
    return [
        Row("`diff`, a point moved", bench.datlint(f"diff --jobs 2 ordered.dat {large}/moved.dat"), *plain, 1 / 4),
        Row("`diff`, reordered", bench.datlint("diff --jobs 2 ordered.dat shuffled.dat"), *plain, 1 / 8),
        *(Row(f"`--since`, {work}", check(f"--since HEAD {name}", large), *plain, 1 / 4, aside=unpacking)
          for name, (work, _) in LARGE_EDITS.items()),
        Row("`--since`, reordered", check("--since HEAD shuffled.dat", large), *plain, 1 / 8, aside=unpacking),
        Row("`--staged`, 10 changed of 5,000", check("--staged", "history/changed"), "`git diff --cached --name-only`",
            Command(("git", "diff", "--cached", "--name-only"), "history/changed"), 1 / 7),
        Row("`--staged`, a texture changed", check("--staged", "history/retextured"), "`git cat-file --batch`",
            Command(("git", "cat-file", "--batch"), "history/retextured", "history/blobs.txt"), 1 / 1.5),
    ]
