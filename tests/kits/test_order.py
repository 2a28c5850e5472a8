"""`pnp build --service`, measured in the files that it writes."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
import pytest
from PIL import Image, ImageChops, ImageStat

from pnp.draw.separation import Separation
from pnp.loading.service import BUNDLED
from tests import pdfs

CARDS = "name,count,text,back\nAnt,2,Small.,Insects\nBee,1,Busy.,Insects\nCat,3,Sly.,Mammals\n"
GAME = """format = 1
title = "Zoo"
[decks.animal]
[decks.keeper]
card_size = "tarot-landscape"
[units]
card_size = "60x100mm"
[boards.park]
kind = "square"
columns = 12
rows = 9
[pieces.food]
kind = "token"
label = "Food"
count = 3
"""


@pytest.fixture
def order(pnp, write):
    def run(service, *options, cards=CARDS, game="cards.csv"):
        write("cards.csv", cards)
        return pnp("build", "--game", game, "--service", service, "--json", *options)

    return run


@pytest.fixture
def zoo(write):
    write("zoo/game.toml", GAME)
    write("zoo/animal.csv", CARDS)
    write("zoo/keeper.csv", "name,count\nKim,1\n")
    write("zoo/units.csv", "name,speed\nLion,7\n")
    write("zoo/rulebook.md", "# Zoo\n\n" + "\n\n".join(f"Rule {n}. " + "Feed them all. " * 40 for n in range(1, 25)))
    return "zoo"


def paths(run, role):
    assert run.status == 0, run.err
    return [Path(file["path"]) for file in run.json["files"] if file["role"] == role]


def note(run):
    return " ".join(paths(run, "note")[0].read_text(encoding="utf-8").split())


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"), newline="")))


def sizes(files):
    found = set()
    for file in files:
        with Image.open(file) as image:
            found.add((image.mode, *image.size))
    return found


def inks(path, before):
    """The fill colour in force at each of these operators."""
    with pikepdf.open(path) as pdf:
        forms = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Form"]
        for owner in (*pdf.pages, *forms):
            for operands, operator in pikepdf.parse_content_stream(owner, f"k {before}"):
                if str(operator) == "k":
                    ink = tuple(map(float, operands))
                else:
                    yield ink


def test_drivethrucards_gets_one_pdfx_with_each_back_before_its_front(order):
    run = order("drivethrucards")
    (path,) = paths(run, "cards")
    assert path.parent == Path("out/cards/drivethrucards")
    wanted = ["insects", "ant"] * 2 + ["insects", "bee"] + ["mammals", "cat"] * 3
    assert all(word in text.lower() for word, text in zip(wanted, pdfs.page_texts(path), strict=True))
    assert all(pdfs.fonts(path).values())
    with pikepdf.open(path) as pdf:
        assert (pdf.pdf_version, pdf.docinfo.GTS_PDFXVersion) == ("1.4", "PDF/X-1a:2003")
        assert pdf.Root.OutputIntents[0].OutputConditionIdentifier == "CGATS TR 003"
        for page in pdf.pages:
            assert (
                [float(edge) for edge in page.MediaBox] == [float(edge) for edge in page.BleedBox] == [0, 0, 198, 270]
            )
            assert list(page.TrimBox) == [9, 9, 189, 261]
    assert run.json["decks"] == {"cards": 6}
    assert "No vendor has certified" in note(run)
    first = path.read_bytes()
    assert paths(order("drivethrucards"), "cards")[0].read_bytes() == first


def test_the_soft_proof_matches_the_rgb_card_and_the_navy_stays_navy(pnp, write):
    options = ("--game", write("c.csv", "name,text\nKey,It opens a door.\n"), "--template", "sigil", "--json")
    (path,) = paths(pnp("build", "--service", "drivethrucards", *options), "cards")
    screen = paths(pnp("build", "--service", "thegamecrafter", *options), "card-front")[0]
    assert (0, 0, 0, 1) in set(inks(path, "Tj TJ"))
    assert max(sum(ink) for ink in inks(path, "f B")) <= 2.4

    # A viewer has its own idea of CMYK, so each flat colour is put through the file's own profile first.
    press = Separation(BUNDLED / "swop-240.icc", 240)
    with pikepdf.open(path) as pdf:
        assert pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes() == press.icc
        forms = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Form"]
        for stream in (*(page.Contents for page in pdf.pages), *forms):
            steps = []
            for operands, operator in pikepdf.parse_content_stream(stream):
                if str(operator) in ("k", "K"):
                    ink = Image.new("CMYK", (1, 1), tuple(round(float(level) * 255) for level in operands))
                    operands = [level / 255 for level in press.proof(ink).getpixel((0, 0))]
                    operator = pikepdf.Operator("rg" if str(operator) == "k" else "RG")
                steps.append((operands, operator))
            stream.write(pikepdf.unparse_content_stream(steps))
        pdf.save("proof.pdf")
    proof = pdfs.render("proof.pdf", page=1, dpi=300).crop((0, 0, 825, 1125))
    with Image.open(screen) as rgb:
        red, green, blue = proof.getpixel((20, 560))
        assert (red, green, blue) == pytest.approx(rgb.getpixel((20, 560)), abs=8)
        assert blue > red + 25 and blue > green + 15 and blue < 70
        assert max(ImageStat.Stat(ImageChops.difference(proof, rgb)).mean) < 9


def test_a_printers_own_profile_is_embedded_and_held_to_the_limit(order, write):
    Image.new("RGB", (900, 1200), "black").save("night.png")
    own = write("own.icc", (BUNDLED / "fogra39-300.icc").read_bytes())
    run = order("drivethrucards", "--icc", own, cards="name,art\nNight,night.png\n")
    assert run.found("ink-limit")
    with pikepdf.open(paths(run, "cards")[0]) as pdf:
        intent = pdf.Root.OutputIntents[0]
        assert (intent.DestOutputProfile.read_bytes(), intent.OutputConditionIdentifier) == (own.read_bytes(), "Custom")
        (image,) = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
        assert 230 < sum(image.read_bytes()[:4]) * 100 / 255 <= 240
    assert order("thegamecrafter", "--icc", own).found("bad-icc")


def test_a_print_shop_gets_every_component_with_bleed(order, zoo):
    run = order("print-shop", game=zoo)
    poker, tarot = paths(run, "cards")
    assert pdfs.page_sizes(poker) == [pytest.approx((69.5, 94.9), abs=0.01)] * 12
    assert pdfs.page_sizes(tarot) == [pytest.approx((126.65, 75.85), abs=0.01)] * 2
    assert "ant" in pdfs.page_texts(poker)[0].lower()
    assert pdfs.page_sizes(*paths(run, "stat-blocks")) == [pytest.approx((66, 106), abs=0.01)] * 2
    (board,) = pdfs.page_sizes(*paths(run, "boards"))
    assert board[0] > 216
    assert pdfs.page_sizes(*paths(run, "pieces")) == [pytest.approx((216, 303), abs=0.01)]
    rules = pdfs.text_of(*paths(run, "rules"))
    assert rules.index("Rule 1.") < rules.index("Rule 12.") < rules.index("Rule 24.")
    assert "Nothing: it holds every printed part" in note(run)


def test_a_card_service_gets_stat_blocks_as_cards_and_names_what_it_leaves_out(order, zoo):
    run = order("drivethrucards", game=zoo)
    _, tarot = paths(run, "cards")
    assert pdfs.page_sizes(tarot) == [pytest.approx((76.2, 127), abs=0.01)] * 4
    assert "lion" in pdfs.page_texts(tarot)[3].lower()
    assert "tarot" in run.found("resized")[0]["message"]
    assert all(words in note(run) for words in ("The boards", "The pieces", "The rulebook"))


def test_only_orders_some_cards_and_says_so(order):
    run = order("drivethrucards", "--only", "card:Cat")
    assert (len(pdfs.page_sizes(*paths(run, "cards"))), run.json["decks"]) == (6, {"cards": 3})
    assert "3 cards that --only does not pick" in note(run)


def test_the_game_crafter_gets_each_distinct_face_once_with_quantities(order):
    run = order("thegamecrafter")
    fronts, backs = paths(run, "card-front"), paths(run, "card-back")
    assert (len(fronts), len(backs), sizes(fronts + backs)) == (3, 2, {("RGB", 825, 1125)})
    listed = [(row["name"], row["quantity"], row["front"], row["back"]) for row in rows(*paths(run, "order"))]
    assert listed == [
        ("Ant", "2", fronts[0].name, backs[0].name),
        ("Bee", "1", fronts[1].name, backs[0].name),
        ("Cat", "3", fronts[2].name, backs[1].name),
    ]


def test_makeplayingcards_gets_an_order_with_every_slot_and_the_deck_size(order):
    run = order("makeplayingcards", "--card-size", "euro-poker", cards=CARDS.replace("Cat,3", "Cat,16"))
    assert sizes(paths(run, "card-front") + paths(run, "card-back")) == {("RGB", 816, 1110)}
    listed = paths(run, "order")[0]
    xml = ElementTree.parse(listed).getroot()
    assert (listed.name, xml.findtext("details/quantity"), xml.findtext("details/bracket")) == ("order.xml", "19", "36")
    assert ",".join(slots.text for slots in xml.findall("fronts/card/slots")) == ",".join(map(str, range(19)))
    assert [slots.text for slots in xml.findall("backs/card/slots")] == ["0,1,2"]
    assert all((listed.parent / name.text).is_file() for name in (*xml.iter("id"), *xml.iter("cardback")))
    assert "up to 36 cards" in note(run)


def test_more_cards_than_the_largest_deck_go_as_several_orders(order):
    run = order("makeplayingcards", "--card-size", "euro-poker", cards="name,count\nAnt,600\nBee,30\n")
    lists = [ElementTree.parse(path) for path in paths(run, "order") if path.suffix == ".xml"]
    assert [(xml.findtext("details/quantity"), xml.findtext("details/bracket")) for xml in lists] == [
        ("612", "612"),
        ("18", "18"),
    ]
    assert run.found("split-order")
    assert run.found("plain-back")
    assert (len(paths(run, "card-front")), len(paths(run, "card-back"))) == (2, 1)


def test_names_stay_text_in_lists_and_file_names(order):
    names = ["=1+1", "@x", "../../up", "</id>&amp;", 'a,"b";=2', "CON", "Ünï Ω"]
    file = io.StringIO()
    csv.writer(file).writerows([["name"], *([name] for name in names)])
    run = order("makeplayingcards", "--card-size", "euro-poker", cards=file.getvalue())
    xml, listed = paths(run, "order")
    assert [row["name"] for row in rows(listed)] == ["'=1+1", "'@x", *names[2:]]
    assert len(ElementTree.parse(xml).findall("fronts/card")) == len(names)
    assert all(path.parent == xml.parent and path.name.isascii() for path in paths(run, "card-front"))


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("overflow", "name,text\nLong," + "word " * 2000),
        ("missing-glyph", "name,text\nOdd,a \U00013000 b"),
        ("missing-art", "name,art\nLost,absent.png"),
        ("low-resolution", "name,art\nBlur,small.png"),
    ],
)
def test_a_warning_at_home_stops_an_order_and_nothing_is_written(order, pnp, write, code, cards):
    Image.new("RGB", (60, 60), "red").save("small.png")
    run = order("drivethrucards", cards=cards)
    assert (run.status, run.found(code)[0]["severity"], Path("out").exists()) == (1, "error", False)
    assert pnp("validate", "--game", "cards.csv", "--service", "drivethrucards").status == 1
    assert pnp("validate", "--game", "cards.csv").status == 0


def test_a_profile_of_ones_own_sets_the_bleed_and_the_safe_zone(order, write):
    profile = 'title = "Corner"\nsources = []\ndate = "2026"\nfiles = "pdf"\nbleed = 0\nsafe = {}\n'
    run = order(write("corner.toml", profile.format(2)))
    assert pdfs.page_sizes(*paths(run, "cards"))[0] == pytest.approx((63.5, 88.9), abs=0.01)
    run = order(write("corner.toml", profile.format(15)))
    assert (run.status, run.found("unsafe-text")[0]["severity"]) == (1, "error")


def test_a_size_that_the_service_lacks_is_an_error(order):
    run = order("thegamecrafter", "--card-size", "70x70")
    assert run.status == 1
    assert "--card-size" in run.found("unsupported-size")[0]["hint"]


def test_a_file_that_fails_the_preflight_leaves_the_earlier_order_whole(order, monkeypatch):
    (path,) = paths(order("drivethrucards"), "cards")
    before = path.read_bytes()
    monkeypatch.setattr(Separation, "cmyk", lambda self, colour, text: (1, 1, 1, 1))
    run = order("drivethrucards")
    assert (run.status, path.read_bytes()) == (1, before)
    assert "ink passes 240%" in run.found("preflight")[0]["message"]
