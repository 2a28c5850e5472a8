from contextlib import closing

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops, ImageFilter

from pnp.draw.shapes import Group, Page, Text
from pnp.draw.svg.pixels import svg_pixels
from pnp.draw.text.outlines import drawn_letters
from pnp.draw.text.style import Style, Typography
from pnp.output.png import rasterise
from pnp.output.svg import SvgWriter
from pnp.units import POINT, Size
from tests.pdfs import characters, fonts, page_texts

SENTENCES = {
    "he": "שלוף שני קלפים בָרָא",
    "ar": "اسحب بطاقة لا تلعب الأولى سَلَامُ",
    "hi": "दो कार्ड खींचिए शक्ति क्षत्रिय स्थिति",
    "th": "จั่วการ์ด ผู้เล่น น้ำ",
    "ta": "தமிழ் கொடு",
    "zh": "登场时看一张牌。",
    "ko": "카드를 뽑습니다",
}
THAI = "จั่วการ์ดสองใบแล้วทิ้งการ์ดหนึ่งใบผู้เล่นที่มีน้ำมากที่สุดเป็นผู้ชนะ"


def right_end(run):
    return run.x + run.ems * run.size * POINT


@pytest.mark.parametrize("text", SENTENCES.values(), ids=SENTENCES)
def test_every_word_is_found_by_a_search_and_copied_as_typed(printed, text):
    result = printed(text)
    assert (result.codes, page_texts(result.pdf), all(fonts(result.pdf).values())) == ([], [text], True)
    with closing(pdfium.PdfDocument(result.pdf)) as pdf:
        layer = pdf[0].get_textpage()
        assert [word for word in text.split() if not layer.search(word).get_next()] == []


@pytest.mark.parametrize("language", ["he", "ar", "hi"])
def test_four_scripts_need_no_extra(without_extras, printed, language):
    assert printed(SENTENCES[language] + " น้ำ").codes == []


@pytest.mark.parametrize(("text", "command"), [("灯塔，", '"noto-cjk'), ("한", '"noto-cjk'), ("தமிழ்", '"manimgx')])
def test_a_missing_font_gets_the_command_that_installs_it(without_extras, printed, text, command):
    (found,) = printed(text).diagnostics
    assert (found.code, f"pip install {command}" in found.hint) == ("missing-glyph", True)


def test_the_pdf_the_svg_and_outlines_all_show_the_same(studio):
    shapes = studio.block(" ".join(SENTENCES.values()), 76, Style(16)).shapes(2, 2)
    page, outlined = (Page(Size(80, 60), each) for each in (shapes, [drawn_letters(s, "#000000") for s in shapes]))
    pdf = rasterise(page, 800, 600).convert("L")
    assert pdf.getextrema()[0] < 20
    for other in (svg_pixels(SvgWriter().svg(page, "Text"), 800, 600), rasterise(outlined, 800, 600)):
        assert ImageChops.difference(pdf, other.convert("L")).filter(ImageFilter.BoxBlur(2)).getextrema()[1] < 60


@pytest.mark.parametrize(
    ("keys", "top", "text", "side"),
    [
        ("", "", "שלום", "right"),
        ("", "", "HP של הספינה", "right"),
        ("", "", "ספינה is a ship", "left"),
        ("", "", "\u200fShip of ים", "right"),
        ("", 'language = "he"', "Dragon King כאן", "right"),
        ("", 'language = "he"', "+2", "right"),
        ("", 'language = "he"', "Dragon", "left"),
        ('align = "left"', "", "שלום", "left"),
        ('align = "end"', "", "שלום", "left"),
        ('align = "end"', "", "Ship", "right"),
        ('direction = "rtl"', "", "Ship", "right"),
        ('direction = "ltr"', "", "שלום", "left"),
    ],
)
def test_alignment_follows_the_direction_unless_it_is_given(printed, keys, top, text, side):
    ink = characters(printed(text, keys, top).pdf)
    ends = {"left": min(char[1] for char in ink) - 5, "right": 58.5 - max(char[3] for char in ink)}
    assert (min(ends, key=ends.get), abs(ends[side]) < 1) == (side, True)


def test_icons_and_numbers_take_their_places_in_right_to_left_text(studio):
    shapes = studio.block("שלם 12 :sword: וקבל :shield:", 80, Style(12)).shapes(0, 0)
    seen = [shape.text.strip() if isinstance(shape, Text) else shape.children[0] for shape in shapes]
    sword, shield = (studio.block(icon, 9, Style(12)).shapes(0, 0)[0].children[0] for icon in (":sword:", ":shield:"))
    assert [each for each in seen if each] == [shield, "וקבל", sword, "12", "שלם"]
    assert [shape.x for shape in shapes] == sorted(shape.x for shape in shapes)


def test_a_line_with_no_letters_keeps_its_order_and_stays_with_the_rest(runs):
    _, sum_ = runs("התקפה\n+2")
    assert (sum_.text, sum_.rtl, right_end(sum_)) == ("+2", False, pytest.approx(80))


