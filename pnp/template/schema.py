"""The keys of a template file."""

from typing import Any, Literal, NewType, get_args, get_origin

from msgspec import Struct, defstruct, structs

from pnp.draw.text.style import Align, VAlign

Length = NewType("Length", float)
Points = NewType("Points", float)
Colour = NewType("Colour", str)
Lengths = NewType("Lengths", tuple[float, ...])
Paragraphs = NewType("Paragraphs", tuple[str, ...])

Kind = Literal["rect", "ellipse", "line", "polygon", "text", "icon", "image", "sigil", "stars", "include"]


class Props(Struct, frozen=True, omit_defaults=True):
    """One element with its expressions worked out, and lengths in millimetres on the card."""

    left: Length | None = None
    top: Length | None = None
    right: Length | None = None
    bottom: Length | None = None
    width: Length | None = None
    height: Length | None = None
    rotate: float = 0.0
    bleed: bool = False
    fill: Colour | None = None
    stroke: Colour | None = None
    stroke_width: Length = Length(0.25)
    dash: Lengths = Lengths(())
    radius: Lengths = Lengths(())
    points: Lengths = Lengths(())
    text: Paragraphs = Paragraphs(())
    font: str = "body"
    size: Points = Points(9.0)
    min_size: Points | None = None
    bold: bool = False
    italic: bool = False
    align: Align = "left"
    valign: VAlign = "top"
    leading: float = 1.2
    tracking: float = 0.0
    upper: bool = False
    colour: Colour | None = None
    icon: str = ""
    file: str = ""
    fit: Literal["cover", "contain", "stretch"] = "cover"
    art_bleed: float = 0.0
    seed: str = ""


PLACING = ("left", "top", "right", "bottom", "width", "height", "rotate")
LETTERING = ("text", "font", "size", "bold", "italic", "align", "leading", "tracking", "upper", "colour")
_OUTLINE = ("stroke", "stroke_width", "dash")
_ANY = ("id", "type", "after", "when", "for_each", "low")

KEYS: dict[str, tuple[str, ...]] = {
    "rect": (*_ANY, *PLACING, *_OUTLINE, "fill", "radius", "bleed"),
    "ellipse": (*_ANY, *PLACING, *_OUTLINE, "fill"),
    "line": (*_ANY, *PLACING, *_OUTLINE, "points"),
    "polygon": (*_ANY, *PLACING, *_OUTLINE, "fill", "points"),
    "text": (*_ANY, *PLACING, *LETTERING, "min_size", "valign", "then"),
    "icon": (*_ANY, *PLACING, "icon", "colour"),
    "image": (*_ANY, *PLACING, "file", "fit", "radius", "bleed", "art_bleed"),
    "sigil": (*_ANY, *PLACING, "seed", "colour", "fill"),
    "stars": (*_ANY, *PLACING, "seed", "colour"),
    "include": ("type", "template"),
}
"""The keys that each type of element takes."""


def bare_type(kind: Any) -> Any:
    """`X` from `X | None`."""
    return get_args(kind)[0] if type(None) in get_args(kind) else kind


def _as_written(kind: Any) -> Any:
    """What may stand in the file for a value of `kind`: the value, or an expression."""
    written = {Length: float, Points: float, Colour: str, Lengths: float | list[Any], Paragraphs: float | list[Any]}
    return (str if get_origin(kind) is Literal else written.get(kind, kind)) | str | None


ElementTable: type[Struct] = defstruct(
    "ElementTable",
    [
        ("id", str | None, None),
        ("type", Kind | None, None),
        ("after", str | None, None),
        ("when", bool | str, True),
        ("for_each", list[Any] | str | None, None),
        ("template", str | None, None),
        ("low", dict[str, Any], {}),
        ("then", list[dict[str, Any]], []),
        *((field.name, _as_written(bare_type(field.type)), None) for field in structs.fields(Props)),
    ],
    forbid_unknown_fields=True,
)
"""`[[element]]` as it is written."""


class TemplateFile(Struct, frozen=True, forbid_unknown_fields=True):
    extends: str | None = None
    designed_for: str | None = None
    background: str | None = None
    vars: dict[str, Any] = {}
    low: dict[str, Any] = {}
    element: tuple[Any, ...] = ()
