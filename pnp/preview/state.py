"""The JSON that the page shows. Searching and paging happen here, so a large deck costs the page no more."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pnp.diagnostics import Diagnostic
from pnp.preview.shelves import BLEED, Shelf, ShelfItem
from pnp.preview.snapshot import Snapshot

_SEVERITIES = ("error", "warning", "note")
_MOST_DIAGNOSTICS = 200
_SAFE = 3.0

Lines = dict[tuple[str | None, int | None], list[Diagnostic]]


class Query(NamedTuple):
    search: str = ""
    shelf: str = ""
    faulty: bool = False
    limit: int = 120


def page_state(snapshot: Snapshot, query: Query) -> dict[str, Any]:
    diagnostics = sorted(snapshot.diagnostics, key=lambda found: _SEVERITIES.index(found.severity))
    lines: Lines = defaultdict(list)
    for found in diagnostics:
        if found.place.line:
            lines[found.place[:2]].append(found)
    words, room, matches = query.search.casefold().split(), query.limit, 0
    shelves = []
    for shelf in (shelf for shelf in snapshot.shelves.values() if shelf.items):
        # An earlier save's cards stood on other lines.
        faults = _faults(shelf, lines) if lines and shelf.revision == snapshot.revision else {}
        wanted = [word for word in words if word not in shelf.title.casefold().split()]
        chosen = [
            index
            for index, item in enumerate(shelf.items if query.shelf in ("", shelf.id) else ())
            if (not query.faulty or _is_faulty(faults.get(index, []))) and all(word in item.words for word in wanted)
        ]
        shown = chosen[:room]
        room, matches = room - len(shown), matches + len(chosen)
        shelves.append(
            {
                "id": shelf.id,
                "kind": shelf.kind,
                "title": shelf.title,
                "caption": shelf.caption,
                "total": sum(item.count for item in shelf.items),
                "faulty": sum(map(_is_faulty, faults.values())),
                "items": [_item(shelf, index, faults.get(index, [])) for index in shown],
            }
        )
    return {
        "title": snapshot.title,
        "revision": snapshot.revision,
        "checking": snapshot.checking,
        "stale": snapshot.stale,
        "shelves": shelves,
        "more": matches - (query.limit - room),
        "tally": Counter(found.severity for found in diagnostics),
        "diagnostics": [_diagnostic(found) for found in diagnostics[:_MOST_DIAGNOSTICS]],
    }


def _faults(shelf: Shelf, lines: Lines) -> dict[int, list[Diagnostic]]:
    faults = {}
    for index, item in enumerate(shelf.items):
        file, first = item.place[:2]
        own = range(first, max(first, item.last_line) + 1) if first else ()
        if found := [found for line in own for found in lines.get((file, line), ()) if item.owns(found)]:
            faults[index] = found
    return faults


def _is_faulty(diagnostics: list[Diagnostic]) -> bool:
    return any(found.severity != "note" for found in diagnostics)


def _item(shelf: Shelf, index: int, diagnostics: list[Diagnostic]) -> dict[str, Any]:
    item: ShelfItem = shelf.items[index]
    address = "/picture?" + urlencode({"shelf": shelf.id, "item": index, "revision": shelf.revision})
    return {
        "key": f"{shelf.id}/{index}",
        "name": item.name,
        "count": item.count,
        "size": item.size,
        "bleed": BLEED if item.card else 0,
        "safe": _SAFE if item.card else 0,
        "line": item.place.line,
        "place": str(item.place),
        "front": address,
        "back": f"{address}&side=back" if item.back else None,
        "fields": [(key, item.card.shown(key)) for key, text in item.card.texts.items() if text] if item.card else [],
        "diagnostics": [_diagnostic(found) for found in diagnostics[:_MOST_DIAGNOSTICS]],
    }


def _diagnostic(found: Diagnostic) -> dict[str, object]:
    return {**found.to_json(), "place": str(found.place)}
