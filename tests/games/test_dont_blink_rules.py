"""Don't Blink's rules, with fixed dice, and its bots."""

import math
from dataclasses import replace
from random import Random

import pytest

import pnp
from pnp.table import Table, load_rules, scripted

GAME = "dont-blink"
NORTH, EAST, SOUTH, WEST = -90, 0, 90, 180


class Yard:
    """Some of the goodies and Angels, at chosen places. One script answers for both sides.

    The table has the first layout, under the rules in force. The strip along its north edge is open ground, and a
    crypt covers 22.5 to 25.5 across and 8.5 to 11.5 down.
    """

    def __init__(self, goodies, angels=(), *answers, dice=(), **changes):
        game = pnp.load(GAME, **changes)
        game = replace(game, boards={"table": game.boards["first-table"]})
        rules = load_rules(game)
        self.rules, self.good, self.evil, module = map(rules.module, ("rules", "goodies", "angels", "scene"))
        self.table = Table(game, dice=dice, bots=[scripted(*answers)])
        self.scene = scene = module.Scene(game)
        scene.goodies = [next(goody for goody in scene.goodies if str(goody) == name) for name in goodies]
        for goody, (x, y, facing) in zip(scene.goodies, goodies.values(), strict=True):
            goody.at, goody.facing = (x, y), facing
        scene.angels = [module.Angel(number, at) for number, at in enumerate(angels, 1)]
        self.first = scene.goodies[0]

    def act(self):
        self.good.act(self.table, self.scene, self.first)
        return self.first.at

    def blink(self, moved):
        self.first.moved, self.first.blinks = moved, 0
        self.good.blink(self.table, self.scene, self.first)
        return self.first.blinks

    def hunt(self):
        self.evil.move_all(self.table, self.scene)
        return [str(goody) for goody in self.scene.goodies]

    def allowances(self):
        return [self.scene.allowance(angel) for angel in self.scene.angels]


def play(seeds, bots, **changes):
    game = pnp.load(GAME, **changes)
    rules = load_rules(game)
    return [Table(game, seed=s, bots=[rules.bots[name] for name in bots]).run(rules.play) for s in seeds]


def test_the_table_is_set_as_the_author_says():
    game = pnp.load(GAME)
    scene = load_rules(game).module("scene").Scene(game)
    assert [round(scene.surface.bearing((24, 24), goody.at)) % 360 for goody in scene.goodies] == [
        (270 + 45 * n) % 360 for n in range(8)
    ]
    assert [round(math.dist((24, 24), angel.at)) for angel in scene.angels] == [12] * 4
    assert all(scene.fits(figure, figure.at) for figure in (*scene.goodies, *scene.angels))


@pytest.mark.parametrize(("moved", "target"), [(0, 2), (4, 2), (4.5, 3), (6, 3), (8, 4), (8.5, 5), (10, 5)])
def test_a_goody_rolls_until_the_target_of_the_move_is_met(moved, target):
    yard = Yard({"Rory": (5, 2, EAST)}, (), "keep", "keep", dice=[target - 1, 1, target, 1])
    assert yard.blink(moved) == 2


def test_a_reroll_token_works_once_and_never_twice_on_one_die():
    yard = Yard({"Rory": (5, 2, EAST)}, (), "re-roll", dice=[1, 1, 1, 6])
    assert (yard.blink(4), yard.first.rerolls) == (2, 0)


def test_amy_has_one_reroll_in_every_turn_and_cannot_save_it():
    yard = Yard({"Amy": (5, 2, EAST)}, (), "stand", "re-roll", "stand", "stand", "re-roll", dice=[1, 6, 1, 1, 1, 6])
    yard.act()
    assert yard.blink(0) == 0
    yard.act()
    yard.act()
    assert yard.blink(0) == 2


