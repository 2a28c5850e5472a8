import pytest

import pnp
from pnp.draw.shapes import Rect
from pnp.draw.text.hyphens import between_syllables
from pnp.draw.text.language import capitals, curled, guessed
from pnp.draw.text.markup import Span
from pnp.draw.text.style import Style
from pnp.units import POINT
from tests.pdfs import characters, page_texts, render
from tests.printing import print_cards

LONG = "Hafenmeistereigebührenverordnungsausnahmeantrag"
PROSE = "Draw two cards from the deck, and then put one of them underneath your opponent's discard pile."


def colours(pdf):
    return {colour for _, colour in render(pdf, dpi=200).getcolors(100_000)}


def test_small_capitals_and_ligatures_change_the_glyphs_and_not_the_text(printed, runs):
    assert [len(runs("fi", **options)[0].glyphs) for options in ({"features": (("liga", 1),)}, {"strike": True})] == [
        1,
        2,
    ]
    heights = []
    for keys in ("", 'features = ["smcp", "lnum"]\nligatures = true'):
        result = printed("five p", keys)
        assert (result.codes, page_texts(result.pdf)) == ([], ["five p"])
        heights.append(characters(result.pdf)[-1][4])
    assert heights[0] > heights[1] + 0.5  # A small capital P has no tail.


@pytest.mark.parametrize(
    ("keys", "code", "words"),
    [
        ('features = ["zzzz"]', "missing-feature", "smcp"),
        ('features = ["small caps"]', "bad-value", "four letters"),
        ('direction = "row"', "bad-value", "rtl"),
        ('language = "Deutsch!"', "bad-value", "pt-BR"),
        ('hyphenate = true\nlanguage = "tlh"', "no-dictionary", "soft hyphen"),
    ],
)
def test_an_option_that_cannot_work_is_reported(printed, keys, code, words):
    (found,) = printed("Ship", keys).diagnostics
    assert (found.code, words in found.hint) == (code, True)


def test_justified_lines_fill_the_measure_but_for_the_last_of_each_paragraph(runs):
    ends = [run.x + run.ems * 12 * POINT for run in runs(f"{PROSE}\nThen rest.", 60, Style(12, align="justify"))]
    assert (ends[:-2], max(ends[-2:]) < 55) == (pytest.approx([60] * (len(ends) - 2)), True)


def test_rules_run_under_and_through_their_own_words(studio):
    *texts, under, through = studio.block("a <u>under it</u> <s>gone</s>", 80, Style(12)).shapes(0, 0)
    by_text = {text.text: text for text in texts}
    for rule, text in ((under, by_text["under it"]), (through, by_text["gone"])):
        assert isinstance(rule, Rect)
        assert (rule.box.x, rule.box.width) == pytest.approx((text.x, text.ems * 12 * POINT))
    assert through.box.bottom < texts[0].y < under.box.y


def test_a_coloured_span_colours_its_icons_and_is_darkened_in_low_ink(printed):
    assert {(255, 0, 0), (0, 0, 255)} <= colours(printed("<colour=#f00>Hot</colour> <color=#00f>:square:</color>").pdf)
    assert (255, 255, 0) not in colours(printed("<colour=#ff0>Sun</colour>", low_ink=True).pdf)
    assert printed("<colour=rde>Hot</colour>").codes == ["bad-colour"]
    assert printed("<colour=red>Hot").codes == ["open-tag"]


@pytest.mark.parametrize(
    ("text", "keys", "tops"),
    [
        ("<colour=red>Hot</colour>", "", ['colours.red = "#a00"', 'colours.red = "#b00"']),
        ("iki", "upper = true", ['language = "en"', 'language = "tr"']),
        ('"So"', "curly_quotes = true", ['language = "en"', 'language = "de"']),
    ],
)
def test_a_card_that_prints_differently_has_another_fingerprint(printed, text, keys, tops):
    assert len({printed(text, keys, top).cards[0].front.fingerprint for top in tops}) == 2


def test_naming_the_left_changes_a_fingerprint_only_where_it_changes_the_card(printed):
    def prints(text):
        return {printed(text, keys).cards[0].front.fingerprint for keys in ("", 'align = "left"')}

    assert (len(prints("Ship")), len(prints("ספינה"))) == (1, 2)


