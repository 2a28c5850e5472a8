"""An open table: guide lines, zones, terrain and marks."""

from collections.abc import Iterator

from pnp.components.boards.design import BoardBrush, is_dressed
from pnp.components.boards.frame import ground_colour, is_dark, scale_step
from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import Brush, heading, square
from pnp.draw.figures import circle, polyline, rounded
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Path, Shape, Stroke
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.geometry import Mark, Spot

# However small the scale, a mark is drawn this many millimetres across, so that its icon reads.
_LEAST = 5.0


def draw_table(brush: BoardBrush, plan: BoardPlan) -> Iterator[Shape]:
    table, ground = plan.board.surface, ground_colour(brush, plan)
    marked = [(spot, spot.mark) for spot in table.spots if spot.mark]
    if brush.spaces == "hidden":
        marked = [(spot, mark) for spot, mark in marked if is_dressed(mark)]
    lined = brush.spaces in ("filled", "outlined")
    zones = [(spot, mark) for spot, mark in marked if _is_zone(plan, spot, mark)]
    for spot, mark in sorted(zones, key=lambda pair: -pair[0].width * pair[0].depth):
        colour, weight = brush.colour(mark.colour or plan.board.colour), max(0.3, plan.side * 0.04)
        fill = mix(ground, colour, 0.1) if brush.spaces == "filled" and not brush.low_ink else None
        box = _bounds(plan, spot, 0)
        yield from brush.dress(plan, mark, box, _outline(box, spot), mark.name)
        if lined and not mark.template:
            dashes = Stroke(colour, weight, (weight * 4, weight * 3))
            yield Path(_outline(box, spot), None if mark.art else fill, dashes)
    step = scale_step(plan)
    lines = [(plan.point(n, 0), plan.point(n, table.depth)) for n in range(step, int(table.width - 0.01) + 1, step)]
    lines += [(plan.point(0, n), plan.point(table.width, n)) for n in range(step, int(table.depth - 0.01) + 1, step)]
    guide = Stroke(mix(ground, brush.colour(plan.board.colour), 0.3), 0.15)
    if lined:
        yield Path(tuple(polyline(ends)[0] for ends in lines), None, guide)
    things = [pair for pair in marked if not _is_zone(plan, *pair)]
    for spot, mark in things:
        yield from _thing(brush, plan, spot, mark)
    for spot, mark in marked:
        if not mark.template:
            yield from _label(brush, plan, spot, mark)


def _is_zone(plan: BoardPlan, spot: Spot, mark: Mark) -> bool:
    """Open ground that is large beside the table is an area; the rest are things that stand on it."""
    table = plan.board.surface
    return not mark.blocked and max(spot.width, spot.depth) > max(table.width, table.depth) / 8


def _bounds(plan: BoardPlan, spot: Spot, least: float) -> Box:
    """Kept on the table, though it be drawn larger than life."""
    (x, y), field = plan.point(*spot.at), plan.field
    width, depth = max(spot.width * plan.side, least), max(spot.depth * plan.side, least)
    x, y = x - width / 2, y - depth / 2
    if least:
        x, y = min(max(x, field.x), field.right - width), min(max(y, field.y), field.bottom - depth)
    return Box(x, y, width, depth)


def _drawn(plan: BoardPlan, spot: Spot, mark: Mark) -> Box:
    plain = mark.blocked and not mark.goal and spot.width
    return _bounds(plan, spot, 0 if plain else _LEAST if spot.width else max(_LEAST, 20 * plan.scale))


def _outline(box: Box, spot: Spot) -> Outline:
    return circle(*box.centre, box.width / 2) if spot.round else rounded(box, min(box.width, box.height) / 8)


def _thing(brush: BoardBrush, plan: BoardPlan, spot: Spot, mark: Mark) -> Iterator[Shape]:
    box = _drawn(plan, spot, mark)
    side, terrain = min(box.width, box.height), mark.blocked and not mark.goal
    colour = brush.colour(mark.colour or ("grey" if terrain else plan.board.colour))
    if is_dressed(mark):
        yield from brush.dress(plan, mark, box, _outline(box, spot), mark.name)
        yield from brush.icon(None if mark.template else mark.icon, square(*box.centre, side * 0.7), darkened(colour))
        return
    if not brush.low_ink:
        shadow = box._replace(x=box.x + side * 0.09, y=box.y + side * 0.11)
        yield Path(_outline(shadow, spot), mix(ground_colour(brush, plan), brush.night, 0.22))
    if terrain:
        yield Path(_outline(box, spot), brush.tint(colour, 0.4), Stroke(darkened(colour), max(0.25, side / 30)))
        yield from brush.icon(mark.icon if side >= 2.5 else None, square(*box.centre, side * 0.7), darkened(colour, 7))
        return
    swatch = brush.solid(colour, max(0.25, side / 30))
    yield swatch.over(_outline(box, spot))
    icon = mark.icon or ("flag-checkered" if mark.goal else None)
    inner = square(*box.centre, side * 0.82)
    if _is_lettered(mark):
        yield from brush.words(mark.label, inner, heading(side * 1.3, swatch.mark))
    else:
        yield from brush.badge(icon, "" if icon else str(mark.start or ""), inner, swatch.mark)


def _is_lettered(mark: Mark) -> bool:
    """A label of a letter or two stands in for an icon."""
    return 0 < len(mark.label) <= 2 and not (mark.icon or mark.goal or mark.blocked)


def _label(brush: Brush, plan: BoardPlan, spot: Spot, mark: Mark) -> Iterator[Shape]:
    """Beside its mark on the side away from the table's edge, or inside the top of a zone."""
    if not mark.label or (_is_lettered(mark) and not _is_zone(plan, spot, mark)):
        return
    colour = brush.colour(mark.colour or plan.board.colour)
    style = heading(max(6.5, 16 * plan.scale), mix(colour, WHITE, 0.6) if is_dark(brush, plan) else darkened(colour, 6))
    field, gap = plan.field, style.size * 0.27
    half = brush.studio.width(mark.label, style) / 2 + gap / 2
    if _is_zone(plan, spot, mark):
        box = _bounds(plan, spot, 0)
        y = max(box.y, field.y) + min(box.height / 2, max(gap * 1.5, box.height * 0.14 * spot.round))
    else:
        box = _drawn(plan, spot, mark)
        y = box.bottom + gap if box.bottom + 3 * gap < field.bottom else box.y - gap
    yield brush.line(mark.label, min(max(box.centre[0], field.x + half), field.right - half), y, style)
