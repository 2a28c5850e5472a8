"""Each die's net is folded up from its printed lines alone, and must close."""

import math
from itertools import combinations

import numpy as np
import pytest

import pnp as api
from pnp.components.pieces import lay_out_pieces
from pnp.components.pieces.solids import solid, unfolded
from pnp.diagnostics import Report
from pnp.draw.geometry import IDENTITY
from pnp.draw.polygons import area, crosses_itself, intersection
from pnp.draw.shapes import Group, Shared
from pnp.draw.studio import Studio

# The angle between the normals of neighbouring faces. A d10 as tall as wide has two: at long edges, and at short.
TURNS = {4: [109.4712], 6: [90], 8: [70.5288], 10: [51.6875, 90.2874], 12: [63.4349], 20: [41.8103]}
EACH = pytest.mark.parametrize("sides", TURNS)


def flat_faces(sides, size=30):
    return [[at * size * turn + shift for at in solid(sides).polygon] for turn, shift in unfolded(sides, size).faces]


def folded(sides):
    """The corners of each face in space, once every shared edge is folded away from the reader."""
    faces = flat_faces(sides)
    longest = max(abs(a - b) for a, b in zip(faces[0], faces[0][1:] + faces[0][:1], strict=True))
    moves, waiting = {0: np.eye(4)}, [0]
    while waiting:
        parent = waiting.pop()
        for a, b in zip(faces[parent], faces[parent][1:] + faces[parent][:1], strict=True):
            hinged = any(abs(a + b - start - end) < 1e-6 for start, end in unfolded(sides, 30).folds)
            for child in (n for n, face in enumerate(faces) if hinged and n not in moves):
                if all(min(abs(end - at) for at in faces[child]) < 1e-6 for end in (a, b)):
                    angle = math.radians(TURNS[sides][0 if abs(a - b) > longest - 1e-6 else -1])
                    way = (b - a) / abs(b - a)
                    cross = np.array([[0, 0, way.imag], [0, 0, -way.real], [-way.imag, way.real, 0]])
                    move = np.eye(4)
                    move[:3, :3] += math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
                    move[:3, 3] = (np.eye(3) - move[:3, :3]) @ [a.real, a.imag, 0]
                    moves[child] = moves[parent] @ move
                    waiting.append(child)
    return [np.array([(moves[n] @ [at.real, at.imag, 0, 1])[:3] for at in face]) for n, face in enumerate(faces)]


@EACH
def test_a_net_closes_with_one_tab_on_each_seam(sides):
    faces, flat, net = folded(sides), flat_faces(sides), unfolded(sides, 30)
    middles = [(face[n] + face[n - 1]) / 2 for face in faces for n in range(len(face))]
    on_paper = [(face[n] + face[n - 1]) / 2 for face in flat for n in range(len(face))]
    pairs = [(i, j) for i, j in combinations(range(len(middles)), 2) if np.linalg.norm(middles[i] - middles[j]) < 0.01]
    assert sorted(edge for pair in pairs for edge in pair) == list(range(len(middles)))
    seams = [pair for pair in pairs if abs(on_paper[pair[0]] - on_paper[pair[1]]) > 0.01]
    tabs = [
        sum(abs((tab[0] + tab[-1]) / 2 - on_paper[edge]) < 0.01 for tab in net.tabs for edge in seam) for seam in seams
    ]
    assert tabs == [1] * len(net.tabs) and len(net.folds) == len(pairs)


@pytest.mark.parametrize("sides", [6, 8, 10, 12, 20])
def test_opposite_faces_add_up_and_lie_the_size_apart(sides):
    faces, values = folded(sides), solid(sides).values
    centre = np.mean([face.mean(0) for face in faces], 0)
    assert sorted(values) == list(range(1, sides + 1))
    for face, value in zip(faces, values, strict=True):
        opposite = faces[values.index(sides + 1 - value)]
        assert (face.mean(0) + opposite.mean(0)) / 2 == pytest.approx(centre, abs=0.01)
        normal = np.cross(face[1] - face[0], face[2] - face[0])
        assert abs(normal @ (opposite[0] - face[0])) / np.linalg.norm(normal) == pytest.approx(30, abs=0.01)


@EACH
@pytest.mark.parametrize("size", [10, 100])
def test_no_tab_or_face_lies_on_another(sides, size):
    net = unfolded(sides, size)
    parts = [[(at.real, at.imag) for at in part] for part in (*net.tabs, *flat_faces(sides, size))]
    assert max(sum(map(area, intersection([a], [b]))) for a, b in combinations(parts, 2)) < 0.1
    outline = [(at.real, at.imag) for at in net.outline]
    assert not crosses_itself(outline)
    assert area(outline) == pytest.approx(sum(abs(area(part)) for part in parts), rel=1e-3)


def drawn(write, keys):
    studio = Studio(api.load(write("game/game.toml", f'[pieces.d]\nkind = "die"\n{keys}').parent), Report())
    (piece,) = lay_out_pieces(studio)
    assert list(studio.report) == []
    return piece


def runs(shapes, matrix=IDENTITY):
    """Each text, and the middle of its box."""
    for shape in shapes:
        if isinstance(shape, Group) and shape.source and shape.source.kind == "text":
            yield "".join(run.text for run in shape.children), complex(*matrix.point(*shape.source.box.centre))
        elif isinstance(shape, Group | Shared):
            yield from runs(shape.children, shape.placement.then(matrix) if isinstance(shape, Group) else matrix)


def test_the_numbers_print_on_their_faces(write):
    printed = {int(text.rstrip(".")): at for text, at in runs(drawn(write, "sides = 20").nets[0].face.shapes)}
    middles = {value: sum(face) / 3 for value, face in zip(solid(20).values, flat_faces(20), strict=True)}
    for a, b in combinations(range(1, 21), 2):
        assert abs(printed[a] - printed[b]) == pytest.approx(abs(middles[a] - middles[b]), abs=0.2)
    assert [text for text, _ in runs(drawn(write, "sides = 10").nets[0].face.shapes) if "." in text] in (
        ["6.", "9."],
        ["9.", "6."],
    )


def test_a_d4_shows_one_number_round_each_corner(write):
    sides = drawn(write, "sides = 4").sides
    at_corners = {}
    for value, face in zip(solid(4).values, folded(4), strict=True):
        side = sides[value - 1]
        for text, at in runs(side.shapes):
            nearest = min(range(3), key=lambda n: abs(complex(*side.outline.points[n]) - at))
            at_corners.setdefault(tuple(face[nearest].round(1) + 0), []).append(text)
    assert sorted(at_corners.values()) == [[number] * 3 for number in "1234"]


def test_stickers_are_a_little_smaller_than_the_faces(write):
    piece = drawn(write, 'stickers = true\nfaces = [{ icon = "sword", colour = "red" }, "Miss", 3, "", "", 6]')
    assert [tuple(net.face.size) for net in piece.nets] == [pytest.approx((13.6, 13.6))] * 6
    assert ["".join(text for text, _ in runs(net.face.shapes)) for net in piece.nets] == ["", "Miss", "3", "", "", "6"]
    assert piece.nets[0].face.edge != piece.nets[1].face.edge


@pytest.mark.parametrize(
    "keys", ["sides = 7", "faces = [1, 2, 3]", "faces = [1, 2, 3, 4]\nsides = 6", 'size = "20x30"']
)
def test_a_die_that_cannot_be_is_an_error(write, keys):
    (error,) = api.validate(write("game/game.toml", f'[pieces.d]\nkind = "die"\n{keys}').parent)
    assert (error.code, error.place.line) == ("bad-value", 3)
