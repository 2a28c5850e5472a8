"""A board's definition."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from pnp.diagnostics import BadValue
from pnp.model.extent import Unit, parse_extent, parse_margins, require_between, unit_length
from pnp.model.flaws import Flaw, Flaws
from pnp.model.geometry import Emblem, Feature, Grid, Mark, Network, Point, Route, Site, Spot, Surface
from pnp.model.geometry.addresses import GAP, PLAIN, parse_block, read_map
from pnp.model.geometry.feature import MAX_SEATS
from pnp.model.geometry.grid import Pattern
from pnp.model.geometry.network import MAX_ROUTES, MAX_SITES
from pnp.units import PAPER_SIZES, Size, parse_size

MAX_SIDE = 100
"""Spaces along one side of a grid."""
MAX_MARKS = 200
MAX_STOPS = 200
"""Addresses in all the routes of a track."""
MAX_TABLE = 5000
"""Millimetres along one side of an open table."""
_WIDEST_MARGIN = 1000

_GRIDS = ("track", "square", "hex")
_MAPS = ("regions", "points")
_KINDS_OF_KEY = {
    **dict.fromkeys(("columns", "rows", "map", "legend", "emblems"), _GRIDS),
    **dict.fromkeys(("marks", "margin"), (*_GRIDS, "open")),
    "cell": (*_GRIDS, *_MAPS),
    "routes": ("track", *_MAPS),
    "regions": ("regions",),
    "points": ("points",),
    "diagonals": ("square",),
    "flat_top": ("hex",),
    "size": ("open", *_MAPS),
}


class Board(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """`[boards.ID]`. One that loads has a sound geometry."""

    kind: Literal["track", "square", "hex", "open", "regions", "points"]
    """Its geometry, which decides the other keys that it takes."""
    title: str = ""
    """Printed in the frame."""
    caption: str = ""
    """Printed in the frame, smaller."""
    colour: str | None = None
    """Of the frame and the floor's tint. By default, the theme's accent."""
    ground: Literal["light", "dark"] = "light"
    """light spares ink; dark is a night sky."""
    print: bool = True
    """False for a board that is only a diagram in the documents."""
    coordinates: Literal["none", "letters", "numbers"] = "none"
    """What prints round the edge."""
    marks: tuple[Mark, ...] = ()
    """Starts, zones, goals and terrain, each at an address or a point."""
    columns: int = 0
    """Of a plain grid with no map."""
    rows: int = 0
    """Of a plain grid with no map."""
    map: str = ""
    """A line of symbols for each row: . is a gap, o a plain space, and the legend has the rest."""
    legend: dict[str, Feature] = {}
    """What each symbol of the map means."""
    cell: str | float | None = None
    """The size of a space, as in "1in", "30x40mm" or "poker"."""
    diagonals: bool = False
    """Whether a step on a square grid may go diagonally."""
    routes: tuple[str | Route, ...] = ()
    """On a track, each seat's way as addresses; on a map, the ways between regions or points."""
    emblems: tuple[Emblem, ...] = ()
    """Medallions over blocks of a grid, for the eye alone."""
    size: Point | str | None = None
    """[width, depth] of an open table; for a map, a paper or a size such as "500x400mm"."""
    unit: Unit = "in"
    """Of an open table's lengths."""
    flat_top: bool = False
    """Hexes with a flat side up, in columns. Every second column sits half a hex lower."""
    art: str | None = None
    """A picture under the spaces."""
    art_fit: Literal["cover", "contain", "stretch", "tile"] = "cover"
    """How the art fills the board."""
    under: str | None = None
    """A template under the spaces."""
    template: str | None = None
    """A template over the whole board."""
    vars: dict[str, Any] = {}
    """Variables for all the board's templates."""
    frame: bool | None = None
    """False for none."""
    margin: float | str | tuple[float | str, ...] | None = None
    """Room round the spaces: one length, two (down, across) or four clockwise from the top."""
    spaces: Literal["filled", "outlined", "labels", "hidden"] | None = None
    """How much of each space pnp draws."""
    regions: tuple[Site, ...] = ()
    """Of a board of that kind."""
    points: tuple[Site, ...] = ()
    """Of a board of that kind."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        for key, kinds in _KINDS_OF_KEY.items():
            if getattr(self, key) and self.kind not in kinds:
                flaws.add(f'"{key}" means nothing when kind is "{self.kind}"', f"it is for {', '.join(kinds)}", key)
        if self.is_map:
            self._check_map(flaws)
        else:
            with flaws.at("marks"):
                require_between("the number of marks and emblems", len(self.marks) + len(self.emblems), 0, MAX_MARKS)
                with flaws.at("size" if self.kind == "open" else "map"):
                    _ = self.surface if self.kind == "open" else self.grid
        if self.kind in _GRIDS:
            self._check_spaces(flaws)
        with flaws.at("margin"):
            _ = self.margins
        flaws.raise_any()

    @property
    def is_map(self) -> bool:
        return self.kind in _MAPS

    @property
    def framed(self) -> bool:
        """A map's frame lies within its size, where it would cover the edge of the art."""
        return not (self.is_map and self.art) if self.frame is None else self.frame

    @property
    def spaces_drawn(self) -> str:
        """`spaces`, or its default: a grid's floor would hide what the designer put under it."""
        return self.spaces or ("outlined" if (self.art or self.under) and self.kind != "track" else "filled")

    @cached_property
    def margins(self) -> tuple[float, ...] | None:
        """Millimetres, clockwise from the top."""
        return None if self.margin is None else parse_margins(self.margin, _WIDEST_MARGIN)

    def entries(self) -> Iterator[tuple[tuple[str | int, ...], Feature | Emblem]]:
        """Everything that may have a look of its own, each with the path to its table."""
        yield from ((("legend", symbol), entry) for symbol, entry in self.legend.items())
        for key in ("marks", "emblems", *_MAPS):
            yield from (((key, index), entry) for index, entry in enumerate(getattr(self, key)))

    def _check_map(self, flaws: Flaws) -> None:
        if self.coordinates != "none":
            flaws.add("a map has names, and no coordinates", "take this line out", "coordinates")
        with flaws.at("cell"):
            _ = self.cell_size
        with flaws.at("size"):
            _ = self.extent
            with flaws.at(self.kind):
                _ = self.network

    @cached_property
    def extent(self) -> Size:
        """A map's size in millimetres, frame and all."""
        if not isinstance(self.size, str):
            raise BadValue("a map needs a size, as text with its unit", 'write size = "500x400mm"')
        return parse_size(self.size, PAPER_SIZES)

    @cached_property
    def network(self) -> Network:
        if not self.is_map:
            raise BadValue("only a map of regions or points has a network", "use this board's grid or surface")
        sites = self.regions or self.points
        if not sites:
            hint = f'add {self.kind} = [{{ name = "Fen", at = [120, 80] }}]'
            raise BadValue(f"the map has no {self.kind}", hint)
        require_between(f"the number of {self.kind}", len(sites), 1, MAX_SITES)
        links = len(self.routes) + sum(len(site.borders) for site in sites)
        require_between("the number of borders and routes", links, 0, MAX_ROUTES)
        routes = [route for route in self.routes if isinstance(route, Route)]
        if len(routes) < len(self.routes):
            raise Flaw("a route of a map is a table", 'write { from = "Fen", to = "Vale" }', "routes")
        return Network(sites, routes, self.extent, self.kind)

    def _check_spaces(self, flaws: Flaws) -> None:
        with flaws.at("cell"):
            _ = self.cell_size
        with suppress(ValueError):  # The grid has reported a faulty map.
            symbols = self._symbols()
            force_setattr(self, "columns", len(symbols[0]))
            force_setattr(self, "rows", len(symbols))
            for index, emblem in enumerate(self.emblems):
                with flaws.at("emblems", index, "at"):
                    parse_block(emblem.at, self.columns, self.rows)

    @cached_property
    def cell_size(self) -> Size:
        """A space in millimetres. A hex's width is across its flat sides."""
        size = parse_extent("cell", "1in" if self.cell is None else self.cell, 8, 300)
        if self.kind == "hex" and size.width != size.height:
            raise BadValue("a hex has one size, across its flat sides", 'write cell = "25mm"')
        return size

    @cached_property
    def grid(self) -> Grid:
        if self.kind == "open":
            raise BadValue("an open table has no grid", "use its surface")
        if self.is_map:
            raise BadValue("a map has no grid", "use its network")
        routes = [route for route in self.routes if isinstance(route, str)]
        if len(routes) < len(self.routes):
            raise Flaw("a route of a track is text", 'list the spaces that it passes, as "A1 E1 E5"', "routes")
        if GAP in self.legend:
            raise Flaw(f'"{GAP}" is always a gap', "give this legend entry another symbol", "legend", GAP)
        flaws = Flaws()
        with flaws.at("routes"):
            require_between("the number of routes", len(self.routes), 0, MAX_SEATS)
            require_between("the number of addresses in the routes", len(" ".join(routes).split()), 0, MAX_STOPS)
        flaws.raise_any()
        pattern: Pattern = "diagonals" if self.diagonals else "sides"
        if self.kind == "hex":
            pattern = "flat-hex" if self.flat_top else "hex"
        return Grid(self._symbols(), pattern, self.legend, self.marks, routes)

    def _symbols(self) -> list[list[str]]:
        symbols = read_map(self.map)
        if not symbols and (self.kind == "track" or not (self.columns and self.rows)):
            raise BadValue("the board has no spaces", "draw a map, or for a plain grid give columns and rows")
        columns, rows = (len(symbols[0]), len(symbols)) if symbols else (self.columns, self.rows)
        flaws = Flaws()
        for key, number in (("columns", columns), ("rows", rows)):
            with flaws.at("map" if symbols else key):
                require_between(f"the number of {key}", number, 1, MAX_SIDE)
        flaws.raise_any()
        if self.columns not in (0, columns) or self.rows not in (0, rows):
            raise BadValue(f"the map is {columns} by {rows}, unlike columns and rows", "leave those two out")
        return symbols or [[PLAIN] * columns] * rows

    @cached_property
    def surface(self) -> Surface:
        if self.kind != "open":
            raise BadValue("only an open table has a surface", "use this board's grid")
        if not isinstance(self.size, tuple):
            raise BadValue("an open table needs a size", "add its width and depth, as size = [48, 36]")
        for side in self.size:
            require_between(f"a side ({self.unit})", side, 4, MAX_TABLE // unit_length(self.unit))
        flaws = Flaws()
        for index, mark in enumerate(self.marks):
            with flaws.at("marks", index):
                Spot.of(mark).require_within(*self.size)
        flaws.raise_any()
        return Surface(*self.size, map(Spot.of, self.marks))

    def facts(self) -> dict[str, object]:
        """What expressions may know of the board beyond its own keys."""
        if self.is_map:
            return self.network.facts() | {"width": _tidy(self.extent.width), "depth": _tidy(self.extent.height)}
        if self.kind == "open":
            table = self.surface
            return {
                "width": _tidy(table.width),
                "depth": _tidy(table.depth),
                "seats": len(table.starts),
                "starts": sum(map(len, table.starts)),
                "terrain": len(table.terrain),
                "count": lambda name: len(table.named(name)),
                "places": lambda name: [_measured(spot) for spot in table.named(name)],
            }
        grid = self.grid
        return {
            "cells": len(grid),
            "seats": len(grid.starts),
            "starts": sum(map(len, grid.starts)),
            "steps": [len(route) - 1 for route in grid.routes],
            "count": lambda name: len(grid.named(name)),
            "draws": lambda deck: sum(space.deck == deck for space in grid),
        }


def _measured(spot: Spot) -> dict[str, object]:
    (x, y), width, depth = spot.at, spot.width, spot.depth
    lengths = {"x": x, "y": y, "left": x - width / 2, "top": y - depth / 2, "width": width, "depth": depth}
    return {key: _tidy(round(length, 6)) for key, length in lengths.items()}


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number
