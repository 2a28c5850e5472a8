"""The report's charts, as shapes."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pnp.draw.figures import circle, polygon, polyline
from pnp.draw.geometry import Box
from pnp.draw.shapes import Path, Rect, Shape, Stroke, line
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Style
from pnp.model.colour import WHITE, darkened, mix
from pnp.sim.sections import Section
from pnp.sim.stats import Estimate

_AXIS = 12.0
"""Room for the figures at a chart's left, in millimetres."""
_FOOT = 9.0


class Inks(NamedTuple):
    ink: str
    muted: str
    accent: str
    tint: str
    rule: str

    @classmethod
    def of(cls, studio: Studio) -> "Inks":
        ink, accent = darkened(studio.colour("ink"), 7), darkened(studio.colour("accent"))
        return cls(ink, darkened(studio.colour("muted")), accent, mix(accent, WHITE, 0.93), mix(ink, WHITE, 0.85))


def bar(box: Box, size: Estimate, longest: float, inks: Inks, *, signed: bool = False) -> Iterator[Shape]:
    """A bar along `box`, with a whisker for its interval. A signed one starts in the middle."""
    if signed:
        box = box._replace(x=box.centre[0], width=box.width / 2)
        yield line(box.x, box.y - 0.9, box.x, box.bottom + 0.9, Stroke(inks.muted, 0.2))
    value, low, high = (box.width * figure / longest for figure in (size.value, size.low, size.high))
    yield Rect(box._replace(x=box.x + min(0, value), width=abs(value)), mix(inks.accent, WHITE, 0.35))
    if high > low:
        stroke, middle = Stroke(inks.ink, 0.25), box.centre[1]
        yield line(box.x + low, middle, box.x + high, middle, stroke)
        for end in (low, high):
            yield line(box.x + end, middle - 0.8, box.x + end, middle + 0.8, stroke)


def chart(studio: Studio, section: Section, box: Box, inks: Inks) -> list[Shape]:
    """Columns for a histogram; for a trend, a line in the band of its intervals."""
    plot = Box(box.x + _AXIS, box.y + 2, box.width - _AXIS, box.height - 2 - _FOOT)
    sizes = [row.bar or Estimate(0, 0, 0) for row in section.rows]
    shapes, y_of = _scale(studio, section, plot, inks)
    step = plot.width / len(sizes)
    centres = [plot.x + step * (index + 0.5) for index in range(len(sizes))]
    points = list(zip(centres, sizes, strict=True))
    if section.chart == "histogram":
        width, fill = min(step * 0.84, 24), mix(inks.accent, WHITE, 0.35)
        shapes += [Rect(Box(x - width / 2, y_of(s.value), width, plot.bottom - y_of(s.value)), fill) for x, s in points]
        title, labels = section.head[0], [row.cells[0].replace(" to ", "–") for row in section.rows]
    else:
        band = [*((x, y_of(s.high)) for x, s in points), *((x, y_of(s.low)) for x, s in reversed(points))]
        shapes.append(Path(polygon(band), mix(inks.accent, WHITE, 0.78)))
        shapes.append(Path(polyline((x, y_of(s.value)) for x, s in points), None, Stroke(inks.accent, 0.5, round=True)))
        shapes += [Path(circle(x, y_of(s.value), 0.8), inks.accent) for x, s in points]
        title = section.rows[0].cells[0].rpartition("=")[0]
        labels = [row.cells[0].rpartition("=")[2] for row in section.rows]
    style = Style(7, inks.muted, align="centre")
    every = math.ceil((max(studio.width([Span(label)], style) for label in labels) + 1.5) / step)
    for x, label in list(zip(centres, labels, strict=True))[::every]:
        shapes.append(studio.label([Span(label)], x, plot.bottom + 3.6, style))
    shapes.append(studio.label([Span(title)], plot.centre[0], plot.bottom + 7.6, style._replace(italic=True)))
    return shapes


def round_step(span: float, most: int) -> float:
    """The least of 1, 2 and 5 times a power of ten that covers a span in at `most` so many steps."""
    magnitude: float = 10 ** math.floor(math.log10(span / most))
    return next(magnitude * factor for factor in (1, 2, 5, 10) if span / (magnitude * factor) <= most + 0.001)


def _scale(studio: Studio, section: Section, plot: Box, inks: Inks) -> tuple[list[Shape], Callable[[float], float]]:
    """Grid lines at round figures from zero, and where a value lies on the page."""
    step = round_step(section.longest, 5)
    lines: int = math.ceil(round(section.longest / step, 6))

    def y_of(value: float) -> float:
        return plot.bottom - plot.height * value / (lines * float(step))

    shapes: list[Shape] = []
    for value in (index * step for index in range(lines + 1)):
        y = y_of(value)
        shapes.append(line(plot.x, y, plot.right, y, Stroke(inks.rule if value else inks.muted, 0.2)))
        text = f"{value * 100:.4g}%" if section.percent else f"{value:,.6g}"
        shapes.append(studio.label(text, plot.x - 1.5, y + 0.9, Style(7, inks.muted, align="right")))
    return shapes, y_of
