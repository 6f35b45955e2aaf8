"""Edits that do what their maker meant. Each changes the mesh in place."""
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random

from mesh import Face, Mesh, Place, mean, plus, require

Edit = Callable[[Mesh, Random], Mesh | None]

# Those that only move points, those that keep the order of the lines, and those of an exporter.
MOVES: list[Edit] = []
HAND_EDITS: list[Edit] = []
EXPORTS: list[Edit] = []


def listed_in(kinds: list[Edit]) -> Callable[[Edit], Edit]:
    def add(edit: Edit) -> Edit:
        kinds.append(edit)
        return edit
    return add


def along(axis: int, length: float) -> Place:
    return tuple(length * (k == axis) for k in range(3))


def any_step(rng: Random, length: float) -> Place:
    return tuple(rng.uniform(-length, length) for _ in range(3))


def turned(place: Place, axis: int, angle: float, centre: Place = (0, 0, 0)) -> Place:
    arm = list(plus(place, centre, -1))
    u, v = arm[axis - 2], arm[axis - 1]
    arm[axis - 2], arm[axis - 1] = u * math.cos(angle) - v * math.sin(angle), u * math.sin(angle) + v * math.cos(angle)
    return plus(centre, tuple(arm))


def long_axis(mesh: Mesh, rng: Random) -> tuple[int, Callable[[Place], float]]:
    """An axis, and the share of the way along it at which a place is."""
    axis = rng.randrange(3)
    low, high = mesh.span(axis)
    require(high - low > 0.2 * mesh.size())
    return axis, lambda place: (place[axis] - low) / (high - low)


def some_parts(mesh: Mesh, rng: Random, count: int) -> list[set[int]]:
    parts = mesh.parts()
    require(len(parts) > 1)
    return rng.sample(parts, count)


def centre_of(mesh: Mesh, points: Iterable[int]) -> Place:
    return mean(mesh.points[point] for point in points)


@listed_in(MOVES)
def roughened(mesh: Mesh, rng: Random) -> None:
    reach = rng.choice([0.02, 0.1, 0.2]) * mesh.median_edge()
    mesh.move(lambda place: plus(place, any_step(rng, reach)))


@listed_in(MOVES)
def sculpted(mesh: Mesh, rng: Random) -> None:
    centre, size, step = rng.choice(mesh.points), mesh.size(), any_step(rng, 0.2 * mesh.size())
    mesh.move(lambda place: plus(place, step, max(0, 1 - math.dist(place, centre) / size) ** 2))


@listed_in(MOVES)
def one_end_pulled(mesh: Mesh, rng: Random) -> None:
    axis, share = long_axis(mesh, rng)
    cut, step = rng.uniform(0.1, 0.8), rng.choice([mesh.median_edge(), 0.5 * mesh.size(), 1])
    require(step < 2 * mesh.size())
    mesh.move(lambda place: plus(place, along(axis, step), share(place) > cut))


@listed_in(MOVES)
def tapered(mesh: Mesh, rng: Random) -> None:
    (axis, share), centre, amount = long_axis(mesh, rng), mean(mesh.points), rng.uniform(-0.6, 0.6)
    mesh.move(lambda at: tuple(x + (k != axis) * amount * share(at) * (x - centre[k]) for k, x in enumerate(at)))


@listed_in(MOVES)
def twisted(mesh: Mesh, rng: Random) -> None:
    (axis, share), centre, angle = long_axis(mesh, rng), mean(mesh.points), rng.uniform(0.2, 0.8)
    mesh.move(lambda place: turned(place, axis, angle * share(place), centre))


@listed_in(MOVES)
def bent(mesh: Mesh, rng: Random) -> None:
    (axis, share), centre, angle = long_axis(mesh, rng), mean(mesh.points), rng.uniform(0.2, 0.8)
    mesh.move(lambda place: turned(place, (axis + 1) % 3, angle * share(place), centre))


@listed_in(MOVES)
def smoothed(mesh: Mesh, rng: Random) -> None:
    around = defaultdict(list)
    for face in mesh.faces:
        for a, b in face.sides():
            around[mesh.points[a]].append(mesh.points[b])
    mesh.move(lambda place: mean([place, place, place, mean(around[place] or [place])]))


@listed_in(MOVES)
def snapped_to_grid(mesh: Mesh, rng: Random) -> None:
    step = 2 ** math.floor(math.log2(mesh.size() / rng.choice([16, 64])))
    mesh.move(lambda place: tuple(round(x / step) * step for x in place))


