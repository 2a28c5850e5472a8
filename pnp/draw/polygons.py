"""Offsetting, joining and comparing polygons. Clipper does the work, in whole micrometres."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import pyclipper

from pnp.draw.geometry import Contour, Outline, Point, flattened

Polygon = list[Point]

_UNIT = 1000
_TOLERANCE = 0.01
"""How far a straight line may stray from the curve that it stands for, in millimetres."""


def points_of(contour: Contour) -> Polygon:
    """A closed contour as a polygon, with as many points as its curves need."""
    points: Polygon = []
    for step in contour.steps:
        if len(step) == 2:
            points.append((step[0], step[1]))
            continue
        hull = [points[-1], step[:2], step[2:4], step[4:]]
        bend = max(math.hypot(*(hull[n][i] - 2 * hull[n + 1][i] + hull[n + 2][i] for i in (0, 1))) for n in (0, 1))
        parts = 1 + int(math.sqrt(0.75 * bend / _TOLERANCE))
        points += list(flattened(Contour((points[-1], step)), parts))[1:]
    return points


def as_outline(polygons: Iterable[Polygon]) -> Outline:
    return tuple(Contour(tuple(polygon), True) for polygon in polygons)


def _whole(polygons: Iterable[Sequence[Point]]) -> Any:
    return [[(round(x * _UNIT), round(y * _UNIT)) for x, y in polygon] for polygon in polygons]


def _lengths(paths: Any) -> list[Polygon]:
    return [[(x / _UNIT, y / _UNIT) for x, y in path] for path in paths if path]


def area(polygon: Sequence[Point]) -> float:
    """Positive for a polygon that runs clockwise on the page."""
    return float(pyclipper.Area(_whole([polygon])[0])) / _UNIT**2


def offset(polygon: Polygon, by: float) -> list[Polygon]:
    """Every edge moved outwards, or inwards if `by` is negative. That may leave several polygons, or none."""
    offsetter = pyclipper.PyclipperOffset(arc_tolerance=_TOLERANCE * _UNIT)
    offsetter.AddPaths(_whole([polygon]), pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    return _lengths(offsetter.Execute(by * _UNIT))


def crosses_itself(polygon: Polygon) -> bool:
    """Loops under a hundredth of a square millimetre are the rounding of a drawing program, and are passed over."""
    paths = _whole([polygon])
    loops = [area(loop) for loop in _lengths(pyclipper.SimplifyPolygons(paths, pyclipper.PFT_EVENODD))]
    loops = [loop for loop in loops if abs(loop) > 0.01]
    return len(loops) > 1 or abs(sum(loops) - abs(area(polygon))) > 0.1


def thinned(polygon: Polygon, by: float) -> Polygon:
    """Without the points that lie within `by` of the line through their neighbours."""
    return next(iter(_lengths([pyclipper.CleanPolygon(_whole([polygon])[0], by * _UNIT)])), polygon)


def _combined(operation: int, subject: Sequence[Polygon], clip: Sequence[Polygon]) -> list[Polygon]:
    clipper = pyclipper.Pyclipper()
    for polygons, role in ((subject, pyclipper.PT_SUBJECT), (clip, pyclipper.PT_CLIP)):
        try:
            clipper.AddPaths(_whole(polygons), role, True)
        except pyclipper.ClipperException:  # None of them has any area.
            if role == pyclipper.PT_SUBJECT:
                return []
    return _lengths(clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO))


def union(polygons: Sequence[Polygon]) -> list[Polygon]:
    """Holes come out anticlockwise."""
    return _combined(pyclipper.CT_UNION, [each if area(each) > 0 else each[::-1] for each in polygons], [])


def intersection(first: Sequence[Polygon], second: Sequence[Polygon]) -> list[Polygon]:
    return _combined(pyclipper.CT_INTERSECTION, first, second)


def lies_in(polygon: Polygon, outer: Sequence[Polygon]) -> bool:
    return not _combined(pyclipper.CT_DIFFERENCE, [polygon], outer)
