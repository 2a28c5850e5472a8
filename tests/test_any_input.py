"""Good files, spoilt in seeded ways. Each gives a result or a diagnostic with a place, never a traceback."""

import copy
import json
import re
from contextlib import suppress
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pnp
from pnp.checks.pipeline import check
from pnp.checks.purpose import Purpose
from pnp.diagnostics import BadValue, Place, PnpError, Report
from pnp.draw.art import Gallery
from pnp.draw.curves import paths_in
from pnp.draw.drawn_line import drawn_line
from pnp.draw.geometry import Contour, bounds
from pnp.draw.icon_art import icon_of, simple_icon
from pnp.draw.shapes import Page
from pnp.draw.svg.path_data import outline_of, path_data
from pnp.editing.toml_values import value_text
from pnp.files import Files
from pnp.kits.home.changes import read_baseline
from pnp.kits.home.differences import differences
from pnp.kits.manifest import Removal
from pnp.kits.release.record import read_record
from pnp.loading.game import read_game
from pnp.loading.web.lock import lock_bytes, read_lock
from pnp.model.keywords import Glossary, Keyword, unmarked
from pnp.model.request import Request
from pnp.model.wording import shown
from pnp.odds.needs import need_odds
from pnp.output.pdf import write_pdf
from pnp.sim.balance.knobs import read_knobs
from pnp.sim.balance.targets import read_target
from pnp.sim.plan import BadOption
from pnp.units import Size
from tests.draw.test_fonts import make_font
from tests.draw.test_simple_svg import HEAD, SIMPLE
from tests.drawings import svg
from tests.paintings import as_file, painting
from tests.printing import element, template_game

NUMBERS = ["0", "-1", "2", ".000001", "9999", "1e30", "1e999", "nan", "²", "50%", ""]
VALUES = [0, -1, 1e-9, 0.5, 4999, 1e9, "", "none", "x", "{{ none }}", True, [], [0, 0], [[]], {}, {"": ""}]
TEXT = element("text", left=5, right=5, top=5, bottom=5, text='"{{ card.name }}"')


def spoilt_texts(text, count):
    """Each has one number or word swapped for an odd number, another of its words, or nothing."""
    chance, words = Random(1), list(re.finditer(r"[\d.]+|[\w-]+", text))
    for word in (chance.choice(words) for _ in range(count)):
        new = chance.choice(NUMBERS) if word[0][0].isdigit() or chance.random() < 0.3 else chance.choice(words)[0]
        yield text[: word.start()] + new + text[word.end() :]


def spoilt_trees(tree, count):
    """Each has one value, at any depth, swapped for an odd one."""

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    chance = Random(1)
    for _ in range(count):
        holder, key = chance.choice(list(places(spoilt := copy.deepcopy(tree))))
        holder[key] = chance.choice(VALUES)
        yield spoilt


def spoilt_bytes(data, count):
    chance = Random(1)
    for at in (chance.randrange(len(data)) for _ in range(count)):
        yield data[:at] + bytes([chance.choice([0, 1, 127, 255])]) + data[at + 1 :]


def toml(tables):
    return "".join(f"{key} = {value_text(value)}\n" for key, value in tables.items())


def accepted(diagnostics):
    assert [found for found in diagnostics if found.severity == "error" and not found.place.file] == []
    return all(found.severity != "error" for found in diagnostics)


def prints(folder, **options):
    """Whether the game passes its checks, in which case its cards must reach a PDF."""
    try:
        review = check(read_game(Request(str(folder), **options)), Purpose("home"))
        review.raise_errors()
        faces = [card.front for deck in review.decks for card in review.components.cards(deck)]
        write_pdf(folder.parent / "cards.pdf", [Page(face.size, face.shapes) for face in faces], title="")
    except PnpError as error:
        assert not accepted(error.diagnostics)
        return False
    return True


def art_in(path):
    report, gallery = Report(), Gallery(Files(path.parent))
    try:
        art = gallery.get(path.name, Place("cards.csv", 2), report)
        gallery.decode(report, lambda *_: None)
    except PnpError as error:
        art = report.extend(error.diagnostics)
    assert art or [found for found in report if found.place.file]
    return art if accepted(report) else None


