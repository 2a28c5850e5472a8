"""What a card says, as plain text: for a tooltip, and for telling its printed cells from the designer's own."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pnp.components.roles import label_of
from pnp.draw.shapes import Face, Group, Shape, Shared, Text
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span, parse
from pnp.expressions.budget import sharing
from pnp.expressions.sandbox import as_text
from pnp.expressions.translated import resolved
from pnp.expressions.values import CardView
from pnp.expressions.views import DeckView, game_scope
from pnp.model.deck import Card, Column, Deck
from pnp.model.keywords import unmarked
from pnp.model.wording import printed, shown

TOOLTIP = "tooltip"
"""The key of a deck's table, and of a column, that says what a virtual table shows for a card."""


class _Passage(NamedTuple):
    """One text element that draws on the card's row."""

    text: str
    columns: frozenset[str]


def without_markup(studio: Studio, text: str) -> str:
    """In the language in force, with each icon as its name."""
    return "".join(span.text for span in _spans(studio, text))


def printed_columns(studio: Studio, card: Card, face: Face) -> set[str]:
    """The keys of the cells whose own words stand on the face. One that only decides what prints is not among them."""
    return {key for passage in _passages(face.shapes) for key in _cells_in(studio, card, passage)}


def tooltips(studio: Studio, deck: Deck) -> dict[Card, str]:
    """What the deck's `tooltip` gives for each card; nothing where it has none. Raises PnpError for a fault in it."""
    if deck.tooltip is None:
        return {}
    game = studio.game
    scope, place = {**game_scope(game), "deck": DeckView(deck)}, game.origin.place(*deck.path, TOOLTIP)
    with sharing():
        values = [resolved(deck.tooltip, {**scope, "card": CardView(card)}, place, game.translations) for card in deck]
    return {card: without_markup(studio, printed(as_text(value))) for card, value in zip(deck, values, strict=True)}


def description(studio: Studio, deck: Deck, card: Card, face: Face) -> str:
    """The card's `tooltip` cell; or else all that its front prints from its row, but for its name.

    A cell that prints as it stands follows its header. A text that a template builds from cells is given as it prints.
    """
    if card.texts.get(TOOLTIP):
        return without_markup(studio, card.wording(TOOLTIP))
    lines, name = [], _letters(without_markup(studio, card.wording("name")))
    headers = {_letters(column.label) for column in deck.columns}
    for passage in _passages(face.shapes):
        keys = _cells_in(studio, card, passage)
        cells = [(_label(studio, deck, each), card.wording(each.key)) for each in deck.columns if each.key in keys]
        own = [f"{label}: {without_markup(studio, cell)}" for label, cell in cells]
        has_icons = any(span.icon for _, cell in cells for span in _spans(studio, cell))
        if has_icons or len(_letters(passage.text)) <= len(_letters("".join(own))):
            lines += own
        elif (letters := _letters(passage.text)) not in name and letters not in headers:
            lines.append(passage.text)
    return "\n".join(dict.fromkeys(lines))


def _label(studio: Studio, deck: Deck, column: Column) -> str:
    """A translation is of the header as a card prints it."""
    game = studio.game
    return shown(game.label(deck, column.key, label_of(column))) if game.translations else column.label


def _spans(studio: Studio, text: str) -> tuple[Span, ...]:
    return parse(unmarked(shown(text)), studio.icons).spans


def _letters(text: str) -> str:
    """What is left alike by capitals, line breaks, hyphenation and curly quotes."""
    return "".join(filter(str.isalnum, text.upper().casefold()))


def _cells_in(studio: Studio, card: Card, passage: _Passage) -> set[str]:
    """Word by word, as the runs of a right-to-left line are not in the order of reading."""
    letters = _letters(passage.text)

    def stands(key: str) -> bool:
        words = " ".join(span.text for span in _spans(studio, card.wording(key)) if not span.icon).split()
        return all(_letters(word) in letters for word in words)

    return {key for key in passage.columns if card.texts.get(key) and stands(key)}


def _passages(shapes: Iterable[Shape]) -> Iterator[_Passage]:
    for shape in shapes:
        if isinstance(shape, Group) and shape.source and shape.source.kind == "text":
            if shape.source.columns:
                yield _Passage(_joined(_runs(shape.children)), shape.source.columns)
        elif isinstance(shape, Group | Shared):
            yield from _passages(shape.children)


def _runs(shapes: Iterable[Shape]) -> Iterator[Text]:
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape
        elif isinstance(shape, Group | Shared):
            yield from _runs(shape.children)


def _joined(runs: Iterable[Text]) -> str:
    lines: dict[float, str] = {}
    for run in runs:
        lines[run.y] = lines.get(run.y, "") + run.text
    return " ".join(" ".join(lines.values()).split())
