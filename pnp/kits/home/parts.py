"""All the parts of a kit, laid out. A part that the game lacks is skipped."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pnp.components.whole import Components
from pnp.kits.home.cards import CardRun, card_parts, with_sheets
from pnp.kits.home.choices import Choices
from pnp.kits.home.documents import document_part
from pnp.kits.home.part import SINGLE_SIDED, Part
from pnp.kits.home.selection import Selection
from pnp.model.catalogue import phrase
from pnp.model.deck import UNITS
from pnp.model.document import document_role
from pnp.sheets.cutting import Printout


def kit_parts(components: Components, runs: Sequence[CardRun], choices: Choices, selection: Selection) -> list[Part]:
    parts = [
        *card_parts(components, [run for run in runs if run.deck.id != UNITS], choices, "cards", phrase("Cards")),
        *card_parts(
            components, [run for run in runs if run.deck.id == UNITS], choices, "stat-blocks", phrase("Stat blocks")
        ),
    ]
    if selection.has_role("boards"):
        for board_id in components.board_ids:
            parts += components.attempt(partial(_board, components, board_id, choices))
    if selection.has_role("pieces") and components.pieces:
        parts += components.attempt(partial(_pieces, components, choices))
    for name in components.studio.game.document_names:
        if selection.has_role(document_role(name)):
            parts += components.attempt(partial(document_part, components, name, choices))
    if choices.box:
        parts += _boxes(components, choices, selection)
    return [part for part in parts if part.pages]


def _board(components: Components, board_id: str, choices: Choices) -> list[Part]:
    from pnp.sheets.boards import board_pages

    components.progress("Drawing boards", components.board_ids.index(board_id), len(components.board_ids))
    face = None if choices.boards == "fit" else components.boards.get(board_id)
    pages = board_pages(components.studio, board_id, choices.upright, choices.boards, face)
    how = phrase("single-sided, then trim and join") if len(pages) > 1 else SINGLE_SIDED
    if choices.boards == "whole":
        size = " × ".join(str(math.ceil(side)) for side in pages[0].size)
        how = phrase("single-sided, on one sheet of {size} mm", size=size)
    name = board_id if len(components.board_ids) > 1 else ""
    title = components.studio.game.boards[board_id].title or board_id
    return [Part("boards", phrase("Board: {title}", title=title), pages, how, name=name)]


def _pieces(components: Components, choices: Choices) -> list[Part]:
    from pnp.sheets.pieces import piece_sheets

    plain, both = piece_sheets(components.studio, components.pieces, replace(choices.setup, paper=choices.upright))
    two_sided = Part("pieces", phrase("Two-sided pieces"), [], name="two-sided" if plain.fronts else "")
    return [with_sheets(Part("pieces", phrase("Pieces"), []), plain, choices), with_sheets(two_sided, both, choices)]


def _boxes(components: Components, choices: Choices, selection: Selection) -> list[Part]:
    from pnp.kits.home.boxes import checked_box_sheets

    studio, setup, sheets = components.studio, replace(choices.setup, paper=choices.upright), Printout([], [], [])
    for sheet in checked_box_sheets(components, selection, setup, choices.card_thickness):
        sheets.fronts.append(sheet.page)
        sheets.cuts.extend([sheet.cuts] if setup.cutter else [])
    if not (studio.game.decks or studio.game.boxes):
        studio.report.note("option-ignored", "--box has no effect: this game has no decks")
    return [with_sheets(Part("box", phrase("Tuck boxes"), []), sheets, choices)]
