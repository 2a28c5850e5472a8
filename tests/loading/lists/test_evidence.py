"""The quantity, the title and the sheets, as header and cells together decide them."""

import pytest

from pnp.diagnostics import Report
from pnp.loading.lists import read_deck
from pnp.model.request import Request
from tests.loading.lists.books import saved, xlsx

NAMES = ["Ferry", "Storm", "Harbour", "Crane", "Gull", "Reef", "Net", "Buoy", "Fog", "Tide"]
SHIPS = [["Name", "Qty", "Type", "Text"], ["Ferry", 2, "Ship", "Move a crate."], ["Storm", 1, "Event", "All go home."]]


def column(header, cells):
    return f'name,"{header}"\n' + "".join(f"{name},{cell}\n" for name, cell in zip(NAMES, cells, strict=False))


def chosen(deck, what):
    return next(choice for choice in deck.reading.choices if choice.what == what)


@pytest.mark.parametrize(
    "header",
    [
        *("Ilość w talii", "Anzahl im Deck", "Nombre dans le paquet", "Cantidad en el mazo", "Quantidade no baralho"),
        *("Copie nel mazzo", "Aantal in spel", "Количество в колоде", "Počet v balíčku", "Kart sayısı", "Kartenmenge"),
        *("デッキ枚数", "卡牌数量", "카드 수량", "No. of copies to print", "Total copies", "# of cards in the deck"),
        *("copiesInGame", "Initial_quantity", "Num", "Frequency", "Liczba w talii"),
    ],
)
def test_a_phrase_for_the_quantity_is_read(read, header):
    reading = read(column(header, [4, 2, 3]))
    assert (reading.deck.size, reading.problems) == (9, [])


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        *((header, [4, 2, 3, 2]) for header in ("Cards drawn", "Player count", "Anzahl Würfel", "Max copies")),
        *((header, [4, 2, 3, 2]) for header in ("Card number", "Deck #", "Discount", "Number of cards in hand")),
        *((header, range(1, 9)) for header in ("Num", "#", "No.", "Number")),
        ("Num", [1, 2, 3, 4, 5] * 2),
        ("Num", [101, 204, 150]),
        ("Number", [1, 1, 2, 2, 3, 3]),
        ("+Cards", [1, 2, 1]),
        ("Cards", ["+1", "+2", "+1"]),
        ("Amount", [200, 50, 100]),
    ],
)
def test_a_stat_or_a_serial_number_is_no_quantity(read, header, cells):
    reading = read(column(header, cells))
    assert (reading.deck.size, reading.problems) == (len(cells), [])


def test_cards_drawn_are_known_by_their_zeros_their_neighbours_and_the_text(read):
    text = "nom;texte;nbCartes;nbActions\nPhare;Piochez 2 cartes;2;0\nQuai;Rejouez;0;1\nFilet;Un poisson;0;0\n"
    reading = read(text + "Vigie;Piochez 1 carte;1;1\n")
    assert (reading.deck.size, reading.problems) == (4, [])
    assert "nbCartes" in chosen(reading.deck, "count").why
    assert read("name,Cards,Actions\nSmithy,3,0\nVillage,1,2\nMine,0,0\nChapel,0,0\n").deck.size == 4
    assert read("name,nbCartes\nA,2\nB,0\nC,3\n").deck.size == 5
    assert read("name,qty,num_cards\nA,2,0\nB,1,0\nC,3,1\n").counts == {"A": 2, "B": 1, "C": 3}


def test_zeros_under_a_plain_header_leave_cards_out(read):
    reading = read(column("Qty", [0, 0, 0, 2]))
    assert (reading.deck.size, reading.problems) == (2, [])


