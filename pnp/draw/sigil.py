"""Ornament generated from a name. The same name always gives the same drawing."""

from functools import lru_cache
from random import Random

from pnp.draw.figures import arc, circle, polar, polyline
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Group, Path, Shape, Shared, Stroke

HUB = 0.52
"""The share of a sigil's radius that is left clear for an icon."""

_RIM = 0.92
_INK, _GROUND = "ink", "ground"


def sigil(seed: str, x: float, y: float, radius: float, colour: str, ground: str | None) -> Shape:
    """A dial of ticks and arcs, with a moon for each of a few letters. `ground` fills the moons."""
    fine, bold = max(0.1, radius * 0.008), max(0.2, radius * 0.02)
    shapes: list[Shape] = [_dial(x, y, radius, Stroke(colour, fine), Stroke(colour, bold))]
    fills: dict[object, str | None] = {_INK: colour, _GROUND: ground, None: None}
    for outline, fill, stroke, _ in _orbits(seed, x, y, radius, fine, bold):
        shapes.append(Path(outline, fills[fill], stroke and Stroke(colour, stroke.width, (), stroke.round)))
    return Group(shapes)


@lru_cache(maxsize=256)
def _orbits(seed: str, x: float, y: float, radius: float, fine: float, bold: float) -> list[Path]:
    """The arcs and moons, in colours that stand for the real ones: a deck has few drawings, each in many colours."""
    chance = Random(f"sigil {seed}")
    shapes = []
    for orbit in (0.59, 0.66, 0.73, 0.8):
        stroke = Stroke(_INK, chance.choice((fine, fine, bold, bold * 1.6)), round=True)
        shapes.append(Path(arc(x, y, radius * orbit, chance.uniform(0, 360), chance.uniform(50, 170)), None, stroke))
    moons, turn = chance.randint(5, 7), chance.uniform(0, 360)
    for index in range(moons):
        size = radius * chance.uniform(0.085, 0.15)
        distance = min(radius * chance.choice((0.7, 0.74, _RIM)), radius * 1.02 - size)
        angle = turn + (index + chance.uniform(-0.2, 0.2)) * 360 / moons
        centre = polar(x, y, distance, angle)
        shapes.append(Path(circle(*centre, size), _GROUND, Stroke(_INK, chance.choice((fine * 1.4, bold)))))
        shapes += _moon_face(chance, centre, size, Stroke(_INK, fine))
    return shapes


@lru_cache(maxsize=256)
def _dial(x: float, y: float, radius: float, fine: Stroke, bold: Stroke) -> Shared:
    """The ticks and rings, which every sigil of a deck has in common."""
    ticks, rim = _dial_outlines(x, y, radius)
    return Shared([Path(ticks, None, fine), Path(rim, None, bold)])


@lru_cache(maxsize=64)
def _dial_outlines(x: float, y: float, radius: float) -> tuple[Outline, Outline]:
    ticks: Outline = ()
    for tick in range(72):
        reach = 1.0 if tick % 6 == 0 else 0.965
        ticks += polyline([polar(x, y, radius * 0.935, tick * 5), polar(x, y, radius * reach, tick * 5)])
    rings = circle(x, y, radius * (_RIM - 0.045)) + circle(x, y, radius * HUB)
    return ticks + rings, circle(x, y, radius * _RIM)


def _moon_face(chance: Random, centre: tuple[float, float], size: float, stroke: Stroke) -> list[Path]:
    kind, angle = chance.randrange(3), chance.uniform(0, 360)
    if kind == 0:
        return [Path(circle(*polar(*centre, size * 0.3, angle), size * 0.55), None, stroke)]
    if kind == 1:
        return [Path(circle(*centre, size * 0.62), None, stroke), Path(circle(*centre, size * 0.22), stroke.colour)]
    dots = (circle(*polar(*centre, size * 0.55, angle + 50 * dot), size * 0.14) for dot in range(chance.randint(2, 4)))
    return [Path(sum(dots, ()), stroke.colour)]


def stars(seed: str, box: Box, colour: str) -> Shape:
    """A scatter of small stars inside `box`."""
    dots, sparks = _star_outlines(seed, box)
    return Group([Path(dots, None, Stroke(colour, 0.28, round=True)), Path(sparks, None, Stroke(colour, 0.1))])


@lru_cache(maxsize=64)
def _star_outlines(seed: str, box: Box) -> tuple[Outline, Outline]:
    chance = Random(f"stars {seed}")
    inner = box.grown(-0.8)
    dots: Outline = ()
    sparks: Outline = ()
    for index in range(min(600, round(box.width * box.height / 38))):
        x, y = chance.uniform(inner.x, inner.right), chance.uniform(inner.y, inner.bottom)
        dots += polyline([(x, y), (x + 0.01, y)])
        if index % 9 == 0:
            sparks += polyline([(x - 0.6, y), (x + 0.6, y)]) + polyline([(x, y - 0.6), (x, y + 0.6)])
    return dots, sparks
