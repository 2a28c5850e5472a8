"""Decks in which every card has a large painting of its own."""

import csv
import shutil
import sys
from pathlib import Path
from random import Random

from PIL import Image, ImageChops

SIZE = (2000, 3000)

_DISTINCT = 40
_GRAIN = 6


def write_deck(folder: Path, cards: int, suffix: str) -> None:
    """`cards.csv`, which names only a picture for each card, and the pictures, as ".png" or ".jpg".

    Past the first 40, a file is a copy of an earlier one with other bytes after its end, which is quicker to make.
    It has a digest of its own, so pnp does all the same work for it. A JPEG still ends as JPEGs do.
    """
    (folder / "art").mkdir(parents=True)
    names = [f"{number}{suffix}" for number in range(cards)]
    for number, name in enumerate(names):
        if number < _DISTINCT:
            _painting(number).save(folder / "art" / name, quality=90, compress_level=1)
            continue
        shutil.copy(folder / "art" / names[number % _DISTINCT], folder / "art" / name)
        with (folder / "art" / name).open("ab") as file:
            file.write(b"%d\xff\xd9" % number)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("name", "image"), *((f"Card {name}", f"art/{name}") for name in names)])


def _painting(seed: int) -> Image.Image:
    """Broad fields of colour, brush marks and grain. It compresses about as a scanned painting does."""
    chance = Random(seed)

    def noise(cell: int) -> Image.Image:
        small = (SIZE[0] // cell, SIZE[1] // cell)
        image = Image.frombytes("RGB", small, chance.randbytes(3 * small[0] * small[1]))
        return image.resize(SIZE, Image.Resampling.BICUBIC)

    grain = noise(1).point(lambda level: level * 2 * _GRAIN // 255)
    return ImageChops.add(Image.blend(noise(250), noise(10), 0.25), grain, offset=-_GRAIN)


if __name__ == "__main__":
    write_deck(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
