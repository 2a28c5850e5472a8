"""Fixed dice for each ruling, and agreement with figures worked out exactly."""

import pytest

from pnp import load, simulate
from pnp.table import Table, load_rules, scripted

PLAIN_LAP = [3, 6, 6, 3, 5, 6, 3, 5, 6, 3, 5, 4]
"""Rolls that land on no coloured square, and end on the gate at step 55."""


def race(dice, *variants, players=1, stacked=None, answers=(), rounds=None):
    game = load("lords-of-time", variants=variants)
    rounds = rounds or -(-len(dice) // players)
    table = Table(game, players, dice=dice, stacked=stacked, max_rounds=rounds, bots=[scripted(*answers)])
    return table.run(load_rules(game).play), table.view(None), table


def test_a_coloured_square_draws_once_from_its_own_deck():
    _, steps, table = race([3, 2, 4], stacked={"earth": ["Martians", "Soldier"]})
    assert steps == (4,)  # 5 less 3 is the coloured square 2, which draws nothing; then 6 less 2.
    assert [card.name for card, _ in table._used] == ["Martians", "Soldier"]


def test_chained_falls_go_on_to_a_plain_square_or_the_start():
    assert race([3, 4], "chained", stacked={"earth": ["Soldier", "Soldier"]})[1] == (3,)
    _, steps, table = race([6], "chained", stacked={"earth": ["Onihr", "Martians"]})
    assert (steps, len(table._used)) == ((0,), 2)


def test_nobody_falls_back_past_the_start():
    assert race([2], stacked={"earth": ["Onihr"]})[1] == (0,)


def test_another_players_start_draws_from_its_world():
    _, steps, table = race([4, 5, 5], stacked={"moon": ["Sabbath"]})
    assert (steps, table._used[0][0].deck) == ((12,), "moon")


def test_the_centre_needs_an_exact_roll():
    assert race([*PLAIN_LAP, 4])[1] == (55,)
    outcome, steps, table = race([*PLAIN_LAP, 1, 3, 2])
    assert (outcome.winners, steps, table._used) == ([0], (58,), [])
    assert race([*PLAIN_LAP, 6], "short")[0].winners == [0]


def test_the_first_to_arrive_wins_at_once():
    outcome, steps, _ = race([roll for roll in [*PLAIN_LAP, 3] for _ in range(2)], players=2)
    assert (outcome.winners, steps) == ([0], (58, 55))


@pytest.mark.parametrize(("variants", "left"), [((), 27), (("with-replacement",), 28)])
def test_a_drawn_card_is_discarded_or_replaced(variants, left):
    assert min(len(pile) for pile in race([2], *variants)[2]._piles if len(pile) > 1) == left


def test_pressing_on_rolls_again_until_the_traveller_stops():
    assert race([3, 5, 1], "press-on", answers=["press on", "press on", "stop"], rounds=1)[1] == (9,)


@pytest.mark.parametrize(
    ("dice", "variants", "step"),
    [([6], (), 4), ([4, 6], (), 6), ([3, 5, 2], (), 4), ([1, 1], (), 0), ([4, 6], ("chained",), 3)],
)
def test_a_card_counts_once_for_each_roll_and_ends_the_turn(dice, variants, step):
    answers, stacked = ["press on"] * (len(dice) - 1), {"earth": ["Soldier", "Martians"]}
    assert race(dice, "press-on", *variants, answers=answers, stacked=stacked, rounds=1)[1] == (step,)


@pytest.mark.parametrize(("rival", "least"), [("random", 0.6), ("timid", 0.72), ("reckless", 0.6)])
@pytest.mark.parametrize("bot", ["sensible", "counter"])
def test_judging_when_to_press_on_beats_chance_and_either_fixed_answer(bot, rival, least):
    result = simulate(load("lords-of-time", variants=["press-on"]), players=2, bots=[rival, bot], games=600)
    assert result.wins[1].rate > least


def test_pressing_on_is_short_and_near_fair():
    result = simulate(load("lords-of-time", variants=["press-on"]), games=1000)
    assert result.rounds.mean < 15
    assert all(0.18 < win.rate < 0.33 for win in result.wins)


@pytest.mark.parametrize(
    ("variants", "turns", "sd"), [((), 29.6188, 7.281), (("short",), 25.0976, 4.84), (("chained",), 38.0959, 11.846)]
)
def test_a_lone_pawn_takes_the_exact_number_of_turns(variants, turns, sd):
    result = simulate(load("lords-of-time", variants=["with-replacement", *variants]), players=1, games=2500)
    assert result.rounds.mean == pytest.approx(turns, abs=3.5 * sd / 50)


def test_seats_win_with_the_exact_chances():
    result = simulate("lords-of-time", games=12_000)
    assert [win.rate for win in result.wins] == pytest.approx([0.2737, 0.2571, 0.2417, 0.2275], abs=0.013)
    assert [found.code for found in result.diagnostics][-2:] == ["favoured-seat", "no-choices"]


def test_results_follow_edited_lists(copy_game):
    folder = copy_game("lords-of-time")
    for file in folder.glob("*.csv"):
        file.write_text("name,count,fall_back\nCalm,28,0\n")
    turns = {58: 0.0}
    for step in range(57, -1, -1):
        onward = [turns[step + roll] for roll in range(1, 7) if step + roll <= 58]
        turns[step] = (6 + sum(onward)) / len(onward)
    assert simulate(folder, players=1, games=2500).rounds.mean == pytest.approx(turns[0], abs=0.4)
