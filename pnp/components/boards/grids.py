"""Square and hex grids: a paved floor in light washes, with zones, emblems and what stands on each space."""

from collections import Counter
from collections.abc import Iterator, Sequence
from zlib import crc32

from pnp.components.boards.design import BoardBrush, is_dressed
from pnp.components.boards.frame import ground_colour, is_dark
from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import Brush, banner, deepened, is_pale, small_print, square
from pnp.draw.figures import circle, polar, polygon, polyline, rounded
from pnp.draw.geometry import Box, Contour, Outline, Point, bounds
from pnp.draw.shapes import Group, Path, Shape, Stroke
from pnp.draw.sigil import HUB, sigil
from pnp.draw.source import UNCHECKED, Source
from pnp.draw.text.style import SMALLEST
from pnp.model.colour import WHITE, mix
from pnp.model.geometry import Emblem, Feature, Mark, Space
from pnp.model.geometry.addresses import Cell, address
from pnp.units import POINT

# A space must be this many millimetres wide to show its own address, and this many to show its paving in detail.
_ADDRESSED = 20
_DETAILED = 9
# A start zone of up to this many spaces has a mark on each, and its name beside it.
_FEW = 8
_GLAZE = 0.6
_HALO = "#ffffff80"


def draw_grid(brush: BoardBrush, plan: BoardPlan) -> Iterator[Shape]:
    board = plan.board
    zones: dict[Mark, list[Cell]] = {mark: [] for mark in board.marks}
    for space in board.grid:
        for mark in space.marks:
            zones[mark].append(space.cell)
    wide = [mark for mark in zones if len(zones[mark]) > 1]
    dotted = {mark for mark in wide if mark.start and len(zones[mark]) <= _FEW}
    own = {space: [mark for mark in space.marks if len(zones[mark]) == 1 or mark in dotted] for space in board.grid}
    lined = brush.spaces in ("filled", "outlined")
    yield from _floor(brush, plan)
    for space in board.grid:
        if any(map(is_dressed, layers := [space.feature, *own[space]])):
            yield from brush.dress_space(plan, space, layers, _stone(plan, space.cell))
    for mark in (mark for mark in wide if mark not in dotted and is_dressed(mark)):
        outline = tuple(contour for cell in zones[mark] for contour in polygon(plan.corners(cell)))
        yield from brush.dress(plan, mark, bounds(outline), outline)
    for emblem in board.emblems:
        yield from brush.dress_emblem(plan, emblem) or _mosaic(brush, plan, emblem)
    if lined:
        yield from _lines(brush, plan)
    for mark in wide if lined and not plan.slotted else ():
        weight = max(0.3, plan.side * 0.04)
        dash = (weight * 3, weight * 2.5) if mark.start and mark not in dotted else ()
        yield Path(plan.edges(zones[mark]), None, Stroke(_hue(brush, plan, mark), weight, dash, round=True))
    for space in board.grid if brush.spaces != "hidden" else ():
        feature = own[space][-1] if own[space] else space.feature
        if not feature.template:
            yield from _contents(brush, plan, space, feature, "" if feature in dotted else feature.label)
    for mark in (mark for mark in wide if brush.spaces != "hidden" and not mark.template):
        area, hue = plan.block(str(mark.at)), _hue(brush, plan, mark)
        if mark not in dotted:
            yield from _plate(brush, plan, area, mark.icon, mark.label, hue)
        else:
            yield from _plate(brush, plan, _beside(plan, area), None, mark.label, hue)
    for emblem in (emblem for emblem in board.emblems if plan.shows_name(emblem) and not emblem.template):
        box = plan.block(emblem.at)
        foot = Box(box.x, box.y + box.height * 0.75, box.width, box.height * 0.2)
        yield from _plate(brush, plan, foot, None, emblem.label, _hue(brush, plan, emblem), emblem.caption)


def _beside(plan: BoardPlan, zone: Box) -> Box:
    """A strip next to a small zone, on the side away from the board's edge."""
    field, height = plan.field, max(plan.side, 4.4)
    width = min(field.width, max(zone.width, 40))
    x = min(max(zone.centre[0] - width / 2, field.x), field.right - width)
    return Box(x, zone.bottom if zone.centre[1] <= field.centre[1] else zone.y - height, width, height)


def _hue(brush: Brush, plan: BoardPlan, feature: Feature | Emblem) -> str:
    """Its colour, strong enough for a line or a word."""
    colour = brush.colour(feature.colour or plan.board.colour)
    return mix(colour, WHITE, 0.5) if is_dark(brush, plan) else deepened(colour)


def _wash(brush: Brush, plan: BoardPlan, colour: str, share: float) -> str:
    return mix(brush.night, deepened(colour), 0.3 + share * 2) if is_dark(brush, plan) else brush.tint(colour, share)


def _own_colour(space: Space) -> str | None:
    return next((layer.colour for layer in (*reversed(space.marks), space.feature) if layer.colour), None)


