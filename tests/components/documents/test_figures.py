"""Call-outs, set-up pictures and ruled tables, measured in the PDF."""

from itertools import pairwise

import pytest
from PIL import Image, ImageChops

from tests.pdfs import characters, render, text_of

GAME = """[decks.ship]
template = "ship"
[boards.map]
kind = "square"
columns = 4
rows = 2
cell = 30
frame = false
legend.o = { template = "blue" }
[pieces.chips]
kind = "token"
size = 10
for_each = ["Red", "Green"]
label = "{{ item }}"
template = "chip"
vars.hue = "{{ '#ff0000' if item == 'Red' else '#00ff00' }}"
[documents.pad]
title_block = false
footer = false
margin = 10
"""
SHIP = """format = 1
background = "#ffff00"
[[element]]
type = "text"
left = 5
top = 10
text = "{{ card.name }}"
[[element]]
id = "flag"
type = "rect"
right = 5
top = 60
width = 10
height = 10
fill = "#ff00ff"
"""
FILES = {
    "ship.csv": "name\nZulu\n",
    "templates/ship.toml": SHIP,
    "templates/blue.toml": 'format = 1\nbackground = "#0000ff"',
    "templates/chip.toml": 'format = 1\nbackground = "{{ hue }}"',
}


@pytest.fixture
def pad(build):
    return lambda text, more="": build(GAME + more, "--only", "role:document", files=FILES | {"pad.md": text})


def patch(pdf, colour):
    """The left, top, right and bottom of all that has one colour, in millimetres."""
    page = render(pdf, dpi=127)
    apart = ImageChops.difference(page, Image.new("RGB", page.size, colour))
    red, green, blue = apart.split()
    alike = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level < 8))
    return [side / 5 for side in alike.getbbox()]


def middle(pdf, char):
    left, top, right, bottom = next(found[1:] for found in characters(pdf) if found[0] == char)
    return (left + right) / 2, (top + bottom) / 2


def test_a_call_outs_number_stands_level_with_its_part_on_the_nearer_side(pad):
    built = pad('{{ show_cards(decks.ship["Zulu"], callouts={"flag": "Its flag.", "name": "Its name."}) }}')
    pdf = built.file("document-pad")
    card, flag, one, two = patch(pdf, "#ffff00"), patch(pdf, "#ff00ff"), middle(pdf, "1"), middle(pdf, "2")
    assert built.faults == []
    assert one[0] > card[2] and one[1] == pytest.approx((flag[1] + flag[3]) / 2, abs=0.6)
    assert two[0] < card[0] and two[1] == pytest.approx(middle(pdf, "Z")[1], abs=0.6)
    assert text_of(pdf).index("Its flag.") < text_of(pdf).index("Its name.")


def test_call_outs_at_one_spot_do_not_cover_each_other(pad):
    pdf = pad('{{ show_cards(decks.ship["Zulu"], callouts=[[[2, 87], "Yak"]] * 5) }}').file("document-pad")
    assert all(below[1] - above[1] > 4 for above, below in pairwise(middle(pdf, digit) for digit in "12345"))


def test_a_set_up_puts_things_on_spaces_and_at_points_at_one_scale(pad):
    text = """{{ columns(1) }}

{{ show_setup(put("map"), put("chips", "C2", which="Green"), put("chips", [135, 5]),
   put(decks.ship["Zulu"], [60, 110], turn=90, label="Your ship."), height=200) }}"""
    pdf = pad(text).file("document-pad")
    left, top, right, _ = patch(pdf, "#0000ff")
    assert right - left == pytest.approx(120, abs=1.5)
    for colour, box in (
        ("#00ff00", (70, 40, 80, 50)),
        ("#ff0000", (130, 0, 140, 10)),
        ("#ffff00", (15.5, 78, 104.5, 142)),
    ):
        found = [side - origin for side, origin in zip(patch(pdf, colour), (left, top) * 2, strict=True)]
        assert found == pytest.approx(box, abs=1)
    assert "Your ship." in text_of(pdf)


def rules_down(pdf, x):
    """The middle of each level line that crosses `x`."""
    page = render(pdf, dpi=254).convert("L")
    dark = [y for y in range(page.height) if page.getpixel((round(x * 10), y)) < 215]
    return [y / 10 for y in dark if y - 1 not in dark]


@pytest.mark.parametrize(("rows", "count"), [('rows=["Gold", "Land", "Keys"], total="All"', 4), ("", 15)])
def test_a_ruled_table_fills_its_page_with_equal_rows(pad, rows, count):
    pdf = pad(f"{{{{ ruled_table(3, {rows}) }}}}", 'size = "a6"\ncopies = 4').file("document-pad")
    top, *lines = [y for y in rules_down(pdf, 90) if 2 < y < 146]
    assert (top, lines[-1]) == pytest.approx((10.5, 138.5), abs=0.4)
    assert [below - above for above, below in pairwise(lines)] == pytest.approx([120 / count] * count, abs=0.3)


def test_a_ruled_table_leaves_room_for_what_follows_and_runs_on_when_long(pad):
    pdf = pad("{{ ruled_table(2, 3) }}\n\nZ").file("document-pad")
    assert 270 < rules_down(pdf, 190)[-1] < middle(pdf, "Z")[1] < 287
    assert text_of(pad('{{ ruled_table(["Yak"], 70) }}').file("document-pad")).count("Yak") == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ('show_cards(decks.ship["Zulu"], callouts={"flga": "x"})', 'did you mean "flag"'),
        ('show_cards(decks.ship["Zulu"], callouts=[[[70, 5], "x"]])', "off the card"),
        ('show_cards(decks.ship, decks.ship, callouts={"name": "x"})', "one card"),
        ('show_setup(put("chips", "C2"))', "put a board before it"),
        ('show_setup(put("map"), put("chips", "Z9"))', "off the board"),
        ('show_setup(put("chips", which="Gren"))', 'did you mean "Green"'),
        ('show_setup(put("chps"))', 'did you mean "chips"'),
        ('show_setup("map")', "show_setup takes"),
        ('put("map")', "inside show_setup"),
        ("ruled_table(0)", "from 1 to 40"),
        ("ruled_table(40)", "too narrow"),
    ],
)
def test_a_slip_is_told_at_its_line(pad, call, words):
    (found,) = pad(f"Yak.\n\n{{{{ {call} }}}}").run.json["diagnostics"]
    assert found["line"] == 3 and words in f"{found['message']} {found['hint']}"


def test_a_call_out_is_not_blamed_for_a_template_that_cannot_be_read(build):
    text = '{{ show_cards(decks.ship["Zulu"], callouts={"flag": "Its flag."}) }}'
    built = build(GAME, files=FILES | {"pad.md": text, "templates/ship.toml": SHIP.replace('"flag"', '"flag')})
    assert [found["code"] for found in built.run.json["diagnostics"] if found["severity"] == "error"] == ["bad-toml"]
