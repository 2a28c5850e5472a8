import pytest
from PIL import Image

from pnp.units import CARD_SIZES
from tests.pdfs import colour_at, page_texts
from tests.printing import print_cards

TEMPLATES = ["plain", "party", "stats", "full-art", "playtest", "fantasy", "modern"]
WIDE = (
    "id,Name,Type,Qty,Cost,Attack,Health,Rules,Flavor,Artist,Empty,back\n"
    "A17,Wolf,Beast,88,2,3,4,Bites twice.,Grey and quick.,Studio Nine,,Hidden\n"
    "A18,Spark,Spell,88,1,,,Burns once.,,Studio Nine,,\n"
)


@pytest.mark.parametrize("template", [None, *TEMPLATES])
@pytest.mark.parametrize("low_ink", [False, True])
def test_every_column_prints_but_the_quantity_and_the_back(write, tmp_path, template, low_ink):
    result = print_cards(write("cards.csv", WIDE), tmp_path, low_ink, template=template)
    page = page_texts(result.pdf)[0].lower()
    wanted = ["a17", "wolf", "beast", "cost", "2", "attack", "3", "health", "4", "bites twice.", "grey and quick."]
    assert [word for word in (*wanted, "artist", "studio nine") if word not in page] == []
    assert [word for word in ("88", "hidden", "empty") if word in page] == []
    assert result.codes == []


@pytest.mark.parametrize("size", [*CARD_SIZES, "poker-landscape", "50x70mm"])
@pytest.mark.parametrize("template", TEMPLATES)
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


def picture(tmp_path, name, colour):
    Image.new("RGB", (1100, 1100), colour).save(tmp_path / name)


@pytest.mark.parametrize("size", ["poker", "mini", "poker-landscape"])
@pytest.mark.parametrize("template", TEMPLATES)
def test_long_headers_and_values_fit(write, tmp_path, template, size):
    labels = ["Top speed (km/h)", "Engine displacement", "Year", "Kerb weight", "Price when new", "Cylinders"]
    values = ["320", "6498 cc", "1998", "1575 kg", "$417650", "1200"]
    rows = f"name,type,{','.join(labels)}\nRoadster,Legendary Grand Touring Coupé,{','.join(values)}\n"
    result = print_cards(write("cars.csv", rows), tmp_path, template=template, card_size=size)
    assert result.codes == []
    assert [text for text in (*labels, *values) if text not in page_texts(result.pdf)[0]] == []


@pytest.mark.parametrize("template", TEMPLATES)
def test_headers_print_as_words_and_ticks_as_their_headers(write, tmp_path, template):
    rows = "name,category_id,staminaCost,deck,cabin,home_port\nSpear,77,1,x,,Lisbon\nLamp,78,2,,x,Cadiz\n"
    result = print_cards(write("gear.csv", rows), tmp_path, template=template)
    spear, lamp = page_texts(result.pdf)
    assert [text for text in ("Category ID: 77", "Stamina Cost", "Home port", "Deck") if text not in spear] == []
    assert ("Cabin" in spear, "Cabin" in lamp, result.codes) == (False, True, [])


@pytest.mark.parametrize(("template", "y"), [("plain", 66), ("party", 30), ("full-art", 21)])
def test_a_second_picture_is_an_inset(write, tmp_path, template, y):
    picture(tmp_path, "a.png", "#ff0000")
    picture(tmp_path, "b.png", "#00ff00")
    result = print_cards(write("cards.csv", "name,crest,image\nA,b.png,a.png\n"), tmp_path, template=template)
    assert (colour_at(result.pdf, 54, y), colour_at(result.pdf, 20, 30)) == ((0, 255, 0), (255, 0, 0))


def test_names_that_are_pictures_fill_the_card(write, tmp_path):
    picture(tmp_path, "a.png", "#ff0000")
    result = print_cards(write("cards.csv", "name,count\na.png,2\n"), tmp_path)
    assert (colour_at(result.pdf, 30, 8), page_texts(result.pdf)) == ((255, 0, 0), [""])


def test_pictures_on_the_web_get_one_warning(write, tmp_path):
    rows = "name,image,text\n" + "".join(f"{n},https://example.org/{n}.png,Words.\n" for n in "ABC")
    result = print_cards(write("cards.csv", rows), tmp_path)
    assert result.codes == ["missing-art"]
    assert "https://example.org/B.png" in page_texts(result.pdf)[1]


def test_an_answer_is_no_badge_and_a_missing_header_is_no_label(write, tmp_path):
    quiz = print_cards(write("quiz.csv", "question,answer\nOne and one?,2\n"), tmp_path)
    assert "One and one? Answer: 2" in page_texts(quiz.pdf)[0]
    bare = print_cards(write("bare.csv", "Wolf,Bites twice.,3,40\nBear,Sleeps.,5,60\n"), tmp_path)
    assert page_texts(bare.pdf)[0] == "W BARE Wolf Bites twice. 3 40"


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_a_long_file_name_fits_the_type_bar(write, tmp_path, size):
    source = write(f"{'the winter playtest ' * 5}.csv", "name,text\nA,Words.\n")
    for template in ("plain", "party"):
        assert print_cards(source, tmp_path, template=template, card_size=size).codes == []


def test_sorting_a_list_or_adding_a_row_recolours_no_card(write, tmp_path):
    rows = [f"Card {n},{kind},Words.\n" for n, kind in enumerate(["Ship", "Port", "Storm", "Spell", "Quest"] * 2)]

    def prints(lines):
        cards = print_cards(write("cards.csv", "name,type,text\n" + "".join(lines)), tmp_path).cards
        return {card.card.name: card.front.fingerprint for card in cards}

    assert prints(rows).items() <= prints(["New,Anchor,Words.\n", *reversed(rows)]).items()
