"""An SVG file, read, checked and made plain: it has no CSS, names no other file, and is quick to draw."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from pnp.diagnostics import Place, Report, fault, quoted
from pnp.draw.font import Font
from pnp.draw.geometry import Box
from pnp.draw.svg import links, tidying
from pnp.draw.svg.lettering import choose_fonts
from pnp.draw.svg.limits import Cost, cost_of
from pnp.draw.svg.parsing import MAX_BYTES, may_be_svg, parse
from pnp.draw.svg.pixels import svg_pixels
from pnp.draw.svg.styles import settle_styles
from pnp.draw.svg.tree import FONT_FILES, Node, OverLimit, Tree, as_bytes
from pnp.draw.svg.values import length, view_box
from pnp.files import Files
from pnp.resources import shown

_DEEPEST = 3
"""Drawings inside drawings."""
_MOST_PICTURES = 2000
_UNSIZED = (300.0, 150.0)
"""What a browser gives a drawing that states no size."""
_TRIAL = 48
_WORK_A_MEGAPIXEL, _WORK_A_MEGABYTE = 15, 20


class Drawing(NamedTuple):
    digest: str
    """Of the file, and of any other file of the game's that it shows or is set in."""
    width: float
    height: float
    svg: bytes


def read_svg(path: Path, place: Place, files: Files, report: Report) -> Drawing:
    """Raises PnpError or `decoding.TooLarge` past a limit, and one of `decoding.UNREADABLE` if it cannot be drawn."""
    reader = _Reader(place, files, report)
    try:
        root, digest = parse(files.read_bytes(path, place, MAX_BYTES, "SVG art"))
        root, box, _ = reader.plain(root, path, 0)
    except OverLimit as error:
        raise fault("limit", f"{shown(path)} {error}", place, "simplify it, or export it as a PNG") from None
    except ArithmeticError:
        raise ValueError("its numbers are too large or too small") from None
    if reader.fonts:
        root.set(FONT_FILES, json.dumps([str(file) for file in reader.fonts]))
    svg = as_bytes(root)
    svg_pixels(svg, _TRIAL, _TRIAL)  # So that a fault shows now, and not while a kit is written.
    if others := reader.digests + [font.digest for font in reader.fonts.values() if not font.bundled]:
        digest = hashlib.sha256(b"".join([digest.encode(), *others])).hexdigest()
    return Drawing(digest, box.width, box.height, svg)


class _Reader:
    """Of one file, and of the drawings inside it."""

    def __init__(self, place: Place, files: Files, report: Report) -> None:
        self._place, self._files, self._report = place, files, report
        self._pictures: dict[tuple[str, Path], tuple[str, Cost]] = {}
        self._bytes = 0
        self._spent = Cost()
        """On the pictures so far, each once, so that reading them stops as soon as they pass a limit."""
        self.fonts: dict[Path, Font] = {}
        self.digests: list[bytes] = []

    def plain(self, root: Node, path: Path, depth: int) -> tuple[Node, Box, Cost]:
        """The new root, its view box, and what it costs to draw."""
        settle_styles(root)
        tidying.prune(root)
        box = view_box(root.get("viewBox"))
        tidying.spell_out(root, box[2:] if box else _stated_size(root, _UNSIZED))
        root, box = _framed(root, box)
        here = Place(shown(path))
        for lost in list(tidying.left_out(root))[:1]:
            hint = "export the drawing as plain SVG with its text as paths, or as a PNG"
            self._report.add("unsupported-art", f"this drawing prints without {lost}", here, hint)
        pictures = self._embed(root, path, depth)
        cost = cost_of(root, box, pictures)
        self.fonts |= {font.path: font for font in choose_fonts(root, self._files, here, self._report)}
        return root, box, cost

    def _embed(self, root: Node, path: Path, depth: int) -> dict[Node, Cost]:
        """Leaves no link but to an element of the drawing, or to a checked picture as a data: address."""
        tree, costs = Tree(root), {}
        for node in root.xpath("//*[@href]"):
            link = node.attrib.pop("href")
            if node.tag != "image" and tree.target(link) is not None and link[0] == "#":
                node.set("href", link)
            elif not link or link[0] == "#":
                continue
            elif node.tag in ("image", "feImage"):
                if (link, path) not in self._pictures:
                    self._pictures[link, path] = self._picture(link, path, depth)
                address, costs[node] = self._pictures[link, path]
                self._count(len(address) * 3 // 4)
                node.set("href", address)
            elif node.tag == "use":
                raise ValueError(f"it uses {quoted(link)}, which is a part of another file")
        return costs

    def _count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > links.MAX_LINKED or len(self._pictures) > _MOST_PICTURES:
            raise OverLimit(f"holds over the limit of {links.MAX_LINKED // 10**6} MB or {_MOST_PICTURES:,} pictures")

    def _picture(self, link: str, holder: Path, depth: int) -> tuple[str, Cost]:
        data, path = links.linked(link, holder, self._files, self._place)
        if path:
            self.digests.append(hashlib.sha256(data).digest())
        if may_be_svg(data):
            if depth >= _DEEPEST:
                raise OverLimit(f"nests drawings past the limit of {_DEEPEST} deep, or holds itself")
            self._count(len(data))
            root, _, cost = self.plain(parse(data)[0], path or holder, depth + 1)
            self._spent, data = self._spent.plus(cost).checked(), as_bytes(root)
            return links.address("image/svg+xml", data), cost.plus(Cost(work=len(data) / 1e6 * _WORK_A_MEGABYTE))
        address, pixels = links.raster_address(data)
        cost = Cost(work=pixels / 1e6 * _WORK_A_MEGAPIXEL)
        self._spent = self._spent.plus(cost).checked()
        return address, cost


def _stated_size(root: Node, otherwise: tuple[float, float]) -> tuple[float, float]:
    """A side that is missing or a percentage says nothing of the drawing's own size."""
    return length(root.get("width"), 0) or otherwise[0], length(root.get("height"), 0) or otherwise[1]


def _framed(root: Node, box: Box | None) -> tuple[Node, Box]:
    """A root whose view box is all that shows, and that box. Blank margins that only centre a drawing are left off."""
    width, height = _stated_size(root, (0, 0))
    centred = root.get("preserveAspectRatio", "").split() in ([], ["xMidYMid"], ["xMidYMid", "meet"])
    for name in ("x", "y"):
        root.attrib.pop(name, None)
    if box is None:
        if not (width and height):
            drawn = Tree(root).extent(root, _stated_size(root, _UNSIZED)) or Box(0, 0, 0, 0)
            width, height = width or drawn.right, height or drawn.bottom
        box = Box(0, 0, width, height)
    elif not centred and min(width, height) > 0 and abs(width * box.height / (height * box.width) - 1) > 1e-3:
        inner, root, box = root, etree.Element("svg"), Box(0, 0, width, height)
        root.set("background-color", inner.attrib.pop("background-color", "inherit"))
        root.append(inner)
    if not (1e-6 < box.width < 1e7 and 1e-6 < box.height < 1e7):
        raise ValueError("it has no usable size")
    tidying.lay_background(root, box)
    root.attrib.update({"viewBox": " ".join(map(repr, box)), "width": repr(box.width), "height": repr(box.height)})
    return root, box
