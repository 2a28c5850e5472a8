"""The Interface of Time's rules, with fixed dice, and its bots."""

from random import Random

import pytest

import pnp
from pnp.table import Table, load_rules, random_bot, scripted

GAME = "interface-of-time"
BOTS = ("sensible", "wary", "bold")


class Fight:
    """Some of the figures, on chosen squares. One script answers for both players."""

    def __init__(self, places, *answers, dice=(), then=None, **changes):
        game = pnp.load(GAME, **changes)
        rules = load_rules(game)
        self.rules, module = rules.module("rules"), rules.module("battle")
        self.table = Table(game, dice=dice, bots=[scripted(*answers, then=then)])
        self.battle = module.Battle(game)
        cards = {card["short"]: card for card in game.units}
        self.figures = {name: module.Figure(cards[name], self.battle.grid[at]) for name, at in places.items()}
        self.battle.figures = list(self.figures.values())

    def turn(self, name):
        self.rules.take_turn(self.table, self.battle, self.figures[name])
        return {figure.name: figure.health for figure in self.battle.figures}


def play(seed, bots, **changes):
    game = pnp.load(GAME, **changes)
    rules = load_rules(game)
    return [Table(game, seed=s, bots=[rules.bots[name] for name in bots]).run(rules.play) for s in seed]


@pytest.mark.parametrize(("roll", "health"), [(9, 136), (10, 16)])
def test_an_attack_hits_when_it_equals_the_armor_and_vice_allows_no_save(roll, health):
    fight = Fight({"Vice": "1,1", "Virtue": "13,13"}, "stay", "Virtue", dice=[roll, 20])
    assert fight.turn("Vice")["Virtue"] == health


def test_nothing_beyond_range_can_be_attacked():
    assert Fight({"Vice": "1,1", "Virtue": "14,1"}, "stay", dice=[20]).turn("Vice")["Virtue"] == 136


@pytest.mark.parametrize(("save", "damage"), [(13, 75), (14, 37)])
def test_a_save_halves_dragon_fire_rounding_down(save, damage):
    fight = Fight({"Dragon": "1,1", "Virtue": "5,5"}, "stay", "Virtue", dice=[10, save])
    assert fight.turn("Dragon")["Virtue"] == 136 - damage


def test_redgar_always_saves_and_the_dragon_never():
    assert Fight({"Dragon": "1,1", "Redgar": "5,5"}, "stay", "Redgar", dice=[20, 1]).turn("Dragon")["Redgar"] == 111
    assert Fight({"Dragon": "1,1", "Virtue": "5,5"}, "stay", "Dragon", dice=[20, 20]).turn("Virtue")["Dragon"] == 28


def test_no_saves_lets_every_hit_through():
    fight = Fight({"Dragon": "1,1", "Redgar": "5,5"}, "stay", "Redgar", dice=[20, 20], variants=["no-saves"])
    assert fight.turn("Dragon")["Redgar"] == 73


def test_melee_allows_no_save():
    fight = Fight({"Dragon": "1,1", "Redgar": "2,2"}, "stay", "Redgar, melee", dice=[20, 20])
    assert fight.turn("Dragon")["Redgar"] == 118


def test_redgar_charges_and_splits_three_attacks():
    places = {"Redgar": "1,1", "Ladek": "8,1", "Dragon": "8,2"}
    fight = Fight(places, "into contact with Ladek", "Ladek", "Ladek", "Dragon", dice=[7, 7, 15, 20])
    assert fight.turn("Redgar") == {"Redgar": 148, "Dragon": 113}


def test_kris_keeps_to_one_kind_of_attack():
    offered = []

    def second(choice):
        offered.extend(choice.labels)
        return choice.options[0]

    fight = Fight({"Kris": "1,1", "Andromedan": "2,1"}, "stay", "Andromedan, melee", dice=[12, 12], then=second)
    assert fight.turn("Kris")["Andromedan"] == 33
    assert offered == ["Andromedan, melee: 12+ to deal 15 of 48 Health", "no attack"]


def test_health_of_exactly_0_is_defeat():
    fight = Fight(
        {"Kris": "1,1", "Ladek": "5,1"}, "stay", "Ladek", dice=[7], settings={"units[Ladek Marine Robot].health": 60}
    )
    assert "Ladek" not in fight.turn("Kris")


