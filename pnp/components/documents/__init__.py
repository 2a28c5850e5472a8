"""Markdown with Jinja2, typeset: weave → markdown → setter → flow, with `fitting` choosing the size of type."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pnp.components.cards import DeckLayouts
from pnp.components.documents.calls import Calls
from pnp.components.documents.fitting import Trial, fit, fit_booklet, used
from pnp.components.documents.flow import Tier, column_shapes, height_of, paginate, stretched, stretches
from pnp.components.documents.furniture import Front, footer, take_title
from pnp.components.documents.look import Look, palette_of
from pnp.components.documents.markdown import read_markdown
from pnp.components.documents.pages import PageFormat
from pnp.components.documents.setter import GUTTER, Measured, Setter, column_width
from pnp.components.documents.weave import weave
from pnp.components.documents.wording import reads_leftwards
from pnp.diagnostics import Place, counted, fault
from pnp.draw.geometry import Box
from pnp.draw.shapes import Page, Shape
from pnp.draw.studio import Studio
from pnp.model.catalogue import phrase
from pnp.model.document import Document
from pnp.resources import TEMPLATES, shown
from pnp.template.scope import design_scope
from pnp.units import Size

MAX_PAGES = 200
_GRAND_PAGE = 130
_KINDS = {"rulebook": phrase("Rulebook"), "reference": phrase("Reference"), "guide": phrase("Guide")}

_BETWEEN = 5.0
"""Millimetres under the title block, and between parts of a page that have different columns."""


def document_pages(
    studio: Studio,
    path: Path,
    page: Size | PageFormat,
    extra: Mapping[str, object] | None = None,
    one_page: bool = False,
    layouts: DeckLayouts | None = None,
) -> list[Page]:
    """A document's pages; none where an expression fails. `extra` adds names, and a Face among them is a picture.

    A `page` that is only a size is a whole sheet of the paper in use.
    `layouts` holds the decks that have been compiled already, for the cards that the document shows.
    """
    place = Place(file := shown(path))
    stem, words = path.name.partition(".")[0], studio.game.words
    key = "" if path.is_relative_to(TEMPLATES / "documents") else stem
    is_guide = not key and stem == "guide"
    table = studio.game.guide.document if is_guide else studio.game.documents.get(key) or Document()
    # A title block that is slim on a reference sheet is slim on a small page too.
    grand = not (one_page and stem in _KINDS) and (isinstance(page, Size) or page.size.width >= _GRAND_PAGE)
    page = PageFormat.of_paper(page, place) if isinstance(page, Size) else page
    frame = page.frame(
        table.footer, studio.game.origin.place("documents", key) if key in studio.game.documents else place
    )
    scope = {**design_scope(studio), **Calls(studio, layouts or DeckLayouts(studio)).scope(), **(extra or {})}
    woven = weave(studio.game.files.read_text(path), file, scope, studio.report)
    if woven is None:
        return []
    kind = table.title or _KINDS.get(stem) or studio.game.document_title(stem)
    title, document = take_title(studio, read_markdown(studio, woven, file), kind, place)
    palette = palette_of(studio)
    rtl = reads_leftwards(" ".join([woven.markdown, *(slot for slot in woven.slots if isinstance(slot, str))]))
    front = Front(studio, palette, title, table, ("guide",) if is_guide else ("documents", key))
    cover, back_cover = front.covers(page.size)
    banner, height = front.title_block(frame, grand, rtl=rtl)
    front.check_variables()
    height += _BETWEEN if banner else 0.0
    first = Box(frame.x, frame.y + height, frame.width, max(20.0, frame.height - height))
    measured = Measured()

    def set_at(size: float) -> Trial:
        bands = Setter(Look(studio, palette, size, 0.8 * first.height, rtl), measured).bands(document, frame.width)
        pages = paginate(bands, first.height, frame.height, _BETWEEN)
        if len(pages) > MAX_PAGES:
            raise fault("limit", f"this document is over the limit of {MAX_PAGES} pages", place, "shorten it")
        free = [(frame if index else first).height - used(tiers, _BETWEEN) for index, tiers in enumerate(pages)]
        fills = [1.0 if stretches(tiers) else 1 - room / frame.height for tiers, room in zip(pages, free, strict=True)]
        return Trial(size, pages, fills)

    covers = len(cover) + len(back_cover)
    best = fit(set_at, one_page) if one_page or page.multiple == 1 else fit_booklet(set_at, page.multiple, covers)
    if one_page and len(best.pages) > 1:
        studio.report.warning(
            "overflow",
            f"this sheet should be one page, and takes {counted(len(best.pages), 'page')} even at {best.size:g} pt",
            place,
            f"shorten it by about {max(0.02, 1 - 1 / best.extent):.0%}, or make its pictures smaller",
        )
    pages = []
    for index, tiers in enumerate(best.pages):
        number = words("Page {number} of {total}", number=index + 1, total=len(best.pages))
        foot = footer(studio, palette, words(kind), number if len(best.pages) > 1 else "", frame, place)
        shapes = [*_page_shapes(tiers, frame if index else first, rtl), *(foot if table.footer else ())]
        pages.append(Page(page.size, shapes if index else [*banner, *shapes]))
    pages = [*cover, *pages, *[Page(page.size, [])] * (-(len(pages) + covers) % page.multiple), *back_cover]
    return [replace(pages[0], bookmark=words(kind)), *pages[1:]]


def _page_shapes(tiers: list[Tier], frame: Box, rtl: bool) -> list[Shape]:
    """What the page has to spare is shared among the gaps that can take it, unless a ruled table takes it all."""
    tiers = stretched(tiers, frame.height - sum(tier.height + _BETWEEN for tier in tiers) + _BETWEEN)
    reach = [max(height_of(c) + sum(part.give for part in c[1:]) for c in tier.columns) for tier in tiers]
    gives = [(most - tier.height) * 0.7 for most, tier in zip(reach, tiers, strict=True)]
    spare = frame.height - sum(tier.height + _BETWEEN for tier in tiers) + _BETWEEN
    share = max(0.0, min(1.0, spare / (sum(gives) + _BETWEEN / 2 * (len(tiers) - 1) or 1.0)))
    shapes: list[Shape] = []
    y = frame.y
    for tier, give in zip(tiers, gives, strict=True):
        width, height = column_width(frame.width, tier.across), tier.height + give * share
        for index, column in enumerate(tier.columns):
            across = tier.across - 1 - index if rtl else index
            shapes += column_shapes(column, Box(frame.x + across * (width + GUTTER), y, width, height))
        y += height + _BETWEEN * (1 + share / 2)
    return shapes
