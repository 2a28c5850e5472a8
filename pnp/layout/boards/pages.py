"""A board on paper: in tiles at true size, whole on one large page, or reduced to one sheet."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pnp.diagnostics import fault
from pnp.layout.boards.brush import Brush, heading
from pnp.layout.boards.drawing import board_brush, board_face, draw, find_board
from pnp.layout.boards.plan import Plan
from pnp.layout.boards.tiling import MAX_SHEETS, Tile, Tiling, plan_tiling, printable
from pnp.layout.figures import line, polygon, rounded
from pnp.layout.shapes import Box, Face, Group, Page, Path, Rect, Shape, Shared, Stroke
from pnp.layout.sheets.furniture import CUT, LINE_HEIGHT, MARGIN, SCALE_BAR, scale_bar, sheet_label
from pnp.layout.text.style import Style
from pnp.model.colour import BLACK, WHITE
from pnp.units import POINT, Size

if TYPE_CHECKING:
    from pnp.layout.studio import Studio

Mode = Literal["tiled", "whole", "fit"]

_LARGEST_PAGE = 14400 * POINT
"""What PDF allows."""
_SMALLEST_PAPER = 100
# The assembly guide shares the board's sheets where it finds this much room, and otherwise takes its own.
_GUIDE = (Size(150, 42), Size(55, 180))
_STEPS = (
    "**1.** Print at 100%, and check the scale bar with a ruler.",
    "**2.** Where a sheet has a black line along its top or left, cut the line off.",
    "**3.** Start with A1 and work along each row. Glue each sheet over the striped edges of those before it, "
    "with its ticks on the arrowheads.",
    "**4.** Cut round the finished board.",
)


def board_pages(studio: Studio, board_id: str, paper: Size, mode: Mode) -> list[Page]:
    """The pages of one board; none for a board that is only a diagram."""
    board, brush = find_board(studio, board_id), board_brush(studio, board_id)
    if not board.print:
        return []
    title = board.title or board_id
    name = " · ".join(dict.fromkeys((studio.game.title, title)))
    if min(paper) < _SMALLEST_PAPER and mode != "whole":
        hint = "choose larger paper, or --boards whole"
        raise fault("limit", f"a board needs paper of at least {_SMALLEST_PAPER} mm a side", brush.place, hint)
    if mode == "fit":
        return [_fitted(studio, board_id, paper, name, title)]
    tiling = check_sheets(studio, board_id, paper) if mode == "tiled" else None
    if tiling and tiling.sheets > 1:
        return _tiled(studio, board_id, tiling, name, title)
    size = Plan(board).size
    sheet = tiling.paper if tiling else Size(max(size.width + 20, 150), size.height + 26)
    if max(sheet) > _LARGEST_PAGE:
        message = f'the board "{board_id}" is {size}, past the limit of {_LARGEST_PAGE:,.0f} mm for one page'
        raise fault("limit", message, brush.place, "make cell smaller, or use --boards tiled or --boards fit")
    return [_single(studio, board_face(studio, board_id), sheet, f"{name} · print at 100%", title, True)]


def check_sheets(studio: Studio, board_id: str, paper: Size) -> Tiling:
    """The board's tiling. Raises PnpError past the limit, before anything is drawn."""
    tiling = plan_tiling(Plan(find_board(studio, board_id)).size, paper)
    if tiling.sheets > MAX_SHEETS:
        message = f'the board "{board_id}" would take {tiling.sheets:,} sheets, past the limit of {MAX_SHEETS}'
        hint = "make cell smaller, set print = false, or use --boards fit"
        raise fault("limit", message, board_brush(studio, board_id).place, hint)
    return tiling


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
    options = [(Plan.within(board, Size(*printable(sheet)[2:]), False), sheet) for sheet in (paper, paper.turned())]
    plan, sheet = max(options, key=lambda option: option[0].scale)
    reduced = plan.scale < 1
    note = f"reduced to {plan.scale:.0%} of true size" if reduced else "print at 100%"
    face = draw(board_brush(studio, board_id, reduced), plan)
    return _single(studio, face, sheet, f"{name} · {note}", title, not reduced)


def _tiled(studio: Studio, board_id: str, tiling: Tiling, name: str, title: str) -> list[Page]:
    brush, paper, tiles = board_brush(studio, board_id, reduced=True), tiling.paper, tiling.tiles()
    whole = Shared([board_face(studio, board_id).placed()])
    room, first = printable(paper), tiles[0].printed
    spare = Box(room.x, room.y + first.height + 8, room.width, room.height - first.height - 12)
    beside = Box(room.x + first.width + 8, room.y, room.width - first.width - 8, room.height - 4)
    corner = next((box for box in (spare, beside) if _holds_guide(box)), None)
    guide = _Guide(brush, tiling, title, corner or room.grown(-8), Plan(find_board(studio, board_id)))
    pages = []
    if corner is None:
        pages.append(Page(paper, [*guide.shapes(), *footer(studio, paper, f"{name} · assembly map")], bookmark=title))
    for number, tile in enumerate(tiles, 1):
        art = Group([whole, *_seams(tiling, tile)], room.x - tile.printed.x, room.y - tile.printed.y, clip=tile.printed)
        label = f"Sheet {tile.name} · {number} of {len(tiles)} · {name} · print at 100%"
        shapes = [art, *(guide.shapes(tile) if corner else ()), *footer(studio, paper, label)]
        pages.append(Page(paper, shapes, bookmark=None if pages else title))
    return pages


