"""The loaded game, which printing, checking and playing all read."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from pnp.diagnostics import Diagnostic, Place
from pnp.files import Files
from pnp.model.board import Board
from pnp.model.box import TuckBox
from pnp.model.catalogue import Catalogue, phrase
from pnp.model.check import Check
from pnp.model.deck import UNITS, Deck
from pnp.model.document import DOCUMENTS, Document, GuideTable, document_id
from pnp.model.keywords import Glossary
from pnp.model.language import ENGLISH, broader
from pnp.model.piece import Piece
from pnp.model.release import Release
from pnp.model.request import Request
from pnp.model.translations import Translations
from pnp.model.wording import printed

KeyPath = tuple[str | int, ...]
_Seats = Annotated[int, Meta(ge=1, le=100)]
PlayerCount = _Seats | Annotated[tuple[_Seats, ...], Meta(min_length=2, max_length=2)]
"""One number, or the fewest and the most."""

_TITLES = {"reference": phrase("Reference sheet"), "rules": phrase("Rulebook")}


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
    """The question."""
    text: str
    """The answer."""


class Variant(Struct, frozen=True, forbid_unknown_fields=True):
    """`[variants.NAME]`: changes made as `--set` makes them."""

    description: str = ""
    """For pnp list and the rulebook."""
    set: dict[str, Any] = {}
    """New values, by parameter or by "DECK[Card name].FIELD"."""
    unset: tuple[str, ...] = ()
    """The keys to empty."""
    boards: dict[str, str] = {}
    """Each board id, and the id of the board that takes its place."""
    players: PlayerCount | None = None
    """In place of the game's own."""
    playable: bool = True
    """False where the variant exists for the validator to fault."""
    was_default: bool = False
    """True where it puts back rules that were once the default. A replay saved in those days gets it."""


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
    version: str = ""
    summary: str = ""
    players: tuple[int, ...] = ()
    """Every player count that the game allows."""
    needs: tuple[str, ...] = ()
    """What the players must bring."""
    credits: tuple[str, ...] = ()
    notice: str = ""
    unsimulated: tuple[str, ...] = ()
    """What rules.py leaves out of the printed rules."""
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
    boxes: Mapping[str, TuckBox] = field(default_factory=dict)
    documents: Mapping[str, Document] = field(default_factory=dict)
    """The `[documents.ID]` tables. The rulebook and the reference sheet need none."""
    guide: GuideTable = field(default_factory=GuideTable)
    tables: Mapping[str, Deck] = field(default_factory=dict)
    """The lists that print no cards, with that of the keywords."""
    keywords: Glossary = field(default_factory=Glossary)
    release: Release = field(default_factory=Release)
    languages: tuple[str, ...] = ()
    """Those that game.toml or the columns of a list give translations for."""
    translations: Translations | None = None
    """None in the game's own language."""
    original: "Game | None" = None
    """In another language than its own, the game as it is written."""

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

    @property
    def document_names(self) -> list[str]:
        """Of all that may print: "reference" and "rules", whether or not the game has them, then the other ids."""
        return [*DOCUMENTS, *(key for key in self.documents if f"{key}.md" not in DOCUMENTS.values())]

    def document_table(self, name: str) -> Document:
        return self.documents.get(document_id(name)) or Document()

    def document_title(self, name: str) -> str:
        if title := self.document_table(name).title or _TITLES.get(name):
            return title
        title, place = re.sub("[-_]", " ", name).capitalize(), self.origin.place("documents", name)
        return printed(self.translations.worded(title, place)) if self.translations else title

    def document(self, name: str) -> Path | None:
        """The file of one of `document_names`, where the game has one: rulebook.de.md before rulebook.md."""
        stem = document_id(name)
        tags = broader(self.language) if self.original else []
        names = [] if self.bare else [*(f"{stem}.{tag}.md" for tag in tags), f"{stem}.md"]
        return next((self.folder / file for file in names if self.files.path(file).exists()), None)

    @property
    def as_written(self) -> "Game":
        """The game in its own language, which is what checks and rules read."""
        return self.original or self

    @property
    def worded_params(self) -> Mapping[str, Any]:
        """The parameters, with a translation on each text that has one."""
        if not (translations := self.translations):
            return self.params

        def worded(value: Any, place: Place) -> Any:
            if isinstance(value, dict):
                return {key: worded(item, place) for key, item in value.items()}
            if isinstance(value, list):
                return [worded(item, place) for item in value]
            return translations.worded(value, place) if isinstance(value, str) else value

        return {key: worded(value, self.origin.place("parameters", key)) for key, value in self.params.items()}

    @property
    def all_lists(self) -> dict[str, Deck]:
        """The decks, the units and the tables."""
        return {**self.lists, **self.tables}

    def label(self, deck: Deck, key: str, header: str) -> str:
        """A column's header, as a Wording in another language than the game's own."""
        return self.translations.label(key, header, deck.place) if self.translations else header

    def restored(self, value: Any) -> Any:
        """For offering a template the labels of a board or a piece; see `Translations.restored`."""
        return self.translations.restored(value) if self.translations else value

    def list_named(self, list_id: str) -> Deck | None:
        """A deck, a table or the units, even with no cards."""
        return self.units if list_id == UNITS else self.decks.get(list_id) or self.tables.get(list_id)

    def with_lists(self, lists: Mapping[str, Deck]) -> "Game":
        """The game with some of its decks, its tables or its units replaced, by id."""
        return replace(
            self,
            decks={key: lists.get(key, deck) for key, deck in self.decks.items()},
            tables={key: lists.get(key, table) for key, table in self.tables.items()},
            units=lists.get(UNITS, self.units),
        )

    @property
    def lists(self) -> dict[str, Deck]:
        """The decks, and the units where there are any."""
        return {**self.decks, UNITS: self.units} if self.units.cards else dict(self.decks)
