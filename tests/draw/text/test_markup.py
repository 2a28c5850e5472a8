import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.draw.text.markup import Span, parse

ICONS = {"sword", "dice-6"}


@pytest.mark.parametrize(
    "text",
    [
        "+10",
        "007",
        "R&D",
        "HP < 3",
        "2*3*4",
        "2**3**4",
        "{{ x }}",
        "*",
        "* a * b",
        "12:30:45",
        "<target>",
        "card<s>",
        "攻击*2，防御*2",
        "*/*",
        "a*b*c",
        "5* or 6*",
    ],
)
def test_text_that_is_not_markup_stays_as_typed(text):
    assert parse(text, ICONS) == ((Span(text),), (), ())


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("a **b** c", [Span("a "), Span("b", bold=True), Span(" c")]),
        ("*a*, <B>b</B>", [Span("a", italic=True), Span(", "), Span("b", bold=True)]),
        ("***a***", [Span("a", True, True)]),
        ("**a *b***", [Span("a ", True), Span("b", True, True)]),
        ("**+2**", [Span("+2", True)]),
        ("**Cost:**3", [Span("Cost:", True), Span("3")]),
        ("a<br>b<br/>c", [Span("a\nb\nc")]),
        (":sword::dice-6:", [Span("sword", icon=True), Span("dice-6", icon=True)]),
        ("<u>a<s>b</s></u>", [Span("a", underline=True), Span("b", underline=True, strike=True)]),
        (
            "<colour=red>a<color=#00f>b</color>c</colour>",
            [Span(*a, colour=b) for a, b in zip("abc", ("red", "#00f", "red"), strict=True)],
        ),
        ("得*迅捷*效", [Span("得"), Span("迅捷", italic=True), Span("效")]),
        ("2:sword:", [Span("2"), Span("sword", icon=True)]),
    ],
)
def test_markup(text, spans):
    assert list(parse(text, ICONS).spans) == spans


def test_an_open_tag_and_an_unknown_icon_print_as_typed_and_are_named():
    assert parse("<i>a :swrod:", ICONS) == ((Span("<i>a :swrod:"),), ("<i>",), ("swrod",))


@given(st.lists(st.sampled_from(["*", "**", "***", "<b>", "</b>", "<i>", "</i>", "<", ":", " ", "\n", "X", "7", "é"])))
def test_nothing_but_markers_is_ever_lost(parts):
    text = "".join(parts)
    printed = "".join(span.text for span in parse(text, ICONS).spans)
    assert [c for c in printed if c not in "*</bi>"] == [c for c in text if c not in "*</bi>"]
