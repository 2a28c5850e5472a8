"""A table's columns by name: the one that an option asks for, and the key by which expressions know each."""

from collections import Counter

from pnp.diagnostics import Report, fault, suggest
from pnp.loading.lists import words
from pnp.loading.lists.grid import letter, quoted
from pnp.loading.lists.table import ColumnTable, Field
from pnp.loading.lists.values import column_key
from pnp.model.deck import BACK


def find_field(table: ColumnTable, asked: str) -> Field | None:
    """The column that an option names: by its header, or else by its letter or number."""
    key = column_key(asked)
    matches = [field for field in table.fields if field.title == asked.strip()]
    matches += [field for field in table.fields if key and key in map(column_key, (field.title, field.label))]
    matches += [field for field in table.fields if asked.upper() in (letter(field.index), str(field.index + 1))]
    return matches[0] if matches else None


def named_field(table: ColumnTable, asked: str) -> Field:
    if field := find_field(table, asked):
        return field
    hint = suggest(asked, [field.title for field in table.fields])
    raise fault("unknown-column", f"this list has no column {quoted(asked)}", table.grid.place(table.header_line), hint)


def assign_keys(table: ColumnTable, fields: list[Field], report: Report, *, bare: bool) -> list[str]:
    """A key for each of the list's own columns, all different, and none of them `name` or `count`.

    A header that stands in two groups is `gives_heat` and `needs_heat`. A game folder numbers them instead, as `heat`
    and `heat_2`, since templates that name them must not depend on the labels above the header.
    """
    uses = Counter(field.label.lower() for field in fields)
    headers = [
        field.title if bare and field.group and uses[field.label.lower()] > 1 else field.label for field in fields
    ]
    wanted = [column_key(header) or ("number" if header == "#" else "") for header in headers]
    backs = [n for n, field in enumerate(fields) if words.folded(field.label) in words.BACKS]
    if len(backs) == 1:
        wanted[backs[0]] = BACK
    labels = Counter(field.title.lower() for field in table.fields if field.label)
    reserved, uses = {*wanted, "name", "count"}, Counter(["name", "count"])
    keys = []
    for field, stem in zip(fields, wanted, strict=True):
        key = stem = stem or f"column_{letter(field.index).lower()}"
        uses[stem] += 1
        if uses[stem] > 1:
            while (key := f"{stem}_{uses[stem]}") in reserved:
                uses[stem] += 1
            if labels[field.title.lower()] > 1:
                message = (
                    f"the header {quoted(field.label)} stands twice; column {letter(field.index)} is read as {key}"
                )
                report.warning("duplicate-header", message, table.grid.place(table.header_line), "rename one of them")
        reserved.add(key)
        keys.append(key)
    return keys
