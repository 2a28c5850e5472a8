"""The Keys of Chronos's rulebook and reference sheet."""

import re

import pytest

from tests import pdfs


def documents(pnp, *options):
    only = "--only", "role:rules", "--only", "role:reference"
    run = pnp("build", "--game", "keys-of-chronos", "--strict", "--json", *only, *options)
    assert (run.status, run.json["diagnostics"]) == (0, [])
    return {file["role"]: pdfs.page_texts(file["path"]) for file in run.json["files"]}


def test_the_fight_table_is_exact(pnp):
    [sheet] = documents(pnp)["reference"]
    rows = re.findall(r"(\d+)(?: or more)? ([\d.]+)% ([\d.]+)% ([\d.]+)%", sheet)[:12]
    for e, (energy, *printed) in enumerate(rows, 1):
        exact = [100 * e * (12 - m) / (e * (12 - m) + m * (12 - e)) for m in (5, 6, 7)]
        assert [int(energy), *map(float, printed)] == pytest.approx([e, *exact], abs=0.051)
    assert len(rows) == 12


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ((), "only the keys that they still need", "Take every key"),
        (("--variant", "solo", "--set", "clock_turns=31"), "If turn 31 ends", "lose one fight"),
        (("--variant", "forced-fights", "--paper", "letter"), "Fight it at once", "do not have to fight"),
        (("--variant", "take-all-keys", "--ink", "low"), "Take every key in the space", "still need"),
        (("--set", "hand_size=4", "--set", "move=3"), "up to 3 spaces", "6 Mission"),
    ],
)
def test_the_rulebook_is_true_to_the_game(pnp, options, said, unsaid):
    pages = documents(pnp, *options)["rules"]
    assert len(pages) == 4
    assert said in " ".join(pages) and unsaid not in " ".join(pages)
