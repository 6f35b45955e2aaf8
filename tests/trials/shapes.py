"""Meshes as people type them and as modelling programs generate them. `detail` changes only the resolution."""
import math
from collections.abc import Callable, Sequence
from random import Random

from mesh import Face, Mesh, Place, plus

Detail = tuple[int, int]


def lattice(columns: int, rows: int, place: Callable[[int, int], Place], wraps: bool = False) -> Mesh:
    mesh = Mesh(["skin.png"], [place(column, row) for row in range(rows) for column in range(columns)], [])
    for row in range(rows - 1):
        for column in range(columns if wraps else columns - 1):
            a, b = row * columns + column, row * columns + (column + 1) % columns
            mesh.faces += [Face((a, a + columns, b)), Face((b, a + columns, b + columns), ((0, 1), (1, 0), (1, 1)))]
    return mesh


def floor(rng: Random, detail: Detail) -> Mesh:
    return lattice(rng.randint(3, 8) + detail[0], rng.randint(3, 8) + detail[1], lambda x, z: (x, 0, z))


def terrain(rng: Random, detail: Detail) -> Mesh:
    a, b = rng.random(), rng.random()
    return lattice(rng.randint(4, 9) + detail[0], rng.randint(4, 9) + detail[1],
                   lambda x, z: (x, math.sin(a * x) * math.cos(b * z), z))


def ribbon(rng: Random, detail: Detail) -> Mesh:
    return lattice(2, rng.randint(3, 12) + sum(detail), lambda x, z: (2 * x, 0, z))


def lathed(rng: Random, detail: Detail, radius: Callable[[int], float]) -> Mesh:
    around, rows = rng.randint(4, 12) + detail[0], rng.randint(2, 6) + detail[1]
    mesh = lattice(around, rows, lambda step, y: (radius(y) * math.cos(math.tau * step / around), y,
                                                  radius(y) * math.sin(math.tau * step / around)), wraps=True)
    bottom, top, last = mesh.append((0, 0, 0)), mesh.append((0, rows - 1, 0)), (rows - 1) * around
    for step in range(around):
        following = (step + 1) % around
        mesh.faces += [Face((bottom, step, following)), Face((top, last + following, last + step))]
    return mesh


def pillar(rng: Random, detail: Detail) -> Mesh:
    return lathed(rng, detail, lambda y: 1)


def vase(rng: Random, detail: Detail) -> Mesh:
    return lathed(rng, detail, lambda y: 2 + math.sin(y))


def boxes(count: int, corner_of: Callable[[int], Place], sides: Sequence[int]) -> Mesh:
    mesh = Mesh(["crate.png", "lid.png"], [], [])
    for box in range(count):
        corner = corner_of(box)
        mesh.points += [plus(corner, tuple(sides[k] * (bits >> k & 1) for k in range(3))) for bits in range(8)]
        for a, b, c, d in (0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5):
            mesh.faces += [Face(tuple(8 * box + point for point in corners), texture=int(b == 6), group=box)
                           for corners in ((a, b, c), (a, c, d))]
    return mesh


def crate(rng: Random, detail: Detail) -> Mesh:
    return boxes(1, lambda box: (-1, 0, -1), [rng.randint(1, 4) + detail[0] for _ in range(3)])


def fence(rng: Random, detail: Detail) -> Mesh:
    return boxes(rng.randint(2, 6) + sum(detail), lambda box: (2 * box, 0, 0), (1, 4, 1))


def soup(rng: Random, detail: Detail) -> Mesh:
    mesh = vase(rng, detail)
    return Mesh(mesh.textures, [mesh.points[point] for face in mesh.faces for point in face.corners],
                [Face((3 * at, 3 * at + 1, 3 * at + 2), face.uvs) for at, face in enumerate(mesh.faces)])


SHAPES = [floor, terrain, ribbon, pillar, vase, crate, fence, soup]


def generated(seed: float, detail: Detail = (0, 0)) -> Mesh:
    rng = Random(seed)
    return rng.choice(SHAPES)(rng, detail)
