"""Pieces on paper, measured in the PDF."""

import math
import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from pnp.api.load import load_request
from pnp.components.pieces import lay_out_pieces
from pnp.diagnostics import PnpError, Report
from pnp.draw.studio import Studio
from pnp.model.request import Request
from pnp.output.pdf import write_pdf
from pnp.sheets.grid import Setup
from pnp.sheets.packing import PieceRun, pack
from pnp.sheets.pieces import piece_sheets
from pnp.sheets.splitting import TAB
from pnp.units import PAPER_SIZES, Size
from tests.pdfs import images, page_texts, render, text_of

A4 = PAPER_SIZES["a4"]


@pytest.fixture
def sheets(write, tmp_path):
    """The PDF of some `[pieces.ID]` tables, and the codes that drawing them reported."""

    def make(tables, paper=A4, low_ink=False):
        folder = write("game/game.toml", f'format = 1\ntitle = "T"\n{tables}').parent
        studio = Studio(load_request(Request(str(folder))), Report(), low_ink)
        write_pdf(
            tmp_path / "pieces.pdf", piece_sheets(studio, lay_out_pieces(studio), Setup(paper))[0].pages, title="T"
        )
        return tmp_path / "pieces.pdf", [found.code for found in studio.report]

    return make


def inked(path, page=0):
    """Ten pixels a millimetre, above the hints at the foot of the sheet, and white where there is ink."""
    picture = render(path, page, 254).convert("L")
    return ImageOps.invert(picture.crop((0, 0, picture.width, picture.height - 170))).point(lambda v: 255 * (v > 60))


def measured(path):
    left, top, right, bottom = inked(path).getbbox()
    return (right - left) / 10, (bottom - top) / 10


def test_a_ruler_and_its_inches_are_true(sheets):
    path, _ = sheets('[pieces.r]\nkind = "ruler"\nlength = 6')
    assert measured(path) == pytest.approx((152.4, 22), abs=0.35)
    picture = inked(path)
    left, top, right, _ = picture.getbbox()
    ticks = [
        x for x in range(left + 9, right - 9) if picture.getpixel((x, top + 34)) > picture.getpixel((x - 1, top + 34))
    ]
    assert [(x - left) / 10 for x in ticks] == pytest.approx([25.4 * n for n in range(1, 6)], abs=0.2)
    assert "50 mm" in text_of(path) and "1 in" in text_of(path)


def test_an_arc_has_its_angle_and_reach(sheets):
    width, height = measured(sheets('[pieces.a]\nkind = "arc"\nlength = 15\nunit = "cm"\nangle = 45')[0])
    assert width == pytest.approx(150, abs=0.4)
    assert 2 * math.degrees(math.asin(height / 2 / width)) == pytest.approx(45, abs=0.2)


@pytest.mark.parametrize(
    ("table", "size"),
    [
        ('kind = "standee"\nsize = "20x30"', (20, 100)),
        ('kind = "terrain"\nsize = "60x30"\nheight = 20', (100, 70)),
        ('kind = "token"\nsize = "1in"', (25.4, 25.4)),
        ('kind = "token"\nshape = "square"\nsize = "30x20"', (30, 20)),
    ],
)
def test_nets_are_true_size(sheets, table, size):
    assert measured(sheets(f"[pieces.p]\n{table}", low_ink=True)[0]) == pytest.approx(size, abs=0.35)


def test_a_long_ruler_splits_and_its_parts_add_up(sheets):
    path, _ = sheets('[pieces.r]\nkind = "ruler"\nlength = 14')
    picture = inked(path)
    top = picture.getbbox()[1]
    rows = [picture.crop((0, y, picture.width, y + 1)).getbbox() for y in (top + 150, top + 236 + 150)]
    assert sum(right - left for left, _, right, _ in rows) / 10 == pytest.approx(14 * 25.4 + TAB, abs=0.6)
    assert text_of(path).count("Glue") == 1 and "Long pieces" in text_of(path)


def test_an_arc_too_large_both_ways_splits_onto_small_paper(sheets):
    path, codes = sheets('[pieces.a]\nkind = "arc"\nlength = 15\nangle = 180', Size(148, 210))
    assert codes == []
    for page in range(len(page_texts(path))):
        left, top, right, _ = inked(path, page).getbbox()
        assert min(left, top) >= 48 and right <= 1432


