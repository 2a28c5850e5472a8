import io
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw

from pnp.diagnostics import Report
from pnp.draw.geometry import Box
from pnp.draw.icons import Icons
from pnp.draw.paints import Gradient
from pnp.draw.shapes import Page, Rect
from pnp.files import Files
from pnp.output.png import rasterise
from pnp.units import Size
from tests.drawings import has_pixels, svg
from tests.pdfs import render
from tests.printing import print_cards, template_game

INK, GROUND, RED, BLUE, BLACK, WHITE = (0, 128, 0), (255, 255, 0), (255, 0, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)
BOX = Box(5, 5, 20, 20)
RING = '<path d="M20 20H80V80H20ZM40 40H60V60H40Z" fill-rule="evenodd" {}/>'
SQUARE = '<path d="M0 0h100v100H0z" {}/>'
TEXT = '[[element]]\ntype = "text"\nleft = 5\ntop = 10\nwidth = 50\nheight = 40\nsize = 20\ntext = "{{ card.text }}"\n'


def png(figure, ground=(0, 0, 0, 0), middle=None, side=300, mode="RGBA"):
    """The same ring, with smooth edges."""
    image = Image.new("RGBA", (1001, 1001), ground)
    ImageDraw.Draw(image).rectangle((201, 201, 801, 801), figure)
    ImageDraw.Draw(image).rectangle((401, 401, 601, 601), middle or ground)
    file = io.BytesIO()
    image.resize((side, side), Image.Resampling.BOX).convert(mode).save(file, "PNG")
    return file.getvalue()


@pytest.fixture
def icons(write, tmp_path):
    def load(content, folder="icons"):
        write(f"game/{folder}/own.{'png' if isinstance(content, bytes) else 'svg'}", content)
        return Icons(Files(tmp_path / "game"), Report())

    return load


def seen(shape, *points):
    """The colours outside the ring, on it and inside it, or at other points given in hundredths."""
    image = rasterise(Page(Size(30, 30), [Rect(Box(0, 0, 30, 30), "#ffff00"), shape]), 150, 150)
    points = points or ((10, 10), (30, 50), (50, 50))
    return pytest.approx([level for x, y in points for level in image.getpixel((25 + x, 25 + y))], abs=6)


CURVES = {
    "even-odd": RING.format('fill="#c33"'),
    "stroke": '<rect x="30" y="30" width="40" height="40" fill="none" stroke="currentColor" stroke-width="20"/>',
    "stretched": '<rect x="15" y="30" width="20" height="40" fill="none" stroke="#000" stroke-width="10" '
    'transform="scale(2 1)"/>',
    "padding": '<rect width="100" height="100" fill="none"/>' + RING.format(""),
    "clip in defs": '<defs><clipPath id="c"><rect width="100" height="100" fill="white"/></clipPath></defs>'
    f'<g clip-path="url(#c)">{RING.format("")}</g>',
    "white on black": SQUARE.format("") + RING.format('fill="#fff"'),
    "black on white": '<g><rect width="100%" height="100%" fill="#fff"/></g>' + RING.format(""),
    "white alone": RING.format('fill="#fff"'),
}
PIXELS = {
    "mask": '<mask id="m">' + RING.format('fill="#fff"') + "</mask>" + SQUARE.format('fill="#33c" mask="url(#m)"'),
    "black on white on black": SQUARE.format("")
    + '<path d="M20 20H80V80H20Z" fill="#fff"/><path d="M40 40H60V60H40Z"/>',
    "png": png("#c33"),
    "palette png": png("#000", mode="P"),
    "png, white on black": png("#fff", "#000", mode="L"),
    "png, black on white": png("#000", "#fff", mode="RGB"),
}
ONE_COLOUR = {name: svg(body) if isinstance(body, str) else body for name, body in (CURVES | PIXELS).items()}


@pytest.mark.parametrize("name", ONE_COLOUR)
def test_an_icon_of_one_colour_takes_any_paint(icons, name):
    own = icons(ONE_COLOUR[name])
    shape = own.shape("own", BOX, "#008000")
    assert seen(shape) == [*GROUND, *INK, *GROUND]
    assert has_pixels(shape) == (name in PIXELS)
    assert seen(own.shape("own", BOX, "#0000ff80"), (30, 50)) == [127, 127, 128]
    split = Gradient.across(BOX, ((0, "#ff0000"), (0.5, "#ff0000"), (0.5, "#0000ff"), (1, "#0000ff")), 0)
    assert seen(own.shape("own", BOX, split), (30, 50), (70, 50)) == [*RED, *BLUE]


