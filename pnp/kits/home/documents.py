"""The reference sheet, the rulebook and other documents as parts of a kit, each in its number of copies."""

from dataclasses import replace

from pnp.components.whole import Components
from pnp.diagnostics import fault
from pnp.draw.shapes import Page
from pnp.kits.home.cards import duplex_words
from pnp.kits.home.choices import Choices, paper_title
from pnp.kits.home.part import SINGLE_SIDED, Part
from pnp.model.catalogue import phrase
from pnp.model.document import document_id, document_role
from pnp.sheets.documents import booklet, fits, ganged, per_sheet, stored_once

MAX_PRINTED = 2000
"""Pages in all the copies of one document."""

_EITHER = phrase("single-sided, or double-sided with flip on long edge")


def document_part(components: Components, name: str, choices: Choices) -> list[Part]:
    """One part, or none where the game lacks the document."""
    game, pages, paper = components.studio.game, components.document(name), choices.upright
    if not pages:
        return []
    table, size, role = game.document_table(name), pages[0].size, document_role(name)
    if table.copies * len(pages) > MAX_PRINTED:
        message = f"{table.copies} copies of {len(pages)} pages are over the limit of {MAX_PRINTED:,} pages"
        raise fault("limit", message, game.origin.place("documents", document_id(name), "copies"), "ask for fewer")
    part = Part(role, game.document_title(name), pages, name=name if role == "document" else "")
    pages = stored_once(pages) if table.copies > 1 else pages
    if components.is_booklet(name):
        sides = booklet(pages, paper, choices.setup.flip, components.reads_leftwards(name))
        how = phrase("{sides}, then fold and staple", sides=duplex_words(choices))
        part = replace(part, pages=sides * table.copies, print=how, sides="both")
    elif fits(size, paper) and not fits(paper, size):
        _, across, down = per_sheet(size, paper)
        how = phrase("single-sided, {count} to a sheet, then cut", count=across * down)
        part = replace(part, pages=ganged(pages * table.copies, paper), print=how)
    elif role == "rules" or (role == "document" and len(pages) > 1):
        # A blank back keeps each copy on sheets of its own.
        copy = [*pages, *[Page(size, [])] * (len(pages) % 2)]
        part = replace(part, pages=copy * (table.copies - 1) + pages, print=_EITHER, sides="either")
    else:
        part = replace(part, pages=pages * table.copies, print=SINGLE_SIDED)
    if not fits(sheet := part.pages[0].size, paper):
        part = replace(part, print=phrase("{how}; on {paper} paper", how=part.print, paper=paper_title(sheet)))
    return [part]
