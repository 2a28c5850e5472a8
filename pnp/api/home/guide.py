"""The one-page guide to printing and assembling a kit."""

from collections.abc import Sequence

from pnp.api.components import Components
from pnp.api.editions import file_name
from pnp.api.home.cards import FOLDED, by_hand
from pnp.api.home.choices import Choices, paper_title
from pnp.api.home.part import Part
from pnp.resources import TEMPLATES

_CUT_OUT = ("cards", "stat-blocks")


def guide(components: Components, parts: Sequence[Part], choices: Choices) -> list[Part]:
    from pnp.layout.documents import document_pages

    game, setup = components.studio.game, choices.setup
    cut = [part for part in parts if part.role in _CUT_OUT]
    duplex = [part.pages[0].size for part in cut if part.sides == "both"]
    files = [
        {
            "name": file_name(game, file.role, file.name),
            "role": file.role,
            "title": file.title,
            "pages": len(file.pages),
            "print": file.print,
        }
        for part in parts
        for file in by_hand(part, choices)
    ]
    kit = {
        "files": files,
        "roles": [part.role for part in parts],
        "paper": paper_title(setup.paper),
        "card_sheets": sum(part.sheets for part in cut),
        "sheets": sum(part.sheets for part in parts),
        "duplex": bool(duplex),
        "landscape": any(page.width > page.height for page in duplex),
        "folded": any(part.print == FOLDED for part in cut),
        "manual_duplex": choices.manual_duplex,
        "reverse_backs": choices.reverse_backs,
        "flip": setup.flip,
        "bleed": f"{setup.bleed:g}" if setup.bleed else None,
        "marks": setup.marks,
        "back_offset": "{:g},{:g}".format(*setup.back_offset) if any(setup.back_offset) else None,
        "boards": choices.boards,
        "tiled": any(part.role == "boards" and len(part.pages) > 1 for part in parts),
        "card_thickness": f"{choices.card_thickness:g}",
        "combined": file_name(game, "combined") if choices.combine else None,
    }
    path = TEMPLATES / "documents" / "guide.md"
    pages = components.attempt(lambda: document_pages(components.studio, path, choices.upright, {"kit": kit}, True))
    return [Part("guide", "Printing guide", pages, "read this first; it need not be printed")] if pages else []
