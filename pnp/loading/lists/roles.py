"""Which column is the quantity, which is the name, and the keys of the rest."""

import re
from collections import Counter

from pnp.diagnostics import Report, fault, suggest
from pnp.loading.lists import words
from pnp.loading.lists.grid import letter, quoted
from pnp.loading.lists.table import Field, Table
from pnp.loading.lists.values import column_key, parse_count
from pnp.model.deck import BACK

_PLAUSIBLE_COPIES = 40
_CODE = re.compile(r"[A-Za-z]{1,4}[-_]?\d+|https?://\S+")
_PICTURE = re.compile(r"\.(png|jpe?g|webp|svg|gif|bmp|tiff?)$", re.IGNORECASE)


def find_field(table: Table, asked: str) -> Field | None:
    """The column that an option names: by its header, or else by its letter or number."""
    key = column_key(asked)
    matches = [field for field in table.fields if field.title == asked.strip()]
    matches += [field for field in table.fields if key and column_key(field.title) == key]
    matches += [field for field in table.fields if asked.upper() in (letter(field.index), str(field.index + 1))]
    return matches[0] if matches else None


def named_field(table: Table, asked: str) -> Field:
    if field := find_field(table, asked):
        return field
    hint = suggest(asked, [field.title for field in table.fields])
    raise fault("unknown-column", f"this list has no column {quoted(asked)}", table.grid.place(table.header_line), hint)


def find_count(table: Table, fields: list[Field], report: Report) -> Field | None:
    """By header alone, and never by position. In a game folder the caller has looked for `count` first."""
    found = [field for field in fields if words.folded(field.label) in words.COUNTS and any(field.cells)]
    found = [field for field in found if _holds_counts(field)] or found
    if rivals := [field for field in found[1:] if field.cells != found[0].cells]:
        message = f"both {quoted(found[0].label)} and {quoted(rivals[0].label)} could be the quantity, and they differ"
        hint = f"rename one of them, or choose with --count-column {quoted(found[0].label)}"
        report.error("ambiguous-column", message, table.grid.place(table.header_line), hint)
    found += [field for field in fields if words.folded(field.label) in words.LIKELY_COUNTS and _plausible(field)]
    found += [field for field in fields if words.folded(field.label) in words.COUNTS]
    return found[0] if found else None


def possible_count(fields: list[Field]) -> Field | None:
    """A column worth suggesting where none was taken as the quantity."""
    for field in fields:
        word = words.folded(field.label)
        near = word in words.POSSIBLE_COUNTS | words.LIKELY_COUNTS or re.search("qty|quant|count|copies|number", word)
        if near and _holds_counts(field):
            return field
    return None


def _holds_counts(field: Field) -> bool:
    texts = set(field.cells) - {""}
    return 2 * sum(parse_count(text) is not None for text in texts) > len(texts)


def _plausible(field: Field) -> bool:
    # The last cell may be a total.
    counts = [parse_count(text) or 0 for text in set(field.cells[:-1] or field.cells)]
    return _holds_counts(field) and max(counts) <= _PLAUSIBLE_COPIES


def find_name(fields: list[Field]) -> tuple[Field | None, bool]:
    """The column of names, and whether its header says so."""
    folded = [(field, words.folded(field.label)) for field in fields]
    found = [field for group in (words.NAMES, words.TITLES) for field, word in folded if word in group]
    if found:
        return next((field for field in found if any(field.cells)), found[0]), True
    others = [(field, word) for field, word in folded if word not in words.BACKS and _mostly(field) != "pictures"]
    texts = [(field, word) for field, word in others if _mostly(field) == "text"]
    for field, word in texts:
        if word in words.LIKELY_NAMES:
            return field, True
    found = [field for field, word in texts if re.search("(name|title)$", word) and not _names_a_part(word)]
    telling = [field for field, word in texts if word not in words.IDS and not _is_reference(field)]
    found += [field for field in telling if 2 * field.cells[:200].count("") < len(field.cells[:200])]
    found += telling + [field for field, _ in texts]
    found += [field for field, _ in others if any(field.cells)]
    return (found[0] if found else None), False


def holds_workings(table: Table) -> bool:
    """Whether a sheet with no column headed as names is named like a designer's workings, or is labelled numbers."""
    headers = {words.folded(field.label) for field in table.fields}
    if headers & (words.NAMES | words.TITLES):
        return False
    kinds = Counter(map(_mostly, table.fields))
    sums = kinds["numbers"] > 0 and kinds["text"] <= 1 and not kinds["pictures"] and not headers & words.COUNTS
    return sums or bool(words.WORKING_SHEET.search(words.folded(table.grid.sheet or "")))


def _names_a_part(word: str) -> bool:
    return bool(re.search("file|image|icon|art|set|deck|font|template|ability|sub", word))


def _is_reference(field: Field) -> bool:
    """Whether it holds icons' names, addresses or codes such as A-017."""
    named = re.fullmatch(r"icon[aeo]?|symbol|.*_(id|icon|url)", column_key(field.label))
    return bool(named) or all(_CODE.fullmatch(cell) for cell in field.cells[:200] if cell)


def _mostly(field: Field) -> str:
    kinds = Counter(
        "pictures" if _PICTURE.search(cell[-6:]) else "text" if any(map(str.isalpha, cell)) else "numbers"
        for cell in field.cells[:200]
        if cell
    )
    return kinds.most_common(1)[0][0] if kinds else "nothing"


def assign_keys(table: Table, fields: list[Field], report: Report) -> list[str]:
    """A key for each of the list's own columns, all different, and none of them `name` or `count`."""
    wanted = [column_key(field.label) or ("number" if field.label == "#" else "") for field in fields]
    backs = [n for n, field in enumerate(fields) if words.folded(field.label) in words.BACKS]
    if len(backs) == 1:
        wanted[backs[0]] = BACK
    labels = Counter(field.label.lower() for field in table.fields if field.label)
    reserved, uses = {*wanted, "name", "count"}, Counter(["name", "count"])
    keys = []
    for field, stem in zip(fields, wanted, strict=True):
        key = stem = stem or f"column_{letter(field.index).lower()}"
        uses[stem] += 1
        if uses[stem] > 1:
            while (key := f"{stem}_{uses[stem]}") in reserved:
                uses[stem] += 1
            if labels[field.label.lower()] > 1:
                message = (
                    f"the header {quoted(field.label)} stands twice; column {letter(field.index)} is read as {key}"
                )
                report.warning("duplicate-header", message, table.grid.place(table.header_line), "rename one of them")
        reserved.add(key)
        keys.append(key)
    return keys
