"""Small games, and what their cards print."""

import re
from typing import NamedTuple

import pypdfium2
import pytest

import pnp as api
from pnp.checks.pipeline import check
from pnp.draw.shapes import Group, Shared, Text
from pnp.kits.home.choices import Choices
from pnp.kits.home.selection import Selection
from pnp.kits.purposes import home_purpose
from pnp.sheets.grid import Setup
from pnp.units import PAPER_SIZES


def runs(shapes):
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape
        elif isinstance(shape, Group | Shared):
            yield from runs(shape.children)


def squeezed(text):
    return re.sub(r"\s+", " ", text).strip()


class Laid(NamedTuple):
    review: object

    def face(self, name):
        cards = self.review.components.decks.values()
        return next(row.front for rows in cards for row in rows if row.card.name == name)

    def text(self, name):
        """All that the front of a card says, in the order drawn."""
        return squeezed(" ".join(run.text for run in runs(self.face(name).shapes)))

    def bold(self, name):
        """The bold stretches in the body's typeface."""
        found = (run for run in runs(self.face(name).shapes) if re.search("Fira.*Bold", run.font.name))
        return [run.text.strip() for run in found]

    def found(self, code):
        return [each for each in self.review.diagnostics if each.code == code]

    @property
    def problems(self):
        return [str(each) for each in self.review.diagnostics if each.severity != "note"]


@pytest.fixture
def game(write):
    """Writes a game folder: `game('[decks.main]', main_csv="…")`. A double underscore in a file's name is a slash."""

    def make(toml, **files):
        for name, content in files.items():
            write("game/" + name.replace("__", "/").replace("_", "."), content)
        return write("game/game.toml", f'format = 1\ntitle = "Wood"\n{toml}\n').parent

    return make


@pytest.fixture
def lay_out():
    def laid(folder, **options):
        loaded = api.load(folder, **options)
        return Laid(check(loaded, home_purpose(loaded, Choices(Setup(PAPER_SIZES["a4"])), Selection(), False)))

    return laid


@pytest.fixture
def pdf_text():
    def read(kit, role):
        with pypdfium2.PdfDocument(next(file.path for file in kit.files if file.role == role)) as document:
            return squeezed(" ".join(page.get_textpage().get_text_range() for page in document))

    return read
