"""Each limit in docs/game-folder.md, from both sides. Those too costly to reach are met at a smaller figure."""

import struct
import subprocess
import sys
import zlib
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from PIL import Image

import pnp
from pnp.draw.decoding import TooLarge, decode, open_image

DECK = "[decks.main]\n"
TOKEN = '[pieces.a]\nkind = "token"\n'
RECT = '[[element]]\ntype = "rect"\n'


def listed(text):
    return {"game.toml": DECK, "main.csv": text}


def templated(text, **others):
    files = {f"templates/{name}.toml": content for name, content in {"t0": text, **others}.items()}
    return {"game.toml": DECK + 'template = "t0"', "main.csv": "name\nA\n", **files}


def extended(depth):
    return templated(
        **{"text" if n == 0 else f"t{n}": f'extends = "t{n + 1}"' for n in range(depth)}, **{f"t{depth}": RECT}
    )


def themed(depth):
    themes = {f"templates/themes/t{n}.toml": f'extends = "t{n + 1}"' for n in range(depth)}
    themes[f"templates/themes/t{depth - 1}.toml"] = 'extends = "midnight"'
    return {"game.toml": 'theme = "t0"\n' + TOKEN, **themes}


def variables(depth):
    chain = "".join(f'v{n} = "{{{{ v{n + 1} }}}}"\n' for n in range(depth))
    return templated(f'[vars]\n{chain}v{depth} = 1\n{RECT}left = "{{{{ v0 }}}}"')


def groups(depth):
    parents = ["", *(f'parent = "g{n}"\n' for n in range(depth - 1))]
    return templated("".join(f'[[element]]\ntype = "group"\nid = "g{n}"\n{each}' for n, each in enumerate(parents)))


def board(keys):
    return {"game.toml": f'{TOKEN}[boards.b]\nkind = "square"\nprint = false\n{keys}'}


def rulebook(text):
    return {"game.toml": TOKEN, "rulebook.md": text}


