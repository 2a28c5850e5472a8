"""`pnp play` and its replays."""

import json
import re

import pytest

PICKING = """
secrets = ["apple", "birch", "cedar"]
table.show(lambda seat: seat, lambda seat: "The table" if seat is None else f"You hold {secrets[seat]}")
scores = [0] * table.players
for _ in table.rounds(cap=2):
    for seat in table.seats:
        table.log("Psst: {}", secrets[seat], only=seat)
        step = table.choose(seat, "Step", [1, 2, table.params["need"]], label="{} paces".format)
        scores[seat] += step * table.roll(6)
        table.log("{} steps {}", table.names[seat], step)
return Outcome("walked", [scores.index(max(scores))], scores)
"""


@pytest.fixture
def play(pnp, small_game):
    small_game(PICKING)
    return lambda *options, input=None: pnp("play", "--game", "g", *options, input=input)


def test_a_person_sees_only_their_own_secrets(play):
    run = play("--seat", 2, "--seed", 1, input="3\n1\n")
    assert run.status == 0
    for words in ("You hold birch", "Psst: birch", "3. 4 paces", "Seat 2 steps 4", "Seat 2 steps 1", "Won by Seat"):
        assert words in run.out
    assert "apple" not in run.out
    assert "cedar" not in run.out


def test_an_onlooker_sees_no_secret(play):
    out = play("--watch").out
    assert ("The table" in out, "Psst" in out, "You hold" in out, "Choose" in out) == (True, False, False, False)
    assert "Psst: cedar" in play("--watch", "--seat", 3).out


def test_people_who_share_the_keyboard_see_their_secrets_in_turn(play):
    first, second, *_ = play("--seat", 1, "--seat", 3, input="1\n" * 4).out.split("Choose")
    assert ("apple" in first, "cedar" in first, "apple" in second, "cedar" in second) == (True, False, False, True)


def test_a_mistyped_choice_asks_again(play):
    run = play("--players", 1, input=f"0\n9\n-1\n\nfly\n²\n{'9' * 5000}\npaces\n?\n4 PA\n2\n")
    assert run.out.count("is not an option") == 6
    assert "fits more than one" in run.out
    assert run.out.index("steps 4") < run.out.index("steps 2") < run.out.index("Game over")


@pytest.mark.parametrize("typed", ["1\n", "1\nq\n"])
def test_leaving_saves_a_game_that_carries_on(play, typed):
    run = play("--seed", 3, "--save", "left.json", input=typed)
    assert (run.status, "You left in round 2" in run.err) == (0, True)
    resumed = play("--replay", "left.json", input="2\n").out
    assert (resumed.count("Choose"), "Seat 1 steps 1" in resumed, "Game over" in resumed) == (1, True, True)


def test_ctrl_c_leaves_cleanly(play, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("pnp.cli.seats.Terminal._read", interrupt)
    run = play("--json")
    assert (run.status, run.json["ending"]) == (0, None)


def test_a_replay_repeats_the_game(play, tmp_path):
    first = play("--variant", "easy", "--save", "game.json", "--json", input="3\n1\n")
    saved = json.loads((tmp_path / "game.json").read_text())
    assert (saved["format"], len(saved["dice"]), len(saved["choices"]), len(saved["hash"])) == (1, 6, 6, 64)
    again = play("--replay", "game.json", "--json")
    assert again.json == first.json
    assert "Choose" not in again.err


def test_a_replay_keeps_the_default_that_it_was_played_by(play, write, tmp_path):
    results = {}
    for need in (4, 5, 6):
        results[need] = play("--seed", 1, "--save", f"{need}.json", "--json", input="3\n3\n").json
        toml = (tmp_path / "g/game.toml").read_text().replace(f"need = {need}", f"need = {need + 1}", 1)
        write("g/game.toml", f"{toml}\n[variants.need-{need}]\nwas_default = true\nset = {{ need = {need} }}\n")
    for need, first in results.items():
        assert f'"{need} paces"' in (tmp_path / f"{need}.json").read_text()
        again = play("--replay", f"{need}.json", "--json")
        assert (again.status, again.json["scores"]) == (0, first["scores"])


def test_a_replay_says_when_the_game_has_changed(play, write):
    play("--seed", 1, "--save", "game.json", input="3\n3\n")
    write("g/main.csv", "name,count,worth\nAce,2,9\n")
    run = play("--replay", "game.json", "--json")
    assert (run.status, len(run.found("game-changed"))) == (0, 1)
    run = play("--replay", "game.json", "--set", "need=5", "--json")
    assert (run.status, len(run.found("game-changed"))) == (1, 1)
    assert 'choice 1, "4 paces"' in run.found("bad-replay")[0]["message"]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": 2}, "unknown-format"),
        ({"dice": "no"}, "bad-replay"),
        ({"dice": [99]}, "bad-replay"),
        ({"players": 9}, "bad-replay"),
        ({"people": [7]}, "bad-replay"),
        ({"choices": []}, "bad-replay"),
        ({"ending": {"reason": "flew", "winners": [], "rounds": 2}}, "bad-replay"),
    ],
)
def test_a_damaged_replay_is_an_error(play, write, tmp_path, change, code):
    play("--watch", "--save", "game.json")
    write("game.json", json.dumps(json.loads((tmp_path / "game.json").read_text()) | change))
    run = play("--replay", "game.json", "--json")
    assert (run.status, len(run.found(code))) == (1, 1)


