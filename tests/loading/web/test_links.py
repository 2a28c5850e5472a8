"""Pasted links. Nothing here is fetched."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.loading.web.links import is_address, resolve

KEY, UPLOAD = "k" * 44, "u" * 33
SHEETS = "https://docs.google.com/spreadsheets"
DRIVE = f"https://drive.google.com/uc?export=download&id={UPLOAD}"


@pytest.mark.parametrize(
    ("link", "suffix", "address"),
    [
        (f"{SHEETS}/d/{KEY}/edit?usp=sharing", None, f"{SHEETS}/d/{KEY}/export?format=xlsx"),
        (f"docs.google.com/spreadsheets/d/{KEY}", None, f"{SHEETS}/d/{KEY}/export?format=xlsx"),
        (f"{SHEETS}/u/1/d/{KEY}/edit#gid=7", None, f"{SHEETS}/d/{KEY}/export?format=csv&gid=7"),
        (f"{SHEETS}/d/{KEY}/edit?gid=0#gid=7&range=A1", None, f"{SHEETS}/d/{KEY}/export?format=csv&gid=7"),
        (f"{SHEETS}/d/{KEY}/edit#gid=7", ".xlsx", f"{SHEETS}/d/{KEY}/export?format=xlsx"),
        (f"{SHEETS}/d/{KEY}/edit", ".csv", f"{SHEETS}/d/{KEY}/export?format=csv"),
        (f"{SHEETS}/d/{KEY}/export?format=tsv&gid=2", None, f"{SHEETS}/d/{KEY}/export?format=tsv&gid=2"),
        (f"{SHEETS}/d/{KEY}/view?resourcekey=0-r", None, f"{SHEETS}/d/{KEY}/export?format=xlsx&resourcekey=0-r"),
        (f"{SHEETS}/d/e/2PACX-1/pubhtml?gid=7", None, f"{SHEETS}/d/e/2PACX-1/pub?gid=7&single=true&output=csv"),
        (f"{SHEETS}/d/e/2PACX-1/pubhtml", None, f"{SHEETS}/d/e/2PACX-1/pub?output=xlsx"),
        (f"{SHEETS}/d/{KEY}/gviz/tq?tqx=out:csv", None, f"{SHEETS}/d/{KEY}/gviz/tq?tqx=out:csv"),
        (f"{SHEETS}/d/{UPLOAD}/edit#gid=7", None, DRIVE),
        (f"https://drive.google.com/file/d/{UPLOAD}/view?usp=sharing", None, DRIVE),
        (f"https://drive.google.com/open?id={UPLOAD}", None, DRIVE),
        ("https://github.com/me/game/blob/main/a.csv", None, "https://raw.githubusercontent.com/me/game/main/a.csv"),
        ("https://www.dropbox.com/s/x/a.csv?rlkey=k&dl=0", None, "https://www.dropbox.com/s/x/a.csv?rlkey=k&dl=1"),
        (
            f"https://docs.google.com.example/spreadsheets/d/{KEY}",
            None,
            f"https://docs.google.com.example/spreadsheets/d/{KEY}",
        ),
    ],
)
def test_where_a_link_downloads_from(link, suffix, address):
    assert is_address(link)
    assert resolve(link, suffix).address == address


def test_a_path_is_no_address():
    assert not any(map(is_address, ["cards.csv", "http/cards.csv", "C:\\cards.csv", "bundled:dr-who", ""]))


@given(st.text("/?#&=.@:de gid07", max_size=30), st.sampled_from([None, ".csv", ".xlsx", ".json"]))
def test_a_sheets_link_stays_on_google_and_settles_at_once(ending, suffix):
    address = resolve(f"{SHEETS}/d/{KEY}/{ending}", suffix).address
    assert address.startswith(f"{SHEETS}/d/{KEY}/")
    assert resolve(address, suffix).address == address


@pytest.mark.parametrize("ending", ["e", "e/"])
def test_a_published_link_that_was_cut_short_is_taken_as_it_stands(ending):
    assert resolve(f"{SHEETS}/d/{ending}").address == f"{SHEETS}/d/{ending}"
