"""Fixed dice for each special card and ruling."""

from itertools import product

import pytest

from pnp import load, simulate
from pnp.table import Table, load_rules, scripted

GAME = load("dr-who")
HARD = load("dr-who", variants=["hard"])
RULES = load_rules(GAME)
aid, missions, phases = (RULES.module(name) for name in ("aid", "missions", "rules"))
WIN, LOSE = [9, 1], [1, 10]
STOP = "No more"


def setting(hands, foes, answers=(), dice=(), game=GAME):
    """A table with these hands dealt and these cards in play. Past the script, everyone takes the first option."""
    stacked = {"time-lord": [name for hand in hands for name in hand], "marauder": foes}
    bot = scripted(*answers, then=lambda choice: choice.options[0])
    state = RULES.module("state").State(Table(game, len(hands), bots=[bot], dice=dice, stacked=stacked))
    for lord, hand in zip(state.lords, hands, strict=True):
        state.deck.deal(len(hand), lord.hand)
    while len(state.marauders) > game.decks["marauder"].size - len(foes):
        state.reveal_marauder()
    return state


def after_missions(*arguments, **options):
    state = setting(*arguments, **options)
    missions.mission_phase(state)
    assert state.table._fixed == []
    return state


def in_play(state):
    return {plot.marauder.name: plot.tokens for plot in state.plots.values()}


def lives(state):
    return [lord.lives for lord in state.lords]


def test_twists_add_their_power_and_go_to_the_victor():
    foes = ["Misjump", "Nova Bomb", "Zygons"]
    assert [plot.power for plot in setting([[]], foes).plots.values()] == [7]
    assert len(after_missions([[]], foes, ["Mission"], WIN).lords[0].victories) == 3


@pytest.mark.parametrize(("dice", "left", "life"), [([6, 1], 0, 9), ([5, 1], 1, 9), ([4, 1], 1, 8)])
def test_a_mission_is_won_tied_or_lost(dice, left, life):
    state = after_missions([["U.N.I.T."]], ["Davros"], ["Mission", "U.N.I.T."], dice)
    assert (len(state.plots), lives(state), str(state.discards)) == (left, [life], "U.N.I.T.")


def test_every_roll_gives_the_exact_chances():
    """At a margin of 0: 460 wins, 90 ties and 450 losses in 1,000. The extra die follows only a 10, and only once."""
    swings = []
    state = setting([[]], [])
    for first, extra, against in product(range(1, 11), repeat=3):
        state.table._fixed = [against, extra, first] if first == 10 else [against, first]
        state.table._plain_dice = False
        swings.append(missions.power_rolls(state, state.lords))
    assert (sum(swing > 0 for swing in swings), swings.count(0)) == (460, 90)
    assert RULES.module("reckoning").margin_wanted(10, 0, 0.85) == 5  # 85% exactly.


def test_one_victory_segment_a_round_and_only_for_a_mission():
    state = after_missions([[]], ["Zygons", "Vardans", "Warlords"], ["Zygons", "Vardans", "Warlords"], WIN + WIN)
    assert in_play(state) == {"Warlords": 0}
    state.lords[0].earned = 1
    assert {action.kind for action in missions.actions(state, state.lords[0])} == {"done", "mission"}


def test_a_victory_segment_keeps_until_the_phase_ends():
    answers = ["Zygons", "Done", "Done", "Vardans"]
    state = after_missions([[], []], ["Zygons", "Vardans"], answers, [9, 1, *WIN, *WIN])
    assert (in_play(state), [len(lord.victories) for lord in state.lords]) == ({}, [2, 0])


def test_a_player_who_passed_can_still_join_a_later_mission():
    state = after_missions([[], []], ["Daleks"], ["Done", "Joint", "Yes"], [9, 1, 9, 9, 1, 8, 2])
    assert in_play(state) == {}


def test_a_segment_can_draw_three_cards():
    assert len(after_missions([[]], ["Zygons"], ["Draw"]).lords[0].hand) == 3


@pytest.mark.parametrize("name", ["K-9 Unit", "Leela", "Gallifreyan Companion", "Human Companion", "Alien Companion"])
def test_a_companion_joins_every_mission_of_the_phase(name):
    state = after_missions([[name]], ["Zygons", "Vardans"], ["Zygons", name, "Vardans"], [1, 2, 1, 2])
    assert (in_play(state), str(state.discards), len(state.lords[0].companions)) == ({}, name, 0)


def test_a_power_card_serves_one_mission():
    state = after_missions([["U.N.I.T."]], ["Zygons", "Vardans"], ["Zygons", "U.N.I.T.", "Vardans"], [1, 2, 1, 2])
    assert (in_play(state), lives(state)) == ({"Vardans": 0}, [8])


