"""A track: tiles on a ribbon, arrows along the routes, and emblems in the gaps."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pnp.components.boards.design import BoardBrush
from pnp.components.boards.frame import ground_colour, is_dark
from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import Brush, Swatch, banner, deepened, heading, is_pale, small_print, square
from pnp.draw.figures import arc, circle, polygon, polyline, rounded
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Group, Path, Shape, Stroke
from pnp.draw.sigil import sigil
from pnp.model.colour import WHITE, mix, with_alpha
from pnp.model.geometry import Emblem, Feature, Space
from pnp.units import POINT


def draw_track(brush: BoardBrush, plan: BoardPlan) -> Iterator[Shape]:
    grid = plan.board.grid
    for emblem in plan.board.emblems:
        yield from brush.dress_emblem(plan, emblem) or _emblem(brush, plan, emblem)
    filled = brush.spaces == "filled"
    haloed = len(grid.goals) == 1 and filled and not (plan.board.art or look_of(grid.goals[0]).template)
    for goal in grid.goals if haloed else ():
        colour = brush.colour(look_of(goal).colour, "highlight")
        halo = mix(colour if is_dark(brush, plan) else deepened(colour), ground_colour(brush, plan), 0.35)
        yield sigil(goal.name, *plan.centre(goal.cell), plan.side * 1.32, halo, ground_colour(brush, plan))
    if filled:
        yield from _ribbon(brush, plan)
    for space in sorted(grid, key=lambda space: space.goal):
        look, outline = look_of(space), _outline(plan, space)
        dress = brush.dress_space(plan, space, [space.feature, *space.marks], outline)
        if look.template or brush.spaces == "hidden":
            yield from dress
        else:
            yield from (_goal if space.goal else _tile)(brush, plan, space, dress)
    if brush.spaces != "hidden":
        yield from _arrows(brush, plan)


def _outline(plan: BoardPlan, space: Space) -> Outline:
    if space.goal:
        return circle(*plan.centre(space.cell), _goal_radius(plan))
    return rounded(plan.box(space.cell).grown(-plan.side * 0.055), plan.side * 0.14)


def _goal_radius(plan: BoardPlan) -> float:
    return plan.side * (0.62 if len(plan.board.grid.goals) == 1 else 0.5)


def look_of(space: Space) -> Feature:
    """The colour, icon, label and template of a space, each from the topmost layer that has one."""
    layers = [*reversed(space.marks), space.feature]
    return Feature(
        label=next((layer.label for layer in layers if layer.label), ""),
        icon=next((layer.icon for layer in layers if layer.icon), None),
        colour=next((layer.colour for layer in layers if layer.colour), None),
        template=next((layer.template for layer in layers if layer.template or layer.art), None),
    )


def _emblem(brush: Brush, plan: BoardPlan, emblem: Emblem) -> Iterator[Shape]:
    box, colour, dark = plan.block(emblem.at), brush.colour(emblem.colour), is_dark(brush, plan)
    (x, y), radius = box.centre, min(box.width, box.height) * 0.44
    ground = mix(brush.night, colour, 0.3) if dark else brush.tint(colour, 0.12)
    yield Path(circle(x, y, radius * 0.97), ground)
    yield from brush.medallion(emblem.label, emblem.icon, x, y, radius, colour, ground)
    if not plan.shows_name(emblem):
        return
    plate = Box(x - radius * 0.8, y + radius * 0.5, radius * 1.6, radius * 0.34)
    swatch = brush.solid(colour, radius / 90)
    words = brush.words(emblem.label, plate.grown(-radius * 0.03), banner(radius * 0.125 / POINT, swatch.mark))
    if words:
        yield Path(rounded(plate, radius * 0.1), swatch.fill, Stroke(mix(colour, WHITE, 0.5), radius / 80))
        yield from words
    below = Box(box.x, plate.bottom, box.width, box.bottom - plate.bottom)
    yield from brush.words(emblem.caption, below, small_print(radius * 0.1 / POINT, WHITE if dark else brush.ink))


def _ribbon(brush: Brush, plan: BoardPlan) -> Iterator[Shape]:
    grid, colour = plan.board.grid, brush.colour(plan.board.colour)
    links = tuple(
        contour
        for space in grid
        for other in grid.neighbours(space)
        if space.cell < other.cell
        for contour in polyline([plan.centre(space.cell), plan.centre(other.cell)])
    )
    if brush.low_ink:
        bands = [(deepened(colour), 0.52), (WHITE, 0.5)]
    elif is_dark(brush, plan):
        bands = [(mix(colour, WHITE, 0.35), 0.56), (brush.night, 0.52)]
    else:
        bands = [(deepened(colour), 0.5)]
    for fill, share in bands if links else ():
        yield Path(links, None, Stroke(fill, plan.side * share, round=True))


def _tile(brush: BoardBrush, plan: BoardPlan, space: Space, art: Sequence[Shape]) -> Iterator[Shape]:
    look, side, tone = look_of(space), plan.side, brush.colour(plan.board.colour)
    box = plan.box(space.cell).grown(-side * 0.055)
    outline, (x, y) = _outline(plan, space), box.centre
    start = next((n for n, spaces in enumerate(plan.board.grid.starts, 1) if space in spaces), None)
    if look.colour or space.blocked:
        colour = brush.colour(look.colour, "grey")
        swatch = brush.solid(colour, side * (0.015 if is_pale(colour) else 0.035))
        swatch = swatch._replace(edge=swatch.edge or Stroke(mix(colour, WHITE, 0.55), side * 0.022))
    else:
        colour = deepened(tone)
        fill = WHITE if brush.low_ink else brush.colour("paper")
        swatch = Swatch(fill, Stroke(mix(tone, WHITE, 0.35), max(0.15, side * 0.012)), colour)
    if brush.spaces == "filled" or art or look.colour or look.icon or look.label:
        yield from _ground(outline, swatch, art)
    elif brush.spaces == "outlined":
        yield Path(outline, with_alpha(swatch.fill, 0.3), Stroke(colour, max(0.2, side * 0.02)))
    if start:
        yield from _start(brush, box, look, start, colour, swatch)
    elif look.icon or look.label:
        inner = box.grown(-side * 0.13)
        if look.icon and not look.label:
            yield Path(circle(x, y, side * 0.31), None, Stroke(mix(swatch.fill, swatch.mark, 0.4), side * 0.012))
            inner = square(x, y, side * 0.5)
        yield from brush.badge(look.icon, look.label, inner, swatch.mark)
    elif brush.spaces == "filled" and not art:
        fine = Stroke(mix(swatch.fill, swatch.mark, 0.2), side * 0.018, round=True)
        turn = 67 * space.column + 131 * space.row
        rings = (arc(x, y, side * 0.09 * ring, turn + 110 * ring, 250) for ring in (1, 2, 3))
        yield Path(tuple(contour for ring in rings for contour in ring), None, fine)


def _ground(outline: Outline, swatch: Swatch, art: Sequence[Shape]) -> list[Shape]:
    return [swatch.over(outline), *art, Path(outline, None, swatch.edge)] if art else [swatch.over(outline)]


def _start(brush: Brush, box: Box, look: Feature, seat: int, colour: str, swatch: Swatch) -> Iterator[Shape]:
    """A pale panel, so that a start stands out from the other spaces of its colour."""
    side, mark = min(box.width, box.height), deepened(colour)
    head = Box(box.x + side * 0.1, box.y + side * 0.03, box.width - side * 0.2, side * 0.16)
    start = brush.studio.game.words("Start")
    word = brush.fitted(start, head, banner(side * 0.115 / POINT, swatch.mark)) if side > 16 else None
    panel = box.grown(-side * 0.07)
    if word:
        panel = Box(panel.x, head.bottom, panel.width, panel.bottom - head.bottom)
    yield Path(rounded(panel, side * 0.1), WHITE, Stroke(mark, side * 0.012) if brush.low_ink else None)
    yield from word or ()
    yield from brush.badge(look.icon, look.label or ("" if look.icon else str(seat)), panel.grown(-side * 0.04), mark)


def _goal(brush: BoardBrush, plan: BoardPlan, space: Space, art: Sequence[Shape]) -> Iterator[Shape]:
    look, (x, y), radius = look_of(space), plan.centre(space.cell), _goal_radius(plan)
    swatch = brush.solid(brush.colour(look.colour, "highlight"), radius / 18)
    edged = swatch._replace(edge=swatch.edge or Stroke(brush.night, radius / 18))
    yield from _ground(circle(x, y, radius), edged, art)
    yield Path(circle(x, y, radius * 0.88), None, Stroke(swatch.mark, radius / 70))
    words = brush.words(
        look.label, Box(x - radius * 0.62, y, radius * 1.24, radius * 0.62), heading(radius * 0.72, swatch.mark)
    )
    picture = square(x, y - radius * 0.38, radius * 0.72) if words else square(x, y, radius * 1.15)
    yield from [*brush.icon(look.icon or (None if art else "flag-checkered"), picture, swatch.mark), *words]


def _arrows(brush: Brush, plan: BoardPlan) -> Iterator[Shape]:
    """One on each step of the routes. A step that only one of several seats takes is in that seat's colour."""
    routes, side = plan.board.grid.routes, min(max(plan.side, 14), plan.side * 1.7)
    takers: dict[tuple[Space, Space], list[Space]] = {}
    for route in routes:
        for step in dict.fromkeys(pairwise(route)):
            takers.setdefault(step, []).append(route[0])
    head = polygon([(-side * 0.06, -side * 0.115), (side * 0.095, 0), (-side * 0.06, side * 0.115)])
    usual = brush.colour("highlight") if not brush.low_ink else deepened(brush.colour(plan.board.colour))
    for (here, there), starts in takers.items():
        if (there, here) in takers:
            continue
        own = look_of(starts[0]).colour if len(starts) == 1 and len(routes) > 1 else None
        edge = WHITE if own or brush.low_ink else brush.night
        (x, y), (far_x, far_y) = plan.centre(here.cell), plan.centre(there.cell)
        share = 0.4 if there.goal else 0.5
        arrow = Path(head, brush.colour(own) if own else usual, Stroke(edge, side * 0.02, round=True))
        angle = math.degrees(math.atan2(far_y - y, far_x - x))
        yield Group([arrow], x + (far_x - x) * share, y + (far_y - y) * share, angle, 1.25 if own else 1.0)
