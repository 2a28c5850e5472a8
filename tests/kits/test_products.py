"""The whole game at The Game Crafter, and what other services say of what they lack."""

import csv
from pathlib import Path

import pytest
from PIL import Image

from tests import pdfs
from tests.printing import element

DECK = '[decks.main]\ntemplate = "own"\n'
RED_ON_BLUE = 'background = "#00f"\n' + element("rect", width=10, height=10, fill='"#f00"')


@pytest.fixture
def order(pnp, write):
    def run(tables, service="thegamecrafter", *options):
        write("g/main.csv", "name,count\nÜfer,3\n")
        write("g/templates/own.toml", RED_ON_BLUE)
        write("g/game.toml", tables)
        return pnp("build", "--game", "g", "--service", service, "--json", *options)

    return run


def listed(run):
    """The rows of order.csv, each with its front's image."""
    assert run.status == 0, run.err
    (path,) = (Path(file["path"]) for file in run.json["files"] if file["path"].endswith("order.csv"))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    for row in rows:
        with Image.open(path.with_name(row["front"])) as image:
            row["image"] = image.copy()
    return rows


@pytest.mark.parametrize(
    ("table", "product", "pixels"),
    [
        (DECK, "PokerDeck", (825, 1125)),
        (DECK + 'shape = "hex"\ncard_size = "50x43.3mm"', "SmallHexTile", (675, 600)),
        (DECK + 'shape = "hex"\ncard_size = "52x60mm"', "MediumHexTile", (825, 750)),
        (DECK + 'card_size = "50x50"', "SmallSquareTile", (675, 675)),
        (DECK + 'shape = "triangle"\ncard_size = "60x52"', "MediumSquareTile", (825, 825)),
        ('[pieces.p]\nkind = "token"\ntemplate = "own"\ncount = 3\nsize = 18', "MediumCircleChit", (300, 300)),
        (
            '[pieces.p]\nkind = "token"\ntemplate = "own"\ncount = 3\nshape = "square"\nsize = 25',
            "LargeSquareChit",
            (375, 375),
        ),
        ('[pieces.p]\nkind = "mat"\ntemplate = "own"\ncount = 3\nsize = "200x100"', "DominoMat", (1275, 2475)),
    ],
)
def test_a_component_goes_at_true_size_on_the_nearest_product(order, table, product, pixels):
    (row,) = listed(order(table))
    image = row["image"]
    assert (row["product"], row["quantity"], image.size, image.mode) == (product, "3", pixels, "RGB")
    left, top, right, bottom = (
        image.getchannel("R").point(lambda level: 255 * (level > 200)).crop((2, 2, *pixels)).getbbox()
    )
    if "triangle" not in table:  # Its white cut line is red too.
        assert (right - left, bottom - top) == (pytest.approx(118, abs=2),) * 2
    assert (image.getpixel((pixels[0] // 2, pixels[1] // 2)), image.getpixel((1, 1))) == ((255, 0, 0), (0, 0, 255))


def test_a_board_a_standee_and_the_rulebook_go_under_their_roles(order, write):
    write("g/rulebook.md", "# Rules\n\nMove.\n")
    run = order(
        '[boards.b]\nkind = "square"\ncolumns = 3\nrows = 3\ncell = 20\n[pieces.p]\nkind = "standee"\nlabel = "Kim"'
    )
    products = [(row["product"], row["image"].size) for row in listed(run)]
    assert products == [
        ("SmallSquareBoard", (1275, 1275)),
        ("BigMat", (3075, 4875)),
        *[("JumboBooklet", (2475, 3075))] * 4,
    ]
    assert [file["role"] for file in run.json["files"] if file["path"].endswith(".png")] == [
        "boards",
        "pieces",
        *["rules"] * 4,
    ]
    assert run.found("left-out") == []


def test_a_board_that_no_product_holds_is_divided_and_a_larger_one_refused(pnp, write):
    board = '[boards.b]\nkind = "square"\ncolumns = {0}\nrows = {0}\ncell = 100'
    runs = [
        pnp("validate", "--game", write("g/game.toml", board.format(n)), "--service", "thegamecrafter", "--json")
        for n in (7, 15)
    ]
    assert (runs[0].status, "4 × MediumSixFoldBoard" in runs[0].found("split-order")[0]["message"]) == (0, True)
    assert (runs[1].status, runs[1].found("unsupported-size")[0]["line"]) == (1, 1)


def test_a_piece_that_no_product_holds_is_an_error_at_its_table(order):
    run = order(DECK + '[pieces.p]\nkind = "mat"\ntemplate = "own"\nsize = "800x600"')
    assert (run.status, [found["line"] for found in run.found("unsupported-size")]) == (1, [3])


def test_a_service_that_cuts_only_rectangles_refuses_a_shape(order):
    assert order(DECK + 'shape = "round"\ncard_size = "square"', "drivethrucards").found("unsupported-size")


def test_a_print_shop_gets_the_declared_boxes(order):
    run = order(DECK + '[boxes.b]\nholds = ["main"]\ntitle = "Crate"', "print-shop", "--strict")
    (box,) = [file["path"] for file in run.json["files"] if file["role"] == "box"]
    assert "crate" in pdfs.text_of(box).lower()
    assert not run.found("left-out")


def test_what_an_order_leaves_out_is_said_in_the_terminal(order):
    run = order(DECK + '[pieces.p]\nkind = "token"\n[boxes.b]\nholds = ["main"]', "makeplayingcards", "--strict")
    assert (run.status, "this order leaves out the pieces and the boxes" in run.err) == (0, True)
    assert [Path(file["path"]).name for file in run.json["files"] if file["role"] == "order"] == ["order.csv"]


@pytest.mark.parametrize(("size", "notes"), [("poker", 0), ("1.625x2.5in", 1)])
def test_an_unconfirmed_size_is_accepted_with_a_note(order, size, notes):
    run = order(DECK, "drivethrucards", "--card-size", size, "--strict")
    assert (run.status, len(run.found("unconfirmed-size"))) == (0, notes)
