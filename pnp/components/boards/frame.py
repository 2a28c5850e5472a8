"""A board's frame, with its title and coordinates, and the ground inside it."""

import math
from collections.abc import Iterator, Sequence

from pnp.components.boards.plan import BoardPlan
from pnp.components.brush import Brush, banner, heading, small_print, square
from pnp.draw.figures import circle, polar, polygon
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Path, Rect, Shape, Stroke
from pnp.draw.sigil import stars
from pnp.draw.text.style import SMALLEST
from pnp.model.colour import WHITE, darkened, mix
from pnp.model.geometry.addresses import column_letters
from pnp.units import MAX_BLEED, POINT

_ARMS = 8
_LETTERED = 6.5
"""The least breadth of a frame that holds a title."""


def is_dark(brush: Brush, plan: BoardPlan) -> bool:
    return plan.board.ground == "dark" and not brush.low_ink


def frame_colour(brush: Brush, plan: BoardPlan) -> str:
    return (
        WHITE if brush.low_ink else brush.night if is_dark(brush, plan) else darkened(brush.colour(plan.board.colour))
    )


def ground_colour(brush: Brush, plan: BoardPlan) -> str:
    colour = brush.colour(plan.board.colour)
    return (
        mix(brush.night, colour, 0.16)
        if is_dark(brush, plan)
        else brush.tint(colour, 0.24 if plan.board.kind == "regions" else 0.05)
    )


def backdrop(brush: Brush, plan: BoardPlan, under: Sequence[Shape]) -> list[Shape]:
    """The frame's colour out to the bleed, and the ground. What the designer puts `under` replaces its ornament."""
    window, ground = plan.inside, ground_colour(brush, plan)
    shapes: list[Shape] = [
        Rect(Box(0, 0, *plan.size).grown(MAX_BLEED), frame_colour(brush, plan)),
        Rect(window, ground),
    ]
    sky = list(under)
    if plan.board.kind == "track" and not under:
        sky += _swirl(brush, plan, ground)
    if is_dark(brush, plan) and not under:
        sky += _stars(plan, mix(ground, WHITE, 0.6))
    return [*shapes, Group(sky, clip=window)]


