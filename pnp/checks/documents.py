"""Stats that a document prints and a card lacks. Laying the document out finds the names that do not exist."""

import re
from contextlib import suppress

from pnp.checks.wording import named
from pnp.diagnostics import Place, PnpError, Report
from pnp.model.game import DOCUMENTS, Game
from pnp.resources import shown

_TAG = re.compile(
    r"""\{\#(?:[^#]|\#(?!\}))*+ | \{%[-+]?\s*(?P<end>end)?(?P<block>if|raw|macro)\b
      | \{\{-?\s*(?:units|decks(?:\.|\[["'])(?P<deck>[\w-]+)(?:["']\])?)
        \[(?P<quote>["'])(?P<name>[^\n]{1,200}?)(?P=quote)\]\.(?P<key>\w+)\s*-?\}\}""",
    re.VERBOSE,
)


def check_documents(game: Game, report: Report) -> None:
    for name in () if game.bare else (DOCUMENTS["rules"], DOCUMENTS["reference"]):
        with suppress(PnpError):  # A document need not exist, and layout reports one that cannot be read.
            _check(game, game.files.search_text(game.files.path(name)), shown(game.folder / name), report)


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
