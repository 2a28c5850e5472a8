"""Boards on paper, measured in the PDF."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from pnp.api.load import load_request
from pnp.components.boards import board_diagram, board_face
from pnp.diagnostics import PnpError, Report
from pnp.draw.shapes import Group, Page, Shared, Text
from pnp.draw.studio import Studio
from pnp.model.request import Request
from pnp.output.pdf import write_pdf
from pnp.sheets.boards import best_seams, board_pages
from pnp.sheets.tiling import LEAST_OVERLAP, plan_tiling, printable
from pnp.units import PAPER_SIZES, Size
from tests.pdfs import page_sizes, page_texts, render

A4, LETTER = PAPER_SIZES["a4"], PAPER_SIZES["letter"]
ISLAND = Path(__file__).parents[2] / "docs/examples/island"
GRID = 'kind = "square"\ncolumns = 30\nrows = 30\ncoordinates = "numbers"'
TRACK = """kind = "track"
map = "S o o o o o o o o o @"
routes = ["A1 K1"]
legend = { S = { name = "Quay", label = "Quay", start = 1 }, "@" = { label = "Home", goal = true } }"""
BOARDS = [
    ("keys-of-chronos", "table"),
    ("dont-blink", "table"),
    (ISLAND, "island"),
]


def studio_of(game, low_ink=False):
    return Studio(load_request(Request(str(game))), Report(), low_ink)


@pytest.fixture
def custom(write):
    return lambda table: studio_of(write("game/game.toml", f'format = 1\ntitle = "T"\n[boards.map]\n{table}').parent)


@pytest.fixture
def pdf(tmp_path):
    def make(pages, name="board"):
        write_pdf(tmp_path / f"{name}.pdf", pages, title=name)
        return tmp_path / f"{name}.pdf"

    return make


def type_sizes(shapes, scale=1.0):
    for shape in shapes:
        if isinstance(shape, Text):
            yield shape.size * scale
        elif isinstance(shape, Group | Shared):
            yield from type_sizes(shape.children, scale * getattr(shape, "scale", 1))


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_the_sheets_reassemble_into_the_board(pdf, paper):
    studio, per_mm = studio_of("lords-of-time"), 4
    face = board_face(studio, "vortex")
    whole = render(pdf([Page(face.size, [face.placed()])], "whole"), dpi=25.4 * per_mm)
    path = pdf(board_pages(studio, "vortex", paper, "tiled"))
    tiling = best_seams(studio.game.boards["vortex"], face, plan_tiling(face.size, paper))
    joined, room = Image.new("RGB", whole.size, "#00ff00"), printable(tiling.paper)
    for number, (tile, text) in enumerate(zip(tiling.tiles(), page_texts(path), strict=True)):
        assert f"Sheet {tile.name} · {number + 1} of 4" in text
        assert "50 mm" in text and "1 in" in text and "2 across and 2 down" in text
        left, top, right, bottom = (round(mm * per_mm) for mm in (*tile.kept[:2], tile.kept.right, tile.kept.bottom))
        x, y = round((room.x - tile.printed.x) * per_mm), round((room.y - tile.printed.y) * per_mm)
        sheet = render(path, number, 25.4 * per_mm)
        joined.paste(sheet.crop((left + x, top + y, right + x, bottom + y)), (left, top))

    def unlike(other):
        return ImageStat.Stat(ImageChops.difference(whole, other).convert("L")).mean[0]

    assert unlike(joined) < 3 < 10 < unlike(ImageChops.offset(joined, per_mm, per_mm))


def test_a_square_measures_an_inch(custom, pdf):
    studio = custom('kind = "square"\ncolour = "black"\ncolumns = 12\nrows = 3')
    studio.low_ink = True
    picture = render(pdf(board_pages(studio, "map", Size(150, 200), "tiled")), page=1, dpi=254).convert("L")
    y = round((printable(Size(200, 150)).y + 13 + 12.7) * 10)
    dark = [x for x in range(200, 1400) if picture.getpixel((x, y)) < 200 <= picture.getpixel((x - 1, y))]
    assert len(dark) >= 4
    assert (dark[3] - dark[0]) / 30 == pytest.approx(25.4, abs=0.1)


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize(("board", "sheets"), [((775, 784), 12), ((394, 403), 4), ((190, 250), 1), ((500, 100), 2)])
def test_tiles_are_few_cover_the_board_and_overlap(paper, board, sheets):
    tiling = plan_tiling(Size(*board), paper)
    tiles, room = tiling.tiles(), printable(tiling.paper)
    assert len(tiles) == sheets
    assert sum(tile.kept.width * tile.kept.height for tile in tiles) == pytest.approx(board[0] * board[1])
    for tile in tiles:
        assert tile.printed.width <= room.width + 1e-6 and tile.printed.height <= room.height + 1e-6
        assert tile.kept.x - tile.printed.x >= LEAST_OVERLAP / 2 * bool(tile.column) - 1e-6
        assert tile.kept.y - tile.printed.y >= LEAST_OVERLAP / 2 * bool(tile.row) - 1e-6


def test_full_sheets_send_the_assembly_map_to_a_page_of_its_own(pdf):
    pages = board_pages(studio_of("interface-of-time"), "cloister", A4, "tiled")
    assert len(pages) == 13
    first = page_texts(pdf(pages[:1]))[0]
    assert "assembly map" in first and "12 sheets, 4 across and 3 down" in first and "D3" in first


def test_whole_is_one_large_page_and_fit_is_one_sheet(pdf):
    studio = studio_of("lords-of-time")
    size = board_face(studio, "vortex").size
    whole, fit = (pdf(board_pages(studio, "vortex", A4, mode), mode) for mode in ("whole", "fit"))
    ((width, height),) = page_sizes(whole)
    assert 0 < width - size.width < 30 and 0 < height - size.height < 30
    assert "50 mm" in page_texts(whole)[0]
    assert page_sizes(fit) == [pytest.approx(A4)]
    assert "of true size" in page_texts(fit)[0] and "50 mm" not in page_texts(fit)[0]


@pytest.mark.parametrize(("mode", "words"), [("tiled", "limit of 400"), ("whole", "for one page")])
def test_a_vast_board_is_refused(custom, mode, words):
    studio = custom('kind = "square"\ncolumns = 100\nrows = 100\ncell = 300')
    with pytest.raises(PnpError, match=words) as refusal:
        board_pages(studio, "map", A4, mode)
    assert (refusal.value.diagnostics[0].code, refusal.value.diagnostics[0].place.line) == ("limit", 3)


@pytest.mark.parametrize(
    ("size", "lines"), [("columns = 5000\nrows = 5000", [5, 6]), ("columns = 40\nrows = 40\ncell = 200", [3])]
)
def test_validate_names_the_limit(pnp, write, size, lines):
    write("game/game.toml", f'format = 1\ntitle = "T"\n[boards.map]\nkind = "square"\n{size}')
    run = pnp("validate", "--game", "game", "--json")
    assert (run.status, [found["line"] for found in run.found("limit")]) == (1, lines)


def test_a_diagram_only_board_has_no_pages():
    assert board_pages(studio_of("dont-blink"), "table", A4, "tiled") == []


@pytest.mark.parametrize(("game", "board"), [*BOARDS, (None, GRID), (None, TRACK)])
def test_a_diagram_fits_and_can_be_read(custom, game, board):
    studio = studio_of(game) if game else custom(board)
    for width, height in ((88, 100), (180, 60), (30, 30)):
        face = board_diagram(studio, board if game else "map", width, height)
        assert face.size.width <= width and face.size.height <= height
        assert all(size >= 5.5 for size in type_sizes(face.shapes))
    assert list(studio.report) == []


@pytest.mark.parametrize(
    ("game", "board", "low_ink", "most"),
    [
        ("interface-of-time", "cloister", False, 0.2),
        ("interface-of-time", "cloister", True, 0.07),
        ("lords-of-time", "vortex", True, 0.12),
    ],
)
def test_large_and_low_ink_boards_spare_ink(pdf, game, board, low_ink, most):
    face = board_face(studio_of(game, low_ink), board)
    picture = render(pdf([Page(face.size, [face.placed()])]), dpi=40)
    assert 0.01 < 1 - ImageStat.Stat(picture.convert("L")).mean[0] / 255 < most


def test_faults_in_a_boards_look_name_the_board(custom):
    legend = 'legend.A = { icon = "nope", colour = "gren" }\nlegend.B = { label = "%s" }' % ("Endless " * 40)
    studio = custom(f'kind = "track"\nmap = "AB"\n{legend}')
    board_face(studio, "map")
    assert {found.code for found in studio.report} == {"unknown-icon", "bad-colour", "overflow"}
    assert {found.place.detail for found in studio.report} == {'board "map"'}


def test_the_hex_example_builds(pnp):
    run = pnp("build", "--game", ISLAND, "--strict", "--json")
    assert run.status == 0, run.out
    files = {file["role"]: file for file in run.json["files"]}
    assert files["boards"]["pages"] == files["pieces"]["pages"] == 1
    assert "GULL ISLAND" in page_texts(files["boards"]["path"])[0]
