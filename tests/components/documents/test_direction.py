"""A document in a right-to-left script is the mirror of one in English."""

from tests.pdfs import render

HEBREW = "שלוף שני קלפים מן החפיסה ואז הנח אחד מהם בתחתית. "


def left_of(result, char):
    return next(left for found, left, *_ in result.ink() if found == char)


def test_columns_lists_and_tables_start_at_the_right(typeset):
    table = "| ג | ז |\n|---|---|\n| ט | צ |\n"
    result = typeset(f"ע {HEBREW * 6}\n\n7. ך {HEBREW}\n\n{table}\n{HEBREW * 6}\n\n{HEBREW * 6} ץ")
    assert result.faults == []
    assert left_of(result, "ע") > 190 > 105 > left_of(result, "ץ")
    assert left_of(result, "7") > left_of(result, "ך")
    assert left_of(result, "ג") > left_of(result, "ז")
    assert left_of(result, "H") > 105  # Of the title.


def test_one_right_to_left_paragraph_leaves_an_english_document_as_it_is(typeset):
    result = typeset("Draw two cards from the deck, then Quit.\n\nספינה\n\n" + "Then rest a while. " * 80)
    assert left_of(result, "D") < 16 < 90 < left_of(result, "ס") < 105


def test_rules_and_colours_work_in_markdown_and_a_lone_tag_prints(typeset):
    result = typeset("A <u>rule</u>, <colour=#ff0000>a **RED** word</colour>, ~~none~~ and card<s>.")
    assert (result.faults, "A rule, a RED word, none and card<s>." in result.text) == ([], True)
    assert (255, 0, 0) in {colour for _, colour in render(result.pdf, dpi=150).getcolors(1 << 24)}
