"""Paints, effects and the newer elements, by the pixels that they print."""

import pytest
from PIL import Image, ImageStat

from tests.pdfs import colour_at, page_texts, render
from tests.printing import element, encoded

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SQUARE = {"left": 10, "top": 10, "width": 40, "height": 40}
YELLOW = 'background = "#ff0"\n'


def near(*colour):
    return pytest.approx(colour, abs=8)


def quarters(size=(600, 600)):
    """Red and green above, blue and black below."""
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, BLACK])
    return encoded(image.resize(size, Image.Resampling.NEAREST))


@pytest.mark.parametrize(
    ("keys", "at", "colour"),
    [
        ({"fill": '"#0000ff80"'}, (30, 30), (127, 127, 128)),
        ({"fill": "\"{{ fade('#00f', 0.5) }}\""}, (30, 30), (127, 127, 128)),
        ({"fill": '"#00f"', "opacity": 0.25}, (30, 30), (191, 191, 64)),
        ({"fill": '"#0ff"', "blend": '"multiply"'}, (30, 30), GREEN),
        ({"fill": '{ gradient = "linear", angle = 0, stops = ["#f00", "#00f"] }'}, (20, 45), (191, 0, 64)),
        ({"fill": '{ gradient = "linear", angle = 90, stops = ["#000", "#00000000"] }'}, (15, 40), (191, 191, 0)),
        ({"fill": '{ stops = ["#00f", "none"] }'}, (30, 30), (128, 128, 128)),
        ({"fill": '{ stops = [[0.5, "#f00"], "#0f0", [1, "#00f"]] }'}, (30, 40), GREEN),
        ({"fill": '{ gradient = "radial", stops = ["#fff", "#000"] }'}, (40, 30), (128, 128, 128)),
        ({"fill": '"#fff"', "shadow": '{ offset = [4, 4], blur = 1, colour = "#00000080" }'}, (52, 52), (127, 127, 0)),
        (
            {"fill": '"#fff"', "rotate": 180, "shadow": '{ offset = [4, 0], blur = 0, colour = "#000" }'},
            (52, 30),
            BLACK,
        ),
    ],
)
def test_a_paint_prints_as_written(printed, keys, at, colour):
    result = printed(YELLOW + element("rect", **SQUARE, **keys))
    assert (result.codes, colour_at(result.pdf, *at)) == ([], near(*colour))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"fill": '{ stops = ["red"] }'}, "2 to 64 stops"),
        ({"fill": '{ gradient = "conic", stops = ["red", "blue"] }'}, "linear, radial"),
        ({"fill": '{ stops = [[0.8, "red"], [0.2, "blue"]] }'}, "rising order"),
        ({"shadow": "{ blurr = 1 }"}, '"blur"'),
        ({"shadow": "{ blur = 500 }"}, "between 0 and 20"),
        ({"opacity": 50}, "between 0 and 1"),
        ({"blend": '"multply"'}, '"multiply"'),
    ],
)
def test_a_bad_paint_is_told_at_its_key(printed, keys, words):
    (found,) = printed(element("rect", **keys)).diagnostics
    assert (found.code, found.place.line, words in f"{found.message} {found.hint}") == ("bad-value", 3, True)


def test_outlined_text_is_found_once_and_reads_on_any_ground(printed):
    keys = {"text": '"II"', "size": 90, "bold": "true", "colour": '"#fff"', "outline": '{ colour = "#f00", width = 1 }'}
    result = printed(element("text", **SQUARE, **keys))
    colours = [colour_at(result.pdf, x / 2, 30) for x in range(20, 50)]
    edges = [
        colour for colour, last in zip(colours[1:], colours, strict=False) if colour != last and colour in (RED, WHITE)
    ]
    assert (result.codes, page_texts(result.pdf), edges[:3]) == ([], ["II"], [RED, WHITE, RED])


def test_text_in_a_gradient_can_still_be_found(printed):
    result = printed(element("text", **SQUARE, text='"II"', size=90, colour='{ stops = ["#f00", "#00f"] }'))
    column = [colour for y in range(10, 50) if (colour := colour_at(result.pdf, 14.5, y))[1] < 20]
    assert (page_texts(result.pdf), column[0][0] > 180, column[-1][2] > 180) == (["II"], True, True)


@pytest.mark.parametrize(
    ("keys", "colours"),
    [
        ({"height": 10, "focus": "[0.5, 0]"}, [RED, GREEN]),
        ({"height": 10, "focus": '"{{ card.focus }}"'}, [BLUE, BLACK]),
        ({"zoom": 2, "focus": "[1, 0]"}, [GREEN, GREEN]),
        ({"flip": '"horizontal"'}, [GREEN, RED]),
        ({"flip": '"vertical"'}, [BLUE, BLACK]),
        ({"tint": '"#800"'}, [(136, 0, 0), BLACK]),
        ({"fit": '"tile"', "zoom": 0.3937}, [RED, RED]),
    ],
)
def test_a_picture_is_placed_as_asked(printed, write, keys, colours):
    write("game/a.png", quarters())
    pdf = printed(element("image", file='"a.png"', **SQUARE | keys), 'name,focus\nA,"0, 1"\n').pdf
    assert [colour_at(pdf, x, 14) for x in (15, 35)] == [near(*colour) for colour in colours]


