"""The PDFs of cards and stat blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pnp.components.whole import Components
from pnp.kits.home.choices import Choices
from pnp.kits.home.part import FOLDED, Part
from pnp.kits.home.selection import Selection
from pnp.model.catalogue import phrase
from pnp.model.deck import Deck
from pnp.sheets.cutting import Printout
from pnp.sheets.grid import EDGES
from pnp.sheets.impose import Copy, impose
from pnp.units import CARD_SIZES, Size, size_name

if TYPE_CHECKING:
    from pnp.components.cards import PrintedCard


class CardRun(NamedTuple):
    """The copies of one row that are to be printed."""

    deck: Deck
    printed: PrintedCard
    copies: int


def selected_runs(components: Components, selection: Selection) -> list[CardRun]:
    """The decks in order, then the stat blocks."""
    runs = []
    for deck in components.studio.game.lists.values():
        whole = selection.has_deck(deck)
        if whole or any(map(selection.has_card, deck)):
            rows = components.cards(deck)
            chosen = (row for row in rows if whole or selection.has_card(row.card))
            runs += [CardRun(deck, row, row.card.count * (deck.sets or 1)) for row in chosen]
    return runs


def card_parts(components: Components, runs: Iterable[CardRun], choices: Choices, role: str, title: str) -> list[Part]:
    """A part for each card size and shape, with the fronts and backs of its sheets in turn."""
    kinds: dict[tuple[Size, str], list[CardRun]] = {}
    for run in runs:
        front = run.printed.front
        kinds.setdefault((front.size, front.outline.digest if front.outline else ""), []).append(run)
    parts: list[Part] = []
    names = Counter[str]()
    for (size, _), alike in kinds.items():
        outline = alike[0].printed.front.outline
        name = size_name(size, CARD_SIZES).replace(".", "_") + (f"-{outline.kind}" if outline else "")
        names[name] += 1
        name = (f"{name}-{names[name]}" if names[name] > 1 else name) if len(kinds) > 1 else ""
        part = Part(role, phrase("{title}, {size}", title=title, size=size) if name else title, [], name=name)
        parts += components.attempt(partial(_imposed, components, alike, choices, part))
    return parts


def _imposed(components: Components, runs: Sequence[CardRun], choices: Choices, part: Part) -> list[Part]:
    copies = [Copy(row.front, row.back, deck.title) for deck, row, number in runs for _ in range(number)]
    sheets = impose(components.studio, copies, choices.setup, runs[0].deck.place)
    return [with_sheets(part, Printout(sheets.fronts, sheets.backs, sheets.cuts, bool(sheets.grid.gutter)), choices)]


def with_sheets(part: Part, sheets: Printout, choices: Choices) -> Part:
    """The part with its pages, and the words on how to print them."""
    if sheets.backs:
        return replace(part, pages=sheets.pages, cuts=sheets.cuts, sides="both", print=duplex_words(choices))
    return replace(part, pages=sheets.fronts, cuts=sheets.cuts, print=FOLDED if sheets.folded else part.print)


def duplex_words(choices: Choices) -> str:
    return phrase("double-sided, flip on {edge}", edge=EDGES[choices.setup.flip])


def by_hand(part: Part, choices: Choices) -> list[Part]:
    """The part as a file of fronts and a file of backs, where a person turns the paper over."""
    if part.sides != "both" or part.role == "combined" or not choices.manual_duplex:
        return [part]
    order = phrase("last sheet first") if choices.reverse_backs else phrase("first sheet first")
    sides = (
        (phrase("fronts"), part.pages[::2], phrase("single-sided, before the backs")),
        (
            phrase("backs"),
            part.pages[::-2] if choices.reverse_backs else part.pages[1::2],
            phrase(
                "single-sided on the backs of the fronts, flip on {edge}, {order}",
                edge=EDGES[choices.setup.flip],
                order=order,
            ),
        ),
    )
    return [
        Part(
            part.role,
            phrase("{title}: {side}", title=part.title, side=side),
            pages,
            how,
            name=f"{part.name}-{side}".lstrip("-"),
        )
        for side, pages, how in sides
    ]
