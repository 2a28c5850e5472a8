from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnp
from pnp.diagnostics import NOWHERE, Report
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Text
from pnp.draw.studio import Studio
from pnp.draw.text.style import Style
from pnp.units import POINT


@cache
def shared_studio():
    return Studio(pnp.load("keys-of-chronos"), Report())


def lines_of(shapes):
    rows = {}
    for shape in shapes:
        if isinstance(shape, Text):
            rows[shape.y] = rows.get(shape.y, "") + shape.text
    return list(rows.values())


def right_edge(run):
    trailing = (len(run.text) - len(run.text.rstrip())) * run.font.advance(" ")
    return run.x + (run.ems - trailing) * run.size * POINT


PIECES = [
    "a",
    "word",
    "**bold**",
    "<i>it</i>",
    "W" * 30,
    "well-known",
    "żółć",
    "—",
    ",",
    " ",
    " ",
    "  ",
    "\n",
    "\u00a0",
]


@given(
    st.lists(st.sampled_from(PIECES), max_size=40),
    st.floats(6, 80),
    st.sampled_from(["left", "centre", "right"]),
    st.sampled_from([8, 13]),
)
def test_no_letter_is_lost_and_no_line_is_too_wide(pieces, width, align, size):
    text = "".join(pieces)
    shapes = shared_studio().block(text, width, Style(size, align=align)).shapes(0, 0)
    wanted = "".join(text.replace("<i>", "").replace("</i>", "").replace("*", "").split())
    printed = "".join("".join(lines_of(shapes)).replace("*", "").split())
    assert (printed.replace("-", ""), printed.count("-") >= wanted.count("-")) == (wanted.replace("-", ""), True)
    assert all(run.x >= -0.01 and right_edge(run) <= width + 0.3 for run in shapes if run.text.strip())


def test_a_soft_hyphen_shows_only_where_the_line_breaks():
    studio = shared_studio()
    assert lines_of(studio.block("Donau\u00addampfer", 60, Style()).shapes(0, 0)) == ["Donaudampfer"]
    assert lines_of(studio.block("Donau\u00addampfer", 14, Style()).shapes(0, 0)) == ["Donau-", "dampfer"]


def test_titles_are_kerned():
    studio = shared_studio()
    assert studio.width("AVATAR", Style(20)) / 20 < 0.98 * studio.width("AVATAR", Style(8)) / 8


@pytest.mark.parametrize("align", ["left", "centre", "right"])
def test_an_icon_has_a_gap_of_its_own(align):
    before, icon, after = shared_studio().block("é—:sword:b", 50, Style(align=align)).shapes(0, 0)
    assert isinstance(icon, Group)
    assert right_edge(before) == pytest.approx(icon.x)
    assert after.x == pytest.approx(icon.x + 1.1 * 9 * POINT)


def test_text_shrinks_for_height_and_for_a_long_word():
    studio = shared_studio().reporting_to(Report())
    for text, wanted in (("one\ntwo\nthree\nfour", 4), ("Incomprehensibilities", 1)):
        fitted = studio.fitted([(text, Style(14))], Box(0, 0, 30, 12), NOWHERE, 6, "top")
        assert len(lines_of(fitted.shapes)) == wanted
        assert all(6 < run.size < 14 and run.y <= 12 and right_edge(run) <= 30 for run in fitted.shapes)
    assert not list(studio.report)
