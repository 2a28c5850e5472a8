"""Rows among the cards that are not cards: comments, section headings, a repeated header, a footnote."""

import re
from collections import defaultdict

from pnp.diagnostics import Report
from pnp.loading.lists.grid import CellGrid, Row, filled, lines_phrase, quoted
from pnp.loading.lists.header import COMMENT

_RULED = re.compile(r"[-=*_~—]{3,}.*[-=*_~—]{2,}|:?[-=_—]{3,}:?")
_FOOTNOTE = re.compile(
    r"(notes?|nb|source|todo|version|hinweis|quelle|remarque|nota)\s*:|[*©]|\(?\d+ (rows|records)"
    r"|(generated|exported|printed|created|last updated|updated|copyright|end of)\b",
    re.IGNORECASE,
)


def drop_asides(grid: CellGrid, labels: list[str], rows: list[Row], report: Report) -> tuple[list[Row], list[Row]]:
    """The rows that may be cards, and those of them that may be remarks. A note names the others."""
    width = filled(labels or rows[0][1])
    banners = {merge.top for merge in grid.merges if merge.right - merge.left + 1 >= max(2, width - 1)}
    header = [label.lower() for label in labels if label]
    lead = next(filter(None, labels), "")
    footer = len(rows)
    while footer > 1 and filled(rows[footer - 1][1]) == 1:
        footer -= 1
    footer = next((n for n in range(max(1, footer), len(rows)) if rows[n][0] > rows[n - 1][0] + 1), len(rows))

    skipped: dict[str, list[Row]] = defaultdict(list)
    kept: list[Row] = []
    remarks: list[Row] = []
    for position, row in enumerate(rows):
        line, cells = row
        first = cells[0] or next(filter(None, cells))
        kind = None
        if first[0] not in "#/-=*_~—:" and first != lead and position < footer and line not in banners:
            pass
        elif width == 1:
            kind = "a comment" if COMMENT.match(first) else None
        elif [cell.lower() for cell in cells if cell] == header:
            kind = "a repeat of the header"
        elif all(_RULED.fullmatch(cell[:200]) for cell in cells if cell) or (line in banners and filled(cells) == 1):
            kind = "a heading"
        elif _is_comment(first, cells, len(labels) if grid.separator else None):
            kind = "a comment"
        elif position >= footer and _FOOTNOTE.match(first):
            kind = "a footnote"
        elif COMMENT.match(first) or (position >= footer and width > 2 and len(cells) <= len(labels)):
            remarks.append(row)
        (skipped[kind] if kind else kept).append(row)
    for kind, found in skipped.items():
        message = (
            f"skipped {lines_phrase(line for line, _ in found)} as {kind}: {quoted(next(filter(None, found[0][1])))}"
        )
        report.note("skipped-row", message, grid.place(found[0][0]))
    return kept, remarks


def _is_comment(first: str, cells: list[str], width: int | None) -> bool:
    """`width` is the header's, in a text file. "#1 Fan" and "#ff0000" start cards, so the row's shape must agree."""
    if COMMENT.match(first):
        return filled(cells) == 1 or (width is not None and len(cells) != width)
    return first[0] == "#" and width is not None and len(cells) == 1 and not first[1:2].isdigit()
