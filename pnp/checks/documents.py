"""Documents with no file, and stats that one prints and a card lacks. Layout finds the names that do not exist."""

import re
from contextlib import suppress

from pnp.checks.wording import named
from pnp.diagnostics import Place, PnpError, Report, closest
from pnp.model.document import document_id
from pnp.model.game import Game
from pnp.resources import shown

_TAG = re.compile(
    r"""\{\#(?:[^#]|\#(?!\}))*+ | \{%[-+]?\s*(?P<end>end)?(?P<block>if|raw|macro)\b
      | \{\{-?\s*(?:units|decks(?:\.|\[["'])(?P<deck>[\w-]+)(?:["']\])?)
        \[(?P<quote>["'])(?P<name>[^\n]{1,200}?)(?P=quote)\]\.(?P<key>\w+)\s*-?\}\}""",
    re.VERBOSE,
)


def check_documents(game: Game, report: Report) -> None:
    for name in game.document_names:
        with suppress(PnpError):  # Layout reports one that cannot be read.
            if path := game.document(name):
                _check(game, game.files.search_text(path), shown(path), report)
            elif (key := document_id(name)) in game.documents:
                likely = closest(f"{key}.md", game.files.names("*.md"))
                hint = f"rename {likely}, or the table" if likely else "write it, in the game's folder"
                report.error("missing-file", f"there is no {key}.md", game.origin.place("documents", key), hint)


def _check(game: Game, text: str, file: str, report: Report) -> None:
    """Only a value that prints whatever happens is judged: inside an `if`, the author may have allowed for it."""
    cards = {(deck.id.replace("-", "_"), card.name): card for deck in game.lists.values() for card in deck}
    depth = 0
    for tag in _TAG.finditer(text):
        if tag["block"]:
            depth += -1 if tag["end"] else 1
        elif tag["key"] and not depth:
            card = cards.get(((tag["deck"] or "units").replace("-", "_"), tag["name"]))
            if card and card.fields.get(tag["key"], "") is None:
                place = Place(file, text.count("\n", 0, tag.start()) + 1)
                message = f"this prints the {tag['key']} of {named(card)}, which has none"
                report.error("empty-value", message, place, f"fill in the cell at {card.place}")
