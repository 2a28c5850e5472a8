"""The title block and the footer."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.components.documents import parts
from pnp.components.documents.look import Palette
from pnp.components.documents.parts import Part, Words
from pnp.components.documents.wording import cell_words
from pnp.diagnostics import Place
from pnp.draw.figures import circle, rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Path, Shape, Stroke, line
from pnp.draw.sigil import sigil, stars
from pnp.draw.studio import Studio
from pnp.draw.text.style import Style
from pnp.model.colour import WHITE, contrast, mix


class Title(NamedTuple):
    kicker: Words
    title: Words
    subtitle: Words


def take_title(studio: Studio, document: Sequence[Part], kind: str, place: Place) -> tuple[Title, Sequence[Part]]:
    """The title block's words, and the rest of the document. `kind` says what it is: "Rulebook"."""
    game = studio.game
    title, subtitle = cell_words(studio, game.title, place), Words((), place)
    own = title.plain
    if document and isinstance(first := document[0], parts.Heading) and first.level == 1:
        title, document = first.words, document[1:]
        second = document[0] if document else None
        if isinstance(second, parts.Paragraph) and all(span.italic for span in second.words.spans if span.text.strip()):
            subtitle, document = second.words, document[1:]
    facts = [game.words(kind) if own in title.plain else game.title]
    if game.players and kind == "Rulebook":
        facts.append(game.for_players)
    facts += [game.words("{name} variant", name=variant) for variant in game.request.variants]
    return Title(cell_words(studio, "  ·  ".join(facts), place), title, subtitle), document


def title_block(studio: Studio, palette: Palette, title: Title, box: Box, grand: bool) -> tuple[Shape, float]:
    """The block at the top of `box`, and its height. It lies inside the margins, where any printer reaches."""
    colours, place = studio.game.colours, title.title.place
    ground = colours["border"] if contrast(colours["border"], WHITE) >= 7 else palette.accent
    fine = colours["highlight"] if contrast(colours["highlight"], ground) >= 4.5 else mix(WHITE, ground, 0.15)
    strong, soft = WHITE, mix(WHITE, ground, 0.12)
    if studio.low_ink:
        ground, fine, strong, soft = WHITE, palette.accent, palette.ink, palette.muted
    least, inset = (40.0, 8.0) if grand else (21.0, 5.5)
    least = min(least, box.height / 5)
    width = box.width - inset - least * 1.1
    styles = (
        Style(size=8 if grand else 7, colour=fine, font="display", bold=True, upper=True, tracking=0.14),
        Style(size=32 if grand else 19, colour=strong, font="display", bold=True, leading=1.12),
        Style(size=11.5 if grand else 9, colour=soft),
    )
    blocks = []
    for words, style in zip(title, styles, strict=True):
        block = studio.block(words.spans, width, style, words.place)
        while block.height > 0.5 * style.size and style.size > 12:
            style = style._replace(size=style.size * 0.9)
            block = studio.block(words.spans, width, style, words.place)
        blocks += [block] if words.spans else []
    space = 1.2 if grand else 0.3
    text = sum(block.height + space for block in blocks) - space
    frame = box._replace(height=max(least, text + inset))
    if frame.height > box.height / 2:
        studio.report.error("overflow", "the title block takes over half the page", place, "shorten its words")
    outline = rounded(frame, 3.0)
    x, y, radius = frame.right - least * 0.58, frame.centre[1], least * 0.4
    shapes: list[Shape] = [Path(outline, None, Stroke(fine, 0.4)) if studio.low_ink else Path(outline, ground)]
    if not studio.low_ink:
        clear = inset + max((block.width for block in blocks), default=0.0) + 3
        sky = Box(frame.x + clear, frame.y, frame.width - clear, frame.height)
        shapes.append(Group([stars(studio.game.id, sky, mix(fine, ground, 0.45))], clip=outline))
    shapes.append(sigil(studio.game.title, x, y, radius, fine, ground))
    if icon := studio.game.icon:
        shapes.append(Path(circle(x, y, radius * 0.5), ground if studio.low_ink else fine))
        where = studio.game.origin.place("icon")
        shapes.append(
            studio.icon(icon, Box(x, y, 0, 0).grown(radius * 0.34), fine if studio.low_ink else ground, where)
        )
    top = frame.y + (frame.height - text) / 2
    for block in blocks:
        shapes += block.shapes(frame.x + inset, top)
        top += block.height + space
    return Group(shapes), frame.height


def footer(studio: Studio, palette: Palette, kind: str, page: str, box: Box, place: Place) -> list[Shape]:
    """A rule under `box`, with the document's name and the page's number."""
    style, y = Style(size=7.5, colour=palette.muted), box.bottom + 3.5
    name = studio.game.title
    if (share := (box.width - 50) / max(1.0, studio.width(name, style))) < 1:
        name = name[: int(len(name) * share * 0.9)].rstrip() + "…"
    return [
        line(box.x, y, box.right, y, Stroke(palette.hairline, 0.2)),
        studio.label(f"{name}  ·  {kind}", box.x, y + 3.8, style, place),
        studio.label(page, box.right, y + 3.8, style._replace(align="right", bold=True, colour=palette.accent), place),
    ]
