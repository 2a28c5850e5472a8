"""`pnp new --from URL` and `pnp pull`, against a server of the tests' own."""

import tomllib

import pytest

from pnp import load
from tests.loading.lists.books import saved, xlsx

FIRST = "Titel,Ilość w talii,Text\nFerry,2,Move a crate.\nStorm,1,Go home.\n"
SECOND = "Titel,Ilość w talii,Text\nFerry,3,Move a crate.\nGull,1,It flies.\n"


@pytest.fixture
def game(pnp, site, tmp_path):
    site.pages["/sea.csv"] = FIRST
    assert pnp("new", "mine", "--from", f"{site.url}/sea.csv").status == 0
    return tmp_path / "mine"


def statuses(run):
    return [source["status"] for source in run.json["sources"]]


def test_a_game_from_an_address_keeps_its_source_and_builds_offline(pnp, site, game, fence):
    assert tomllib.loads((game / "game.toml").read_text("utf-8"))["decks"]["sea"] == {
        "title": "Sea",
        "source": f"{site.url}/sea.csv",
        "file": "sea.csv",
        "name_column": "Titel",
        "count_column": "Ilość w talii",
    }
    fence.connections.clear()
    fence.look_ups.clear()
    assert pnp("build", "--game", game, "--strict", "--json").json["decks"] == {"sea": 3}
    (game / "sea.csv").unlink()
    assert "pnp pull" in pnp("validate", "--game", game, "--json").found("missing-file")[0]["hint"]
    assert (fence.connections, fence.look_ups) == ([], [])


def test_a_pull_shows_the_address_and_what_changed(pnp, site, game, monkeypatch):
    monkeypatch.chdir(game)
    assert "sea.csv is up to date" in pnp("pull").err
    site.pages["/sea.csv"] = SECOND
    assert "Would update" in pnp("pull", "--dry-run").err
    assert (game / "sea.csv").read_text("utf-8") == FIRST
    run = pnp("pull", "--json")
    assert [line.strip() for line in run.err.splitlines()] == [
        *(f"Fetching {site.url}/sea.csv", "Updated sea.csv", "sea: 4 cards now, from 3"),
        *("+ Gull", "- Storm", '~ Ferry, count: "2" is now "3"'),
    ]
    assert run.json["sources"][0]["decks"]["sea"]["edits"] == [
        {"card": "Ferry", "column": "count", "before": "2", "after": "3"}
    ]
    assert (game / "sea.csv").read_text("utf-8") == SECOND
    site.pages["/sea.csv"] = FIRST
    (game / "sea.csv").write_bytes(SECOND.replace("\n", "\r\n").encode())
    assert statuses(pnp("pull", "--json")) == ["updated"]


def test_local_edits_are_never_overwritten_unasked(pnp, site, game):
    edited = (FIRST + "Mine,1,My own.\n").encode()
    (game / "sea.csv").write_bytes(edited)
    run = pnp("pull", "--game", game, "--json")
    assert (run.status, statuses(run)) == (0, ["kept"])
    site.pages["/sea.csv"] = SECOND
    for _ in ("with the lock", "with none"):
        run = pnp("pull", "--game", game, "--json")
        assert (run.status, len(run.found("local-edits")), (game / "sea.csv").read_bytes()) == (1, 1, edited)
        (game / "pull.lock").write_text("[]")
    for backup in ("_sea.before-pull.csv", "_sea.before-pull-2.csv"):
        (game / "sea.csv").write_bytes(edited)
        assert pnp("pull", "--game", game, "--force").status == 0
        assert ((game / "sea.csv").read_text("utf-8"), (game / backup).read_bytes()) == (SECOND, edited)
    assert pnp("validate", "--game", game, "--strict").status == 0


@pytest.mark.parametrize(
    ("page", "code"),
    [
        ("<html><a href='https://accounts.google.com'>Sign in</a>", "private-list"),
        ((429, {}, ""), "download-failed"),
        ((200, {"Content-Length": 10**9}, ""), "limit"),
        ((302, {"Location": "http://lists.example/"}, ""), "unsafe-source"),
        ("", "no-cards"),
        (SECOND.replace("3", "lots"), "bad-count"),
        (SECOND.replace("Ilość w talii", "Cost"), "unknown-column"),
        (saved(xlsx(Cards=[["Titel"], ["A"]])), "damaged-list"),
    ],
    ids=range(8),
)
def test_a_failure_leaves_the_old_copy(pnp, site, game, page, code):
    before = {path: path.read_bytes() for path in game.iterdir() if path.is_file()}
    site.pages["/sea.csv"] = page
    run = pnp("pull", "--game", game, "--force", "--json")
    assert (run.status, statuses(run), bool(run.found(code))) == (1, ["failed"], True)
    assert {path: path.read_bytes() for path in game.iterdir() if path.is_file()} == before