@pytest.mark.parametrize(
    ("language", "typed", "wanted"),
    [
        ("en", "\"It's 'fine',\" move 6\" ('90s)", '“It’s ‘fine’,” move 6" (’90s)'),
        ("en", "\"Move 6\" and the players' 5'", "“Move 6” and the players’ 5'"),
        ("de", '"Geht\'s?"', "„Geht’s?“"),
        ("de-CH", '"Ja"', "«Ja»"),
        ("fr", '"L\'or"', "«\u202fL’or\u202f»"),
        ("ja", '彼は"はい"と', "彼は「はい」と"),
    ],
)
def test_quotes_curl_as_the_language_has_them(language, typed, wanted):
    assert curled([Span(typed)], language)[0].text == wanted


def test_quotes_curl_across_markup_and_only_when_asked(printed):
    assert [page_texts(printed('"**Go**"', keys).pdf) for keys in ("", "curly_quotes = true")] == [['"Go"'], ["“Go”"]]


def test_hyphens_follow_the_dictionary_and_yield_to_soft_ones(lines):
    assert lines("Die Hafengebühren", 30, hyphenate=True, language="de") == ["Die Hafenge-", "bühren"]
    assert lines("Die Hafen\u00adgebühren", 30, hyphenate=True, language="de") == ["Die Hafen-", "gebühren"]


def test_hyphenation_without_its_extra_gives_the_command(without_extras, printed):
    (found,) = printed(PROSE, "hyphenate = true").diagnostics
    assert (found.code, found.severity) == ("no-dictionary", "warning")
    assert '-m pip install "pyphen' in found.hint


def test_a_title_too_long_for_any_size_is_readable_and_has_hyphens(without_extras, write, tmp_path):
    result = print_cards(write("cards.csv", f"name,text\n{LONG}zeit,Zahle nichts.\n"), tmp_path)
    assert "broken-word" in result.codes
    assert f"{LONG}zeit" in "".join(char for char in page_texts(result.pdf)[0] if char.isalpha())
    _, _, top, _, bottom = next(char for char in characters(result.pdf) if char[0] == "H" and char[2] < 50)
    assert bottom - top > 0.66 * 8 * POINT
    assert "\ufffe" in page_texts(result.pdf)[0]  # What PDFium gives for a hyphen that ends a line.


def test_syllables_are_guessed_and_an_address_gets_no_hyphen(lines):
    assert between_syllables("Hafenmeister") == [2, 5, 9]
    assert between_syllables("Taschenbücher") == [2, 7, 9]
    assert between_syllables("Verordnungsamt") == [3, 6, 11]
    assert "-" not in "".join(lines("https://example.org/averylongpagename", 20))


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [("tr", "sihirli ılık", "SİHİRLİ ILIK"), ("en", "big", "BIG"), ("el", "Μάιος ή γλάρος", "ΜΑΪΟΣ Ή ΓΛΑΡΟΣ")],
)
def test_capitals_follow_the_language(language, text, wanted):
    assert capitals(text, language) == wanted


@pytest.mark.parametrize(
    ("row", "lang", "bar", "noted"),
    [
        ("Şişe,sihirli iksir,Bir kart çek.", None, "SİHİRLİ İKSİR", True),
        ("Kadıköy,district,Draw a card.", None, "DISTRICT", True),
        ("Şişe,iksir,", "tr", "İKSİR", False),
        ("Café,district,Draw a card.", None, "DISTRICT", False),
    ],
)
def test_a_bare_list_in_turkish_gets_its_capitals_or_is_told_how(write, tmp_path, row, lang, bar, noted):
    result = print_cards(write("cards.csv", f"name,type,text\n{row}\n"), tmp_path, lang=lang)
    assert bar in page_texts(result.pdf)[0]
    assert ["--lang tr" in found.hint for found in result.diagnostics if found.code == "unknown-language"] == [
        True
    ] * noted


@pytest.mark.parametrize(
    ("sample", "language"),
    [("灯塔 获得效果", "zh-Hans"), ("燈塔 獲得效果", "zh-Hant"), ("灯台 引く", "ja"), ("Şi o carte, apăsaţi ve", None)],
)
def test_a_list_shows_its_language(sample, language):
    assert guessed(sample) == language


def test_serbian_takes_its_own_letter_forms(printed):
    first, second = (render(printed("*бгдпт*", top=f'language = "{tag}"').pdf).tobytes() for tag in ("ru", "sr"))
    assert first != second


def test_the_list_in_the_docs_builds_with_no_warning(write, tmp_path):
    page = (pnp.resources.FONTS.parent / "docs/text.md").read_text(encoding="utf-8")
    kit = pnp.build(write("cards.csv", page.split("```csv\n")[1].split("```")[0]), out=tmp_path, strict=True)
    assert kit.decks == {"cards": 2}
