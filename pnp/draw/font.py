"""One face of a font, measured with HarfBuzz. It may be TrueType, OpenType or one instance of a variable font."""

import hashlib
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from operator import add
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from pnp.draw.geometry import Outline
from pnp.draw.pen import Pen

_PAIR_FEATURES = {"kern": True, "liga": False, "clig": False, "calt": False, "ccmp": False}
_USAGE, _RESTRICTED, _BITMAPS_ONLY = 0x000E, 0x0002, 0x0200
"""Bits of fsType. Where an old font sets several of the first three, the least strict one holds."""
_COLOUR_TABLES = {"COLR", "CBDT", "sbix", "SVG "}
_SYMBOL_PAGE = 0xF000
"""Where a symbol font keeps the glyphs that are typed as the letters of Windows-1252."""
_THICKER, _SLANT = 0.028, 0.2
_MOST_FACES = 256


class Glyph(NamedTuple):
    """One glyph of shaped text. Lengths are in ems, with y running down."""

    id: int
    advance: float
    x: float = 0.0
    y: float = 0.0
    text: str = ""
    """The characters of its cluster, on the leftmost glyph of that; empty on the others."""


def clusters(glyphs: tuple[Glyph, ...]) -> list[tuple[Glyph, ...]]:
    """The glyphs in groups that cannot be parted, from left to right."""
    starts = [at for at, glyph in enumerate(glyphs) if glyph.text or not at]
    return [glyphs[start:end] for start, end in pairwise([*starts, len(glyphs)])]


class Writing(NamedTuple):
    """What a shaper must know of a run besides its characters."""

    script: str = "Zyyy"
    """As ISO 15924 names it."""
    language: str = "en"
    rtl: bool = False


class Faked(NamedTuple):
    """The styles that are made by thickening or slanting outlines. Widths stay as they were."""

    bold: bool = False
    italic: bool = False


_AS_DRAWN = Faked()


class ColourFont(ValueError):
    """An emoji font whose pictures are bitmaps, SVG or gradients."""


