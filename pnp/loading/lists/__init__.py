"""Card lists as people save them, read into decks."""

import csv
import io
from pathlib import Path

from pnp.diagnostics import Place, PnpError, Report
from pnp.loading.lists.values import column_key, parse_count, parse_value
from pnp.model.deck import Card, Column, Deck
from pnp.model.request import Request
from pnp.resources import read_text, shown

__all__ = ["SUFFIXES", "parse_value", "read_deck", "read_decks"]

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


def read_decks(path: Path, request: Request, report: Report) -> list[Deck]:
    """The decks of a bare spreadsheet."""
    deck = read_deck(path, column_key(path.stem).replace("_", "-") or "cards", request, report)
    return [deck] if deck else []


def read_deck(path: Path, deck_id: str, request: Request, report: Report) -> Deck | None:
    """One deck of a game folder."""
    try:
        reader = csv.reader(io.StringIO(read_text(path)))
    except PnpError as error:
        report.extend(error.diagnostics)
        return None
    file, labels = shown(path), next(reader, [])
    keys = [column_key(label) for label in labels]
    cards: list[Card] = []
    for row in filter(any, reader):
        texts = dict(zip(keys, [cell.strip() for cell in row] + [""] * len(keys), strict=False))
        name, count = texts.pop("name", ""), parse_count(texts.pop("count", "")) or 0
        fields = {key: parse_value(text) for key, text in texts.items()}
        cards.append(Card(deck_id, name, count, len(cards) + 1, fields, texts, Place(file, reader.line_num)))
    columns = tuple(Column(key, label) for key, label in zip(keys, labels, strict=True) if key not in ("name", "count"))
    kept, left_out = tuple(c for c in cards if c.count), tuple(c for c in cards if not c.count)
    return Deck(deck_id, deck_id.replace("-", " ").title(), kept, columns, Place(file, 1), left_out=left_out)