def test_bleed_mirrors_a_picture_and_a_clear_frame_prints_once(pnp, write):
    frame = Image.new("RGBA", (750, 1050), (0, 0, 255, 128))
    frame.paste((255, 0, 0, 255), (12, 0, 24, 1050))  # A stripe from 1 to 2 mm inside the left cut.
    write("g/a.png", encoded(frame))
    write("g/c.csv", "name\nA\n")
    write("g/templates/own.toml", element("image", file='"a.png"', bleed="true"))
    write("g/game.toml", '[decks.c]\ntemplate = "own"')
    (file,) = pnp("export", "--game", "g", "--to", "png", "--bleed", 3, "--dpi", 254, "--json").json["files"]
    with Image.open(file["path"]) as image:
        colours = [image.getpixel((x, 400)) for x in (5, 15, 25, 35, 45, 300)]
    assert colours == [near(*colour) for colour in ((127, 127, 255), RED, *[(127, 127, 255)] * 2, RED, (127, 127, 255))]


def test_a_path_fills_its_box_and_keeps_its_holes(printed):
    keys = {"d": '"M0 0H4V4H0Z M1 1H3V3H1Z"', "view_box": "[4, 4]", "even_odd": "true", "fill": '"#f00"'}
    pdf = printed(element("path", **SQUARE, **keys)).pdf
    assert [colour_at(pdf, x, 30) for x in (9, 15, 30, 49)] == [WHITE, RED, WHITE, RED]
    assert printed(element("path", d='"M0 0 L"')).codes == ["bad-value"]


def test_a_qr_code_has_the_modules_of_its_text(printed):
    import segno

    rows = segno.make_qr("https://example.com/A", error="m").matrix
    image = render(printed(YELLOW + element("qr", **SQUARE, text='"https://example.com/{{ card.name }}"')).pdf, dpi=254)
    side = 400 / (len(rows) + 8)
    spots = [int(100 + (n + 0.5) * side) for n in range(len(rows) + 8)]
    dark = [[image.getpixel((x, y)) != WHITE for x in spots] for y in spots]
    assert [row[4:-4] for row in dark[4:-4]] == [list(map(bool, row)) for row in rows]
    assert sum(map(sum, dark)) == sum(map(sum, rows))
    assert printed(element("qr", width=5, height=5, text='"https://example.com/"')).codes == ["small-code"]


def test_a_group_moves_fades_and_clips_its_members_together(printed):
    template = element(
        "group",
        id='"g"',
        for_each="[10, 50]",
        left=10,
        top='"{{ item }}"',
        width=20,
        height=20,
        clip="true",
        opacity=0.5,
    )
    template += element("rect", parent='"g"', fill='"#f00"', width=90, height=90)
    template += element(
        "rect", parent='"g"', fill="\"{{ '#00f' if index else '#000' }}\"", left=5, top=5, width=5, height=5
    )
    pdf = printed(template).pdf
    expected = {(12, 12): (255, 127, 127), (17, 17): (127, 127, 127), (17, 57): (127, 127, 255), (31, 20): WHITE}
    assert {at: colour_at(pdf, *at) for at in expected} == {at: near(*colour) for at, colour in expected.items()}


def test_a_parent_must_be_an_earlier_group(printed):
    (found,) = printed(element("group", id='"panel"') + element("rect", parent='"pannel"')).diagnostics
    assert (found.code, found.place.line, found.hint) == ("unknown-name", 6, 'did you mean "panel"?')


def test_loops_within_loops_are_refused_quickly(printed):
    each = {"for_each": '"{{ range(400) }}"'}
    template = element("group", id='"a"', **each) + element("group", id='"b"', parent='"a"', **each)
    assert printed(template + element("rect", parent='"b"', **each), "name\nA\nB\n").codes == ["limit"]


PAINTING = element("image", file='"a.png"', bleed="true")
TITLE = element("text", left=5, right=5, top=5, height=12, size=20, colour='"#fff"', text='"{{ card.title }}"')


def test_low_ink_pales_a_background_and_keeps_a_whole_face(printed, write):
    write("game/a.png", encoded(Image.new("RGB", (750, 1050), "#102040")))
    result = printed(PAINTING + TITLE, "name,title\nA,Night Watch\nB,\nC,Second Watch\n", low_ink=True)
    light = [ImageStat.Stat(render(result.pdf, page, 20).convert("L")).mean[0] for page in range(3)]
    assert (result.codes, min(light[::2]) > 215, light[1] < 60) == ([], True, True)


@pytest.mark.parametrize(
    ("ground", "between", "codes"),
    [
        ("#102040", "", []),
        ("#f0f0e0", "", ["low-contrast"]),
        ("#f0f0e0", element("rect", fill='"#000000c0"'), []),
        ("#f0f0e0", element("rect", fill='"#00000020"'), ["low-contrast"]),
        ("#f0f0e0", element("rect", fill='{ stops = ["#000", "none"] }'), []),
        ("#f0f0e0", element("rect", fill='{ stops = ["none", "#000"] }'), ["low-contrast"]),
    ],
)
def test_contrast_is_judged_over_pictures_and_through_washes(printed, write, ground, between, codes):
    write("game/a.png", encoded(Image.new("RGB", (750, 1050), ground)))
    found = printed(PAINTING + between + TITLE, "name,title\nA,Night Watch\n").diagnostics
    assert [(each.code, each.severity) for each in found] == [(code, "warning") for code in codes]
