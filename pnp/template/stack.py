"""The stack element: members in a column or a row, where text takes the room that it needs.

Along the stack, a member is as long as its `height` (or in a row its `width`). With none, text and stacks take what
they need, and other elements share what is left. `grow` sets a member's share of that. Where the members need more
than there is, all the text shrinks in step.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pnp.diagnostics import fault
from pnp.draw.geometry import Box
from pnp.draw.studio import Studio
from pnp.template.boxes import box_of, stretch
from pnp.template.element import Worked
from pnp.template.lettering import text_size
from pnp.template.schema import Props
from pnp.units import Size

_SHARES = (1.0, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6, 0.5, 0.4, 0.0)
"""Of the type's full size, in the order tried. Each text stops at its own `min_size`."""
_SQUARE = ("icon", "qr", "sigil")
_PACKED = {"centre": 0.5, "middle": 0.5, "right": 1.0, "end": 1.0, "bottom": 1.0}
_SLACK = 0.01
_MOST_REMEMBERED = 4000


class _Claim(NamedTuple):
    """What a member asks for along the stack."""

    before: float
    length: float
    after: float
    grow: float
    gives: bool
    """Whether its length comes from text, and so gives way first."""
    across: tuple[float | None, float | None, float | None]
    """Its near side, far side and breadth, as far as it gives them."""


class _Arrangement(NamedTuple):
    boxes: list[Box]
    over: float
    """By how much the members of a fixed length overrun the stack."""
    settled: bool
    """Whether smaller text would be of no use."""


