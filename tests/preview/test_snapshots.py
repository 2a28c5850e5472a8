"""What the page is told from one save to the next, with no server and no watch between."""

import gc
import time
import weakref
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.model.request import Request
from pnp.preview.canvas.plan import face_plan
from pnp.preview.keys import Row, keys_for
from pnp.preview.pictures import Wanted
from pnp.preview.state import Query
from pnp.preview.worker import Worker

TEMPLATE = """background = "#ffeecc"
[[element]]
id = "title"
type = "text"
width = 16
height = 9
text = "{{ %s }}"
"""
GAME = """[decks.cards]
template = "mine"
back = "rear"
[decks.more]
file = "cards.csv"
template = "mine"
[pieces.coin]
kind = "token"
size = 25
template = "coin"
[boards.bay]
kind = "square"
columns = 2
rows = 2
[boxes.tin]
holds = ["cards"]
front = "lid"
"""
CARDS = "name,cost\nAce,1\nKing,2\n"


@pytest.fixture
def game(write):
    for name, words in {"mine": "card.name ~ (card.cost + 1)", "rear": "'R'", "coin": "'C'", "lid": "'L'"}.items():
        write(f"game/templates/{name}.toml", TEMPLATE % words)
    write("game/cards.csv", CARDS)
    write("game/rulebook.md", "# Rules\n\nPlay.\n")
    return write("game/game.toml", GAME).parent


@pytest.fixture
def worker(game):
    with closing(Worker(Request(str(game)))) as worker:
        yield worker


def saved(worker, **query):
    """The state once the game has been read again and checked."""
    worker.reload()
    seen = -1
    while (state := worker.state(Query(**query)))["checking"]:
        seen = worker.wait(seen, 1)
    return state


def items(state):
    return {item["key"]: item for shelf in state["shelves"] for item in shelf["items"]}


def small(worker, key, side):
    asked = {"key": key, "side": side, "region": "0,0,64,90", "pixels": "128,180"}
    return worker.picture(Wanted.asked(asked))


BREAKS = {
    "an open quote": ("templates/mine.toml", '"title"', '"title', "deck:more/King", "front"),
    "a misspelt type": ("templates/mine.toml", '"text"', '"txet"', "deck:cards/King", "front"),
    "half an expression": ("templates/mine.toml", "+ 1)", "+ ", "deck:cards/King", "front"),
    "a back's template": ("templates/rear.toml", '"title"', '"title', "deck:cards/King", "back"),
    "a token's template": ("templates/coin.toml", '"title"', '"title', "pieces/coin", "front"),
    "a box's template": ("templates/lid.toml", '"title"', '"title', "boxes/tin", "front"),
    "a template's name": ("game.toml", '"mine"', '"mien"', "deck:cards/King", "front"),
    "a deck's key": ("game.toml", "template =", "templat =", "deck:cards/King", "front"),
    "a deck's table": ("game.toml", "[decks.cards]", "[deck.cards]", "deck:cards/King", "front"),
    "a piece's table": ("game.toml", "[pieces.", "[piece.", "pieces/coin", "front"),
    "a board's kind": ("game.toml", '"square"', '"sqare"', "boards/bay", "front"),
    "a header": ("cards.csv", "cost", "cots", "deck:cards/King", "front"),
    "an emptied list": ("cards.csv", CARDS, "", "deck:cards/King", "front"),
    "a document": ("rulebook.md", "Play.", "{% if", "rules/1", "front"),
}


@pytest.mark.parametrize(("file", "sound", "broken", "key", "side"), BREAKS.values(), ids=BREAKS)
def test_a_broken_save_keeps_the_last_good_pictures(worker, game, file, sound, broken, key, side):
    before, text = saved(worker), (game / file).read_text()
    picture = small(worker, key, side)
    assert picture and not before["tally"].get("error")
    (game / file).write_text(text.replace(sound, broken))
    for _ in range(2):
        state = saved(worker)
        assert state["tally"]["error"] and state["stale"]
        assert list(items(state)) == list(items(before))
        assert small(worker, key, side) == picture
    (game / file).write_text(text)
    assert not saved(worker)["stale"]


def test_only_what_a_save_harms_is_held_back(worker, game):
    saved(worker)
    (game / "templates/coin.toml").write_text("[[element")
    (game / "cards.csv").write_text("name,cost\nNew,\nAce,1\n")
    state = saved(worker, open="deck:cards/Ace")
    assert [item["name"] for item in state["shelves"][0]["items"]] == ["New", "Ace"]
    assert state["stale"] and not state["open"]["stale"]


