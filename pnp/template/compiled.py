"""A template compiled for one deck. Neighbouring elements that depend on the same things are drawn once and shared."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.json import encode

from pnp.diagnostics import Diagnostic, PnpError, Report, fault
from pnp.draw.shapes import Face, Group, Shape, Shared, Text
from pnp.draw.source import card_label
from pnp.draw.studio import Studio
from pnp.model.deck import Card
from pnp.template.draw import Drawn, draw
from pnp.template.element import CompiledElement
from pnp.template.misuse import Blame
from pnp.template.props import converters
from pnp.template.read import MAX_ELEMENTS, Element, Template, Written
from pnp.template.scope import design_scope
from pnp.template.values import MOST_REMEMBERED, Scope, Value, Variables, failed, stamp_of
from pnp.units import Size

Sources = Mapping[str, Written | Callable[[], Value]]


@dataclass(slots=True)
class _Layer:
    """Some elements, drawn for one set of inputs."""

    shapes: list[Shape] = field(default_factory=list)
    findings: list[tuple[CompiledElement, Diagnostic]] = field(default_factory=list)
    edge: str | None = None
    """What it leaves round the trim: one colour, "" for anything else, or None if it keeps away."""
    signature: bytes = b""
    files: frozenset[bytes] = frozenset()
    """The digests of its icon files, and of its fonts that are not bundled."""
    shared: bool = False


class _Run(NamedTuple):
    stamp: Callable[[Scope], Hashable]
    layers: dict[Hashable, _Layer]
    elements: list[CompiledElement]


class CompiledTemplate:
    def __init__(
        self, studio: Studio, template: Template, size: Size, fixed: Mapping[str, Any], more: Sources, own: Sources
    ) -> None:
        """The template's variables stand over `more`, and `own` stands over them."""
        design = template.designed_for or size
        scale = min(size.width / design.width, size.height / design.height)
        fixed = {
            **design_scope(studio),
            "width": size.width / scale,
            "height": size.height / scale,
            "scale": scale,
            **fixed,
        }
        self._variables = Variables(fixed, {**more, **template.vars, **own, **(template.low if studio.low_ink else {})})
        self._studio, self._size, self._found = studio, size, Report()
        self._drawing = studio.reporting_to(self._found)
        self._blame = Blame(self._variables.sources)
        self._repeats: dict[CompiledElement, int] = {}
        self._faulted: set[Diagnostic] = set()
        ink = studio.game.colours["ink"]
        self._salt = encode([list(size), dict(studio.game.fonts), ink])
        convert = converters(studio.game, scale)
        elements = []
        for element in (*_background(template), *template.elements):
            try:
                elements.append(CompiledElement(element, self._variables, convert, ink if studio.low_ink else None))
            except PnpError as error:
                self._fail(error, None)
        self._runs = [_Run(stamp_of(inputs), {}, list(run)) for inputs, run in groupby(elements, lambda e: e.inputs)]
        self.numbered = any(element.numbered for element in elements)
        """Whether faces with one fingerprint may differ in their running number."""

    def face(self, card: Card) -> Face:
        scope = self._variables.scope(card, self._fail)
        shapes: list[Shape] = []
        files: set[bytes] = set()
        signatures, edge = [self._salt], None
        for stamp, layers, elements in self._runs:
            layer = layers.get(stamp(scope))
            if layer is None:
                layer = self._layer(elements, scope, card)
                if len(layers) < MOST_REMEMBERED:
                    layers[stamp(scope)] = layer
            elif not layer.shared:
                layer.shapes, layer.shared = ([Shared(layer.shapes)] if layer.shapes else []), True
            shapes += layer.shapes
            signatures.append(layer.signature)
            for element, found in layer.findings:
                self._tell(element, found, card)
            if layer.edge is not None:
                edge = layer.edge
            if layer.files:
                files |= layer.files
        fingerprint = _digest(signatures) + (f"+{_digest(sorted(files))}" if files else "")
        return Face(self._size, shapes, edge or None, fingerprint)

    def _layer(self, elements: list[CompiledElement], scope: Scope, card: Card) -> _Layer:
        layer = _Layer()
        for element in elements:
            if not self._runs:
                break
            try:
                worked = element.worked(scope)
                if len(worked) > 1:
                    self._count(element, len(worked))
                for props in worked:
                    self._add(layer, draw(self._drawing, element.source, props, self._size))
                if element.numbered:
                    worked = element.worked(self._variables.scope(replace(card, number=1), self._fail))
                layer.signature += encode((element.kind, worked)) if worked else b""
            except PnpError as error:
                if not failed(scope, element.inputs):
                    self._fail(error, card if element.inputs else None)
            for found in self._found.drain():
                layer.findings.append((element, found))
        if self._studio.fonts.others or self._studio.icons.own:
            layer.files = frozenset(self._files_in(layer.shapes))
        return layer

    def _files_in(self, shapes: Iterable[Shape]) -> Iterator[bytes]:
        for shape in shapes:
            if type(shape) is Text and not shape.font.bundled:
                yield shape.font.digest
            elif type(shape) is Group:
                yield from self._files_in(shape.children)
            elif type(shape) is Shared and shape.content:
                yield shape.content

    def _count(self, element: CompiledElement, times: int) -> None:
        self._repeats[element] = times
        if sum(self._repeats.values()) > MAX_ELEMENTS:
            message = f"with its for_each lists, this template passes the limit of {MAX_ELEMENTS:,} elements"
            self._runs = []  # Nothing will print, so the other cards are not drawn.
            raise fault("limit", message, element.place, "give fewer items")

    def _add(self, layer: _Layer, drawn: Drawn) -> None:
        shapes, box, ground, _, content = drawn
        layer.shapes += shapes
        layer.signature += content.encode()
        if box and ground is not None:
            insets = (box.x, box.y, self._size.width - box.right, self._size.height - box.bottom)
            if min(insets) <= 0:
                layer.edge = ground if max(insets) < 0 else ""

    def _tell(self, element: CompiledElement, found: Diagnostic, card: Card) -> None:
        if found.code == "unknown-icon" and found.severity == "warning":  # Another tool's icon may be on every card.
            if found in self._faulted:
                return
            self._faulted.add(found)
        self._studio.report.extend([self._blame(element.source.blamed(found, card))])

    def _fail(self, error: PnpError, card: Card | None) -> None:
        """A fault in the template is told once, with the first card that met it."""
        for found in map(self._blame, error.diagnostics):
            if found in self._faulted:
                continue
            self._faulted.add(found)
            if card and card.place.file and found.code != "unknown-name":
                found = replace(found, place=found.place._replace(detail=f"for {card_label(card)} at {card.place}"))
            self._studio.report.extend([found])


def _background(template: Template) -> list[Element]:
    if template.background is None:
        return []
    place = template.background.place
    return [Element(None, "rect", place, {"fill": template.background, "bleed": Written(True, place)})]


def _digest(parts: list[bytes]) -> str:
    return blake2b(b"".join(parts), digest_size=8).hexdigest()
