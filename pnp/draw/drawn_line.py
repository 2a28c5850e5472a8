"""A designer's own outline, read from path data and checked."""

import math

from pnp.diagnostics import BadValue
from pnp.draw.cut_line import CutLine
from pnp.draw.figures import transformed
from pnp.draw.geometry import Contour, Outline, bounds
from pnp.draw.polygons import area, crosses_itself, points_of
from pnp.units import Size

MAX_STEPS = 2000
"""Lines and curves in one outline."""

_LEAST_SHARE = 0.05
"""Of its bounding box that an outline must enclose."""
_WORKING_SIZE = 1000


def drawn_line(outline: Outline, size: Size, stretch: bool) -> tuple[CutLine, float]:
    """The outline made to fill `size`, or without `stretch` to fit it in proportion; and its own width over height.

    Raises BadValue for one that cannot be cut along.
    """
    if len(outline) != 1:
        message = f"the outline is {len(outline):,} separate lines" if outline else "there is no outline in it"
        raise BadValue(message, "draw one closed path, with no holes")
    steps, rough = outline[0].steps, bounds(outline)
    if len(steps) > MAX_STEPS:
        raise BadValue(f"the outline has {len(steps):,} points, past the limit of {MAX_STEPS:,}", "simplify it")
    span = max(rough.width, rough.height)
    if not outline[0].closed and math.dist(steps[0], steps[-1][-2:]) > span / 1000:
        raise BadValue("the outline is open", "join its two ends; path data closes with Z")
    if not math.isfinite(span) or min(rough.width, rough.height) <= span / 1000 or span < 1e-9:
        raise BadValue("the outline encloses nothing", "draw one closed path round the piece")
    scale = _WORKING_SIZE / span
    closed = transformed((Contour(steps, True),), -rough.x * scale, -rough.y * scale, scale, scale)
    own = bounds((Contour(tuple(points_of(closed[0]))),))
    across, down = size.width / own.width, size.height / own.height
    if not stretch:
        across = down = min(across, down)
        size = Size(round(own.width * across, 3), round(own.height * down, 3))
    line = CutLine("drawn", size, transformed(closed, -own.x * across, -own.y * down, across, down))
    if crosses_itself(line.points):
        raise BadValue("the outline crosses itself", "redraw it, or unite its parts in your drawing program")
    if abs(area(line.points)) < _LEAST_SHARE * size.width * size.height:
        raise BadValue("the outline encloses next to nothing", "draw one closed path round the piece")
    return line, own.width / own.height
