"""Fixtures for every test."""

import json
import shutil
import sys
from dataclasses import dataclass

import pytest
from click.testing import CliRunner
from hypothesis import settings

from pnp.cli import main
from pnp.resources import bundled_games

pytest_plugins = ["tests.press"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """No test reads or fills the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PNP_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def found(self, code):
        """The diagnostics with one code, from a run with --json."""
        return [found for found in self.json["diagnostics"] if found["code"] == code]


@pytest.fixture
def pnp(tmp_path, monkeypatch):
    """Runs the command in an empty folder: `pnp("build", "--game", "cards.csv")`. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    for name in ("PNP_PAPER", "PNP_BACK_OFFSET"):
        monkeypatch.delenv(name, raising=False)

    def run(*arguments, input=None):
        result = CliRunner().invoke(main, [str(a) for a in arguments], input=input, catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes under the test's folder, and gives the path."""

    def put(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return put


@pytest.fixture
def copy_game(tmp_path):
    """An editable copy of a bundled game."""
    return lambda game_id: shutil.copytree(bundled_games()[game_id], tmp_path / "copy" / game_id.replace("-", "_"))


@pytest.fixture
def without_extras(monkeypatch, tmp_path):
    """As on a machine with the base install alone, whose only system fonts are in the test's folder `system`."""
    from pnp.draw import fonts
    from pnp.draw.text import breaks, hyphens

    def forget():
        for cached in (fonts._script_font, breaks.has_word_dictionary, hyphens.dictionary):
            cached.cache_clear()

    for name in ("icu4py", "manimgx_fonts", "noto_cjk_sans_jp_bold", "noto_cjk_sans_jp_regular", "pyphen"):
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.setenv("PNP_FONT_PATH", str(tmp_path / "system"))
    forget()
    yield
    forget()
