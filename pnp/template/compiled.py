"""A template compiled for one deck. Neighbouring elements that depend on the same things are drawn once and shared."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.json import encode

from pnp.diagnostics import Diagnostic, PnpError, fault
from pnp.draw.cut_line import CutLine
from pnp.draw.shapes import Face, Shape
from pnp.draw.source import Source, card_label
from pnp.draw.studio import Studio
from pnp.model.deck import Card
from pnp.template.boxes import box_of
from pnp.template.element import CompiledElement, TooManyElements, Worked
from pnp.template.layers import Drafter, Drawings, Layer
from pnp.template.low_ink import with_pale_backgrounds
from pnp.template.misuse import Blame
from pnp.template.props import converters
from pnp.template.read import MAX_ELEMENTS, Element, Template, Written
from pnp.template.scope import design_scope
from pnp.template.shape import shape_view
from pnp.template.values import MOST_REMEMBERED, Scope, Value, Variables, failed, stamp_of
from pnp.units import Size

Sources = Mapping[str, Written | Callable[[], Value]]

_ONCE_A_DECK = ("cropped-art", "turned-art", "art-has-bleed")
_MEASURED_BY = ("left", "right", "width", "direction", "gap", "padding")
"""The keys of a stack that decide how tall its members are."""


class _Run(NamedTuple):
    stamp: Callable[[Scope], Hashable]
    layers: dict[Hashable, Layer]
    elements: list[CompiledElement]


class Working(NamedTuple):
    elements: list[CompiledElement]
    """All that could be compiled, members too."""
    worked: list[Worked]
    """Those with no parent, each time that they are drawn."""
    scope: Scope
    drafter: Drafter
    scale: float


class CompiledTemplate:
    def __init__(
        self,
        studio: Studio,
        template: Template,
        size: Size,
        fixed: Mapping[str, Any],
        more: Sources,
        own: Sources,
        outline: CutLine | None = None,
        drawings: Drawings | None = None,
    ) -> None:
        """The template's variables stand over `more`, and `own` stands over them."""
        design, self.template = template.designed_for or size, template
        self._scale = scale = min(size.width / design.width, size.height / design.height)
        sides = {"width": size.width / scale, "height": size.height / scale, "scale": scale}
        self._members: dict[str | None, list[Element]] = {}
        for element in (*_background(template), *template.elements):
            self._members.setdefault(element.parent and element.parent.value, []).append(element)
        stacks = (each for each in self._members.get(None, ()) if each.kind == "stack" and "for_each" not in each.keys)
        heights = {f"{stack.id}_height".replace("-", "_"): partial(self._height, stack) for stack in stacks if stack.id}
        sources = {**more, **heights, **template.vars, **own, **(template.low if studio.low_ink else {})}
        self._outline, shape = outline, shape_view(outline, size, scale, studio.safe)
        self._variables = Variables(studio.game, {**design_scope(studio), **sides, "shape": shape, **fixed}, sources)
        self._studio, self._size, self._drafter = studio, size, Drafter(studio, size, drawings)
        self._blame, self._convert = Blame(sources), converters(studio.game, scale)
        self._repeats: dict[CompiledElement, int] = {}
        self._faulted: set[Diagnostic] = set()
        self._held: dict[str | None, list[CompiledElement]] = {}
        """The compiled members of each group and stack, by its id."""
        self._measuring: set[Element] = set()
        self._salt = encode([list(size), dict(studio.game.fonts), studio.game.colours["ink"]])
        self._salt += outline.digest.encode() if outline else b""
        self._images = {e.place for e in template.elements if studio.low_ink and e.kind == "image" and not e.low}
        elements = self._compiled(self._members.get(None, ()))
        self._runs = [_Run(stamp_of(inputs), {}, list(run)) for inputs, run in groupby(elements, lambda e: e.inputs)]
        self.numbered = any(element.numbered for element in elements)
        """Whether faces with one fingerprint may differ in their running number."""

    def _compiled(self, elements: Iterable[Element], in_loop: bool = False) -> list[CompiledElement]:
        """One that cannot be compiled is reported, and left out."""
        ink, low = self._studio.game.colours["ink"], self._studio.low_ink
        compiled = []
        for element in elements:
            if element.id and element.id not in self._held:
                looping = in_loop or "for_each" in element.keys
                self._held[element.id] = self._compiled(self._members.get(element.id, ()), looping)
            members = self._held.get(element.id, [])
            try:
                compiled.append(CompiledElement(element, self._variables, self._convert, ink, low, members, in_loop))
            except PnpError as error:
                self._fail(error, None)
        return compiled

    def _height(self, stack: Element) -> Value:
        """The variable ID_height: what a stack's members need at full size, in the template's lengths."""
        if stack in self._measuring:
            message = f"a member of the stack {stack.id} depends on the stack's own height"
            raise fault("limit", message, stack.place, "use that height only outside the stack, or to place it")
        self._measuring.add(stack)
        with self._variables.afresh():
            keys = {key: written for key, written in stack.keys.items() if key in _MEASURED_BY}
            compiled = self._compiled([replace(stack, keys=keys, low={})])
        self._measuring.remove(stack)

        def get(scope: Scope) -> float:
            for worked in compiled[0].worked(scope, self._fail_in) if compiled else ():
                width = box_of(worked.props[0], self._drafter.whole).width
                return round(self._drafter.stacks.needed(worked, width).height / self._scale + 0.005, 2)
            return 0.0

        return Value(get, *((compiled[0].inputs, compiled[0].fields) if compiled else ()))

    def face(self, card: Card, traced: bool = True) -> Face:
        """If it is `traced`, it knows what drew it, and so keeps this template in memory."""
        scope = self._variables.scope(card, self._fail)
        shapes: list[Shape] = []
        files: set[bytes] = set()
        signature, edge = bytearray(self._salt), None
        for stamp, layers, elements in self._runs:
            layer = layers.get(key := stamp(scope))
            if layer is None:
                layer = self._layer(elements, scope, card)
                if len(layers) < MOST_REMEMBERED:
                    layers[key] = layer
            elif not layer.shared:
                layer.share()
            shapes += layer.shapes
            signature += layer.signature
            if layer.findings:
                for source, found in layer.findings:
                    self._tell(source, found, card)
            if layer.edge is not None:
                edge = layer.edge
            if layer.files:
                files |= layer.files
        fingerprint = _digest(signature) + (f"+{_digest(b''.join(sorted(files)))}" if files else "")
        drawn = with_pale_backgrounds(shapes, self._size, self._images) if self._images else shapes
        return Face(self._size, drawn, edge or None, fingerprint, self._outline, (self, card) if traced else None)

    def working(self, card: Card) -> Working:
        """What a card's face is drawn from. Faults are reported as they are for the face."""
        scope = self._variables.scope(card, self._fail)
        elements = [element for run in self._runs for element in run.elements]
        worked: list[Worked] = []
        for element in elements:
            try:
                worked += element.worked(scope, self._fail_in)
            except PnpError as error:
                self._fail_in(error, element, scope)
        members = [member for held in self._held.values() for member in held]
        return Working([*elements, *members], worked, scope, self._drafter, self._scale)

    def _layer(self, elements: list[CompiledElement], scope: Scope, card: Card) -> Layer:
        layer, drafter = Layer(), self._drafter
        for element in elements:
            if not self._runs:
                break
            try:
                worked = element.worked(scope, self._fail_in)
                if len(worked) > 1 or (worked and worked[0].members):
                    self._count(element, sum([each.total for each in worked]))
                for each in worked:
                    layer.add(drafter.layer(each, drafter.box(each, drafter.whole)))
                if element.numbered:
                    worked = element.worked(self._variables.scope(replace(card, number=1), self._fail), self._fail_in)
                layer.signature += _signature(element.kind, worked) if worked else b""
            except PnpError as error:
                layer.findings += drafter.findings(element.source)
                self._fail_in(error, element, scope)
        if self._studio.fonts.has_others or self._studio.icons.own:
            layer.files = frozenset(drafter.files_in(layer.shapes))
        return layer

    def _count(self, element: CompiledElement, times: int) -> None:
        self._repeats[element] = times
        if sum(self._repeats.values()) > MAX_ELEMENTS:
            raise TooManyElements(element.place)

    def _tell(self, source: Source, found: Diagnostic, card: Card) -> None:
        """Some findings may hold for every card, such as another tool's icon, and are told for the first alone."""
        if found.code in _ONCE_A_DECK or (found.code == "unknown-icon" and found.severity == "warning"):
            kind = replace(found, message="") if found.code in _ONCE_A_DECK else found
            if kind in self._faulted:
                return
            self._faulted.add(kind)
        self._studio.report.extend([self._blame(source.blamed(found, card))])

    def _fail_in(self, error: PnpError, element: CompiledElement, scope: Scope) -> None:
        if isinstance(error, TooManyElements):
            self._runs = []  # Nothing will print, so the other cards are not drawn.
        if not failed(scope, element.inputs):
            self._fail(error, scope["card"].card if element.inputs else None)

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


def _signature(kind: str, worked: Sequence[Worked]) -> bytes:
    # Stored fingerprints leave "left" out, as it once was the default. Where it matters, the text's imprint tells.
    props = []
    members: list[Worked] = []
    for each in worked:
        props.append(each.props)
        members += each.members
    signature = encode((kind, props)).replace(b',"align":"left"', b"")
    if members:
        signature += encode([each.total for each in worked])
        for member in members:
            member.signature = member.signature or _signature(member.element.kind, [member])
            signature += member.signature
    return signature


def _digest(data: bytes | bytearray) -> str:
    return blake2b(data, digest_size=8).hexdigest()
