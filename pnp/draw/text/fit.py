"""Shrinking paragraphs together until they fit a box."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.draw.geometry import Box
from pnp.draw.icons import Icons
from pnp.draw.shapes import Shape
from pnp.draw.text.block import Block, set_block
from pnp.draw.text.style import ALIGNED, Style, VAlign
from pnp.draw.text.words import Word
from pnp.units import POINT, Size

_GAP = 0.4  # Ems between paragraphs.
_SLACK = 0.01
_MOST_STEPS = 24

Paragraph = tuple[list[Word], Style]


class Fitted(Struct):
    shapes: list[Shape]
    ink: Box
    """What the lines cover."""
    lost: int
    """How many lines were left out, at the smallest size."""
    broken: Sequence[str] = ()
    """The words that were cut between their letters."""
    imprint: str = ""
    """Changes with how shaped text prints, where the text and its style alone do not decide that."""


def fit(
    paragraphs: Sequence[Paragraph],
    box: Box,
    min_size: float,
    valign: VAlign,
    icons: Icons,
    full: list[Block] | None = None,
) -> Fitted:
    """The largest type that fits both ways. The first paragraph goes down to `min_size`, and the others in step.

    `full` are the paragraphs as `blocks_of` set them at full size in this width, where that has been done.
    """
    largest = size = paragraphs[0][1].size
    while True:
        last = size <= min_size
        blocks, full = full or blocks_of(paragraphs, box.width, size, min_size, icons, split=last), None
        gap, height, width = _GAP * size * POINT, 0.0, 0.0
        for block in blocks:
            height, width = height + (block.height + gap), max(width, block.width)
        spare = box.height + gap - height
        # A line's leading may hang outside the box; its letters may not.
        spare_ink = spare + max(0.0, blocks[0].line_height - size * POINT) if spare < 0 else spare
        if last or (spare_ink >= -_SLACK and width <= box.width + _SLACK):
            break
        size = max(min_size, size - max(0.5, (largest - min_size) / _MOST_STEPS))
    lost = 0
    if spare_ink < -_SLACK or width > box.width + _SLACK:
        blocks, lost = _cut(blocks, box.height, gap)
        spare = 0.0
    top = y = box.y + spare * (ALIGNED[valign] if spare > 0 else 0.5)
    shapes: list[Shape] = []
    broken: list[str] = []
    shaped = False
    for block in blocks:
        shapes += block.shapes(box.x, y)
        y += block.height + gap
        broken += block.broken
        shaped |= block.shaped
    left = box.x + (box.width - width) * ALIGNED[blocks[0].style.align]
    top, bottom = max(top, box.y), min(y - gap, box.bottom)
    if not shaped:
        return Fitted(shapes, Box(left, top, width, bottom - top), lost, broken)
    from pnp.draw.text.shaped_lines import imprint_of

    lefts, rights = zip(*(block.sides for block in blocks), strict=True)
    ink = Box(box.x + min(lefts), top, max(rights) - min(lefts), bottom - top)
    return Fitted(shapes, ink, lost, broken, imprint_of(paragraphs, shapes))


def needed(
    paragraphs: Sequence[Paragraph], width: float, share: float, min_size: float, icons: Icons
) -> tuple[Size, list[Block]]:
    """The box that `fit` would fill with lines of up to `width`, at a share of the type's size; and those lines."""
    largest = paragraphs[0][1].size
    size = max(largest * share, min(largest, min_size))
    blocks, height, widest = blocks_of(paragraphs, width, size, min_size, icons), 0.0, 0.0
    for block in blocks:
        height, widest = height + block.height, max(widest, block.width)
    return Size(widest, height + _GAP * size * POINT * (len(blocks) - 1)), blocks


def blocks_of(
    paragraphs: Sequence[Paragraph], width: float, size: float, min_size: float, icons: Icons, split: bool = True
) -> list[Block]:
    """The paragraphs in lines, with the first at `size` and the others in step."""
    share, blocks = size / paragraphs[0][1].size, []
    for words, style in paragraphs:
        if share != 1:
            style = style._replace(size=max(round(style.size * share, 2), min(style.size, min_size)))
        blocks.append(set_block(words, width, style, icons, split=split))
    return blocks


def _cut(blocks: list[Block], height: float, gap: float) -> tuple[list[Block], int]:
    kept, lost = [], 0
    for block in blocks:
        head, tail = block.split(height)
        kept.append(head)
        lost += len(tail.lines)
        height -= block.height + gap
    return kept, max(lost, 1)
