"""Decks and pieces in other shapes than a rectangle, measured in what prints."""

import json
import math

import pytest
from PIL import Image, ImageChops, ImageOps

import pnp as api
from pnp.draw.cut_line import named_line
from pnp.draw.polygons import area
from pnp.kits.screen import export
from pnp.model.shape import parse_shape
from pnp.units import Size
from tests.pdfs import page_texts, render

TILES = '[decks.land]\nshape = {}\ncard_size = "{}"\n'
COLOURED = 'template = "red"\nback = "blue"\n'
SHAPES = {
    '"hex"': "50x43.3mm",
    '"triangle"': "50x43.3mm",
    '"round"': "50x50",
    '"octagon"': "50x50",
    '"flag.svg"': "60x40",
}


def where(picture, channel):
    """White where the picture is red (0) or blue (2)."""
    return ImageChops.subtract(picture.getchannel(channel), picture.getchannel(1)).point(lambda v: 255 * (v > 128))


def lit(mask):
    return mask.histogram()[255]


@pytest.mark.parametrize(
    ("shape", "size", "share"),
    [
        ("hex", (50, 43.3), 0.75),
        ("triangle", (40, 30), 0.5),
        ("round", (40, 30), math.pi / 4),
        ("octagon", (40, 40), 0.8284),
    ],
)
def test_a_shape_fills_its_size_and_its_offsets_follow_it(shape, size, share):
    line = named_line(parse_shape(shape), Size(*size))
    across, down = zip(*line.points, strict=True)
    assert (min(across), min(down), max(across), max(down)) == pytest.approx((0, 0, *size), abs=0.01)
    assert abs(area(line.points)) == pytest.approx(share * size[0] * size[1], rel=0.002)
    rim = sum(map(math.dist, line.points, line.points[1:] + line.points[:1]))
    bleed = [step[-2:] for step in line.grown(2)[0].steps]
    assert abs(area(bleed)) == pytest.approx(abs(area(line.points)) + 2 * rim + 4 * math.pi, rel=0.002)
    x, y, width, height = line.inner(3, 1.5)
    corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    assert line.holds(corners, 3) and not line.holds(corners, 3.4)
    assert line.grown(-40) == ()


def test_a_hex_wider_than_tall_is_flat_topped():
    tops = [sum(y == 0 for _, y in named_line(parse_shape("hex"), Size(*s)).points) for s in ((50, 43.3), (43.3, 50))]
    assert tops == [2, 1]


@pytest.mark.parametrize("shape", ['"triangle"', '"flag.svg"'])
@pytest.mark.parametrize("options", [{}, {"flip": "short"}, {"layout": "fold"}], ids=str)
@pytest.mark.parametrize("table", ["deck", "piece", "turned piece"])
def test_backs_lie_behind_their_fronts(built, shape, options, table):
    size, count = ("230x70", 1) if table == "turned piece" else (SHAPES[shape], 5)
    piece = f'[pieces.p]\nkind = "card"\nshape = {shape}\nsize = "{size}"\ncount = {count}\n'
    (path,) = built((TILES.format(shape, size) if table == "deck" else piece) + COLOURED, **options).values()
    front = render(path, 0, 50.8)
    back = front if "layout" in options else render(path, 1, 50.8)
    fronts, backs = where(front, 0), where(back, 2)
    over_top = (front.width < front.height) == ("flip" in options)
    if "layout" in options:
        over_top = backs.getbbox()[1] > fronts.getbbox()[3]
    backs = (ImageOps.flip if over_top else ImageOps.mirror)(backs)
    # The cut line takes a little from the red.
    assert lit(ImageChops.subtract(fronts, backs)) < 0.01 * lit(fronts) and lit(fronts) > 0.85 * lit(backs) > 0


def test_the_backs_of_pieces_move_by_the_calibration(built):
    coin = '[pieces.p]\nkind = "token"\n' + COLOURED
    still, moved = (
        where(render(built(coin, back_offset=by)["pieces.pdf"], 1, 254), 2).getbbox() for by in ((0, 0), (2, -1))
    )
    assert (moved[0] - still[0], moved[1] - still[1]) == pytest.approx((20, 10), abs=1)
    assert set(built(coin + '[pieces.q]\nkind = "token"', manual_duplex=True)) == {
        "pieces.pdf",
        "pieces-two-sided-fronts.pdf",
        "pieces-two-sided-backs.pdf",
    }
    assert len(page_texts(built(coin, layout="fronts")["pieces.pdf"])) == 1


def test_bleed_and_the_cut_line_follow_the_outline(built):
    path = built(TILES.format('"round"', "50x50") + COLOURED, bleed=3)["cards.pdf"]
    assert lit(where(render(path, 1, 127), 2)) / 25 == pytest.approx(5 * math.pi * 28**2, rel=0.01)
    picture = render(path, 0, 508)
    left, top = where(picture, 0).getbbox()[:2]
    for angle in range(0, 360, 50):
        way = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
        along = [complex(left + 560, top + 560) + way * step for step in range(440, 540)]
        reds = [picture.getpixel((round(at.real), round(at.imag)))[0] for at in along]
        assert (440 + reds.index(min(reds))) / 20 == pytest.approx(25.07, abs=0.12)


@pytest.mark.parametrize(("shape", "size"), SHAPES.items())
def test_the_automatic_look_stays_inside_any_shape(found, shape, size):
    land = "name,count,cost,text,back\nFen,3,2,Gain a reed.,Peat\nCrag,2,1,,\n"
    assert found(TILES.format(shape, size) + 'back = "tile-back"', land=land) == []


