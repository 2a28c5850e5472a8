"""The fonts of plain text, as embedded subsets of up to 256 characters, each of which maps back to Unicode."""

import hashlib
import io
import re
from typing import Any

from reportlab.pdfbase import pdfdoc

from pnp.draw.embedding import font_program
from pnp.draw.font import Font
from pnp.output.pdf.canvas import BareCanvas, stream

_FREE_CODES = range(128, 256)
_SYMBOLIC = 4


class Encoder:
    """Gives each character of one font a subset and a code. ASCII keeps its own codes, in the first subset."""

    def __init__(self, font: Font, name: str) -> None:
        self.font, self.name, self._first = font, name, f"{name}s0"
        self._ascii: set[str] = set()
        self._lines: list[str] = []
        """Texts of ASCII alone. Their characters are found all at once."""
        self._codes: dict[str, tuple[int, str]] = {}

    def runs(self, text: str) -> list[tuple[str, str]]:
        """The text as pairs of a subset's name and codes."""
        if text.isascii():
            self._lines.append(text)
            return [(self._first, text)]
        runs: list[tuple[str, str]] = []
        for char in text:
            subset, code = self._coded(char)
            name = f"{self.name}s{subset}"
            if runs and runs[-1][0] == name:
                runs[-1] = (name, runs[-1][1] + code)
            else:
                runs.append((name, code))
        return runs

    def _coded(self, char: str) -> tuple[int, str]:
        if char.isascii():
            self._ascii.add(char)
            return 0, char
        if char not in self._codes:
            subset, position = divmod(len(self._codes), len(_FREE_CODES))
            self._codes[char] = (subset, chr(_FREE_CODES[position]))
        return self._codes[char]

    def embed(self, canvas: BareCanvas) -> None:
        lines = "".join(self._lines)
        self._ascii.update(char for char in map(chr, range(128)) if char in lines)
        subsets: dict[int, dict[int, str]] = {0: {ord(char): char for char in sorted(self._ascii)}}
        for char, (subset, code) in self._codes.items():
            subsets.setdefault(subset, {})[ord(code)] = char
        used = sorted({*self._ascii, *self._codes})
        program = font_program(self.font, used)
        try:
            self._add(canvas, program, subsets)
        except Exception:  # reportlab refuses some oddities of sound fonts, in many ways. Their outlines still serve.
            from pnp.draw.redrawn import redrawn

            self._add(canvas, redrawn(self.font, used), subsets)

    def _add(self, canvas: BareCanvas, program: bytes, subsets: dict[int, dict[int, str]]) -> None:
        from reportlab.pdfbase.ttfonts import TTFontFile

        file = TTFontFile(io.BytesIO(program))
        for subset, chars in subsets.items():
            canvas.add_font(f"{self.name}s{subset}", _subset_font(canvas, self.font, file, chars))


def _subset_font(canvas: BareCanvas, font: Font, file: Any, chars: dict[int, str]) -> pdfdoc.PDFDictionary:
    codes = range(max(chars) + 1)
    program = file.makeSubset([ord(chars.get(code, "\0")) for code in codes])
    name = subset_name(font, program)
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": name,
        "Flags": _SYMBOLIC,
        "FontBBox": pdfdoc.PDFArray(file.bbox),
        "Ascent": file.ascent,
        "Descent": file.descent,
        "CapHeight": file.capHeight,
        "ItalicAngle": file.italicAngle,
        "StemV": file.stemV,
        "FontFile2": canvas.reference(stream(program, {"Length1": len(program)})),
    }
    return pdfdoc.PDFDictionary(
        {
            "Type": "/Font",
            "Subtype": "/TrueType",
            "BaseFont": name,
            "FirstChar": 0,
            "LastChar": codes[-1],
            "Widths": pdfdoc.PDFArray([font.advance(chars[code]) * 1000 if code in chars else 0 for code in codes]),
            "FontDescriptor": canvas.reference(pdfdoc.PDFDictionary(descriptor)),
            "ToUnicode": canvas.reference(stream(to_unicode(chars))),
        }
    )


def subset_name(font: Font, program: bytes) -> str:
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
    return f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', font.name)[:60] or 'Font'}"


def to_unicode(chars: dict[int, str], digits: int = 2) -> bytes:
    """The map by which a viewer searches and copies. Each code has so many hex digits."""
    pairs = [f"<{code:0{digits}X}> <{char.encode('utf-16-be').hex()}>" for code, char in chars.items()]
    batches = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        f"1 begincodespacerange <{'0' * digits}> <{'F' * digits}> endcodespacerange",
        *("\n".join([f"{len(batch)} beginbfchar", *batch, "endbfchar"]) for batch in batches),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()
