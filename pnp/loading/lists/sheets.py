"""Which of a workbook's sheets hold cards, and which hold tallies, logs, look-ups or cards that were cut."""

import re
from collections.abc import Sequence
from functools import cached_property

from pnp.loading.lists import words
from pnp.loading.lists.evidence import Candidate
from pnp.loading.lists.grid import CellGrid, quoted
from pnp.loading.lists.header import find_header
from pnp.loading.lists.profile import ColumnProfile
from pnp.loading.lists.table import ColumnTable

SKIP, SKIP_QUIETLY = -4, -6
"""A sheet with fewer than 0 points is doubted. At these it is skipped: with a warning, and with only a note."""

_MOST_FOR = 3
_FEW = 20
_MOST_COMPARED = 40  # Sheets, and columns of each.
_FRACTION = re.compile(r"-?0[.,]\d{2,}|-?\d+[.,]\d{3,}|[\d.,]+ ?%")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./-]\d\d?[./-]\d{2,4}")
_COPY = re.compile(r"^(copy of|kopie von|copie de|copia de|cópia de) |\(\d\)$|\bcopy$|のコピー$", re.IGNORECASE)


class _Sheet:
    def __init__(self, table: ColumnTable) -> None:
        self.table, self.name = table, table.grid.sheet or ""
        self.columns = [ColumnProfile(field) for field in table.fields[:_MOST_COMPARED]]
        self.headers = {column.word for column in self.columns}
        self.named = not self.headers.isdisjoint(words.NAMES | words.TITLES)
        self.texts = [column for column in self.columns if column.kind == "text"]

    @cached_property
    def vocabulary(self) -> list[tuple[ColumnProfile | None, set[str]]]:
        """The different words of each column of short texts, and of the header."""
        short = [column for column in self.texts if not column.prose]
        found = [(column, set(map(str.casefold, set(column.field.cells)))) for column in short]
        return [*found, (None, {column.field.label.casefold() for column in self.columns})]


def weigh_sheets(tables: Sequence[ColumnTable]) -> list[Candidate[ColumnTable]]:
    """Each sheet's points for being a deck. The best of them has at least 0, so that there is always one."""
    sheets = list(map(_Sheet, tables))
    candidates = [_candidate(sheet, [s for s in sheets[:_MOST_COMPARED] if s is not sheet]) for sheet in sheets]
    if (best := max((candidate.score for candidate in candidates), default=0)) < 0:
        for candidate in candidates:
            candidate.add(-best, "no other sheet is more like a deck")
    return candidates


def holds_notes(grid: CellGrid) -> bool:
    """A sheet called Notes or Rules may still be a deck, and then its header shows it."""
    if words.folded(grid.sheet or "") not in words.NOTES_SHEETS:
        return False
    labels = grid.rows[find_header(grid.rows)][1] if grid.labels is None else grid.labels
    return set(map(words.folded, labels)).isdisjoint(words.NAMES | words.TITLES)


def _candidate(sheet: _Sheet, others: list[_Sheet]) -> Candidate[ColumnTable]:
    candidate = Candidate(sheet.table)
    workings = bool(words.WORKING_SHEET.search(words.folded(sheet.name)))
    counted = not sheet.headers.isdisjoint(words.COUNTS)
    pictured = any(column.kind == "pictures" for column in sheet.columns)
    prose = any(c.word in words.PROSE or (c.prose and c.word not in words.REMARKS) for c in sheet.texts)
    candidate.add(3, "it has a column of names", when=sheet.named)
    candidate.add(2, "it has a column of quantities", when=counted)
    candidate.add(2, "it has pictures", when=pictured)
    candidate.add(2, "it has text for cards", when=prose)
    candidate.add(
        1, "a column is headed as the sheet is", when=any(words.is_one_of(h, sheet.name) for h in sheet.headers)
    )
    candidate.add(min(0, (1 if workings and not sheet.named else _MOST_FOR) - candidate.score))

    _weigh_name(candidate, sheet, workings, others)
    if sheet.table.grid.syntax and not words.CARDS.search(sheet.name.lower()):
        _weigh_as_description(candidate, sheet, others, playable=counted or pictured or prose)
    numbers = [column for column in sheet.columns if column.kind == "numbers"]
    figures = bool(numbers) and len(sheet.texts) <= 1 and not pictured
    if not sheet.named:
        candidate.add(-2, "it is only labelled numbers", when=figures and not counted)
        candidate.add(-1, when=figures and not sheet.texts and not counted)
        candidate.add(-2, "it has no header", when=figures and not any(sheet.headers) and any(o.named for o in others))
    if workings or not (sheet.named and (prose or counted or pictured)):
        _weigh_contents(candidate, sheet, numbers, prose)
    if (workings and not prose) or not sheet.named:
        _weigh_as_look_up(candidate, sheet, others, figures)
    return candidate


