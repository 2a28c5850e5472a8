"""The small languages of SVG's attributes: lengths, lists of numbers, transforms and view boxes."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from pnp.diagnostics import quoted
from pnp.draw.geometry import IDENTITY, Box, Matrix
from pnp.draw.svg.path_data import NUMBER

View = tuple[float, float]
"""The width and height that percentages are of."""

_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_QUANTITY = re.compile(rf"((?>{NUMBER}))([a-z]*+%?)", re.IGNORECASE | re.ASCII)
_FUNCTION = re.compile(r"[\s,]*+([a-z3]++)\s*+\(([^()]*+)\)[\s,]*+")
_LARGEST = 1e12
_TRANSFORMS: dict[tuple[str, int], Callable[..., Matrix]] = {
    ("matrix", 6): Matrix,
    ("translate", 1): lambda x: Matrix(e=x),
    ("translate", 2): lambda x, y: Matrix(e=x, f=y),
    ("translate3d", 3): lambda x, y, _: Matrix(e=x, f=y),
    ("translatex", 1): lambda x: Matrix(e=x),
    ("translatey", 1): lambda y: Matrix(f=y),
    ("scale", 1): lambda both: Matrix(both, d=both),
    ("scale", 2): lambda x, y: Matrix(x, d=y),
    ("scalex", 1): Matrix,
    ("scaley", 1): lambda y: Matrix(d=y),
    ("rotate", 1): lambda angle: Matrix.placing(0, 0, angle),
    ("rotate", 3): lambda angle, x, y: Matrix(e=-x, f=-y).then(Matrix.placing(x, y, angle)),
    ("skewx", 1): lambda angle: Matrix(c=math.tan(math.radians(angle))),
    ("skewy", 1): lambda angle: Matrix(b=math.tan(math.radians(angle))),
}
"""By name, and by how many numbers are given."""


def quantities(text: str) -> list[tuple[float, str]]:
    """Each number of a list, with its unit. Raises ValueError."""
    found = [(float(number), unit.lower()) for number, unit in _QUANTITY.findall(text)]
    if _QUANTITY.sub("", text).replace(",", "").strip() or any(abs(number) > _LARGEST for number, _ in found):
        raise ValueError(f"{quoted(text, 30)} is not a list of numbers")
    return found


def lengths(text: str, whole: float = 1.0) -> list[float]:
    """In user units, where 100% is `whole`. Raises ValueError."""
    return [number * (whole / 100 if unit == "%" else _unit(unit, _PIXELS)) for number, unit in quantities(text)]


@lru_cache(maxsize=4096)
def length(text: str | None, whole: float = 1.0, default: float = 0.0) -> float:
    """One length. As in a browser, `default` stands in for one that is missing or makes no sense."""
    try:
        (value,) = lengths(text or "", whole)
    except ValueError:
        return default
    return value


def share(text: str | None, default: float = 1.0) -> float:
    """An opacity or an offset, from 0 to 1."""
    return min(1.0, max(0.0, length(text, 1.0, default)))


def diagonal(view: View) -> float:
    """What a percentage is of, where it runs neither across nor down."""
    return math.hypot(*view) / math.sqrt(2)


def _unit(unit: str, known: dict[str, float]) -> float:
    if unit not in known:
        raise ValueError(f"{quoted(unit, 30)} is not a unit that fits here")
    return known[unit]


def transform(text: str | None, view: View = (0, 0)) -> Matrix:
    """A list of transforms, as SVG or CSS writes it. Raises ValueError."""
    matrix, at, text = IDENTITY, 0, (text or "").strip().lower()
    while at < len(text) and text != "none":
        if not (found := _FUNCTION.match(text, at)):
            raise ValueError(f"{quoted(text, 30)} is not a transform")
        matrix, at = _step(found[1], quantities(found[2]), view).then(matrix), found.end()
    if not all(abs(number) < _LARGEST for number in matrix):
        raise ValueError("a transform is too large")
    return matrix


def _step(name: str, given: list[tuple[float, str]], view: View) -> Matrix:
    turns = name.startswith(("rotate", "skew"))
    wholes = (1.0, 1.0) if name.startswith("scale") else view[::-1] if name == "translatey" else view
    values = [
        number * (wholes[at % 2] / 100 if unit == "%" else _unit(unit, _DEGREES if turns else _PIXELS))
        for at, (number, unit) in enumerate(given)
    ]
    if (make := _TRANSFORMS.get((name, len(values)))) is None:
        raise ValueError(f"{quoted(name, 30)} is not a transform with {len(values)} numbers")
    return make(*values)


def view_box(text: str | None) -> Box | None:
    """None for one that is missing, makes no sense or has no area."""
    try:
        x, y, width, height = lengths(text or "")
    except ValueError:
        return None
    return Box(x, y, width, height) if min(width, height) > 1e-9 else None


def fitting(box: Box, port: Box, aspect: str | None) -> Matrix:
    """What takes a view box into a viewport, as `aspect`, a preserveAspectRatio, says."""
    aspect = aspect or ""
    across, down = port.width / box.width, port.height / box.height
    if "none" not in aspect:
        across = down = (max if "slice" in aspect else min)(across, down)
    left = 0 if "xMin" in aspect else 1 if "xMax" in aspect else 0.5
    top = 0 if "YMin" in aspect else 1 if "YMax" in aspect else 0.5
    x, y = port.x + (port.width - box.width * across) * left, port.y + (port.height - box.height * down) * top
    return Matrix(across, 0, 0, down, x - box.x * across, y - box.y * down)


def onto(box: Box) -> Matrix:
    """What takes the unit square to `box`."""
    return Matrix(box.width, 0, 0, box.height, box.x, box.y)


def written(matrix: Matrix) -> str:
    """As an attribute holds it."""
    return f"matrix({' '.join(map(repr, matrix))})"
