import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnp.loading.lists import parse_value

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("name", "size", "problems"),
    [
        ("excel-semicolons.csv", 5, []),
        ("bom-quantity-first.csv", 6, []),
        ("title-and-total.csv", 8, []),
        ("unicode-text.txt", 4, []),
        ("quantities.csv", 13, []),
        ("id-only.csv", 2, []),
        ("stays-text.csv", 4, []),
        ("too-long.csv", 2, []),
        ("own-backs.csv", 11, []),
        ("symbols.csv", 2, []),
        ("bad-quantities.csv", 4, [("bad-count", 3), ("bad-count", 4), ("bad-count", 5)]),
        ("stray-comma.csv", 3, [("extra-cells", 3), ("bad-count", 3)]),
    ],
)
def test_samples(read, name, size, problems):
    reading = read(SAMPLES / name)
    assert (reading.deck.id, reading.deck.size, reading.problems) == (Path(name).stem, size, problems)


def test_a_cell_keeps_its_text_and_its_value(read):
    ferryman, bear = read(SAMPLES / "excel-semicolons.csv").deck
    assert (ferryman.name, ferryman.texts["kosten"], ferryman["kosten"]) == ("Fährmann", "1,5", 1.5)
    assert ferryman.place.line == 3
    assert bear["text"] == "Kostet 2 € weniger; einmal pro Zug."
    cards = read(SAMPLES / "stays-text.csv").deck.cards
    assert [(c.texts["power"], c["power"]) for c in cards] == [("+10", 10), ("007", 7), ("1/2", "1/2"), ("=1+1",) * 2]
    assert read(SAMPLES / "symbols.csv").deck["Decomposed"]["text"].startswith("Caf\u00e9 ")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("", None),
        ("−3", -3),
        (".5", 0.5),
        ("1,200", 1200),
        ("2.0", 2.0),
        ("１．５", 1.5),
        ("1.5E+01", 15.0),
        *((t, t) for t in ("1,2", "nan", "1e5", "1_0", "-", "9" * 5000)),
    ],
)
def test_values(text, value):
    assert repr(parse_value(text)) == repr(value)


def test_the_summary_says_what_was_assumed(read):
    said = read(SAMPLES / "excel-semicolons.csv").said("list-read")
    for fact in ("5 cards from 2 rows", "Windows-1252", "semicolons", "line 2", '"Name"', '"Anzahl"'):
        assert fact in said
    assert "no quantity column" in read(SAMPLES / "id-only.csv").said("list-read")
    assert '"Total"' in read(SAMPLES / "title-and-total.csv").said("skipped-row")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            (name, "Fährmann’s café €")
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        ("cp1252", "Señor"),
        ("cp1252", "Crème brûlée à la Señora Smørrebrød"),
        ("cp1252", "¿Qué? ¡Sí! £5, 2×3, ½"),
        ("cp1252", "Maß"),
        ("cp1252", "Ação e coração"),
        ("cp1250", "Zażółć gęślą jaźń"),
        ("cp1250", "Miecz zadaje 2 obrażenia. Weź kartę"),
        ("cp1250", "Příliš žluťoučký kůň"),
        ("cp1250", "Árvíztűrő tükörfúrógép"),
        ("cp1251", "Сова. Возьмите карту"),
        ("koi8-r", "Сова. Возьмите карту"),
        ("cp1253", "Πάρε μία κάρτα από τη στοίβα"),
        ("cp1254", "Kılıç ve değnek, savaşçı"),
        ("cp1257", "Žaidėjas ima kortą iš kaladės"),
        ("mac_roman", "Fährmann über die Brücke"),
        ("cp850", "Fährmann über die Brücke, schön"),
        ("cp932", "カードを１枚プレイする。次の手番を行う"),
        ("gbk", "抽一张牌，然后弃掉一张手牌。对目标造成两点伤害"),
        ("cp949", "카드를 한 장 뽑습니다. 그리고 한 장을 버립니다"),
    ],
)
def test_encodings(read, encoding, text):
    reading = read(f'qty,name\r\n2,"{text}"\r\n'.encode(encoding))
    assert (reading.counts, reading.problems) == ({text: 2}, [])
    assert bool(reading.said("guessed-encoding")) == (not encoding.startswith("utf"))


