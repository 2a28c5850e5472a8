"""Small drawings that are plain as they are written, and so need none of the work that `svg.reading` does.

That work takes several times as long as drawing them, which shows in a game with an icon of its own for every card.
"""

import math
import re
from itertools import pairwise

from lxml import etree

from pnp.draw.curves import curves_of, paths_in
from pnp.draw.geometry import Box
from pnp.draw.shapes import Path, Shape
from pnp.draw.svg.tree import NAMESPACE

_LONGEST = 20_000
_MOST_GROUPS, _MOST_USES, _MOST_DASHES = 60, 30, 20_000

_SIZE = r"(?:\d{1,4}(?:\.\d{1,6})?|\.\d{1,6})"
_NUMBER = rf"-?{_SIZE}"
_NAME = r"[a-z][a-z0-9-]*"
_TURN = rf"(?:(?:translate|scale)\({_NUMBER}(?: {_NUMBER})?\)|rotate\({_NUMBER}(?: {_NUMBER} {_NUMBER})?\))"
_STYLE = (
    r'(?:fill|stroke)="(?:none|currentColor|#[0-9a-f]{3}|#[0-9a-f]{6})"'
    rf'|stroke-width="{_SIZE}"|stroke-dasharray="{_SIZE} {_SIZE}"|fill-rule="(?:evenodd|nonzero)"'
    r'|stroke-linecap="(?:butt|round|square)"|stroke-linejoin="(?:miter|round|bevel)"'
)
_PLACED = rf'{_STYLE}|transform="{_TURN}(?: {_TURN}){{0,3}}"'
_GEOMETRY = rf'd="[-\d., MLHVCSQTAZmlhvcsqtaz]*+"|(?:cx|cy|x|y)="{_NUMBER}"|(?:r|rx|ry|width|height)="{_SIZE}"'
_SIMPLE = re.compile(
    rf'<svg xmlns="{re.escape(NAMESPACE)}" viewBox="{_NUMBER} {_NUMBER} ([1-9]\d{{0,3}}) ([1-9]\d{{0,3}})"'
    rf"(?: (?:{_STYLE}))*+>"
    rf'(?:\s|<(?:path|circle|ellipse|rect)(?: (?:{_PLACED}|{_GEOMETRY}|id="{_NAME}"))*+/>'
    rf'|<g(?: (?:{_PLACED}|clip-path="url\(#{_NAME}\)"))*+>|</g>'
    rf'|<use href="#{_NAME}"(?: (?:{_STYLE}|[xy]="{_NUMBER}"))*+/>'
    rf'|<clipPath id="{_NAME}"><use href="#{_NAME}"/></clipPath>)*+</svg>\s*+',
    re.ASCII,
)
_COMMENT = re.compile(r"(?<=[>\s])<!--[^<>\"]*?-->")
_SHORT_COLOUR = re.compile(r'(fill|stroke)="#(\w)(\w)(\w)"')


def simple_curves(source: str, side: float, colour: str) -> tuple[list[Shape], Box] | None:
    """The shapes that `read_svg` and `curves_of` would give, centred in a square of `side`, and the box that they fill.

    None unless the file keeps to the list above, and far inside every limit. `colour` is what currentColor means.
    """
    if len(source) > _LONGEST or source.count("<g") > _MOST_GROUPS or source.count("<use") > _MOST_USES:
        return None
    source = _COMMENT.sub("", source)
    if not (found := _SIMPLE.fullmatch(source)) or not _refers_rightly(source):
        return None
    width, height = (int(length) * side / max(map(int, found.groups())) for length in found.groups())
    box = Box((side - width) / 2, (side - height) / 2, width, height)
    try:
        shapes = curves_of(_SHORT_COLOUR.sub(r'\1="#\2\2\3\3\4\4"', source).encode(), box, colour)
    except etree.XMLSyntaxError:
        return None
    if not shapes or sum(_dashes(path) for path, _ in paths_in(shapes)) > _MOST_DASHES:
        return None
    return shapes, box


def _refers_rightly(source: str) -> bool:
    """Whether each `use` names a shape and each clip a clipPath, so that nothing can hold itself."""
    clips, ids = re.findall(r'<clipPath id="(.*?)"', source), re.findall(r' id="(.*?)"', source)
    used, clipping = set(re.findall(r'href="#(.*?)"', source)), set(re.findall(r"url\(#(.*?)\)", source))
    return len(set(ids)) == len(ids) and used <= set(ids) - set(clips) and clipping <= set(clips)


def _dashes(path: Path) -> float:
    """At most so many, as a curve is no longer than the way through its handles."""
    if not (path.stroke and path.stroke.dash):
        return 0
    lines = (
        [step[at : at + 2] for step in (*steps, steps[0]) for at in range(0, len(step), 2)]
        for steps, _ in path.contours
    )
    return sum(math.dist(*pair) for line in lines for pair in pairwise(line)) / sum(path.stroke.dash)
