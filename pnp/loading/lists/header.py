"""Which row is the header: there may be a title, notes or a row of group labels above it."""

import re
from collections.abc import Sequence

from pnp.diagnostics import Report
from pnp.loading.lists import words
from pnp.loading.lists.grid import CellGrid, Row, cell_at, filled, quoted
from pnp.loading.lists.values import is_number

SEARCHED = 40
COMMENT = re.compile(r"(#+\s|##|//)")

_FIGURE = re.compile(r"[-+−$€£]?\d")
_ROLES = words.NAMES | words.TITLES | words.COUNTS


def known(cells: Sequence[str]) -> int:
    """How many different cells are words that headers use."""
    return len({words.folded(cell) for cell in cells[:200] if cell} & words.HEADERS)


def find_header(rows: Sequence[Row]) -> int:
    """The header's position in `rows`, of which there is at least one."""
    top = [cells for _, cells in rows[:SEARCHED]]
    scores = [known(cells) for cells in top]
    widths = [0 if COMMENT.match(cells[0]) and not n else filled(cells) for cells, n in zip(top, scores, strict=True)]
    usual = sorted(widths)[len(widths) // 2]
    best = next((index for index, width in enumerate(widths) if 2 * width > usual), 0)
    best = next((index for index in range(best) if scores[index] > max(1, scores[best])), best)
    for index in range(best + 1, len(top)):
        if scores[index] < 2 and any(map(is_number, top[index][:200])):
            continue
        wider = widths[index] > max(widths[:index])
        apart = rows[index][0] > rows[index - 1][0] + 1 + "".join(top[index - 1]).count("\n")
        if not scores[index] or not _has_role(top[index]):
            # Words such as Attack and Power are also cards' types, so only the shape of the rows can speak here.
            titled = not _has_role(top[best]) and scores[index] >= scores[best] and 3 * widths[best] <= 2 * usual
            better = wider and titled and index < 6 and (apart or widths[best] == 1)
        elif scores[index] > max(1, scores[best]):
            better = wider or apart or not scores[best]
        else:
            under_groups = index == best + 1 and (widths[best] == 1 or not all(top[best]))
            better = wider and scores[index] >= scores[best] and (apart or under_groups)
        best = index if better else best
    return best


def _has_role(cells: Sequence[str]) -> bool:
    """Whether a cell heads a column of names or of quantities."""
    return not _ROLES.isdisjoint(map(words.folded, cells[:200]))


def is_header(grid: CellGrid, position: int, report: Report) -> bool:
    """Whether the likeliest row is a header at all. Any doubt is reported, as a header does not print."""
    line, labels = grid.rows[position]
    place, below = grid.place(line), [cells for _, cells in grid.rows[position + 1 : position + 1 + SEARCHED]]
    words_known = known(labels)
    if words_known == 1 == known(labels[:1]) and known([cells[0] for cells in below[:11]]) > 1 and filled(labels) > 2:
        message = "the headers seem to run down the first column, with a card in each column after it"
        report.warning("doubtful-header", message, place, "transpose the list, so that each card is a row")
    if words_known > 1 or _has_role(labels):
        return True
    columns = [
        (label, column)
        for index, label in enumerate(labels[:200])
        if label and (column := [cell for cells in below if cells != labels and (cell := cell_at(cells, index))])
    ]
    numbered = [(label, column) for label, column in columns if all(map(_FIGURE.match, column))]
    headed = any(_heads(label, column) for label, column in numbered) or _counts_up([label for label, _ in numbered])
    like = [label for label, column in numbered or columns if numbered or (not words_known and _like(label, column))]
    if like and not headed:
        message = f"line {line} was read as a card and not as a header, as {quoted(like[0])} is like the cells below it"
        hint = (
            'add a header row, with "count" above any number of copies, or pass --no-header; '
            'if it is the header, call one of its columns "name"'
        )
        report.warning("doubtful-header", message, place, hint)
        return False
    if not words_known and (odd := next((cell for cell in labels if _is_data(cell)), None)):
        message = f"line {line} was taken as the header, but {quoted(odd)} looks like part of a card"
        report.warning("doubtful-header", message, place, "add a header row, or pass --no-header")
    elif not words_known and not headed and below:
        message = f"line {line}, {quoted(', '.join(filter(None, labels)))}, was taken as the header, and is no card"
        report.note("doubtful-header", message, place, "if it is a card, pass --no-header")
    return True


def _heads(label: str, figures: list[str]) -> bool:
    """Whether a cell is unlike the figures below it, as "Cost" and "2 players" are unlike 3."""
    return not is_number(label) if all(map(is_number, figures)) else not _FIGURE.match(label)


def _counts_up(labels: list[str]) -> bool:
    """Headers may be levels, years or numbers of players."""
    if len(labels) < 2 or not all(label.isdecimal() and len(label) < 5 for label in labels):
        return False
    return all(int(label) == int(labels[0]) + step for step, label in enumerate(labels))


def _like(label: str, column: list[str]) -> bool:
    """Whether a cell comes again in its column, or is a sentence above others that end as it does."""
    ends = ".?!"
    sentences = label[-1] in ends and _is_data(label) and 2 * sum(cell[-1] in ends for cell in column) > len(column)
    return sentences or label in column


def _is_data(cell: str) -> bool:
    return is_number(cell) or len(cell) > 40 or (cell.endswith((".", "?", "!")) and cell.count(" ") > 1)
