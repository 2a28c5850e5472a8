import pytest
from PIL import Image

from tests.pdfs import colour_at, page_texts
from tests.printing import print_cards

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)


@pytest.fixture
def paint(tmp_path):
    def run(name, size, colour, *patches):
        image = Image.new("RGB", size, colour)
        for patch, box in patches:
            image.paste(patch, box)
        (tmp_path / name).parent.mkdir(exist_ok=True)
        image.save(tmp_path / name)

    return run


@pytest.mark.parametrize("file", ["art/owl.png", "images/owl.PNG", "owl.webp"])
def test_a_name_with_no_ending_finds_its_picture(write, tmp_path, paint, file):
    paint(file, (1100, 800), RED)
    result = print_cards(write("cards.csv", "name,text,image\nOwl,Look.,owl\n"), tmp_path)
    assert colour_at(result.pdf, 31, 35) == pytest.approx(RED, abs=2)
    assert "Image" not in page_texts(result.pdf)[0]


@pytest.mark.parametrize("cell", ["An owl at dusk", "../owl", "x" * 300])
def test_a_brief_for_the_artist_stays_small_print(write, tmp_path, cell):
    result = print_cards(write("cards.csv", f"name,text,image\nOwl,Look.,{cell}\n"), tmp_path)
    assert "Image:" in page_texts(result.pdf)[0]
    assert "missing-art" not in result.codes


def test_a_tall_picture_is_shown_whole(write, tmp_path, paint):
    paint("tall.png", (600, 1500), RED, (GREEN, (0, 0, 600, 150)), (BLUE, (0, 1350, 600, 1500)))
    result = print_cards(write("cards.csv", "name,text,image\nTower,Look.,tall.png\n"), tmp_path)
    assert {RED, GREEN, BLUE} <= {colour_at(result.pdf, 31.5, y) for y in range(5, 80)}


def test_a_crop_that_shows_gets_a_note(write, tmp_path, paint):
    paint("square.png", (1100, 1100), RED)
    assert print_cards(write("cards.csv", "image\nsquare.png\n"), tmp_path).codes == ["cropped-art"]


def test_a_landscape_face_is_turned(write, tmp_path, paint):
    paint("wide.png", (1050, 750), RED, (GREEN, (0, 0, 100, 750)), (BLUE, (950, 0, 1050, 750)))
    result = print_cards(write("cards.csv", "image\nwide.png\n"), tmp_path)
    assert {colour_at(result.pdf, 31, 3), colour_at(result.pdf, 31, 85)} == {GREEN, BLUE}
    assert result.codes == ["turned-art"]


@pytest.mark.parametrize("rows", ["name,image\nAxe,axe.png\n", "name,text,image\nAxe,Cut.,axe.png\n"])
def test_an_icon_stays_small(write, tmp_path, paint, rows):
    paint("axe.png", (256, 256), RED)
    result = print_cards(write("cards.csv", rows), tmp_path)
    assert 18 <= sum(colour_at(result.pdf, 31.5, y) == RED for y in range(88)) <= 23
    assert result.codes == []


@pytest.mark.parametrize(("options", "edge", "codes"), [({}, YELLOW, ["art-has-bleed"]), ({"art_bleed": 3.2}, RED, [])])
def test_art_with_its_own_bleed(write, tmp_path, paint, options, edge, codes):
    paint("face.png", (822, 1122), YELLOW, (RED, (36, 36, 786, 1086)))
    result = print_cards(write("cards.csv", "image\nface.png\n"), tmp_path, **options)
    assert (colour_at(result.pdf, 1, 44), result.codes) == (edge, codes)
