"""The start screen of a bare list: how it was read, reading it otherwise, and making a game folder for it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct

from pnp.components.cards import DeckLayout
from pnp.diagnostics import PnpError, Report
from pnp.draw.geometry import Box
from pnp.editing.refusal import Refused
from pnp.editing.starting import LOOKS, free_folder, make_folder
from pnp.loading.lists import open_list
from pnp.loading.lists.files import read_grids
from pnp.model.deck import Deck
from pnp.model.request import Request
from pnp.preview.pictures import jpeg
from pnp.preview.routing import Answer, Call, Route, json_answer
from pnp.preview.snapshot import Snapshot
from pnp.resources import shown

_SAMPLE_ROWS, _SAMPLE_LETTERS = 4, 120
_LOOK_PIXELS = 420


class Reading(Struct, forbid_unknown_fields=True):
    """As the options of the same names. Null leaves the choice to pnp, and a `count_column` of "" is one of each."""

    name_column: str | None = None
    count_column: str | None = None
    sheets: tuple[str, ...] = ()
    header: bool = True


class NewFolder(Struct, forbid_unknown_fields=True):
    name: str
    title: str = ""
    look: str | None = None


def reading(call: Call) -> Answer:
    """For a game folder, only where it lies."""
    source, request = call.site.game.source, call.site.request
    where = {"bare": call.site.game.bare, "path": shown(source)}
    if not where["bare"]:
        return json_answer(where)

    def describe(snapshot: Snapshot) -> dict[str, Any]:
        game = snapshot.game
        return {
            "asked": Reading(request.name_column, request.count_column, request.sheets, request.header),
            "sheets": _sheets(source, request),
            "decks": [_deck(deck) for deck in game.decks.values()] if game else [],
            "diagnostics": [found.to_json() for found in (game.diagnostics if game else snapshot.report)],
            "title": snapshot.title,
            "folder": game and free_folder(game),
            "looks": LOOKS,
            "template": request.template,
            "revision": snapshot.revision,
        }

    return json_answer(where | call.site.worker.run(describe))


def _sheets(source: Path, request: Request) -> list[str]:
    """All of them, whether or not they are read."""
    with suppress(PnpError):
        grids = read_grids(open_list(source), replace(request, sheet=None), Report())
        return [grid.sheet for grid in grids if grid.sheet is not None and (grid.rows or grid.skipped)]
    return []


def _deck(deck: Deck) -> dict[str, Any]:
    columns = [column for column, _ in deck.reading.cells]
    rows = [{**card.texts, "name": card.name, "count": str(card.count)} for card in deck.cards[:_SAMPLE_ROWS]]
    return {
        "title": deck.title,
        "sheet": deck.reading.sheet,
        "form": deck.reading.form,
        "cards": deck.size,
        "rows": len(deck.cards),
        "choices": {choice.what: choice._asdict() for choice in deck.reading.choices},
        "columns": [column._asdict() for column in columns],
        "sample": [[row.get(column.key, "")[:_SAMPLE_LETTERS] for column in columns] for row in rows],
    }


def look(call: Call) -> Answer | None:
    """The list's first card in a look, or with no `name` in the one in force."""
    name = call.query.get("name")

    def draw(snapshot: Snapshot) -> Answer | None:
        deck = next((deck for deck in snapshot.game.decks.values() if deck.cards), None) if snapshot.game else None
        if not (deck and snapshot.review and (name is None or name in LOOKS)):
            return None
        studio = snapshot.review.components.studio.reporting_to(Report())
        face = DeckLayout(studio, replace(deck, template=name or deck.template)).front(deck.cards[0])
        across, down = (round(side * _LOOK_PIXELS / max(face.size)) for side in face.size)
        return Answer("image/jpeg", jpeg(face, Box(0, 0, *face.size), (across, down)))

    return call.site.worker.run(draw)


def read_again(call: Call) -> Answer:
    """It writes no file, but changes what all the other routes see."""
    asked = call.json(Reading)
    if not call.site.game.bare:
        raise Refused("bad-request", "game.toml says how the lists of a game folder are read")
    request = replace(call.site.request, name_column=asked.name_column, count_column=asked.count_column)
    call.site.open(replace(request, sheet=asked.sheets or None, header=asked.header))
    return reading(call)


def new_folder(call: Call) -> Answer:
    asked = call.json(NewFolder)
    call.site.open(call.site.game.read(lambda draft: make_folder(draft.game, asked.name, asked.title, asked.look)))
    return reading(call)


ROUTES = [
    Route("/start", reading, "editor"),
    Route("/start/look", look, "editor"),
    Route("/start/read", read_again, "write"),
    Route("/start/folder", new_folder, "write"),
]