class Font:
    """Lengths are in ems. Raises ValueError if the file is not a font that can be printed."""

    def __init__(
        self, path: Path, index: int = 0, axes: Mapping[str, float] | None = None, faked: Faked = _AS_DRAWN
    ) -> None:
        self.path, self.index, self.axes, self.faked = path, index, dict(axes or {}), faked
        try:
            self.face = hb.Face(hb.Blob.from_file_path(str(path)), index)
            self.tables = set(self.face.table_tags) if self.face.glyph_count else set()
            self._ranges = {axis.tag: (axis.min_value, axis.max_value) for axis in self.face.axis_infos}
        except (hb.HarfBuzzError, UnicodeError):
            raise ValueError("it cannot be read") from None
        self._font = hb.Font(self.face)
        self.coloured = bool(self.tables & _COLOUR_TABLES)
        outlined = self.tables & {"glyf", "CFF ", "CFF2"}
        if self.coloured and (not outlined or (self.has("🔴") and not self.face.has_color_layers)):
            raise ColourFont("its emoji are bitmaps or gradients, which pnp does not print from a font")
        if not outlined:
            raise ValueError("it is not a TTF or OTF font with outlines")
        rights = int.from_bytes(self.face.reference_table("OS/2").data[8:10])
        if rights & _USAGE == _RESTRICTED or rights & _BITMAPS_ONLY:
            raise ValueError("its licence forbids embedding")
        self.bundled = False
        """True for a font of a pinned package, which can neither change nor be damaged."""
        self._font.set_variations(self.axes)
        if faked.bold:
            self._font.synthetic_bold = (_THICKER, _THICKER / 2, True)
        if faked.italic:
            self._font.synthetic_slant = _SLANT
        self._em = self.face.upem
        self._advances: dict[str, float] = {}
        self._pairs: dict[str, float] = {}
        self.family: str = self._named(16) or self._named(1) or path.stem
        self.name = (self._named(6) or path.stem) + "".join(f"-{tag}{value:g}" for tag, value in self.axes.items())
        self.name += "-Thickened" * faked.bold + "-Slanted" * faked.italic

    def _named(self, name_id: int) -> str | None:
        entry = next((entry for entry in self.face.list_names() if entry.name_id == name_id), None)
        name: str | None = entry and (self.face.get_name(name_id, "en") or self.face.get_name(name_id, entry.language))
        return name

    def __repr__(self) -> str:
        return f"Font({self.name})"

    def __reduce__(self) -> tuple[type["Font"], tuple[Path, int, dict[str, float], Faked]]:
        return Font, (self.path, self.index, self.axes, self.faked)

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
        axes = {tag: min(high, max(low, wanted[tag])) for tag, (low, high) in self._ranges.items() if tag in wanted}
        return self._sibling(axes, self.faked) if axes else self

    def faking(self, faked: Faked) -> "Font":
        font = self._sibling(self.axes, faked)
        font._advances = self._advances  # So that all that is measured in it is checked for damage in this one.
        return font

    def _sibling(self, axes: Mapping[str, float], faked: Faked) -> "Font":
        font = Font(self.path, self.index, axes, faked)
        font.bundled = self.bundled
        return font

    @cached_property
    def features(self) -> set[str]:
        """The tags of its OpenType features, in any script. There are none where a tag is damaged."""
        try:
            return {
                tag
                for table in ("GSUB", "GPOS")
                for script in range(len(self.face.get_table_script_tags(table)))
                for language in (0xFFFF, *range(len(self.face.get_script_language_tags(table, script))))
                for tag in self.face.get_language_feature_tags(table, script, language)
            }
        except UnicodeError:
            return set()

    @cached_property
    def scripts(self) -> set[str]:
        """The OpenType tags of the scripts for which it substitutes glyphs. There are none where a tag is damaged."""
        try:
            return set(self.face.get_table_script_tags("GSUB"))
        except UnicodeError:
            return set()

    @cached_property
    def symbolic(self) -> bool:
        """Whether it is a font such as Wingdings, whose pictures are typed as letters."""
        table = self.face.reference_table("cmap").data
        records = {table[at : at + 4] for at in range(4, 4 + 8 * int.from_bytes(table[2:4]), 8)}
        return b"\x00\x03\x00\x00" in records

    def glyph(self, char: str) -> int:
        """The id of a character's own glyph, or 0 where it has none."""
        found: int | None = self._font.get_nominal_glyph(ord(char))
        if not found and self.symbolic:
            found = self._font.get_nominal_glyph(_symbol_code(char))
        return found or 0

    def has(self, chars: str) -> bool:
        return all(map(self.glyph, chars))

    def advance(self, text: str) -> float:
        """The width of `text`, unkerned."""
        advances = self._advances
        try:
            return sum(map(advances.__getitem__, text))
        except KeyError:
            for char in set(text) - advances.keys():
                advances[char] = self.glyph_advance(self.glyph(char))
            return self.advance(text)

    def glyph_advance(self, glyph: int) -> float:
        return float(self._font.get_glyph_h_advance(glyph) / self._em)

    def reach(self, glyph: Glyph) -> tuple[float, float]:
        """How far its ink goes above the baseline, and below it."""
        ink = self._font.get_glyph_extents(glyph.id)
        top, height = (ink.y_bearing / self._em, -ink.height / self._em) if ink else (0.0, 0.0)
        return top - glyph.y, height - top + glyph.y

    def kerning(self, text: str) -> tuple[float, ...]:
        """The extra space after each character. It is all that the plain path asks of HarfBuzz."""
        keys = [*map(add, text, text[1:]), *text[-1:]]
        try:
            return tuple(map(self._pairs.__getitem__, keys))
        except KeyError:
            return tuple([self._pairs[key] if key in self._pairs else self._kern(key) for key in keys])

    def _kern(self, pair: str) -> float:
        buffer = hb.Buffer()
        buffer.add_str(pair)
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, _PAIR_FEATURES)
        positions = buffer.glyph_positions
        shaped = sum(position.x_advance for position in positions) / self._em
        self._pairs[pair] = round(shaped - self.advance(pair), 3) if len(positions) == 2 else 0.0
        return self._pairs[pair]

    def shaped(
        self, text: str, writing: Writing, features: Mapping[str, int], context: tuple[str, str] = ("", "")
    ) -> list[Glyph]:
        """The glyphs of a run in one script and direction, from left to right.

        `context` is what stands before and after it in its word, with which its letters join.
        """
        self.advance(text)
        before, after = context
        codes = list(map(ord, before + text + after))
        if self.symbolic:
            codes = [_symbol_code(char) or ord(char) for char in before + text + after]
        buffer = hb.Buffer()
        buffer.add_codepoints(codes, len(before), len(text))
        buffer.direction, buffer.script = "rtl" if writing.rtl else "ltr", writing.script
        buffer.language = writing.language
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        hb.shape(self._font, buffer, dict(features))
        infos = buffer.glyph_infos
        starts = sorted({info.cluster - len(before) for info in infos})
        texts = {start: text[start:end] for start, end in pairwise([*starts, len(text)])}
        em = self._em
        return [
            Glyph(
                info.codepoint,
                at.x_advance / em,
                at.x_offset / em,
                -at.y_offset / em,
                texts.pop(info.cluster - len(before), ""),
            )
            for info, at in zip(infos, buffer.glyph_positions or (), strict=True)
        ]

    def outline(self, char: str) -> Outline:
        return self.glyph_outline(self.glyph(char))

    def glyph_outline(self, glyph: int) -> Outline:
        """With y running down, and the origin on the baseline."""
        pen = Pen(1 / self._em, -1 / self._em)
        self._font.draw_glyph_with_pen(glyph, pen)
        return pen.outline()


def _symbol_code(char: str) -> int:
    """HarfBuzz finds a symbol font's Latin-1 letters itself, and this the rest of Windows-1252. 0 for any other."""
    code = char.encode("cp1252", "ignore")
    return _SYMBOL_PAGE + code[0] if code and ord(char) > 0xFF else 0


def faces_in(path: Path) -> list[Font]:
    """Every face that can be printed, of which a collection has several. Raises ValueError where there is none."""
    faces, fault = [], None
    try:
        count = hb.Face(hb.Blob.from_file_path(str(path))).count
    except hb.HarfBuzzError:
        count = 1
    for index in range(min(max(count, 1), _MOST_FACES)):
        try:
            faces.append(Font(path, index))
        except ValueError as error:
            fault = fault or error
    if fault and not faces:
        raise fault
    return faces