def test_an_encoding_can_be_named(read):
    assert read("name\nMeč\n".encode("cp1250"), encoding="windows-1250").counts == {"Meč": 1}
    assert read("name\nA\nMeč\n".encode("cp1250"), encoding="utf-8").problems == [("bad-encoding", 3)]
    for name in ("klingon", "hex", "idna"):
        assert [code for code, _ in read("name\nÉ\n", encoding=name).problems] == ["bad-encoding"]


@pytest.mark.parametrize(
    "text",
    [
        "name,qty\rA,2\rB,3\r",
        "name,qty\r\r\nA,2\r\r\nB,3\x1a",
        " NAME , Qty \n A , 2\n B , 3\n",
        'name, text, qty\nA, "one, two", 2\nB, three, 3\n',
        "name|text|qty\nA|a, b, c; d|2\nB|e, f, g; h|3\n",
        "| Name | Qty |\n|---|---|\n| A | 2 |\n| B | 3 |\n",
        "```csv\nname,qty\nA,2\nB,3\n```\n",
        "My game, second draft\nname;qty\nA;2\nB;3\n",
        "Title,Harbour\nVersion,3\n\nName,Qty\nA,2\nB,3\n",
        "Cards\nname,qty\nA,2\nB,3\n",
        ",,\n,Name,Qty\n,A,2\n,,\n,B,3\n",
        ",,Cost,\nName,Qty,Wood,Stone\nA,2,1,1\nB,3,1,1\n",
        "# Draft, do not print, yet\nname,qty\nA,2\n# C, D, E are cut\n// later\n#cut\nB,3\n",
        "name,qty\n--- Weapons ---,\nA,2\nname,qty\nB,3\n",
        "name,qty\nA,2\nSubtotal,2\nB,3\nSubtotal,3\nGrand total:,5\n",
        "name,qty,text\nA,2,a\nB,3,b\n,5,\n",
        "name,text,qty\nA,a,2\nB,b,3\n,Summe,5\n",
        "name,qty,done\nA,2,TRUE\nB,3,TRUE\n,,FALSE\n,0,FALSE\n",
        "name,qty,text\nA,2,a\nB,3,b\n\nNote: B is too strong,,\n",
        "name,qty,,\nA,2,,remember the milk\nB,3,,\n,,,and eggs\n",
        "id,name,qty\n1,A,2\n2,B,3\n3,,\n4,,\n",
        ",name,qty\n0,A,2\n1,B,3\n",
        "name,qty\nA,2,\nB,3,\n",
        "Nombre,Cantidad\nA,2\nB,3\n",
        "Nom;Nombre\nA;2\nB;3\n",
        "Nazwa\tIlość\nA\t2\nB\t3\n",
        "@count,@title\n2,A\n3,B\n",
        "cardName,Qty (per deck)\nA,2\nB,3\n",
        "ID,Amount,Spell\nS1,2,A\nS2,3,B\n",
        "Name,Amount,Copies\nA,7,2\nB,9,3\n",
    ],
)
def test_shapes_of_one_list(read, text):
    reading = read(text)
    assert (reading.counts, reading.problems) == ({"A": 2, "B": 3}, [])


@pytest.mark.parametrize("header", ["#", "No.", "Number", "id", "Cost"])
def test_a_quantity_is_never_guessed(read, header):
    text = f"{header},name\n2,A\n3,B\n"
    assert read(text).deck.size == 2
    assert read(text, count_column=header).deck.size == 5


def test_columns_can_be_chosen(read):
    text = "name,count,alias,print\nA,9,X,2\n"
    (card,) = read(text, name_column="ALIAS", count_column="D").deck
    assert (card.name, card.count, card.fields) == ("X", 2, {"name_2": "A", "count_2": 9})
    assert read(text, count_column="").deck.size == 1
    assert 'did you mean "print"' in read(text, count_column="prnt").said("unknown-column")
    assert read("name,amount\nBank error,200\nFine,50\n").deck.size == 2


def test_lists_with_no_header(read):
    assert read("Sword,2\nShield,3\n", header=False, count_column="2").counts == {"Sword": 2, "Shield": 3}
    assert list(read("Well, well.\nNo.\nYes, and?\n", header=False).counts) == ["Well, well.", "No.", "Yes, and?"]


