"""Things as blocks of VirtualTabletop's widgets. Lengths are the table's pixels, and a `scale` is pixels to the mm.

A game's own text goes only under `text` and `name`, which the table never reads as markup, style or routine.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.model.catalogue import Catalogue
from pnp.output.vtt.file import Widget
from pnp.output.vtt.things import Book, Die, Pack, TableFigure
from pnp.units import Size

GAP = 6
BOARD_LAYER = -4
"""Under the holders, whose layer is -3."""

_RIM = 4
"""A holder's own offset of what is dropped on it."""
_LABEL, _BUTTON, _LEAST_BUTTON = 20, 26, 66
_SEAT = Size(150, 36)
_MOST_SEATS_ACROSS = 6
_DIE, _PAGE = 54, 130
_LEAST_CARD, _LEAST_PIECE = 110, 14
_ENLARGED_CARD, _ENLARGED_PAGE = 460, 960
_MOST_SPREAD = 12
"""More copies of a piece than this are stacked in a supply."""
_TYPE = "font-size: 14px"
_BUTTON_LOOK = "font-size: 13px; border-radius: 6px; padding: 0"


class WidgetBlock(NamedTuple):
    """Widgets that are placed together. Those with no parent lie within `size`, from the origin."""

    size: Size
    widgets: Sequence[Widget] = ()


def _widget(name: str, kind: str | None, x: float, y: float, size: tuple[float, float], /, **keys: object) -> Widget:
    typed = {"type": kind} if kind else {}
    return {"id": name, **typed, "x": x, "y": y, "width": size[0], "height": size[1], **keys}


def _button(name: str, text: str, x: float, y: float, width: float, *routine: Widget) -> Widget:
    return _widget(name, "button", x, y, (width, _BUTTON), text=text, css=_BUTTON_LOOK, clickRoutine=routine)


def _label(name: str, text: str, width: float) -> Widget:
    return _widget(name, "label", 0, 0, (width, _LABEL), text=text, css=f"{_TYPE}; text-align: center")


def _scaled(size: Size, scale: float) -> Size:
    return Size(*(max(1, round(side * scale)) for side in size))


def _holder_for(size: Size) -> Size:
    return Size(size.width + 2 * _RIM, size.height + 2 * _RIM)


def card_size(pack: Pack, scale: float) -> Size:
    """Cards are kept large enough to tell apart, but tiles keep the scale of the board that they are laid on."""
    tiles = pack.shape not in ("", "rounded")
    return _scaled(pack.size, scale if tiles else max(scale, _LEAST_CARD / max(pack.size)))


def deck_block(pack: Pack, scale: float, seats: int, words: Catalogue) -> WidgetBlock:
    """A title over a draw pile and a discard pile, with their buttons below. It has no cards yet: see `cards`."""
    card = card_size(pack, scale)
    holder, draw = _holder_for(card), f"{pack.id}:draw"
    buttons = [] if pack.face_up else _actions(pack, seats, words)
    piles = {draw: int(pack.face_up)} | ({} if pack.face_up else {f"{pack.id}:discard": 1})
    across = 2 if len(buttons) == 4 else len(buttons) or 1
    width = max(len(piles) * (holder.width + GAP), across * (_LEAST_BUTTON + GAP)) - GAP
    left, step = (width + GAP - len(piles) * (holder.width + GAP)) / 2, (width + GAP) / across
    widgets = [_label(f"{pack.id}:title", pack.title, width)]
    for at, (name, face) in enumerate(piles.items()):
        keys = {"dropTarget": {"deck": pack.id}, "onEnter": {"activeFace": face}}
        widgets.append(_widget(name, "holder", left + at * (holder.width + GAP), _LABEL + 2, holder, **keys))
    bottom = _LABEL + 2 + holder.height
    for at, (name, text, routine) in enumerate(buttons):
        x, y = at % across * step, bottom + GAP + at // across * (_BUTTON + GAP)
        widgets.append(_button(f"{pack.id}:{name}", text, x, y, step - GAP, *routine))
    return WidgetBlock(Size(width, bottom + math.ceil(len(buttons) / across) * (_BUTTON + GAP)), widgets)


