"""The [[checks]] of game.toml."""

import pytest

GAME = "players = [2, 5]\n[parameters]\nhand = 2\n[decks.key]\n[decks.lock]\n[[checks]]\n"
"""The check starts on line 7."""
KEYS = "name,count,metal,size\nRed,2,iron,1\nBlue,3,gold,9\nBlank,2,,\n"
LOCKS = "name,count,metal\nRed,3,iron\nBleu,1,gold\n"


@pytest.fixture
def ask(check):
    return lambda text, key=KEYS: check(GAME + text, key=key, lock=LOCKS)


@pytest.mark.parametrize(
    "text",
    [
        'deck = "key"\nsize = 7',
        'deck = "key"\nwhere = "size > 0"\nmin_size = "players"\nmax_size = 5',
        'deck = "key"\nsize = 1\nwhen = "params.hand > 2"',
        'each = "key"\nwhere = "metal"\nassert = "card.size < 10"',
        """assert = "draw(decks.key, params.hand, where='metal').at_least(1) == fraction(20, 21)\"""",
    ],
)
def test_checks_that_hold(ask, text):
    assert ask(text) == []


def test_a_size_is_checked_at_every_player_count(ask):
    (found,) = ask('deck = "key"\nmin_size = "players * params.hand"\nmessage = "all are dealt {{ params.hand }}"')
    assert found.message == (
        "with 4 players, the key deck has 7 cards, and needs at least 8 (players * params.hand): all are dealt 2; "
        "it also fails with 5"
    )
    assert (found.code, found.hint) == ("deck-size", "add 1 card")
    assert str(found.place).endswith("key.csv:1, checked by game.toml:7")


def test_too_many_cards(ask):
    (found,) = ask('deck = "key"\nsize = 5\nseverity = "warning"')
    assert (found.severity, found.code, found.hint) == ("warning", "deck-size", "take out 2 cards")


def test_supply_points_at_the_scarce_row_or_else_at_the_demand(ask):
    scarce, absent = ask('deck = "key"\nsupplies = "lock"')
    assert scarce.message == 'the lock deck asks for 3 of "Red", and the key deck has 2'
    assert "key.csv:2" in str(scarce.place)
    assert "lock.csv:3" in str(absent.place)
    assert '"Blue"' in absent.hint


def test_supply_by_another_column(ask):
    (found,) = ask('deck = "key"\nsupplies = "lock"\nby = "metal"')
    assert (found.code, found.message) == (
        "short-supply",
        'the lock deck asks for 3 of metal "iron", and the key deck has 2',
    )


def test_an_assertion_about_each_card_gives_its_row_and_figures(ask):
    words = 'message = "too long"\nhint = "cut {{ name }}"'
    (found,) = ask('each = "key"\nwhere = "size"\nassert = "size <= 2 * params.hand"\n' + words)
    assert found.message == '"Blue": too long (size is 9, 2 * params.hand is 4)'
    assert (found.code, found.place.line, found.hint) == ("failed-check", 3, "cut Blue")


def test_an_assertion_about_a_chance(ask):
    (found,) = ask("assert = \"chance('2d6 >= 7') > 0.6\"")
    assert found.message.endswith("does not hold (chance('2d6 >= 7') is 7/12 (0.5833))")
    assert found.place.line == 8


def test_an_assertion_does_not_pass_over_an_empty_cell(ask):
    (found,) = ask('each = "key"\nassert = "size > 0"')
    assert (found.code, found.place.line) == ("empty-value", 4)


def test_a_column_may_share_a_function_s_name(ask):
    text = """each = "key"\nwhere = "roll == 7"\nassert = "card.roll <= roll('d6').max\""""
    assert [found.code for found in ask(text, key="name,roll\nRed,4\nBlue,7\n")] == ["failed-check"]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('deck = "kye"\nsize = 1', "unknown-name", 8),
        ('deck = "key"\nsupplies = "lock"\nby = "size"', "unknown-name", 10),
        ('each = "key"\nassert = "metl"', "unknown-name", 9),
        ('assert = "1 +"', "bad-expression", 8),
        ('deck = "key"\nsize = "decks.key"', "bad-value", 9),
        ('deck = "key"\nsize = 5\nwher = "metal"', "unknown-key", 10),
        ('size = 1\nassert = "true"', "bad-value", 7),
        ("size = 1", "bad-value", 7),
        ('allow = "overflow"\nassert = "true"', "bad-value", 8),
        ('assert = "range(10 ** 9) | sum"', "limit", 8),
    ],
)
def test_a_fault_in_a_check_is_reported_once_and_the_next_check_still_runs(ask, text, code, line):
    found, last = ask(text + '\n[[checks]]\nassert = "false"')
    assert (found.code, found.place.line) == (code, line)
    assert (last.code, last.place.line) == ("failed-check", 10 + text.count("\n"))


def test_a_list_that_was_not_read_in_full_is_not_counted(ask):
    text = 'deck = "key"\nsize = 7\n[[checks]]\nassert = "decks.key.size == 7"\n[[checks]]\ndeck = "lock"\nsize = 1'
    assert [found.code for found in ask(text, key=KEYS.replace("Red,2", "Red,two"))] == ["bad-count", "deck-size"]


def test_a_board_that_did_not_load_is_not_also_unknown(ask):
    found = ask('deck = "key"\nsize = "boards.grid.cells"\n[boards.grid]\nkind = "sqare"')
    assert [each.code for each in found] == ["bad-value"]
