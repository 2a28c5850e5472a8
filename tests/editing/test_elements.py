import random
import tomllib

import pytest

from pnp.components.box import boxes_of
from pnp.diagnostics import PnpError
from pnp.editing.hiding import is_hidden
from pnp.editing.refusal import Refused
from pnp.resources import TEMPLATES

MINE = """\
# My look.
format = 1

[[element]]
type = "rect"   # no id
fill = "paper"

# The title.
[[element]]
id = "title"
type = "text"
left = 6   # clear of the badge
right = 6
top = '0.25in'
height = 10
text = "{{ card.name }}"
when = "{{ card.cost < 3 }}"

[[element]]
id = "panel"
type = "group"
top = 50

[[element]]
parent = "panel"
type = "text"
text = "{{ card.text }}"
"""


def mine(designer):
    return designer.files()["templates/mine.toml"].decode()


def test_a_change_touches_only_its_values(ships):
    designer = ships(MINE)
    designer.edit({"op": "set", "element": "title", "keys": {"left": 7.5, "top": "0.3in"}})
    assert mine(designer) == MINE.replace("left = 6 ", "left = 7.5 ").replace("0.25in", "0.3in")
    designer.undo()
    designer.edit(
        {"op": "set", "element": "title", "keys": {"width": 30.0}}, {"op": "set", "element": 0, "keys": {"fill": "red"}}
    )
    assert mine(designer) == MINE.replace("right = 6\n", "").replace("= 10\n", "= 10\nwidth = 30\n").replace(
        "paper", "red"
    )
    designer.undo()
    designer.edit({"op": "set", "keys": {"background": "ink", "vars.gap": 2}})
    assert mine(designer) == MINE.replace("= 1\n", '= 1\nbackground = "ink"\n\n[vars]\ngap = 2\n')


def test_hiding_keeps_a_condition(ships):
    designer = ships(MINE)
    drawn = designer.face().fingerprint
    designer.edit({"op": "hide", "element": "title"})
    assert is_hidden(designer.template().elements[1])
    assert designer.face().fingerprint != drawn
    designer.edit({"op": "hide", "element": "title", "hidden": False})
    assert mine(designer) == MINE


def test_the_automatic_look_gets_a_file_of_overrides_in_one_step(ships):
    designer = ships()
    before, drawn = designer.files(), designer.face().fingerprint
    size = designer.element("title")["size"]
    designer.edit({"op": "set", "element": "title", "keys": {"size": size}})
    assert designer.face().fingerprint == drawn
    designer.undo()
    designer.edit({"op": "set", "element": "title", "keys": {"size": 9}})
    after = designer.files()
    assert after == before | {
        "game.toml": before["game.toml"] + b'template = "ships"\n',
        "templates": None,
        "templates/ships.toml": b'format = 1\nextends = "bundled:plain"\n\n[[element]]\nid = "title"\nsize = 9\n',
    }
    designer.undo()
    assert designer.files() == before
    designer.redo()
    assert designer.files() == after
    designer.edit({"op": "set", "element": "title", "keys": {"size": None}})
    assert designer.files()["templates/ships.toml"] == b'format = 1\nextends = "bundled:plain"\n'


def test_a_page_that_has_not_seen_the_new_file_still_reaches_it(ships):
    designer = ships()
    face, revision = designer.face(), designer.revision
    for keys in ({"size": 9}, {"bold": False}):
        designer.edit({"op": "set", "element": "title", "keys": keys}, face=face, revision=revision)
    assert designer.element("title").items() >= {"size": 9, "bold": False}.items()


def test_an_inherited_side_gives_way_as_asked(ships):
    designer = ships('extends = "base"\n')
    (designer.source / "templates/base.toml").write_text(MINE)
    designer.reload()
    designer.edit({"op": "set", "element": "title", "keys": {"width": 20, "left": None}})
    assert {key: designer.element("title").get(key) for key in ("left", "width", "right")} == {
        "left": None,
        "width": 20,
        "right": 6,
    }
    assert designer.files()["templates/base.toml"].decode() == MINE
    designer.edit({"op": "set", "element": 0, "keys": {"fill": "red"}})
    assert designer.files()["templates/base.toml"].decode() == MINE.replace("# no id\n", '# no id\nid = "rect"\n')
    assert designer.element("rect") == {"fill": "red"}


def test_a_margin_in_the_plain_stack_does_not_bring_back_the_released_look(ships):
    designer = ships()
    before = designer.element("text")
    designer.edit({"op": "set", "element": "text", "keys": {"top": 1}})
    assert designer.element("text") == before | {"top": 1}
    assert designer.element("contents")


def test_backs_pieces_and_boxes_get_their_own_templates(ships, write):
    write("game/crew.csv", "name,back\nCook,Ahoy\n")
    designer = ships(game='back = "sigil-back"\n[decks.crew]\n[pieces.crate]\nkind = "token"\nlabel = "Crate"\n')
    add = {"op": "add", "keys": {"type": "rect", "width": 3, "height": 3, "fill": "red"}}
    for face in (
        lambda: designer.face(side="back"),
        lambda: designer.face("crew", "back"),
        lambda: designer.review.components.pieces[0].front,
    ):
        designer.edit(add, face=face())
        assert designer.template(face()).elements[-1].id == "rect"
    designer.edit(add, target={"keys": ["boxes", "crew", "sides"], "template": "bundled:box-side"})
    assert [(box.id, box.box.sides) for box in boxes_of(designer.review.components.studio)] == [
        ("ships", None),
        ("crew", "crew-box-sides"),
    ]
    assert {name for name in designer.files() if name.startswith("templates/")} == {
        f"templates/{name}.toml" for name in ("ships-back", "text-back", "crate", "crew-box-sides")
    }
    assert not designer.game.diagnostics


