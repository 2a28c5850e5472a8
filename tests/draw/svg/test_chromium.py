"""Each case is drawn by pnp and by Chromium, which takes one run for them all."""

import base64
import io

import pytest
from PIL import Image

from pnp.diagnostics import NOWHERE, Report
from pnp.draw.art import Gallery
from pnp.draw.placing import placed_art
from pnp.draw.svg.pixels import svg_pixels
from pnp.files import Files
from tests.drawings import CHROMIUM, box_for, difference, has_pixels, in_chromium, in_pdf, on_ground, pixels_for, svg

SQUARE = '<rect x="10" y="10" width="80" height="80" {}/>'
DISC = '<circle cx="50" cy="50" r="35" {}/>'
STAR = '<path d="M50 5 78 92 4 38H96L22 92Z" {}/>'
ZIGZAG = '<path d="M15 80 35 25 55 80 85 30" fill="none" stroke="navy" stroke-width="12" {}/>'
STOPS = '<stop stop-color="red"/><stop offset=".6" stop-color="gold"/><stop offset="1" stop-color="#00f"/>'
FADE = '<stop stop-color="red"/><stop offset="1" stop-color="#00f" stop-opacity=".2"/>'
PAINTED = SQUARE.format('fill="url(#g)"')
CLIPPED = SQUARE.format('clip-path="url(#c)"')
MARKER = (
    '<marker id="m" refX="2" refY="2" markerWidth="4" markerHeight="4"><path d="M0 0 4 2 0 4z" fill="red"/></marker>'
)


def linear(attributes="", stops=STOPS):
    return f'<linearGradient id="g" {attributes}>{stops}</linearGradient>'


def radial(attributes="", stops=STOPS):
    return f'<radialGradient id="g" {attributes}>{stops}</radialGradient>'


def embedded(kind, mode="RGB", turned=False):
    image, file, exif = Image.new("RGB", (240, 240), "blue"), io.BytesIO(), Image.Exif()
    image.paste("red", (0, 0, 120, 120))
    exif[0x0112] = 6 if turned else 1
    image.convert(mode).save(file, kind, exif=exif)
    return f"data:image/{kind.lower()};base64,{base64.encodebytes(file.getvalue()).decode()}"


def image(link):
    return f'<image width="100" height="100" xlink:href="{link}"/>'


def nested(drawing):
    return image("data:image/svg+xml;base64," + base64.b64encode(svg(drawing).encode()).decode())


