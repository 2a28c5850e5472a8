"""A document's pages on paper: several to a sheet, or imposed as a folded booklet."""

from collections.abc import Sequence

from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Shape, Shared, Stroke, line
from pnp.sheets.grid import Flip, turns_over_top
from pnp.units import Size

_TRIM = Stroke("#808080", 0.12, (1.5, 1.5))
_SLACK = 1.0
"""Millimetres. Halves of a sheet are named by whole ones, so two of them may be a little more or less than it."""


def fits(size: Size, paper: Size) -> bool:
    """Either way up."""
    return all(side <= room + _SLACK for side, room in zip(sorted(size), sorted(paper), strict=True))


def per_sheet(size: Size, paper: Size) -> tuple[Size, int, int]:
    """The way up of the paper that holds the most pages, and how many go across it and down it."""
    ways = [
        (sheet, int((sheet.width + _SLACK) / size.width), int((sheet.height + _SLACK) / size.height))
        for sheet in (paper, paper.turned())
    ]
    return max(ways, key=lambda way: way[1] * way[2])


def stored_once(pages: Sequence[Page]) -> list[Page]:
    """For pages that are printed many times."""
    return [Page(page.size, [Shared(page.shapes)]) for page in pages]


def ganged(pages: Sequence[Page], paper: Size) -> list[Page]:
    """Pages of one size in reading order, butted in the middle of each sheet, with a line to cut round each."""
    size = pages[0].size
    sheet, across, down = per_sheet(size, paper)
    left, top = (sheet.width - across * size.width) / 2, (sheet.height - down * size.height) / 2
    slots = [Box(left + n % across * size.width, top + n // across * size.height, *size) for n in range(across * down)]
    sheets = []
    for start in range(0, len(pages), len(slots)):
        held = list(zip(pages[start : start + len(slots)], slots, strict=False))
        sheets.append(Page(sheet, [*(_placed(*each) for each in held), *_cuts([slot for _, slot in held], sheet)]))
    return sheets


def booklet(pages: Sequence[Page], paper: Size, flip: Flip, bound_at_right: bool = False) -> list[Page]:
    """The front and then the back of each sheet, the outermost first. There must be a multiple of four pages.

    A spread that is smaller than the paper is centred on it, with a line to cut along. A larger one is its own sheet.
    """
    size = pages[0].size
    spread = Size(2 * size.width, size.height)
    sheet = Size(*sorted(paper, reverse=spread.width >= spread.height)) if fits(spread, paper) else spread
    whole = Box((sheet.width - spread.width) / 2, (sheet.height - spread.height) / 2, *spread)
    slots = Box(whole.x, whole.y, *size), Box(sheet.width / 2, whole.y, *size)
    sides = []
    for early in range(len(pages) // 2):
        is_back, late = early % 2 == 1, len(pages) - 1 - early
        pair = (early, late) if is_back != bound_at_right else (late, early)
        shapes = [_placed(pages[number], slot) for number, slot in zip(pair, slots, strict=True)]
        if not is_back:
            shapes += _cuts([whole], sheet)
        elif turns_over_top(sheet, flip):
            shapes = [Group(shapes, *sheet, 180)]
        sides.append(Page(sheet, shapes))
    return sides


def _placed(page: Page, slot: Box) -> Shape:
    return Group(page.shapes, slot.x, slot.y, clip=Box(0, 0, *page.size))


def _cuts(boxes: Sequence[Box], sheet: Size) -> list[Shape]:
    """Each edge once, so that its dashes stay clear, and none along the edge of the sheet itself."""
    edges = set()
    for box in boxes:
        left, top, right, bottom = (round(side, 2) for side in (box.x, box.y, box.right, box.bottom))
        edges |= {(left, y, right, y) for y in (top, bottom)} | {(x, top, x, bottom) for x in (left, right)}
    inner = Box(0, 0, *sheet).grown(-_SLACK)
    return [line(a, b, c, d, _TRIM) for a, b, c, d in sorted(edges) if inner.holds((a + c) / 2, (b + d) / 2)]