@pytest.mark.parametrize("header", ["text", "Dares"])
def test_one_column_of_sentences_is_not_split(read, header):
    reading = read(f"{header}\nSing, loudly\nHop, skip\nWave, smile\n")
    assert list(reading.counts) == ["Sing, loudly", "Hop, skip", "Wave, smile"]


def test_cards_that_look_like_other_things_are_kept(read):
    text = "name,qty,text\nTotal,1,Sum your dice.\n#1 Fan,2,Cheer.\nTitle,1,Name\nSum,2,\nPass,1,\n"
    assert read(text).counts == {"Total": 1, "#1 Fan": 2, "Title": 1, "Sum": 2, "Pass": 1}
    assert list(read("Wort,Art\nHund,Name\nTitle,Text\n").counts) == ["Hund", "Title"]
    assert list(read("Move,Kind,Tag\nJab,a,b\n\nBash,Attack,Power\n").counts) == ["Jab", "Bash"]


def test_a_row_that_may_be_a_heading_is_pointed_out(read):
    assert "line 2" in read("name,qty,text\nWEAPONS,,\nSword,2,Cut.\n").said("doubtful-row")


def test_keys(read):
    deck = read("name,@image,Attack Power,Text,text,Card Back,♥,#\nA,a.png,1,x,y,b,2,3\n").deck
    keys = ["image", "attack_power", "text", "text_2", "back", "column_g", "number"]
    assert [column.key for column in deck.columns] == keys
    assert deck.columns[1].label == "Attack Power"


def test_lines_are_the_editors(read):
    reading = read('\nname,text,qty\nA,"one\r\ntwo\nthree",1\n\nB,,many\n')
    assert [(card.place.line, card["text"]) for card in reading.deck] == [(3, "one\ntwo\nthree"), (7, None)]
    assert reading.problems == [("bad-count", 7)]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"Run!" she said', '"Run!" she said'),
        ('"Say "go" now"', 'Say "go" now'),
        ('6" ruler', '6" ruler'),
        ('"a \\"b\\", c" ', 'a "b", c'),
    ],
)
def test_quotes_typed_by_hand(read, cell, text):
    reading = read(f"name,text,qty\nA,{cell},2\n")
    assert (reading.deck["A"]["text"], reading.counts, reading.problems) == (text, {"A": 2}, [])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("A;1,5\nB;1.200\n", [1.5, 1200]),
        ("A;1.5\nB;2\n", [1.5, 2]),
        ('A,"1,2"\nB,3\n', ["1,2", 3]),
        ('A,"0,5"\nB,3\n', [0.5, 3]),
    ],
)
def test_decimal_marks(read, text, value):
    assert [card["cost"] for card in read(f"name{text[1]}cost\n{text}").deck] == value


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('name,text\nA,fine\nB,"open\nC,more\n', ("unclosed-quote", 3)),
        ('name,text\nA,"open\nB,"closed, properly"\n', ("unclosed-quote", 2)),
        ('name,text\nA,"open\nB,two\nC,a 6"\n', ("unclosed-quote", 2)),
        ("name,text\nA,Swords, shields\n", ("extra-cells", 2)),
        ("name;text\nA;b;c\n", ("extra-cells", 2)),
        ("name,text,flavour\nA,Swords, shields,\nB,b,\n", ("uneven-rows", 2)),
        ("name,qty\nA,#REF!\n", ("bad-cell", 2)),
        ("name;qty\nA;2.000\n", ("bad-count", 2)),
        ("name,qty,copies\nA,1,2\n", ("ambiguous-column", 1)),
        ("name,qty\nA,2\nB,3\nTotal,4\n", ("skipped-row", 4)),
        ("name,text,text\nA,b,c\n", ("duplicate-header", 1)),
        ("name,,text\nA,b,c\n", ("blank-header", 1)),
        ("name,qty,text\nA,1,a\n# B,1,b\n", ("doubtful-row", 3)),
        ("Sword,2\nShield,3\n", ("doubtful-header", 1)),
        ("name,A,B\nqty,1,2\ntext,a,b\n", ("doubtful-header", 1)),
        ("name\nA\nCafÃ©\n", ("garbled-text", 3)),
        ("name\nCafés\n".encode() + "Bär\n".encode("cp1252"), ("bad-encoding", 3)),
        ("", ("no-cards", 1)),
        ("name,qty\n,\n", ("no-cards", 1)),
        ("name,qty\nA,0\n", ("no-cards", 1)),
        ("<!DOCTYPE html>\n<p>Sign in</p>", ("damaged-list", 1)),
        (b"%PDF-1.4\n", ("damaged-list", None)),
        ("name,qty\nA,10001\n", ("limit", 2)),
        ("name,qty\n" + "A,10000\n" * 11, ("limit", 1)),
        ("name,text\nA," + "x" * 20_001, ("limit", 2)),
        ("name,text\nA," + "x" * 200_000, ("limit", 2)),
        ("name\n" + "A\n" * 100_200, ("limit", 100_101)),
        ("name,text\nA" + "," * 1_000_000, ("limit", None)),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_what_is_broken_or_doubtful_is_reported_with_its_line(read, text, problem):
    reading = read(text)
    assert reading.problems == [problem]
    assert all(found.hint for found in reading.diagnostics if found.severity != "note")


