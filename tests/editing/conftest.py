import msgspec
import pytest

from pnp.checks.pipeline import Review
from pnp.checks.purpose import Purpose
from pnp.editing.edits import draft_edit
from pnp.editing.operations import Edit, target_of
from pnp.editing.session import Session
from pnp.loading.game import read_game
from pnp.model.request import Request


class Designer:
    """Edits a game as the server does, reading it again after each step."""

    def __init__(self, source, **options):
        self.source, self.request = source, Request(str(source), **options)
        self.session, self.revision = Session(source), 0
        self.reload()

    def reload(self):
        self.session.loading()
        self.review = Review(read_game(self.request), Purpose("home"))
        self.game, self.revision = self.review.game, self.revision + 1
        self.session.loaded(self.revision)

    def face(self, deck="ships", side="front", row=0):
        deck = self.game.lists[deck]
        return getattr(self.review.components.layouts[deck], side)(deck.cards[row])

    def template(self, face=None):
        return (face or self.face()).drawn_by[0].template

    def element(self, name):
        element = next(element for element in self.template().elements if element.id == name)
        return {key: written.value for key, written in element.keys.items()}

    def edit(self, *operations, face=None, **more):
        if any("deck" not in operation and "table" not in operation for operation in operations):
            more.setdefault("target", msgspec.to_builtins(target_of(self.template(face))))
        edit = msgspec.convert({"revision": self.revision, "operations": operations, **more}, Edit)
        outcome = self.session.change(self.game, edit.revision, edit.label, edit.merge, lambda d: draft_edit(edit, d))
        self.reload()
        return outcome

    def undo(self):
        self.session.undo()
        self.reload()

    def redo(self):
        self.session.redo()
        self.reload()

    def files(self):
        """All that its folder holds, with None for a folder."""
        folder = self.session.folder.path
        return {p.relative_to(folder).as_posix(): p.read_bytes() if p.is_file() else None for p in folder.rglob("*")}


@pytest.fixture
def designer():
    return Designer


@pytest.fixture
def ships(write):
    """A Designer on a game of one deck, whose template is the text given, or else the automatic look."""

    def make(template=None, game="", **options):
        write("game/ships.csv", "name,count,cost,text\nSloop,2,1,Sail far.\nTug,1,4,Pull.\n")
        if template is not None:
            write("game/templates/mine.toml", template)
        table = "[decks.ships]  # the fleet\n" + 'template = "mine"\n' * (template is not None)
        return Designer(write("game/game.toml", f"format = 1\n\n{table}{game}").parent, **options)

    return make
