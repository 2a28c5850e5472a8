"""A map of regions, or of points: its land, the ways between its sites, and their discs and names."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pnp.components.boards.design import BoardBrush
from pnp.components.boards.frame import ground_colour, is_dark
from pnp.components.boards.land import between, corners_of, made_up_land, own_outline, spacing, touching
from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import deepened, heading, is_pale, square
from pnp.diagnostics import BadValue, quoted
from pnp.draw.figures import circle, polygon, polyline, rounded, transformed
from pnp.draw.geometry import Box, Contour, Outline, Point, bounds, flattened
from pnp.draw.shapes import Group, Path, Shape, Stroke
from pnp.draw.text.style import SMALLEST
from pnp.model.colour import WHITE, mix, with_alpha
from pnp.model.geometry import Route, Site
from pnp.units import POINT

_LANDS = ("#e9dcae", "#c9dba6", "#e8c9a0", "#d9d3c0", "#b9d3b4", "#e6cfc3")
"""For regions with no colour of their own. They mean nothing, and only tell neighbours apart."""
_BESIDE = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
"""Where a point's name may stand, the best first."""
_CURVE_PARTS = 8


class _Way(NamedTuple):
    points: list[Point]
    route: Route | None
    """None for a border."""


def draw_map(brush: BoardBrush, plan: BoardPlan) -> Iterator[Shape]:
    return _Map(brush, plan).shapes()


