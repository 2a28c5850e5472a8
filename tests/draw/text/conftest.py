"""Sets text with a studio of a small game, and gives what a reader would see."""

import pytest

import pnp
from pnp.diagnostics import Report
from pnp.draw.shapes import Text
from pnp.draw.studio import Studio
from pnp.draw.text.style import Style, Typography
from tests.printing import print_cards, template_game

TEXT = '[[element]]\ntype = "text"\nleft = 5\nright = 5\ntop = 5\nbottom = 5\nsize = 12\ntext = "{{ card.name }}"\n'


@pytest.fixture(scope="session")
def studio(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "cards.csv"
    path.write_text("name\nA\n")
    return Studio(pnp.load(path), Report())


@pytest.fixture(scope="session")
def runs(studio):
    """The Text shapes of a paragraph, line by line and from left to right."""

    def of(text, width=80, style=None, **options):
        style = (style or Style(12))._replace(typography=Typography(**options))
        return [shape for shape in studio.block(text, width, style).shapes(0, 0) if isinstance(shape, Text)]

    return of


@pytest.fixture(scope="session")
def lines(studio):
    """Each line's text, in the order of reading."""

    def of(text, width, **options):
        block = studio.block(text, width, Style(12, typography=Typography(**options)))
        pieces = ([*(word.flowing for word in words[:-1]), words[-1].ending] for words, _ in block.lines)
        return ["".join(run.text for piece in line for run in piece) for line in pieces]

    return of


@pytest.fixture
def printed(write, tmp_path):
    """One card with the text, in an element with more `keys`, in a game whose file starts with `top`."""

    def of(text, keys="", top="", **options):
        folder = template_game(write, TEXT + keys, 'name\n"{}"\n'.format(text.replace('"', '""')))
        write("game/game.toml", f"{top}\n{(folder / 'game.toml').read_text()}")
        return print_cards(folder, tmp_path, **options)

    return of
