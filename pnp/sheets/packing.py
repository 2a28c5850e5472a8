"""Packs rectangles onto sheets by the MaxRects method."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.diagnostics import BadValue
from pnp.draw.geometry import Box
from pnp.units import Size

_SLACK = 1e-6


class Slot(NamedTuple):
    item: int
    """An index into the sizes given."""
    box: Box
    turned: bool


def fits(size: Size, room: Size) -> bool:
    """Either way up."""
    return min(size) <= min(room) + _SLACK and max(size) <= max(room) + _SLACK


def pack(sizes: Sequence[Size], room: Size, gap: float) -> list[list[Slot]]:
    """Each sheet's slots, `gap` apart. Of a few ways to pack it keeps the first that takes the fewest sheets."""
    if not all(fits(size, room) for size in sizes):
        raise BadValue("a piece is larger than the sheet", "split it first")
    order = sorted(range(len(sizes)), key=lambda item: (-round(max(sizes[item]), 3), -round(min(sizes[item]), 3)))
    by_area = sorted(order, key=lambda item: -round(sizes[item].width * sizes[item].height, 3))
    ways = (_fill(sizes, items, room, gap, turn) for items in (by_area, order) for turn in ("no", "tall", "wide"))
    return min(ways, key=len)


def _fill(sizes: Sequence[Size], order: Sequence[int], room: Size, gap: float, turn: str) -> list[list[Slot]]:
    sheets: list[list[Slot]] = []
    free: list[list[Box]] = []
    first_open: dict[Size, int] = {}
    for item in order:
        size = sizes[item]
        prefer = {"no": False, "tall": size.width > size.height, "wide": size.width < size.height}[turn]
        for number in range(first_open.get(size, 0), len(sheets) + 1):
            if number == len(sheets):
                sheets.append([])
                free.append([Box(0, 0, room.width + gap, room.height + gap)])
            if slot := _place(item, size, free[number], gap, prefer):
                taken = slot.box._replace(width=slot.box.width + gap, height=slot.box.height + gap)
                sheets[number].append(slot)
                free[number], first_open[size] = _without(free[number], taken), number
                break
    return sheets


def _place(item: int, size: Size, free: Sequence[Box], gap: float, prefer: bool) -> Slot | None:
    """The topmost, then leftmost, place; turned the other way only where it must be."""
    for turned in (prefer, not prefer):
        width, height = size.turned() if turned else size
        spaces = [box for box in free if box.width + _SLACK >= width + gap and box.height + _SLACK >= height + gap]
        if spaces:
            best = min(spaces, key=lambda box: (round(box.y, 3), box.x))
            return Slot(item, Box(best.x, best.y, width, height), turned)
    return None


def _without(free: Sequence[Box], taken: Box) -> list[Box]:
    """The largest free rectangles that are left."""
    whole, parts = [], []
    for box in free:
        apart = min(box.right, taken.right) - max(box.x, taken.x), min(box.bottom, taken.bottom) - max(box.y, taken.y)
        if min(apart) <= _SLACK:
            whole.append(box)
            continue
        parts += [
            box._replace(width=taken.x - box.x),
            box._replace(height=taken.y - box.y),
            box._replace(x=taken.right, width=box.right - taken.right),
            box._replace(y=taken.bottom, height=box.bottom - taken.bottom),
        ]
    for part in sorted(parts, key=lambda box: -box.width * box.height):
        if min(part.width, part.height) > 5 and not any(_holds(other, part) for other in whole):
            whole.append(part)
    return whole


def _holds(outer: Box, inner: Box) -> bool:
    outer = outer.grown(_SLACK)
    return outer.x <= inner.x and outer.y <= inner.y and outer.right >= inner.right and outer.bottom >= inner.bottom
