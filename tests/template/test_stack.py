"""Stacks, and the bundled template that is built on one."""

import tomllib

import pytest
from PIL import ImageChops

from pnp.template.read import BUNDLED, RELEASED
from pnp.template.released import RETIRED_VARIABLES
from tests.pdfs import characters, colour_at, page_texts, render
from tests.printing import element

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
ROWS = "name,text\nA,Short\nB," + "many words " * 12 + "\nC,\n"
LINE = 9 * 1.2 * 25.4 / 72


def stack(**keys):
    return element("stack", **{"id": '"s"', "left": 5, "right": 5} | keys)


def member(kind, **keys):
    return element(kind, parent='"s"', **keys)


def span(pdf, colour, page=0, x=57):
    """From where to where a colour runs down the card."""
    image = render(pdf, page, 254)
    rows = [y / 10 for y in range(image.height) if image.getpixel((x * 10, y)) == colour]
    return (pytest.approx(rows[0], abs=0.25), pytest.approx(rows[-1], abs=0.25)) if rows else None


def test_text_takes_the_height_that_it_needs_and_a_rect_the_rest(printed):
    template = stack(top=5, bottom=5, gap=2) + member("text", text='"{{ card.text }}"') + member("rect", fill='"#f00"')
    pdf = printed(template + member("rect", fill='"#00f"', height=10), ROWS).pdf
    assert [span(pdf, RED, page) for page in range(3)] == [(7 + LINE, 71.9), (7 + 5 * LINE, 71.9), (5, 71.9)]
    assert span(pdf, BLUE, 1) == (73.9, 83.9)


def test_a_stack_with_one_side_hugs_its_members_and_tells_its_height(printed):
    template = element("rect", fill='"#00f"', bottom='"{{ s_height + 5 }}"')
    template += stack(bottom=5, padding=3, fill='"#f00"') + member("text", text='"{{ card.text }}"', colour='"#fff"')
    pdf = printed(template, ROWS).pdf
    assert [span(pdf, RED, page) for page in range(3)] == [(77.9 - LINE, 83.9), (77.9 - 5 * LINE, 83.9), None]
    assert [span(pdf, BLUE, page) for page in range(3)] == [(0, 77.9 - LINE), (0, 77.9 - 5 * LINE), (0, 83.9)]


def test_texts_shrink_in_step_and_then_overflow(printed):
    template = stack(top=5, height=18) + member("text", text='"{{ card.text }}"') * 2
    result = printed(template, "name,text\nA," + "many words " * 9 + "\nB," + "many words " * 60)
    heights = [bottom - top for char, _, top, _, bottom in characters(result.pdf) if char == "d"]
    assert (len(heights), max(heights) - min(heights) < 0.05, max(heights) < 2.2) == (18, True, True)
    assert [(found.code, found.place.line) for found in result.diagnostics] == [("overflow", 3)]


def test_members_of_a_fixed_height_that_do_not_fit_are_reported_and_marked(printed):
    result = printed(stack(top=5, height=18) + member("rect", height=10, for_each="[1, 2]"))
    assert (result.codes, page_texts(result.pdf)) == (["overflow"], ["DOES NOT FIT"])


def test_a_row_packs_its_members_as_it_is_aligned(printed):
    template = stack(top=10, height=6, direction='"row"', gap=2, align='"right"')
    template += member("rect", width=4, fill='"#f00"', for_each='"{{ range(2) }}"') + member("text", text='"Cost"')
    pdf = printed(template).pdf
    letters = characters(pdf)
    assert letters[-1][3] == pytest.approx(58.5, abs=0.4)
    assert [colour_at(pdf, letters[0][1] - back, 12) for back in (1, 4, 7.2, 10, 13.5)] == [
        WHITE,
        RED,
        WHITE,
        RED,
        WHITE,
    ]


def test_a_member_cannot_depend_on_its_own_stack(printed):
    assert printed(stack() + member("rect", height='"{{ s_height }}"')).codes == ["limit"]


def test_a_change_to_a_member_changes_the_fingerprint(printed):
    cards = printed(stack() + member("text", text='"{{ card.text }}"'), "name,text\nA,x\nB,y\nC,x\n").cards
    assert [card.front.fingerprint == cards[0].front.fingerprint for card in cards] == [True, False, True]


@pytest.mark.parametrize(
    "changes",
    [
        '[[element]]\nid = "text"\nbottom = 30\nheight = 9\n',
        "[vars]\nfoot_height = 25\n",
        element("rect", top='"{{ stats_top }}"', height=1, fill='"red"'),
    ],
)
def test_a_template_that_relies_on_the_released_plain_prints_as_it_did(printed, write, changes):
    rows = "name,cost,power,id,text\nAnt,1,2,X-1,Bites twice.\n"
    today = render(printed('extends = "plain"\n' + changes, rows).pdf)
    write("game/templates/old.toml", (RELEASED / "plain.toml").read_text(encoding="utf-8"))
    assert ImageChops.difference(today, render(printed('extends = "old"\n' + changes, rows).pdf)).getbbox() is None


def test_the_retired_variables_are_those_that_plain_has_lost():
    old, new = (tomllib.loads((home / "plain.toml").read_text("utf-8"))["vars"] for home in (RELEASED, BUNDLED))
    assert old.keys() - new.keys() == RETIRED_VARIABLES
