"""`--game URL`, against a server of the tests' own."""

import gzip
import time
from threading import Event
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from pnp import PnpError, load
from pnp.loading.web.fetch import fetch
from pnp.loading.web.public import is_public
from pnp.model.request import Request
from pnp.preview.running import previewing
from tests.loading.lists.books import saved, xlsx

LIST = "name,qty\nFerry,2\nStorm,1\n"
SIGN_IN = '<!DOCTYPE html><html><title>Sign in</title><input type="password">'


def failure(address, public_only=False):
    with pytest.raises(PnpError) as raised:
        fetch(address, public_only=public_only)
    (found,) = raised.value.diagnostics
    assert found.hint
    return found


def test_a_list_builds_from_its_address(pnp, server, tmp_path):
    server.pages = {"/a": (302, {"Location": "/Sea%20cards.csv?v=2"}, ""), "/Sea%20cards.csv?v=2": LIST}
    run = pnp("build", "--game", f"{server.url}/a", "--strict", "--json")
    assert (run.status, run.json["decks"]) == (0, {"Sea-cards": 3})
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(
    ("headers", "body", "deck"),
    [
        ({"Content-Disposition": "attachment; filename=\"Sea.csv\"; filename*=UTF-8''S%C3%A9a%202.csv"}, LIST, "Séa-2"),
        ({"Content-Disposition": 'attachment; filename="../../up.csv"'}, LIST, "up"),
        ({"Content-Type": "application/yaml"}, "Ferry: 2\nStorm: 1\n", "export"),
        ({"Content-Type": "text/html"}, LIST, "export"),
        ({"Content-Encoding": "gzip"}, gzip.compress(LIST.encode()), "export"),
        ({}, saved(xlsx(Ships=[["name", "qty"], ["Ferry", 3]])), "ships"),
    ],
    ids=range(6),
)
def test_what_the_server_says_of_the_file(server, headers, body, deck):
    server.pages["/export"] = (200, headers, body)
    assert {key: found.size for key, found in load(f"{server.url}/export").decks.items()} == {deck: 3}


def test_a_fault_is_given_at_the_address(pnp, server):
    server.pages["/a.csv"] = "name,qty\nFerry,lots\n"
    (found,) = pnp("show", "--game", f"{server.url}/a.csv", "--json").found("bad-count")
    assert (found["file"], found["line"]) == (f"{server.url}/a.csv", 2)


def test_a_sheets_link_is_fetched_as_its_export(pnp, server, monkeypatch):
    monkeypatch.setattr("pnp.loading.web.links._SHEETS", server.url)
    link = "https://docs.google.com/spreadsheets/d/KEY/edit#gid=7"
    server.pages["/d/KEY/export?format=csv&gid=7"] = LIST
    server.pages["/d/KEY/export?format=xlsx"] = saved(xlsx(Ships=[["name"], ["A"]], Crew=[["name"], ["B"]]))
    run = pnp("show", "--game", link, "--json")
    assert (run.json["decks"]["cards"]["size"], len(run.found("skipped-sheet"))) == (3, 1)
    assert list(pnp("show", "--game", link, "--sheet", "Crew", "--json").json["decks"]) == ["crew"]
    server.pages["/d/KEY/export?format=csv&gid=7"] = "<html><body>Loading"
    assert "Anyone with the link" in failure(link).hint


