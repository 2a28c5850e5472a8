"""What orders and exports share: file names for faces, which faces may share a file, and a back for every card."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container
from dataclasses import replace

from pnp.components.whole import Components
from pnp.diagnostics import counted
from pnp.draw.shapes import Face
from pnp.kits.editions import safe_name
from pnp.model.deck import BACK, UNITS, Card, Deck
from pnp.model.game import Game
from pnp.output.press.order import OrderedCard

_LONGEST_SLUG = 40


def slug(text: str) -> str:
    """Plain letters and digits, which every uploader and web host takes."""
    letters = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode().lower().replace("'", "")
    return "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_SLUG].rstrip("-")


class ImageNames:
    """<id>-<role>-<part>, each name once: the deck "a" and the deck "a-001" can both ask for the same one."""

    def __init__(self, game: Game, suffix: str) -> None:
        self._id, self._suffix = safe_name(game.id), suffix
        self._taken = Counter[str]()

    def new(self, *words: str) -> str:
        stem = "-".join([self._id, *filter(None, words)])
        self._taken[stem] += 1
        return stem + (f"--{self._taken[stem]}" if self._taken[stem] > 1 else "") + self._suffix


def alike(first: Face, second: Face) -> bool:
    return first is second or (first.size == second.size and first.shapes == second.shapes)


def with_backs(
    components: Components, deck: Deck, chosen: Container[Card] | None = None, *, one_set: bool = False
) -> list[OrderedCard]:
    """A deck's cards, or those `chosen`, with a plain back on any that has none.

    Where each player has the deck, the counts are those of all its sets, unless `one_set`.
    """
    from pnp.components.cards import plain_back

    printed = [each for each in components.cards(deck) if chosen is None or each.card in chosen]
    if deck.sets and not one_set:
        printed = [replace(each, card=replace(each.card, count=each.card.count * deck.sets)) for each in printed]
    bare = sum(each.card.count for each in printed if each.back is None)
    plain = components.attempt(lambda: [plain_back(components.studio, deck)]) if bare else []
    if bare and not plain:
        return []
    if bare:
        what = counted(bare, "stat block") if deck.id == UNITS else f"{counted(bare, 'card')} in the {deck.id} deck"
        hint = "a back column gives cards backs of their own"
        components.studio.report.note("plain-back", f"a plain back goes on {what}", deck.place, hint)
    return [OrderedCard(each.card, each.front, each.back or plain[0]) for each in printed]


def sets_of(game: Game, deck: Deck) -> list[tuple[int | None, str]]:
    """The player and the title of each copy of a deck on a virtual table. One that all share has no player."""
    if not deck.sets:
        return [(None, deck.title)]
    return [(n, game.words("{deck}, player {number}", deck=deck.title, number=n)) for n in range(1, deck.sets + 1)]


class CardImages:
    """Gives each face the name of its file. `faces` then holds every file to write."""

    def __init__(self, game: Game, suffix: str) -> None:
        self.faces: dict[str, tuple[str, Face]] = {}
        """The role and the face, by file name."""
        self._game = game
        self.files = ImageNames(game, suffix)
        self._known: dict[tuple[str, object], str] = {}
        self._plain_backs: set[str] = set()

    def front(self, card: Card, face: Face) -> str:
        return self._add("card-front", card, face, own=True)

    def back(self, card: Card, face: Face) -> str:
        """A deck's common back is named for the deck, and any other for the first card that has it."""
        own = bool(card.texts.get(BACK)) or card.deck in self._plain_backs
        name = self._alike("card-back", face)
        if name is None:
            name = self._add("card-back", card, face, own)
            if not own:
                self._plain_backs.add(card.deck)
        return name

    def distinct_front(self, card: Card, face: Face) -> str:
        return self._alike("card-front", face) or self.front(card, face)

    def _alike(self, role: str, face: Face) -> str | None:
        if name := self._known.get((role, face)):
            return name
        name = self._known.get((role, face.fingerprint)) if face.fingerprint else None
        # Equal fingerprints may still differ in their running number.
        return name if name and alike(self.faces[name][1], face) else None

    def _add(self, role: str, card: Card, face: Face, own: bool) -> str:
        digits = max(3, len(str(len(self._game.lists[card.deck].cards))))
        words = [f"{card.number:0{digits}}", slug(card.name)] if own else []
        name = self.files.new(role, slug(card.deck), *words)
        self.faces[name] = role, face
        self._known[role, face] = name
        self._known.setdefault((role, face.fingerprint), name)
        return name
