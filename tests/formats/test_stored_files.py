"""Each numbered folder holds files as that format's release wrote them. They are never edited or made again."""

from pathlib import Path

import pytest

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
