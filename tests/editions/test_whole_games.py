"""Bundled games in a made-up language, in which any English that is left stands out."""

import re

import polib
import pytest

import pnp as api
from pnp.expressions.translated import parts_of
from pnp.model.translations import MARKUP

KEPT = rf"\{{[{{%].*?[}}%]\}}|{MARKUP.pattern}"


def blotted(text):
    return re.sub(rf"({KEPT})|[A-Za-z]", lambda found: found[1] or "ö", text, flags=re.DOTALL)


def made_up(source):
    """Every letter that prints becomes ö, inside the strings of an expression too."""
    code = parts_of(source).code

    def strings(tag):
        return re.sub(r"'[^']*'", lambda each: each[0] if each[0] in code else blotted(each[0]), tag[0])

    return re.sub(r"\{[{%].*?[}%]\}", strings, blotted(source), flags=re.DOTALL)


@pytest.mark.parametrize("name", ["interface-of-time", "keys-of-chronos"])
def test_the_file_holds_every_word_of_the_cards_boards_and_pieces(name, copy_game, pdf_text, tmp_path):
    folder = copy_game(name)
    for document in folder.glob("*.md"):
        document.unlink()
    toml = folder / "game.toml"
    toml.write_text(re.sub(r"(?m)^\[documents\..*\n(?:.+\n)*", "", toml.read_text("utf-8")), "utf-8")
    file = polib.pofile(str(api.translate(folder, lang="de").path))
    for entry in file:
        entry.msgstr = "" if entry.msgid_plural else made_up(entry.msgid)
        entry.msgstr_plural = {number: made_up(entry.msgid) for number in entry.msgstr_plural}
    file.save()
    kit = api.build(folder, out=tmp_path, lang="de", boards="fit")
    assert not [str(each) for each in kit.diagnostics if "transl" in each.code]
    text = " ".join(pdf_text(kit, role) for role in {each.role for each in kit.files} - {"guide"})
    assert set(re.findall(r"[A-Za-z]{2,}", text)) <= {"mm", "in"}