def test_the_watcher_with_the_fewest_blinks_sets_an_angels_move():
    yard = Yard({"Rory": (5, 2, EAST), "Amy": (40, 2, WEST)}, [(20, 2)])
    rory, amy = yard.scene.goodies
    for rory.blinks, amy.blinks, inches in [(0, 3, 0), (3, 2, 4), (9, 7, 12)]:
        assert yard.allowances() == [inches]


def test_sight_is_an_arc_that_terrain_and_the_tardis_block_and_figures_do_not():
    assert Yard({"Rory": (2, 2, EAST)}, [(10, 2), (30, 2), (12, 5)]).allowances() == [0, 0, 12]
    assert Yard({"Rory": (2, 2, EAST)}, [(12, 5)], variants=["wide-sight"]).allowances() == [0]
    assert Yard({"Rory": (24, 2, SOUTH)}, [(24, 6), (24, 14)]).allowances() == [0, 12]
    assert Yard({"Rory": (24, 20, SOUTH)}, [(24, 28)]).allowances() == [12]


def test_the_facings_on_offer_are_as_good_as_any():
    chance = Random(3)
    yard = Yard({"Rory": (20, 22, EAST)}, [(chance.uniform(1, 47), chance.uniform(1, 47)) for _ in range(16)])

    def watched(facing):
        yard.first.facing = facing
        return {angel for angel in yard.scene.angels if yard.scene.watchers(angel)}

    offered = yard.scene.facings(yard.first.at)
    assert all(watched(facing.bearing) == set(facing.angels) for facing in offered)
    assert all(any(watched(degrees) <= set(facing.angels) for facing in offered) for degrees in range(360))


@pytest.mark.parametrize(("x", "left"), [(18, []), (18.5, ["Rory"])])
def test_an_unseen_angel_takes_a_goody_within_twelve_inches(x, left):
    assert Yard({"Rory": (5, 2, WEST)}, [(x, 2)], "Angel 1", "after Rory").hunt() == left


def test_an_angel_stops_at_its_first_touch():
    yard = Yard({"Rory": (5, 2, WEST), "Amy": (8, 2, WEST)}, [(12, 2)], "Angel 1", "after Rory")
    assert yard.hunt() == ["Rory"]
    assert yard.scene.angels[0].at == pytest.approx((9, 2))


def test_taking_a_watcher_frees_the_angel_that_it_watched():
    goodies = {"Rory": (10, 2, EAST), "Amy": (30, 2, EAST)}
    assert Yard(goodies, [(25, 2), (5, 2)], "Angel 2", "after Rory", "Angel 1", "after Amy").hunt() == []


def test_a_goody_walks_round_terrain_and_never_into_an_angel():
    yard = Yard({"Rory": (24, 6, SOUTH)}, (), '10.0"')
    assert 13 < yard.act()[1] < 15.5
    yard = Yard({"Rory": (5, 2, EAST)}, [(10, 2)], "pick", "E", 5)
    assert math.dist(yard.act(), (10, 2)) > 1


def test_a_goody_enters_only_at_the_start_of_the_next_turn():
    yard = Yard({"Rory": (24, 20, SOUTH)}, (), "to touch the TARDIS", "no", "yes", dice=[6], settings={"new_angels": 0})
    yard.rules.play_turn(yard.table, yard.scene)
    assert (yard.first.at, yard.scene.escaped) == ((24, 22.5), [])
    yard.rules.play_turn(yard.table, yard.scene)
    assert yard.scene.escaped == [yard.first]


def test_new_angels_land_on_free_ground_clear_of_the_goodies():
    yard = Yard({"Rory": (20, 22, EAST)}, settings={"arrival_gap": 15})
    for _ in range(16):
        yard.evil.arrive(yard.table, yard.scene)
    assert [angel.number for angel in yard.scene.angels] == list(range(1, 17))
    assert all(yard.scene.fits(a, a.at) and math.dist(a.at, (20, 22)) >= 16 for a in yard.scene.angels)


