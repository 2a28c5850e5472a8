"""The cuts and insertions that change a TOML file's text, each of which leaves all the rest as it stands."""

import re
from collections.abc import Collection

from pnp.editing.encoded import usual_line_end
from pnp.editing.toml_spans import Span, after_gap, line_end, line_start, spans_of
from pnp.editing.toml_values import key_text
from pnp.model.game import KeyPath

_COMMENTS_BELOW = re.compile(r"(?:[ \t]*#[^\r\n]*+(?:\r\n?|\n|\Z))*+(?=[ \t]*(?:[\r\n]|\Z))")


class TomlText:
    def __init__(self, text: str) -> None:
        self.newline = usual_line_end(text)
        self._unended = bool(text) and text[-1] not in "\r\n"
        self.text = text + self.newline * self._unended
        self.spans = spans_of(self.text)

    def __str__(self) -> str:
        return self.text.removesuffix(self.newline) if self._unended else self.text

    def splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.spans = spans_of(self.text)

    def value_at(self, path: KeyPath) -> Span | None:
        """None where it is absent, or is a table written under a header or with dotted keys."""
        return next((span for span in self.spans if span.path == path and span.holder is not None), None)

    def add_key(self, path: KeyPath, value: str, near: Collection[str]) -> None:
        """After the last of the keys `near` in its table, or else at the end of that."""
        around = [span for span in self.spans if span.path == path[: len(span.path)]]
        holder = max(around, key=lambda span: len(span.path), default=None)
        home = holder.path if holder else ()
        rest, others = path[len(home) :], self._held(home)
        line = f"{key_text(rest)} = {value}"
        kin = [span for span in others if span.path[len(home)] in (rest[0], *near)]
        if holder and holder.holder is not None:
            self.add_inline(holder, len(others), line)
        elif not holder and len(rest) > 1 and not any(span.path[0] == path[0] for span in others):
            lines = [f"[{key_text(path[:-1])}]", f"{key_text(path[-1:])} = {value}", ""]
            self.add_section(self.newline.join(lines), path[0])
        elif last := (kin or others)[-1] if others else holder:
            indent = re.split(r"\S", self.text[last.start : last.end])[0]
            self.splice(last.end, last.end, indent + line + self.newline)
        else:
            self.put_section(line + self.newline, before=self.spans[0] if self.spans else None)

    def add_inline(self, holder: Span, index: int, text: str) -> None:
        """Between the brackets or braces of `holder`. Where its items have a line each, so does this one."""
        items, (opening, closing) = self._held(holder.path), holder.value
        if not items:
            inside = self.text[opening + 1 : closing - 1]
            self.splice(opening + 1, closing - 1, f" {text}{inside or ' '}")
            return
        beside = items[min(index, len(items) - 1)]
        indent = self.text[line_start(self.text, beside.start) : beside.start]
        gap = " " if indent.strip() else self.newline + indent
        if index < len(items):
            self.splice(beside.start, beside.start, f"{text},{gap}")
        elif gap != " " and self.text[beside.end] == "," and (end := line_end(self.text, beside.end)) < closing:
            self.splice(end, end, f"{indent}{text},{self.newline}")
        else:
            self.splice(beside.end, beside.end, f",{gap}{text}")

    def add_section(self, text: str, family: str | int) -> None:
        """After the last table of its family; or else before a template's elements; or else at the end."""
        headers = [span for span in self.spans if span.holder is None]
        if kin := [header for header in headers if header.path[0] == family]:
            self.put_section(text, after=kin[-1])
        else:
            self.put_section(text, before=next((header for header in headers if header.path[0] == "element"), None))

    def put_section(self, text: str, before: Span | None = None, after: Span | None = None) -> None:
        if before:
            start = self._comments_above(before)
            self.splice(start, start, text + self.newline)
        else:
            end = self._section_end(after) if after else len(self.text)
            self.splice(end, end, self.newline * bool(end) + text)

    def take(self, path: KeyPath, with_comments: bool = False) -> str:
        """Cuts out all that stands at `path`, and gives its text.

        The comment after a key stays, and so do those above a header, unless they are wanted to move with it.
        """
        taken = []
        for span in reversed([span for span in self.spans if span.path[: len(path)] == path]):
            if span.holder is None:
                taken.append(self._take_section(span, with_comments))
            elif len(span.holder) < len(path):
                taken.append(self._take_inline(span) if span.inline else self._take_line(span))
        return "".join(reversed(taken))

    def _held(self, path: KeyPath) -> list[Span]:
        return [span for span in self.spans if span.holder == path]

    def _take_line(self, span: Span) -> str:
        whole, rest = self.text[span.start : span.end], self.text[span.value[1] : span.end]
        self.splice(span.start, span.end, re.split(r"\S", whole)[0] + rest.lstrip() if rest.strip() else "")
        return whole

    def _take_inline(self, span: Span) -> str:
        text, start, comma = self.text, span.start, after_gap(self.text, span.end)
        if text[comma] == ",":
            rest = text[span.end : comma].lstrip(" \t")
            end = len(text) - len(text[comma + 1 :].lstrip(" \t"))
            if not rest and text[end] in "\r\n" and not text[line_start(text, start) : start].strip():
                start, end = line_start(text, start), line_end(text, end)
            self.splice(start, end, rest)
        else:
            ends = [other.end for other in self._held(span.holder or ()) if other.end <= start] or [start]
            self.splice(start if "#" in text[ends[-1] : start] else ends[-1], span.end, "")
        return text[span.start : span.end]

    def _take_section(self, header: Span, with_comments: bool) -> str:
        above, end = self._comments_above(header), self._section_end(header)
        start = above if with_comments else header.start
        text, blank = self.text, self.newline * 2
        if start == above and text.endswith(blank, 0, start):
            self.splice(start - len(self.newline), end, "")
        else:
            self.splice(start, end, "")
        return text[start:end]

    def _section_end(self, header: Span) -> int:
        """With the comments just under its last key, unless they run on to the next header."""
        end = (self._held(header.path) or [header])[-1].end
        return below.end() if (below := _COMMENTS_BELOW.match(self.text, end)) else end

    def _comments_above(self, header: Span) -> int:
        """Where those that touch it start. Those at the very top are about the file."""
        floor = max((span.end for span in self.spans if span.end <= header.start), default=0)
        start = header.start
        while start > floor:
            above = line_start(self.text, start - 1 - self.text.endswith("\r\n", 0, start))
            if not self.text[above:start].strip():
                break
            start = above
        return start or header.start
