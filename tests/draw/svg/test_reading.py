import base64
import gzip
import io
import pickle
import shutil

import pytest
from PIL import Image

from pnp.draw.fonts import bundled_font
from pnp.draw.svg import reading
from pnp.draw.svg.pixels import svg_pixels
from tests.drawings import svg

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)
HALF = '<rect id="é" width="50" height="100" fill="red"/>'
ILLUSTRATOR = """<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY st0 "fill:#F00;">]>
<svg xmlns="&ns_svg;" viewBox="0 0 100 100"><rect width="50" height="100" style="&st0;"/></svg>"""


def halves(art):
    image = svg_pixels(art.svg, 20, 20)
    return image.getpixel((5, 10)), image.getpixel((15, 10))


def codes(found):
    return [each.code for each in found]


def red_png():
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, "PNG")
    return file.getvalue()


def showing(link):
    return svg(f'<image width="50" height="100" preserveAspectRatio="none" xlink:href="{link}"/>')


def as_address(text):
    return "data:image/svg+xml;base64," + base64.b64encode(text.encode()).decode()


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(svg(HALF).encode()),
        svg(HALF).encode("utf-16"),
        svg(HALF).encode("utf-8-sig"),
        svg(HALF).encode("cp1252"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>' + svg("<title>剣</title>" + HALF.replace("é", "a"))).encode(
            "sjis"
        ),
        '\n <?xml version="1.0"?>' + svg(HALF),
        ILLUSTRATOR,
        f'<svg viewBox="0 0 100 100"><defs>{HALF}</defs><use xlink:href="#é"/></svg>',
        '<s:svg xmlns:s="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><s:path d="M0 0H1V2H0" fill="red"/></s:svg>',
        svg(HALF, 'width="100px" height="6.25em"'),
        svg(HALF + '<path d="M0 0H100"/>', 'width="100%"'),
    ],
    ids=range(11),
)
def test_every_way_of_saving_a_drawing_is_read(read, content):
    art, found = read(content, "a.svgz" if content[:1] == b"\x1f" else "a.svg")
    assert (found, art.width, halves(art)) == ([], art.height, (RED, CLEAR))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "empty"),
        (svg(HALF)[:-4], "line 1"),
        ("<html/>", "not SVG"),
        (svg("", ""), "no usable size"),
        (b"\x1f\x8bnonsense", "compression"),
        (svg('<use href="parts.svg#a"/>'), "another file"),
        (svg('<rect fill="oklch(70% 0.1 200)"/>'), "sRGB"),
        (svg('<path d="M1e30 0 0 0"/>'), "too large"),
        (showing("gone.png"), "no such file"),
        (showing("data:image/png;base64,AAAA"), "identify"),
        (showing("data:image/png;base64,A"), "damaged"),
    ],
)
def test_a_drawing_that_cannot_be_read_says_why(read, content, reason):
    art, (found,) = read(content)
    assert (art, found.code) == (None, "missing-art")
    assert reason in found.message


def test_what_resvg_refuses_is_found_on_reading(read, monkeypatch):
    def refuse(*_):
        raise ValueError("resvg cannot draw it")

    monkeypatch.setattr(reading, "svg_pixels", refuse)
    assert codes(read(svg(HALF))[1]) == ["missing-art"]


@pytest.mark.parametrize(
    "body",
    [
        '<foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml">Words</p></foreignObject>',
        "<flowRoot><flowPara>Words</flowPara></flowRoot>",
        '<rect width="9" height="9" style="clip-path: circle(40%)"/>',
        '<rect width="9" height="9" fill="url(paints.svg#a)"/>',
        '<meshgradient id="m"/><rect width="9" height="9" fill="url(#m)"/>',
    ],
)
def test_what_does_not_print_is_named(read, body):
    art, (found,) = read(svg(body))
    assert art and found.code == "unsupported-art" and found.place.file.endswith("a.svg")


def test_the_digest_is_the_one_that_stored_manifests_hold(read):
    text = svg(f"<!-- a --><script>b</script>\n{HALF}", 'width="2in" height="30mm"')
    assert read(text)[0].digest == "7b7a6ddb5cd979e5651fc04ba5c1b367c8be5bda240449b5fd518b47249d1713"


