"""Separated text that is changed cell by cell, and keeps its separator, quoting, spacing, line ends and encoding."""

import re

from pnp.editing.encoded import LINE_END, Encoding, usual_line_end
from pnp.editing.refusal import Refused
from pnp.loading.lists.delimited import SEPARATORS
from pnp.loading.lists.records import NO_SEPARATOR, cell_pattern


class CsvFile:
    """A row is known by the line on which it starts, so work from the last row to the first."""

    def __init__(self, data: bytes, name: str, encoding: str, separator: str) -> None:
        """`separator` is empty for a list of one column. Raises Refused if the bytes could not be written back."""
        self._name, self._encoding_name, self._encoding = name, encoding, Encoding.of(data, encoding)
        self._separator, self._cell = separator, cell_pattern(separator or NO_SEPARATOR)
        whole = self._encoding.decode(data)
        text = whole.rstrip("\x1a\0")
        self._tail, self._newline = whole[len(text) :], usual_line_end(text)
        self._ends: list[str] = re.findall(LINE_END, text)
        """What each "\\n" of `_text` is in the file."""
        self._text = re.sub(LINE_END, "\n", text)
        if self.to_bytes() != data:
            raise Refused(
                "read-only", f"{name} cannot be saved again as {encoding} unchanged", 'save it as "CSV UTF-8"'
            )

    def to_bytes(self) -> bytes:
        lines = zip(self._text.split("\n"), [*self._ends, self._tail], strict=True)
        try:
            return self._encoding.encode("".join(line + end for line, end in lines))
        except UnicodeEncodeError as error:
            message = f'{self._name} is in {self._encoding_name}, which has no "{error.object[error.start]}"'
            raise Refused("bad-encoding", message, 'save the list as "CSV UTF-8", or leave that out') from None

    def set_cell(self, line: int, column: int, text: str, last: bool = False) -> None:
        """A short row is filled up. With `last` the cell runs to the row's end, over any spare separators in it."""
        cells = self._row(line)
        if column < len(cells):
            start, end = cells[column].start(), cells[-1 if last else column].end()
            self._splice(start, end, self._written(text, like=cells[column][0]))
        else:
            gap = (self._separator or ",") * (column + 1 - len(cells))
            self._splice(cells[-1].end(), cells[-1].end(), gap + self._written(text, like=cells[-1][0].rstrip()))

    def add_row(self, after: int, texts: list[str]) -> None:
        """Quoted and spaced as the row that it follows is."""
        above = self._row(after)
        likes = [cell[0].rstrip() for cell in above] + [""] * len(texts)
        row = self._separator.join(self._written(text, like) for text, like in zip(texts, likes, strict=False))
        end = above[-1].end()
        self._splice(end, end, "\n" + row)
        self._ends[self._text.count("\n", 0, end)] = self._newline

    def remove_row(self, line: int) -> None:
        cells = self._row(line)
        start, end = cells[0].start(), cells[-1].end()
        if end < len(self._text):
            self._splice(start, end + 1, "")
        else:
            self._splice(max(0, start - 1), end, "")

    def _row(self, line: int) -> list[re.Match[str]]:
        position = len(self._text) - len(self._text.split("\n", line - 1)[-1])
        cells = []
        while cell := self._cell.match(self._text, position):
            cells.append(cell)
            position = cell.end() + 1
            if not (self._separator and self._text.startswith(self._separator, cell.end())):
                break
        return cells

    def _written(self, text: str, like: str) -> str:
        """With the quotes and the spaces of the cell `like`."""
        marks = ['"', "\n", *(self._separator or SEPARATORS)]
        if like.strip().startswith('"') or any(mark in text for mark in marks):
            text = '"' + text.replace('"', '""') + '"'
        lead = len(like) - len(like.lstrip(" "))
        # Spaces after a cell line up the next one. Many programs cannot read them after a quote.
        padded = like.strip() and like.endswith(" ") and not text.endswith('"')
        return (" " * lead + text + " ").ljust(len(like)) if padded else " " * lead + text

    def _splice(self, start: int, end: int, text: str) -> None:
        first = self._text.count("\n", 0, start)
        self._ends[first : first + self._text.count("\n", start, end)] = ["\n"] * text.count("\n")
        self._text = self._text[:start] + text + self._text[end:]
