"""A board's one geometry, for drawing, checking and moving: its `grid`, its `surface` or its `network`."""

from pnp.model.geometry.feature import Emblem, Feature, Mark, Point
from pnp.model.geometry.grid import Grid, Space
from pnp.model.geometry.network import Network, Route, Site
from pnp.model.geometry.surface import Spot, Surface

__all__ = ["Emblem", "Feature", "Grid", "Mark", "Network", "Point", "Route", "Site", "Space", "Spot", "Surface"]
