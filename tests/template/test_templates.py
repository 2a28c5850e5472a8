import re
from pathlib import Path

import pytest

from pnp.template.schema import KEYS
from tests.pdfs import characters, colour_at, page_texts
from tests.printing import element

DOCS = Path(__file__).parents[2] / "docs" / "templates.md"
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def text(value, **keys):
    return element("text", **{"left": 5, "right": 5, "top": 5, "height": 20, "text": f'"{value}"'} | keys)


def test_the_documented_example_prints_and_every_key_is_documented(printed):
    page = DOCS.read_text()
    result = printed(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], "name,cost\nAnvil,2\n")
    assert (result.codes, page_texts(result.pdf)) == ([], ["Anvil"])
    assert [key for kind, keys in KEYS.items() for key in (kind, *keys) if not re.search(f'[`"]{key}[`" ]', page)] == []


def test_any_two_sides_place_an_element(printed):
    pdf = printed(element("rect", right=10, width='"1in"', height=10, fill='"#f00"')).pdf
    assert [colour_at(pdf, x, 44) for x in (27, 29, 52.5, 54.5)] == [WHITE, RED, RED, WHITE]
    assert [colour_at(pdf, 40, y) for y in (39, 40, 49, 50)] == [WHITE, RED, RED, WHITE]


def test_conditions_loops_and_variables_follow_each_card(printed):
    template = '[vars]\nloud = "{{ word | upper }}"\nword = "{{ card.name }}!"\n' + text("{{ loud }}")
    template += text(
        "n{{ item }}n", for_each='"{{ range(card.n) }}"', when='"{{ item != 1 }}"', top='"{{ 30 + index * 15 }}"'
    )
    assert page_texts(printed(template, "name,n\na,3\nb,0\na,1\n").pdf) == ["A! n0n n2n", "B!", "A! n0n"]


def test_cells_with_one_value_and_different_text_print_differently(printed):
    rows = "name,n\n" + "a,7\nb,007\nc,+7\nd,7.0\n" * 2
    result = printed('[vars]\nn = "{{ card.n }}"\n' + text("{{ n }}"), rows)
    assert page_texts(result.pdf) == ["7", "007", "+7", "7.0"] * 2


def test_extending_changes_removes_inserts_and_includes(printed, write):
    base = element("rect", id='"ground"', fill='"#f00"') + text("old", id='"words"') + text("kept", top=40, id='"more"')
    write("game/templates/base.toml", base)
    write("game/templates/part.toml", text("part", top=60))
    child = 'extends = "base"\n[[element]]\nid = "words"\nwhen = false\n'
    child += element("rect", after='"ground"', top=30, fill='"#ffff00"') + element("include", template='"part"')
    result = printed(child)
    assert page_texts(result.pdf) == ["kept part"]
    assert [colour_at(result.pdf, 60, y) for y in (10, 80)] == [RED, (255, 255, 0)]


def test_a_decks_vars_stand_over_the_templates(printed):
    result = printed('[vars]\nword = "usual"\n' + text("{{ word }}"), tables='vars.word = "own {{ card.name }}"')
    assert page_texts(result.pdf) == ["own A"]


def test_low_ink_is_designed_or_else_converted(printed):
    template = 'background = "#000"\n' + element("rect", left=4, top=4, width=50, height=30, fill='"#00f"')
    template += text("pale", colour='"white"') + element(
        "rect", top=60, height=9, fill='"#00f"', low='{ fill = "#f00" }'
    )
    result = printed(template, low_ink=True)
    assert [colour_at(result.pdf, 30, y) for y in (1, 30, 64)] == [WHITE, WHITE, RED]
    assert result.codes == []


def test_a_design_follows_the_card_size_but_type_stays_legible(printed):
    result = printed('designed_for = "poker"\n' + text("H", size=6, left=20), card_size="mini")
    _, left, top, _, bottom = characters(result.pdf)[0]
    assert left == pytest.approx(14, abs=0.3)
    assert bottom - top == pytest.approx(0.69 * 5.5 * 25.4 / 72, abs=0.05)


