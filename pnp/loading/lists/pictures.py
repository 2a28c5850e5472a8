"""Pictures inside a workbook. One that stands in a card's row becomes a cell that names it, as if it were a file."""

import hashlib
from bisect import insort
from collections import defaultdict
from pathlib import PurePosixPath
from zipfile import ZipFile

from pnp.loading.lists import words
from pnp.loading.lists.grid import CellGrid, RichCell, cell_at
from pnp.loading.lists.header import find_header, known

_PRINTABLE = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff")


class Media:
    """The picture files of one workbook, each read once."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._read: dict[str, tuple[str, bytes]] = {}

    def cell(self, member: str | None, grid: CellGrid) -> str | RichCell:
        """The cell that stands for a member of the archive. The grid keeps the picture under the name in that cell."""
        suffix = PurePosixPath(member or "").suffix.lower()
        if member not in self._archive.NameToInfo:
            return RichCell("", unread="a picture that is not saved in the workbook")
        if member is None or suffix not in _PRINTABLE:
            return RichCell("", unread=f"a picture of a kind that pnp cannot draw ({suffix})")
        if member not in self._read:
            data = self._archive.read(member)
            self._read[member] = f"picture-{hashlib.sha256(data).hexdigest()[:12]}{suffix}", data
        name, grid.pictures[name] = self._read[member]
        return name


def place_floating(grid: CellGrid, media: Media) -> None:
    """Moves `grid.floating` pictures into the cells that they lie over, where they make a column of their own.

    That is an empty column under a header, or one with no header that has a picture on half of the rows. A logo or a
    screenshot makes no column, and stays in `grid.floating`.
    """
    if not grid.floating or not grid.rows:
        return
    top, labels = grid.rows[find_header(grid.rows)]
    body = {line: cells for line, cells in grid.rows if line > top}
    by_column: dict[int, dict[int, str]] = defaultdict(dict)
    for line, column, member in grid.floating:
        if line > top:
            by_column[column].setdefault(line, member)
    placed = set()
    for column, members in by_column.items():
        label = cell_at(labels, column)
        for_pictures = bool(words.PICTURE_HEADER.search(words.folded(label)))
        texts = {cell_at(cells, column) for cells in body.values()} - {"", *grid.pictures}
        on_rows = sum(line in body for line in members)
        if not for_pictures and (texts or 2 * on_rows < len(body) or (on_rows < 2 and not label)):
            continue
        for line, member in members.items():
            if (line in body or for_pictures) and not cell_at(body.get(line, []), column):
                _put(grid, body, line, column, media.cell(member, grid))
                placed.add((line, column, member))
        if not label and known(labels):
            _put(grid, {top: labels}, top, column, "image")
    grid.floating = [picture for picture in grid.floating if picture not in placed]


def _put(grid: CellGrid, rows: dict[int, list[str]], line: int, column: int, cell: str | RichCell) -> None:
    if isinstance(cell, RichCell):
        grid.marks[line, column] = cell
        return
    if line not in rows:
        insort(grid.rows, (line, rows.setdefault(line, [])), key=lambda row: row[0])
    grid.spend(max(0, column + 1 - len(rows[line])), line)
    rows[line].extend([""] * (column + 1 - len(rows[line])))
    rows[line][column] = cell
