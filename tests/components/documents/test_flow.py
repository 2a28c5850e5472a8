"""The column breaker, on slices of any height."""

from hypothesis import given
from hypothesis import strategies as st

from pnp.components.documents.flow import ColumnSection, Slice, height_of, paginate

slices = st.builds(
    Slice,
    st.floats(1, 70),
    st.just(list),
    gap=st.floats(0, 6),
    keep=st.booleans(),
    opens=st.booleans(),
    floats=st.booleans(),
)
bands = st.builds(ColumnSection, st.integers(1, 3), st.lists(slices, min_size=1, max_size=40), st.booleans())


@given(st.lists(bands, max_size=4))
def test_every_slice_is_placed_once_in_order_and_inside_its_page(document):
    pages = paginate(document, 80, 100, 5)
    placed = [part for page in pages for tier in page for column in tier.columns for part in column]
    given = [part for band in document for part in band.slices]
    assert sorted(map(id, placed)) == sorted(map(id, given))
    for floats in (False, True):
        assert [id(part) for part in placed if part.floats == floats] == [id(p) for p in given if p.floats == floats]
    for index, page in enumerate(pages):
        assert sum(tier.height + 5 for tier in page) - 5 <= (100 if index else 80) + 1e-5
        assert all(len(tier.columns) <= tier.across for tier in page)


def test_columns_are_level_and_a_kept_slice_moves_on():
    band = ColumnSection(2, [Slice(10, list, keep=index == 4) for index in range(10)])
    [[tier]] = paginate([band], 100, 100, 5)
    assert sorted(map(height_of, tier.columns)) == [40, 60]


def test_text_fills_the_hole_that_a_picture_would_leave():
    picture = Slice(70, list, floats=True)
    lines = [Slice(9, list, gap=1, opens=True) for _ in range(13)]
    [[tier]] = paginate([ColumnSection(2, [*lines[:4], picture, *lines[4:]])], 100, 100, 5)
    assert tier.columns == [lines[:10], [picture, *lines[10:]]]
