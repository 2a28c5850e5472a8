import io
import json
import re
import shutil
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from PIL import Image, ImageChops, ImageStat

from pnp.output.png import rasterise
from pnp.preview import pictures


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def settled(address, until=lambda state: True, query=""):
    for _ in range(1200):
        state = json.loads(get(address, f"/state?{query}")[1])
        if not state["checking"] and until(state):
            return state
        time.sleep(0.05)
    pytest.fail(f"the preview never got there: {state}")


def items(state):
    return {item["name"]: item for shelf in state["shelves"] for item in shelf["items"]}


def test_every_part_has_a_picture_and_a_fault_stands_with_its_card(serve, harbour):
    address = serve(harbour)
    shown = items(settled(address))
    assert {name: [found["code"] for found in item["diagnostics"]] for name, item in shown.items()} == {
        "Sloop": [],
        "Barge": ["overflow"],
        "Tug": [],
        "bay": [],
        "Crate": [],
    }
    for item in shown.values():
        image = Image.open(io.BytesIO(get(address, item["front"])[1]))
        width, height = (side + 2 * item["bleed"] for side in item["size"])
        assert image.width / image.height == pytest.approx(width / height, rel=0.02)
        assert len(image.getcolors(1 << 24)) > 10
    assert get(address, shown["Tug"]["back"])[1] != get(address, shown["Tug"]["front"])[1]
    assert list(items(settled(address, query="search=SAIL+far"))) == ["Sloop"]
    assert list(items(settled(address, query="faulty=1"))) == ["Barge"]
    assert settled(address, query="limit=2")["more"] == 3


def test_it_serves_nothing_else_and_to_no_other_host(serve, harbour):
    address = serve(harbour)
    assert address.startswith("http://127.0.0.1:")
    for path in (
        "/game.toml",
        "/ships.csv",
        "/../server.py",
        "/%2e%2e/server.py",
        "/picture?shelf=x",
        "/picture?shelf=deck:ships&item=9",
    ):
        assert get(address, path)[0] == 404
    assert get(address, "/state?limit=lots")[0] == 400
    assert get(address, "/", Host="example.org")[0] == 403
    assert get(address, "/", Host=f"localhost:{urlsplit(address).port}")[0] == 200


def test_a_game_that_is_broken_from_the_start_is_served_and_its_code_never_runs(serve, write):
    write("game/rules.py", "open(__file__ + '.ran', 'w').close()")
    write("game/cards.csv", "name\nAce\n")
    file = write("game/game.toml", "format = 1\n[decks.cards\n")
    address = serve(file.parent)
    assert [found["code"] for found in settled(address)["diagnostics"]] == ["bad-toml"]
    write("game/game.toml", "format = 1\n[decks.cards]\n")
    assert list(items(settled(address, items))) == ["Ace"]
    assert not file.with_name("rules.py.ran").exists()


def test_a_list_saved_by_replacement_and_its_art_are_followed(serve, write, tmp_path):
    def paint(colour):
        (tmp_path / "pictures").mkdir(exist_ok=True)
        Image.new("RGB", (900, 900), colour).save(tmp_path / "pictures/a.png")

    def has(colour):
        def holds(state):
            picture = get(address, items(state)["B"]["front"])[1]
            return max(Image.open(io.BytesIO(picture)).getcolors(1 << 24))[1] == pytest.approx(colour, abs=2)

        return holds

    address = serve(write("cards.csv", "name\nA\n"))
    write("saving.tmp", "name,image\nB,pictures/a.png\n").replace(tmp_path / "cards.csv")
    settled(address, lambda state: "B" in items(state))
    for colour in ((255, 0, 0), (0, 0, 255)):
        paint(colour)
        settled(address, has(colour))


def test_saves_are_followed_after_folders_are_moved(serve, write, tmp_path):
    def paint(folder, colour):
        folder.mkdir(exist_ok=True)
        Image.new("RGB", (900, 900), colour).save(folder / "a.png")

    def shows(colour):
        def holds(state):
            picture = get(address, items(state)["A"]["front"])[1]
            return max(Image.open(io.BytesIO(picture)).getcolors(1 << 24))[1] == pytest.approx(colour, abs=2)

        return settled(address, holds)

    write("shelf/game/cards.csv", "name,image\nA,a.png\n")
    game = write("shelf/game/game.toml", "[decks.cards]\n").parent
    paint(game / "art", "red")
    address = serve(game)
    paint(tmp_path / "new", "blue")
    shutil.rmtree(game / "art")
    (tmp_path / "new").rename(game / "art")
    shows((0, 0, 255))
    paint(game / "art", "lime")
    shows((0, 255, 0))

    for number, (folder, waits) in enumerate([(game, False), (game, True), (game.parent, True)]):
        folder.rename(tmp_path / "away")
        if waits:
            assert "A" in items(settled(address, lambda state: state["tally"].get("error")))
        (tmp_path / "away").rename(folder)
        for name in (f"B{number}", f"C{number}"):
            write("shelf/game/cards.csv", f"name,image\nA,a.png\n{name},a.png\n")
            assert not settled(address, lambda state, name=name: name in items(state))["tally"].get("error")


def test_a_region_is_drawn_at_the_pixels_asked_for_within_limits(serve, harbour):
    address = serve(harbour)
    front = items(settled(address))["Tug"]["front"]
    whole = Image.open(io.BytesIO(get(address, f"{front}&region=0,0,60,80&pixels=600,800")[1]))
    part = Image.open(io.BytesIO(get(address, f"{front}&region=10,5,40,10&pixels=400,100")[1]))
    assert ImageStat.Stat(part).stddev[0] > 20
    assert max(ImageStat.Stat(ImageChops.difference(whole.crop((100, 50, 500, 150)), part)).mean) < 3
    for bad in ("0,0,9,9&pixels=9000,9", "0,0,0,9&pixels=9,9", "nan,0,9,9&pixels=9,9", "0,0,9&pixels=9,9", "0,0,9,9"):
        assert get(address, f"{front}&region={bad}")[0] == 400


def test_a_save_of_game_toml_redraws_only_the_cards_that_it_changes(serve, harbour, monkeypatch):
    address, drawn, file = serve(harbour), [], harbour / "game.toml"
    monkeypatch.setattr(pictures, "rasterise", lambda *arguments: drawn.append(1) or rasterise(*arguments))

    def tug_after(text):
        revision = settled(address)["revision"]
        file.write_text(text)
        return get(address, items(settled(address, lambda state: state["revision"] > revision))["Tug"]["front"])[1]

    text = file.read_text()
    first = tug_after(text + "\n")
    assert (tug_after(text + "[parameters]\nhand = 5\n"), len(drawn)) == (first, 1)
    assert tug_after(text + '[colours]\npaper = "#ffffcc"\n') != first


def test_the_command(pnp, serve, harbour):
    assert pnp("preview", "--game", "nowhere", "--json").found("unknown-game")
    taken = urlsplit(serve(harbour)).port
    assert pnp("preview", "--game", harbour, "--port", taken, "--json").found("port-unavailable")
    command = [sys.executable, "-m", "pnp", "preview", "--game", harbour, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert b"Sloop" in get(re.search(r"http\S+", process.stderr.readline())[0], "/")[1]
        finally:
            process.terminate()
