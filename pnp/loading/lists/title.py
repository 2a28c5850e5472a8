"""Which column gives each card its title: the one whose header says so, or else one of distinct words."""

import re
from collections.abc import Sequence

from pnp.loading.lists import words
from pnp.loading.lists.evidence import Candidate, Verdict, weigh
from pnp.loading.lists.profile import ColumnProfile
from pnp.loading.lists.table import Field
from pnp.loading.lists.values import column_key

HEADED = 20
"""A column with this many points has a header that says it holds names. No cells can earn as many."""

_SENTENCES = -1.5
_NAME_ENDING = re.compile("(name|title)$")
_PART = re.compile("file|image|icon|art|set|deck|font|template|ability|sub")
_REFERENCE = re.compile(r"icon[aeo]?|symbol|.*_(id|icon|url)")

Title = Candidate[Field]


def weigh_title(columns: Sequence[ColumnProfile], subject: str, *, in_game: bool) -> Verdict[Field] | None:
    """None where no column could be. `subject` is the name of the sheet or file, as Spells is for a column Spell.

    In a game folder, templates and rules name the columns, so an edit of the cells must not move the title. There the
    first column of text keeps it, unless a header says otherwise or it repeats itself.
    """
    usable = [c for c in columns if _is_headed(c) or (c.word not in words.BACKS and c.kind != "pictures" and c.texts)]
    if not usable:
        return None
    first = first_text(usable)
    candidates = []
    for column in usable:
        candidate: Title = Candidate(column.field)
        _weigh_header(candidate, column, subject)
        if candidate.score < HEADED:
            _weigh_cells(candidate, column)
            if column is first:
                candidate.add(_head_start(candidate, column, in_game), "it is the first column of text")
        candidates.append(candidate)
    return weigh(candidates)


def _head_start(candidate: Title, column: ColumnProfile, in_game: bool) -> float:
    """People put the title first. So the first column of text loses only where something speaks against it."""
    if in_game and column.distinct > 0.5:
        return 12
    against = [points for points, reason in candidate.reasons if reason and points < 0]
    return 3.5 if column.distinct > 0.8 and sum(against) >= _SENTENCES else 1


def first_text(columns: Sequence[ColumnProfile]) -> ColumnProfile | None:
    """The column that a glance would take: the first of text that is no id, code or icon, and is mostly filled."""
    texts = [column for column in columns if column.kind == "text" and column.word not in words.BACKS]
    named = [column for column in texts if _NAME_ENDING.search(column.word) and not _PART.search(column.word)]
    telling = [column for column in texts if column.word not in words.IDS and not _is_reference(column)]
    return next(iter([*named, *(column for column in telling if column.filled > 0.5), *telling, *texts]), None)


def _is_headed(column: ColumnProfile) -> bool:
    return column.word in words.NAMES or column.word in words.TITLES


def _is_reference(column: ColumnProfile) -> bool:
    return bool(_REFERENCE.fullmatch(column_key(column.field.label))) or column.codes


def _weigh_header(candidate: Title, column: ColumnProfile, subject: str) -> None:
    word, tokens = column.word, set(column.tokens)
    if _is_headed(column):
        candidate.add(HEADED + (12 if word in words.NAMES else 10), "its header means the name")
        candidate.add(-4, "it is empty", when=not any(column.field.cells))
    elif word in words.LIKELY_NAMES and column.kind == "text":
        candidate.add(HEADED + 2, "its header means the card")
    elif column.kind == "text":
        naming = _NAME_ENDING.search(word) or tokens & (words.NAMES | words.TITLES) or words.NAME_ENDING.search(word)
        part = _PART.search(word) or tokens & words.CATEGORIES
        candidate.add(4.5, "its header speaks of a name", when=naming and not part)
        candidate.add(4.5, "its header is what the list is of", when=words.is_one_of(word, subject))
        candidate.add(3, "its header means a card's front", when=word in words.PROMPTS)
        candidate.add(-3, "its header means a card's answer", when=word in words.ANSWERS)
        candidate.add(-3, "its header means a kind of card", when=word in words.CATEGORIES or (naming and part))
        candidate.add(-1.6, "its header means a card's text", when=word in words.PROSE)
        candidate.add(-4, "its header means a remark", when=word in words.REMARKS)


def _weigh_cells(candidate: Title, column: ColumnProfile) -> None:
    candidate.add(-10, "it holds numbers", when=column.kind != "text")
    candidate.add(4 * column.distinct, "its words differ from card to card" if column.distinct > 0.8 else "")
    candidate.add(-1, "it repeats itself", when=column.distinct < 0.5)
    candidate.add(-6 * (1 - column.filled), "many of its cells are empty" if column.filled < 0.8 else "")
    candidate.add(_SENTENCES, "it holds sentences", when=column.prose)
    if column.kind == "text" and (column.machine_made or _is_reference(column)):
        candidate.add(-6, "it holds codes")
    elif column.slugs or (column.word in words.IDS and all(text.islower() for text in column.texts)):
        candidate.add(-2.5, "its words are written for a program")
