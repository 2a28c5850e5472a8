"""The generated card lists that both tools are given."""

import csv
from pathlib import Path
from random import Random

_WORDS = (
    "draw discard card deck hand player turn round gain lose coin point attack defend move space ally enemy each "
    "other target choose reveal shuffle roll die if then may must your the a of to and or until next first last "
    "damage heal token place remove return opponent adjacent immediately instead two three top bottom from into"
)
_FIRST = "Ancient Burning Silent Golden Hollow Wandering Iron Crimson Frozen Hidden Restless Twilight Savage Noble"
_SECOND = "Tower Wolf Oracle Harbour Blade Garden Titan Lantern Raven Bargain Voyage Sentinel Ember Archive Tide"
_TYPES = ("Creature", "Spell", "Item", "Event", "Location")
_PHOTO = (900, 750)


def write_list(path: Path, cards: int, photographs: int = 0) -> None:
    """Distinct cards with a name, a type, a number and 10 to 40 words. The photographs are written beside the list."""
    chance = Random(1)
    words, first, second = _WORDS.split(), _FIRST.split(), _SECOND.split()
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["name", "type", "cost", "text", *["image"] * bool(photographs)])
        for number in range(1, cards + 1):
            name = f"{chance.choice(first)} {chance.choice(second)} {number}"
            text = " ".join(chance.choices(words, k=chance.randint(10, 40))).capitalize() + "."
            image = [f"photo-{number % photographs}.jpg"] if photographs else []
            rows.writerow([name, chance.choice(_TYPES), chance.randint(0, 9), text, *image])
    for number in range(photographs):
        _write_photograph(path.with_name(f"photo-{number}.jpg"), number)


def write_decks(folder: Path, decks: int, cards: int) -> None:
    """A game folder in which one such list is split among many decks, each with a back."""
    folder.mkdir()
    write_list(whole := folder / "whole.csv", decks * cards)
    header, *rows = whole.read_text(encoding="utf-8").splitlines(keepends=True)
    whole.unlink()
    for deck in range(decks):
        text = header + "".join(rows[deck * cards : (deck + 1) * cards])
        (folder / f"deck{deck}.csv").write_text(text, encoding="utf-8")
    tables = "".join(f'[decks.deck{deck}]\nback = "sigil-back"\n' for deck in range(decks))
    (folder / "game.toml").write_text(tables, encoding="utf-8")


def _write_photograph(path: Path, seed: int) -> None:
    """Smooth noise, which compresses about as a photograph does."""
    from PIL import Image

    small = (_PHOTO[0] // 6, _PHOTO[1] // 6)
    noise = Image.frombytes("RGB", small, Random(seed).randbytes(3 * small[0] * small[1]))
    noise.resize(_PHOTO, Image.Resampling.BICUBIC).save(path, quality=88)