@listed_in(MOVES)
def stretched(mesh: Mesh, rng: Random) -> None:
    factors = [rng.choice([0.5, 1, 1.25, 2, 3]) for _ in range(3)]
    mesh.move(lambda place: tuple(x * factor for x, factor in zip(place, factors)))


@listed_in(MOVES)
def placed_in_scene(mesh: Mesh, rng: Random) -> None:
    axis, angle, step = rng.randrange(3), rng.choice([0, math.pi / 2, rng.uniform(0, 6)]), any_step(rng, mesh.size())
    scale = rng.choice([1, 1, 0.3, 2.54])
    mesh.move(lambda place: plus(step, turned(place, axis, angle), scale))


@listed_in(MOVES)
def heights_redrawn(mesh: Mesh, rng: Random) -> None:
    a, b, size = rng.uniform(2, 6), rng.uniform(2, 6), mesh.size()
    mesh.move(lambda at: plus(at, along(1, 0.15 * size), math.sin(a * at[0] / size + 1) * math.cos(b * at[2] / size)))


@listed_in(MOVES)
def parts_rearranged(mesh: Mesh, rng: Random) -> None:
    size = mesh.size()
    for part in some_parts(mesh, rng, 2):
        centre, step, angle = centre_of(mesh, part), any_step(rng, size / 2), rng.choice([0, 1, math.pi / 2, math.pi])
        mesh.move(lambda place: plus(turned(place, 1, angle, centre), step), part)


@listed_in(MOVES)
def parts_exchanged(mesh: Mesh, rng: Random) -> None:
    one, other = some_parts(mesh, rng, 2)
    step = plus(centre_of(mesh, other), centre_of(mesh, one), -1)
    mesh.move(lambda place: plus(place, step), one)
    mesh.move(lambda place: plus(place, step, -1), other)


@listed_in(MOVES)
def top_ring_turned(mesh: Mesh, rng: Random) -> None:
    top = mesh.span(1)[1]
    ring = {point for point, place in enumerate(mesh.points) if place[1] == top}
    require(5 < len(ring) < len(mesh.points))
    centre, angle = centre_of(mesh, ring), math.tau / (len(ring) - 1)
    mesh.move(lambda place: turned(place, 1, angle, centre), ring)


def new_points(mesh: Mesh, rng: Random, places: list[Place]) -> range:
    """Their numbers. They go at the end or anywhere, and the references follow."""
    at = rng.choice([len(mesh.points), rng.randrange(len(mesh.points))])
    mesh.insert(at, places)
    return range(at, at + len(places))


def add_faces(mesh: Mesh, rng: Random, faces: list[Face]) -> None:
    at = rng.choice([len(mesh.faces), rng.randrange(len(mesh.faces) + 1)])
    mesh.faces[at:at] = faces


@listed_in(HAND_EDITS)
def face_extruded(mesh: Mesh, rng: Random) -> None:
    at = rng.randrange(len(mesh.faces))
    step = plus((0, 0, 0), mesh.normal(mesh.faces[at]), mesh.median_edge())
    top = new_points(mesh, rng, [plus(mesh.points[point], step) for point in mesh.faces[at].corners])
    face, base = mesh.faces[at], mesh.faces[at].corners
    mesh.faces = [replace(face, corners=tuple(top)) if other == face else other for other in mesh.faces]
    add_faces(mesh, rng, [replace(face, corners=corners) for k in range(3)
                          for corners in ((base[k - 1], base[k], top[k]), (base[k - 1], top[k], top[k - 1]))])


@listed_in(HAND_EDITS)
def edge_split(mesh: Mesh, rng: Random) -> None:
    ends = {mesh.points[point] for point in rng.choice(rng.choice(mesh.faces).sides())}
    require(len(ends) == 2)
    (middle,), halves = new_points(mesh, rng, [mean(ends)]), []
    for at, face in enumerate(mesh.faces):
        for a, b in face.sides():
            if {mesh.points[a], mesh.points[b]} == ends:
                mesh.faces[at] = face.using(lambda point: middle if point == a else point)
                halves.append(face.using(lambda point: middle if point == b else point))
    add_faces(mesh, rng, halves)


@listed_in(HAND_EDITS)
def edge_collapsed(mesh: Mesh, rng: Random) -> None:
    require(len(mesh.faces) > 12)
    gone, kept = rng.choice(rng.choice(mesh.faces).sides())
    mesh.renumber(lambda point: kept if mesh.points[point] == mesh.points[gone] else point)
    mesh.faces = [face for face in mesh.faces if len({mesh.points[point] for point in face.corners}) == 3]
    if rng.random() < 0.7:
        mesh.keep_points(sorted(mesh.used()))


