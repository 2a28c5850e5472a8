"""`pnp simulate` and `pnp.simulate`."""

import json
import os
import random
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from pnp import PnpError, load, simulate
from pnp.sim.stats import Spread, paired_rates, proportion
from tests.pdfs import page_sizes, text_of


def test_json_has_the_promised_shape_and_the_right_chances(pnp, small_game):
    run = pnp("simulate", "--game", small_game(), "--players", 2, "--games", 3000, "--seed", 5, "--json")
    data = run.json
    assert run.status == 0
    assert [data[key] for key in ("format", "games", "seed", "players", "bots")] == [1, 3000, 5, 2, ["random"] * 2]
    assert (data["endings"], data["unfinished"]) == ({"rolled high": 3000}, 0)
    assert [win["who"] for win in data["wins"]] == ["Seat 1", "Seat 2"]
    assert data["wins"][0]["low"] < 2 / 3 < data["wins"][0]["high"]
    assert (data["rounds"]["median"], data["rounds"]["p95"]) == (1, 3)
    assert data["rounds"]["mean"] == pytest.approx(4 / 3, abs=0.05)
    assert "one seat is favoured: Seat 1" in run.found("favoured-seat")[0]["message"]


def test_the_summary_names_its_run_and_its_findings(pnp, small_game):
    out = pnp("simulate", "--game", small_game(), "--games", 200, "--variant", "easy").out
    for words in ("200 games, 3 players, bot random, seed 1", "With easy", "95% interval", "correlation", "favoured"):
        assert words in out


def test_a_fair_game_is_not_called_unfair(small_game):
    game = small_game("return Outcome('lot', [table.roll(3) - 1])")
    codes = {found.code for seed in range(8) for found in simulate(game, games=200, seed=seed).diagnostics}
    assert "favoured-seat" not in codes


def test_one_seed_gives_one_result_whatever_the_jobs(pnp):
    def result(*options):
        return pnp("simulate", "--game", "dr-who", "--games", 20, "--json", *options).out

    assert result("--jobs", 1) == result("--jobs", 3) == result() != result("--seed", 2)


@pytest.mark.parametrize(
    ("above", "lot"),
    [
        ("import random", "random.random()"),
        ("import math, random", "random.random()"),
        ("from math import floor; import random", "random.random()"),
        ("from statistics import NormalDist", "NormalDist().samples(1)[0]"),
        ("from .helper import random", "random()"),
        ("", "__import__('random').random()"),
    ],
)
def test_rules_repeat_however_they_reach_the_random_module(card_game, write, above, lot):
    write("c/helper.py", "from random import random\n")
    game = card_game("name / Ace", f"table.count('x', {lot})\nreturn Outcome('lot', [0])", above=above)
    random.seed(1)
    first = simulate(game, games=3).figures
    random.seed(2)
    assert simulate(game, games=3).figures == first != simulate(game, games=3, seed=2).figures


def test_spawned_workers_agree(small_game, write):
    game = small_game("import random\ntable.count('x', random.random())\nreturn Outcome('lot', [table.roll(3) - 1])")
    script = write(
        "run.py",
        "import json, multiprocessing, sys, pnp\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    print(json.dumps(pnp.simulate(sys.argv[1], games=40, jobs=2, compare='easy').to_json()))\n",
    )
    done = subprocess.run([sys.executable, script, game], capture_output=True, text=True, check=True, cwd=game.parent)
    here = simulate(game, games=40, compare="easy").to_json()
    assert all(json.loads(done.stdout)[key] == here[key] for key in ("wins", "figures", "rounds"))
    assert not list(game.rglob("__pycache__"))


def test_workers_refuse_a_game_that_differs_from_its_files(small_game):
    with pytest.raises(PnpError, match="game-changed"):
        simulate(replace(load(small_game()), params={"need": 1}), games=20, jobs=2)


def test_an_unfinished_game_gives_the_seed_that_replays_it(pnp, small_game):
    small_game()
    run = pnp("simulate", "--game", "g", "--players", 1, "--set", "need=6", "--max-rounds", 2, "--games", 50, "--json")
    assert 0 < run.json["unfinished"] == 50 - run.json["endings"]["rolled high"]
    command = run.found("unfinished")[0]["hint"].split("pnp ")[1].split()
    assert str(run.json["unfinished_seeds"][0]) in command
    assert pnp(*command, "--json").json["ending"] == "unfinished"


