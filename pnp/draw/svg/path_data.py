"""SVG's path data, the `d` attribute, as an outline.

fontTools has a parser, but it passes over what it cannot read, takes "007" for three numbers, and imports lxml.
"""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from pnp.diagnostics import BadValue, quoted
from pnp.draw import figures
from pnp.draw.geometry import Contour, Matrix, Outline, Point, Step, mapped

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
MAX_LENGTH = 2_000_000
"""Characters of one path."""

_LARGEST = 1e9
_SHORT = 2000
_ARITY = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 7, "z": 0}
_COMMAND = re.compile(r"([mlhvcsqtaz])([^mlhvcsqtaz]*)", re.IGNORECASE | re.ASCII)
_FOLLOWING = {"m": "l", "M": "L"}
_ONE, _FLAG = rf"((?>{NUMBER}))[\s,]*+", r"([01])[\s,]*+"
_NUMBERS = {arity: re.compile(_ONE * arity, re.ASCII) for arity in (1, 2, 4, 6)}
_NUMBERS[7] = re.compile(_ONE * 3 + _FLAG * 2 + _ONE * 2, re.ASCII)  # An arc's flags need nothing between them.
_SPACE = " \t\r\n\f,"
_HINT = 'write SVG path data, as in "M0 0 L10 0 L5 8 Z"'

Command = tuple[str, list[float]]
"""A letter, with one set of its numbers."""


def outline_of(d: str) -> Outline:
    """The outline in the data's own units. A contour is closed only by Z, and empty data has none. Raises BadValue."""
    if len(d) > MAX_LENGTH:
        raise BadValue(f"the path is over the limit of {MAX_LENGTH:,} characters", "simplify it")
    return _remembered(d) if len(d) <= _SHORT else _traced(_commands(d))


@lru_cache(maxsize=1024)
def _remembered(d: str) -> Outline:
    """A drawing's paths are read to count their cost and again to draw them, and a template's for each colour."""
    return _traced(_commands(d))


def outline_so_far(d: str, most: int) -> Outline:
    """As a browser reads the data: up to its first fault. It stops after `most` commands.

    Raises OverflowError for a number so large that drawing it is unsafe.
    """

    if len(d) <= min(_SHORT, most):  # No command is shorter than a character.
        with suppress(BadValue):
            return _remembered(d)

    def sound() -> Iterator[Command]:
        try:
            yield from islice(_commands(d), most)
        except _TooLarge:
            raise OverflowError from None
        except BadValue:
            return

    return _traced(sound())


class _TooLarge(BadValue):
    pass


def _traced(commands: Iterable[Command]) -> Outline:
    contours: list[Contour] = []
    steps: list[Step] = []
    x = y = 0.0
    last, handle = "", (x, y)
    for letter, values in commands:
        kind = letter.lower()
        dx, dy = (x, y) if letter == kind else (0.0, 0.0)
        if kind == "z":
            if len(steps) > 1 or last == "m":
                contours.append(Contour(tuple(steps), True))
            steps = steps[:1]
        elif kind == "m":
            if len(steps) > 1:
                contours.append(Contour(tuple(steps)))
            steps = [(values[0] + dx, values[1] + dy)]
        elif kind == "l":
            steps.append((values[0] + dx, values[1] + dy))
        elif kind in "hv":
            steps.append((values[0] + dx, y) if kind == "h" else (x, values[0] + dy))
        elif kind == "a":
            steps += _arc((x, y), values, (values[5] + dx, values[6] + dy))
        else:
            points = [(values[at] + dx, values[at + 1] + dy) for at in range(0, len(values), 2)]
            if kind in "st":
                smooth = last in ("cs" if kind == "s" else "qt")
                points.insert(0, (2 * x - handle[0], 2 * y - handle[1]) if smooth else (x, y))
            handle, end = points[-2:]
            first, second = points[:2] if kind in "cs" else (_raised((x, y), handle), _raised(end, handle))
            steps.append((*first, *second, *end))
        last, (x, y) = kind, steps[-1][-2:]
    if len(steps) > 1:
        contours.append(Contour(tuple(steps)))
    return tuple(contours)


def _commands(d: str) -> Iterator[Command]:
    """Raises BadValue at the first fault, once all that comes before it has been given."""
    if d.strip() and d.lstrip()[0] not in "Mm":
        raise BadValue(f"the path starts with {quoted(d.strip(), 20)}, and not with M", _HINT)
    for found in _COMMAND.finditer(d):
        letter, text = found.groups()
        arity, at, text = _ARITY[letter.lower()], 0, text.strip(_SPACE)
        if not arity:
            yield letter, []
        while arity and (numbers := _NUMBERS[arity].match(text, at)):
            values, at = list(map(float, numbers.groups())), numbers.end()
            if max(map(abs, values)) > _LARGEST:
                raise _TooLarge(f"{quoted(found[0].strip(), 30)} has a number that is too large", _HINT)
            yield letter, values
            letter = _FOLLOWING.get(letter, letter)
        if at < len(text) or (arity and not at):
            raise BadValue(f"{quoted(found[0].strip(), 30)} is not a command with its {arity} numbers", _HINT)


def _raised(end: Point, control: Point) -> Point:
    """The handle at one end of the cubic curve that equals a quadratic one."""
    return (end[0] + 2 * control[0]) / 3, (end[1] + 2 * control[1]) / 3


def _arc(start: Point, values: list[float], end: Point) -> list[Step]:
    """It is worked out on the unit circle that its ellipse is a stretch of."""
    across, down, turn, large, sweep = values[:5]
    if start == end:
        return []
    if min(abs(across), abs(down), math.dist(start, end)) < 1 / _LARGEST:
        return [end]
    stretch = Matrix(abs(across), d=abs(down)).then(Matrix.placing(*start, turn))
    x, y = Matrix(*stretch[:4]).inverse().point(end[0] - start[0], end[1] - start[1])
    chord = math.hypot(x, y)
    radius = max(1.0, chord / 2)  # An ellipse that is too small to join the ends grows until it does.
    aside = math.sqrt(max(0.0, radius**2 - chord**2 / 4)) / chord * (1 if large != sweep else -1)
    centre = x / 2 - y * aside, y / 2 + x * aside
    angle = 2 * math.degrees(math.asin(chord / 2 / radius))
    angle = (360 - angle if large else angle) * (1 if sweep else -1)
    first = math.degrees(math.atan2(-centre[1], -centre[0]))
    ((steps, _),) = mapped(figures.arc(*centre, radius, first, angle), stretch)
    return [*steps[1:-1], (*steps[-1][:4], *end)]


def path_data(outline: Outline) -> str:
    """Undoes `outline_of`, to three decimals."""
    words = []
    for contour in outline:
        for number, step in enumerate(contour.steps):
            letter = "M" if number == 0 else "L" if len(step) == 2 else "C"
            words.append(letter + " ".join(f"{value:.3f}" for value in step))
        words.append("Z" * contour.closed)
    return "".join(words)
