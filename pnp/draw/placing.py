"""Art, placed in a box. All that prints a picture comes through here."""

from pnp.draw.art import Art
from pnp.draw.geometry import Box
from pnp.draw.shapes import Picture, Shape


def placed_art(art: Art, box: Box, spread: Box | None = None, tiled: bool = False, tint: str | None = None) -> Shape:
    """The whole of the art, stretched over `box`. The rest is as for a Picture."""
    return Picture(box, art, spread, tiled, tint)
