"""Reads a finished PDF back, and says in what ways it misses a service's profile or the rules of its PDF/X.

It trusts nothing that wrote the file. Each function gives a list of faults, as sentences; none means a pass.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pikepdf

from pnp.diagnostics import counted
from pnp.draw.separation import profile_fault
from pnp.loading.service import Service, Standard
from pnp.output.press.contents import Contents
from pnp.output.press.order import VERSIONS
from pnp.output.press.pdfx import XMP_VERSION
from pnp.progress import Progress, no_progress
from pnp.units import POINT, Size

_TOLERANCE = 0.05  # mm
_BARRED_KEYS = {
    "/JavaScript": "JavaScript",
    "/JS": "JavaScript",
    "/OpenAction": "an action",
    "/AA": "an action",
    "/EmbeddedFiles": "an embedded file",
    "/EF": "an embedded file",
    "/AcroForm": "a form",
    "/OCProperties": "layers",
    "/OPI": "an OPI link",
}
_BARRED_FILTERS = {"/LZWDecode": "LZW", "/JPXDecode": "JPEG 2000", "/JBIG2Decode": "JBIG2"}
_X4_ALLOWS = frozenset({"/OCProperties", "/JPXDecode", "/JBIG2Decode"})
_XMP_KEYS = (
    "dc:title", "pdf:Trapped", "xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate",
    "xmpMM:DocumentID", "xmpMM:InstanceID", "xmpMM:VersionID", "xmpMM:RenditionClass",
)  # fmt: skip


def check_pdf(path: Path, trims: Sequence[Size], service: Service, progress: Progress = no_progress) -> list[str]:
    """`trims` is the finished size of each page that should be there. A fault is named once, at its first page."""
    standard = service.profile.standard
    try:
        with pikepdf.open(path, attempt_recovery=False) as pdf:
            faults = dict.fromkeys(
                (*_file_faults(pdf, standard), *_intent_faults(pdf, standard), *_object_faults(pdf, standard)), ""
            )
            if len(pdf.pages) != len(trims):
                faults[f"it has {counted(len(pdf.pages), 'page')}, not {len(trims):,}"] = ""
            contents = Contents(service.profile.ink_limit, transparency=standard == "PDF/X-4")
            for number, (page, trim) in enumerate(zip(pdf.pages, trims, strict=False), 1):
                progress("Preflight", number - 1, len(trims))
                for found in (*_box_faults(page, trim, service.bleed), *contents.faults(page)):
                    faults.setdefault(found, f" (page {number})")
    except pikepdf.PasswordError:
        return ["it is encrypted"]
    except (pikepdf.PdfError, OSError):
        return ["it cannot be read as a PDF"]
    return [found + where for found, where in faults.items()]


def _file_faults(pdf: pikepdf.Pdf, standard: Standard) -> Iterator[str]:
    name, version = VERSIONS[standard]
    if pdf.pdf_version > version:
        yield f"it is PDF {pdf.pdf_version}, later than {version}"
    if pdf.is_encrypted:
        yield "it is encrypted"
    if "/ID" not in pdf.trailer:
        yield "it has no file identifier"
    if standard == "PDF/X-1a" and pdf.trailer.get("/Type") == "/XRef":
        yield "it has a cross-reference stream"
    info = pdf.trailer.get("/Info", pikepdf.Dictionary())
    for key in ("/Title", "/CreationDate", "/ModDate"):
        if not str(info.get(key, "")):
            yield f"it has no {key[1:]}"
    if standard == "PDF/X-4":
        yield from _xmp_faults(pdf, info)
    elif str(info.get("/GTS_PDFXVersion")) != name:
        yield f"it does not declare {name}"
    if str(info.get("/Trapped")) not in ("/True", "/False"):
        yield "it does not say whether it is trapped"


def _xmp_faults(pdf: pikepdf.Pdf, info: pikepdf.Object) -> Iterator[str]:
    facts = pdf.open_metadata()
    if facts.get(XMP_VERSION) != "PDF/X-4":
        yield "it does not declare PDF/X-4"
    for key in _XMP_KEYS:
        if not facts.get(key):
            yield f"its XMP has no {key}"
    for key, entry in (("dc:title", "/Title"), ("pdf:Trapped", "/Trapped")):
        if key in facts and _letters(str(facts[key])) != _letters(str(info.get(entry, ""))):
            yield f"its XMP and its document information differ in {entry[1:]}"


def _letters(text: str) -> str:
    """XML cannot hold every character that a title can."""
    return "".join(filter(str.isalnum, text))


def _intent_faults(pdf: pikepdf.Pdf, standard: Standard) -> Iterator[str]:
    intents = [
        each for each in pdf.Root.get("/OutputIntents", pikepdf.Array()).as_list() if each.get("/S") == "/GTS_PDFX"
    ]
    if len(intents) != 1:
        yield f"it has {counted(len(intents), 'PDF/X output intent')}, not one"
        return
    for key in ("/OutputConditionIdentifier", "/Info", "/DestOutputProfile"):
        if key not in intents[0]:
            yield f"its output intent has no {key[1:]}"
    if "/DestOutputProfile" in intents[0] and (
        reason := profile_fault(intents[0].DestOutputProfile.read_bytes(), standard)
    ):
        yield f"its output profile {reason}"


def _object_faults(pdf: pikepdf.Pdf, standard: Standard) -> Iterator[str]:
    allowed = _X4_ALLOWS if standard == "PDF/X-4" else frozenset()
    for table in _tables(pdf):
        keys = set(table.keys())
        for key in sorted(keys & _BARRED_KEYS.keys() - allowed):
            yield f"it holds {_BARRED_KEYS[key]}"
        kind = table.get("/Subtype")
        if kind == "/PS" or "/PS" in keys or "/Subtype2" in keys:
            yield "it holds PostScript"
        if table.get("/S") == "/Transparency":
            if standard != "PDF/X-4":
                yield "it holds a transparency group"
            elif table.get("/CS") not in (None, "/DeviceCMYK", "/DeviceGray"):
                yield "it blends in colours that are not CMYK"
        if "/Filter" in keys:
            for name, word in _BARRED_FILTERS.items():
                if name not in allowed and name.encode() in table.Filter.unparse(resolved=True):
                    yield f"it uses {word} compression"
        if "/HalftoneType" in keys and table.HalftoneType not in (1, 5):
            yield "it sets a halftone that is not of type 1 or 5"
        if table.get("/Type") == "/Font" and kind not in ("/Type0", "/Type3"):
            descriptor = table.get("/FontDescriptor", pikepdf.Dictionary())
            if not any(key in descriptor for key in ("/FontFile", "/FontFile2", "/FontFile3")):
                yield f"the font {str(table.get('/BaseFont'))[1:]} is not embedded"


def _tables(pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    """Every dictionary in the file, those nested in others too."""
    waiting = [each for each in pdf.objects if isinstance(each, pikepdf.Object)]
    while waiting:
        each = waiting.pop()
        if isinstance(each, pikepdf.Dictionary | pikepdf.Stream):
            yield each
            inner = [value for _, value in each.items()]
        else:
            inner = list(each.as_list()) if isinstance(each, pikepdf.Array) else []
        waiting += [value for value in inner if isinstance(value, pikepdf.Object) and not value.is_indirect]


def _box_faults(page: pikepdf.Page, wanted: Size, bleed: float) -> Iterator[str]:
    if len(page.obj.get("/Annots", pikepdf.Array())):
        yield "it holds an annotation"
    if "/ArtBox" in page.obj:
        yield "a page has an art box"
    if "/TrimBox" not in page.obj or "/BleedBox" not in page.obj:
        yield "a page lacks its trim box or bleed box"
        return
    trim, bled, media = (
        [float(edge) * POINT for edge in box.as_list()] for box in (page.trimbox, page.bleedbox, page.mediabox)
    )
    size = Size(trim[2] - trim[0], trim[3] - trim[1])
    if any(abs(side - other) > _TOLERANCE for side, other in zip(size, wanted, strict=True)):
        yield f"a page is cut to {size}, not {wanted}"
    if any(abs(margin - bleed) > _TOLERANCE for margin in _margins(trim, bled)):
        yield f"a page does not have {bleed:g} mm of bleed all round"
    if any(abs(margin) > _TOLERANCE for margin in _margins(bled, media)):
        yield "a page is not the size of its bleed box"


def _margins(inner: list[float], outer: list[float]) -> tuple[float, ...]:
    return inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3]
