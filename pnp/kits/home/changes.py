"""--changed: the cards to add to a printed deck, and those to take out of it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from pnp.components.cards import DeckLayout, PrintedCard
from pnp.diagnostics import Place, Report, fault
from pnp.draw.studio import Studio
from pnp.kits.home.cards import CardRun
from pnp.kits.manifest import MANIFEST, Removal, read_manifest
from pnp.resources import shown

Fingerprints = dict[str, list[tuple[str, str, int]]]
"""For each deck, the name, fingerprint and number of copies of each row."""

FINGERPRINT_FORMAT = "fingerprint_format", 2
"""Its key in a manifest, and its number. Release 1.0 wrote none."""


class Baseline(NamedTuple):
    """The cards on the table."""

    game: str
    fingerprints: Fingerprints
    current: bool = True
    """False for a manifest of release 1.0, whose fingerprints were made in another way."""


def fingerprints(runs: Iterable[CardRun]) -> Fingerprints:
    found: Fingerprints = {}
    for run in runs:
        found.setdefault(run.deck.id, []).append((run.printed.card.name, _fingerprint(run.printed), run.copies))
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
            str(data.get("game")),
            msgspec.convert(data.get("fingerprints"), Fingerprints),
            FINGERPRINT_FORMAT[0] in data,
        )
    except msgspec.ValidationError:
        raise fault(
            "no-baseline",
            "this file does not list the cards of a whole game",
            Place(shown(path)),
            "use the manifest.json of a build that was made without --only or --service",
        ) from None


def compare(studio: Studio, runs: Sequence[CardRun], baseline: Baseline) -> tuple[list[CardRun], tuple[Removal, ...]]:
    """The copies that the table lacks, and those it has to spare. Cards that print alike stand in for each other."""
    game, spare = studio.game, Counter[str]()
    marks = [_fingerprint(run.printed) for run in runs] if baseline.current else _released_fingerprints(studio, runs)
    for rows in baseline.fingerprints.values():
        for _, mark, copies in rows:
            spare[mark] += max(0, copies)
    if baseline.game != game.id and not any(spare[mark] for mark in marks):
        raise fault(
            "no-baseline",
            f'the manifest is that of "{baseline.game}", which shares no card with "{game.id}"',
            hint="name a manifest of this game with --since",
        )
    new = []
    for run, mark in zip(runs, marks, strict=True):
        kept = min(run.copies, spare[mark])
        spare[mark] -= kept
        if kept < run.copies:
            new.append(run._replace(copies=run.copies - kept))
    removals: Counter[tuple[str, str]] = Counter()
    for deck, rows in baseline.fingerprints.items():
        for name, mark, copies in rows:
            taken = min(max(0, copies), spare[mark])
            spare[mark] -= taken
            removals[deck, name] += taken
    return new, tuple(Removal(deck, name, copies) for (deck, name), copies in removals.items() if copies)


def _fingerprint(card: PrintedCard) -> str:
    return "/".join(face.fingerprint for face in (card.front, card.back) if face)


def _released_fingerprints(studio: Studio, runs: Sequence[CardRun]) -> list[str]:
    """As release 1.0 made them: from its bundled templates, and blind to the files of fonts and icons."""
    quiet = studio.reporting_to(Report())
    layouts = {deck: DeckLayout(quiet, deck, released=True) for deck in {run.deck for run in runs}}
    cards = ((run.printed.card, layouts[run.deck]) for run in runs)
    marks = (_fingerprint(PrintedCard(card, layout.front(card), layout.back(card))) for card, layout in cards)
    return [re.sub(r"\+\w+", "", mark) for mark in marks]
