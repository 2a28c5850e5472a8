"""Turns the values of an element's keys into Props, checking each."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any, Literal, get_args, get_origin

from msgspec import structs

from pnp.diagnostics import BadValue, Cause, quoted, suggest
from pnp.draw.figures import transformed
from pnp.draw.geometry import Outline
from pnp.draw.text.style import SMALLEST, Direction
from pnp.expressions.sandbox import as_text
from pnp.model.colour import BLACK, parse_colour, with_alpha
from pnp.model.game import Game
from pnp.model.language import language_tag
from pnp.model.wording import Wording, printed, wording, written
from pnp.template.schema import (
    REMINDER,
    Colour,
    DropShadow,
    Features,
    Language,
    Length,
    Lengths,
    Pair,
    Paragraphs,
    PathData,
    Points,
    Props,
    Ramp,
    Stacking,
    TextOutline,
    bare_type,
)
from pnp.units import parse_length

Converter = Callable[[Any], Any]

_FARTHEST = 5000
RANGES = {"leading": (0.5, 10), "tracking": (-0.2, 10), "rotate": (-3600, 3600), "art_bleed": (0, 50)}
RANGES |= {"opacity": (0, 1), "zoom": (0.01, 100), "grow": (0, 1000)}
_SPELLINGS = {"center": "centre", "x": "horizontal", "y": "vertical", "colour": "color"}
_MOST_STOPS = 64
_LARGEST_EFFECT = 20
_NO = ("", "no", "n", "false", "0", "none", "-")


def truth(value: Any) -> bool:
    """As a spreadsheet means it: "no" and "false" are false."""
    return value.strip().lower() not in _NO if isinstance(value, str) else bool(value)


def _name(value: Any) -> str:
    """Text that names or seeds something, and so is the same in every language."""
    return written(as_text(value))


def _number(value: Any, low: float, high: float) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise BadValue(
            f"{quoted(as_text(value))} is not a number", "give it one for every card", Cause("value", as_text(value))
        ) from None
    if not low <= number <= high:
        raise BadValue(f"{number:g} is out of range", f"keep it between {low:g} and {high:g}")
    return number


def converters(game: Game, scale: float) -> dict[str, Converter]:
    """For each key, a function that raises BadValue. `scale` fits the design to the card."""

    def length(value: Any) -> float:
        return _number(parse_length(value) if isinstance(value, str) else value, -_FARTHEST, _FARTHEST) * scale

    def lengths(value: Any) -> tuple[float, ...]:
        return tuple(chain(*map(lengths, value))) if isinstance(value, list | tuple) else (length(value),)

    def points(value: Any) -> float:
        size = _number(value, 1, 1000)
        return max(round(size * scale, 2), min(size, SMALLEST))

    def colour(value: Any) -> str | None:
        return None if value in (None, "", "none") else parse_colour(_name(value), game.colours, translucent=True)

    def effect_length(value: Any, low: float = 0) -> float:
        return _number(parse_length(value) if isinstance(value, str) else value, low, _LARGEST_EFFECT) * scale

    def fill(value: Any) -> str | Ramp | None:
        return _ramp(value, colour) if isinstance(value, Mapping) else colour(value)

    def shadow(value: Any) -> DropShadow | None:
        if not (keys := _table(value, offset=(0.5, 0.5), blur=1, colour="#00000080")):
            return None
        x, y = (effect_length(each, -_LARGEST_EFFECT) for each in _two(keys["offset"], "[0.5, 0.5]"))
        return DropShadow((x, y), effect_length(keys["blur"]), ink) if (ink := colour(keys["colour"])) else None

    def outline(value: Any) -> TextOutline | None:
        keys = _table(value, colour="#000000", width=0.25)
        ink, width = (colour(keys["colour"]), effect_length(keys["width"])) if keys else (None, 0)
        return TextOutline(ink, width) if ink and width else None

    def path_data(value: Any) -> Outline:
        from pnp.draw.svg.path_data import outline_of

        return transformed(outline_of(as_text(value)), 0, 0, scale, scale) if as_text(value).strip() else ()

    def paragraphs(value: Any) -> tuple[str, ...]:
        items = value if isinstance(value, list | tuple) else (value,)
        if len(items) == 1 and type(items[0]) is str:
            return (text,) if (text := items[0].strip()) else ()
        texts = [item if type(item) is str else as_text(item) for item in items]
        if Wording in map(type, texts):
            reminders = wording("", "", *texts).reminders
            texts = [*map(printed, texts), *(REMINDER + reminder for reminder in reminders)]
        return tuple([text for each in texts if (text := each.strip())])

    by_type: dict[Any, Converter] = {Length: length, Lengths: lengths, Points: points, Colour: colour}
    by_type |= {Paragraphs: paragraphs, bool: truth, str: _name, Pair: _focus, PathData: path_data}
    by_type |= {Ramp: fill, DropShadow: shadow, TextOutline: outline}
    by_type |= {Features: _features, Language: _language, Stacking | Direction: _other("direction", Stacking)}
    return {"text direction": _other("direction", Direction)} | {
        field.name: by_type.get(bare_type(field.type)) or _other(field.name, bare_type(field.type))
        for field in structs.fields(Props)
    }


def _features(value: Any) -> tuple[tuple[str, int], ...]:
    """OpenType features, from a list or from a cell such as "smcp, -kern"."""
    words = as_text(value).replace(",", " ").split() if not isinstance(value, list | tuple) else map(as_text, value)
    features = {}
    for word in words:
        if not (found := re.fullmatch(r"([-+]?)([A-Za-z0-9]{4})(?:=([0-9]{1,3}))?", word.strip())):
            hint = 'write its four letters, as in "smcp"; "-kern" turns one off, and "salt=2" picks a form'
            raise BadValue(f"{quoted(word)} is not an OpenType feature", hint)
        features[found[2]] = 0 if found[1] == "-" else int(found[3] or 1)
    return tuple(features.items())


def _language(value: Any) -> str | None:
    return language_tag(as_text(value)) if as_text(value).strip() else None


def _table(value: Any, **defaults: object) -> dict[str, Any]:
    """A table's keys over their defaults; or nothing, for a value that turns the effect off."""
    if not isinstance(value, Mapping):
        if not truth(value):
            return {}
        example = ", ".join(f"{key} = {json.dumps(default)}" for key, default in defaults.items())
        raise BadValue(f"{quoted(as_text(value))} is not a table", f"write {{ {example} }}")
    for key in value:
        if key not in defaults:
            raise BadValue(f'"{key}" means nothing here', suggest(str(key), defaults))
    return {**defaults, **value}