def test_the_safe_zone_follows_the_outline(found, write):
    text = '[[element]]\ntype = "text"\ntext = "Corner"\nalign = "centre"\nwidth = 14\nheight = 4\n{}'
    write("game/templates/corner.toml", text.format("left = 4\ntop = 4"))
    write("game/templates/slanted.toml", text.format("left = 3.6\ntop = 11.3\nrotate = -60"))
    codes = [
        [code for _, code, _ in found(TILES.format(shape, "50x43.3mm") + f'template = "{name}"')]
        for shape, name in (('"square"', "corner"), ('"hex"', "corner"), ('"hex"', "slanted"))
    ]
    assert codes == [[], ["unsafe-text"], []]


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ("M0 0H60V40H0", "is open"),
        ("M0 0L60 40V0L0 40Z", "crosses itself"),
        ("M30 0L48 40L0 15H60L12 40Z", "crosses itself"),
        ("M0 0H60V40H0ZM9 9H20V20Z", "2 separate lines"),
        ("M0 0H60V0.01Z", "encloses nothing"),
        ("M0 0" + "".join(f"L{n / 50} {n % 2}" for n in range(1, 2500)) + "V40H0Z", "limit of 2,000"),
        ("M0 0H9e8V9e8Z", "far off the page"),
    ],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("table", ['[decks.land]\nshape = "bad.svg"', '[pieces.p]\nshape = "bad.svg"\nkind = "token"'])
def test_a_bad_outline_is_an_error_at_its_line(game, write, path, said, table):
    write("game/bad.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40"><path d="{path}"/></svg>')
    (error,) = [each for each in api.validate(game(table)) if each.severity == "error"]
    assert (error.code, error.place.line) == ("bad-outline", 4)
    assert said in error.message and "bad.svg" in error.message and error.hint


def test_other_faults_of_a_shape(found):
    assert found('[decks.land]\nshape = "hexx"') == [("error", "bad-value", 4)]
    assert found('[decks.land]\nshape = "gone.svg"') == [("error", "bad-outline", 4)]
    assert found('[decks.land]\nshape = "hex"') == [("note", "stretched-shape", 4)]
    assert found("[decks.land]\nshape = -1") == [("error", "bad-value", 4)]
    assert [code for _, code, _ in found('[decks.land]\nshape = "../x.svg"')] == ["outside-folder"]


def test_a_new_outline_is_a_change(game, tmp_path):
    def build(shape, **options):
        return api.build(game(TILES.format(shape, "50x50") + COLOURED), out=tmp_path / "out", **options).decks

    assert [build('"round"'), build('"round"', changed=True), build('"octagon"', changed=True)] == [
        {"land": 5},
        {},
        {"land": 5},
    ]


def test_exported_pictures_are_clear_outside_the_outline(game, tmp_path):
    folder = game(TILES.format('"hex"', "50x43.3mm") + '[pieces.p]\nkind = "token"\nshape = "triangle"\nsize = 30\n')
    files = {file.role: file.path for file in export(api.load(folder), "png", dpi=127, out=tmp_path / "out").files}
    for role, pixels, share in (("card-front", (250, 216), 0.75), ("pieces", (150, 130), 0.5)):
        with Image.open(files[role]) as picture:
            assert picture.size == pixels
            assert lit(picture.getchannel("A").point(lambda v: 255 * (v > 127))) == pytest.approx(
                share * math.prod(pixels), rel=0.02
            )


def test_tabletop_simulator_gets_its_own_shapes(game, tmp_path):
    pieces = '[pieces.p]\nkind = "token"\nfor_each = ["hex", "round", "flag.svg"]\nshape = "{{ item }}"\n'
    folder = game(TILES.format('"hex"', "50x43.3mm") + pieces + '[pieces.d]\nkind = "die"\nsides = 8')
    saved = next(
        file.path for file in export(api.load(folder), "tts", out=tmp_path / "out").files if file.role == "tts"
    )
    deck, *tiles, drawn, die = json.loads(saved.read_text())["ObjectStates"]
    assert [sheet["Type"] for sheet in deck["CustomDeck"].values()] == [3]
    assert [tile["CustomImage"]["CustomTile"]["Type"] for tile in tiles] == [1, 2]
    assert (drawn["Name"], die["Name"]) == ("Custom_Token", "Die_8")


def test_a_print_shop_takes_shapes_backs_and_a_game_with_boxes(game, tmp_path):
    tables = TILES.format('"hex"', "50x43.3mm") + COLOURED + '[boxes.b]\nholds = ["land"]\n[pieces.p]\nkind = "token"\n'
    kit = api.build(game(tables + COLOURED), service="print-shop", out=tmp_path / "out")
    pages = {file.role: file.pages for file in kit.files}
    assert (pages["cards"], pages["pieces"]) == (10, 2)
    (cut,) = (file.path.read_text() for file in kit.files if file.role == "cut")
    assert 'viewBox="0 0 56 49.3"' in cut and "M3.000 24.650" in cut


def test_a_service_that_cuts_rectangles_refuses_a_shape(game):
    found = api.validate(game(TILES.format('"round"', "square") + COLOURED), service="makeplayingcards")
    assert [(each.code, each.place.line) for each in found if each.severity == "error"] == [("unsupported-size", 4)]
