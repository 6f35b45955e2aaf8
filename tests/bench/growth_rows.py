"""Inputs on which time or memory could grow faster than the job."""
import json
import os
from pathlib import Path

from check_rows import rewrite
from inputs import bitmap, commit_all, made_once
from rows import Bench, Row
from timing import Command

FOLDERS = 2000
PATTERNS = 5000


def strip_of(triangles: int, textures: list[str], uv: float) -> bytes:
    points = [f"{at} {at // 2}.000000 {at % 2}.000000 0.000000" for at in range(triangles + 2)]
    rows = [f"{at} {at % len(textures)} 0 {at + at % 2} {at + 1 - at % 2} {at + 2} 0.000000 0.000000 {uv:.6f} 0.000000 "
            "0.000000 1.000000" for at in range(triangles)]
    return "\n".join(["0.5", f"{len(textures)} {len(points)} {triangles}", *textures, *points, *rows, ""]).encode()


def fill(folders: list[Path], model: Path) -> None:
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
        os.link(model, folder / "model.dat")
        os.link(model.parent / "skin.bmp", folder / "skin.bmp")


def make_trees(root: Path) -> None:
    (root / "skin.bmp").write_bytes(bitmap(0))
    (root / "plain.dat").write_bytes(strip_of(250, ["skin.bmp"], 1))
    (root / "tiled.dat").write_bytes(strip_of(3000, ["skin.bmp"], 2))
    (root / "flood.dat").write_bytes((root / "plain.dat").read_bytes() + b"x\n" * 10_000_000)
    fill([root / f"tiled/{index}" for index in range(1900)], root / "tiled.dat")
    fill([root / f"wide/pack{index}" for index in range(FOLDERS)], root / "plain.dat")
    fill([root.joinpath("deep", *"d" * depth) for depth in range(1000)], root / "plain.dat")
    fill([root / f"shallow/{index}" for index in range(1000)], root / "plain.dat")
    settings = {
        "excludes": {"exclude": [f"**/draft{index}*.dat" for index in range(PATTERNS)]},
        "overrides": {"overrides": [{"files": [f"pack{index % FOLDERS}/**"], "rules": {"uv-range": {"max": 1 + index}}}
                                    for index in range(PATTERNS)]},
        "folders": {"textureDirs": [f"pack{index}" for index in range(FOLDERS)], "rules": {}},
    }
    for name, content in settings.items():
        (root / f"wide/{name}.json").write_text(json.dumps(content))
    commit_all(root / "wide")

    long_name = "wall-" * 40 + "{:04}{}.bmp"
    for folder, slip in ("found", ""), ("mistyped", "x"):
        (root / folder).mkdir()
        for index in range(FOLDERS):
            os.link(root / "skin.bmp", root / folder / long_name.format(index, ""))
            (root / folder / f"{index}.dat").write_bytes(strip_of(250, [long_name.format(index, slip)], 1))
    for index in range(FOLDERS):
        (root / f"wide/pack{index}/missing.txt").write_bytes(strip_of(250, [f"skin{index}.bmp"], 1))


def rows(bench: Bench) -> list[Row]:
    made_once(bench.work / "growth", make_trees)
    check, wide = bench.check, "growth/wide"
    plain = "a plain check", check(".", wide)
    packs = [f"pack{index}" for index in range(FOLDERS)]
    missing = " ".join(f"{pack}/missing.txt" for pack in packs)
    large = check("ordered.dat")
    room = 2.5 * (bench.work / "ordered.dat").stat().st_size + 100e6
    return [
        *(Row(f"`{name}`, 1,900 models of 3,000 findings", check(f"--format {name}", "growth/tiled"),
              "`text`", check(".", "growth/tiled"), most_bytes=200e6) for name in ("sarif", "gitlab")),
        Row("2,000 folders as arguments", check(" ".join(packs), wide), *plain, 1 / 3),
        Row("5,000 excludes", check("--config excludes.json", wide), *plain, 1 / 3),
        Row("5,000 overrides", check("--config overrides.json", wide), *plain, 1 / 3),
        Row("2,000 names missing from 2,000 texture folders", check(f"--config folders.json {missing}", wide),
            *plain, 1 / 3),
        Row("2,000 long missing names with near twins", check(".", "growth/mistyped"),
            "the right names", check(".", "growth/found"), 1 / 3),
        Row("1,000 folders, one within the other", check(".", "growth/deep"),
            "side by side", check(".", "growth/shallow")),
        Row("Ten million lines of `x` after a model", check("growth/flood.dat"),
            "the large model", large, most_bytes=130e6),
        Row("`--diff`, every line changed", check("--diff --unsafe-fixes spare-point.dat"),
            "`--fix`", rewrite(bench, "check --fix --unsafe-fixes", "spare-point.dat"), 1 / 1.5),
        Row(f"Within {room / 1e6:.0f} MB of address space", Command(("prlimit", f"--as={room:.0f}", *large.words)),
            "no limit", large),
    ]