class _Map:
    def __init__(self, brush: BoardBrush, plan: BoardPlan) -> None:
        self.brush, self.plan, self.network = brush, plan, plan.board.network
        self.regional, self.dark = plan.board.kind == "regions", is_dark(brush, plan)
        self.lined = brush.spaces in ("filled", "outlined")
        apart = spacing(self.network)
        true = min(plan.board.cell_size) if plan.board.cell else min(24.0, max(8.0, apart * 0.26))
        self.radius = max(true * plan.scale, min(3.6, apart * plan.scale * 0.4)) / 2
        self.weight = max(0.25, self.radius / 14)
        size = min(22.0, apart * 0.2) if self.regional else min(16.0, apart * 0.17)
        self.style = heading(max(max(8.0, size) * plan.scale, SMALLEST), WHITE if self.dark else brush.ink)
        self.tone = self._strong(plan.board.colour if not self.regional else "brown")
        self.made_up = self.regional and brush.spaces == "filled" and not any(s.outline for s in self.network)
        true_outlines = made_up_land(self.network, BoardPlan(plan.board).window) if self.made_up else self._outlines()
        self.touching = touching(true_outlines)
        self.outlines = {s: transformed(o, 0, 0, plan.scale, plan.scale) for s, o in true_outlines.items()}
        if not self.made_up:
            self._check_borders()

    def _outlines(self) -> dict[Site, Outline]:
        found, board = {}, Box(0, 0, *self.plan.board.extent).grown(1)
        for index, site in enumerate(self.network):
            place, about = (
                self.brush.place_of("regions", index, "outline"),
                f"the outline of {quoted(site.name)}",
            )
            try:
                outline = own_outline(site)
            except BadValue as error:
                self.brush.studio.report.extend(error.at(place, about=about).diagnostics)
                continue
            if off := next((point for point in corners_of(outline) if not board.holds(*point)), None):
                message = f"{about} passes [{off[0]:.0f}, {off[1]:.0f}], off the board"
                self.brush.studio.report.add("off-board", message, place, "give millimetres from the top left")
            elif outline:
                found[site] = outline
        return found

    def _check_borders(self) -> None:
        """Players go by what they see, so outlines that touch should be joined."""
        network = self.network
        joined = {frozenset(pair) for pair in network.borders}
        joined |= {frozenset((network[route.origin], network[route.to])) for route in network.routes}
        order = {site: index for index, site in enumerate(network)}
        for first, second in sorted(sorted(map(order.__getitem__, pair)) for pair in self.touching - joined):
            one, other = network.spaces[first], network.spaces[second]
            if not (one.blocked or other.blocked):
                message = f"{quoted(one.name)} and {quoted(other.name)} touch, but have no border"
                hint = "name one in the other's borders; or, if none may cross there, show that on the board"
                self.brush.studio.report.add("unnamed-border", message, self.brush.place_of("regions", first), hint)

    def _strong(self, colour: str | None) -> str:
        found = self.brush.colour(colour)
        return mix(found, WHITE, 0.55) if self.dark else deepened(found)

    def _at(self, site: Site) -> Point:
        return self.plan.point(*site.at)

    def shapes(self) -> Iterator[Shape]:
        yield Group(list(self._land()), clip=self.plan.inside)
        ways = self._ways() if self.lined else []
        shown = [s for s in self.network if self.brush.spaces != "hidden" and not s.template]
        discs = {site: self._disc_box(site) for site in self.network if self._has_disc(site)}
        names = self._names(shown, discs, ways)
        for way in ways:
            yield from self._way(way, discs, names)
        for site, box in discs.items():
            outline = circle(*box.centre, box.width / 2)
            dress = [] if site in self.outlines else self.brush.dress(self.plan, site, box, outline, site.name)
            yield from self._disc(site, box, dress) if site in shown else dress
        for site, box in names.items():
            yield from self._name(site, box)

    def _land(self) -> Iterator[Shape]:
        brush, plan = self.brush, self.plan
        every = tuple(contour for outline in self.outlines.values() for contour in outline)
        if every and brush.spaces == "filled":
            sea, surf = ground_colour(brush, plan), min(4.0, spacing(self.network) * 0.04) * plan.scale
            if brush.low_ink:
                bands = [(mix(WHITE, self._strong(plan.board.colour), 0.55), 1.5 * surf + 0.5), (WHITE, 1.5 * surf)]
            else:
                bands = [
                    (mix(sea, WHITE, 0.25 - 0.15 * self.dark), 2 * surf),
                    (mix(sea, WHITE, 0.5 - 0.3 * self.dark), surf),
                ]
            yield from (Path(every, None, Stroke(colour, width, round=True)) for colour, width in bands)
        shades = self._shades()
        for site, outline in self.outlines.items():
            if brush.spaces == "filled":
                yield Path(outline, self._fill(site, shades[site]), even_odd=True)
            elif brush.spaces == "outlined" and site.colour and not brush.low_ink:
                yield Path(outline, with_alpha(brush.colour(site.colour), 0.3), even_odd=True)
            yield from brush.dress(plan, site, bounds(outline), outline, site.name)
            if site.blocked and self.lined and not (site.art or site.template):
                yield self._hatching(outline)
        if every and self.lined:
            if plan.board.art and not brush.low_ink:
                yield Path(every, None, Stroke(with_alpha(WHITE, 0.6), self.weight * 3, round=True))
            yield Path(every, None, Stroke(self.tone, self.weight, round=True))

    def _shades(self) -> dict[Site, str]:
        """Each region's first shade that no neighbour has."""
        shades: dict[Site, str] = {}
        for index, site in enumerate(self.outlines):
            taken = {shade for other, shade in shades.items() if frozenset((site, other)) in self.touching}
            choices = _LANDS[index % 3 :] + _LANDS[: index % 3]
            shades[site] = next((shade for shade in choices if shade not in taken), choices[0])
        return shades

    def _fill(self, site: Site, shade: str) -> str:
        colour = self.brush.colour(site.colour or ("grey" if site.blocked else shade))
        if self.dark:
            return mix(self.brush.night, colour, 0.3 if is_pale(colour) else 0.6)
        return self.brush.tint(colour, 1 if is_pale(colour) else 0.36)

    def _hatching(self, outline: Outline) -> Shape:
        """The sign for no entry, which needs no colour."""
        box, step = bounds(outline), max(1.2, self.radius * 0.45)
        starts = (box.x - box.height + n * step for n in range(int((box.width + box.height) / step) + 1))
        lines = tuple(polyline([(x, box.bottom), (x + box.height, box.y)])[0] for x in starts)
        return Group([Path(lines, None, Stroke(with_alpha(self.tone, 0.5), self.weight / 2))], clip=outline)

    def _ways(self) -> list[_Way]:
        """Routes, and the borders that the land does not show. Those with the same ends run side by side."""
        network = self.network
        alike: defaultdict[frozenset[Site], list[tuple[Site, Site, Route | None]]] = defaultdict(list)
        for first, second in network.borders:
            if frozenset((first, second)) not in self.touching:
                alike[frozenset((first, second))].append((first, second, None))
        ways = []
        for route in network.routes:
            first, second = network[route.origin], network[route.to]
            if route.via:
                stops = [self._at(first), *(self.plan.point(*point) for point in route.via), self._at(second)]
                ways.append(_Way(_curve_through(stops), route))
            else:
                alike[frozenset((first, second))].append((first, second, route))
        for group in alike.values():
            (x1, y1), (x2, y2) = self._at(group[0][0]), self._at(group[0][1])
            span = math.hypot(x2 - x1, y2 - y1) or 1.0
            for index, (first, second, way) in enumerate(group):
                aside = (index - (len(group) - 1) / 2) * self.radius * 1.25 / span
                x, y = (x1 + x2) / 2 - (y2 - y1) * aside, (y1 + y2) / 2 + (x2 - x1) * aside
                ways.append(_Way(_curve_through([self._at(first), (x, y), self._at(second)]), way))
        return ways

    def _way(self, way: _Way, discs: dict[Site, Box], names: dict[Site, Box]) -> Iterator[Shape]:
        brush, route, points = self.brush, way.route, way.points
        colour = self._strong(route.colour) if route and route.colour else self.tone
        pale = brush.night if self.dark else WHITE
        width = self.weight * (2 if self.regional or brush.low_ink else 4)
        if self.regional:  # It runs from one name to the other, and through neither.
            points = _clear_of(points, [box.grown(self.weight * 3) for box in (*names.values(), *discs.values())])
        line = polyline(points)
        if not brush.low_ink or self.plan.board.art:
            yield Path(line, None, Stroke(with_alpha(pale, 0.7), width + 2 * self.weight, round=True))
        yield Path(line, None, Stroke(colour, width, (width * 1.6, width * 2.4) if self.regional else (), round=True))
        if self.regional:
            yield Path((*circle(*points[0], width * 1.4), *circle(*points[-1], width * 1.4)), colour)
        if route is None:
            return
        text = " · ".join(filter(None, (route.label, str(route.length) if route.length > 1 else "")))
        if route.one_way:
            (x, y), angle = _part_way(points, 0.72 if text else 0.55)
            side = max(1.2, self.radius * 0.5)
            head = polygon([(-side * 0.6, -side * 0.8), (side, 0), (-side * 0.6, side * 0.8)])
            yield Group([Path(head, colour, Stroke(pale, self.weight, round=True))], x, y, angle)
        if text:
            style = heading(max(SMALLEST, self.style.size * 0.8), colour)
            (x, y), height = _part_way(points, 0.5)[0], style.size * POINT * 1.45
            width = max(height, brush.studio.width(text, style) + height * 0.6)
            tag = rounded(Box(x - width / 2, y - height / 2, width, height), height / 2)
            yield from (Path(tag, pale, Stroke(colour, self.weight)), brush.line(text, x, y, style))

    def _has_disc(self, site: Site) -> bool:
        dressed = site not in self.outlines and (site.art or site.template)
        return bool(not self.regional or dressed or site.icon or site.start or site.goal)

    def _disc_box(self, site: Site) -> Box:
        """A region's stands above its name."""
        (x, y), radius = self._at(site), self.radius * (1.2 if site.goal else 1)
        return square(
            x, y - (radius + self.style.size * POINT * 0.8) * (self.regional and not site.template), 2 * radius
        )

    def _disc(self, site: Site, box: Box, art: Sequence[Shape]) -> Iterator[Shape]:
        brush, (x, y), radius = self.brush, box.centre, box.width / 2
        edge = Stroke(self._strong(site.colour) if site.colour else self.tone, self.weight * 1.6)
        fill, mark = WHITE, deepened(brush.colour(site.colour or self.plan.board.colour))
        if site.start or site.goal or (site.colour and not self.regional):
            fill, own_edge, mark = brush.solid(brush.colour(site.colour or self.plan.board.colour), edge.width)
            edge = own_edge or edge._replace(colour=WHITE)
        yield from (Path(circle(x, y, radius), fill), *art, Path(circle(x, y, radius), None, edge))
        if site.start or site.goal:
            yield Path(circle(x, y, radius * 0.82), None, Stroke(mark, self.weight / 2))
        icon = site.icon or ("flag-checkered" if site.goal else "close-thick" if site.blocked else None)
        number = "" if icon or not site.start else str(site.start)
        yield from brush.badge(icon, number, square(x, y, radius * (1.2 if site.start or site.goal else 1.5)), mark)

    def _names(self, sites: Sequence[Site], discs: dict[Site, Box], ways: Sequence[_Way]) -> dict[Site, Box]:
        """Where each name stands. One with no room is left out of a reduced map, and reported on a true one."""
        placed: dict[Site, Box] = {}
        height, window = self.style.size * POINT * 1.35, self.plan.window.grown(-0.5)
        traffic = [between(a, b, n / 3) for way in ways for a, b in pairwise(way.points) for n in range(3)]
        for site in sites:
            (x, y), text = self._at(site), site.label or site.name
            width = self.brush.studio.width(text, self.style) + height * 0.6
            options = []
            for across, down in ((0, 0),) if self.regional else _BESIDE:
                reach = (discs[site].width / 2 + self.weight * 2) / math.hypot(across, down) if across or down else 0
                left = x + across * (reach + width / 2) - width / 2
                top = y + down * (reach + height / 2) - height / 2
                left, top = min(left, window.right - width), min(top, window.bottom - height)
                options.append(Box(max(left, window.x), max(top, window.y), width, height))
            taken = [*placed.values(), *(box.grown(-box.width * 0.16) for box in discs.values())]
            free = [box for box in options if width <= window.width and not any(_overlap(box, o) for o in taken)]
            if not free and not self.brush.reduced:
                message = f"the name {quoted(text)} has no room on the map"
                place = self.brush.place_of(self.plan.board.kind, self.network.spaces.index(site))
                self.brush.studio.report.warning("overflow", message, place, "move it, or give it a shorter label")
            if free or not self.brush.reduced:
                near = [point for point in traffic if len(free) > 1 and math.dist(point, (x, y)) < width + 4 * height]
                placed[site] = min(free or options, key=lambda box: sum(box.grown(0.5).holds(*p) for p in near))
        return placed

    def _name(self, site: Site, box: Box) -> Iterator[Shape]:
        """On a plate, unless plain land lies behind it."""
        if site not in self.outlines or self.brush.spaces != "filled" or site.art or site.blocked:
            edge = (
                Stroke(self._strong(site.colour) if site.colour else self.tone, self.weight) if self.regional else None
            )
            yield Path(rounded(box, box.height / 2), with_alpha(self.brush.night if self.dark else WHITE, 0.88), edge)
        yield self.brush.line(site.label or site.name, *box.centre, self.style)


