import random
import tomllib

import pytest

from pnp.editing.refusal import Refused
from pnp.editing.toml_file import TomlFile
from pnp.resources import GAMES, TEMPLATES

ODD = """\
#:schema x.json
format = 1   # note one
'quoted key' = 'a # b'
"tab\\tbed".deep.er = 1_000

# note two
[vars]
  long = \"\"\"
[[element]]
"x" = \\
  y\"\"\"  # note three
  table = {a=1,b={ c = [1, [2, 3]] },d.e="}"}
  items = [
    1,  # note four
    2,
  ]
  empty = {}

[[element]]
id = "a"
low.fill = "none"
[element.shadow]
blur = 1

[other.deep]
x = true

# note five
[[ element ]]  # note six
id = "b"
[[element.then]]
text = "t"
"""
INLINE = 'element = [\n  { id = "a", left = 1 },  # note one\n  { id = "b" },\n  { id = "c" }\n]\nlast = 1\n'
VALUES = [0, -2.5, True, "", 'say "é"\n\\', [1, 2], [[0, "#fff"], [1, "x"]], {"a": 1}, {"x y": {"z": [1]}}, None, None]
SAVINGS = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]


def tables(value, path=()):
    if isinstance(value, dict):
        yield path, value
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from tables(item, (*path, key))


@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_changes_says_what_was_asked_in_the_files_own_way(seed):
    """`to_bytes` raises unless the text, read again, equals the data that was changed beside it."""
    chance = random.Random(seed)
    real = sorted([*TEMPLATES.glob("cards/*.toml"), *GAMES.glob("*/game.toml")])
    text = [ODD, INLINE, chance.choice(real).read_text("utf-8")][seed % 3]
    encoding, end = chance.choice(SAVINGS)
    data = text[: -1 if seed % 2 else None].replace("\n", end).encode(encoding)
    file = TomlFile(data, "x.toml")
    assert file.to_bytes() == data
    for _ in range(10):
        count = len(file.get("element") or ())
        path, table = chance.choice(list(tables(file.data)))
        if (kind := chance.random()) < 0.7:
            key, value = chance.choice([*sorted(table.keys() - {"element"}), "new", "né w"]), chance.choice(VALUES)
            file.set((*path, key), value)
            assert file.get(*path, key) == value
        elif kind < 0.8 or not count:
            file.insert("element", chance.randint(0, count), {"id": "n", "low": {"a": 1}})
        elif kind < 0.9:
            file.move("element", chance.randrange(count), chance.randrange(count))
        else:
            file.set(("element", chance.randrange(count)), None)
        saved = file.to_bytes().decode(encoding)
        assert not {"\r", "\n"} & set(saved.replace(end, ""))


def test_a_value_changes_alone_in_every_place_and_a_new_key_goes_as_it_came():
    for path, table in tables(tomllib.loads(ODD)):
        file = TomlFile(ODD.encode(), "x.toml")
        file.set((*path, "fresh"), 7)
        assert b"fresh = 7" in file.to_bytes()
        file.set((*path, "fresh"), None)
        assert file.to_bytes().decode().replace("{ }", "{}").replace("{  }", "{}").split() == ODD.split() or path == (
            "other",
        )
        for key in (key for key, value in table.items() if type(value) is int):
            file = TomlFile(ODD.encode(), "x.toml")
            file.set((*path, key), 987)
            before, after = file.to_bytes().decode().split("987")
            assert ODD.removeprefix(before).removesuffix(after) in ("1", "1_000")


def test_comments_stay_or_move_with_their_table():
    file = TomlFile(ODD.encode(), "x.toml")
    file.set(("format",), None)
    file.set(("vars", "items"), [1, 5])
    file.move("element", 1, 0)
    text = file.to_bytes().decode()
    assert text.startswith("#:schema x.json\n# note one\n")
    assert "1,  # note four\n    5,\n" in text
    assert '}\n\n# note five\n[[ element ]]  # note six\nid = "b"\n[[element.then]]\ntext = "t"\n\n[[element]]' in text


@pytest.mark.parametrize("value", [float("inf"), 10**30, [None], [[[[[[[[[[1]]]]]]]]]]])
def test_what_toml_cannot_hold_is_refused(value):
    with pytest.raises(Refused):
        TomlFile(b"", "x.toml").set(("a",), value)


def test_a_list_of_tables_under_headers_can_become_a_list_of_values():
    file = TomlFile(b"[[a.b]]\nx = 1\n[[a.b]]\nx = 2\n", "x.toml")
    file.set(("a", "b"), [1, {"x": 3}])
    assert tomllib.loads(file.to_bytes().decode()) == {"a": {"b": [1, {"x": 3}]}}
