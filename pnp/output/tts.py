"""Tabletop Simulator: sheets of cards, and the saved object that lays a game out at one table unit to the inch."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.draw.shapes import Face, Page
from pnp.model.colour import channels
from pnp.units import INCH, Pixels, Size, pixels_at

MAX_PIXELS = 4096
CARDS_A_SHEET = 70

Json = dict[str, object]

_DPI = 300
_MOST_COLUMNS, _MOST_ROWS = 10, 7
# Table units at a scale of 1, as other exporters have measured them: a card's height, a tile's short side and
# a token's long side. A figure's base is about one unit across.
_CARD, _TILE, _TOKEN = 3.06, 2.0, 3.7
_THICKNESS = 0.1
_STACK = 20
_INSET = -0.01  # mm. pdfium rounds a clip outwards, which would give a card one pixel of its neighbour's bleed.
_GAP, _ROW = 0.6, 24.0
# The game's types of card and of tile, by the kind of outline. "" is a plain rectangle.
_CARD_TYPES = {"": 0, "rounded": 0, "hex": 3, "round": 4}
_SQUARE_CARD = 1
TILE_TYPES = {"": 0, "hex": 1, "round": 2, "rounded": 3}
# What the game would read as styling in a name: [b], [/i], [ff0000], [-] and the like.
_TAG = re.compile(r"\[(?=(?:/?(?:[bicsu]|su[bp]|url[^\]]*)|-|(?:[0-9a-f]{2}){1,4})\])", re.IGNORECASE)


class Atlas(NamedTuple):
    columns: int
    rows: int
    cell: Pixels

    @property
    def pixels(self) -> Pixels:
        return self.columns * self.cell[0], self.rows * self.cell[1]


class Sheet(NamedTuple):
    """`number` is unique in the saved object, or cards change their faces when two decks are stacked."""

    number: int
    grid: Atlas
    face_url: str
    back_url: str
    unique_backs: bool
    shape: str = ""
    """The kind of its cards' outline."""


class AtlasCard(NamedTuple):
    """One physical card."""

    sheet: Sheet
    cell: int
    name: str
    description: str


class Thing(NamedTuple):
    """Something to put on the table, and the room that it takes in millimetres."""

    state: Json
    room: Size
    scale: tuple[float, float, float]
    copies: int = 1
    flat: bool = True
    face_down: bool = False