def test_another_toml_file_is_never_taken_for_a_template(ships):
    with pytest.raises(Refused, match="not a template"):
        ships().edit({"op": "set", "keys": {"vars.a": 1}}, target={"keys": [], "template": "game.toml"})


def test_every_bundled_element_has_an_id_to_be_changed_by():
    files = TEMPLATES.glob("cards/**/*.toml")
    tables = [table for file in files for table in tomllib.loads(file.read_text("utf-8")).get("element", ())]
    assert [table for table in tables if "id" not in table and table["type"] != "include"] == []


def test_renaming_follows_references(ships):
    designer = ships(MINE)
    designer.edit({"op": "rename", "element": "panel", "id": "box"})
    assert mine(designer) == MINE.replace('"panel"', '"box"')


@pytest.mark.parametrize(
    "operation",
    [
        {"op": "set", "element": "title", "keys": {"fil": "red"}},
        {"op": "set", "element": "title", "keys": {"left": 1, "right": 1, "width": 1}},
        {"op": "set", "element": "nobody", "keys": {"left": 1}},
        {"op": "set", "element": 99, "keys": {"left": 1}},
        {"op": "set", "keys": {"extends": "nothing"}},
        {"op": "add", "keys": {"type": "blob"}},
        {"op": "add", "keys": {"type": "rect"}, "parent": "title"},
        {"op": "move", "element": "panel", "parent": "panel"},
        {"op": "rename", "element": "panel", "id": "title"},
        {"op": "configure", "table": ["decks", "ships"], "keys": {"source": "https://example.org/a.csv"}},
    ],
)
def test_a_bad_operation_saves_nothing_of_its_step(ships, operation):
    designer = ships(MINE)
    before = designer.files()
    with pytest.raises((Refused, PnpError)):
        designer.edit({"op": "set", "element": "title", "keys": {"size": 12}}, operation)
    assert designer.files() == before


LOOKS = [
    MINE.replace('type = "rect" ', 'id = "ground"\ntype = "rect"').replace(
        'parent = "panel"', 'id = "t"\nparent = "panel"'
    ),
    'extends = "plain"\n',
    'extends = "token"\nelement = [{id="a", type="group", after="rim"}, {id="b", type="rect", after="a"}]\n',
    'element = [{id="a", type="group"}, {type="include", template="die-face"}, {id="b", type="rect"}]\n',
]


def members(designer):
    """The ids that each parent draws, in order."""
    found = {None: []}
    for element in designer.template().elements:
        if (parent := element.parent and element.parent.value) in found and not is_hidden(element):
            found[parent].append(element.id)
            found |= {element.id: []} if element.kind in ("group", "stack") else {}
    return found


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 7, 29])
def test_any_run_of_steps_gives_the_order_asked_for_and_is_undone_exactly(ships, seed):
    chance, designer = random.Random(seed), ships(LOOKS[seed % len(LOOKS)])
    states = [designer.files()]
    for _ in range(6):
        model = members(designer)
        home = {name: parent for parent, names in model.items() for name in names}
        kind, name = (
            chance.choice(["move", "move", "move", "add", "duplicate", "delete"]),
            chance.choice([*home] or [None]),
        )
        inside = [name]
        for each in inside:
            inside += model.get(each, [])
        parent = chance.choice([None, *(each for each in model if each not in inside)])
        before = chance.choice(
            [
                None,
                *(each for each in model[parent] if each != name),
                *model[parent][:1] * (name not in model[parent][:1]),
            ]
        )
        if kind == "add" or name is None:
            (name,) = designer.edit({"op": "add", "keys": {"type": "rect"}, "parent": parent, "before": before}).created
            model[parent].insert(model[parent].index(before) if before else 999, name)
        elif kind == "move":
            keys = designer.element(name)
            designer.edit({"op": "move", "element": name, "parent": parent, "before": before})
            model[home[name]].remove(name)
            model[parent].insert(model[parent].index(before) if before else 999, name)
            assert designer.element(name) == keys
        elif kind == "duplicate":
            (copy,) = designer.edit({"op": "duplicate", "element": name}).created
            model[home[name]].insert(model[home[name]].index(name) + 1, copy)
            assert designer.element(copy) == designer.element(name)
            assert len(members(designer).get(copy, ())) == len(model.get(name, ()))
            model = members(designer) | model
        else:
            designer.edit({"op": "delete", "element": name})
            model[home[name]].remove(name)
            model = {key: names for key, names in model.items() if key not in inside}
        assert members(designer) == model
        states += [designer.files()] * (designer.files() != states[-1])
    for state in reversed(states[:-1]):
        designer.session.undo()
        assert designer.files() == state
