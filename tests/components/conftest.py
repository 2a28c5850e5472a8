"""Builds a small game of boards or documents, as a user would."""

import io
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image


@dataclass
class Built:
    run: object
    folder: Path

    def file(self, name):
        """The one PDF whose name ends so, as in "boards" or "document-pad"."""
        (found,) = (file for file in self.run.json["files"] if file["path"].endswith(f"-{name}.pdf"))
        return Path(found["path"])

    @property
    def faults(self):
        return [(found["severity"], found["code"], found["line"]) for found in self.run.json["diagnostics"]]


@pytest.fixture
def build(pnp, write):
    """`tables` start on line 3 of game.toml. Each of `files` is text, or the colour and pixels of a flat picture."""

    def run(tables, *flags, files=None):
        folder = write("game/game.toml", f'format = 1\ntitle = "Fen"\n{tables}').parent
        for name, content in (files or {}).items():
            if isinstance(content, tuple):
                Image.new("RGB", content[1], content[0]).save(data := io.BytesIO(), "PNG")
                content = data.getvalue()
            write(f"game/{name}", content)
        return Built(pnp("build", "--game", folder, "--json", *flags), folder)

    return run
