"""A whole board, as a face to print or as a diagram with a key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pnp.components.boards.design import BoardBrush, is_dressed
from pnp.components.boards.frame import backdrop, frame, frame_colour
from pnp.components.boards.grids import draw_grid
from pnp.components.boards.maps import draw_map
from pnp.components.boards.plan import BoardPlan
from pnp.components.boards.table import draw_table
from pnp.components.boards.track import draw_track
from pnp.components.brush import deepened, is_pale, square
from pnp.diagnostics import NOWHERE, Cause, Report, fault, suggest
from pnp.draw.figures import circle, rounded
from pnp.draw.shapes import Face, Group, Path, Shape, Stroke, line
from pnp.draw.text.style import Style
from pnp.model.board import Board
from pnp.model.geometry import Feature
from pnp.units import Size

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

_DRAW = {"track": draw_track, "square": draw_grid, "hex": draw_grid, "open": draw_table}
_KEY_ROW = 5.2
_KEY_SIGN = 4.0
_KEY_ENTRIES = 24


def find_board(studio: Studio, board_id: str) -> Board:
    boards = studio.game.boards
    if board_id not in boards:
        raise fault(
            "unknown-name",
            f'there is no board "{board_id}"',
            NOWHERE,
            suggest(board_id, boards),
            Cause("entry", board_id, "boards"),
        )
    return boards[board_id]


def draw(brush: BoardBrush, plan: BoardPlan) -> Face:
    board, (under, over, drawn_by) = plan.board, brush.layers(plan)
    if board.is_map:  # Its frame lies within its size, and must not hide a site near the edge.
        middle = [*frame(brush, plan), *draw_map(brush, plan)]
    else:
        middle = [Group(list(_DRAW[board.kind](brush, plan)), clip=plan.inside), *frame(brush, plan)]
    brush.check_variables()
    edge = frame_colour(brush, plan) if board.framed and not over else None
    return Face(plan.size, [*backdrop(brush, plan, under), *middle, *over], edge, drawn_by=drawn_by)


def board_face(studio: Studio, board_id: str) -> Face:
    """The board at true size. It is drawn once for a studio, but its faults are reported to every caller."""
    if board_id not in studio.boards:
        plan, found = BoardPlan(find_board(studio, board_id)), Report()
        try:
            studio.boards[board_id] = draw(BoardBrush(studio.reporting_to(found), board_id), plan), found
        finally:
            studio.report.extend(found)
    face, found = studio.boards[board_id]
    studio.report.extend(found)
    return face


def board_diagram(studio: Studio, board_id: str, width: float, max_height: float) -> Face:
    """The board redrawn to read at a small size, over a key to its named features."""
    board, brush = find_board(studio, board_id), BoardBrush(studio, board_id, reduced=True)
    rows = _key_rows(brush, board, width)
    # Narrower rows, while they are no more in number, leave no entry alone on the last.
    evener = (_key_rows(brush, board, width * share) for share in ((0.6, 0.7, 0.8, 0.9) if len(rows) > 1 else ()))
    rows = next((option for option in evener if _tally(option) == _tally(rows)), rows)
    if (len(rows) + 0.3) * _KEY_ROW > max_height / 3:
        rows = []
    below = (len(rows) + 0.3) * _KEY_ROW if rows else 0.0
    face = draw(brush, BoardPlan.within(board, Size(width, max_height - below), diagram=True))
    width = max([face.size.width, *(used for used, _ in rows)])
    shapes: list[Shape] = [face.placed((width - face.size.width) / 2)]
    for number, (used, row) in enumerate(rows):
        shapes.append(Group(row, (width - used) / 2, face.size.height + (number + 0.85) * _KEY_ROW))
    return Face(Size(width, face.size.height + below), shapes)


def _tally(rows: list[tuple[float, list[Shape]]]) -> tuple[int, int]:
    return len(rows), sum(len(row) for _, row in rows)


def _key_rows(brush: BoardBrush, board: Board, width: float) -> list[tuple[float, list[Shape]]]:
    """Each row's width and shapes. A feature whose label already gives its name on an open table is left out."""
    used = {space.symbol for space in board.grid} if board.legend else set()
    routes = [Feature(route.name, colour=route.colour) for route in board.network.routes] if board.is_map else []
    named: dict[str, Feature] = {}
    for feature in (*(entry for symbol, entry in board.legend.items() if symbol in used), *board.marks, *routes):
        if feature.name and not (board.kind == "open" and feature.label == feature.name):
            named.setdefault(feature.name, feature)
    style = Style(7, brush.ink)
    rows: list[tuple[float, list[Shape]]] = []
    for name, feature in list(named.items())[:_KEY_ENTRIES]:
        text = name[:1].upper() + name[1:]
        needed = _KEY_SIGN + 1.2 + brush.studio.width(text, style)
        if needed > width:
            continue
        before, row = rows.pop() if rows and rows[-1][0] + 3.5 + needed <= width else (-3.5, [])
        x = before + 3.5
        row += [*_sign(brush, board, feature, x + _KEY_SIGN / 2), brush.line(text, x + _KEY_SIGN + 1.2, 0, style)]
        rows.append((x + needed, row))
    return rows


def _sign(brush: BoardBrush, board: Board, feature: Feature, x: float) -> list[Shape]:
    colour = brush.colour(feature.colour or ("grey" if feature.blocked and board.kind == "open" else board.colour))
    box, strong = square(x, 0, _KEY_SIGN), deepened(colour)
    if board.is_map:
        return [line(box.x + 0.5, 0, box.right - 0.5, 0, Stroke(strong, 1, round=True))]
    if is_dressed(feature):
        outline, true = rounded(box, 0.5), BoardPlan(board).side
        picture = brush.dress(BoardPlan(board, _KEY_SIGN / true), feature, box, outline)
        icon = brush.icon(None if feature.template else feature.icon, box.grown(-0.5), strong)
        return [*picture, Path(outline, None, Stroke(strong, 0.2)), *icon]
    if feature.start or feature.goal or (board.kind == "track" and feature.colour):
        swatch = brush.solid(colour, 0.25)
        outline = circle(x, 0, _KEY_SIGN / 2) if feature.start or feature.goal else rounded(box, 0.7)
        number = "" if feature.icon or feature.label else str(feature.start or "")
        return [swatch.over(outline), *brush.badge(feature.icon, number, box.grown(-0.35), swatch.mark)]
    wash = brush.tint(colour, 1 if is_pale(colour) else 0.35 if feature.blocked else 0.16 if feature.colour else 0.03)
    return [Path(rounded(box, 0.5), wash, Stroke(strong, 0.2)), *brush.icon(feature.icon, box.grown(-0.5), strong)]
