"""The covers, the title block and the footer."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pnp.components.documents import parts
from pnp.components.documents.look import Palette
from pnp.components.documents.parts import Part, Words
from pnp.components.documents.wording import cell_words
from pnp.components.faces import Blank, FaceLayouts
from pnp.diagnostics import Place, Report
from pnp.draw.geometry import Box
from pnp.draw.shapes import Page, Shape, Stroke, line
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span
from pnp.draw.text.style import SMALLEST, Style
from pnp.model.colour import WHITE, contrast, mix
from pnp.model.document import Document
from pnp.template.misuse import is_bundled
from pnp.template.read import OWN
from pnp.units import Size, parse_length

_TITLE_BLOCK = OWN + "title-block"
_NARROW = 65
"""Millimetres of text across a page the size of a card, where a title block has smaller type."""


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


class Front:
    """A document's covers and title block, which its templates draw."""

    def __init__(self, studio: Studio, palette: Palette, title: Title, table: Document, path: tuple[str, ...]) -> None:
        """`path` is that of the table in game.toml."""
        game = studio.game
        self._studio, self._title, self._table = studio, title, table
        self._place = partial(game.origin.place, *path)
        self._layouts = FaceLayouts(studio, path)
        border, highlight = game.colours["border"], game.colours["highlight"]
        ground = border if contrast(border, WHITE) >= 7 else palette.accent
        fine = highlight if contrast(highlight, ground) >= 4.5 else mix(WHITE, ground, 0.15)
        colours = (ground, fine, WHITE, mix(WHITE, ground, 0.12))
        if studio.low_ink:
            colours = (WHITE, palette.accent, palette.ink, palette.muted)
        self._offered: dict[str, object] = {
            **{name: _as_markup(words) for name, words in title._asdict().items()},
            **dict(zip(("ground", "fine", "strong", "soft"), colours, strict=True)),
            "icon": game.icon if game.icon and game.icon in studio.icons else "",
        }

    def covers(self, size: Size) -> tuple[list[Page], list[Page]]:
        """The front cover and the back cover, each as one page or none."""
        front, back = ([self._cover(key, size)] if getattr(self._table, key) else [] for key in ("cover", "back_cover"))
        return front, back

    def _cover(self, key: str, size: Size) -> Page:
        name, place = getattr(self._table, key), self._place(key)
        return Page(size, self._layouts.face(name, key, Blank(size), self._table.vars, self._offered, place).shapes)

    def title_block(self, box: Box, grand: bool, rtl: bool = False) -> tuple[list[Shape], float]:
        """The block at the top of `box`, and its height. It lies inside the margins, where any printer reaches."""
        table = self._table
        if table.title_block is False or (table.title_block is None and table.cover):
            return [], 0.0
        name = table.title_block if isinstance(table.title_block, str) else _TITLE_BLOCK
        template = self._layouts.read(name, "title_block")
        measures, height = self._measured(box, grand)
        measures["rtl"] = rtl
        if table.title_height is not None:
            height = parse_length(table.title_height)
        elif template.designed_for:
            height = box.width * template.designed_for.height / template.designed_for.width
        if height > box.height / 2:
            place = self._title.title.place if table.title_height is None else self._place("title_height")
            hint = "shorten its words, or give it a smaller title_height"
            self._studio.report.error("overflow", "the title block takes over half the page", place, hint)
        layouts = self._layouts
        if not (table.vars or table.title_height) and all(is_bundled(each.place) for each in template.elements):
            # Measuring has told the faults of these words, at the line where they are written.
            layouts = FaceLayouts(self._studio.reporting_to(Report()), ("documents", ""))
        blank, place = Blank(Size(box.width, height)), self._place("title_block")
        face = layouts.face(name, "title_block", blank, table.vars, self._offered | measures, place)
        return [face.placed(box.x, box.y, bleed=0.5)], height

    def _measured(self, box: Box, grand: bool) -> tuple[dict[str, object], float]:
        """Sizes at which the title's parts each keep to a line, and the height that holds them."""
        least, inset, gap = (40.0, 8.0, 1.2) if grand else (21.0, 5.5, 0.3)
        least = min(least, box.height / 5)
        sizes = (8.0, 32.0, 11.5) if grand else (7.0, 19.0, 9.0)
        if box.width < _NARROW:
            least, inset, sizes = min(least, 9.0), 3.5, (SMALLEST, 12.0, 7.0)
        inset = min(inset, box.width / 11)
        width = box.width - inset - least * 1.1
        styles = (
            Style(size=sizes[0], colour=WHITE, font="display", bold=True, upper=True, tracking=0.14),
            Style(size=sizes[1], colour=WHITE, font="display", bold=True, leading=1.12),
            Style(size=sizes[2], colour=WHITE),
        )
        measures: dict[str, object] = {"inset": inset, "gap": gap, "emblem": least, "measure": width}
        blocks = []
        for (name, words), style in zip(self._title._asdict().items(), styles, strict=True):
            block = self._studio.block(words.spans, width, style, words.place)
            while block.height > 0.5 * style.size and style.size > 12:
                style = style._replace(size=style.size * 0.9)
                block = self._studio.block(words.spans, width, style, words.place)
            measures[f"{name}_size"] = style.size
            blocks += [block] if words.spans else []
        measures["text_width"] = max((block.width for block in blocks), default=0.0)
        return measures, max(least, sum(block.height + gap for block in blocks) - gap + inset)

    def check_variables(self) -> None:
        self._layouts.check_variables({*self._table.vars})


def _as_markup(words: Words) -> str:
    """As a cell would have them."""

    def marked(span: Span) -> str:
        text = f":{span.text}:" if span.icon else span.text
        for tag, on in zip("bius", (span.bold, span.italic, span.underline, span.strike), strict=True):
            text = f"<{tag}>{text}</{tag}>" if on else text
        return f"<colour={span.colour}>{text}</colour>" if span.colour else text

    return "".join(map(marked, words.spans))


def footer(studio: Studio, palette: Palette, kind: str, page: str, box: Box, place: Place) -> list[Shape]:
    """A rule under `box`, with the document's name and the page's number."""
    style, y = Style(size=7.5, colour=palette.muted), box.bottom + 3.5
    name = studio.game.title
    if version := studio.game.version:
        kind += "  ·  " + studio.game.words("Version {version}", version=version)
    room = box.width - studio.width(page, style) - 5
    if (share := (room - studio.width(f"  ·  {kind}", style)) / max(1.0, studio.width(name, style))) < 1:
        name = name[: max(0, int(len(name) * share * 0.9))].rstrip() + "…" if share > 0.3 or box.width > 80 else ""
    text = f"{name}  ·  {kind}" if name else kind if studio.width(kind, style) <= room else ""
    return [
        line(box.x, y, box.right, y, Stroke(palette.hairline, 0.2)),
        studio.label(text, box.x, y + 3.8, style, place),
        studio.label(page, box.right, y + 3.8, style._replace(align="right", bold=True, colour=palette.accent), place),
    ]
