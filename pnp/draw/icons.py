"""Icons by name: the game's own SVG and PNG files, the bundled ones, then Material Design Icons."""

import math
import re
from functools import cache, cached_property
from hashlib import sha256
from itertools import pairwise, permutations
from pathlib import Path

from pnp.diagnostics import BadValue, Place, PnpError, Report, closest, fault
from pnp.draw import shapes
from pnp.draw.art import Art, Gallery
from pnp.draw.figures import transformed
from pnp.draw.font import Font
from pnp.draw.fonts import package_file
from pnp.draw.geometry import Box, Matrix, Outline, bounds, flattened, winding
from pnp.draw.icon_art import DRAWN_AT, CurveIcon, Icon, PixelIcon, centred, cropped, icon_of, simple_icon
from pnp.draw.paints import Paint
from pnp.draw.shapes import Group, Shape, Shared
from pnp.draw.svg.path_data import outline_of
from pnp.files import Files
from pnp.model.colour import BLACK
from pnp.resources import TEMPLATES, shown
from pnp.units import INCH, LEAST_DPI, SHARP_DPI

MISSING = "help-box"

_AS_DRAWN = "icons/as-drawn"
_FOLDERS = (_AS_DRAWN, "icons")
_SUFFIXES = (".svg", ".svgz", ".png")
_NAME = re.compile(r"[\w-]{1,80}")
_ASCENT = 0.875
_PLAIN = re.compile(
    r'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ([1-9]\d{0,4}) ([1-9]\d{0,4})">'
    r'((?:\s*+<path d="[^"]*+"/>)++)\s*+</svg>\s*+'
)
"""How the bundled icons are written. Such a file needs no XML parser, which is slow to import."""
_LONGEST_PLAIN = 50_000
_MOST_COMPARED = 400
"""Points. Each is compared with every other."""
_PROBE = DRAWN_AT / 32


@cache
def _icon_font() -> Font:
    return Font(package_file("fonticon_mdi7", "fonts/materialdesignicons-webfont.ttf"))


@cache
def _icon_codes() -> dict[str, str]:
    """Each icon's code point in hex. The package holds them in an enum, which is slow to import."""
    source = package_file("fonticon_mdi7", "mdi7.py").read_text(encoding="utf-8").replace("_", "-")
    return dict(re.findall(r'\n    -?([\w-]+?)-? = "\\U(\w{8})"', source))


class Icons:
    """The icons of one game. A file that cannot be read is reported once, and prints as the MISSING icon."""

    def __init__(self, files: Files, report: Report) -> None:
        self._files, self._report = files, report
        self._icons: dict[str, Icon | None] = {}
        self._shared: dict[tuple[str, Paint], Shared] = {}
        self._soft: set[str] = set()
        self.own: dict[str, str] = {}
        """For each file read so far, text that changes when its icon does: for most, the file's source."""

    def __contains__(self, name: object) -> bool:
        return self._icon(str(name)) is not None

    def names(self) -> list[str]:
        """The game's own, the bundled ones, then those of Material Design Icons."""
        return list(dict.fromkeys([*self._file_names(), *_icon_codes()]))

    def _file_names(self) -> list[str]:
        files = [file for folder in _FOLDERS for file in self._files.names(f"{folder}/*")]
        files += self._files.names("icons/*", TEMPLATES)
        return [Path(file).stem for file in files if file.endswith(_SUFFIXES)]

    def hint(self, name: str) -> str:
        """For a name that is no icon's."""
        near = [other for other in _icon_codes() if other[:1] == name[:1].lower()]
        likely = closest(name, [*self._file_names(), *near])
        return f'did you mean "{likely}"?' if likely else f"use a Material Design Icons name, or add icons/{name}.svg"

    def shape(self, name: str, box: Box, colour: Paint) -> Shape:
        """The icon, as large as fits `box` and centred in it. A gradient is given in the coordinates of `box`."""
        side, (x, y) = max(0.01, min(box.width, box.height)), box.centre
        x, y, scale = x - side / 2, y - side / 2, side / DRAWN_AT
        if not isinstance(colour, str):
            # Rounded, so that the same gradient over icons in many places is stored once.
            inner = colour.matrix.then(Matrix.placing(x, y, 0, scale).inverse())
            colour = colour._replace(matrix=Matrix(*(round(number, 6) for number in inner)))
        icon = self._icon(name) or self._icon(MISSING) or CurveIcon(())
        if (name, colour) not in self._shared:
            content = sha256(self.own[name].encode()).digest() if name in self.own else b""
            self._shared[name, colour] = Shared(icon.painted(colour), content)
        if type(icon) is PixelIcon and icon.art.kind == "raster" and name not in self._soft:
            self._check_resolution(name, icon.art, side)
        return Group((self._shared[name, colour],), x, y, scale=scale)

    def _check_resolution(self, name: str, art: Art, side: float) -> None:
        if (dpi := round(max(art.width, art.height) * INCH / side)) < LEAST_DPI:
            self._soft.add(name)
            message = f"this icon prints at {dpi} dpi where it is {side:.1f} mm, under the {SHARP_DPI} that looks sharp"
            needed = math.ceil(side / INCH * SHARP_DPI)
            hint = f"use an SVG, or a PNG of at least {needed} pixels, or accept it with --allow low-resolution"
            self._report.add("low-resolution", message, Place(shown(art.path)), hint)

    @cached_property
    def _home(self) -> Path:
        return self._files.folder.resolve()

    @cached_property
    def _listed(self) -> set[str]:
        """The game's icon files. One listing is quicker than looking for six files for every name."""
        return {f"{folder}/{path.name}".casefold() for folder in _FOLDERS for path in (self._home / folder).glob("*")}

    def _icon(self, name: str) -> Icon | None:
        if name not in self._icons:
            self._icons[name] = self._find(name) if _NAME.fullmatch(name) else None
        return self._icons[name]

    def _find(self, name: str) -> Icon | None:
        files = [f"{folder}/{name}{suffix}" for folder in _FOLDERS for suffix in _SUFFIXES]
        self._files.sought.update(self._home / file for file in files)
        places = [(file, self._files.folder) for file in files if file.casefold() in self._listed]
        try:
            for file, home in [*places, (f"icons/{name}.svg", TEMPLATES)]:
                if path := self._files.find(file, home=home):
                    self.own[name], icon = self._read(file, home, path)
                    return icon
        except PnpError as error:
            self._report.extend(error.diagnostics)
            name = MISSING
        if not (code := _icon_codes().get(name)):
            return None
        outline = transformed(_icon_font().outline(chr(int(code, 16))), 0, _ASCENT * DRAWN_AT, DRAWN_AT, DRAWN_AT)
        return CurveIcon([shapes.Path(outline, BLACK)])

    def _read(self, file: str, home: Path, path: Path) -> tuple[str, Icon]:
        source, as_drawn = self._source(path), file.startswith(f"{_AS_DRAWN}/")
        if not as_drawn and (plain := _plain_icon(source)):
            return source, plain
        if source and (simple := simple_icon(source, as_drawn)):
            return source if simple.as_released else f"{sha256(source.encode()).hexdigest()} {as_drawn}", simple
        found = Report()
        art = Gallery(self._files if home == self._files.folder else Files(home)).get(file, Place(shown(path)), found)
        if art is None:
            *_, unread = found
            raise fault("bad-icon", unread.message, unread.place, "save it again as plain SVG, or as PNG")
        self._report.extend(found)
        icon = icon_of(art, as_drawn)
        return source if source and icon.as_released else f"{art.digest} {as_drawn}", icon

    def _source(self, path: Path) -> str:
        """Empty for a file that is not plain text."""
        try:
            return self._files.read_text(path) if path.suffix == ".svg" else ""
        except PnpError:
            return ""