def test_decks_of_one_workbook_share_one_download(pnp, site, tmp_path):
    def book(cooks):
        return saved(xlsx(Ships=[["Name", "Qty"], ["Ferry", 2]], Crew=[["Name", "Num"], ["Cook", cooks], ["Mate", 1]]))

    site.pages["/harbour"] = book(4)
    assert pnp("new", "mine", "--from", f"{site.url}/harbour").status == 0
    site.pages["/harbour"], site.asked = book(5), []
    run = pnp("pull", "--game", "mine", "--deck", "crew", "--json")
    assert (statuses(run), len(site.asked), run.json["sources"][0]["file"]) == (["updated"], 1, "mine/harbour.xlsx")
    assert {key: deck.size for key, deck in load(tmp_path / "mine").decks.items()} == {"ships": 2, "crew": 6}


def test_a_first_pull_makes_the_files_and_one_failure_stops_no_other(pnp, site, write, tmp_path):
    site.pages = {"/b.yml": "- name: Ferry\n", "/c": saved(xlsx(Sheet1=[["name"], ["Scout"]]))}
    tables = {"decks.a": "gone", "decks.b": "b.yml", "units": "c"}
    write("mine/game.toml", "".join(f'[{table}]\nsource = "{site.url}/{page}"\n' for table, page in tables.items()))
    run = pnp("pull", "--game", "mine", "--json")
    assert (run.status, statuses(run)) == (1, ["failed", "created", "created"])
    assert {path.name for path in (tmp_path / "mine").iterdir()} == {"game.toml", "b.yaml", "units.xlsx", "pull.lock"}


def test_tables_and_keywords_are_pulled_too(pnp, site, write, tmp_path):
    site.pages = {"/t.csv": "name,count\nCalm,many\n", "/k.csv": "name,reminder\nSwift,It moves first.\n"}
    write("mine/main.csv", "name\nFerry\n")
    tables = f'[tables.weather]\nsource = "{site.url}/t.csv"\n[keywords]\nsource = "{site.url}/k.csv"\n'
    run = pnp("pull", "--game", write("mine/game.toml", "[decks.main]\n" + tables), "--json")
    assert statuses(run) == ["created", "created"]
    assert [table.cards[0].name for table in load(tmp_path / "mine").tables.values()] == ["Calm", "Swift"]


def test_every_choice_of_an_odd_list_is_written_down(pnp, server, tmp_path):
    server.pages["/a.txt"] = "6;Chléb;Leczy\n4;Łódź;Płynie żwawo\n".encode("cp1250")
    run = pnp("new", "mine", "--from", f"{server.url}/a.txt", "--encoding", "cp1250", "--json")
    assert run.found("unsafe-source")[0]["severity"] == "note"
    game = load(tmp_path / "mine")
    assert [(card.name, card.count) for card in game.decks["a"]] == [("Chléb", 6), ("Łódź", 4)]
    assert [found.code for found in game.diagnostics] == ["list-read"]


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ('source = "http://lists.example/a.csv"', "unsafe-source"),
        ('source = "https://127.0.0.1/a.csv"', "unsafe-source"),
        ('source = "https://lists.example/a.csv"\nfile = "rules.py"', "unsafe-source"),
        ('source = "https://lists.example/a.csv"\nfile = ".vscode/tasks.json"', "unsafe-source"),
        ('source = "https://lists.example/a.csv"\nfile = "../a.csv"', "outside-folder"),
        ('source = "https://a.example"\n[decks.b]\nsource = "https://b.example"\nfile = "a.csv"', "bad-value"),
        ("", "no-source"),
    ],
)
def test_what_a_game_may_not_ask_for_is_refused_with_no_connection(pnp, write, fence, table, code):
    folder = write("mine/game.toml", f"[decks.a]\n{table}\n").parent
    run = pnp("pull", "--game", folder, "--json")
    assert (run.status, len(run.found(code))) == (1, 1)
    assert (fence.connections, fence.look_ups, [path.name for path in folder.iterdir()]) == ([], [], ["game.toml"])


def test_only_a_game_folder_is_pulled(pnp, write, fence):
    assert pnp("pull").status == 2
    for game in (write("a.csv", FIRST), "https://lists.example/a.csv"):
        assert pnp("pull", "--game", game, "--json").found("no-source")
    assert fence.look_ups == []
