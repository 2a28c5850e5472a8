"""The pass itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from pnp.draw.shapes import Page
from pnp.output.lowering.bitmaps import Bitmaps
from pnp.output.lowering.sizing import Resolution
from pnp.progress import Progress, no_progress

if TYPE_CHECKING:
    from pnp.draw.separation import Separation


class Abilities(NamedTuple):
    """What a writer can draw, besides opaque rectangles, paths, type, groups and bitmaps, which all can."""

    alpha: bool = True
    """Translucent paints, the opacity of a group, and bitmaps with clear parts."""
    blending: bool = True
    inks: Separation | None = None
    """Where it writes inks and not colours, and so can draw Black."""


def lower(
    pages: Sequence[Page], can: Abilities, bitmaps: Bitmaps, max_dpi: float, progress: Progress = no_progress
) -> Sequence[Page]:
    """Pages that look the same and hold only what the writer can draw. `bitmaps` will make their pixels."""
    if can != Abilities():
        pages = _for_press(pages, can, bitmaps, max_dpi, progress)
    return bitmaps.lowered(pages, Resolution(max_dpi))


def _for_press(
    pages: Sequence[Page], can: Abilities, bitmaps: Bitmaps, max_dpi: float, progress: Progress
) -> list[Page]:
    from pnp.output.lowering.black import BlackInk
    from pnp.output.lowering.flatten import Flattener, is_solid, solid_colours
    from pnp.output.lowering.marks import Marks

    finder, flattener = Marks(), Flattener(bitmaps, max_dpi, keeps_alpha=can.alpha)
    black = can.inks and BlackInk(can.inks)
    made = {page: page for page in pages}
    for done, page in enumerate(made):
        progress("Flattening pages", done, len(made))
        marked = finder.of(page)
        changes = {} if can.alpha else solid_colours(marked.marks)
        for index, mark in enumerate(marked.marks):
            shape = changes.get(index, mark.shape)
            if black and is_solid(shape) and (inked := black.marked(marked.marks, index, shape)) is not shape:
                changes[index] = inked
        made[page] = flattener.flattened(page, marked, changes)
    return [made[page] for page in pages]
