"""Which row is the header: there may be a title, notes or a row of group labels above it."""

import re
from collections.abc import Sequence

from pnp.diagnostics import Report
from pnp.loading.lists import words
from pnp.loading.lists.grid import Grid, Row, filled, quoted
from pnp.loading.lists.values import is_number

SEARCHED = 40
COMMENT = re.compile(r"(#+\s|##|//)")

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


def doubt_header(grid: Grid, position: int, report: Report) -> None:
    """Warn where the row taken as the header may be something else."""
    line, labels = grid.rows[position]
    firsts = [cells[0] for _, cells in grid.rows[position : position + 12]]
    if known(labels) == 1 == known(labels[:1]) and known(firsts) > 2 and filled(labels) > 2:
        message = "the headers seem to run down the first column, with a card in each column after it"
        report.warning("doubtful-header", message, grid.place(line), "transpose the list, so that each card is a row")
    elif not known(labels) and (odd := next((cell for cell in labels if _is_data(cell)), None)):
        message = f"line {line} was taken as the header, but {quoted(odd)} looks like part of a card"
        report.warning("doubtful-header", message, grid.place(line), "add a header row, or pass --no-header")


def _is_data(cell: str) -> bool:
    return is_number(cell) or len(cell) > 40 or (cell.endswith((".", "?", "!")) and cell.count(" ") > 1)