@pytest.mark.parametrize(("point_blank", "kinds"), [(True, {"melee", "ranged"}), (False, {"melee"})])
def test_shooting_in_contact_follows_its_parameter(point_blank, kinds):
    fight = Fight({"Kris": "1,1", "Ladek": "2,2", "Vice": "6,6"}, settings={"point_blank": point_blank})
    kris = fight.figures["Kris"]
    assert {attack.weapon.kind for attack in fight.battle.attacks(kris, kris.weapons)} == kinds


def test_a_player_may_pick_any_square_in_reach():
    fight = Fight({"Kris": "10,10", "Vice": "30,30"}, "pick a square", "column 4", "row 16")
    fight.turn("Kris")
    assert fight.figures["Kris"].square is fight.battle.grid["4,16"]


def test_reach_and_range_agree_with_the_board():
    battle, chance = Fight({}).battle, Random(1)
    grid, areas = battle.grid, battle.areas
    for steps in (0, 1, 6, 12):
        start, *taken = chance.sample(grid.spaces, 400)
        assert set(areas.squares(areas.reach(start, steps, areas.of(taken)))) == set(grid.reach(start, steps, taken))
        assert set(areas.squares(areas.within(start, steps))) == {s for s in grid if grid.span(start, s) <= steps}


def test_initiative_rerolls_ties_and_the_larger_band_finishes_alone():
    order = []

    def stand(choice):
        if "move" in choice.question:
            order.append(choice.about.name)
        return choice.options[0]

    places = {"Kris": "1,1", "Redgar": "2,1", "Charles": "3,1", "Ladek": "30,30"}
    fight = Fight(places, dice=[9, 9, 3, 4], then=stand)
    fight.rules.play_round(fight.table, fight.battle)
    assert order == ["Ladek", "Kris", "Redgar", "Charles"]


def set_up(**options):
    fight = Fight({}, then=random_bot, **options)
    fight.rules.set_up(fight.table, fight.battle)
    assert len({figure.square for figure in fight.battle.figures}) == 8
    return [[figure.square for figure in fight.battle.band(seat)] for seat in (0, 1)]


def test_the_bands_start_on_opposite_edges():
    assert [{square.row for square in band} for band in set_up()] == [{0}, {29}]


def test_tabletop_starts_within_four_rows_of_the_edge():
    near, far = set_up(variants=["tabletop"])
    assert all(square.row < 4 for square in near)
    assert all(11 <= square.row < 15 for square in far)


def test_random_starts_fill_the_nearest_free_squares():
    first, second = set_up(variants=["random-start"], dice=[30, 1, 30, 1])
    assert {square.cell for square in first} == {(29, 0), (28, 0), (29, 1), (28, 1)}
    assert all(max(29 - square.column, square.row) == 2 for square in second)


def test_bands_that_never_close_are_unfinished_at_the_cap():
    game = pnp.load(GAME, settings={"round_cap": 3})
    table = Table(game, bots=[lambda choice: choice.options[0]])
    assert (table.run(load_rules(game).play).reason, table.round) == ("unfinished", 3)
    assert max(map(len, table.drawing(0).splitlines())) <= 80


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("seat", [0, 1])
def test_each_bot_beats_the_random_one(bot, seat):
    bots = ["random", bot] if seat else [bot, "random"]
    assert sum(outcome.winners == [seat] for outcome in play(range(20), bots)) >= 15


@pytest.mark.parametrize(("bot", "health"), [("sensible", 28), ("wary", 148)])
def test_only_the_wary_bot_refuses_a_shot_that_would_draw_all_the_enemys_fire(bot, health):
    places = {"Vice": "15,30", "Redgar": "15,7", "Virtue": "15,1", "Kris": "14,1", "Charles": "16,1"}
    fight = Fight(places, dice=[20], then=load_rules(pnp.load(GAME)).bots[bot]())
    fight.table.show(lambda _: fight.battle)
    assert fight.turn("Vice")["Redgar"] == health


@pytest.mark.parametrize("variant", ["even", "even-tabletop"])
def test_the_even_games_are_even_over_the_three_bots(variant):
    outcomes = [outcome for bot in BOTS for outcome in play(range(150), [bot], variants=[variant])]
    assert all(outcome.winners for outcome in outcomes)
    assert 0.45 <= sum(outcome.winners == [0] for outcome in outcomes) / len(outcomes) <= 0.55


def test_results_follow_the_list():
    outcomes = play(range(20), ["sensible"], settings={"units[Kris Maynard].armor": 60})
    assert all(outcome.winners == [0] for outcome in outcomes)
