"""What each column of a list is for, judged from its header and its cells."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from pnp.layout.art import SUFFIXES
from pnp.model.deck import Column, Deck

BACK = "back"
MOST_STATS = 6

_KIND = "type card_type kind category class suit faction typ art kategorie tipo catégorie categorie soort rodzaj тип"
_KIND_TOO = "subtype element school family group color colour farbe couleur rarity"
_ART = "image img art artwork picture photo illustration bild imagen immagine image_file image_path art_file"
_BODY = (
    "text card_text rules rules_text rule effect effects description desc body ability texte texto testo tekst effekt "
    "effet efecto effetto beschreibung descripción descrizione opis текст"
)
_FLAVOUR = "flavour flavor flavour_text flavor_text quote lore snark fluff"
_COST = "cost mana price kosten coût costo coste koszt energy value points power"
_PICTURE_FILES = (*SUFFIXES, ".gif", ".bmp", ".tif", ".tiff")
_HEX = re.compile(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})")
_IDENTIFIER = re.compile(r"(.*_)?(id|no|nr|num|number|index|code|set|version)")
_SHORT_VALUE, _SHORT_LABEL, _LONG_TEXT = 7, 14, 24


@dataclass
class Roles:
    """Every column with content is in just one of these, but for the back."""

    kind: Column | None = None
    art: Column | None = None
    icon: Column | None = None
    colour: Column | None = None
    badge: Column | None = None
    stats: list[Column] = field(default_factory=list)
    body: list[tuple[Column, bool]] = field(default_factory=list)
    """Each paragraph's column, and whether it needs its header in front."""
    flavour: list[Column] = field(default_factory=list)


def roles_of(deck: Deck, icons: Container[str]) -> Roles:
    cells = {column: {card.texts[column.key] for card in deck.cards} - {""} for column in deck.columns}
    cells = {column: texts for column, texts in cells.items() if texts and column.key != BACK}
    longest = {column: max(map(len, texts)) for column, texts in cells.items()}
    roles = Roles()

    def take(candidates: list[Column]) -> Column | None:
        return candidates[0] if candidates and cells.pop(candidates[0]) else None

    def named(words: str) -> list[Column]:
        return [column for word in words.split() for column in cells if column.key == word]

    def pictures(column: Column) -> int:
        return sum(text.lower().endswith(_PICTURE_FILES) for text in cells[column])

    roles.art = take([c for c in (*named(_ART), *cells) if pictures(c) * 2 >= len(cells[c])])
    # Other tools' icon sets share a few names with ours. A column that is nearly all ours has a slip in it.
    icon_columns = [] if roles.art else named("icon symbol")
    roles.icon = take([c for c in icon_columns if sum(text in icons for text in cells[c]) >= 0.8 * len(cells[c])])
    roles.colour = take([c for c in cells if all(_HEX.fullmatch(text) for text in cells[c]) and "col" in c.key])
    roles.kind = take([c for c in named(f"{_KIND} {_KIND_TOO}") if longest[c] <= 36])
    roles.flavour = named(_FLAVOUR)
    plain = named(_BODY)
    rest = [column for column in cells if column not in roles.flavour and column not in plain]
    short = [c for c in rest if longest[c] <= _SHORT_VALUE and len(c.label) <= _SHORT_LABEL]
    numbers = [c for c in short if longest[c] <= 3 and len(c.label) <= 7 and not _IDENTIFIER.fullmatch(c.key)]
    numbers = [c for c in numbers if any(isinstance(card.fields[c.key], int | float) for card in deck.cards)]
    roles.badge = next((c for c in (*named(_COST), *numbers) if c in numbers), None)
    roles.stats = [column for column in short if column != roles.badge][:MOST_STATS]
    rest = [column for column in rest if column != roles.badge and column not in roles.stats]
    if not plain and len(rest) == 1 and longest[rest[0]] > _LONG_TEXT:
        plain, rest = rest, []
    roles.body = [(column, False) for column in cells if column in plain] + [(column, True) for column in rest]
    return roles
