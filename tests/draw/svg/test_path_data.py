import math

import pytest

from pnp.diagnostics import BadValue
from pnp.draw.geometry import Contour, flattened
from pnp.draw.svg.path_data import MAX_LENGTH, outline_of


@pytest.mark.parametrize(
    ("d", "contours"),
    [
        (" ", []),
        ("M1 2 3 4", [(((1, 2), (3, 4)), False)]),
        ("m1,2 3-4h007v.5.5z", [(((1, 2), (4, -2), (11, -2), (11, -1.5), (11, -1)), True)]),
        ("M1 1H2zl1e1 1.", [(((1, 1), (2, 1)), True), (((1, 1), (11, 2)), False)]),
        ("M0 0M5 5zz", [(((5, 5),), True)]),
        ("M0 0C0 1 2 3 4 4s1 1 2 0", [(((0, 0), (0, 1, 2, 3, 4, 4), (6, 5, 5, 5, 6, 4)), False)]),
        ("M0 0Q3 3 6 0T12 0", [(((0, 0), (2, 2, 4, 2, 6, 0), (8, -2, 10, -2, 12, 0)), False)]),
        ("M0 0A0 5 0 0 0 9 9", [(((0, 0), (9, 9)), False)]),
    ],
)
def test_commands(d, contours):
    assert outline_of(d) == tuple(Contour(*contour) for contour in contours)


def test_arcs_are_round_and_their_flags_may_be_packed():
    (contour,) = outline_of("M-5 0a5 5 0 0110 0\n5,5,0,0,1-10,0")
    assert [math.hypot(*point) for point in flattened(contour, 4)] == pytest.approx([5] * 17, abs=0.01)
    assert contour.steps[1][-2:] == pytest.approx((0, -5))


@pytest.mark.parametrize(
    "d",
    ["L1 1", "M1", "M0 0L", "M0 0 1 x 1", "M0 0Z 1", "M0 0A1 1 0 2 0 1 1", "M1e999 0", "M0 0" + " " * MAX_LENGTH],
    ids=lambda d: d[:20],
)
def test_bad_data_is_refused(d):
    with pytest.raises(BadValue):
        outline_of(d)