def _two(value: Any, example: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise BadValue(f"{quoted(as_text(value))} is not a pair of numbers", f"write one such as {example}")
    return value


def _focus(value: Any) -> tuple[float, ...]:
    """A cell may hold it as "0.5, 0", or be empty."""
    if value in (None, ""):
        return 0.5, 0.5
    parts = value.replace(",", " ").split() if isinstance(value, str) else value
    return tuple(_number(part, 0, 1) for part in _two(parts, "[0.5, 0]"))


def _ramp(value: Mapping[str, Any], colour: Converter) -> Ramp:
    """Stops with no position are spread evenly between their neighbours, as in CSS."""
    keys = _table(value, gradient="linear", angle=90, stops=())
    kind, written = _other("gradient", Literal["linear", "radial"])(keys["gradient"]), keys["stops"]
    if not isinstance(written, list | tuple) or not 2 <= len(written) <= _MOST_STOPS:
        hint = 'write stops = ["red", "blue"], or with positions from 0 to 1 as [[0, "red"], [0.3, "blue"]]'
        raise BadValue(f"a gradient needs 2 to {_MOST_STOPS} stops", hint)
    pairs = [_two(stop, '[0.5, "red"]') if isinstance(stop, list | tuple) else (None, stop) for stop in written]
    known = {0: 0.0, len(pairs) - 1: 1.0} | {n: _number(at, 0, 1) for n, (at, _) in enumerate(pairs) if at is not None}
    positions = [known[0]]
    for (first, start), (last, end) in pairwise(sorted(known.items())):
        if end < start:
            raise BadValue(f"the stop at {end:g} follows one at {start:g}", "list the stops in rising order")
        positions += [start + (end - start) * n / (last - first) for n in range(1, last - first + 1)]
    colours = [colour(name) for _, name in pairs]
    # "none" fades out its neighbour's colour, where clear black would turn it grey on the way.
    solid = [each for each in colours if each] or [BLACK]
    near = [next((each for each in (*colours[n::-1], *solid) if each), BLACK) for n in range(len(colours))]
    stops = [(at, own or with_alpha(other, 0)) for at, own, other in zip(positions, colours, near, strict=True)]
    ends = [(0.0, stops[0][1])] * (stops[0][0] > 0), [(1.0, stops[-1][1])] * (stops[-1][0] < 1)
    return Ramp(kind, (*ends[0], *stops, *ends[1]), _number(keys["angle"], -3600, 3600))


def _other(key: str, kind: Any) -> Converter:
    if get_origin(kind) is not Literal:
        return lambda value: _number(value, *RANGES[key])

    def choice(value: Any) -> str:
        word = as_text(value).replace("colour-", "color-")
        word = _SPELLINGS.get(word, word)
        if word not in get_args(kind):
            raise BadValue(f"it cannot be {quoted(word)}", suggest(word, get_args(kind)), Cause("value", word))
        return word

    return choice
