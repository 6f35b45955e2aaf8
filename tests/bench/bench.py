"""Times datlint against its peers, and prints the tables of docs/performance.md."""
import argparse
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import check_rows
import growth_rows
import history_rows
import server_rows
import space_rows
from inputs import made_once, make_models
from rows import Bench, Row
from timing import Command, Timing, time_all

TABLES: dict[str, Callable[[Bench], list[Row]]] = {
    "peers": check_rows.peer_rows,
    "space": space_rows.rows,
    "edits": history_rows.rows,
    "growth": growth_rows.rows,
    "others": check_rows.other_rows,
}
NAMES = [*TABLES, "server", "library"]


def describe_ratio(ratio: float) -> str:
    return f"{ratio:.1f}x as fast" if ratio >= 1 else f"{1 / ratio:.1f}x the time"


def describe_row(row: Row, timings: dict[Command, Timing]) -> str:
    ours, peer = timings[row.ours], timings[row.peer]
    seconds = ours.seconds - (timings[row.aside].seconds if row.aside else 0)
    ratio = peer.seconds / seconds
    targets = [(describe_ratio(row.target), ratio >= row.target)] if row.target else []
    if row.most_bytes:
        targets.append((f"{row.most_bytes / 1e6:.0f} MB", ours.peak_bytes <= row.most_bytes))
    verdict = "; ".join(f"{target}: {'met' if is_met else '**missed**'}" for target, is_met in targets)
    # A new process starts out with its parent's peak, so small figures say nothing.
    peak = f"{ours.peak_bytes / 1e6:.0f}" if ours.peak_bytes > 50e6 else ""
    return (f"| {row.work} | {seconds * 1e3:.1f} | {peak} | {row.peer_name} | {peer.seconds * 1e3:.1f} "
            f"| {describe_ratio(ratio)} | {verdict} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(NAMES)}; by default all")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--triangles", type=int, default=2_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows whose name holds this")
    options = parser.parse_args()
    names = options.tables or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no table {unknown.pop()}")
    programs = options.build.resolve() / "bin"
    # Outside the checkout, whose git work tree would be the models' project.
    work = Path(tempfile.gettempdir()) / f"datlint-bench-{options.triangles}"
    made_once(work, lambda folder: make_models(folder, programs / "bench_inputs", options.triangles))

    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        bench = Bench(programs, work, Path(scratch))
        tables = {name: [row for row in TABLES[name](bench) if options.only in row.work]
                  for name in names if name in TABLES}
        commands = [command for rows in tables.values() for row in rows for command in (row.ours, row.peer, row.aside)]
        timings = time_all([command for command in commands if command], work, options.rounds)
        keystrokes = server_rows.report(bench) if "server" in names and not options.only else ""
    for name, rows in tables.items():
        if rows:
            print(f"{name}\n\n| Work | ms | Peak MB | Against | ms | Ratio | Target |\n|---|--:|--:|---|--:|---|---|")
            print(*(describe_row(row, timings) for row in rows), "", sep="\n", flush=True)
    if keystrokes:
        print(keystrokes, flush=True)
    if "library" in names and not options.only:
        subprocess.run([programs / "bench_library"], check=True)


if __name__ == "__main__":
    main()
