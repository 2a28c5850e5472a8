"""`pnp balance` and `pnp.balance`: the search, what it says of trust, and its options."""

import signal
import time
from functools import partial
from pathlib import Path

import pytest

from pnp import balance, load, simulate
from pnp.sim.balance.knobs import read_knobs, variant_text
from tests.pdfs import text_of

CARDS = "name,count,cost,luck / Ash,3,1,0 / Birch,3,2,0 / Cedar,3,3,0 / Dragon,3,2,35 / Elm,3,4,0"
NUMBERS = "[parameters]\nlead = 20\nnudge = 0\nspare = 5\nlength = 4\nfair = false"
# Seat 1 wins 50 + lead − nudge ÷ 2 games in 100.
TILTED = """
p = table.params
for _ in table.rounds(p["length"]):
    pass
return Outcome("over", [int(table.roll(100) > (50 if p["fair"] else 50 + p["lead"] - p["nudge"] / 2))])
"""
SHOP = """
card = table.choose(0, "Buy", [*table.game.decks["main"], "Forfeit"])
return Outcome("over", [0] * (card != "Forfeit" and table.roll(100) <= 40 + card["luck"]))
"""
pytestmark = pytest.mark.usefixtures("unhurried")

QUICK = {"minutes": 0.1, "games": 2000}


@pytest.fixture
def tilted(card_game):
    return card_game(CARDS, TILTED, more=NUMBERS)


def codes(result):
    return {found.code: found for found in result.diagnostics}


def test_it_changes_one_number_as_little_as_will_do(pnp, tilted, write):
    before = {file: file.read_bytes() for file in tilted.iterdir()}
    options = [word for key in ("spare=0..9", "nudge=0..20", "lead=-10..30:5") for word in ("--adjust", key)]
    data = pnp("balance", "--game", tilted, *options, "--jobs", 1, "--minutes", 0.1, "--games", 2000, "--json").json
    assert [data[key] for key in ("targets", "changes", "met", "confirmed")] == [["even"], ["lead=0"], True, True]
    assert [data[key]["wins"][0]["rate"] for key in ("before", "after")] == pytest.approx([0.7, 0.5], abs=0.03)
    assert {file: file.read_bytes() for file in tilted.iterdir()} == before
    write("c/game.toml", (tilted / "game.toml").read_text() + data["variant"])
    changed = load(tilted, variants=["balanced"])
    assert changed.params["lead"] == 0
    assert simulate(changed, games=2000).wins[0].rate != data["after"]["wins"][0]["rate"]  # The seeds are fresh.


def test_it_changes_two_numbers_where_one_is_not_enough(tilted):
    result = balance(tilted, adjust=["spare=0..9", "nudge=0..20:4", "lead=8..30:4"], target="even", **QUICK)
    numbers = dict(change.split("=") for change in result.changes)
    assert (set(numbers), result.met) == ({"lead", "nudge"}, True)
    assert abs(int(numbers["lead"]) - int(numbers["nudge"]) / 2) <= 2


@pytest.mark.parametrize(
    ("adjust", "target", "changes"),
    [
        (["lead=0..40:5"], ["wins=0.6"], ["lead=10"]),
        (["lead=0..40:5"], ["wins[Seat 2]=15%"], ["lead=35"]),
        (["length=1..30", "lead=0..9"], ["rounds=12"], ["length=12"]),
        (["fair=true,false", "length=1..9"], ["even", "rounds=6"], ["fair=true", "length=6"]),
        (["lead=0..40"], ["wins=0.7"], []),
    ],
)
def test_each_kind_of_target(tilted, adjust, target, changes):
    result = balance(tilted, adjust=adjust, target=target, **QUICK)
    assert (list(result.changes), result.met, "out-of-reach" in codes(result)) == (changes, True, False)


