"""A board's one geometry, for drawing, checking and moving: `board.grid`, or `board.surface` for an open table."""

from pnp.model.geometry.feature import Emblem, Feature, Mark, Point
from pnp.model.geometry.grid import Grid, Space
from pnp.model.geometry.surface import Spot, Surface

__all__ = ["Emblem", "Feature", "Grid", "Mark", "Point", "Space", "Spot", "Surface"]
