"""What cells and rows hold beside plain text: strike-outs, emphasis, missing values, groups and placeholders."""

import re

import pikepdf
import pypdfium2
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from pnp.diagnostics import Report
from pnp.draw.text.markup import parse
from pnp.loading.lists import read_deck
from pnp.loading.lists.emphasis import CellStyle, cell_of
from pnp.model.request import Request
from tests.loading.lists.books import edited, ods, ods_row, saved, xlsx


def styled_xlsx():
    runs = ["Deal ", TextBlock(InlineFont(strike=True), "3"), TextBlock(InlineFont(b=True), "2"), " damage."]
    book = xlsx(Cards=[["Name", "Text"], ["Harpoon", CellRichText(runs)], ["Kraken", "Cut."], ["Gull", "It flies."]])
    book.active["A3"].font = book.active["B3"].font = Font(strike=True)
    book.active["B4"].font = Font(italic=True)
    return saved(book)


def styled_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for row, column, text, style in [
        *((0, 0, "Name", ""), (0, 1, "Text", ""), (1, 0, "Harpoon", ""), (3, 0, "Gull", "")),
        *((2, 0, "Kraken", "struck_out"), (2, 1, "Cut.", "struck_out"), (3, 1, "It flies.", "italic")),
    ]:
        sheet.write(row, column, text, xlwt.easyxf(style and f"font: {style} on"))
    fonts = [xlwt.easyfont(font) for font in ("struck_out on", "bold on", "")]
    sheet.write_rich_text(1, 1, ["Deal ", *zip(("3", "2", " damage."), fonts, strict=True)])
    return saved(book)


def styled_ods():
    looks = {"s": 'style:text-line-through-type="single"', "b": 'fo:font-weight="bold"', "i": 'fo:font-style="italic"'}
    styles = "".join(
        f'<style:style style:name="{n}"><style:text-properties {p}/></style:style>' for n, p in looks.items()
    )
    cell = '<table:table-cell table:style-name="{}"><text:p>{}</text:p></table:table-cell>'.format
    span = '<text:span text:style-name="{}">{}</text:span>'.format
    rows = ods_row("Name", "Text") + ods_row("Harpoon", f"Deal {span('s', 3)}{span('b', 2)} damage.")
    return ods(
        rows + ods_row(cell("s", "Kraken"), cell("s", "Cut.")) + ods_row("Gull", cell("i", "It flies.")), "", styles
    )


@pytest.mark.parametrize("make", [styled_xlsx, styled_xls, styled_ods])
def test_struck_out_text_is_gone_and_emphasis_stays(read, make):
    reading = read(make(), "cards.xlsx")
    assert [(card.name, card.texts["text"], card["text"]) for card in reading.deck] == [
        ("Harpoon", "Deal <b>2</b> damage.", "Deal 2 damage."),
        ("Gull", "<i>It flies.</i>", "It flies."),
    ]
    assert reading.problems == [("struck-out", 3)]


def test_a_template_prints_the_emphasis_and_compares_without_it(pnp, write, tmp_path):
    text = "{{ card.text }} {{ card.text == 'Deal 2 damage.' }}"
    write("own.toml", f'[[element]]\ntype = "text"\nleft = 6\ntop = 6\nwidth = 50\nheight = 20\ntext = "{text}"\n')
    assert pnp("build", "--game", write("cards.xlsx", styled_xlsx()), "--template", "own.toml").status == 0
    pdf = next(tmp_path.glob("out/*/*/*.pdf"))
    with pypdfium2.PdfDocument(pdf) as document:
        assert "deal 2 damage. true" in document[0].get_textpage().get_text_bounded().lower()
    with pikepdf.open(pdf) as document:
        assert any(
            "Bold" in str(part.get("/FontName")) for part in document.objects if isinstance(part, pikepdf.Dictionary)
        )


def test_a_sheets_own_look_is_no_emphasis(read):
    book = xlsx(Cards=[["Name", "Qty", "Type", "Cost", "Art", "Text"], ["Gull", 2, "Bird", 3, "gull.png", "It flies."]])
    for cell in (*book.active[1], *book.active[2]):
        cell.font = Font(bold=True)
    (card,) = read(saved(book), "cards.xlsx").deck
    assert (card.name, card.count, *card.texts.values()) == ("Gull", 2, "Bird", "3", "gull.png", "It flies.")