def test_time_runs_out_with_the_angels():
    yard = Yard({"Rory": (5, 2, EAST)}, [(40, 2)], "stand", "no", dice=[6], settings={"angel_limit": 1})
    yard.rules.play_turn(yard.table, yard.scene)
    assert yard.scene.taken == [yard.first]


@pytest.mark.parametrize(("roll", "inches"), [(3, 12), (4, 0)])
def test_the_sonic_screwdriver_opens_terrain_on_a_4(roll, inches):
    keep = ["keep"] if roll < 4 else []
    yard = Yard({"Doctor": (24, 2, SOUTH)}, [(24, 14)], "crypt at 24,10", *keep, "stand", dice=[roll])
    yard.act()
    assert yard.allowances() == [inches]
    assert yard.first.can("open")


def test_the_sonic_screwdriver_reaches_six_inches():
    yard = Yard({"Doctor": (24, 1.9, SOUTH)}, (), "stand")
    assert yard.act() == (24, 1.9)


def test_the_screwdriver_opens_hedges_only_in_the_first_edition():
    beside_a_hedge = {"Doctor": (10, 8, SOUTH)}
    yard = Yard(beside_a_hedge, [(12, 14)], "stand", dice=[6])
    yard.act()
    assert yard.scene.surface.terrain == yard.table.game.boards["table"].surface.terrain
    yard = Yard(beside_a_hedge, [(12, 14)], "hedge at 12,11", "stand", dice=[6], variants=["first-edition"])
    yard.act()
    assert len(yard.scene.surface.terrain) == 12


def test_river_jumps_anywhere_once_and_counts_as_standing_still():
    yard = Yard({"River": (2, 2, EAST)}, (), "jump to a place", 40, 45, "jump")
    assert (yard.act(), yard.first.moved) == ((40, 45), 0)
    with pytest.raises(LookupError, match="does not answer"):
        yard.act()


def test_jack_passes_through_one_piece_once_and_leaves_no_hole():
    yard = Yard({"Jack": (24, 6, NORTH)}, [(24, 2)], "crypt at 24,10", "pick", "S", 8)
    assert yard.act() == pytest.approx((24, 14))
    assert yard.allowances() == [12]
    assert not yard.first.can("breach")


def test_jack_cannot_stop_inside_the_piece():
    assert Yard({"Jack": (24, 6, NORTH)}, (), "crypt at 24,10", "pick", "S", 4).act() == pytest.approx((24, 8))


def test_vastra_rolls_for_each_touch():
    script = "Angel 1", "after Vastra", "Angel 2", "after Vastra", "keep"
    yard = Yard({"Vastra": (5, 2, WEST)}, [(10, 2), (12, 4)], *script, dice=[4, 3])
    assert yard.hunt() == []
    assert [angel.number for angel in yard.scene.angels] == [2]


def test_jenny_dodges_three_inches_on_a_4_and_the_angel_stops():
    yard = Yard({"Jenny": (5, 2, WEST)}, [(10, 2)], "Angel 1", "after Jenny", "away", dice=[4])
    assert yard.hunt() == ["Jenny"]
    assert (*yard.first.at, *yard.scene.angels[0].at) == pytest.approx((2, 2, 6, 2))
    assert Yard({"Jenny": (5, 2, WEST)}, [(10, 2)], "Angel 1", "after Jenny", "keep", dice=[3]).hunt() == []


@pytest.mark.parametrize(("dice", "answers", "angels"), [([4], [], 0), ([3], ["keep"], 1), ([3, 4], ["re-roll"], 0)])
def test_the_grenade_needs_no_sight_and_is_spent_on_a_miss(dice, answers, angels):
    yard = Yard({"Strax": (24, 2, NORTH)}, [(24, 21)], "at Angel 1", *answers, "stand", dice=dice)
    yard.act()
    assert (len(yard.scene.angels), yard.first.can("grenade")) == (angels, False)


