"""A simulation's report, laid out as pages."""

from collections.abc import Callable, Sequence

from pnp.diagnostics import Diagnostic
from pnp.draw.figures import circle
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Path, Rect, Shape, Stroke, line
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Style
from pnp.sim.charts import Inks, bar, chart
from pnp.sim.findings import CODES, assurance, sentence, unsimulated_text
from pnp.sim.hands import Hands
from pnp.sim.results import Simulation
from pnp.sim.sections import Row, Section, details, headline, in_force, sections
from pnp.units import PAPER_SIZES, Size

_MARGIN = 16.0
_ROW = 4.5
_GAP = 5.0
_CHART = 44.0
_WIDEST_CELL = 78.0
_HINTED = ("unfinished", "deadlock", "strong-card", "weak-card", "out-of-reach")
"""The findings whose hints hold facts, and not only advice."""
_KEPT_WHOLE = 12
"""A table of no more rows than this is never split between pages."""


def report_pages(studio: Studio, result: Simulation | Hands, paper: Size) -> list[Page]:
    sheet = ReportSheet(studio, paper, "Simulation report", headline(result), in_force(studio.game))
    if isinstance(result, Simulation):
        sheet.findings(result.diagnostics, assurance(result), result.unsimulated)
    for section in (*sections(studio.game, result), *details(studio.game, result)):
        sheet.section(section)
    return sheet.finished()


