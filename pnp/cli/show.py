"""`pnp show`: what was read."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import click

from pnp.cli.charts import bar, table
from pnp.cli.command import SectionedCommand
from pnp.cli.options import game_options
from pnp.cli.terminal import answer, finish, reporting
from pnp.diagnostics import clipped, counted
from pnp.model.request import Request
from pnp.odds.bins import bins

if TYPE_CHECKING:
    from pnp.model.board import Board
    from pnp.model.deck import Card, Column, Deck
    from pnp.model.game import Game

_ROWS = 60
_KINDS = 10
_LINE = 110
_CHOICES = {"sheet": ("Sheet", ""), "name": ("Titles", "none"), "count": ("Copies", "one of each")}


@click.command("show", cls=SectionedCommand)
@game_options()
@reporting
def command(request: Request, as_json: bool) -> None:
    """Show what was read: each deck's cards, counts, totals, means and histograms, the units and the boards."""
    from pnp.api.load import load_request

    game = load_request(request)
    finish(as_json, game.diagnostics, _as_json(game) if as_json else None)
    if not as_json:
        _describe(game)


def _as_json(game: Game) -> dict[str, object]:
    from msgspec import to_builtins

    def row(card: Card) -> dict[str, object]:
        data = {"name": card.name, "count": card.count, "line": card.place.line, "fields": dict(card.fields)}
        if game.original:
            data["translated"] = {key: card.shown(key) for key in card.wordings}
        return data

    return {
        "game": game.id,
        "language": game.language,
        "title": game.title,
        "parameters": to_builtins(dict(game.params)),  # TOML has dates, and JSON has none.
        "decks": {
            key: {
                "size": deck.size,
                "cards": list(map(row, deck)),
                "choices": [c._asdict() for c in deck.reading.choices],
            }
            for key, deck in game.decks.items()
        },
        "units": [{key: value for key, value in row(unit).items() if key != "count"} for unit in game.units],
        "tables": {key: [row(card) for card in table] for key, table in game.tables.items()},
        "boards": {key: _board_as_json(board) for key, board in game.boards.items()},
    }


def _board_as_json(board: Board) -> dict[str, object]:
    facts = {name: value for name, value in board.facts().items() if not callable(value)}
    if board.is_map:
        facts["neighbours"] = {site.name: list(map(str, board.network.neighbours(site))) for site in board.network}
    return {"kind": board.kind, **facts}


def _board(key: str, board: Board) -> None:
    facts, name = board.facts(), f"{board.title} ({key})" if board.title else key
    if board.kind == "open":
        _heading(f"{name}: an open table of {facts['width']} × {facts['depth']} {board.unit}")
    elif not board.is_map:
        _heading(f"{name}: a {board.kind} board of {counted(len(board.grid), 'space')}")
    else:
        network = board.network
        _heading(f"{name}: a map of {counted(len(network), board.kind[:-1])}, {board.extent}")
        leads = ((site, ", ".join(map(str, network.neighbours(site)))) for site in network)
        table(("name", "leads to"), [(clipped(site.name, 36), clipped(names, 70)) for site, names in leads])


def _describe(game: Game) -> None:
    answer(game.title, bold=True)
    facts = []
    if game.players:
        fewest, most = min(game.players), max(game.players)
        facts.append(counted(most, "player") if fewest == most else f"{fewest}–{most} players")
    if game.decks:
        cards = sum(deck.size for deck in game.decks.values())
        facts.append(f"{counted(cards, 'card')} in {counted(len(game.decks), 'deck')}")
    if game.units.cards:
        facts.append(counted(len(game.units.cards), "unit"))
    answer(", ".join(facts))
    for deck in game.decks.values():
        _heading(f"{deck.title} ({deck.id}): {counted(deck.size, 'card')} in {counted(len(deck.cards), 'row')}")
        _choices(deck, game.bare)
        _rows(deck)
        for column in deck.columns:
            _column(deck, column)
    if game.units.cards:
        _heading(f"{game.units.title}: {len(game.units.cards)}")
        _rows(game.units)
    for key, rows in game.tables.items():
        _heading(f"Table {key}: {counted(len(rows.cards), 'row')}")
        _rows(rows)
    for key, board in game.boards.items():
        _board(key, board)
    if game.params:
        _heading("Parameters")
        table((), [(key, clipped(_as_typed(value), 80)) for key, value in game.params.items()])
    if game.variants:
        _heading("Variants")
        marks = dict.fromkeys(game.request.variants, " (in force)")
        table((), [(key + marks.get(key, ""), clipped(v.description, 90)) for key, v in game.variants.items()])


