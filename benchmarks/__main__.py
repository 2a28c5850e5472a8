"""Prints the tables of docs/performance.md. It needs Linux, and the `bench` extra."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from benchmarks.editing import HEADER, editing
from benchmarks.lists import write_decks, write_list
from benchmarks.measure import Cost, Job, measure
from pnp.draw.fonts import bundled_font
from pnp.resources import bundled_games

HERE = Path(__file__).resolve().parent
PNP = str(Path(sys.executable).with_name("pnp"))
BUILD = [PNP, "build", "--game", "cards.csv", "--strict"]
BUILD_FOLDER = [PNP, "build", "--game", ".", "--strict"]
FONTS = str(bundled_font().path.parent)
TYPST = (
    f"import typst; typst.compile('cards.typ', output='typst.pdf', font_paths=[{FONTS!r}], ignore_system_fonts=True)"
)
RACES = "20000"

Row = tuple[str, ...]


def _folder(scratch: Path, cards: int, photographs: int = 0) -> Path:
    folder = scratch / f"{cards}-{photographs}"
    folder.mkdir()
    write_list(folder / "cards.csv", cards, photographs)
    shutil.copy(HERE / "cards.typ", folder)
    return folder


def _cpu(work: str, ours: Cost, base: Cost, against: str, *, memory: bool = False) -> Row:
    """A child's peak memory is never less than this process's, so it is shown only for large jobs."""
    costs = (f"{cost.cpu:.2f} s" + f", {cost.megabytes:.0f} MB" * memory for cost in (ours, base))
    return work, next(costs), f"{against}: {next(costs)}", f"{ours.cpu / base.cpu:.2f}"


def _speed_up(work: str, command: list[str], folder: Path, runs: int) -> Row:
    """pnp uses every core that it is given."""
    one, two = measure([Job(command, folder, cores) for cores in (1, 2)], runs)
    return work, f"{two.wall:.2f} s elapsed", f"one core: {one.wall:.2f} s", f"{one.wall / two.wall:.2f}"


def _paintings(scratch: Path, cards: int, suffix: str) -> Path:
    """They are made by another process, as a child's peak memory is never less than its parent's."""
    folder = scratch / f"paintings-{cards}{suffix}"
    if not folder.exists():
        subprocess.run([sys.executable, HERE / "paintings.py", folder, str(cards), suffix], check=True)
    return folder


def cards(scratch: Path, runs: int) -> Iterator[Row]:
    import pikepdf

    small, large, pictured = _folder(scratch, 1000), _folder(scratch, 10_000), _folder(scratch, 1000, 20)
    typst = [sys.executable, "-c", TYPST]
    jobs = [Job(BUILD, large), Job(typst, large), Job(BUILD, small), Job(typst, small), Job(BUILD, pictured)]
    write_decks(decks := scratch / "decks", 200, 20)
    many, typst_many, few, typst_few, photos, split = measure([*jobs, Job(BUILD_FOLDER, decks)], runs)
    with pikepdf.open(next(pictured.glob("out/*/*/*-cards.pdf"))) as pdf:
        stored = sum(isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image" for item in pdf.objects)
    yield _cpu("10,000 cards", many, typst_many, "Typst", memory=True)
    yield _cpu("1,000 cards", few, typst_few, "Typst", memory=True)
    yield _cpu(f"1,000 cards sharing 20 photographs ({stored} stored)", photos, few, "without")
    yield _cpu("200 decks of 20 cards with backs", split, many, "10,000 cards in one deck", memory=True)


def tiles(scratch: Path, runs: int) -> Iterator[Row]:
    """One list with backs, as poker cards and as hexes that are large enough for its text."""
    tables = {"cards": 'back = "sigil-back"', "tiles": 'back = "tile-back"\nshape = "hex"\ncard_size = "88x76.2mm"'}
    jobs = []
    for name, keys in tables.items():
        (folder := scratch / f"2000-{name}").mkdir()
        write_list(folder / "main.csv", 2000)
        (folder / "game.toml").write_text(f"[decks.main]\n{keys}\n", encoding="utf-8")
        jobs.append(Job(BUILD_FOLDER, folder))
    base, ours = measure(jobs, runs)
    yield _cpu("2,000 hex tiles", ours, base, "2,000 cards", memory=True)


def commands(scratch: Path, runs: int) -> Iterator[Row]:
    jobs = [Job([PNP, "--help"], scratch), Job([sys.executable, "-c", "import click"], scratch)]
    ours, base = measure(jobs, 4 * runs)
    yield _cpu("`pnp --help`", ours, base, "`import click`")
    race = [PNP, "simulate", "--game", "lords-of-time", "--players", "4", "--games", RACES]
    bare = [sys.executable, str(HERE / "bare_race.py"), RACES]
    ours, base = measure([Job([*race, "--jobs", "1"], scratch, 1), Job(bare, scratch, 1)], runs)
    yield _cpu(f"{int(RACES):,} games of The Lords of Time, one core", ours, base, "bare loop")
    yield _speed_up("Simulation on two cores", [*race[:-1], "60000"], scratch, runs)
    (scratch / "export").mkdir()
    write_list(scratch / "export" / "cards.csv", 300)
    export = [PNP, "export", "--game", "cards.csv", "--to", "png"]
    yield _speed_up("PNG export of 300 cards on two cores", export, scratch / "export", runs)
    yield _speed_up("40 JPEG paintings, home PDF, on two cores", BUILD[:-1], _paintings(scratch, 40, ".jpg"), runs)
    yield _speed_up("40 PNG paintings, home PDF, on two cores", BUILD[:-1], _paintings(scratch, 40, ".png"), runs)


def pictures(scratch: Path, runs: int) -> Iterator[Row]:
    home, press = BUILD[:-1], [*BUILD[:-1], "--service", "drivethrucards"]
    table = [PNP, "export", "--game", "cards.csv", "--to", "tts"]
    jobs = {
        ".png": {"home PDF": home, "Tabletop Simulator": table},
        ".jpg": {"home PDF": home, "DriveThruCards": press},
    }
    loops: dict[str, float] = {}
    for cards in (40, 400):
        for suffix, wanted in jobs.items():
            folder, times = _paintings(scratch, cards, suffix), runs if cards == 40 else 1
            shutil.rmtree(folder / "out", ignore_errors=True)
            if suffix not in loops:  # The larger deck is the same paintings ten times over.
                (bare,) = measure([Job([sys.executable, str(HERE / "bare_pictures.py"), "art"], folder)], times)
                loops[suffix] = bare.cpu / cards
            loop = loops[suffix] * cards
            for name, command in wanted.items():
                first, again = measure([Job(command, folder), Job(command, folder, warm=True)], times)
                size = sum(path.stat().st_size for path in folder.glob("out/*/*/*")) / 1e6
                shutil.rmtree(folder / "out")
                yield (
                    f"{cards} {'PNG' if suffix == '.png' else 'JPEG'}s, {name}",
                    f"{first.cpu:.1f} s",
                    f"{loop:.1f} s",
                    f"{first.cpu / loop:.2f}",
                    f"{first.megabytes:.0f}",
                    f"{size:.0f}",
                    f"{again.cpu:.1f} s",
                    f"{again.cpu / first.cpu:.2f}",
                )
            shutil.rmtree(folder)


def games(scratch: Path, runs: int) -> Iterator[Row]:
    for game in bundled_games():
        simulate = [PNP, "simulate", "--game", game, "--games", "1000"]
        build, played = measure([Job([PNP, "build", "--game", game], scratch), Job(simulate, scratch)], runs)
        size = sum(path.stat().st_size for path in (scratch / "out" / game).glob("*/*.pdf"))
        yield (
            game,
            f"{build.wall:.1f} s",
            f"{size / 1000:,.0f} kB",
            f"{played.wall:.1f} s",
            f"{1000 / played.wall:,.0f}",
        )


def _print_table(header: Row, *sources: Iterator[Row]) -> None:
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for rows in sources:
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs of each command; the median counts")
    parser.add_argument("--only", choices=["cards", "tiles", "commands", "pictures", "games", "editor"])
    options = parser.parse_args()
    cores = len(os.sched_getaffinity(0))
    typst = "" if options.only == "editor" else f", Typst {version('typst')}"
    print(f"{platform.machine()}, {cores} cores, Python {platform.python_version()}{typst}")
    with tempfile.TemporaryDirectory() as name:
        wanted = [part for part in (cards, tiles, commands, pictures, games) if options.only in (None, part.__name__)]
        if compared := [part(Path(name), options.runs) for part in wanted if part in (cards, tiles, commands)]:
            _print_table(("Work", "pnp", "Against", "Ratio"), *compared)
        if pictures in wanted:
            header = ("Job", "CPU", "Bare loop", "Ratio", "Memory, MB", "Files, MB", "Again", "Share of the first")
            _print_table(header, pictures(Path(name), options.runs))
        if games in wanted:
            _print_table(("Game", "Build", "PDFs", "1,000 games", "Games a second"), games(Path(name), options.runs))
        if options.only in (None, "editor"):
            _print_table(HEADER, editing(Path(name), options.runs))


if __name__ == "__main__":
    main()