@pytest.mark.parametrize(
    ("content", "colours"),
    [
        (svg(RING.format('fill="red"') + '<circle cx="50" cy="50" r="8" fill="blue"/>'), (GROUND, RED, BLUE)),
        (svg(RING.format('fill="currentColor"') + '<circle cx="50" cy="50" r="8" fill="red"/>'), (GROUND, INK, RED)),
        (svg(SQUARE.format('fill="red"') + RING.format('fill="#fff"')), (RED, WHITE, RED)),
        (svg('<circle cx="50" cy="50" r="50"/>' + RING.format('fill="#fff"')), (GROUND, WHITE, BLACK)),
        (
            svg(RING.format('fill="currentColor"') + '<path d="M45 45h9v9h-9z" fill="red" filter="blur(0)"/>'),
            (GROUND, INK, RED),
        ),
        (png("#f00", middle="#00f"), (GROUND, RED, BLUE)),
        (png("#fff", "#f00"), (RED, WHITE, RED)),
    ],
    ids=range(7),
)
def test_any_other_keeps_its_colours(icons, content, colours):
    assert seen(icons(content).shape("own", BOX, "#008000")) == [level for colour in colours for level in colour]


@pytest.mark.parametrize("name", ["white on black", "png, white on black"])
def test_an_icon_in_as_drawn_keeps_its_backdrop(icons, name):
    assert seen(icons(ONE_COLOUR[name], "icons/as-drawn").shape("own", BOX, "#008000")) == [*BLACK, *WHITE, *BLACK]


def test_overlaps_do_not_show_in_a_translucent_colour_and_an_icons_own_opacity_stays(icons):
    own = icons(svg('<path d="M0 0H60V50H0Z"/><path d="M40 0V50H100V0Z"/><path d="M0 50H99V99H0Z" opacity=".5"/>'))
    assert seen(own.shape("own", BOX, "#00000080"), (20, 20), (50, 20), (50, 80)) == [127, 127, 0] * 2 + [191, 191, 0]


def test_plain_paths_that_run_opposite_ways_do_not_cancel(icons):
    text = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 5">'
    text += '<path d="M0 0H6V9H0Z"/><path d="M4 0V5H9V0Z"/></svg>'
    own = icons(text)
    assert seen(own.shape("own", BOX, "#008000"), (50, 50), (20, 20), (20, 80)) == [*INK, *GROUND, *GROUND]
    assert own.own == {"own": text}


def printed(write, tmp_path, name, content, rows=1):
    write(f"game/icons/{name}", content)
    cards = "name,text\n" + "".join(f"C{n},Pay {n} :own: :own:\n" for n in range(rows))
    return print_cards(template_game(write, TEXT, cards), tmp_path)


def test_an_icon_keeps_its_colours_in_running_text(write, tmp_path):
    result = printed(write, tmp_path, "own.svg", svg(SQUARE.format('fill="red"') + RING.format('fill="blue"')))
    assert result.codes == []
    assert {RED, BLUE} <= {colour for _, colour in render(result.pdf).getcolors(100_000)}


@pytest.mark.parametrize("middle", [None, "#00f"])
@pytest.mark.parametrize(("side", "codes"), [(24, ["low-resolution"]), (128, [])])
def test_a_small_png_is_reported_once(write, tmp_path, side, codes, middle):
    assert printed(write, tmp_path, "own.png", png("#f00", middle=middle, side=side), rows=5).codes == codes


def test_a_changed_file_changes_the_fingerprint(write, tmp_path):
    first, second = (printed(write, tmp_path, "own.png", png("#f00", middle=colour)) for colour in ("#00f", "#0f0"))
    assert first.cards[0].front.fingerprint != second.cards[0].front.fingerprint


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("own.svg", "<svg", "bad-icon"),
        ("own.png", b"PNG", "bad-icon"),
        ("own.svg", svg('<use id="a" href="#a"/>'), "limit"),
        (
            "own.svg",
            svg('<path d="M50 5 78 92 4 38H96L22 92Z" fill="gold" stroke="red" stroke-width="1e9%"/><stop/>'),
            "missing-art",
        ),
    ],
)
def test_a_file_that_cannot_be_an_icon_is_named_once(write, tmp_path, name, content, code):
    (found,) = printed(write, tmp_path, name, content, rows=3).diagnostics
    assert found.code == code and found.place.file.endswith(name)


def test_bundled_icons_need_no_xml_or_image_library(tmp_path):
    script = """
import pathlib, sys
from pnp.diagnostics import Report
from pnp.draw.geometry import Box
from pnp.draw.icons import Icons
from pnp.files import Files
from pnp.resources import TEMPLATES
icons = Icons(Files(pathlib.Path(sys.argv[1])), Report())
for name in ["sword", *(path.stem for path in TEMPLATES.glob("icons/*.svg"))]:
    icons.shape(name, Box(0, 0, 5, 5), "#000000")
print(len(icons.own) > 9, {"lxml", "PIL", "resvg_py", "tinycss2"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "True set()\n"