def test_every_copy_prints_and_can_be_numbered(sheets):
    tables = (
        '[pieces.a]\nkind = "standee"\nlabel = "Guard"\nicon = "shield"\ncount = 14\nnumbered = true\nfacing = true\n'
    )
    path, codes = sheets(tables + '[pieces.b]\nkind = "token"\nlabel = "Gone"\ncount = 0', PAPER_SIZES["letter"])
    (text,) = page_texts(path)
    assert (codes, text.count("Guard"), text.count("From behind"), text.count("13")) == ([], 28, 14, 2)
    assert "Gone" not in text and "Standees:" in text and "Tokens:" not in text


def test_a_card_is_drawn_from_its_template(sheets, write):
    write(
        "game/templates/aid.toml",
        'format = 1\n[[element]]\ntype = "text"\ntext = "{{ label }} has {{ lives }}"\n'
        "left = 5\nright = 5\ntop = 5\nheight = 20",
    )
    path, codes = sheets('[pieces.a]\nkind = "card"\ntemplate = "aid"\nlabel = "Ann"\ncount = 9\nvars = { lives = 3 }')
    assert (codes, [text.count("Ann has 3") for text in page_texts(path)]) == ([], [9])


def test_art_takes_the_icons_place(sheets, tmp_path):
    (tmp_path / "game/art").mkdir(parents=True)
    Image.new("RGB", (300, 400), "red").save(tmp_path / "game/art/hero.png")
    path, codes = sheets(
        '[pieces.a]\nkind = "standee"\nart = "art/hero.png"\n[pieces.b]\nkind = "token"\nart = "gone.png"'
    )
    assert (images(path), codes) == ([(300, 400)], ["missing-art"])


def test_a_label_that_cannot_fit_is_reported(sheets):
    assert sheets('[pieces.a]\nkind = "token"\nsize = 12\nlabel = "Far too many words for so small a token"')[1] == [
        "overflow"
    ]


@pytest.mark.parametrize(
    "table",
    ['kind = "token"\nfor_each = [1, 2, 3, 4, 5, 6]\ncount = 1000', 'kind = "terrain"\nsize = 140\ncount = 500'],
)
def test_too_many_pieces_are_refused(sheets, table):
    with pytest.raises(PnpError, match="limit"):
        sheets(f"[pieces.a]\n{table}")


RUNS = st.builds(
    PieceRun, st.builds(Size, st.floats(10, 200), st.floats(10, 200)), st.integers(1, 12), st.sampled_from([0, 2])
)


def freed_by_straight_cuts(boxes):
    """Whether some cut right across parts the boxes, and so on down to single ones."""
    if len(boxes) == 1:
        return True
    for axis in (0, 1):
        for cut in {box[axis] for box in boxes}:
            before = [box for box in boxes if box[axis] + box[axis + 2] <= cut + 1e-6]
            after = [box for box in boxes if box[axis] >= cut - 1e-6]
            if before and len(before) + len(after) == len(boxes):
                return freed_by_straight_cuts(before) and freed_by_straight_cuts(after)
    return False


@given(st.lists(RUNS, min_size=1, max_size=10))
def test_packing_places_everything_once_where_straight_cuts_free_it(runs):
    packed = pack(runs, Size(200, 270), 2)
    wanted = [(number, item) for number, run in enumerate(runs) for item in range(run.pieces)]
    assert sorted(slot[:2] for sheet in packed for slot in sheet) == wanted
    for sheet in packed:
        for run, _, box, turned, _ in sheet:
            assert box[2:] == (runs[run].size.turned() if turned else runs[run].size)
            assert min(box.x, box.y) >= 0 and box.right <= 200.001 and box.bottom <= 270.001
        for (one, _, a, *_), (other, _, b, *_) in combinations(sheet, 2):
            apart = max(a.x - b.right, b.x - a.right, a.y - b.bottom, b.y - a.bottom)
            assert apart > (runs[one].gap if one == other else 2) - 0.001
        assert freed_by_straight_cuts([slot.box for slot in sheet])
    for number in range(len(runs)):
        on = [page for page, sheet in enumerate(packed) if any(slot.run == number for slot in sheet)]
        assert on == list(range(on[0], on[-1] + 1))


def test_small_pieces_fill_the_gaps_beside_large_ones():
    assert len(pack([PieceRun(Size(150, 250), 1, 2), PieceRun(Size(20, 20), 22, 2)], Size(200, 270), 2)) == 1


def test_like_squares_share_their_cuts_in_straight_rows(sheets):
    tables = '[pieces.a]\nkind = "token"\nshape = "square"\nsize = 15\ncount = 26\ncolour = "white"\n'
    assert measured(sheets(tables, low_ink=True)[0]) == pytest.approx((13 * 15, 2 * 15), abs=0.35)


