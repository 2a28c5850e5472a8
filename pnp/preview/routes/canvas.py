"""What the editor's canvas reads. None of it writes."""

from collections.abc import Callable
from typing import TypeVar

from pnp.diagnostics import PnpError
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face
from pnp.draw.studio import Studio
from pnp.preview.canvas.controls import controls
from pnp.preview.canvas.hardest import hard_cards
from pnp.preview.canvas.plan import face_plan
from pnp.preview.canvas.stock import icon_sheet, icons_like, stock_of, thumbnail
from pnp.preview.pictures import jpeg
from pnp.preview.routing import Answer, Call, Route, json_answer

Result = TypeVar("Result")

_DENSITY = 8
"""Pixels to the millimetre."""


def face(call: Call) -> Answer:
    """`plan` is null where there is no such `item` and `side`, or where no template draws it."""
    item, side = call.query.get("item", ""), call.query.get("side", "")
    return json_answer(
        {"plan": call.site.worker.run(lambda snapshot: face_plan(snapshot, item, side, call.site.masks))}
    )


def hardest(call: Call) -> Answer:
    item, side = call.query.get("item", ""), call.query.get("side", "")
    return json_answer({"cards": call.site.worker.run(lambda snapshot: hard_cards(snapshot, item, side))})


def stock(call: Call) -> Answer | None:
    found = _with_studio(call, stock_of)
    return json_answer(found) if found else None


def icons(call: Call) -> Answer:
    return json_answer({"icons": _with_studio(call, lambda studio: icons_like(studio, call.query.get("search", "")))})


def icon_picture(call: Call) -> Answer | None:
    """The icons that the same `search` finds, as one picture."""
    search = call.query.get("search", "")
    return _with_studio(call, lambda studio: _drawn(icon_sheet(studio, icons_like(studio, search))))


def small_picture(call: Call) -> Answer | None:
    """Of the game's picture `name`."""
    try:
        return _with_studio(call, lambda studio: _drawn(thumbnail(studio, call.query.get("name", ""))))
    except PnpError:
        return None


def _drawn(sheet: Face | None) -> Answer | None:
    if not sheet:
        return None
    across, down = (round(side * _DENSITY) for side in sheet.size)
    return Answer("image/jpeg", jpeg(sheet, Box(0, 0, *sheet.size), (across, down)))


def _with_studio(call: Call, work: Callable[[Studio], Result]) -> Result | None:
    """None while the game cannot be read."""
    return call.site.worker.run(lambda now: work(now.review.components.studio) if now.review else None)


ROUTES = [
    Route("/edit/face", face, "editor"),
    Route("/edit/hardest", hardest, "editor"),
    Route("/edit/controls", lambda _call: json_answer(controls()), "editor"),
    Route("/edit/stock", stock, "editor"),
    Route("/edit/icons", icons, "editor"),
    Route("/edit/icon-picture", icon_picture, "editor"),
    Route("/edit/thumbnail", small_picture, "editor"),
]
