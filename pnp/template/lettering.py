"""The text element."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from pnp.diagnostics import Place, Report, counted
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Path, Shape, Stroke, Text
from pnp.draw.studio import Studio
from pnp.draw.text.outlines import drawn_letters, glyph_outlines
from pnp.draw.text.style import USUAL, Style, Typography
from pnp.model.colour import alpha_of, with_alpha
from pnp.template.effects import Drawn, flat, paint_of
from pnp.template.schema import REMINDER, Props, Ramp, TextOutline
from pnp.units import Size

_USUAL_MIN_SIZE = 6.0
_LIGATURES = (("liga", 1), ("clig", 1), ("calt", 1))
_TIGHT = 0.85
"""The share of its size down to which type shrinks to keep a reminder."""
_MOST_REMINDERS = 12
_SLACK = 0.01

Paragraphs = Sequence[tuple[str, Style]]


def style_of(p: Props, ink: str) -> Style:
    """`ink` is the colour where it names none."""
    return Style(
        p.size, flat(p.colour, ink), p.font, p.bold, p.italic, p.align, p.leading, p.tracking, p.upper, _more(p)
    )


def _more(p: Props) -> Typography:
    switched = p.ligatures or p.underline or p.strike or p.hyphenate or p.curly_quotes
    if not (switched or p.features or p.language or p.direction != "column"):
        return USUAL
    features = _LIGATURES * p.ligatures + p.features
    direction = "auto" if p.direction == "column" or p.direction == "row" else p.direction
    return Typography(features, p.underline, p.strike, p.hyphenate, p.curly_quotes, direction, p.language)


def _with_reminders(paragraphs: Paragraphs, most: int) -> Paragraphs:
    """The paragraphs with no more than the first `most` of their reminders."""
    dropped = [at for at, (text, _) in enumerate(paragraphs) if text[0] == REMINDER][most:]
    return [(text.removeprefix(REMINDER), style) for at, (text, style) in enumerate(paragraphs) if at not in dropped]


def _with_room(studio: Studio, paragraphs: Paragraphs, box: Box, place: Place, min_size: float) -> Paragraphs:
    """The paragraphs with as many reminders as fit without small type."""
    wanted = most = sum(text[0] == REMINDER for text, _ in paragraphs)
    while most:
        needed = studio.needed(_with_reminders(paragraphs, most), box.width, _TIGHT, min_size)
        if needed.height <= box.height + _SLACK and needed.width <= box.width + _SLACK:
            break
        most = min(most - 1, _MOST_REMINDERS)
    if most < wanted:
        message = f"there is no room for {counted(wanted - most, 'reminder')}"
        studio.report.add("dropped-reminder", message, place, "to keep it, shorten the text or the reminder")
    return _with_reminders(paragraphs, most)


def _has_reminders(paragraphs: Paragraphs) -> bool:
    if len(paragraphs) == 1:
        return paragraphs[0][0][0] == REMINDER
    return REMINDER in [text[0] for text, _ in paragraphs]


def text_size(studio: Studio, paragraphs: Paragraphs, own: Props, width: float, share: float) -> Size:
    """What the text needs within `width`, with its type at a share of full size, but not under its `min_size`."""
    if _has_reminders(paragraphs):
        paragraphs = _with_reminders(paragraphs, len(paragraphs) if share >= _TIGHT else 0)
    return studio.needed(paragraphs, width, share, own.min_size or _USUAL_MIN_SIZE) if paragraphs else Size(0, 0)


def draw_text(studio: Studio, paragraphs: Paragraphs, props: Sequence[Props], box: Box, place: Place) -> Drawn:
    """`props` is the element's own, then one for each paragraph that follows it."""
    if not paragraphs:
        return Drawn()
    own = props[0]
    least = own.min_size or _USUAL_MIN_SIZE
    if _has_reminders(paragraphs):
        paragraphs = _with_room(studio, paragraphs, box, place, least)
    if own.optional and studio.reporting_to(Report()).fitted(paragraphs, box, place, least, own.valign).lost:
        return Drawn()
    fitted = studio.fitted(paragraphs, box, place, least, own.valign)
    shapes = fitted.shapes
    if not fitted.lost:  # The mark on text that is cut off keeps its own look.
        edge = [_edge(shapes, own.outline)] if own.outline else None
        for each in props:
            if isinstance(each.colour, Ramp):
                shapes = list(_in_gradient(shapes, each.colour, fitted.ink))
        shapes = edge + shapes if edge else shapes
    return Drawn(shapes, ink=fitted.ink, content=fitted.imprint)


def _edge(shapes: Sequence[Shape], outline: TextOutline) -> Shape:
    """Drawn under the type and not as type, so that a search finds the words once."""
    stroke = Stroke(outline.colour[:7], 2 * outline.width, round=True)
    letters = [drawn_letters(shape, None, stroke) for shape in shapes if isinstance(shape, Text)]
    return Group(letters, opacity=alpha_of(outline.colour))


def _in_gradient(shapes: Sequence[Shape], ramp: Ramp, ink: Box) -> Iterator[Shape]:
    """The runs that were set in the gradient's middle colour become outlines, over clear type that can be searched."""
    for shape in shapes:
        if isinstance(shape, Text) and shape.colour == flat(ramp):
            yield from (
                Path(glyph_outlines(shape), paint_of(ramp, ink)),
                structs.replace(shape, colour=with_alpha(shape.colour, 0)),
            )
        else:
            yield shape
