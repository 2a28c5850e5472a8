"""The JSON that the page shows. Searching and paging happen here, so a large deck costs the page no more."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pnp.diagnostics import Diagnostic
from pnp.preview.search import searchable
from pnp.preview.shelves import Shelf, ShelfItem, Side
from pnp.preview.snapshot import Faults, Snapshot

_SEVERITIES = ("error", "warning", "note")
_MOST_DIAGNOSTICS = 200
_NO_FAULTS = Faults([], False)


class Query(NamedTuple):
    search: str = ""
    shelf: str = ""
    faulty: bool = False
    limit: int = 120
    offset: int = 0
    """`limit` items are described, after this many of those that match."""
    open: str = ""
    """The key of an item to describe as well, whether or not it matches."""
    step: int = 0
    """Describe instead the match that lies this many after that item, or before it."""
    near: int = 0
    """If there is no such item, how many matches lay before it when it was last seen."""


def page_state(snapshot: Snapshot, query: Query) -> dict[str, Any]:
    """Each of the `shelves` says how many of its items match, and describes those within the query's range.

    `open` is None unless the query names an item. Then it has the `key`, the `item` (None if it is gone), its `shelf`,
    whether it is `stale`, whether it `matches`, and how many matches lie `before` it, `of` how many.
    """
    opened = snapshot.find(query.open)
    shelves = snapshot.shelves(decks_now=bool(query.limit or query.step or not opened))
    faults, words = snapshot.faults(), searchable(query.search).split()
    matches = {shelf: _matching(shelf, words, query, faults) for shelf in shelves}
    described, passed = [], 0
    for shelf, chosen in matches.items():
        start, end = (max(0, at - passed) for at in (query.offset, query.offset + query.limit))
        described.append(
            {
                "id": shelf.id,
                "kind": shelf.kind,
                "title": shelf.title,
                "caption": shelf.caption,
                "optional": shelf.optional,
                "total": sum(item.count for item in shelf.items),
                "faulty": sum(_is_faulty(faults[key]) for key in faults if key in shelf.positions),
                "matches": len(chosen),
                "offset": start,
                "sides": _widest(shelf),
                "items": [_item(shelf, index, faults) for index in chosen[start:end]],
            }
        )
        passed += len(chosen)
    diagnostics = sorted(snapshot.diagnostics, key=_rank)
    return {
        "title": snapshot.title,
        "revision": snapshot.revision,
        "checking": snapshot.checking,
        "stale": snapshot.stale,
        "shelves": described,
        "more": max(0, passed - query.offset - query.limit),
        "open": _open(snapshot, opened, query, matches, faults) if query.open else None,
        "tally": Counter(found.severity for found in diagnostics),
        "diagnostics": [_diagnostic(found) for found in diagnostics[:_MOST_DIAGNOSTICS]],
    }


def _matching(shelf: Shelf, words: Sequence[str], query: Query, faults: Mapping[str, Faults]) -> list[int]:
    if query.shelf != shelf.id and (query.shelf or shelf.optional):
        return []
    title = searchable(shelf.title).split()
    wanted = [word for word in words if word not in title]
    return [
        index
        for index, item in enumerate(shelf.items)
        if (not query.faulty or _is_faulty(faults.get(item.key, _NO_FAULTS)))
        and all(word in item.words for word in wanted)
    ]


def _open(
    snapshot: Snapshot,
    opened: tuple[Shelf, ShelfItem] | None,
    query: Query,
    matches: Mapping[Shelf, list[int]],
    faults: Mapping[str, Faults],
) -> dict[str, Any]:
    shelves = list(matches)
    row = [(number, index) for number, chosen in enumerate(matches.values()) for index in chosen]
    at = (shelves.index(opened[0]), opened[0].positions[query.open]) if opened else None
    before = sum(other < at for other in row) if at else min(query.near, len(row))
    matching = at in row[before : before + 1]
    if query.step and row:
        before = max(0, min(len(row) - 1, before + query.step - (query.step > 0 and not matching)))
        at, matching = row[before], True
    shelf, item = (shelves[at[0]], _item(shelves[at[0]], at[1], faults)) if at else (None, None)
    return {
        "key": item["key"] if item else query.open,
        "item": item,
        "shelf": {"id": shelf.id, "kind": shelf.kind, "title": shelf.title} if shelf else None,
        "stale": bool(shelf and snapshot.is_stale(shelf)),
        "matches": matching,
        "before": before,
        "of": len(row),
    }


def _widest(shelf: Shelf) -> list[dict[str, Any]]:
    """For a deck, the size of a card's sides, by which the page keeps room for cards that it has not been told of."""
    sides = max((item.sides for item in shelf.items), key=len) if shelf.kind == "cards" else ()
    return [{"name": side.name, "size": side.guides.blank.size, "bleed": side.guides.bleed} for side in sides]


def _is_faulty(faults: Faults) -> bool:
    return any(found.severity != "note" for found in faults.found)


def _item(shelf: Shelf, index: int, faults: Mapping[str, Faults]) -> dict[str, Any]:
    item = shelf.items[index]
    address = "/picture?" + urlencode({"shelf": shelf.id, "item": index, "revision": shelf.revision, "key": item.key})
    guides, own = item.sides[0].guides, faults.get(item.key, _NO_FAULTS)
    return {
        "key": item.key,
        "index": index,
        "name": item.name,
        "count": item.count,
        "size": guides.blank.size,
        "bleed": guides.bleed,
        "safe": guides.safe,
        "line": item.place.line,
        "place": str(item.place),
        "front": address,
        "back": f"{address}&side=back" if item.side("back") and item.sides[0].name == "front" else None,
        "sides": [_side(side, address) for side in item.sides],
        "fields": [(key, item.card.shown(key)) for key, text in item.card.texts.items() if text] if item.card else [],
        "diagnostics": [_diagnostic(found) for found in sorted(own.found, key=_rank)[:_MOST_DIAGNOSTICS]],
        "rechecking": own.earlier,
    }


def _side(side: Side, address: str) -> dict[str, Any]:
    return {
        "name": side.name,
        "picture": f"{address}&side={side.name}",
        "size": side.guides.blank.size,
        "bleed": side.guides.bleed,
        "outlines": side.guides.outlines,
        "editable": side.editable,
    }


def _rank(found: Diagnostic) -> int:
    return _SEVERITIES.index(found.severity)


def _diagnostic(found: Diagnostic) -> dict[str, object]:
    return {**found.to_json(), "place": str(found.place)}
