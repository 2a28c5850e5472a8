"""Headers of two rows: labels such as Gives and Needs, each above several columns."""

from collections import Counter

from pnp.loading.lists import words
from pnp.loading.lists.grid import CellGrid, Row, cell_at, filled
from pnp.loading.lists.values import is_number

_LONGEST_LABEL = 30
_SHORT_CELL = 7


def has_second_row(rows: list[Row]) -> bool:
    """Whether the header, the first of `rows`, goes on in the next: `Name,Gives,` above `,Heat,Power`."""
    if len(rows) < 3 or rows[1][0] != rows[0][0] + 1:
        return False
    upper, lower = rows[0][1], rows[1][1]
    roles = [index for index, label in enumerate(upper) if words.folded(label) in words.NAMES | words.TITLES]
    under_gaps = [index for index, cell in enumerate(lower) if cell and not cell_at(upper, index)]
    if not roles or not under_gaps or cell_at(lower, roles[0]) not in ("", upper[roles[0]]):
        return False
    used = all(any(cell_at(cells, index) for _, cells in rows[2:200]) for index in under_gaps[:1])
    return used and filled(lower) > 1 and all(_is_label(cell) for cell in lower if cell)


def joined(upper: list[str], lower: list[str]) -> list[str]:
    """The lower row's labels, and the upper row's where it has none."""
    return [cell_at(lower, index) or cell_at(upper, index) for index in range(max(len(upper), len(lower)))]


def groups_over(grid: CellGrid, above: Row, labels: list[str], rows: list[Row]) -> dict[int, str]:
    """The group of each column whose meaning depends on one, by index. It is empty where `above` is only a title.

    A merged label covers its columns. Any other reaches to the next label, or to a column of names or long text.
    """
    line, cells = above
    starts = [index for index, cell in enumerate(cells) if cell]
    if not all(_is_label(cells[index]) for index in starts):
        return {}
    merged = {merge.left: merge.right + 1 for merge in grid.merges if merge.top == line and merge.right > merge.left}
    twice = {label for label, times in Counter(map(words.folded, labels)).items() if times > 1}

    def belongs(index: int) -> bool:
        word = words.folded(cell_at(labels, index))
        if not word or word in twice:
            return bool(word)
        short = all(len(cell_at(cells, index)) <= _SHORT_CELL for _, cells in rows[:200])
        return short and word not in words.OWN_ROLE

    groups: dict[int, str] = {}
    for start, following in zip(starts, [*starts[1:], len(labels)], strict=True):
        span = range(start, min(merged.get(start, following), len(labels)))
        if start not in merged:
            span = range(start, next((index for index in span if not belongs(index)), span.stop))
        over_names = any(words.folded(labels[index]) in words.NAMES | words.TITLES for index in span)
        if over_names or words.folded(cells[start]) == words.folded(cell_at(labels, start)):
            continue
        for index in filter(belongs, span):
            if words.folded(labels[index]) in twice or words.folded(cells[start]) not in words.GATHERINGS:
                groups[index] = " ".join(cells[start].split()).rstrip(":")
    # A group of one column and nothing else is as likely a remark that happens to stand there.
    return groups if len(groups) > 1 and (len(starts) > 1 or min(groups) > 0) else {}


def _is_label(cell: str) -> bool:
    return len(cell) <= _LONGEST_LABEL and not is_number(cell) and cell[-1] not in ".!"
