"""A board on paper: in tiles at true size, whole on one large page, or reduced to one sheet."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from pnp.components.boards.design import BoardBrush
from pnp.components.boards.drawing import board_face, draw, find_board
from pnp.components.boards.plan import BoardPlan
from pnp.diagnostics import fault
from pnp.draw.geometry import Box
from pnp.draw.lines import CUT
from pnp.draw.shapes import Face, Group, Page, Rect, Shape, Shared
from pnp.model.board import Board
from pnp.sheets.assembly import SPARE_FOR_GUIDE, Guide, leaves_free, room_for_guide, seams
from pnp.sheets.furniture import LINE_HEIGHT, MARGIN, SCALE_BAR, TRUE_SIZE, scale_bar, sheet_label
from pnp.sheets.grid import BoardMode
from pnp.sheets.seams import Axis, obstacles
from pnp.sheets.tiling import MAX_SHEETS, Tiling, plan_tiling, printable, with_seams_moved
from pnp.units import POINT, Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio


_LARGEST_PAGE = 14400 * POINT
"""What PDF allows."""
_SMALLEST_PAPER = 100
_GUIDE_ON_EVERY_SHEET = 10
"""What that is worth, in plain spaces cut through their middles."""


def board_pages(studio: Studio, board_id: str, paper: Size, mode: BoardMode, face: Face | None = None) -> list[Page]:
    """The pages of one board; none for a board that is only a diagram. `face` is the board, if it is drawn already."""
    board, brush = find_board(studio, board_id), BoardBrush(studio, board_id)
    if not board.print:
        return []
    title = board.title or board_id
    name = " · ".join(dict.fromkeys((studio.game.title, title)))
    if min(paper) < _SMALLEST_PAPER and mode != "whole":
        hint = "choose larger paper, or --boards whole"
        raise fault("limit", f"a board needs paper of at least {_SMALLEST_PAPER} mm a side", brush.place, hint)
    if mode == "fit":
        return [_fitted(studio, board_id, paper, name, title)]
    tiling = _tiling(studio, board_id, paper) if mode == "tiled" else None
    face = _with_cut_line(board, face or board_face(studio, board_id))
    if tiling and tiling.sheets > 1:
        return _tiled(studio, board_id, face, best_seams(board, face, tiling), name, title)
    size = BoardPlan(board).size
    sheet = tiling.paper if tiling else Size(max(size.width + 20, 150), size.height + 26)
    if max(sheet) > _LARGEST_PAGE:
        message = f'the board "{board_id}" is {size}, past the limit of {_LARGEST_PAGE:,.0f} mm for one page'
        raise fault("limit", message, brush.place, "make cell smaller, or use --boards tiled or --boards fit")
    return [_single(studio, face, sheet, f"{name} · {studio.game.words(TRUE_SIZE)}", title, True)]


def _with_cut_line(board: Board, face: Face) -> Face:
    """With no frame, a pale board would not show where it ends."""
    edge = Rect(Box(0, 0, *face.size).grown(-CUT.width / 2), None, CUT)
    return face if board.framed else replace(face, shapes=[*face.shapes, edge])


def _tiling(studio: Studio, board_id: str, paper: Size) -> Tiling:
    """The board's tiling. Raises PnpError past the limit, before anything is drawn."""
    tiling = plan_tiling(BoardPlan(find_board(studio, board_id)).size, paper)
    if tiling.sheets > MAX_SHEETS:
        message = f'the board "{board_id}" would take {tiling.sheets:,} sheets, past the limit of {MAX_SHEETS}'
        hint = "make cell smaller, set print = false, or use --boards fit"
        raise fault("limit", message, BoardBrush(studio, board_id).place, hint)
    return tiling


def best_seams(board: Board, face: Face, even: Tiling) -> Tiling:
    """Moving them never pushes the assembly guide onto a sheet of its own, and only for a clear gain off any sheet."""
    found = obstacles(BoardPlan(board), face.shapes)
    axes = Axis(found, 0), Axis(found, 1)
    options = [option for spare in (Size(0, 0), *SPARE_FOR_GUIDE) for option in with_seams_moved(even, axes, spare)]
    had_room = room_for_guide(even)

    def cost(option: tuple[float, Tiling]) -> tuple[bool, float]:
        harm, tiling = option
        room = room_for_guide(tiling)
        everywhere = room and all(leaves_free(tiling, tile, room) for tile in tiling.tiles())
        return bool(had_room and not room), harm + (0 if everywhere else _GUIDE_ON_EVERY_SHEET)

    return min([*options, (math.inf, even)], key=cost)[1]


def footer(studio: Studio, paper: Size, text: str, true_size: bool = True) -> list[Shape]:
    """A sheet's label, and its scale bar where the paper is wide enough for both."""
    y, room = paper.height - MARGIN - LINE_HEIGHT, paper.width - 2 * MARGIN
    if not true_size or room < SCALE_BAR.width:
        return [sheet_label(studio, text, MARGIN, y, room)]
    bar = scale_bar(studio, paper.width - MARGIN - SCALE_BAR.width, y)
    spare = room - SCALE_BAR.width - 3
    return [sheet_label(studio, text, MARGIN, y, spare), bar] if spare > 10 else [bar]


def _single(studio: Studio, face: Face, paper: Size, label: str, bookmark: str, true_size: bool) -> Page:
    x, y = printable(paper).centre
    board = face.placed(x - face.size.width / 2, y - face.size.height / 2)
    return Page(paper, [board, *footer(studio, paper, label, true_size)], bookmark=bookmark)


def _fitted(studio: Studio, board_id: str, paper: Size, name: str, title: str) -> Page:
    board = find_board(studio, board_id)
    options = [
        (BoardPlan.within(board, Size(*printable(sheet)[2:]), False), sheet) for sheet in (paper, paper.turned())
    ]
    plan, sheet = max(options, key=lambda option: option[0].scale)
    reduced = plan.scale < 1
    words = studio.game.words
    note = words("reduced to {share} of true size", share=f"{plan.scale:.0%}") if reduced else words(TRUE_SIZE)
    face = _with_cut_line(board, draw(BoardBrush(studio, board_id, reduced), plan))
    return _single(studio, face, sheet, f"{name} · {note}", title, not reduced)


def _tiled(studio: Studio, board_id: str, face: Face, tiling: Tiling, name: str, title: str) -> list[Page]:
    brush, paper, tiles = BoardBrush(studio, board_id, reduced=True), tiling.paper, tiling.tiles()
    whole = Shared([face.placed()])
    room, corner = printable(paper), room_for_guide(tiling)
    guide = Guide(brush, tiling, title, corner or room.grown(-8), BoardPlan(find_board(studio, board_id)))
    pages, words = [], studio.game.words
    if corner is None:
        label = f"{name} · {words('assembly map')}"
        pages.append(Page(paper, [*guide.shapes(), *footer(studio, paper, label)], bookmark=title))
    for number, tile in enumerate(tiles, 1):
        art = Group([whole, *seams(tiling, tile)], room.x - tile.printed.x, room.y - tile.printed.y, clip=tile.printed)
        which = words("Sheet {name} · {number} of {total}", name=tile.name, number=number, total=len(tiles))
        label = f"{which} · {name} · {words(TRUE_SIZE)}"
        shapes = [
            art,
            *(guide.shapes(tile) if corner and leaves_free(tiling, tile, corner) else ()),
            *footer(studio, paper, label),
        ]
        pages.append(Page(paper, shapes, bookmark=None if pages else title))
    return pages
