"""Sizes of boards and pieces, as their tables give them."""

from typing import Literal

from pnp.diagnostics import BadValue
from pnp.model.flaws import Flaw
from pnp.units import CARD_SIZES, Size, parse_length, parse_size

Unit = Literal["in", "cm"]


def unit_length(unit: Unit) -> float:
    """Millimetres in one `unit`."""
    return parse_length("1", unit)


def gives_both_sides(value: str | float) -> bool:
    return isinstance(value, str) and ("x" in value.lower() or "×" in value or value.strip()[:1].isalpha())


def parse_extent(key: str, value: str | float, least: float, most: float) -> Size:
    """A size from one length (a square), WIDTHxHEIGHT or a card size's name. Raises BadValue."""
    if gives_both_sides(value):
        size = parse_size(str(value), CARD_SIZES)
    else:
        size = Size(parse_length(value), parse_length(value))
    if not least <= min(size) <= max(size) <= most:
        raise BadValue(f"{key} is {size}, and a side must be {least:g} to {most:g} mm", 'for inches write "1in"')
    return size


def parse_margins(value: str | float | tuple[str | float, ...], most: float) -> tuple[float, ...]:
    """Four lengths, clockwise from the top, from one, from two (down, across) or from four. Raises BadValue."""
    lengths = tuple(map(parse_length, value if isinstance(value, tuple) else (value,)))
    if len(lengths) not in (1, 2, 4):
        hint = "give one for all sides, two for down and across, or four clockwise from the top"
        raise BadValue("margin takes one, two or four lengths", hint)
    for length in lengths:
        require_between("a margin (mm)", length, 0, most)
    return (lengths * 4)[:4]


def require_between(key: str, value: float, least: float, most: float) -> None:
    hint = f"make it {least:g} to {most:,g}"
    if value > most:
        raise Flaw(f"{key} is {min(value, 1e300):,.15g}, past the limit of {most:,g}", hint, code="limit")
    if value < least:
        raise BadValue(f"{key} is {max(value, -1e300):,.15g}", hint)
