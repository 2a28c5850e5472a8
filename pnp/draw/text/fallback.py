"""What prints each cluster: the text's own font, another one, an emoji or an icon."""

import unicodedata
from functools import cache

import regex
from fontTools import unicodedata as scripts

from pnp.draw.font import Font
from pnp.draw.fonts import Fonts
from pnp.draw.icons import MISSING
from pnp.draw.text.emoji import Emoji, bundled_emoji, font_emoji, is_emoji, wants_colour
from pnp.draw.text.words import NO_BREAK, Lettering

Source = Font | Emoji | str
"""What prints a cluster. A string names an icon."""

SHARED = ("Zyyy", "Zinh", "Zzzz")
"""Characters of no one script, which are set as their neighbours are."""
EAST_ASIAN = ("Bopo", "Hang", "Hani", "Hira", "Kana")
ALPHABETS = (*SHARED, "Latn", "Grek", "Cyrl")
"""What the plain path sets too."""
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cc}]")


class Fallback:
    def __init__(self, fonts: Fonts) -> None:
        self._fonts = fonts
        self.sources = cache(self._find_sources)
        self.spacer = cache(self._find_spacer)

    def _find_spacer(self, letter: str, lettering: Lettering) -> Font:
        """The font for spaces among such letters. Their own keeps a line in one run, which viewers copy whole."""
        sources = (self.sources(char, lettering)[0][1] for char in (letter, " "))
        return next((font for font in sources if isinstance(font, Font) and font.has(" ")), lettering.font)

    def _find_sources(self, cluster: str, lettering: Lettering) -> tuple[tuple[str, Source | None], ...]:
        """The cluster whole, if anything has it so, and else in parts. What is invisible has no source."""
        seen = _UNSEEN.sub("", cluster).translate(NO_BREAK)
        if not seen:
            return ((cluster, None),)
        if source := self._whole(cluster, seen, lettering):
            return ((cluster, source),)
        if len(seen) == 1:
            return ((cluster, MISSING),)
        return tuple(part for char in cluster for part in self.sources(char, lettering))

    def _whole(self, cluster: str, seen: str, lettering: Lettering) -> Source | None:
        emoji, bold, italic = is_emoji(cluster), lettering.bold, lettering.italic
        for font in self._fonts.coloured if emoji and wants_colour(cluster) else ():
            if own := font_emoji(font, cluster):
                return own
        source: Source | None = lettering.font if lettering.font.has(seen) else self._fonts.stand_in(seen, bold, italic)
        if isinstance(source, Font) and source.coloured and not seen.isspace() and not source.outline(seen[0]):
            source = font_emoji(source, cluster)  # Its plain glyph is blank.
        if not source and emoji and wants_colour(cluster):
            source = bundled_emoji(cluster)
        source = source or self._fonts.far_stand_in(seen, scripts_of(seen[0]), bold, italic)
        if isinstance(source, Font) and (_is_wide(seen[0]) or script_of(seen[0]) not in ALPHABETS):
            # A template's own bold is left to the family that it names, but a stand-in must match the text round it.
            return self._fonts.emphasised(source, *(lettering.marked if source is lettering.font else (bold, italic)))
        return source or (bundled_emoji(cluster) if emoji else None)


@cache
def script_of(char: str) -> str:
    return str(scripts.script(char))


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in ("W", "F", "H") and not is_emoji(char)


def scripts_of(char: str) -> list[str]:
    """The scripts that use a character, under the names of fonts.toml, where "Hani" stands for all of East Asia."""
    used = sorted(scripts.script_extension(char), key=lambda script: (script != script_of(char), script))
    return ["Hani"] if _is_wide(char) or script_of(char) in EAST_ASIAN else used
