"""What each column of a list is for, judged from its header and its cells."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count

from pnp.draw.art import SUFFIXES
from pnp.model.deck import BACK, FLAVOUR_WORDS, RULES_WORDS, Column, Deck

_KIND = (
    "type card_type type_line types kind category class suit faction typ kartentyp art kategorie tipo categorie "
    "categoria soort rodzaj тип категория 種類 タイプ 类型 subtype element school family group theme topic deck "
    "color colour farbe couleur colore rarity tier"
)
_ART = "image img art artwork picture photo illustration bild imagen immagine image_file image_path art_file"
_ICON = "icon symbol icone icono icona"
_ANSWER = "answer definition translation meaning solution antwort reponse respuesta resposta risposta ответ"
_COST = "cost mana price kosten cout costo coste custo koszt energy value points power"
_PICTURE_FILES = (*SUFFIXES, ".gif", ".bmp", ".tif", ".tiff")
_WEB = ("http://", "https://")
_MARKS = frozenset("xX✓✔☑✅")
_YES_OR_NO = frozenset({"true", "false", "yes", "no", "y", "n", "ja", "nein", "oui", "non", "wahr", "falsch"})
_HEX = re.compile(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})")
_FIGURE = re.compile(r"[^\w\s]{0,2}\d|[XYZ*?]([-+/]|$)")
_BOOKKEEPING = re.compile(
    r"(.*_)?(id|uid|uuid|guid|slug|url|file|filename|folder|font|template|layout|icon|img|image|artist)"
    r"|((card|collector|set)_)?(no|nr|index|code)|(card|collector|set)_(number|name)"
    r"|set|version|edition|expansion|illustrator|credits?|author|copyright|licen[cs]e|language|icone"
)
_WORD_STARTS = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]|ID$|\d+$)|[_\s]+")
# In letters.
_SHORT_VALUE, _SHORT_LABEL, _LONG_TEXT, _TABLE_ROW, _PROSE, _LITTLE_TEXT = 7, 14, 24, 34, 60, 110
_WIDE_LIST = 13  # Columns. Past this, boxes take room that the text needs.
_SMALL_CARD = 55  # Millimetres across the shorter side.


@dataclass
class Roles:
    """Every column with content is in just one of these, but for the back."""

    kind: Column | None = None
    pictures: list[Column] = field(default_factory=list)
    """The main picture comes first."""
    icon: Column | None = None
    colour: Column | None = None
    badge: Column | None = None
    stats: list[Column] = field(default_factory=list)
    body: list[tuple[Column, bool]] = field(default_factory=list)
    """Each paragraph's column, and whether it needs its header in front."""
    ticks: list[Column] = field(default_factory=list)
    flavour: list[Column] = field(default_factory=list)
    small_print: list[Column] = field(default_factory=list)
    web_pictures: list[Column] = field(default_factory=list)
    """Those of the small print that were meant as pictures."""
    prompts: bool = False
    """Whether each card is a phrase, with at most an answer or a few words beside it."""


def label_of(column: Column) -> str:
    """A header as a card shows it: `manaCost` and `mana_cost` are both words. Empty where the list has none."""
    if re.fullmatch(r"Column [A-Z]{1,3}", column.label):
        return ""
    label = _WORD_STARTS.sub(" ", column.label.lstrip("@").rstrip(":?")).strip() or column.label
    label = label.lower() if label.isupper() and len(label) > _SHORT_VALUE else label
    label = re.sub(r"\b(id|url|hp|vp|xp)\b", lambda word: word[0].upper(), label)
    return label[0].upper() + label[1:] if label.split()[0].islower() else label


def is_picture(text: str) -> bool:
    return text.lower().endswith(_PICTURE_FILES) and not text.startswith(_WEB)


def art_column(deck: Deck) -> str:
    """The key of the column that holds the cards' main picture, or that would if a picture were put in it."""
    cells = {column.key: [*filter(None, (card.texts[column.key] for card in deck.cards))] for column in deck.columns}
    filled = [key for key, texts in cells.items() if key != BACK and 2 * sum(map(is_picture, texts)) >= len(texts) > 0]
    headed = [key for key in _ART.split() if key in cells and key not in _KIND.split()]
    empty = [key for key in _ART.split() if cells.get(key) == []]
    unused = (key for key in chain(["art", "image"], map("image_{}".format, count(2))) if key not in cells)
    return next(chain((key for key in _ART.split() if key in filled), filled, headed, empty, unused))


def letters_in(text: str) -> int:
    """Chinese, Japanese and Korean characters count double."""
    return len(text) if text.isascii() else len(text) + sum(char >= "\u2e80" for char in text)


