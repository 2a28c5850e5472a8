"""Cell formats. The expected texts are what LibreOffice 7.4 shows, less its padding."""

import re

import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from pnp.loading.lists.formats import format_number, format_text
from tests.loading.lists.books import edited, saved, xlsx


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (12.0, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (7, "000", "007"),
        (0.25, "0%", "25%"),
        (0.125, "0.0%", "12.5%"),
        (2.5, "0", "3"),
        (1.5, '"$"#,##0.00', "$1.50"),
        (-1234.5, '"$"#,##0.00', "-$1,234.50"),
        (1.5, "#,##0.00\\ [$€-407]", "1.50 €"),
        (-5, "#,##0_);[Red](#,##0)", "(5)"),
        (0, '_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)', "$-"),
        (3, "+0;-0;0", "+3"),
        (-3, "+0;-0;0", "-3"),
        (0, "0;;", ""),
        (3, '0" gold"', "3 gold"),
        (3, 'General" HP"', "3 HP"),
        (1, '[=1]0" day";0" days"', "1 day"),
        (12000, '0,"k"', "12k"),
        (1005, "00\\-000", "01-005"),
        (1.5, "# ?/?", "1 1/2"),
        (0.5, "# ?/?", "1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (5, "@", "5"),
        (45415, "d mmmm yyyy", "3 May 2024"),
        (45415, "[$-F800]dddd, mm/dd/yy", "Friday, 05/03/24"),
        (0.5625, "h:mm AM/PM", "1:30 PM"),
        (1.5, "[h]:mm", "36:00"),
        (90 / 86400, "mm:ss", "01:30"),
        (1.5, '# ?/?" in"', "1 1/2 in"),
        (0.25, '# ?/?" in"', "1/4 in"),
        (3, '# ?/?" in"', "3 in"),
        (0.999, '# ?/?" in"', "1 in"),
        (12.345, '"x "# ??/??', "x 12 10/29"),
        (1.5, '#" and "?/?', "1 and 1/2"),
        (1.5, "?/?", "3/2"),
        (1.5, '# ?/10" ft"', "1 5/10 ft"),
        (3, '0"/10"', "3/10"),
        (-0.004, '0"d6"', "0d6"),
        (0, "0;-0;;@", ""),
        (3, "0;@", "3"),
        (-3, "0;@", "-3"),
        (-3, '[<0]"minus "0;0', "minus 3"),
        (3, '[>5]"big "0;"neg "0;"rest "0', "rest 3"),
        (12345, "##0.0E+0", "12.3E+3"),
        (0.25, "0.0e-0", "2.5e-1"),
        (0.25, "#.##", ".25"),
        (3, "0,000", "0,003"),
        (0.999, "hh:mm:ss.00", "23:58:33.60"),
        (0.5625, "h:mm A/P", "1:30 p"),
        (45415, '[$-411]ggge"年"m"月"d"日"', "令和6年5月3日"),
        (45415, "[$-411]ge.m.d", "R6.5.3"),
        (45415, "[$-411]m/d(aaa)", "5/3(金)"),
    ],
)
def test_number_formats(number, code, text):
    assert format_number(number, code) == text


@pytest.mark.parametrize(
    ("code", "text"),
    [('@" spell"', "Fire spell"), ('"The "@', "The Fire"), ('0;-0;;@"!"', "Fire!"), ("0.00", "Fire"), (";;;", "")],
)
def test_text_formats(read, code, text):
    book = xlsx(Cards=[["name", "type"], ["A", "Fire"]])
    book.active["B2"].number_format = code
    assert read(saved(book), "cards.xlsx").deck["A"].texts["type"] == text


@pytest.mark.parametrize(
    ("number", "value", "text"),
    [
        (44, 3, "$3.00"),
        (44, -3, "$(3.00)"),
        (31, 45415, "2024年5月3日"),
        (57, 45415, "2024年5月"),
        (58, 45415, "5月3日"),
    ],
)
def test_formats_that_a_workbook_names_by_number(read, number, value, text):
    book = xlsx(Cards=[["name", "when"], ["A", value]])
    book.active["B2"].number_format = "0.00"
    data = edited(saved(book), "xl/styles.xml", lambda xml: xml.replace(b'numFmtId="2"', b'numFmtId="%d"' % number))
    assert read(data, "cards.xlsx").deck["A"].texts["when"] == text


def test_a_text_format_in_xls(read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    sheet.write(0, 0, "name")
    sheet.write(1, 0, "Fire", xlwt.easyxf(num_format_str='@" spell"'))
    assert read(saved(book), "cards.xls").counts == {"Fire spell": 1}


CODES = st.lists(st.sampled_from([*'0#?/.,;%@ 1"\\_*[]eEgdhmsya', "E+", "[<1]", "[h]", "General", "AM/PM", '"x"'])).map(
    "".join
)


@given(st.floats() | st.integers(-(10**22), 10**22) | st.floats(0, 50_000), CODES, st.booleans())
def test_any_code_shows_any_number(number, code, from_1904):
    assert len(format_number(number, code, from_1904)) < 2000
    assert format_text("Fire", code).count("Fire") < 4


@given(st.integers(0, 400), st.sampled_from([2, 4, 8]))
def test_a_fraction_has_the_value_of_its_number(top, bottom):
    shown = re.fullmatch(r"(\d+(?![/\d]))? ?(?:(\d)/(\d))? in", format_number(top / bottom, '# ?/?" in"'))
    assert int(shown[1] or 0) + int(shown[2] or 0) / int(shown[3] or 1) == top / bottom
