"""The editor's changes to the game's files. `pnp.editing.operations` describes what they take and give."""

from functools import partial

from pnp.editing.edits import draft_edit
from pnp.editing.operations import Edit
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


ROUTES = [
    Route("/edit", edit, "write"),
    Route("/undo", undo, "write"),
    Route("/redo", redo, "write"),
    Route("/history", history, "editor"),
]
