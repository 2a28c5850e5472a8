"""What is printed on the panels of a tuck box."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pnp.diagnostics import Report
from pnp.draw.figures import circle, rounded
from pnp.draw.geometry import Box, Outline
from pnp.draw.shapes import Group, Path, Rect, Shape, Stroke
from pnp.draw.sigil import HUB, sigil, stars
from pnp.draw.text.style import SMALLEST, Style, VAlign
from pnp.model.colour import WHITE, contrast, darkened, mix, readable_on
from pnp.model.deck import Deck

if TYPE_CHECKING:
    from pnp.draw.studio import Studio

_POKER_WIDTH = 65.0
_INSET = 3.0


class BoxArt:
    """Words that a small box has no room for are left off it."""

    def __init__(self, studio: Studio, deck: Deck, holds: str) -> None:
        self._studio, self._deck, self._holds = studio, deck, holds
        game, low = studio.game, studio.low_ink
        colour = studio.colour(deck.colour or "accent", deck.place)
        self._accent = darkened(colour) if low else colour
        self._icon = deck.icon or game.icon or "cards"
        self.ground = WHITE if low else game.colours["border"]
        self.ink = readable_on(self.ground, game.colours["ink"])
        self.fold = mix(self.ground, self.ink, 0.55)
        highlight = game.colours["highlight"]
        self._line = highlight if contrast(highlight, self.ground) >= 3 and not low else self._accent

    def front(self, panel: Box, notch: float) -> Shape:
        game, size = self._studio.game, min(panel.width, panel.height * 0.72) / _POKER_WIDTH
        inner = panel.grown(-_INSET - 1)
        top = Box(inner.x, panel.y + notch + 1, inner.width, panel.height * 0.15)
        band = Box(inner.x, panel.y + panel.height * 0.765, inner.width, panel.height * 0.115)
        radius = min(inner.width, band.y - top.bottom - 3) / 2
        x, y = panel.centre[0], (top.bottom + band.y) / 2 - 0.5
        title = Style(17 * size, self.ink, "display", bold=True, align="centre", leading=1.05)
        name = title._replace(size=13 * size, colour=self._on_accent, tracking=0.08, upper=True)
        under = Box(inner.x, band.bottom + 1, inner.width, inner.bottom - band.bottom)
        shapes = [self._accented(rounded(band, 2 * size))]
        if radius > 4:
            shapes += self._emblem(x, y, radius, Box(inner.x, top.bottom, inner.width, band.y - top.bottom))
        alone = self._deck.title == game.title
        return Group(
            [
                *shapes,
                *self._words([(game.title, title)], top),
                *self._words([(self._holds if alone else self._deck.title, name)], band.grown(-1)),
                *self._words([("" if alone else self._holds, Style(8.5, self.ink, align="centre"))], under),
            ]
        )

    def back(self, panel: Box) -> Shape:
        game, low = self._studio.game, self._studio.low_ink
        frame, ink = panel.grown(-_INSET - 1), game.colours["ink"]
        inner = frame.grown(-_INSET)
        paper = Path(rounded(frame, 2.5), None if low else game.colours["paper"], Stroke(self._accent, 0.3))
        body = Style(9, ink, align="centre", leading=1.3)
        facts = [f":cards: {self._holds}"]
        if game.players:
            facts.append(f":account-multiple: {game.for_players}")
        title = (game.title, Style(13, darkened(self._accent), "display", bold=True, align="centre"))
        about, listed = (game.summary or game.subtitle, body), ("\n".join(facts), body._replace(bold=True))
        small = Style(SMALLEST, game.colours["muted"], align="centre")
        foot = inner._replace(y=inner.y + inner.height * 0.76, height=inner.height * 0.24)
        notice = self._words([(game.notice, small)], foot, "bottom")
        side = min(12, inner.height / 6)
        mark = Box(inner.centre[0] - side / 2, inner.y + 1, side, side)
        room = Box(inner.x, mark.bottom + 1, inner.width, (foot.y if notice else inner.bottom) - mark.bottom - 2)
        words = self._words([title, about, listed], room, least=11.6) or self._words([title, listed], room)
        icon = self._studio.icon(game.icon or self._icon, mark, darkened(self._accent), self._deck.place)
        return Group([paper, icon, *words, *notice])

    def strip(self, panel: Box, rotate: float) -> Shape:
        """A side, the lid or the bottom, whose words run along it."""
        length, depth = (panel.height, panel.width) if rotate % 180 else (panel.width, panel.height)
        high = min(depth - 2.4, 13)
        band = Box(_INSET - length / 2, -high / 2, length - 2 * _INSET, high)
        side = high * 0.7
        mark = Box(band.x + 2, -side / 2, side, side)
        room = Box(mark.right + 1, band.y + 0.4, band.width - 2 * (side + 3), high - 0.8)
        style = Style(min(12, high * 1.4), self._on_accent, "display", bold=True, align="centre", leading=1.0)
        names = list(dict.fromkeys([self._studio.game.title, self._deck.title]))
        shapes = [self._accented(rounded(band, min(2, high / 2)))]
        if room.width > 5:
            for box in (mark, mark._replace(x=-mark.right)):
                shapes.append(self._studio.icon(self._icon, box, self._on_accent, self._deck.place))
            shapes += self._words([(" · ".join(names) if rotate % 180 else names[-1], style)], room)
        return Group(shapes, *panel.centre, rotate)

    def glue(self, panel: Box, outline: Outline) -> Shape:
        """Bare paper, which takes glue better than ink does."""
        sideways = panel.height > panel.width
        bare = panel._replace(x=panel.x + 1) if sideways else panel._replace(y=panel.y + 1)
        style = Style(7, self._studio.game.colours["muted"], align="centre", tracking=0.2, upper=True)
        word = Group(
            [self._studio.label(self._studio.game.words("Glue"), 0, 1, style)], *panel.centre, 90 if sideways else 0
        )
        return Group([Rect(bare, WHITE), word], clip=outline)

    @property
    def _on_accent(self) -> str:
        return self._accent if self._studio.low_ink else readable_on(self._accent, self._studio.game.colours["ink"])

    def _accented(self, outline: Outline) -> Shape:
        return Path(outline, None, Stroke(self._accent, 0.3)) if self._studio.low_ink else Path(outline, self._accent)

    def _emblem(self, x: float, y: float, radius: float, sky: Box) -> list[Shape]:
        seed, hub = self._deck.title, radius * HUB * 0.93
        disc = WHITE if self._studio.low_ink else mix(self.ground, self._accent, 0.35)
        shapes = [] if self._studio.low_ink else [stars(seed, sky, mix(self.ground, self._line, 0.6))]
        return [
            *shapes,
            Path(circle(x, y, radius * 0.92), disc),
            sigil(seed, x, y, radius, self._line, disc),
            self._accented(circle(x, y, hub)),
            self._studio.icon(self._icon, Box(x, y, 0, 0).grown(hub * 0.62), self._on_accent, self._deck.place),
        ]

    def _words(
        self, paragraphs: list[tuple[str, Style]], box: Box, valign: VAlign = "middle", least: float = SMALLEST
    ) -> list[Shape]:
        """The paragraphs shrunk into `box`, the first to no less than `least`; or nothing where they cannot fit."""
        kept = [(text, style._replace(size=max(SMALLEST, style.size))) for text, style in paragraphs if text]
        if not kept or min(box.width, box.height) <= 0:
            return []
        found = Report()
        fitted = self._studio.reporting_to(found).fitted(kept, box, self._deck.place, least, valign)
        if fitted.lost:
            return []
        self._studio.report.extend(found)
        return list(fitted.shapes)