def _stars(plan: BoardPlan, colour: str) -> Iterator[Shape]:
    window = plan.window
    patches = min(6, math.ceil(max(window.width, window.height) / 90))
    width, height = window.width / patches, window.height / patches
    for n in range(patches**2):
        patch = Box(window.x + n % patches * width, window.y + n // patches * height, width, height)
        yield stars(f"{plan.board.title}{n}", patch, colour)


def _swirl(brush: Brush, plan: BoardPlan, ground: str) -> Iterator[Shape]:
    """Spiral arms from the middle, each a few nested ribbons so that it seems to glow."""
    (x, y), reach = plan.window.centre, math.hypot(plan.window.width, plan.window.height) / 2
    colour = brush.colour(plan.board.colour)
    steps = [(reach * (step / 48) ** 1.5, 200 * step / 48) for step in range(49)]
    glow = 0.2 if is_dark(brush, plan) else 0.035
    for layer, spread in enumerate((15, 9, 3.5), 1):
        arms = tuple(
            contour
            for arm in range(_ARMS)
            for contour in polygon(
                polar(x, y, radius, turn + arm * 360 / _ARMS + side * spread)
                for side in (-1, 1)
                for radius, turn in steps[::side]
            )
        )
        if not brush.low_ink:
            yield Path(arms, mix(ground, colour, glow * layer))
        elif layer == 2:
            yield Path(arms, None, Stroke(mix(WHITE, colour, 0.2), 0.15))


def frame(brush: Brush, plan: BoardPlan) -> list[Shape]:
    """The frame's lines and lettering."""
    if not plan.board.framed:
        return []
    colour = darkened(brush.colour(plan.board.colour))
    trim = colour if brush.low_ink else brush.colour("highlight")
    letters = colour if brush.low_ink else trim if is_dark(brush, plan) else WHITE
    weight = max(0.25, 0.6 * plan.scale)
    shapes: list[Shape] = [Rect(plan.window.grown(weight / 2), None, Stroke(trim, weight))]
    if brush.low_ink:
        shapes.append(Rect(Box(0, 0, *plan.size).grown(-0.15), None, Stroke(colour, 0.3)))
    if plan.ruled:
        shapes += _coordinates(brush, plan, letters)
    if plan.banner:
        strip = Box(plan.rail, plan.banner * 0.2, plan.window.width, plan.banner * 0.75)
        if plan.board.caption:
            side = strip._replace(width=strip.width * 0.29)
            strip = strip._replace(x=strip.x + strip.width * 0.3, width=strip.width * 0.4)
            style = small_print(strip.height * 1.5, letters)._replace(align="left")
            shapes += brush.words(plan.board.caption, side, style)
        shapes += _title(brush, plan.board.title, strip, letters, trim)
    elif not plan.ruled and not plan.diagram and plan.rail >= _LETTERED:
        shapes += _four_sides(brush, plan, letters, trim)
    return shapes


def _title(brush: Brush, text: str, strip: Box, colour: str, trim: str, size: float = 0.0) -> list[Shape]:
    """A line in the middle of `strip`, with a rule running out to each end."""
    style = banner(size or strip.height * 0.8 / POINT, colour)
    (x, y), bead = strip.centre, strip.height / 9
    clear = brush.studio.width(text, style) / 2 + strip.height if text else 0.0
    shapes = brush.words(text, strip, style)
    if clear + 4 * bead < strip.width / 2:
        for side in (-1, 1):
            near, far = x + side * clear, x + side * strip.width / 2
            shapes.append(Path(polygon([(near, y - bead / 2.5), (far, y), (near, y + bead / 2.5)]), trim))
            shapes.append(Path(circle(near, y, bead), trim))
    return shapes


def _four_sides(brush: Brush, plan: BoardPlan, letters: str, trim: str) -> Iterator[Shape]:
    """The title at the top and the foot and the caption at the sides, each facing whoever sits there."""
    (width, height), rail, board = plan.size, plan.rail, plan.board
    for turn, (x, y) in enumerate(((0.0, height), (0.0, 0.0), (width, 0.0), (width, height))):
        strip = Box(rail * 1.4, -rail * 0.82, (height if turn % 2 else width) - rail * 2.8, rail * 0.64)
        text, size = (board.caption, rail * 0.8) if turn % 2 else (board.title, 0.0)
        corner = square(rail / 2, -rail / 2, rail * 0.56)
        ornament = [Path(circle(*corner.centre, corner.width / n), None, Stroke(trim, rail / 40)) for n in (2, 3.2)]
        dot = Path(circle(*corner.centre, corner.width / 7), trim)
        yield Group([*_title(brush, text, strip, letters, trim, size), *ornament, dot], x, y, 90 * turn)


def _coordinates(brush: Brush, plan: BoardPlan, colour: str) -> Iterator[Shape]:
    board, window, half = plan.board, plan.window, plan.rail / 2
    style = heading(max(SMALLEST, min(plan.rail * 1.65, plan.side * 1.5)), colour)
    every = next((n for n in (1, 2, 5, 10) if n * plan.side >= style.size * POINT * 1.45), 20)
    if board.kind == "open":
        every = scale_step(plan)
        across = [(str(n), plan.point(n, 0)[0]) for n in range(0, int(board.surface.width) + 1, every)]
        down = [(str(n), plan.point(0, n)[1]) for n in range(0, int(board.surface.depth) + 1, every)]
    else:
        name = column_letters if board.coordinates == "letters" else lambda column: str(column + 1)
        across = [(name(n), plan.centre((n, 0))[0]) for n in range(every - 1, board.columns, every)]
        down = [(str(n + 1), plan.centre((0, n))[1]) for n in range(every - 1, board.rows, every)]
    for text, x in across:
        yield from (brush.line(text, x, y, style) for y in (window.y - half, window.bottom + half))
    for text, y in down:
        yield from (brush.line(text, x, y, style) for x in (window.x - half, window.right + half))


def scale_step(plan: BoardPlan) -> int:
    """How many of an open table's units lie between its guide lines."""
    longest = max(plan.board.surface.width, plan.board.surface.depth)
    steps = (1, 2, 3, 6, 12, 24) if plan.board.unit == "in" else (1, 2, 5, 10, 20, 50)
    return next((n for n in steps if longest / n <= 10 and n * plan.side >= 6), steps[-1])
