import pikepdf
import pytest

from pnp.draw.figures import circle
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box
from pnp.draw.shapes import Group, Page, Path, Rect, Shared, Stroke, Text
from pnp.output.pdf import write_pdf
from pnp.units import POINT, Size
from tests.pdfs import MM, characters, colour_at, page_sizes

RED, WHITE = (255, 0, 0), (255, 255, 255)


@pytest.fixture
def written(tmp_path):
    def write(*shapes, **page):
        write_pdf(tmp_path / "a.pdf", [Page(Size(100, 60), shapes, **page)], title="A")
        return tmp_path / "a.pdf"

    return write


@pytest.mark.parametrize("tracking", [0, 0.2])
@pytest.mark.parametrize("kern", [None, -0.1])
def test_letters_land_where_layout_measured_them(written, tracking, kern):
    font, text = bundled_font(), "H(é)\\H"
    kerning = (kern,) * len(text) if kern else ()
    first, *_, last = characters(written(Text(10, 30, text, font, 20, "#000000", tracking, kerning)))
    ems = font.advance(text[:-1]) + 5 * (tracking + (kern or 0))
    assert last[1] - first[1] == pytest.approx(ems * 20 * POINT, abs=0.02)
    assert (first[1], first[4]) == pytest.approx((10.7, 30), abs=0.1)


def test_a_group_clips_scales_turns_and_moves_in_that_order(written):
    pdf = written(Group([Rect(Box(0, 0, 30, 5), "#ff0000")], 50, 10, rotate=90, scale=2, clip=Box(0, 0, 10, 5)))
    assert [colour_at(pdf, *point) for point in ((45, 28), (45, 32), (52, 20), (38, 20))] == [RED, WHITE, WHITE, WHITE]


def test_shared_shapes_are_stored_once_and_leave_no_pen_behind(written):
    dot = Shared([Path(circle(0, 0, 4), "#ff0000", Stroke("#ff0000", 1, (1, 1), round=True))])
    line = Rect(Box(10, 40, 80, 10), None, Stroke("#ff0000", 1))
    path = written(*(Group([dot], x, 20) for x in (20, 50, 80)), line)
    assert {colour_at(path, x, 20) for x in (20, 50, 80)} | {colour_at(path, x / 2, 40) for x in range(40, 50)} == {RED}
    with pikepdf.open(path) as pdf:
        assert (len(pdf.pages[0].Resources.XObject), pdf.check_pdf_syntax()) == (1, [])


def test_boxes_bookmarks_and_the_request_not_to_scale(written):
    path = written(trim=Box(3, 4, 90, 50), bookmark="Żółw")
    assert page_sizes(path) == [pytest.approx((100, 60), abs=0.001)]
    with pikepdf.open(path) as pdf:
        assert [float(side) / MM for side in pdf.pages[0].TrimBox] == pytest.approx([3, 6, 93, 56], abs=0.001)
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None"
        assert [item.title for item in pdf.open_outline().root] == ["Żółw"]
