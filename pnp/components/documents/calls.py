"""The functions that a document calls for its figures."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from jinja2 import Undefined

from pnp.components.cards import DeckLayouts, plain_back
from pnp.components.documents import parts
from pnp.components.documents.parts import Component, Figure
from pnp.diagnostics import counted
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group
from pnp.draw.studio import Studio
from pnp.expressions.budget import spend
from pnp.expressions.sandbox import as_text
from pnp.expressions.values import CardView, unknown_entry
from pnp.expressions.views import DeckView
from pnp.model.catalogue import Catalogue
from pnp.model.colour import WHITE
from pnp.model.deck import UNITS, Card, Deck
from pnp.model.game import Game
from pnp.model.language import ENGLISH
from pnp.model.piece import Piece

_FACE_STEPS = 2000
"""What one picture takes from an expression's million steps."""
_NOUNS = {
    "mat": "mat",
    "die": "die",
    "standee": "standee",
    "token": "token",
    "ruler": "ruler",
    "arc": "template",
    "terrain": "terrain piece",
}


def _height(value: object) -> float:
    if not isinstance(value, int | float) or not 10 <= value <= 1000:
        raise ValueError(f"height is {as_text(value)}, and must be a number of millimetres from 10 to 1,000")
    return float(value)


def _cards_in(given: Iterable[object]) -> Iterator[Card]:
    for item in given:
        if isinstance(item, CardView):
            yield item.card
        elif isinstance(item, DeckView | list | tuple | Undefined):
            yield from _cards_in(item)
        else:
            raise ValueError(f'show_cards takes cards, such as decks.ID["Name"], and was given "{as_text(item)[:60]}"')


def _plural(name: str) -> str:
    if name.rpartition(" ")[2] in ("die", "dice"):
        return name.removesuffix("die").removesuffix("dice") + "dice"
    return name if name.endswith("s") else re.sub(r"(?<=[^aeiou])y$", "ie", name) + "s"


def _edged(face: Face) -> Face:
    """A face with an edge colour is pictured as a card: opaque, with round corners."""
    return replace(face, edge=face.edge or WHITE)


def _cut_out(piece: Piece, front: Face) -> Face:
    """A piece in its own shape."""
    if front.outline or piece.kind == "token":
        outline = front.cut() if front.outline else rounded(Box(0, 0, *front.size), 0.6)
        return Face(front.size, [Group(front.shapes, clip=outline)])
    return _edged(front) if piece.kind in ("card", "standee") else front


