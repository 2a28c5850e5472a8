"""File names for the faces of cards, and which faces are alike enough to share a file."""

import re
import unicodedata

from pnp.api.editions import safe_name
from pnp.layout.shapes import Face
from pnp.model.deck import Card
from pnp.model.game import Game

_LONGEST_SLUG = 40


def slug(text: str) -> str:
    """Plain letters and digits, which every uploader and web host takes."""
    letters = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode().lower().replace("'", "")
    return "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_SLUG].rstrip("-")


def image_name(game: Game, *words: str, suffix: str) -> str:
    return "-".join([safe_name(game.id), *filter(None, words)]) + suffix


class CardImages:
    """Gives each face the name of its file. `faces` then holds every file to write."""

    def __init__(self, game: Game, suffix: str) -> None:
        self.faces: dict[str, tuple[str, Face]] = {}
        """The role and the face, by file name."""
        self._game = game
        self._suffix = suffix
        self._known: dict[tuple[str, object], str] = {}
        self._plain_backs: set[str] = set()

    def front(self, card: Card, face: Face) -> str:
        return self._add("card-front", card, face, own=True)

    def back(self, card: Card, face: Face) -> str:
        """A deck's common back is named for the deck, and any other for the first card that has it."""
        own = bool(card.texts.get("back")) or card.deck in self._plain_backs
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
        if name and (other := self.faces[name][1]).size == face.size and other.shapes == face.shapes:
            return name
        return None

    def _add(self, role: str, card: Card, face: Face, own: bool) -> str:
        digits = max(3, len(str(len(self._game.lists[card.deck].cards))))
        words = [f"{card.number:0{digits}}", slug(card.name)] if own else []
        name = image_name(self._game, role, safe_name(card.deck), *words, suffix=self._suffix)
        if name in self.faces and self.faces[name][1] is not face:
            # The deck "a" and the deck "a-001" can both ask for the same name.
            name = name.removesuffix(self._suffix) + f"--{len(self.faces)}{self._suffix}"
        self.faces[name] = role, face
        self._known[role, face] = name
        self._known.setdefault((role, face.fingerprint), name)
        return name
