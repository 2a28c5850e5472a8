"""Finishes a CMYK PDF as PDF/X-1a:2003."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import pikepdf
from pikepdf import Array, Dictionary, Name

from pnp.draw.separation import Separation
from pnp.draw.shapes import Page
from pnp.output.pdf import write_pdf
from pnp.progress import Progress, no_progress
from pnp.units import PRINT_DPI

VERSION = "PDF/X-1a:2003"
REGISTRY = "http://www.color.org"


def write_pdfx(
    target: Path,
    pages: Iterable[Page],
    *,
    title: str,
    press: Separation,
    condition: str = "",
    max_dpi: float = PRINT_DPI,
    progress: Progress = no_progress,
) -> int:
    """As `write_pdf`. `condition` is the press's registered name."""
    with TemporaryFile(dir=target.parent) as plain:
        count = write_pdf(plain, pages, title=title, press=press, max_dpi=max_dpi, progress=progress)
        plain.seek(0)
        _finish(plain, target, press, condition)
    return count


def _finish(plain: BinaryIO, target: Path, press: Separation, condition: str) -> None:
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