DRAWING = svg(
    "<style>:root{--a:hsl(120deg 50% 50%)} g>.a:nth-child(2n+1){fill:var(--a);transform:rotate(9deg)}</style>"
    '<linearGradient id="g" x2="1"><stop offset="0" stop-color="#f00"/><stop offset="1"/></linearGradient>'
    '<clipPath id="c"><circle r="60"/></clipPath><g clip-path="url(#c)" transform="matrix(1 0 0 1 5 5)">'
    '<rect id="r" class="a" width="40" height="30" rx="4" stroke="url(#g)" stroke-dasharray="3 1"/>'
    '<use href="#r" x="20"/><path d="M0 0A9 9 0 1 1 20 20Q5 9 0 30z" style="opacity:.5"/></g>'
)


def test_svg_with_css(write):
    arts = [art_in(write("game/a.svg", text)) for text in spoilt_texts(DRAWING, 120)]
    assert {art is None for art in arts} == {True, False}
    assert all(art.width > 0 and b"<style" not in art.svg for art in arts if art)


def test_the_short_way_for_icons_takes_nothing_that_the_full_reading_draws_otherwise(write):
    texts = spoilt_texts(f"{HEAD}{''.join(SIMPLE)}</svg>", 100)
    icons = {text: icon for text in texts if (icon := simple_icon(text, False))}
    assert icons
    for text, short in icons.items():
        full = icon_of(art_in(write("game/a.svg", text)), False)
        assert len(list(paths_in(short.shapes))) == len(list(paths_in(full.shapes))), text


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_pictures(write, kind):
    files = enumerate(spoilt_bytes(as_file(painting((8, 8)), kind), 15))
    arts = [art_in(write(f"game/{number}.png", data)) for number, data in files]
    assert all(art.image().size == (art.width, art.height) for art in arts if art)


POINT = st.tuples(*[st.integers(-99, 99).map(float)] * 2)
STEPS = st.lists(POINT | st.tuples(POINT, POINT, POINT).map(lambda points: sum(points, ())), min_size=1, max_size=6)


@given(POINT, STEPS)
def test_an_outline_survives_as_path_data_and_fills_its_size_or_is_refused(start, steps):
    outline = (Contour((start, *steps), True),)
    assert outline_of(path_data(outline)) == outline
    with suppress(BadValue):
        line, _ = drawn_line(outline, Size(60, 40), True)
        assert bounds((Contour(tuple(line.points)),)) == pytest.approx((0, 0, 60, 40), abs=0.2)


@given(st.lists(st.sampled_from([*"MLHVCSQTAZlcaz,-.", " 0", " 1", " 7 3", "e9", " 1e-12"]), max_size=25))
def test_any_path_data_is_finite_or_refused(parts):
    with suppress(BadValue):
        outline = outline_of("M1 1" + "".join(parts))
        assert all(abs(value) < 1e30 for steps, _ in outline for step in steps for value in step)


def test_paints_and_effects(write):
    ramp = {"gradient": "radial", "angle": 30, "stops": [[0, "#f008"], "none", "#00f"]}
    box = {"left": 5, "top": 5, "width": 30, "height": 20}
    elements = [
        {"type": "rect", **box, "fill": ramp, "stroke": "#000", "dash": [1, 2], "radius": 2, "opacity": 0.5},
        {"type": "text", **box, "text": "Hi", "outline": {"width": 0.3}, "shadow": {"offset": [1, 1], "blur": 0}},
        {"type": "path", "d": "M0 0L9 9H4Z", "view_box": [0, 0, 9, 9], "flip": "both", "blend": "multiply"},
    ]
    templates = (toml({"element": each}) for each in spoilt_trees(elements, 50))
    assert {prints(template_game(write, text)) for text in templates} == {True, False}


def test_the_tables_of_components(write):
    tables = {
        "pieces": {"coin": {"kind": "token", "shape": "hex", "size": 20, "count": 2}},
        "boards": {"road": {"kind": "track", "map": "o o o", "routes": ["A1 C1"]}},
        "release": {"papers": ["a4"], "max_size": "2 MB"},
    }
    texts = map(toml, spoilt_trees(tables, 25))
    assert {prints(write("game/game.toml", text).parent) for text in texts} == {True, False}


def test_documents(write):
    text = "# Rules\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n1. Draw {{ 3 * 2 }}.\n\n{{ show_cards(decks.main) }}\n"
    folder = template_game(write, TEXT)
    assert {write("game/rulebook.md", each) and prints(folder) for each in spoilt_texts(text, 15)} == {True, False}


@pytest.mark.parametrize("kind", ["ttf", "otf", "variable", "layers"])
def test_fonts(write, without_extras, kind):
    folder = template_game(write, TEXT + 'font = "x.ttf"', "name\nA **A** ☺\n")
    fonts = spoilt_bytes(make_font("A☺", kind), 8)
    assert True in {write("game/fonts/x.ttf", data) and prints(folder) for data in fonts}


