"""Checking, fixing and reporting, against the peers and against a plain check."""
import shutil

from rows import Bench, Row
from timing import Command

VALIDATE_GLB = ("require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync('ordered.glb')))"
                ".then(report => process.exit(report.issues.numErrors ? 2 : 0))")


def small_models(bench: Bench) -> list[str]:
    return sorted(str(path.relative_to(bench.work)) for path in bench.work.glob("small/*/*.dat"))


def rewrite(bench: Bench, words: str, name: str) -> Command:
    """On a copy in memory, where fsync costs nothing."""
    shutil.copyfile(bench.work / "skin0.bmp", bench.scratch / "skin0.bmp")
    return Command(bench.datlint(f"{words} --jobs 2 {bench.scratch / name}").words,
                   prepare=lambda: shutil.copyfile(bench.work / name, bench.scratch / name))


def peer_rows(bench: Bench) -> list[Row]:
    check, fscanf, small = bench.check, bench.fscanf, small_models(bench)
    clean = check("ordered.dat")
    return [
        Row("Reading: `--select uv-range`", check("--select uv-range ordered.dat"), *fscanf("ordered.dat"), 20),
        Row("Default rules", clean, "tinyobjloader", Command((str(bench.programs / "bench_obj"), "ordered.obj"))),
        Row("Default rules", clean, "glTF-Validator", Command(("node", "-e", VALIDATE_GLB))),
        Row("5,000 small models", check("small"), *fscanf(*small), 7),
        Row("One small model", check(small[0]), *fscanf(small[0]), 1 / 2),
    ]


def other_rows(bench: Bench) -> list[Row]:
    check, fscanf, admesh = bench.check, bench.fscanf, bench.admesh
    clean = check("ordered.dat")
    same = "default rules", clean
    geometry = " ".join(f"--rule {rule}=warning" for rule in (
        "hole", "non-manifold-edge", "inside-out", "duplicate-point", "sliver-triangle", "uv-collapsed"))
    rows = [
        Row("Shuffled, default rules", check("shuffled.dat"), *admesh("ordered"), 1.4),
        Row("Irregular mesh", check("irregular.dat"), *admesh("irregular")),
        Row("CRLF, 4 textures, thousands: `uv-range`", check("--select uv-range crlf.dat"), *fscanf("crlf.dat"), 17),
        Row("Tabs, short numbers: `uv-range`", check("--select uv-range typed.dat"), *fscanf("typed.dat"), 7),
        Row("A finding on every line", check("tiled.dat"), *same, 1 / 2),
        Row("`format`, nothing to change", rewrite(bench, "format", "ordered.dat"), *fscanf("ordered.dat"), 2),
        Row("`format`, every line changed", rewrite(bench, "format", "typed.dat"), *fscanf("typed.dat"), 2),
        Row("`--fix`, every line renumbered", rewrite(bench, "check --fix --unsafe-fixes", "spare-point.dat"),
            *fscanf("ordered.dat"), 2),
        Row("Ten times the triangles", clean, "a tenth of them", check("tenth.dat"), 1 / 12),
        Row("One flipped triangle", check("flipped.dat"), *same),
        Row("Six more geometry rules", check(f"{geometry} ordered.dat"), *same),
    ]
    for name, shape in {"fan": "on one point", "one-edge": "on one edge", "copies": "that are one triangle"}.items():
        rows.append(Row(f"Half as many {shape}, six more rules",
                        check(f"{geometry} --rule z-fighting=off --rule t-junction=off {name}.dat"), *same))
    for name in "concise", "json", "sarif", "github", "gitlab", "junit", "html":
        rows.append(Row(f"`{name}`, a finding on every line", check(f"--format {name} tiled.dat"),
                        "`text`", check("tiled.dat")))
        rows.append(Row(f"`{name}`, 5,000 small models", check(f"--format {name} small"), "`text`", check("small")))
    for words in "rules", "explain hole", "completions bash":
        rows.append(Row(f"`{words}`", bench.datlint(words), "one small model", check(small_models(bench)[0])))
    return rows
