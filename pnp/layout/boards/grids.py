"""Square and hex grids: a paved floor in light washes, with zones, emblems and what stands on each space."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from pnp.layout.boards.brush import SMALLEST, Brush, banner, small_print, square
from pnp.layout.boards.frame import ground_colour, is_dark
from pnp.layout.boards.plan import Plan
from pnp.layout.figures import Outline, circle, polygon, polyline, rounded
from pnp.layout.shapes import Box, Contour, Path, Shape, Stroke
from pnp.layout.sigil import sigil
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.geometry import Emblem, Feature, Space
from pnp.model.geometry.addresses import Cell, address
from pnp.units import POINT

# A space must be this many millimetres wide to show its own address.
_ADDRESSED = 20


def draw_grid(brush: Brush, plan: Plan) -> Iterator[Shape]:
    board = plan.board
    zones: dict[int, list[Cell]] = {id(mark): [] for mark in board.marks}
    for space in board.grid:
        for mark in space.marks:
            zones[id(mark)].append(space.cell)
    wide = [mark for mark in board.marks if len(zones[id(mark)]) > 1]
    yield from _paving(brush, plan)
    for emblem in board.emblems:
        yield from _mosaic(brush, plan, emblem)
    yield from _lines(brush, plan)
    for mark in wide if not plan.slotted else ():
        weight = max(0.3, plan.side * 0.04)
        dash = (weight * 3, weight * 2.5) if mark.start else ()
        yield Path(plan.edges(zones[id(mark)]), None, Stroke(_hue(brush, plan, mark), weight, dash, round=True))
    for space in board.grid:
        single = [mark for mark in space.marks if len(zones[id(mark)]) == 1]
        yield from _contents(brush, plan, space, single[-1] if single else space.feature)
    for mark in wide:
        yield from _plate(brush, plan, plan.block(str(mark.at)), mark.icon, mark.label, _hue(brush, plan, mark))
    for emblem in board.emblems:
        box = plan.block(emblem.at)
        foot = Box(box.x, box.y + box.height * 0.72, box.width, box.height * 0.2)
        yield from _plate(brush, plan, foot, None, emblem.label, _hue(brush, plan, emblem))
        below = Box(box.x, foot.bottom, box.width, box.bottom - foot.bottom)
        yield from brush.words(emblem.caption, below, small_print(plan.side * 0.6, _hue(brush, plan, emblem)))


def _hue(brush: Brush, plan: Plan, feature: Feature | Emblem) -> str:
    """Its colour, strong enough for a line or a word."""
    colour = brush.colour(feature.colour or plan.board.colour)
    return mix(colour, WHITE, 0.5) if is_dark(brush, plan) else darkened(colour)


def _wash(brush: Brush, plan: Plan, colour: str, share: float) -> str:
    return mix(brush.night, colour, 0.3 + share * 2) if is_dark(brush, plan) else brush.tint(colour, share)


def _stone(plan: Plan, cell: Cell) -> Outline:
    if plan.slotted:
        return rounded(plan.box(cell).grown(-plan.side * 0.06), plan.side * 0.08)
    return polygon(plan.corners(cell))


def _paving(brush: Brush, plan: Plan) -> Iterator[Shape]:
    """Each space is a shade unlike its neighbours, as stones are."""
    stones: dict[str, list[Contour]] = {}
    strength = 1.6 if plan.board.kind == "hex" else 1.0
    for space in plan.board.grid:
        own = next((layer.colour for layer in (*reversed(space.marks), space.feature) if layer.colour), None)
        grain = crc32(address(space.cell).encode()) % 3 * 0.012 + (space.column + space.row) % 2 * 0.03
        share = 0.3 if space.blocked else 0.13 if own else 0.015
        fill = _wash(brush, plan, brush.colour(own or plan.board.colour), share * strength + grain * (not plan.slotted))
        stones.setdefault(fill, []).extend(_stone(plan, space.cell))
    yield from (Path(tuple(contours), fill) for fill, contours in stones.items())


def _lines(brush: Brush, plan: Plan) -> Iterator[Shape]:
    grid, side = plan.board.grid, plan.side
    tone = _hue(brush, plan, Feature())
    joint = Stroke(mix(tone, ground_colour(brush, plan), 0.5), max(0.12, side * 0.01), round=True)
    if plan.slotted:
        outlines = tuple(contour for space in grid for contour in _stone(plan, space.cell))
        yield Path(outlines, None, Stroke(tone, max(0.2, side * 0.015)))
        return
    yield Path(plan.edges((space.cell for space in grid), inner=True), None, joint)
    regions: dict[str, list[Cell]] = {}
    for space in grid:
        if space.feature.colour and not space.feature.start:
            regions.setdefault(_hue(brush, plan, space.feature), []).append(space.cell)
    for colour, cells in regions.items():
        yield Path(plan.edges(cells), None, Stroke(colour, max(0.2, side * 0.022), round=True))
    yield Path(plan.edges(space.cell for space in grid), None, Stroke(tone, max(0.25, side * 0.03), round=True))


def _mosaic(brush: Brush, plan: Plan, emblem: Emblem) -> Iterator[Shape]:
    """An emblem set into the floor, pale enough to play over."""
    box, colour = plan.block(emblem.at), brush.colour(emblem.colour or plan.board.colour)
    (x, y), radius = box.centre, min(box.width, box.height) * 0.47
    ground = _wash(brush, plan, colour, 0.05)
    line = mix(_hue(brush, plan, emblem), ground, 0.5)
    yield Path(circle(x, y, radius * 0.96), ground)
    yield sigil(emblem.label or emblem.at, x, y, radius, line, ground)
    yield Path(circle(x, y, radius * 0.46), _wash(brush, plan, colour, 0.14), Stroke(line, radius / 90))
    yield from brush.icon(emblem.icon, square(x, y, radius * 0.64), mix(line, WHITE, 0.4) if brush.low_ink else line)


def _contents(brush: Brush, plan: Plan, space: Space, feature: Feature) -> Iterator[Shape]:
    side, (x, y) = plan.side, plan.centre(space.cell)
    colour = _hue(brush, plan, feature)
    if feature.start or feature.goal:
        swatch = brush.solid(brush.colour(feature.colour or plan.board.colour), max(0.2, side * 0.03))
        yield swatch.over(circle(x, y, side * 0.42))
        yield Path(circle(x, y, side * 0.37), None, Stroke(swatch.mark, max(0.1, side * 0.012)))
        icon = feature.icon or ("flag-checkered" if feature.goal and not feature.label else None)
        label = feature.label or ("" if icon else str(feature.start))
        yield from brush.badge(icon, label, square(x, y, side * 0.56), swatch.mark)
        return
    if space.blocked and not feature.icon:
        yield _hatching(plan.corners(space.cell, side * 0.12), Stroke(colour, max(0.15, side * 0.02), round=True))
    elif feature.icon or feature.label:
        soft = mix(colour, ground_colour(brush, plan), 0.0 if feature.label or space.blocked else 0.3)
        yield from brush.badge(feature.icon, feature.label, square(x, y, side * 0.7), soft)
    if plan.ruled and side >= _ADDRESSED and not space.blocked and not plan.diagram:
        name = address(space.cell) if plan.board.coordinates == "letters" else f"{space.column + 1},{space.row + 1}"
        style = small_print(SMALLEST, mix(_hue(brush, plan, Feature()), ground_colour(brush, plan), 0.3))
        box = plan.box(space.cell)
        if plan.board.kind == "hex":
            yield brush.line(name, x, box.y + side * 0.07, style)
        else:
            inset = side * (0.1 if plan.slotted else 0.05)
            yield brush.line(name, box.x + inset, box.y + inset + 0.8, style._replace(align="left"))


def _hatching(corners: Sequence[tuple[float, float]], stroke: Stroke) -> Shape:
    """An inner outline and its diagonals: the sign for no entry, which needs no colour."""
    half = len(corners) // 2
    diagonals = (polyline([corners[n], corners[n + half]])[0] for n in range(half))
    return Path((*polygon(corners), *diagonals), None, stroke)


def _plate(brush: Brush, plan: Plan, area: Box, icon: str | None, label: str, colour: str) -> Iterator[Shape]:
    """An icon and a name on a pale plate in the middle of `area`."""
    height = min(max(plan.side * 0.5, 3.6), area.height)
    (x, y), style = area.centre, banner(max(SMALLEST, height * 0.5 / POINT), colour)
    lead = height if icon else 0.0
    width = min(brush.studio.width(label, style) + lead + height, area.width * 0.96)
    plate = Box(x - width / 2, y - height / 2, width, height)
    words = brush.words(label, Box(plate.x + lead + height * 0.4, plate.y, width - lead - height * 0.8, height), style)
    if not words:
        yield from brush.icon(icon, square(x, y, min(area.width, area.height, plan.side * 2) * 0.7), colour)
        return
    yield Path(rounded(plate, height / 2), brush.night if is_dark(brush, plan) else WHITE, Stroke(colour, height / 24))
    yield from [*brush.icon(icon, square(plate.x + height * 0.8, y, height * 0.7), colour), *words]
