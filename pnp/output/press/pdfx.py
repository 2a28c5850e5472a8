"""Finishes a CMYK PDF as PDF/X-1a:2003."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Name

from pnp.draw.separation import Separation
from pnp.draw.shapes import Page
from pnp.output.pdf import write_pdf

VERSION = "PDF/X-1a:2003"
REGISTRY = "http://www.color.org"


def write_pdfx(target: Path, pages: Iterable[Page], *, title: str, press: Separation, condition: str = "") -> int:
    """Writes pages that hold no transparency, and gives their number. `condition` is the press's registered name."""
    plain = BytesIO()
    count = write_pdf(plain, pages, title=title, press=press)
    with pikepdf.open(plain) as pdf:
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
