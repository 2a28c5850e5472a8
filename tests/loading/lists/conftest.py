from dataclasses import dataclass
from pathlib import Path

import pytest

from pnp.diagnostics import Diagnostic, Report
from pnp.loading.lists import read_decks
from pnp.model.deck import Deck
from pnp.model.request import Request


@dataclass
class Reading:
    decks: list[Deck]
    diagnostics: list[Diagnostic]

    @property
    def deck(self):
        (deck,) = self.decks
        return deck

    @property
    def counts(self):
        return {card.name: card.count for card in self.deck}

    @property
    def problems(self):
        """The code and line of each error and warning."""
        return [(found.code, found.place.line) for found in self.diagnostics if found.severity != "note"]

    def said(self, code):
        return "\n".join(str(found) for found in self.diagnostics if found.code == code)


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """Reads a path, or text or bytes saved under `name`, as a bare list."""
    folder = tmp_path_factory.mktemp("lists")

    def run(content, name="cards.csv", **options):
        path = content if isinstance(content, Path) else folder / name
        if path is not content:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        report = Report()
        return Reading(read_decks(path, Request(str(path), **options), report), list(report))

    return run
