"""Prints a game's cards one to a page, for tests of what a card holds."""

import io
from dataclasses import dataclass
from pathlib import Path

import pnp
from pnp.checks.pipeline import Review
from pnp.checks.purpose import Purpose
from pnp.draw.shapes import Page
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
    review = Review(game, Purpose("home", low_ink=low_ink).only(lambda role, card: card is not None))
    review.report.drain()
    for step in list(review.steps())[1:]:  # All but the checks of data.
        step()
    cards = [card for deck in game.lists.values() for card in review.components.cards(deck)]
    faces = [card.back for card in cards if card.back] if backs else [card.front for card in cards]
    write_pdf(folder / "cards.pdf", [Page(face.size, face.shapes) for face in faces], title=game.title)
    return Printed(folder / "cards.pdf", cards, list(review.report))


def template_game(write, template, rows="name\nA\n", tables=""):
    """A game of one deck, whose template is the given text."""
    write("game/main.csv", rows)
    write("game/templates/own.toml", template)
    return write("game/game.toml", f'[decks.main]\ntemplate = "own"\n{tables}').parent


def element(kind, **keys):
    return f'[[element]]\ntype = "{kind}"\n' + "".join(f"{key} = {value}\n" for key, value in keys.items())


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