def image_pixels(size: Size, columns: int = 1, rows: int = 1) -> Pixels:
    """The pixels for one image of a grid: as sharp as print, where the whole grid then stays within the ceiling."""
    dpi = min(_DPI, MAX_PIXELS // columns * INCH / size.width, MAX_PIXELS // rows * INCH / size.height)
    return pixels_at(size, dpi)


def grid_for(count: int, size: Size) -> Atlas:
    """The grid that shows `count` cards the sharpest, and then with the fewest cells to spare. The least is 2 × 2."""
    shapes = ((columns, max(2, math.ceil(count / columns))) for columns in range(2, _MOST_COLUMNS + 1))
    grids = [Atlas(columns, rows, image_pixels(size, columns, rows)) for columns, rows in shapes if rows <= _MOST_ROWS]
    return max(grids, key=lambda grid: (grid.cell, -grid.columns * grid.rows))


def sheet_page(faces: Sequence[Face], grid: Atlas) -> Page:
    """Trimmed faces with no gaps, from left to right and then down."""
    width, height = faces[0].size
    cells = [
        replace(face, outline=None).placed(at % grid.columns * width, at // grid.columns * height, _INSET)
        for at, face in enumerate(faces)
    ]
    return Page(Size(grid.columns * width, grid.rows * height), cells)


def deck(name: str, size: Size, slots: Sequence[AtlasCard], *, face_down: bool) -> Thing:
    scale = size.height / INCH / _CARD
    scales, sideways = (scale, 1.0, scale), size.width > size.height
    if len(slots) == 1:
        return Thing(_card(slots[0], scales, sideways) | {"Name": "CardCustom"}, size, scales, face_down=face_down)
    state = _state("DeckCustom", name) | {
        "SidewaysCard": sideways,
        "DeckIDs": [_card_id(slot) for slot in slots],
        "CustomDeck": {str(sheet.number): _sheet(sheet) for sheet in dict.fromkeys(slot.sheet for slot in slots)},
        "ContainedObjects": [_card(slot, scales, sideways) for slot in slots],
    }
    return Thing(state, size, scales, face_down=face_down)


def tile(name: str, size: Size, urls: tuple[str, str], count: int = 1, *, kind: str = "") -> Thing:
    """A board, token or ruler. `urls` are its top and its underside, and `kind` is that of its outline."""
    shape = {"Type": TILE_TYPES.get(kind, 0), "Thickness": _THICKNESS, "Stackable": count > 1, "Stretch": True}
    scale = min(size) / INCH / _TILE
    return Thing(_state("Custom_Tile", name) | _image(urls, CustomTile=shape), size, (scale, 1.0, scale), count)


def cut_out(name: str, size: Size, url: str, count: int) -> Thing:
    """A flat piece that takes its outline from the clear parts of its image."""
    shape = {"Thickness": _THICKNESS, "MergeDistancePixels": 5.0, "Stackable": False}
    scale = max(size) / INCH / _TOKEN
    return Thing(_state("Custom_Token", name) | _image((url, ""), CustomToken=shape), size, (scale, 1.0, scale), count)


def figure(name: str, size: Size, urls: tuple[str, str], count: int) -> Thing:
    scale = size.width / INCH
    room = Size(size.width, size.width)
    return Thing(_state("Figurine_Custom", name) | _image(urls), room, (scale, scale, scale), count, flat=False)


def die(name: str, faces: Sequence[str], colour: str, count: int) -> Thing:
    """One of the game's own dice. Its description says what each number stands for, unless it is that number."""
    meanings = [f"{number}: {face or '–'}" for number, face in enumerate(faces, 1) if face != str(number)]
    state = _state(f"Die_{len(faces)}", name, "\n".join(meanings)) | _tint(colour)
    return Thing(state, Size(INCH, INCH), (1.0, 1.0, 1.0), count, flat=False)


def _tint(colour: str) -> Json:
    levels = zip("rgb", channels(colour), strict=True)
    return {"ColorDiffuse": {channel: round(level / 255, 4) for channel, level in levels}}


def block(name: str, size: Size, height: float, colour: str, count: int) -> Thing:
    scales = (size.width / INCH, height / INCH, size.height / INCH)
    return Thing(_state("BlockSquare", name) | _tint(colour), size, scales, count, flat=False)


def saved_object(title: str, things: Sequence[Thing]) -> bytes:
    states = [thing.state | {"Transform": _transform(thing.scale, *at, thing.face_down)} for thing, at in _lay(things)]
    everything = [*states]
    for state in states:
        inside = state.get("ContainedObjects")
        everything += inside if isinstance(inside, list) else []
    for number, state in enumerate(everything):
        state["GUID"] = f"{0xA00000 + number:06x}"
    blanks = dict.fromkeys(["GameMode", "Date", "Table", "Sky", "Note", "Rules", "LuaScript", "LuaScriptState"], "")
    return json.dumps({"SaveName": _plain(title), **blanks, "ObjectStates": states}, indent=2).encode() + b"\n"


def _lay(things: Sequence[Thing]) -> Iterator[tuple[Thing, tuple[float, float, float]]]:
    """Each copy and where it goes: in rows about the middle of the table, with flat copies in stacks."""
    widest = max([_ROW, *(thing.room.width / INCH for thing in things)])
    spots = []
    left = top = depth = 0.0
    for thing in things:
        width, height = (side / INCH for side in thing.room)
        stack = _STACK if thing.flat else 1
        for first in range(0, thing.copies, stack):
            if left + width > widest:
                left, top, depth = 0.0, top + depth + _GAP, 0.0
            spots.append((thing, min(stack, thing.copies - first), left + width / 2, top + height / 2))
            left, depth = left + width + _GAP, max(depth, height)
    for thing, copies, x, z in spots:
        for level in range(copies):
            # The table's top is at a height of about 1, and z runs away from the player.
            yield thing, (x - widest / 2, 1 + thing.scale[1] / 2 + 2 * _THICKNESS * level, (top + depth) / 2 - z)


def _plain(text: str) -> str:
    """A space of no width after the bracket keeps a tag from being one."""
    return _TAG.sub("[\u200b", text)


def _state(kind: str, name: str, description: str = "") -> Json:
    return {
        "GUID": "",
        "Name": kind,
        "Nickname": _plain(name),
        "Description": _plain(description),
        "ColorDiffuse": {"r": 1.0, "g": 1.0, "b": 1.0},
        "Locked": False,
        "Tooltip": True,
    }


def _image(urls: tuple[str, str], **shape: object) -> Json:
    return {"CustomImage": {"ImageURL": urls[0], "ImageSecondaryURL": urls[1], "ImageScalar": 1.0, **shape}}


def _transform(scale: tuple[float, ...], x: float = 0, y: float = 0, z: float = 0, face_down: bool = False) -> Json:
    values = {"pos": (x, y, z), "rot": (0, 180, 180 if face_down else 0), "scale": scale}
    return {key + axis: round(float(values[key][at]), 4) for key in values for at, axis in enumerate("XYZ")}


def _card_id(slot: AtlasCard) -> int:
    return slot.sheet.number * 100 + slot.cell


def _card(slot: AtlasCard, scale: tuple[float, ...], sideways: bool) -> Json:
    return _state("Card", slot.name, slot.description) | {
        "Transform": _transform(scale),
        "Hands": True,
        "HideWhenFaceDown": True,
        "CardID": _card_id(slot),
        "SidewaysCard": sideways,
        "CustomDeck": {str(slot.sheet.number): _sheet(slot.sheet)},
    }


def _sheet(sheet: Sheet) -> Json:
    return {
        "FaceURL": sheet.face_url,
        "BackURL": sheet.back_url,
        "NumWidth": sheet.grid.columns,
        "NumHeight": sheet.grid.rows,
        "BackIsHidden": True,
        "UniqueBack": sheet.unique_backs,
        "Type": _CARD_TYPES.get(sheet.shape, _SQUARE_CARD),
    }
