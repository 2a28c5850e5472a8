"""A template compiled for one deck. Neighbouring elements that depend on the same things are drawn once and shared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import groupby
from typing import Any

from msgspec.json import encode

from pnp.diagnostics import Diagnostic, Place, PnpError, Report
from pnp.layout.shapes import Face, Shape, Shared
from pnp.layout.studio import Studio
from pnp.layout.template.draw import Drawn, draw
from pnp.layout.template.element import CompiledElement
from pnp.layout.template.legibility import poor_contrast, unsafe
from pnp.layout.template.props import converters
from pnp.layout.template.read import Element, Template, Written
from pnp.layout.template.values import MOST_REMEMBERED, CardScope, Value, Variables
from pnp.model.deck import Card
from pnp.units import Size

Sources = Mapping[str, Written | Callable[[], Value]]
Finding = tuple[CompiledElement, Diagnostic]


@dataclass(slots=True)
class _Layer:
    """Some elements, drawn for one set of inputs."""

    shapes: Sequence[Shape]
    marks: list[tuple[CompiledElement, Drawn]]
    """Its grounds and texts, in order."""
    findings: list[Finding]
    signature: str
    shared: bool = False


class Stencil:
    def __init__(
        self, studio: Studio, template: Template, size: Size, fixed: Mapping[str, Any], more: Sources, own: Sources
    ) -> None:
        """The template's variables stand over `more`, and `own` stands over them."""
        design = template.designed_for or size
        scale = min(size.width / design.width, size.height / design.height)
        fixed = {**studio.scope, "width": size.width / scale, "height": size.height / scale, **fixed}
        self._variables = Variables(fixed, {**more, **template.vars, **own, **(template.low if studio.low_ink else {})})
        self._studio, self._size, self._found = studio, size, Report()
        self._drawing = studio.reporting_to(self._found)
        self._salt = f"{size}{dict(studio.game.fonts)}{studio.game.colours['ink']}"
        convert = converters(studio.game, scale)
        elements = []
        for element in (*_background(template), *template.elements):
            try:
                low_ink = studio.game.colours["ink"] if studio.low_ink else None
                elements.append(CompiledElement(element, self._variables, convert, low_ink))
            except PnpError as error:
                studio.report.extend(error.diagnostics)
        self._runs: list[tuple[list[str], list[CompiledElement], dict[tuple[object, ...], _Layer]]] = [
            (sorted(inputs), list(run), {}) for inputs, run in groupby(elements, lambda element: element.inputs)
        ]
        self.numbered = any(element.numbered for element in elements)
        """Whether faces with one fingerprint may differ in their running number."""
        self._faulted: set[Diagnostic] = set()

    def face(self, card: Card) -> Face:
        scope = CardScope(self._variables, card)
        shapes: list[Shape] = []
        marks: list[tuple[CompiledElement, Drawn]] = []
        signatures = [self._salt]
        for inputs, elements, layers in self._runs:
            try:
                key = scope.key(inputs)
            except PnpError as error:
                self._fail(error, card)
                continue
            layer = layers.get(key)
            if layer is None:
                layer = self._layer(elements, scope)
                if len(layers) < MOST_REMEMBERED:
                    layers[key] = layer
            elif not layer.shared:
                layer.shapes, layer.shared = ([Shared(layer.shapes)] if layer.shapes else []), True
            shapes += layer.shapes
            marks += layer.marks
            signatures.append(layer.signature)
            for element, found in layer.findings:
                self._tell(element, found, card)
        for element, found in poor_contrast(marks):
            self._tell(element, found, card)
        fingerprint = blake2b("".join(signatures).encode(errors="replace"), digest_size=8).hexdigest()
        return Face(self._size, shapes, _edge(marks, self._size), fingerprint)

    def _layer(self, elements: list[CompiledElement], scope: CardScope) -> _Layer:
        shapes: list[Shape] = []
        layer = _Layer(shapes, [], [], "")
        for element in elements:
            try:
                worked = element.worked(scope)
                for props in worked:
                    drawn = draw(self._drawing, element.kind, props, self._size, element.place)
                    shapes += drawn.shapes
                    layer.signature += drawn.source
                    if drawn.box:
                        layer.marks.append((element, drawn))
                    if drawn.inks and drawn.box and (found := unsafe(drawn.box, self._size, self._studio.safe)):
                        layer.findings.append((element, found))
                if element.numbered:
                    worked = element.worked(CardScope(self._variables, replace(scope.card, number=1)))
                layer.signature += element.kind + encode(worked).decode()
            except PnpError as error:
                self._fail(error, scope.card if element.inputs else None)
            layer.findings += [(element, found) for found in self._found.drain()]
        return layer

    def _tell(self, element: CompiledElement, found: Diagnostic, card: Card) -> None:
        """A finding points at the row where the row is the cause, and at the template otherwise."""
        if element.content_fields and card.place.file:
            columns = [key for key in ("name", *card.texts) if key in element.content_fields]
            filled = [key for key in columns if key == "name" or card.texts[key]] or ["its text"]
            message = f"{card_label(card)}, {' or '.join(filled[:4])}: {found.message}"
            found = replace(found, message=message, place=card.place)
        elif not found.place.file:
            found = replace(found, place=element.place)
        self._studio.report.extend([found])

    def _fail(self, error: PnpError, card: Card | None) -> None:
        """A fault in the template is told once, with the first card that met it."""
        for found in set(error.diagnostics) - self._faulted:
            self._faulted.add(found)
            if card and card.place.file and found.code != "unknown-name":
                found = replace(found, place=found.place._replace(detail=f"for {card_label(card)} at {card.place}"))
            self._studio.report.extend([found])


def card_label(card: Card) -> str:
    name = " ".join(card.name.split())
    return f'"{name if len(name) <= 60 else name[:58] + "…"}"' if name else "a card with no name"


def _background(template: Template) -> list[Element]:
    if template.background is None:
        return []
    place: Place = template.background.place
    return [Element(None, "rect", place, {"fill": template.background, "bleed": Written(True, place)})]


def _edge(marks: list[tuple[CompiledElement, Drawn]], size: Size) -> str | None:
    """The colour of the last ground that reaches into the bleed, if it covers the whole card."""
    for _, (_, box, ground, _, _) in reversed(marks):
        if box and ground is not None and (box[0] <= 0 or box[1] <= 0 or box.right >= size[0] or box.bottom >= size[1]):
            return ground if ground and max(box.x, box.y, size[0] - box.right, size[1] - box.bottom) < 0 else None
    return None
