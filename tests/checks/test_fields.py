"""Cells against their column's rule."""

import pytest


@pytest.fixture
def cells(check):
    """Checks one rule on a column with a cell on line 2 and another on line 3."""

    def run(rule, first, second):
        toml = f"[parameters]\ndie = 12\n[decks.loot]\nfields.x = {{ {rule} }}\n"
        return check(toml, loot=f"name,x,cap\nGem,{first},5\nRag,{second},\n")

    return run


@pytest.mark.parametrize(
    ("rule", "good", "bad", "code", "words"),
    [
        ('type = "integer"', "+3", "three", "wrong-type", '"three", which is not a whole number'),
        ('type = "integer"', "3.0", "2.5", "wrong-type", "not a whole number"),
        ('type = "number"', "2.5", "1/2", "wrong-type", "not a number"),
        ("min = 1", "1", "x", "wrong-type", "not a number"),
        ("min = 1", "1", "0", "out-of-range", "must be at least 1"),
        ('max = "params.die - 1"', "11", "12", "out-of-range", "must be at most 11 (params.die - 1)"),
        ('max = "cap or 1"', "5", "2", "out-of-range", "must be at most 1"),
        ('type = "dice"', "2d6+1", "2d6++", "bad-dice", "ends too soon"),
        ('type = "dice", max = 12', "2d6", "2d6+1", "out-of-range", "at most 12"),
        ('type = "colour"', "red", "#12", "wrong-type", "neither #rrggbb"),
        ('type = "icon"', "sword", "swrod", "unknown-icon", 'did you mean "sword"'),
        ('type = "art"', "", "nowhere.png", "missing-art", "nowhere.png"),
        ('type = "art"', "", "../../a.png", "outside-folder", "outside"),
        ('choices = ["gem", 7]', "7", "gme", "bad-choice", 'did you mean "gem"'),
        ("unique = true", "4", "+4", "duplicate-value", 'the same as that of "Gem"'),
        ('refers_to = "loot"', "Rag", "Gems", "broken-reference", 'did you mean "Gem"'),
        ("required = true", "0", "", "missing-value", '"Rag" has no x'),
        ('required = "not cap", hint = "rags need it"', "1", "", "missing-value", "hint: rags need it"),
    ],
)
def test_only_the_bad_cell_is_reported_and_only_once(cells, rule, good, bad, code, words):
    (found,) = cells(rule, good, bad)
    assert (found.code, found.place.line) == (code, 3)
    assert found.place.file.endswith("loot.csv")
    assert words in str(found)


def test_a_condition_on_an_empty_cell_does_not_hold(cells):
    assert cells('required = "cap > 1", min = 1, choices = [1]', "1", "") == []


def test_a_stat_that_no_card_has_is_one_error(cells):
    (found,) = cells("required = true", "", "")
    assert (found.code, found.place.line) == ("missing-value", 1)
    assert '"Gem" and "Rag"' in found.message


@pytest.mark.parametrize(
    ("rule", "code", "hint"),
    [
        ('required = "cpa"', "unknown-name", '"cap"'),
        ('required = "cap ="', "bad-expression", "=="),
        ('max = "params.dei"', "unknown-name", '"die"'),
        ("max = \"'x'\"", "bad-value", "something else"),
        ('refers_to = "lot"', "unknown-name", '"loot"'),
        ("mni = 1", "unknown-key", '"min"'),
    ],
)
def test_a_fault_in_the_rule_is_reported_once_at_the_rule(cells, rule, code, hint):
    (found,) = cells(rule, "1", "2")
    assert (found.code, found.place.line) == (code, 5)
    assert hint in found.hint
