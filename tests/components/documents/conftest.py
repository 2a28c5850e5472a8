"""Typesets a document of a small game into a real PDF."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest

from pnp.components.documents import document_pages
from pnp.diagnostics import Report
from pnp.draw.studio import Studio
from pnp.loading.game import read_game
from pnp.model.request import Request
from pnp.output.pdf import write_pdf
from pnp.units import PAPER_SIZES, parse_size
from tests import pdfs

GAME = """
format = 1
title = "Harbour"
players = [2, 4]
needs = ["a die", "a pencil"]
credits = ["By Ann Author."]
notice = "Not for sale."

[parameters]
hand = 5

[decks.ship]

[boards.bay]
kind = "square"
title = "The bay"
columns = 4
rows = 3
coordinates = "letters"

[pieces.coins]
kind = "token"
label = "Coin"
count = 12

[[rulings]]
title = "Ties"
text = "The elder wins, with {{ params.hand }} cards."
"""
SHIPS = "name,count,speed,text\nCutter,3,4,Quick.\nBarge,2,1,Slow.\n"


@dataclass
class Typeset:
    pdf: Path
    pages: int
    found: list

    @cached_property
    def text(self):
        return pdfs.text_of(self.pdf)

    @property
    def faults(self):
        return [(found.code, found.place.line) for found in self.found]

    def ink(self, page=0):
        """Each character above the footer: (char, left, top, right, bottom)."""
        return self._ink[page]

    @cached_property
    def _ink(self):
        sizes = enumerate(pdfs.page_sizes(self.pdf))
        return [[char for char in pdfs.characters(self.pdf, page) if char[2] < size[1] - 14] for page, size in sizes]

    def find(self, word):
        """The page, left and top of a word's first letter."""
        for page in range(self.pages):
            ink = self.ink(page)
            if (at := "".join(char[0] for char in ink).find(word)) >= 0:
                return page, *ink[at][1:3]
        raise AssertionError(f"{word} is on no page")


@pytest.fixture
def typeset(write, tmp_path):
    def run(markdown, paper="a4", ships=SHIPS, low_ink=False, one_page=False, **extra):
        write("game/ship.csv", ships)
        game = read_game(Request(str(write("game/game.toml", GAME).parent)))
        report = Report()
        path = write("game/rulebook.md", markdown)
        pages = document_pages(Studio(game, report, low_ink), path, parse_size(paper, PAPER_SIZES), extra, one_page)
        pdf = tmp_path / f"{len(list(tmp_path.glob('*.pdf')))}.pdf"
        if pages:
            write_pdf(pdf, pages, title="Rules")
        return Typeset(pdf, len(pages), list(report))

    return run
