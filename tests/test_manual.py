"""The README and docs/ against each other and against the code."""

import re
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from pnp import load
from pnp.table import Pile, Table
from scripts.remake.__main__ import SUBJECTS
from scripts.remake.figures import MARKED, place, rate

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """The file and the anchor of each relative link or picture."""
    for token in (child for block in tokens(page) for child in block.children or ()):
        address = urlsplit(token.attrs.get("href") or token.attrs.get("src") or "other:")
        if not address.scheme:
            yield (page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment)


def anchors(page):
    """As GitHub makes them of the headings."""
    found = tokens(page)
    headings = [found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    broken = [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {*PAGES[1:], *(ROOT / "docs/pictures").iterdir()} - linked == set()


def test_the_python_page_runs_and_its_attributes_exist(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "lords-of-time-cards.pdf" in capsys.readouterr().out
    game = load("lords-of-time")
    things = {"Game": game, "Deck": game.decks["moon"], "Card": game.decks["moon"].cards[0]}
    rows = re.findall(r"^\| `(Game|Deck|Card)` \| (.*?) \|", page, re.MULTILINE)
    assert {kind for kind, _ in rows} == set(things)
    assert [
        name for kind, cell in rows for name in re.findall(r"`(\w+)", cell) if not hasattr(things[kind], name)
    ] == []


def test_the_table_page_names_all_that_rules_can_use():
    page = (ROOT / "docs/table.md").read_text(encoding="utf-8")
    names = {*dir(Table(load("lords-of-time"))), *vars(Pile)}
    assert [name for name in names if not name.startswith("_") and not re.search(rf"`{name}[`(]", page)] == []


def test_the_ids_of_the_sigil_frame_are_listed():
    listed = re.search(r"elements by id:(.*?)\n\n", (ROOT / "docs/templates.md").read_text(encoding="utf-8"), re.DOTALL)
    frame = (ROOT / "templates/cards/sigil.toml").read_text(encoding="utf-8")
    assert set(re.findall("`(.*?)`", listed[1])) == set(re.findall(r'(?m)^id = "(.*?)"', frame))


def test_the_script_remakes_every_marked_figure():
    subjects = [import_module(f"scripts.remake.{name}") for name in SUBJECTS]
    marked = {found["name"] for page in PAGES for found in MARKED.finditer(page.read_text(encoding="utf-8"))}
    assert marked == {name for subject in subjects for name in getattr(subject, "FIGURES", {})}


def test_a_figure_is_replaced_between_its_marks_alone(tmp_path, monkeypatch):
    page = tmp_path / "page.md"
    page.write_text("Won <!-- figures: a -->1%<!-- end -->, lost <!-- figures: b -->2%<!-- end -->.")
    monkeypatch.setattr("scripts.remake.figures.pages", lambda: [page])
    won = rate({"rate": 0.55, "low": 0.5191, "high": 1.0})
    assert [place("a", lambda: won, write=True) for _ in range(2)] == [True, False]
    assert (
        page.read_text()
        == "Won <!-- figures: a -->55.0% (51.9–100)<!-- end -->, lost <!-- figures: b -->2%<!-- end -->."
    )