def cards(total):
    counts = [10_000] * (total // 10_000) + [total % 10_000]
    return listed("name,count\n" + "".join(f"{'ABCDEFGHIJK'[at]},{count}\n" for at, count in enumerate(counts)))


def wide(columns):
    return listed(f"name{',' * (columns - 1)}note\nA{',' * (columns - 1)}x\n")


def loads(game):
    try:
        return pnp.load(game).diagnostics
    except pnp.PnpError as error:
        return error.diagnostics


LIMITS = {
    "cards": (100_000, cards, loads),
    "copies of a row": (10_000, lambda n: listed(f"name,count\nA,{n}\n"), loads),
    "a cell": (20_000, lambda n: listed(f"name,text\nA,{'x' * n}\n"), loads),
    "columns": (16_384, wide, loads),
    "spaces a side": (100, lambda n: board(f"columns = {n}\nrows = 2"), loads),
    "marks": (200, lambda n: board("columns = 2\nrows = 2\nmarks = [" + '{ at = "A1" },' * n + "]"), loads),
    "copies of a piece": (1000, lambda n: {"game.toml": f"{TOKEN}count = {n}"}, loads),
    "items of a piece": (1000, lambda n: {"game.toml": f'{TOKEN}for_each = "{{{{ range({n}) }}}}"'}, loads),
    "themes": (20, themed, loads),
    "templates": (20, extended, pnp.validate),
    "variables": (20, variables, pnp.validate),
    "groups": (20, groups, pnp.validate),
    "elements": (2000, lambda n: templated(RECT * n), pnp.validate),
    "items of an element": (2000, lambda n: templated(f'{RECT}for_each = "{{{{ range({n}) }}}}"'), pnp.validate),
    "a value": (1_000_000, lambda n: {"game.toml": f"needs = [\"{{{{ ('x' * {n})[0] }}}}\"]\n{TOKEN}"}, loads),
    "a document's source": (200_000, lambda n: rulebook("{#" + "x" * (n - 6) + "#}Hi"), pnp.validate),
    "lists": (10, lambda n: rulebook("- " * n + "deep"), pnp.validate),
    "quotations": (20, lambda n: rulebook("> " * n + "deep"), pnp.validate),
    "a TOML file": (5_000_000, lambda n: {"game.toml": (TOKEN + "#").ljust(n, "x")}, loads),
    "a dotted key": (32, lambda n: {"game.toml": f"{TOKEN}[parameters]\n{'.'.join('a' * n)} = 1"}, loads),
}


@pytest.fixture
def errors(write, tmp_path):
    """The codes of the errors in a game of these files."""

    def of(files, check):
        for name, content in files.items():
            write(f"game/{name}", content)
        return {found.code for found in check(tmp_path / "game") if found.severity == "error"}

    return of


@pytest.mark.parametrize("name", LIMITS)
def test_the_limit_is_taken_and_one_more_is_refused(errors, name):
    most, make, check = LIMITS[name]
    assert errors(make(most), check) == set()
    assert "limit" in errors(make(most + 1), check)


SHEETS = '[boards.b]\nkind = "square"\ncolumns = 2\nrows = 1\ncell = 140'
SCALED = {
    "loading.lists.limits.MAX_BYTES": (50 * 2**20, 9, listed("name\nOwl\n")),
    "components.pieces.drawing.MAX_PIECES": (5000, 3, {"game.toml": TOKEN + "count = 3"}),
    "sheets.boards.MAX_SHEETS": (400, 2, {"game.toml": SHEETS}),
    "sheets.pieces.MAX_SHEETS": (400, 2, {"game.toml": TOKEN + "size = 150\ncount = 2"}),
    "components.documents.MAX_PAGES": (200, 2, rulebook("One\n\n{{ page_break() }}\n\nTwo")),
}


@pytest.mark.parametrize("name", SCALED)
def test_a_costly_limit_is_as_documented_and_exact(errors, monkeypatch, name):
    (module, _, constant), (documented, reached, files) = name.rpartition("."), SCALED[name]
    assert getattr(import_module(f"pnp.{module}"), constant) == documented
    monkeypatch.setattr(f"pnp.{name}", reached)
    assert errors(files, pnp.validate) == set()
    monkeypatch.setattr(f"pnp.{name}", reached - 1)
    assert "limit" in errors(files, pnp.validate)


def test_an_unpacked_workbook(tmp_path, monkeypatch):
    from pnp.loading.lists import limits

    assert limits.MAX_UNPACKED == 500 * 2**20
    book, path = Workbook(), tmp_path / "cards.xlsx"
    for row in ("name", "Owl"):
        book.active.append([row])
    book.save(path)
    with ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    for most, refused in ((size, False), (size - 1, True)):
        monkeypatch.setattr(limits, "MAX_UNPACKED", most)
        assert ("limit" in {found.code for found in loads(path)}) == refused


def test_the_steps_of_an_expression_and_of_many():
    from pnp.expressions.budget import OverBudget, budget, settle, sharing, spend

    def run(steps):
        budget.steps, budget.depth = 0, 1
        try:
            spend(steps)
        finally:
            budget.depth = 0
            settle()

    run(1_000_000)
    with pytest.raises(OverBudget, match="a million steps"):
        run(1_000_001)
    with sharing():
        for _ in range(20):
            run(500_000 + 2000)
        run(2000)
        with pytest.raises(OverBudget, match="ten million"):
            run(2001)


def one_bit_png(width, height):
    """Of two colours, one of them translucent: the kind that takes the most room once decoded."""
    chunks = {
        b"IHDR": struct.pack(">2I5B", width, height, 1, 3, 0, 0, 0),
        b"PLTE": b"\xff\0\0\0\0\xff",
        b"tRNS": b"\x80",
        b"IDAT": zlib.compress(bytes((1 + -(-width // 8)) * height)),
        b"IEND": b"",
    }
    parts = (len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4) for kind, data in chunks.items())
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def test_a_picture(write):
    open_image(write("most.png", one_bit_png(12_000, 12_500))).close()
    with pytest.raises(TooLarge):
        open_image(write("over.png", one_bit_png(12_000, 12_501)))


def test_a_picture_reduced_by_strips_is_as_if_reduced_whole(tmp_path):
    picture = Image.effect_noise((70, 301), 90).quantize(8)
    picture.save(tmp_path / "a.png")
    assert decode(tmp_path / "a.png", 2).image.tobytes() == picture.convert("RGB").reduce(2).tobytes()


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="it reads Linux's figure for peak memory")
def test_a_tiny_file_of_the_most_pixels_builds_in_ordinary_memory(write, tmp_path):
    write("a.png", one_bit_png(12_000, 12_500))
    write("cards.csv", "name,art\nOwl,a.png\n")
    script = "import pnp; pnp.build('cards.csv'); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert int(run.stdout) < 400_000
