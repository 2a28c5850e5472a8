"""The keys of game.toml that belong to no model class."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from pnp.model.game import PlayerCount


class GameFile(Struct, frozen=True, forbid_unknown_fields=True):
    """The top of game.toml. Its tables are checked one by one, each against its own schema."""

    id: Annotated[str, Meta(pattern=r"^\w[\w-]{0,79}$")] | None = None
    """The name in file names. By default, the folder's."""
    title: str | None = None
    """The name that prints. By default, the folder's."""
    subtitle: str = ""
    """A second line, for the documents and the box."""
    version: Annotated[str, Meta(max_length=40)] = ""
    """Of the game, as in "0.4". It prints in the guide and the documents, and templates see it as game.version."""
    summary: str = ""
    """A sentence on what the game is, for the documents and the box."""
    # msgspec 0.23 crashes on a union of a constrained int and a fixed-length tuple.
    players: PlayerCount | None = None
    """One number, or [fewest, most]."""
    needs: tuple[str, ...] = ()
    """What the players must bring, as in "two six-sided dice"."""
    credits: tuple[str, ...] = ()
    """Who made the game, a line each."""
    notice: str = ""
    """A legal line for the documents."""
    unsimulated: tuple[str, ...] = ()
    """What rules.py leaves out. Every simulation prints it."""
    icon: str | None = None
    """The game's icon, for the documents and the box."""
    language: str | None = None
    """The language that the game is written in, as a tag such as "en" or "pt-BR"."""
    theme: str = "midnight"
    """midnight, parchment, daylight, or the name of a file in templates/themes/."""
    card_size: str = "poker"
    """For every deck without its own: a name such as poker, mini or tarot, or a size such as "70x120mm"."""
    allow: tuple[str, ...] = ()
    """The codes of warnings about things that this game means. Each becomes a note."""
    colours: dict[str, str] = {}
    """Changes or adds named colours, each "#rrggbb" or an earlier name."""
    fonts: dict[str, str] = {}
    """Gives a role, such as body or display, to a font family."""
    parameters: dict[str, Any] = {}
    """Numbers, switches, words and lists that cards, documents, checks and rules all read."""
    decks: dict[str, Any] = {}
    """A table for each deck, by the id that also names its list."""
    units: dict[str, Any] | None = None
    """Figures that print as stat blocks, from units.csv."""
    boards: dict[str, Any] = {}
    """A table for each board, by id."""
    pieces: dict[str, Any] = {}
    """A table for each kind of token, standee, ruler, mat or die, by id."""
    boxes: dict[str, Any] = {}
    """A table for each tuck box, by id."""
    documents: dict[str, Any] = {}
    """How each Markdown file prints, by its name without .md."""
    guide: dict[str, Any] = {}
    """What the game adds to the printing guide."""
    checks: tuple[Any, ...] = ()
    """Facts about the game that must hold."""
    rulings: tuple[Any, ...] = ()
    """Gaps in the rules and how they are filled, for the rulebook to set apart."""
    variants: dict[str, Any] = {}
    """Named sets of changes, for --variant."""
    tables: dict[str, Any] = {}
    """Lists that print no cards, for look-ups, by id."""
    keywords: dict[str, Any] | None = None
    """A list of words that print in bold, with a reminder."""
    languages: dict[str, Any] = {}
    """Translations and fonts for each language, by its tag."""
    release: dict[str, Any] = {}
    """The editions that pnp release packs."""


class DeckTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[decks.ID]` and `[units]`."""

    title: str | None = None
    """The deck's name in print. By default it is made from the id."""
    file: str | None = None
    """The list, where it is not named after the id."""
    source: str | None = None
    """The https address from which pnp pull fetches the list."""
    sheet: str | None = None
    """The sheet of a workbook, or the list of a JSON or YAML file."""
    name_column: str | None = None
    """The column that holds the card's name."""
    count_column: str | None = None
    """The column that holds the number of copies, or "" for one of each."""
    encoding: str | None = None
    """The list's text encoding, where the guess is wrong."""
    header: bool = True
    """False where the list's first row is a card."""
    template: str | None = None
    """The template of the fronts. Without it, the layout is automatic."""
    back: str | None = None
    """A template or a picture. Without it, the deck prints fronts only."""
    card_size: str | None = None
    """A name such as poker, mini or tarot, or a size such as "70x120mm"."""
    shape: str | float | None = None
    """The outline: round, hex, triangle, octagon, a corner radius, an SVG file or SVG path data."""
    colour: str | None = None
    """The deck's colour, for templates and documents."""
    icon: str | None = None
    """The deck's icon, for templates and documents."""
    vars: dict[str, Any] = {}
    """Values for the variables of the deck's templates."""
    fields: dict[str, Any] = {}
    """What each column may hold, by its key."""
    placeholders: bool = False
    """Whether {power} in a cell prints the card's own power, or the parameter of that name."""
    per_player: bool = False
    """Whether each player has a copy of the deck."""
    tooltip: str | None = None
    """A card's description on a virtual table, with expressions over card and deck."""


class ListTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[tables.ID]`: a list that prints no cards."""

    file: str | None = None
    """The list, where it is not named after the id."""
    source: str | None = None
    """The https address from which pnp pull fetches the list."""
    sheet: str | None = None
    """The sheet of a workbook, or the list of a JSON or YAML file."""
    name_column: str | None = None
    """The column that holds each row's name."""
    encoding: str | None = None
    """The list's text encoding, where the guess is wrong."""
    fields: dict[str, Any] = {}
    """What each column may hold, by its key."""
    placeholders: bool = False
    """Whether {power} in a cell prints the row's own power, or the parameter of that name."""


class KeywordsTable(ListTable, frozen=True):
    """`[keywords]`: a list with the columns name and reminder, and icon and also if wanted."""

    columns: tuple[str, ...] | None = None
    """The cards' columns of rules text, where their headers do not tell."""
    reminders: bool = True
    """False for bold alone."""
    match_case: bool = False
    """True where a keyword is also an everyday word."""


class LanguageTable(Struct, frozen=True, forbid_unknown_fields=True):
    """`[languages.TAG]`: texts under the keys that they have in game.toml, and these four keys of its own."""

    labels: dict[str, str] = {}
    """The header of each column that prints one, by the column's key."""
    words: dict[str, str] = {}
    """Any other text, by its original."""
    fonts: dict[str, str] = {}
    """Font roles for this language."""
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
    """The theme to start from."""
    colours: dict[str, str] = {}
    """Named colours, each "#rrggbb" or an earlier name."""
    fonts: dict[str, str] = {}
    """Gives a role, such as body or display, to a font family."""
