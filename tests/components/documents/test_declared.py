"""[documents.ID] tables and booklets, on paper and in orders."""

import re
from pathlib import Path

import pytest

from pnp.checks.pipeline import check
from pnp.checks.purpose import Purpose
from pnp.components.documents.pages import PageFormat
from pnp.loading.game import read_game
from pnp.model.request import Request
from pnp.output.pdf import write_pdf
from pnp.preview.shelving import Shelving
from pnp.units import Size
from tests.pdfs import characters, page_sizes, page_texts

MARCHES = Path(__file__).parents[3] / "docs/examples/marches"
BOARD = '[boards.map]\nkind = "square"\ncolumns = 2\nrows = 2\nprint = false\n'
PAD = {"pad.md": "# Pad\n\nZebra."}


def paged(count):
    """A document whose pages hold the capitals J, K, Q and so on, one each."""
    return "\n\n{{ page_break() }}\n\n".join("JKQVWXYZ"[:count])


def listed(built):
    return {Path(file["path"]).stem.partition("-")[2]: file for file in built.run.json["files"]}


def test_small_pages_share_sheets_in_their_number_of_copies(build):
    built = build('[documents.pad]\nsize = "a6"\ncopies = 6', files=PAD)
    pdf = built.file("document-pad")
    assert built.faults == [] and listed(built)["document-pad"]["role"] == "document"
    assert [text.count("Zebra") for text in page_texts(pdf)] == [4, 2]
    (x1, y1), (x2, _), (_, y3), _ = (char[1:3] for char in characters(pdf) if char[0] == "Z")
    assert (x2 - x1, y3 - y1) == pytest.approx((105, 148), abs=0.05)
    assert "game-document-pad.pdf" in page_texts(built.file("guide"))[0]


def test_a_quarter_page_goes_four_to_a_sheet_of_any_paper(build):
    built = build('[documents.pad]\nsize = "quarter"\ncopies = 4', "--paper", "letter", files=PAD)
    assert [text.count("Zebra") for text in page_texts(built.file("document-pad"))] == [4]


def test_a_long_title_fits_a_page_the_size_of_a_card(build):
    text = "# The Interface of Time\n\n*A skirmish for two players, in the cloister where all history meets*\n\nYak."
    assert build('[documents.pad]\nsize = "poker"', files={"pad.md": text}).faults == []


def test_a_page_larger_than_the_paper_keeps_its_size_and_says_so(build):
    built = build('[documents.pad]\nsize = "a3"', files=PAD)
    assert page_sizes(built.file("document-pad")) == [pytest.approx((297, 420), abs=0.1)]
    assert listed(built)["document-pad"]["print"] == "single-sided; on A3 paper"


def test_each_copy_of_a_book_starts_on_a_new_sheet(build):
    texts = page_texts(build("[documents.pad]\ncopies = 2", files={"pad.md": paged(3)}).file("document-pad"))
    assert [re.findall(r"\b[JKQ]\b", text) for text in texts] == [["J"], ["K"], ["Q"], [], ["J"], ["K"], ["Q"]]


@pytest.mark.parametrize("flip", ["long", "short"])
def test_a_booklet_reads_in_order_once_it_is_printed_and_folded(build, flip):
    built = build(BOARD, "--booklet", "--flip", flip, files={"rulebook.md": paged(7)})
    pdf, sides = built.file("rules"), []
    for side, (width, height) in enumerate(page_sizes(pdf)):
        assert (width, height) == pytest.approx((297, 210), abs=0.1)
        # The long edge of a landscape sheet is its top, so flipping on it turns the back round.
        turned, halves = side % 2 and flip == "long", [None, None]
        for char, left, top, _, _ in (char for char in characters(pdf, side) if char[0] in "JKQVWXY"):
            halves[(left > width / 2) != bool(turned)] = char
            assert (top > height / 2) == bool(turned)
        sides.append(halves)
    assert sides == [[None, "J"], ["K", "Y"], ["X", "Q"], ["V", "W"]]
    assert f"flip on {flip} edge" in listed(built)["rules"]["print"]
    assert "staple" in page_texts(built.file("guide"))[0]


def test_a_booklets_blank_pages_come_before_its_back_cover_in_a_print_shops_order(build):
    tables = '[documents.rulebook]\nbooklet = true\nsize = "a6"\nback_cover = "cover"\n[documents.pad]\ncopies = 30'
    built = build(tables, "--service", "print-shop", files=PAD | {"rulebook.md": paged(1)})
    assert ["Fen" in text for text in page_texts(built.file("rules"))] == [True, False, False, True]
    assert "saddle-stitch" in listed(built)["rules"]["print"] and "30 copies" in listed(built)["document-pad"]["print"]
    assert len(page_sizes(built.file("document-pad"))) == 1