def _holds_guide(box: Box) -> bool:
    return any(box.width >= size.width and box.height >= size.height for size in _GUIDE)


def _seams(tiling: Tiling, tile: Tile) -> Iterator[Shape]:
    """Marks in the strips that are cut off or covered. Only a short tick is left on the finished board."""
    kept, printed = tile.kept, tile.printed
    # Each edge is drawn as if it ran along the x axis, with the waste above it.
    edges = (
        (tile.row > 0, True, kept.x, kept.y, 0, kept.width, kept.y - printed.y),
        (tile.column < tiling.columns - 1, False, kept.right, kept.y, 90, kept.height, printed.right - kept.right),
        (tile.row < tiling.rows - 1, False, kept.right, kept.bottom, 180, kept.width, printed.bottom - kept.bottom),
        (tile.column > 0, True, kept.x, kept.bottom, 270, kept.height, kept.x - printed.x),
    )
    for joined, cut, x, y, angle, length, waste in edges:
        if joined:
            yield Group(list(_cut_edge(length, waste) if cut else _glued_edge(length, waste)), x, y, angle)


def _cut_edge(length: float, waste: float) -> Iterator[Shape]:
    yield Rect(Box(-waste, -0.75, length + 2 * waste, 0.75), WHITE)
    yield Rect(Box(-waste, -0.25, length + 2 * waste, 0.25), BLACK)
    for x in _mark_places(length):
        yield from (line(x, -waste, x, 1.2, Stroke(WHITE, 0.5)), line(x, -waste, x, 1.2, CUT))


def _glued_edge(length: float, waste: float) -> Iterator[Shape]:
    """The picture runs on a little past the seam, so that a slight gap does not show."""
    clear = waste - 1.2
    yield Rect(Box(0, -waste, length, clear), WHITE)
    stripes = (
        polygon([(x, -waste), (x + 1, -waste), (x + 1 + clear, -1.2), (x + clear, -1.2)])
        for x in range(0, int(length - clear), 4)
    )
    yield Path(tuple(stripe[0] for stripe in stripes), "#c8c8c8")
    for x in _mark_places(length):
        yield Path(polygon([(x, -0.3), (x - 1.8, -waste), (x + 1.8, -waste)]), BLACK, Stroke(WHITE, 0.2))
        yield from (line(x, -0.3, x, 1.2, Stroke(WHITE, 0.5)), line(x, -1, x, 1.2, CUT))


def _mark_places(length: float) -> tuple[float, float]:
    return length * 0.15, length * 0.85


class _Guide:
    """A small picture of the board with its sheets named, and the steps that join them."""

    def __init__(self, brush: Brush, tiling: Tiling, title: str, box: Box, plan: Plan) -> None:
        self.brush, self.tiling = brush, tiling
        alone = min(box.width, box.height) > 150
        wide = box.width > box.height * 1.3
        room = (
            Size(box.width * 0.55, box.height if alone else min(box.height, 52))
            if wide
            else Size(box.width, box.height * 0.62)
        )
        self.scale = min(room.width / plan.size.width, room.height / plan.size.height)
        small = draw(brush, Plan.within(plan.board, Size(*(side * self.scale for side in plan.size)), False))
        self.map = Box(box.x, box.y, plan.size.width * self.scale, plan.size.height * self.scale)
        x, y = (self.map.right + 6, box.y) if wide else (box.x, self.map.bottom + 6)
        size = 10.0 if alone else 8.0
        shapes: list[Shape] = [small.placed(box.x + (self.map.width - small.size.width) / 2, box.y)]
        finished = Size(*map(round, plan.size))
        about = f"{tiling.sheets} sheets, {tiling.columns} across and {tiling.rows} down, make a board of {finished}."
        paragraphs = [(title, heading(size * 1.5, brush.ink)._replace(align="left"))]
        paragraphs += [(text, Style(size, brush.ink)) for text in (about, *_STEPS)]
        for text, style in paragraphs:
            block = brush.studio.block(text, box.right - x, style, brush.place)
            shapes += block.shapes(x, y)
            y += block.height + size * 0.14
        self.shared = Shared([*shapes, *(shape for tile in tiling.tiles() for shape in self._tile(tile, False))])

    def shapes(self, current: Tile | None = None) -> list[Shape]:
        return [self.shared, *(self._tile(current, True) if current else ())]

    def _tile(self, tile: Tile, current: bool) -> list[Shape]:
        x, y, width, height = (length * self.scale for length in tile.kept)
        box = Box(self.map.x + x, self.map.y + y, width, height)
        side = min(width * 0.9, height * 0.9, 9)
        tag = Box(box.centre[0] - side / 2, box.centre[1] - side / 3, side, side / 1.5)
        fill, mark = (BLACK, WHITE) if current else (WHITE, BLACK)
        return [
            Rect(box, None, Stroke(WHITE, 0.7)),
            Rect(box, None, Stroke(BLACK, 0.25)),
            Path(rounded(tag, side / 6), fill, Stroke(mark, 0.25)),
            *self.brush.words(tile.name, tag.grown(-0.3), heading(side * 1.3, mark)),
        ]
