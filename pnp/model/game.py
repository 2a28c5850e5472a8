"""The loaded game, which printing, checking and playing all read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import Struct

from pnp.diagnostics import Diagnostic, Place
from pnp.files import Files
from pnp.model.board import Board
from pnp.model.catalogue import Catalogue
from pnp.model.check import Check
from pnp.model.deck import UNITS, Deck
from pnp.model.document import Document
from pnp.model.language import ENGLISH
from pnp.model.piece import Piece
from pnp.model.request import Request

KeyPath = tuple[str | int, ...]

DOCUMENTS = {"reference": "reference.md", "rules": "rulebook.md"}
"""The file of each document in a game folder, by role."""


@dataclass(frozen=True)
class Origin:
    """The line of every key in a TOML file."""

    file: str | None = None
    lines: Mapping[KeyPath, int] = field(default_factory=dict)

    def place(self, *path: str | int) -> Place:
        """Where the key at `path` stands, or else the nearest table round it."""
        while path and path not in self.lines:
            path = path[:-1]
        return Place(self.file, self.lines.get(path))


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    """`[[rulings]]`: a gap in the author's rules, and how this edition fills it."""

    title: str
    text: str


class Variant(Struct, frozen=True, forbid_unknown_fields=True):
    """`[variants.NAME]`: changes made as `--set` makes them."""

    description: str = ""
    set: dict[str, Any] = {}
    unset: tuple[str, ...] = ()
    boards: dict[str, str] = {}
    """Each board id, and the id of the board that takes its place."""
    playable: bool = True
    """False where the variant exists for the validator to fault."""


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    title: str
    files: Files
    """Lists, art, templates and fonts are all read through it."""
    request: Request
    """What was asked for, with the variants and settings in force."""
    bare: bool = False
    """True for a spreadsheet with no game.toml."""
    subtitle: str = ""
    summary: str = ""
    players: tuple[int, ...] = ()
    """Every player count that the game allows."""
    needs: tuple[str, ...] = ()
    """What the players must bring."""
    credits: tuple[str, ...] = ()
    notice: str = ""
    icon: str | None = None
    colours: Mapping[str, str] = field(default_factory=dict)
    """The theme's colours with the game's own over them, each as #rrggbb."""
    fonts: Mapping[str, str] = field(default_factory=dict)
    """Font roles that the game gives to other families."""
    params: Mapping[str, Any] = field(default_factory=dict)
    decks: Mapping[str, Deck] = field(default_factory=dict)
    units: Deck = field(default_factory=lambda: Deck(UNITS, "Units"))
    boards: Mapping[str, Board] = field(default_factory=dict)
    pieces: Mapping[str, tuple[Piece, ...]] = field(default_factory=dict)
    """Each `[pieces.ID]` table, as one piece or one for each item of its `for_each`."""
    piece_items: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    """For each table with a `for_each`, the item that each of its pieces was made from."""
    checks: tuple[Check | None, ...] = ()
    """None for a table that could not be read, so that each check's index finds its line."""
    rulings: tuple[Ruling, ...] = ()
    allowed: frozenset[str] = frozenset()
    """The codes of the warnings that the game, or this run, says are meant."""
    variants: Mapping[str, Variant] = field(default_factory=dict)
    origin: Origin = field(default_factory=Origin)
    diagnostics: tuple[Diagnostic, ...] = ()
    """What loading found."""
    language: str = ENGLISH
    """The BCP 47 tag of the language that prints."""
    own_language: str = ENGLISH
    """The language that the game is written in."""
    language_declared: bool = False
    """False where neither game.toml nor --lang names a language, so that English is only a guess."""
    words: Catalogue = field(default_factory=Catalogue)
    """pnp's own printed words in that language: `game.words("Fold here")`."""
    documents: Mapping[str, Document] = field(default_factory=dict)
    """The `[documents.ID]` tables. The rulebook and the reference sheet need none."""

    @property
    def folder(self) -> Path:
        return self.files.folder

    @property
    def for_players(self) -> str:
        """The player counts as they print: "2 to 4 players". Empty where the game gives none."""
        fewest, most = min(self.players, default=0), max(self.players, default=0)
        words = self.words
        if fewest < most:
            return words("{fewest} to {most} players", fewest=fewest, most=most)
        return words("{count} player", "{count} players", count=most) if most else ""

    def document(self, role: str) -> Path | None:
        """The file of the "rules" or the "reference", where the game has one."""
        path = None if self.bare else self.files.path(DOCUMENTS[role])
        return self.folder / DOCUMENTS[role] if path and path.exists() else None

    @property
    def lists(self) -> dict[str, Deck]:
        """The decks, and the units where there are any."""
        return {**self.decks, UNITS: self.units} if self.units.cards else dict(self.decks)
