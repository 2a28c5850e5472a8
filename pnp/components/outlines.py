"""The line that a deck's or a piece's `shape` asks for."""

from functools import lru_cache

from pnp.diagnostics import BadValue, Place, Report
from pnp.draw.cut_line import CutLine, named_line
from pnp.draw.geometry import Box, Outline
from pnp.draw.studio import Studio
from pnp.model.shape import CutShape
from pnp.units import Size

_NOTED_STRETCH = 1.03
_WORKING_SIZE = 200

_named = lru_cache(maxsize=256)(named_line)


def outline_for(
    studio: Studio, shape: CutShape | None, size: Size, place: Place, stretch: bool = True
) -> CutLine | None:
    """None for a plain rectangle. Without `stretch` a drawn shape keeps its proportions, and may not fill `size`.

    Raises PnpError, at `place`, for an outline that cannot be cut along.
    """
    if shape is None:
        return None
    if shape.kind == "drawn":
        try:
            line, ratio = _drawn(_drawing(studio, shape, place), size, stretch)
        except BadValue as error:
            raise error.at(place, "bad-outline", shape.drawing if shape.is_file else "shape") from None
    else:
        line, ratio = _named(shape, size), size.width / size.height
        if shape.kind == "hex":
            regular = shape.regular(1).height
            ratio = 1 / regular if size.width > size.height else regular
    width, height = line.size
    if not 1 / _NOTED_STRETCH < width / height / ratio < _NOTED_STRETCH:
        hint = f'for its own proportions, make it "{width:g}x{width / ratio:.1f}mm"'
        studio.report.add("stretched-shape", f"the shape is stretched to fill {line.size}", place, hint)
    return line


@lru_cache(maxsize=64)
def _drawn(outline: Outline, size: Size, stretch: bool) -> tuple[CutLine, float]:
    from pnp.draw.drawn_line import drawn_line

    return drawn_line(outline, size, stretch)


def _drawing(studio: Studio, shape: CutShape, place: Place) -> Outline:
    """Every line of the shape's file or path data. Raises BadValue."""
    if not shape.is_file:
        from pnp.draw.svg.path_data import outline_of

        return outline_of(shape.drawing)
    found = Report()
    if (art := studio.gallery.get(shape.drawing, place, found)) is None:
        missing = next(each for each in found if each.code == "missing-art")
        raise BadValue(missing.message, missing.hint or "")
    return _lines_in(art.svg, Size(art.width, art.height))


@lru_cache(maxsize=16)
def _lines_in(svg: bytes, size: Size) -> Outline:
    from pnp.draw.curves import outline_of_art

    outline = outline_of_art(svg, Box(0, 0, *(side * _WORKING_SIZE / max(size) for side in size)))
    if outline is None:
        message = "it holds something other than plain shapes, or one that is damaged or reaches far off the page"
        raise BadValue(message, "save the outline alone, as one closed path with no text, picture or filter")
    return outline
