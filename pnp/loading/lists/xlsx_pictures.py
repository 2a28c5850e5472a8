"""An XLSX workbook's pictures: placed in cells by Excel or WPS, or lying over them as Google Sheets saves them."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from pnp.loading.lists.grid import Floating

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"


class PictureIndex:
    """Each answer is the name of a member of the archive, or None for a picture that is kept elsewhere."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive

    @cached_property
    def by_metadata(self) -> dict[str, str | None]:
        """Excel's "Place in Cell", by a cell's `vm` attribute. Four parts lead from the cell to the file."""
        folder = "xl/richData/"
        targets = self._targets(folder + "richValueRel.xml")
        files = [targets.get(rel.get(_RELATION + "id")) for rel in self._part(folder + "richValueRel.xml")]
        structures = enumerate(self._part(folder + "rdrichvaluestructure.xml"))
        shapes = {index: (shape.get("t", ""), [key.get("n") for key in shape]) for index, shape in structures}
        pictures: dict[int, str | None] = {}
        for index, value in enumerate(self._part(folder + "rdrichvalue.xml").iterfind("{*}rv")):
            kind, keys = shapes.get(int(value.get("s", 0)), ("", []))
            if "image" in kind.lower():
                number = dict(zip(keys, value.iterfind("{*}v"), strict=False)).get("_rvRel:LocalImageIdentifier")
                position = -1 if number is None else int(number.text or 0)
                pictures[index] = files[position] if 0 <= position < len(files) else None
        metadata = self._part("xl/metadata.xml")
        blocks = metadata.iterfind("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk//{*}rvb")
        values = {str(index): int(block.get("i", -1)) for index, block in enumerate(blocks)}
        records = enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1)
        return {
            str(vm): pictures[n] for vm, record in records if (n := values.get(record.get("v", ""), -1)) in pictures
        }

    @cached_property
    def by_id(self) -> dict[str, str | None]:
        """WPS's pictures in cells, by the id in a cell's DISPIMG formula."""
        targets = self._targets("xl/cellimages.xml")
        return {
            label.get("name", ""): _embedded(picture, targets)
            for picture in self._part("xl/cellimages.xml").iterfind(".//{*}pic")
            for label in picture.iterfind(".//{*}cNvPr")
        }

    def floating(self, sheet: str) -> Iterator[Floating]:
        """The pictures that lie over a sheet, each at the cell under its middle. A large one is at line 0."""
        for drawing in self._targets(sheet).values():
            if "/drawings/" in drawing and drawing.endswith(".xml"):
                targets = self._targets(drawing)
                for anchor in self._part(drawing):
                    for picture in anchor.iterfind("{*}pic"):
                        row, column = _middle(anchor, "row", "cy"), _middle(anchor, "col", "cx")
                        yield Floating(row + 1 if column >= 0 else 0, column, _embedded(picture, targets) or "")

    def _part(self, name: str) -> Element:
        return fromstring(self._archive.read(name)) if name in self._archive.NameToInfo else Element("none")

    def _targets(self, name: str) -> dict[str | None, str]:
        """The members that a part refers to, by the id of each reference."""
        folder, base = posixpath.split(name)
        return {
            relation.get("Id"): posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
            for relation in self._part(f"{folder}/_rels/{base}.rels")
            if relation.get("TargetMode") != "External"
        }


def _embedded(picture: Element, targets: dict[str | None, str]) -> str | None:
    return next((targets.get(blip.get(_RELATION + "embed")) for blip in picture.iterfind(".//{*}blip")), None)


def _middle(anchor: Element, axis: str, extent: str) -> int:
    """The row or column, from 0, that holds most of a picture. It is -1 where the picture covers many."""
    first = int(anchor.findtext(f"{{*}}from/{{*}}{axis}") or -1)
    last = int(anchor.findtext(f"{{*}}to/{{*}}{axis}") or first)
    if last != first + 1:
        return (first + last) // 2 if last - first <= 2 else -1
    size = next((int(ext.get(extent, 0)) for ext in anchor.iterfind(".//{*}xfrm/{*}ext")), 0)
    return last if 0 < size < 2 * int(anchor.findtext(f"{{*}}to/{{*}}{axis}Off") or 0) else first