def test_a_pieces_parts_stay_together_and_are_named(sheets):
    tables = (
        '[pieces.r]\nkind = "ruler"\nlength = 24\nlabel = "Range"\n[pieces.t]\nkind = "terrain"\nsize = 100\ncount = 3'
    )
    (text,) = [text for text in page_texts(sheets(tables)[0]) if "Range" in text]
    assert all(f"Range · part {number} of 3" in text for number in (1, 2, 3))
    assert "Range 1/3" in text and "Range 2/3" in text


def test_a_mat_of_a_boards_size_prints_on_sheets_that_follow_each_other(sheets):
    tables = '[pieces.m]\nkind = "mat"\nsize = "500x400"\nlabel = "Farm"\nback = "mat"\n[pieces.t]\nkind = "token"'
    path, codes = sheets(tables)
    named = [re.findall(r"Farm · (\w+) · part (\d) of 6", text) for text in page_texts(path)]
    assert (codes, named) == ([], [[(side, str(number))] for side in ("front", "back") for number in range(1, 7)])


def test_a_template_sees_its_piece_its_item_and_its_copy(sheets, write):
    text = "{{ label }}/{{ caption }}/{{ icon }}/{{ item.hp }}/{{ number }}/{{ motto }}"
    write(
        "game/templates/coin.toml",
        f'extends = "token"\n[[element]]\nid = "label"\ntext = "{text}"\n'
        '[[element]]\ntype = "text"\nfor_each = ["x", "y"]\n'
        'text = "pip{{ item }}"\nleft = 25\ntop = "{{ 2 + 4 * index }}"',
    )
    path, codes = sheets(
        '[pieces.a]\nkind = "token"\ntemplate = "coin"\nfor_each = [{ hp = 4 }, { hp = 7 }]\n'
        'label = "A"\ncaption = "B"\n'
        'icon = "eye"\nsize = 60\ncount = 2\nvars = { motto = "C" }'
    )
    assert (codes, re.findall(r"A/\S+", text_of(path))) == (
        [],
        [f"A/B/eye/{hp}/{n}/C" for hp in (4, 7) for n in (1, 2)],
    )
    assert text_of(path).count("pipx") == text_of(path).count("pipy") == 4


def test_a_games_own_template_called_token_is_not_taken_for_pnps(sheets, write):
    write("game/templates/token.toml", '[[element]]\ntype = "text"\ntext = "Mine"')
    path, codes = sheets('[pieces.a]\nkind = "token"\nlabel = "Gold"')
    assert codes == [] and "Gold" in text_of(path) and "Mine" not in text_of(path)


@pytest.mark.parametrize(
    "kind", ['"ruler"\nlength = 6', '"arc"\nlength = 5\nangle = 60', '"terrain"', '"standee"', '"die"']
)
def test_every_kind_takes_a_template(sheets, write, kind):
    write("game/templates/own.toml", '[[element]]\ntype = "text"\ntext = "Mine"\nalign = "centre"\nvalign = "middle"')
    path, codes = sheets(f'[pieces.a]\ntemplate = "own"\nlabel = "Theirs"\nkind = {kind}')
    assert codes == [] and "Mine" in text_of(path) and "Theirs" not in text_of(path)


def test_each_wall_of_terrain_takes_a_template_at_its_own_size(sheets, write):
    words = 'text = "Wall {{ width | int }}x{{ height | int }}"\nalign = "centre"\nvalign = "middle"'
    write("game/templates/own.toml", f'[[element]]\ntype = "text"\n{words}')
    path, codes = sheets('[pieces.a]\nkind = "terrain"\nsize = "60x30"\nheight = 20\nwalls = "own"')
    assert (codes, text_of(path).count("Wall 60x20"), text_of(path).count("Wall 30x20")) == ([], 2, 2)


def test_a_fault_in_a_bundled_look_points_at_the_piece(found):
    assert found('[pieces.a]\nkind = "token"\nicon = "no-such"') == [("error", "unknown-icon", 3)]
    assert found('[pieces.a]\nkind = "token"\nvars = { rimm = "red" }') == [("warning", "unused-name", 3)]
    assert (
        found('[pieces.a]\nkind = "token"\nsize = 10\nicon = "eye"\nlabel = "Far too long"\ncaption = "So is this"')
        == []
    )


@pytest.mark.parametrize("theme", ["midnight", "daylight"])
def test_a_standees_initial_reads_on_any_colour(found, theme):
    table = '[pieces.a]\nkind = "standee"\nlabel = "Ann"\nfacing = true\nfor_each = ["white", "#f0e060", "black"]\n'
    assert found(f'theme = "{theme}"\n{table}colour = "{{{{ item }}}}"') == []