def _actions(pack: Pack, seats: int, words: Catalogue) -> list[tuple[str, str, list[Widget]]]:
    draw = f"{pack.id}:draw"
    to = [f"seat-{seat}" for seat in ([pack.seat] if pack.seat else range(1, seats + 1))]
    shuffle: Widget = {"func": "SHUFFLE", "holder": draw}
    gather: list[Widget] = [{"func": "RECALL", "holder": draw}, {"func": "FLIP", "holder": draw, "face": 0}, shuffle]
    actions: list[tuple[str, str, list[Widget]]] = [
        ("shuffle", words("Shuffle"), [shuffle]),
        ("deal", words("Deal"), [{"func": "MOVE", "from": draw, "to": to, "count": 1}]),
        ("gather", words("Gather"), gather),
    ]
    if pack.shape == "hex" or pack.size.width == pack.size.height:
        turn = {"func": "ROTATE", "holder": f"{pack.id}:discard", "angle": 60 if pack.shape == "hex" else 90}
        actions.append(("rotate", words("Rotate"), [turn]))
    return actions


def cards(pack: Pack, size: Size) -> Iterator[Widget]:
    """The deck and every copy of its cards, in its draw pile with the first row on top."""
    draw, total = f"{pack.id}:draw", sum(design.copies for design in pack.designs)
    image = {"type": "image", "x": 0, "y": 0, "width": size.width, "height": size.height, "color": "transparent"}
    radius = 0 if pack.shape else round(min(size) / 20)
    types = {
        f"row-{row}": {"name": design.name, "face": design.front, "back": design.back}
        for row, design in enumerate(pack.designs, 1)
    }
    yield _widget(
        pack.id,
        "deck",
        _RIM,
        _RIM,
        size,
        parent=draw,
        cardDefaults={"width": size.width, "height": size.height, "enlarge": round(_ENLARGED_CARD / max(size), 1)},
        cardTypes=types,
        faceTemplates=[
            {"radius": radius, "objects": [image | {"dynamicProperties": {"value": side}}]} for side in ("back", "face")
        ],
    )
    # The table takes a pile of one card for a fault.
    place: Widget = {"parent": draw, "x": _RIM, "y": _RIM}
    if total > 1:
        yield _widget(f"{pack.id}:pile", "pile", _RIM, _RIM, size, parent=draw)
        place = {"parent": f"{pack.id}:pile"}
    copies = (key for key, design in zip(types, pack.designs, strict=True) for _ in range(design.copies))
    for at, key in enumerate(copies):
        card = {"id": f"{pack.id}:{at + 1}", "type": "card", "deck": pack.id, "cardType": key}
        yield card | place | {"z": total - at, "activeFace": int(pack.face_up)}


def board_block(name: str, board: TableFigure, scale: float) -> WidgetBlock:
    size = _scaled(board.size, scale)
    keys = {"name": board.name, "image": board.sides[0], "movable": False, "layer": BOARD_LAYER}
    return WidgetBlock(size, [_widget(name, None, 0, 0, size, **keys)])


def pieces_block(name: str, figures: Sequence[TableFigure], scale: float) -> WidgetBlock:
    """Side by side in rows; but many copies of one design as a stack in a holder, which takes them back."""
    sizes = [_scaled(each.size, max(scale, _LEAST_PIECE / max(each.size))) for each in figures]
    blocks = []
    for number, (figure, size) in enumerate(zip(figures, sizes, strict=True), 1):
        design = f"{name}:{number}"
        copies = [_piece(f"{design}:{copy + 1}", figure, size) for copy in range(figure.copies)]
        if len(copies) <= _MOST_SPREAD:
            blocks += [WidgetBlock(size, [copy]) for copy in copies]
            continue
        supply = _widget(design, "holder", 0, 0, _holder_for(size), dropTarget={"supply": design})
        stacked = {"parent": design, "supply": design, "x": _RIM, "y": _RIM}
        blocks.append(
            WidgetBlock(_holder_for(size), [supply, *(each | stacked | {"z": z} for z, each in enumerate(copies))])
        )
    return _in_rows(blocks)


def _piece(name: str, figure: TableFigure, size: Size) -> Widget:
    piece = _widget(name, None, 0, 0, size, name=figure.name, layer=figure.layer)
    if len(figure.sides) > 1:
        piece["faces"] = [{"image": side} for side in figure.sides]
    else:
        piece["image"] = figure.sides[0]
    if figure.turns:
        piece["clickRoutine"] = [{"func": "ROTATE", "collection": "thisButton", "angle": 15}]
    elif figure.layer > 0:
        piece["enlarge"] = round(min(4, max(1, _ENLARGED_CARD / max(size))), 1)
    return piece


