"""The short cut for ASCII text sets it as the general path does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.diagnostics import NOWHERE, Report
from pnp.draw.text.block import set_block
from pnp.draw.text.style import Style
from pnp.draw.text.words import PlainWords

WORDS = st.lists(st.text("abcWM1.,'()", min_size=1, max_size=14), min_size=1, max_size=25)


@given(WORDS, st.sampled_from([" ", "  "]), st.floats(5, 60), st.sampled_from(["left", "centre", "right"]))
def test_plain_words_give_the_same_runs(studio, words, space, width, align):
    style = Style(9, align=align)
    plain = studio._typesetter.words(space.join(words), style, NOWHERE, Report())
    assert type(plain) is PlainWords
    quick, general = (set_block(each, width, style, studio.icons).shapes(0, 0) for each in (plain, list(plain)))
    assert [run[1:] for run in quick] == [run[1:] for run in general]
    assert [run.x for run in quick] == pytest.approx([run.x for run in general])
