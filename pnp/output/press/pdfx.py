"""Finishes a CMYK PDF as PDF/X-1a:2003 or as PDF/X-4."""

import hashlib
import uuid
from collections.abc import Iterable
from io import RawIOBase
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, cast

import pikepdf
from pikepdf import Array, Dictionary, Name

from pnp.draw.separation import Separation
from pnp.draw.shapes import Page
from pnp.output.pdf import write_pdf
from pnp.output.press.order import VERSIONS
from pnp.progress import Progress, no_progress
from pnp.units import PRINT_DPI

XMP_VERSION = "{http://www.npes.org/pdfx/ns/id/}GTS_PDFXVersion"
REGISTRY = "http://www.color.org"


class _Outlet(RawIOBase):
    """Passes writes on to a file, and keeps the first error for later.

    qpdf aborts the process if a write fails while it is closing up. This has no descriptor for it to write to directly.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.error: OSError | None = None

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        try:
            if not self.error:
                self._file.write(data)
        except OSError as error:
            self.error = error
        return len(data)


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
        digest = hashlib.file_digest(plain, "sha256").digest() if press.standard == "PDF/X-4" else b""
        plain.seek(0)
        _finish(plain, target, press, condition, digest)
    return count


def _finish(plain: BinaryIO, target: Path, press: Separation, condition: str, digest: bytes) -> None:
    with pikepdf.open(plain) as pdf, target.open("wb") as file, _Outlet(file) as outlet:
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
        name, version = VERSIONS[press.standard]
        pdf.docinfo.GTS_PDFXVersion = name
        pdf.docinfo.Trapped = Name("/False")
        if press.standard == "PDF/X-4":
            _describe(pdf, digest)
            for page in pdf.pages:  # What is translucent is then mixed in the press's own inks.
                page.obj.Group = Dictionary(Type=Name.Group, S=Name.Transparency, CS=Name.DeviceCMYK)
        else:
            pdf.docinfo.GTS_PDFXConformance = name
        pdf.save(
            cast("BinaryIO", outlet),
            force_version=version,
            fix_metadata_version=False,
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
            deterministic_id=True,
        )
    if outlet.error:
        raise outlet.error


def _describe(pdf: pikepdf.Pdf, digest: bytes) -> None:
    """PDF/X-4 wants the file's facts as XMP too. Its identifier comes from its contents, so that builds repeat."""
    from pikepdf.models.metadata import decode_pdf_date

    for key in ("/Author", "/Subject", "/Keywords"):
        if key in pdf.docinfo and not str(pdf.docinfo[key]):
            del pdf.docinfo[key]
    made, identifier = decode_pdf_date(str(pdf.docinfo.CreationDate)), uuid.UUID(bytes=digest[:16], version=4)
    with pdf.open_metadata(set_pikepdf_as_editor=False, update_docinfo=False) as facts:
        facts["dc:title"], facts["xmp:CreatorTool"] = str(pdf.docinfo.Title), str(pdf.docinfo.Creator)
        facts["pdf:Producer"] = str(pdf.docinfo.Producer)
        facts[XMP_VERSION] = "PDF/X-4"
        facts["pdf:Trapped"] = "False"
        for key in ("xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate"):
            facts[key] = made.isoformat()
        facts["xmpMM:DocumentID"] = facts["xmpMM:InstanceID"] = f"uuid:{identifier}"
        facts["xmpMM:VersionID"], facts["xmpMM:RenditionClass"] = "1", "default"