CURVES = {
    "shapes": '<rect x="5" y="5" width="40%" height="30" ry="12" rx="18"/><ellipse cx="75" cy="20" rx="20" ry="10"/>'
    '<polygon points="5,50 45,50 25,95" fill="teal"/><polyline points="55 50 95 50 75 95" fill="red" stroke="#000"/>',
    "line with no stroke": '<line x2="100" y2="100"/><path d="M0 100 100 0"/>' + DISC.format('fill="gold"'),
    "arcs": '<path d="M10 50a30 15 30 1020 20A5 5 0 0 1 90 50a20 40-20 0 0-30-30 25 25 0 11-30 0z"/>',
    "smooth curves": '<path d="M5 50Q25 0 50 50T95 50C95 90 70 99 50 80S5 99 5 50"/>',
    "up to a fault": '<path d="M10 10H90V40 60 x 99"/><polygon points="10 50 50 90 10 90 70"/>',
    "even-odd": STAR.format('fill-rule="evenodd"'),
    "round": ZIGZAG.format('stroke-linecap="round" stroke-linejoin="round"'),
    "square and bevel": ZIGZAG.format('stroke-linecap="square" stroke-linejoin="bevel"'),
    "miter limit": ZIGZAG.format('stroke-miterlimit="2.5"'),
    "dashes": SQUARE.format('rx="20" fill="none" stroke="red" stroke-width="8" stroke-dasharray="25 8 4"'),
    "dots": DISC.format('fill="none" stroke="red" stroke-width="9" stroke-linecap="round" stroke-dasharray="0 20"'),
    "path length": DISC.format('fill="none" stroke="red" stroke-width="9" pathLength="10" stroke-dasharray="7 3"'),
    "stretched pen": ZIGZAG.format('transform="scale(1 .4) skewX(10) translate(-10 60)"'),
    "stroke under fill": STAR.format('fill="gold" stroke="red" stroke-width="12" paint-order="stroke"'),
    "tiny units": '<circle cx=".005" cy=".005" r=".003" stroke="red" stroke-width=".001" transform="scale(1e4)"/>',
    "transforms": f'<g transform="rotate(20 50 50)scale(.7),translate(20)">{STAR.format("")}</g>',
    "bad transform": STAR.format('transform="spin(3)"'),
    "css transform": STAR.format('style="transform: rotate(.1turn) scale(80%); transform-origin: center"'),
    "own box": '<rect x="50" y="40" width="40" height="20" '
    'style="transform: rotate(60deg); transform-box: fill-box; transform-origin: top left"/>',
    "group opacity": '<g opacity=".5">' + SQUARE.format("") + DISC.format('fill="red"') + "</g>",
    "paint opacity": DISC.format('fill="red" fill-opacity="50%" stroke="#00f8" stroke-width="20"'),
    "colours": '<path d="M0 0H50V50H0z" fill="hsl(120 80% 30%)"/><path d="M50 0h50V50H50z" fill="RGBA(200,0,0,.5)"/>'
    '<g color="Tomato" fill="blue"><path d="M0 50H50v50H0z" fill="currentColor"/>'
    '<path d="M50 50h50v50H50z" fill="nonsense"/></g>',
    "cascade": "<style>/* a */ g>*:nth-child(2){fill:red} .a{fill:gold!important} #b{fill:blue} rect{fill:teal}"
    "@media (prefers-color-scheme: dark){*{fill:#fff!important}} :nope{fill:red}</style>"
    '<g><rect width="50" height="50" fill="red"/><circle cx="75" cy="25" r="25"/>'
    '<rect class="z a" y="50" width="50" height="50" style="fill:red"/><rect id="b" x="55" y="55" width="40" '
    'height="40"/></g>',
    "variables": "<style>:root{--A:red} circle{fill:var(--A);stroke:var(--b, blue);stroke-width:1em;r:20px}</style>"
    + DISC.format('font-size="12"'),
    "hidden": '<g visibility="hidden">'
    + SQUARE.format("")
    + DISC.format('visibility="visible"')
    + '</g><g display="none"><text>gone</text></g>',
    "use": '<defs><circle id="a" r="20"/></defs><use href="#a" x="25" y="25" fill="red"/>'
    '<use xlink:href="#a" x="70" transform="translate(0 70)"/><use href="#none"/>',
    "symbol": '<symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol>'
    '<use href="#s" x="10" width="80" height="50"/>',
    "inner svg": '<svg x="10" y="30" width="80" height="40" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice">'
    '<circle cx="5" cy="5" r="5"/></svg>',
    "switch": '<switch><foreignObject requiredExtensions="urn:editor"/><circle systemLanguage="zu" r="50"/>'
    f'<a href="page.html">{DISC.format("")}</a>{SQUARE.format("")}</switch>',
    "unused": '<e:view xmlns:e="urn:editor" e:zoom="2"><rect width="99" height="99"/></e:view><title>A</title><defs>'
    f'{radial()}<filter id="f"/><mask id="k"/>{MARKER}<text>剣</text>{image("gone.png")}</defs>'
    + DISC.format('data-name="a" style="filter:none;font-family:Nope;-inkscape-stroke:none;enable-background:new"'),
    "dead references": DISC.format('fill="url(#no) red" stroke="url(#no)" clip-path="url(#no)" mask="url(#no)"'),
    "dead filter": DISC.format('filter="url(#no)"'),
    "linear": linear('x2="1" y2="1"') + '<path d="M5 50C5-20 95-20 95 50Z" fill="url(\'#g\')"/>',
    "linear in user space": linear('gradientUnits="userSpaceOnUse" x1="30" x2="60%" gradientTransform="skewX(20)"')
    + PAINTED,
    "borrowed": f'<radialGradient id="s" r=".3">{STOPS}</radialGradient><radialGradient id="g" href="#s" cx=".3"/>'
    + PAINTED,
    "hard edge at an end": linear('x1=".5" x2=".6"', '<stop stop-color="red"/><stop stop-color="blue"/>') + PAINTED,
    "one stop": linear("", '<stop style="stop-color:red"/>') + PAINTED,
    "fade": radial("", FADE) + SQUARE.format('fill="url(#g)" opacity=".8"'),
    "fading stroke": linear("", FADE) + DISC.format('fill="none" stroke="url(#g)" stroke-width="20"'),
    "clip": f'<clipPath id="c" transform="rotate(9)">{STAR.format("")}</clipPath>{CLIPPED}',
    "clip of two": f'<clipPath id="c">{DISC.format("")}<rect width="50" height="50"/></clipPath>{CLIPPED}',
    "clip by use": '<defs><circle id="d" r="40"/></defs><clipPath id="c"><use href="#d" x="50" y="20"/></clipPath>'
    + CLIPPED,
    "clip to own box": '<clipPath id="c" clipPathUnits="objectBoundingBox"><circle r=".8"/></clipPath>' + CLIPPED,
}
PIXELS = {
    "focus": radial('fx=".2"') + PAINTED,
    "repeat": linear('x2=".3" spreadMethod="reflect"') + PAINTED,
    "mask": f'<mask id="k" fill="#ccc">{STAR.format("")}</mask>' + SQUARE.format('mask="url(#k)"'),
    "pattern": '<pattern id="g" width=".25" height=".25"><circle cx="10" cy="10" r="8"/></pattern>' + PAINTED,
    "blur": '<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>' + STAR.format('filter="url(#f)"'),
    "css filter": STAR.format('fill="red" style="filter: drop-shadow(4px 4px 1px #000) hue-rotate(90deg)"'),
    "blend": SQUARE.format('fill="gold"') + DISC.format('fill="#88f" style="mix-blend-mode: multiply"'),
    "markers": f"<style>path{{marker:url(#m)}}</style>{MARKER}"
    '<path d="M20 80 50 20 80 80" fill="none" stroke-width="7"/>',
    "shifted dashes": ZIGZAG.format('stroke-dasharray="20" stroke-dashoffset="10"'),
    "even-odd clip": f'<clipPath id="c" clip-rule="evenodd">{STAR.format("")}</clipPath>{CLIPPED}',
    "line of no length": '<path d="M50 50z" stroke="red" stroke-width="50" stroke-linecap="round"/>',
    "hairlines": f'<path d="{"M9 9" + "h80v1h-80v1" * 30}" fill="gold" stroke="#000" stroke-width=".005"/>',
    "png": image(embedded("PNG", "P")),
    "turned jpeg": image(embedded("JPEG", turned=True)),
    "webp": image(embedded("WEBP")),
    "bmp": image(embedded("BMP")),
    "svg in svg": nested(f"<style>:not(a){{fill:red}}</style>{image(embedded('PNG'))}{STAR.format('')}"),
}
ROOTS = {
    "offset view": 'viewBox="20,30 60,40"',
    "percent size": 'viewBox="0 0 100 70" width="100%" height="100%"',
    "slice": 'viewBox="0 0 100 100" width="60mm" height="30mm" preserveAspectRatio="xMinYMin slice"',
    "stretch": 'viewBox="0 0 100 100" width="240" height="120" preserveAspectRatio="none"',
    "to one side": 'viewBox="0 0 100 100" width="240" height="120" preserveAspectRatio="xMaxYMid"',
    "no view box": 'width="2.5in" height="75pt"',
    "background": 'viewBox="0 0 100 100" style="background: gold" fill="red"',
}
CASES = {name: svg(body) for name, body in (CURVES | PIXELS).items()}
CASES |= {name: svg(STAR.format(""), root) for name, root in ROOTS.items()}


