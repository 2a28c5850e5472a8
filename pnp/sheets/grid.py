"""Where the cards of one size lie on a sheet, and where their backs must lie to end up behind them."""

from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from pnp.diagnostics import NOWHERE, Place, fault
from pnp.draw.geometry import Box
from pnp.model.catalogue import phrase
from pnp.sheets.cutting import Cutter, least_margins
from pnp.sheets.furniture import MARGIN
from pnp.units import PAPER_SIZES, Size

Layout = Literal["duplex", "fold", "fronts"]
BoardMode = Literal["tiled", "whole", "fit"]
Flip = Literal["long", "short"]
EDGES = {"long": phrase("long edge"), "short": phrase("short edge")}
Marks = Literal["ticks", "crosses", "guides", "none"]

BLOCK_BLEED = 2.5
"""The bleed round a block of butted cards."""
_TIGHT_BLEED = 1.5
"""The same in a margin so narrow that the marks would otherwise lie wholly where printers cannot reach."""
_TIGHT_MARGIN = 8.5
_FOLD_CLEARANCE = 5
"""From the fold to the bleed."""
_UNREACHED = 4.6
"""The unprintable edge of a typical laser printer, and the gap before a tick."""
_SLACK = 1e-6


@dataclass(frozen=True)
class Setup:
    """How cards go on paper."""

    paper: Size = PAPER_SIZES["a4"]
    layout: Layout = "duplex"
    flip: Flip = "long"
    bleed: float = 0.0
    """Round each card; with none, cards are butted."""
    marks: Marks = "ticks"
    back_offset: tuple[float, float] = (0.0, 0.0)
    """Right and up, as seen on the back page."""
    cutter: Cutter | None = None


class SheetGrid(NamedTuple):
    page: Size
    card: Size
    columns: int
    rows: int
    bleed: float
    turned: bool
    """True where the sheet turns over top to bottom, so that backs swap rows and lie upside down."""
    gutter: float = 0.0
    """Between the fronts and the backs of a sheet that is folded; 0 for any other."""

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def block(self) -> Size:
        """Round the trims of the fronts."""
        gap = 2 * self.bleed
        return Size(self.columns * (self.card.width + gap) - gap, self.rows * (self.card.height + gap) - gap)

    @property
    def extent(self) -> Box:
        """Round every trim on the page, always centred."""
        width, height = self.block
        if self.gutter:
            width, height = (width, 2 * height + self.gutter) if self.turned else (2 * width + self.gutter, height)
        return Box((self.page.width - width) / 2, (self.page.height - height) / 2, width, height)

    @property
    def reach(self) -> tuple[float, float]:
        """How far the bleed runs past the outermost trims, across and down."""
        across, down = (_TIGHT_BLEED if room < _TIGHT_MARGIN else BLOCK_BLEED for room in self.extent[:2])
        return self.bleed or across, self.bleed or down

    @property
    def bare(self) -> tuple[float, float]:
        """The paper left beyond the bleed, at each side and at the top and bottom."""
        return self.extent.x - self.reach[0], self.extent.y - self.reach[1]

    @property
    def cramped(self) -> bool:
        """Whether the ticks in one pair of margins lie wholly where common printers cannot reach."""
        return min(self.bare) < _UNREACHED

    def slots(self, back: bool = False) -> list[Box]:
        """The trim boxes of the fronts or of the backs, in reading order."""
        extent, block = self.extent, self.block
        x, y = (extent.right - block.width, extent.bottom - block.height) if back else extent[:2]
        across, down = (side + 2 * self.bleed for side in self.card)
        return [Box(x + c * across, y + r * down, *self.card) for r in range(self.rows) for c in range(self.columns)]

    def behind(self, slot: int) -> int:
        """The slot among the backs that lies behind a slot among the fronts, and the other way round."""
        row, column = divmod(slot, self.columns)
        if self.turned:
            return (self.rows - 1 - row) * self.columns + column
        return row * self.columns + self.columns - 1 - column


def turns_over_top(page: Size, flip: Flip) -> bool:
    """Whether the page's top is the edge that the sheet flips on, so that its back page is upside down."""
    return (page.width <= page.height) == (flip == "short")


def plan_grid(card: Size, setup: Setup, place: Place = NOWHERE) -> SheetGrid:
    """The grid that holds the most cards at true size, turning the page only to gain a card or room for marks."""
    best = _best(card, setup.paper, setup)
    if not best.capacity:
        ways = [f"--paper {name}" for name, paper in PAPER_SIZES.items() if _best(card, paper, setup).capacity][:1]
        ways += ["--layout duplex"] if setup.layout == "fold" else []
        what = f"a {card} card" + (" and its back, side by side," if setup.layout == "fold" else "")
        inside = "registration marks" if setup.cutter == "silhouette" else f"{MARGIN} mm margins"
        raise fault(
            "does-not-fit",
            f"{what} cannot fit inside the {inside} of {setup.paper} paper, and cards are never scaled",
            place,
            f"use {' or '.join(ways) or 'a larger --paper WIDTHxHEIGHT'}, or a smaller card size",
        )
    return best


def _best(card: Size, paper: Size, setup: Setup) -> SheetGrid:
    grids = []
    for page, margins in product((paper, paper.turned()), least_margins(setup.cutter, setup.bleed)):
        width, height = page.width - 2 * margins[0], page.height - 2 * margins[1]
        if setup.layout == "fold":
            gutter = 2 * (_FOLD_CLEARANCE + (setup.bleed or BLOCK_BLEED))
            rooms = [(width, (height - gutter) / 2, True, gutter), ((width - gutter) / 2, height, False, gutter)]
        else:
            rooms = [(width, height, turns_over_top(page, setup.flip), 0.0)]
        for across, down, turned, gutter in rooms:
            columns, rows = _fitting(card.width, across, setup.bleed), _fitting(card.height, down, setup.bleed)
            grids.append(SheetGrid(page, card, columns, rows, setup.bleed, turned, gutter))
    return max(grids, key=lambda grid: (grid.capacity, not grid.cramped))


def _fitting(side: float, room: float, bleed: float) -> int:
    return max(0, int((room + 2 * bleed + _SLACK) // (side + 2 * bleed)))
