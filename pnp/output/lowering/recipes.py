"""How each Bitmap's pixels are made. A recipe's digest covers all that decides them, so it can key the cache."""

import hashlib
import pickle
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

from pnp.draw.art import Art
from pnp.draw.font import Font
from pnp.draw.geometry import Box
from pnp.draw.shapes import Bitmap, Shape, Shared
from pnp.draw.source import Source
from pnp.units import Pixels


class Crop(NamedTuple):
    """A part of some art."""

    art: Art
    window: Box
    """Where the art runs from 0 to 1 each way. Beyond that it is mirrored, or repeated if `tiled`."""
    pixels: Pixels
    tiled: bool = False
    tint: str | None = None
    lossless: bool = False


class Original(NamedTuple):
    """A JPEG's own bytes."""

    art: Art


class Silhouette(NamedTuple):
    """All that some shapes paint in `box`, in one colour and blurred."""

    shapes: Sequence[Shape]
    box: Box
    pixels: Pixels
    colour: str
    deviation: float
    """Of the blur, in pixels."""


class Composite(NamedTuple):
    """Shapes as they show in `box` on white paper."""

    shapes: Sequence[Shape]
    box: Box
    pixels: Pixels
    lossless: bool


Recipe = Crop | Original | Silhouette | Composite


class Recipes(dict[str, Recipe]):
    """By key. Equal recipes have one key, so their pixels are made and stored once."""

    def __init__(self) -> None:
        super().__init__()
        self._shared: dict[Shared, str] = {}

    def bitmap(self, box: Box, recipe: Recipe) -> Bitmap:
        key = self.digest(recipe)
        self.setdefault(key, recipe)
        return Bitmap(box, key)

    def digest(self, value: object) -> str:
        """Of shapes, recipes and plain values. It is the same in every run for what looks the same."""
        file = BytesIO()
        _Describer(file, self).dump(value)
        return hashlib.sha256(file.getvalue()).hexdigest()

    def shared_digest(self, shared: Shared) -> str:
        if shared not in self._shared:
            self._shared[shared] = self.digest(shared.children)
        return self._shared[shared]


class _Describer(pickle.Pickler):
    """Pickling spells out every field of every shape, and quickly. What it writes is only ever hashed."""

    def __init__(self, file: BytesIO, recipes: Recipes) -> None:
        super().__init__(file, 5)
        self.fast = True  # Equal values are written alike, whether or not they are one object.
        self._recipes = recipes

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Art):
            return str, (value.digest,)
        if isinstance(value, Font):
            return tuple, ((value.digest, value.__reduce__()[1][1:]),)  # All that makes the font, but its path.
        if isinstance(value, Shared):
            return str, (self._recipes.shared_digest(value),)
        return (tuple, ()) if isinstance(value, Source) else NotImplemented
