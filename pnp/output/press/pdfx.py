"""Finishes a CMYK PDF as PDF/X-1a:2003."""

import re
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Name

from pnp.draw.separation import Inks, Separation
from pnp.draw.shapes import Page
from pnp.model.colour import BLACK
from pnp.output.pdf import write_pdf

VERSION = "PDF/X-1a:2003"
REGISTRY = "http://www.color.org"

_TYPE_INK = re.compile(rb"\n([\d.]+) ([\d.]+) ([\d.]+) ([\d.]+) k\n(?=BT )")


def write_pdfx(target: Path, pages: Iterable[Page], *, title: str, press: Separation, condition: str = "") -> int:
    """Writes pages that hold no transparency, and gives their number. `condition` is the press's registered name."""
    plain = BytesIO()
    count = write_pdf(plain, pages, title=title, press=press)
    with pikepdf.open(plain) as pdf:
        _mend_svg_black(pdf, press.cmyk(BLACK, False))
        intent = Dictionary(
            Type=Name.OutputIntent,
            S=Name.GTS_PDFX,
            OutputConditionIdentifier=condition or "Custom",
            OutputCondition=press.description,
            Info=press.description,
            DestOutputProfile=pdf.make_stream(press.icc, N=4),
        )
        if condition:
            intent.RegistryName = REGISTRY
        pdf.Root.OutputIntents = Array([intent])
        pdf.docinfo.GTS_PDFXVersion = pdf.docinfo.GTS_PDFXConformance = VERSION
        pdf.docinfo.Trapped = Name("/False")
        pdf.save(
            target,
            force_version="1.4",
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
            deterministic_id=True,
        )
    return count


def _mend_svg_black(pdf: pikepdf.Pdf, rich_black: Inks) -> None:
    """reportlab opens every SVG drawing by setting black in RGB, and draws its black type in four inks."""

    def type_ink(found: re.Match[bytes]) -> bytes:
        rich = all(abs(float(level) - ink) < 0.001 for level, ink in zip(found.groups(), rich_black, strict=True))
        return b"\n0 0 0 1 k\n" if rich else found[0]

    for form in pdf.objects:
        if isinstance(form, pikepdf.Stream) and form.get("/Subtype") == "/Form":
            code = form.read_bytes()
            if b"\n0 0 0 rg\n" in code:
                code = code.replace(b"\n0 0 0 RG\n", b"\n0 0 0 1 K\n").replace(b"\n0 0 0 rg\n", b"\n0 0 0 1 k\n")
                form.write(_TYPE_INK.sub(type_ink, code))
