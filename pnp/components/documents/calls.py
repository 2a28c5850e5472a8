"""The functions that a document calls for its figures."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from jinja2 import Undefined

from pnp.components.cards import DeckLayouts, plain_back
from pnp.components.documents import arguments, parts
from pnp.components.documents.parts import Component, Figure
from pnp.diagnostics import counted, quoted, suggest
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box, Matrix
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
    return arguments.number("height", value, 10, 1000)


def _cards_in(given: Iterable[object]) -> Iterator[Card]:
    for item in given:
        if isinstance(item, CardView):
            yield item.card
        elif isinstance(item, DeckView | list | tuple | Undefined):
            yield from _cards_in(item)
        else:
            raise ValueError(f'show_cards takes cards, such as decks.ID["Name"], and was given {quoted(as_text(item))}')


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

    def scope(self) -> dict[str, Callable[..., object]]:
        return {
            "show_components": self.show_components,
            "show_cards": self.show_cards,
            "show_pieces": self.show_pieces,
            "show_board": self.show_board,
            "show_setup": self.show_setup,
            "put": self.put,
            "ruled_table": arguments.ruled_table,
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
        if not back:
            return _edged(row.front if (row := layout.printed(card)) else layout.front(card))
        return _edged(self._back(deck, card) or plain_back(self._studio, deck))

    def _back(self, deck: Deck, card: Card) -> Face | None:
        layout = self._layouts[deck]
        return row.back if (row := layout.printed(card)) else layout.back(card)

    @cached_property
    def _pieces(self) -> dict[str, list[Face]]:
        """The front of each different piece, by table."""
        from pnp.components.pieces import lay_out_pieces

        found: dict[str, dict[int, Face]] = {key: {} for key in self._game.pieces}
        for printed in lay_out_pieces(self._studio):
            found[printed.id].setdefault(id(printed.piece), _cut_out(printed.piece, printed.front))
        return {key: list(fronts.values()) for key, fronts in found.items()}

    def show_cards(
        self,
        *cards: object,
        caption: object = "",
        back: bool = False,
        stacked: bool = False,
        height: object = 60,
        callouts: object = None,
    ) -> Figure:
        faces = [self._card(card, back) for card in _cards_in(cards)]
        if callouts is None:
            return parts.Illustration(faces, as_text(caption), _height(height), stacked)
        if len(faces) != 1:
            raise ValueError(f"callouts are for one card, and there are {len(faces)} here")
        return arguments.anatomy(faces[0], callouts, as_text(caption), _height(height))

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

    def put(
        self,
        what: object,
        at: object = None,
        turn: object = 0,
        back: bool | None = None,
        count: object = None,
        which: object = 1,
        label: object = "",
    ) -> parts.Laid:
        """A card, a deck (as a pile, face down), or the id of a board or of pieces, for `show_setup`."""
        board = what if isinstance(what, str) and what in self._game.boards else None
        if board:
            face = self._board(board)
        elif isinstance(what, str):
            face = self._piece(what, which)
        elif isinstance(what, CardView | DeckView) and (cards := list(_cards_in([what]))):
            face = self._card(cards[0], isinstance(what, DeckView) if back is None else back)
            count = (
                min(100, sum(card.count for card in cards)) if count is None and isinstance(what, DeckView) else count
            )
        else:
            raise ValueError("put takes a card, a deck, or the id of a board or of pieces in quotes")
        space = at if isinstance(at, str) else None
        centre = (face.size.width / 2, face.size.height / 2) if at is None or space else arguments.point("at", at)
        turned = arguments.number("turn", turn, -360, 360, " of degrees")
        piled = int(arguments.number("count", count or 1, 1, 1000, ""))
        return parts.Laid(face, centre, turned, piled, as_text(label), board, space)

    def _piece(self, key: str, which: object) -> Face:
        if key not in self._game.pieces:
            raise unknown_entry("", key, [*self._game.boards, *self._game.pieces])
        labels = [piece.label for piece in self._game.pieces[key] if piece.count]
        if isinstance(which, str) and which not in labels:
            raise ValueError(f'no piece of "{key}" has the label {quoted(which)}; {suggest(which, labels)}')
        spend(_FACE_STEPS)
        faces = self._pieces[key]
        index = labels.index(which) + 1 if isinstance(which, str) else which
        return faces[int(arguments.number("which", index, 1, len(faces), "")) - 1]

    def show_setup(self, *things: object, caption: object = "", height: object = 90) -> Figure:
        given = [each for thing in things for each in (thing if isinstance(thing, list | tuple) else [thing])]
        laid = [thing for thing in given if isinstance(thing, parts.Laid)]
        if not laid or len(laid) < len(given):
            raise ValueError(
                'show_setup takes components in their places, such as put("board") or put(decks.ID, [0, 0])'
            )
        arguments.number("the number of labels", sum(bool(t.label) for t in laid), 0, arguments.MOST_NUMBERS, "")
        spend(_FACE_STEPS * len(laid))
        return parts.SetupPicture(
            [self._on_its_space(laid, n) for n in range(len(laid))], as_text(caption), _height(height)
        )

    def _on_its_space(self, laid: Sequence[parts.Laid], index: int) -> parts.Laid:
        """Of the last board before it. Things that share a space overlap in a row."""
        from pnp.components.boards.plan import BoardPlan

        thing = laid[index]
        if thing.space is None:
            return thing
        start = next((n for n in reversed(range(index)) if laid[n].board and not laid[n].space), None)
        if start is None:
            raise ValueError(f"{quoted(thing.space)} is a space, so put a board before it")
        board = laid[start]
        x, y = BoardPlan(self._game.boards[str(board.board)]).finder(self._game)(thing.space).centre
        sharing = [n for n in range(start, len(laid)) if laid[n].space == thing.space]
        x += (sharing.index(index) - (len(sharing) - 1) / 2) * 0.6 * thing.face.size.width
        y += (self._game.boards[str(board.board)].kind == "regions") * (
            thing.face.size.height / 2 + 4
        )  # Under its name.
        width, height = board.face.size
        return replace(thing, at=Matrix.placing(*board.at, board.turn).point(x - width / 2, y - height / 2))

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
        found += [(key, [self._board(key)], _board_name(game, key)) for key in game.boards if game.boards[key].print]
        found += [
            (key, self._pieces[key][:3], _piece_name(game, key, group))
            for key, group in game.pieces.items()
            if self._pieces[key]
        ]
        return parts.ComponentList([Component(faces, name, said.get(key, "")) for key, faces, name in found])

    def _deck(self, deck: Deck) -> tuple[list[Face], str]:
        first, words = self._card(deck.cards[0]), self._game.words
        if deck.id == UNITS:
            name = words("{count} stat block", "{count} stat blocks", count=deck.printed_size)
            return [self._card(deck.cards[-1]), first][-len(deck.cards) :], name
        back = self._back(deck, deck.cards[0])
        tiles = self._layouts[deck].is_tile
        if _in_english(self._game) and deck.title.lower().endswith("tiles" if tiles else "cards"):
            name = counted(deck.printed_size, deck.title, _plural(deck.title))
        elif tiles:
            name = words("{count} {deck} tile", "{count} {deck} tiles", count=deck.printed_size, deck=deck.title)
        else:
            name = words("{count} {deck} card", "{count} {deck} cards", count=deck.printed_size, deck=deck.title)
        return [_edged(back), first] if back else [first], name

    def _board(self, board: str) -> Face:
        from pnp.components.boards import board_face

        spend(10 * _FACE_STEPS)
        return replace(board_face(self._studio, board), edge=None)


def _in_english(game: Game) -> bool:
    """Only English nouns can be made plural by rule."""
    return game.language.partition("-")[0] == ENGLISH


def _board_name(game: Game, key: str) -> str:
    """An id has no translation, so only English prints it for a missing title."""
    return game.boards[key].title or (key if _in_english(game) else game.words("The board"))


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
