"""Lists in JSON and YAML."""

import json
import subprocess
import sys

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

A, B = {"name": "A", "count": 2}, {"name": "B", "count": 3}
WRITERS = {"json": lambda data: json.dumps(data, indent=1), "yaml": lambda data: yaml.safe_dump(data, sort_keys=False)}


@pytest.fixture(params=WRITERS)
def load(read, request):
    return lambda data, **options: read(WRITERS[request.param](data), f"cards.{request.param}", **options)


@pytest.mark.parametrize(
    "data",
    [
        [A, B],
        {"cards": [A, B]},
        {"version": 3, "meta": {"authors": [{"name": "me"}]}, "rules": {"hand": 5}, "tags": ["x"], "cards": [A, B]},
        {"data": {"cards": [A, B]}},
        {"A": {"count": 2}, "B": {"count": 3}},
        {"cards": {"A": {"count": 2}, "B": {"count": 3}}},
        {"9a41": A, "75a6": B},
        {"A": 2, "B": 3},
        [{"A": 2}, {"B": 3}],
        [{"A": {"qty": 2}}, {"B": {"qty": 3}}],
        [{"card": A}, {"card": B}],
        [{"month": [A]}, {"month": [B]}],
        [[A], [B]],
        [["name", "qty"], ["A", 2], ["B", 3]],
        {"name": ["A", "B"], "count": [2, 3]},
        {"name": {"0": "A", "1": "B"}, "count": {"0": 2, "1": 3}},
        [{"id": 1, "fields": A}, {"id": 2, "fields": B}],
    ],
    ids=repr,
)
def test_shapes_of_one_list(load, data):
    reading = load(data)
    assert (reading.deck.id, reading.counts, reading.problems) == ("cards", {"A": 2, "B": 3}, [])


@pytest.mark.parametrize(
    "data",
    [
        {"ships": [A], "crew": [B]},
        {"title": "Harbour", "decks": {"ships": [A], "crew": [B]}},
        {"decks": [{"name": "Ships", "cards": [A]}, {"name": "Crew", "cards": [B]}]},
        [{"category": "Ships", "things": [A]}, {"category": "Crew", "things": [B]}],
        {"ships": {"back": "blue", "cards": [A]}, "crew": {"back": "red", "cards": [B]}},
        {"ships": {"A": {"count": 2}}, "crew": {"B": {"count": 3}}},
    ],
    ids=repr,
)
def test_shapes_of_several_decks(load, data):
    reading = load(data)
    assert ({deck.id: deck.size for deck in reading.decks}, reading.problems) == ({"ships": 2, "crew": 3}, [])
    assert load(data, sheet="crew").counts == {"B": 3}


def test_lists_of_plain_text(load):
    assert load(["Sing.", "Hop."]).counts == {"Sing.": 1, "Hop.": 1}
    assert load(["Pass", A]).counts == {"Pass": 1, "A": 2}
    assert load(A).counts == {"A": 2}
    decks = load({"black": [{"text": "Why _?", "pick": 1}], "white": ["A big surprise.", "Two cats."]}).decks
    assert [[card.name for card in deck] for deck in decks] == [["Why _?"], ["A big surprise.", "Two cats."]]
    ranks = {"2": "You lose a turn now", "3": "You take a card now", "K": "You win the trick now"}
    assert [deck.size for deck in load({"suits": {"Salt": ranks, "Tar": ranks}}).decks] == [3, 3]


def test_nested_values(load):
    attacks = [{"name": "Bite", "damage": 2, "text": "It hurts."}, {"name": "Flee"}]
    card = {"name": "Wolf", "cost": {"wood": 1, "count": 7}, "stats": {"hp": 4}, "tags": ["wild", "grey"], "rare": True}
    reading = load([card | {"attacks": attacks, "rules": ["Howl, twice.", "Hunt."], "art": None}])
    assert (reading.counts, reading.problems) == ({"Wolf": 1}, [])
    assert reading.deck["Wolf"].fields == {
        **{"cost_wood": 1, "cost_count": 7, "hp": 4, "tags": "wild, grey", "rare": "true"},
        **{"attacks": "Bite (damage: 2): It hurts.\nFlee", "rules": "Howl, twice.\nHunt.", "art": None},
    }


