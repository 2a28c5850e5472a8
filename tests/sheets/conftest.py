"""A game folder from some tables, built through the API."""

import pytest

import pnp as api

FLAG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><path transform="translate(9 9)" d="{}"/></svg>'


@pytest.fixture
def game(write):
    """Every game has a list `land` of five tiles, the templates `red` and `blue`, and a lopsided `flag.svg`."""

    def make(tables, land="name,count\nFen,3\nCrag,2\n"):
        for name, colour in (("red", "#ff0000"), ("blue", "#0000ff")):
            write(f"game/templates/{name}.toml", f'background = "{colour}"')
        write("game/flag.svg", FLAG.format("M0 0H60L30 10Q50 25 40 40H0Z"))
        if "[decks.land]" in tables:
            write("game/land.csv", land)
        return write("game/game.toml", f'format = 1\ntitle = "T"\n{tables}').parent

    return make


@pytest.fixture
def built(game, tmp_path):
    """The files of a build by what follows the game's id in their names, without the guide."""

    def build(tables, **options):
        options.setdefault("only", ["role:cards", "role:pieces", *["role:box"] * options.pop("box", False)])
        kit = api.build(game(tables), out=tmp_path / "out", strict=True, **options)
        return {file.path.name.removeprefix("game-"): file.path for file in kit.files}

    return build


@pytest.fixture
def found(game):
    """The severity, code and line of all that validation finds."""
    return lambda tables, **more: [(d.severity, d.code, d.place.line) for d in api.validate(game(tables, **more))]