PO = r"""msgid ""
msgstr "Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10<5 ? 1 : 2;\n"

#: main.csv:2
msgctxt "name"
msgid "A"
msgstr "Ä"

msgctxt "pnp's own words"
msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "eine"
msgstr[1] "{count} Karten"
"""


def test_catalogues(write):
    folder, read = template_game(write, TEXT), set()
    for text in spoilt_texts(PO, 80):
        write("game/de.po", text)
        game = read_game(Request(str(folder), lang="de"))
        read.add(accepted(game.diagnostics))
        assert all(game.words("{count} card", "{count} cards", count=count) for count in (0, 1, 5, 1000))
    assert read == {True, False}


WORDS = st.lists(st.sampled_from(["Fly", "fly", "Armour", " 2", " X", " ", ".", "*", "İ", "飛", "<b>", ":x:"]))


@given(WORDS.map("".join))
def test_marking_keywords_loses_nothing_and_can_be_done_twice(text):
    glossary = Glossary(tuple(Keyword(name, "", "", (name,), Place()) for name in ("Fly", "Armour {n}", "飛", "i")))
    marked = shown(glossary.marked(text))
    assert (unmarked(marked), shown(glossary.marked(marked))) == (text, marked)


def test_release_records_and_manifests(write, tmp_path):
    game, read = pnp.load(write("c.csv", "name\nOwl\n")), set()
    cards = {"fingerprints": {"c": [["Owl", "ab", 2]]}, "cells": {"c": [["cost"], [["Owl", "2", "3"]]]}}
    record = {"format": 1, "game": "c", "version": "1", "cards": [{"language": "en", "ink": "full", **cards}]}
    for each in spoilt_trees(record | cards | {"files": {}}, 100):
        with ZipFile(tmp_path / "old.zip", "w") as archive:
            archive.writestr("release.json", json.dumps(each))
        try:
            earlier = [
                read_baseline(write("manifest.json", json.dumps(each)), True),
                *read_record(tmp_path / "old.zip").cards,
            ]
        except PnpError as error:
            read.add(accepted(error.diagnostics))
            continue
        now, gone = {"c": (["cost"], [["Owl", "1", "4"]])}, [Removal("c", "Owl", 2)]
        read.add(all(differences(game, old.cells, now, [], gone)[0].text for old in earlier))
    assert read == {True, False}


@pytest.mark.parametrize("key", ["game", "fingerprints", "cells"])
def test_a_manifest_with_half_a_surrogate_pair_is_refused(write, key):
    odd = {"game": "\ud800", "fingerprints": {"c": [["\ud800", "ab", 1]]}, "cells": {"c": [["\ud800"], []]}}
    manifest = {"format": 1, "files": [], "fingerprints": {}, key: odd[key]}
    with pytest.raises(PnpError, match="no-baseline"):
        read_baseline(write("manifest.json", json.dumps(manifest)), True)


def test_a_lock_vouches_for_no_digest_that_it_does_not_hold(write, tmp_path):
    digests = {"sea.csv": "ab12", "é/b.xlsx": "cd34"}
    for text in spoilt_texts(lock_bytes(digests).decode(), 60):
        write("pull.lock", text)
        assert all(json.dumps(digest) in text for digest in read_lock(Files(tmp_path)).values())
    write("pull.lock", lock_bytes(digests))
    assert read_lock(Files(tmp_path)) == digests


def test_needs_adjustments_and_targets(write):
    write("game/c.csv", "name,count,cost\nAnt,3,1\nBee,2,2.5\n")
    game = pnp.load(write("game/game.toml", "[decks.c]\n[parameters]\nhand = 5\n").parent)
    for text in spoilt_texts("sum(cost * 2) >= 3 and count(name == 'Ant') < 2", 40):
        with suppress(PnpError):
            assert 0 <= need_odds(game.decks["c"], [3], text)[0].mean <= 1
    for text in (*spoilt_texts("hand=4..7:1", 30), *spoilt_texts("c[*].cost=1,2.5", 30)):
        with suppress(BadOption):
            assert all(knob.values for knob in read_knobs(game, [text]))
    (knob,) = read_knobs(game, ["hand=1'000,−2"])
    assert (knob.paths(None), knob.size("−2")) == ([["1'000"], ["−2"]], 7 / 1002)
    for text in spoilt_texts("wins[red]=60%", 30):
        with suppress(BadOption):
            assert read_target(str(target := read_target(text))).who == target.who
