"""The default rules and those that search space, against the peers and on shapes that crowd a spatial index."""
from rows import Bench, Row
from timing import Command

CROWDED = {"fan": "on one point", "one-edge": "on one edge", "needles": "that are needles", "pile": "in one place"}


def cgal(bench: Bench, name: str) -> tuple[str, Command]:
    seconds = str(bench.scratch / "cgal-seconds.txt")
    return "CGAL's call alone", Command((str(bench.programs / "bench_cgal"), f"{name}.obj", seconds),
                                        seconds_file=seconds)


def rows(bench: Bench) -> list[Row]:
    check, admesh = bench.check, bench.admesh("ordered")
    same = "default rules", check("ordered.dat")
    table = [
        Row("Default rules but `z-fighting`", check("--rule z-fighting=off ordered.dat"), *admesh, 4.5),
        Row("All default rules, 4 textures", check("crlf.dat"), *admesh, 2.5),
        *(Row(f"`--select self-intersection`, {name}", check(f"--select self-intersection {name}.dat"),
              *cgal(bench, name), 3) for name in ("ordered", "shuffled")),
        Row("Flat terrain, 4 textures", check("terrain.dat"), *same),
        Row("Loose boxes of all sizes, 4 textures", check("rubble.dat"), *same),
        Row("Half as many, each with its own points", check("unwelded.dat"), *same),
    ]
    search = "--select z-fighting,t-junction,self-intersection"
    for name, shape in CROWDED.items():
        table.append(Row(f"Half as many {shape}, three searches", check(f"{search} {name}.dat"),
                         "a tenth of them", check(f"{search} {name}-tenth.dat"), 1 / 20))
    return table