@pytest.mark.parametrize(("foe", "dice"), [("Entropy", [5, 5]), ("Daleks", [9, 1])])
def test_charged_vacuum_is_ten_against_entropy_and_otherwise_two(foe, dice):
    state = after_missions([["Charged Vacuum Emboitements"]], [foe], ["Mission", "Charged"], dice)
    assert (in_play(state), lives(state)) == ({foe: 0}, [9])


@pytest.mark.parametrize(("die", "left", "life"), [(10, 0, 9), (7, 1, 9), (6, 1, 7)])
def test_violating_the_law_adds_a_die_and_risks_a_life(die, left, life):
    state = after_missions([["Violate the 1st Law of Time"]], ["Davros"], ["Mission", "Violate"], [5, 5, die])
    assert (len(state.plots), lives(state)) == (left, [life])


@pytest.mark.parametrize("name", ["Elixir of Karn", "Cell Regeneration Vault"])
def test_a_life_card_can_pass_nine_lives(name):
    assert lives(after_missions([[name]], ["Zygons"], [name])) == [10]


@pytest.mark.parametrize("name", ["Hyperspace Travel", "Temporal Vortex", "Transmat System"])
def test_a_segment_card_gives_a_full_segment(name):
    assert len(after_missions([[name]], ["Zygons"], ["Draw", name, "Draw"]).lords[0].hand) == 6


def test_a_played_card_cannot_be_drawn_again_in_its_round():
    state = setting([["Temporal Vortex"]], ["Zygons"], ["Temporal Vortex", "Draw", "Draw"])
    state.deck.move_all(state.uncovered)
    missions.mission_phase(state)
    assert (len(state.lords[0].hand), str(state.discards)) == (0, "Temporal Vortex")


def test_fast_regeneration_follows_only_a_lost_mission():
    hands = [["Fast Regeneration"]]
    state = after_missions(hands, ["Zygons"], ["Mission", "Fast", "Mission"], LOSE + WIN)
    assert (in_play(state), lives(state)) == ({}, [8])
    tied = after_missions(hands, ["Zygons"], ["Mission", "Fast"], [2, 1])
    assert (str(tied.lords[0].hand), tied.effects(tied.lords[0])) == ("Fast Regeneration", [])


@pytest.mark.parametrize(
    ("answers", "plots", "returned"),
    [
        (["Fluidity of Time"], {"Davros": 1, "Zygons": 1}, 0),
        (["Timestream", "Zygons"], {"Davros": 2, "Zygons": 0}, 0),
        (["Alternate Time Line", "Davros"], {"Zygons": 2}, 2),
    ],
)
def test_delay_cards_can_wait_for_the_last_call(answers, plots, returned):
    state = setting([answers[:1]], ["Misjump", "Davros", "Zygons"], ["Done", *answers])
    for _ in range(2):
        phases.plot_phase(state)
    missions.mission_phase(state)
    assert (in_play(state), len(state.marauders)) == (plots, 42 + returned)


def test_a_joint_mission_adds_dice_and_cards_and_rolls_for_the_prize():
    dice = [
        9,
        1,
        1,
        10,
        3,
        4,
        4,
        2,
        7,
    ]  # Order; leader, helper (whose 10 earns nothing), Marauder; the prize, tied once.
    state = after_missions([[], ["U.N.I.T."]], ["Daleks", "Zygons"], ["Joint", "Yes", "U.N.I.T.", "Mission"], dice)
    assert (in_play(state), [len(lord.victories) for lord in state.lords]) == ({"Zygons": 0}, [0, 1])


def test_a_lost_joint_mission_costs_everyone_but_only_the_violator_twice():
    hands, answers = [[], ["Violate the 1st Law of Time"], []], ["Joint", "Yes", "No", "Violate", "Draw"]
    state = after_missions(hands, ["Daleks"], answers, [9, 5, 1, 1, 1, 10, 1])
    assert (lives(state), len(state.lords[2].hand)) == ([8, 7, 9], 3)


def test_cards_after_the_roll_see_the_dice():
    state = setting([["Megara"]], ["Davros"], dice=[2, 3], game=load("dr-who", variants=["cards-after-roll"]))
    seen = []
    state.table._bots = [lambda choice: seen.append(choice.about.margin) or choice.options[-1]]
    missions.mission(state, state.lords, state.plots[0])
    assert (seen, in_play(state)) == ([-8], {})


def test_the_aid_phase_draws_swaps_and_keeps_the_hand_limit():
    state = setting([["Leela", "Megara"]], [], ["Swap", "Leela", "Megara"])
    aid.aid_phase(state)
    assert (len(state.lords[0].hand), str(state.discards)) == (4, "Leela, Megara")
    for _ in range(2):
        aid.aid_phase(state)
    assert (len(state.lords[0].hand), len(state.discards)) == (9, 3)