def test_a_run_in_which_no_game_ends(pnp, small_game):
    options = ("simulate", "--game", small_game(), "--set", "need=7", "--max-rounds", 2, "--games", 5)
    assert pnp(*options, "--json").json["rounds"]["mean"] is None
    assert "5 of 5 games (100.0%) hit the cap" in pnp(*options, "--compare", "need=8", "--report").out


def test_cards_are_counted_by_side(small_game):
    body = """
    table.name_sides("Us", "Them", "Us")
    table.track("Dodge", "Feint")
    hands = [table.pile(seat) for seat in table.seats]
    deck = table.deck("main")
    for seat in (0, 2, 1, 0, 2, 1):
        card = deck.draw(hands[seat])
        if card.name == "Ace":
            winner = seat
        if card.name != "Two":
            table.use(card, seat)
    table.use("Dodge", 1)
    table.count("hands", 3)
    return Outcome("had the ace", [winner])
    """
    result = simulate(small_game(body), games=300)
    cards = {card.name: card for card in result.cards}
    us, them = result.wins
    assert (us.who, them.who, result.figures) == ("Us", "Them", {"hands": 3})
    assert (cards["Ace"].drawn, cards["Ace"].win_rate_drawn, cards["Three"].played) == (300, 1.0, 900)
    assert (cards["Two"].drawn, cards["Two"].played, cards["Two"].win_rate_played) == (600, 0, None)
    assert (cards["Dodge"].deck, cards["Dodge"].win_rate_played) == (None, them.rate)
    idle = [found for found in result.diagnostics if found.code == "never-played"]
    assert [found.message for found in idle] == ["1 Main card was never played: Two", "1 ability was never used: Feint"]
    assert idle[0].place.line == 3


def test_a_comparison_pairs_the_seeds(pnp, small_game):
    data = pnp("simulate", "--game", small_game(), "--players", 2, "--compare", "easy", "--json").json
    base, easy = data["runs"]
    change = easy["difference"]["wins"][0]
    assert (base["wins"], easy["label"]) == (data["wins"], "easy")
    assert change["change"] == pytest.approx(easy["wins"][0]["rate"] - base["wins"][0]["rate"])
    assert 0 < change["low"] < change["change"] < change["high"] < change["low"] + 0.08
    assert change["change"] == pytest.approx(6 / 7 - 2 / 3, abs=0.06)
    assert easy["difference"]["rounds"]["high"] < 0


@pytest.mark.parametrize(
    ("sweep", "labels"),
    [
        ("need=3..5", ["need=3", "need=4", "need=5"]),
        ("need=6..1:4", ["need=6", "need=2"]),
        ("players=1..2", ["players=1", "players=2"]),
        ("main[Ace].worth=1,7", ["main[Ace].worth=1", "main[Ace].worth=7"]),
    ],
)
def test_a_sweep_plays_each_value(small_game, sweep, labels):
    runs = simulate(small_game(), games=20, sweep=sweep).runs
    assert [run.label for run in runs] == labels
    assert [run.players for run in runs] == ([1, 2] if "players" in sweep else [3] * len(labels))


