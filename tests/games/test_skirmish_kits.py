"""The lists, faults and printed tables of The Interface of Time and Don't Blink."""

import re
from fractions import Fraction

import pypdfium2
import pytest

import pnp

INTERFACE, BLINK = "interface-of-time", "dont-blink"

_ = None
STATS = "attacks level speed armor health save melee melee_damage ranged ranged_damage range dc".split()  # noqa: SIM905
PUBLISHED = {
    "Virtue": (1, 21, 12, 40, 136, _, 30, 25, 30, 120, 12, 35),
    "Kris": (2, 21, 6, 32, 52, _, 20, 15, 25, 60, 12, _),
    "Redgar": (3, 94, 6, 36, 148, _, 25, 35, _, _, _, _),
    "Charles": (1, 21, 6, 32, 63, _, 25, 75, 25, 75, _, _),
    "Vice": (1, 21, 12, 40, 136, _, _, _, 30, 120, 12, _),
    "Dragon": (1, 10, _, 40, 148, _, 30, 30, 30, 75, 12, 35),
    "Ladek": (1, 21, _, 32, 52, _, 25, 15, 25, 75, 12, _),
    "Andromedan": (1, 21, _, 32, 63, _, 25, 15, 25, 60, 12, _),
}

# In twentieths, row by row as the reference sheet lists them: melee, ranged, then the target's save.
CHANCES = [
    *[(11, 11, 19, 19), (11, 11, 19, 19), (7, 0, 7, 7)],
    *[(1, 1, 9, 9), (6, 6, 14, 14)],
    *[(6, 6, 14, 14)] * 3,
    (11, 19, 15, 19),
    *[(11, 19, 15, 19), (11, 19, 15, 19), (7, 7, 20, 7)],
    *[(6, 14, 10, 14)] * 4,
]


def printed(tmp_path, game, role, **changes):
    """The text of one PDF of the kit, with single spaces."""
    kit = pnp.build(pnp.load(game, **changes), out=tmp_path, only=[f"role:{role}"], strict=True)
    (path,) = [file.path for file in kit.files if file.role == role]
    with pypdfium2.PdfDocument(path) as document:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in document).split())


def test_as_published_restores_every_printed_stat():
    units = pnp.load(INTERFACE, variants=["as-published"]).units
    assert {unit["short"]: tuple(unit[key] for key in STATS) for unit in units} == PUBLISHED


def test_the_rulings_fill_the_twelve_gaps_and_each_is_marked():
    units = pnp.load(INTERFACE).units
    filled = {
        (unit["short"], key): unit[key]
        for unit in units
        for key, value in zip(STATS, PUBLISHED[unit["short"]], strict=True)
        if unit[key] != value
    }
    assert filled == {
        **{(unit["short"], "save"): unit["level"] for unit in units},
        **{(name, "speed"): 6 for name in ("Dragon", "Ladek", "Andromedan")},
        ("Charles", "range"): 12,
    }
    assert set(filled) == {(unit["short"], key) for unit in units for key in unit["ruled"].split()}
    assert [sum(unit["health"] for unit in units if unit["side"] == side) for side in ("Virtue", "Vice")] == [399, 399]


def test_the_maps_are_open_grids_of_inch_squares():
    boards = pnp.load(INTERFACE).boards
    assert {key: (len(board.grid), board.cell_size.width) for key, board in boards.items()} == {
        "cloister": (900, 25.4),
        "courtyard": (225, 25.4),
    }
    assert not any(space.blocked for board in boards.values() for space in board.grid)


def test_dont_blink_has_a_piece_for_everything_on_the_table():
    game = pnp.load(BLINK)
    counts = {key: sum(piece.count for piece in group) for key, group in game.pieces.items()}
    assert game.units.size == 10
    assert [counts[key] for key in ("goody", "Angel", "TARDIS", "reroll", "ability")] == [9, 16, 1, 7, 4]
    assert [(band.to, band.label) for band in game.pieces["move-ruler"][0].bands] == [
        (4, "2+"),
        (6, "3+"),
        (8, "4+"),
        (10, "5+"),
    ]
    blocks = [piece for key in ("TARDIS", "crypts", "hedges") for piece in game.pieces[key] for _ in range(piece.count)]
    assert sorted(round(piece.extent.width / 25.4) for piece in blocks) == sorted(
        max(spot.width, spot.depth) for spot in game.boards["table"].surface.terrain
    )


def test_wide_sight_widens_the_template():
    assert [pnp.load(BLINK, variants=names).pieces["sight"][0].angle for names in ([], ["wide-sight"])] == [22.5, 45]


def test_the_validator_finds_the_interfaces_gaps_and_nothing_else():
    found = pnp.validate(pnp.load(INTERFACE, variants=["as-published"]), strict=True)
    gaps = sorted((re.search("speed|save|range", each.message)[0], each.place.line) for each in found)
    assert gaps == [("range", 5), ("save", 1), ("speed", 7), ("speed", 8), ("speed", 9)]


def test_the_validator_finds_any_and_nothing_else():
    (found,) = pnp.validate(pnp.load(BLINK, variants=["as-published"]), strict=True)
    assert (found.code, '"Amy"' in found.message, '"Any"' in found.hint) == ("unknown-name", True, True)


def test_the_attack_table_has_the_exact_chances(tmp_path):
    cells = re.findall(r"\d+\+ \(\d+%\)|never", printed(tmp_path, INTERFACE, "reference"))
    assert cells == [f"{21 - n}+ ({5 * n}%)" if n else "never" for row in CHANCES for n in row]


def test_the_attack_table_follows_the_list(tmp_path):
    text = printed(tmp_path, INTERFACE, "reference", settings={"units[Vice].armor": 46})
    assert "Melee 25 16+ (25%) 10+ (55%)" in text
    assert "Melee 2 × 15 never 20+ (5%)" in text


def test_the_blink_tables_have_the_exact_chances(tmp_path):
    text = printed(tmp_path, BLINK, "reference")
    for target in (2, 3, 4, 5):
        blink = Fraction(target - 1, 6)
        for first in (blink, blink**2):
            chances = [1 - first, *(first * blink**n * (1 - blink) for n in range(5)), first * blink**5]
            assert f"{target}+ " + " ".join(f"{float(100 * chance):.1f}" for chance in chances) in text
    assert "5+ 88.9% 77.8% 66.7% 55.6%" in text


@pytest.mark.parametrize(
    ("game", "variant", "said", "unsaid"),
    [
        (INTERFACE, "tabletop", "Lay out The Courtyard", "The Cloister"),
        (INTERFACE, "random-start", "player rolls a d30 for a column", "Beginning with"),
        (INTERFACE, "no-saves", "the damage is the full 120", "Each Save is the figure"),
        (BLINK, "wide-sight", "Its 45° arc", "22.5"),
    ],
)
def test_the_rulebooks_follow_the_variants(tmp_path, game, variant, said, unsaid):
    text = printed(tmp_path, game, "rules", variants=[variant])
    assert said in text
    assert unsaid not in text


def test_a_stat_block_says_which_attack_is_lacking_and_its_track_follows_health(tmp_path):
    text = printed(tmp_path, INTERFACE, "stat-blocks", settings={"units[Vice].health": 305})
    assert (text.count("No melee attack"), text.count("No ranged attack")) == (1, 1)
    assert "290 300" in text
