"""Covers and title blocks from templates."""

import pytest

from tests.pdfs import characters, colour_at, page_texts

GAME = '[boards.map]\nkind = "square"\ncolumns = 2\nrows = 2\nprint = false\n[documents.rulebook]\n'
RULES = {"rulebook.md": "# The **Fen**\n\n*Drain it*\n\nZebras first."}
BANNER = """format = 1
background = "#ff0000"
[[element]]
type = "text"
top = 8
left = 8
text = "{{ title }} / {{ subtitle }} / {{ edition }}"
"""
OWN = RULES | {"templates/banner.toml": BANNER}


def top_of_text(pdf):
    return next(char[2] for char in characters(pdf) if char[0] == "Z")


def test_a_cover_takes_the_title_and_a_back_cover_ends_the_book(build):
    built = build(GAME + 'cover = "cover"\nback_cover = "banner"\nvars.edition = "Second"', files=OWN)
    cover, text, back = page_texts(built.file("rules"))
    assert built.faults == []
    assert "The Fen" in cover and "Drain it" in cover
    assert "Zebras" in text and "Drain it" not in text
    assert "The Fen / Drain it / Second" in back
    assert colour_at(built.file("rules"), 1, 1, page=2) == (255, 0, 0)


@pytest.mark.parametrize(
    ("keys", "shape", "height"), [("title_height = 60", "", 60), ("", 'designed_for = "182x26mm"\n', 26), ("", "", 40)]
)
def test_the_text_starts_under_a_title_block_of_any_height(build, keys, shape, height):
    files = RULES | {"templates/banner.toml": shape + BANNER}
    pdf = build(GAME + f'title_block = "banner"\nvars.edition = 2\n{keys}', files=files).file("rules")
    assert colour_at(pdf, 190, 12 + height - 1) == (255, 0, 0)
    assert colour_at(pdf, 190, 12 + height + 1) == colour_at(pdf, 12, 20) == (255, 255, 255)
    assert top_of_text(pdf) == pytest.approx(12 + height + 6, abs=1.5)


def test_a_document_may_have_no_title_block(build):
    assert top_of_text(build(GAME + "title_block = false", files=RULES).file("rules")) < 15


def test_a_card_template_that_shares_the_bundled_name_is_not_taken_for_it(build):
    pdf = build(GAME, files=RULES | {"templates/title-block.toml": BANNER}).file("rules")
    assert colour_at(pdf, 18, 45) == pytest.approx((16, 26, 51), abs=2)


def test_faults_point_at_their_keys(build):
    assert build(GAME + 'cover = "lost"', files=RULES).faults == [("error", "unknown-template", 9)]
    assert build(GAME + "vars.atr = 1", files=RULES).faults == [("warning", "unused-name", 8)]
    assert ("error", "overflow", 9) in build(GAME + "title_height = 200", files=RULES).faults
