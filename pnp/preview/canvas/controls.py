"""The template's schema as the controls of the panel. A key's type picks its control, so a new key gets one."""

from typing import Any, Literal, get_args, get_origin

from msgspec import Struct, structs

from pnp.draw.text.style import Direction
from pnp.template import schema
from pnp.template.props import RANGES

_BY_TYPE: dict[Any, str] = {
    schema.Length: "length",
    schema.Lengths: "list",
    schema.Points: "type-size",
    schema.Colour: "colour",
    schema.Ramp: "paint",
    schema.Paragraphs: "words",
    schema.Pair: "list",
    schema.Features: "list",
    schema.DropShadow: "shadow",
    schema.TextOutline: "outline",
    bool: "switch",
    float: "number",
}
_BY_KEY = {"font": "font", "icon": "icon", "file": "picture"}
"""Keys of plain text that name something which the game has."""


class Control(Struct, omit_defaults=True):
    key: str
    control: str
    """A value of _BY_TYPE or _BY_KEY; or "choice", "paragraphs", "table", or "line" for any other text."""
    default: Any = None
    choices: tuple[str, ...] = ()
    """The values of a "choice", or the keys of a paragraph."""
    range: tuple[float, float] | None = None


_NOT_PROPS = {
    control.key: control
    for control in (
        Control("when", "switch", True),
        Control("for_each", "list"),
        Control("compare", "switch", True),
        Control("then", "paragraphs", choices=schema.LETTERING),
        Control("low", "table"),
    )
}


def controls() -> dict[str, list[Control]]:
    """For each type of element, a control for each key but those that name it and set its place among the others."""
    fields = {field.name: field for field in structs.fields(schema.Props)}

    def control(kind: str, key: str) -> Control:
        if key in _NOT_PROPS:
            return _NOT_PROPS[key]
        value, default = schema.bare_type(fields[key].type), fields[key].default
        if key == "direction":
            value = Direction if kind == "text" else schema.Stacking
            default = default if default in get_args(value) else get_args(value)[0]
        if get_origin(value) is Literal:
            return Control(key, "choice", default, get_args(value))
        return Control(key, _BY_KEY.get(key) or _BY_TYPE.get(value, "line"), default, range=RANGES.get(key))

    return {
        kind: [control(kind, key) for key in keys if key in fields or key in _NOT_PROPS]
        for kind, keys in schema.KEYS.items()
        if kind != "include"
    }
