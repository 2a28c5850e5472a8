import datetime
import random
import re

import pytest
import xlwt

from pnp.diagnostics import Report
from pnp.loading.lists import read_deck
from pnp.model.request import Request
from tests.loading.lists.books import edited, ods, ods_row, saved, xlsx

ROWS = [["Name", "Qty"], ["A", 2], ["B", 3.0]]


def test_cells_read_as_a_person_sees_them(read):
    values = ["Ace", 0.25, 7, 12.0, datetime.date(2024, 5, 3), True, "Cafe\u0301_x000D_\nau lait"]
    book = xlsx(Sheet1=[["name", "odds", "agent", "power", "day", "rare", "text"], values])
    book.active["B2"].number_format, book.active["C2"].number_format = "0%", "000"
    deck = read(saved(book), "heroes.xlsx").deck
    assert deck.id == "heroes"
    assert list(deck["Ace"].texts.values()) == ["25%", "007", "12", "2024-05-03", "TRUE", "Caf\u00e9\nau lait"]
    assert (deck["Ace"]["agent"], deck["Ace"]["power"]) == (7, 12)


def test_decimal_commas_typed_as_text(read):
    def costs(*cells):
        book = xlsx(Cards=[["name", "cost"], *([f"Card {n}", cell] for n, cell in enumerate(cells))])
        return [card["cost"] for card in read(saved(book), "cards.xlsx").deck]

    assert costs("0,25", "1,5", "1.200") == [0.25, 1.5, 1200]
    assert costs("1,2", 1.5, "1,200") == ["1,2", 1.5, 1200]


def test_each_sheet_of_cards_is_a_deck(read):
    book = xlsx(Notes=[["Ideas"], ["More"]], Heroes=ROWS, Rules=ROWS, Old=ROWS, Empty=[], Later=ROWS[:1])
    book["Old"].sheet_state = "hidden"
    reading = read(saved(book), "game.xlsx")
    assert {deck.id: deck.size for deck in reading.decks} == {"heroes": 5, "rules": 5}
    assert all(f'"{name}"' in reading.said("skipped-sheet") for name in ("Notes", "Old", "Later"))
    assert read(saved(book), "game.xlsx", sheet="old").deck.id == "old"
    assert 'did you mean "Heroes"' in read(saved(book), "game.xlsx", sheet="Heros").said("unknown-sheet")


def test_a_game_folder_takes_the_sheet_named_as_its_deck(write):
    path, report = write("game.xlsx", saved(xlsx(Heroes=ROWS, Big_Bads=ROWS[:2]))), Report()
    assert read_deck(path, "big-bads", Request(""), report).size == 2
    assert read_deck(path, "items", Request(""), report) is None
    assert [found.code for found in report if found.severity == "error"] == ["unknown-sheet"]


def test_a_sheet_laid_out_for_people(read):
    rows = [
        ["Harbour"],
        [],
        ["Name", "Type", "Qty"],
        ["Ships"],
        ["A", "Ship", 2],
        ["B", None, 3],
        ["Total", None, "=SUM(D5:D6)"],
    ]
    book = xlsx(Cards=[[None, *row] for row in rows])
    sheet = book.active
    for cells in ("B1:D1", "B4:D4", "C5:C6"):
        sheet.merge_cells(cells)
    sheet.row_dimensions[6].hidden = True
    sheet["CU1000000"] = "stray"
    reading = read(saved(book), "cards.xlsx")
    assert [(c.name, c.count, c["type"], c.place.line) for c in reading.deck] == [
        ("A", 2, "Ship", 5),
        ("B", 3, "Ship", 6),
    ]
    assert reading.problems == []
    assert "line 6" in reading.said("hidden-rows")
    assert "CU1000000" in reading.said("skipped-cells")


def test_formulas_are_read_by_their_saved_values(read):
    data = saved(xlsx(Cards=[["name", "qty"], ["A", "=1+1"], ["B", "#REF!"]]))
    reading = read(data, "cards.xlsx")
    assert reading.problems == [("bad-cell", 2), ("bad-cell", 3)]
    assert "no saved value" in reading.said("bad-cell")

    def saving(value):
        return edited(data, "xl/worksheets/sheet1.xml", lambda xml: re.sub(b"<v ?/>|<v></v>", value, xml))

    assert read(saving(b"<v>2</v>"), "cards.xlsx").counts["A"] == 2
    # This is how a program that cannot calculate saves a formula.
    assert read(saving(b"<v>0</v>"), "cards.xlsx").problems == reading.problems


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for row, cells in enumerate([["Name", "Qty", "Odds", "Type"], ["Fährmann", 2], ["B", 3]]):
        for column, value in enumerate(cells):
            sheet.write(row, column, value)
    sheet.write(1, 2, 0.25, xlwt.easyxf(num_format_str="0%"))
    sheet.row(2).set_cell_error(2, "#REF!")
    sheet.write_merge(1, 2, 3, 3, "Ship")
    return saved(book)