def turn_diagonals(mesh: Mesh, chosen: Callable[[], bool]) -> None:
    at_side = {side: (at, k) for at, face in enumerate(mesh.faces) for k, side in enumerate(face.sides())}
    require(len(at_side) == 3 * len(mesh.faces))
    done: set[int] = set()
    for (a, b), (at, k) in at_side.items():
        other, j = at_side.get((b, a), (at, k))
        if at != other and not done & {at, other} and chosen():
            one, two = mesh.faces[at].turned(k), mesh.faces[other].turned(j)
            pair = (one.using(lambda point: two.corners[2] if point == b else point),
                    two.using(lambda point: one.corners[2] if point == a else point))
            if all(math.dist(mesh.normal(one), mesh.normal(face)) < 0.5 for face in (two, *pair)):
                mesh.faces[at], mesh.faces[other] = pair
                done |= {at, other}
    require(done)


@listed_in(HAND_EDITS)
def some_diagonals_turned(mesh: Mesh, rng: Random) -> None:
    turn_diagonals(mesh, lambda: rng.random() < 0.1)


@listed_in(HAND_EDITS)
def part_removed(mesh: Mesh, rng: Random) -> None:
    (part,) = some_parts(mesh, rng, 1)
    mesh.keep_points(point for point in range(len(mesh.points)) if point not in part)


@listed_in(HAND_EDITS)
def hidden_faces_removed(mesh: Mesh, rng: Random) -> None:
    count = len(mesh.faces)
    mesh.faces = [face for face in mesh.faces if mesh.normal(face)[1] > -0.9]
    require(count / 2 < len(mesh.faces) < count)
    if rng.random() < 0.5:
        mesh.keep_points(sorted(mesh.used()))


@listed_in(HAND_EDITS)
def end_cut_off(mesh: Mesh, rng: Random) -> None:
    count, (_, share) = len(mesh.faces), long_axis(mesh, rng)
    end = rng.choice([1, 0])
    mesh.keep_points(point for point, place in enumerate(mesh.points) if abs(share(place) - end) > 0.1)
    require(len(mesh.faces) > count / 3)


@listed_in(HAND_EDITS)
def part_copied(mesh: Mesh, rng: Random) -> None:
    part, step = mesh.copy(), along(rng.randrange(3), rng.choice([-1.5, 1.5]) * mesh.size())
    part.keep_points(sorted(rng.choice(mesh.parts())))
    at = rng.choice([0, len(mesh.points)])
    mesh.insert(at, [plus(place, step) for place in part.points])
    part.renumber(lambda point: point + at)
    mesh.faces = rng.choice([part.faces + mesh.faces, mesh.faces + part.faces])


@listed_in(HAND_EDITS)
def mirror_half_added(mesh: Mesh, rng: Random) -> None:
    edge, count = mesh.span(0)[1], len(mesh.points)
    mesh.points += [(2 * edge - x, y, z) for x, y, z in mesh.points]
    mesh.faces += [face.ordered(0, 2, 1).using(lambda point: point + count) for face in mesh.faces]


@listed_in(HAND_EDITS)
def spare_points_added(mesh: Mesh, rng: Random) -> None:
    reach = rng.choice([0, mesh.median_edge()])
    last = rng.choice([mesh.points[-4:], rng.sample(mesh.points, 3)])[:rng.randint(1, 4)]
    new_points(mesh, rng, [plus(place, any_step(rng, reach)) for place in last])


@listed_in(HAND_EDITS)
def point_replaced(mesh: Mesh, rng: Random) -> None:
    """A new point takes over the faces of an old one, whose line stays."""
    old = rng.choice(mesh.used())
    require(mesh.points.count(mesh.points[old]) == 1)
    new = mesh.append(plus(mesh.points[old], any_step(rng, 0.1 * mesh.median_edge())))
    mesh.renumber(lambda point: new if point == old else point)


@listed_in(HAND_EDITS)
def rim_extended(mesh: Mesh, rng: Random) -> None:
    uses, face = mesh.edge_uses(), rng.choice(mesh.faces).turned(rng.randrange(3))
    a, b, c = (mesh.points[point] for point in face.corners)
    require(uses[frozenset((a, b))] == 1)
    new = mesh.append(plus(plus(a, b), c, -1))
    add_faces(mesh, rng, [replace(face, corners=(face.corners[1], face.corners[0], new))])


@listed_in(HAND_EDITS)
def made_double_sided(mesh: Mesh, rng: Random) -> None:
    mesh.faces += [face.ordered(0, 2, 1) for face in mesh.faces]