def _stone(plan: BoardPlan, cell: Cell) -> Outline:
    if plan.slotted:
        return rounded(plan.box(cell).grown(-plan.side * 0.06), plan.side * 0.08)
    return polygon(plan.corners(cell))


def _floor(brush: BoardBrush, plan: BoardPlan) -> Iterator[Shape]:
    """Where spaces are only outlined, those with a meaning are glazed, so that their icons read on any art."""
    grid = plan.board.grid
    if brush.spaces == "filled":
        yield from _paving(brush, plan, grid.spaces)
        if plan.side >= _DETAILED and not plan.slotted:
            yield from _carving(brush, plan)
    elif brush.spaces == "outlined" and not brush.low_ink:
        marked = [space for space in grid if _own_colour(space) or space.blocked or space.feature.icon]
        yield Group(list(_paving(brush, plan, marked)), opacity=_GLAZE)


def _paving(brush: Brush, plan: BoardPlan, spaces: Sequence[Space]) -> Iterator[Shape]:
    """A strong colour is thinned and a pale one laid as it is. Each stone is a shade unlike its neighbours."""
    stones: dict[str, list[Contour]] = {}
    for space in spaces:
        own = _own_colour(space)
        colour = brush.colour(own or plan.board.colour)
        grain = crc32(address(space.cell).encode()) % 3 * 0.012 + (space.column + space.row) % 2 * 0.035
        grain *= not plan.slotted
        if own and is_pale(colour) and not (brush.low_ink or is_dark(brush, plan)):
            fill = mix(mix(colour, WHITE, 0.15), deepened(colour), grain * 1.3)
        else:
            share = 0.3 if space.blocked else 0.015 if not own else 0.2 if plan.board.kind == "hex" else 0.12
            fill = _wash(brush, plan, colour, share + grain)
        stones.setdefault(fill, []).extend(_stone(plan, space.cell))
    yield from (Path(tuple(contours), fill) for fill, contours in stones.items())


def _carving(brush: Brush, plan: BoardPlan) -> Iterator[Shape]:
    """A bevel round each stone, and an inlay where four stones meet."""
    grid, side = plan.board.grid, plan.side
    if not brush.low_ink:
        bevels = tuple(polygon(plan.corners(space.cell, side * 0.035))[0] for space in grid)
        yield Path(bevels, None, Stroke(brush.night if is_dark(brush, plan) else WHITE, side * 0.022, round=True))
    if plan.board.kind == "hex":
        return
    meetings = Counter((s.column + a, s.row + b, s.feature.colour) for s in grid for a in (0, 1) for b in (0, 1))
    inlays: dict[str | None, list[Contour]] = {}
    for (column, row, colour), stones in meetings.items():
        if stones == 4:
            reach = side * (0.11 if colour else 0.06) * (0.6 if brush.low_ink else 1)
            inlays.setdefault(colour, []).extend(
                polygon(polar(*plan.point(column, row), reach, 90 * n) for n in range(4))
            )
    for colour, contours in inlays.items():
        yield Path(tuple(contours), mix(_hue(brush, plan, Feature(colour=colour)), ground_colour(brush, plan), 0.5))


def _lines(brush: Brush, plan: BoardPlan) -> Iterator[Shape]:
    grid, side, ground = plan.board.grid, plan.side, ground_colour(brush, plan)
    tone = _hue(brush, plan, Feature())
    if plan.slotted:
        outlines = tuple(contour for space in grid for contour in _stone(plan, space.cell))
        keylines = tuple(rounded(plan.box(space.cell).grown(-side * 0.12), side * 0.04)[0] for space in grid)
        yield Path(outlines, None, Stroke(tone, max(0.2, side * 0.015)))
        yield Path(keylines, None, Stroke(mix(tone, ground, 0.6), max(0.1, side * 0.006)))
        return
    regions: dict[str, list[Cell]] = {tone: []}
    for space in grid:
        regions.setdefault(_hue(brush, plan, space.feature), []).append(space.cell)
    for colour, cells in regions.items():
        joint = Stroke(mix(colour, ground, 0.45), max(0.1, side * 0.01), round=True)
        if plan.board.art and not brush.low_ink:  # A dark line in a pale one shows on any picture.
            yield Path(plan.edges(cells, inner=True), None, joint._replace(colour=_HALO, width=joint.width * 3))
            joint = joint._replace(colour=colour)
        yield Path(plan.edges(cells, inner=True), None, joint)
    borders = {colour: plan.edges(cells) for colour, cells in regions.items() if colour != tone}
    kerb = side >= _DETAILED and plan.board.kind == "square"
    for colour, border in borders.items():
        yield Path(border, None, Stroke(colour, max(0.25, side * (0.075 if kerb else 0.025)), round=True))
    for colour, border in borders.items() if kerb else ():
        yield Path(border, None, Stroke(_wash(brush, plan, colour, 0.25), side * 0.04, round=True))
    yield Path(plan.edges(space.cell for space in grid), None, Stroke(tone, max(0.25, side * 0.03), round=True))