class ReportSheet:
    """Sets one thing under another, below a title, and turns the page when it is full."""

    def __init__(self, studio: Studio, paper: Size, kind: str, about: str, changes: str) -> None:
        self._studio, self._inks, self._paper, self._about = studio, Inks.of(studio), paper, about
        # Smaller paper gets the same layout, reduced.
        self._scale = min(1.0, min(paper) / PAPER_SIZES["a4"].width)
        paper = Size(paper.width / self._scale, paper.height / self._scale)
        self._area = Box(_MARGIN, _MARGIN, paper.width - 2 * _MARGIN, paper.height - 2 * _MARGIN - 3)
        self._body = Style(8.5, self._inks.ink)
        self._small = Style(8, self._inks.muted)
        self._y = self._area.y
        self.pages: list[list[Shape]] = [[]]
        self._title(kind, about, changes)

    def _room(self, height: float) -> bool:
        """Turn the page unless `height` fits. True if it was turned."""
        if self._y + height <= self._area.bottom or self._y == self._area.y:
            return False
        self.pages.append([])
        self._y = self._area.y
        return True

    def _paragraph(self, text: str, style: Style, indent: float = 0.0, after: float = 1.2) -> None:
        block = self._studio.block([Span(text[:1500])], self._area.width - indent, style)
        self._room(block.height)
        self.pages[-1] += block.shapes(self._area.x + indent, self._y)
        self._y += block.height + after

    def _title(self, kind: str, *lines: str) -> None:
        area, inks, game = self._area, self._inks, self._studio.game
        if game.icon:
            self.pages[-1].append(self._studio.icon(game.icon, Box(area.x, area.y + 1, 17, 17), inks.accent))
        indent = 21 if game.icon else 0
        self._paragraph(kind, Style(8, inks.accent, bold=True, tracking=0.12, upper=True), indent, 0.4)
        self._paragraph(game.title, Style(22, inks.ink, "display", bold=True), indent, 0.6)
        for text in filter(None, lines):
            self._paragraph(text, Style(10, inks.muted), indent, 0.6)
        self._y += 2.5
        self.pages[-1].append(line(area.x, self._y, area.right, self._y, Stroke(inks.accent, 0.6)))

    def _heading(self, text: str, needs: float) -> None:
        self._y += _GAP
        self._room(needs + 7)
        self._paragraph(text, Style(12, self._inks.accent, "display", bold=True))

    def findings(self, diagnostics: Sequence[Diagnostic], assurance: Sequence[str], unsimulated: Sequence[str]) -> None:
        self._heading("What stands out", 10)
        for found in (found for found in diagnostics if found.code in CODES):
            self._room(14)
            colour = self._studio.colour("red") if found.severity == "warning" else self._inks.muted
            self.pages[-1].append(Path(circle(self._area.x + 1, self._y + 2.1, 0.9), colour))
            self._paragraph(sentence(found), self._body._replace(size=9.5), 4)
            if found.hint and found.code in _HINTED:
                self._paragraph(found.hint, self._small, 4)
        for text in filter(None, [*assurance, unsimulated_text(unsimulated)]):
            self._paragraph(text, self._body._replace(size=9.5))

    def figure(self, title: str, note: str, height: float, draw: Callable[[Box], list[Shape]]) -> None:
        self._heading(title, height + 2 * _ROW)
        self._paragraph(note, self._small)
        self.pages[-1] += draw(Box(self._area.x, self._y, self._area.width, height))
        self._y += height

    def listing(self, title: str, lines: Sequence[str]) -> None:
        self._heading(title, min(len(lines), _KEPT_WHOLE) * _ROW)
        for text in lines:
            self._paragraph(text, self._body, after=0.4)

    def section(self, section: Section) -> None:
        charted = section.chart in ("histogram", "trend")
        rows = 0 if section.chart == "histogram" else len(section.rows) if len(section.rows) <= _KEPT_WHOLE else 4
        self._heading(section.title, (rows + 1 + bool(section.note)) * _ROW + _CHART * charted)
        if section.note:
            self._paragraph(section.note, self._small)
        if charted:
            box = Box(self._area.x, self._y, self._area.width, _CHART)
            self.pages[-1] += chart(self._studio, section, box, self._inks)
            self._y += _CHART + 1
        if len(section.rows[0].cells) == 1:
            for row in section.rows:
                self._paragraph(row.cells[0], self._body)
        elif rows:
            self._table(section)

    def _table(self, section: Section) -> None:
        rows = [Row([self._clipped(cell) for cell in row.cells], row.bar) for row in section.rows]
        columns = zip(*([section.head] if section.head else []), *(row.cells for row in rows), strict=True)
        widths = [max(self._studio.width([Span(cell)], self._body) for cell in column) + 4 for column in columns]
        widths[0] = max(widths[0], 36)
        for index, row in enumerate(rows):
            if (self._room(_ROW) or index == 0) and section.head:
                self._cells(section.head, widths, section, self._small._replace(size=7.5))
                self._y += _ROW
            if index % 2 == 0:
                self.pages[-1].append(Rect(Box(self._area.x, self._y, self._area.width, _ROW), self._inks.tint))
            self._cells(row.cells, widths, section, self._body)
            spare = self._area.width - sum(widths) - 5
            if row.bar and spare > 8 and section.chart != "trend":
                box = Box(self._area.x + sum(widths) + 3, self._y + 0.9, spare, _ROW - 1.8)
                self.pages[-1] += bar(box, row.bar, section.longest, self._inks, signed=section.chart == "signed")
            self._y += _ROW

    def _cells(self, cells: Sequence[str], widths: Sequence[float], section: Section, style: Style) -> None:
        x = self._area.x
        for index, (cell, width) in enumerate(zip(cells, widths, strict=True)):
            right = section.holds_figures(index)
            at, aligned = (x + width - 1, style._replace(align="right")) if right else (x + 1.5, style)
            if cell:
                self.pages[-1].append(self._studio.label([Span(cell)], at, self._y + _ROW - 1.2, aligned))
            x += width

    def _clipped(self, cell: str) -> str:
        text = " ".join(cell[:120].split())
        while self._studio.width([Span(text)], self._body) > _WIDEST_CELL:
            text = text[:-3] + "…"
        return text

    def finished(self) -> list[Page]:
        about = self._about
        style, y = Style(7, self._inks.muted), self._area.bottom + 7
        for number, shapes in enumerate(self.pages, 1):
            shapes.append(self._studio.label([Span(f"{self._studio.game.title}: {about}"[:130])], _MARGIN, y, style))
            page = f"{number} of {len(self.pages)}"
            shapes.append(self._studio.label(page, self._area.right, y, style._replace(align="right")))
        return [Page(self._paper, [Group(shapes, scale=self._scale)]) for shapes in self.pages]
