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

    def set_row(self, line: int, old: list[str], new: list[str]) -> None:
        """Writes the cells that differ from `old`, which is the row as it was read. `new` is at least as long."""
        if not self._separator and len(new) > 1:
            self._splice(*self._row(line)[0].span(), ",".join(self._written(text, "") for text in new))
            return
        if len(cells := self._row(line)) > len(old):  # A spare separator was read as part of the last cell.
            last, old = cells[len(old) - 1], [*old[:-1], new[len(old) - 1]]
            self._splice(last.start(), cells[-1].end(), self._written(old[-1], like=last[0]))
        for column, text in enumerate(new):
            if column >= len(old):
                last = self._row(line)[-1]
                self._splice(last.end(), last.end(), self._separator + self._written(text, last[0].rstrip()))
            elif text != old[column]:
                cell = self._row(line)[column]
                self._splice(*cell.span(), self._written(text, like=cell[0]))

    def add_row(self, after: int, texts: list[str]) -> None:
        """Quoted and spaced as the row that it follows is."""
        above = self._row(after)
        likes = [cell[0].rstrip() for cell in above] + [""] * len(texts)
        row = (self._separator or ",").join(map(self._written, texts, likes))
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
