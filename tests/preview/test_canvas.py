"""What the editor's canvas reads from the server."""

import io
import json
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from PIL import Image

from pnp import load
from pnp.components.roles import art_column
from pnp.template.schema import KEYS
from tests.printing import element, encoded, template_game


def ask(address, path, **query):
    with urlopen(f"{address}edit/{path}?{urlencode(query)}") as answer:
        return json.load(answer) if "json" in answer.headers["Content-Type"] else answer.read()


def test_a_plan_has_each_key_as_written_and_as_it_comes_out(serve, write):
    template = 'extends = "sigil"\n[[element]]\nid = "title"\ntop = "0.1in"\nleft = 0\n'
    address = serve(template_game(write, template, "name,Rules Text\nSloop,Sail.\n"), editable=True)
    plan = ask(address, "face", item="deck:main/Sloop")["plan"]
    title = next(each for each in plan["elements"] if each["id"] == "title")
    assert (title["keys"]["top"]["value"], title["keys"]["top"].get("bundled")) == ("0.1in", None)
    assert (title["keys"]["text"]["result"], title["keys"]["text"]["bundled"]) == ("Sloop", True)
    assert title["spots"][0]["box"] == pytest.approx([0, 2.54, 57.7, 9.6])
    assert "unsafe-text" in [found["code"] for found in title["problems"]]
    assert plan["bindings"][1] == {
        "label": "Column: Rules Text",
        "expression": "{{ card.rules_text }}",
        "sample": "Sail.",
    }
    assert ask(address, "face", item="deck:main/Sloop", side="back") == {"plan": None}


def test_each_piece_of_a_table_has_its_own_values(serve, write):
    game = '[pieces.coins]\nkind = "token"\nfor_each = ["One", "Two"]\nlabel = "{{ item }}"\n'
    address = serve(write("game/game.toml", game).parent, editable=True)
    for word in ("One", "Two"):
        plan = ask(address, "face", item=f"pieces/coins:{word}")["plan"]
        assert [each["keys"]["text"]["result"] for each in plan["elements"] if each["id"] == "label"] == [word]


def test_a_frame_is_clear_in_its_window(serve, write):
    frame = Image.new("RGBA", (64, 64), "red")
    frame.paste((0, 0, 0, 0), (16, 16, 48, 48))
    write("game/art/frame.png", encoded(frame))
    ring = '<circle cx="5" cy="5" r="4" fill="none" stroke="red" stroke-width="2"/>'
    for folder in ("art", "icons"):
        write(f"game/{folder}/ring.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{ring}</svg>')
    place = {"left": 10, "top": 10, "width": 32, "height": 32, "rotate": 30}
    template = "".join(element("image", file=f'"{file}"', **place) for file in ("frame.png", "ring.svg"))
    template += element("icon", icon='"ring"', **place) + element("icon", icon='"ring"', width=8, height=8)
    plan = ask(serve(template_game(write, template), editable=True), "face", item="deck:main/A")["plan"]
    found = [(each["element"], each["mask"][24 * 48 + 6], each["mask"][24 * 48 + 24]) for each in plan["cutouts"]]
    assert found == [(0, "1", "0"), (1, "1", "0"), (2, "1", "0")]


def test_the_hardest_cards_are_judged_by_what_prints(serve, write):
    rows = f"name,text,notes,cost\nA very long name,Go.,,1\nB,{'Words. ' * 90},,2\nC,,{'x' * 900},1\nD,Go on.,,5\n"
    template = element("text", text='"{{ card.text }}"', width=40, height=10)
    template += element("rect", for_each='"{{ range(card.cost) }}"')
    cards = ask(serve(template_game(write, template, rows), editable=True), "hardest", item="deck:main/D")["cards"]
    assert [(card["name"], card["reason"], [found["code"] for found in card["problems"]]) for card in cards] == [
        ("B", "Most text", ["overflow"]),
        ("C", "Least text", []),
        ("D", "Most cost", []),
    ]


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ("name,text\nOwl,Hoot.", "art"),
        ("Name,Bild\nEule,", "bild"),
        ("Name,Art\nEule,Tier", "image"),
        ("name,portrait,image\nOwl,owl.png,", "portrait"),
        ("name,back\nOwl,rear.png", "art"),
    ],
)
def test_a_dropped_picture_goes_to_the_column_that_is_meant_for_it(write, rows, column):
    (deck,) = load(write("cards.csv", rows)).decks.values()
    assert art_column(deck) == column


def test_what_there_is_to_choose_from(serve, harbour, write):
    write("harbour/art/gull.png", encoded(Image.new("RGB", (16, 8))))
    write("harbour/icons/my-anchor.svg", '<svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>')
    address = serve(harbour, editable=True)
    for kind, controls in ask(address, "controls").items():
        assert {control["key"] for control in controls} == set(KEYS[kind]) - {"id", "type", "after", "parent"}
    stock = ask(address, "stock")
    assert (stock["pictures"], stock["fonts"]["display"]) == (["gull.png"], "Play")
    small = Image.open(io.BytesIO(ask(address, "thumbnail", name="gull.png"))).convert("L")
    assert (small.size, small.getpixel((40, 40)) < 20, small.getpixel((40, 5)) > 240) == ((80, 80), True, True)
    assert ask(address, "icons", search="monsters")["icons"][0] == "skull"
    icons = ask(address, "icons", search="Anchor")["icons"]
    assert (icons[0], "my-anchor" in icons) == ("anchor", True)
    sheet = Image.open(io.BytesIO(ask(address, "icon-picture", search="anchor"))).convert("L")
    assert sheet.crop((0, 0, 80, 80)).getextrema()[0] < 80 < 240 < sheet.crop((0, 400, 640, 480)).getextrema()[0]
    with pytest.raises(HTTPError, match="404") as refused:
        ask(serve(harbour), "controls")
    refused.value.close()
