"""Edits that wreck a model. Each makes the mesh what was meant, and returns what was written instead."""
from collections.abc import Callable
from dataclasses import replace
from random import Random

from honest import Edit, along, any_step, listed_in, some_parts
from mesh import Digits, Face, Mesh, mean, plus, require

INSERTIONS: list[Edit] = []
OTHER_SHIFTS: list[Edit] = []
TEARS: list[Edit] = []
STRAYS: list[Edit] = []


def with_faces(mesh: Mesh, faces: list[Face]) -> Mesh:
    return Mesh(mesh.textures, mesh.points, faces)


def insert_near(mesh: Mesh, rng: Random, count: int) -> int:
    at = rng.randrange(len(mesh.points) - 2)
    mesh.insert(at, [plus(mesh.points[at], any_step(rng, mesh.median_edge())) for _ in range(count)])
    return at


@listed_in(INSERTIONS)
def point_inserted(mesh: Mesh, rng: Random) -> Mesh:
    old = mesh.faces
    insert_near(mesh, rng, 1)
    return with_faces(mesh, old)


@listed_in(INSERTIONS)
def line_copied_and_renumbered(mesh: Mesh, rng: Random) -> Mesh:
    old, at = mesh.faces, rng.randrange(len(mesh.points) - 3)
    mesh.insert(at + 1, [plus(mesh.points[at], along(rng.randrange(3), rng.choice([0, mesh.median_edge()])))])
    return with_faces(mesh, old)


@listed_in(INSERTIONS)
def block_inserted(mesh: Mesh, rng: Random) -> Mesh:
    old = mesh.faces
    insert_near(mesh, rng, rng.randint(2, 12))
    return with_faces(mesh, old)


@listed_in(OTHER_SHIFTS)
def points_inserted_apart(mesh: Mesh, rng: Random) -> Mesh:
    old = mesh.faces
    for _ in range(rng.randint(2, 4)):
        insert_near(mesh, rng, 1)
    return with_faces(mesh, old)


@listed_in(OTHER_SHIFTS)
def face_poked(mesh: Mesh, rng: Random) -> Mesh:
    """The new faces have the new numbers, and the old ones are forgotten."""
    poked, at = rng.randrange(len(mesh.faces)), rng.randrange(len(mesh.points) - 2)
    old = mesh.faces[:poked] + mesh.faces[poked + 1:]
    mesh.insert(at, [mean(mesh.points[point] for point in mesh.faces[poked].corners)])
    face = mesh.faces.pop(poked)
    added = [replace(face, corners=(a, b, at)) for a, b in face.sides()]
    mesh.faces += added
    return with_faces(mesh, old + added)


@listed_in(OTHER_SHIFTS)
def part_pasted_above(mesh: Mesh, rng: Random) -> Mesh:
    old, part, step = mesh.faces, mesh.copy(), any_step(rng, 2 * mesh.size())
    part.keep_points(sorted(rng.choice(mesh.parts())))
    require(len(part.points) < len(mesh.points))
    mesh.insert(0, [plus(place, step) for place in part.points])
    mesh.faces = part.faces + mesh.faces
    return with_faces(mesh, part.faces + old)


@listed_in(OTHER_SHIFTS)
def updated_halfway(mesh: Mesh, rng: Random) -> Mesh:
    old, stop = mesh.faces, rng.randrange(len(mesh.faces))
    insert_near(mesh, rng, 1)
    return with_faces(mesh, mesh.faces[:stop] + old[stop:])


@listed_in(OTHER_SHIFTS)
def one_column_forgotten(mesh: Mesh, rng: Random) -> Mesh:
    old = mesh.faces
    insert_near(mesh, rng, 1)
    return with_faces(mesh, [replace(new, corners=(*new.corners[:2], was.corners[2]))
                             for new, was in zip(mesh.faces, old)])


@listed_in(OTHER_SHIFTS)
def updated_from_one_too_high(mesh: Mesh, rng: Random) -> Mesh:
    old, at = mesh.faces, insert_near(mesh, rng, 1)
    return with_faces(mesh, [face.using(lambda point: point + (point > at)) for face in old])


@listed_in(OTHER_SHIFTS)
def numbers_exchanged_in_faces(mesh: Mesh, rng: Random) -> Mesh:
    at = rng.randrange(len(mesh.points) - 1)
    other = {at: at + 1, at + 1: at}
    return with_faces(mesh, [face.using(lambda point: other.get(point, point)) for face in mesh.faces])