def test_the_report_holds_the_figures_and_repeats_exactly(pnp, small_game, tmp_path):
    options = ("simulate", "--game", small_game(), "--games", 200, "--sweep", "need=2..5", "--paper", "letter")
    data = pnp(*options, "--json", "--report").json
    (file,) = data["files"]
    assert file["path"].replace("\\", "/").startswith("out/g/simulation")
    assert page_sizes(file["path"]) == [pytest.approx((215.9, 279.4), abs=0.1)] * file["pages"]
    text = text_of(file["path"])
    for words in ("200 games, 3 players", "need=5", f"{data['runs'][0]['wins'][0]['rate']:.1%}", "favoured"):
        assert words in text
    pnp(*options, "--report", "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == (tmp_path / file["path"]).read_bytes()
    assert pnp(*options, "--json", "--report", tmp_path).found("unwritable-output")


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_in_the_rules_shows_the_line_and_the_seed(pnp, small_game, jobs):
    game = small_game("print('noise')\nshare = 1 / (table.roll(6) - 1)\nreturn Outcome('fine')")
    run = pnp("simulate", "--game", game, "--jobs", jobs, "--json")
    (error,) = run.found("rules-error")
    assert (run.status, error["line"], error["file"][-8:]) == (1, 4, "rules.py")
    assert "ZeroDivisionError" in error["message"]
    seed = error["message"].split("seed ")[1].split(":")[0]
    assert pnp("play", "--game", game, "--watch", "--seed", seed, "--json").found("rules-error")[0]["line"] == 4


@pytest.mark.parametrize(
    ("body", "bots", "file", "line", "words"),
    [
        ("return (", None, "rules.py", 3, "SyntaxError"),
        ("raise SystemExit(0)", None, "rules.py", 3, "SystemExit"),
        ("table.deck('mian')", None, "rules.py", 3, 'did you mean "main"'),
        ("return 1", None, "rules.py", None, "must return an Outcome"),
        ("table.choose(0, 'Go', [1, 2])", "\ndef b(c): return 3\nBOTS = {'b': b}", "bots.py", 2, "not one of"),
        ("pass", "import rules", "bots.py", 1, "from .rules import"),
        ("pass", "x = 1", "bots.py", None, "BOTS"),
    ],
)
def test_faults_in_a_games_python_are_located(pnp, small_game, body, bots, file, line, words):
    (error,) = pnp("simulate", "--game", small_game(body, bots), "--json").found("rules-error")
    assert (error["file"].endswith(file), error["line"]) == (True, line)
    assert words in error["message"] + error["hint"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")
def test_an_endless_loop_is_stopped_at_its_line(pnp, small_game, monkeypatch):
    monkeypatch.setattr("pnp.sim.guard.STALL_SECONDS", 0.05)
    (error,) = pnp("simulate", "--game", small_game("while True: x = abs(1)"), "--json").found("rules-error")
    assert (error["line"], "endless" in error["message"]) == (3, True)


def test_a_worker_that_dies_is_an_error(pnp, small_game):
    run = pnp("simulate", "--game", small_game("import os; os._exit(3)"), "--jobs", 2, "--json")
    assert (run.status, len(run.found("rules-error"))) == (1, 1)


@pytest.mark.parametrize(
    "options",
    [
        "--players 4",
        "--games 0",
        "--seed -1",
        "--jobs 0",
        "--bot clever",
        "--bot random,random",
        "--sweep need",
        "--sweep need=a..b",
        "--sweep need=1..9999",
        "--deck main",
        "--draw 7",
        "--draw 2 --bot random",
        "--report --paper a99",
    ],
)
def test_wrong_usage(pnp, small_game, options):
    assert pnp("simulate", "--game", small_game(), *options.split()).status == 2


def test_a_game_with_faults_or_no_rules_is_not_played(pnp, write):
    assert pnp("simulate", "--game", "keys-of-chronos", "--variant", "as-published").status == 1
    assert pnp("simulate", "--game", "keys-of-chronos", "--compare", "nope", "--json").found("unknown-variant")
    write("rules.py", "raise AssertionError('a spreadsheet has no rules')")
    (error,) = pnp("simulate", "--game", write("cards.csv", "name\nA\nB\n"), "--json").found("no-rules")
    assert "--draw" in error["hint"]


def test_sample_hands_from_a_spreadsheet(pnp, write):
    sheet = write("cards.csv", "name,count,type,cost\nForest,4,land,\nBear,5,beast,2\nWolf,1,beast,3\n")
    data = pnp("simulate", "--game", sheet, "--draw", 3, "--json").json
    forest, _, wolf = data["cards"]
    assert (data["games"], len(data["samples"][0]), sum(card["drawn"] for card in data["cards"])) == (10_000, 3, 30_000)
    assert (forest["rate"], wolf["rate"]) == pytest.approx((5 / 6, 0.3), abs=0.015)
    assert data["kinds"]["type"][0] == forest | {"name": "land"}
    assert data["totals"]["cost"]["mean"] == pytest.approx(3.9, abs=0.05)
    run = pnp("simulate", "--game", sheet, "--draw", 10, "--games", 9, "--sweep", "cards[Wolf].cost=4..6", "--report")
    assert "+3.00 to +3.00" in run.out


def test_dealing_hands_runs_no_python(small_game):
    assert simulate(small_game("return ("), draw=6, games=3).totals["worth"].mean == 22


def test_intervals():
    assert vars(proportion(81, 263)) == pytest.approx({"value": 0.308, "low": 0.2553, "high": 0.3662}, abs=1e-4)
    assert (proportion(0, 10).low, proportion(10, 10).high) == (0, 1)
    assert (paired_rates(0, 0, 100).clear, paired_rates(20, 2, 100).clear) == (False, True)
    spread = Spread.of(range(1, 101))
    assert (spread.mean, spread.median, spread.p95) == (50.5, 50, 95)


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ('table.params["nede"]', 'did you mean "need"?'),
        ("table.params.need", 'write ["need"] in place of .need'),
        ('table.deck("main").top["Worth"]', 'did you mean "worth"?'),
        ('table.deck("main").top.worth', 'write ["worth"] in place of .worth'),
        ("table.pile().remove", 'did you mean "move"?'),
    ],
)
def test_a_slip_in_the_rules_says_what_was_meant(pnp, small_game, slip, words):
    (found,) = pnp("simulate", "--game", small_game(slip), "--json").found("rules-error")
    assert found["message"].startswith("rules.py failed while setting up the game with seed 10000000")
    assert found["message"].endswith(words)


