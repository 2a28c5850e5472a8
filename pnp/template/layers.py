"""Draws worked elements into layers, and the members of groups and stacks inside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from pnp.diagnostics import Diagnostic, Report
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Shape, Shared, Text
from pnp.draw.source import Source
from pnp.draw.studio import Studio
from pnp.template.boxes import bled, box_of, edge_of
from pnp.template.draw import draw, figure
from pnp.template.effects import Drawn, finished
from pnp.template.element import CompiledElement, Worked
from pnp.template.schema import CONTAINERS
from pnp.template.stack import Stacks
from pnp.template.values import MOST_REMEMBERED
from pnp.units import MAX_BLEED, Size


class Layer(Struct):
    """Some elements, drawn for one set of inputs."""

    shapes: Sequence[Shape] = ()
    findings: tuple[tuple[Source, Diagnostic], ...] = ()
    edge: str | None = None
    """What it leaves round the trim: one colour, "" for anything else, or None if it keeps away."""
    signature: bytes = b""
    files: frozenset[bytes] = frozenset()
    """The digests of its icon files, and of its fonts that are not bundled."""
    shared: bool = False

    def share(self) -> None:
        """Once it is wanted a second time, its shapes are stored once."""
        if self.shapes and not (len(self.shapes) == 1 and type(self.shapes[0]) is Shared):
            self.shapes = (Shared(self.shapes),)
        self.shared = True

    def add(self, other: "Layer") -> None:
        """Lays another over it."""
        self.shapes = (*self.shapes, *other.shapes)
        self.findings += other.findings
        self.signature += other.signature
        if other.edge is not None:
            self.edge = other.edge


Drawings = defaultdict[tuple[Source, Size], dict[tuple[object, Box], Layer]]
"""Elements as they have been drawn, by their values and their box. The decks of one edition draw on the same store."""


class Drafter:
    """Draws the elements of one template on faces of one size."""

    def __init__(self, studio: Studio, size: Size, drawings: Drawings | None = None) -> None:
        self._found = Report()
        self._studio, self._size = studio.reporting_to(self._found), size
        self.stacks = Stacks(studio)
        self.whole = Box(0, 0, *size)
        self._drawings = defaultdict(dict) if drawings is None else drawings
        self._own: dict[CompiledElement, dict[tuple[object, Box], Layer]] = {}

    def layer(self, worked: Worked, box: Box) -> Layer:
        """An element in a box. It often has the same values and box on many cards, though its neighbours vary.

        The layer must not be changed. Raises PnpError, and then `findings` holds what was found before that.
        """
        element = worked.element
        if (known := self._own.get(element)) is None:
            known = self._own[element] = (
                {} if element.kind in CONTAINERS else self._drawings[element.source, self._size]
            )
        key = (worked.props, worked.members) if worked.members else worked.props, box
        if (layer := known.get(key)) is None:
            layer = self._drawn(worked, box)
            if len(known) < MOST_REMEMBERED:
                known[key] = layer
        elif not layer.shared:
            layer.share()
        return layer

    def findings(self, source: Source) -> tuple[tuple[Source, Diagnostic], ...]:
        """What has been found since the last call, put down to one element."""
        found = self._found.drain()
        return tuple([(source, each) for each in found]) if found else ()

    def _drawn(self, worked: Worked, box: Box) -> Layer:
        source, layer = worked.element.source, Layer()
        if source.kind in CONTAINERS:
            drawn = self._container(layer, worked, box)
        else:
            drawn = draw(self._studio, worked, box, self._size)
        layer.shapes = drawn.shapes
        layer.findings += self.findings(source)
        if drawn.content:
            layer.signature += drawn.content.encode()
        if (covered := drawn.box) and drawn.ground is not None:
            insets = (covered.x, covered.y, self._size.width - covered.right, self._size.height - covered.bottom)
            if min(insets) <= 0:
                layer.edge = drawn.ground if max(insets) < 0 else ""
        return layer

    def box(self, worked: Worked, frame: Box) -> Box:
        """Where an element lies in the face, or in a group."""
        return self.stacks.box(worked, frame) if worked.element.kind == "stack" else box_of(worked.props[0], frame)

    def _container(self, layer: Layer, worked: Worked, box: Box) -> Drawn:
        source, props, over = worked.element.source, worked.props[0], 0.0
        if source.kind == "stack":
            members, over = self.stacks.arranged(worked, box)
            if not members:
                return Drawn()
        else:
            members = [(member, self.box(member, box)) for member in worked.members]
        filled = props.fill or props.stroke
        plain = not (filled or props.radius or props.bleed)
        panel = Drawn((), box) if plain else figure("rect", props, box, self._size, source.place)
        inner: list[Shape] = []
        for member, spot in members:
            part = self.layer(member, spot)
            inner += part.shapes
            layer.findings += part.findings
            layer.signature += part.signature
            if part.edge is not None:
                panel.box, panel.ground = box if props.clip else self.whole, ""
        if props.clip:
            clip = bled(box, self._size, MAX_BLEED) if props.bleed else box
            inner = [Group(inner, clip=edge_of(props, clip, source.place))]
        if over:
            message = f"the members of this stack need {over:.1f} mm more than it has"
            self._found.warning("overflow", message, source.place, "make them smaller or fewer, or the stack larger")
            inner += self._studio.alarm(box, "Does not fit")
        panel.shapes = [*panel.shapes, *inner] if filled else inner
        return finished(panel, source, props, box)

    def files_in(self, shapes: Iterable[Shape]) -> Iterator[bytes]:
        """The digests of the icon files, and of the fonts that are not bundled."""
        for shape in shapes:
            if type(shape) is Text and not shape.font.bundled:
                yield shape.font.digest
            elif type(shape) is Shared and shape.content:
                yield shape.content
            elif isinstance(shape, Group | Shared):
                yield from self.files_in(shape.children)
