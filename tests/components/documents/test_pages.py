"""Typeset pages, measured in the PDF."""

import re
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image, ImageStat

from pnp.diagnostics import PnpError
from tests import pdfs


def words(count, start=0):
    return " ".join(f"w{number}x" for number in range(start, start + count))


def prose(sections):
    return "\n\n".join(
        f"## Head{n}h\n\n{words(40, n * 100)}\n\n1. {words(15, n * 100 + 40)}\n2. {words(15, n * 100 + 55)}\n\n"
        f"> [!EXAMPLE]\n> {words(30, n * 100 + 70)}"
        for n in range(sections)
    )


def assert_inside_margins(done):
    for page, (width, height) in enumerate(pdfs.page_sizes(done.pdf)):
        for char, left, top, right, bottom in done.ink(page):
            assert 13 < left <= right < width - 13 and 11 < top <= bottom < height - 16, (char, page)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("sections", [6, 9, 11, 16])
def test_pages_are_full_and_every_word_is_there_in_order(typeset, paper, sections):
    done = typeset(prose(sections), paper)
    assert re.findall(r"w(\d+)x", done.text) == [str(n) for n in range(sections * 100)]
    assert_inside_margins(done)
    width, height = pdfs.page_sizes(done.pdf)[0]
    for page in range(done.pages):
        feet = [max(c[4] for c in done.ink(page) if (c[1] > width / 2) == right) for right in (False, True)]
        assert min(feet) > 0.72 * height
    for section in range(sections):
        head, text = done.find(f"HEAD{section}H"), done.find(f"w{section * 100}x")
        assert head[0] == text[0] and 0 < text[2] - head[2] < 14


def test_the_title_block_and_footer(typeset):
    done = typeset("# {{ game.title }}\n\n*Boats and tides*\n\nOne.\n\n{{ page_break() }}\n\nTwo.")
    first, second = pdfs.page_texts(done.pdf)
    assert first.startswith("RULEBOOK · 2 TO 4 PLAYERS Harbour Boats and tides One.")
    assert first.endswith("Page 1 of 2")
    assert second == "Two. Harbour · Rulebook Page 2 of 2"


def test_columns_are_balanced_above_a_full_width_item(typeset):
    done = typeset(f"{words(120)}\n\n{{{{ columns(1) }}}}\n\nWide {words(60, 200)}")
    _, _, top = done.find("Wide")
    above = [char for char in done.ink() if char[2] < top - 2]
    feet = [max(char[4] for char in above if (char[1] > 105) == right) for right in (False, True)]
    assert abs(feet[0] - feet[1]) < 7
    assert any(100 < char[1] < 108 for char in done.ink() if char[2] > top)


def test_one_page_shrinks_to_fit(typeset):
    short, long = typeset(prose(2), one_page=True), typeset(prose(5), one_page=True)
    assert (short.pages, long.pages, long.found) == (1, 1, [])
    heights = [next(c[4] - c[2] for c in done.ink() if c[0] == "w") for done in (short, long)]
    assert heights[1] < 0.9 * heights[0]


def test_one_page_that_cannot_fit_says_so_and_loses_nothing(typeset):
    done = typeset(prose(20), one_page=True)
    assert [found.code for found in done.found] == ["overflow"]
    assert len(re.findall(r"w\d+x", done.text)) == 2000


def table(columns, rows):
    cells = [[f"w{row * columns + column}x" for column in range(columns)] for row in range(rows)]
    lines = [[f"H{column}h" for column in range(columns)], ["-"] * columns, *cells]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


@pytest.mark.parametrize(("columns", "rows"), [(2, 300), (12, 5), (70, 3)])
def test_a_table_never_overflows(typeset, columns, rows):
    done = typeset(table(columns, rows))
    assert {int(n) for n in re.findall(r"w(\d+)x", done.text)} == set(range(columns * rows))
    assert_inside_margins(done)
    assert all("H0h" in text for text in pdfs.page_texts(done.pdf))


