"""The shapes of a map's regions: the designer's outlines, or land made up round their points."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product
from statistics import median

from pnp.diagnostics import BadValue
from pnp.draw.figures import polar, polygon
from pnp.draw.geometry import Box, Outline, Point, flattened
from pnp.draw.svg.path_data import outline_of
from pnp.model.geometry import Network, Site

_CURVE_PARTS = 6
_MOST_SAMPLES = 100_000
_NEAR = 1.5
"""Millimetres. Outlines that are traced by hand never quite meet."""
_SHORTEST_BORDER = 5
"""In steps of `_NEAR`. Less is a shared corner."""
_RIPPLES = ((1.9, 0.05), (0.61, 0.022), (0.23, 0.008))
"""The length and the height of each wave that bends a made-up edge, as shares of the distance between regions."""


@lru_cache(maxsize=8)
def spacing(network: Network) -> float:
    """The usual distance from a site to the nearest other, in millimetres."""
    return max(5.0, median(_nearest(site, network) for site in network))


def _nearest(site: Site, network: Network) -> float:
    return min((math.dist(site.at, other.at) for other in network if other is not site), default=80.0)


def own_outline(site: Site) -> Outline:
    """Closed; empty where the region has none. Raises BadValue for faulty path data."""
    if not isinstance(site.outline, str):
        return polygon(site.outline) if site.outline else ()
    outline = tuple(contour._replace(closed=True) for contour in outline_of(site.outline))
    if site.outline and len(corners_of(outline)) < 3:
        raise BadValue("it encloses nothing", "give three corners or more")
    return outline


def corners_of(outline: Outline) -> list[Point]:
    return [point for contour in outline for point in flattened(contour, _CURVE_PARTS)]


@lru_cache(maxsize=8)
def made_up_land(network: Network, sea: Box) -> dict[Site, Outline]:
    """Each region takes the land that is nearest its point. Water parts those that have no border."""
    apart = spacing(network)
    bordering = {frozenset(pair) for pair in network.borders}
    strait = min(16.0, max(4.5, apart * 0.15))
    land, shore = {}, list(_shore(sea, apart))
    for site in network:
        others = sorted((other for other in network if other is not site), key=lambda o: math.dist(site.at, o.at))
        nearest = _nearest(site, network)
        spans = (math.dist(site.at, other.at) for other in others if frozenset((site, other)) in bordering)
        radius = max([0.5 * apart, *(0.72 * span for span in spans if span < 2.4 * max(apart, nearest))])
        corners = [polar(*site.at, radius, angle) for angle in range(0, 360, 10)]
        x, y = site.at
        for normal, reach in shore:
            corners = _cut(corners, site.at, normal, max(reach - x * normal[0] - y * normal[1], apart * 0.15))
        for other in others:
            span = math.dist(site.at, other.at)
            if span > 2 * radius + strait:
                break
            if span:
                water = 0.0 if frozenset((site, other)) in bordering else min(strait, span / 3)
                towards = ((other.at[0] - x) / span, (other.at[1] - y) / span)
                corners = _cut(corners, site.at, towards, (span - water) / 2)
        land[site] = polygon(_bent(point, apart) for point in _along(corners, max(apart, radius / 4) / 40))
    return land


def _shore(sea: Box, apart: float) -> Iterator[tuple[Point, float]]:
    """The sides of a box with round corners, within the sea: each one's outward direction, and how far out it is."""
    shortest = min(sea.width, sea.height)
    radius = min(apart * 0.7, shortest / 3)
    core = sea.grown(-radius - min(apart * 0.14, shortest / 10))
    for x, y in (polar(0, 0, 1, angle) for angle in range(0, 360, 15)):
        yield (x, y), max(x * core.x, x * core.right) + max(y * core.y, y * core.bottom) + radius


def _cut(corners: Sequence[Point], origin: Point, normal: Point, reach: float) -> list[Point]:
    """The part of a convex polygon that is no further than `reach` from `origin` in the direction `normal`."""
    beyond = [(x - origin[0]) * normal[0] + (y - origin[1]) * normal[1] - reach for x, y in corners]
    kept = []
    for index, (here, over) in enumerate(zip(corners, beyond, strict=True)):
        before, was_over = corners[index - 1], beyond[index - 1]
        if (over > 0) != (was_over > 0):
            kept.append(between(before, here, was_over / (was_over - over)))
        if over <= 0:
            kept.append(here)
    return kept


def between(first: Point, second: Point, share: float) -> Point:
    return first[0] + (second[0] - first[0]) * share, first[1] + (second[1] - first[1]) * share


def _along(corners: Sequence[Point], step: float) -> Iterator[Point]:
    """Points round a polygon, no more than `step` apart."""
    for first, second in zip(corners, [*corners[1:], *corners[:1]], strict=True):
        parts = max(1, math.ceil(math.dist(first, second) / step))
        yield from (between(first, second, part / parts) for part in range(parts))


def _bent(point: Point, apart: float) -> Point:
    """The whole plane is bent alike, so edges that met still meet."""
    x, y = point
    for turn, (length, height) in enumerate(_RIPPLES, 1):
        u, v = (value * math.tau / (length * apart) for value in point)
        x += height * apart * math.sin(v * 0.9 + 0.4 * u + 1.3 * math.sin(u * 0.37 + turn) + turn)
        y += height * apart * math.sin(u * 0.95 - 0.3 * v + 1.3 * math.sin(v * 0.41 - turn) + 2 * turn)
    return x, y


def touching(outlines: Mapping[Site, Outline]) -> set[frozenset[Site]]:
    """The pairs whose outlines run together for more than a corner."""
    rings = [(site, corners_of((contour,))) for site, outline in outlines.items() for contour in outline]
    whole = sum(math.dist(ring[at - 1], point) for _, ring in rings for at, point in enumerate(ring))
    near = max(_NEAR, whole / _MOST_SAMPLES)
    owners: defaultdict[tuple[int, int], set[Site]] = defaultdict(set)
    for site, ring in rings:
        for x, y in _along(ring, near):
            owners[int(x // near), int(y // near)].add(site)
    shared: Counter[tuple[Site, Site]] = Counter()
    for (x, y), here in owners.items():
        around = {site for a, b in product((-1, 0, 1), repeat=2) for site in owners.get((x + a, y + b), ())}
        if 1 < len(around) <= 8:  # More can only be outlines that lie on top of each other.
            shared.update((site, other) for site in here for other in around if other is not site)
    return {frozenset(pair) for pair, cells in shared.items() if cells >= _SHORTEST_BORDER}
