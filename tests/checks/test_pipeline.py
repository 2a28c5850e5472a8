"""Every command asks the one pipeline, and so gives the same answer."""

import io
import sys

import pytest
from PIL import Image

import pnp as api
from pnp.checks.faces import FaceChecks
from pnp.diagnostics import Place, Report
from pnp.draw.figures import circle
from pnp.draw.fonts import bundled_font
from pnp.draw.shapes import Face, Group, Path, Text
from pnp.model.request import Request
from pnp.preview.snapshot import Snapshot
from pnp.units import Size

TEXT = '[[element]]\ntype = "text"\nleft = 5\nright = 5\ntop = 5\nheight = 10\ntext = "{{ card.name }}"\n'


def png(side, colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (side, side), colour).save(file, "PNG")
    return file.getvalue()


def codes(run, *severities):
    return sorted({found["code"] for found in run.json["diagnostics"] if found["severity"] in severities})


@pytest.fixture
def game(write):
    def make(tables="", template=TEXT, rows="name\nAnt\n", top=""):
        write("g/main.csv", rows)
        write("g/templates/own.toml", template)
        return write("g/game.toml", f'{top}\n[decks.main]\ntemplate = "own"\n{tables}').parent

    return make


def test_every_command_finds_the_same_faults_in_one_run(pnp, game, write):
    write("g/fonts/x.ttf", bundled_font().path.read_bytes().replace(b"hhea", b"hhez", 1))
    folder = game(
        'vars.spare = 1\n[fonts]\nbody = "x.ttf"', TEXT + 'colour = "#eee"', "name\nAnt\nAnt\n" + "Long " * 90
    )
    expected = ["bad-font", "duplicate-name", "low-contrast", "overflow", "unused-name"]
    for command in (["build"], ["validate"], ["export", "--to", "png"], ["build", "--service", "print-shop"]):
        run = pnp(*command, "--game", folder, "--json")
        assert (run.status, codes(run, "error", "warning")) == (1, expected)
    snapshot = Snapshot(Request(str(folder)), 1, None, lambda: False)
    while snapshot.checking:
        snapshot.step()
    assert sorted({found.code for found in snapshot.diagnostics if found.severity != "note"}) == expected
    assert codes(pnp("simulate", "--game", folder, "--json"), "error") == ["duplicate-name"]


@pytest.mark.parametrize("kind", ["token", "standee"])
def test_a_soft_picture_on_a_piece_stops_an_order_unless_it_is_allowed(pnp, game, write, kind):
    write("g/dot.png", png(16))
    order = ["build", "--game", game(f'[pieces.coin]\nkind = "{kind}"\nsize = 50\nart = "dot.png"'), "--json"]
    home = pnp(*order)
    assert (home.status, [(f["severity"], f["line"]) for f in home.found("low-resolution")]) == (0, [("warning", 4)])
    order += ["--service", "print-shop", "--strict"]
    assert codes(pnp(*order), "error") == ["low-resolution"]
    allowed = pnp(*order, "--allow", "low-resolution")
    assert (allowed.status, allowed.found("low-resolution")[0]["severity"]) == (0, "note")


def test_small_type_is_one_note_at_its_element(pnp, game):
    run = pnp("build", "--game", game(template=TEXT + "size = 4", rows="name\nAnt\nBee\n"), "--strict", "--json")
    assert (run.status, [(f["file"], f["line"]) for f in run.found("small-type")]) == (0, [("g/templates/own.toml", 1)])


def test_text_is_judged_against_the_shape_under_it_and_not_its_box(pnp, game):
    ring = '[[element]]\ntype = "polygon"\npoints = [[0, 0], [63, 88], [0, 88]]\nfill = "#000"\n'
    assert codes(pnp("validate", "--game", game(template=ring + TEXT + 'align = "right"'), "--json"), "warning") == []


@pytest.mark.parametrize(("name", "code"), [("\U00013000", "missing-glyph"), ("CafÃ© noir Ã©tÃ©", "garbled-text")])
def test_text_that_prints_wrongly_stops_an_order(pnp, game, name, code):
    run = pnp("build", "--game", game(rows=f"name\n{name}\n"), "--service", "thegamecrafter", "--json")
    assert (run.status, run.found(code)[0]["severity"]) == (1, "error")


def test_validate_finds_what_only_another_edition_would(pnp, game):
    broken = pnp("validate", "--game", game(template=TEXT + 'low = { colour = "{{ nothing }}" }'), "--json")
    assert (broken.status, "--ink low" in broken.found("unknown-name")[0]["message"]) == (1, True)
    pale = pnp("validate", "--game", game(template=TEXT + 'low = { colour = "#eee" }'), "--strict", "--json")
    assert (pale.status, codes(pale, "note")) == (0, ["low-contrast"])


