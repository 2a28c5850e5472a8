"""The functions for the smaller commands give what the commands give."""

from fractions import Fraction

import pytest
from PIL import Image

import pnp as api

LIST = "name,count,cost\nAnt,3,1\nBee,1,2\n"


def test_chances_are_those_of_pnp_odds(pnp, write):
    cards = write("c.csv", LIST)
    assert api.chances(cards, draw=2, where="cost == 2").distribution == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert api.chances(roll="2d6").mean == 7
    printed = pnp("odds", "--game", cards, "--draw", "1..2", "--sum", "cost", "--json").json
    assert api.chances(cards, draw="1..2", sum="cost").to_json() == {"draws": printed["draws"]}
    with pytest.raises(ValueError, match="what to count"):
        api.chances(cards, draw=2)


def test_a_new_game_exports_with_a_bleed_in_any_unit(pnp, write):
    made = api.new("g", write("c.csv", LIST))
    assert made.folder / "game.toml" in made.written
    kit = api.export(made.folder, to="png", bleed="0.125in", dpi=40, jobs=1)
    with Image.open(kit.files[0].path) as image:
        assert image.size == (110, 150)
    assert pnp("export", "--game", "g", "--to", "svg", "--bleed", "0.125in").status == 0
    with pytest.raises(api.PnpError, match="source"):
        api.pull("g")


@pytest.mark.parametrize("wrong", [{"to": "gif"}, {"to": "svg", "dpi": 90}, {"to": "png", "bleed": float("nan")}])
def test_a_wrong_option_of_an_export_is_a_value_error(wrong):
    with pytest.raises(ValueError, match="--"):
        api.export("no-such-game", **wrong)


def test_calibrate_writes_its_sheet(tmp_path):
    (file,) = api.calibrate(out=tmp_path, paper="letter").files
    assert (file.path.is_file(), file.pages) == (True, 2)
    with pytest.raises(ValueError, match="--flip"):
        api.calibrate(out=tmp_path, flip="top")
