"""Deck lists as players write them: `4 Forest`, `2x Bear` or `Bear x2`, under headings such as Sideboard."""

import re

from pnp.diagnostics import Report
from pnp.loading.lists import limits, words
from pnp.loading.lists.grid import DECK_LIST, CellGrid, lines_phrase, quoted
from pnp.loading.lists.header import COMMENT

_COUNT_FIRST = re.compile(r"(?:SB: *|[-*•] +)?(?P<count>\d{1,3})(?P<times> ?[x×])? +(?P<name>[^\s,;|].*)", re.I)
_COUNT_LAST = re.compile(r"(?:[-*•] +)?(?P<name>\S.{0,200}?) +\(?(?P<times>[x×]) ?(?P<count>\d{1,3})\)?", re.I)
_PRINTING = re.compile(r"(?P<name>.+) [(\[](?P<set>[A-Z0-9]{2,6}|Set\d+)(?:[)\]] ?| #)(?P<number>[\w-]{0,8})\)?")
_HEADING = re.compile(r"[=\[~-]* *(?P<words>[^\d]{1,40}?) *(?P<sign>[:\]=~-]*(?: *[(\[]?\d+[)\]]?)?:?)")
_SEPARATED = re.compile(r"\t|[,;|](?!\s|\d{3}\b)")
_SAMPLE = 200
_LONGEST_NAME = 60


def read_deck_list(text: str, file: str, report: Report) -> CellGrid | None:
    """A grid of names and counts, or None where the text is not plainly a deck list."""
    text = text.replace("\u00a0", " ")
    sample = [line.strip() for line in text[:20_000].split("\n")[:_SAMPLE] if line.strip()]
    if not _is_deck_list([line for line in sample if not COMMENT.match(line)]):
        return None
    grid = CellGrid(file, syntax=DECK_LIST, labels=["name", "count", "group", "set", "collector number"])
    group, asides, uncounted = "", [], []
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := raw.strip()):
            continue
        if len(line) > limits.MAX_CHARACTERS:
            raise limits.cell_too_long(grid.place(number))
        if not COMMENT.match(line) and (entry := _entry(line)):
            card = _PRINTING.fullmatch(entry["name"])
            name, *printing = card.groups("") if card else [entry["name"]]
            under = "Sideboard" if line.startswith("SB:") else group
            grid.add(number, dict(enumerate([name, entry["count"], under, *printing])))
        elif COMMENT.match(line) or (heading := _heading(line)):
            group = group if COMMENT.match(line) else heading
            asides.append((number, line))
        else:
            grid.add(number, {0: line, 2: group})
            uncounted.append((number, line))
    if asides:
        message = f"skipped {lines_phrase(line for line, _ in asides)} as a heading: {quoted(asides[0][1])}"
        report.note("skipped-row", message, grid.place(asides[0][0]))
    if uncounted:
        message = (
            f"{quoted(uncounted[0][1])} prints as a card, with no count on {lines_phrase(n for n, _ in uncounted)}"
        )
        hint = "if it is a heading, end it with a colon; if it is a card, put 1 in front"
        report.warning("doubtful-row", message, grid.place(uncounted[0][0]), hint)
    return grid


def _entry(line: str) -> re.Match[str] | None:
    return _COUNT_FIRST.fullmatch(line) or _COUNT_LAST.fullmatch(line)


def _heading(line: str) -> str:
    """The words of a line that heads a part of the list, and otherwise nothing."""
    match = _HEADING.fullmatch(line) if len(line) < _LONGEST_NAME else None
    return match["words"] if match and (match["sign"] or words.folded(match["words"]) in words.SECTIONS) else ""


def _is_deck_list(lines: list[str]) -> bool:
    """Numbered lines, coins ("5 Gold") and phrases ("3 things you love") all start with a number too."""
    if not lines or any(_SEPARATED.search(line) for line in lines) or words.folded(lines[0]) in words.NAMES:
        return False
    entries = [entry for line in lines if len(line) < 2 * _LONGEST_NAME and (entry := _entry(line))]
    others = sum(not _heading(line) for line in lines if not _entry(line))
    if not entries or 4 * others > len(entries):
        return False
    if all(entry["times"] for entry in entries):
        return True
    names, counts = [entry["name"] for entry in entries], [int(entry["count"]) for entry in entries]
    numbered = len(counts) > 1 and counts == list(range(counts[0], counts[0] + len(counts))) and counts[0] < 2
    phrases = sum(name[0].islower() or name[-1] in ".?" or len(name) > _LONGEST_NAME for name in names)
    return not numbered and 2 * phrases <= len(names) and 4 * len(set(names)) >= 3 * len(names)
