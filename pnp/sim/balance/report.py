"""A balance run's report, laid out as pages."""

import math
from collections.abc import Sequence
from functools import partial

from pnp.draw.figures import circle, polygon, polyline
from pnp.draw.geometry import Box
from pnp.draw.shapes import Page, Path, Shape, Stroke, line
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Style
from pnp.model.colour import WHITE, mix
from pnp.sim.balance.results import Balance
from pnp.sim.balance.sections import assurance, headline, sections
from pnp.sim.balance.strength import CardStrength
from pnp.sim.charts import Inks, round_step
from pnp.sim.report import ReportSheet
from pnp.sim.sections import in_force
from pnp.units import Size

_HEIGHT = 78.0
_TITLE = "Strength against cost"
_NOTE = (
    "Points of winning chance gained by one copy, in place of a middling card of any cost. The line is what a usual"
    " card gives at each cost, so a card's strength is its height above the line. Diamonds are outliers."
)


def report_pages(studio: Studio, result: Balance, paper: Size) -> list[Page]:
    sheet = ReportSheet(studio, paper, "Balance report", headline(result), in_force(studio.game))
    sheet.findings(result.diagnostics, assurance(result), result.unsimulated)
    for deck in studio.game.lists.values():
        cards = [card for card in result.cards if card.deck == deck.id and card.cost is not None]
        if len({card.cost for card in cards}) > 1 and len(cards) > 2:
            sheet.figure(f"{_TITLE}: {deck.title}", _NOTE, _HEIGHT, partial(_scatter, studio, cards))
    for section in sections(result, full=True):
        sheet.section(section)
    if result.adjustment and result.adjustment.variant:
        sheet.listing("To paste into game.toml", result.adjustment.variant.splitlines())
    return sheet.finished()


def _scatter(studio: Studio, cards: Sequence[CardStrength], box: Box) -> list[Shape]:
    inks, plot = Inks.of(studio), Box(box.x + 12, box.y + 2, box.width - 14, box.height - 12)
    costs = [card.cost or 0 for card in cards]
    ends = [card.effect + side * (card.high - card.strength) for card in cards for side in (-1, 1)]
    rise, run = round_step(max(ends) - min(ends), 6), round_step(max(costs) - min(costs), 10)
    run = max(run, 1) if all(cost == int(cost) for cost in costs) else run
    low, high = math.floor(min(ends) / rise), math.ceil(max(ends) / rise)
    left, right = min(costs) - 0.6 * run, max(costs) + 0.9 * run

    def at(cost: float, effect: float) -> tuple[float, float]:
        across, up = (cost - left) / (right - left), (effect / rise - low) / (high - low)
        return plot.x + plot.width * across, plot.bottom - plot.height * up

    small = Style(7, inks.muted, align="centre")
    shapes: list[Shape] = [studio.label("cost", plot.centre[0], plot.bottom + 8, small._replace(italic=True))]
    for mark in range(low, high + 1):
        y = at(left, mark * rise)[1]
        shapes.append(line(plot.x, y, plot.right, y, Stroke(inks.rule if mark else inks.muted, 0.2)))
        text = f"{mark * rise * 100:+.3g}" if mark else "0"
        shapes.append(studio.label(text, plot.x - 1.5, y + 0.9, small._replace(align="right")))
    for mark in range(math.ceil(left / run), math.floor(right / run) + 1):
        shapes.append(studio.label(f"{mark * run:g}", at(mark * run, 0)[0], plot.bottom + 4, small))
    usual = sorted({card.cost or 0: min(max(card.usual, low * rise), high * rise) for card in cards}.items())
    shapes.append(Path(polyline(at(*point) for point in usual), None, Stroke(mix(inks.accent, WHITE, 0.55), 0.7)))
    taken: list[Box] = []
    for card in sorted(cards, key=lambda card: (not card.outlier, -abs(card.strength))):
        peers = [other for other in cards if other.cost == card.cost]
        x, y = at(card.cost or 0, card.effect)
        x += min(1.2, 5 / len(peers)) * (peers.index(card) - (len(peers) - 1) / 2)  # So that whiskers do not merge.
        half = y - at(0, card.effect + card.high - card.strength)[1]
        colour = studio.colour("red") if card.outlier else inks.accent
        shapes.append(line(x, y - half, x, y + half, Stroke(mix(colour, WHITE, 0.4), 0.25)))
        diamond = polygon([(x - 1.5, y), (x, y - 1.5), (x + 1.5, y), (x, y + 1.5)])
        shapes.append(Path(diamond if card.outlier else circle(x, y, 0.9), colour))
        style = Style(7, inks.ink, bold=bool(card.outlier))
        shapes += _name(studio, card.name[:28], (x, y + 1.5), style, plot, taken)
    return shapes


def _name(studio: Studio, name: str, at: tuple[float, float], style: Style, plot: Box, taken: list[Box]) -> list[Shape]:
    """A name, to the right or left of a place, unless both places are `taken`."""
    width = studio.width([Span(name)], style)
    for x in (at[0] + 2.2, at[0] - 2.2 - width):
        box = Box(x, at[1] - 1.3, width, 2.6)
        clear = all(box.right < b.x or b.right < box.x or box.bottom < b.y or b.bottom < box.y for b in taken)
        if clear and plot.x <= box.x and box.right <= plot.right + 2:
            taken.append(box)
            return [studio.label([Span(name)], x, at[1] + 0.85, style)]
    return []
