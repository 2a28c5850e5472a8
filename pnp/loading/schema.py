"""The keys of game.toml that belong to no model class."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from pnp.model.game import PlayerCount


class GameFile(Struct, frozen=True, forbid_unknown_fields=True):
    """The top of game.toml. Its tables are checked one by one, each against its own schema."""

    id: Annotated[str, Meta(pattern=r"^\w[\w-]{0,79}$")] | None = None
    title: str | None = None
    subtitle: str = ""
    version: Annotated[str, Meta(max_length=40)] = ""
    """Of the game, as in "0.4". It prints in the guide and the documents, and templates see it as game.version."""
    summary: str = ""
    # msgspec 0.23 crashes on a union of a constrained int and a fixed-length tuple.
    players: PlayerCount | None = None
    needs: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()
    notice: str = ""
    unsimulated: tuple[str, ...] = ()
    icon: str | None = None
    language: str | None = None
    """The language that the game is written in, as a tag such as "en" or "pt-BR"."""
    theme: str = "midnight"
    card_size: str = "poker"
    allow: tuple[str, ...] = ()
    """The codes of warnings about things that this game means. Each becomes a note."""
    colours: dict[str, str] = {}
    fonts: dict[str, str] = {}
    parameters: dict[str, Any] = {}
    decks: dict[str, Any] = {}
    units: dict[str, Any] | None = None
    boards: dict[str, Any] = {}
    pieces: dict[str, Any] = {}
    boxes: dict[str, Any] = {}
    documents: dict[str, Any] = {}
    guide: dict[str, Any] = {}
    checks: tuple[Any, ...] = ()
    rulings: tuple[Any, ...] = ()
    variants: dict[str, Any] = {}
    tables: dict[str, Any] = {}
    keywords: dict[str, Any] | None = None
    languages: dict[str, Any] = {}
    release: dict[str, Any] = {}


class DeckTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[decks.ID]` and `[units]`."""

    title: str | None = None
    file: str | None = None
    source: str | None = None
    sheet: str | None = None
    name_column: str | None = None
    count_column: str | None = None
    encoding: str | None = None
    header: bool = True
    template: str | None = None
    back: str | None = None
    card_size: str | None = None
    shape: str | float | None = None
    colour: str | None = None
    icon: str | None = None
    vars: dict[str, Any] = {}
    fields: dict[str, Any] = {}
    placeholders: bool = False
    """Whether {power} in a cell prints the card's own power, or the parameter of that name."""
    per_player: bool = False
    tooltip: str | None = None


class ListTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[tables.ID]`: a list that prints no cards."""

    file: str | None = None
    source: str | None = None
    sheet: str | None = None
    name_column: str | None = None
    encoding: str | None = None
    fields: dict[str, Any] = {}
    placeholders: bool = False


class KeywordsTable(ListTable, frozen=True):
    """`[keywords]`: a list with the columns name and reminder, and icon and also if wanted."""

    columns: tuple[str, ...] | None = None
    """The cards' columns of rules text, where their headers do not tell."""
    reminders: bool = True
    match_case: bool = False


class LanguageTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[languages.TAG]`: texts under the keys that they have in game.toml, and these four keys of its own."""

    labels: dict[str, str] = {}
    """The header of each column that prints one, by the column's key."""
    words: dict[str, str] = {}
    """Any other text, by its original."""
    fonts: dict[str, str] = {}
    allow: tuple[str, ...] = ()
    """Translations that are meant to differ in numbers, icons or keywords: "DECK[Card name].FIELD", or a text."""
    title: str = ""
    subtitle: str = ""
    summary: str = ""
    notice: str = ""
    needs: tuple[str, ...] = ()
    credits: tuple[str, ...] = ()
    parameters: dict[str, Any] = {}
    decks: dict[str, Any] = {}
    units: dict[str, Any] = {}
    boards: dict[str, Any] = {}
    pieces: dict[str, Any] = {}
    boxes: dict[str, Any] = {}
    documents: dict[str, Any] = {}
    rulings: tuple[Any, ...] = ()


class ThemeFile(Struct, frozen=True, forbid_unknown_fields=True):
    extends: str | None = None
    colours: dict[str, str] = {}
    fonts: dict[str, str] = {}