def test_a_linked_picture_of_the_game_is_embedded_and_counts_in_the_digest(read, write):
    linked = write("game/parts/a b.png", red_png())
    art, found = read(showing("../parts/a%20b.png"))
    linked.write_bytes(red_png() + b"\0")
    assert read(showing("../parts/a%20b.png"))[0].digest != art.digest
    linked.unlink()
    assert (found, halves(pickle.loads(pickle.dumps(art)))) == ([], (RED, CLEAR))


def test_a_linked_drawing_finds_its_own_links(read, write):
    write("game/parts/red.png", red_png())
    write("game/parts/b.svg", showing("red.png").replace('"50"', '"100"'))
    assert halves(read(showing("../parts/b.svg").replace("0 0 100 100", "0 25 100 50"))[0]) == (RED, CLEAR)


def test_no_file_outside_the_game_is_read(read, write, tmp_path, monkeypatch):
    outside = write("outside.png", red_png())
    write("game/art/keep", "").with_name("link.png").symlink_to(outside)
    for link in (outside, outside.as_uri(), "../../outside.png", "..%2F..%2Foutside.png", "link.png", f" {outside}"):
        through_filter = (
            f'<filter id="f"><feImage href="{link}"/></filter><rect width="9" height="9" filter="url(#f)"/>'
        )
        for drawing in (showing(link), svg(through_filter), showing(as_address(showing(link)))):
            art, (found,) = read(drawing)
            assert art is None and "only pictures in the game's folder" in found.message

    monkeypatch.chdir(tmp_path)
    write("#a", red_png())
    assert halves(read(showing("#a"))[0]) == (CLEAR, CLEAR)
    secret = write("secret.txt", "fill:red")
    entity = f'<!DOCTYPE svg [<!ENTITY x SYSTEM "{secret.as_uri()}">]>' + svg("<style>rect{&x;}</style><rect/>")
    assert codes(read(entity)[1]) == ["missing-art"]
    font = shutil.copy(bundled_font("Play").path, tmp_path)
    assert b"Play" not in read(svg(HALF, f"""viewBox="0 0 9 9" data-fonts='["{font}"]'"""))[0].svg


def lettered(read, attributes, text="Wig"):
    art, found = read(svg(f'<text y="60" font-size="50" {attributes}>{text}</text>'))
    image = svg_pixels(art.svg, 60, 60)
    assert image.getbbox()
    return image.tobytes(), codes(found), art.digest


def test_text_is_set_in_bundled_fonts_and_never_the_systems(read):
    usual, bold, play, other = (
        lettered(read, attributes)
        for attributes in ("", 'font-weight="bold"', "style=\"font: 50px No, 'play'\"", 'font-family="DejaVu Serif"')
    )
    assert len({usual[0], bold[0], play[0]}) == 3 and other[0] == usual[0]
    assert (usual[1], play[1], other[1]) == ([], [], ["art-font"])
    assert lettered(read, 'style="text-transform: uppercase"')[0] == lettered(read, "", "WIG")[0]


def test_spaces_in_text_are_kept_only_where_a_browser_keeps_them(read):
    plain, bare, kept, styled = (
        lettered(read, attributes, "  i")[0]
        for attributes in ("", 'space="preserve"', 'xml:space="preserve"', 'style="white-space: pre"')
    )
    assert plain == bare != kept == styled


def test_text_is_set_in_the_games_own_font(read, write):
    before = lettered(read, 'font-family="Clay"')
    font = bundled_font("Play").path.read_bytes()
    write("game/fonts/own.ttf", font.replace("Play".encode("utf-16-be"), "Clay".encode("utf-16-be")))
    after = lettered(read, 'font-family="Clay"')
    assert after[:2] == (lettered(read, 'font-family="Play"')[0], [])
    assert after[2] != before[2]


def test_other_scripts_are_set_in_the_bundled_fonts_for_them(read):
    assert lettered(read, "", "של")[1] == []
    assert lettered(read, "", "של")[0] != lettered(read, "", "אב")[0]


def test_a_character_that_no_font_has_is_reported(read):
    _, (found,) = read(svg('<text y="50">A<tspan>b</tspan>\U00013000</text>'))
    assert found.code == "missing-glyph" and '"\U00013000"' in found.message
