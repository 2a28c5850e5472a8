"""`pnp release`, measured in the zip that it writes."""

import json
import os
import shutil
import time
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

import pnp as api
from pnp.kits.release import record
from tests.paintings import as_file
from tests.pdfs import page_sizes, text_of

GAME = """id = "wood"
title = "Wood"
version = "0.4"
language = "en"
players = [2, 3]
[decks.main]
template = "face"
[pieces.seed]
kind = "token"
count = 2
"""
FACE = """format = 1
[[element]]
type = "text"
text = "{{ card.name }} {{ card.cost }}"
left = 8
right = 8
top = 8
height = 20
"""
LIST = "name,count,cost,notes\nOwl,2,3,too strong\nFox,1,1,\nElk,1,2,\n"
ONE = '[release]\npapers = ["a4"]\ninks = ["full"]\n'


@pytest.fixture
def release(pnp, write):
    """Writes the game, releases it, and gives the run."""
    write("wood/templates/face.toml", FACE)

    def run(*options, game=GAME + ONE, cards=LIST):
        write("wood/game.toml", game)
        write("wood/main.csv", cards)
        return pnp("release", "--game", "wood", "--json", *options)

    return run


def zip_of(run):
    assert run.status == 0, run.err
    (file,) = run.json["files"]
    assert file["role"] == "release"
    return Path(file["path"])


def unpacked(run, folder="unpacked"):
    shutil.unpack_archive(zip_of(run), folder)
    return Path(folder)


def test_the_zip_has_every_edition_a_cover_and_a_read_me(release):
    cards = "name,cost,name_de\nOwl,3,Eule\n"
    run = release(game=GAME + '[languages.de]\ntitle = "Wald"\ndecks.main = "Tiere"\n', cards=cards)
    assert zip_of(run) == Path("out/wood/release-0_4/wood-release-0.4.zip")
    files = unpacked(run)
    english = ["a4", "a4-low-ink", "letter", "letter-low-ink"]
    others = {"README.txt", "README.de.txt", "cover.png", "release.json"}
    assert {path.name for path in files.iterdir()} == {*english, *(f"{name}-de" for name in english), *others}
    assert "Eule" in text_of(files / "letter-low-ink-de/wood-cards.pdf")
    assert round(min(page_sizes(files / "letter/wood-cards.pdf")[0])) == 216
    assert Image.open(BytesIO((files / "cover.png").read_bytes())).size == (1260, 1000)
    read_me = (files / "README.txt").read_text(encoding="utf-8")
    assert all(path.name in read_me for path in (files / "a4").iterdir())
    assert all(words in read_me for words in ("Version 0.4", "letter-low-ink/: Letter paper, low ink", "README.de.txt"))
    german = (files / "README.de.txt").read_text(encoding="utf-8")
    assert "a4-de/: Papierformat A4" in german and "wood-guide.pdf: zuerst lesen" in german


def test_a_po_file_is_a_language_and_a_half_made_one_stops_the_release(release, pnp):
    zip_of(release())
    assert pnp("translate", "--game", "wood", "--lang", "fr").status == 0
    run = release("--out", "second")
    assert run.status == 1 and run.found("untranslated") and not Path("second").exists()
    assert 'languages = ["en"]' in run.found("unfinished-edition")[0]["hint"]
    assert not (unpacked(release(game=GAME + ONE + 'languages = ["en"]')) / "a4-fr").exists()


@pytest.mark.parametrize(("key", "boxed"), [("", True), ("box = false\n", False)])
def test_a_box_that_the_game_declares_is_released_and_offered(release, pnp, key, boxed):
    files = unpacked(release(game=GAME + '[boxes.game]\nholds = ["main"]\n' + ONE + key))
    assert (files / "a4/wood-box.pdf").exists() == boxed
    assert ("add --box" in pnp("build", "--game", "wood", *["--box"] * boxed).err) != boxed


def test_cards_with_art_to_the_edge_are_released_with_the_bleed_of_the_table(release, write):
    look = "format = 1\nbackground = \"{{ 'red' if card.cost > 1 else 'blue' }}\"\n"
    write("wood/templates/face.toml", look)
    (note,) = release(cards="name,count,cost\nOwl,8,3\nFox,1,1\n").found("butted-edges")
    assert "bleed = 2 under [release]" in note["hint"]
    run = release(game=GAME + ONE + "bleed = 3\n", cards="name,count,cost\nOwl,8,3\nFox,1,1\n")
    assert (run.found("butted-edges"), len(page_sizes(unpacked(run) / "a4/wood-cards.pdf"))) == ([], 2)
    assert release(game=GAME + ONE + "bleed = 7\n").status == 1


def test_the_same_game_gives_the_same_bytes_and_tells_nothing_else(release, tmp_path, monkeypatch):
    first = zip_of(release()).read_bytes()
    other = shutil.copytree("wood", tmp_path / "else where" / "copy")
    os.utime(other / "main.csv", (0, 0))
    monkeypatch.chdir(other)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert api.release(".", out=tmp_path / "second").files[0].path.read_bytes() == first
    with ZipFile(BytesIO(first)) as archive:
        everything = b"".join(archive.read(name) for name in archive.namelist())
    for private in (tmp_path.name, str(Path(api.__file__).parents[1]), "too strong"):
        assert private.encode() not in everything


