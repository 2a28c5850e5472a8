"""Cut files, read back by other programs and laid over the print."""

import math
import re

import ezdxf
import ezdxf.path
import pytest
from lxml import etree
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pnp.draw.svg.path_data import outline_of
from pnp.output.dxf import dxf
from pnp.units import Size
from tests.pdfs import page_sizes, render
from tests.sheets.test_shapes import COLOURED, TILES, lit, where

PIECES = (
    '[pieces.a]\nkind = "token"\ntemplate = "red"\nfor_each = ["round", "square", "flag.svg", 3]\n'
    'shape = "{{ item }}"\nsize = 30\ncount = 3\n'
    '[pieces.b]\nkind = "card"\ntemplate = "red"\nshape = "triangle"\nsize = "220x60"\n'
)


def dxf_outlines(path):
    """Each as points in the page's coordinates."""
    document = ezdxf.readfile(path)
    audit = document.audit()
    assert (document.dxfversion, document.units, audit.errors, audit.fixes) == ("AC1024", ezdxf.units.MM, [], [])
    assert all(each.dxftype() == "LWPOLYLINE" and each.closed for each in document.modelspace())
    return [[(at.x, -at.y) for at in ezdxf.path.make_path(each).flattening(0.005)] for each in document.modelspace()]


def svg_lines(path, colour):
    from pnp.draw.polygons import points_of

    lines = [each for each in etree.parse(path).iter("{*}path") if each.get("stroke") == colour]
    assert all(each.get("fill") == "none" and float(each.get("stroke-width")) == 0.0254 for each in lines)
    assert all(each.get("d").endswith("Z") == (colour == "#ff0000") for each in lines)
    return [points_of(outline_of(each.get("d"))[0]) for each in lines]


@pytest.mark.parametrize("cutter", ["silhouette", "svg"])
@pytest.mark.parametrize(
    ("tables", "role", "count"),
    [
        (TILES.format('"flag.svg"', "60x40") + COLOURED, "cards", 5),
        (TILES.format(3, "poker") + COLOURED, "cards", 5),
        ("[decks.land]\n" + COLOURED, "cards", 5),
        (PIECES, "pieces", 13),
    ],
    ids=["drawn", "rounded", "plain", "pieces"],
)
def test_each_piece_has_one_outline_exactly_over_its_print(built, cutter, tables, role, count):
    files = built(tables, cutter=cutter)
    cut = files[f"cut-{role}.{'svg' if cutter == 'svg' else 'dxf'}"]
    outlines = svg_lines(cut, "#ff0000") if cutter == "svg" else dxf_outlines(cut)
    assert len(outlines) == count
    red = where(render(files[f"{role}.pdf"], 0, 127), 0)
    # The print is each outline with 1 mm of bleed: nothing more, and nothing less.
    for reach, surplus in (
        (0.7, lambda drawn: ImageChops.subtract(drawn, red)),
        (1.9, lambda drawn: ImageChops.subtract(red, drawn)),
    ):
        drawn = Image.new("L", red.size)
        pen = ImageDraw.Draw(drawn)
        for points in ([(x * 5 - 0.5, y * 5 - 0.5) for x, y in outline] for outline in outlines):
            pen.polygon(points, 255)
            pen.line([*points, *points[:2]], 255, round(10 * reach), "curve")
        assert lit(surplus(drawn).filter(ImageFilter.MinFilter(3))) == 0
    if cutter == "svg":
        root, (width, height) = etree.parse(cut).getroot(), page_sizes(files[f"{role}.pdf"])[0]
        assert (root.get("width"), root.get("viewBox")) == (f"{width:.0f}mm", f"0 0 {width:.0f} {height:.0f}")


def test_round_corners_are_single_arcs_in_the_polyline(built):
    (first, *_) = ezdxf.readfile(built(TILES.format(3, "poker"), cutter="silhouette")["cut-cards.dxf"]).modelspace()
    assert [abs(bulge) for (bulge,) in first.get_points("b")] == pytest.approx([0.4142, 0] * 4, abs=1e-4)


def test_any_curve_is_followed_closely(tmp_path):
    from pnp.draw.geometry import flattened

    outline = outline_of("M10 10C60 -10 20 60 70 40C90 30 90 90 40 70C40 70 10 90 10 50Z")
    (tmp_path / "a.dxf").write_bytes(dxf(Size(100, 100), outline))
    true = [*flattened(outline[0], 1500), *((10, 10 + step / 25) for step in range(1000))]
    assert max(min(math.dist(at, other) for other in true) for at in dxf_outlines(tmp_path / "a.dxf")[0][::5]) < 0.06


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_registration_marks_stand_alone_in_their_corners(built, paper):
    tables = '[decks.land]\ntemplate = "red"\n[pieces.a]\nkind = "token"\nsize = 30\ncount = 60\ntemplate = "red"\n'
    files = built(tables, cutter="silhouette", paper=paper, box=True)
    for name in ("cards.pdf", "pieces.pdf", "box.pdf"):
        ink = render(files[name], 0, 254).convert("L").point(lambda v: 255 * (v < 200))
        corners = [ink.transpose(way).crop((0, 0, 169, 169)) for way in (Image.FLIP_LEFT_RIGHT, Image.FLIP_TOP_BOTTOM)]
        square = ink.crop((0, 0, 169, 169))
        assert square.getbbox() == pytest.approx((100, 100, 150, 150), abs=1.5) and lit(square) > 2400
        for corner in corners:
            assert corner.getbbox() == pytest.approx((95, 95, 150, 150), abs=1.5)
            assert lit(corner) == pytest.approx(1000, rel=0.2)


def test_sheets_laid_out_alike_share_a_file(pnp, game):
    folder = game("[decks.land]", land="name,count\nFen,27\n")
    files = pnp("build", "--game", folder, "--cutter", "silhouette", "--only", "role:cut", "--json").json["files"]
    assert [
        (file["role"], re.search("sheets? [^o]*(to .)?", file["print"].replace(" to ", "-"))[0]) for file in files
    ] == [
        ("cut", "sheets 1-3 "),
        ("cut", "sheet 4 "),
    ]
    assert [len(dxf_outlines(file["path"])) for file in files] == [8, 3]
    left, top = map(min, zip(*dxf_outlines(files[0]["path"])[0], strict=True))
    assert f"{left:.2f} mm across and {top:.2f} mm down" in files[0]["print"]


def test_folds_are_scored_and_never_cut(built):
    tables = '[decks.land]\n[pieces.a]\nkind = "standee"\n[pieces.b]\nkind = "die"\n'
    files = built(tables, cutter="svg", box=True)
    counts = [
        len(svg_lines(files[f"cut-{role}.svg"], colour))
        for role in ("pieces", "box")
        for colour in ("#ff0000", "#0000ff")
    ]
    assert counts == [2, 4 + 12, 1, 8]
    assert len(dxf_outlines(built(tables, cutter="silhouette")["cut-pieces.dxf"])) == 2


@pytest.mark.parametrize("flags", [["--cutter", "svg", "--layout", "fold"], ["--only", "role:cut"]])
def test_options_that_cannot_work_are_refused(pnp, game, flags):
    run = pnp("build", "--game", game("[decks.land]"), *flags)
    assert run.status == 2 and "--cutter" in run.err
