"""The cards of a deck on which a change to its template is most likely to go wrong."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from pnp.components.roles import label_of, letters_in
from pnp.model.deck import Card, Column
from pnp.preview.canvas.plan import surveyed
from pnp.preview.snapshot import Snapshot

_MOST = 5
_MOST_FAULTY = 2


class HardCard(Struct):
    key: str
    name: str
    reason: str
    problems: list[dict[str, object]]
    """Its errors and warnings on this side."""


def hard_cards(snapshot: Snapshot, key: str, side: str) -> list[HardCard]:
    """For the deck of the item `key`: its hardest cards that the same template draws, then some that have a problem.

    Empty for what is no card.
    """
    found = snapshot.find(key)
    own = found and found[1].card and surveyed(snapshot, found[1], side)
    deck = snapshot.game.lists.get(found[1].card.deck) if snapshot.game and found and found[1].card else None
    if not (found and own and deck):
        return []
    items = [item for item in found[0].items if item.card and item.side(side)]
    cards = [item.card for item in items if item.card]
    printed = {column for element in own.elements if element.type == "text" for column in element.columns}
    counted = {column for element in own.elements if "for_each" in element.keys for column in element.columns}
    columns = [column for column in deck.columns if column.key in cards[0].texts]
    shown, counts = ([column for column in columns if column.key in keys] for keys in (printed, counted - printed))
    reasons = hardest(cards, "name" in printed, shown, counts)
    faults = {key for key, each in snapshot.faults().items() if any(f.severity != "note" for f in each.found)}
    faulty = [at for at, item in enumerate(items) if item.key in faults and at not in reasons][:_MOST_FAULTY]
    hard = []
    for at, reason in (reasons | dict.fromkeys(faulty, "Has a problem")).items():
        other = surveyed(snapshot, items[at], side)
        if other and other.placed.template.name == own.placed.template.name:
            problems = [each for element in other.elements for each in element.problems if each["severity"] != "note"]
            if problems or at in reasons:
                hard.append(HardCard(items[at].key, items[at].name, reason, problems))
    return hard


def hardest(cards: Sequence[Card], titled: bool, columns: Iterable[Column], counts: Iterable[Column]) -> dict[int, str]:
    """Up to five positions in `cards`, each with its reason.

    `titled` says whether the template prints the name, `columns` are those that it prints as text, and `counts` those
    by which it repeats an element. A card that is hardest in two ways is given once, and a measure by which all the
    cards are alike gives none.
    """
    letters = {column: [letters_in(card.shown(column.key)) for card in cards] for column in columns}
    text = [*map(sum, zip(*letters.values(), strict=True))]
    measures = {
        "Longest title": [letters_in(card.shown("name")) for card in cards if titled],
        "Most text": text,
        "Least text": [-size for size in text],
    }
    for column, sizes in letters.items():
        if max(sizes) > 1:
            measures.setdefault(f"Longest {label_of(column).lower()}", sizes)
    for column in counts:
        cells = (card.fields[column.key] for card in cards)
        measures[f"Most {label_of(column).lower()}"] = [c if isinstance(c, int) else len(str(c or "")) for c in cells]
    found: dict[int, str] = {}
    for reason, sizes in measures.items():
        if len(found) < _MOST and len(set(sizes)) > 1:
            at = sizes.index(max(sizes))
            both = reason == "Most text" and at in found
            found[at] = "Longest title, most text" if both else found.get(at, reason)
    return found
