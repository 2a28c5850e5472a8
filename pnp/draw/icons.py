"""Icons as outlines in a unit square: the game's own SVG files, the bundled ones, then Material Design Icons."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from pnp.diagnostics import Place, PnpError, Report, closest, fault
from pnp.draw import shapes
from pnp.draw.figures import transformed
from pnp.draw.font import Font
from pnp.draw.fonts import package_file
from pnp.draw.geometry import Box, Outline
from pnp.draw.pen import Pen
from pnp.draw.shapes import Group, Shape, Shared
from pnp.files import Files
from pnp.resources import TEMPLATES, shown

MISSING = "help-box"

_NAME = re.compile(r"[\w-]{1,80}")
_ASCENT = 0.875
_DRAWN_AT = 24.0  # mm: large enough that an exporter's rounding does not show.


@cache
def _icon_font() -> Font:
    return Font(package_file("fonticon_mdi7", "fonts/materialdesignicons-webfont.ttf"))


@cache
def _icon_codes() -> dict[str, str]:
    """Each icon's code point in hex. The package holds them in an enum, which is slow to import."""
    source = package_file("fonticon_mdi7", "mdi7.py").read_text(encoding="utf-8").replace("_", "-")
    return dict(re.findall(r'\n    -?([\w-]+?)-? = "\\U(\w{8})"', source))


class Icons:
    def __init__(self, files: Files, report: Report) -> None:
        self._files, self._homes, self._report = files, (files.folder, TEMPLATES), report
        self._outlines: dict[str, Outline | None] = {}
        self._shared: dict[tuple[str, str], Shared] = {}
        self.own: dict[str, str] = {}
        """The source of each SVG icon read so far."""

    def __contains__(self, name: object) -> bool:
        return self.outline(str(name)) is not None

    def outline(self, name: str) -> Outline | None:
        if name not in self._outlines:
            self._outlines[name] = self._read(name) if _NAME.fullmatch(name) else None
        return self._outlines[name]

    def _read(self, name: str) -> Outline | None:
        try:
            for home in self._homes:
                if path := self._files.find(f"icons/{name}.svg", home=home):
                    self.own[name] = self._files.read_text(path)
                    return _svg_outline(self.own[name], Place(shown(path)))
        except PnpError as error:
            self._report.extend(error.diagnostics)
            name = MISSING
        code = _icon_codes().get(name)
        return transformed(_icon_font().outline(chr(int(code, 16))), 0, _ASCENT, 1, 1) if code else None

    def hint(self, name: str) -> str:
        own = [Path(file).stem for home in self._homes for file in self._files.names("icons/*.svg", home)]
        near = [other for other in _icon_codes() if other[:1] == name[:1].lower()]
        likely = closest(name, [*own, *near])
        return f'did you mean "{likely}"?' if likely else f"use a Material Design Icons name, or add icons/{name}.svg"

    def shape(self, name: str, box: Box, colour: str) -> Shape:
        """The icon, as large as fits `box` and centred in it."""
        if (name, colour) not in self._shared:
            outline = self.outline(name) or self.outline(MISSING) or ()
            path = shapes.Path(transformed(outline, 0, 0, _DRAWN_AT, _DRAWN_AT), colour)
            content = sha256(self.own[name].encode()).digest() if name in self.own else b""
            self._shared[name, colour] = Shared([path], content)
        side, (x, y) = max(0.01, min(box.width, box.height)), box.centre
        return Group((self._shared[name, colour],), x - side / 2, y - side / 2, scale=side / _DRAWN_AT)


def _svg_outline(text: str, place: Place) -> Outline:
    from fontTools.svgLib.path import SVGPath

    hint = (
        "an icon is filled paths in one colour, with a viewBox and no transforms or strokes; show other art as an image"
    )
    if "<!ENTITY" in text or re.search(r"\b(transform|stroke)\s*=\s*[\"'](?!none)|stroke\s*:\s*(?!none)\S", text):
        raise fault("bad-icon", "this SVG has transforms, strokes or entities", place, hint)
    pen = Pen()
    try:
        svg = SVGPath.fromstring(text.encode())
        x, y, width, height = (float(part) for part in re.split(r"[\s,]+", svg.root.get("viewBox", "").strip()))
        # Icon sets pad their files with an unfilled square.
        for node in svg.root.iter():
            if node.get("fill") == "none" and node.get("d"):
                node.set("d", "")
        svg.draw(pen)
        side = max(width, height)
        across, down = (side - width) / 2 - x, (side - height) / 2 - y
        return transformed(pen.outline(), across / side, down / side, 1 / side, 1 / side)
    except Exception as error:  # fontTools and the XML parsers raise many kinds.
        raise fault("bad-icon", f"this SVG cannot be read as an icon: {error}", place, hint) from None
