"""reportlab's canvas, opened up to take finished operators. Pixel and font tests pin each use of its private parts."""

import zlib
from collections.abc import Iterable
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0

_REACH = 20_000
"""Points. A form is clipped to its box, so the box is larger than any page."""


def stream(content: bytes, entries: dict[str, Any] | None = None) -> pdfdoc.PDFStream:
    """A stream that is compressed at once, unless `entries` names a filter that it already has."""
    entries = dict(entries or {})
    if "Filter" not in entries:
        entries["Filter"], content = "/FlateDecode", zlib.compress(content, 3)
    return pdfdoc.PDFStream(pdfdoc.PDFDictionary(entries), content)


class _Resources(pdfdoc.PDFObject):
    """The fonts, and the named objects. reportlab's own dictionary took a tenth of a large deck's time."""

    def __init__(self, used: Iterable[str]) -> None:
        self._used = sorted(used)

    def format(self, document: Any) -> bytes:
        numbers = document.idToObjectNumberAndVersion
        objects = "".join([f"/{name} {numbers[name][0]} 0 R" for name in self._used])
        return f"<</Font {numbers['BasicFonts'][0]} 0 R/XObject<<{objects}>>>>".encode()


class BareCanvas(Canvas):
    _doc: Any
    _extgstate: Any
    _formsinuse: list[str]
    _shadingUsed: Any
    _colorsUsed: Any

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, invariant=1, pageCompression=1, pdfVersion=(1, 4))
        self._count = 0
        self._placed: list[str] = []

    def _make_preamble(self) -> None:
        """reportlab's own would name Helvetica, which is never embedded."""
        self._preamble = ""

    def new_name(self) -> str:
        self._count += 1
        return f"X{self._count}"

    def reference(self, thing: object) -> object:
        return self._doc.Reference(thing)

    def add_object(self, thing: pdfdoc.PDFStream) -> str:
        """Registers an image or a form, and gives the name that `Do` draws it by."""
        name = self.new_name()
        self._doc.Reference(thing, name)
        return name

    def add_form(self, code: str, used: Iterable[str]) -> str:
        box = pdfdoc.PDFArray([-_REACH, -_REACH, _REACH, _REACH])
        entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": _Resources(used)}
        return self.add_object(stream(code.encode("latin-1"), entries))

    def begin_drawn_form(self) -> str:
        """Starts a form that is drawn through the canvas's own methods."""
        name = self.new_name()
        self.beginForm(name, -_REACH, -_REACH, _REACH, _REACH)
        return name

    def place_image(self, name: str, x: float, y: float, width: float, height: float) -> None:
        """Draws a registered image in the form that has been begun."""
        self._placed.append(name)
        self.addLiteral(f"q {width:f} 0 0 {height:f} {x:f} {y:f} cm /{name} Do Q")

    def end_drawn_form(self, name: str) -> str:
        """reportlab leaves transparency and gradients out of a form's resources, and they would vanish in silence."""
        resources: Any = pdfdoc.PDFResourceDictionary()
        resources.basicFonts()
        resources.ExtGState = self._extgstate.getState() or {}
        resources.setShading(self._shadingUsed)
        resources.setColorSpace(self._colorsUsed)
        resources.XObject = self._doc.xobjDict(self._formsinuse).dict
        resources.XObject.update({image: pdfdoc.PDFObjectReference(image) for image in self._placed})
        self._placed.clear()
        self.endForm(Resources=resources)
        return str(self._doc.getXObjectName(name))

    def add_page(self, code: str, used: Iterable[str]) -> None:
        self.showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents, page.Resources = stream(code.encode("latin-1")), _Resources(used)

    def add_font(self, name: str, font: pdfdoc.PDFDictionary) -> None:
        self._doc.idToObject["BasicFonts"].dict[name] = self.reference(font)
