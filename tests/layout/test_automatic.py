import pytest

from pnp.units import CARD_SIZES
from tests.pdfs import colour_at, page_texts
from tests.printing import print_cards

WIDE = (
    "id,Name,Type,Qty,Cost,Attack,Health,Rules,Flavor,Artist,Empty,back\n"
    "A17,Wolf,Beast,88,2,3,4,Bites twice.,Grey and quick.,Studio Nine,,Hidden\n"
    "A18,Spark,Spell,88,1,,,Burns once.,,Studio Nine,,\n"
)


@pytest.mark.parametrize("template", [None, "plain", "party", "stats", "full-art"])
@pytest.mark.parametrize("low_ink", [False, True])
def test_every_column_prints_but_the_quantity_and_the_back(write, tmp_path, template, low_ink):
    result = print_cards(write("cards.csv", WIDE), tmp_path, low_ink, template=template)
    page = page_texts(result.pdf)[0].lower()
    wanted = ["a17", "wolf", "beast", "cost", "2", "attack", "3", "health", "4", "bites twice.", "grey and quick."]
    assert [word for word in (*wanted, "artist", "studio nine") if word not in page] == []
    assert [word for word in ("88", "hidden", "empty") if word in page] == []
    assert result.codes == []


@pytest.mark.parametrize("size", [*CARD_SIZES, "poker-landscape", "50x70mm"])
@pytest.mark.parametrize("template", ["plain", "party", "stats", "full-art"])
def test_the_bundled_templates_suit_every_size(write, tmp_path, template, size):
    assert print_cards(write("cards.csv", WIDE), tmp_path, template=template, card_size=size).diagnostics == []


def test_each_type_has_its_own_colour(write, tmp_path):
    rows = "name,type,text\n" + "".join(f"N,{kind},Words.\n" for kind in ("Ship", "Red", "Crew", "Ship"))
    pdf = print_cards(write("cards.csv", rows), tmp_path).pdf
    ship, red, crew, again = (colour_at(pdf, 55, 5, page) for page in range(4))
    assert (ship, red) == (again, (0xA8, 0x30, 0x2F))
    assert len({ship, red, crew}) == 3


def test_a_long_text_takes_room_from_the_art(write, tmp_path):
    words = " ".join(f"w{number}" for number in range(170))
    result = print_cards(write("cards.csv", f"name,text\nA,Short.\nB,Short.\nC,{words}\n"), tmp_path)
    assert result.codes == []
    assert words in page_texts(result.pdf)[2]


def test_a_back_cell_is_a_template_or_else_text(write, tmp_path):
    write("templates/mine.toml", '[[element]]\ntype = "text"\nleft = 5\ntop = 5\ntext = "Back of {{ card.name }}"')
    result = print_cards(write("quiz.csv", "name,back\nA,party\nB,\nC,mine\nD,sigil-back\n"), tmp_path, backs=True)
    assert result.cards[1].back is None
    assert page_texts(result.pdf) == ["QUIZ party", "Back of C", "QUIZ QUIZ"]
