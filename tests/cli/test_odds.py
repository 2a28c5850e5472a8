"""`pnp odds`."""

from fractions import Fraction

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


@pytest.fixture
def builder(pnp, write):
    write("g/game.toml", "format = 1\n[decks.starter]\n[decks.market]\n")
    write("g/starter.csv", "name,count,coins,might\nScout,8,1,\nViper,2,,1\n")
    write("g/market.csv", "name,count,type,coins\nTrader,3,ship,2\nRelic,0,base,9\n")
    return lambda *options: pnp("odds", "--game", "g", "--deck", "starter", *options)


def test_a_need_in_a_deck_with_cards_bought(builder):
    """Of the 792 hands, 288 hold a Viper and five coins or more."""
    run = builder("--add", "market[Trader]=2", "--draw", 5, "--need", "sum(coins) >= 5 and sum(might) >= 1", "--json")
    assert run.json["distribution"] == {"0": "7/11", "1": "4/11"}


def test_a_range_of_draws_and_a_column_that_only_the_added_cards_have(builder):
    options = ("--add", "Trader", "--add", "Scout=-1", "--draw", "5..10", "--need", "count(type == 'ship') >= 1")
    draws = builder(*options, "--json").json["draws"]
    assert [(one["draw"], one["distribution"]["1"]) for one in draws] == [
        (n, str(Fraction(n, 10))) for n in range(5, 11)
    ]
    assert builder(*options).out.splitlines()[2].split()[:3] == ["5", "1/2", "50.00%"]


def test_a_sum_of_an_expression_counts_an_empty_cell_as_nothing(builder):
    assert builder("--add", "market[Relic]", "--draw", 11, "--sum", "coins + 2 * might", "--json").json["mean"] == "21"
    assert builder("--draw", "1..2", "--sum", "might").out.splitlines()[3].split() == ["2", "0.40", "37.78%", "2.22%"]


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--draw 5 --need coins>1", 1, "needs sum(…) or count(…)"),
        ("--draw 5 --need sum(coins", 1, "is missing"),
        ("--draw 5 --need sum(coins)", 1, "true or false"),
        ("--draw 5 --need sum(coin)>1", 1, 'did you mean "coins"'),
        ("--draw 5 --need sum(name)>1", 1, "cannot add up"),
        ("--draw 5 --need count(name=='scout')>0", 0, "no card of the starter deck matches"),
        ("--draw 5 --sum coins+mite", 1, 'did you mean "might"'),
        ("--draw 5..11 --sum coins", 1, "cannot draw 11"),
        ("--draw 5 --sum coins --add market[Tradr]=1", 1, 'did you mean "Trader"'),
        ("--draw 5 --sum coins --add Viper=-3", 1, "cannot take out 3"),
        ("--draw 5 --sum coins --add Viper=99999", 1, "limit"),
        ("--draw 5 --sum coins --add Viper=x", 2, "cannot read"),
        ("--draw 9..5 --sum coins", 2, "rising range"),
        ("--draw 0..999999999999 --sum coins", 2, "limit"),
        ("--draw 5 --sum coins --need sum(coins)>1", 2, "only one of"),
    ],
)
def test_slips_in_a_deck_builders_question(builder, options, status, words):
    run = builder(*options.split())
    assert (run.status, words in run.err) == (status, True)


@pytest.mark.parametrize(("roll", "total"), [("d1!o", "2"), ("3d1!okh2", "4"), ("count(3d1!o >= 2)", "3")])
def test_a_one_sided_die_explodes_once(pnp, roll, total):
    assert pnp("odds", "--roll", roll, "--json").json["distribution"] == {total: "1"}
