"""Faults of boards."""

import pytest

LEGEND = {"1": "start = 1", "2": "start = 2", "@": "goal = true", "#": "blocked = true", "?": 'deck = "wether"'}


@pytest.fixture
def board(check):
    def run(kind, rows, more="", players=2, unplaced=""):
        legend = "".join(f'legend."{key}" = {{ {LEGEND[key]} }}\n' for key in LEGEND if key in rows + unplaced)
        picture = rows.replace(" ", "\n")
        toml = f'players = {players}\n[decks.weather]\n[boards.b]\nkind = "{kind}"\nmap = """\n{picture}\n"""\n'
        return check(toml + legend + more, weather="name,count\nRain,1\n")

    return run


@pytest.mark.parametrize(
    ("kind", "rows"), [("track", "1o@o2"), ("track", "1oo o.o oo@"), ("square", "1oo o#o oo2"), ("hex", "oo oo")]
)
def test_sound_boards(board, kind, rows):
    assert board(kind, rows) == []


@pytest.mark.parametrize(
    ("kind", "rows", "more", "severity", "code", "words"),
    [
        (
            "square",
            "1o#o 2o#o",
            "",
            "warning",
            "unreachable-space",
            '2 spaces of the board "b" cannot be reached: D1 and D2',
        ),
        ("square", "ooo#o", "", "warning", "unreachable-space", "E1"),
        ("square", "1@#2", "", "error", "unreachable-space", "seat 2"),
        ("track", "1o.o@", "", "error", "broken-track", "seat 1"),
        ("track", "1oo@ .o.. .o..", "", "warning", "broken-track", "stops dead at B3"),
        ("track", "1oo@", 'routes = ["A1 C1"]', "error", "broken-track", "ends at C1"),
        ("track", "1oo@o2", "", "warning", "unequal-paths", "3 for seat 1 and 2 for seat 2"),
        ("track", "ooo@oo", 'routes = ["A1 D1", "F1 D1"]', "warning", "unequal-paths", "3 for seat 1"),
        ("track", "1oo@o2", '[[checks]]\nallow = "unequal-paths"', "note", "unequal-paths", "differ"),
        ("track", "ooo o.o oo@", "", "warning", "missing-start", "no start"),
        ("square", "o?", "", "error", "unknown-name", 'did you mean "weather"'),
    ],
)
def test_faults(board, kind, rows, more, severity, code, words):
    (found,) = board(kind, rows, more)
    assert (found.severity, found.code) == (severity, code)
    assert words in str(found)
    assert found.place.line >= 4


def test_too_few_starts(board):
    (found,) = board("track", "1o@o2", players=3)
    assert "starts for 2 seats, and the game is for up to 3" in found.message


def test_a_start_that_is_not_on_the_map(board):
    (found,) = board("square", "1oo", unplaced="2")
    assert (found.severity, found.code) == ("error", "missing-start")


@pytest.mark.parametrize(
    ("walls", "codes"),
    [
        (["[10, 10], size = [2, 8]"], []),
        (["[2, 10], size = 3"], ["missing-start"]),
        (["[10, 10], size = [2, 20]"], ["unreachable-space"]),
    ],
)
def test_open_tables(check, walls, codes):
    marks = ["{ at = [2, 10], start = 1 }", "{ at = [18, 10], size = 2, goal = true, blocked = true }"]
    marks += [f"{{ at = {wall}, blocked = true }}" for wall in walls]
    found = check(f'[boards.b]\nkind = "open"\nsize = [20, 20]\nmarks = [{", ".join(marks)}]\n')
    assert [each.code for each in found] == codes
