"""What a column's header and cells are like. Every guess about a column or a sheet starts from these facts."""

import re
from collections import Counter
from functools import cached_property
from typing import Literal

from pnp.loading.lists import words
from pnp.loading.lists.grid import UNSAVED
from pnp.loading.lists.table import Field
from pnp.loading.lists.values import parse_count

Kind = Literal["pictures", "text", "numbers", "nothing"]

SAMPLE = 200
_PICTURE = re.compile(r"\.(png|jpe?g|webp|svg|gif|bmp|tiff?|avif)$", re.IGNORECASE)
_CODE = re.compile(r"[A-Za-z]{1,4}[-_]?\d+|https?://\S+")
_MACHINE_MADE = re.compile(
    r"#?(?=.*\d)[0-9a-fA-F-]{6,}|#[0-9a-fA-F]{3,8}|(?=.*\d)[A-Z\d]+([-_./][A-Z\d]+)*|(\{\w{1,3}\})+|\d+ ?[a-zA-Z]{1,2}"
)
_SLUG = re.compile(r"[a-z\d]+([-_.][a-z\d]+)+|[a-z]+([A-Z][a-z]+)+|[A-Z\d]+(_[A-Z\d]+)+")
_YES_OR_NO = frozenset({"true", "false", "yes", "no", "x", "y", "n", "✓", "✔"})


class ColumnProfile:
    """Facts about the cells come from the first rows, which is enough and keeps a long list quick."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.word, self.tokens = words.folded(field.label), words.tokens(field.label)
        self.cells = field.cells[:SAMPLE]
        self.texts = [cell for cell in self.cells if cell]

    @cached_property
    def kind(self) -> Kind:
        """What most of its cells are. The result of a broken formula counts as a number."""
        kinds = Counter(map(_kind, self.texts))
        return kinds.most_common(1)[0][0] if kinds else "nothing"

    @property
    def filled(self) -> float:
        """The share of cells with something in them."""
        return len(self.texts) / max(1, len(self.cells))

    @cached_property
    def distinct(self) -> float:
        """From 0 where all the texts are the same to 1 where all differ."""
        return (len(set(self.texts)) - 1) / (len(self.texts) - 1) if len(self.texts) > 1 else len(self.texts)

    @cached_property
    def codes(self) -> bool:
        """Whether it holds addresses or codes such as A-017."""
        return all(map(_CODE.fullmatch, self.texts))

    @cached_property
    def machine_made(self) -> bool:
        """Whether it holds what nobody would read aloud: codes, hashes, hex colours, mana costs or TRUE."""
        odd = (len(t) < 80 and (_MACHINE_MADE.fullmatch(t) or t.lower() in _YES_OR_NO) for t in self.texts)
        return self.codes or 5 * sum(map(bool, odd)) >= 4 * len(self.texts)

    @cached_property
    def slugs(self) -> bool:
        """Whether its words are joined as in fire_bolt."""
        return 3 * sum(len(text) < 80 and bool(_SLUG.fullmatch(text)) for text in self.texts) > len(self.texts)

    @cached_property
    def prose(self) -> bool:
        """Whether most of it is sentences."""
        return 2 * sum(map(is_sentence, self.texts)) > len(self.texts)

    @cached_property
    def holds_counts(self) -> bool:
        """Whether most of its different cells could be numbers of copies."""
        texts = set(self.field.cells) - {""}
        return 2 * sum(parse_count(text) is not None for text in texts) > len(texts)


def is_sentence(text: str) -> bool:
    return len(text) > 40 or (text[-1] in ".?!" and " " in text) or text[-1] in "。！？"


def _kind(cell: str) -> Kind:
    if _PICTURE.search(cell[-6:]):
        return "pictures"
    broken = cell == UNSAVED or (cell[0] == "#" and cell[-1] in "!?") or cell == "#N/A"
    return "text" if not broken and any(map(str.isalpha, cell)) else "numbers"