def _weigh_name(candidate: Candidate[ColumnTable], sheet: _Sheet, workings: bool, others: list[_Sheet]) -> None:
    tokens = set(words.tokens(sheet.name.replace("(", " ").replace("[", " ")))
    rest = {token for token in tokens - words.OF_CARDS - words.JOINERS if not re.fullmatch(r"v?\d*", token)}
    theirs = {token for other in others for token in words.tokens(other.name)}
    # "Old Ships" beside "Ships" is an earlier list. "Old Ones" is a deck.
    own = rest - theirs or rest
    if own and own <= words.CUT_SHEETS | words.SPARE_SHEETS and (own & words.CUT_SHEETS or own < rest):
        candidate.add(-9 if own & words.CUT_SHEETS else -3.5, "its name says that its cards were cut")
    elif (own and own <= words.SPARE_SHEETS) or _COPY.search(sheet.name):
        candidate.add(-3.5, "its name suggests drafts or an earlier list")
    elif workings:
        candidate.add(-3, "it is named like a designer's workings")


def _weigh_as_description(
    candidate: Candidate[ColumnTable], sheet: _Sheet, others: list[_Sheet], *, playable: bool
) -> None:
    """JSON and YAML often list the tags, types or suits that the cards use, beside the cards."""
    vocabulary = words.VOCABULARIES.search(sheet.name.lower())
    few_words = len(sheet.columns) == 1 and not sheet.columns[0].prose and len(sheet.table.lines) <= _FEW
    if few_words and any(len(other.columns) > 1 for other in others):
        candidate.add(-10 if vocabulary else -3.5, "it is only a few words, beside lists of whole cards")
    elif any(words.folded(other.name) in words.CARD_LISTS for other in others):
        points = (-7 if vocabulary else -3.5) + 3.5 * playable
        candidate.add(points, "the file has another list that it calls cards")


def _weigh_contents(
    candidate: Candidate[ColumnTable], sheet: _Sheet, numbers: list[ColumnProfile], prose: bool
) -> None:
    tokens = {token for column in sheet.columns for token in column.tokens}
    dated = any(all(map(_DATE.fullmatch, column.texts)) for column in numbers)
    logged = len(tokens & words.LOG_HEADERS | ({"date"} if dated else set()))
    candidate.add(-4 if logged > 2 else -3, "its columns are those of a playtest log", when=logged > 1 + prose)
    tallied = 2 * sheet.table.grid.tallies >= len(sheet.table.lines)
    candidate.add(-4, "its formulas count up another sheet", when=tallied and not prose)
    if not prose:
        candidate.add(-2, "its columns are totals or shares", when=tokens & words.TALLY_HEADERS)
        shares = any(2 * sum(map(bool, map(_FRACTION.fullmatch, c.texts))) > len(c.texts) for c in numbers)
        candidate.add(-1, "it holds shares", when=shares and tokens & words.TALLY_HEADERS)


def _weigh_as_look_up(candidate: Candidate[ColumnTable], sheet: _Sheet, others: list[_Sheet], figures: bool) -> None:
    """A look-up or a tally has a row for each type, resource or card of another sheet."""
    if not sheet.texts:
        return
    first = sheet.texts[0]
    labels = {text.casefold() for text in first.texts if words.folded(text) not in words.TOTALS}
    for other in (other for other in others if len(other.columns) >= len(sheet.columns) or other.named):
        for column, known in other.vocabulary:
            if len(labels) > 1 and 5 * len(labels & known) >= 4 * len(labels) and (other.named or not column):
                source = f"the {quoted(column.field.title)} column" if column else "the headers"
                candidate.add(-3, f"its rows repeat {source} of {quoted(other.name)}")
                candidate.add(-2, when=figures and column and column.word == first.word and column.distinct < 1)
                return
