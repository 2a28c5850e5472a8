"""The auto_ variables, through which a template can print any list without knowing its columns."""

import math
import zlib
from collections.abc import Callable
from functools import cached_property

from pnp.components.kinds import PALETTE, kind_colours, kind_icon
from pnp.components.roles import Roles, is_picture, label_of, letters_in, roles_of
from pnp.draw.studio import Studio
from pnp.draw.text.style import SMALLEST, Style
from pnp.model.colour import darkened, parse_colour
from pnp.model.deck import Card, Column, Deck
from pnp.model.wording import join, shown
from pnp.template.values import Value, constant, from_card
from pnp.units import CARD_SIZES

_LETTERS_A_LINE = 34
_DESIGN = CARD_SIZES["poker"]
_MOTIFS = 6
_LONG_NAME, _LONGEST_TITLE = 40, 80
_USUAL_LINES = 6
"""Past this, a panel kept for the sake of other cards would crowd out the picture."""
_BETWEEN = "\u00a0\u00a0·  "


class Automatic:
    def __init__(self, studio: Studio, deck: Deck) -> None:
        self._studio, self._deck = studio, deck
        self._colon = studio.game.words("{label}:", label="")  # French sets it off by a space.
        self._scale = min(deck.card_size.width / _DESIGN.width, deck.card_size.height / _DESIGN.height)

    @cached_property
    def roles(self) -> Roles:
        return roles_of(self._deck, self._studio.icons, self._studio.gallery.has)

    @cached_property
    def _labels(self) -> dict[str, str]:
        game, deck = self._studio.game, self._deck
        return {column.key: game.label(deck, column.key, label_of(column)) for column in deck.columns}

    @cached_property
    def _named_by_pictures(self) -> bool:
        return not self.roles.pictures and all(is_picture(card.name) for card in self._deck.cards)

    def template(self) -> str:
        """The bundled template that suits the list."""
        roles = self.roles
        lengths = sorted([len(card.name) for card in self._deck.cards]) or [0]
        if self._named_by_pictures:
            return "full-art"
        if lengths[-1] > _LONGEST_TITLE * min(1, self._scale):
            return "party"
        if roles.pictures:
            return "plain" if roles.body or roles.stats or roles.flavour or roles.ticks else "full-art"
        sentences = lengths[len(lengths) // 2] > _LONG_NAME and len(roles.stats) < 2
        return "party" if roles.prompts or sentences else "plain"

    def variables(self) -> dict[str, Callable[[], Value]]:
        """Each is made only if a template uses it."""
        return {
            "auto_text": lambda: from_card(self._text, self._text_keys()),
            "auto_flavour": lambda: _cells(self.roles.flavour, _filled),
            "auto_small_print": self._small_print,
            "auto_stats": lambda: _cells(self.roles.stats, self._stats),
            "auto_stat_width": lambda: constant(self._stat_width()),
            "auto_badge": lambda: _cell(self.roles.badge),
            "auto_badge_label": lambda: constant(self._labels[self.roles.badge.key] if self.roles.badge else ""),
            "auto_kind": lambda: _cell(self.roles.kind),
            "auto_art": self._art,
            "auto_more_art": lambda: _cells(self.roles.pictures[1:], _filled),
            "auto_icon": lambda: _cell(self.roles.icon),
            "auto_kind_icon": lambda: self._by_kind(lambda kind: kind_icon(kind) or self._deck.icon or ""),
            "auto_colour": self._colour,
            "auto_lines": self._lines,
            "auto_usual_lines": lambda: constant(self._usual_lines),
            "auto_art_fit": lambda: constant(self._studio.game.request.art_fit or "auto"),
            "auto_art_bleed": lambda: constant(self._studio.game.request.art_bleed or 0),
            "auto_initial": lambda: from_card(_initial, ["name"]),
            "auto_motif": lambda: from_card(lambda card: zlib.crc32(card.name.encode()) % _MOTIFS, ["name"]),
        }

    def _art(self) -> Value:
        if self._named_by_pictures:
            return from_card(lambda card: card.name, ["name"])
        return _cell(next(iter(self.roles.pictures), None))

    def _text_keys(self) -> list[str]:
        return [column.key for column in (*(column for column, _ in self.roles.body), *self.roles.ticks)]

    def _text(self, card: Card) -> list[str]:
        """Paragraphs. In a wide list the short labelled cells share one, so that it still fits."""
        paragraphs: list[str] = []
        shared = False
        for column, labelled in self.roles.body:
            if text := card.wording(column.key):
                short = labelled and len(shown(text)) <= 24 and len(self.roles.body) + len(self.roles.stats) // 2 > 6
                if labelled:
                    space = "\u00a0" if len(shown(text)) <= 12 else " "
                    text = "<b>" + self._labels[column.key] + self._colon + "</b>" + space + text
                paragraphs.append(paragraphs.pop() + _BETWEEN + text if short and shared else text)
                shared = short
        if self.roles.ticks:
            paragraphs.append(
                join(["✓\u00a0" + self._labels[c.key] for c in self.roles.ticks if card.texts[c.key]], "   ")
            )
        return paragraphs

    def _small_print(self) -> Value:
        for column in self.roles.web_pictures:
            message = f'the "{column.label}" column holds web addresses, which print as text and are not fetched'
            hint = "save the pictures beside the list, and give their file names"
            self._studio.report.warning("missing-art", message, self._deck.place, hint)

        def line(card: Card, columns: list[Column]) -> str:
            cells = [(self._labels[column.key], card.wording(column.key)) for column in columns]
            return join(
                [label + self._colon + " " + text if label else text for label, text in cells if text], _BETWEEN
            )

        return _cells(self.roles.small_print, line)

    def _stats(self, card: Card, columns: list[Column]) -> list[dict[str, str]]:
        return [{"label": self._labels[c.key], "value": card.wording(c.key)} for c in columns if card.texts[c.key]]

    def _stat_width(self) -> float:
        """What the widest label or value needs at its smallest, in the lengths of a template for poker cards."""
        small = max(SMALLEST, SMALLEST / self._scale)
        figure = Style(max(8, small), font="display", bold=True)
        widths = [1.0]
        for column in self.roles.stats:
            longest = max((shown(card.wording(column.key)) for card in self._deck.cards), key=letters_in)
            widths += [
                self._studio.width(shown(self._labels[column.key]), Style(small)),
                self._studio.width(longest, figure),
            ]
        return max(widths)

    @cached_property
    def _kinds(self) -> tuple[str, list[str]]:
        """The field that sorts the cards into types, and its cells. Names do that where a few are much repeated."""
        cards, kind = self._deck.cards, self.roles.kind
        if kind:
            return kind.key, [card.texts[kind.key] for card in cards]
        names = [card.name for card in cards]
        return ("name", names) if 1 < len(set(names)) <= len(cards) / 3 and not self._deck.colour else ("", [])

    def _by_kind(self, choose: Callable[[str], str]) -> Value:
        key, kinds = self._kinds
        if not key:
            return constant(choose(""))
        chosen = {text: choose(text) for text in set(kinds)}

        def get(card: Card) -> str:
            text = card.texts.get(key, card.name)
            return chosen[text] if text in chosen else choose(text)

        return from_card(get, [key])

    def _colour(self) -> Value:
        game, deck, own = self._studio.game, self._deck, self.roles.colour
        position = list(game.lists).index(deck.id) if deck.id in game.lists else 0
        usual = deck.colour or game.colours[PALETTE[position % len(PALETTE)] if position else "accent"]
        if own:
            return from_card(lambda card: darkened(parse_colour(card.texts[own.key] or usual, {})), [own.key])
        colours = kind_colours(self._kinds[1], game.colours)
        return self._by_kind(lambda kind: colours.get(kind.casefold(), usual))

    def _lines(self) -> Value:
        """About how many lines of text a card needs. Most cards of a deck get the same answer, and so look alike."""
        usual, keys = self._usual_lines, [*self._text_keys(), *(column.key for column in self.roles.flavour)]
        return from_card(lambda card: usual + 2 * math.ceil(max(0, self._rough_lines(card) - usual) / 2), keys)

    def _rough_lines(self, card: Card) -> int:
        letters = _LETTERS_A_LINE * self._deck.card_size.width / self._scale / _DESIGN.width
        text = "\n".join(filter(None, map(shown, [*self._text(card), *_filled(card, self.roles.flavour)])))
        lines = (text.replace("<br>", "\n").replace(":</b>", "") if "<" in text else text).splitlines()
        return sum([math.ceil(size / letters) or 1 for size in map(len if text.isascii() else letters_in, lines)])

    @cached_property
    def _usual_lines(self) -> int:
        """Enough for most cards of the deck."""
        cards = self._deck.cards
        sample = sorted(map(self._rough_lines, cards[:: 1 + len(cards) // 500]))
        median, most = (sample[(len(sample) - 1) // 2], sample[len(sample) * 9 // 10]) if sample else (0, 0)
        return min(2 * math.ceil(min(most, median + 2) / 2), max(2, _USUAL_LINES - 2 * (len(self.roles.stats) // 3)))


def _initial(card: Card) -> str:
    """Thai and Lao write some vowels before their consonant, and it is the consonant that a word is known by."""
    letters = (char for char in shown(card.wording("name")) if char.isalnum() and char not in "เแโใไເແໂໃໄ")
    return next(letters, "").upper()[:1]


def _filled(card: Card, columns: list[Column]) -> list[str]:
    return [card.wording(column.key) for column in columns if card.texts[column.key]]


def _cells(columns: list[Column], get: Callable[[Card, list[Column]], object]) -> Value:
    return from_card(lambda card: get(card, columns), [column.key for column in columns])


def _cell(column: Column | None) -> Value:
    return from_card(lambda card: card.wording(column.key), [column.key]) if column else constant("")
