import re
import subprocess
import sys

import pytest
from click.shell_completion import BashComplete

from pnp.cli import COMMANDS, main
from pnp.resources import DATA, bundled_games


def test_help_imports_nothing_heavy():
    code = "import sys, pnp.cli; pnp.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert all(name in output for name in COMMANDS)
    assert not {"jinja2", "reportlab", "msgspec", "rich"} & set(output.split())


def test_list_shows_the_five_games(pnp):
    games = {game["id"]: game for game in pnp("list", "--json").json["games"]}
    assert set(games) == {"keys-of-chronos", "dr-who", "lords-of-time", "interface-of-time", "dont-blink"}
    assert games["dr-who"]["decks"] == {"marauder": 45, "time-lord": 48}
    assert "The Keys of Chronos" in pnp("list").out


def test_wrong_usage_exits_with_two(pnp):
    assert pnp("build").status == 2
    assert pnp("show", "--game", "dr-who", "--card-size", "huge").status == 2
    assert pnp("show", "--game", "dr-who", "--set", "lives").status == 2


def test_a_cell_cannot_drive_the_terminal(pnp, write):
    write("g/game.toml", 'title = "\\u001b]0;x\\u0007"\n"\\u001b[2J" = 1\n')
    run = pnp("validate", "--game", "g")
    assert "[2J" in run.err
    assert "\x1b" not in run.out + run.err


def test_the_engine_names_no_bundled_game():
    source = "\n".join(path.read_text().lower() for path in (DATA / "pnp").rglob("*.py"))
    names = [form for game in bundled_games() for form in (game, game.replace("-", "_"), game.replace("-", " "))]
    assert [name for name in names if name in source] == []


def test_the_usual_slips_say_what_to_type(pnp, write):
    write("game.toml", "format = 1\n")
    slips = {
        "biuld": 'did you mean "build"?',
        "build dr-who --ink low": "build --game dr-who --ink low",
        "validate": "write --game . for the one in this folder",
    }
    for typed, words in slips.items():
        run = pnp(*typed.split())
        assert (run.status, words in run.err) == (2, True)


def test_help_sets_a_commands_own_options_apart(pnp):
    text = pnp("validate", "--help").out
    places = [text.index(words) for words in ("Options:", "--game", "--paper", "Reading a", "--encoding", "--strict")]
    assert places == sorted(places)


def test_an_option_given_twice_uses_the_last_and_says_so(pnp, write):
    run = pnp("build", "--game", write("c.csv", "name\nAnt\n"), "--paper", "a4", "--paper=letter", "--strict", "--json")
    (note,) = run.found("option-repeated")
    assert (run.status, "/letter/" in run.json["files"][0]["path"], '"a4"' in note["message"]) == (0, True, True)
    decks = pnp("odds", "--game", "keys-of-chronos", "--deck", "key", "--deck", "item", "--draw", 1, "--where", "true")
    assert "note[option-repeated]: --deck" in decks.err
    assert pnp("show", "--game", "c.csv", "--game", "c.csv", "--json").found("option-repeated") == []


def test_two_conditions_both_apply(pnp, write):
    draw = ["odds", "--game", write("c.csv", "name,cost\nA,1\nB,2\nC,3\nD,4\n"), "--draw", 1, "--json"]
    both = pnp(*draw, "--where", "cost > 1", "--where", "cost < 3 or cost == 1").json
    assert both["distribution"] == pnp(*draw, "--where", "cost == 2").json["distribution"]


def test_a_stray_print_of_a_library_stays_out_of_standard_output(pnp, write, monkeypatch):
    import tomllib

    loads = tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda *given, **more: print("stray") or loads(*given, **more))
    write("g/game.toml", 'format = 1\ntitle = "Read by no other test"\n')
    run = pnp("show", "--game", "g", "--json")
    assert (run.json["format"], "stray" in run.err) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize("redirect", [">/dev/full", ">&-"])
@pytest.mark.parametrize("command", ["list", "odds --roll 2d6", "show --game dr-who --json", "--help"])
def test_a_full_or_closed_standard_output_gives_no_traceback(command, redirect):
    done = subprocess.run(
        f"{sys.executable} -m pnp {command} {redirect}", shell=True, capture_output=True, text=True, check=False
    )
    assert "Traceback" not in done.stderr
    assert "Exception" not in done.stderr
    assert command == "--help" or (done.returncode, done.stderr.count("cannot write to standard output")) == (1, 1)


def test_help_groups_the_commands_and_build_leads_with_a_few_options(pnp):
    assert pnp("--help").out.index("Print a game:") < pnp("--help").out.index("Make your own:")
    text = pnp("build", "--help").out
    first = text.partition("Options:")[2].partition("\n\n")[0]
    assert re.findall(r"(?m)^  (--[a-z-]+)", first) == ["--game", "--paper", "--ink", "--template", "--lang", "--out"]
    flags = [max(option.opts, key=len) for option in main.get_command(None, "build").params]
    assert sorted(re.findall(r"(?m)^  (--[a-z-]+)", text)) == sorted(flags)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("b", ["plain,build", "plain,balance"]),
        ("build --game d", ["plain,dont-blink", "plain,dr-who", "plain,deck.csv"]),
        ("build --game de", ["file,de"]),
        ("build --paper le", ["plain,letter", "plain,legal"]),
        ("validate --service the", ["plain,thegamecrafter"]),
        ("export --out o", ["dir,o"]),
        ("new m", ["dir,m"]),
    ],
)
def test_the_shell_completes_commands_games_and_files(typed, offered, pnp, write, monkeypatch):
    write("deck.csv", "name\nAnt\n")
    monkeypatch.setenv("COMP_WORDS", f"pnp {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert BashComplete(main, {}, "pnp", "_PNP_COMPLETE").complete().split("\n") == offered


@pytest.mark.parametrize(
    ("decks", "options", "hinted"),
    [
        ("[decks.a]\n[decks.b]", (), True),
        ('[decks.a]\ntemplate = "sigil"\n[decks.b]', (), False),
        ('[decks.a]\nshape = "round"\n[decks.b]', (), False),
        ("[decks.a]\n[decks.b]", ("--service", "print-shop"), False),
        ("[decks.a]\n[decks.b]", ("--only", "role:guide"), False),
    ],
)
def test_other_looks_are_offered_only_for_undesigned_cards_at_home(pnp, write, decks, options, hinted):
    write("g/game.toml", f"format = 1\n{decks}\n")
    write("g/a.csv", "name\nAnt\n")
    write("g/b.csv", "name\nBee\n")
    run = pnp("build", "--game", "g", *options)
    assert (run.status, "For another look" in run.err) == (0, hinted)
