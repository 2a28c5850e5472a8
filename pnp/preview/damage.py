"""How badly a save has harmed a shelf. The page keeps a shelf's last pictures while the new ones would be worse."""

from collections.abc import Iterable
from enum import IntEnum

from pnp.diagnostics import Diagnostic
from pnp.model.deck import BACK
from pnp.model.game import Game
from pnp.preview.shelves import Shelf, ShelfItem
from pnp.preview.shelving import row_of

_MARKED = ("overflow", "missing-art", "missing-glyph", "unknown-icon")
"""These are marked on the face, so its new picture is the one to see."""
_MOST_BACKS = 8


class Damage(IntEnum):
    NONE = 0
    SOME = 1
    """A key or an element could not be read, and is left out."""
    ALL = 2
    """The shelf is empty, or a face is blank."""


def has_blank_face(shelf: Shelf, earlier: Shelf | None) -> bool:
    """Lays out enough of a deck to meet the faults of its templates, which reports them."""
    faces = [side.face() for item in _samples(shelf, earlier) for side in item.sides]
    return any(face and not face.shapes for face in faces)


def _samples(shelf: Shelf, earlier: Shelf | None) -> Iterable[ShelfItem]:
    """A card for each kind of back. Those whose cells are as before come first, as a fault there is not the row's."""
    if shelf.kind != "cards":
        return shelf.items
    before = {item.key: item.card for item in earlier.items} if earlier else {}
    cards = [(item, item.card) for item in shelf.items if item.card]
    same = ((item, card) for item, card in cards if (old := before.get(item.key)) and row_of(old) == row_of(card))
    samples: dict[str, ShelfItem] = {}
    for item, card in [*([next(same, cards[0])] if cards else []), *cards]:
        if len(samples) < _MOST_BACKS:
            samples.setdefault(card.texts.get(BACK, ""), item)
    return samples.values()


def damage_to(shelf: Shelf, earlier: Shelf | None, game: Game, met: Iterable[Diagnostic], blank: bool) -> Damage:
    """`met` is what was reported while the shelf was made, and `blank` what `has_blank_face` said of it."""
    loading = [found for found in game.diagnostics if found.severity == "error"]
    rows = {item.card.place.file for item in shelf.items[:1] if item.card}
    errors = [
        found
        for found in met
        if found.severity == "error" and found.code not in _MARKED and found.place.file not in rows
    ]
    if not shelf.items:
        return Damage.ALL if errors or loading else Damage.NONE
    if errors:
        return Damage.ALL if blank else Damage.SOME
    lost = shelf.kind != "cards" and earlier and earlier.positions.keys() - shelf.positions.keys()
    return Damage.SOME if _in_tables(loading, game, shelf) or (lost and misread(game)) else Damage.NONE


def misread(game: Game) -> bool:
    """Whether game.toml has an error, which may have cost the game any of its tables."""
    return any(found.severity == "error" and found.place.file == game.origin.file for found in game.diagnostics)


def _in_tables(errors: Iterable[Diagnostic], game: Game, shelf: Shelf) -> bool:
    tables = {item.table for item in shelf.items}
    lines = {line for path, line in game.origin.lines.items() if path[:1] in tables or path[:2] in tables}
    return any(found.place.file == game.origin.file and found.place.line in lines for found in errors)
