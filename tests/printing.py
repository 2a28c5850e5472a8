"""Prints a game's cards one to a page, for tests of what a card holds."""

from dataclasses import dataclass
from pathlib import Path

import pnp
from pnp.components.cards import DeckLayout
from pnp.diagnostics import Report
from pnp.draw.shapes import Page
from pnp.draw.studio import Studio
from pnp.output.pdf import write_pdf


@dataclass
class Printed:
    pdf: Path
    cards: list
    diagnostics: list

    @property
    def codes(self):
        return [found.code for found in self.diagnostics]


def print_cards(source, folder, low_ink=False, backs=False, **options):
    game = pnp.load(source, **options)
    studio = Studio(game, Report(), low_ink=low_ink)
    cards = [card for deck in game.lists.values() for card in DeckLayout(studio, deck).cards()]
    faces = [card.back for card in cards if card.back] if backs else [card.front for card in cards]
    write_pdf(folder / "cards.pdf", [Page(face.size, face.shapes) for face in faces], title=game.title)
    return Printed(folder / "cards.pdf", cards, list(studio.report))


def template_game(write, template, rows="name\nA\n", tables=""):
    """A game of one deck, whose template is the given text."""
    write("game/main.csv", rows)
    write("game/templates/own.toml", template)
    return write("game/game.toml", f'[decks.main]\ntemplate = "own"\n{tables}').parent
