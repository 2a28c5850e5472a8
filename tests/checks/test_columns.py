"""Missing and unknown columns."""

import pytest

AUTOMATIC = "[decks.loot]\nfields.energy = { required = true }\n"
TEMPLATED = AUTOMATIC + 'template = "own"\n'


def brief(found):
    return [(each.severity, each.code, each.place.line) for each in found if each.severity != "note"]


def test_a_misspelt_column_is_one_error_however_much_reads_it(check):
    checks = '[[checks]]\neach = "loot"\nassert = "energy > 0"\n[[checks]]\nassert = "decks.loot.total(\'energy\')"\n'
    found = check(AUTOMATIC + checks, loot="name,enegry\nGem,1\n")
    assert brief(found) == [("error", "unknown-column", 1)]
    assert found[0].hint == 'did you mean "energy"?'


@pytest.mark.parametrize(("rule", "severity"), [("required = true", "error"), ("min = 1", "warning")])
def test_a_rule_with_no_column(check, rule, severity):
    found = check(f"[decks.loot]\nfields.energy = {{ {rule} }}\n", loot="name,text\nGem,a\n")
    assert brief(found) == [(severity, "missing-column", 1)]


def test_a_misspelt_count_would_print_one_of_each(check):
    found = check("[decks.loot]\n", loot="name,cuont\nGem,4\n")
    assert brief(found) == [("warning", "unknown-column", 1)]
    assert 'did you mean "count"' in found[-1].hint


def test_a_slip_for_a_field_that_a_template_reads(check, write):
    write("game/templates/own.toml", "text = \"{{ card.rarity | default('') }}\"")
    (found,) = check(TEMPLATED, loot="name,energy,rarety\nGem,1,rare\n")
    assert 'did you mean "rarity"' in found.hint


def test_a_column_that_nothing_reads(check):
    (found,) = check(TEMPLATED, loot="name,energy,jottings\nGem,1,x\n")
    assert (found.severity, found.code) == ("warning", "unknown-column")
    assert "fields.jottings = {}" in found.hint


@pytest.mark.parametrize("reader", ["rules.py", "rulebook.md", "templates/cards/own.toml"])
def test_a_column_that_something_reads(check, write, reader):
    write(f"game/{reader}", "card['jottings']")
    assert check(TEMPLATED, loot="name,energy,jottings\nGem,1,x\n") == []


@pytest.mark.parametrize("toml", [AUTOMATIC, TEMPLATED + "fields.country = {}\n"])
def test_a_column_that_prints_or_is_declared(check, toml):
    assert check(toml, loot="name,energy,country\nGem,1,x\n") == []