@pytest.mark.parametrize(
    ("answers", "hands"),
    [
        (["Leela", STOP, "Yes", "Terminus", "Yes"], ["Megara, Terminus", "Leela"]),
        (["Leela", "Megara", "Yes", STOP], ["nothing", "Terminus, Leela, Megara"]),
        (["Leela", STOP, "No"], ["Leela, Megara", "Terminus"]),
        (["Leela", STOP, "Yes", "Terminus", "No"], ["Leela, Megara", "Terminus"]),
    ],
)
def test_a_trade_needs_both_to_agree(answers, hands):
    game = load("dr-who", settings={"aid_draw": 0})
    state = setting([["Leela", "Megara"], ["Terminus"]], [], ["Trade", *answers], game=game)
    aid.aid_phase(state)
    assert [str(lord.hand) for lord in state.lords] == hands
    assert state.see(None).hand is None


def test_the_dead_lose_their_hand_and_bring_no_marauder():
    state = setting([["Elixir of Karn"], []], ["Daleks"], ["Mission"], [9, 1, *LOSE])
    state.lords[0].lives = 1
    missions.mission_phase(state)
    phases.marauder_phase(state)
    assert (lives(state), str(state.discards), len(state.plots)) == ([0, 9], "Elixir of Karn", 2)


def test_twists_that_cannot_be_covered_do_not_stop_a_win():
    state = setting([[]], [])
    for card in state.marauders:
        if card["type"] == "marauder":
            state.marauders.move(card, state.uncovered)
    assert state.won
    state.reveal_marauder()
    assert (in_play(state), len(state.marauders)) == ({}, 0)


def test_the_ranking_counts_lives_and_cards_and_shares_ties():
    state = after_missions([[], [], []], ["Misjump", "Zygons"], ["Mission"], [9, 5, 1, *WIN])
    state.lords[0].lives, state.lords[1].lives = 0, 2
    outcome = phases.ranking(state)
    assert (list(outcome.winners), outcome.scores, outcome.places) == ([0, 1, 2], [2, 2, 9], [2, 2, 1])


def test_an_idle_table_loses_at_the_end_of_round_four():
    table = Table(GAME, 2, bots=[lambda choice: choice.options[0]])
    assert (table.run(RULES.play).reason, table.round) == ("a plot unravelled time", 4)


def test_results_follow_edited_lists():
    harder = load("dr-who", settings={"marauder[*].power": 30})
    assert simulate(harder, games=10).wins[0].rate == 0 < simulate(GAME, games=10).wins[0].low


def test_a_segment_that_was_passed_is_lost_by_the_last_call():
    state, offered = setting([["Elixir of Karn"]], ["Zygons"]), []
    state.table._bots = [lambda choice: offered.append({action.kind for action in choice.options}) or choice.options[0]]
    missions.mission_phase(state)
    assert offered == [{"done", "draw", "mission", "play"}, {"done", "play"}]


def test_a_segment_from_a_card_cannot_join_a_mission():
    state = setting([[], ["Transmat System"]], ["Daleks"])
    state.lords[0].ordinary = 1
    state.play_effect(state.lords[1], state.lords[1].hand[0])
    assert "joint" not in {action.kind for action in missions.actions(state, state.lords[0])}


def test_everyone_may_see_every_hand():
    state = setting([["Leela"], ["Megara"]], [])
    assert [card.name for card in state.see(0).lords[1].hand] == ["Megara"]


@pytest.mark.parametrize(("players", "power"), [(1, 9), (2, 12), (3, 15), (4, 19)])
def test_hard_marauders_gain_power_by_the_number_of_players(players, power):
    assert setting([[]] * players, ["Misjump", "Davros"], game=HARD).plots[0].power == power


def test_hard_allows_two_cards_each_and_a_companion_in_play_comes_free():
    hand = ["Leela", "U.N.I.T.", "Terminus", "Gravitron", "Megara"]
    answers = ["Zygons", *hand[:2], "Daleks", *hand[2:]]
    state = after_missions([hand], ["Zygons", "Daleks"], answers, [*WIN, 5, 7], game=HARD)
    assert (in_play(state), str(state.lords[0].hand)) == ({}, "Megara")


def test_careful_bots_win_the_hard_game_half_to_three_quarters_of_the_time_and_only_together():
    """So few games bound each table loosely, and the three together more closely. docs/findings.md has the figures."""
    results = [simulate(HARD, players=players, games=40) for players in (2, 3, 4)]
    assert 0.5 <= sum(result.wins[0].rate for result in results) / 3 <= 0.75
    for result in results:
        assert result.wins[0].low < 0.75 and result.wins[0].high > 0.5
        assert min(result.figures["joint missions"], result.figures["cards traded"]) > 5
    assert simulate(HARD, players=3, games=20, bots="loner").wins[0].high < 0.5