def test_what_may_be_cards_is_never_folded_away_in_silence(load):
    assert [code for code, _ in load([{"name": "Box", "cost": 1, "stuff": [A] * 6}]).problems] == ["doubtful-row"]
    assert [code for code, _ in load({"cards": [A, B], "heroes": [A]}).problems] == []
    assert '"version"' in load({"version": 3, "cards": [A]}).said("skipped-cells")


def test_each_card_has_its_line(read):
    text = '{"cards": [\n {"name": "A \\" {[", "qty": 1.0},\n\n {"name": "B",\n  "qty": "many"}\n]}'
    assert read(text, "cards.json").problems == [("bad-count", 4)]
    assert read("# é\nA:\n  qty: 2\n\nB:\n  qty: many\n", "cards.yaml").problems == [("bad-count", 5)]


def test_text_stays_as_typed(read):
    (card,) = read("- name: No\n  agent: 007\n  at: 12:30\n  v: 1.10\n  day: 2024-05-03\n  art: ~\n", "cards.yml").deck
    assert (card.name, *card.texts.values()) == ("No", "007", "12:30", "1.10", "2024-05-03", "")
    (card,) = read('[{"name": "\\ud83d\\u0000", "v": 1.10, "big": 1e400, "x": NaN}]', "cards.json").deck
    assert (card.name, *card.texts.values()) == ("\ufffd", "1.10", "1e400", "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cards.json", '// mine\n[{"name": "A", /* "x" */ "count": 2,},\n{"name": "B", "count": 3},\n]'),
        ("cards.jsonl", '{"name": "A", "count": 2}\n{"name": "B", "count": 3}\n'),
        ("cards.txt", json.dumps([A, B])),
        ("cards.txt", "cards:\n  - name: A\n    count: 2\n  - name: B\n    count: 3\n"),
        ("cards.yaml", "name: A\ncount: 2\n---\nname: B\ncount: 3\n---\n"),
        ("cards.yaml", "defaults: &d {count: 3}\ncards:\n- {<<: *d, name: A, count: 2}\n- {<<: [*d], name: B}\n"),
        ("cards.yaml", "-\u00a0name:\u00a0A\n\u00a0\u00a0count: 2\n- name: B\n  count:\u00a03\n"),
        ("cards.yaml", json.dumps([A, B]).encode("utf-16")),
    ],
)
def test_as_people_write_them(read, name, text):
    reading = read(text, name)
    assert (reading.counts, reading.problems) == ({"A": 2, "B": 3}, [])


def test_yaml_loads_no_objects(read, tmp_path):
    reading = read(f"- name: A\n  text: !!python/object/apply:os.mkdir [{tmp_path / 'made'}]\n", "cards.yaml")
    assert not (tmp_path / "made").exists()
    assert reading.deck["A"]["text"] == str(tmp_path / "made")
    assert "!!python/object" in reading.said("skipped-cells")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("cards.json", '[\n{"name": "A"}\n{"name": "B"}]', ("damaged-list", 3)),
        ("cards.json", "name,qty\nA,2\n", ("damaged-list", 1)),
        ("cards.json", "[]", ("no-cards", 1)),
        ("cards.json", '[{"name": "A",\n"name": "B"}]', ("duplicate-header", 2)),
        ("cards.json", "[" * 100_000, ("limit", None)),
        ("cards.json", "[" * 60 + "]" * 60, ("limit", 1)),
        ("cards.yaml", "- name: A\n  text: Go: now\n", ("damaged-list", 2)),
        ("cards.yaml", "- name: A\n  text: *bold*\n", ("damaged-list", 2)),
        ("cards.yaml", "- name: A\n  text: {{fire}}\n", ("damaged-list", 2)),
        ("cards.yaml", "- &a [*a]\n", ("damaged-list", 1)),
        ("cards.yaml", "- name: Éé€\n  colour: #ff0000\n", ("skipped-cells", 2)),
        ("cards.yaml", "- name: Éé€\n  text: You are #1 now\n", ("skipped-cells", 2)),
        ("cards.yaml", "", ("no-cards", 1)),
        ("cards.yaml", "[" * 100_000, ("limit", 1)),
        ("cards.yaml", BOMB, ("limit", 7)),
        ("cards.yaml", f"- &a {'x' * 19_000}\n" + "- *a\n" * 2000, ("limit", 1053)),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_faults_have_their_line(read, name, text, problem):
    assert read(text, name).problems == [problem]