def test_a_booklet_can_be_turned_by_hand_beside_folded_cards(build):
    built = build(BOARD, "--booklet", "--layout", "fold", "--manual-duplex", files={"rulebook.md": paged(2)})
    assert built.faults == [] and {"rules-fronts", "rules-backs"} <= listed(built).keys()


def test_only_and_combine_take_documents(build):
    built = build(BOARD + "[documents.pad]", "--only", "role:document", "--combine", files=PAD | {"rulebook.md": "Yak"})
    assert listed(built).keys() == {"document-pad", "combined"}
    assert "Zebra" in page_texts(built.file("combined"))[0]


def test_a_document_can_be_typeset_for_a_printers_page_and_margins(tmp_path):
    review = check(read_game(Request(str(MARCHES))), Purpose("play"))
    pages = review.components.document("rules", PageFormat(Size(88.9, 127), (9, 7, 9, 7), 4))
    write_pdf(pdf := tmp_path / "rules.pdf", pages, title="Rules")
    assert review.diagnostics == [] and len(pages) % 4 == 0
    ink = [char for page in range(1, len(pages)) for char in characters(pdf, page) if char[0].strip()]
    assert min(c[1] for c in ink) > 6.8 and min(c[2] for c in ink) > 8.8
    assert max(c[3] for c in ink) < 88.9 - 6.8 and max(c[4] for c in ink) < 127 - 8.8


def test_the_preview_has_a_shelf_for_a_document():
    shelving = Shelving(check(read_game(Request(str(MARCHES))), Purpose("play")).components, 1)
    shelf = shelving.makers()["document:score-pad"](None)
    assert (shelf.id, shelf.title) == ("document:score-pad", "Score pad")
    assert shelf.caption == "1 page of 105 × 148.5 mm · 8 copies"


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        ("[documents.lost]", ("error", "missing-file", 3)),
        ("[documents.rules]", ("error", "bad-value", 3)),
        ('[documents."../pad"]', ("error", "bad-value", 3)),
        ('[documents.pad]\nsize = "a9"', ("error", "bad-value", 4)),
        ("[documents.pad]\ncopies = 501", ("error", "limit", 4)),
        ('[documents.pad]\nsize = "a7"\nmargin = 25', ("error", "limit", 3)),
    ],
)
def test_faults_point_at_their_keys(build, tables, fault):
    assert fault in build(tables, files=PAD).faults


def test_markdown_that_nothing_prints_gets_a_note(build):
    quiet = ["README.md", "README.de.md", "NOTICE.md", "LICENSE-ART.md", "CHANGELOG.md", "_draft.md", "rulebook.de.md"]
    files = dict.fromkeys([*quiet, "rulebook.md", "pad.md", "pad.pt-BR.md", "quick-ref.md", "My ideas.md"], "Yak")
    built = build("[documents.pad]\n[documents.quick-ref]", "--strict", files=files)
    (found,) = built.run.json["diagnostics"]
    assert (built.run.status, found["code"]) == (0, "unprinted-document") and "My ideas.md" in found["message"]


def test_the_example_is_sound_in_both_inks(pnp):
    assert pnp("validate", "--game", MARCHES, "--json").json["diagnostics"] == []


def test_the_guide_takes_the_games_title_block_and_notes(build):
    banner = 'format = 1\n[[element]]\ntype = "text"\ntext = "{{ motto }} of {{ title }}"'
    guide = '[guide]\ntitle_block = "banner"\nvars.motto = "Okapi"\nnotes = ["Print {{ 1 + 1 }} | # of **it**.", ""]'
    built = build(f"[documents.pad]\n{guide}", files=PAD | {"templates/banner.toml": banner})
    (text,) = page_texts(built.file("guide"))
    assert built.faults == [] and "Okapi of Fen" in text and "Print 2 | # of it." in text


@pytest.mark.parametrize(
    ("line", "code"), [('title_block = "nope"', "unknown-template"), ("title_height = 1", "bad-value")]
)
def test_a_fault_in_the_guides_table_is_found_at_its_line(pnp, write, line, code):
    write("game/pad.md", "Zebra.")
    write("game/reference.md", "Yak.")
    write("game/game.toml", f"format = 1\n[documents.pad]\n[guide]\n{line}")
    run = pnp("validate", "--game", "game", "--json")
    assert (run.status, [(found["code"], found["line"]) for found in run.json["diagnostics"]]) == (1, [(code, 4)])


def test_a_booklet_takes_smaller_type_rather_than_spill_before_each_page_break():
    game = read_game(Request("dont-blink"))
    page = PageFormat(Size(203.2, 254), game.document_table("rules").margins, 4)
    assert len(check(game, Purpose("play")).components.document("rules", page)) == 4