@listed_in(HAND_EDITS)
def copies_removed(mesh: Mesh, rng: Random) -> None:
    require(len(set(mesh.faces)) < len(mesh.faces))
    mesh.faces = list(dict.fromkeys(mesh.faces))


@listed_in(HAND_EDITS)
def texture_added(mesh: Mesh, rng: Random) -> None:
    count, first = len(mesh.textures), rng.randrange(len(mesh.faces))
    mesh.textures.append("decal.png")
    mesh.faces[first:first + 4] = [replace(face, texture=count) for face in mesh.faces[first:first + 4]]
    mesh.keep_textures(rng.choice([[*range(count + 1)], [count, *range(count)]]))


@listed_in(HAND_EDITS)
def textures_merged(mesh: Mesh, rng: Random) -> None:
    require(len(mesh.textures) > 1)
    gone, kept = rng.sample(range(len(mesh.textures)), 2)
    mesh.faces = [replace(face, texture=kept) if face.texture == gone else face for face in mesh.faces]
    mesh.keep_textures([texture for texture in range(len(mesh.textures)) if texture != gone])


@listed_in(HAND_EDITS)
def textures_moved_to_folder(mesh: Mesh, rng: Random) -> None:
    mesh.textures = ["art/" + name for name in mesh.textures]


@listed_in(HAND_EDITS)
def uvs_flipped(mesh: Mesh, rng: Random) -> None:
    mesh.faces = [replace(face, uvs=tuple((u, 1 - v) for u, v in face.uvs)) for face in mesh.faces]


@listed_in(HAND_EDITS)
def faces_sorted(mesh: Mesh, rng: Random) -> None:
    mesh.faces.sort(key=lambda face: (face.texture, mesh.normal(face)))


@listed_in(EXPORTS)
def triangulated_anew(mesh: Mesh, rng: Random) -> None:
    turn_diagonals(mesh, lambda: True)


@listed_in(EXPORTS)
def subdivided(mesh: Mesh, rng: Random) -> None:
    require(len(mesh.faces) < 80)
    middles: dict[frozenset[int], int] = {}
    faces = []
    for face in mesh.faces:
        for side in (frozenset(ends) for ends in face.sides()):
            middles[side] = middles.get(side) or mesh.append(centre_of(mesh, side))
        corners = [*face.corners, *(middles[frozenset(side)] for side in face.sides())]
        uvs = [*face.uvs, *(mean((face.uvs[k - 1], face.uvs[k])) for k in (1, 2, 0))]
        whole = Face(tuple(corners), tuple(uvs), face.texture, face.group)
        faces += [whole.ordered(*part) for part in ((0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5))]
    mesh.faces = faces


@listed_in(EXPORTS)
def welded(mesh: Mesh, rng: Random) -> None:
    require(len(set(mesh.points)) < len(mesh.points))
    mesh.renumber(lambda point: mesh.points.index(mesh.points[point]))
    if rng.random() < 0.7:
        mesh.keep_points(sorted(mesh.used()))


@listed_in(EXPORTS)
def split_at_seams(mesh: Mesh, rng: Random) -> None:
    numbers: dict[tuple[int, Place], int] = {}
    mesh.faces = [replace(face, corners=tuple(numbers.setdefault(key, len(numbers))
                                              for key in zip(face.corners, face.uvs))) for face in mesh.faces]
    mesh.points = [mesh.points[point] for point, _ in numbers]


@listed_in(EXPORTS)
def points_sorted(mesh: Mesh, rng: Random) -> None:
    mesh.keep_points(sorted(range(len(mesh.points)), key=mesh.points.__getitem__))


@listed_in(EXPORTS)
def optimised_for_cache(mesh: Mesh, rng: Random) -> None:
    cut = rng.randrange(len(mesh.faces))
    mesh.faces = [face.turned(rng.randrange(3)) for face in mesh.faces[cut:] + mesh.faces[:cut]]
    mesh.keep_points(mesh.used())


@listed_in(EXPORTS)
def objects_reordered(mesh: Mesh, rng: Random) -> None:
    parts = mesh.parts()
    require(len(parts) > 1)
    rng.shuffle(parts)
    mesh.faces = [face for part in parts for face in mesh.faces if face.corners[0] in part]
    mesh.keep_points(point for part in parts for point in sorted(part))


@listed_in(EXPORTS)
def handedness_changed(mesh: Mesh, rng: Random) -> None:
    mesh.move(lambda place: (place[0], place[2], place[1]))
    mesh.faces = [face.ordered(0, 2, 1) for face in mesh.faces]
    mesh.keep_textures(sorted(range(len(mesh.textures)), key=mesh.textures.__getitem__))