def test_xls(read):
    reading = read(xls(), "cards.xls")
    assert [(c.name, c.count, *c.texts.values()) for c in reading.deck] == [
        ("Fährmann", 2, "25%", "Ship"),
        ("B", 3, "", "Ship"),
    ]
    assert reading.problems == [("bad-cell", 3)]


def test_ods(read):
    blank = '<table:table-cell table:number-columns-repeated="16000"/>'
    cost = '<table:table-cell office:value-type="float" office:value="1.5"><text:p>1,50</text:p></table:table-cell>'
    text = (
        "<table:table-cell><office:annotation><text:p>Too strong?</text:p></office:annotation>"
        '<text:p>One<text:s text:c="2"/><text:span>two</text:span></text:p><text:p>three</text:p></table:table-cell>'
    )
    rows = ods_row("Name", "Anzahl", "Kosten", "Text", blank) + ods_row(blank, repeat=3) + ods_row("A", "2", cost, text)
    reading = read(ods(rows + ods_row("B", "Err:502") + ods_row(blank, repeat=1_048_000)), "spiel.ods")
    card = reading.deck["A"]
    assert (reading.deck.id, card.count, card.place.line) == ("spiel", 2, 5)
    assert (card.texts["kosten"], card["kosten"], card["text"]) == ("1,50", 1.5, "One  two\nthree")
    assert reading.problems == [("bad-cell", 6)]


def test_content_decides_the_format(read):
    assert read(saved(xlsx(Cards=ROWS)), "cards.csv").counts == {"A": 2, "B": 3}
    assert read("name\tqty\nA\t2\n", "cards.xls").counts == {"A": 2}
    assert read("not a workbook", "cards.xlsx").problems == [("damaged-list", None)]


@pytest.mark.parametrize("make", [lambda: saved(xlsx(Cards=ROWS)), xls, lambda: ods(ods_row("name") + ods_row("A"))])
def test_damage_never_gives_a_traceback(read, make):
    data, chance = make(), random.Random(7)
    assert read(data[: len(data) // 3], "cards.xlsx").problems == [("damaged-list", None)]
    for _ in range(25):
        damaged = bytearray(data)
        damaged[chance.randrange(8, len(data))] ^= 0xFF
        reading = read(bytes(damaged), "cards.xlsx")
        assert reading.decks or reading.problems


def test_small_files_that_unfold_hugely_are_refused(read):
    data = bytearray(saved(xlsx(Cards=ROWS)))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (600 * 2**20).to_bytes(4, "little")
    assert "500 MB" in read(bytes(data), "cards.xlsx").said("limit")
    long = edited(
        saved(xlsx(Cards=ROWS)), "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b">A<", b">" + b"A" * 2**22 + b"<")
    )
    assert "20,000 characters" in read(long, "cards.xlsx").said("limit")
    assert "100,000 cards" in read(ods(ods_row("name") + ods_row("A", repeat=10**9)), "cards.ods").said("limit")
    assert "20,000 characters" in read(ods(ods_row('A<text:s text:c="9999999999"/>')), "cards.ods").said("limit")
    entity = ods(ods_row("name") + ods_row("&a;"), '<!DOCTYPE x [<!ENTITY a "A">]>')
    assert read(entity, "cards.ods").problems == [("damaged-list", None)]


def test_sheets_of_workings_are_decks_with_a_warning(read):
    book = xlsx(
        Cards=ROWS,
        Rates=[["Good", "Rate"], ["Wood", 1.3]],
        Ideas=[["Thought", "Status"], ["Pirates", "open"]],
        Goods=[["Good", "Qty"], ["Wood", 4]],
        Events=[["Event", "Text"], ["Fog", "Nobody moves."]],
    )
    reading = read(saved(book), "game.xlsx")
    assert [deck.id for deck in reading.decks] == ["cards", "rates", "ideas", "goods", "events"]
    doubted = [found.place.detail for found in reading.diagnostics if found.severity == "warning"]
    assert doubted == ['sheet "Rates"', 'sheet "Ideas"']
