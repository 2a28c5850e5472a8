"""Imposition, measured in the PDF. Each test card is a flat colour of its own, so it can be found again."""

import io
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.api.load import load
from pnp.diagnostics import PnpError, Report
from pnp.draw.geometry import Box
from pnp.draw.lines import CUT
from pnp.draw.shapes import Face, Rect
from pnp.draw.studio import Studio
from pnp.output.pdf import write_pdf
from pnp.sheets.furniture import MARGIN
from pnp.sheets.grid import Setup, plan_grid
from pnp.sheets.impose import Copy, impose
from pnp.units import CARD_SIZES, MAX_BLEED, PAPER_SIZES, Size
from tests.paper import around, drawn, overlap, through
from tests.pdfs import characters, page_sizes, page_texts, render

POKER, A4, LETTER = CARD_SIZES["poker"], PAPER_SIZES["a4"], PAPER_SIZES["letter"]
BLEED, TRIM, CORNER = "01", "02", "03"


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "trial.csv"
    path.write_text("name\nOne\n")
    return Studio(load(path), Report())


def colour(layer, side, number):
    return f"#{layer}{'0f' if side == 'front' else '0b'}{number:02x}"


def face(size, side, number):
    """Its bleed, its trim and its top left corner each have a colour."""
    trim = Box(0, 0, *size)
    boxes = {BLEED: trim.grown(MAX_BLEED), TRIM: trim, CORNER: Box(0, 0, 2, 2)}
    return Face(size, [Rect(box, colour(layer, side, number)) for layer, box in boxes.items()])


def deck(size, backs):
    return [Copy(face(size, "front", n), face(size, "back", n) if on else None, "Deck") for n, on in enumerate(backs)]


def printed(studio, copies, setup):
    sheets = impose(studio, copies, setup)
    pages = (
        [p for pair in zip(sheets.fronts, sheets.backs, strict=True) for p in pair] if sheets.backs else sheets.fronts
    )
    file = io.BytesIO()
    write_pdf(file, pages, title="Trial")
    return file.getvalue()


def pages_of(pdf):
    return drawn(io.BytesIO(pdf))


def layer(page, which):
    return {found: box for found, box in page.fills if found[1:3] == which}


def check_sheets(studio, size, setup, backs):
    pdf = printed(studio, deck(size, backs), setup)
    pages, paper = pages_of(pdf), page_sizes(pdf)[0]
    assert sorted(paper) == pytest.approx(sorted(setup.paper), abs=0.01)
    inside = Box(0, 0, *paper).grown(0.01 - MARGIN)
    for index, page in enumerate(pages):
        cards, bleeds = layer(page, TRIM), layer(page, BLEED)
        for card in cards.values():
            assert card[2:] == pytest.approx(size, abs=0.01)
            assert overlap(card, inside) == pytest.approx(card)
        for first, second in combinations(cards, 2):
            assert not overlap(cards[first], bleeds["#01" + second[3:]])
            assert not overlap(cards[second], bleeds["#01" + first[3:]])
        for mark, card in product(page.lines, cards.values()):
            across = Box(mark.x, mark.y - CUT.width / 2, mark.width, CUT.width)
            assert not overlap(
                across if mark.width else Box(mark.x - CUT.width / 2, mark.y, CUT.width, mark.height), card
            )
        if setup.marks == "none" and setup.layout != "fold":
            assert not page.lines
        for _, left, top, right, bottom in characters(pdf, index) if index < 2 else ():
            assert not any(overlap(Box(left, top, right - left, bottom - top), box) for box in bleeds.values())

    fills = {found: (index, box) for index, page in enumerate(pages) for found, box in page.fills}
    for number, has_back in enumerate(backs):
        sheet, front = fills[colour(TRIM, "front", number)]
        assert (colour(TRIM, "back", number) in fills) == (has_back and setup.layout != "fronts")
        if setup.layout == "fronts" or not any(backs):
            continue
        flip, reverse = setup.flip, sheet + 1
        if setup.layout == "fold":
            crease = max(
                pages[sheet].lines,
                key=lambda line: sum(line[2:]) * (line.centre == pytest.approx((paper[0] / 2, paper[1] / 2), abs=0.02)),
            )
            flip, reverse = "long" if (crease.width == 0) == (paper[0] <= paper[1]) else "short", sheet
        if has_back:
            page, back = fills[colour(TRIM, "back", number)]
            assert page == reverse
            assert through(back, paper, flip) == pytest.approx(front, abs=0.01)
            # The same way up: seen from the front, the back's top left corner is at the top right.
            corner = through(fills[colour(CORNER, "back", number)][1], paper, flip)
            assert (corner.right, corner.y) == pytest.approx((front.right, front.y), abs=0.01)
        else:
            assert not any(overlap(through(box, paper, flip), front) for box in layer(pages[reverse], BLEED).values())


