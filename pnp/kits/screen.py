"""Files for the screen: a PNG or an SVG of every card, board and piece, or a virtual table."""

import math
from collections.abc import Iterator
from contextlib import closing
from os import PathLike
from typing import NamedTuple

from pnp.checks.pipeline import check
from pnp.checks.purpose import Purpose
from pnp.components.whole import Components
from pnp.draw.figures import transformed
from pnp.draw.geometry import Contour
from pnp.draw.shapes import Face, Page
from pnp.kits.card_images import CardImages, ImageNames, slug
from pnp.kits.credits import note_credits
from pnp.kits.editions import edition_folder, max_dpi_words
from pnp.kits.manifest import Kit, KitFile
from pnp.kits.screen_pieces import screen_pieces
from pnp.kits.staging import Stage, staged
from pnp.model.game import Game
from pnp.output.png import face_page
from pnp.progress import Progress
from pnp.units import INCH, PRINT_DPI, pixels_at

DPI = PRINT_DPI
MAX_PIXELS = 80_000_000
"""Of one image. Common viewers and libraries balk not far above it."""


class _Picture(NamedTuple):
    name: str
    role: str
    title: str
    page: Page
    outline: tuple[Contour, ...] | None = None


def export(
    game: Game,
    to: str,
    *,
    out: str | PathLike[str] = "out",
    dpi: int = DPI,
    bleed: float = 0,
    max_dpi: int | None = None,
    base_url: str | None = None,
    jobs: int | None = None,
    strict: bool = False,
    progress: Progress | None = None,
) -> Kit:
    """`to` is "png", "svg", "tts" or "vtt". Raises PnpError, and writes nothing, if the game has errors."""
    # A table in the browser has the documents too, as a kit for home does.
    review = check(game, Purpose("home" if to == "vtt" else "screen", strict), progress)
    review.raise_errors()
    note_credits(review)
    components = review.components
    if not (review.decks or components.boards or components.pieces):
        review.report.error(
            "empty-order", "the game has no card, board or piece to export", hint="add one to game.toml"
        )
        review.raise_errors()
    edition = [to, *([f"{dpi}dpi"] if dpi != DPI else []), *([f"bleed-{bleed:g}mm".replace(".", "_")] if bleed else [])]
    edition += max_dpi_words(max_dpi, dpi)
    max_dpi = dpi if max_dpi is None else max_dpi
    with staged(edition_folder(out, game, edition)) as stage:
        if to == "tts":
            from pnp.kits.tabletop import write_table

            files = write_table(components, stage, base_url, jobs, max_dpi)
        elif to == "vtt":
            from pnp.kits import browser_table

            files = browser_table.write_table(components, stage, jobs, max_dpi)
        elif to == "svg":
            files = _svgs(components, stage, bleed, jobs, max_dpi)
        else:
            files = _pngs(components, stage, bleed, dpi, jobs, max_dpi)
        review.raise_errors()
        sizes = {deck.id: deck.printed_size for deck in game.decks.values()}
        kit = Kit(tuple(files), sizes, tuple(review.diagnostics))
        return stage.publish(kit)


def _pictures(components: Components, suffix: str, bleed: float) -> Iterator[_Picture]:
    """A front for each row, each distinct back, and then the boards and the pieces."""
    game = components.studio.game
    cards, titles = CardImages(game, suffix), dict[str, str]()
    for deck in game.lists.values():
        for each in components.cards(deck):
            titles[cards.front(each.card, each.front)] = each.card.shown("name")
            if each.back:
                titles.setdefault(cards.back(each.card, each.back), f"{deck.title}: back")
    for name, (role, face) in cards.faces.items():
        yield _Picture(name, role, titles[name], face_page(face, bleed), _clear_outside(face, bleed))
    names = ImageNames(game, suffix)
    for board_id, face in components.boards.items():
        title = game.boards[board_id].title or board_id
        yield _Picture(names.new("boards", slug(board_id)), "boards", title, face_page(face, bleed))
    for piece in screen_pieces(components.pieces):
        sides = [(f"side-{number:02}", side) for number, side in enumerate(piece.sides, 1)]
        for side, shown in sides or (("", piece.front), ("back", piece.back)):
            if shown:
                name = names.new("pieces", piece.part, side)
                yield _Picture(name, "pieces", piece.title, face_page(shown), _clear_outside(shown, 0))


def _clear_outside(face: Face, bleed: float) -> tuple[Contour, ...] | None:
    """A shaped face's bleed outline, on its page."""
    return transformed(face.cut(bleed), bleed, bleed, 1, 1) if face.outline else None


def _svgs(components: Components, stage: Stage, bleed: float, jobs: int | None, max_dpi: int) -> list[KitFile]:
    from pnp.output.svg import Image, SvgWriter

    files = list[KitFile]()
    pictures = list(_pictures(components, ".svg", bleed))
    images = [Image(each.page, each.title, each.outline) for each in pictures]
    with closing(SvgWriter(max_dpi, jobs).each(images)) as drawn:
        for name, role, _, page, _ in pictures:
            components.progress("Drawing images", len(files), len(pictures))
            stage.path(name).write_bytes(next(drawn))
            files.append(KitFile(stage.folder / name, components.studio.game.id, role, None, str(page.size)))
    return files


def _pngs(
    components: Components, stage: Stage, bleed: float, dpi: int, jobs: int | None, max_dpi: int
) -> list[KitFile]:
    from pnp.output.png_files import Shot, save_pngs

    shots, files = [], []
    for name, role, _, page, outline in _pictures(components, ".png", bleed):
        sharpest = int(math.sqrt(MAX_PIXELS / (page.size.width * page.size.height)) * INCH)
        if sharpest < dpi:
            message = f"{name} is drawn at {sharpest} dpi, to keep within {MAX_PIXELS // 1_000_000} megapixels"
            components.studio.report.note("resized", message, hint="--to svg keeps every detail")
        used = min(dpi, sharpest)
        pixels = pixels_at(page.size, used)
        shots.append(Shot(page, pixels, stage.path(name), used, outline))
        how = f"{pixels[0]} × {pixels[1]} pixels at {used} dpi"
        files.append(KitFile(stage.folder / name, components.studio.game.id, role, None, how))
    save_pngs(shots, jobs, components.progress, max_dpi)
    return files
