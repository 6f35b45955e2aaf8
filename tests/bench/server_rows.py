"""From a keystroke to its diagnostics, and memory over many edits."""
import math
import statistics
import sys
import time
from pathlib import Path

from inputs import bitmap, commit_all, git, made_once
from rows import Bench
from timing import time_all

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from lsp_client import Client, Document, span  # noqa: E402

EDITS = 10_000
# Line 3 has point 0, and the keystroke is the last digit of its x.
KEY = span(3, 9, 10)


def torus(around: int, across: int, uv: float) -> str:
    points: list[str] = []
    triangles: list[str] = []
    for at in range(around * across):
        i, j = divmod(at, across)
        turn, twist = math.tau * i / around, math.tau * j / across
        radius = 5 + 2 * math.cos(twist)
        points.append(f"{at} {radius * math.cos(turn):.6f} {radius * math.sin(turn):.6f} {2 * math.sin(twist):.6f}")
        a, b, c, d = ((i + di) % around * across + (j + dj) % across for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1)))
        for corners in f"{a} {b} {c}", f"{a} {c} {d}":
            triangles.append(f"{len(triangles)} 0 0 {corners} 0.000000 0.000000 {uv:.6f} 0.000000 0.000000 1.000000")
    return "\n".join(["0.5", f"1 {len(points)} {len(triangles)}", "skin.bmp", *points, *triangles, ""])


MODELS = {"100 triangles": (10, 5, 1), "10,000 triangles": (100, 50, 1),
          "10,000 triangles, each with an old finding": (100, 50, 2), "500,000 triangles": (1000, 250, 1)}


def make_repository(folder: Path) -> None:
    (folder / "skin.bmp").write_bytes(bitmap(0))
    texts = {folder / f"{index}.dat": torus(*shape) for index, shape in enumerate(MODELS.values())}
    for path, text in texts.items():
        path.write_text(text)
    commit_all(folder)
    for path, text in texts.items():
        path.write_text(text.replace("\n0 7.000000", "\n0 7.000009"))
    # Otherwise git would read the large model again in each check of a small one.
    time.sleep(1)
    git(folder, "add", ".")


def keystroke_seconds(document: Document, count: int) -> float:
    seconds = []
    for key in range(count):
        start = time.perf_counter()
        document.type(KEY, str(1 + key % 9))
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def report(bench: Bench) -> str:
    """Two tables in Markdown."""
    folder = bench.work / "server"
    made_once(folder, make_repository)
    lines = ["| Keystroke to diagnostics | ms | `check --since`, ms | Ratio | At most 1.5 |", "|---|--:|--:|--:|---|"]
    client = Client(str(bench.programs / "datlint"))
    client.initialize(folder)
    for index, (name, (around, _, _)) in enumerate(MODELS.items()):
        path = folder / f"{index}.dat"
        ours = keystroke_seconds(Document(client, path.as_uri(), path.read_text()), 10_000 // max(around, 50))
        client.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})
        check = bench.datlint(f"check --since HEAD {path.name}", "server")
        theirs = time_all([check], bench.work, 3)[check].seconds
        lines.append(f"| {name} | {ours * 1e3:.1f} | {theirs * 1e3:.1f} | {ours / theirs:.2f} "
                     f"| {'met' if ours <= 1.5 * theirs else '**missed**'} |")
    client.close()

    client = Client(str(bench.programs / "datlint"))
    client.initialize(folder)
    document = Document(client, (folder / "1.dat").as_uri(), (folder / "1.dat").read_text())
    lines += ["", "| Edits to 10,000 triangles | Resident MB |", "|--:|--:|"]
    for done, more in (0, 100), (100, 900), (1000, EDITS - 1000):
        keystroke_seconds(document, more)
        lines.append(f"| {done + more:,} | {client.resident_bytes() / 1e6:.1f} |")
    client.close()
    return "\n".join(lines)
