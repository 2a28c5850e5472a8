"""The part of a font that a file embeds. Making it is also how a damaged font is found, before anything is written."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import uharfbuzz as hb

from pnp.diagnostics import Place, fault
from pnp.draw.font import Font
from pnp.resources import shown

_NEEDED = ("head", "hhea", "maxp", "hmtx", "cmap")
"""Without any one of these, HarfBuzz makes up measurements of its own."""


def font_program(font: Font, chars: list[str]) -> bytes:
    """A small static TrueType font with just these characters. Raises PnpError where the font is damaged."""
    with embedding(font):
        if lacking := [table for table in _NEEDED if table not in font.tables]:
            raise ValueError(f"it has no {lacking[0]} table")
        as_stored = "fvar" not in font.tables and not any(font.faked) and not font.symbolic
        if as_stored and {"glyf", "OS/2", "post", "name"} <= font.tables:
            small = _subset(font, chars)
            if small.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) and font.name.isascii() and " " not in font.name:
                return bytes(small.blob.data) if font.bundled else _read_back(bytes(small.blob.data))
        from pnp.draw.redrawn import redrawn

        return redrawn(font, chars)


@contextmanager
def embedding(font: Font) -> Iterator[None]:
    """Whatever fails inside is an error at the font's file."""
    try:
        yield
    except Exception as error:  # HarfBuzz and fontTools raise many kinds on a damaged font.
        message = f"the font {font.path.name} is damaged, and cannot be embedded: {error or type(error).__name__}"
        raise fault("bad-font", message, Place(shown(font.path)), "get a fresh copy of it") from error


def _subset(font: Font, chars: list[str]) -> hb.Face:
    wanted = hb.SubsetInput()
    wanted.unicode_set.update({ord(char) for char in (*chars, " ")})
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF")})
    return hb.subset(font.face, wanted)


def _read_back(program: bytes) -> bytes:
    """HarfBuzz copies a glyph's bytes without reading them, so a second reader goes through each one."""
    from fontTools.ttLib import TTFont

    parsed = TTFont(io.BytesIO(program))
    for table in _NEEDED:
        parsed[table]
    parsed["glyf"].ensureDecompiled()
    return program
