"""Between a document's text and the studio's type."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec import structs

from pnp.components.documents.flow import Slice
from pnp.components.documents.parts import Words
from pnp.diagnostics import Place, Report
from pnp.draw.studio import Studio
from pnp.draw.text.markup import Span, parse
from pnp.draw.text.style import Style
from pnp.model.wording import printed
from pnp.units import POINT

_SAMPLE = 5000


def cell_words(studio: Studio, text: str, place: Place) -> Words:
    """Text from the game's data, with the markup of a cell."""
    text = printed(text)
    spans, _, unknown = parse(text, studio.icons)
    for name in unknown[:3]:
        message = f":{name}: names no icon, so it prints as typed"
        studio.report.warning("unknown-icon", message, place, studio.icons.hint(name))
    return Words(spans if text else (), place)


def prose_words(studio: Studio, text: str, place: Place) -> Words:
    """Sentences from game.toml or a caption, whose apostrophes should match those of the text round them."""
    return cell_words(studio, re.sub(r"(?<=[^\W\d])'", "’", printed(text)), place)


def tied(spans: Sequence[Span]) -> tuple[Span, ...]:
    """An icon stays on the line of the word that follows it."""
    return tuple(
        span._replace(text="\u00a0" + span.text[1:]) if before.icon and span.text.startswith(" ") else span
        for before, span in pairwise((Span(""), *spans))
    )


def well_ended(words: Words) -> Words:
    """A paragraph whose last line cannot be one short word."""
    *spans, last = words.spans
    return words._replace(spans=(*spans, last._replace(text=re.sub(r" (?=\S{1,7}$)", "\u00a0", last.text))))


def author_words(studio: Studio, text: str, place: Place) -> Words:
    """Text that Markdown has already read, so that only its icons are markup."""
    stretches = (cell_words(studio, stretch, place) for stretch in re.split(r"([*<])", text))
    return Words(tuple(span for stretch in stretches for span in stretch.spans), place)


def lines_of(studio: Studio, words: Words, width: float, style: Style) -> list[Slice]:
    """A slice for each line. The first two stay together, and so do the last two."""
    block = studio.block(words.spans, width, style, words.place)
    last, height = len(block.lines) - 1, block.line_height
    return [
        Slice(
            height,
            partial(structs.replace(block, lines=[line]).shapes, 0, 0),
            keep=at < last and at in (0, last - 1),
        )
        for at, line in enumerate(block.lines)
    ]


def widths_of(studio: Studio, words: Words, style: Style) -> tuple[float, float]:
    """The width of the longest word, and of the longest line where none is wrapped."""
    block = studio.reporting_to(Report()).block(words.spans, 1e6, style)
    longest = max((word.width for line, _ in block.lines for word in line), default=0.0)
    return longest * style.size * POINT, block.width


def reads_leftwards(text: str) -> bool:
    """Whether most of a document's letters run from right to left."""
    kinds = Counter(map(unicodedata.bidirectional, text[:_SAMPLE]))
    return kinds["R"] + kinds["AL"] > kinds["L"]
