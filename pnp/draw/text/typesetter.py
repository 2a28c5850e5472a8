"""Turns text into measured words, and reports what will not print as it was meant."""

import re
import unicodedata
from collections.abc import Sequence

from pnp.diagnostics import Place, Report
from pnp.draw.fonts import Fonts
from pnp.draw.icons import Icons
from pnp.draw.text.markup import Span, parse
from pnp.draw.text.style import Style
from pnp.draw.text.words import Lettering, Word, tidied, words_of

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_NEEDS_SHAPING = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")
_AS_ART = "set it in another program, and place it as an image"


class Typesetter:
    def __init__(self, fonts: Fonts, icons: Icons) -> None:
        self._fonts, self._icons = fonts, icons
        self._letterings: dict[tuple[str, bool, bool, bool, float], Lettering] = {}

    def words(self, text: str | Sequence[Span], style: Style, place: Place, report: Report) -> list[Word]:
        """A string is parsed for markup; spans are set as they are."""
        if isinstance(text, str):
            spans = self._parsed(tidied(text), place, report)
        else:
            spans = tuple(span._replace(text=tidied(span.text)) for span in text)
        letterings = [self._lettering(style, span, place) for span in spans]
        for span, lettering in zip(spans, letterings, strict=True):
            if not span.text.isascii():
                _check_script(span.text.upper() if style.upper else span.text, lettering, place, report)
        return words_of(spans, letterings, style)

    def _parsed(self, text: str, place: Place, report: Report) -> tuple[Span, ...]:
        spans, unpaired, unknown_icons = parse(text, self._icons)
        for tag in unpaired:
            partner = tag.replace("/", "") if "/" in tag else tag.replace("<", "</")
            message = f"the tag {tag} has no partner, so it prints as typed"
            report.warning("open-tag", message, place, f"add {partner}, or take it out")
        for name in unknown_icons[:3]:
            message = f":{name}: names no icon, so it prints as typed"
            report.warning("unknown-icon", message, place, self._icons.hint(name))
        return spans

    def _lettering(self, style: Style, span: Span, place: Place) -> Lettering:
        # Italic within italic is upright, as in any book.
        key = (style.font, style.bold or span.bold, style.italic != span.italic, style.kerned, style.tracking)
        if key not in self._letterings:
            self._letterings[key] = Lettering(self._fonts, self._fonts.face(*key[:3], place), *key[1:])
        return self._letterings[key]


def _check_script(text: str, lettering: Lettering, place: Place, report: Report) -> None:
    if _RIGHT_TO_LEFT.search(text):
        message = "right-to-left text is not laid out yet, so its letters print in the wrong order"
        report.warning("right-to-left", message, place, _AS_ART)
    elif _NEEDS_SHAPING.search(text):
        report.warning("unshaped-text", "this script's letters are not joined or reordered yet", place, _AS_ART)
    if missing := [char for char in dict.fromkeys(text) if lettering.lacks(char)]:
        named = ", ".join(f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip() for char in missing[:3])
        more = f" and {len(missing) - 3} more" if len(missing) > 3 else ""
        message = f'neither {lettering.font.family} nor any other font has "{"".join(missing[:3])}" ({named}){more}'
        report.warning("missing-glyph", message, place, "put a font that has it in the fonts/ folder beside the list")
