"""The fonts here are made by the tests: each glyph is a bar, as wide as the font is heavy."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from pnp.diagnostics import PnpError
from pnp.draw.font import Font
from pnp.draw.fonts import _catalogue, bundled_font
from pnp.draw.icons import _icon_codes
from tests.pdfs import characters, fonts, page_texts, render
from tests.printing import print_cards, template_game

pytestmark = pytest.mark.usefixtures("without_extras")

TEXT = '[[element]]\ntype = "text"\nleft = 5\nright = 5\ntop = 5\nbottom = 5\nsize = 20\ntext = "{{ card.name }}"\n'


def bar(pen):
    pen.moveTo((0, 0))
    for point in ((0, 700), (100, 700), (100, 0)):
        pen.lineTo(point)
    pen.closePath()
    return pen


def make_font(chars, kind="ttf", family="Bars", rights=0):
    builder = FontBuilder(1000, isTTF=kind != "otf")
    names = [".notdef", "bar"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict.fromkeys(map(ord, chars), "bar"))
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": f"{family}-Regular"})
    if kind == "otf":
        builder.setupCFF("Bars-Regular", {}, {n: bar(T2CharStringPen(1000, None)).getCharString() for n in names}, {})
    else:
        builder.setupGlyf({name: bar(TTGlyphPen(None)).glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(fsType=rights)
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 100, 100, 700, "Weight")], [])
        deltas = [(0, 0), (0, 0), (600, 0), (600, 0)] + [(0, 0)] * 4
        builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    if kind == "symbol":
        table = builder.font["cmap"].tables[-1]
        table.platformID, table.platEncID = 3, 0
        table.cmap = {0xF000 + code: "bar" for code in chars.encode("cp1252")}
        builder.font["cmap"].tables = [table]
    if kind == "layers":
        builder.setupCOLR({"bar": [(".notdef", 0)]})
        builder.font["glyf"]["bar"] = TTGlyphPen(None).glyph()
        builder.setupCPAL([[(0.0, 1.0, 0.0, 1.0)]])
    if kind == "bitmaps":
        del builder.font["glyf"], builder.font["loca"]
        builder.font["CBDT"] = DefaultTable("CBDT")
        builder.font["CBDT"].data = bytes([0, 3, 0, 0])
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


@pytest.fixture
def printed(write, tmp_path):
    return lambda name, template=TEXT, tables="": print_cards(
        template_game(write, template, f"name\n{name}\n", tables), tmp_path
    )


def widths(pdf):
    return [round((right - left) / (20 * 25.4 / 72), 1) for _, left, _, right, _ in characters(pdf)]


def test_european_scripts_print_in_every_style_with_embedded_fonts(printed):
    result = printed("Zażółć **Příliš** *Сова* ***Γλάρος*** (a\\b)")
    assert (result.codes, page_texts(result.pdf)) == ([], ["Zażółć Příliš Сова Γλάρος (a\\b)"])
    assert list(fonts(result.pdf).values()) == [True] * 4


@pytest.mark.parametrize("kind", ["ttf", "otf"])
def test_a_games_font_takes_a_role_and_the_bundled_ones_fill_its_gaps(printed, write, kind):
    write(f"game/fonts/bars.{kind}", make_font("A", kind))
    result = printed("AW", tables='[fonts]\nbody = "Bars"')
    assert (result.codes, page_texts(result.pdf), widths(result.pdf)) == ([], ["AW"], [0.1, 0.8])


def test_a_variable_font_prints_at_regular_and_bold_not_at_its_default(printed, write):
    write("game/fonts/bars.ttf", make_font("A", "variable"))
    assert widths(printed("A**A**", TEXT + 'font = "bars.ttf"').pdf) == [0.4, 0.7]


def test_a_system_font_fills_in_japanese_which_wraps(printed, write):
    kanji = "".join(map(chr, range(0x4E00, 0x4E00 + 300))) + "\U00020000"
    write("system/cjk.otf", make_font(kanji, "otf"))
    result = printed(kanji)
    assert result.codes == ["system-font"]
    assert '"Bars"' in result.diagnostics[0].message
    assert page_texts(result.pdf)[0].replace(" ", "") == kanji
    assert max(right for *_, right, _ in characters(result.pdf)) < 58.5


def test_a_missing_glyph_names_the_row_the_code_point_and_the_font(printed):
    found = printed("a日").diagnostics
    assert [(d.code, d.place.line) for d in found] == [("missing-glyph", 2)]
    assert "U+65E5" in found[0].message
    assert "Fira Sans" in found[0].message


def test_symbols_are_drawn_as_icons(printed):
    assert set(_catalogue()["symbols"].values()) <= set(_icon_codes())
    result = printed("♠♥♦♣★✓✗⚔️⚡")
    assert (result.codes, page_texts(result.pdf)) == ([], [""])
    assert render(result.pdf).convert("L").getextrema()[0] < 60


def test_a_broken_font_gets_a_warning(printed, write):
    write("game/fonts/broken.ttf", b"not a font")
    assert printed("שלום").codes == ["bad-font"]


def test_a_font_too_damaged_to_embed_is_named(pnp, write):
    write("g/fonts/x.ttf", bundled_font().path.read_bytes().replace(b"hhea", b"hhez", 1))
    write("g/c.csv", "name,text\nAnt,Bites\n")
    write("g/game.toml", '[fonts]\nbody = "x.ttf"\n[decks.c]')
    run = pnp("build", "--game", "g", "--json")
    assert (run.status, [found["file"][-5:] for found in run.found("bad-font")]) == (1, ["x.ttf"])


def test_a_font_whose_tags_are_not_text_is_left_out_or_has_no_features(printed, write):
    write("game/fonts/x.ttf", make_font("A", "variable").replace(b"wght", b"\xffght"))
    assert printed("A★").codes == ["bad-font"]
    font = Font(write("y.ttf", bundled_font().path.read_bytes().replace(b"DFLT", b"\xffFLT")))
    assert (font.features, font.scripts) == (set(), set())


def test_shaped_glyphs_too_large_to_embed_are_an_error_at_the_font(printed, write):
    font = TTFont(io.BytesIO(make_font("سل")))
    font["head"].unitsPerEm = 16
    font.save(write("game/fonts/x.ttf", b""))
    with pytest.raises(PnpError, match=r"x\.ttf is damaged"):
        printed("سل", TEXT + 'font = "x.ttf"')


@pytest.mark.parametrize("name", ["Second", "Second-Regular"])
def test_every_face_of_a_collection_can_be_named(printed, write, name):
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(make_font(char, family=f))) for char, f in (("A", "First"), ("W", "Second"))]
    collection.save(write("game/fonts/both.ttc", b""))
    result = printed("AW", TEXT + f'font = "{name}"')
    assert (result.codes, widths(result.pdf)) == ([], [0.6, 0.1])


@pytest.mark.parametrize("keys", ["", "underline = true"])
def test_a_symbol_font_is_typed_with_letters(pnp, printed, write, keys):
    write("game/fonts/dings.ttf", make_font("Jü€", "symbol"))
    result = printed("Jü€", f'{TEXT}font = "Bars"\n{keys}')
    assert (result.codes, page_texts(result.pdf), widths(result.pdf)) == ([], ["Jü€"], [0.1] * 3)


@pytest.mark.parametrize(
    ("rights", "refused"),
    [(0x0002, True), (0x0102, True), (0x0204, True), (0x0004, False), (0x0108, False), (0x000E, False)],
)
def test_the_licence_bits_are_read_one_by_one(printed, write, rights, refused):
    write("game/fonts/bars.ttf", make_font("A", rights=rights))
    assert ["licence" in found.message for found in printed("A★").diagnostics] == [True] * refused


def test_a_lone_face_is_thickened_for_chinese_and_gets_a_note_for_latin(printed, write):
    write("game/fonts/bars.ttf", make_font("A灯"))
    result = printed("灯**灯**", TEXT + 'font = "Bars"')
    plain, bold = (right - left for _, left, _, right, _ in characters(result.pdf))
    assert (result.codes, bold > 1.2 * plain) == ([], True)
    assert printed("A **A**", TEXT + 'font = "Bars"').codes == ["missing-face"]


@pytest.mark.parametrize("char", ["🔴", "☺"])
def test_a_games_own_emoji_font_prints_in_its_colours(printed, write, char):
    write("game/fonts/own.ttf", make_font(char, "layers"))
    result = printed(char)
    assert (result.codes, (0, 255, 0) in {colour for _, colour in render(result.pdf).getcolors(9999)}) == ([], True)


def test_a_bitmap_emoji_font_is_told_that_it_is_not_needed(printed, write):
    write("game/fonts/NotoColorEmoji.ttf", make_font("🔴", "bitmaps"))
    result = printed("🔴")
    assert [(found.code, "print without it" in found.hint) for found in result.diagnostics] == [("bad-font", True)]
    assert page_texts(result.pdf) == ["🔴"]


def test_a_font_that_cannot_join_its_letters_gets_a_warning(printed, write):
    write("game/fonts/bars.ttf", make_font("कि"))
    assert (printed("कि").codes, printed("سلام 12").codes) == (["unshaped-text"], [])