def test_a_wide_table_spans_the_page_with_its_heading(typeset):
    done = typeset(f"{words(50, 900)}\n\n## Wide\n\n{table(14, 2)}")
    assert done.find("WIDE")[1] < 20 and done.find("H13h")[1] > 170


@pytest.mark.parametrize(
    "source",
    ["| A | B |\n|-|-|\n| x | {} |", "> [!NOTE]\n> {}", "1. one\n   - {}", "```\n{}\n```", "## A\n\n### {}"],
)
def test_a_part_taller_than_a_page_runs_on(typeset, source):
    done = typeset(source.format(words(2500)))
    assert len(re.findall(r"w\d+x", done.text.lower())) == 2500
    assert_inside_margins(done)


def test_a_long_word_is_broken_and_not_cut(typeset):
    done = typeset(f"{'q' * 300}\n\n| A |\n|-|\n| {'z' * 300} |")
    letters = Counter(char[0] for char in done.ink())
    assert (letters["q"], letters["z"]) == (300, 300)
    assert_inside_margins(done)


def test_what_markdown_could_swallow_is_printed(typeset):
    source = "[Note]: shuffle\n\n<div>kept</div> a<br>b <!-- no --> [site](example.org/a)\n\n"
    done = typeset(source + "<!-- no\n\nno -->\n\nHP < 3, it's")
    assert "[Note]: shuffle <div>kept</div> a b site (example.org/a) HP < 3, it’s" in done.text


def test_figures_come_from_the_game(typeset):
    done = typeset(
        "{{ show_components(notes={'ship': 'They sail.'}) }}\n\n{{ show_cards(decks.ship['Barge'], height=89) }}\n\n"
        "{{ show_board('bay', caption='Where to sail.') }}\n\n{{ show_pieces('coins') }}\n\n"
        "{{ show_rulings() }}\n\n{{ show_credits() }}"
    )
    for expected in (
        "5 Ship cards They sail.",
        "The bay",
        "12 Coin tokens",
        "You also need a die and a pencil.",
        "Slow.",
    ):
        assert expected in done.text
    assert "Ties. The elder wins, with 5 cards. By Ann Author. Not for sale." in done.text
    assert "Quick." not in done.text, "type too small to read is drawn, and stays out of the text"
    assert done.found == []


def test_only_the_cards_shown_are_laid_out(typeset):
    done = typeset("{{ show_cards(decks.ship[0]) }}", ships=f"name,text\nCutter,Quick.\nHulk,{words(900)}\n")
    assert (done.pages, done.found) == (1, [])


def test_an_image_is_placed_sharp(typeset, write):
    data = BytesIO()
    Image.new("RGB", (300, 300), "#00ff00").save(data, "PNG")
    write("game/art/my map.png", data.getvalue())
    done = typeset("![The coast](<art/my map.png>)")
    green = {colour: n for n, colour in pdfs.render(done.pdf).getcolors(1 << 24)}[0, 255, 0]
    assert green == pytest.approx(100 * 100, rel=0.05)
    assert "The coast" in done.text


def test_low_ink_keeps_the_words_and_drops_the_fills(typeset):
    source = f"# Title\n\n{table(3, 8)}\n\n> [!NOTE]\n> Mind the gap."
    full, low = typeset(source), typeset(source, low_ink=True)
    ink = [255 - ImageStat.Stat(pdfs.render(done.pdf, dpi=40).convert("L")).mean[0] for done in (full, low)]
    assert ink[1] < ink[0] / 5
    assert low.text == full.text


def test_narrow_paper_gets_one_column_and_tiny_paper_is_refused(typeset):
    done = typeset(words(200), "105x148")
    assert len(re.findall(r"w\d+x", done.text)) == 200
    assert any(50 < char[1] < 55 for char in done.ink())
    with pytest.raises(PnpError, match="at least 100 mm"):
        typeset("Hello.", "40x40")