def test_a_card_too_large_for_a4_fails_validate_only_where_that_paper_is_named(pnp, game):
    command = ["validate", "--game", game('card_size = "250x300"'), "--json"]
    runs = [pnp(*command, *paper) for paper in ([], ["--paper", "a4"], ["--paper", "a3"])]
    assert [[found["severity"] for found in run.found("does-not-fit")] for run in runs] == [["note"], ["error"], []]


def test_validate_writes_no_pdf(game, write, monkeypatch):
    monkeypatch.setattr("pnp.output.pdf.canvas.BareCanvas.__init__", None)
    write("g/a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>')
    found = api.validate(game(template='[[element]]\ntype = "image"\nfile = "a.svg"'))
    assert [each for each in found if each.severity != "note"] == []


def test_a_game_allows_a_warning_in_its_own_file(pnp, game):
    folder = game(template=TEXT + 'colour = "#eee"', top='allow = ["low-contrast"]')
    run = pnp("build", "--game", folder, "--strict", "--json")
    assert (run.status, run.found("low-contrast")[0]["severity"]) == (0, "note")


@pytest.mark.parametrize(("code", "words"), [("overflow", "cannot be allowed"), ("low-resolutoin", '"low-resolution"')])
def test_what_cannot_be_allowed_is_refused(pnp, game, code, words):
    typed = pnp("build", "--game", game(), "--allow", code)
    assert (typed.status, words in typed.err) == (2, True)
    with pytest.raises(ValueError, match=words):
        api.build(game(), allow=[code])
    (written,) = pnp("build", "--game", game(top=f'allow = ["{code}"]'), "--json").found("bad-value")
    assert (written["line"], words in written["message"] + written["hint"]) == (1, True)


def test_the_hint_for_an_unknown_key_lists_the_elements_own_keys(pnp, game):
    (found,) = pnp("validate", "--game", game(template=TEXT + "zzz = 1"), "--json").found("unknown-key")
    assert {"font", "size", "valign", "then"} <= set(found["hint"].replace(",", "").split())


@pytest.mark.parametrize("name", ["a.png", "fonts/own.ttf", "icons/mark.svg"])
def test_a_file_that_changes_under_its_name_changes_the_card(pnp, game, write, name):
    icon = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h{}v9z"/></svg>'
    versions = {
        "a.png": [png(900), png(900, "blue")],
        "fonts/own.ttf": [bundled_font("Play", bold).path.read_bytes() for bold in (False, True)],
        "icons/mark.svg": [icon.format(9), icon.format(5)],
    }
    for file, (first, _) in versions.items():
        write(f"g/{file}", first)
    picture = (
        '[[element]]\ntype = "image"\nfile = "a.png"\ntop = 30\nheight = 20\nwhen = "{{ card.name == \'Ant\' }}"\n'
    )
    folder = game(
        template=picture + TEXT.replace("card.name", "card.text") + 'font = "own.ttf"',
        rows="name,text\nAnt,Hi :mark:\nBee,\n",
    )
    assert pnp("build", "--game", folder).status == 0
    assert pnp("build", "--game", folder, "--changed", "--json").json["remove"] == []
    write(f"g/{name}", versions[name][1])
    assert pnp("build", "--game", folder, "--changed", "--json").json["remove"] == [
        {"deck": "main", "name": "Ant", "count": 1}
    ]


def test_every_file_of_a_game_that_a_build_opens_came_through_the_door(copy_game, tmp_path):
    folder, opened, listening = copy_game("dont-blink").resolve(), set(), [True]
    sys.addaudithook(lambda event, given: listening and event == "open" and opened.add(str(given[0])))
    game = api.load(folder)
    api.build(game, out=tmp_path / "out", box=True)
    listening.clear()
    own = {name for name in opened if name.startswith(str(folder))}
    used = {str(path.relative_to(folder)) for path in game.files.used if path.is_relative_to(folder)}
    assert {"game.toml", "units.csv", "rulebook.md", "templates/character.toml", "icons/katana.svg"} <= used
    assert "rules.py" not in used
    assert {name for name in own if not name.endswith(".py")} <= set(map(str, game.files.used))


@pytest.mark.parametrize(("colour", "severity"), [("#202020", "warning"), ("#505050", "note"), ("#ffffff", None)])
def test_text_that_pnp_places_is_checked_through_turns_and_scales(colour, severity):
    ground = Group([Path(circle(0, 0, 5), "#101010")], 30, 30, scale=2)
    words = Group([Text(-3, 1, "Fen", bundled_font(), 8, colour)], 30, 30, rotate=90)
    FaceChecks(report := Report()).check(Face(Size(60, 60), [ground, words]), 3, Place("game.toml", 4))
    assert [(f.code, f.severity, f.place.line) for f in report] == [("low-contrast", severity, 4)] * bool(severity)
