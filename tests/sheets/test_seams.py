"""Where a tiled board is cut."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.components.boards.plan import BoardPlan
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face
from pnp.model.board import Board
from pnp.sheets.assembly import room_for_guide
from pnp.sheets.boards import best_seams
from pnp.sheets.seams import Axis
from pnp.sheets.tiling import LEAST_OVERLAP, plan_tiling, printable
from pnp.units import PAPER_SIZES

A4, LETTER = PAPER_SIZES["a4"], PAPER_SIZES["letter"]


def tilings(board, paper):
    size = BoardPlan(board).size
    even = plan_tiling(size, paper)
    return even, best_seams(board, Face(size, []), even)


@pytest.mark.parametrize(("paper", "deepest"), [(A4, 7.1), (LETTER, 1.7)])
def test_the_seams_of_a_cross_leave_the_middles_of_its_arms(paper, deepest):
    """The size of The Lords of Time. A4 is too narrow to take the whole of an arm onto one sheet."""
    board = Board("track", cell=31, map="\n".join([*["." * 5 + "o" + "." * 5] * 5, "o" * 11, *[".....o....."] * 5]))
    even, moved = tilings(board, paper)
    middle = BoardPlan(board).box((5, 5))

    def depth(at):
        return max(0, min(at - middle.x, middle.right - at))

    assert depth(even.across[0]) == depth(even.down[0]) == pytest.approx(15.5)
    assert depth(moved.across[0]) <= deepest and depth(moved.down[0]) <= 1.7
    assert moved.sheets == even.sheets == 4


def test_a_seam_keeps_off_a_word():
    assert Axis([(Box(140, 0, 25, 4), 4.0)], 0).best([150], 300, 200, 3)[1] == [140]


@given(st.integers(1, 24), st.integers(1, 24), st.integers(10, 60), st.sampled_from([A4, LETTER]))
def test_moved_seams_cost_no_sheet_and_every_share_fits_with_its_overlap(columns, rows, cell, paper):
    even, moved = tilings(Board("square", columns=columns, rows=rows, cell=cell), paper)
    room, tiles = printable(moved.paper), moved.tiles()
    assert moved.sheets == even.sheets and (room_for_guide(moved) or not room_for_guide(even))
    assert sum(tile.kept.width * tile.kept.height for tile in tiles) == pytest.approx(even.board[0] * even.board[1])
    for tile in tiles:
        assert tile.printed.width <= room.width + 1e-3 and tile.printed.height <= room.height + 1e-3
        assert not tile.column or tile.kept.x - tile.printed.x >= LEAST_OVERLAP / 2 - 1e-3
        assert not tile.row or tile.kept.y - tile.printed.y >= LEAST_OVERLAP / 2 - 1e-3