@pytest.mark.parametrize(
    ("page", "code", "words"),
    [
        (SIGN_IN, "private-list", "sign in"),
        ((401, {}, ""), "private-list", "sign in"),
        ((403, {}, ""), "private-list", "sign in"),
        ((302, {"Location": "https://accounts.google.com/ServiceLogin"}, ""), "private-list", "sign in"),
        ("<html><body>My game", "download-failed", "a web page"),
        ((429, {"Retry-After": "90"}, ""), "download-failed", "90 seconds"),
        ((404, {}, ""), "download-failed", "no such file"),
        ((503, {}, ""), "download-failed", "503"),
        ((206, {}, LIST), "download-failed", "206"),
        ((302, {"Location": "/a"}, ""), "download-failed", "redirects more"),
        ((302, {"Location": "file:///cards.csv"}, ""), "download-failed", "no web address"),
        ((200, {"Content-Length": 500}, LIST), "download-failed", "broke off"),
        ((200, {"Content-Length": 10**9}, LIST), "limit", "50 MB"),
        ((200, {"Content-Length": None}, "x" * 200_000), "limit", "50 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"x" * 200_000)), "limit", "50 MB"),
    ],
    ids=range(15),
)
def test_each_failure_has_its_own_words(server, fence, monkeypatch, page, code, words):
    monkeypatch.setattr("pnp.loading.lists.limits.MAX_BYTES", 100_000)
    server.pages["/a"] = page
    found = failure(f"{server.url}/a")
    assert (found.code, words in str(found)) == (code, True)
    assert set(fence.look_ups) == {"127.0.0.1"}


@pytest.mark.parametrize("limit", ["WAIT_SECONDS", "TOTAL_SECONDS"])
def test_a_silent_or_dripping_server_times_out(server, monkeypatch, limit):
    done = Event()

    def stall(handler):
        while not done.wait(0.02):
            handler.wfile.write(b"H" * (limit == "TOTAL_SECONDS"))

    monkeypatch.setattr(f"pnp.loading.web.fetch.{limit}", 0.2)
    server.pages["/a"] = stall
    try:
        assert "timed out" in failure(f"{server.url}/a").message
    finally:
        done.set()
        time.sleep(0.05)  # The download's thread ends once the server hangs up.


def test_addresses_that_lead_nowhere(fence):
    assert "cannot be found" in failure("http://nowhere.example/a.csv").message
    assert "no valid" in failure("http://[bad/a.csv").message
    assert "secret" not in str(failure("http://me:secret@nowhere.example/a.csv"))
    assert fence.connections == []


def test_a_proxy_is_used(server, monkeypatch):
    monkeypatch.setattr("pnp.loading.web.fetch.getproxies", lambda: {"http": server.url})
    monkeypatch.setattr("pnp.loading.web.fetch.proxy_bypass", lambda _: False)
    server.pages["http://lists.example/a.csv"] = LIST
    assert fetch("http://lists.example/a.csv", public_only=False).data == LIST.encode()


@pytest.mark.parametrize(
    "address",
    [
        *("http://lists.example/a.csv", "ftp://lists.example/a.csv", "file:///a.csv", "https://localhost/a.csv"),
        *("https://127.0.0.1/a.csv", "https://[::1]/a.csv", "https://10.0.0.1/a.csv", "https://2130706433/a.csv"),
        *("https://printer.local/a.csv", "https://inner.example/a.csv", "https://mixed.example/a.csv"),
    ],
)
def test_what_is_not_public_https_is_refused_with_no_connection(fence, address):
    fence.names |= {"inner.example": ["192.168.0.2"], "mixed.example": ["10.0.0.1", "127.0.0.1"]}
    assert failure(address, public_only=True).code == "unsafe-source"
    assert fence.connections == []


def test_which_numbers_are_public():
    private = (
        "0.0.0.0 172.16.0.1 100.64.0.1 169.254.0.1 224.0.0.1 fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1"
    )
    assert not any(map(is_public, [*private.split(), "2002:a00:1::"]))
    assert all(map(is_public, ["93.184.216.34", "2606:2800:220:1::1", "64:ff9b::5db8:d822"]))


def test_a_public_fetch_looks_its_host_up_once_and_checks_its_certificate(site, fence):
    site.pages["/a.csv"] = LIST
    assert fetch(f"{site.url}/a.csv", public_only=True).data == LIST.encode()
    assert (fence.look_ups.count("lists.example"), site.asked) == (1, [(site.url.removeprefix("https://"), "/a.csv")])
    fence.names["other.example"] = fence.names["lists.example"]
    assert "no secure connection" in failure(site.url.replace("lists", "other"), public_only=True).message


@pytest.mark.parametrize("target", ["http://lists.example/a.csv", "https://inner.example/a.csv", "https://10.0.0.1/"])
def test_a_redirect_is_held_to_the_same_rule(site, fence, target):
    fence.names["inner.example"] = ["192.168.0.2"]
    site.pages["/a.csv"] = (307, {"Location": target}, "")
    assert failure(f"{site.url}/a.csv", public_only=True).code == "unsafe-source"
    assert len(fence.connections) == 1


def test_the_preview_shows_a_list_from_the_web(server, fence, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server.pages["/a.csv"] = LIST
    with previewing(Request(f"{server.url}/a.csv"), 0) as address:
        fence.ports.add(urlsplit(address).port)
        with build_opener(ProxyHandler({})).open(f"{address}state") as response:
            assert b"Ferry" in response.read()