class Stacks:
    """Measures and arranges the stacks of one template."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._known: dict[tuple[object, ...], _Claim | None] = {}
        self._heights: dict[tuple[object, ...], float] = {}

    def box(self, stack: Worked, frame: Box) -> Box:
        """Where it lies. With only `top` or only `bottom`, or a `max_height`, it is as tall as its members need."""
        props = stack.props[0]
        box = box_of(props, frame)
        if props.height is not None or ((props.top is None) == (props.bottom is None) and props.max_height is None):
            return box
        height = min(box.height, self.needed(stack, box.width).height)
        share = (
            1.0
            if props.top is None and props.bottom is not None
            else 0.0
            if props.bottom is None and props.top is not None
            else 0.5
        )
        return box._replace(y=box.y + (box.height - height) * share, height=height)

    def needed(self, member: Worked, width: float, share: float = 1.0) -> Size:
        """What a text or a stack takes within `width`, with its type at a share of full size."""
        props = member.props[0]
        if member.element.kind == "text":
            size = text_size(self._studio, member.paragraphs, props, width, share)
        else:
            size = self._hugged(member, width, share)
        down = max(size.height, props.min_height or 0.0)
        down = down if props.max_height is None else min(down, props.max_height)
        return size if down == size.height else Size(size.width, down)

    def _hugged(self, stack: Worked, width: float, share: float) -> Size:
        props, inner = stack.props[0], _inner(stack, Box(0, 0, width, 1e6))
        members, claims = self._claims(stack, inner, share)
        if not claims:
            return Size(0, 0)
        along, padding = _total(claims, props.gap), (width - inner.width, 1e6 - inner.height)
        if props.direction == "column":
            return Size(width, along + padding[1])
        lengths = _lengths(claims, inner.width, props.gap)
        heights = (self._height_in_row(member, length, share) for member, length in zip(members, lengths, strict=True))
        return Size(along + padding[0], max(heights) + padding[1])

    def _height_in_row(self, member: Worked, width: float, share: float) -> float:
        props, kind = member.props[0], member.element.kind
        own = width if kind in _SQUARE else 0.0
        if kind in ("text", "stack"):
            if (key := (member, width, share)) not in self._heights:
                self._heights[key] = self.needed(member, width, share).height
            own = self._heights[key]
        return (props.top or 0.0) + (own if props.height is None else props.height) + (props.bottom or 0.0)

    def arranged(self, stack: Worked, box: Box) -> tuple[list[tuple[Worked, Box]], float]:
        """Each member that shows, with its box; and by how much those of a fixed length overrun the stack."""
        props, inner = stack.props[0], _inner(stack, box)
        for share in _SHARES if props.direction == "column" else _SHARES[:1]:  # In a row, text wraps before it shrinks.
            members, claims = self._claims(stack, inner, share)
            boxes, over, settled = _arrangement(props, inner, tuple(claims))
            if settled:
                break
        return list(zip(members, boxes, strict=True)), over

    def _claims(self, stack: Worked, inner: Box, share: float) -> tuple[list[Worked], list[_Claim]]:
        """The members that show, and their claims. A stack is measured and then arranged, and most members repeat."""
        known, own = self._known, stack.props[0]
        if len(known) > _MOST_REMEMBERED:
            known.clear()
            self._heights.clear()
        members, claims = [], []
        for member in stack.members:
            if (key := (member, own.direction, inner.width, share)) not in known:
                known[key] = self._claim(member, own, inner, share)
            if claim := known.get(key):
                members.append(member)
                claims.append(claim)
        return members, claims

    def _claim(self, member: Worked, stack: Props, inner: Box, share: float) -> _Claim | None:
        """None for an element that shows nothing: it takes no room and no gap, unless it has a share to grow by."""
        column, props, kind = stack.direction == "column", member.props[0], member.element.kind
        down, sideways = (props.top, props.bottom, props.height), (props.left, props.right, props.width)
        (before, after, fixed), across = (down, sideways) if column else (sideways, down)
        measured = fixed is None and kind in ("text", "stack")
        if measured:
            width = stretch(*across, inner.width)[1] if column else inner.width
            length = self.needed(member, width, share)[column] + (0 if column else _SLACK)
        elif fixed is None and kind in _SQUARE and across[2] is not None:
            length = fixed = across[2]
        else:
            length = ((props.min_height or 0.0) if column else 0.0) if fixed is None else fixed
        grow = (0.0 if measured or fixed is not None else 1.0) if props.grow is None else props.grow
        if props.grow or not (is_empty(member) or (measured and length <= _SLACK)):
            return _Claim(before or 0.0, length, after or 0.0, grow, measured, across)
        return None


@lru_cache(maxsize=512)
def _arrangement(stack: Props, inner: Box, claims: tuple[_Claim, ...]) -> _Arrangement:
    """Across the stack, a member with a breadth alone is centred, like any element."""
    column = stack.direction == "column"
    room, whole = (inner.height, inner.width) if column else (inner.width, inner.height)
    lengths, total = _lengths(claims, room, stack.gap), _total(claims, stack.gap)
    spare = room - total + sum([claim.length for claim in claims]) - sum(lengths)
    at = max(0.0, spare) * _PACKED.get(stack.valign if column else stack.align, 0.0)
    boxes = []
    for claim, length in zip(claims, lengths, strict=True):
        start, breadth = stretch(*claim.across, whole)
        at += claim.before
        spot = (start, at, breadth, length) if column else (at, start, length, breadth)
        boxes.append(Box(round(inner.x + spot[0], 4), round(inner.y + spot[1], 4), *spot[2:]))
        at += length + claim.after + stack.gap
    settled = total <= room + _SLACK or not any(claim.gives for claim in claims)
    return _Arrangement(boxes, max(0.0, -spare - _SLACK), settled)


def is_empty(member: Worked) -> bool:
    """Whether it is a text with no words, or a picture or an icon with no name."""
    kind, own = member.element.kind, member.props[0]
    if kind in ("text", "qr"):
        return not any(props.text for props in member.props)
    return (kind == "image" and not own.file) or (kind == "icon" and not own.icon)


def _inner(stack: Worked, box: Box) -> Box:
    if not (padding := stack.props[0].padding):
        return box
    if len(padding) not in (1, 2, 4):
        hint = "give one for all sides, two for down and across, or four clockwise from the top"
        raise fault("bad-value", "padding takes one, two or four lengths", stack.element.place, hint)
    top, right, bottom, left = (padding * 4)[:4]
    return Box(box.x + left, box.y + top, max(0.0, box.width - left - right), max(0.0, box.height - top - bottom))


def _total(claims: Sequence[_Claim], gap: float) -> float:
    return sum([claim.before + claim.length + claim.after for claim in claims]) + gap * max(0, len(claims) - 1)


def _lengths(claims: Sequence[_Claim], room: float, gap: float) -> list[float]:
    """Spare room goes to those that grow. A shortage comes out of the longest texts, so short ones stay whole."""
    spare = room - _total(claims, gap)
    if spare >= 0:
        growth = sum([claim.grow for claim in claims]) or 1.0
        return [claim.length + spare * claim.grow / growth for claim in claims]
    texts = sorted(claim.length for claim in claims if claim.gives)
    left, longest = max(0.0, sum(texts) + spare), 0.0
    for number, length in enumerate(texts):
        if (longest := left / (len(texts) - number)) < length:
            break
        left -= length
    return [min(claim.length, longest) if claim.gives else claim.length for claim in claims]
