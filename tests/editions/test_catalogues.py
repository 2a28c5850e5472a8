"""pnp's own printed words: every message of the source is in each shipped catalogue, and prints."""

import re
import shutil
import subprocess

import polib
import pypdfium2
import pytest

import pnp as api
from pnp.loading.catalogues import bundled_catalogue
from pnp.model.catalogue import Catalogue, phrase
from scripts.update_catalogues import CATALOGUES, messages

EACH = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def wanted():
    return messages()


def fixed_parts(text):
    """Placeholders, flags and the number of bold marks, which a translation must keep."""
    return sorted(re.findall(r"\{\w+\}|--[a-z-]+|\*\*", text))


def test_three_languages_ship():
    assert [path.stem for path in CATALOGUES] == ["de", "es", "fr"]


@EACH
def test_a_catalogue_has_every_message_and_no_other(path, wanted):
    file = polib.pofile(str(path))
    have = {(entry.msgid, entry.msgid_plural) for entry in file.translated_entries()}
    assert have == set(wanted), "run scripts/update_catalogues.py, and translate what it lists"
    assert "Model-translated" in file.header


@EACH
def test_a_translation_keeps_its_placeholders(path):
    for entry in polib.pofile(str(path)):
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fixed_parts(text) == fixed_parts(entry.msgid), entry.msgid


@EACH
@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
def test_gettext_takes_a_catalogue(path, tmp_path):
    subprocess.run(["msgfmt", "--check", "-o", tmp_path / "out.mo", path], check=True)


def test_plurals_numbers_and_lists():
    english, german, french = Catalogue(), bundled_catalogue("de-AT"), bundled_catalogue("fr")
    cards = [
        words("{count} card", "{count} cards", count=n) for words in (english, german, french) for n in (0, 1, 1200)
    ]
    assert cards == [
        *("0 cards", "1 card", "1,200 cards"),
        *("0 Karten", "1 Karte", "1.200 Karten"),
        *("0 carte", "1 carte", "1\u00a0200 cartes"),
    ]
    assert [german.listed(items) for items in ("", "a", "abc")] == ["", "a", "a, b und c"]


def test_a_phrase_is_english_until_it_is_translated():
    how = phrase("double-sided, flip on {edge}", edge=phrase("long edge"))
    assert how == "double-sided, flip on long edge"
    assert bundled_catalogue("de")(how) == "beidseitig, über die lange Kante wenden"


def test_a_value_is_never_read_as_a_placeholder():
    assert Catalogue()("{first} and {last}", first="{last}", last="b") == "{last} and b"


GAME = """format = 1
language = "{language}"
title = "Xx"
players = [2, 4]
needs = ["Xa", "Xb"]
[decks.xy]
back = "sigil-back"
[boards.xz]
kind = "square"
columns = 12
rows = 12
cell = 25
[pieces.xu]
kind = "standee"
label = "Xv"
[pieces.xw]
kind = "token"
"""


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_a_whole_kit_has_no_english(language, write, tmp_path):
    write("g/xy.csv", "name,text\nXc,Xd\n")
    write("g/rulebook.md", "{{ show_components() }}\n\n{{ page_break() }}\n\n> [!WARNING] Xe\n> Xf\n")
    folder = write("g/game.toml", GAME.format(language=language)).parent
    kit = api.build(folder, out=tmp_path / "out", box=True, manual_duplex=True, bleed=1)
    printed = {}
    for file in kit.files:
        with pypdfium2.PdfDocument(file.path) as document:
            text = " ".join(page.get_textpage().get_text_range() for page in document)
            printed[file.role] = (len(document), re.sub(r"\S+\.pdf|--layout\s+fold|--\S+", "", text))
    english = r"\b(the|and|of|to|with|sheets?|cards?|print|front|back|fold|glue|players|rulebook|care|box|pieces)\b"
    assert set(printed) == {"guide", "cards", "boards", "pieces", "rules", "box"}
    for role, (_, text) in printed.items():
        assert not re.findall(english, text, re.IGNORECASE), role
    assert printed["guide"][0] == 1
    assert kit.files[0].print == "read this first; it need not be printed"
