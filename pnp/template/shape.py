"""`shape`, through which a template follows the outline of its face."""

from pnp.draw.cut_line import CutLine, named_line
from pnp.draw.figures import transformed
from pnp.expressions.budget import spend
from pnp.expressions.values import View
from pnp.model.shape import CutShape
from pnp.units import Size

_FARTHEST = 1000
_RATIOS = (0.05, 20)


def shape_view(outline: CutLine | None, size: Size, scale: float, safe: float) -> View:
    """Its lengths are the template's own, of which one is `scale` millimetres."""
    line = outline or named_line(CutShape("rounded"), size)

    def millimetres(inset: float) -> float:
        spend(20 * len(line.path[0].steps))
        if not -_FARTHEST <= float(inset) <= _FARTHEST:
            raise ValueError(f"an inset must be within {_FARTHEST:,} of the outline")
        return round(float(inset) * scale, 3)

    def path(inset: float = 0) -> str:
        from pnp.draw.svg.path_data import path_data

        return path_data(transformed(line.grown(-millimetres(inset)), 0, 0, 1 / scale, 1 / scale))

    def box(inset: float = 0, ratio: float | None = None) -> dict[str, float]:
        margin = millimetres(inset)
        if ratio is None:
            ratio = max(0.01, size.width - 2 * margin) / max(0.01, size.height - 2 * margin)
        elif not _RATIOS[0] <= float(ratio) <= _RATIOS[1]:
            raise ValueError("a box's width over its height must be {} to {}".format(*_RATIOS))
        spend(100 * len(line.path[0].steps))
        found = line.inner(margin, float(ratio))
        return {key: side / scale for key, side in zip(("left", "top", "width", "height"), found, strict=True)}

    name = outline.kind if outline else "rectangle"
    return View("the shape", {"name": name, "safe": safe / scale, "outline": path, "box": box})
