"""The auto_ variables, through which a template can print any list without knowing its columns."""

import math
import zlib
from collections.abc import Callable
from functools import cached_property

from pnp.layout.roles import Roles, roles_of
from pnp.layout.studio import Studio
from pnp.layout.template.values import Value, constant, from_card
from pnp.model.colour import darkened, mix, parse_colour
from pnp.model.deck import Card, Column, Deck

_PALETTE = ("blue", "red", "green", "purple", "orange", "teal", "pink", "gold", "brown", "grey")
_KINDS = {
    "sword-cross": ("red", "attack battle combat fight strike"),
    "sword": ("red", "weapon"),
    "shield": ("blue", "defence defense armour armor shield"),
    "skull": ("red", "monster enemy boss curse villain"),
    "paw": ("green", "creature beast animal"),
    "account": ("blue", "hero character unit ally person companion crew"),
    "auto-fix": ("purple", "spell magic sorcery enchantment zauber sort hechizo"),
    "lightning-bolt": ("orange", "action event instant reaction"),
    "briefcase": ("teal", "item equipment gear tool"),
    "treasure-chest": ("gold", "treasure loot artifact artefact relic"),
    "cube-outline": ("brown", "resource material goods"),
    "map-marker": ("green", "location place land terrain"),
    "home-city": ("grey", "building structure"),
    "script-text": ("purple", "quest mission goal objective"),
    "flask": ("pink", "potion"),
    "alert": ("orange", "trap hazard"),
    "fire": ("red", "fire"),
    "water": ("blue", "water"),
    "cards-heart": ("red", "hearts"),
    "cards-diamond": ("orange", "diamonds"),
    "cards-club": ("green", "clubs"),
    "cards-spade": ("blue", "spades"),
}
_KNOWN_KINDS = {word: (icon, colour) for icon, (colour, words) in _KINDS.items() for word in words.split()}
_LETTERS_A_LINE = 34
_POKER_SHAPE = 2.5 / 3.5
_MOTIFS = 6
_LONG_NAME = 48


