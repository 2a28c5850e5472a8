"""Each folder holds files as the release that brought their format wrote them. They are never edited or made again."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from pnp.files import Files
from pnp.loading.web.lock import digest, read_lock
from tests.pdfs import text_of

each_format = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda path: f"format {path.name}"
)


@each_format
def test_a_stored_game_folder_builds_whole(pnp, stored):
    run = pnp("build", "--game", stored / "voyage", "--variant", "quick", "--strict", "--json")
    files = {file["role"]: file["path"] for file in run.json["files"]}
    assert (run.status, run.json["decks"]) == (0, {"sea": 27})
    assert set(files) == {"guide", "cards", "boards", "pieces", "rules"}
    assert "Sunken Crown" in text_of(files["cards"])


@each_format
def test_a_stored_manifest_still_tells_what_changed(pnp, stored):
    change = ["--set", "sea[Black Pearl].gold=4", "--since", stored / "manifest.json"]
    run = pnp("build", "--game", stored / "voyage", *change, "--json")
    # Other cards may rightly be listed too, once a later release draws the frame differently.
    assert {"deck": "sea", "name": "Black Pearl", "count": 4} in run.json["remove"]


@each_format
def test_a_stored_replay_plays_to_the_same_end(pnp, stored):
    run = pnp("play", "--game", stored / "voyage", "--replay", stored / "replay.json", "--json")
    assert (run.status, run.json["diagnostics"]) == (0, [])
    assert run.json["scores"] == [21, 32]


LATER = Path(__file__).parent / "later"
"""The first files of the kinds that came after format 1."""


def test_a_stored_catalogue_still_translates(pnp):
    run = pnp("build", "--game", LATER / "wood", "--lang", "de", "--strict", "--json")
    text = " ".join(text_of(file["path"]) for file in run.json["files"] if file["role"] == "cards")
    assert (run.status, text.count("Eule"), text.count("Fuchs")) == (0, 2, 1)


def test_a_stored_release_record_still_tells_what_changed(pnp, tmp_path):
    game = shutil.copytree(LATER / "wood", tmp_path / "wood")
    (game / "main.csv").write_text("name,count,cost\nOwl,2,5\nFox,1,1\n")
    with ZipFile("old.zip", "w") as old:
        old.write(LATER / "release.json", "release.json")
    (file,) = pnp("release", "--game", game, "--since", "old.zip", "--json").json["files"]
    shutil.unpack_archive(file["path"], "new")
    (sheet,) = Path("new").glob("update-from-0.4/*/wood-change-list.pdf")
    assert "cost 3 → 5" in text_of(sheet)


def test_a_stored_lock_still_vouches_for_its_list():
    game = LATER / "wood"
    assert read_lock(Files(game)) == {"main.csv": digest((game / "main.csv").read_bytes())}
