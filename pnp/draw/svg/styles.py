"""CSS, settled once: each element's properties become plain attributes, as a browser would work them out.

pnp's curves and resvg then read the same values, and resvg, which knows only part of CSS, never sees a selector.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from pnp.diagnostics import quoted
from pnp.draw.svg.path_data import NUMBER
from pnp.draw.svg.tree import MARKERS, SHAPES, Node, OverLimit
from pnp.draw.svg.values import length, lengths
from pnp.model.colour import with_alpha

PROPERTIES = frozenset(
    """alignment-baseline background-color baseline-shift clip-path clip-rule color color-interpolation-filters
    direction display dominant-baseline fill fill-opacity fill-rule filter flood-color flood-opacity font-family
    font-kerning font-size font-stretch font-style font-variant font-variation-settings font-weight image-rendering
    isolation letter-spacing lighting-color marker-end marker-mid marker-start mask mask-type mix-blend-mode opacity
    overflow paint-order shape-rendering stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration
    text-transform transform transform-box transform-origin unicode-bidi vector-effect visibility white-space
    word-spacing writing-mode""".split()  # noqa: SIM905
)
"""Those that change how a still drawing looks. Any other is dropped."""

_GEOMETRY = frozenset({"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d"})
_CSS_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "background-color", "transform-box", "white-space")
_COLOURS = frozenset({"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"})
_NUMBERS = frozenset(
    {"opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "stroke-width", "stroke-miterlimit"}
    | {"stroke-dashoffset", "stroke-dasharray"}
)
_WORDS = {
    "fill-rule": ("nonzero", "evenodd"),
    "clip-rule": ("nonzero", "evenodd"),
    "stroke-linecap": ("butt", "round", "square"),
    "stroke-linejoin": ("miter", "round", "bevel"),
    "visibility": ("visible", "hidden", "collapse"),
}
_WITH_EMS = _GEOMETRY - {"d"} | _NUMBERS | {"x1", "y1", "x2", "y2", "dx", "dy"}
_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32}
_EMS = re.compile(rf"(?<![\d.])((?>{NUMBER}))(em|ex|rem)\b")
_URL = re.compile(r"""url\(\s*+["']?#([^"')]*+)["']?\s*+\)""", re.IGNORECASE)
_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()]|\([^()]*+\))*+))?\)")
_FONT = re.compile(r"((?:(?:[a-z-]+|\d00)\s+){0,4})([\d.]++(?:[a-z]++|%))(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)
_LONGEST_VALUE = 2000
_MOST_VARIABLES = 500

Declared = tuple[str, str, bool]
"""A property, its value, and whether it is !important."""


def settle_styles(root: Node) -> None:
    """Leaves no `style` attribute, and no value that a browser would pass over. Raises OverLimit."""
    sheets: Mapping[Node, Iterable[Declared]] = {}
    if root.find(".//style") is not None:
        from pnp.draw.svg.selectors import matched

        sheets = matched(root)
    _settle(root, sheets, {}, 16.0)


def _settle(node: Node, sheets: Mapping[Node, Iterable[Declared]], variables: dict[str, str], font_size: float) -> None:
    declared = [(name, node.attrib.pop(name), False) for name in node.keys() if name in PROPERTIES]  # noqa: SIM118
    declared = [each for each in declared if each[0] not in _CSS_ONLY]
    declared += [*sheets.get(node, ()), *_inline(node.attrib.pop("style", ""))]
    declared.sort(key=lambda each: each[2])
    if own := {name: value for name, value, _ in declared if name.startswith("--")}:
        variables = variables | own
        if len(variables) > _MOST_VARIABLES:
            raise OverLimit(f"has more than the limit of {_MOST_VARIABLES} CSS variables")
    for short, given, _ in declared:
        for name, value in _longhand(short, _filled(given, variables) if "var(" in given else given.strip()):
            if name in PROPERTIES:
                if plain := _plain(name, value):
                    node.set(name, plain)
            elif name in _GEOMETRY and (node.tag in SHAPES or node.tag == "image"):
                node.set(name, re.sub(r"""\Apath\(\s*["']|["']\s*\)\Z|\\\w? ?""", " ", value))
    if size := node.get("font-size"):
        font_size = _SIZES.get(size) or length(_without_ems(size, font_size), font_size, font_size)
        node.set("font-size", repr(font_size))
    for name, value in node.items():
        if name in _WITH_EMS and "e" in value:
            node.set(name, _without_ems(value, font_size))
    for child in node:
        _settle(child, sheets, variables, font_size)


@lru_cache(maxsize=1024)
def _inline(style: str) -> tuple[Declared, ...]:
    """Editors write a long, simple `style` on every element, which needs no tokenizer."""
    if not re.search(r"[\\!{]|/\*|data:", style):
        pairs = (part.partition(":") for part in style.split(";"))
        return tuple((n.strip() if "--" in n else n.strip().lower(), value, False) for n, _, value in pairs if value)
    from pnp.draw.svg.selectors import declarations

    return tuple(declarations(style))


def _filled(value: str, variables: Mapping[str, str]) -> str:
    """With its variables put in. One that is missing or never ends leaves the property to be inherited."""
    for _ in range(8):
        if len(value) > _LONGEST_VALUE:
            break
        value = _VARIABLE.sub(lambda found: variables.get(found[1], found[2] or "var(")[: _LONGEST_VALUE + 1], value)
    return "inherit" if "var(" in value else value.strip()


def _longhand(name: str, value: str) -> Iterator[tuple[str, str]]:
    if name == "marker":
        yield from ((each, value) for each in MARKERS)
    elif name == "font" and (found := _FONT.fullmatch(value[:_LONGEST_VALUE])):
        words = found[1].split()
        yield "font-style", next((word for word in words if word in ("italic", "oblique")), "normal")
        yield "font-weight", next((word for word in words if word == "bold" or word.isdigit()), "normal")
        yield from (("font-size", found[2]), ("font-family", found[3]))
    else:
        yield {"background": "background-color", "mask-image": "mask"}.get(name, name), value


def _without_ems(value: str, font_size: float) -> str:
    units = {"em": font_size, "ex": font_size / 2, "rem": 16}
    return _EMS.sub(lambda found: repr(float(found[1]) * units[found[2]]), value)


@lru_cache(maxsize=4096)
def _plain(name: str, value: str) -> str | None:
    """A value in the one spelling that the rest of pnp reads, or None if it makes no sense."""
    word = value.lower()
    if word == "inherit" or (name == "color" and word == "currentcolor"):
        return "inherit"
    value = _URL.sub(lambda found: f"url(#{found[1].strip()})", value)
    if name in ("fill", "stroke"):
        if word in ("none", "context-fill", "context-stroke"):
            return word
        if word.startswith("url("):
            link, _, otherwise = value.partition(")")
            return f"{link}) {_colour(otherwise) or 'none'}"
    if name in _COLOURS:
        return _colour(value)
    if name in _NUMBERS and (name, word) != ("stroke-dasharray", "none"):
        try:
            numbers = lengths(_without_ems(word, 1))
        except ValueError:
            return None
        signed = name.endswith(("opacity", "offset"))
        return word if numbers and (signed or min(numbers) >= (name == "stroke-miterlimit")) else None
    if name in _WORDS:
        return word if word in _WORDS[name] else None
    return word if word in ("none", "normal") else value


def _colour(text: str) -> str | None:
    """As #rrggbb, #rrggbbaa or currentColor."""
    text = text.partition("icc-color")[0].strip().lower()
    if re.fullmatch("#[0-9a-f]{6}", text) or not text:
        return text or None
    from tinycss2.color4 import parse_color

    try:
        colour = parse_color(text[:_LONGEST_VALUE])
        if colour is None or isinstance(colour, str):
            return "currentColor" if colour else None
        levels = (colour if colour.space == "display-p3" else colour.to("srgb")).coordinates
        digits = "".join(f"{round(255 * min(1, max(0, level or 0))):02x}" for level in levels)
    except NotImplementedError:
        raise ValueError(f"its colour {quoted(text)} is not in sRGB") from None
    except (ValueError, ArithmeticError):
        return None
    return with_alpha(f"#{digits}", colour.alpha)
