"""What every part of layout works with: the game, its colours, type, icons and art, and the report."""

from collections import deque
from collections.abc import Callable, Sequence
from copy import copy
from typing import NamedTuple, Self

from pnp.diagnostics import NOWHERE, BadValue, Cause, Place, PnpError, Report, clipped, counted, quoted
from pnp.draw.art import Art, Gallery
from pnp.draw.fonts import Fonts
from pnp.draw.geometry import Box
from pnp.draw.icons import Icons
from pnp.draw.paints import Paint
from pnp.draw.shapes import Face, Group, Rect, Shape, Stroke
from pnp.draw.text.block import Block, set_block
from pnp.draw.text.fit import Fitted, Paragraph, fit, needed
from pnp.draw.text.markup import Span, parse
from pnp.draw.text.style import ALIGNED, SMALLEST, Style, VAlign
from pnp.draw.text.typesetter import Typesetter, too_long
from pnp.model.colour import WHITE, parse_colour
from pnp.model.game import Game
from pnp.units import Size

Words = str | Sequence[Span]

_ALARM = "#d4001a"
_ENDLESS = 1e6


class _Measured(NamedTuple):
    """Paragraphs that were set at full size, with nothing to report."""

    paragraphs: Sequence[tuple[Words, Style]]
    width: float
    words: list[Paragraph]
    blocks: list[Block]


class Studio:
    """Sets text, icons and art for one edition of one game, and reports what will not print as it was meant."""

    def __init__(self, game: Game, report: Report, low_ink: bool = False, safe: float = 3.0) -> None:
        self.game, self.report, self.low_ink = game, report, low_ink
        self.safe = safe
        """How far inside a card's trim its text must stay."""
        self.fonts = Fonts(game, report)
        self.icons = Icons(game.files, report)
        self.gallery = Gallery(game.files)
        self.boards: dict[str, tuple[Face, Report]] = {}
        """Each board that has been drawn at true size, and what that found. The kit and its documents all show it."""
        self._measured = deque[_Measured](maxlen=4)
        """The last few, which every copy of the studio shares. A stack draws its text right after measuring it."""
        self.pause: Callable[[], None] = lambda: None
        """Called before each block of text, and so often in any long layout. It may raise to break that off."""
        self._typesetter = Typesetter(game, self.fonts, self.icons, report, low_ink)

    def reporting_to(self, report: Report) -> Self:
        """The same studio, with its findings kept apart."""
        other = copy(self)
        other.report = report
        return other

    @property
    def language(self) -> str:
        """The one that text is set in: the game's, or where it names none, the one that its lists show."""
        return self._typesetter.language

    @property
    def credits(self) -> list[str]:
        """What licences ask a kit to say, for what has been drawn so far."""
        return self._typesetter.credits

    def colour(self, name: str, place: Place = NOWHERE) -> str:
        try:
            return parse_colour(name, self.game.colours)
        except BadValue as error:
            self.report.extend(error.at(place, "bad-colour").diagnostics)
            return _ALARM

    def icon(self, name: str, box: Box, colour: Paint, place: Place = NOWHERE) -> Shape:
        if name not in self.icons:
            self.report.error(
                "unknown-icon", f'there is no icon "{name}"', place, self.icons.hint(name), Cause("value", name)
            )
        return self.icons.shape(name, box, colour)

    def art(self, name: str, place: Place = NOWHERE) -> Art | None:
        try:
            return self.gallery.get(name, place, self.report)
        except PnpError as error:
            self.report.extend(error.diagnostics)
            return None

    def block(self, text: Words, width: float, style: Style, place: Place = NOWHERE) -> Block:
        """Text wrapped to `width`, as tall as it needs."""
        self.pause()
        block = set_block(self._typesetter.words(text, style, place, self.report), width, style, self.icons)
        if block.broken and (long := too_long(block.broken, place, self.report)):
            block = set_block(self._typesetter.words(text, style, place, self.report, long), width, style, self.icons)
        return block

    def width(self, text: Words, style: Style) -> float:
        return set_block(self._typesetter.words(text, style, NOWHERE, Report()), _ENDLESS, style, self.icons).width

    def label(self, text: Words, x: float, baseline: float, style: Style, place: Place = NOWHERE) -> Shape:
        """Unwrapped text that starts, is centred or ends at `x`, as the style aligns it."""
        block = self.block(text, _ENDLESS, style, place)
        block.measure = block.width
        return Group(block.shapes(x - block.measure * ALIGNED[style.align], baseline - block.baseline))

    def text(
        self,
        text: Words,
        box: Box,
        style: Style,
        place: Place = NOWHERE,
        *,
        min_size: float = SMALLEST,
        valign: VAlign = "top",
    ) -> Shape:
        """Text wrapped and shrunk into `box`."""
        return Group(self.fitted([(text, style)], box, place, min_size, valign).shapes)

    def needed(self, paragraphs: Sequence[tuple[Words, Style]], width: float, share: float, min_size: float) -> Size:
        """The room that paragraphs take within `width`, shrunk to a share of their size. Nothing is reported."""
        found = Report()
        words = [(self._typesetter.words(text, style, NOWHERE, found), style) for text, style in paragraphs]
        size, blocks = needed(words, width, share, min_size, self.icons)
        if share == 1 and not found.drain() and not any(block.broken for block in blocks):
            self._measured.append(_Measured(paragraphs, width, words, blocks))
        return size

    def fitted(
        self, paragraphs: Sequence[tuple[Words, Style]], box: Box, place: Place, min_size: float, valign: VAlign
    ) -> Fitted:
        """Paragraphs shrunk together into `box`. What does not fit is reported, and marked on the page."""
        for measured in self._measured:
            if measured.paragraphs is paragraphs and measured.width == box.width:
                words, blocks = measured.words, measured.blocks
                break
        else:
            words = [(self._typesetter.words(text, style, place, self.report), style) for text, style in paragraphs]
            blocks = None
        min_size = min(min_size, paragraphs[0][1].size)
        fitted = fit(words, box, min_size, valign, self.icons, blocks)
        if fitted.broken:
            message = f"{quoted(fitted.broken[0])} is too long for a line, so it is broken"
            self.report.add("broken-word", message, place, "to choose where, put a soft hyphen (U+00AD) there")
            if long := too_long(fitted.broken, place, self.report):
                words = [
                    (self._typesetter.words(*paragraph, place, self.report, long), paragraph[1])
                    for paragraph in paragraphs
                ]
                fitted = fit(words, box, min_size, valign, self.icons)
        if fitted.lost:
            text = paragraphs[0][0]
            spans = parse(text, self.icons).spans if isinstance(text, str) else text
            start = clipped("".join(span.text for span in spans), 32)
            message = f'"{start}" overflows by {counted(fitted.lost, "line")}, even at {round(min_size, 1):g} pt'
            self.report.warning("overflow", message, place, "shorten it, or give it a larger box or card")
            fitted.shapes.extend(self.alarm(box, "Text cut off"))
        return fitted

    def alarm(self, box: Box, words: str, down: float = 1.0) -> list[Shape]:
        """A mark that nobody can take for part of the design. Its words stand `down` the box, from 0 to 1."""
        style = Style(SMALLEST, WHITE, bold=True, align="centre", upper=True)
        words = self.game.words(words)
        width = self.width(words, style) + 2
        tag = Box(box.right - width, box.y + (box.height - 2.6) * down, width, 2.6)
        label = self.label(words, tag.centre[0], tag.bottom - 0.6, style)
        return [Rect(box, None, Stroke(_ALARM, 0.4)), Rect(tag, _ALARM), label]
