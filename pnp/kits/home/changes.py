"""--changed: the cards to add to a printed deck, and those to take out of it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from pnp.diagnostics import Place, fault
from pnp.kits.home.cards import CardRun
from pnp.kits.manifest import MANIFEST, Removal, read_manifest
from pnp.model.game import Game
from pnp.resources import shown

Fingerprints = dict[str, list[tuple[str, str, int]]]
"""For each deck, the name, fingerprint and number of copies of each row."""

FILES_COUNT = "fingerprints_hold_files"


class Baseline(NamedTuple):
    """The cards on the table."""

    game: str
    fingerprints: Fingerprints
    files: bool = True
    """False for a manifest whose fingerprints leave font and icon files out, so that those cannot be compared."""


def fingerprints(runs: Iterable[CardRun]) -> Fingerprints:
    found: Fingerprints = {}
    for run in runs:
        found.setdefault(run.deck.id, []).append((run.printed.card.name, _fingerprint(run), run.copies))
    return found


def read_baseline(path: Path, given: bool) -> Baseline:
    """From a manifest or its folder. `given` tells a path from --since from that of the last full build."""
    path = path / MANIFEST if path.is_dir() or not given else path
    if not path.exists():
        message = f"there is no manifest {shown(path)}" if given else "this edition has not been built in full yet"
        hint = "build once without --changed, or name the manifest.json of the copy on the table with --since"
        raise fault("no-baseline", message, Place(shown(path)), hint)
    data = read_manifest(path) or {}
    try:
        return Baseline(
            str(data.get("game")), msgspec.convert(data.get("fingerprints"), Fingerprints), FILES_COUNT in data
        )
    except msgspec.ValidationError:
        raise fault(
            "no-baseline",
            "this file does not list the cards of a whole game",
            Place(shown(path)),
            "use the manifest.json of a build that was made without --only or --service",
        ) from None


def compare(game: Game, runs: Sequence[CardRun], baseline: Baseline) -> tuple[list[CardRun], tuple[Removal, ...]]:
    """The copies that the table lacks, and those it has to spare. Cards that print alike stand in for each other."""
    spare: Counter[str] = Counter()
    for rows in baseline.fingerprints.values():
        for _, mark, copies in rows:
            spare[mark] += max(0, copies)
    if baseline.game != game.id and not any(spare[_fingerprint(run, baseline.files)] for run in runs):
        raise fault(
            "no-baseline",
            f'the manifest is that of "{baseline.game}", which shares no card with "{game.id}"',
            hint="name a manifest of this game with --since",
        )
    new = []
    for run in runs:
        kept = min(run.copies, spare[_fingerprint(run, baseline.files)])
        spare[_fingerprint(run, baseline.files)] -= kept
        if kept < run.copies:
            new.append(run._replace(copies=run.copies - kept))
    removals: Counter[tuple[str, str]] = Counter()
    for deck, rows in baseline.fingerprints.items():
        for name, mark, copies in rows:
            taken = min(max(0, copies), spare[mark])
            spare[mark] -= taken
            removals[deck, name] += taken
    return new, tuple(Removal(deck, name, copies) for (deck, name), copies in removals.items() if copies)


def _fingerprint(run: CardRun, files: bool = True) -> str:
    marks = (face.fingerprint for face in (run.printed.front, run.printed.back) if face)
    return "/".join(mark if files else mark.partition("+")[0] for mark in marks)
