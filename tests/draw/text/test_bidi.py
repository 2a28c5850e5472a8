import unicodedata

import bidi
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pnp.draw.text.bidi import levels_of, visual_order

VISIBLE = "abאבاب12٣٤+-%$,.:! ()[]\u05b8\ufffc"
CONTROLS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
MIRRORED = str.maketrans("()[]", ")(][")


def shown(text):
    return "".join(char for char in text if char not in CONTROLS)


def agrees(text, rtl):
    """python-bidi keeps a mark after its letter (L3) and mirrors brackets (L4), which pnp leaves to the shaper."""
    clusters, levels = [], []
    for char, level in zip(text, levels_of(text, rtl), strict=True):
        if unicodedata.combining(char) and levels[-1:] == [level]:
            clusters[-1] += char
        else:
            clusters.append(char.translate(MIRRORED) if level % 2 else char)
            levels.append(level)
    ours = "".join(clusters[at] for at in visual_order(levels))
    return shown(ours) == shown(bidi.get_display(text, base_dir="LR"[rtl]))


@settings(max_examples=400)
@given(st.text(VISIBLE, max_size=14), st.booleans())
@example("אב (ab) 12% [ב]a", True)
def test_the_order_is_that_of_another_implementation(text, rtl):
    assert agrees(text.strip() + "!", rtl)


@settings(max_examples=300)
@given(st.text("aאا1!" + CONTROLS, max_size=12), st.booleans())
def test_embeddings_overrides_and_isolates_too(text, rtl):
    assert agrees(text + "!", rtl)


def test_nesting_past_the_deepest_level_is_harmless():
    assert max(levels_of("\u202b\u2066" * 200 + "a(" * 200, True)) <= 126
