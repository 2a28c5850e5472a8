"""Spaces, routes and open tables, checked against slower ways to the same answers."""

import math
import re
import tomllib
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.components.boards.plan import BoardPlan
from pnp.model.board import Board
from pnp.model.geometry import Spot
from pnp.model.piece import Piece

DOCS = Path(__file__).parents[2] / "docs"


def board(**keys):
    return msgspec.convert(keys, Board)


def names(spaces):
    return " ".join(map(repr, spaces))


@pytest.mark.parametrize(
    ("keys", "around", "across"),
    [({"kind": "square"}, 4, 11), ({"kind": "square", "diagonals": True}, 8, 6), ({"kind": "hex"}, 6, 9)],
)
def test_distance_is_the_number_of_steps(keys, around, across):
    grid = board(columns=7, rows=6, **keys).grid
    assert len(grid.neighbours(grid["C3"])) == len(grid.neighbours(grid["C4"])) == around
    assert grid.distance(grid["A1"], grid["-1,-1"]) == across
    for space in grid:
        assert {other: grid.distance(space, other) for other in grid} == grid.reach(space)
        assert all(space in grid.neighbours(other) for other in grid.neighbours(space))


def test_even_rows_of_hexes_sit_to_the_right():
    grid = board(kind="hex", columns=3, rows=3).grid
    assert sorted(map(repr, grid.neighbours(grid["B2"]))) == ["A2", "B1", "B3", "C1", "C2", "C3"]


def test_a_walk_goes_round_walls_and_figures():
    grid = board(kind="square", map="o#o\no#o\nooo", legend={"#": {"blocked": True}}).grid
    start, end = grid["A1"], grid["C1"]
    assert (grid.span(start, end), grid.distance(start, end)) == (2, 6)
    assert names(grid.path(start, end)) == "A1 A2 A3 B3 C3 C2 C1"
    assert grid.path(start, end, avoid={grid["B3"]}) is None
    assert names(grid.reach(start, 2)) == "A1 A2 A3"
    assert grid.distance(start, grid["B1"]) is None


def test_marks_lie_over_the_map_and_give_starts():
    marks = [{"at": "A1:B1", "start": 1, "name": "North"}, {"at": "-1,-1", "start": 2}, {"at": "B1", "blocked": True}]
    yard = board(kind="square", columns=30, rows=2, marks=marks)
    assert [names(seat) for seat in yard.grid.starts] == ["A1", "AD2"]
    assert yard.grid["AD2"] is yard.grid["30,2"] is yard.grid[29, 1]
    assert yard.facts()["count"]("North") == 2


LOOP = "o o o\no . o\no o o\n. o ."


def test_a_route_takes_the_branch_that_it_names():
    grid = board(kind="track", map=LOOP, routes=["B1 A1 B4", "B1 C1 B4", "A1 C1 C3 A3 A1"]).grid
    assert [names(route) for route in grid.routes[:2]] == ["B1 A1 A2 A3 B3 B4", "B1 C1 C2 C3 B3 B4"]
    assert len(grid.routes[2]) == 9
    assert len(grid.neighbours(grid["B3"])) == 3


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"kind": "square"}, "no spaces"),
        ({"kind": "square", "columns": 10**9, "rows": 10**9}, "make it 1 to 100"),
        ({"kind": "square", "columns": -3, "rows": 2}, "make it 1 to 100"),
        ({"kind": "square", "map": "ooo\noo"}, "row 2 of the map has 2"),
        ({"kind": "square", "map": "o Q"}, '"Q" at B1'),
        ({"kind": "square", "map": ". ."}, "no spaces"),
        ({"kind": "square", "map": "oo", "columns": 3}, "the map is 2 by 1"),
        ({"kind": "square", "map": "oo", "cell": 1}, "8 to 300 mm"),
        ({"kind": "square", "map": "oo", "marks": [{"at": "C1"}]}, "off the board"),
        ({"kind": "square", "map": "oo", "marks": [{"at": [1, 1]}]}, "has an address"),
        ({"kind": "square", "map": "oo", "marks": [{"at": "A1", "start": 2}]}, "seat 1 has none"),
        ({"kind": "square", "map": "oo", "emblems": [{"at": "here"}]}, "not an address"),
        ({"kind": "hex", "map": "oo", "cell": "20x30"}, "one size"),
        ({"kind": "hex", "map": "oo", "routes": ["A1 B1"]}, "means nothing"),
        ({"kind": "track", "map": LOOP, "routes": ["B1 B4"]}, "add C1 or A1"),
        ({"kind": "track", "map": LOOP, "routes": ["B1 B2"]}, "not an open space"),
        ({"kind": "track", "map": "o.o", "routes": ["A1 C1"]}, "no track joins"),
        ({"kind": "track", "map": "oS", "legend": {"S": {"start": 1}}, "routes": ["A1 B1"]}, "seat order"),
        ({"kind": "open"}, "needs a size"),
        ({"kind": "open", "size": [1e9, 4]}, "make it 4 to 196"),
        ({"kind": "open", "size": [9, 9], "marks": [{"at": [10, 1]}]}, "does not fit"),
        ({"kind": "open", "size": [9, 9], "marks": [{"at": "A1"}]}, "not a point"),
    ],
)
def test_a_board_that_cannot_be_is_refused_with_a_hint(keys, words):
    with pytest.raises(msgspec.ValidationError, match=re.escape(words)) as refusal:
        board(**keys)
    assert "; " in str(refusal.value)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"kind": "token", "count": 10**9}, "0 to 1,000"),
        ({"kind": "token", "size": 7.9}, "8 to 150 mm"),
        ({"kind": "token", "size": "20x30"}, "one size"),
        ({"kind": "token", "facing": True}, "it is for standee"),
        ({"kind": "standee", "size": "60x20"}, "wider"),
        ({"kind": "ruler"}, 'needs "length"'),
        ({"kind": "ruler", "length": 1e6}, "past the limit of 62"),
        ({"kind": "ruler", "length": 6, "bands": [{"to": 4}, {"to": 2}]}, "rising order"),
        ({"kind": "arc", "length": 6, "angle": 400}, "10 to 180"),
        ({"kind": "terrain", "height": "tall"}, "not a length"),
        ({"kind": "card"}, 'needs "template"'),
    ],
)
def test_a_piece_that_cannot_be_is_refused(keys, words):
    with pytest.raises(msgspec.ValidationError, match=words):
        msgspec.convert(keys, Piece)


