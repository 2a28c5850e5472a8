"""`language`, --lang and the edition's folder."""

import pytest

import pnp as api
from pnp.model.language import language_tag

CARDS = "name,text\nFuchs,Ziehe 1 Karte.\n"


@pytest.mark.parametrize(
    ("typed", "tag"), [("DE", "de"), ("pt_br", "pt-BR"), ("zh-hant-tw", "zh-Hant-TW"), ("es-419", "es-419")]
)
def test_a_tag_takes_its_usual_spelling(typed, tag):
    assert language_tag(typed) == tag


@pytest.mark.parametrize("typed", ["German", "", "d", "../de", "de-"])
def test_what_is_no_tag_is_refused(pnp, write, typed):
    run = pnp("build", "--game", write("cards.csv", CARDS), "--lang", typed)
    assert run.status == 2
    assert "is not a language tag" in run.err


def test_the_language_in_force(write):
    folder = write("g/main.csv", CARDS).parent

    def loaded(top, **options):
        write("g/game.toml", f"format = 1\n{top}\n[decks.main]\n")
        game = api.load(folder, **options)
        return game.language, game.language_declared

    assert loaded("") == ("en", False)
    assert loaded('language = "de"') == ("de", True)
    assert loaded('language = "de"', lang="fr_ca") == ("fr-CA", True)
    with pytest.raises(api.PnpError, match=r"game\.toml:2"):
        loaded('language = "Deutsch"')


def test_only_another_language_names_the_folder(write, tmp_path):
    write("g/main.csv", CARDS)
    folder = write("g/game.toml", 'format = 1\nlanguage = "de"\n[decks.main]\n[variants.es]\n').parent
    names = [
        api.build(folder, out=tmp_path, only=["role:cards"], lang=lang).files[0].path.parent.name.split("-only")[0]
        for lang in (None, "de", "fr", "es")
    ]
    assert names == ["a4", "a4", "a4-fr", "a4-lang-es"]


def test_a_loaded_game_keeps_its_language(write):
    with pytest.raises(ValueError, match=r"pnp\.load"):
        api.validate(api.load(write("cards.csv", CARDS)), lang="de")
