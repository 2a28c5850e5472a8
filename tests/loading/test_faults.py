"""Every fault of a table is told once, at the line of its key."""

import tomllib

import pytest

from pnp.loading.key_lines import key_lines
from pnp.resources import DATA


def errors(pnp, write, toml):
    write("g/c.csv", "name,hit\nAnt,1d6\n")
    write("g/game.toml", toml + "\n[decks.c]\n" * ("decks" not in toml))
    run = pnp("validate", "--game", "g", "--json")
    return sorted((d["line"], d["code"], d["hint"]) for d in run.json["diagnostics"] if d["severity"] == "error")


BOARD = """[boards.b]
kind = "track"
cell = 1
diagonals = true
map = "o ? . o !"
routes = ["A1 D1"]
marks = [
    { at = "A1" },
    { at = "Z9" },
]
emblems = [{ at = "here" }]
"""
PIECE = """[pieces.p]
kind = "arc"
count = 5000
length = 6
angle = 2
bands = [
    { to = 9 },
    { to = 3, colur = "red" },
]
"""
BAD = "bad-value"


@pytest.mark.parametrize(
    ("toml", "expected"),
    [
        (BOARD, [(3, BAD), (4, BAD), (5, BAD), (5, BAD), (6, "broken-track"), (9, BAD), (11, BAD)]),
        (PIECE, [(3, "limit"), (5, BAD), (7, BAD), (8, "unknown-key")]),
        ('[pieces.p]\nkind = "ruler"\nlength = "6in"', [(3, BAD)]),
        ('[pieces.p]\nkind = "token"\ncount = 1' + "0" * 400, [(3, "limit")]),
        ("[pieces.p]\nkind = 'token'\ncount = 2000\nsize = '{{ nope }}'", [(3, "limit"), (4, "unknown-name")]),
        ('[boards.b]\nkind = "hex"\nmap = "oX"\nlegnd = { X = {} }', [(4, "unknown-key")]),
        ('[boards.b]\nkind = "hex"\nmap = "oX"\n[boards.b.legend]\no = {}\nX = { start = "a" }', [(6, BAD)]),
        ('[[checks]]\nasert = "true"', [(2, "unknown-key")]),
        ('[decks.c]\nfields.hit = { type = "die", min = 1 }', [(2, BAD)]),
        ('[colours]\nsea = "#123"\nink = true\n[decks.c]\ncolour = "sea"', [(3, BAD)]),
        ('[boards.b]\nkind = "hex"\nmap = "o"\nlegend = "{{ {1: nope} }}"', [(4, "unknown-name")]),
        ("[parameters]\na = inf\nb = 1", [(2, "bad-toml")]),
        ('[[decks]]\nid = "c"\n[[checks]]\ndeck = "c"\nsize = 1', [(1, BAD)]),
        ('[pieces.p]\nkind = "token"\nsize = 150\ncount = 900', [(1, "limit")]),
    ],
)
def test_each_fault_is_told_once_at_its_key(pnp, write, toml, expected):
    assert [found[:2] for found in errors(pnp, write, toml)] == expected


@pytest.mark.parametrize(
    ("toml", "hint"),
    [('players = "4"', "players = 4"), ('needs = "dice"', "in [ ]"), ("[checks]\ndeck = 'c'", "[[checks]]")],
)
def test_a_usual_slip_has_its_own_hint(pnp, write, toml, hint):
    assert hint in errors(pnp, write, toml)[0][2]


def test_keys_within_values_have_lines_and_text_is_not_taken_for_keys():
    text = 'a = [\n  \'{ b = ]\', # ], {\n  { c = 1, \'d e\' = [\n{ f = """x\n, g = 1""" }] },\n]\nh = 1\n'
    assert tomllib.loads(text)["h"] == 1
    inner = ("a", 1, "d e")
    assert key_lines(text) == {
        **{("a",): 1, ("a", 0): 2, ("a", 1): 3, ("a", 1, "c"): 3},
        **{inner: 3, (*inner, 0): 4, (*inner, 0, "f"): 4, ("h",): 7},
    }


def test_every_indexed_key_of_the_bundled_files_exists():
    for path in (*DATA.glob("cards/**/*.toml"), *DATA.glob("templates/**/*.toml")):
        text = path.read_text(encoding="utf-8")
        data = tomllib.loads(text)
        for key, line in key_lines(text).items():
            value = data
            for part in key:
                value = value[part]
            assert isinstance(key[-1], int) or key[-1] in text.split("\n")[line - 1]


def test_an_argument_that_is_not_utf8_prints_with_a_mark_in_its_place(pnp, write):
    write("c.csv", "name\nAnt\n")
    options = ("--game", "c.csv", "--set", "c[Ant].name=Caf\udce9", "--json")
    assert pnp("build", *options).status == 0
    assert pnp("show", *options).json["decks"]["c"]["cards"][0]["name"] == "Caf\ufffd"


@pytest.mark.parametrize(("parts", "refused"), [(32, False), (33, True), (20_000, True)])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_dotted_key_has_a_limit_and_dotted_text_has_none(pnp, write, form, parts, refused):
    key = ".".join(["a", '"b"'][number % 2] for number in range(parts))
    write("g/game.toml", f'summary = "{"a." * 100}"\n{form.format(key)}\n')
    assert [found["line"] for found in pnp("show", "--game", "g", "--json").found("limit")] == [2] * refused
