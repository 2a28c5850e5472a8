"""Blank and repeated names, and gaps in a run."""

import pytest

import pnp
from pnp.checks.data import check_data
from pnp.diagnostics import Report

DECK = "[decks.key]\n"


def rows(*names):
    return "name,count\n" + "".join(f"{name},1\n" for name in names)


def test_a_repeat_in_a_run_suggests_the_next_number(check):
    (found,) = check(DECK, key=rows("Key 1", "Key 2", "Key 3", "Key 3", "Key 5"))
    assert (found.severity, found.code, found.message) == (
        "error",
        "duplicate-name",
        'the key deck lists "Key 3" twice',
    )
    assert str(found.place).endswith("key.csv:5, first at line 4")
    assert found.hint == 'the names before it run Key 1 to Key 3; did you mean "Key 4"?'


def test_a_blank_name_is_an_error_in_a_folder(check):
    found = check(DECK, key="name,text\nGate,a\n,b\n")
    assert [(each.severity, each.code, each.place.line) for each in found] == [("error", "blank-name", 3)]


def test_in_a_bare_list_all_are_notes(write):
    text = "name,text\nA 1,a\nA 2,a\nA 4,a\nGate,b\nGate,c\n,d\n"
    check_data(pnp.load(write("cards.csv", text)), report := Report())
    assert {found.code: found.severity for found in report} == dict.fromkeys(
        ["blank-name", "duplicate-name", "number-gap"], "note"
    )


@pytest.mark.parametrize(
    ("text", "missing", "line"),
    [
        (rows("Key 1", "Key 2", "Key 4"), 'name "Key 3"', 4),
        (rows("07 of Cups", "10 of Cups", "08 of Cups"), 'name "09 of Cups"', 3),
        ("name,id\nA,X1\nB,X2\nC,X4\n", 'id "X3"', 4),
    ],
)
def test_gaps(check, text, missing, line):
    (found,) = check(DECK, key=text)
    assert (found.severity, found.code, found.place.line) == ("warning", "number-gap", line)
    assert missing in found.message


@pytest.mark.parametrize(
    "text",
    [rows("Coin 1", "Coin 2", "Coin 5", "Coin 10"), rows("K-9", "K-11"), rows("A 1", "A 2", "A 4") + "A 3,0\n"],
)
def test_what_is_not_a_gap(check, text):
    assert check(DECK, key=text) == []


def test_a_gap_that_is_allowed_is_a_note(check):
    (found,) = check(DECK + '[[checks]]\nallow = "number-gap"\n', key=rows("A 1", "A 2", "A 4"))
    assert (found.severity, found.code) == ("note", "number-gap")
