"""Speed, guarded by counts that no busy machine changes. Each limit is about a tenth over what pnp takes."""

import cProfile
import subprocess
import sys

import pnp
from benchmarks.lists import write_decks, write_list

UNNEEDED = """
    pikepdf pypdfium2 lxml resvg_py tinycss2 fontTools openpyxl xlrd yaml urllib3 ssl polib markdown_it icepool rich
    tomlkit segno multiprocessing concurrent pnp.dice pnp.odds.functions pnp.sim pnp.table pnp.preview pnp.editing
    regex pnp.draw.text.shaper pnp.draw.text.language pnp.components.boards pnp.components.pieces pnp.output.press
"""


def calls(work):
    """How many times it enters a Python function."""
    with cProfile.Profile(builtins=False) as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


def more_calls(few, more, out):
    """What building one game takes beyond another, once everything is imported."""
    pnp.build(more, out=out / "first")
    return calls(lambda: pnp.build(more, out=out / "more")) - calls(lambda: pnp.build(few, out=out / "few"))


def test_a_text_deck_imports_only_what_it_needs(tmp_path):
    write_list(tmp_path / "cards.csv", 9)
    build = "main(['build', '--game', 'cards.csv'], standalone_mode=False)"
    code = f"import sys; from pnp.cli import main; {build}; print('LOADED', *sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=tmp_path)
    loaded = set(run.stdout.partition("LOADED")[2].split())
    assert "pnp.output.pdf" in loaded
    assert not loaded & set(UNNEEDED.split())
    assert len([name for name in loaded if name.startswith("pnp")]) <= 245


def test_one_more_card_takes_few_calls(tmp_path):
    write_list(few := tmp_path / "few.csv", 300)
    write_list(more := tmp_path / "more.csv", 500)
    assert 0 < more_calls(few, more, tmp_path / "out") / 200 <= 450


def test_one_more_deck_takes_few_calls(tmp_path):
    write_decks(few := tmp_path / "few", 14, 2)
    write_decks(more := tmp_path / "more", 18, 2)
    assert 0 < more_calls(few, more, tmp_path / "out") / 4 <= 21_000


def test_one_more_simulated_game_takes_few_calls():
    def play(games):
        return calls(lambda: pnp.simulate("lords-of-time", games=games, players=4, jobs=1))

    play(1)
    assert 0 < (play(250) - play(50)) / 200 <= 325