@pytest.mark.parametrize(
    ("header", "cells", "size"),
    [("#", [4, 2, 4, 1, 2], 13), ("Number", [4, 2, 4, 1, 2], 5), ("Qty 2p", [4, 2], 2), ("Cards", [2, 0, 0, 3], 4)],
)
def test_thin_evidence_gets_a_warning_that_either_option_settles(read, header, cells, size):
    text = column(header, cells)
    reading = read(text)
    assert (reading.deck.size, reading.problems) == (size, [("doubtful-count", 1)])
    assert not chosen(reading.deck, "count").sure
    assert f'--count-column "{header}"' in reading.said("doubtful-count")
    assert '--count-column ""' in reading.said("doubtful-count")
    for option, settled in ((header, sum(cells)), ("", len(cells))):
        reading = read(text, count_column=option)
        assert (reading.deck.size, reading.problems) == (settled, [])


def test_a_runner_up_that_prints_the_same_cards_raises_no_doubt(read):
    assert read("name,amount,frequency\nA,2,2\nB,3,3\n").problems == []
    assert read("name,amount,frequency\nA,2,1\nB,3,4\n").problems == [("doubtful-count", 1)]


def test_counts_in_a_list_with_no_header(read):
    text = "6,Bread,Heal 1\n4,Plank,Mend a boat\n2,Compass,Move twice\n"
    assert read(text).counts == {"Bread": 6, "Plank": 4, "Compass": 2}
    assert read(text, header=False).problems == []
    assert read("1,Bread\n2,Plank\n3,Compass\n", header=False).deck.size == 3
    assert read("Bread,6,Heal 1\nPlank,4,Mend it\n", header=False).deck.size == 2
    pairs = read("Bread,6\nPlank,4\n", header=False)
    assert (pairs.deck.size, pairs.problems) == (10, [("doubtful-count", None)])
    assert "--count-column B" in pairs.said("doubtful-count")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("id,type,cost,text\nLantern,Tool,2,See in the dark.\nRope,Tool,1,Climb a wall.\n", "id"),
        ("cost,thing\n2G,Bear\n1U,Gull\n3R,Imp\n", "thing"),
        ("pack,thing\nCORE-01,Bear\nCORE-02,Gull\nEXP1-07,Imp\n", "thing"),
        ("tint,thing\n#ff0000,Bear\n#00aa88,Gull\n#abcdef,Imp\n", "thing"),
        ("sort,thing\nBeast,Bear\nBeast,Gull\nBeast,Imp\nFish,Cod\n", "thing"),
        ("key,label\nfire_bolt,Fire bolt\nice_wall,Ice wall\n", "label"),
        (
            "question,answer\nWhich is the longest river on Earth?,Nile\nWhich is the largest of the oceans?,Pacific\n",
            "question",
        ),
        ("dare,German\nSing a song now.,Singen\nHop on one leg.,Hüpfen\n", "dare"),
        ("English,word\ndog,Hund\ncat,Katze\n", "English"),
        ("artist name,monster name\nAnn,Bear\nBo,Gull\n", "monster name"),
        *(
            (f"种类,{name}\n甲,熊\n乙,鸟\n", name)
            for name in ("名字", "卡牌名称", "カード名称", "카드명", "モンスター名")
        ),
    ],
)
def test_the_title_is_a_column_of_distinct_words(read, text, title):
    reading = read(text)
    assert (chosen(reading.deck, "name").chosen, reading.problems) == (title, [])


def test_a_close_and_surprising_title_gets_a_warning(read):
    text = "hero,ally\nAnn,Bear\nAnn,Gull\nBo,Imp\nCy,Cod\n"
    reading = read(text)
    assert reading.problems == [("guessed-name", 1)]
    assert '--name-column "hero"' in reading.said("guessed-name")
    assert read(text, name_column="hero").problems == []


def test_a_game_folder_keeps_the_columns_that_its_templates_may_name(write):
    def deck(text):
        report = Report()
        found = read_deck(write("main.csv", text), "main", Request(""), report)
        assert {diagnostic.severity for diagnostic in report} <= {"note"}
        return found

    assert deck(column("Num", [4, 2, 3]))["Ferry"]["num"] == 4
    assert deck(column("num_cards", [4, 0, 0])).size == 4
    assert deck(column("Ilość w talii", [4, 2, 3])).size == 9
    assert deck("id,text\nLantern,See in the dark.\nRope,Climb a wall.\n").cards[0]["id"] == "Lantern"


