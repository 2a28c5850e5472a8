"""The short cut for ASCII text sets it as the general path does."""

import string

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pnp.diagnostics import NOWHERE
from pnp.draw.text.block import set_block
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Style
from pnp.draw.text.words import Lettering, PlainWords

LETTERS = sorted(set(string.ascii_letters + string.digits + string.punctuation) - set("-/"))
WORDS = st.lists(st.text(LETTERS, min_size=1, max_size=14), min_size=1, max_size=25)


@given(WORDS, st.floats(5, 60), st.sampled_from(["left", "centre", "right"]))
def test_plain_words_give_the_same_runs(studio, words, width, align):
    style = Style(9, align=align)
    lettering = Lettering(studio.fonts, style, Span(""), NOWHERE)
    plain, general = (lettering.words(" ".join(words) + end) for end in ("", "\n"))
    assert (type(plain), type(general)) == (PlainWords, list)
    quick, slow = (set_block(each, width, style, studio.icons).shapes(0, 0) for each in (plain, general))
    assert [replace(run, x=0) for run in quick] == [replace(run, x=0) for run in slow]
    assert [run.x for run in quick] == pytest.approx([run.x for run in slow])
