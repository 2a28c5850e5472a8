"""One face of a font, measured with HarfBuzz. It may be TrueType, OpenType or one instance of a variable font."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from pnp.draw.geometry import Outline
from pnp.draw.pen import Pen

_PAIR_FEATURES = {"kern": True, "liga": False, "clig": False, "calt": False, "ccmp": False}
_NO_EMBEDDING = (b"\x00\x02", b"\x02\x00")


class Font:
    """Lengths are in ems. Raises ValueError if the file is not a font that can be printed."""

    def __init__(self, path: Path, index: int = 0, axes: Mapping[str, float] | None = None) -> None:
        self.path, self.index, self.axes = path, index, dict(axes or {})
        try:
            self.face = hb.Face(hb.Blob.from_file_path(str(path)), index)
        except hb.HarfBuzzError:
            raise ValueError("it cannot be read") from None
        self.tables = set(self.face.table_tags) if self.face.glyph_count else set()
        if not self.tables & {"glyf", "CFF ", "CFF2"}:
            raise ValueError("it is not a TTF or OTF font with outlines")
        if self.face.reference_table("OS/2").data[8:10] in _NO_EMBEDDING:
            raise ValueError("its licence forbids embedding")
        self.bundled = False
        """True for a font of a pinned package, which can neither change nor be damaged."""
        self._font = hb.Font(self.face)
        self._font.set_variations(self.axes)
        self._em = self.face.upem
        self._advances: dict[str, float] = {}
        self._pairs: dict[str, float] = {}
        self.family: str = self._named(16) or self._named(1) or path.stem
        self.name = (self._named(6) or path.stem) + "".join(f"-{tag}{value:g}" for tag, value in self.axes.items())

    def _named(self, name_id: int) -> str | None:
        entry = next((entry for entry in self.face.list_names() if entry.name_id == name_id), None)
        name: str | None = entry and (self.face.get_name(name_id, "en") or self.face.get_name(name_id, entry.language))
        return name

    def __repr__(self) -> str:
        return f"Font({self.name})"

    def __reduce__(self) -> tuple[type["Font"], tuple[Path, int, dict[str, float]]]:
        return Font, (self.path, self.index, self.axes)

    @cached_property
    def digest(self) -> bytes:
        """Changes when the file does."""
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    @property
    def measured(self) -> list[str]:
        """Every character that has been measured in it, and so every one that may print."""
        return sorted(self._advances)

    @property
    def weight(self) -> float:
        """400 is regular and 700 bold."""
        return float(self._font.get_style_value(hb.StyleTag.WEIGHT))

    @property
    def italic(self) -> bool:
        return bool(self._font.get_style_value(hb.StyleTag.ITALIC))

    def instance(self, weight: float, italic: bool) -> "Font":
        """A variable font at the nearest it has to this style; any other font as it is."""
        wanted = {"wght": weight, "ital": float(italic), "slnt": -12.0 * italic}
        ranges = {axis.tag: (axis.min_value, axis.max_value) for axis in self.face.axis_infos if axis.tag in wanted}
        axes = {tag: min(high, max(low, wanted[tag])) for tag, (low, high) in ranges.items()}
        return Font(self.path, self.index, axes) if axes else self

    def has(self, char: str) -> bool:
        return bool(self._font.get_nominal_glyph(ord(char)))

    def advance(self, text: str) -> float:
        """The width of `text`, unkerned."""
        advances = self._advances
        try:
            return sum(map(advances.__getitem__, text))
        except KeyError:
            for char in set(text) - advances.keys():
                advances[char] = self._font.get_glyph_h_advance(self._font.get_nominal_glyph(ord(char)) or 0) / self._em
            return self.advance(text)

    def kerning(self, text: str) -> tuple[float, ...]:
        """The extra space after each character. Ligatures stay off, as they would spoil the text layer."""
        pairs = self._pairs
        keys = [text[index : index + 2] for index in range(len(text))]
        return tuple([pairs[key] if key in pairs else self._kern(key) for key in keys])

    def _kern(self, pair: str) -> float:
        buffer = hb.Buffer()
        buffer.add_str(pair)
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, _PAIR_FEATURES)
        positions = buffer.glyph_positions
        shaped = sum(position.x_advance for position in positions) / self._em
        self._pairs[pair] = round(shaped - self.advance(pair), 3) if len(positions) == 2 else 0.0
        return self._pairs[pair]

    def outline(self, char: str) -> Outline:
        """With y running down, and the origin on the baseline."""
        pen = Pen(1 / self._em, -1 / self._em)
        self._font.draw_glyph_with_pen(self._font.get_nominal_glyph(ord(char)) or 0, pen)
        return pen.outline()