def test_the_examples_in_the_manual_are_sound():
    tables = [tomllib.loads(t) for t in re.findall(r"```toml\n(.*?)```", (DOCS / "boards.md").read_text("utf-8"), re.S)]
    found = {key: board(**table) for example in tables for key, table in example.get("boards", {}).items()}
    assert found["race"].facts()["steps"] == [12]
    assert found["yard"].facts()["starts"] == 120
    assert found["field"].facts()["terrain"] == 1
    assert found["field"].facts()["places"]("Wall") == [
        {"x": 12, "y": 20, "left": 10, "top": 19, "width": 4, "depth": 2}
    ]


TABLE = board(
    kind="open",
    size=[20, 20],
    marks=[
        {"at": [10, 10], "size": [2, 8], "blocked": True, "name": "Wall"},
        {"at": [4, 4], "size": 3, "blocked": True},
        {"at": [19, 10], "size": 1, "goal": True},
    ],
).surface
POINTS = st.tuples(st.floats(0.5, 19.5), st.floats(0.5, 19.5))


def along(start, end, parts=400):
    return [tuple(a + (b - a) * n / parts for a, b in zip(start, end, strict=True)) for n in range(parts + 1)]


def test_sight_needs_the_arc_and_no_terrain():
    assert not TABLE.sees((5, 10), (15, 10))
    assert TABLE.with_terrain([]).sees((5, 10), (15, 10))
    assert TABLE.sees((5, 16), (15, 17), facing=0, arc=22.5)
    assert not TABLE.sees((5, 16), (15, 18.3), facing=0, arc=22.5)
    assert TABLE.sees((5, 16), (15, 18.3), facing=0, arc=22.5, radius=0.5)
    assert TABLE.sees((15, 17), (5, 16), facing=179, arc=22.5)


@given(POINTS, POINTS)
def test_a_clear_line_agrees_with_points_along_it(start, end):
    cores = [Spot(spot.at, spot.width - 0.01, spot.depth - 0.01, spot.round) for spot in TABLE.terrain]
    points = along(start, end)
    if TABLE.clear(start, end):
        assert all(core.gap(point) > 0 for core in cores for point in points)
    else:
        assert any(spot.gap(point) < 0.05 for spot in TABLE.terrain for point in points)


@given(POINTS, POINTS, st.floats(0, 12))
def test_a_base_keeps_off_terrain_and_within_its_reach(start, end, reach):
    if TABLE.free(start, 0.5):
        stop = TABLE.walk(start, end, reach, 0.5)
        assert math.dist(start, stop) <= reach + 1e-6
        assert TABLE.free(stop, 0.499)
        for leg in pairwise(TABLE.path(start, end, 0.5) or ()):
            assert min(spot.gap(point) for spot in TABLE.terrain for point in along(*leg, 40)) > 0.499


def test_a_path_takes_the_nearer_end_of_a_wall():
    assert TABLE.path((5, 12), (15, 12), 0.5) == ((5, 12), (8.5, 14.5), (11.5, 14.5), (15, 12))
    assert TABLE.path((5, 12), (10, 10)) is None
    assert TABLE.walk((5, 10), (10, 10), 12, 0.5) == pytest.approx((8.5, 10))


def test_flat_topped_hexes_are_neighbours_where_they_are_drawn_touching():
    board = Board("hex", columns=5, rows=4, cell=20, flat_top=True)
    grid, plan = board.grid, BoardPlan(board)
    for space in grid:
        apart = {other: math.dist(plan.centre(space.cell), plan.centre(other.cell)) for other in grid}
        assert set(grid.neighbours(space)) == {other for other in grid if abs(apart[other] - 20) < 0.01}
        assert {other: grid.span(space, other) for other in grid} == grid.reach(space)
    assert plan.centre((1, 0))[1] - plan.centre((0, 0))[1] == pytest.approx(10)
