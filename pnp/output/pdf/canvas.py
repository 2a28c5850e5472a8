"""reportlab's canvas, opened up to take finished operators. Pixel and font tests pin each use of its private parts."""

import re
import zlib
from collections.abc import Iterable
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

rl_config.useA85 = 0

_KINDS = ("XObject", "ExtGState", "Shading", "Pattern")
"""Of resources. The name of each starts with its kind's first letter."""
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
        tables = ""
        for kind in _KINDS:
            if names := [f"/{name} {numbers[name][0]} 0 R" for name in self._used if name[0] == kind[0]]:
                tables += f"/{kind}<<{''.join(names)}>>"
        return f"<</Font {numbers['BasicFonts'][0]} 0 R{tables}>>".encode()


class RawObject(pdfdoc.PDFObject):
    """An object that is given in PDF's own syntax. `@NAME` in it refers to a registered object."""

    def __init__(self, text: str) -> None:
        self._text = text

    def format(self, document: Any) -> bytes:
        numbers = document.idToObjectNumberAndVersion
        return re.sub(r"@(\w+)", lambda name: f"{numbers[name[1]][0]} 0 R", self._text).encode()


class BareCanvas(Canvas):
    _doc: Any

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, invariant=1, pageCompression=1, pdfVersion=(1, 4))
        self._file, self._count = file, 0

    def _make_preamble(self) -> None:
        """reportlab's own would name Helvetica, which is never embedded."""
        self._preamble = ""

    def flush(self) -> None:
        """While the file is being saved, writes out what is done. reportlab would hold it all, and then a copy."""
        done = self._doc.__accum__.strings
        self._file.writelines(done)
        done.clear()

    def reference(self, thing: object) -> object:
        return self._doc.Reference(thing)

    def add_object(self, thing: object, kind: str = "XObject") -> str:
        """Registers a resource of a kind in _KINDS, and gives the name that operators know it by."""
        self._count += 1
        name = f"{kind[0]}{self._count}"
        self._doc.Reference(thing, name)
        return name

    def add_form(self, code: str, used: Iterable[str], group: str = "") -> str:
        """With `group`, the source of its dictionary, the form is a transparency group."""
        box = pdfdoc.PDFArray([-_REACH, -_REACH, _REACH, _REACH])
        entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": box, "Resources": _Resources(used)}
        return self.add_object(stream(code.encode("latin-1"), entries | ({"Group": RawObject(group)} if group else {})))

    def add_page(self, code: str, used: Iterable[str]) -> None:
        self.showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents, page.Resources = stream(code.encode("latin-1")), _Resources(used)

    def add_font(self, name: str, font: pdfdoc.PDFDictionary) -> None:
        self._doc.idToObject["BasicFonts"].dict[name] = self.reference(font)
