"""Declared tuck boxes."""

import re

import pytest

import pnp as api
from tests.pdfs import page_texts, render, text_of
from tests.sheets.test_cutters import svg_lines
from tests.sheets.test_shapes import lit, where

DECKS = '[decks.land]\n[decks.sea]\nfile = "land.csv"\ncard_size = "tarot"\n[decks.air]\nfile = "land.csv"\n'


def inside(path):
    return [float(side) for side in re.search(r"([\d.]+) × ([\d.]+) × ([\d.]+) mm", text_of(path)).groups()]


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ('holds = ["land", "sea"]\ncard_thickness = 1', (71.35, 122.15, 11.5)),
        ('holds = ["land", "air"]\nsleeves = true', (68, 93.4, 10 * 0.95 + 1.5)),
        ('holds = ["land"]\nsleeves = "91x66mm"', (67.5, 92.5, 8)),
    ],
)
def test_one_box_holds_its_decks(built, keys, size):
    path = built(f"{DECKS}[boxes.b]\n{keys}", only=["role:box"], card_thickness=0.7)["box.pdf"]
    assert len(page_texts(path)) == 1
    assert inside(path) == pytest.approx(size, abs=0.06)


def test_without_declared_boxes_each_deck_gets_one(built):
    assert len(page_texts(built(DECKS, only=["role:box"])["box.pdf"])) == 3


def test_templates_fill_their_panels(built, write):
    write("game/templates/spine.toml", 'extends = "box-side"\n[vars]\nnames = "{{ panel }}: {{ holds }}, {{ motto }}"')
    keys = (
        'holds = ["land", "air"]\nback = "red"\ntop = "blue"\nsides = "spine"\nvars = { motto = "Ho" }\ntitle = "Both"'
    )
    path = built(f"{DECKS}[boxes.b]\n{keys}", only=["role:box"])["box.pdf"]
    assert sorted(re.findall(r"(\w+): 10 cards, Ho", text_of(path))) == ["bottom", "left", "right"]
    assert "BOTH" in text_of(path)
    picture = render(path, 0, 127)
    assert lit(where(picture, 0)) / 25 == pytest.approx(65 * 90.4, rel=0.04)
    assert lit(where(picture, 2)) / 25 > 65 * 8 * 0.9


def test_a_box_too_deep_for_the_paper_prints_in_halves_that_join(built):
    files = built(f'{DECKS}[boxes.b]\nholds = ["land", "air"]\ncard_thickness = 5', box=True, cutter="svg")
    assert ["part 1 of 2" in text for text in page_texts(files["box.pdf"])] == [True, False]
    for number in (1, 2):
        (outline,) = svg_lines(files[f"cut-box-{number}.svg"], "#ff0000")
        left = min(x for x, _ in outline)
        upright = [a[0] - left for a, b in svg_lines(files[f"cut-box-{number}.svg"], "#0000ff") if a[0] == b[0]]
        assert upright == pytest.approx([51.5, 51.5 + 65], abs=0.01)
        assert max(x for x, _ in outline) - left == pytest.approx(51.5 + 65 + 12, abs=0.01)


def test_a_small_box_leaves_words_off_in_silence(game, tmp_path):
    tables = f'summary = "{"Many words. " * 40}"\n[decks.land]\ncard_size = "20x20"\ntemplate = "red"\n'
    kit = api.build(game(tables + '[boxes.b]\nholds = ["land"]'), out=tmp_path / "out", only=["role:box"])
    assert kit.diagnostics == () and "Many words" not in text_of(kit.files[0].path)


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ('holds = ["lnad"]', "unknown-name"),
        ("holds = []", "bad-value"),
        ('holds = ["land", "land"]', "bad-value"),
        ('front = "gone"\nholds = ["land"]', "unknown-template"),
        ('sleeves = "mini"\nholds = ["land"]', "bad-value"),
        ('card_thickness = 50\nholds = ["land"]', "limit"),
    ],
)
def test_faults_are_found_at_their_line(found, keys, code):
    assert found(f"[decks.land]\n[boxes.b]\n{keys}") == [("error", code, 5)]


def test_a_designers_text_is_checked(found, write):
    write("game/templates/edge.toml", '[[element]]\ntype = "text"\ntext = "On the fold"')
    assert found('[decks.land]\n[boxes.b]\nholds = ["land"]\nfront = "edge"') == [("warning", "unsafe-text", 1)]
