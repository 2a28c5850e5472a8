"""The stack element: members in a column or a row, where text takes the room that it needs.

Along the stack, a member is as long as its `height` (or in a row its `width`). With none, text and stacks take what
they need, and other elements share what is left. `grow` sets a member's share of that. Where the members need more
than there is, all the text shrinks in step.
"""

from collections.abc import Sequence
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

    member: Worked
    before: float
    length: float
    after: float
    grow: float
    gives: bool
    """Whether its length comes from text, and so gives way first."""


class Stacks:
    """Measures and arranges the stacks of one template."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._known: dict[tuple[object, ...], list[_Claim]] = {}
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
        is_text, props = member.element.kind == "text", member.props[0]
        across, down = (
            text_size(self._studio, member.props, width, share) if is_text else self._hugged(member, width, share)
        )
        down = max(down, props.min_height or 0.0)
        return Size(across, down if props.max_height is None else min(down, props.max_height))

    def _hugged(self, stack: Worked, width: float, share: float) -> Size:
        props, inner = stack.props[0], _inner(stack, Box(0, 0, width, 1e6))
        if not (claims := self._claims(stack, inner, share)):
            return Size(0, 0)
        along, padding = _total(claims, props.gap), (width - inner.width, 1e6 - inner.height)
        if props.direction == "column":
            return Size(width, along + padding[1])
        lengths = _lengths(claims, inner.width, props.gap)
        heights = (
            self._height_in_row(claim.member, length, share) for claim, length in zip(claims, lengths, strict=True)
        )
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
        column = props.direction == "column"
        room = inner.height if column else inner.width
        for share in _SHARES if column else _SHARES[:1]:  # In a row, text wraps before it shrinks.
            claims = self._claims(stack, inner, share)
            if _total(claims, props.gap) <= room + _SLACK or not any(claim.gives for claim in claims):
                break
        lengths = _lengths(claims, room, props.gap)
        spare = room - _total(claims, props.gap) + sum([claim.length for claim in claims]) - sum(lengths)
        at = max(0.0, spare) * _PACKED.get(props.valign if column else props.align, 0.0)
        placed = []
        for claim, length in zip(claims, lengths, strict=True):
            start, breadth = _across(claim.member.props[0], props, inner)
            at += claim.before
            spot = (start, at, breadth, length) if column else (at, start, length, breadth)
            placed.append((claim.member, Box(round(inner.x + spot[0], 4), round(inner.y + spot[1], 4), *spot[2:])))
            at += length + claim.after + props.gap
        return placed, max(0.0, -spare - _SLACK)

    def _claims(self, stack: Worked, inner: Box, share: float) -> list[_Claim]:
        """A stack is measured and then arranged, and most of its members are the same on every card."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
            self._heights.clear()
        own, claims = stack.props[0], []
        for member in stack.members:
            key = member, own.direction, inner.width, share
            if (claim := self._known.get(key)) is None:
                claim = self._known[key] = self._claim(member, own, inner, share)
            claims += claim
        return claims

    def _claim(self, member: Worked, stack: Props, inner: Box, share: float) -> list[_Claim]:
        """Empty for an element that shows nothing: it takes no room and no gap, unless it has a share to grow by."""
        column, props, kind = stack.direction == "column", member.props[0], member.element.kind
        before, fixed, after = (
            (props.top, props.height, props.bottom) if column else (props.left, props.width, props.right)
        )
        breadth = props.width if column else props.height
        measured = fixed is None and kind in ("text", "stack")
        if measured:
            width = _across(props, stack, inner)[1] if column else inner.width
            length = self.needed(member, width, share)[column] + (0 if column else _SLACK)
        elif fixed is None and kind in _SQUARE and breadth is not None:
            length = fixed = breadth
        else:
            length = ((props.min_height or 0.0) if column else 0.0) if fixed is None else fixed
        grow = (0.0 if measured or fixed is not None else 1.0) if props.grow is None else props.grow
        if props.grow or not (is_empty(member) or (measured and length <= _SLACK)):
            return [_Claim(member, before or 0.0, length, after or 0.0, grow, measured)]
        return []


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


def _across(member: Props, stack: Props, inner: Box) -> tuple[float, float]:
    """A member's start and breadth across the stack. With a breadth alone it is centred, like any element."""
    if stack.direction == "column":
        return stretch(member.left, member.right, member.width, inner.width)
    return stretch(member.top, member.bottom, member.height, inner.height)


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