class _Profile:
    """What one column holds."""

    def __init__(self, column: Column, texts: list[str]) -> None:
        self.column, self.texts, self.label = column, texts, label_of(column)
        plain = unicodedata.normalize("NFD", self.label.lower())
        self.word = "_".join(re.findall(r"\w+", unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", plain))))
        self.longest = letters_in(max(texts, key=len))
        self._sample = [text for text in texts[:: 1 + len(texts) // 100] if text not in ("-", "–", "—")] or texts[:1]

    def mostly(self, found: Iterable[object]) -> bool:
        return 2 * sum(map(bool, found)) >= len(self._sample)

    @cached_property
    def figures(self) -> bool:
        """Numbers, perhaps with a sign or a unit."""
        return self.longest <= _LONG_TEXT and self.mostly(map(_FIGURE.match, self._sample))

    @property
    def pictures(self) -> bool:
        return self.mostly(map(is_picture, self._sample))

    def names(self, has_picture: Callable[[str], bool]) -> bool:
        """Whether the cells are mostly pictures, once those with no ending are looked up."""
        return self.mostly(is_picture(text) or has_picture(text) for text in self._sample)

    @property
    def addresses(self) -> bool:
        return self.mostly(text.startswith(_WEB) for text in self._sample)

    @property
    def yes_or_no(self) -> bool:
        return all(text.lower() in _YES_OR_NO for text in self.texts)

    @property
    def bookkeeping(self) -> bool:
        """Of use to the designer, and not in play."""
        named = (self.label == "#" or _BOOKKEEPING.fullmatch(self.word)) and self.longest <= 4 * _LONG_TEXT
        return bool(named) or self.addresses or all(re.fullmatch("#[0-9a-fA-F]{6,8}", text) for text in self.texts)

    @property
    def boxed(self) -> bool:
        return self.longest <= _SHORT_VALUE and letters_in(self.label) <= _SHORT_LABEL


def roles_of(deck: Deck, icons: Container[str], has_picture: Callable[[str], bool]) -> Roles:
    """`has_picture` says whether a name finds a file, as "owl" finds art/owl.png."""
    cells = {c: [*filter(None, dict.fromkeys([card.texts[c.key] for card in deck.cards]))] for c in deck.columns}
    left = [_Profile(column, texts) for column, texts in cells.items() if texts and column.key != BACK]

    def take(candidates: Iterable[_Profile], most: int | None = None) -> list[Column]:
        taken = list(dict.fromkeys(candidates))[:most]
        left[:] = [profile for profile in left if profile not in taken]
        return [profile.column for profile in taken]

    def one(candidates: Iterable[_Profile]) -> Column | None:
        return next(iter(take(candidates, 1)), None)

    def named(words: str) -> list[_Profile]:
        return [profile for word in words.split() for profile in left if profile.word == word]

    def usual(profile: _Profile) -> bool:
        return 4 * sum(not card.texts[profile.column.key] for card in deck.cards[:200]) <= len(deck.cards[:200])

    roles = Roles()
    headed = [p for p in named(_ART) if p.pictures or p.names(has_picture)]
    roles.pictures = take((*headed, *(p for p in left if p.pictures)), 4)
    # Other tools' icon sets share a few names with ours. A column that is nearly all ours has a slip in it.
    roles.icon = one(p for p in named(_ICON) if sum(text in icons for text in p.texts) >= 0.8 * len(p.texts))
    roles.colour = one(p for p in left if re.search("col|farbe|couleur", p.word) and all(map(_HEX.fullmatch, p.texts)))
    roles.ticks = take(p for p in left if p.label and _MARKS.issuperset(p.texts) and p not in named(_COST))
    bar = 30 if min(deck.card_size) < _SMALL_CARD else 44
    roles.kind = one(p for p in named(_KIND) if p.longest <= bar and not all(map(str.isdigit, p.texts)))
    roles.flavour = take(named(FLAVOUR_WORDS))
    artistic = [p for p in left if p in named(_ART) or re.search("image|img|picture|photo", p.word)]
    roles.web_pictures = [p.column for p in artistic if p.addresses]
    roles.small_print = take(p for p in left if p.bookkeeping or p.pictures or (p in artistic and not p.figures))
    plain = [p for p in left if p in named(RULES_WORDS) and not all(map(str.isdigit, p.texts))]
    answers = named(_ANSWER)

    rest = [p for p in left if p not in plain and p not in answers]
    small = [p for p in rest if p.longest <= 3 and 0 < letters_in(p.label) <= 7]
    roles.badge = one([p for p in named(_COST) if p in small] + [p for p in small if p.figures and usual(p)])
    text = sum(p.longest for p in left if not p.figures) + sum(len(max(cells[c], key=len)) for c in roles.flavour)
    stats = _stats([p for p in rest if p in left], text, bool(roles.pictures))
    roles.stats = take(stats)

    long = [p for p in left if p.longest > _LONG_TEXT and p not in answers]
    if not plain:
        plain = [
            p for p in long if p.word.endswith("text") or len(left) == 1 or (len(long) == 1 and p.longest > _PROSE)
        ][:1]
    ordered = sorted(left, key=lambda p: (p not in plain, p.longest <= _LONG_TEXT and p not in answers))
    roles.body = [(p.column, p not in plain and bool(p.label)) for p in ordered]
    bare = not (roles.badge or roles.stats or roles.icon or roles.ticks)
    roles.prompts = bare and (bool(answers) or (len(left) <= 1 and not long and not plain))
    return roles


def _stats(candidates: list[_Profile], text: int, pictured: bool) -> list[_Profile]:
    """Numbers come first, and the less `text` there is, the more of them. Words follow only if all of them can."""
    figures = [p for p in candidates if p.figures]
    words = [p for p in candidates if not p.figures and p.longest <= _LONG_TEXT and not p.yes_or_no]
    rows = [p for p in figures if p.longest + letters_in(p.label) <= _TABLE_ROW]
    if len(candidates) > _WIDE_LIST:
        chosen = [p for p in figures if p.boxed][:4]
    elif text <= _LITTLE_TEXT and len(rows) <= (6 if pictured else 10):
        chosen = rows
    else:
        chosen = [p for p in figures if p.boxed][: 6 if pictured or text > 3 * _LITTLE_TEXT else 8]
    if chosen and len(chosen) + len(words) <= 6 and all(p.boxed and p.label for p in words):
        chosen += words
    return [p for p in candidates if p in chosen]
