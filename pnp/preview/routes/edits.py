"""The editor's changes to the game's files. `pnp.editing.operations` describes what they take and give."""

from functools import partial

from pnp.components.roles import art_column
from pnp.editing import assets
from pnp.editing.cards import CardList
from pnp.editing.draft import Draft
from pnp.editing.edits import draft_edit
from pnp.editing.operations import Edit
from pnp.editing.refusal import Refused
from pnp.preview.routing import Answer, Call, Route, json_answer


def edit(call: Call) -> Answer:
    asked = call.json(Edit)
    return json_answer(call.site.game.change(partial(draft_edit, asked), asked.revision, asked.label, asked.merge))


def undo(call: Call) -> Answer:
    game = call.site.game
    return json_answer(game.write(lambda _: game.session.undo()))


def redo(call: Call) -> Answer:
    game = call.site.game
    return json_answer(game.write(lambda _: game.session.redo()))


def history(call: Call) -> Answer:
    return json_answer(dict(zip(("undo", "redo"), call.site.game.session.history.labels, strict=True)))


def cells(call: Call) -> Answer | None:
    """The cells of the card `item` as they are typed, and the column for its `art`; or `read_only` says why not."""
    key = call.query.get("item", "")
    revision, found = call.site.worker.run(lambda snapshot: (snapshot.revision, snapshot.find(key)))
    if not (found and (card := found[1].card)):
        return None

    def look(draft: Draft) -> dict[str, object]:
        cards = CardList(draft, card.deck)
        texts = cards.cells(card.place.line or 0)
        cells = [{**column._asdict(), "text": texts[column.key]} for column in cards.columns]
        return {"cells": cells, "art": art_column(cards.deck)}

    about = {"deck": card.deck, "line": card.place.line, "place": str(card.place), "revision": revision}
    try:
        return json_answer(about | call.site.game.read(look))
    except Refused as error:
        return json_answer(about | {"read_only": {"message": error.message, "hint": error.hint}})


def asset(call: Call) -> Answer:
    """The body is a file. The query has its `name`, its `kind`, and perhaps a `merge` as an edit has."""
    kind, name, merge = (call.query.get(key, "") for key in ("kind", "name", "merge"))
    adding = partial(assets.add_asset, kind=kind, name=name, data=call.body)
    return json_answer(call.site.game.change(adding, None, f"Add {name}", merge))


ROUTES = [
    Route("/edit", edit, "write"),
    Route("/undo", undo, "write"),
    Route("/redo", redo, "write"),
    Route("/history", history, "editor"),
    Route("/cells", cells, "editor"),
    Route("/asset", asset, "write", assets.MOST_BYTES),
]
