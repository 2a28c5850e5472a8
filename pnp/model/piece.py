"""A piece's definition."""

from typing import Any, Literal

from msgspec import Struct

from pnp.diagnostics import BadValue
from pnp.model.extent import Unit, gives_both_sides, parse_extent, require_between, unit_length
from pnp.model.flaws import Flaw, Flaws
from pnp.model.shape import CutShape, parse_shape
from pnp.units import Size, parse_length

MAX_COUNT = 1000
MAX_BANDS = 24
DICE = (4, 6, 8, 10, 12, 20)
SMALL_SAFE_ZONE = 1.0
MAX_LENGTH = {"ruler": 1600, "arc": 400}
"""Millimetres."""

# Each kind's usual size, then its least and greatest side in millimetres.
_SIZES = {
    "standee": ("25.4x36", 12, 130),
    "token": ("20", 8, 150),
    "ruler": ("22", 15, 60),
    "terrain": ("2in", 10, 160),
    "card": ("poker", 10, 280),
    "mat": ("250x180", 50, 2000),
    "die": ("30", 10, 100),
}
_SHAPED = ("standee", "token", "card", "mat")
_KINDS_OF_KEY = {
    "size": tuple(_SIZES),
    "art": _SHAPED,
    "numbered": _SHAPED,
    "shape": _SHAPED,
    "back": _SHAPED,
    "sides": ("die",),
    "faces": ("die",),
    "stickers": ("die",),
    "facing": ("standee",),
    "base": ("standee",),
    "length": ("ruler", "arc"),
    "bands": ("ruler", "arc"),
    "angle": ("arc",),
    "height": ("terrain",),
    "pattern": ("terrain",),
    "walls": ("terrain",),
}
_NEEDED = {"ruler": ("length",), "arc": ("length", "angle"), "card": ("template",)}


class Band(Struct, frozen=True, forbid_unknown_fields=True):
    """A stretch of a ruler or an arc, from the end of the band before."""

    to: float
    """Where it ends, in the piece's unit."""
    label: str = ""
    """Its name."""
    caption: str = ""
    """A smaller second line."""
    colour: str | None = None
    """A theme's colour, or "#rrggbb"."""


class DieFace(Struct, frozen=True, forbid_unknown_fields=True):
    """One side of a die."""

    label: str | int = ""
    """Its words or number."""
    icon: str | None = None
    """An icon's name."""
    art: str | None = None
    """A picture in place of the icon."""
    colour: str | None = None
    """A theme's colour, or "#rrggbb"."""


