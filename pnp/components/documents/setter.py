"""Sets a document's parts at one size of type, as bands of slices."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pnp.components.documents import parts
from pnp.components.documents.flow import ColumnSection, Panel, Slice, height_of, welded
from pnp.components.documents.look import LEADING, Look
from pnp.components.documents.numbered import anatomy_face, setup_face
from pnp.components.documents.parts import Part, Words
from pnp.components.documents.pictures import component_slices, image_face, picture_slices, stack
from pnp.components.documents.ruled import ruled_slices
from pnp.components.documents.tables import Needs, column_needs, cramped, table_slices
from pnp.components.documents.wording import lines_of, prose_words, well_ended
from pnp.diagnostics import Place
from pnp.draw.figures import circle, polygon, rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Path, Rect, Shape, Stroke, line
from pnp.draw.text.markup import Span
from pnp.model.catalogue import phrase
from pnp.model.colour import WHITE, darkened, mix
from pnp.units import POINT, Size

GUTTER = 7.0

# Each call-out's label, icon and theme colour.
_CALLOUTS = {
    "example": (phrase("Example"), "lightbulb-on", "accent"),
    "note": (phrase("Note"), "information", "muted"),
    "warning": (phrase("Take care"), "alert", "red"),
    "ruling": (phrase("Ruling"), "scale-balance", "gold"),
}
_LEAST_COLUMN = 55.0
"""Narrow paper gets fewer columns than the document asks for."""
_NARROWEST = 25.0
"""Nested parts are indented no further once they are this narrow."""


@dataclass
class Measured:
    """What is the same at every size of type, kept from one trial to the next."""

    needs: dict[parts.TextTable, Needs] = field(default_factory=dict)
    diagrams: dict[tuple[str, float, float], Face] = field(default_factory=dict)


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns


def _kept(slices: Sequence[Slice], last: bool = False) -> None:
    for part in slices if last else slices[:-1]:
        part.keep = True


def _moved(draw: Callable[[], Iterable[Shape]], by: float) -> list[Shape]:
    return [Group(list(draw()), by)]


def _indented(slices: Sequence[Slice], by: float, rtl: bool = False) -> list[Slice]:
    """With `rtl` the room is left at the right."""
    shift = 0.0 if rtl else by

    def narrowed(panel: Panel) -> Panel:
        return Panel(lambda box: panel.draw(box._replace(x=box.x + shift, width=box.width - by)), panel.padding)

    panels = {panel: narrowed(panel) for panel in {part.panel for part in slices} if panel}
    return [
        replace(
            part,
            draw=partial(_moved, part.draw, shift),
            stretch=None,
            panel=part.panel and panels[part.panel],
            header=_indented(part.header, by, rtl),
        )
        for part in slices
    ]


def _adorned(part: Slice, *shapes: Callable[[], Shape]) -> None:
    draw = part.draw
    part.draw = lambda: [*draw(), *(shape() for shape in shapes)]


class Setter:
    def __init__(self, look: Look, measured: Measured) -> None:
        self.look, self.measured = look, measured
        self.studio, self.palette, self.em = look.studio, look.palette, look.em

    def bands(self, document: Sequence[Part], width: float) -> list[ColumnSection]:
        most = max(1, int(width / _LEAST_COLUMN))
        runs: list[tuple[ColumnSection, list[Part]]] = [(ColumnSection(min(2, most)), [])]
        for part in document:
            band, run = runs[-1]
            if isinstance(part, parts.Placed) and isinstance(part.figure, parts.Turn):
                columns = part.figure.columns
                runs.append(
                    (
                        ColumnSection(
                            min(columns or band.columns, most), new_page=not columns or (band.new_page and not run)
                        ),
                        [],
                    )
                )
            elif band.columns > 1 and self._spans(part, width, band.columns):
                runs += [(ColumnSection(1), [*_taken_heading(run), part]), (ColumnSection(band.columns), [])]
                runs[-2][0].new_page = band.new_page and not run
            else:
                run.append(part)
        for band, run in runs:
            band.slices = self.run(run, column_width(width, band.columns))
        return [band for band, _ in runs if band.slices]

    def _needs(self, table: parts.TextTable) -> Needs:
        if table not in self.measured.needs:
            self.measured.needs[table] = column_needs(self.look, table)
        return self.measured.needs[table]

    def _spans(self, part: Part, width: float, columns: int) -> bool:
        if isinstance(part, parts.TextTable):
            return cramped(self.look, self._needs(part), column_width(width, columns))
        return isinstance(part, parts.Placed) and isinstance(part.figure, parts.Ruled)

    def run(self, run: Sequence[Part], width: float, depth: int = 0) -> list[Slice]:
        """Parts one under another. The space between two is the more that either asks for."""
        slices: list[Slice] = []
        previous: Part | None = None
        start = 0
        for part in run:
            if not (made := self.part(part, width, depth)):
                continue
            space = max(_space(part), _space(previous) if not isinstance(previous, parts.Heading) else 0)
            if isinstance(previous, parts.Heading):
                space = 0.55 if previous.level <= 2 else 0.45 if space > 0.6 else 0.2
            elif depth and space < 0.6:
                space = 0.3
            if isinstance(previous, parts.Paragraph) and _introduces(previous, part):
                _kept(slices[start:] if len(slices) - start <= 6 else slices[-1:], last=True)
            made[0].opens, made[0].floats = not depth, made[0].floats and not depth
            made[0].gap = space * self.em
            made[0].give = made[0].gap * (0.2 if isinstance(previous, parts.Heading) else 0.9)
            previous, start = part, len(slices)
            slices += made
        if slices:
            slices[-1].keep = False
        return slices

    def part(self, part: Part, width: float, depth: int) -> list[Slice]:
        match part:
            case parts.Heading():
                return self.heading(part, width)
            case parts.Paragraph(words):
                return lines_of(self.studio, well_ended(words), width, self.look.style())
            case parts.ItemList():
                return self.items(part, width, depth)
            case parts.TextTable():
                return table_slices(self.look, part, self._needs(part), width)
            case parts.Callout():
                return self.callout(part, width, depth)
            case parts.CodeBlock(words):
                style = self.look.style(0.92)
                return self.panel(self.palette.muted, width, lambda inner: lines_of(self.studio, words, inner, style))
            case parts.ImageFile(name, caption):
                if face := image_face(self.look, name, width, caption.place):
                    return picture_slices(self.look, [face], caption, width, self.look.tallest)
                missing = self.studio.game.words("Missing image: {name}.", name=name)
                gap = Words((Span(missing + " ", bold=True), *caption.spans), caption.place)
                return self.panel("#c00000", width, lambda inner: lines_of(self.studio, gap, inner, self.look.style()))
            case parts.Placed(figure, place):
                return self.figure(figure, width, place)
        return [Slice(0.3, lambda: [line(0, 0.15, width, 0.15, Stroke(self.palette.hairline, 0.3))])]

    def heading(self, heading: parts.Heading, width: float) -> list[Slice]:
        if heading.level > 2:
            style = self.look.style(1.08 if heading.level == 3 else 1.0, self.palette.accent)
            slices = lines_of(self.studio, heading.words, width, style._replace(bold=True, italic=heading.level > 3))
        else:
            style = self.look.display(1.3 if heading.level == 2 else 1.7, self.palette.accent)
            slices = lines_of(self.studio, heading.words, width, style)
            thin, thick = Stroke(self.palette.hairline, 0.25), Stroke(self.palette.accent, 0.6)
            x = self.look.left(0, 3 * self.em, width)
            rules = [line(0, 0.6, width, 0.6, thin), line(x, 0.6, x + 3 * self.em, 0.6, thick)]
            slices.append(Slice(0.9, lambda: rules))
        _kept(slices, last=True)
        return slices

    def items(self, items: parts.ItemList, width: float, depth: int) -> list[Slice]:
        last = (items.start or 0) + len(items.items) - 1
        ems = 1.15 if items.start is None else 1.85 + 0.5 * max(0, len(str(last)) - 2)
        indent = ems * self.em if width > _NARROWEST else 0.0
        slices: list[Slice] = []
        for index, item in enumerate(items.items):
            made = _indented(self.run(item, width - indent, depth + 1), indent, self.look.rtl)
            made = made or [Slice(LEADING * self.em, list)]
            number = None if items.start is None else items.start + index
            _adorned(made[0], partial(self._marker, number, depth, width, items.place))
            made[0].gap = made[0].give = (0.22 if number is None else 0.36) * self.em
            if len(made) <= 4:
                # An item of one line does not open or close a list alone in its column.
                _kept(made, last=len(made) == 1 and index == 0 < len(items.items) - 1)
            if len(made) == 1 and index == len(items.items) - 1 > 0:
                slices[-1].keep = True
            slices += made
        return slices

    def _marker(self, number: int | None, depth: int, width: float, place: Place) -> Shape:
        em, accent = self.em, self.palette.accent
        y = LEADING * em / 2
        if number is None:
            x, reach = self.look.left(0.36 * em, 0, width), 0.22 * em
            diamond = polygon([(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)])
            return Path(diamond, None, Stroke(accent, 0.2)) if depth else Path(diamond, accent)
        solid = bool(self.palette.tint) and not depth and number < 100
        style = self.look.style(0.84, WHITE if solid else accent)._replace(bold=True, align="centre")
        x = self.look.left(0.66 * em, 0, width)
        label = self.studio.label(str(number), x, y + 0.34 * style.size * POINT, style, place)
        disc = Path(circle(x, y, 0.62 * em), accent if solid else None, Stroke(accent, 0.2))
        return Group([disc, label]) if number < 100 else label

    def panel(
        self, colour: str, width: float, content: Callable[[float], list[Slice]], tint: str | None = None
    ) -> list[Slice]:
        """`content`, set to the width that it is given, on a tint with a bar down the side at which lines start."""
        filled = self.palette.tint is not None

        def draw(box: Box) -> Iterator[Shape]:
            outline = rounded(box, 1.4)
            thick = 0.9 if filled else 0.5
            bar = Rect(box._replace(x=box.x + self.look.left(0, thick, box.width), width=thick), colour)
            yield (
                Path(outline, tint or mix(colour, WHITE, 0.92)) if filled else Path(outline, None, Stroke(colour, 0.18))
            )
            yield Group([bar], clip=outline)

        left, right = (1.05 * self.em, 0.7 * self.em) if width > _NARROWEST else (0.0, 0.0)
        panel = Panel(draw, 0.6 * self.em)
        slices = _indented(content(width - left - right), right if self.look.rtl else left)
        for part in slices:
            part.panel, part.give = panel, part.give / 2
            part.header = [replace(above, panel=panel) for above in part.header]
        if height_of(slices) < 0.3 * self.look.tallest:
            _kept(slices)
        return slices

    def callout(self, callout: parts.Callout, width: float, depth: int) -> list[Slice]:
        label, icon, named = _CALLOUTS.get(callout.kind, ("", "", "muted"))
        colour = darkened(self.studio.game.colours[named], 6)

        def content(inner: float) -> list[Slice]:
            body = self.run(callout.parts, inner, depth + 1)
            if not label:
                return body
            title, words = callout.title, self.studio.game.words
            spans = (Span(words("{label}:", label=label) + " " if title.spans else words(label)), *title.spans)
            style, side = self.look.display(0.92, colour), 1.1 * self.em
            lines = lines_of(self.studio, title._replace(spans=spans), inner - 1.3 * side, style)
            lines, box = _indented(lines, 1.3 * side, self.look.rtl), Box(self.look.left(0, side, inner), 0, side, side)
            _adorned(lines[0], lambda: self.studio.icon(icon, box, colour, title.place))
            _kept(lines, last=bool(body))
            for first in body[:1]:
                first.gap, first.give = 0.3 * self.em, 0.0
            return lines + body

        return self.panel(colour, width, content, self.palette.tint if callout.kind == "ruling" else None)

    def figure(self, figure: parts.Figure, width: float, place: Place) -> list[Slice]:
        game = self.studio.game
        match figure:
            case parts.Illustration(faces, caption, height, stacked) if faces:
                faces = [stack(self.look, faces)] if stacked else faces
                words = prose_words(self.studio, caption, place)
                return picture_slices(self.look, faces, words, width, height * self.look.zoom)
            case parts.Diagram(board, caption, height):
                face = self._diagram(board, width, min(height, self.look.tallest))
                words = prose_words(self.studio, caption, place)
                return picture_slices(self.look, [face], words, width, face.size.height)
            case parts.Anatomy():
                room = Size(width, min(figure.height * self.look.zoom, self.look.tallest))
                face = anatomy_face(self.look, figure, room, place)
                return self._keyed(face, figure.caption, figure.texts, width, place)
            case parts.SetupPicture(things, caption, height):
                face = setup_face(self.look, things, Size(width, min(height, self.look.tallest)), place)
                return self._keyed(face, caption, [thing.label for thing in things if thing.label], width, place)
            case parts.Ruled():
                return ruled_slices(self.look, figure, width, place)
            case parts.ComponentList(components):
                tiles = component_slices(self.look, components, width, place)
                also = game.words("**You also need** {needs}.", needs=game.words.listed(game.needs))
                needs = [also] if game.needs else []
                return tiles + self._small(needs, width, 1.0, self.palette.ink, game.origin.place("needs"))
            case parts.Rulings() if game.rulings:
                return self.panel(darkened(game.colours["gold"], 6), width, self._rulings, self.palette.tint)
            case parts.Credits() if game.credits or game.notice or self.studio.credits:
                texts = [" ".join(game.credits), *self.studio.credits, game.notice]
                rule = self.part(parts.Rule(), width, 0)
                slices = rule + self._small(texts, width, 0.82, self.palette.muted, game.origin.place("credits"))
                _kept(slices)
                return slices
            case parts.Keywords():
                return self._small(game.keywords.entries(game.words), width, 1.0, self.palette.ink, place)
            case parts.Turn():
                message = "columns and page_break cannot stand inside a list or a call-out"
                self.studio.report.error("bad-markdown", message, place, "put a blank line before it, and no indent")
        return []

    def _keyed(self, face: Face, caption: str, texts: Sequence[str], width: float, place: Place) -> list[Slice]:
        """A picture with numbers on it, over what each stands for. It never floats away from the text before it."""
        picture = picture_slices(self.look, [face], prose_words(self.studio, caption, place), width, face.size.height)
        entries = [[parts.Paragraph(prose_words(self.studio, text or " ", place))] for text in texts]
        key = self.items(parts.ItemList(entries, 1, place), width, 0)
        for first in key[:1]:
            first.gap = 0.7 * self.em
        if height_of([*picture, *key]) <= self.look.tallest:
            return [welded([*picture, *key])]
        return [*(replace(part, floats=False, keep=True) for part in picture), *key]

    def _diagram(self, board: str, width: float, height: float) -> Face:
        from pnp.components.boards import board_diagram

        key = board, width, height
        if key not in self.measured.diagrams:
            self.measured.diagrams[key] = replace(board_diagram(self.studio, *key), edge=None)
        return self.measured.diagrams[key]

    def _small(self, texts: Sequence[str], width: float, share: float, colour: str, place: Place) -> list[Slice]:
        slices: list[Slice] = []
        for text in filter(None, texts):
            lines = lines_of(self.studio, prose_words(self.studio, text, place), width, self.look.style(share, colour))
            for first in lines[:1]:
                first.gap = 0.55 * share * self.em
            slices += lines
        return slices

    def _rulings(self, width: float) -> list[Slice]:
        game = self.studio.game
        slices: list[Slice] = []
        for index, ruling in enumerate(game.rulings):
            place = game.origin.place("rulings", index)
            title = ruling.title if ruling.title.endswith((".", "?", "!", ":")) else ruling.title + "."
            lead = (span._replace(bold=True) for span in prose_words(self.studio, title + " ", place).spans)
            words = Words((*lead, *prose_words(self.studio, ruling.text.strip(), place).spans), place)
            lines = lines_of(self.studio, well_ended(words), width, self.look.style(0.95))
            lines[0].gap = lines[0].give = 0.4 * self.em
            slices += lines
        return slices


def _introduces(paragraph: parts.Paragraph, part: Part) -> bool:
    """Whether a paragraph is only a lead into `part`, and so belongs in the same column."""
    text = paragraph.words.plain
    led = isinstance(part, parts.Placed) and isinstance(part.figure, parts.Rulings | parts.SetupPicture | parts.Anatomy)
    longest = 260 if led or isinstance(part, parts.TextTable) else 100 if isinstance(part, parts.ItemList) else 0
    return text.endswith(":") or len(text) < longest


def _space(part: Part | None) -> float:
    """Ems round a part."""
    if isinstance(part, parts.Heading):
        return 1.35 if part.level <= 2 else 0.9
    return 0.5 if isinstance(part, parts.Paragraph | parts.ItemList | None) else 0.85


def _taken_heading(run: list[Part]) -> list[Part]:
    """Removes and gives the headings that end `run`, with one paragraph after them, to go with a wide table."""
    start = len(run) - (bool(run) and isinstance(run[-1], parts.Paragraph))
    end = start
    while start and isinstance(run[start - 1], parts.Heading):
        start -= 1
    taken = run[start:] if start < end else []
    del run[len(run) - len(taken) :]
    return taken
