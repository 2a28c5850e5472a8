from contextlib import ExitStack

import pytest

from pnp.model.request import Request
from pnp.preview.running import previewing


@pytest.fixture
def serve():
    """Previews a game on a free port until the test ends, and gives the address. `editable=True` edits it."""
    with ExitStack() as stack:
        yield lambda game, **how: stack.enter_context(previewing(Request(str(game)), port=0, **how))


@pytest.fixture
def harbour(write):
    """A game with a deck, a board and a token. The text of its second card overflows."""
    write("harbour/ships.csv", f"name,count,text\nSloop,2,Sail far.\nBarge,1,{'Carry crates. ' * 300}\nTug,1,Pull.\n")
    game = 'format = 1\n[decks.ships]\nback = "sigil-back"\n[pieces.crate]\nkind = "token"\nlabel = "Crate"\n'
    return write("harbour/game.toml", game + '[boards.bay]\nkind = "square"\ncolumns = 3\nrows = 3\n').parent
