"""Pictures of a game's components, drawn by the renderer that prints them, and laid side by side."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import pypdfium2
from PIL import Image, ImageFilter, ImageOps

import pnp
from pnp.checks.pipeline import Review
from pnp.checks.purpose import Purpose
from pnp.draw.figures import rounded
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Group, Rect
from pnp.output.pdf import new_bitmaps

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
TABLE = "#e9e6e0"
"""The colour that things lie on."""
DENSITY = 8.0
"""Pixels to the millimetre. Pictures are drawn finer than they are saved."""


class Kit:
    """A game's components as images with a clear ground. `options` are those of `pnp.load`."""

    def __init__(self, game: str | Path, ink: Literal["full", "low"] = "full", **options: Any) -> None:
        self.game, self.ink = pnp.load(game, **options), ink
        self.components = Review(self.game, Purpose("home", low_ink=ink == "low")).components

    def card(self, deck_id: str, name: str | None = None, back: bool = False) -> Image.Image:
        """The first card of this name, or of the deck, with rounded corners. The stat blocks are the deck "units"."""
        deck = self.game.lists[deck_id]
        card, layout = deck[name] if name else deck.cards[0], self.components.layouts[deck]
        return _cut(layout.back(card) if back else layout.front(card), corner=3)

    def board(self, board_id: str) -> Image.Image:
        return _cut(self.components.boards[board_id])

    def piece(self, piece_id: str, index: int = 0, back: bool = False) -> Image.Image:
        """One of the designs of a [pieces] table, as a screen shows it."""
        piece = [made for made in self.components.pieces if made.id == piece_id][index]
        return _cut(piece.back if back else piece.front)

    def pages(self, document: str) -> list[Image.Image]:
        """Of "rules", "reference" or a further document, on A4."""
        return [_cut(Face(page.size, page.shapes)) for page in self.components.document(document)]

    def sheet(self, role: str, number: int = 1, **options: Any) -> Image.Image:
        """A page of the home kit's first file with this role, such as "pieces". `options` are those of `pnp.build`."""
        with TemporaryDirectory() as out:
            built = pnp.build(self.game, out=out, ink=self.ink, **{"only": [f"role:{role}"], **options})
            path = next(file.path for file in built.files if file.role == role)
            with closing(pypdfium2.PdfDocument(path)) as pdf:
                image: Image.Image = pdf[number - 1].render(scale=DENSITY * 25.4 / 72).to_pil().convert("RGBA")
                return image

    def box(self, number: int = 1) -> Image.Image:
        """A box's net, with little paper round it."""
        sheet = self.sheet("box", number, paper="a3").convert("RGB")
        inner = ImageOps.crop(sheet, round(25 * DENSITY))  # Leaves out the sheet's caption and its rulers.
        return ImageOps.expand(inner.crop(ImageOps.invert(inner).getbbox()), round(4 * DENSITY), "white")


def _cut(face: Face | None, corner: float = 0.0) -> Image.Image:
    if face is None:
        raise LookupError("it has no such side")
    box = Box(0, 0, *face.size)
    paper = Group([Rect(box, "#ffffff"), *face.shapes], clip=face.cut() if face.outline else rounded(box, corner))
    scale = min(DENSITY, 2400 / max(face.size))
    pixels = (round(face.size.width * scale), round(face.size.height * scale))
    return new_bitmaps().drawn([paper], box, pixels, clear=True)


def spread(*rows: Sequence[Image.Image], width: int = 1600, gap: int = 20) -> Image.Image:
    """Rows of images on a table, each with a soft shadow. A row's images get the one height that fills the width."""
    placed, top = [], gap
    for row in rows:
        height = (width - gap * (len(row) + 1)) / sum(image.width / image.height for image in row)
        left = float(gap)
        for image in row:
            across = height * image.width / image.height
            size = (round(across), round(height))
            placed.append((image.convert("RGBA").resize(size, Image.Resampling.LANCZOS), round(left), top))
            left += across + gap
        top += round(height) + gap
    shadow = Image.new("L", (width, top))
    for image, x, y in placed:
        shadow.paste(90, (x, y + gap // 6), image)
    table = Image.new("RGB", shadow.size, TABLE)
    table.paste("#000000", mask=shadow.filter(ImageFilter.GaussianBlur(gap / 5)))
    for image, x, y in placed:
        table.paste(image, (x, y), image)
    return table


def save(name: str, image: Image.Image) -> int:
    """Writes a .jpg, or a .png of 256 colours, and gives its size in bytes."""
    path, image = FOLDER / name, image.convert("RGB")
    if path.suffix == ".png":
        image.quantize(dither=Image.Dither.NONE).save(path, optimize=True)
    else:
        image.save(path, quality=85, subsampling=0, optimize=True)
    return path.stat().st_size