@pytest.fixture(scope="module")
def arts(tmp_path_factory):
    folder, report = tmp_path_factory.mktemp("cases"), Report()
    for name, text in CASES.items():
        (folder / f"{name}.svg").write_text(text, encoding="utf-8")
    gallery = Gallery(Files(folder))
    found = {name: gallery.get(f"{name}.svg", NOWHERE, report) for name in CASES}
    assert list(report) == []
    return found


def test_only_what_is_on_the_list_stays_curves(arts):
    assert [name for name, art in arts.items() if has_pixels(placed_art(art, box_for(art)))] == list(PIXELS)


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_curves_and_pixels_both_look_as_in_chromium(arts):
    pytest.importorskip("playwright.sync_api")
    expected = in_chromium([(CASES[name].encode(), *pixels_for(art)) for name, art in arts.items()])
    wrong = {}
    for (name, art), seen in zip(arts.items(), expected, strict=True):
        assert len(seen.getcolors(seen.width * seen.height)) > 1, name
        drawn = {"pixels": on_ground(svg_pixels(art.svg, *pixels_for(art)))}
        if name not in PIXELS:
            drawn["curves"] = in_pdf(placed_art(art, box_for(art)))
        wrong |= {(name, way): share for way, cell in drawn.items() if (share := difference(cell, seen)) > 0.003}
    assert wrong == {}
