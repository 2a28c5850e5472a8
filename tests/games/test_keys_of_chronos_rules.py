"""Fixed dice for each ruling, and agreement with figures worked out exactly."""

import pytest

from pnp import load, simulate
from pnp.table import Table, load_rules, scripted

WIN, LOSE = [1, 12], [12, 1]
MISSIONS = ["Key 1", "Key 1", "Key 2", "Key 3", "Key 4", "Key 5"] + ["Key 6"] * 4 + ["Key 5"] * 2


def hunt(answers, spaces, *variants, dice=(), players=2, settings=None):
    """`spaces` gives the monster and key along the top row. Every item there is worth 3."""
    game = load("keys-of-chronos", variants=variants, settings=settings)
    items = [card.name for card in game.decks["item"] if card["energy"] == 3]
    monsters, keys = zip(*spaces, strict=True)
    stacked = {"mission": MISSIONS, "monster": monsters, "key": keys, "item": items[: len(spaces)]}
    table = Table(game, players, bots=[scripted(*answers)], dice=dice, stacked=stacked)
    state = load_rules(game).module("rules").Hunt(table)
    return state, state.doctors[0]


def site(state, column):
    return state.sites[state.table.game.boards["table"].grid[column, 0]]


def test_doctors_start_in_the_corners_of_a_hidden_table():
    state, _ = hunt([], [("Silver", "Key 1")], players=4)
    view = state.see(1)
    assert [doctor.space.cell for doctor in view.doctors] == [(0, 0), (7, 4), (7, 0), (0, 4)]
    assert set(view.sites.values()) == {(False, None, False, None, (), None)}
    assert (sorted(view.needs), state.see(None).needs) == (sorted(MISSIONS[6:]), None)


def test_a_move_is_two_kings_steps_and_a_turn_two_actions():
    state, doctor = hunt(["Move", "3,3", "Move", "5,4"], [("Blank", "Blank")])
    assert {space.cell for space in state.moves[doctor.space]} == {(x, y) for x in range(3) for y in range(3)} - {
        (0, 0)
    }
    state.turn(doctor)
    assert doctor.space.cell == (4, 3)


def test_a_clear_space_gives_its_item_and_a_needed_key():
    state, doctor = hunt(["Search", "Pass"], [("Blank", "Key 1")])
    state.turn(doctor)
    assert (doctor.energy, str(doctor.keys)) == (4, "Key 1")
    assert state.see(0).needs.count("Key 1") == 1


def test_an_unneeded_key_waits_for_a_search_by_someone_who_needs_it():
    state, doctor = hunt(["Search", "Pass", "Search", "Pass"], [("Blank", "Key 6")])
    state.turn(doctor)
    assert (site(state, 0).keys, state.actions(doctor)) == (("Key 6",), ["Move", "Pass"])
    rival = state.doctors[1]
    rival.space = doctor.space
    state.turn(rival)
    assert (str(rival.keys), rival.energy, site(state, 0).keys) == ("Key 6", 1, ())


def test_take_all_keys_takes_an_unneeded_key():
    state, doctor = hunt(["Search", "Pass"], [("Blank", "Key 6")], "take-all-keys")
    state.turn(doctor)
    assert (str(doctor.keys), len(doctor.needs)) == ("Key 6", 6)


def test_a_monster_hides_its_cards_and_can_be_left_alone():
    state, doctor = hunt(["Search", "Move", "2,1"], [("Silver", "Key 1")])
    state.turn(doctor)
    assert (site(state, 0).monster.name, site(state, 0).opened, site(state, 0).keys) == ("Silver", False, ())


def test_a_fight_repeats_until_only_one_side_hits():
    state, doctor = hunt(["Search", "Fight"], [("Silver", "Key 1")], dice=[1, 6, 2, 7, 1, 7])
    state.turn(doctor)
    assert (state.table._fixed, site(state, 0).monster, doctor.energy, str(doctor.keys)) == ([], None, 4, "Key 1")


@pytest.mark.parametrize(("under", "kept", "lying"), [("Key 2", "Key 2", 2), ("Blank", "nothing", 2)])
def test_a_stun_drops_keys_and_costs_two_turns(under, kept, lying):
    answers = ["Search", "Move", "2,1", "Search", "Move", "3,1", "Search", "Pass", "Fight", "Fight", "Pass"]
    state, doctor = hunt(answers, [("Blank", "Key 1"), ("Blank", "Key 2"), ("Silver", under)], dice=LOSE + WIN)
    for _ in range(4):
        state.turn(doctor)
    assert (str(doctor.keys), doctor.energy, doctor.stunned) == (kept, 7, 2)
    assert (site(state, 2).monster.name, len(site(state, 2).keys), bool(site(state, 2).item)) == ("Silver", lying, True)
    assert len(doctor.needs) == 6 - len(doctor.keys)
    for _ in range(2):
        state.turn(doctor)
    assert site(state, 2).monster
    state.turn(doctor)
    assert (sorted(key.name for key in doctor.keys), doctor.energy) == (["Key 1", "Key 2"], 10)


