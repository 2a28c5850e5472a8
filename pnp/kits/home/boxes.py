"""The sheets of a game's boxes. Only a kit lays them out, as their depth follows from its options and paper."""

from collections.abc import Iterator
from functools import partial

from pnp.checks.faces import FaceChecks
from pnp.components.box import boxes_of
from pnp.components.whole import Components
from pnp.kits.home.selection import Selection
from pnp.model.piece import SMALL_SAFE_ZONE
from pnp.sheets.boxes import BoxSheet, box_sheets
from pnp.sheets.grid import Setup


def checked_box_sheets(
    components: Components, selection: Selection, setup: Setup, card_thickness: float
) -> Iterator[BoxSheet]:
    studio = components.studio
    checks = FaceChecks(studio.report, own_looks=True)
    for contents in boxes_of(studio):
        if selection.has_role("box") or any(map(selection.has_deck, contents.decks)):
            for sheet in components.attempt(partial(box_sheets, studio, contents, setup, card_thickness)):
                for panel in sheet.box.panels.values() if contents.declared else ():
                    checks.check(panel, SMALL_SAFE_ZONE, contents.place)
                yield sheet