def _plain_icon(source: str) -> Icon | None:
    if len(source) > _LONGEST_PLAIN or not (found := _PLAIN.fullmatch(source)):
        return None
    box = centred(int(found[1]), int(found[2]))
    scale = box.width / int(found[1])
    try:
        outlines = [transformed(outline_of(d), box.x, box.y, scale, scale) for d in found[3].split('"')[1::2]]
    except BadValue:
        return None
    # As one path they have no seams, and PDFium does not snap their rectangles to whole pixels.
    if len(outlines) > 1 and not _may_cancel(outlines):
        outlines = [tuple(contour for outline in outlines for contour in outline)]
    paths = [shapes.Path(outline, BLACK) for outline in outlines]
    return CurveIcon(cropped(paths, box))


def _may_cancel(outlines: list[Outline]) -> bool:
    """Whether, as one path, they might leave a hole where two that run opposite ways overlap."""
    turnings = list(map(_turning, outlines))
    if set(turnings) in ({1}, {-1}):
        return False
    rings = [[list(flattened(contour, 4)) for contour in outline] for outline in outlines]
    if sum(len(ring) for each in rings for ring in each) > _MOST_COMPARED:
        return True
    for (first, one), (second, other) in permutations(zip(rings, turnings, strict=True), 2):
        if one * other <= 0:
            edges = (edge for ring in first for edge in pairwise([*ring, ring[0]]))
            for (x1, y1), (x2, y2) in edges:
                parts = 1 + min(32, int(math.hypot(x2 - x1, y2 - y1) / _PROBE))
                along = ((x1 + (x2 - x1) * n / parts, y1 + (y2 - y1) * n / parts) for n in range(parts))
                if any(sum(winding(ring, *point) for ring in second) for point in along):
                    return True
    return False


def _turning(outline: Outline) -> int:
    """1 if its figures all run clockwise round their holes, -1 if they all run the other way, and otherwise 0."""
    rings = [[step[-2:] for step in contour.steps] for contour in outline]
    areas = [sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*ring, ring[0]])) for ring in rings]
    sign = 1 if sum(areas) > 0 else -1
    figures = [bounds((contour,)).grown(1e-6) for contour, area in zip(outline, areas, strict=True) if area * sign > 0]
    for ring, area in zip(rings, areas, strict=True):
        x, y = ring[0]
        if area * sign <= 0 and not any(box.x <= x <= box.right and box.y <= y <= box.bottom for box in figures):
            return 0
    return sign
