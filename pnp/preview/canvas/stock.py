"""What a game offers to choose from: its colours, fonts, pictures and icons."""

from msgspec import Struct

from pnp.components.kinds import kind_icon
from pnp.diagnostics import NOWHERE, Report
from pnp.draw.art import SUFFIXES, Gallery
from pnp.draw.geometry import Box
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Face
from pnp.draw.studio import Studio
from pnp.files import Files
from pnp.units import Size

_MOST_PICTURES = 500
ICONS_ACROSS, MOST_ICONS = 8, 48
_CELL = 10.0


class Stock(Struct):
    colours: dict[str, str]
    fonts: dict[str, str]
    """Each name that `font` takes, with the family that it stands for."""
    pictures: list[str]
    """As `file` takes them."""


def stock_of(studio: Studio) -> Stock:
    files = studio.game.files
    # A bare list may lie in a home folder, so the search goes no deeper than art is kept.
    names = [name for pattern in ("*", "*/*", "art/*/*") for name in files.names(pattern)]
    names = [name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith(("icons/", "out/", "."))]
    pictures = [name.removeprefix("art/") for name in names[:_MOST_PICTURES]]
    return Stock(dict(studio.game.colours), studio.fonts.names, list(dict.fromkeys(pictures)))


def thumbnail(studio: Studio, name: str) -> Face | None:
    """One of the stock's pictures, in a square. It is read apart from the game, which does not come to use it."""
    if name not in stock_of(studio).pictures:
        return None
    if not (art := Gallery(Files(studio.game.files.folder)).get(name, NOWHERE, Report())):
        return None
    width, height = (_CELL * side / max(art.width, art.height) for side in (art.width, art.height))
    return Face(Size(_CELL, _CELL), [placed_art(art, Box((_CELL - width) / 2, (_CELL - height) / 2, width, height))])


def icons_like(studio: Studio, search: str) -> list[str]:
    """The names that hold every word of `search`, best first; "monster" also finds the icon of that type of card.

    With no words, the game's own lead.
    """
    words = search.casefold().replace("-", " ").split()
    wanted = "-".join(words)
    names = [name for name in studio.icons.names() if all(word in name.casefold() for word in words)]
    if words:
        names.sort(key=lambda name: (not set(words) <= set(name.split("-")), not name.startswith(wanted), len(name)))
    meant = kind_icon(search) if len(words) == 1 and wanted not in names else ""
    return list(dict.fromkeys(filter(None, [meant, *names])))[:MOST_ICONS]


def icon_sheet(studio: Studio, names: list[str]) -> Face:
    """The icons in rows of ICONS_ACROSS square cells, with room for MOST_ICONS, so that one picture shows them all."""
    cells = (Box(at % ICONS_ACROSS, at // ICONS_ACROSS, 1, 1).grown(-0.16) for at in range(MOST_ICONS))
    boxes = (Box(*(side * _CELL for side in cell)) for cell in cells)
    shapes = [studio.icons.shape(name, box, "#222222") for name, box in zip(names, boxes, strict=False)]
    return Face(Size(ICONS_ACROSS * _CELL, MOST_ICONS // ICONS_ACROSS * _CELL), shapes)
