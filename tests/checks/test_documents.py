"""Stats that a document prints."""

UNITS = "name,speed\nScout,6\nDragon,\n"


def test_a_stat_that_the_rulebook_prints_and_the_unit_lacks(check, write):
    write("game/rulebook.md", "# Rules\n\n{{ units['Scout'].speed }}\n{{ units[\"Dragon\"].speed }}\n")
    (found,) = check("", units=UNITS)
    assert (found.code, found.place.line) == ("empty-value", 4)
    assert found.hint.endswith("units.csv:3")


def test_one_that_is_allowed_for_or_commented_out(check, write):
    stat = "{{ units['Dragon'].speed }}"
    write("game/rulebook.md", "{% if units['Dragon'].speed %}" + stat + "{% endif %}{# " + stat + " #}")
    assert check("", units=UNITS) == []
