"""The one-page guide to printing and assembling a kit."""

from collections.abc import Sequence
from contextlib import suppress

from pnp.components.whole import Components
from pnp.diagnostics import PnpError, Report
from pnp.kits.editions import file_name
from pnp.kits.home.cards import by_hand
from pnp.kits.home.choices import Choices, paper_title
from pnp.kits.home.part import FOLDED, Part
from pnp.loading.catalogues import bundled_file
from pnp.model.catalogue import phrase
from pnp.model.document import GuideTable
from pnp.model.game import Game
from pnp.resources import TEMPLATES
from pnp.sheets.cutting import MARK_INSET, MARK_LENGTH, MARK_THICKNESS
from pnp.sheets.documents import fits
from pnp.units import PAPER_SIZES, size_name

_CUT_OUT = ("cards", "stat-blocks")
_DOCUMENTS = ("reference", "rules", "document")
_NARROWEST = 200


def guide(components: Components, parts: Sequence[Part], choices: Choices, pictures: bool) -> list[Part]:
    """With `pictures` it shows the components too, unless they leave it no room."""
    from pnp.components.documents import document_pages

    studio, path = components.studio, TEMPLATES / "documents" / "guide.md"
    paper = choices.upright if choices.upright.width >= _NARROWEST else PAPER_SIZES["a4"]
    kit = _facts(studio.game, parts, choices) | {"credits": studio.credits}
    pages, found = [], Report()
    if pictures:
        with suppress(PnpError):
            pages = document_pages(
                studio.reporting_to(found), path, paper, {"kit": kit, "pictures": True}, True, components.layouts
            )
    if len(pages) != 1:
        pages = document_pages(studio, path, paper, {"kit": kit, "pictures": False}, True)
    elif studio.game.guide != GuideTable():  # All else on the page has been checked where it comes from.
        studio.report.extend(found)
    how = phrase("read this first; it need not be printed")
    return [Part("guide", phrase("Printing guide"), pages, how)] if pages else []


def _facts(game: Game, parts: Sequence[Part], choices: Choices) -> dict[str, object]:
    """What the guide's template knows as `kit`."""
    setup = choices.setup
    cut = [part for part in parts if part.role in _CUT_OUT]
    duplex = [part.pages[0].size for part in parts if part.sides == "both" and part.role in (*_CUT_OUT, "pieces")]
    files = [
        {"name": file_name(game, file.role, file.name), "pages": len(file.pages), "print": game.words(file.print)}
        for part in parts
        for file in by_hand(part, choices)
    ]
    return {
        "files": files,
        "notes": [note for note in game.guide.notes if note],
        "needs": game.words.listed(game.needs),
        "roles": [part.role for part in parts],
        "paper": paper_title(setup.paper),
        "card_sheets": sum(part.sheets for part in cut),
        "sheets": sum(part.sheets for part in parts if _is_on_the_paper(part, choices)),
        "booklet": any(part.sides == "both" for part in parts if part.role in _DOCUMENTS),
        "calibrate": _calibrate(choices, any(page.width > page.height for page in duplex), game.language),
        "folded_pieces": any(p.kind in ("standee", "terrain", "die") for table in game.pieces.values() for p in table),
        "duplex": bool(duplex),
        "landscape": any(page.width > page.height for page in duplex),
        "folded": any(part.print == FOLDED for part in cut),
        "manual_duplex": choices.manual_duplex,
        "reverse_backs": choices.reverse_backs,
        "flip": setup.flip,
        "bleed": f"{setup.bleed:g}" if setup.bleed else None,
        "marks": setup.marks,
        "cutter": setup.cutter,
        "marks_set": f"{MARK_LENGTH:g} / {MARK_THICKNESS:g} / {MARK_INSET:g} mm",
        "shaped": any(deck.shape for deck in game.lists.values()),
        "straight": any(not deck.shape or deck.shape.kind == "rounded" for deck in game.lists.values()),
        "back_offset": "{:g},{:g}".format(*setup.back_offset) if any(setup.back_offset) else None,
        "boards": choices.boards,
        "tiled": any(part.role == "boards" and len(part.pages) > 1 for part in parts),
        "bare_cards": not any(box.sleeves or box.card_thickness for box in game.boxes.values()),
        "card_thickness": f"{choices.card_thickness:g}",
        "combined": file_name(game, "combined") if choices.combine else None,
    }


def _is_on_the_paper(part: Part, choices: Choices) -> bool:
    if part.role in _DOCUMENTS:
        return fits(part.pages[0].size, choices.upright)
    return part.role != "boards" or choices.boards != "whole"


def _calibrate(choices: Choices, landscape: bool, language: str) -> str:
    """The command whose sheet goes through the printer as the cards do."""
    paper = size_name(choices.upright, PAPER_SIZES)
    flags = {f"--paper {paper}": paper != "a4", "--flip short": choices.setup.flip == "short", "--landscape": landscape}
    flags[f"--lang {language}"] = bundled_file(language) is not None
    return " ".join(["pnp calibrate", *(flag for flag, needed in flags.items() if needed)])
