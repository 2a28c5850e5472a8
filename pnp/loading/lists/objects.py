"""The lists in JSON or YAML as grids: a key is a header, and a nested value is more columns or a line of text."""

import re
from collections.abc import Iterator

from pnp.diagnostics import Place, Report
from pnp.loading.lists import limits, words
from pnp.loading.lists.grid import CellGrid, quoted
from pnp.loading.lists.nodes import Items, Node, Object, Scalar
from pnp.loading.lists.shapes import Found, survey

_SHORT_ITEM = 24
_MOST_PARTS = 4
_Path = tuple[str, ...]


def object_grids(root: Node, file: str, syntax: str, report: Report) -> list[CellGrid]:
    """A grid for each list of cards. A lone list under a key such as `cards` has no name of its own."""
    found = survey(root)
    if found.others and found.lists:
        keys = list(dict.fromkeys(pair.key for pair in found.others))
        more = f" and {len(keys) - 6:,} more" if len(keys) > 6 else ""
        message = f"left out what stands beside the cards: {', '.join(map(quoted, keys[:6]))}{more}"
        report.note("skipped-cells", message, Place(file, found.others[0].line))
    if sum(len(cards.entries) for cards in found.lists) > limits.MAX_ROWS:
        raise limits.too_many_cards(Place(file))
    grids = [
        _grid(cards, CellGrid(file, cards.name, decimal_comma=False, syntax=syntax), report) for cards in found.lists
    ]
    return grids or [CellGrid(file, syntax=syntax)]


def _grid(cards: Found, grid: CellGrid, report: Report) -> CellGrid:
    if all(isinstance(entry, Items) for entry in cards.entries):
        for entry in cards.entries:
            grid.add(entry.line, dict(enumerate(map(_flat, entry.items if isinstance(entry, Items) else []))))
        return grid
    keys = (pair.key for entry in cards.entries if isinstance(entry, Object) for pair in entry.pairs)
    first = next(keys, "name")
    names = words.NAMES | words.TITLES
    lone = next((key for key in (first, *keys) if words.folded(key) in names), first) if _mixed(cards) else first
    columns: dict[_Path, int] = {}
    for entry in cards.entries:
        cells: dict[int, str] = {}
        for line, path, text in _cells(entry, ()) if isinstance(entry, Object) else [(0, (lone,), _flat(entry))]:
            column = columns.setdefault(path, len(columns))
            if cells.get(column, text) != text:
                message = f"the key {quoted(path[-1])} stands twice in one card; the last is read"
                report.warning("duplicate-header", message, grid.place(line), "delete one, or start a new card here")
            cells[column] = text
        if len(columns) > limits.MAX_COLUMNS:
            raise limits.too_many_cells(grid.place(entry.line))
        grid.add(entry.line, cells)
    grid.labels = _labels(list(columns))
    _doubt_nested(cards, grid, report)
    return grid


def _doubt_nested(cards: Found, grid: CellGrid, report: Report) -> None:
    """A long list of objects inside a card is more likely cards of its own."""
    for entry in cards.entries[:200]:
        for line, key, value in entry.pairs if isinstance(entry, Object) else ():
            inner = sum(isinstance(item, Object) for item in value.items) if isinstance(value, Items) else 0
            if inner > _MOST_PARTS + 4 * (words.folded(key) in words.CARD_PARTS):
                message = f"the {inner:,} objects under {quoted(key)} print as lines of one card, but may be cards"
                report.warning("doubtful-row", message, grid.place(line), 'if they are cards, call their key "cards"')
                return


def _mixed(cards: Found) -> bool:
    """Whether some cards are a bare text, which is then their name."""
    return not all(isinstance(entry, Object) for entry in cards.entries)


def _cells(node: Object, above: _Path) -> Iterator[tuple[int, _Path, str]]:
    for line, key, value in node.pairs:
        if isinstance(value, Object):
            yield from _cells(value, (*above, key))
        else:
            yield line, (*above, key), _flat(value)


def _labels(paths: list[_Path]) -> list[str]:
    """`cost: {wood: 1}` is "cost wood". A key that only gathers others, as `stats` does, is left out if it can be."""
    short = [tuple(key for key in path[:-1] if words.folded(key) not in words.GATHERINGS) + path[-1:] for path in paths]
    clash = len(set(short)) < len(short)
    return [" ".join(path) for path in (paths if clash else short)]


def _flat(node: Node, inner: bool = False) -> str:
    """A value as one cell. Short items share a line, and sentences and objects have one each."""
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Items):
        texts = [text for item in node.items if (text := _flat(item, True).strip())]
        short = all(isinstance(item, Scalar) for item in node.items) and not any(map(_is_sentence, texts))
        return (", " if short or inner else "\n").join(texts)
    parts = {key: text for _, key, value in node.pairs if (text := _flat(value, True).strip())}
    name = next((parts.pop(key) for key in list(parts) if words.folded(key) in words.NAMES | words.TITLES), "")
    prose = [parts.pop(key) for key in list(parts) if words.folded(key) in words.PROSE]
    facts = "; ".join(f"{key}: {text}" for key, text in parts.items())
    lead = f"{name} ({facts})" if name and facts else name or facts
    return ": ".join(filter(None, (lead, " ".join(prose))))


def _is_sentence(text: str) -> bool:
    return len(text) > _SHORT_ITEM or bool(re.search(r",|[.!?]$", text))
