import pnp as api
from tests.pdfs import fonts, page_texts, text_of


def test_the_lists_match_the_source():
    decks = api.load("keys-of-chronos").decks
    assert {key: deck.size for key, deck in decks.items()} == {"mission": 24, "key": 40, "item": 40, "monster": 40}
    assert [sum(card.get("energy", 0) for card in decks[key].copies()) for key in ("item", "monster")] == [134, 157]
    assert [card.name for card in decks["mission"]] == [f"Key {number}" for number in range(1, 7)]
    assert all(len({card["icon"] for card in deck}) == len(deck.cards) for deck in decks.values())
    assert all(len({card["art"] for card in deck}) == len(deck.cards) for deck in decks.values())


def test_the_kit_has_every_card_on_sixteen_sheets_and_builds_alike_twice(pnp, tmp_path):
    run = pnp("build", "--game", "keys-of-chronos", "--strict", "--json")
    files = {file["role"]: tmp_path / file["path"] for file in run.json["files"]}
    assert (run.status, run.json["diagnostics"]) == (0, [])
    assert set(files) == {"cards", "pieces", "rules", "reference", "guide"}
    assert [len(page_texts(files[role])) for role in ("cards", "reference", "guide")] == [32, 1, 1]
    text = text_of(files["cards"])
    cards = [card for deck in api.load("keys-of-chronos").decks.values() for card in deck]
    assert [card.name for card in cards if card.name.upper() not in text] == []
    assert [card["stand_in"] for card in cards if card.get("stand_in", "") not in text] == []
    assert all(all(fonts(path).values()) for path in files.values())
    before = {path: path.read_bytes() for path in files.values()}
    pnp("build", "--game", "keys-of-chronos")
    assert {path: path.read_bytes() for path in files.values()} == before
