import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest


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
    assert page.post("/edit", b"", {"Content-Length": "1000001"})[0] == 413
    for body in (b"{", b'{"revision": 1, "operations": [{"op": "run"}]}', b"[" * 100_000):
        assert page.post("/edit", body)[0] == 400
    assert page.send("GET", "/undo")[0] == 404
    assert (harbour / "ships.csv").read_bytes() == before


def test_the_preview_takes_no_writes(serve, harbour):
    page = Page(serve(harbour))
    assert page.headers["X-Pnp-Token"] == ""
    assert (page.post("/edit", page.renaming("Ketch"))[0], page.send("GET", "/history")[0]) == (404, 404)
