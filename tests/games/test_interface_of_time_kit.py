"""What The Interface of Time's kit says, and that its parts suit each other."""

import re

import pytest

import pnp
from pnp.checks.pipeline import Review
from pnp.checks.purpose import Purpose
from pnp.draw.shapes import Group, Shared
from tests.pdfs import page_texts

GAME = "interface-of-time"


def printed(tmp_path, *roles, **changes):
    kit = pnp.build(pnp.load(GAME, **changes), out=tmp_path, only=[f"role:{role}" for role in roles], strict=True)
    return {file.role: " ".join(" ".join(page_texts(file.path)).split()) for file in kit.files}


def boxes(shapes, element):
    for shape in shapes:
        if isinstance(shape, Group) and shape.source and shape.source.element == element:
            yield shape.source.box
        elif isinstance(shape, Group | Shared):
            yield from boxes(shape.children, element)


def test_the_kit_is_frank_about_the_game_and_its_maps(tmp_path):
    texts = printed(tmp_path, "rules", "guide")
    assert "The four-sheet map is enough" in texts["guide"]
    for words in ("20 minutes (an estimate)", "warband is favoured", "never the better attack", "have no rules"):
        assert words in texts["rules"]


@pytest.mark.parametrize(("variant", "armor"), [("even", 43), ("even-tabletop", 44)])
def test_an_even_game_changes_one_number_and_all_that_prints_it(tmp_path, variant, armor):
    usual, even = (pnp.load(GAME, variants=names).units for names in ([], [variant]))
    changed = {(a.name, key): b[key] for a, b in zip(usual, even, strict=True) for key in a.fields if a[key] != b[key]}
    assert changed == {("Virtue", "armor"): armor, ("Virtue", "ruled"): "save armor"}
    texts = printed(tmp_path, "rules", "reference", "stat-blocks", variants=[variant])
    assert f"assume {armor}" in texts["rules"] and "warband is favoured" not in texts["rules"]
    assert f"Vice Range 12 120 {armor - 30}+" in texts["reference"]
    assert re.search(rf"{armor} ARMOR †", texts["stat-blocks"])


def test_a_health_token_fits_every_cell_of_every_track():
    game = pnp.load(GAME)
    layout = Review(game, Purpose("home")).components.layouts[game.units]
    (token,) = game.pieces["health"]
    for card in game.units:
        cells = [box for element in ("ten-cell", "unit-cell") for box in boxes(layout.front(card).shapes, element)]
        assert len(cells) == card["health"] // 10 + 11
        assert min(min(cell.width, cell.height) for cell in cells) >= max(token.extent)


def test_a_figure_with_no_pictures_still_prints(tmp_path):
    bare = {"units[Virtue].portrait": "", "units[Virtue].scene": ""}
    texts = printed(tmp_path, "stat-blocks", "pieces", "reference", settings=bare)
    assert "Divine Light" in texts["stat-blocks"] and "Virtue" in texts["pieces"]