def test_a_replay_alone_runs_only_a_bundled_game(pnp, play):
    play("--watch", "--save", "own.json")
    assert pnp("play", "--replay", "own.json", "--json").found("unknown-game")
    first = pnp("play", "--game", "lords-of-time", "--players", 1, "--save", "race.json", "--json", input="\n" * 200)
    assert pnp("play", "--replay", "race.json", "--json").json["rounds"] == first.json["rounds"] >= 10


@pytest.mark.parametrize("options", ["--seat 4", "--seat 0", "--players 9", "--replay x --seed 1"])
def test_wrong_usage(play, options):
    assert play(*options.split()).status == 2


def test_a_pile_can_be_the_options_and_notation_is_replayed(pnp, small_game):
    game = small_game(
        "card = table.choose(0, 'Which?', table.deck('main'))\nreturn Outcome(f\"{card} {table.roll('9d9')}\")"
    )
    played = pnp("play", "--game", game, "--save", "s.json", "--json", input="Ace\n").json
    assert played["ending"].startswith("Ace ")
    assert pnp("play", "--game", game, "--replay", "s.json", "--json").json["ending"] == played["ending"]


def test_undo_gives_the_game_that_would_have_been(play, small_game, tmp_path):
    counting = "class Bot:\n  n = 0\n  def __call__(self, c):\n    self.n += 1\n    return c.options[self.n + (c.random.random() < 0.5) - 1]\nBOTS = {'b': Bot}"  # noqa: E501
    small_game(PICKING, counting)
    play("--seed", 4, "--save", "straight.json", input="2\n1\n")
    run = play("--seed", 4, "--save", "undone.json", input="u\n1\nundo\n2\nU\n2\n1\n")
    assert (tmp_path / "undone.json").read_text() == (tmp_path / "straight.json").read_text()
    assert ("no choice to take back" in run.out, 'Took back "1 paces"' in run.out) == (True, True)
    assert run.out.count("Round 1") == 1


def test_undo_reaches_into_a_saved_game(play):
    play("--seed", 3, "--save", "left.json", input="1\n")
    resumed = play("--replay", "left.json", "--json", input="u\n2\n2\n")
    assert resumed.json == play("--seed", 3, "--json", input="2\n2\n").json


@pytest.mark.parametrize(
    ("options", "label", "typed", "taken"),
    [
        ("[3, 1, 2]", "str", "1", "1"),
        ("range(2, 9)", "'column {}'.format", "5", "5"),
        ("range(5, 9)", "'column {}'.format", "2", "6"),
        ("['Done', 'Play 1']", "str", "1", "Done"),
        ("['p', 'q', 'u']", "str", "Q", "q"),
        ("['p', 'q', 'u']", "str", "u", "u"),
    ],
)
def test_an_options_own_text_comes_before_its_menu_number(pnp, small_game, options, label, typed, taken):
    game = small_game(f"return Outcome(str(table.choose(0, 'Which?', {options}, label={label})))")
    assert pnp("play", "--game", game, "--json", input=typed + "\n").json["ending"] == taken


@pytest.mark.parametrize("typed", ["pick\n14\n5", "14,5", "n5", "pick\nN5", "pick\n14\n14 5", "30,30\nN6\nu\nN5"])
def test_a_square_can_be_typed_as_it_is_printed(pnp, typed):
    run = pnp("play", "--game", "interface-of-time", "--seed", 1, input=f"14,1\n15\n16\nVirtue\n{typed}\n")
    assert re.findall("Virtue moves to (.*)", run.out)[-1] == "14,5"
    assert ("30,30 is not a free square within reach" in run.out) == ("30,30" in typed)


def test_any_space_can_be_typed_by_its_address(pnp):
    assert "Doctor 1 moves to 2,1" in pnp("play", "--game", "keys-of-chronos", "--seed", 1, input="Move\nB1\n").out


def test_a_tall_table_is_drawn_once_a_round_and_then_only_its_news(pnp):
    out = pnp("play", "--game", "dont-blink", "--seed", 1, "--max-rounds", 1, input="1\n" * 99).out
    assert (out.count("[] TARDIS"), "Changed on the table" in out) == (2, True)
    assert len(out.splitlines()) < 250
