"""--changed: the cards to add to a printed deck, and those to take out of it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import msgspec

from pnp.components.cards import DeckLayout, PrintedCard
from pnp.components.whole import Components
from pnp.diagnostics import Place, Report, fault
from pnp.kits.home.cards import CardRun
from pnp.kits.home.differences import Cells, cells_of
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
    cells: Cells | None = None
    """None for a manifest that does not hold them."""


def saved(components: Components, runs: Sequence[CardRun]) -> dict[str, object]:
    """The keys of a manifest that a later build compares itself with."""
    found: Fingerprints = {}
    for run, mark in zip(runs, _marks(components, runs, released=False), strict=True):
        found.setdefault(run.deck.id, []).append((run.printed.card.name, mark, run.copies))
    return {"fingerprints": found, **dict([FINGERPRINT_FORMAT]), "cells": cells_of(runs)}


def read_baseline(path: Path, given: bool) -> Baseline:
    """From a manifest or its folder. `given` tells a path from --since from that of the last full build."""
    path = path / MANIFEST if path.is_dir() or not given else path
    if not path.exists():
        message = f"there is no manifest {shown(path)}" if given else "this edition has not been built in full yet"
        hint = "build once without --changed, or name the manifest.json of the copy on the table with --since"
        raise fault("no-baseline", message, Place(shown(path)), hint)
    data = read_manifest(path) or {}
    try:
        baseline = Baseline(
            str(data.get("game")),
            msgspec.convert(data.get("fingerprints"), Fingerprints),
            FINGERPRINT_FORMAT[0] in data,
            msgspec.convert(data.get("cells"), Cells | None),
        )
        msgspec.json.encode(baseline)  # JSON can hold half of a surrogate pair, which cannot be printed.
        return baseline
    except (msgspec.ValidationError, UnicodeError):
        raise fault(
            "no-baseline",
            "this file does not list the cards of a whole game",
            Place(shown(path)),
            "a release's zip is for `pnp release --since`; here, use the manifest.json of a build"
            if path.suffix.lower() == ".zip"
            else "use the manifest.json of a build that was made without --only or --service",
        ) from None


def compare(
    components: Components, runs: Sequence[CardRun], baseline: Baseline
) -> tuple[list[CardRun], tuple[Removal, ...]]:
    """The copies that the table lacks, and those it has to spare. Cards that print alike stand in for each other."""
    game, spare = components.studio.game, Counter[str]()
    marks = _marks(components, runs, released=not baseline.current)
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


def _marks(components: Components, runs: Sequence[CardRun], released: bool) -> list[str]:
    """A fingerprint for each row. Release 1.0 made them from its own bundled templates, blind to fonts and icons."""
    marks = []
    for deck, alike in groupby(runs, lambda run: run.deck):
        printed = [run.printed for run in alike]
        if released or components.layouts[deck].has_exemptions:
            layout = DeckLayout(components.studio.reporting_to(found := Report()), deck, released, not released)
            again = [PrintedCard(each.card, layout.front(each.card), layout.back(each.card)) for each in printed]
            printed = printed if found.failed else again  # An element that failed would hide its changes.
        marks += ["/".join(face.fingerprint for face in (each.front, each.back) if face) for each in printed]
    return [re.sub(r"\+\w+", "", mark) for mark in marks] if released else marks
