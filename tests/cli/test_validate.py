"""`pnp validate` and `pnp.validate`."""

import pytest
from PIL import Image

import pnp as library

LONG = "name,text\nSaga," + "A very long story indeed. " * 300 + "\nNote,Short\n"


def codes(run, severity="error"):
    return sorted(found["code"] for found in run.json["diagnostics"] if found["severity"] == severity)


@pytest.fixture
def game(write):
    def make(toml="[decks.loot]\n", loot="name,count\nGem,2\n"):
        write("game/loot.csv", loot)
        return write("game/game.toml", "format = 1\n" + toml).parent

    return make


def test_a_sound_game_says_so_and_writes_nothing(pnp, game, tmp_path):
    folder = game()
    before = set(tmp_path.rglob("*"))
    run = pnp("validate", "--game", folder, "--strict")
    assert (run.status, run.out, run.err) == (0, "", "Game: no problems found.\n")
    assert set(tmp_path.rglob("*")) == before


def test_every_kind_of_problem_in_one_run(pnp, game, write):
    write("game/rulebook.md", "# Rules\n\n{{ decks.loot['Gme'].name }}\n\n{{ params.hand }}\n")
    toml = """titel = "Slip"
        [decks.loot]
        fields.gold = { type = "integer" }
        [decks.lost]
        [boards.yard]
        kind = "square"
        map = "oo.o"
        [[checks]]
        deck = "loot"
        size = 9
        [variants.other]
        set = { "loot[Ruby].gold" = 1 }"""
    run = pnp("validate", "--game", game(toml, "name,gold,text\nGem,one,\nGem,2," + "Words. " * 900), "--json")
    assert run.status == 1
    assert codes(run) == [
        "deck-size",
        "duplicate-name",
        "missing-file",
        "unknown-key",
        *["unknown-name"] * 3,
        "wrong-type",
    ]
    assert codes(run, "warning") == ["overflow", "unreachable-space"]
    for found in run.json["diagnostics"]:
        assert found["severity"] == "note" or (found["file"] and found["line"] and found["hint"])


def test_a_missing_list_is_one_error_whatever_reads_it(pnp, game, write):
    write("game/rulebook.md", "# Rules\n\n{{ decks.lost['Gem'].name }} {{ draw(decks.lost, 2).mean }}\n")
    run = pnp("validate", "--game", game('[decks.lost]\n[[checks]]\ndeck = "lost"\nsize = 9'), "--json")
    assert codes(run) == ["missing-file"]


@pytest.mark.parametrize("flags", [["--strict"], ["--service", "makeplayingcards"]])
def test_overflow_is_a_warning_at_home_and_otherwise_an_error(pnp, write, flags):
    cards = write("cards.csv", LONG)
    at_home = pnp("validate", "--game", cards, "--json")
    assert (at_home.status, codes(at_home, "warning")) == (0, ["overflow"])
    run = pnp("validate", "--game", cards, *flags, "--json")
    assert (run.status, codes(run)) == (1, ["overflow"])


def test_a_service_s_card_sizes(pnp, game):
    run = pnp("validate", "--game", game(), "--service", "drivethrucards", "--card-size", "50x50", "--json")
    assert codes(run) == ["unsupported-size"]


def test_an_unknown_service_does_not_hide_the_rest(pnp, write):
    run = pnp("validate", "--game", write("cards.csv", LONG), "--service", "nobody", "--json")
    assert (codes(run), codes(run, "warning")) == (["unknown-service"], ["overflow"])


def test_art_that_a_rule_and_the_layout_both_miss_is_reported_once(pnp, game, tmp_path):
    folder = game('[decks.loot]\nfields.art = { type = "art" }', "name,art\nGem,small.png\nRag,none.png\n")
    Image.new("RGB", (40, 40), "red").save(folder / "small.png")
    assert codes(pnp("validate", "--game", folder, "--json"), "warning") == ["low-resolution", "missing-art"]


@pytest.mark.parametrize(("playable", "expected"), [("true", ["broken-variant"]), ("false", [])])
def test_a_variant_that_would_fail(pnp, game, playable, expected):
    toml = '[decks.loot]\n[[checks]]\ndeck = "loot"\nsize = 2\n[variants.lean]\nset = { "loot[Gem].count" = 1 }\n'
    folder = game(f"{toml}playable = {playable}")
    assert codes(pnp("validate", "--game", folder, "--json"), "warning") == expected
    assert codes(pnp("validate", "--game", folder, "--variant", "lean", "--json")) == ["deck-size"]


@pytest.mark.parametrize("command", ["validate", "build"])
def test_the_game_s_python_is_never_run(pnp, game, write, tmp_path, command):
    for name in ("rules.py", "bots.py", "__init__.py"):
        write(f"game/{name}", f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert pnp(command, "--game", game()).status == 0
    assert not (tmp_path / "ran").exists()


def test_build_makes_the_same_checks(pnp, game, tmp_path):
    folder = game(loot="name\nGem\nGem\n")
    assert codes(pnp("build", "--game", folder, "--json")) == ["duplicate-name"]
    assert not list(tmp_path.rglob("*.pdf"))


def test_the_function_gives_diagnostics_and_does_not_raise(game):
    assert library.validate(game()) == []
    assert [found.code for found in library.validate("no-such-game")] == ["unknown-game"]
    loaded = library.load(game(loot="name\nGem\nRag\n"), settings={"loot[Rag].name": "Gem"})
    assert [(found.code, found.place.line) for found in library.validate(loaded)] == [("duplicate-name", 3)]


def test_a_rulebook_neither_repeats_a_fault_nor_puzzles_over_a_hyphen(pnp, write):
    write("g/game.toml", "format = 1\n[decks.night-events]\n")
    write("g/night-events.csv", f"name,text\nGale,{'Blow hard. ' * 500}\n")
    write("g/rulebook.md", "# Rules\n\n{{ show_cards(decks.night_events.cards[0]) }}\n")
    found = pnp("validate", "--game", "g", "--service", "thegamecrafter", "--json").found("overflow")
    assert [each["severity"] for each in found] == ["error"]
    write("g/rulebook.md", "# Rules\n\n{{ decks.night-events.size }}\n")
    (found,) = pnp("validate", "--game", "g", "--json").found("unknown-name")
    assert found["hint"].endswith("write decks.night_events")
