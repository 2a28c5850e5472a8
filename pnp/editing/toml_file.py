"""A TOML file that is changed by its keys, and keeps its comments, order, spacing, line ends and encoding."""

import tomllib
from collections.abc import Collection
from copy import deepcopy
from typing import Any

from pnp.editing.encoded import Encoding
from pnp.editing.refusal import Refused
from pnp.editing.toml_text import TomlText
from pnp.editing.toml_values import key_text, same, value_text
from pnp.model.game import KeyPath


class TomlFile:
    def __init__(self, data: bytes, name: str) -> None:
        """`name` is for messages. Raises Refused where the file is not valid."""
        self.name, self._encoding = name, Encoding.of(data)
        try:
            self.data = _parsed(text := self._encoding.decode(data))
            """What the file should say, which is changed in step with its text."""
            self._text = TomlText(text)
        except (ValueError, RecursionError) as error:
            raise Refused("bad-toml", f"{name} is not valid TOML: {error}", "mend it in a text editor") from None

    def to_bytes(self) -> bytes:
        """Raises Refused unless the text says just what was asked for, so that no odd layout is ever spoilt."""
        try:
            if same(_parsed(text := str(self._text)), self.data):
                return self._encoding.encode(text)
        except ValueError:
            pass
        raise Refused("unwritable", f"{self.name} is laid out so that pnp cannot change this", "use a text editor")

    def get(self, *path: str | int) -> Any:
        """None where there is nothing."""
        value: Any = self.data
        for part in path:
            if isinstance(value, list) and isinstance(part, int):
                value = value[part] if 0 <= part < len(value) else None
            else:
                value = value.get(part) if isinstance(value, dict) else None
        return value

    def set(self, path: KeyPath, value: Any, near: Collection[str] = ()) -> None:
        """None takes the key out. Of a table or a list, only the parts that differ change.

        A new key goes after the last of those `near`, if its table has any.
        """
        old = self.get(*path)
        if value is None:
            self._remove(path)
        elif isinstance(old, dict) and isinstance(value, dict):
            for key in [*value, *(key for key in old if key not in value)]:
                self.set((*path, key), value.get(key))
        elif isinstance(old, list) and isinstance(value, list) and _changes_by_item(old, value):
            for index, item in enumerate(value):
                self.set((*path, index), item)
        elif not same(old, value):
            self._replace(path, value, near)

    def insert(self, key: str, index: int, table: dict[str, Any]) -> None:
        """Into a list of tables at the top of the file."""
        if self._text.value_at((key,)):
            text = value_text(table)
        else:
            lines = [f"[[{key}]]", *(f"{key_text([name])} = {value_text(value)}" for name, value in table.items()), ""]
            text = self._text.newline.join(lines)
        self._put(key, index, deepcopy(table), text)

    def move(self, key: str, index: int, to: int) -> None:
        """Within a list of tables, with its comments. `to` is the index that it ends at."""
        if index != to:
            self._put(key, to, self.data[key].pop(index), self._text.take((key, index), with_comments=True))

    def _put(self, key: str, index: int, table: dict[str, Any], text: str) -> None:
        self.data.setdefault(key, []).insert(index, table)
        if holder := self._text.value_at((key,)):
            self._text.add_inline(holder, index, text)
        elif following := next((span for span in self._text.spans if span.path == (key, index)), None):
            self._text.put_section(text, before=following)
        else:
            self._text.add_section(text, key)

    def _remove(self, path: KeyPath) -> None:
        if self.get(*path) is not None:
            self._text.take(path)
            del self.get(*path[:-1])[path[-1]]

    def _replace(self, path: KeyPath, value: Any, near: Collection[str]) -> None:
        holder: Any = self.data
        for part in path[:-1]:
            holder = holder.setdefault(part, {}) if isinstance(holder, dict) else holder[part]
            if not isinstance(holder, dict | list):
                raise Refused("bad-value", f"{part} in {self.name} is not a table", "mend it in a text editor")
        if isinstance(holder, list) and not isinstance(path[-1], int):
            raise Refused("bad-value", f"{path[-2]} in {self.name} is not a table", "mend it in a text editor")
        if span := self._text.value_at(path):
            self._text.splice(*span.value, value_text(value, like=self._text.text[span.value[0]]))
        else:
            self._text.take(path)
            self._text.add_key(path, value_text(value), near)
        holder[path[-1]] = deepcopy(value)


def _changes_by_item(old: list[Any], new: list[Any]) -> bool:
    """A table in a list may stand under a header of its own, where only another table can take its place."""
    if len(old) != len(new) or None in new:
        return False
    return all(isinstance(after, dict) for before, after in zip(old, new, strict=True) if isinstance(before, dict))


def _parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
