import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from pnp.diagnostics import PnpError
from pnp.kits.manifest import Kit
from pnp.kits.staging import staged
from tests.paper import snapshot


def publish(folder, contents):
    with staged(folder) as stage:
        for name, text in contents.items():
            stage.path(name).write_text(text)
        return stage.publish(Kit((), {}, ()))


def test_a_rebuild_removes_its_own_stale_files_and_no_others(tmp_path):
    folder = tmp_path / "a4"
    publish(folder, {"cards.pdf": "old", "boards.pdf": "old", "images/one.png": "old"})
    (folder / "notes.pdf").write_text("mine")
    publish(folder, {"cards.pdf": "new"})
    assert {path.name for path in tmp_path.rglob("*")} == {"a4", "cards.pdf", "notes.pdf", "manifest.json"}
    assert (folder / "cards.pdf").read_text() == "new"


def test_an_edited_manifest_cannot_have_a_file_outside_its_folder_removed(tmp_path, write):
    mine = write("mine.txt", "mine")
    write("a4/manifest.json", f'{{"format": 1, "files": [], "contents": ["../mine.txt", "{mine.as_posix()}", 7]}}')
    publish(tmp_path / "a4", {"cards.pdf": "new"})
    assert mine.exists()


def test_a_first_build_that_fails_leaves_no_folder(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "out" / "game" / "a4") as stage:
        stage.path("cards.pdf").write_text("half")
        raise KeyboardInterrupt
    assert not snapshot(tmp_path)


@pytest.mark.parametrize("step", range(6))
@pytest.mark.parametrize(("failure", "seen"), [(KeyboardInterrupt, KeyboardInterrupt), (PermissionError, PnpError)])
def test_a_failure_at_any_step_of_the_swap_is_undone(tmp_path, monkeypatch, step, failure, seen):
    publish(tmp_path / "a4", {"cards.pdf": "old", "boards.pdf": "old"})
    before, steps, move = snapshot(tmp_path), iter(range(100)), Path.replace

    def failing(source, target):
        if next(steps) == step:
            raise failure
        return move(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(seen):
        publish(tmp_path / "a4", {"cards.pdf": "new", "rules.pdf": "new"})
    assert snapshot(tmp_path) == before


def texts(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != "manifest.json"}


def test_the_users_files_are_kept_under_other_names_and_told_of(tmp_path, write):
    folder = tmp_path / "a4"
    publish(folder, {"cards.pdf": "old", "boards.pdf": "old", "guide.pdf": "old"})
    for name in ("cards.pdf", "boards.pdf", "rules.pdf", "rules-kept.pdf"):
        write(f"a4/{name}", f"my {name}")
    kit = publish(folder, {"cards.pdf": "new", "rules.pdf": "new"})
    kept = {"cards-kept.pdf": "my cards.pdf", "boards-kept.pdf": "my boards.pdf", "rules-kept-2.pdf": "my rules.pdf"}
    assert texts(folder) == {"cards.pdf": "new", "rules.pdf": "new", "rules-kept.pdf": "my rules-kept.pdf", **kept}
    assert {(found.code, Path(found.place.file).name) for found in kit.diagnostics} == {("file-kept", n) for n in kept}
    assert publish(folder, {"cards.pdf": "newer"}).diagnostics == ()


def test_a_foreign_manifest_is_kept(tmp_path, write):
    write("a4/manifest.json", '{"name": "my web app"}')
    publish(tmp_path / "a4", {"cards.pdf": "new"})
    assert texts(tmp_path / "a4") == {"cards.pdf": "new", "manifest-kept.json": '{"name": "my web app"}'}


def test_under_a_manifest_with_no_digests_a_file_saved_later_is_the_users(tmp_path, write):
    manifest = write("a4/manifest.json", '{"format": 1, "files": [], "contents": ["cards.pdf", "rules.pdf"]}')
    for path, seconds in ((write("a4/cards.pdf", "old"), 99), (manifest, 100), (write("a4/rules.pdf", "edited"), 200)):
        os.utime(path, (seconds, seconds))
    publish(tmp_path / "a4", {"cards.pdf": "new"})
    assert texts(tmp_path / "a4") == {"cards.pdf": "new", "rules-kept.pdf": "edited"}


def test_runs_into_one_folder_take_turns(tmp_path):
    def run(number):
        publish(tmp_path / "out/g/png", {f"{number}-{card}.png": "x" for card in range(20)})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, range(12)))
    listed = json.loads((tmp_path / "out/g/png/manifest.json").read_text())["contents"]
    assert (len(listed), sorted(texts(tmp_path / "out/g/png"))) == (20, listed)


KILLED = """
import os, sys
from pathlib import Path
from tests.kits.test_staging import publish
steps, move = iter(range(100)), Path.replace
Path.replace = lambda *paths: os._exit(9) if next(steps) == int(sys.argv[2]) else move(*paths)
publish(Path(sys.argv[1]), {"cards.pdf": "new", "rules.pdf": "new"})
"""


@pytest.mark.parametrize("step", range(7))
def test_after_a_kill_at_any_step_the_next_run_leaves_a_whole_kit(tmp_path, write, step):
    publish(tmp_path / "a4", {"cards.pdf": "old", "boards.pdf": "old"})
    write("a4/rules.pdf", "mine")
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, tmp_path / "a4", str(step)], cwd=Path(__file__).parents[2], check=False
    )
    assert (killed.returncode, (tmp_path / "a4/manifest.json").exists()) == (9, True)
    publish(tmp_path / "letter", {"cards.pdf": "other"})
    old = {"cards.pdf": "old", "boards.pdf": "old", "rules.pdf": "mine"}
    assert texts(tmp_path / "a4") == (
        {"cards.pdf": "new", "rules.pdf": "new", "rules-kept.pdf": "mine"} if step else old
    )
    listed = json.loads((tmp_path / "a4/manifest.json").read_text())["contents"]
    assert listed == (["cards.pdf", "rules.pdf"] if step else ["boards.pdf", "cards.pdf"])


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
@pytest.mark.parametrize("link", ["out", "out/g", "out/g/a4"])
def test_nothing_is_written_through_a_link_that_came_with_a_game(pnp, write, tmp_path, monkeypatch, link):
    write("g/c.csv", "name\nAnt\n")
    monkeypatch.chdir(write("g/game.toml", "[decks.c]").parent)
    (tmp_path / "elsewhere").mkdir()
    Path(link).parent.mkdir(parents=True, exist_ok=True)
    Path(link).symlink_to(tmp_path / "elsewhere")
    run = pnp("build", "--game", ".", "--json")
    assert (run.status, run.found("unwritable-output")[0]["file"], snapshot(tmp_path / "elsewhere")) == (1, link, {})
    assert pnp("build", "--game", ".", "--out", tmp_path / "elsewhere").status == 0