@pytest.mark.parametrize(
    ("template", "code", "line"),
    [
        (element("rect", fil='"red"'), "unknown-key", 3),
        (element("rect", text='"x"'), "unknown-key", 3),
        (element("blob"), "bad-value", 2),
        (element("rect", fill='"rde"'), "bad-value", 3),
        (element("rect", left='"wide"'), "bad-value", 3),
        (element("rect", left=1, right=1, width=1), "bad-value", 1),
        (element("polygon", points="[1, 2, 3]"), "bad-value", 1),
        (element("icon", icon='"no-such-icon"'), "unknown-icon", 1),
        (element("text", text='"{{ card.nmae }}"'), "unknown-name", 3),
        (element("text", text='"{{ item }}"'), "unknown-name", 1),
        (element("text", text='"{{ 1 + }}"'), "bad-expression", 3),
        (text("x", font='"Nothing Sans"'), "unknown-font", 1),
        (text("x", align='"middle"'), "bad-value", 8),
        (text("x", left=1), "unsafe-text", 1),
        (text("x", colour='"#eee"'), "low-contrast", 1),
        (element("rect", for_each='"{{ range(2001) }}"'), "limit", 1),
        ('[[element]]\nid = "titel"\n', "missing-key", 1),
        ('extends = "sigl"', "unknown-template", 1),
        ('extends = "own"', "limit", 1),
        ('extends = "../../outside"', "outside-folder", 1),
        ('[vars]\na = "{{ b }}"\nb = "{{ a }}"\n' + text("{{ a }}"), "limit", 2),
        (
            '[vars]\na = "{{ card.name + 1 }}"\nb = "{{ a + 1 }}"\n' + text("{{ b }}", top='"{{ b }}"'),
            "bad-expression",
            2,
        ),
    ],
)
def test_a_fault_is_told_once_at_its_line(printed, template, code, line):
    found = printed(template, "name\nA\nB\n").diagnostics
    assert [(d.code, Path(d.place.file).name, d.place.line) for d in found] == [(code, "own.toml", line)]
    assert found[0].hint


def test_templates_may_extend_twenty_deep_and_no_deeper(printed, write):
    for depth in range(1, 22):
        write(f"game/templates/t{depth}.toml", f'extends = "t{depth - 1}"' if depth > 1 else text("deep"))
    assert printed('extends = "t20"').codes == []
    assert printed('extends = "t21"').codes == ["limit"]


def test_overflow_names_every_card_that_has_it_and_is_marked(printed):
    long = "word " * 200
    result = printed(text("{{ card.text }}"), f"name,text\nA,{long}\nB,fine\nC,{long}\n")
    assert [(d.code, d.place.line, d.message[:10]) for d in result.diagnostics] == [
        ("overflow", 2, '"A", text:'),
        ("overflow", 4, '"C", text:'),
    ]
    assert ["TEXT CUT OFF" in page for page in page_texts(result.pdf)] == [True, False, True]


def test_a_fingerprint_follows_the_print_but_not_the_running_number(printed):
    template = text("{{ card.name }} {{ card.number }}")
    before = [card.front.fingerprint for card in printed(template, "name,note\nA,x\nB,x\n").cards]
    after = [card.front.fingerprint for card in printed(template, "name,note\nNew,x\nA,y\nb,x\n").cards]
    assert after[1] == before[0]
    assert after[2] != before[1]


def test_an_unknown_icon_in_text_is_told_once_for_the_deck(printed):
    result = printed(text("{{ card.name }}"), "name\nPay :koin:\nGain :koin:\nLose :gemm:\n")
    assert [(d.code, d.place.line) for d in result.diagnostics] == [("unknown-icon", 2), ("unknown-icon", 4)]
    assert page_texts(result.pdf)[1] == "Gain :koin:"


def test_a_hint_offers_only_names_that_can_be_written(printed):
    template = '[vars]\nboxes = "{{ card.name }}"\n' + element("text", text='"{{ boxes }} {{ nope }}"')
    (found,) = printed(template).diagnostics
    assert ("boxes" in found.hint, "#" in found.hint) == (True, False)
