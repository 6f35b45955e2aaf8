"""Judging a change."""
import os
import shutil
from pathlib import Path

from inputs import bitmap, commit_all, git, made_once
from rows import Bench, Row
from timing import Command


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
    for name in "moved.dat", "shuffled.dat":
        os.link(work / "ordered.dat", large / name)
    commit_all(large)
    for name in "moved.dat", "shuffled.dat":
        (large / name).unlink()
    (large / "moved.dat").write_bytes(with_point_moved((work / "ordered.dat").read_bytes()))
    os.link(work / "shuffled.dat", large / "shuffled.dat")
    git(large, "add", ".")


def with_point_moved(text: bytes) -> bytes:
    start = text.index(b"\n7 ") + 3
    end = text.index(b" ", start)
    return b"%s%.7f%s" % (text[:start], float(text[start:end]) + 0.001, text[end:])


def rows(bench: Bench) -> list[Row]:
    made_once(bench.work / "history", lambda folder: make_repositories(bench.work, folder))
    check, large = bench.check, "history/large"
    plain = "a plain check", check("ordered.dat")
    unpacking = Command(("git", "cat-file", "blob", "HEAD:moved.dat"), large)
    return [
        Row("`diff`, a point moved", bench.datlint(f"diff --jobs 2 ordered.dat {large}/moved.dat"), *plain, 1 / 4),
        Row("`diff`, reordered", bench.datlint("diff --jobs 2 ordered.dat shuffled.dat"), *plain, 1 / 8),
        Row("`--since`, a point moved", check("--since HEAD moved.dat", large), *plain, 1 / 4, aside=unpacking),
        Row("`--since`, reordered", check("--since HEAD shuffled.dat", large), *plain, 1 / 8, aside=unpacking),
        Row("`--staged`, 10 changed of 5,000", check("--staged", "history/changed"), "`git diff --cached --name-only`",
            Command(("git", "diff", "--cached", "--name-only"), "history/changed"), 1 / 7),
        Row("`--staged`, a texture changed", check("--staged", "history/retextured"), "`git cat-file --batch`",
            Command(("git", "cat-file", "--batch"), "history/retextured", "history/blobs.txt"), 1 / 1.5),
    ]