def _overlap(first: Box, second: Box) -> bool:
    return first.x < second.right and second.x < first.right and first.y < second.bottom and second.y < first.bottom


def _curve_through(stops: Sequence[Point]) -> list[Point]:
    """Points along a Catmull-Rom curve."""
    ends = [stops[0], *stops, stops[-1]]
    steps = [
        (b[0] + (c[0] - a[0]) / 6, b[1] + (c[1] - a[1]) / 6, c[0] - (d[0] - b[0]) / 6, c[1] - (d[1] - b[1]) / 6, *c)
        for a, b, c, d in zip(ends, ends[1:], ends[2:], ends[3:], strict=False)
    ]
    return list(flattened(Contour((stops[0], *steps)), _CURVE_PARTS))


def _clear_of(points: Sequence[Point], boxes: Sequence[Box]) -> list[Point]:
    """A line, less what lies in the boxes at its two ends."""
    fine = [*(between(a, b, n / 4) for a, b in pairwise(points) for n in range(4)), points[-1]]
    for _ in range(2):
        reach = math.dist(fine[0], fine[-1]) / 3
        near = [box for box in boxes if math.dist(box.centre, fine[0]) < reach]
        inside = [at for at, point in enumerate(fine[: len(fine) // 2 - 1]) if any(b.holds(*point) for b in near)]
        fine = fine[max(inside, default=-1) + 1 :][::-1]
    return fine


def _part_way(points: Sequence[Point], share: float) -> tuple[Point, float]:
    """The point that far along a line, and the line's direction there in degrees."""
    left = share * sum(math.dist(*pair) for pair in pairwise(points))
    for first, second in pairwise(points):
        if 0 < (length := math.dist(first, second)) >= left:
            angle = math.degrees(math.atan2(second[1] - first[1], second[0] - first[0]))
            return between(first, second, left / length), angle
        left -= length
    return points[-1], 0.0
