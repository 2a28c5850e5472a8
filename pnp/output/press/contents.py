"""The part of the preflight that follows what a page paints: colour spaces, ink and transparency."""

from collections.abc import Iterator
from io import BytesIO

import pikepdf
from PIL import Image, ImageChops

from pnp.cache import Cache
from pnp.draw.separation import ink_over, jpeg_ink_over

_OPERATORS = "k K rg RG cs CS sc SC scn SCN gs sh Do BI ID EI"
_PRESS_SPACES = ("/DeviceCMYK", "/DeviceGray")
_ROUNDING = 0.05  # per cent
_TRANSPARENT = "it uses transparency"
_DEEP = "it holds a 16-bit image"
_NOT_CMYK = "it uses colour that is not CMYK"


class Contents:
    """Checks the pages of one file. A form or image that many pages draw is read once."""

    def __init__(self, ink_limit: int, transparency: bool = False) -> None:
        """With `transparency`, as in PDF/X-4, that is no fault, and nor is a 16-bit image."""
        self._limit, self._transparency = ink_limit, transparency
        self._cache = Cache()
        self._seen: set[tuple[int, int]] = set()

    def faults(self, page: pikepdf.Page) -> Iterator[str]:
        found = self._stream(page.obj, page.obj.get("/Resources", pikepdf.Dictionary()))
        return (each for each in found if not (self._transparency and each in (_TRANSPARENT, _DEEP)))

    def _stream(self, owner: pikepdf.Object, resources: pikepdf.Object) -> Iterator[str]:
        for step in pikepdf.parse_content_stream(owner, _OPERATORS):
            if isinstance(step, pikepdf.ContentStreamInlineImage):
                yield from self._image(step.iimage)
                continue
            operator, operands = str(step.operator).lower(), step.operands
            if operator == "rg":
                yield _NOT_CMYK
            elif operator in ("k", "sc", "scn") and len(operands) == 4:
                yield from self._ink(100 * sum(float(level) for level in operands))
            elif operator == "scn" and operands and isinstance(operands[-1], pikepdf.Name):
                yield from self._named(operator, str(operands[-1]), resources)
            elif operator == "cs" and operands[0] not in (*_PRESS_SPACES, "/Pattern"):
                yield from _space(resources.get("/ColorSpace", pikepdf.Dictionary()).get(str(operands[0])))
            elif operator in ("gs", "sh", "do"):
                yield from self._named(operator, str(operands[0]), resources)

    def _named(self, operator: str, name: str, resources: pikepdf.Object) -> Iterator[str]:
        kind = {"gs": "/ExtGState", "sh": "/Shading", "scn": "/Pattern", "do": "/XObject"}[operator]
        thing = resources.get(kind, pikepdf.Dictionary()).get(name)
        if thing is None:
            yield "it draws something that it does not hold"
        elif operator == "gs":
            yield from _state(thing)
        elif operator == "sh" or "/Shading" in thing:
            shading = thing.get("/Shading", thing)
            yield from _space(shading.get("/ColorSpace"))
            yield from self._blend(shading.get("/Function", pikepdf.Dictionary()))
        elif isinstance(thing, pikepdf.Stream) and thing.objgen not in self._seen:
            self._seen.add(thing.objgen)
            if thing.get("/Subtype") != "/Image":
                yield from self._stream(thing, thing.get("/Resources", resources))
                return
            if "/SMask" in thing:
                yield _TRANSPARENT
            yield from self._image(pikepdf.PdfImage(thing))

    def _blend(self, function: pikepdf.Object) -> Iterator[str]:
        for end in ("/C0", "/C1"):
            if end in function:
                yield from self._ink(100 * sum(float(level) for level in function[end].as_list()))
        for part in function.get("/Functions", pikepdf.Array()).as_list():
            yield from self._blend(part)

    def _image(self, image: pikepdf.PdfImage | pikepdf.PdfInlineImage) -> Iterator[str]:
        space = image.obj.get("/ColorSpace")
        if image.bits_per_component > 8:
            yield _DEEP
        if space == "/DeviceCMYK":
            if image.bits_per_component <= 8 and self._too_dark(image):
                yield f"its ink passes {self._limit}%"
        elif space != "/DeviceGray" and not image.image_mask:
            yield "it holds an image that is not CMYK"

    def _too_dark(self, image: pikepdf.PdfImage | pikepdf.PdfInlineImage) -> bool:
        limit = int((self._limit + _ROUNDING) * 255 / 100)
        if isinstance(image, pikepdf.PdfImage) and image.filters == ["/DCTDecode"]:
            # Pillow takes every CMYK JPEG to be inverted, where a PDF has to say so.
            if image.obj.get("/Decode") == [1, 0] * 4:
                return jpeg_ink_over(image.obj.read_raw_bytes(), limit, self._cache)
            inks = ImageChops.invert(Image.open(BytesIO(image.obj.read_raw_bytes()), formats=["JPEG"]))
        elif set(image.filters) <= {"/FlateDecode"} and image.bits_per_component == 8 and "/Decode" not in image.obj:
            inks = Image.frombytes("CMYK", image.size, image.read_bytes())
        else:
            inks = image.as_pil_image()
        return ink_over(inks, limit) is not None

    def _ink(self, total: float) -> Iterator[str]:
        if total > self._limit + _ROUNDING:
            yield f"its ink passes {self._limit}%"


def _space(space: pikepdf.Object | None) -> Iterator[str]:
    if space not in _PRESS_SPACES:
        yield _NOT_CMYK


def _state(state: pikepdf.Object) -> Iterator[str]:
    if (
        any(key in state and float(state[key]) < 1 for key in ("/ca", "/CA"))
        or str(state.get("/SMask", "/None")) != "/None"
        or str(state.get("/BM", "/Normal")) not in ("/Normal", "/Compatible")
    ):
        yield _TRANSPARENT
    if "/TR" in state or str(state.get("/TR2", "/Default")) != "/Default":
        yield "it sets a transfer curve"
