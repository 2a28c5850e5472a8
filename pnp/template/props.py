"""Turns the values of an element's keys into Props, checking each."""

from collections.abc import Callable
from itertools import chain
from typing import Any, Literal, get_args, get_origin

from msgspec import structs

from pnp.diagnostics import BadValue, Cause, suggest
from pnp.draw.text.style import SMALLEST
from pnp.expressions.sandbox import as_text
from pnp.model.colour import parse_colour
from pnp.model.game import Game
from pnp.template.schema import Colour, Length, Lengths, Paragraphs, Points, Props, bare_type
from pnp.units import parse_length

Converter = Callable[[Any], Any]

_FARTHEST = 5000
_RANGES = {"leading": (0.5, 10), "tracking": (-0.2, 10), "rotate": (-3600, 3600), "art_bleed": (0, 50)}
_NO = ("", "no", "n", "false", "0", "none", "-")


def truth(value: Any) -> bool:
    """As a spreadsheet means it: "no" and "false" are false."""
    return value.strip().lower() not in _NO if isinstance(value, str) else bool(value)


def _number(value: Any, low: float, high: float) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        raise BadValue(
            f'"{as_text(value)[:40]}" is not a number', "give it one for every card", Cause("value", as_text(value))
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
        return None if value in (None, "", "none") else parse_colour(as_text(value), game.colours)

    def paragraphs(value: Any) -> tuple[str, ...]:
        items = value if isinstance(value, list | tuple) else (value,)
        return tuple([text for item in items if (text := (item if type(item) is str else as_text(item)).strip())])

    by_type: dict[Any, Converter] = {Length: length, Lengths: lengths, Points: points, Colour: colour}
    by_type |= {Paragraphs: paragraphs, bool: truth, str: as_text}
    return {
        field.name: by_type.get(bare_type(field.type)) or _other(field.name, field.type)
        for field in structs.fields(Props)
    }


def _other(key: str, kind: Any) -> Converter:
    if get_origin(kind) is not Literal:
        return lambda value: _number(value, *_RANGES[key])

    def choice(value: Any) -> str:
        word = "centre" if value == "center" else as_text(value)
        if word not in get_args(kind):
            raise BadValue(f'it cannot be "{word[:40]}"', suggest(word, get_args(kind)), Cause("value", word))
        return word

    return choice