class Calls:
    """A card is laid out only if it is shown."""

    def __init__(self, studio: Studio, layouts: DeckLayouts) -> None:
        self._studio, self._game, self._layouts = studio, studio.game, layouts

    def scope(self) -> dict[str, Callable[..., Figure]]:
        return {
            "show_components": self.show_components,
            "show_cards": self.show_cards,
            "show_pieces": self.show_pieces,
            "show_board": self.show_board,
            "show_rulings": lambda: parts.Rulings(),
            "show_credits": lambda: parts.Credits(),
            "show_keywords": lambda: parts.Keywords(),
            "columns": self.columns,
            "page_break": lambda: parts.Turn(),
        }

    def _card(self, card: Card, back: bool = False) -> Face:
        spend(_FACE_STEPS)
        deck = self._game.lists[card.deck]
        layout = self._layouts[deck]
        return _edged((layout.back(card) or plain_back(self._studio, deck)) if back else layout.front(card))

    @cached_property
    def _pieces(self) -> dict[str, list[Face]]:
        """The front of each different piece, by table."""
        from pnp.components.pieces import lay_out_pieces

        found: dict[str, dict[int, Face]] = {key: {} for key in self._game.pieces}
        for printed in lay_out_pieces(self._studio):
            found[printed.id].setdefault(id(printed.piece), _cut_out(printed.piece, printed.front))
        return {key: list(fronts.values()) for key, fronts in found.items()}

    def show_cards(
        self, *cards: object, caption: object = "", back: bool = False, stacked: bool = False, height: object = 60
    ) -> Figure:
        faces = [self._card(card, back) for card in _cards_in(cards)]
        return parts.Illustration(faces, as_text(caption), _height(height), stacked)

    def show_pieces(self, *ids: str, caption: object = "", height: object = 30) -> Figure:
        for key in ids:
            if key not in self._game.pieces:
                raise unknown_entry("pieces", as_text(key), self._game.pieces)
        faces = [face for key in ids for face in self._pieces[key]]
        spend(_FACE_STEPS * len(faces))
        return parts.Illustration(faces, as_text(caption), _height(height))

    def show_board(self, board: str, caption: object = "", height: object = 90) -> Figure:
        if board not in self._game.boards:
            raise unknown_entry("boards", as_text(board), self._game.boards)
        spend(10 * _FACE_STEPS)
        return parts.Diagram(board, as_text(caption), _height(height))

    def columns(self, count: object) -> Figure:
        if not isinstance(count, int) or not 1 <= count <= 3:
            raise ValueError("a page has 1, 2 or 3 columns")
        return parts.Turn(count)

    def show_components(self, notes: Mapping[str, object] | None = None) -> Figure:
        game = self._game
        if not isinstance(notes, Mapping | None):
            raise ValueError('notes is a table, such as {"ID": "What it is for."}')
        known = [*game.lists, *game.boards, *game.pieces]
        said = {key: as_text(note) for key, note in (notes or {}).items()}
        for key, note in said.items():
            if key not in known:
                raise unknown_entry("", as_text(key), known)
            if len(note) > 300:
                raise ValueError(f'the note for "{key}" is over 300 characters, and belongs in the text')
        found = [(key, *self._deck(deck)) for key, deck in game.lists.items() if deck.cards]
        found += [(key, [self._board(key)], board.title or key) for key, board in game.boards.items() if board.print]
        found += [
            (key, self._pieces[key][:3], _piece_name(game, key, group))
            for key, group in game.pieces.items()
            if self._pieces[key]
        ]
        return parts.ComponentList([Component(faces, name, said.get(key, "")) for key, faces, name in found])

    def _deck(self, deck: Deck) -> tuple[list[Face], str]:
        first, words = self._card(deck.cards[0]), self._game.words
        if deck.id == UNITS:
            name = words("{count} stat block", "{count} stat blocks", count=deck.size)
            return [self._card(deck.cards[-1]), first][-len(deck.cards) :], name
        back = self._layouts[deck].back(deck.cards[0])
        if _in_english(self._game) and deck.title.lower().endswith("cards"):
            name = counted(deck.size, deck.title, _plural(deck.title))
        else:
            name = words("{count} {deck} card", "{count} {deck} cards", count=deck.size, deck=deck.title)
        return [_edged(back), first] if back else [first], name

    def _board(self, board: str) -> Face:
        from pnp.components.boards import board_face

        spend(10 * _FACE_STEPS)
        return replace(board_face(self._studio, board), edge=None)


def _in_english(game: Game) -> bool:
    """Only English nouns can be made plural by rule."""
    return game.language.partition("-")[0] == ENGLISH


def _counted_kind(words: Catalogue, kind: str, count: int) -> str:
    return {
        "standee": words("{count} standee", "{count} standees", count=count),
        "token": words("{count} token", "{count} tokens", count=count),
        "mat": words("{count} mat", "{count} mats", count=count),
        "die": words("{count} die", "{count} dice", count=count),
        "ruler": words("{count} ruler", "{count} rulers", count=count),
        "arc": words("{count} template", "{count} templates", count=count),
        "terrain": words("{count} terrain piece", "{count} terrain pieces", count=count),
    }.get(kind) or words("{count} card", "{count} cards", count=count)


def _piece_name(game: Game, key: str, group: Sequence[Piece]) -> str:
    """The table's id where that reads as a name ("40 life counters", "12 coins"), or else "4 Doctor standees".

    An id does not print in another language than English, where the kind of piece and its label stand for it.
    """
    first = group[0]
    shared = set(first.label.split()).intersection(*(piece.label.split() for piece in group))
    spelt = {word.lower(): word for word in shared if word.isupper() or len(group) > 1}
    name = " ".join(spelt.get(word, word) for word in re.split("[-_]", key))
    kind, count = _NOUNS.get(first.kind, "card"), sum(piece.count for piece in group)
    labelled = len(group) == 1 and first.label and first.kind in ("token", "standee")
    if not _in_english(game):
        pieces = _counted_kind(game.words, first.kind, count)
        return f"{pieces} ({first.label})" if labelled else pieces
    if name == "dice":
        name = kind
    elif " " not in name and labelled:
        name = f"{first.label} {kind}"
    elif " " not in name and not name.endswith("s"):
        name = kind if name in kind else f"{name} {kind}"
    return counted(count, name, _plural(name))
