import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from pnp.resources import bundled_games


class Page:
    """Asks the server as its own page does."""

    def __init__(self, address):
        self.host = urlsplit(address).netloc
        token = re.search(rb'"pnp-token" content="(.*?)"', self.send("GET", "/")[1])
        self.headers = {"Origin": f"http://{self.host}", "X-Pnp-Token": token[1].decode() if token else ""}

    def send(self, method, path, body=None, headers=None):
        connection = HTTPConnection(self.host, timeout=120)
        try:
            connection.request(method, path, body, {key: value for key, value in (headers or {}).items() if value})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def get(self, path):
        return json.loads(self.send("GET", path)[1])

    def post(self, path, body=None, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body or {}).encode()
        status, answer = self.send("POST", path, data, self.headers | (headers or {}))
        return status, json.loads(answer) if answer[:1] == b"{" else answer

    def renaming(self, name):
        cells = {"op": "cells", "deck": "ships", "line": 2, "cells": {"name": name}}
        return {"revision": self.get("/state")["revision"], "operations": [cells], "label": "Rename"}

    def names(self):
        return [item["name"] for item in self.get("/state")["shelves"][0]["items"]]


@pytest.fixture
def page(serve, harbour):
    return Page(serve(harbour, editable=True))


def test_an_edit_is_answered_once_the_game_shows_it(page, harbour):
    before = (harbour / "ships.csv").read_bytes()
    status, saved = page.post("/edit", page.renaming("Ketch"))
    assert (status, saved["undo"], saved["files"], page.names()[0]) == (200, "Rename", ["ships.csv"], "Ketch")
    assert page.get("/state")["revision"] == saved["revision"]
    assert (page.post("/undo")[1]["redo"], (harbour / "ships.csv").read_bytes()) == ("Rename", before)
    assert (page.post("/redo")[0], page.names()[0]) == (200, "Ketch")


def test_a_save_from_elsewhere_wins_and_the_page_can_go_on_from_it(page, harbour):
    stale = page.renaming("Ketch")
    (harbour / "ships.csv").write_text("name\nArk\nTug\n")
    status, answer = page.post("/edit", stale)
    assert (status, answer["error"]["code"], page.names()) == (409, "changed-outside", ["Ark", "Tug"])
    assert page.post("/edit", page.renaming("Ketch"))[0] == 200
    assert (harbour / "ships.csv").read_text() == "name\nKetch\nTug\n"


def test_a_write_needs_the_token_the_origin_and_a_modest_size(page, serve, harbour):
    before, edit = (harbour / "ships.csv").read_bytes(), page.renaming("Ketch")
    for headers in (
        {"X-Pnp-Token": None},
        {"X-Pnp-Token": Page(serve(harbour, editable=True)).headers["X-Pnp-Token"]},
        {"Origin": None},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://example.org", "Host": "example.org"},
    ):
        assert page.post("/edit", edit, headers)[0] == 403
    assert page.post("/edit", b" " * 8_000_000)[0] == 413
    for body in (b"{", b'{"revision": 1, "operations": [{"op": "run"}]}', b"[" * 100_000):
        assert page.post("/edit", body)[0] == 400
    assert page.send("GET", "/undo")[0] == 404
    assert (harbour / "ships.csv").read_bytes() == before


def test_the_preview_takes_no_writes(serve, harbour):
    page = Page(serve(harbour))
    assert page.headers["X-Pnp-Token"] == ""
    assert (page.post("/edit", page.renaming("Ketch"))[0], page.send("GET", "/history")[0]) == (404, 404)


def test_a_dropped_file_gets_a_free_name_inside_the_game_and_is_never_code(page, harbour):
    def svg(side):
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h{side}v9z"/></svg>'.encode()

    named = [page.post("/asset?kind=icon&name=../../oar.svg", svg(side))[1]["created"] for side in (5, 5, 6)]
    assert named == [["oar"], ["oar"], ["oar-2"]]
    for query in (
        "kind=picture&name=rules.py",
        "kind=font&name=a.ttf",
        "kind=..&name=a.svg",
        "kind=picture&name=a.png",
    ):
        assert page.post(f"/asset?{query}", b"print(1)")[1]["error"]["code"] == "bad-asset"
    added = {path.relative_to(harbour).as_posix() for path in harbour.rglob("*")} - {"game.toml", "ships.csv"}
    assert added == {"icons", "icons/oar.svg", "icons/oar-2.svg"}


def test_a_lists_new_folder_lies_beside_it_and_replaces_nothing(serve, write, tmp_path):
    page = Page(serve(write("lists/cards.csv", "name\nAce\n"), editable=True))
    write("lists/templates/evil.py", "pass")
    for name in ("../away", str(tmp_path / "away"), "templates", ".git", ""):
        assert page.post("/start/folder", {"name": name})[0] == 422
    assert page.post("/start/folder", {"name": "mine"})[1]["bare"] is False
    assert [path.name for path in tmp_path.rglob("*.py")] == ["evil.py"]
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("game.toml")] == ["lists/mine/game.toml"]


def test_the_command_edits_a_copy_of_a_bundled_game(pnp, tmp_path, monkeypatch):
    opened, (name, folder) = [], next(iter(bundled_games().items()))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pnp.cli.edit.serve", lambda request, *_, about, **__: opened.append((request.game, about)))
    pnp("edit", "--game", name)
    copy = tmp_path / f"my-{name}"
    assert (copy / "game.toml").read_text("utf-8").endswith((folder / "game.toml").read_text("utf-8"))
    (copy / "game.toml").write_text("# mine")
    pnp("edit", "--game", folder)
    assert [(game, "earlier" in about) for game, about in opened] == [(str(copy), False), (str(copy), True)]
    assert (copy / "game.toml").read_text() == "# mine"