def test_the_dealt_key_is_told_from_dropped_ones_and_the_victor_takes_only_what_is_needed():
    answers = ["Search", "Move", "2,1", "Search", "Fight", "Fight", "Pass"]
    state, doctor = hunt(answers, [("Blank", "Key 1"), ("Silver", "Key 6")], dice=LOSE + WIN)
    state.turn(doctor)
    state.turn(doctor)
    assert "2,1 Key 6 (dealt), Key 1" in state.table.drawing(0)
    rival = state.doctors[1]
    rival.space = doctor.space
    state.turn(rival)
    assert (str(rival.keys), site(state, 1).keys, site(state, 1).dealt) == ("Key 6", ("Key 1",), None)


def test_against_the_clock_an_item_buys_one_action_a_turn():
    answers = ["Search", "Move", "2,1", "(+3)", "Search"]
    state, doctor = hunt(answers, [("Blank", "Key 1"), ("Blank", "Key 2")], "solo", players=1)
    state.turn(doctor)
    assert (str(doctor.keys), len(doctor.items), doctor.energy) == ("Key 1, Key 2", 1, 4)


def test_against_the_clock_a_lost_fight_stuns_and_missed_turns_count():
    game = load("keys-of-chronos", variants=["solo"], settings={"clock_turns": 3})
    table = Table(game, bots=[scripted("Search", "Fight")], dice=LOSE, stacked={"monster": ["Silver"]})
    assert (table.run(load_rules(game).play)[:2], table.round) == (("the Clock ran out", ()), 3)


@pytest.mark.parametrize("bot", ["sensible", "patient", "hasty"])
def test_solo_is_a_contest_that_lasts(bot):
    result = simulate(load("keys-of-chronos", variants=["solo"]), bots=bot, games=300, jobs=1).to_json()
    assert 0.4 < result["wins"][0]["rate"] < 0.7
    assert result["rounds"]["mean"] > 21


def test_a_forced_fight_is_part_of_the_search():
    state, doctor = hunt(["Search", "Move", "2,2"], [("Silver", "Key 1")], "forced-fights", dice=WIN)
    state.turn(doctor)
    assert (str(doctor.keys), doctor.space.cell) == ("Key 1", (1, 1))


def test_a_lone_doctor_who_loses_a_fight_loses_the_game():
    state, doctor = hunt(["Search", "Fight"], [("Silver", "Key 1")], dice=LOSE, players=1)
    assert state.turn(doctor)[:2] == ("the lone Doctor lost a fight", ())


def test_the_last_key_wins_at_once():
    state, doctor = hunt(["Search"], [("Blank", "Key 1")], settings={"hand_size": 1})
    assert state.turn(doctor).winners == [0]


def test_forced_fights_alone_are_won_with_the_exact_chance():
    game = load("keys-of-chronos", variants=["forced-fights"])
    assert simulate(game, players=1, games=2000).wins[0].rate == pytest.approx(0.15815, abs=0.025)


def test_a_patient_lone_doctor_always_wins():
    assert simulate("keys-of-chronos", players=1, games=100).wins[0].rate == 1


def test_results_follow_edited_lists(copy_game):
    """Where any item makes a Doctor unbeatable, only the first space counts: 13 are clear, and 27 an even fight."""
    folder = copy_game("keys-of-chronos")
    (folder / "item.csv").write_text("name,count,energy\nCannon,40,11\n")
    (folder / "monster.csv").write_text("name,count,energy\nMouse,27,1\nBlank,13,\n")
    result = simulate(load(folder, variants=["forced-fights"]), players=1, games=500)
    assert result.wins[0].rate == pytest.approx((13 + 27 / 2) / 40, abs=0.06)


def test_taking_every_key_deadlocks_the_game():
    usual, greedy = simulate("keys-of-chronos", games=60, compare="take-all-keys").runs
    assert (usual.deadlocks, usual.unfinished, greedy.unfinished) == (0, 0, 0)
    assert greedy.deadlocks > 30
    assert "deadlock" in [found.code for found in greedy.diagnostics]