def dice_block(dice: Sequence[Die]) -> WidgetBlock:
    """Each under its number of sides."""
    blocks = []
    for number, die in enumerate(dice, 1):
        name = f"die-{number}"
        keys: Widget = {"faces": list(range(1, die.sides + 1)), "pipSymbols": die.sides == 6}
        if die.labels:
            keys["faces"] = [{"text": label} for label in die.labels]
        if die.pictures:
            keys = {"faces": [{"image": side} for side in die.pictures], "imageScale": 1}
        widget = _widget(name, "dice", 0, _LABEL + 2, (_DIE, _DIE), name=die.name, **keys)
        blocks.append(
            WidgetBlock(Size(_DIE, _LABEL + 2 + _DIE), [_label(f"{name}:title", f"d{die.sides}", _DIE), widget])
        )
    return _in_rows(blocks)


def book_block(name: str, book: Book) -> WidgetBlock:
    """A small page, which fills the screen under the pointer, over buttons that turn it."""
    size = _scaled(book.size, _PAGE / max(book.size))
    width, top = max(size.width, 2 * _LEAST_BUTTON), _LABEL + 2
    keys = {"faces": [{"image": page} for page in book.pages], "enlarge": round(_ENLARGED_PAGE / _PAGE, 1)}
    widgets = [
        _label(f"{name}:title", book.title, width),
        _widget(name, None, (width - size.width) / 2, top, size, name=book.title, movable=False, **keys),
    ]
    bottom = top + size.height
    if len(book.pages) > 1:
        for at, (way, text) in enumerate({"backward": "←", "forward": "→"}.items()):
            flip: Widget = {"func": "FLIP", "collection": [name], "faceCycle": way}
            widgets.append(
                _button(f"{name}:{way}", text, at * (width + GAP) / 2, bottom + GAP, (width - GAP) / 2, flip)
            )
        bottom += GAP + _BUTTON
    return WidgetBlock(Size(width, bottom), widgets)


def players_block(seats: int, card: Size, width: float, words: Catalogue) -> WidgetBlock:
    """The seats, and beside them the hand, in which each player sees only their own cards."""
    height = _holder_for(card).height
    down = max(int((height + GAP) // (_SEAT.height + GAP)), math.ceil(seats / _MOST_SEATS_ACROSS), 1)
    widgets = []
    for at in range(seats):
        x, y = at // down * (_SEAT.width + GAP), at % down * (_SEAT.height + GAP)
        empty = words("Sit as player {number}", number=at + 1)
        widgets.append(_widget(f"seat-{at + 1}", "seat", x, y, _SEAT, index=at + 1, displayEmpty=empty, css=_TYPE))
    left = math.ceil(seats / down) * (_SEAT.width + GAP)
    height = max(height, min(down, seats) * (_SEAT.height + GAP) - GAP)
    keys = {"onEnter": {"activeFace": 1}, "onLeave": {"activeFace": 0}, "stackOffsetX": round(card.width * 0.6)}
    widgets.append(_widget("hand", "holder", left, 0, (width - left, height), childrenPerOwner=True, **keys))
    return WidgetBlock(Size(width, height), widgets)


def moved(block: WidgetBlock, x: float, y: float) -> list[Widget]:
    return [each if "parent" in each else each | {"x": each["x"] + x, "y": each["y"] + y} for each in block.widgets]


def _in_rows(blocks: Sequence[WidgetBlock]) -> WidgetBlock:
    """About twice as wide as it is tall."""
    room = math.sqrt(2 * sum((each.size.width + GAP) * (each.size.height + GAP) for each in blocks)) + GAP
    widgets: list[Widget] = []
    x = y = right = bottom = 0.0
    for block in blocks:
        if x and x + block.size.width > room:
            x, y = 0.0, bottom + GAP
        widgets += moved(block, x, y)
        right, bottom = max(right, x + block.size.width), max(bottom, y + block.size.height)
        x += block.size.width + GAP
    return WidgetBlock(Size(right, bottom), widgets)