def _choices(deck: Deck, bare: bool) -> None:
    """What was chosen in reading a list, and why. A game's list with the usual headers needs no word."""
    choices = deck.reading.choices
    if not bare and all(choice.chosen == choice.what for choice in choices):
        return
    answer(f"  Read as {deck.reading.form}")
    for what, chosen, why, runner_up, sure in choices:
        label, nothing = _CHOICES[what]
        doubt = "" if sure else f"; not sure, and the runner-up is {runner_up}"
        answer(f"  {label}: {nothing if chosen is None else clipped(chosen, 40)}, as {why}{doubt}")
    answer()


def _as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _heading(text: str) -> None:
    answer()
    answer(text, bold=True)


def _numeric(deck: Deck, key: str) -> bool:
    values = [card[key] for card in deck if card[key] is not None]
    return bool(values) and not any(isinstance(value, str) for value in values)


def _rows(deck: Deck) -> None:
    """The first rows, with every column of numbers and as many others as the line has room for."""
    cards = deck.cards[:_ROWS]
    numeric = {column.key for column in deck.columns if _numeric(deck, column.key)}
    cells = {c.key: [clipped(c.label, 16), *(clipped(card.shown(c.key), 28) for card in cards)] for c in deck.columns}
    names = ["name", *(clipped(card.shown("name"), 36) for card in cards)]
    room, kept = _LINE - 15 - max(map(len, names)), set()
    for key in sorted(cells, key=lambda key: key not in numeric):
        width = max(map(len, cells[key])) + 2
        if key in numeric or width <= room:
            kept.add(key)
            room -= width
    keys = [key for key in cells if key in kept]
    lines, counts = ["line", *(str(c.place.line or "") for c in cards)], ["count", *(str(c.count) for c in cards)]
    head, *rows = zip(lines, counts, names, *(cells[key] for key in keys), strict=True)
    table(head, rows, right={0, 1, *(index for index, key in enumerate(keys, 3) if key in numeric)})
    if len(deck.cards) > _ROWS:
        answer(f"  … and {counted(len(deck.cards) - _ROWS, 'more row')}; --json lists all")
    if hidden := [column.label for column in deck.columns if column.key not in kept]:
        answer(f"  also read: {clipped(', '.join(hidden), _LINE)}")


def _column(deck: Deck, column: Column) -> None:
    """A histogram of a column of numbers, or of one with a few kinds of text."""
    numeric = _numeric(deck, column.key)
    numbers: Counter[float] = Counter()
    kinds: Counter[str] = Counter()
    for card in deck:
        if card[column.key] is not None:
            kinds[card.shown(column.key)] += card.count
            numbers[card[column.key]] += card.count
    filled = kinds.total()
    if numeric:
        total = sum(value * number for value, number in numbers.items())
        mean = f"{total / filled:,.2f}" if abs(total) >= filled else f"{total / filled:.3g}"
        summary = f"total {total:,.12g}, mean {mean}, from {min(numbers):.12g} to {max(numbers):.12g}"
        bars = bins(numbers)
    elif 0 < len(kinds) <= min(_KINDS, sum(card[column.key] is not None for card in deck) / 2):
        summary, bars = counted(len(kinds), "kind"), [(clipped(kind, 28), n) for kind, n in kinds.most_common()]
    else:
        return
    answer()
    answer(f"  {column.label}: {summary}" + (f"; empty on {deck.size - filled:,}" if filled < deck.size else ""))
    most = max(number for _, number in bars)
    rows = [(label, f"{number:,}", bar(number / most)) for label, number in bars]
    table((), rows, right={0, 1} if numeric else {1}, indent=4)