def test_an_update_pack_has_only_what_changed(release):
    earlier = zip_of(release())
    newer = (GAME + ONE).replace("0.4", "0.5")
    cards = LIST.replace("Owl,2,3", "Owl,2,5").replace("Elk,1,2,\n", "")
    files = unpacked(release("--since", earlier, game=newer, cards=cards))
    assert earlier.exists()
    reprints = text_of(files / "update-from-0.4/a4/wood-changes.pdf")
    assert reprints.count("Owl 5") == 2 and "Fox" not in reprints
    sheet = text_of(files / "update-from-0.4/a4/wood-change-list.pdf")
    assert "cost 3 → 5" in sheet and "Elk" in sheet
    read_me = (files / "README.txt").read_text(encoding="utf-8")
    assert "update-from-0.4/a4/wood-changes.pdf" in read_me and "a4/wood-pieces.pdf" not in read_me

    files = unpacked(release("--since", earlier, game=newer.replace("count = 2", "count = 3")), "pieces")
    assert not (files / "update-from-0.4").exists()
    assert "a4/wood-pieces.pdf" in (files / "README.txt").read_text(encoding="utf-8")


def stored(**keys):
    return json.dumps({"format": 1, "game": "wood", "version": "0.3", "cards": [], "files": {}} | keys)


@pytest.mark.parametrize(
    ("name", "content", "method", "code"),
    [
        ("other.txt", "", ZIP_DEFLATED, "no-baseline"),
        ("release.json", "[" * 5000, ZIP_DEFLATED, "no-baseline"),
        ("release.json", stored(game="chess"), ZIP_DEFLATED, "no-baseline"),
        ("release.json", stored(format=2), ZIP_DEFLATED, "no-baseline"),
        ("release.json", stored(), ZIP_BZIP2, "no-baseline"),
        ("release.json", stored().ljust(10_001), ZIP_DEFLATED, "limit"),
    ],
    ids=range(6),
)
def test_a_zip_that_is_no_release_of_the_game_is_refused(release, monkeypatch, name, content, method, code):
    monkeypatch.setattr(record, "MAX_RECORD", 10_000)
    with ZipFile("old.zip", "w", method) as archive:
        archive.writestr(name, content)
    (found,) = release("--since", "old.zip").found(code)
    assert found["file"] == "old.zip" and not Path("out").exists()


def test_versions_stay_part_of_a_name(release):
    cards = [{"language": "en", "ink": "full", "fingerprints": {}, "cells": {}}]
    with ZipFile("old.zip", "w") as archive:
        archive.writestr("release.json", stored(version="/../../x", cards=cards))
    path = zip_of(release("--since", "old.zip", game=(GAME + ONE).replace("0.4", "../1 β")))
    assert path.parents[1] == Path("out/wood")
    with ZipFile(path) as archive:
        assert any(name.startswith("update-from-x-") for name in archive.namelist())
        assert not any(".." in name for name in archive.namelist())


def test_pictures_are_reduced_to_stay_under_a_size(release, write):
    write("wood/art/noise.jpg", as_file(Image.frombytes("RGB", (750, 1050), Random(1).randbytes(2_362_500)), "JPEG"))
    write("wood/art/box.png", as_file(Image.new("RGB", (400, 200), "teal")))
    game = GAME.replace('"face"', '"face"\nback = "art/noise.jpg"') + ONE + 'cover = "art/box.png"\n'
    most = zip_of(release(game=game)).stat().st_size * 9 // 10_000
    run = release(game=game + f'max_size = "{most} kB"')
    assert zip_of(run).stat().st_size <= most * 1000
    assert "pictures are reduced to" in run.found("resized")[0]["message"]
    cover = Image.open(unpacked(run) / "cover.png")
    assert (cover.size, cover.getpixel((600, 300))) == ((1260, 630), (0, 128, 128))
    before = zip_of(run).read_bytes()
    (found,) = release(game=game + 'max_size = "5 kB"').found("too-large")
    assert found["line"] == game.count("\n") + 1 and "150 dpi" in found["message"]
    assert zip_of(run).read_bytes() == before


@pytest.mark.parametrize(
    "line", ['papers = ["a44"]', "inks = []", 'inks = ["grey"]', 'languages = ["german"]', 'max_size = "big"']
)
def test_a_fault_in_the_table_has_its_line(release, line):
    (found,) = release(game=f"{GAME}[release]\n{line}").found("bad-value")
    assert found["line"] == GAME.count("\n") + 2


def test_validate_finds_a_cover_that_is_missing(pnp, write):
    write("lone/cards.csv", "name,text\nOwl,Sees all.\n")
    game = write("lone/game.toml", '[decks.cards]\n[release]\ncover = "box.png"\n')
    found = pnp("validate", "--game", game, "--json").json["diagnostics"]
    assert [(each["code"], each["line"]) for each in found if each["severity"] != "note"] == [("missing-art", 3)]