def _mosaic(brush: Brush, plan: BoardPlan, emblem: Emblem) -> Iterator[Shape]:
    """An emblem set into the floor, pale enough to play over."""
    box, hue = plan.block(emblem.at), _hue(brush, plan, emblem)
    (x, y), radius = box.centre, min(box.width, box.height) * 0.48
    ground = _wash(brush, plan, hue, 0.1)
    line = mix(hue, ground, 0.4 if brush.low_ink else 0.25)
    rays = tuple(
        polygon(
            [
                polar(x, y, radius * HUB, n * 15 - 5),
                polar(x, y, radius * 0.87, n * 15),
                polar(x, y, radius * HUB, n * 15 + 5),
            ]
        )[0]
        for n in range(24)
    )
    yield Path(circle(x, y, radius * 0.92), ground)
    yield Path(rays, _wash(brush, plan, hue, 0.2))
    yield sigil(emblem.label or emblem.at, x, y, radius, line, _wash(brush, plan, hue, 0.02))
    yield Path(circle(x, y, radius * 0.48), _wash(brush, plan, hue, 0.02), Stroke(line, radius / 50))
    yield from brush.icon(emblem.icon, square(x, y, radius * 0.68), mix(line, WHITE, 0.3) if brush.low_ink else line)


def _contents(brush: Brush, plan: BoardPlan, space: Space, feature: Feature, label: str) -> Iterator[Shape]:
    side, (x, y) = plan.side, plan.centre(space.cell)
    colour, ground = _hue(brush, plan, feature), ground_colour(brush, plan)
    side *= 0.85 if plan.slotted else 1
    if feature.start or feature.goal:
        swatch = brush.solid(brush.colour(feature.colour or plan.board.colour), max(0.2, side * 0.03))
        yield swatch.over(circle(x, y, side * 0.42))
        if side >= _DETAILED:
            yield Path(circle(x, y, side * 0.37), None, Stroke(swatch.mark, side * 0.012))
        icon = feature.icon or ("flag-checkered" if feature.goal and not label else None)
        inner = square(x, y, side * (0.56 if label or side >= _DETAILED else 0.72))
        yield from brush.badge(icon, label or ("" if icon else str(feature.start)), inner, swatch.mark)
        return
    if space.blocked and not (feature.icon or feature.art):
        yield _hatching(plan.corners(space.cell, side * 0.12), Stroke(colour, max(0.15, side * 0.02), round=True))
    elif feature.icon or label:
        soft = mix(colour, ground, 0.45 if brush.low_ink and not label else 0.0 if label or space.blocked else 0.15)
        yield from brush.badge(feature.icon, label, square(x, y, side * (0.7 if label else 0.74)), soft)
    if plan.ruled and side >= _ADDRESSED and not space.blocked and not plan.diagram:
        name = address(space.cell) if plan.board.coordinates == "letters" else f"{space.column + 1},{space.row + 1}"
        style = small_print(SMALLEST, mix(_hue(brush, plan, space.feature), ground, 0.15))
        pointed = plan.board.kind == "hex" and not plan.board.flat_top
        top = plan.box(space.cell).y + side * (0.06 if pointed else 0.14 if plan.slotted else 0.11)
        yield Group([brush.line(name, x, top, style)], source=Source(UNCHECKED))


def _hatching(corners: Sequence[Point], stroke: Stroke) -> Shape:
    """An inner outline and its diagonals: the sign for no entry, which needs no colour."""
    half = len(corners) // 2
    diagonals = (polyline([corners[n], corners[n + half]])[0] for n in range(half))
    return Path((*polygon(corners), *diagonals), None, stroke)


def _plate(
    brush: Brush, plan: BoardPlan, area: Box, icon: str | None, label: str, colour: str, caption: str = ""
) -> Iterator[Shape]:
    """An icon and a name on a pale plate in the middle of `area`."""
    line = min(max(plan.side * 0.5, 3.4), max(area.height, 3.4))
    (x, y), style = area.centre, banner(max(SMALLEST, line * 0.5 / POINT), colour)
    note = small_print(style.size * 0.62, colour)._replace(italic=True)
    extra = line * 0.4 if caption and note.size >= SMALLEST else 0.0
    lead = line if icon else 0.0
    widest = max(brush.studio.width(label, style), brush.studio.width(caption, note) if extra else 0)
    width = min(widest + lead + line, area.width * 0.98)
    plate = Box(x - width / 2, y - (line + extra) / 2, width, line + extra)
    text = Box(plate.x + lead + line * 0.4, plate.y, width - lead - line * 0.8, line)
    words = brush.words(label, text, style)
    if not words:
        yield from brush.icon(icon, square(x, y, min(area.width, area.height, plan.side * 2) * 0.7), colour)
        return
    yield Path(rounded(plate, line / 2), brush.night if is_dark(brush, plan) else WHITE, Stroke(colour, line / 24))
    yield from [*brush.icon(icon, square(plate.x + line * 0.8, y, line * 0.7), colour), *words]
    if extra:
        yield from brush.words(caption, text._replace(y=text.bottom - line * 0.2, height=extra), note)
