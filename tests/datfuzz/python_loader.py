"""A line-by-line loader that prints what it read. It is correct but for the faults named in FAULTS."""
import math
import os
import sys

FAULTS = os.environ.get("FAULTS", "").split(",")


class ModelError(Exception):
    pass


def require(condition, problem):
    if not condition:
        raise ModelError(problem)


def numbers(line, types):
    fields = line.split()
    require(len(fields) == len(types), "wrong number of fields")
    try:
        values = [convert(field) for convert, field in zip(types, fields)]
    except ValueError:
        raise ModelError("not a number")
    require(all(math.isfinite(value) for value in values if isinstance(value, float)), "not finite")
    return values


def load(data):
    require("crlf" not in FAULTS or b"\r" not in data, "stray carriage return")
    lines = [line.strip(b" \t") for line in data.splitlines() if line.strip(b" \t")]
    require(len(lines) >= 2 and numbers(lines[0], [float]) == [0.5], "no version")
    counts = numbers(lines[1], [int] * 3)
    require(min(counts) >= 0 and sum(counts) == len(lines) - 2, "wrong counts")
    names = lines[2:2 + counts[0]]
    points = [numbers(line, [int] + [float] * 3) for line in lines[2 + counts[0]:len(lines) - counts[2]]]
    triangles = [numbers(line, [int] * 6 + [float] * 6) for line in lines[len(lines) - counts[2]:]]
    for triangle in triangles:
        require(-1 <= triangle[1] < len(names), "no such texture")
        for corner in triangle[3:6]:
            require(corner >= 0 or "negative-reference" in FAULTS, "no such point")
            require(corner < len(points) or "far-reference" in FAULTS, "no such point")
            if corner >= 0:
                require(len(points[corner]) == 4, "no such point")
        if "mesh-dropped" in FAULTS:
            triangle[2] = 0
        if "last-texture" in FAULTS and names:
            triangle[1] = names.index(names[triangle[1]])
    return counts, names, points + triangles


def load_file(path):
    with open(path, "rb") as file:
        return load(file.read())


def print_file(path):
    counts, names, rows = load_file(path)
    texts = [" ".join(f"{value:.6f}" if isinstance(value, float) else str(value) for value in row) for row in rows]
    sys.stdout.buffer.write(b"\n".join([b"0.5", b"%d %d %d" % tuple(counts), *names, *map(str.encode, texts)]))


if __name__ == "__main__":
    try:
        print_file(sys.argv[1] if sys.argv[1:] else "/dev/stdin")
    except ModelError as error:
        if "uncaught-refusal" in FAULTS:
            raise
        sys.exit(str(error))
