"""Whether text can be read on what lies under it: flat colours, gradients, washes and pictures."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from pnp.checks.survey import Ground, SurveyedText
from pnp.diagnostics import Diagnostic
from pnp.draw.geometry import Box, Point
from pnp.model.colour import WHITE, alpha_of, contrast, over

MIN_CONTRAST = 3.0
_UNREADABLE = 1.8
_ART = ("icon", "sigil", "stars", "image")
_LEAST_SHARE = 0.2
"""Of a text's area. What is smaller is a speck behind it, and not its ground."""
_MANY_MARKS, _CELL = 300, 20.0
_ACROSS, _DOWN = 5, 3
"""The points at which an uneven ground is looked at. The text fails where a third of them do."""


class Grounds:
    """What has been drawn so far. A large board has thousands, and as many labels, so there they are kept by square."""

    def __init__(self, marks: int) -> None:
        self._all: list[Ground] = []
        self._cells = defaultdict[tuple[int, int], list[Ground]](list) if marks > _MANY_MARKS else None
        self.add: Callable[[Ground], None] = self._all.append if self._cells is None else self._file

    def _file(self, ground: Ground) -> None:
        assert self._cells is not None
        box = ground.box
        for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
            for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
                self._cells[column, row].append(ground)

    def near(self, x: float, y: float) -> Iterator[Ground]:
        """Those that may cover a point, from the top down."""
        return reversed(self._all if self._cells is None else self._cells[int(x // _CELL), int(y // _CELL)])

    def colour(self, x: float, y: float, least: float) -> str | None:
        """How a point looks on white paper; None where blending decides that."""
        layers, near = [], self.near(x, y)
        while ground := _next_under(near, x, y, least):
            if ground.opacity is None:
                return None
            layers.append(ground.colour(x, y))
            if alpha_of(layers[-1]) == 1:
                break
        seen = WHITE
        for layer in reversed(layers):
            seen = over(layer, seen)
        return seen


def _next_under(near: Iterator[Ground], x: float, y: float, least: float) -> Ground | None:
    """The next of more than `least` mm² that covers a point."""
    for ground in near:
        if ground.top <= y <= ground.bottom and ground.area > least and ground.covers(x, y):
            return ground
    return None


def faint(text: SurveyedText, grounds: Grounds) -> Diagnostic | None:
    """A warning for a template's text on its own flat colours. Elsewhere a note, unless the text cannot be read."""
    x, y, width, height = text.box
    least = _LEAST_SHARE * width * height
    x, y = x + width / 2, y + height / 2
    top = _next_under(grounds.near(x, y), x, y, least)
    paint = top.paint if top else WHITE
    halo = text.source.halo if text.source else None
    if type(paint) is str and len(paint) == 7 and (top is None or top.opacity == 1):
        if _all_read(text.colours, halo, paint):
            return None
        seen, plain = [paint], not (top and top.source and top.source.kind in _ART)
    else:
        seen, plain = [colour for at in _points(text.box) if (colour := grounds.colour(*at, least))], False
    for colour in text.colours if seen else ():
        ratio, under = sorted([(_ratio(colour, halo, each), each) for each in seen])[len(seen) // 3]
        if ratio < MIN_CONTRAST:
            where = under if len(set(seen)) == 1 else f"a ground of about {under}"
            message = f"{colour} text on {where} is hard to read: its contrast is {ratio:.1f} to 1"
            other = "" if plain else ", or give the text an outline or a panel"
            hint = f"change one colour, to reach {MIN_CONTRAST:g} to 1{other}"
            warns = alpha_of(colour) > 0.5 and ((plain and text.source) or ratio < _UNREADABLE)
            return Diagnostic("warning" if warns else "note", "low-contrast", message, hint=hint)
    return None


@lru_cache(maxsize=1024)
def _all_read(colours: tuple[str, ...], halo: str | None, ground: str) -> bool:
    return all(_ratio(colour, halo, ground) >= MIN_CONTRAST for colour in colours)


def _points(box: Box) -> Iterator[Point]:
    for row in range(_DOWN):
        for column in range(_ACROSS):
            yield box.x + box.width * (column + 0.5) / _ACROSS, box.y + box.height * (row + 0.5) / _DOWN


def _ratio(colour: str, halo: str | None, ground: str) -> float:
    """Letters are read against their outline or shadow, where that sets them off better."""
    ratio = contrast(over(colour, ground), ground)
    return max(ratio, contrast(over(colour, edge := over(halo, ground)), edge)) if halo else ratio
