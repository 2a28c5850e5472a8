import pytest

from pnp.diagnostics import NOWHERE, PnpError, Report
from pnp.draw.art import Gallery
from pnp.files import Files


@pytest.fixture
def read(write, tmp_path):
    """The art in a new file of a game, if it can be read, and what was found."""

    def run(content, name="art/a.svg"):
        write(f"game/{name}", content)
        report = Report()
        try:
            return Gallery(Files(tmp_path / "game")).get(name, NOWHERE, report), list(report)
        except PnpError as error:
            return None, list(error.diagnostics)

    return run
