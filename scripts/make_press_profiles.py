"""Builds the press profiles in templates/services from public characterisation data.

A maintainer's tool: it needs Debian's `argyll` and `icc-profiles-free`, and takes a few minutes.
Run it as `python scripts/make_press_profiles.py`.
"""

import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

DATA = Path("/usr/share/color/icc")
SERVICES = Path(__file__).resolve().parent.parent / "templates" / "services"

# Interpolating between a profile's grid points can overshoot its ink limit a little.
HEADROOM = 3
# colprof stamps the header with the time; a fixed one lets a rebuild be compared byte for byte.
DATE_OFFSET, DATE = 24, struct.pack(">6H", 2026, 12, 1, 0, 0, 0)


class Recipe(NamedTuple):
    file: str
    data: str
    ink_limit: int
    description: str
    credit: str


RECIPES = (
    Recipe(
        "swop-240.icc",
        "TR003.ti3",
        240,
        "SWOP grade 3 coated (CGATS TR 003), 240% ink",
        "Made with ArgyllCMS. Source of the characterization data: ANSI/CGATS/SWOP TR 003-2007, copyright NPES.",
    ),
    Recipe(
        "fogra39-300.icc",
        "FOGRA39L.ti3",
        300,
        "Coated offset (FOGRA39), 300% ink",
        "Made with ArgyllCMS. Source of the characterization data: FOGRA39L, Fogra, www.fogra.org.",
    ),
)


def make(recipe: Recipe) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(DATA / recipe.data, Path(folder, "press.ti3"))
        # A coarse forward table and a finer reverse one, which is the one that separates colours; black ink ramps up.
        options = ["-ql", "-bm", "-kr", "-nc", f"-l{recipe.ink_limit - HEADROOM}"]
        subprocess.run(
            ["colprof", *options, "-D", recipe.description, "-C", recipe.credit, "-O", "press.icc", "press"],
            cwd=folder,
            check=True,
        )
        profile = bytearray(Path(folder, "press.icc").read_bytes())
    profile[DATE_OFFSET : DATE_OFFSET + len(DATE)] = DATE
    (SERVICES / recipe.file).write_bytes(profile)
    print(f"{recipe.file}: {len(profile):,} bytes")


if __name__ == "__main__":
    if not shutil.which("colprof") or not all((DATA / recipe.data).is_file() for recipe in RECIPES):
        sys.exit("Install the tools first: apt-get install argyll icc-profiles-free")
    for each in RECIPES:
        make(each)
