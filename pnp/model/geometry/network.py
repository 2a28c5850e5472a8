"""Maps: regions with borders, and points joined by routes."""

from collections.abc import Container, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from typing import Any

from msgspec import Struct, field

from pnp.diagnostics import clipped, quoted, suggest
from pnp.model.extent import require_between
from pnp.model.flaws import Flaws
from pnp.model.geometry.feature import Feature, Point, by_seat
from pnp.model.wording import wording
from pnp.units import Size

MAX_SITES = 300
MAX_ROUTES = 1500
MAX_CORNERS = 2000
"""Of one outline."""
MAX_VIA = 20


class Site(Feature, frozen=True, kw_only=True, eq=False):
    """A region or a point of a map. Lengths are millimetres from the board's top left."""

    at: Point
    """[x, y] in millimetres from the board's top left."""
    borders: tuple[str, ...] = ()
    """The names of those one step away. A border is named from either side."""
    outline: str | tuple[Point, ...] = ()
    """A region's corners, or SVG path data."""
    data: dict[str, Any] = field(default_factory=dict)
    """Anything else that the rules need."""

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return self.name


class Route(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    """A way between two regions or points."""

    origin: str = field(name="from")
    """The name of the region or point where it starts."""
    to: str
    """The name of the one where it ends."""
    length: int = 1
    """What it adds to a distance."""
    one_way: bool = False
    """Whether it leads only from its start."""
    name: str = ""
    """Its kind, for the rules and for the board's key."""
    label: str = ""
    """The words that print on it."""
    colour: str | None = None
    """A theme's colour, or "#rrggbb"."""
    via: tuple[Point, ...] = ()
    """Points that it curves through."""

    def __post_init__(self) -> None:
        require_between("length", self.length, 1, 1000)
        require_between("the number of points in via", len(self.via), 0, MAX_VIA)


_Reached = dict[Site, tuple[int, Site | None]]
"""Each site's distance, and the site before it on a shortest way."""


class Network:
    """`network["Fen"]` is a site. Raises ValueError where the definition cannot be a map; `key` holds the sites."""

    def __init__(self, sites: Sequence[Site], routes: Sequence[Route], size: Size, key: str) -> None:
        self.spaces, self.routes = tuple(sites), tuple(routes)
        self._key, self._size = key, size
        self._named: dict[str, Site] = {}
        flaws = Flaws()
        for index, site in enumerate(sites):
            self._add(site, index, flaws)
        pairs: dict[frozenset[Site], tuple[Site, Site]] = {}
        for index, site in enumerate(sites):
            for name in site.borders:
                if ends := self._ends(site.name, name, flaws, key, index, "borders"):
                    pairs.setdefault(frozenset(ends), ends)
        for index, route in enumerate(routes):
            self._ends(route.origin, route.to, flaws, "routes", index)
            self._require_on_board(route.via, "this route passes", flaws, "routes", index, "via")
        flaws.raise_any()
        self.borders: tuple[tuple[Site, Site], ...] = tuple(pairs.values())
        """Each pair once."""
        self._ways: dict[Site, dict[Site, int]] = {site: {} for site in sites}
        for first, second in self.borders:
            self._join(first, second, 1)
        for route in routes:
            self._join(self[route.origin], self[route.to], route.length, route.one_way)
        self._known: dict[Site, _Reached] = {}
        self.goals = tuple(site for site in sites if site.goal)
        seats: dict[int, list[Site]] = {}
        for site in sites:
            if site.start and not site.blocked:
                seats.setdefault(site.start, []).append(site)
        self.starts = by_seat(seats, key)
        """The sites on which each seat may start."""

    def _add(self, site: Site, index: int, flaws: Flaws) -> None:
        name = clipped(site.name, 60)
        if not site.name.strip():
            flaws.add(f"number {index + 1} of the {self._key} has no name", 'add name = "…"', self._key, index)
        elif self._named.setdefault(site.name, site) is not site:
            hint = "give each its own name; label says what prints"
            flaws.add(f'two {self._key} are named "{name}"', hint, self._key, index, "name", code="duplicate-name")
        self._require_on_board([site.at], f'"{name}" is at', flaws, self._key, index, "at")
        if site.outline and self._key != "regions":
            flaws.add(f'the point "{name}" has an outline', 'use kind = "regions"', self._key, index, "outline")
        elif site.outline and not isinstance(site.outline, str):
            with flaws.at(self._key, index, "outline"):
                require_between(f'the number of corners of "{name}"', len(site.outline), 3, MAX_CORNERS)

    def _require_on_board(self, points: Sequence[Point], subject: str, flaws: Flaws, *key: str | int) -> None:
        width, height = self._size
        for x, y in points:
            if not (0 <= x <= width and 0 <= y <= height):
                hint = f"give millimetres from the top left, up to [{width:g}, {height:g}]"
                flaws.add(f"{subject} [{x:g}, {y:g}], off the board", hint, *key, code="off-board")
                return

    def _ends(self, first: str, second: str, flaws: Flaws, *key: str | int) -> tuple[Site, Site] | None:
        unknown = [name for name in (first, second) if name not in self._named]
        for name in unknown if len(flaws.found) < 50 else ():
            message = f"there is no {quoted(name)} among the {self._key}"
            flaws.add(message, suggest(name, self._named), *key, code="unknown-name", uses=self._key)
        if first == second and not unknown:
            flaws.add(f"{quoted(first)} is joined to itself", "name another", *key)
        return None if unknown else (self._named[first], self._named[second])

    def _join(self, first: Site, second: Site, length: int, one_way: bool = False) -> None:
        for here, there in ((first, second), (second, first))[: 2 - one_way]:
            if not there.blocked:
                self._ways[here][there] = min(length, self._ways[here].get(there, length))

    def __getitem__(self, name: str) -> Site:
        return self._named[name]

    def get(self, name: str) -> Site | None:
        return self._named.get(name)

    def __iter__(self) -> Iterator[Site]:
        return iter(self.spaces)

    def __len__(self) -> int:
        return len(self.spaces)

    def neighbours(self, site: Site) -> tuple[Site, ...]:
        """The open sites that one border or route leads to."""
        return tuple(self._ways[site])

    def between(self, first: Site, second: Site) -> tuple[Route, ...]:
        """The routes that lead straight from one to the other. A border is not a route."""
        ends = (first.name, second.name)
        return tuple(r for r in self.routes if ends == (r.origin, r.to) or (ends == (r.to, r.origin) and not r.one_way))

    def distance(self, first: Site, second: Site) -> int | None:
        """The length of a shortest way, where a border counts 1; or None where there is no way."""
        return self._reached(first).get(second, (None,))[0]

    def reach(self, start: Site, steps: int | None = None, avoid: Container[Site] = ()) -> dict[Site, int]:
        """Each site within `steps` of `start` and its distance, nearest first, never entering one in `avoid`."""
        return {site: far for site, (far, _) in self._reached(start, avoid).items() if steps is None or far <= steps}

    def path(self, start: Site, end: Site, avoid: Container[Site] = ()) -> tuple[Site, ...] | None:
        """A shortest way, both ends included, or None where there is none."""
        reached = self._reached(start, avoid)
        if end not in reached:
            return None
        walk = [end]
        while before := reached[walk[-1]][1]:
            walk.append(before)
        return tuple(reversed(walk))

    def _reached(self, start: Site, avoid: Container[Site] = ()) -> _Reached:
        """Equally short ways are taken in the order of the definition, so that a replay finds the same one."""
        if not avoid and start in self._known:
            return self._known[start]
        found: _Reached = {}
        queue: list[tuple[int, int, Site, Site | None]] = [(0, 0, start, None)]
        pushed = 0
        while queue:
            far, _, here, before = heappop(queue)
            if here in found:
                continue
            found[here] = far, before
            for there, length in self._ways[here].items():
                if there not in found and there not in avoid:
                    pushed += 1
                    heappush(queue, (far + length, pushed, there, here))
        return found if avoid else self._known.setdefault(start, found)

    def facts(self) -> dict[str, object]:
        """What expressions may know of the map. They speak of a site by its name, which prints as its label."""

        def site(name: object) -> Site:
            if str(name) not in self._named:
                raise ValueError(f"the map has no {quoted(name)}; {suggest(str(name), self._named)}")
            return self._named[str(name)]

        def names(sites: Iterable[Site]) -> list[str]:
            return [each.name if each.label in ("", each.name) else wording(each.name, each.label) for each in sites]

        return {
            "cells": len(self),
            "names": names(self),
            "seats": len(self.starts),
            "starts": sum(map(len, self.starts)),
            "links": len(self.borders) + len(self.routes),
            "count": lambda name: (name in self._named) + sum(route.name == name for route in self.routes),
            "draws": lambda deck: sum(each.deck == deck for each in self),
            "data": lambda name: site(name).data,
            "neighbours": lambda name: names(self.neighbours(site(name))),
            "distance": lambda first, second: self.distance(site(first), site(second)),
            "path": lambda first, second: names(self.path(site(first), site(second)) or ()),
        }
