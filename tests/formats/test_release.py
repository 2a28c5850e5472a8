"""What worked with the release still works. Its code and games come from git history, and run beside today's."""

import io
import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from PIL import ImageChops, ImageFilter

from tests.pdfs import page_texts, render

RELEASE = "f6ea8fd"
ROOT = Path(__file__).parents[2]
GAMES = ["dont-blink", "dr-who", "interface-of-time", "keys-of-chronos", "lords-of-time"]


class Release:
    def __init__(self, folder):
        self.folder = folder

    def game(self, game_id):
        return self.folder / "cards" / game_id.replace("-", "_")

    def run(self, *arguments):
        """The JSON of one of its commands. With -m, the pnp in the current folder comes before the installed one."""
        return python(self.folder, "-m", "pnp", *arguments, "--json")


def python(folder, *arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    command = ["git", "-C", ROOT, "archive", RELEASE, "pnp", "cards", "templates", "fonts"]
    try:
        archive = subprocess.run(command, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this needs a clone that holds the commit {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return Release(folder)


def lost(old, new, path="", values=False):
    """The keys of `old`, at any depth, that `new` lacks; and with `values`, those whose values differ."""
    if isinstance(old, dict):
        kept = new if isinstance(new, dict) else {}
        return [f"{path}.{key}" for key in old if key not in kept] + [
            each for key in old if key in kept for each in lost(old[key], kept[key], f"{path}.{key}", values)
        ]
    if isinstance(old, list) and old and new and not values:
        return lost(old[0], new[0], f"{path}[]")
    return [path] if values and old != new else []


def difference(first, second, page):
    """The most that a patch of 1.5 mm differs by, out of 255."""
    apart = ImageChops.difference(render(first, page, dpi=50), render(second, page, dpi=50))
    return max(high for _, high in apart.filter(ImageFilter.BoxBlur(1)).getextrema())


@pytest.mark.parametrize("ink", ["full", "low"])
@pytest.mark.parametrize("game", GAMES)
def test_a_released_game_builds_with_no_warning_and_the_same_cards(release, pnp, tmp_path, game, ink):
    options = ["build", "--game", release.game(game), "--ink", ink, "--strict"]
    options += ["--only", "role:cards", "--only", "role:stat-blocks"] * (ink == "low")
    old, new = release.run(*options, "--out", tmp_path / "old"), pnp(*options, "--json")
    assert (new.status, new.json["decks"], lost(old, new.json)) == (0, old["decks"], [])
    files = {Path(file["path"]).name: file["path"] for file in new.json["files"]}
    assert {Path(file["path"]).name for file in old["files"]} <= set(files)
    for before in (Path(file["path"]) for file in old["files"] if file["role"] in ("cards", "stat-blocks")):
        texts = page_texts(before)
        assert page_texts(files[before.name]) == texts
        assert max(difference(before, files[before.name], page) for page in range(len(texts))) < 40
    if ink == "full":
        changes = pnp(*options, "--since", Path(old["files"][0]["path"]).with_name("manifest.json"), "--json").json
        assert (changes["files"], changes["remove"]) == ([], [])


@pytest.mark.parametrize("own_font", [False, True])
def test_the_manifest_of_a_released_spreadsheet_shows_no_change(release, pnp, write, tmp_path, own_font):
    from pnp.draw.fonts import bundled_font

    write("g/cards.csv", "name,type,cost,power,text\nAnt,Beast,1,2,Bites :fire: twice.\nOwl,Spell,3,4,Sees all.\n")
    write("g/fonts/own.ttf", bundled_font("Play").path.read_bytes())
    game = write("g/game.toml", '[decks.cards]\n[fonts]\nbody = "own.ttf"') if own_font else tmp_path / "g/cards.csv"
    if not own_font:
        (tmp_path / "g/fonts/own.ttf").unlink()
    manifest = Path(release.run("build", "--game", game, "--out", tmp_path / "old")["files"][0]["path"]).parent
    changes = pnp("build", "--game", game, "--since", manifest, "--json").json
    assert (changes["files"], changes["remove"]) == ([], [])


@pytest.mark.parametrize("game", GAMES)
def test_a_released_replay_plays_to_the_same_end(release, pnp, tmp_path, game):
    replay = tmp_path / "replay.json"
    old = release.run("play", "--game", game, "--watch", "--seed", 7, "--save", replay)
    for source in (release.game(game), game):
        new = pnp("play", "--game", source, "--replay", replay, "--json")
        assert (new.status, lost(old, new.json)) == (0, [])
        assert [new.json[key] for key in ("winners", "rounds", "scores")] == [
            old["winners"],
            old["rounds"],
            old["scores"],
        ]


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "show --game keys-of-chronos",
        "validate --game keys-of-chronos",
        "odds --game keys-of-chronos --deck mission --draw 3 --distinct name",
        "odds --roll 2d6",
        "simulate --game keys-of-chronos --games 10 --jobs 1 --players 2",
        "simulate --game lords-of-time --games 10 --jobs 1 --compare short",
        "simulate --game dr-who --deck marauder --draw 3 --games 50",
        "export --game interface-of-time --to svg --out {}",
        "calibrate --out {}",
        "new {}",
    ],
)
def test_a_command_keeps_its_json_keys(release, pnp, tmp_path, command):
    old = release.run(*command.format(tmp_path / "old").split())
    assert lost(old, pnp(*command.format(tmp_path / "new").split(), "--json").json) == []


def test_every_flag_and_python_name_remains(release):
    old, new = (python(folder, Path(__file__).with_name("interface.py")) for folder in (release.folder, ROOT))
    assert lost(old, new, values=True) == []