def test_strax_may_move_into_range_and_then_throw():
    yard = Yard({"Strax": (2, 2, EAST)}, [(22, 2)], "pick", "E", 1, "at Angel 1", dice=[4])
    yard.act()
    assert yard.scene.angels == []


def test_clara_freezes_an_angel_for_one_turn_only():
    script = "stand", "keep", "yes", 14, 2, "stand", "keep", "Angel 1", "after Rory"
    yard = Yard({"Rory": (5, 2, EAST)}, [(7, 2)], *script, dice=[1, 6, 1, 6], settings={"new_angels": 0})
    yard.rules.play_turn(yard.table, yard.scene)
    assert (yard.scene.taken, yard.scene.visitors) == ([], [])
    yard.rules.play_turn(yard.table, yard.scene)
    assert yard.scene.taken == [yard.first]


def test_an_angel_cannot_stand_on_clara():
    yard = Yard({"Rory": (40, 3, EAST)}, [(10, 3)])
    (clara,) = yard.scene.visitors = yard.scene.reserves
    clara.at = (22, 3)
    move = load_rules(pnp.load(GAME)).module("ways").angel_move(yard.scene, yard.scene.angels[0], (40, 3), 12)
    assert (move.end, move.touches) == (pytest.approx((21, 3)), None)


def test_the_drawing_names_every_figure_and_fits_a_terminal():
    yard = Yard({"Rory": (5, 2, EAST), "Amy": (6, 2, EAST)}, [(5.5, 3)])
    text = yard.rules.draw(yard.scene)
    grid = "".join(line[4:] for line in text.splitlines() if line.endswith("|"))
    assert all(mark in grid for mark in ("Ro", "Am", "1", "[]", "###"))
    assert max(map(len, text.splitlines())) <= 80


def with_bots(yard, name):
    game = yard.table.game
    yard.table = Table(game, bots=[load_rules(game).bots[name]], dice=[6] * 9)
    yard.table.show(lambda _: yard.scene)
    return yard


@pytest.mark.parametrize(("bot", "hidden"), [("sensible", True), ("direct", False)])
def test_a_sensible_angel_uses_its_blinks_to_step_out_of_sight(bot, hidden):
    yard = with_bots(Yard({"Rory": (24, 20.5, WEST)}, [(12, 19.5)]), bot)
    yard.first.facing, yard.first.blinks = -175, 3
    assert yard.allowances() == [6]
    assert yard.hunt() == ["Rory"]
    assert yard.scene.surface.clear((24, 22.5), yard.scene.angels[0].at) != hidden


@pytest.mark.parametrize(("bot", "left"), [("sensible", ["Amy"]), ("direct", [])])
def test_a_sensible_goody_steps_aside_from_a_hidden_angel(bot, left):
    yard = with_bots(Yard({"Amy": (20, 21, EAST)}, [(17, 16.5)], settings={"new_angels": 0}), bot)
    yard.scene.reserves.clear()
    yard.rules.play_turn(yard.table, yard.scene)
    assert [str(goody) for goody in yard.scene.goodies] == left


def test_sensible_bots_make_a_close_game():
    """scripts/remake has the large runs, with the terrain out of place."""
    wins = sum(outcome.winners == [0] for outcome in play(range(60), ["sensible"]))
    assert 0.35 <= wins / 60 <= 0.65


def test_no_piece_can_meet_another_or_a_figure_within_an_inch_of_its_place():
    surface = pnp.load(GAME).boards["table"].surface
    for piece in (piece for piece in surface.terrain if piece not in surface.goals):
        for other in (other for other in surface.spots if other is not piece):
            error = 2 if other.name in ("Crypt", "Hedge") else 1
            across = abs(piece.at[0] - other.at[0]) - (piece.width + other.width) / 2
            down = abs(piece.at[1] - other.at[1]) - (piece.depth + other.depth) / 2
            assert max(across, down) >= error
