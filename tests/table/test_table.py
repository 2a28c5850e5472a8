"""The API that rules are written against."""

from collections import Counter

import pytest

import pnp
from pnp.table import UNFINISHED, Outcome, Table, draw_grid, draw_rows, load_rules, random_bot, scripted
from pnp.table.watcher import Watcher


@pytest.fixture
def game(write):
    write("g/main.csv", "name,count,worth\nAce,1,9\nTwo,2,2\nThree,3,3\n")
    return pnp.load(write("g/game.toml", "format = 1\nplayers = [1, 3]\n[decks.main]\n").parent)


def test_fixed_dice_come_first_and_the_seed_takes_over(game):
    plain, fixed = Table(game, seed=4), Table(game, seed=4, dice=[6, 1])
    rolls = [plain.roll(20) for _ in range(6)]
    assert [fixed.roll(20) for _ in range(6)] == [6, 1, *rolls[2:]]
    with pytest.raises(ValueError, match="d6 cannot roll"):
        Table(game, dice=[7]).roll(6)
    with pytest.raises(ValueError, match="needs a side"):
        plain.roll(0)


def test_dice_and_shuffles_are_even(game):
    table = Table(game, seed=1)
    rolls = Counter(table.roll(6) for _ in range(12_000))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6]
    assert all(abs(times - 2000) < 160 for times in rolls.values())
    places = Counter([card.name for card in Table(game, seed=seed).deck("main")].index("Ace") for seed in range(3000))
    assert all(abs(places[place] - 500) < 80 for place in range(6))


def test_bots_and_shuffles_leave_the_dice_alone(game):
    quiet, busy = Table(game, seed=2), Table(game, seed=2)
    busy.deck("main")
    busy.choose(0, "?", range(50))
    assert [quiet.roll(100) for _ in range(5)] == [busy.roll(100) for _ in range(5)]


def test_only_the_tied_roll_again(game):
    assert Table(game, dice=[3, 5, 3, 1, 2]).roll_off([0, 1, 2]) == [1, 2, 0]


def test_a_deck_refills_and_no_card_is_lost(game):
    table = Table(game, stacked={"main": ["Two", "Ace"]})
    discards, hand = table.pile(), table.pile(0)
    deck = table.deck("main", refill=discards)
    assert [card.name for card in deck.deal(2, hand)] == ["Two", "Ace"]
    for card in hand:
        hand.move(card, discards)
    assert len(deck.deal(99, hand)) == 6
    assert deck.draw(hand) is None
    assert table.cards() == Counter(game.decks["main"].copies())
    with pytest.raises(ValueError, match="Ace is not in this pile"):
        discards.move(game.decks["main"]["Ace"], hand)


def test_a_refilled_deck_is_shuffled(game):
    def place_of_ace(seed):
        table = Table(game, seed=seed, stacked={"main": ["Ace"]})
        discards = table.pile()
        deck = table.deck("main", refill=discards)
        deck.deal(6, discards)
        return [card.name for card in deck.deal(6, table.pile())].index("Ace")

    places = Counter(map(place_of_ace, range(600)))
    assert all(abs(places[place] - 100) < 35 for place in range(6))


def test_views_labels_and_log_lines_cost_nothing_unread(game):
    class Costly:
        def __format__(self, _):
            raise AssertionError("formatted")

    table = Table(game)
    table.show(lambda seat: 1 / 0, lambda view: 1 / 0)
    table.log("{}", Costly())
    assert table.choose(0, "{}", [1, 2], about=Costly(), label=lambda option: 1 / 0) in (1, 2)


def test_a_bot_sees_its_own_seats_view(game):
    table = Table(game, bots=[lambda choice: choice.view])
    table.show(lambda seat: "abc"[seat])
    assert [table.choose(seat, "?", "abc") for seat in table.seats] == ["a", "b", "c"]