def test_struck_cells_columns_and_names(read):
    book = xlsx(Cards=[["Name", "Qty", "Cost", "Old"], ["A", 1, 3, "x"], ["B", 1, 4, "y"], ["C", 0, 5, "z"]])
    for cell in ("D1", "C2", "A3", "A4"):
        book.active[cell].font = Font(strike=True)
    reading = read(saved(book), "cards.xlsx")
    assert [(card.name, card.fields) for card in reading.deck] == [("A", {"cost": None})]
    assert reading.problems == [("struck-out", 1), ("struck-out", 3)]


RUNS = st.lists(
    st.tuples(st.text("ab .\n", max_size=5), st.builds(CellStyle, st.booleans(), st.booleans(), st.booleans()))
)


@given(RUNS)
def test_every_live_letter_keeps_its_style(runs):
    live = [(c, style.bold, style.italic) for text, style in runs if not style.struck for c in text if not c.isspace()]
    cell = cell_of(runs)
    if live:
        parsed = parse(cell if isinstance(cell, str) else cell.styled or cell.text, ())
        assert [(c, span.bold, span.italic) for span in parsed.spans for c in span.text if not c.isspace()] == live
        assert not parsed.unpaired


def test_no_gap_is_left_where_a_word_was_struck():
    def live(*texts):
        return cell_of([(text, CellStyle(struck=bool(n % 2))) for n, text in enumerate(texts)]).text

    assert live("Deal ", "three", " two ", "now", ".") == "Deal two."
    assert live("One.\n", "Two.", "\nThree.") == "One.\nThree."


def test_no_value_is_an_empty_cell_but_no_quantity(read):
    reading = read("name,attack,qty\nShark,4,1\nFog,#N/A,1\nMist,#NV,1\n")
    assert ([card["attack"] for card in reading.deck], reading.problems) == ([4, None, None], [("no-value", 3)])
    assert read("name,qty\nFog,#N/A\n").problems == [("bad-cell", 2)]


def test_a_format_that_hides_zeros_hides_a_stat_but_not_a_quantity(read):
    book = xlsx(Cards=[["name", "qty", "cost"], ["A", 0, 1], ["B", 2, 0]])
    book.active["B2"].number_format = book.active["C3"].number_format = "0;-0;;@"
    zero = '<table:table-cell office:value-type="float" office:value="0"><text:p/></table:table-cell>'
    for data in (saved(book), ods(ods_row("name", "qty", "cost") + ods_row("A", zero, "1") + ods_row("B", "2", zero))):
        reading = read(data, "cards.xlsx")
        assert [(card.name, card.count, card.texts["cost"]) for card in reading.deck] == [("B", 2, "")]
        assert "C3" in reading.said("skipped-cells")


def test_a_picture_from_the_web_gets_a_note(read):
    data = saved(xlsx(Cards=[["name", "image"], ["Owl", '=IMAGE("https://example.invalid/owl.png")']]))
    as_google = edited(data, "xl/worksheets/sheet1.xml", lambda xml: re.sub(b'<c r="B2"', b'<c r="B2" t="str"', xml))
    for workbook in (data, as_google):
        reading = read(workbook, "cards.xlsx")
        assert (reading.deck["Owl"]["image"], reading.problems) == (None, [])
        assert "=IMAGE()" in reading.said("skipped-cells")


def test_text_in_an_unusual_place_is_not_lost(read):
    items = "".join(f"<text:list-item><text:p>{text}</text:p></text:list-item>" for text in ("Row.", "Rest."))
    listed = f"<table:table-cell><text:h>Turn</text:h><text:list>{items}</text:list></table:table-cell>"
    assert (
        read(ods(ods_row("name", "text") + ods_row("A", listed)), "cards.ods").deck["A"]["text"] == "Turn\nRow.\nRest."
    )
    data = saved(xlsx(Cards=[["name", "text"], ["A", 7], [None, None, '=IMAGE("x")']]))
    reading = read(
        edited(data, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b'"n"', b'"inlineStr"')), "cards.xlsx"
    )
    assert (reading.deck["A"]["text"], "C3" in reading.said("skipped-cells")) == (7, True)


@pytest.mark.parametrize("mark", ["^", '""""', "〃"])
def test_a_ditto_mark_gets_a_note(read, mark):
    reading = read(f"name,type\nA,Ship\nB,{mark}\n")
    assert (reading.problems, [found.place.line for found in reading.diagnostics if found.code == "ditto-mark"]) == (
        [],
        [3],
    )


PARTS = "Boiler,x,,,x\nDynamo,,x,x,\n"


