"""`pnp build` as a person runs it, measured in the files that it writes."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

import pikepdf
import pytest

from pnp.units import CARD_SIZES, parse_size
from tests.paper import card_list, drawn, files, snapshot, through, trims
from tests.pdfs import characters, fonts, page_sizes, page_texts, text_of

POKER = CARD_SIZES["poker"]
TWO_SIZES = """format = 1
title = "Mixed"
[decks.big]
card_size = "tarot"
[decks.first]
[decks.second]
"""


def words_on(path, page, box):
    """The letters and figures inside a box, sorted, since a back may be upside down."""
    inside = (
        c for c, left, top, _, _ in characters(path, page) if box.x < left < box.right and box.y < top < box.bottom
    )
    return "".join(sorted(inside))


@pytest.mark.parametrize(("count", "sheets"), [(1, 1), (8, 1), (9, 1), (10, 2), (18, 2)])
@pytest.mark.parametrize("backs", [False, True])
def test_the_pages_are_exactly_the_sheets(pnp, write, count, sheets, backs):
    run = pnp("build", "--game", write("deck.csv", card_list(count, backs)), "--only", "role:cards", "--json")
    (file,) = run.json["files"]
    assert file["pages"] == len(page_texts(file["path"])) == sheets * (1 + backs)
    assert file["print"] == ("double-sided, flip on long edge" if backs else "single-sided")
    assert run.json["decks"] == {"deck": count}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", ["poker", "63x88mm", "bridge", "mini", "tarot", "square", "2x3in"])
def test_cards_are_true_size(pnp, write, paper, size):
    game = write("deck.csv", card_list(1) + "Many,30\n")
    run = pnp("build", "--game", game, "--paper", paper, "--card-size", size, "--only", "role:cards", "--json")
    page = drawn(files(run)["cards"])[0]
    for axis, side in enumerate(parse_size(size, CARD_SIZES)):
        cuts = sorted({round(tick[axis], 2) for tick in page.lines if not tick[axis + 2]})
        assert [b - a for a, b in itertools.pairwise(cuts)] == pytest.approx([side] * (len(cuts) - 1), abs=0.05)
        assert sorted({face[axis] for face in page.faces}) == pytest.approx(cuts[:-1], abs=0.05)


@pytest.mark.parametrize("options", [(), ("--bleed", "3")], ids=["portrait", "landscape"])
@pytest.mark.parametrize("flip", ["long", "short"])
def test_each_back_lies_behind_its_own_front_on_a_part_filled_sheet(pnp, write, flip, options):
    letters = "JWQVXZ"
    game = write("deck.csv", "name,back\n" + "".join(f"{c * 3},{c * 2 if c != 'Q' else ''}\n" for c in letters))
    path = files(pnp("build", "--game", game, "--flip", flip, *options, "--only", "role:cards", "--json"))["cards"]
    paper = page_sizes(path)[0]
    assert (paper[0] > paper[1]) == bool(options)
    for letter, front in zip(letters, trims(drawn(path)[0], POKER), strict=True):
        assert letter * 3 in words_on(path, 0, front)
        behind = words_on(path, 1, through(front, paper, flip))
        assert {c for c in behind if c in letters} == {letter} - {"Q"}


def test_a_kit_is_labelled_searchable_unscaled_and_the_same_each_time(pnp, write, tmp_path):
    game = write("my-deck.csv", card_list(11, backs=True))
    run = pnp("build", "--game", game, "--json")
    path = files(run)["cards"]
    assert path == Path("out/my-deck/a4/my-deck-cards.pdf")
    assert all(f"Card {number}" in text_of(path) for number in range(1, 12))
    assert "sheet 2 of 2 · back" in page_texts(path)[3]
    assert all(fonts(path).values())
    with pikepdf.open(path) as pdf:
        assert (pdf.Root.ViewerPreferences.PrintScaling, pdf.Root.ViewerPreferences.Duplex) == (
            "/None",
            "/DuplexFlipLongEdge",
        )
    assert run.json.items() <= json.loads(path.with_name("manifest.json").read_text()).items()
    before = snapshot(tmp_path / "out")
    subprocess.run([sys.executable, "-m", "pnp", "build", "--game", game], check=True, capture_output=True)
    assert snapshot(tmp_path / "out") == before


def test_the_summary_names_each_file_and_how_to_print_it(pnp, write):
    run = pnp("build", "--game", write("deck.csv", card_list(3, backs=True)))
    assert (run.status, run.out) == (0, "")
    for words in ("3 cards", "deck-cards.pdf", "deck-guide.pdf", "flip on long edge", "actual size", "--paper letter"):
        assert words in run.err


def test_decks_follow_on_and_other_sizes_get_files_of_their_own(pnp, write):
    write("mixed/first.csv", card_list(4, backs=True))
    write("mixed/second.csv", card_list(5))
    write("mixed/big.csv", card_list(2))
    run = pnp("build", "--game", write("mixed/game.toml", TWO_SIZES).parent, "--json")
    made = {Path(file["path"]).name: file["pages"] for file in run.json["files"] if file["role"] == "cards"}
    assert made == {"mixed-cards-tarot.pdf": 1, "mixed-cards-poker.pdf": 2}
    front, back = drawn("out/mixed/a4/mixed-cards-poker.pdf")
    assert (len(front.faces), len(back.faces)) == (9, 4)


@pytest.mark.parametrize(("flag", "order"), [("--manual-duplex", [1, 2, 3]), ("--reverse-backs", [3, 2, 1])])
def test_manual_duplex_gives_the_fronts_and_the_backs_in_either_order(pnp, write, flag, order):
    run = pnp("build", "--game", write("deck.csv", card_list(19, backs=True)), flag, "--json")
    fronts, backs = (file["path"] for file in run.json["files"] if file["role"] == "cards")
    assert all(f"sheet {n} of 3 · front" in text for n, text in zip([1, 2, 3], page_texts(fronts), strict=True))
    assert all(f"sheet {n} of 3 · back" in text for n, text in zip(order, page_texts(backs), strict=True))


@pytest.mark.parametrize(
    ("options", "says", "omits"),
    [
        ((), "flip on long edge", "fold on it"),
        (("--flip", "short", "--bleed", "2"), "2 mm of bleed", "long edge"),
        (("--layout", "fold"), "fold on it", "flip on"),
        (("--layout", "fronts", "--paper", "letter", "--only", "role:guide"), "Letter", "A4"),
        (("--reverse-backs", "--box", "--combine", "--back-offset", "1,2"), "last sheet to the first", "fold on it"),
    ],
)
def test_the_guide_is_one_page_and_true_to_the_options(pnp, write, options, says, omits):
    run = pnp("build", "--game", write("deck.csv", card_list(2, backs=True)), *options, "--strict", "--json")
    (text,) = page_texts(files(run)["guide"])
    assert says in text
    assert omits not in text


def test_paper_and_offset_come_from_the_environment(pnp, write, monkeypatch):
    monkeypatch.setenv("PNP_PAPER", "letter")
    monkeypatch.setenv("PNP_BACK_OFFSET", "-1.5,2")
    path = files(pnp("build", "--game", write("deck.csv", card_list(1, backs=True)), "--json"))["cards"]
    assert path.parent.name == "letter-offset-left-1_5-up-2"
    front, back = (trims(page, POKER)[0] for page in drawn(path))
    behind = through(front, page_sizes(path)[0], "long")
    assert (back.x - behind.x, back.y - behind.y) == pytest.approx((-1.5, -2), abs=0.01)


def test_an_option_with_no_effect_gets_a_note_and_no_edition_of_its_own(pnp, write):
    run = pnp("build", "--game", write("deck.csv", card_list(1, True)), "--layout", "fold", "--flip", "short", "--json")
    assert files(run)["cards"].parent.name == "a4-fold"
    assert "--flip" in run.found("option-ignored")[0]["message"]


@pytest.mark.parametrize(
    "options",
    [
        ("--paper", "foolscap"),
        ("--bleed", "7"),
        ("--bleed", "nan"),
        ("--marks", "crosses"),
        ("--back-offset", "1"),
        ("--back-offset", "1,5,2,5"),
        ("--back-offset", "30,0"),
        ("--only", "monster"),
        ("--only", "role:card"),
        ("--box", "--card-thickness", "0"),
        ("--changed", "--combine"),
        ("--icc", "press.icc"),
        ("--service", "drivethrucards", "--layout", "fold"),
        ("--service", "drivethrucards", "--changed"),
        ("--all",),
    ],
    ids=" ".join,
)
def test_wrong_usage_is_status_2(pnp, write, tmp_path, options):
    run = pnp("build", "--game", write("deck.csv", card_list(1)), *options)
    assert run.status == 2
    assert not (tmp_path / "out").exists()


def test_a_card_that_cannot_fit_is_an_error(pnp, write, tmp_path):
    run = pnp("build", "--game", write("deck.csv", card_list(1)), "--card-size", "250x300", "--json")
    assert (run.status, len(run.found("does-not-fit"))) == (1, 1)
    assert not (tmp_path / "out").exists()


def test_errors_and_strict_warnings_leave_the_earlier_kit_whole(pnp, write, tmp_path):
    game = write("deck.csv", card_list(2))
    pnp("build", "--game", game)
    before = snapshot(tmp_path / "out")
    write("deck.csv", "name,count\nOne,many\n")
    assert pnp("build", "--game", game).status == 1
    write("deck.csv", "name,text\nOne," + "word " * 2000)
    run = pnp("build", "--game", game, "--strict", "--json")
    assert (run.status, run.found("overflow")[0]["severity"]) == (1, "error")
    assert snapshot(tmp_path / "out") == before
    assert pnp("build", "--game", game).status == 0


def test_an_unwritable_destination_gives_its_path_and_the_reason(pnp, write):
    taken = write("taken", "a file")
    run = pnp("build", "--game", write("deck.csv", card_list(1)), "--out", taken, "--json")
    (found,) = run.found("unwritable-output")
    assert run.status == 1
    assert f"{taken / 'deck' / 'a4'}: " in found["message"]


def test_a_list_prints_without_pythons_brackets(pnp, write):
    write("g/game.toml", 'format = 1\nplayers = [2, 3]\nneeds = ["dice", "a pen"]\n[decks.main]\n')
    write("g/main.csv", "name\nAce\n")
    write("g/rulebook.md", "# Rules\n\nFor {{ game.players }} with {{ game.needs }}.\n")
    (rules,) = pnp("build", "--game", "g", "--only", "role:rules", "--json").json["files"][-1:]
    assert "For 2, 3 with dice, a pen." in text_of(rules["path"])