def test_a_class_is_made_afresh_for_each_seat(game):
    class Counting:
        asked = -1

        def __call__(self, choice):
            self.asked += 1
            return self.asked

    table = Table(game, bots=[Counting])
    assert [table.choose(seat, "?", range(9)) for seat in (0, 0, 1, 0)] == [0, 1, 0, 2]


def test_choices_must_be_legal(game):
    table = Table(game, bots=[lambda choice: "Cheat"])
    assert table.choose(0, "?", ["Only"]) == "Only"
    with pytest.raises(ValueError, match="not one of the options"):
        table.choose(0, "?", ["a", "b"])
    with pytest.raises(ValueError, match="no option"):
        table.choose(0, "?", [])


def test_a_script_answers_by_option_or_label(game):
    table = Table(game, bots=[scripted(2, "ee", then=random_bot)])
    words = {1: "one", 2: "two", 3: "three"}
    assert [table.choose(0, "?", [1, 2, 3], label=words.get) for _ in range(2)] == [2, 3]
    assert table.choose(0, "?", [8, 9]) in (8, 9)


def test_the_cap_and_an_endless_round_are_unfinished(game):
    def idle(table):
        for _ in table.rounds(cap=7):
            pass

    def endless(table):
        while table.roll(6):
            pass

    for table, rounds in ((Table(game), 7), (Table(game, max_rounds=3), 3)):
        assert (table.run(idle), table.round) == (UNFINISHED, rounds)
    assert Table(game).run(endless) == UNFINISHED


@pytest.mark.parametrize("outcome", [None, 0, Outcome("x", 0), Outcome("x", [3]), Outcome("x", scores=[1])])
def test_a_faulty_outcome_is_refused(game, outcome):
    with pytest.raises((TypeError, ValueError), match="must"):
        Table(game).run(lambda table: outcome)


def test_ties_share_a_place():
    assert Outcome("x", scores=[5, 9, 5, 1]).places == [2, 1, 2, 4]


def test_the_log_fills_its_values(game):
    table = Table(game, _watcher=(watcher := Watcher()))
    table.log("{} rolls {}", table.names[1], 4)
    table.log("braces {stay}")
    assert watcher.lines == ["Seat 2 rolls 4", "braces {stay}"]


def test_drawings():
    assert draw_rows([("a", 100), ("long", 2, "x")]) == "a     100\nlong  2    x"
    assert draw_grid(3, 2, {(2, 0): "K"}) == "  1 2 3\n1 . . K\n2 . . ."


def test_loading_writes_no_bytecode_and_sees_edits(game, write, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    write("g/rules.py", "def play(table):\n    from .parts.end import END\n    return END\n")
    write("g/parts/__init__.py", "")
    for reason in ("one", "two"):
        write("g/parts/end.py", f"from pnp.table import Outcome\nEND = Outcome({reason!r})\n")
        assert Table(game).run(load_rules(game).play).reason == reason
    assert not list(game.folder.rglob("__pycache__"))


def test_notation_is_thrown_die_by_die(game):
    table = Table(game, dice=[3, 4, 6, 2, 5, 1, 1, 2, 2])
    assert [table.roll("2d6+1"), table.roll("d6!"), table.roll(6)] == [8, 8, 5]
    assert table.roll_off([0, 1], "2d6") == [1, 0]
    with pytest.raises(ValueError, match="not a roll of dice"):
        table.roll("2x6")
    with pytest.raises(TypeError, match="not None"):
        table.roll(None)
    with pytest.raises(ValueError, match="always tie"):
        table.roll_off([0, 1], "3")


def test_a_plain_number_in_a_column_of_dice_is_no_die(write):
    write("d/main.csv", "name,move\nGlide,3\nDart,d4\nRest,\nSwoop,d8\n")
    folder = write("d/game.toml", 'format = 1\n[decks.main]\nfields.move = { type = "dice" }\n').parent
    game = pnp.load(folder, settings={"main[Swoop].move": 5})
    table = Table(game, dice=[1])
    assert [table.roll(card.get("move", "0")) for card in game.decks["main"]] == [3, 1, 0, 5]
