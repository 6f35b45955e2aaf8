"""A model as lists, with the operations that edits are made of."""
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

Place = tuple[float, ...]


class Unsuited(Exception):
    """The edit cannot be made to this model."""


class Digits(float):
    """A number that is written without a decimal point."""


def require(condition: object) -> None:
    if not condition:
        raise Unsuited


def plus(a: Place, b: Place, times: float = 1) -> Place:
    return tuple(x + times * y for x, y in zip(a, b))


def mean(places: Iterable[Place]) -> Place:
    return tuple(sum(values) / len(values) for values in zip(*places))


@dataclass(frozen=True)
class Face:
    corners: tuple[int, ...]
    uvs: tuple[Place, ...] = ((0, 0), (1, 0), (0, 1))
    texture: int = 0
    group: int = 0

    def ordered(self, *order: int) -> "Face":
        return replace(self, corners=tuple(self.corners[k] for k in order), uvs=tuple(self.uvs[k] for k in order))

    def turned(self, first: int) -> "Face":
        return self.ordered(first, (first + 1) % 3, (first + 2) % 3)

    def using(self, number: Callable[[int], int]) -> "Face":
        return replace(self, corners=tuple(map(number, self.corners)))

    def sides(self) -> list[tuple[int, int]]:
        return [(self.corners[k - 1], self.corners[k]) for k in (1, 2, 0)]


@dataclass
class Mesh:
    textures: list[str]
    points: list[Place]
    faces: list[Face]

    @staticmethod
    def parse(text: str) -> "Mesh":
        _, counts, *lines = filter(None, text.splitlines())
        textures, points, _ = map(int, counts.split())
        rows = [tuple(map(float, line.split()[1:])) for line in lines[textures:]]
        faces = [Face(tuple(map(int, row[2:5])), (row[5:7], row[7:9], row[9:]), int(row[0]), int(row[1]))
                 for row in rows[points:]]
        return Mesh(lines[:textures], rows[:points], faces)

    def __str__(self) -> str:
        lines = ["0.5", f"{len(self.textures)} {len(self.points)} {len(self.faces)}", *self.textures]
        lines += [" ".join([str(number), *(f"{x:f}".replace(".", "" if isinstance(x, Digits) else ".") for x in place)])
                  for number, place in enumerate(self.points)]
        lines += ["%d %d %d %d %d %d %f %f %f %f %f %f" % (number, f.texture, f.group, *f.corners, *sum(f.uvs, ()))
                  for number, f in enumerate(self.faces)]
        return "\n".join(lines) + "\n"

    def copy(self) -> "Mesh":
        return Mesh(self.textures[:], self.points[:], self.faces[:])

    def drawn(self) -> Counter[object]:
        """The faces, without the numbers. A missing record is None."""
        points, textures = dict(enumerate(self.points)), dict(enumerate(self.textures))
        return Counter((textures.get(face.texture), *map(points.get, face.corners)) for face in self.faces)

    def span(self, axis: int) -> tuple[float, float]:
        values = [place[axis] for place in self.points]
        return min(values), max(values)

    def size(self) -> float:
        return max(high - low for low, high in map(self.span, range(3)))

    def median_edge(self) -> float:
        lengths = sorted(math.dist(*(self.points[point] for point in face.corners[:2])) for face in self.faces)
        return lengths[len(lengths) // 2]

    def normal(self, face: Face) -> Place:
        a, b, c = (self.points[point] for point in face.corners)
        u, v = plus(b, a, -1), plus(c, a, -1)
        across = tuple(u[k - 2] * v[k - 1] - u[k - 1] * v[k - 2] for k in range(3))
        return plus((0, 0, 0), across, 1 / (math.hypot(*across) or 1))

    def edge_uses(self) -> Counter[frozenset[Place]]:
        """By place. A face that is listed twice counts once."""
        faces = {frozenset(self.points[point] for point in face.corners) for face in self.faces}
        return Counter(face - {place} for face in faces if len(face) == 3 for place in face)

    def parts(self) -> list[set[int]]:
        """The points of each connected component, by place."""
        links: defaultdict[Place, set[Place]] = defaultdict(set)
        for face in self.faces:
            for a, b in face.sides():
                links[self.points[a]].add(self.points[b])
                links[self.points[b]].add(self.points[a])
        parts = []
        while links:
            places, ahead = set(), [next(iter(links))]
            while ahead:
                places.add(place := ahead.pop())
                ahead += links.pop(place, ())
            parts.append({point for point, place in enumerate(self.points) if place in places})
        return parts

    def move(self, to: Callable[[Place], Place], only: set[int] | None = None) -> None:
        """Points in one place stay together."""
        moved = {place: to(place) for place in dict.fromkeys(self.points)}
        self.points = [moved[at] if only is None or point in only else at for point, at in enumerate(self.points)]

    def renumber(self, number: Callable[[int], int]) -> None:
        self.faces = [face.using(number) for face in self.faces]

    def keep_points(self, order: Iterable[int]) -> None:
        """In this order. The references follow, and the faces of any other point go."""
        number = {old: new for new, old in enumerate(order)}
        self.points = [self.points[old] for old in number]
        self.faces = [face.using(number.__getitem__) for face in self.faces if number.keys() >= set(face.corners)]

    def keep_textures(self, order: list[int]) -> None:
        self.textures = [self.textures[old] for old in order]
        self.faces = [replace(f, texture=order.index(f.texture) if f.texture >= 0 else -1) for f in self.faces]

    def used(self) -> list[int]:
        """In the order of first use."""
        return list(dict.fromkeys(point for face in self.faces for point in face.corners))

    def insert(self, at: int, places: list[Place]) -> None:
        self.points[at:at] = places
        self.renumber(lambda point: point + len(places) if point >= at else point)

    def append(self, place: Place) -> int:
        self.points.append(place)
        return len(self.points) - 1
