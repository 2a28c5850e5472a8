"""A colour and an icon for each type of card in a list."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping

from pnp.model.colour import mix

PALETTE = ("blue", "red", "green", "purple", "orange", "teal", "pink", "gold", "brown", "grey")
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
_COLOUR_WORDS = {"yellow": "gold", "gray": "grey", "black": "grey", "violet": "purple"} | {n: n for n in PALETTE}


def kind_icon(kind: str) -> str:
    """Empty for a type that is not a common one."""
    return _known(kind)[0]


def kind_colours(kinds: Iterable[str], theme: Mapping[str, str]) -> dict[str, str]:
    """A different colour for each type, by its folded name, from the type of every row.

    A type's name picks its colour, and the commoner type keeps one that two would pick. So sorting a list or adding
    to it seldom recolours the cards that are already printed.
    """
    rows = Counter(kind.casefold() for kind in kinds if kind)
    plain = [theme[name] for name in PALETTE]
    blends = [mix(first, second, 0.5) for first, second in zip(plain, plain[3:], strict=False)]
    colours = {kind: theme[_COLOUR_WORDS[kind]] for kind in rows if kind in _COLOUR_WORDS}
    taken = set(colours.values())
    for kind in sorted(rows.keys() - colours.keys(), key=lambda kind: (not _known(kind)[1], -rows[kind], kind)):
        usual = _known(kind)[1]
        start = PALETTE.index(usual) if usual else zlib.crc32(kind.encode()) % len(plain)
        free = (colour for colour in (*plain[start:], *plain[:start], *blends) if colour not in taken)
        colours[kind] = next(free, plain[start])
        taken.add(colours[kind])
    return colours


def _known(kind: str) -> tuple[str, str]:
    """The icon and colour of a common type of card."""
    words = [form for word in kind.casefold().split() for form in (word, word.removesuffix("s"))]
    return next((_KNOWN_KINDS[word] for word in words if word in _KNOWN_KINDS), ("", ""))
