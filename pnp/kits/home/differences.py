"""What changed on each card that --changed prints again or takes out, in words and as a sheet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pnp.components.whole import Components
from pnp.diagnostics import Report, clipped
from pnp.kits.home.cards import CardRun
from pnp.kits.home.part import Part
from pnp.kits.manifest import CardChange, CellChange, Removal
from pnp.model.catalogue import phrase
from pnp.model.game import Game
from pnp.resources import TEMPLATES
from pnp.units import PAPER_SIZES

Cells = dict[str, tuple[list[str], list[list[str]]]]
"""For each deck, the keys of its columns; then for each row its name, its count and those cells."""

_LONGEST_CELL = 90
_MOST_ON_A_SHEET = 400


def cells_of(runs: Sequence[CardRun]) -> Cells:
    found: Cells = {}
    for deck, printed, copies in runs:
        keys, rows = found.get(deck.id) or found.setdefault(deck.id, ([column.key for column in deck.columns], []))
        rows.append([printed.card.name, str(copies), *(printed.card.texts.get(key, "") for key in keys)])
    return found


def differences(
    game: Game, earlier: Cells | None, now: Cells, added: Sequence[CardRun], removed: Sequence[Removal]
) -> tuple[CardChange, ...]:
    """One for each name that is printed again or taken out. `now` is the whole deck, and `added` what is printed."""
    old, new = _by_name(earlier or {}), _by_name(now)
    adding, removing = Counter[tuple[str, str]](), Counter({(each.deck, each.name): each.copies for each in removed})
    for run in added:
        adding[run.deck.id, run.printed.card.name] += run.copies
    changes = []
    for key in {**adding, **removing}:
        cells = tuple(_changed_cells(old[key], new[key])) if key in old and key in new else ()
        if cells:
            text = "; ".join(f"{column} {_shown(before)} → {_shown(after)}" for column, before, after in cells)
        elif key not in new:
            text = game.words("no longer in the deck")
        elif earlier is None:  # A manifest of release 1.0 holds no cells.
            text = game.words("changed") if removing[key] else game.words("new or more copies")
        else:
            text = game.words("its look has changed") if key in old else game.words("new")
        changes.append(CardChange(*key, adding[key], removing[key], cells, text))
    return tuple(changes)


def _by_name(cells: Cells) -> dict[tuple[str, str], list[dict[str, str]]]:
    rows: dict[tuple[str, str], list[dict[str, str]]] = {}
    for deck, (keys, listed) in cells.items():
        for name, *texts in filter(None, listed):
            rows.setdefault((deck, name), []).append(dict(zip(["count", *keys], texts, strict=False)))
    return rows


def _changed_cells(old: list[dict[str, str]], new: list[dict[str, str]]) -> Iterator[CellChange]:
    """Where rows share a name, those that are as they were drop out, and the rest are paired in order."""
    gone, come = [row for row in old if row not in new], [row for row in new if row not in old]
    for before, after in zip(gone, come, strict=False):
        pairs = (CellChange(key, before.get(key, ""), after.get(key, "")) for key in {**after, **before})
        yield from (pair for pair in pairs if pair.old != pair.new)
    if len(gone) != len(come):
        yield CellChange(
            "count",
            *(str(sum(int(row["count"]) for row in rows if row.get("count", "").isdecimal())) for rows in (old, new)),
        )


def _shown(cell: str) -> str:
    return (
        "–"
        if not cell
        else f"“{clipped(cell, _LONGEST_CELL)}”"
        if " " in cell.strip()
        else clipped(cell, _LONGEST_CELL)
    )


def change_list(components: Components, changes: Sequence[CardChange]) -> list[Part]:
    """The sheet that goes with the reprints. The cards have been checked already, so it reports nothing."""
    from pnp.components.documents import document_pages

    decks = components.studio.game.lists
    rows = [
        each._asdict()
        | {
            "deck": decks[each.deck].title if each.deck in decks else each.deck,
            "text": clipped(each.text, 600),
            "cells": None,
        }
        for each in changes[:_MOST_ON_A_SHEET]
    ]
    paper = components.paper if min(components.paper) >= min(PAPER_SIZES["a4"]) else PAPER_SIZES["a4"]
    facts = {"changes": rows, "more": len(changes) - len(rows)}
    pages = document_pages(
        components.studio.reporting_to(Report()), TEMPLATES / "documents" / "changes.md", paper, facts
    )
    return (
        [Part("change-list", phrase("What changed"), pages, phrase("single-sided, to go with the new cards"))]
        if pages
        else []
    )