def sizes(named, least, most):
    side = st.integers(least * 10, most * 10).map(lambda tenths: tenths / 10)
    return st.sampled_from(list(named.values())) | st.builds(Size, side, side)


@settings(max_examples=150)
@given(
    size=sizes(CARD_SIZES, 25, 160),
    paper=sizes(PAPER_SIZES, 100, 450),
    layout=st.sampled_from(["duplex", "fold", "fronts"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=st.sampled_from([0, 0, 0.5, 2, 3, 6]),
    marks=st.sampled_from(["ticks", "crosses", "guides", "none"]),
    backs=st.lists(st.sampled_from([True, True, True, False]), min_size=1, max_size=20),
)
def test_nothing_overlaps_or_leaves_the_margins_and_backs_are_behind_fronts(
    studio, size, paper, layout, flip, bleed, marks, backs
):
    setup = Setup(paper, layout, flip, bleed, marks if bleed or marks == "none" else "ticks")
    try:
        check_sheets(studio, size, setup, backs)
    except PnpError as error:
        assert [found.code for found in error.diagnostics] == ["does-not-fit"]
        room = sorted(side - 2 * MARGIN for side in paper)
        assert layout == "fold" or min(size) > room[0] or max(size) > room[1]


@pytest.mark.parametrize("paper", PAPER_SIZES)
def test_every_named_card_fits_every_named_paper_with_a_label(studio, paper):
    for size, bleed in product(CARD_SIZES.values(), (0, 3)):
        setup = Setup(PAPER_SIZES[paper], bleed=bleed)
        check_sheets(studio, size, setup, [True] * 3)
        assert "sheet 1 of 1 · front" in page_texts(printed(studio, deck(size, [True]), setup))[0]


@pytest.mark.parametrize(
    ("paper", "layout", "bleed", "count", "landscape"),
    [
        (A4, "duplex", 0, 9, False),
        (LETTER, "duplex", 0, 9, False),
        (A4, "duplex", 2, 9, False),
        (A4, "duplex", 3, 8, True),
        (LETTER, "duplex", 2, 8, True),
        (LETTER, "duplex", 3, 6, True),
        (A4, "fold", 0, 4, True),
        (LETTER, "fold", 2, 4, True),
        (PAPER_SIZES["a3"], "duplex", 0, 18, True),
    ],
)
def test_the_page_turns_to_hold_the_most_poker_cards(paper, layout, bleed, count, landscape):
    grid = plan_grid(POKER, Setup(paper, layout, bleed=bleed))
    assert (grid.capacity, grid.page.width > grid.page.height) == (count, landscape)


def test_a_part_filled_sheet_has_the_slots_and_marks_of_a_full_one(studio):
    full = pages_of(printed(studio, deck(POKER, [True] * 9), Setup()))
    block = around([corner for box in layer(full[0], TRIM).values() for corner in (box[:2], (box.right, box.bottom))])
    assert block == pytest.approx((9.75, 15.15, 190.5, 266.7), abs=0.01)
    for count in range(1, 9):
        for page, whole in zip(pages_of(printed(studio, deck(POKER, [True] * count), Setup())), full, strict=True):
            assert layer(page, TRIM).items() <= layer(whole, TRIM).items()
            assert page.lines == whole.lines


def test_butted_cards_bleed_round_the_block_and_into_empty_slots(studio):
    page = pages_of(printed(studio, deck(POKER, [False] * 4), Setup()))[0]
    cards, bleeds = list(layer(page, TRIM).values()), list(layer(page, BLEED).values())
    reach = [(c.x - b.x, c.y - b.y, b.right - c.right, b.bottom - c.bottom) for c, b in zip(cards, bleeds, strict=True)]
    expected = [(2.5, 2.5, 0, 0), (0, 2.5, 0, 2.5), (0, 2.5, 2.5, 2.5), (2.5, 0, 2.5, 2.5)]
    assert reach == [pytest.approx(sides, abs=0.01) for sides in expected]


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("bleed", [0, 3])
def test_ticks_line_up_with_every_cut_and_stay_outside_the_bleed(studio, paper, bleed):
    page = pages_of(printed(studio, deck(POKER, [False] * 9), Setup(paper, bleed=bleed)))[0]
    for card in layer(page, TRIM).values():
        for x in (card.x, card.right):
            assert sum(not tick.width and abs(tick.x - x) < 0.01 and tick.height > 1.4 for tick in page.lines) == 2
        for y in (card.y, card.bottom):
            assert sum(not tick.height and abs(tick.y - y) < 0.01 and tick.width > 1.4 for tick in page.lines) == 2
    assert not any(overlap(tick.grown(0.1), box) for tick in page.lines for box in layer(page, BLEED).values())


def test_guides_run_past_every_card(studio):
    page = pages_of(printed(studio, deck(POKER, [False] * 9), Setup(bleed=2, marks="guides")))[0]
    assert len(set(page.lines)) == 12
    assert all(guide.height > 275 or guide.width > 200 for guide in page.lines)


@pytest.mark.parametrize("dpi", [72, 97, 150])
def test_no_paper_shows_between_cards_with_the_same_edge(studio, dpi):
    dark = Face(POKER, [Rect(Box(0, 0, *POKER).grown(MAX_BLEED), "#101a33")], edge="#101a33")
    image = render(printed(studio, [Copy(dark, None, "Deck")] * 9, Setup()), dpi=dpi)
    block = image.crop([round(mm / 25.4 * dpi) for mm in (10, 16, 200, 281)])
    assert block.convert("L").getextrema()[1] < 32


def test_the_back_offset_moves_all_of_the_back_and_none_of_the_front(studio):
    plain, moved = (printed(studio, deck(POKER, [True] * 4), Setup(back_offset=by)) for by in ((0, 0), (1.5, -2)))
    (front, back), (same_front, moved_back) = pages_of(plain), pages_of(moved)
    assert front == same_front
    pairs = [
        *zip((box for _, box in back.fills), (box for _, box in moved_back.fills), strict=True),
        *zip(back.lines, moved_back.lines, strict=True),
        *zip((char[1:] for char in characters(plain, 1)), (char[1:] for char in characters(moved, 1)), strict=True),
    ]
    assert all(
        (after[0] - before[0], after[1] - before[1]) == pytest.approx((1.5, 2), abs=0.01) for before, after in pairs
    )


def test_the_scale_bar_is_true(studio):
    page = pages_of(printed(studio, deck(POKER, [False]), Setup()))[0]
    lengths = {round(box.width, 2) for found, box in page.fills if found == "#000000"}
    assert {50, 25.4} <= lengths


def test_a_card_too_large_names_a_paper_that_holds_it():
    with pytest.raises(PnpError) as caught:
        plan_grid(Size(220, 300), Setup())
    assert "--paper a3" in caught.value.diagnostics[0].hint


@pytest.mark.parametrize(
    ("edges", "setup", "codes"),
    [
        (["#000000"] * 2, Setup(), []),
        (["#000000"] * 2, Setup(LETTER), []),
        (["#000000", "#ff0000"], Setup(), ["butted-edges"]),
        ([None] * 2, Setup(bleed=3), []),
        ([None] * 2, Setup(bleed=2), ["marks-near-edge"]),
    ],
)
def test_sheets_that_are_hard_to_cut_get_a_note(studio, edges, setup, codes):
    report = Report()
    impose(studio.reporting_to(report), [Copy(Face(POKER, [], edge), None, "Deck") for edge in edges], setup)
    assert [found.code for found in report] == codes


@pytest.mark.parametrize(("clip", "codes"), [("true", []), ("false", ["butted-edges"])])
def test_a_member_spoils_the_border_only_where_its_group_lets_it_reach_the_cut(pnp, write, clip, codes):
    window = f'id = "window"\ntype = "group"\nwidth = 40\nheight = 40\nclip = {clip}'
    sun = 'parent = "window"\ntype = "ellipse"\nwidth = 80\nheight = 80\nfill = "gold"'
    write("g/templates/t.toml", f'format = 1\nbackground = "white"\n[[element]]\n{window}\n[[element]]\n{sun}')
    write("g/cards.csv", "name,count\nSun,2\n")
    write("g/game.toml", 'format = 1\n[decks.cards]\ntemplate = "t"')
    run = pnp("build", "--game", "g", "--only", "role:cards", "--json")
    assert [found["code"] for found in run.json["diagnostics"]] == codes