class Piece(Struct, frozen=True, forbid_unknown_fields=True):
    """`[pieces.ID]`, or one item of its `for_each`."""

    kind: Literal["standee", "token", "ruler", "arc", "terrain", "card", "mat", "die"]
    """What it is, which decides the other keys that it takes."""
    label: str = ""
    """Its name."""
    caption: str = ""
    """A smaller second line."""
    count: int = 1
    """How many copies print."""
    icon: str | None = None
    """An icon's name."""
    colour: str | None = None
    """By default, the theme's accent."""
    size: str | float | None = None
    """Millimetres, a length such as "1in", or a width and a height such as "25x40mm"."""
    art: str | None = None
    """A picture in place of the icon; on a mat, over the whole."""
    numbered: bool = False
    """Whether the copies are numbered."""
    facing: bool = False
    """Whether an arrow marks the front of a standee's base."""
    shape: str | float | None = None
    """The outline: square, round, hex, triangle, octagon, a corner radius, an SVG file or SVG path data."""
    length: float = 0.0
    """Of a ruler, or the radius of an arc, in its unit."""
    unit: Unit = "in"
    """Of a ruler's or an arc's scale."""
    bands: tuple[Band, ...] = ()
    """Stretches of a ruler or an arc, in rising order."""
    angle: float = 0.0
    """Of an arc, in degrees."""
    height: str | float | None = None
    """Of a block of terrain."""
    pattern: Literal["stone", "leaves", "plain"] | None = None
    """On the walls of terrain."""
    template: str | None = None
    """In place of pnp's own look."""
    back: str | None = None
    """A template for its other side."""
    base: str | None = None
    """A template for each half of a standee's base."""
    sides: int = 0
    """Of a die: 4, 6, 8, 10, 12 or 20."""
    faces: tuple[str | int | DieFace, ...] = ()
    """Of a die, in place of its numbers: one for each side."""
    stickers: bool = False
    """True gives stickers for a blank die, and not a paper net."""
    vars: dict[str, Any] = {}
    """Variables for its templates."""
    walls: str | None = None
    """A template for each wall of terrain."""

    def __post_init__(self) -> None:
        flaws = Flaws()
        for key, kinds in _KINDS_OF_KEY.items():
            if getattr(self, key) and self.kind not in kinds:
                flaws.add(f'"{key}" means nothing when kind is "{self.kind}"', f"it is for {', '.join(kinds)}", key)
        missing = [key for key in _NEEDED.get(self.kind, ()) if not getattr(self, key)]
        for key in missing:
            flaws.add(f'a piece of kind "{self.kind}" needs "{key}"', f"add a line {key} = …", key, code="missing-key")
        with flaws.at("count"):
            require_between("count", self.count, 0, MAX_COUNT)
        if self.kind in MAX_LENGTH and not missing:
            self._check_measure(flaws)
        if self.kind == "terrain":
            with flaws.at("height"):
                require_between("height in millimetres", self.wall, 8, 80)
        if self.kind == "die":
            self._check_die(flaws)
        shaped = False
        with flaws.at("shape"):
            parse_shape(self.shape)
            shaped = True
        if self.kind != "arc" and shaped:
            with flaws.at("size"):
                self._check_size()
        flaws.raise_any()

    def _check_size(self) -> None:
        width, height = self.extent
        if self.kind == "token" and self.shape is None and width != height:
            raise Flaw(
                "a round token has one size", 'give its diameter, or add a shape, as in shape = "square"', uses="shape"
            )
        if self.kind == "standee" and height < 0.8 * width:
            raise BadValue("the standee is much wider than it is tall", "write its size as WIDTHxHEIGHT")

    def _check_die(self, flaws: Flaws) -> None:
        count = len(self.faces)
        if (self.sides or count or 6) not in DICE:
            key, kinds = "sides" if self.sides else "faces", ", ".join(map(str, DICE))
            flaws.add(f"there is no die of {self.sides or count:,} sides", f"a die has {kinds} sides", key)
        elif count and self.sides and count != self.sides:
            flaws.add(f"the die has {self.sides} sides, and {count:,} faces", "give one face for each side", "faces")
        if self.size is not None and gives_both_sides(self.size):
            flaws.add("a die has one size", "give the distance between opposite faces, as in size = 16", "size")

    def _check_measure(self, flaws: Flaws) -> None:
        unit = unit_length(self.unit)
        with flaws.at("length"):
            require_between(f"length ({self.unit})", self.length, 50 // unit + 1, MAX_LENGTH[self.kind] // unit)
        if self.kind == "arc":
            with flaws.at("angle"):
                require_between("angle", self.angle, 10, 180)
        with flaws.at("bands"):
            require_between("the number of bands", len(self.bands), 0, MAX_BANDS)
        reached = 0.0
        for index, band in enumerate(self.bands):
            if reached < band.to <= self.length:
                reached = band.to
            else:
                message = f"a band ends at {band.to:g}"
                flaws.add(message, f"bands run in rising order up to {self.length:g}", "bands", index)

    @property
    def extent(self) -> Size:
        """In millimetres: a standee's face, a token, a card, a mat, terrain's footprint, a ruler's breadth or a die."""
        usual, least, most = _SIZES[self.kind]
        usual = "16" if self.stickers else usual
        size = parse_extent("size", usual if self.size is None else self.size, least, most)
        return shape.regular(size.width) if self.one_length and (shape := self.cut_shape) else size

    @property
    def one_length(self) -> bool:
        """Whether its size is one length, which leaves its shape in proportion."""
        return self.kind == "token" if self.size is None else not gives_both_sides(self.size)

    @property
    def cut_shape(self) -> CutShape | None:
        """None for a plain rectangle. A token is round unless it says otherwise."""
        return parse_shape("round" if self.kind == "token" and self.shape is None else self.shape)

    @property
    def die_faces(self) -> list[DieFace]:
        """In order: those given, or else the numbers from 1."""
        faces = self.faces or range(1, (self.sides or 6) + 1)
        return [face if isinstance(face, DieFace) else DieFace(face) for face in faces]

    def safe_zone(self, of_cards: float) -> float:
        """How far inside the cut a template's text must stay. Small pieces are cut along their own printed lines."""
        return of_cards if self.kind in ("card", "mat") else SMALL_SAFE_ZONE

    @property
    def reach(self) -> float:
        """A ruler's length or an arc's radius, in millimetres."""
        return self.length * unit_length(self.unit)

    @property
    def wall(self) -> float:
        """Terrain's height in millimetres."""
        return parse_length("1in" if self.height is None else self.height)
