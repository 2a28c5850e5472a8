import sys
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
        stage.publish(Kit((), {}, ()))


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


@pytest.mark.skipif(sys.platform == "win32", reason="folders cannot be locked")
def test_a_build_clears_what_a_killed_one_left_but_not_what_a_running_one_holds(tmp_path, write):
    left = write(".pnp-staging-killed/new/cards.pdf", "half")
    with staged(tmp_path / "letter") as running:
        running.path("cards.pdf").write_text("new")
        publish(tmp_path / "a4", {"cards.pdf": "new"})
        assert running.path("cards.pdf").exists()
    assert not left.exists()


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