@pytest.mark.parametrize(
    "header",
    [",Gives,,Needs,\nName,Heat,Power,Heat,Power\n", "My game\n\nName,Gives,,Needs,\n,Heat,Power,Heat,Power\n"],
)
def test_group_labels_are_part_of_a_header(read, header):
    reading = read(header + PARTS)
    assert [column.label for column in reading.deck.columns] == [
        "Gives Heat",
        "Gives Power",
        "Needs Heat",
        "Needs Power",
    ]
    assert ([key for key, tick in reading.deck["Boiler"].texts.items() if tick], reading.problems) == (
        ["gives_heat", "needs_power"],
        [],
    )


def test_a_merged_label_covers_its_columns_only(read):
    rows = [["Name", "Cost", None, None, "Text"], [None, "Wood", "Stone", "VP", None], ["Hut", 1, 2, 3, "Live in it."]]
    book = xlsx(Cards=rows)
    for cells in ("A1:A2", "B1:C1", "E1:E2"):
        book.active.merge_cells(cells)
    columns = read(saved(book), "cards.xlsx").deck.columns
    assert columns == (("wood", "Cost Wood"), ("stone", "Cost Stone"), ("vp", "VP"), ("text", "Text"))


@pytest.mark.parametrize("above", ["Harbour,,", ",Stats,", ",,draft", ",7,9"])
def test_what_is_no_group_changes_no_header(read, above):
    assert [c.label for c in read(f"{above}\nName,Attack,Guard\nA,1,2\nB,3,4\n").deck.columns] == ["Attack", "Guard"]


def test_groups_leave_the_keys_of_a_game_folder_alone(write):
    path = write("main.csv", ",Gives,,Needs,\nName,Heat,Power,Heat,Power\n" + PARTS)
    assert read_deck(path, "main", Request(""), Report()).columns[2] == ("heat_2", "Needs Heat")


def test_rows_with_only_a_category_are_placeholders(read):
    reading = read("name,type,rarity,qty,text\nJab,Action,C,2,Deal 1.\n,,C,,\n,Action,R,1,\n,Coin,,9,\n,,,,Pass.\n")
    assert ([card.place.line for card in reading.deck], reading.problems) == ([2, 5, 6], [("skipped-row", 3)])
    assert read("name,suit\nAce,Hearts\n,Hearts\n").deck.size == 2


def test_a_total_set_apart_is_no_remark(read):
    reading = read("Name,Cost,Quantity\nFerry,1,2\nStorm,2,3\n\n\n,,5\n")
    assert (reading.deck.size, reading.problems) == (5, [])


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("separator", "\t,;")
def test_uneven_rows_with_no_header_are_ordinary(read, header, separator):
    text = "Sail|1|Move one space.\nOars|1|Move one space.|Then rest.\nNet|2|Take a fish.\n".replace("|", separator)
    reading = read(text, header=header)
    assert [len(card.texts) for card in reading.deck] == [3] * 3
    assert reading.deck["Oars"]["column_d"] == "Then rest."
    assert reading.problems == [("doubtful-header", 1)] * header


def test_a_stray_separator_shows_even_with_no_header(read):
    assert read("Sail,Move,1\nOars,Row, rest,1\nNet,Fish,2\n", header=False).problems == [("extra-cells", 2)]


def test_rare_separators(read):
    assert read("name:cost:text\nFerry:2:Move a crate\n").deck["Ferry"].fields == {"cost": 2, "text": "Move a crate"}
    assert len(read("id:pts:cat\n1:90:a;b\n2:9:c\n").deck.columns) == 2
    assert list(read("text\nDare: sing: loudly\nTruth: tell: all\n").counts) == [
        "Dare: sing: loudly",
        "Truth: tell: all",
    ]
    assert read("name    cost\nFerry   2\n").problems == [("doubtful-header", 1)]


@pytest.mark.parametrize("quote", ["", 'C,"Go" now,1\n'])
def test_a_diagnostic_gives_the_spreadsheets_row_too(read, quote):
    reading = read(f'name,text,qty\nZ,z,lots\nA,"one\ntwo\nthree\n",1\n\nB,,many\n{quote}')
    first, second = (found for found in reading.diagnostics if found.code == "bad-count")
    assert (str(first.place).rpartition(".")[2], str(second.place).rpartition(".")[2]) == ("csv:2", "csv:8 (row 5)")
    assert ("row" in first.to_json(), second.to_json()["row"]) == (False, 5)
