"""Where each element of a template lies on one face, for whatever lets a person point at them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from pnp.diagnostics import Diagnostic, PnpError
from pnp.draw.geometry import IDENTITY, Box, Matrix, Outline
from pnp.draw.shapes import Face, Path
from pnp.expressions.compiled import is_template
from pnp.template.compiled import CompiledTemplate
from pnp.template.draw import figure
from pnp.template.element import CompiledElement, Worked
from pnp.template.layers import Drafter, Layer
from pnp.template.read import Element, Template
from pnp.template.schema import Props
from pnp.template.stack import is_empty
from pnp.template.values import Scope
from pnp.units import Size


class Placement(NamedTuple):
    """One time that an element is drawn. Lengths are millimetres, before any turn."""

    props: Props
    box: Box
    frame: Box
    """What its keys are measured from: the face, or its group or stack."""
    outer: Matrix
    """The turns of the groups that hold it, which take `box` and `frame` to the face."""
    empty: bool
    outline: Outline
    """Of a line, a polygon or a path, which need not fill their boxes."""
    alone: Callable[[], Layer]
    """Draws it by itself, without `outer`. Raises PnpError."""


class PlacedElement(NamedTuple):
    element: Element
    placements: list[Placement]
    """Empty where it is not drawn on this face; several where it has a for_each."""
    results: dict[str, Any]
    """What each key that is an expression gives. One that cannot be worked out is left out."""
    columns: frozenset[str]
    """Those that its text, picture or icon comes from."""
    findings: list[Diagnostic]
    """From drawing it, such as text that is cut off."""


class PlacedFace(NamedTuple):
    template: Template
    scale: float
    """The millimetres in one of the template's lengths."""
    elements: list[PlacedElement]
    """One for each of the template's, in its order."""
    names: Mapping[str, Any]
    """Those that its expressions may use, with their values here. A variable that nothing uses is None."""


def placements(face: Face) -> PlacedFace | None:
    """None for a face that no one template drew, such as a page or a ruler."""
    if not isinstance(face.drawn_by, tuple):
        return None
    compiled: CompiledTemplate = face.drawn_by[0]
    elements, worked, scope, drafter, scale = compiled.working(face.drawn_by[1])
    found: dict[Element, list[Placement]] = defaultdict(list)
    layer = Layer()
    for each in worked:
        with suppress(PnpError):  # Drawing the face has reported it.
            box = drafter.box(each, drafter.whole)
            _place(found, drafter, [(each, box)], drafter.whole, IDENTITY)
            layer.add(drafter.layer(each, box))
    by_element = {each.written: each for each in elements}

    def placed(element: Element) -> PlacedElement:
        if not (own := by_element.get(element)):
            return PlacedElement(element, [], {}, frozenset(), [])
        findings = dict.fromkeys(finding for source, finding in layer.findings if source == own.source)
        return PlacedElement(element, found[element], _results(own, scope), own.source.columns, list(findings))

    return PlacedFace(compiled.template, scale, [*map(placed, compiled.template.elements)], scope)


def _place(
    found: dict[Element, list[Placement]],
    drafter: Drafter,
    boxed: Iterable[tuple[Worked, Box]],
    frame: Box,
    outer: Matrix,
) -> None:
    for worked, box in boxed:
        props, kind = worked.props[0], worked.element.kind
        if kind == "stack":
            members = drafter.stacks.arranged(worked, box)[0]
        else:
            members = [(member, drafter.box(member, box)) for member in worked.members]
        empty = is_empty(worked) or (kind == "stack" and not members)
        alone = partial(drafter.layer, worked, box)
        found[worked.element.written].append(Placement(props, box, frame, outer, empty, _outline(worked, box), alone))
        x, y = box.centre
        _place(found, drafter, members, box, Matrix(e=-x, f=-y).then(Matrix.placing(x, y, props.rotate)).then(outer))


def _outline(worked: Worked, box: Box) -> Outline:
    element = worked.element
    if element.kind not in ("line", "polygon", "path"):
        return ()
    shape = figure(element.kind, worked.props[0], box, Size(*box[2:]), element.place).shapes[0]
    return shape.contours if isinstance(shape, Path) else ()


def _results(element: CompiledElement, scope: Scope) -> dict[str, Any]:
    results = {}
    for key, written in element.written.keys.items():
        if is_template(written.value):
            with suppress(PnpError):
                results[key] = element.result(key, scope)
    return results
