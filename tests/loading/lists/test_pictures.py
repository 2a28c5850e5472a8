"""Pictures inside workbooks."""

import io
import zipfile

import pikepdf
import pytest
from openpyxl.drawing.image import Image as Floating
from PIL import Image

from pnp import load
from tests.loading.lists.books import edited, ods, ods_row, saved, xlsx

RELATIONS = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
TARGET = '<Relationships><Relationship Id="rId1" Target="{}media/image1.png"/></Relationships>'


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (900, 900), colour).save(file, "PNG")
    return file.getvalue()


RED, BLUE = png("red"), png("blue")


def with_members(data, members):
    file = io.BytesIO(data)
    with zipfile.ZipFile(file, "a") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def one_card(cell):
    return saved(xlsx(Cards=[["name", "text", "image"], ["Owl", "Look at a card.", cell]]))


def placed_by_excel():
    data = edited(one_card("#VALUE!"), "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b't="e"', b't="e" vm="1"'))
    blocks = '<futureMetadata name="XLRICHVALUE"><bk><extLst><ext><rvb i="0"/></ext></extLst></bk></futureMetadata>'
    keys = '<k n="CalcOrigin"/><k n="_rvRel:LocalImageIdentifier"/>'
    parts = {
        "xl/metadata.xml": f'<metadata>{blocks}<valueMetadata><bk><rc t="1" v="0"/></bk></valueMetadata></metadata>',
        "xl/richData/rdrichvalue.xml": '<rvData><rv s="0"><v>5</v><v>0</v></rv></rvData>',
        "xl/richData/rdrichvaluestructure.xml": f'<rvStructures><s t="_localImage">{keys}</s></rvStructures>',
        "xl/richData/richValueRel.xml": f'<richValueRels {RELATIONS}><rel r:id="rId1"/></richValueRels>',
        "xl/richData/_rels/richValueRel.xml.rels": TARGET.format("../"),
    }
    return with_members(data, parts | {"xl/media/image1.png": RED})


def placed_by_wps():
    picture = '<pic><nvPicPr><cNvPr name="ID_1"/></nvPicPr><blipFill><blip r:embed="rId1"/></blipFill></pic>'
    parts = {
        "xl/cellimages.xml": f"<cellImages {RELATIONS}><cellImage>{picture}</cellImage></cellImages>",
        "xl/_rels/cellimages.xml.rels": TARGET.format(""),
    }
    return with_members(one_card('=_xlfn.DISPIMG("ID_1",1)'), parts | {"xl/media/image1.png": RED})


def lying_over(rows=(("name", "text", "image"), ("Owl", "Look at a card.")), **pictures):
    book = xlsx(Cards=rows)
    for cell, data in (pictures or {"C2": RED}).items():
        book.active.add_image(Floating(io.BytesIO(data)), cell)
    return saved(book)


def in_ods(member="Pictures/1.png"):
    image = f'<drawing:image xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{member}"/>'
    cell = f"<table:table-cell><drawing:frame>{image}</drawing:frame></table:table-cell>"
    data = ods(ods_row("name", "text", "image") + ods_row("Owl", "Look at a card.", cell))
    return with_members(data, {"Pictures/1.png": RED, "Pictures/2.wmf": b"w"})


@pytest.mark.parametrize("make", [placed_by_excel, placed_by_wps, lying_over, in_ods])
def test_a_picture_in_a_cell_is_the_cards_art(pnp, write, tmp_path, make):
    run = pnp("build", "--game", write("cards.xlsx", make()), "--strict", "--json")
    assert (run.status, run.found("skipped-cells")) == (0, [])
    with pikepdf.open(next(tmp_path.glob("out/*/*/*.pdf"))) as pdf:
        streams = [part for part in pdf.objects if isinstance(part, pikepdf.Stream)]
        (image,) = [pikepdf.PdfImage(part) for part in streams if part.get("/Subtype") == "/Image"]
        red, green, _ = image.as_pil_image().convert("RGB").getpixel((9, 9))
    assert red > 240 > 15 > green


def test_each_row_gets_its_own_picture_even_under_no_header(read):
    deck = read(lying_over([["name", "cost"], ["A", 1], ["B", 2], ["C", 3]], C2=RED, C4=BLUE), "cards.xlsx").deck
    assert [deck.pictures.get(card["image"]) for card in deck] == [RED, None, BLUE]
    assert read(lying_over([["name", "art"], ["A"]], B2=RED, B3=BLUE), "cards.xlsx").deck.size == 2


def test_a_logo_or_a_picture_that_cannot_print_gets_a_note(read):
    rows = [["name", "notes"], ["A", "Too strong"], ["B"], ["C"]]
    for data in (lying_over(rows, A1=RED, B3=BLUE, F2=RED), in_ods("Pictures/2.wmf"), in_ods("../../secret.png")):
        reading = read(data, "cards.xlsx")
        assert (reading.deck.pictures, reading.problems) == ({}, [])
        assert "picture" in reading.said("skipped-cells")


def test_a_game_folder_uses_them_and_a_new_game_gets_them_as_files(pnp, write, tmp_path):
    write("game/main.xlsx", placed_by_excel())
    assert pnp("validate", "--game", write("game/game.toml", "[decks.main]\n"), "--strict").status == 0
    assert pnp("new", "mine", "--from", "game/main.xlsx").status == 0
    assert (tmp_path / "mine" / load(tmp_path / "mine").decks["cards"]["Owl"]["image"]).read_bytes() == RED
