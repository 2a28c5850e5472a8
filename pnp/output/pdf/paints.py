"""Gradients, alpha and blending as PDF resources. Each is stored once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from pnp.draw.geometry import Matrix
from pnp.draw.paints import Blend, Gradient, Stop, finer
from pnp.model.colour import alpha_of, channels
from pnp.output.pdf.canvas import BareCanvas, RawObject
from pnp.units import POINT

if TYPE_CHECKING:
    from pnp.draw.separation import Separation

LAYER = "<</S/Transparency/I true>>"
_MASK = "<</S/Transparency/CS/DeviceGray>>"
_PRESS_STEPS = 16
"""Inks do not blend as colours do, so a press gets this many stops over the length of a gradient."""


def numbers(values: Sequence[float], places: int = 5) -> str:
    return " ".join(f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".") for value in values)


def matrix_numbers(matrix: Matrix) -> str:
    """A map between spaces in millimetres with y down, as one between spaces in points with y up."""
    a, b, c, d, e, f = matrix
    return numbers((a, -b, -c, d, e / POINT, -f / POINT), 7)


class Paints:
    """Each method gives the name of a resource, which the caller must list as used."""

    def __init__(self, canvas: BareCanvas, press: Separation | None) -> None:
        self._canvas, self._press = canvas, press
        self._stored: dict[str, str] = {}
        self._masks: dict[Gradient, str] = {}

    def state(self, fill: float = 1.0, stroke: float = 1.0, blend: Blend = "normal") -> str:
        """Alpha for fills and for strokes, and a blend mode."""
        mode = "" if blend == "normal" else "/BM/" + blend.title().replace("-", "")
        return self._store("ExtGState", f"<</ca {numbers([fill], 4)}/CA {numbers([stroke], 4)}{mode}>>")

    def overprint(self) -> str:
        """A state in which an ink of 0 leaves that ink as it is beneath."""
        return self._store("ExtGState", "<</OP true/op true/OPM 1>>")

    def shading(self, gradient: Gradient) -> str:
        """Its colours without their alpha, in the gradient's own unit space."""
        if (press := self._press) is None:
            return self._shading(gradient, gradient.stops, "RGB", lambda colour: [c / 255 for c in channels(colour)])
        stops = finer(gradient.stops, _PRESS_STEPS)
        return self._shading(gradient, stops, "CMYK", lambda colour: press.cmyk(colour[:7], False))

    def pattern(self, gradient: Gradient) -> str:
        """The shading as a colour for strokes. A pattern lies in the space of the form that uses it."""
        shading, matrix = self.shading(gradient), matrix_numbers(gradient.matrix)
        return self._store("Pattern", f"<</PatternType 2/Shading @{shading}/Matrix[{matrix}]>>")

    def fading(self, gradient: Gradient) -> str:
        """A state that masks what is drawn by the gradient's alpha."""
        if gradient not in self._masks:
            grey = self._shading(gradient, gradient.stops, "Gray", lambda colour: [alpha_of(colour)])
            form = self._canvas.add_form(f"{matrix_numbers(gradient.matrix)} cm /{grey} sh", [grey], _MASK)
            self._masks[gradient] = self._store("ExtGState", f"<</SMask<</S/Luminosity/G @{form}>>>>")
        return self._masks[gradient]

    def _shading(
        self, gradient: Gradient, stops: Sequence[Stop], space: str, levels: Callable[[str], Sequence[float]]
    ) -> str:
        spans = [(first, second) for first, second in pairwise(stops) if second[0] > first[0]]
        functions = "".join(
            f"<</FunctionType 2/Domain[0 1]/N 1/C0[{numbers(levels(a), 4)}]/C1[{numbers(levels(b), 4)}]>>"
            for (_, a), (_, b) in spans
        )
        if len(spans) > 1:
            bounds, encode = numbers([first[0] for first, _ in spans[1:]], 7), " ".join(["0 1"] * len(spans))
            functions = f"<</FunctionType 3/Domain[0 1]/Functions[{functions}]/Bounds[{bounds}]/Encode[{encode}]>>"
        unit = numbers([1 / POINT])
        shape = f"2/Coords[0 0 {unit} 0]" if gradient.kind == "linear" else f"3/Coords[0 0 0 0 0 {unit}]"
        return self._store(
            "Shading", f"<</ShadingType {shape}/ColorSpace/Device{space}/Function{functions}/Extend[true true]>>"
        )

    def _store(self, kind: str, source: str) -> str:
        if source not in self._stored:
            self._stored[source] = self._canvas.add_object(RawObject(source), kind)
        return self._stored[source]