def test_a_target_out_of_reach_is_said_to_be(tilted):
    result = balance(tilted, adjust="lead=10..30:5", target="even", **QUICK)
    assert (result.changes, result.met) == (("lead=10",), False)
    assert "out of reach within these ranges; the nearest is lead=10" in codes(result)["out-of-reach"].message
    assert balance(tilted, adjust="spare=1..9", **QUICK).changes == ()


def test_versions_that_break_the_game_are_passed_over(card_game):
    game = card_game(CARDS, "assert table.params['lead'] > -3" + TILTED, more=NUMBERS)
    assert balance(game, adjust="lead=-40..30:5", **QUICK).changes == ("lead=0",)


def test_the_terminal_and_the_report_show_the_card_and_its_cure(pnp, card_game):
    game = card_game(CARDS, SHOP, players=1, more='unsimulated = ["haggling", "the <b>thief</b>"]')
    options = ("--bot", "random", "--jobs", 1, "--minutes", 0.1, "--games", 2500, "--report")
    run = pnp("balance", "--game", game, "--adjust", "main[*].luck=0..35:35", *options)
    (report,) = Path("out").glob("c/balance*/c-report.pdf")
    for text in (" ".join(run.out.split()), " ".join(text_of(report).split())):
        assert text.index("Dragon") < text.index("Ash")
        for words in ("Dragon is too strong", "could be hidden", "Not simulated: haggling; the <b>thief</b>."):
            assert words in text
        assert 'set."main[Dragon].luck" = 0' in text
    assert "Strength against cost" in text_of(report)


def test_with_no_bot_the_learner_plays_and_is_retrained(card_game):
    game, stages = card_game(CARDS, SHOP, players=1), []
    progress = lambda stage, *_: stages.append(stage.partition(":")[0])  # noqa: E731
    result = balance(game, adjust="main[Dragon].luck=5..35:15", target="wins=0.6", minutes=0.1, progress=progress)
    assert (result.bots, result.cards[0].name, result.changes) == (("learner",), "Dragon", ("main[Dragon].luck=20",))
    assert "Training the learner" in stages[stages.index("Searching") :]
    found = codes(result)
    assert (found["strong-card"].place.line, found["strong-card"].severity) == (5, "warning")
    assert '"Forfeit" (at "Buy")' in found["rarely-taken"].message
    (skill,) = result.skill
    assert (skill.rate, skill.random) == pytest.approx((0.75, 0.39), abs=0.08)
    assert found["skill"].message.startswith("skill matters")


def test_each_competent_bot_repeats_the_figures(card_game):
    bots = "BOTS = {'fair': lambda c: c.options[3 * (c.random.random() < 0.6)], 'silly': lambda c: 'Forfeit'}"
    result = balance(card_game(CARDS, SHOP, players=1, bots=bots), minutes=0.2, games=1500)
    assert [figures.bot for figures in result.by_bot] == ["fair", "learner"]
    assert {skill.bot: skill.competent for skill in result.skill} == {"fair": True, "silly": False, "learner": True}
    assert result.cards[0].by_bot == pytest.approx({"fair": 0.35, "learner": 0.35}, abs=0.12)
    assert "with learner" in codes(result)["bots-disagree"].message


def test_a_clean_result_says_what_could_be_hidden(card_game):
    game = card_game(CARDS.replace("35", "0"), "table.deck('main').draw(table.pile(0))" + TILTED, more=NUMBERS)
    few, many = (balance(load(game, settings={"lead": 0}), games=games, seed=2) for games in (200, 3200))
    assert not [found for found in many.diagnostics if found.severity == "warning"]
    assert all(0 < many.hidden_edge[key] < few.hidden_edge[key] / 2 for key in ("cards", "sides"))


@pytest.mark.parametrize(("weight", "decided"), [(100, True), (1, False)])
def test_a_game_that_round_one_decides(card_game, weight, decided):
    body = f"""
    lead = 0
    for number in table.rounds(6):
        lead += table.uniform(-1, 1) * ({weight} if number == 1 else 1)
    return Outcome("over", [int(lead > 0)])
    """
    assert ("first-round" in codes(balance(card_game(CARDS, body), games=50, minutes=0.5))) == decided


