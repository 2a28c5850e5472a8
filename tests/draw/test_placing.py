import pytest

from pnp.draw.curves import outline_of_art
from pnp.draw.geometry import Box, bounds
from pnp.draw.placing import placed_art
from pnp.draw.shapes import Page, Picture
from pnp.output.pdf import write_pdf
from pnp.output.png import rasterise
from pnp.units import Size
from tests.drawings import has_pixels, svg
from tests.pdfs import colour_at, images
from tests.printing import print_cards, template_game

CORNER = '<rect width="100" height="100" fill="#00f"/><rect x="-50" width="80" height="30" fill="#f00"/>'
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
BOX = Box(10, 10, 20, 10)


def drawn(shape):
    image = rasterise(Page(Size(40, 30), [shape]), 473, 355)
    return image, lambda x, y: image.getpixel((int(x * 473 / 40), int(y * 355 / 30)))


def test_curves_are_stretched_over_their_box_and_cut_off_at_it(art):
    _, at = drawn(placed_art(art(CORNER), BOX))
    assert [at(15, 12), at(17, 12), at(29, 19), at(9, 12), at(20, 21)] == [RED, BLUE, BLUE, WHITE, WHITE]


def test_curves_are_mirrored_over_a_spread_with_no_seam(art):
    shape = placed_art(art(CORNER), BOX, BOX.grown(8))
    image, at = drawn(shape)
    assert not has_pixels(shape)
    assert [at(5, 8), at(15, 8), at(5, 12), at(3, 12), at(15, 6), at(35, 25)] == [RED] * 3 + [BLUE] * 3
    assert at(1, 1) == WHITE
    assert image.crop((30, 30, 440, 325)).getchannel("G").getextrema()[1] < 16


def test_tiled_or_tinted_art_is_left_to_the_writer(art):
    flat = art(CORNER)
    assert placed_art(flat, BOX, BOX.grown(5), True) == Picture(BOX, flat, BOX.grown(5), True)
    assert placed_art(flat, BOX, tint="#ff0000") == Picture(BOX, flat, tint="#ff0000")


def test_curves_are_stored_once(art, tmp_path):
    body = "".join(f'<circle cx="{n}" cy="{n * n % 97}" r="3"/>' for n in range(100))

    def size(times):
        shapes = [placed_art(art(body), BOX.grown(n)) for n in range(times)]
        write_pdf(tmp_path / "a.pdf", [Page(Size(40, 30), shapes)], title="Dots")
        return (tmp_path / "a.pdf").stat().st_size

    assert size(5) < size(1) + 400


def test_text_over_curves_is_judged_as_over_any_picture(write, tmp_path):
    write(
        "game/a.svg", svg('<rect width="100" height="100"/><rect width="100" height="100" fill="#fff" opacity=".1"/>')
    )
    area = "left = 10\ntop = 10\nwidth = 30\nheight = 30\n"
    template = (
        f'[[element]]\ntype = "image"\n{area}file = "a.svg"\n'
        f'[[element]]\ntype = "text"\n{area}text = "Night"\ncolour = "#fff"\n'
    )
    result = print_cards(template_game(write, template), tmp_path)
    assert (result.codes, images(result.pdf)) == ([], [])
    assert colour_at(result.pdf, 30, 35) == pytest.approx((26, 26, 26), abs=2)


def test_a_drawing_off_the_list_prints_as_pixels_of_its_printed_size(write, tmp_path):
    mask = '<mask id="m"><rect width="50" height="100" fill="#fff"/></mask>'
    write("game/a.svg", svg(mask + '<rect width="100" height="100" fill="red" mask="url(#m)"/>'))
    template = '[[element]]\ntype = "image"\nleft = 10\ntop = 10\nwidth = 25.4\nheight = 25.4\nfile = "a.svg"\n'
    result = print_cards(template_game(write, template), tmp_path)
    assert [colour_at(result.pdf, x, 20) for x in (15, 30)] == [RED, WHITE]
    assert result.codes == [] and 300 <= images(result.pdf)[0][0] <= 600


def test_the_outline_of_a_drawing(art):
    drawing = art('<g transform="translate(10 20)"><rect width="40" height="30" fill="none" stroke="red"/></g>')
    assert bounds(outline_of_art(drawing.svg, Box(0, 0, 50, 200))) == pytest.approx((5, 40, 20, 60))
    twice = art('<rect width="40" height="30" stroke="red"/>')
    assert len(outline_of_art(twice.svg, BOX)) == 1
    assert outline_of_art(art("<text>A</text>").svg, BOX) is None
