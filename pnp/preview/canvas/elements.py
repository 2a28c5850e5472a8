"""A face's elements for the canvas: each with its keys as they are written, its boxes and its problems."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import UNSET, Struct

from pnp.checks.faces import FaceChecks
from pnp.diagnostics import NOWHERE, Diagnostic, Report, clipped
from pnp.draw.geometry import Box, Matrix
from pnp.draw.shapes import Face
from pnp.draw.svg.path_data import path_data
from pnp.editing.hiding import is_hidden
from pnp.expressions.compiled import is_template
from pnp.template.effects import flat
from pnp.template.misuse import is_bundled
from pnp.template.placements import PlacedElement, PlacedFace, Placement
from pnp.template.read import Element, Written

_MOST_SPOTS = 200
_LONGEST_RESULT = 120
_PAINTS = ("fill", "stroke", "colour", "tint")


class PlanKey(Struct, omit_defaults=True):
    value: Any
    """As it is written."""
    place: str = ""
    bundled: bool = False
    """Whether it stands in one of pnp's own templates, from which it cannot be taken out."""
    result: Any = UNSET
    """What an expression gives on this face: a number, true or false, or else some text."""
    colour: str | None = None
    """What a colour comes to on this face."""


class Spot(Struct):
    """One time that an element is drawn; see `Placement`."""

    box: Box
    rotate: float
    frame: Box
    outer: Matrix
    empty: bool
    hollow: bool
    """True for a shape or a group with no fill, which is picked by its edge."""
    outline: str
    """SVG path data, where the element has an outline of its own."""
    even_odd: bool


class PlanElement(Struct):
    index: int
    """Its position in the template, once that is merged with those that it extends and includes."""
    id: str | None
    type: str
    parent: str | None
    place: str
    bundled: bool
    hidden: bool
    keys: dict[str, PlanKey]
    columns: list[str]
    spots: list[Spot]
    problems: list[dict[str, object]]


def plan_elements(
    face: Face,
    placed: PlacedFace,
    safe: float,
    known: Sequence[Diagnostic],
    judged: Callable[[Diagnostic], Diagnostic],
    own_looks: bool,
) -> list[PlanElement]:
    """`known` are the game's diagnostics so far. The face is checked here too, so its problems wait for no others.

    `own_looks` is as for FaceChecks.
    """
    checked = Report()
    FaceChecks(checked, own_looks).check(face, safe, NOWHERE)
    errors = [found for found in known if found.severity == "error"]

    def planned(index: int, each: PlacedElement) -> PlanElement:
        element = each.element
        lines = {place[:2] for place in (element.place, *(written.place for written in element.keys.values()))}
        found = [*each.findings, *(found for found in (*checked, *errors) if found.place[:2] in lines)]
        problems = {(found.code, found.message): judged(found).to_json() for found in found}
        return PlanElement(
            index,
            element.id,
            element.kind,
            element.parent and element.parent.value,
            str(element.place),
            is_bundled(element.place),
            is_hidden(element),
            _keys(each),
            sorted(each.columns),
            [_spot(element.kind, placement) for placement in each.placements[:_MOST_SPOTS]],
            list(problems.values()),
        )

    return [planned(index, each) for index, each in enumerate(placed.elements)]


def plan_key(written: Written) -> PlanKey:
    return PlanKey(written.value, str(written.place), is_bundled(written.place))


def variable_key(written: Written, value: object) -> PlanKey:
    """`value` is what it comes to on the face, or None where nothing uses it."""
    key = plan_key(written)
    if is_template(written.value) and isinstance(value, str | int | float | list):
        key.result = _shown(value)
    return key


def _keys(placed: PlacedElement) -> dict[str, PlanKey]:
    element = placed.element
    keys = {key: plan_key(written) for key, written in element.keys.items()}
    for key, result in placed.results.items():
        keys[key].result = _shown(result)
    for key in keys.keys() & _PAINTS if placed.placements else ():
        paint = getattr(placed.placements[0].props, key)
        keys[key].colour = paint and flat(paint)
    others = {"low": _table(element.low), "then": [*map(_paragraph, element.then)]}
    keys |= {key: PlanKey(value, bundled=is_bundled(element.place)) for key, value in others.items() if value}
    return keys if element.compare else keys | {"compare": PlanKey(False)}


def _table(keys: dict[str, Written]) -> dict[str, Any]:
    return {key: written.value for key, written in keys.items()}


def _paragraph(element: Element) -> dict[str, Any]:
    return _table(element.keys) | ({"low": _table(element.low)} if element.low else {})


def _shown(result: object) -> bool | float | str:
    if isinstance(result, bool):
        return result
    if isinstance(result, int | float) and abs(result) < 1e9:
        return round(float(result), 4)
    text = ", ".join(map(str, result[:20])) if isinstance(result, list | tuple | range) else str(result or "")
    return clipped(text, _LONGEST_RESULT)


def _spot(kind: str, placement: Placement) -> Spot:
    props, box, frame, outer, empty, outline, _ = placement
    hollow = kind in ("rect", "ellipse", "line", "polygon", "path", "group", "stack") and not props.fill
    return Spot(box, props.rotate, frame, outer, empty, hollow, path_data(outline), props.even_odd)