WORKINGS = {
    "Economy": [["Goods", "Count", "Share"], ["Salt", 17, 0.57], ["Tar", 13, 0.43]],
    "Removed Cards": [["Name", "Qty", "Text"], ["Kraken", 1, "Too strong."]],
    "Ships (unused)": SHIPS,
    "Playtests": [["Game", "Turns", "Win rate"], [1, 12, 0.5], [2, 0, "#DIV/0!"]],
    "Tuesday": [["Date", "Players", "Winner", "Notes"], ["2024-05-03", 4, "Ann", "It ran too long."]],
    "Mix": [["Type", "How many"], ["Ship", "=COUNTIF(Ships!C:C,A2)"], ["Event", "=COUNTIF(Ships!C:C,A3)"]],
    "Lookups": [["Type", "Colour"], ["Ship", "#0000ff"], ["Event", "#ff0000"]],
    "Factors": [["Type", "Weight"], ["Ship", 1.5], ["Event", 2]],
    "Sheet2": [["Salt", 0], ["Tar", 0]],
}


@pytest.mark.parametrize("name", WORKINGS)
def test_a_sheet_that_is_no_deck_is_skipped_with_its_faults_and_named(read, name):
    data = saved(xlsx(Ships=SHIPS, **{name: WORKINGS[name]}))
    reading = read(data, "game.xlsx")
    assert (reading.deck.id, reading.deck.size) == ("ships", 3)
    assert "error" not in {found.severity for found in reading.diagnostics}
    assert f'skipped the sheet "{name}"' in reading.said("skipped-sheet") + reading.said("doubtful-sheet")


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Old Ones", [["Name", "Doom"], ["Dagon", 3]]),
        ("Cutlasses", [["Name", "Damage"], ["Sabre", 3]]),
        ("Playtest cards", SHIPS),
        ("Types", [["Type", "Ability"], ["Ship", "Your ships move twice."], ["Event", "Draw two events."]]),
        ("Goods", [["Good", "Qty"], ["Salt", 4], ["Tar", 2]]),
        ("Goals", [["Name", "Players", "Score", "Text"], ["Rich", 2, 5, "Hold the most gold."]]),
        ("History", [["Title", "Date"], ["Moon landing", "1969-07-20"]]),
        ("Economy", [["Name", "Rate", "Text"], ["Bank", 2, "Gain two coins."]]),
    ],
)
def test_a_deck_that_resembles_workings_prints_with_no_warning(read, name, rows):
    reading = read(saved(xlsx(Ships=SHIPS, **{name: rows})), "game.xlsx")
    assert (len(reading.decks), reading.problems) == (2, [])


def test_a_doubted_sheet_prints_and_the_hint_names_every_other(read):
    data = saved(xlsx(Ships=SHIPS, Crew=SHIPS, **{"Old Ships": SHIPS}))
    reading = read(data, "game.xlsx")
    assert (len(reading.decks), reading.problems) == (3, [("doubtful-sheet", 1)])
    assert 'pass --sheet "Ships" --sheet "Crew";' in reading.said("doubtful-sheet")


def test_several_sheets_can_be_asked_for(read):
    data = saved(xlsx(Ships=SHIPS, Crew=SHIPS, Removed=SHIPS))
    reading = read(data, "game.xlsx", sheet=("removed", "Ships", "ships"))
    assert ([deck.id for deck in reading.decks], reading.problems) == (["removed", "ships"], [])
    assert read(data, "game.xlsx", sheet=("Ships", "Crow")).problems == [("unknown-sheet", None)]


def test_a_default_name_never_titles_a_deck(read):
    assert read(saved(xlsx(Sheet1=SHIPS, Sheet2=WORKINGS["Sheet2"])), "harbour.xlsx").deck.title == "Harbour"
    decks = read(saved(xlsx(Sheet1=SHIPS, Sheet2=SHIPS)), "harbour.xlsx").decks
    assert [(deck.id, deck.title) for deck in decks] == [("sheet1", "Harbour"), ("sheet2", "Harbour 2")]
