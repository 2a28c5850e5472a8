"""Draws worked elements into layers, and the members of groups and stacks inside them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pnp.diagnostics import Diagnostic, Report
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Shape, Shared, Text
from pnp.draw.source import Source
from pnp.draw.studio import Studio
from pnp.template.boxes import bled, box_of, edge_of
from pnp.template.draw import draw, figure
from pnp.template.effects import Drawn, finished
from pnp.template.element import Worked
from pnp.template.schema import CONTAINERS
from pnp.template.stack import Stacks
from pnp.template.values import MOST_REMEMBERED
from pnp.units import MAX_BLEED, Size


@dataclass(slots=True)
class Layer:
    """Some elements, drawn for one set of inputs."""

    shapes: list[Shape] = field(default_factory=list)
    findings: list[tuple[Source, Diagnostic]] = field(default_factory=list)
    edge: str | None = None
    """What it leaves round the trim: one colour, "" for anything else, or None if it keeps away."""
    signature: bytes = b""
    files: frozenset[bytes] = frozenset()
    """The digests of its icon files, and of its fonts that are not bundled."""
    shared: bool = False

    def share(self) -> None:
        """Once it is wanted a second time, its shapes are stored once."""
        self.shapes, self.shared = ([Shared(self.shapes)] if self.shapes else []), True


class Drafter:
    """Draws the elements of one template on faces of one size."""

    def __init__(self, studio: Studio, size: Size) -> None:
        self._found = Report()
        self._studio, self._size = studio.reporting_to(self._found), size
        self.stacks = Stacks(studio)
        self.whole = Box(0, 0, *size)
        self._members: dict[Source, dict[tuple[object, ...], Layer]] = {}

    def add(self, layer: Layer, worked: Worked, box: Box) -> None:
        """Draws an element in a box, onto a layer. Raises PnpError."""
        source = worked.element.source
        try:
            if source.kind in CONTAINERS:
                drawn = self._container(layer, worked, box)
            else:
                drawn = draw(self._studio, source, worked.props, box, self._size)
        finally:
            layer.findings += [(source, found) for found in self._found.drain()]
        shapes, covered, ground, _, content = drawn
        layer.shapes += shapes
        layer.signature += content.encode()
        if covered and ground is not None:
            insets = (covered.x, covered.y, self._size.width - covered.right, self._size.height - covered.bottom)
            if min(insets) <= 0:
                layer.edge = ground if max(insets) < 0 else ""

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
        panel = figure("rect", props, box, self._size, source.place)
        inner: list[Shape] = []
        for member, spot in members:
            part = self._member(member, spot)
            inner += part.shapes
            layer.findings += part.findings
            layer.signature += part.signature
            if part.edge is not None:
                panel = panel._replace(box=box if props.clip else self.whole, ground="")
        if props.clip:
            clip = bled(box, self._size, MAX_BLEED) if props.bleed else box
            inner = [Group(inner, clip=edge_of(props, clip, source.place))]
        if over:
            message = f"the members of this stack need {over:.1f} mm more than it has"
            self._found.warning("overflow", message, source.place, "make them smaller or fewer, or the stack larger")
            inner += self._studio.alarm(box, "Does not fit")
        shapes = [*panel.shapes, *inner] if props.fill or props.stroke else inner
        return finished(panel._replace(shapes=shapes), source, props, box)

    def _member(self, member: Worked, box: Box) -> Layer:
        """A member often has the same values and box on many cards, though its neighbours vary."""
        known, key = self._members.setdefault(member.element.source, {}), (member, box)
        if (layer := known.get(key)) is None:
            self.add(layer := Layer(), member, box)
            if len(known) < MOST_REMEMBERED:
                known[key] = layer
        elif not layer.shared:
            layer.share()
        return layer

    def files_in(self, shapes: Iterable[Shape]) -> Iterator[bytes]:
        """The digests of the icon files, and of the fonts that are not bundled."""
        for shape in shapes:
            if type(shape) is Text and not shape.font.bundled:
                yield shape.font.digest
            elif type(shape) is Shared and shape.content:
                yield shape.content
            elif isinstance(shape, Group | Shared):
                yield from self.files_in(shape.children)
