"""The solids of dice: their faces, which number goes where, and how they unfold.

A point on paper is a complex number, with y running down, so that a turn is a product.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

Vector = tuple[float, ...]
Edge = tuple[int, int]

_GOLDEN = (1 + math.sqrt(5)) / 2
_HINGES = {
    4: (1, 2, 3, 3),
    6: (0, 0, 1, 4, 2, 2),
    8: (2, 5, 6, 3, 0, 4, 7, 3),
    10: (2, 4, 3, 7, 3, 6, 7, 8, 8, 8),
    12: (4, 9, 2, 7, 8, 6, 11, 11, 2, 2, 7, 8),
    20: (5, 6, 3, 4, 17, 7, 6, 6, 9, 5, 6, 7, 10, 16, 11, 14, 18, 10, 17, 12),
}
"""For each face, the face that it hangs from; the first of a net names itself. These give compact nets, with room for
every tab."""
_TAB_DEPTH, _DEEPEST_TAB = 0.24, 8.0
"""As a share of its edge, and in millimetres."""


class Solid(NamedTuple):
    """At a size of 1 between opposite faces; for the d4, from a face to its tip."""

    faces: list[tuple[int, ...]]
    """The corners of each, clockwise as seen from outside, from the one at its top."""
    polygon: list[complex]
    """The shape that every face has, upright."""
    values: list[int]
    """The number on each face. Opposite faces add up to one more than the number of sides."""


class NetFace(NamedTuple):
    """A face in a net: a point of the upright polygon goes to `point * turn + shift`."""

    turn: complex
    shift: complex


class Unfolded(NamedTuple):
    faces: list[NetFace]
    outline: list[complex]
    folds: list[tuple[complex, complex]]
    tabs: list[list[complex]]


def _corners(sides: int) -> list[Vector]:
    cube: list[Vector] = list(product((1.0, -1.0), repeat=3))

    def turned(first: float, second: float) -> list[Vector]:
        rows = dict.fromkeys((0.0, a * first, b * second) for a, b in product((1, -1), repeat=2))
        return [row[n:] + row[:n] for row in rows for n in range(3)]

    if sides == 10:
        rise = (1 - math.cos(math.pi / 5)) / (1 + math.cos(math.pi / 5))
        ring = [(math.cos(n * math.pi / 5), math.sin(n * math.pi / 5), rise * (-1) ** n) for n in range(10)]
        return [(0, 0, 1), (0, 0, -1), *ring]
    return {
        4: [corner for corner in cube if math.prod(corner) > 0],
        6: cube,
        8: turned(1, 0),
        12: cube + turned(1 / _GOLDEN, _GOLDEN),
        20: turned(1, _GOLDEN),
    }[sides]


def _dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def _less(a: Vector, b: Vector) -> Vector:
    return tuple(x - y for x, y in zip(a, b, strict=True))


def _cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[n - 2] * b[n - 1] - a[n - 1] * b[n - 2] for n in range(3))


def _unit(a: Vector) -> Vector:
    return tuple(x / math.hypot(*a) for x in a)


def _middle(points: Sequence[Vector]) -> Vector:
    return tuple(sum(along) / len(points) for along in zip(*points, strict=True))


def _planes(corners: list[Vector]) -> dict[tuple[int, ...], Vector]:
    """The corners of each face, and its outward normal: a face is a plane with every corner on or behind it."""
    found = {}
    for a, b, c in combinations(corners, 3):
        normal = _unit(_cross(_less(b, a), _less(c, a)))
        normal = normal if _dot(normal, a) > 0 else _less((0, 0, 0), normal)
        heights = [_dot(normal, _less(corner, a)) for corner in corners]
        if max(heights) < 1e-9:
            found[tuple(n for n, height in enumerate(heights) if height > -1e-9)] = normal
    return dict(sorted(found.items()))


@cache
def solid(sides: int) -> Solid:
    corners = _corners(sides)
    planes = _planes(corners)
    faces, polygon = [], []
    for face, normal in planes.items():
        centre = _middle([corners[n] for n in face])
        top = max(face, key=lambda n: round(math.dist(corners[n], centre), 6))
        up = _unit(_less(corners[top], centre))
        axes, across = (_cross(up, normal), up), _dot(normal, centre) * (4 if sides == 4 else 2)
        flat = {n: complex(*(_dot(_less(corners[n], centre), axis) for axis in axes)).conjugate() for n in face}
        faces.append(tuple(sorted(face, key=lambda n: (math.atan2(flat[n].real, -flat[n].imag) + 1e-6) % math.tau)))
        # A cube's face stands on its side, and not on a corner.
        polygon = [flat[n] / across * ((1 + 1j) / math.sqrt(2) if sides == 6 else 1) for n in faces[-1]]
    return Solid(faces, polygon, _values(list(planes.values())))


def _values(normals: list[Vector]) -> list[int]:
    """Low and high numbers take turns, so that neither kind gathers on one half."""
    sides, values, low = len(normals), dict[int, int](), 0
    for face, normal in enumerate(normals):
        if face not in values:
            low += 1
            opposite = [other for other, behind in enumerate(normals) if _dot(normal, behind) < -0.999]
            values[face] = sides + 1 - low if opposite and low % 2 == 0 else low
            values |= dict.fromkeys(opposite, sides + 1 - values[face])
    return [values[face] for face in range(sides)]


def unfolded(sides: int, size: float) -> Unfolded:
    """The net. Of each pair of edges that meet, the one whose face is reached first has the tab."""
    faces, polygon, _ = solid(sides)
    polygon, hinges = [point * size for point in polygon], _HINGES[sides]
    across = {edge[::-1]: number for number, face in enumerate(faces) for edge in _edges(face)}
    net, placed, seen = Unfolded([], [], [], []), dict[int, NetFace](), set[Edge]()
    taper = 1 / math.tan(math.radians(33 if sides == 12 else 45))

    def walk(number: int, hinge: Edge | None, start: complex, end: complex) -> None:
        """Lays a face down with `hinge` from `start` to `end`, and goes clockwise round all that hangs from it."""
        edges = list(_edges(faces[number]))
        first = edges.index(hinge) if hinge else 0
        own = dict(zip(faces[number], polygon, strict=True))
        turn = (end - start) / (own[edges[first][1]] - own[edges[first][0]])
        placed[number] = here = NetFace(turn, start - own[edges[first][0]] * turn)
        for edge in (edges[first:] + edges[:first])[bool(hinge) :]:
            a, b = (own[corner] * here.turn + here.shift for corner in edge)
            if hinges[across[edge]] == number:
                net.folds.append((a, b))
                walk(across[edge], edge[::-1], b, a)
                continue
            net.outline.append(a)
            if edge[::-1] not in seen:
                seen.add(edge)
                step = (b - a) * min(_TAB_DEPTH, _DEEPEST_TAB / abs(b - a))
                tab = [a, a + step * (taper - 1j), b - step * (taper + 1j), b]
                net.outline.extend(tab[1:3])
                net.folds.append((a, b))
                net.tabs.append(tab)

    walk(next(number for number, hinge in enumerate(hinges) if number == hinge), None, polygon[0], polygon[1])
    net.faces.extend(placed[number] for number in range(sides))
    return net


def _edges(face: tuple[int, ...]) -> Iterator[Edge]:
    return zip(face, face[1:] + face[:1], strict=True)
