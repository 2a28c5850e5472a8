"""The calibration sheet is read as a person reads it, through a printer that drifts."""

import pytest

from pnp.draw.geometry import Box
from tests.paper import drawn, files, through
from tests.pdfs import characters, page_sizes, text_of


def read(path, flip, drift):
    """The numbers of the dashes on the front's lines, when the printer puts the back `drift` to the right and up."""
    paper, (front, back) = page_sizes(path)[0], drawn(path)
    middle = [line for line in front.lines if max(line[2:]) > 50]
    upright = next(through(line, paper, flip) for line in middle if abs(line.x - paper[0] / 2) < 0.01)
    level = next(through(line, paper, flip) for line in middle if abs(line.y - paper[1] / 2) < 0.01)
    (x,) = (d for d in back.lines if abs(d.height - 2.24) < 0.02 and abs(d.x + drift[0] - upright.x) < 0.05)
    (y,) = (d for d in back.lines if abs(d.width - 5.76) < 0.02 and abs(d.y - drift[1] - level.y) < 0.05)
    assert upright.y - 6 < x.y < upright.bottom + 6
    return number(path, Box(x.x + 5, x.y - 0.2, 18, 2.4)), number(path, Box(y.x - 0.5, y.y + 2, 6.5, 14))


def number(path, box):
    found = [c for c, x, y, _, _ in characters(path, 1) if box.x < x < box.right and box.y < y < box.bottom]
    return float("".join(found).replace("−", "-"))


@pytest.mark.parametrize("options", [(), ("--landscape", "--paper", "letter"), ("--back-offset", "1,-1")], ids=str)
@pytest.mark.parametrize("flip", ["long", "short"])
def test_the_reading_is_the_offset_that_cancels_the_drift(pnp, flip, options):
    path = files(pnp("calibrate", "--flip", flip, *options, "--json"))["calibration"]
    assert f"flip on {flip} edge" in text_of(path)
    assert read(path, flip, (2, -1.5)) == (-2, 1.5)
    assert read(path, flip, (-0.5, 3)) == (0.5, -3)


def test_the_rulers_are_true(pnp):
    front = drawn(files(pnp("calibrate", "--json"))["calibration"])[0]
    assert sum(max(line[2:]) == pytest.approx(152.4, abs=0.02) for line in front.lines) == 2


def test_paper_too_small_is_wrong_usage(pnp):
    assert pnp("calibrate", "--paper", "100x150").status == 2
