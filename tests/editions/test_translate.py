"""`pnp translate`, and reading its file back."""

import shutil
import subprocess

import polib
import pytest

import pnp as api
from pnp.loading.catalogues import plural_form
from pnp.model.catalogue import Catalogue

CARDS = 'name,type,icon,cost,text\nOwl,Bird,owl,2,"Draw 2 ""wise"" cards.\nRest."\nJay,Bird,bird,1,Steal a coin.\n'
TOML = """language = "en"
[decks.main]
[variants.mean]
set = { "main[Jay].text" = "Steal a crown." }
"""
GERMAN = {
    "Wood": "Wald",
    "Main": "Stapel",
    "Cost": "Kosten",
    "Owl": "Eule",
    "Jay": "Häher",
    "Bird": "Vogel",
    'Draw 2 "wise" cards.\nRest.': "Ziehe 2 Karten.",
    "Steal a coin.": "Stiehl eine Münze.",
    "Steal a crown.": "Stiehl eine Krone.",
}


def entries(path):
    return {entry.msgid: entry for entry in polib.pofile(str(path)) if entry.msgctxt != "pnp's own words"}


def fill(path, texts, comment=""):
    file = polib.pofile(str(path))
    for entry in file:
        if entry.msgid in texts:
            entry.msgstr, entry.tcomment = texts[entry.msgid], comment
    file.save()


@pytest.fixture
def translated(game):
    folder = game(TOML, main_csv=CARDS)
    fill(api.translate(folder, lang="de").path, GERMAN, "Checked.")
    return folder


def test_it_lists_what_prints_once_and_nothing_else(pnp, game):
    folder = game(TOML, main_csv=CARDS, rulebook_md="Play.")
    result = pnp("translate", "--game", folder, "--lang", "de", "--json").json
    assert set(entries(folder / "de.po")) == set(GERMAN)
    assert (result["done"], result["left"], result["documents_left"]) == (0, 9, ["rulebook.de.md"])
    assert entries(folder / "de.po")["Bird"].occurrences == [("main.csv", "2"), ("main.csv", "4")]


def test_a_filled_file_is_a_whole_edition(translated, lay_out):
    laid = lay_out(translated, lang="de", variants=["mean"])
    assert (laid.text("Jay"), laid.problems) == ("VOGEL 1 KOSTEN Häher Stiehl eine Krone.", [])


def test_a_second_run_changes_nothing(translated):
    first = api.translate(translated, lang="de").path.read_bytes()
    result = api.translate(translated, lang="de")
    assert (result.path.read_bytes(), result.done, result.left) == (first, 9, 0)
    assert entries(result.path)["Owl"].tcomment == "Checked."


def test_what_has_gone_stale_is_marked_and_does_not_print(translated, game, lay_out, tmp_path):
    game(TOML.replace("crown", "crowd"), main_csv=CARDS.replace("Steal a coin.", "Nap.").replace("Owl,", "Elk,"))
    result = api.translate(translated, lang="de")
    now = entries(result.path)
    assert (now["Nap."].fuzzy, now["Nap."].previous_msgid, now["Nap."].tcomment) == (True, "Steal a coin.", "Checked.")
    assert (now["Owl"].obsolete, now["Owl"].msgstr, now["Elk"].msgstr) == (True, "Eule", "")
    assert (result.stale, result.obsolete, result.left) == (2, 1, 1)
    assert lay_out(translated, lang="de").text("Jay").endswith("Häher Nap.")
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "--check", "-o", tmp_path / "de.mo", result.path], check=True)
    game(TOML, main_csv=CARDS)
    back = entries(api.translate(translated, lang="de").path)
    assert [(back[text].msgstr, back[text].translated()) for text in ("Owl", "Steal a coin.")] == [
        ("Eule", True),
        ("Stiehl eine Münze.", True),
    ]


def test_a_column_comes_first_and_displaces_no_work(translated, game, lay_out):
    game(TOML, main_csv="name,name_de,text\nJay,Eichelhäher,Steal a coin.\n")
    laid = lay_out(translated, lang="de")
    assert "Eichelhäher" in laid.text("Jay")
    assert len(laid.found("overruled-translation")) == 1
    jay = entries(api.translate(translated, lang="de").path)["Jay"]
    assert (jay.msgstr, jay.tcomment) == ("Eichelhäher", "Checked.\nWas: Häher")


def test_a_game_corrects_pnps_words(translated, lay_out):
    fill(translated / "de.po", {"Rulebook": "Anleitung", "Page {number} of {total}": "Seite {nummer}"})
    laid = lay_out(api.translate(translated, lang="de").path.parent, lang="de")
    assert (laid.review.game.words("Rulebook"), laid.review.game.words("Glue")) == ("Anleitung", "Kleben")
    assert len(laid.found("translation-differs")) == 1


def test_a_game_supplies_another_language_with_its_plurals(game, lay_out):
    folder = game('language = "pl"\n[decks.main]', main_csv=CARDS)
    assert lay_out(folder).found("no-catalogue")
    result = api.translate(folder, lang="pl")
    assert (result.left, result.own_words_left > 100) == (0, True)
    file = polib.pofile(str(result.path))
    file.find("{count} card").msgstr_plural = {0: "{count} karta", 1: "{count} karty", 2: "{count} kart"}
    file.save()
    words = api.load(folder).words
    assert [words("{count} card", "{count} cards", count=n) for n in (1, 22, 25)] == ["1 karta", "22 karty", "25 kart"]


def test_a_bare_list_has_a_file_of_its_own(write, lay_out):
    result = api.translate(cards := write("wood.csv", CARDS), lang="de")
    fill(result.path, GERMAN)
    assert (result.path.name, lay_out(cards, lang="de").problems) == ("wood.de.po", [])


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        ('msgid "Owl"\nmsgstr "Eu"le"\n', "bad-po", 2),
        ("name,text\n", "bad-po", 1),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n/0;\\n"\n', "bad-po", None),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n-5;\\n"\n', "bad-po", None),
        ('msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=open(n);\\n"\n', "bad-po", None),
        ('msgid "Owl"\nmsgstr "Häher"\n'.encode("latin-1"), "bad-encoding", 2),
    ],
)
def test_a_damaged_file_is_reported_and_left_alone(pnp, game, content, code, line):
    folder = game(TOML, main_csv=CARDS, de_po=content)
    before = (folder / "de.po").read_bytes()
    run = pnp("translate", "--game", folder, "--lang", "de", "--json")
    assert (run.status, [each["line"] for each in run.found(code)]) == (1, [line])
    assert (folder / "de.po").read_bytes() == before


def test_it_needs_a_language_and_a_folder_of_ones_own(pnp):
    assert pnp("translate", "--game", "dr-who").status == 2
    assert "is bundled" in pnp("translate", "--game", "dr-who", "--lang", "de").err


@pytest.mark.parametrize("rule", ["0/(n-1000)", "500-n"])
def test_a_plural_rule_that_fails_only_for_a_large_number_gives_the_last_form(rule):
    words = Catalogue(plurals={"one": ["eine", "viele"]}, form=plural_form(f"plural={rule};"))
    assert words("one", "many", count=1000) == "viele"


def test_a_comment_at_the_top_stays_a_comment_however_it_starts(game):
    folder = game(TOML, main_csv=CARDS, de_po='# :-) Enjoy\n# , really\nmsgid ""\nmsgstr ""\n')
    for _ in range(2):
        api.translate(folder, lang="de")
    assert (folder / "de.po").read_text("utf-8").startswith("#  :-) Enjoy\n#  , really\n")