def with_order(mesh: Mesh, order: list[int]) -> Mesh:
    old = [face for face in mesh.faces if set(order) >= set(face.corners)]
    require(2 * len(old) > len(mesh.faces))
    mesh.keep_points(order)
    return with_faces(mesh, old)


def without_a_point(mesh: Mesh, rng: Random) -> Mesh:
    gone = rng.randrange(len(mesh.points) - 2)
    return with_order(mesh, [point for point in range(len(mesh.points)) if point != gone])


@listed_in(OTHER_SHIFTS)
def point_removed_with_its_faces(mesh: Mesh, rng: Random) -> Mesh:
    return without_a_point(mesh, rng)


@listed_in(OTHER_SHIFTS)
def part_removed_with_its_faces(mesh: Mesh, rng: Random) -> Mesh:
    (part,) = some_parts(mesh, rng, 1)
    return with_order(mesh, [point for point in range(len(mesh.points)) if point not in part])


@listed_in(OTHER_SHIFTS)
def one_removed_and_one_appended(mesh: Mesh, rng: Random) -> Mesh:
    written = without_a_point(mesh, rng)
    mesh.append(plus(mesh.points[-1], any_step(rng, mesh.median_edge())))
    return written


@listed_in(OTHER_SHIFTS)
def line_moved(mesh: Mesh, rng: Random) -> Mesh:
    order = list(range(len(mesh.points)))
    start, end = rng.sample(order, 2)
    require(abs(start - end) > 2)
    order.insert(end, order.pop(start))
    return with_order(mesh, order)


@listed_in(OTHER_SHIFTS)
def lines_sorted(mesh: Mesh, rng: Random) -> Mesh:
    return with_order(mesh, sorted(range(len(mesh.points)), key=mesh.points.__getitem__))


@listed_in(OTHER_SHIFTS)
def texture_put_first(mesh: Mesh, rng: Random) -> Mesh:
    old, count = mesh.faces, len(mesh.textures)
    mesh.textures.append("added.png")
    mesh.keep_textures([count, *range(count)])
    return with_faces(mesh, old)


@listed_in(OTHER_SHIFTS)
def textures_reversed(mesh: Mesh, rng: Random) -> Mesh:
    old = mesh.faces
    mesh.keep_textures([*range(len(mesh.textures))][::-1])
    return with_faces(mesh, old)


def with_corner_mistyped(mesh: Mesh, rng: Random, mistype: Callable[[int, int, int], int]) -> Mesh:
    at, corner, uses = rng.randrange(len(mesh.faces)), rng.randrange(3), mesh.edge_uses()
    face = mesh.faces[at]
    places, wrong = [mesh.points[point] for point in face.corners], mistype(face.corners[corner], at, corner)
    require(0 <= wrong < len(mesh.points) and mesh.points[wrong] not in places)
    require(all(uses[frozenset((places[corner], places[corner - k]))] == 2 for k in (1, 2)))
    require(sum({mesh.points[point] for point in other.corners} == set(places) for other in mesh.faces) == 1)
    written = mesh.copy()
    written.faces[at] = face.using(lambda point: wrong if point == face.corners[corner] else point)
    return written


@listed_in(TEARS)
def digit_dropped(mesh: Mesh, rng: Random) -> Mesh:
    return with_corner_mistyped(mesh, rng, lambda point, *_: point // 10 if point > 9 else -1)


@listed_in(TEARS)
def digits_exchanged(mesh: Mesh, rng: Random) -> Mesh:
    return with_corner_mistyped(mesh, rng, lambda point, *_: int(str(point)[::-1]))


@listed_in(TEARS)
def taken_from_line_above(mesh: Mesh, rng: Random) -> Mesh:
    return with_corner_mistyped(mesh, rng, lambda point, at, corner: mesh.faces[at - 1].corners[corner])


@listed_in(STRAYS)
def decimal_point_lost(mesh: Mesh, rng: Random) -> Mesh:
    written, point, axis = mesh.copy(), rng.choice(mesh.used()), rng.randrange(3)
    require(abs(mesh.points[point][axis]) > 0.01 * mesh.size())
    written.points[point] = tuple(Digits(x) if k == axis else x for k, x in enumerate(mesh.points[point]))
    return written