def test_a_tab_in_yaml_is_named(read):
    assert "indent with spaces" in read("é:\n\t- name: A\n", "cards.yaml").said("damaged-list")


def test_a_game_folder_reads_them_where_a_deck_has_no_spreadsheet(pnp, write):
    write("game/all.json", json.dumps({"ships": [A], "crew": [B]}))
    write("game/events.yaml", "Fog: 4\n")
    write("game/loot.csv", "name,count\nGold,9\n")
    write("game/loot.json", "{}")
    tables = '[decks.ships]\nfile = "all.json"\n[decks.men]\nfile = "all.json"\nsheet = "crew"\n'
    game = write("game/game.toml", tables + '[decks.events]\ncount_column = "num"\n[decks.loot]\ncount_column = ""\n')
    run = pnp("build", "--game", game, "--strict", "--json")
    assert (run.status, run.json["decks"]) == (0, {"ships": 2, "men": 3, "events": 4, "loot": 1})


def test_json_needs_no_yaml_and_no_network_code(write):
    script = "import sys, pnp; pnp.load(sys.argv[1]); print({'yaml', 'urllib3', 'ssl', 'http'} & set(sys.modules))"
    run = subprocess.run(
        [sys.executable, "-c", script, write("c.json", json.dumps([A]))], capture_output=True, text=True
    )
    assert run.stdout.strip() == "set()"


TEXT = st.text("ab é€Ж:#-*&{}[],\"'\\/\n07", max_size=12).map(str.strip)
ANY = st.recursive(
    st.none() | st.integers(0, 9) | TEXT,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "cards", "count", "text", "A", "1", "<<", ""]), inner, max_size=3)
    ),
    max_leaves=12,
)


@given(st.lists(st.tuples(TEXT, st.integers(1, 99), TEXT), min_size=1, max_size=5), st.sampled_from(list(WRITERS)))
def test_whatever_is_saved_is_read_back_at_its_line(read, rows, kind):
    cards = [{"name": f"Card {name}".strip(), "count": count, "text": text} for name, count, text in rows]
    saved = WRITERS[kind]({"cards": cards})
    deck = read(saved, f"cards.{kind}").deck
    assert [{"name": card.name, "count": card.count, "text": card.texts["text"]} for card in deck] == cards
    starts = [n for n, line in enumerate(saved.split("\n"), 1) if line == "  {" or line.startswith("- name:")]
    assert [card.place.line for card in deck] == starts


@given(ANY, st.sampled_from(list(WRITERS)))
def test_any_shape_gives_cards_or_an_error(read, data, kind):
    reading = read(WRITERS[kind](data), f"cards.{kind}")
    assert reading.decks or any(found.severity == "error" for found in reading.diagnostics)


@given(st.text('[]{}",:-/*&a1 \n\\#!|?<', max_size=30), st.sampled_from(list(WRITERS)))
def test_any_text_gives_cards_or_an_error(read, text, kind):
    reading = read(text, f"cards.{kind}")
    assert reading.decks or any(found.severity == "error" for found in reading.diagnostics)
