"""The keys of a template file."""

from typing import Any, Literal, NamedTuple, NewType, get_args, get_origin

from msgspec import Struct, defstruct, structs

from pnp.draw.geometry import Outline
from pnp.draw.paints import Blend, Stop
from pnp.draw.text.style import Align, Direction, VAlign

Length = NewType("Length", float)
Points = NewType("Points", float)
Colour = NewType("Colour", str)
Lengths = NewType("Lengths", tuple[float, ...])
Paragraphs = NewType("Paragraphs", tuple[str, ...])

REMINDER = "\ufdd4"
"""Leads a paragraph that is a keyword's reminder, and may be left out. Unicode keeps it for a program's own use."""
Pair = NewType("Pair", tuple[float, float])
PathData = NewType("PathData", Outline)
Features = NewType("Features", tuple[tuple[str, int], ...])
Language = NewType("Language", str)
Stacking = Literal["column", "row"]
Kind = Literal[
    "rect", "ellipse", "line", "polygon", "path", "text", "icon", "image", "qr", "sigil", "stars", "group", "stack",
    "include",
]  # fmt: skip
CONTAINERS = ("group", "stack")


class Ramp(NamedTuple):
    """A gradient, before it is given a box."""

    kind: Literal["linear", "radial"]
    stops: tuple[Stop, ...]
    angle: float


class DropShadow(NamedTuple):
    offset: tuple[float, float]
    blur: float
    colour: str


class TextOutline(NamedTuple):
    colour: str
    width: float
    """What shows outside the letters."""


Fill = Colour | Ramp


class Props(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One element with its expressions worked out, and lengths in millimetres on the card.

    Fingerprints hold the values that differ from these defaults, in this order, so neither may change.
    """

    left: Length | None = None
    top: Length | None = None
    right: Length | None = None
    bottom: Length | None = None
    width: Length | None = None
    height: Length | None = None
    rotate: float = 0.0
    bleed: bool = False
    fill: Fill | None = None
    stroke: Fill | None = None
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
    align: Align = "start"
    valign: VAlign = "top"
    leading: float = 1.2
    tracking: float = 0.0
    upper: bool = False
    colour: Fill | None = None
    icon: str = ""
    file: str = ""
    fit: Literal["cover", "contain", "stretch", "tile", "auto"] = "cover"
    art_bleed: float = 0.0
    seed: str = ""
    opacity: float = 1.0
    blend: Blend = "normal"
    shadow: DropShadow | None = None
    outline: TextOutline | None = None
    focus: Pair = Pair((0.5, 0.5))
    zoom: float = 1.0
    tint: Colour | None = None
    flip: Literal["none", "horizontal", "vertical", "both"] = "none"
    sideways: Literal["none", "clockwise", "anticlockwise"] = "none"
    d: PathData = PathData(())
    view_box: Lengths = Lengths(())
    even_odd: bool = False
    clip: bool = False
    direction: Stacking | Direction = "column"
    """A stack's, or a text's."""
    gap: Length = Length(0.0)
    padding: Lengths = Lengths(())
    grow: float | None = None
    min_height: Length | None = None
    max_height: Length | None = None
    features: Features = Features(())
    ligatures: bool = False
    underline: bool = False
    strike: bool = False
    hyphenate: bool = False
    curly_quotes: bool = False
    language: Language | None = None
    optional: bool = False


PLACING = ("left", "top", "right", "bottom", "width", "height", "rotate")
LETTERING: tuple[str, ...] = (
    "text",
    "font",
    "size",
    "bold",
    "italic",
    "align",
    "leading",
    "tracking",
    "upper",
    "colour",
)
LETTERING += ("features", "ligatures", "underline", "strike", "hyphenate", "curly_quotes", "direction", "language")
STRUCTURE = ("id", "type", "after", "parent", "compare", "low", "then")
"""The keys that say what an element is and where it belongs. They hold no expressions."""
_ANY: tuple[str, ...] = ("id", "type", "after", "parent", "when", "for_each", "low", *PLACING, "grow", "min_height")
_ANY += ("compare", "opacity", "blend", "shadow")
_LINE = ("stroke", "stroke_width", "dash")
_PANEL = ("fill", *_LINE, "radius", "bleed")

KEYS: dict[str, tuple[str, ...]] = {
    "rect": (*_PANEL, *_ANY),
    "ellipse": ("fill", *_LINE, *_ANY),
    "line": (*_LINE, "points", *_ANY),
    "polygon": ("fill", *_LINE, "points", *_ANY),
    "path": ("d", "view_box", "fill", *_LINE, "even_odd", "flip", *_ANY),
    "text": (*LETTERING, "min_size", "optional", "valign", "outline", "then", *_ANY),
    "icon": ("icon", "colour", "flip", *_ANY),
    "image": ("file", "fit", "focus", "zoom", "tint", "flip", "sideways", "radius", "bleed", "art_bleed", *_ANY),
    "qr": ("text", "colour", "fill", *_ANY),
    "sigil": ("seed", "colour", "fill", *_ANY),
    "stars": ("seed", "colour", *_ANY),
    "group": ("clip", *_PANEL, *_ANY),
    "stack": ("direction", "gap", "padding", "align", "valign", "max_height", "clip", *_PANEL, *_ANY),
    "include": ("type", "template"),
}
"""The keys that each type of element takes."""


def bare_type(kind: Any) -> Any:
    """`X` from `X | None`, and Ramp from a Fill."""
    return Ramp if Ramp in get_args(kind) else get_args(kind)[0] if type(None) in get_args(kind) else kind


def _as_written(kind: Any) -> Any:
    """What may stand in the file for a value of `kind`: the value, or an expression."""
    written: dict[Any, Any] = {Length: float, Points: float, Colour: str}
    written |= dict.fromkeys((Lengths, Paragraphs), float | list[Any])
    written |= {Pair: list[Any], PathData: str, **dict.fromkeys((Ramp, DropShadow, TextOutline), dict[str, Any])}
    written |= {Features: list[Any], Language: str, Stacking | Direction: str}
    return (str if get_origin(kind) is Literal else written.get(kind, kind)) | str | None


ElementTable: type[Struct] = defstruct(
    "ElementTable",
    [
        ("id", str | None, None),
        ("type", Kind | None, None),
        ("after", str | None, None),
        ("parent", str | None, None),
        ("compare", bool, True),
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
    """The template to start from."""
    designed_for: str | None = None
    """A card size. On another, lengths and type follow the card. Without it, lengths are true millimetres."""
    background: str | dict[str, Any] | None = None
    """A colour or a gradient over the whole card and its bleed."""
    vars: dict[str, Any] = {}
    """Named values, which may use each other. A deck's vars stand over them."""
    low: dict[str, Any] = {}
    """Variables that stand over all others in the low-ink edition."""
    element: tuple[Any, ...] = ()
    """The elements, drawn in order."""
