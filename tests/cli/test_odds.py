"""`pnp odds`."""

import pytest

CARDS = "Name,Qty,Type,Cost\nBolt,3,spell,1\nStorm,1,spell,4\nWall,2,unit,2.5\nField,4,land,\n"


def test_a_comparison_of_dice_as_json(pnp):
    run = pnp("odds", "--roll", "2d6 >= 7", "--json")
    distribution = {"0": "5/12", "1": "7/12"}
    assert run.json == {"format": 1, "distribution": distribution, "mean": "7/12", "tail": "0", "diagnostics": []}


def test_the_table_has_fractions_percentages_bars_and_at_least(pnp):
    lines = pnp("odds", "--roll", "2d6").out.splitlines()
    assert lines[1].split() == ["total", "chance", "at", "least"]
    assert lines[7].split() == ["7", "1/6", "16.67%", "7/12", "58.33%", "█" * 30]
    assert lines[-1] == "Mean: 7"


def test_an_endless_roll_says_what_it_leaves_out(pnp):
    out = pnp("odds", "--roll", "d6!").out
    assert "Mean: 21/5 = 4.2000" in out
    assert "was cut off" in out
    assert len(out.splitlines()) < 40


def test_a_roll_may_name_a_parameter(pnp):
    assert pnp("odds", "--game", "keys-of-chronos", "--roll", "d12 <= base_energy", "--json").json["mean"] == "1/12"


@pytest.mark.parametrize(
    ("question", "distribution"),
    [
        (["--draw", 2, "--where", "type == 'spell' and cost < 2"], {"0": "7/15", "1": "7/15", "2": "1/15"}),
        (["--draw", 1, "--sum", "Cost"], {"0": "2/5", "1": "3/10", "2.5": "1/5", "4": "1/10"}),
        (["--draw", 2, "--distinct", "type"], {"1": "13/45", "2": "32/45"}),
    ],
)
def test_a_bare_list_needs_no_deck(pnp, write, question, distribution):
    assert pnp("odds", "--game", write("cards.csv", CARDS), *question, "--json").json["distribution"] == distribution


def test_a_condition_that_no_card_meets_gets_a_note(pnp, write):
    run = pnp("odds", "--game", write("cards.csv", CARDS), "--draw", 2, "--where", "type == 'Spell'", "--json")
    assert (run.status, run.json["distribution"], len(run.found("no-match"))) == (0, {"0": "1"}, 1)


def test_six_different_keys(pnp):
    run = pnp("odds", "--game", "keys-of-chronos", "--deck", "mission", "--draw", 6, "--distinct", "name")
    assert run.out.splitlines()[-2].split()[:3] == ["6", "1024/33649", "3.04%"]


@pytest.mark.parametrize(
    ("arguments", "code", "hint"),
    [
        (["--roll", "2d"], "bad-dice", "2d6+1"),
        (["--roll", "900d900"], "limit", "fewer"),
        (["--game", "keys-of-chronos", "--deck", "iten", "--draw", 1, "--sum", "energy"], "unknown-deck", '"item"'),
        (["--game", "keys-of-chronos", "--deck", "item", "--draw", 1, "--where", "enrgy"], "unknown-name", '"energy"'),
    ],
)
def test_a_bad_question_is_an_error(pnp, arguments, code, hint):
    run = pnp("odds", *arguments, "--json")
    assert run.status == 1
    assert hint in run.found(code)[0]["hint"]


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--roll", "d6", "--draw", 2],
        ["--game", "dr-who", "--deck", "marauder", "--draw", 2],
        ["--game", "dr-who", "--draw", 2, "--sum", "power"],
        ["--game", "dr-who", "--deck", "marauder", "--draw", 2, "--sum", "power", "--distinct", "type"],
    ],
)
def test_wrong_usage(pnp, arguments):
    assert pnp("odds", *arguments).status == 2