def test_one_seed_gives_one_result_whatever_the_jobs(card_game):
    game = card_game(CARDS, SHOP, players=1)
    first, second, other = (
        balance(game, bots="random", games=600, jobs=jobs, seed=seed).to_json()
        for jobs, seed in ((1, 1), (3, 1), (1, 2))
    )
    assert first == second != other


def test_ctrl_c_gives_the_best_so_far(tilted, request):
    # A shell makes its background jobs deaf to Ctrl+C.
    request.addfinalizer(
        partial(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
    )

    def interrupt(stage, *_):
        if stage.startswith("Searching: lead=") and stage != "Searching: lead=-20" and not pressed:
            pressed.append(signal.raise_signal(signal.SIGINT))

    pressed = []
    result = balance(tilted, adjust="lead=-20..20", games=500, progress=interrupt)
    assert (result.interrupted, result.adjustment.confirmed, len(result.changes)) == (True, False, 1)
    assert "Ctrl+C" in codes(result)["cut-short"].message
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_the_clock_cuts_a_run_short(tilted, monkeypatch):
    ticks = iter(range(10**9))
    monkeypatch.setattr("pnp.sim.balance.bench._MARGIN", 1)
    monkeypatch.setattr(time, "monotonic", lambda: next(ticks))
    result = balance(tilted, games=1_000_000, minutes=0.5)
    assert (0 < result.games < 100, "cut-short" in codes(result)) == (True, True)


def test_a_sweep_measures_each_version(pnp, card_game):
    options = ("--bot", "random", "--jobs", 1, "--games", 1500, "--sweep", "main[Dragon].luck=0,35")
    run = pnp("balance", "--game", card_game(CARDS, SHOP, players=1), *options, "--json")
    assert [[card["name"] for card in one["cards"] if card["outlier"]] for one in run.json["runs"]] == [[], ["Dragon"]]
    assert run.found("strong-card")[0]["message"].startswith("with main[Dragon].luck=35, Dragon")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--adjust lead", "KEY=A..B"),
        ("--adjust laed=1..3", 'did you mean "lead"'),
        ("--adjust lead=0.5..2", "whole number"),
        ("--adjust lead=0..99999", "limit"),
        ("--adjust main[Dragn].cost=1..3", 'did you mean "Dragon"'),
        ("--adjust main[*].cots=1..3", 'did you mean "cost"'),
        ("--adjust mian[*].cost=1..3", 'did you mean "main"'),
        ("--adjust lead=1..3 --target wins=60", "wins=0.6"),
        ("--adjust lead=1..3 --target fun", "rounds=12"),
        ("--adjust lead=1..3 --target wins[Bob]=0.5", "Seat 1"),
        ("--adjust lead=1..3 --sweep lead=1..2", "leave out"),
        ("--target even", "--adjust"),
        ("--cost price", "no list"),
        ("--minutes 0", "more than 0"),
        ("--minutes nan", "more than 0"),
        ("--games 0", "limit"),
        ("--jobs 0", "1 or more"),
        ("--bot clever", "learner"),
    ],
)
def test_wrong_usage(pnp, tilted, options, words):
    run = pnp("balance", "--game", tilted, "--minutes", 0.02, *options.split())
    assert (run.status, words in " ".join(run.err.split())) == (2, True)


def test_a_pasted_variant_keeps_any_cards_name(card_game, write):
    game = card_game('name,cost / "Say ""x=1"" [é]\\",1', TILTED, more="[variants.balanced]")
    (knob,) = read_knobs(load(game), ["main[*].cost=2..3"])
    text = variant_text(load(game), [f"{knob.key}=3"], 'A "cure".')
    write("c/game.toml", (game / "game.toml").read_text() + text)
    assert load(game, variants=["balanced-2"]).decks["main"].cards[0]["cost"] == 3
