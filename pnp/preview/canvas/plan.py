"""The plan of one face: all that the canvas and the panel need in order to edit it."""

from typing import NamedTuple

from msgspec import Struct

from pnp.draw.shapes import Face
from pnp.editing.operations import Target, target_of
from pnp.preview.canvas.cutouts import Cutout, Masks, cutouts
from pnp.preview.canvas.elements import PlanElement, PlanKey, plan_elements, plan_key, variable_key
from pnp.preview.shelves import ShelfItem
from pnp.preview.snapshot import Snapshot
from pnp.template.placements import PlacedFace, placements
from pnp.units import Size

_GIVEN = ("title", "label", "caption", "icon", "art", "holds", "players", "number")
"""What the templates of pieces and boxes may be given, in place of a card's columns."""


class Binding(Struct):
    """Something that a text or a picture can show."""

    label: str
    expression: str
    sample: str = ""
    """What it holds on this card."""


class Plan(Struct):
    revision: int
    broken: list[dict[str, object]]
    """Where the latest save cannot be drawn, and so this is of an earlier one: the errors of the latest."""
    target: Target
    size: Size
    scale: float
    """The millimetres in one of the template's lengths."""
    safe: float
    keys: dict[str, PlanKey]
    """Those at the top of the template, with each variable as "vars.NAME"."""
    elements: list[PlanElement]
    cutouts: list[Cutout]
    bindings: list[Binding]


class Surveyed(NamedTuple):
    placed: PlacedFace
    elements: list[PlanElement]
    face: Face
    safe: float


def surveyed(snapshot: Snapshot, item: ShelfItem, side_name: str) -> Surveyed | None:
    """None where the item has no such side, or no template draws it."""
    side, review = item.side(side_name), snapshot.review
    with snapshot.surviving():
        if side and (face := side.face()) and (placed := placements(face)):
            safe, judged = side.guides.safe, review.judged if review else lambda found: found
            elements = plan_elements(face, placed, safe, list(snapshot.report), judged, item.card is None)
            return Surveyed(placed, elements, face, safe)
    return None


def face_plan(snapshot: Snapshot, key: str, side: str, masks: Masks) -> Plan | None:
    """Of one side of the item `key`, or with no `side` of its first. None as for `surveyed`."""
    if not ((found := snapshot.find(key)) and (own := surveyed(snapshot, found[1], side))):
        return None
    (shelf, item), template = found, own.placed.template
    keys = {
        f"vars.{name}": variable_key(written, own.placed.names.get(name)) for name, written in template.vars.items()
    }
    keys |= {"background": plan_key(template.background)} if template.background else {}
    stale = snapshot.is_stale(shelf)
    return Plan(
        snapshot.revision,
        [found.to_json() for found in snapshot.diagnostics if found.severity == "error"] if stale else [],
        target_of(template),
        own.face.size,
        own.placed.scale,
        own.safe,
        keys,
        own.elements,
        list(cutouts(own.placed, own.face.size, masks)),
        _bindings(snapshot, item, own.placed),
    )


def _bindings(snapshot: Snapshot, item: ShelfItem, placed: PlacedFace) -> list[Binding]:
    if not (card := item.card):
        given = (name for name in _GIVEN if name in placed.names and name not in placed.template.vars)
        return [Binding(f"Its {name}", f"{{{{ {name} }}}}") for name in given]
    deck = snapshot.game.lists.get(card.deck) if snapshot.game else None
    labels = {"name": "Name"} | {column.key: column.label for column in (deck.columns if deck else ())}
    return [
        Binding(f"Column: {label}", _cell(key), card.shown(key))
        for key, label in labels.items()
        if key == "name" or key in card.texts
    ]


def _cell(key: str) -> str:
    return f"{{{{ card.{key} }}}}" if key.isidentifier() else f"{{{{ card[{key!r}] }}}}"
