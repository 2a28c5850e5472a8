"""The short way for simple icons gives what the full reading gives, and leaves all else to it."""

from pathlib import Path

import pytest
from PIL import ImageChops

from pnp.diagnostics import Place, Report
from pnp.draw.art import Gallery
from pnp.draw.icon_art import icon_of, simple_icon
from pnp.draw.shapes import Page
from pnp.files import Files
from pnp.output.png import rasterise
from pnp.units import Size

HEAD = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -8 110 90" fill="currentColor" stroke="#214">'
SQUARE = '<path id="a" d="M10 10h60v60H10z"/>'
CLIP = '<clipPath id="c"><use href="#a"/></clipPath>'
SIMPLE = [
    '<circle cx="50" cy="40" r="30" fill="#fff" stroke-width="4"/><!-- An eye. --><ellipse cy="40" rx="5" ry="20"/>',
    '<g transform="translate(9 -4) rotate(20 50 50) scale(.8 1)"><rect x="5" y="5" width="150" height="30"/></g>',
    f'{SQUARE}{CLIP}<g clip-path="url(#c)"><use href="#a" x="-6" y="9" fill="#e51" stroke="none"/></g>',
    '<path d="M0 9H99" stroke-width="6" stroke-dasharray="0 9" stroke-linecap="round" fill="none"/>',
    '<path d="M0 0H80V80H0ZM20 20H60V60H20ZL" fill-rule="evenodd" fill="#c33" stroke="none"/>',
]
OTHERS = [
    '<g id="a"><use href="#a"/></g>',
    f'{SQUARE}<g clip-path="url(#a)"><use href="#a"/></g>',
    f'{SQUARE}{CLIP}<use href="#c"/>',
    SQUARE * 2,
    SQUARE + '<use href="#a"/>' * 31,
    '<path d="M0 0' + "H999H0" * 50 + '" stroke-dasharray="1 1"/>',
    '<path d="M0 0H9V9" style="fill:red"/>',
    '<path d="M0 0H9V9" fill="red"/>',
    '<image href="../secret.png"/>',
    f"<g>{SQUARE}",
    "",
]


def assert_alike(path):
    art = Gallery(Files(path.parent)).get(path.name, Place(), Report())
    short, full = simple_icon(path.read_text(), False), icon_of(art, False)
    assert (short.inked, short.as_released) == (full.inked, full.as_released)
    images = (rasterise(Page(Size(24, 24), icon.painted("#008000")), 96, 96) for icon in (short, full))
    assert max(high for _, high in ImageChops.difference(*images).getextrema()) < 8


@pytest.mark.parametrize("content", SIMPLE)
def test_a_simple_icon_is_what_the_full_reading_gives(write, content):
    assert_alike(Path(write("own.svg", f"{HEAD}{content}</svg>")))


@pytest.mark.parametrize("content", OTHERS, ids=range(len(OTHERS)))
def test_any_other_is_left_to_the_full_reading(content):
    assert simple_icon(f"{HEAD}{content}</svg>", False) is None
