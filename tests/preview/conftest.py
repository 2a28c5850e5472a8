import shutil
from contextlib import ExitStack

import pytest

from pnp.model.request import Request
from pnp.preview.running import previewing

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
PATIENCE = 120_000  # Milliseconds. Only a test that fails waits this long.


@pytest.fixture
def serve():
    """Previews a game on a free port until the test ends, and gives the address. `editable=True` edits it."""
    with ExitStack() as stack:
        yield lambda game, **how: stack.enter_context(previewing(Request(str(game)), port=0, **how))


@pytest.fixture
def harbour(write):
    """A game with a deck, a board and a token. The text of its second card overflows."""
    write("harbour/ships.csv", f"name,count,text\nSloop,2,Sail far.\nBarge,1,{'Carry crates. ' * 300}\nTug,1,Pull.\n")
    game = 'format = 1\n[decks.ships]\nback = "sigil-back"\n[pieces.crate]\nkind = "token"\nlabel = "Crate"\n'
    return write("harbour/game.toml", game + '[boards.bay]\nkind = "square"\ncolumns = 3\nrows = 3\n').parent


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    playwright.expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=[*QUIET.split(), "--disable-gpu"])


@pytest.fixture
def visit(browser, serve):
    """Opens a game's page. A script error or a request to anywhere else fails the test."""
    pages, faults = [], []

    def open_page(game, editable=False, **window):
        address = serve(game, editable=editable)
        pages.append(page := browser.new_page(**window))
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
