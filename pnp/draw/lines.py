"""The lines that a person cuts and folds by."""

from pnp.draw.shapes import Stroke
from pnp.model.colour import BLACK

CUT = Stroke(BLACK, 0.15)
FOLD = Stroke(BLACK, 0.15, (1.6, 1.2))
