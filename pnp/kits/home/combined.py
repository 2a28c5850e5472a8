"""--combine: the whole kit as one bookmarked PDF that a copy shop can print in one go."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.draw.shapes import Group, Page
from pnp.kits.home.cards import duplex_words
from pnp.kits.home.choices import Choices
from pnp.kits.home.part import Part
from pnp.model.catalogue import Catalogue, phrase


def combined(parts: Sequence[Part], choices: Choices, words: Catalogue) -> Part:
    """Where any part is double-sided the whole is, and blank backs keep every part on sheets of its own."""
    duplex = any(part.sides == "both" for part in parts)
    pages: list[Page] = []
    for part in parts:
        first, *rest = _in_step(part, choices) if duplex else part.pages
        pages += [replace(first, bookmark=words(part.title)), *(replace(page, bookmark=None) for page in rest)]
    whole = Part("combined", phrase("The whole kit"), pages)
    return replace(whole, sides="both", print=duplex_words(choices)) if duplex else whole


def _in_step(part: Part, choices: Choices) -> Sequence[Page]:
    if part.sides == "both":
        return part.pages
    if part.sides == "one":
        return [side for page in part.pages for side in (page, Page(page.size, []))]
    pages = list(part.pages)
    if choices.setup.flip == "short":
        # A rulebook's leaves turn on their long edge, whichever way the printer flips.
        pages[1::2] = [replace(page, shapes=[Group(page.shapes, *page.size, 180)]) for page in pages[1::2]]
    return pages + [Page(pages[-1].size, [])] * (len(pages) % 2)