def test_a_huge_file_is_refused_unread(read, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    assert "50 MB" in read(tmp_path / "huge.csv").said("limit")


def test_a_csv_needs_no_heavy_library():
    script = (
        "import sys, pnp; pnp.load(sys.argv[1]);print({'openpyxl', 'xlrd', 'charset_normalizer'} & set(sys.modules))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, SAMPLES / "excel-semicolons.csv"], capture_output=True, text=True
    )
    assert run.stdout.strip() == "set()"


CELLS = st.text("ab é€Ж,;|\t\"'\n1.", max_size=12).map(str.strip)


@given(
    rows=st.lists(st.tuples(CELLS, st.integers(1, 99), CELLS), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.booleans(),
)
def test_whatever_is_saved_is_read_back(read, rows, separator, ending, encoding, quoting, title):
    rows = [(f"Card {name}".strip(), count, text) for name, count, text in rows]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows([["A game; of sorts, too"], []] * title + [("Name", "Qty", "Text"), *rows])
    reading = read(saved.getvalue().encode(encoding))
    assert [(card.name, card.count, card.texts["text"]) for card in reading.deck] == rows


@given(st.binary(max_size=60) | st.text('name,qty;\t"\n\n\r#-1x0 é\\', max_size=60), st.booleans())
def test_any_file_gives_cards_or_an_error(read, content, header):
    reading = read(content, header=header)
    assert reading.decks or any(found.severity == "error" for found in reading.diagnostics)


@pytest.mark.parametrize(
    "text",
    [
        "Sword,Attack,2\nShield,Guard,3\n",
        "Sword,2 gold\nShield,3 gold\n",
        "Sword,metal\nShield,wood\nHelm,metal\n",
        "Sword,It cuts both ways.\nShield,It stops a blow.\n",
        "# my cards\nSword,2\nShield,3\n",
    ],
)
def test_a_first_row_like_the_rest_is_a_card(read, text):
    reading = read(text)
    assert list(reading.counts)[:2] == ["Sword", "Shield"]
    assert [code for code, _ in reading.problems] == ["doubtful-header"]


@pytest.mark.parametrize("header", ["Role,5,6", "Role,5 players,6 players", "Role,Few,9", "name,4,9"])
def test_numbers_may_be_headers(read, header):
    assert list(read(f"{header}\nSpy,2,2\nLoyal,3,4\n").counts) == ["Spy", "Loyal"]


def test_a_header_that_may_be_a_card_is_quoted(read):
    reading = read("Dog\nCat\nHorse\n")
    assert (list(reading.counts), reading.problems) == (["Cat", "Horse"], [])
    assert '"Dog"' in reading.said("doubtful-header")


def test_codes_dashes_icons_and_sparse_columns_give_no_titles(read):
    text = "key,needs,icon,aside,Spell\nS1,-,flame,,Fire\nS2,-,drop,,Rain\nS3,1+2,cloud,rare,Fog\n"
    assert list(read(text).counts) == ["Fire", "Rain", "Fog"]


@pytest.mark.parametrize("cell", ["a\\nB", "a%nB", "a &amp; b", "[b]a[/b]", "{T}: go", "<p>a</p>"])
def test_other_tools_codes_stay_as_typed_with_a_note(read, cell):
    reading = read(f"name,text\nA,R&D is 50%new\nB,{cell}\n")
    assert reading.deck["B"]["text"] == cell
    assert [found.place.line for found in reading.diagnostics if found.code == "foreign-markup"] == [3]