class Automatic:
    def __init__(self, studio: Studio, deck: Deck) -> None:
        self._studio, self._deck = studio, deck

    @cached_property
    def roles(self) -> Roles:
        return roles_of(self._deck, self._studio.icons)

    def template(self) -> str:
        """The bundled template that suits the list."""
        roles = self.roles
        if not self._deck.cards or roles.art:
            return "plain" if roles.body or roles.stats or roles.flavour else "full-art"
        long_names = max(len(card.name) for card in self._deck.cards) > _LONG_NAME
        return "party" if long_names or not (roles.body or roles.stats or roles.badge or roles.icon) else "plain"

    def variables(self) -> dict[str, Callable[[], Value]]:
        """Each is made only if a template uses it."""
        return {
            "auto_text": lambda: from_card(self._text, [column.key for column, _ in self.roles.body]),
            "auto_flavour": lambda: _cells(self.roles.flavour, lambda card, cs: [card.texts[c.key] for c in cs]),
            "auto_stats": lambda: _cells(self.roles.stats, _stats),
            "auto_badge": lambda: _cell(self.roles.badge),
            "auto_badge_label": lambda: constant(self.roles.badge.label if self.roles.badge else ""),
            "auto_kind": lambda: _cell(self.roles.kind),
            "auto_art": lambda: _cell(self.roles.art),
            "auto_icon": lambda: _cell(self.roles.icon),
            "auto_kind_icon": lambda: self._by_kind(lambda kind: _known(kind)[0] or self._deck.icon or ""),
            "auto_colour": self._colour,
            "auto_lines": self._lines,
            "auto_initial": lambda: from_card(_initial, ["name"]),
            "auto_motif": lambda: from_card(lambda card: zlib.crc32(card.name.encode()) % _MOTIFS, ["name"]),
        }

    def _text(self, card: Card) -> list[str]:
        """Paragraphs. Short labelled cells share one, so that a wide list still fits."""
        paragraphs: list[str] = []
        shared = False
        for column, labelled in self.roles.body:
            if text := card.texts[column.key]:
                short = labelled and len(text) <= 20 and len(self.roles.body) > 4
                text = f"<b>{column.label.rstrip(':')}:</b>\u00a0{text}" if labelled else text
                paragraphs.append(f"{paragraphs.pop()}  ·  {text}" if short and shared else text)
                shared = short
        return paragraphs

    def _by_kind(self, choose: Callable[[str], str]) -> Value:
        kind = self.roles.kind
        if kind is None:
            return constant(choose(""))
        chosen = {text: choose(text) for text in dict.fromkeys(card.texts[kind.key] for card in self._deck.cards)}
        return from_card(lambda card: chosen.get(card.texts[kind.key]) or choose(card.texts[kind.key]), [kind.key])

    def _colour(self) -> Value:
        game, deck, own = self._studio.game, self._deck, self.roles.colour
        position = list(game.lists).index(deck.id) if deck.id in game.lists else 0
        usual = deck.colour or game.colours[_PALETTE[position % len(_PALETTE)] if position else "accent"]
        if own:
            return from_card(lambda card: darkened(parse_colour(card.texts[own.key] or usual, {})), [own.key])
        kinds = [card.texts[self.roles.kind.key].casefold() for card in deck.cards] if self.roles.kind else []
        colours = _kind_colours([kind for kind in dict.fromkeys(kinds) if kind], dict(game.colours))
        return self._by_kind(lambda kind: colours.get(kind.casefold(), usual))

    def _lines(self) -> Value:
        """About how many lines of text a card needs. Most cards of a deck get the same answer, and so look alike."""
        width, height = self._deck.card_size
        letters = _LETTERS_A_LINE * max(1.0, width / height / _POKER_SHAPE)
        flavour = [column.key for column in self.roles.flavour]

        def needed(card: Card) -> int:
            texts = [*self._text(card), *(card.texts[key] for key in flavour)]
            # Scripts with longer encodings have wider letters.
            lines = (line for text in texts if text for line in text.split("\n"))
            return sum([math.ceil((len(line) + len(line.encode())) / 2 / letters) for line in lines])

        cards = self._deck.cards
        sample = sorted(needed(card) for card in cards[:: 1 + len(cards) // 500])
        median, most = (sample[(len(sample) - 1) // 2], sample[len(sample) * 9 // 10]) if sample else (0, 0)
        usual = 2 * math.ceil(min(most, median + 2) / 2)
        keys = [*(column.key for column, _ in self.roles.body), *flavour]
        return from_card(lambda card: usual + 4 * math.ceil(max(0, needed(card) - usual - bool(usual)) / 4), keys)


def _known(kind: str) -> tuple[str, str]:
    """The icon and colour of a common type of card."""
    words = [form for word in kind.casefold().split() for form in (word, word.removesuffix("s"))]
    return next((_KNOWN_KINDS[word] for word in words if word in _KNOWN_KINDS), ("", ""))


def _kind_colours(kinds: list[str], theme: dict[str, str]) -> dict[str, str]:
    """A type called "red" is red, a well-known type has its usual colour, and the rest take what is left."""
    names = {kind: kind for kind in kinds if kind in _PALETTE}
    for kind in kinds:
        if kind not in names and (usual := _known(kind)[1]) and usual not in names.values():
            names[kind] = usual
    left = [theme[name] for name in _PALETTE if name not in names.values()]
    left += [mix(theme[name], theme[other], 0.5) for name, other in zip(_PALETTE, _PALETTE[3:], strict=False)]
    others = [kind for kind in kinds if kind not in names]
    return {kind: theme[name] for kind, name in names.items()} | {k: left[n % len(left)] for n, k in enumerate(others)}


def _initial(card: Card) -> str:
    return next((char.upper()[0] for char in card.name if char.isalnum()), "")


def _stats(card: Card, columns: list[Column]) -> list[dict[str, str]]:
    return [{"label": column.label, "value": card.texts[column.key]} for column in columns if card.texts[column.key]]


def _cells(columns: list[Column], get: Callable[[Card, list[Column]], object]) -> Value:
    return from_card(lambda card: get(card, columns), [column.key for column in columns])


def _cell(column: Column | None) -> Value:
    return from_card(lambda card: card.texts[column.key], [column.key]) if column else constant("")