def test_arabic_joins_across_a_change_of_colour_and_is_never_tracked(runs):
    def glyphs(text, style=None):
        return [(glyph.id, glyph.advance) for run in runs(text, style=style) for glyph in run.glyphs]

    assert glyphs("س<colour=red>ه</colour>م") == glyphs("سهم") == glyphs("سهم", Style(12, tracking=0.3))


def test_a_letter_and_its_mark_come_from_one_font(runs, studio):
    play, style = studio.fonts.face("display", False, False), Style(12, font="display")
    mark = next(char for char in map(chr, range(0x300, 0x370)) if runs("x")[0].font.has(char) and not play.has(char))
    assert [(run.text, run.font.family) for run in runs(f"aq{mark}", style=style)] == [
        ("a", "Play"),
        (f"q{mark}", "Fira Sans"),
    ]


@pytest.mark.parametrize("word", ["שלום", "سلام", "登场"])
def test_a_stand_in_keeps_bold_and_italic(runs, word):
    plain, bold, italic = (runs(f"{stars}{word}{stars}")[0].font for stars in ("", "**", "*"))
    assert (plain.weight, bold.weight, italic.faked.italic) == (400, 700, True)
    assert italic.outline(word[0]) != plain.outline(word[0])


def test_stars_mark_emphasis_within_a_chinese_sentence(printed):
    result = printed("**登场**时看一张牌。获得*迅捷*效果。")
    assert page_texts(result.pdf)[0].replace(" ", "") == "登场时看一张牌。获得迅捷效果。"
    assert len(fonts(result.pdf)) == 3


@pytest.mark.parametrize("width", range(13, 40, 4))
def test_chinese_and_japanese_keep_their_punctuation_on_its_side(lines, width):
    text = "「引く」。OKだ、ちょっと待って…（本当に？）“好”的50%！"
    made = lines(text, width)
    assert ("".join(made), len(made) > 2, any("OK" in line for line in made)) == (text, True, True)
    assert [line for line in made if line[0] in "」。、ょっ…？）”%！" or line[-1] in "「（“"] == []


def test_korean_breaks_at_its_spaces(lines):
    assert lines("카드를 뽑습니다", 24) == ["카드를", "뽑습니다"]


def test_thai_breaks_between_words(lines):
    assert lines("ผู้เล่นชนะแล้ว", 11) == ["ผู้เล่น", "ชนะ", "แล้ว"]


def test_without_its_dictionary_thai_says_so_and_warns_where_it_is_cut(without_extras, printed):
    (note,) = printed(THAI[:16]).diagnostics
    assert (note.code, note.severity, 'pip install "icu4py' in note.hint) == ("no-dictionary", "note", True)
    assert {found.severity for found in printed(THAI * 2).diagnostics} == {"note", "warning"}


def test_lines_open_until_stacked_marks_clear_each_other(studio):
    def leading(text):
        return studio.block(text, 80, Style(12, leading=1.0)).style.leading

    assert (leading("ปู่ผู้\nที่นี่") > 1.25, leading("Ågy\nÅgy 🪙"), leading("ปู่ที่")) == (True, 1.0, 1.0)


PIECES = [
    "שלום",
    "سلام",
    "कि",
    "น้ำ",
    "日本",
    "。",
    "🪙",
    "👍🏽",
    "\u200d",
    "\u0301",
    "\u202e",
    "\u2067",
    "\u00ad",
    "word",
]
PIECES += ["12", "(", ")", " ", " ", "\n", ":sword:", "**", "<u>a</u>", "\u00a0", "\ufffc", "\ufe0f", "\x07"]


@given(st.lists(st.sampled_from(PIECES), max_size=25), st.floats(15, 60), st.sampled_from(["start", "justify"]))
def test_any_mixture_keeps_its_letters_and_its_measure(studio, pieces, width, align):
    def letters(text):
        return sorted(char for char in text if char.isalnum() and not char.isascii())

    text = "".join(pieces)
    shapes = studio.block(text, width, Style(9, align=align)).shapes(0, 0)
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    assert letters("".join(glyph.text for run in texts for glyph in run.glyphs)) == letters(text)
    assert all(run.x > -0.01 and right_end(run) < width + 0.01 for run in texts if run.text.strip())


WORDS = [
    "AVATAR",
    "To",
    "well-known",
    "—",
    "żółć,",
    "**bold**",
    "*it*",
    ":sword:",
    "♠",
    "hum\u00adming",
    " ",
    " ",
    "\n",
]


@given(st.lists(st.sampled_from(WORDS), max_size=20), st.sampled_from([8, 13]))
def test_the_shaper_sets_latin_as_the_plain_path_does(studio, words, size):
    def placed(style):
        shapes = studio.block(" ".join(words), 60, style).shapes(0, 0)
        icons = [(0, shape.x, shape.y) for shape in shapes if isinstance(shape, Group)]
        texts = (shape for shape in shapes if isinstance(shape, Text))
        return [at for run in texts for id, x, _ in run.placed() for at in (id, run.x + x * size * POINT, run.y)] + [
            at for icon in icons for at in icon
        ]

    shaped = Style(size, typography=Typography(direction="ltr"))
    assert placed(shaped) == pytest.approx(placed(Style(size)), abs=0.15)
