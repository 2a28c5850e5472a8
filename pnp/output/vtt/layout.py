"""Where everything lies: hands along the bottom, boards and room to play at the right, and the rest packed beside."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.model.catalogue import Catalogue
from pnp.output.vtt import widgets
from pnp.output.vtt.file import Widget
from pnp.output.vtt.things import Things
from pnp.output.vtt.widgets import WidgetBlock
from pnp.units import Size

TABLE = Size(1600, 1000)

_SPACE = 16
_LARGEST_SCALE, _LARGEST_CARD = 2.4, 170
_STEP, _STEPS = 0.94, 60
_ROOM_TO_PLAY = (0.5, 0.3, 0.1, 0.0)
"""The share of the table that stays bare. A crowded game takes a later one, and one with a board starts at 0.1."""
_SMALL_SCALE = 1.0
"""Below this, things give up no more of their size for bare table."""
_EMPTY_HAND = Size(50, 70)

Spot = tuple[float, float]


class _Ledge(NamedTuple):
    """A stretch of the lower edge of all that has been placed."""

    left: float
    right: float
    y: float


def lay_out(things: Things, words: Catalogue) -> list[Widget] | None:
    """Every widget in its place, at the largest scale that fits. None where the table cannot hold them at any."""
    largest = min([_LARGEST_SCALE, *(_LARGEST_CARD / max(pack.size) for pack in things.packs)])
    scales = [largest * _STEP**step for step in range(_STEPS)]
    least = min([_SMALL_SCALE, largest, *(0.7 * TABLE.height / max(board.size) for board in things.boards)])
    for bare in _ROOM_TO_PLAY[2 if things.boards else 0 :]:
        for scale in scales:
            if bare and scale < 0.8 * least:
                break
            if laid := _at_scale(things, scale, bare, words):
                return laid
    return None


def _at_scale(things: Things, scale: float, bare: float, words: Catalogue) -> list[Widget] | None:
    sizes = [widgets.card_size(pack, scale) for pack in things.packs]
    in_hand = Size(*map(max, zip(*sizes, strict=True))) if sizes else _EMPTY_HAND
    players = widgets.players_block(things.seats, in_hand, TABLE.width - 2 * _SPACE, words)
    room = Size(TABLE.width - _SPACE, TABLE.height - 2 * _SPACE - players.size.height)
    boards = [widgets.board_block(f"board-{n}", board, scale) for n, board in enumerate(things.boards, 1)]
    kinds = [
        [widgets.deck_block(pack, scale, things.seats, words) for pack in things.packs],
        [widgets.book_block(f"document-{n}", book) for n, book in enumerate(things.books, 1)],
        [widgets.dice_block(things.dice)] if things.dice else [],
        [widgets.pieces_block(f"piece-{n}", group, scale) for n, group in enumerate(things.pieces, 1)],
    ]
    supplies = [block for kind in kinds for block in sorted(kind, key=lambda block: -block.size.height)]
    # The supplies keep to as narrow a strip as holds them, so that the bare table is in one piece.
    for width in range(200, int(room.width * (1 - bare)) + 50, 50):
        if (spots := _packed(supplies, Size(min(width, room.width), room.height))) is not None:
            break
    else:
        return None
    used = max((x + block.size.width + _SPACE for block, (x, _) in zip(supplies, spots, strict=True)), default=0)
    beside = _centred(boards, Size(room.width - used, room.height))
    covered = sum(block.size.width * block.size.height for block in boards) / room.height
    if beside is None or room.width - used - covered < bare * room.width:
        return None
    placed = [
        *zip(supplies, spots, strict=True),
        *zip(boards, [(used + x, y) for x, y in beside], strict=True),
        (players, (0, room.height)),
    ]
    laid = [widget for block, (x, y) in placed for widget in widgets.moved(block, round(x) + _SPACE, round(y) + _SPACE)]
    return laid + [card for pack, size in zip(things.packs, sizes, strict=True) for card in widgets.cards(pack, size)]


def _centred(blocks: Sequence[WidgetBlock], room: Size) -> list[Spot] | None:
    """Packed, at the top of the room and midway across it."""
    if not (spots := _packed(blocks, room)):
        return spots
    right = max(x + block.size.width + _SPACE for block, (x, _) in zip(blocks, spots, strict=True))
    return [(x + (room.width - right) / 2, y) for x, y in spots]


def _packed(blocks: Sequence[WidgetBlock], room: Size) -> list[Spot] | None:
    """Each in turn as high as it can go, and then as far left, with a space after it. None where one has no room."""
    ledges, spots = [_Ledge(0, room.width, 0)], []
    for block in blocks:
        width, height = block.size.width + _SPACE, block.size.height + _SPACE
        starts = (ledge.left for ledge in ledges if ledge.left + width <= room.width)
        tops = [(max(each.y for each in ledges if each.left < x + width and each.right > x), x) for x in starts]
        if not tops or min(tops)[0] + height > room.height:
            return None
        y, x = min(tops)
        spots.append((x, y))
        after = [each._replace(left=max(each.left, x + width)) for each in ledges if each.right > x + width]
        ledges = [*(each for each in ledges if each.right <= x), _Ledge(x, x + width, y + height), *after]
    return spots