def test_what_is_taken_out_on_purpose_goes(worker, game):
    saved(worker)
    (game / "rulebook.md").unlink()
    (game / "game.toml").write_text("[decks.cards]\n")
    assert list(items(saved(worker))) == ["deck:cards/Ace", "deck:cards/King"]
    assert list(items(worker.state(Query(shelf="boxes")))) == ["boxes/cards"]


def test_every_side_has_a_picture_and_the_guides_of_its_own_outline(worker, game):
    more = '[pieces.man]\nkind = "standee"\nback = "rear"\n[pieces.die]\nkind = "die"\nsides = 4\n'
    hexes = 'file = "cards.csv"\nshape = "hex"\ncard_size = "60x52mm"'
    (game / "game.toml").write_text(GAME.replace('file = "cards.csv"', hexes) + more)
    shown = items(saved(worker, search=""))
    assert {key: [side["name"] for side in item["sides"]] for key, item in shown.items() if "King" not in key} == {
        "deck:cards/Ace": ["front", "back"],
        "deck:more/Ace": ["front"],
        "boards/bay": ["front"],
        "pieces/coin": ["front"],
        "pieces/man": ["net", "front", "back"],
        "pieces/die": ["net", "side-1", "side-2", "side-3", "side-4"],
        "rules/1": ["front"],
        "boxes/tin": ["net", "front", "back", "left", "right", "top", "bottom"],
    }
    assert all(small(worker, key, side["name"]) for key, item in shown.items() for side in item["sides"])
    tile = shown["deck:more/Ace"]["sides"][0]["outlines"]
    assert set(tile["trim"].strip("MZ").split("L")) == {"0,26", "15,0", "45,0", "60,26", "45,52", "15,52"}
    assert {round(float(point.split(",")[1])) for point in tile["safe"].strip("MZ").split("L")} == {3, 26, 49}


def test_a_board_can_be_edited_where_a_template_draws_on_it(worker, game):
    assert not items(saved(worker))["boards/bay"]["sides"][0]["editable"]
    (game / "game.toml").write_text(GAME.replace("rows = 2", 'rows = 2\nunder = "rear"\ntemplate = "lid"'))
    (side,) = items(saved(worker))["boards/bay"]["sides"]
    plan = worker.run(lambda snapshot: face_plan(snapshot, "boards/bay", "", {}))
    assert side["editable"] and plan.size == side["size"]
    assert plan.target.keys == ("boards", "bay", "template")


@pytest.mark.parametrize(
    ("search", "found"),
    [("eclair", "Éclair"), ("ÉTÉ", "Ete"), ("l'or", "L’or"), ("d’or", "D'or"), ("lodz", "Łódź"), ("か", "か")],
)
def test_search_ignores_accents_and_the_kind_of_apostrophe(write, search, found):
    names = write("names.csv", "name\nÉclair\nEte\nL’or\nD'or\nŁódź\nか\nが\n")
    with closing(Worker(Request(str(names)))) as worker:
        assert [item["name"] for item in items(worker.state(Query(search))).values()] == [found]


def test_a_write_that_has_been_read_is_not_read_again_when_the_watch_tells_of_it(worker, game):
    file = game / "cards.csv"
    revision = worker.reload([file])
    worker.notice({file})
    assert worker.state(Query())["revision"] == revision
    file.write_text(CARDS + "Jack,3\n")
    worker.notice({file})
    assert worker.state(Query())["revision"] > revision


def test_earlier_saves_do_not_pile_up_in_memory(worker, monkeypatch):
    monkeypatch.setattr("pnp.preview.worker._IDLE", 0.01)
    gc.disable()
    try:
        saved(worker)
        first = worker.run(weakref.ref)
        saved(worker)
        assert any(first() is None or time.sleep(0.05) for _ in range(600))
    finally:
        gc.enable()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["A", "B", "A~2", ""]), min_size=2, max_size=8), st.data())
def test_rows_keep_their_keys_when_one_is_deleted_added_or_changed(names, data):
    rows = [Row(name, (str(number),)) for number, name in enumerate(names)]
    keys, at = keys_for("deck", rows), data.draw(st.integers(0, len(rows) - 1))
    earlier = list(zip(keys, rows, strict=True))
    assert len(set(keys)) == len(rows)
    assert keys_for("deck", rows[:at] + rows[at + 1 :], earlier) == keys[:at] + keys[at + 1 :]
    added = keys_for("deck", [*rows[:at], Row("A", ("new",)), *rows[at:]], earlier)
    assert added.pop(at) not in keys and added == keys
    assert keys_for("deck", [*rows[:at], Row("Z", ("other",)), *rows[at + 1 :]], earlier) == keys