def test_a_favoured_side_may_have_a_plural_name(small_game):
    game = small_game("table.name_sides('Goodies', 'Baddies')\nreturn Outcome('lot', [0])")
    assert "one side is favoured: Goodies," in simulate(game, players=2, games=50).diagnostics[0].message


def test_a_sweep_shows_no_change_at_the_games_own_value(pnp, small_game):
    lines = pnp("simulate", "--game", small_game(), "--players", 2, "--games", 60, "--sweep", "need=4,6").out.split(
        "\n"
    )
    assert [line.split()[0] for line in lines if " none " in line] == ["need=4"] * 3


def test_the_summary_is_one_screen_unless_asked(pnp):
    options = ("simulate", "--game", "dr-who", "--games", 30, "--jobs", 1)
    short, full = pnp(*options).out, pnp(*options, "--full").out
    assert len(short.splitlines()) <= 36 < 120 < len(full.splitlines())
    assert ("--full adds the cards" in short, "won if drawn" in short, "won if drawn" in full) == (True, False, True)
    assert all(title in short for title in ("Wins", "Why games ended", "Rounds in a game", "What stands out"))


def test_a_sweep_of_a_cards_field_shows_that_card(pnp, small_game):
    game = small_game("card = table.deck('main').draw(table.pile(0))\nreturn Outcome('x', [0] * (card['worth'] > 5))")
    options = ("simulate", "--game", game, "--players", 1, "--games", 200, "--sweep", "main[Ace].worth=1,9")
    weak, strong = (run["card"] for run in pnp(*options, "--json").json["runs"])
    assert (weak["name"], weak["win_rate_drawn"], strong["win_rate_drawn"]) == ("Ace", 0, 1)
    assert strong["low"] < 1 < strong["high"]
    assert "\nAce\n" in pnp(*options).out


@pytest.mark.parametrize(("options", "flagged"), [("'ab'", False), ("['a', 'quit']", True), ("'a'", False)])
def test_only_a_game_that_can_be_lost_can_hardly_be_lost(small_game, options, flagged):
    body = f"return Outcome('over', [0] * (table.choose(0, 'Go', {options}) != 'quit'))"
    game = small_game(body, "BOTS = {'first': lambda choice: choice.options[0]}")
    assert ("one-sided" in {found.code for found in simulate(game, players=1, games=100).diagnostics}) == flagged


@pytest.mark.parametrize(("cap", "need", "flagged"), [(99, 4, True), (99, 60, False), (1, 1, False)])
def test_games_that_end_in_the_first_round(small_game, cap, need, flagged):
    game = small_game(f"for _ in table.rounds({cap}):\n    if table.roll({need}) == 1: break\nreturn Outcome('over')")
    notes = [found.severity for found in simulate(game, games=200).diagnostics if found.code == "first-round"]
    assert notes == ["note"] * flagged


def test_results_say_what_the_rules_leave_out(pnp, card_game):
    game = card_game("name / Ace", "return Outcome('lot', [table.roll(2) - 1])", more='unsimulated = ["bluffing"]')
    options = ("simulate", "--game", game, "--games", 20)
    out = pnp(*options, "--report", "r.pdf").out
    assert "Not simulated: bluffing." in out
    assert "Not simulated: bluffing." in text_of("r.pdf")
    assert "A seat could still lead by up to" in " ".join(out.split())
    assert pnp(*options, "--json").json["unsimulated"] == ["bluffing"]


@pytest.mark.skipif(sys.platform == "win32", reason="it relies on inherited pipes")
def test_workers_end_with_their_parent(small_game):
    game = small_game("import time\nprint('playing', flush=True)\ntime.sleep(20)\nreturn Outcome('slept')")
    command = [sys.executable, "-m", "pnp", "simulate", "--game", game, "--jobs", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as parent:
        assert b"playing" in parent.stderr.readline()
        parent.kill()
        try:
            parent.communicate(timeout=15)  # The pipe closes only when the last worker has gone.
        except subprocess.TimeoutExpired:
            os.killpg(parent.pid, signal.SIGKILL)
            raise
