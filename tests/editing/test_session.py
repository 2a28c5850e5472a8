import pytest

from pnp.editing.folder import Change, Folder
from pnp.editing.refusal import Refused
from pnp.resources import bundled_games

MINE = '[[element]]\nid = "a"\ntype = "rect"\nleft = 1\n'


def left(value):
    return {"op": "set", "element": "a", "keys": {"left": value}}


def test_a_file_changed_outside_is_not_written_until_the_page_has_seen_it(ships):
    designer = ships(MINE)
    file, seen, face = designer.source / "templates/mine.toml", designer.revision, designer.face()
    file.write_text(MINE + "# theirs\n")
    for _ in ("before the watch tells of it", "and after"):
        with pytest.raises(Refused, match="changed outside"):
            designer.edit(left(2), revision=seen, face=face)
        designer.reload()
    designer.edit(left(2))
    assert file.read_text() == MINE.replace("1", "2") + "# theirs\n"


def test_undo_and_redo_never_lose_a_change_from_outside(ships):
    designer = ships(MINE)
    file = designer.source / "templates/mine.toml"
    designer.edit(left(2), merge="nudge")
    file.write_text(theirs := file.read_text() + "# theirs\n")
    designer.reload()
    designer.edit(left(3), merge="nudge")
    designer.undo()
    with pytest.raises(Refused, match="changed outside"):
        designer.undo()
    assert file.read_text() == theirs
    file.write_text("# all new\n")
    with pytest.raises(Refused, match="changed outside"):
        designer.redo()
    assert file.read_text() == "# all new\n"


def test_a_run_of_nudges_is_one_step(ships):
    designer = ships(MINE)
    seen = designer.revision
    for value in (2, 3, 4):
        designer.edit(left(value), merge="nudge", label="Nudge a", revision=seen)
    designer.undo()
    assert (designer.element("a"), designer.session.history.labels) == ({"left": 1}, (None, "Nudge a"))


def test_a_line_from_before_a_card_was_removed_is_refused(ships):
    designer = ships()
    seen = designer.revision
    designer.edit({"op": "remove-card", "deck": "ships", "line": 2})
    with pytest.raises(Refused, match="added or moved"):
        designer.edit({"op": "cells", "deck": "ships", "line": 2, "cells": {"cost": "9"}}, revision=seen)


def test_a_step_that_fails_half_way_leaves_nothing(ships):
    designer = ships()
    before = designer.files()
    (designer.source / "game.toml").chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        designer.edit({"op": "set", "element": "title", "keys": {"size": 9}})
    assert designer.files() == before


def test_a_file_keeps_its_permissions_and_a_link_to_it_stays_a_link(ships):
    designer = ships(MINE)
    link, file = designer.source / "templates/mine.toml", designer.source / "real.toml"
    link.rename(file).chmod(0o640)
    link.symlink_to(file)
    designer.reload()
    designer.edit(left(2))
    assert (link.is_symlink(), file.stat().st_mode & 0o777, file.read_text()) == (True, 0o640, MINE.replace("1", "2"))


@pytest.mark.parametrize(
    "name", ["rules.py", "art/x.PY", "a.pth", "../other.toml", ".git/x.toml", "away/x.csv", "code.csv", "notes.md"]
)
def test_only_the_games_own_data_can_be_written(tmp_path, write, name):
    game = write("game/rules.py", "pass").parent
    (game / "away").symlink_to(tmp_path)
    (game / "code.csv").symlink_to(game / "rules.py")
    folder, before = Folder(game), sorted(tmp_path.iterdir()) + sorted(game.iterdir())
    with pytest.raises(Refused):
        folder.apply({name: Change(folder.read(name), b"x")})
    assert (sorted(tmp_path.iterdir()) + sorted(game.iterdir()), (game / "rules.py").read_text()) == (before, "pass")


def test_a_bundled_game_is_never_written():
    with pytest.raises(Refused, match="pnp's own"):
        Folder(next(iter(bundled_games().values()))).writable("game.toml")
