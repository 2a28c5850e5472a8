"""A build for a home printer: everything is checked and laid out first, and only then written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from pnp.checks.pipeline import Review
from pnp.components.whole import Components
from pnp.kits.credits import note_credits
from pnp.kits.editions import edition_folder, file_name
from pnp.kits.home.cards import CardRun, by_hand, card_parts, selected_runs
from pnp.kits.home.changes import Baseline, compare, read_baseline, saved
from pnp.kits.home.choices import Choices
from pnp.kits.home.combined import combined
from pnp.kits.home.cuts import write_cuts
from pnp.kits.home.differences import cells_of, change_list, differences
from pnp.kits.home.guide import guide
from pnp.kits.home.part import SINGLE_SIDED, Part
from pnp.kits.home.parts import kit_parts
from pnp.kits.home.selection import Selection
from pnp.kits.manifest import CardChange, Kit, KitFile, Removal
from pnp.kits.staging import Stage, staged
from pnp.model.catalogue import phrase
from pnp.model.deck import UNITS
from pnp.model.game import Game
from pnp.output.pdf import WRITING, write_pdf
from pnp.progress import Progress
from pnp.sheets.grid import Flip

_HOLD_CARDS = ("cards", "changes", "combined")


def build_kit(
    review: Review, out: Path, choices: Choices, selection: Selection, *, changed: bool, since: Path | None
) -> Kit:
    """Writes the kit of a game that was checked for home. Raises PnpError, and writes nothing, if it has errors."""
    game, components = review.game, review.components
    baseline = None
    if changed:
        baseline = read_baseline(since or edition_folder(out, game, choices.words()), given=since is not None)
    runs = selected_runs(components, selection)
    whole, remove, changes = runs, None, tuple[CardChange, ...]()
    if baseline:
        review.raise_errors()
        runs, remove = _changes(components, runs, baseline, selection)
        parts = card_parts(components, runs, choices, "changes", phrase("Changed cards"))
        changes = differences(game, baseline.cells, cells_of(whole), runs, remove)
        parts += change_list(components, changes) if parts else []
    else:
        parts = plan_kit(review, runs, choices, selection)
    review.raise_errors()
    if not any(part.role == "guide" for part in parts):
        note_credits(review)

    decks: Counter[str] = Counter()
    for run in runs if any(part.role in _HOLD_CARDS for part in parts) else ():
        decks[run.deck.id] += run.copies
    decks.pop(UNITS, None)
    folder = edition_folder(out, game, choices.words(), [*selection.words(), *(["changes"] if changed else [])])
    with staged(folder) as stage:
        files = _write(
            stage,
            game,
            [file for part in parts if part.pages for file in by_hand(part, choices)],
            choices,
            review.progress,
        )
        files += write_cuts(stage, game, parts, choices.setup.cutter)
        kit = Kit(files, dict(decks), tuple(review.diagnostics), remove, changes)
        return stage.publish(kit, {"game": game.id, **({} if selection.partial else saved(components, whole))})


def plan_kit(review: Review, runs: Sequence[CardRun], choices: Choices, selection: Selection) -> list[Part]:
    """Every PDF of the kit with its pages, not yet written. What does not fit the paper goes to the review's report."""
    game, report, components = review.game, review.report, review.components
    parts = kit_parts(components, runs, choices, selection)
    if not parts and not review.failed:
        if selection.partial:
            report.error("nothing-selected", f"{game.title} has none of what --only names", hint="leave --only out")
        else:
            hint = "add a deck, units, a board or pieces to game.toml"
            report.error("nothing-selected", f"{game.title} has nothing to print", game.origin.place(), hint)
    if review.failed:
        return parts
    whole = [combined(parts, choices, game.words)] if choices.combine else []
    # One single-sided file from a spreadsheet needs no guide, which would take as long as a few hundred cards.
    simple = game.bare and [part.print for part in [*parts, *whole]] == [SINGLE_SIDED]
    if "guide" in selection.roles or not (selection.partial or simple):
        parts = [*guide(components, parts, choices, pictures=selection.covers_all and not game.bare), *parts]
    asked = selection.partial and selection.covers_all
    if asked and "cut" in selection.roles:
        return [part if part.role in selection.roles else replace(part, pages=()) for part in parts] + whole
    return [part for part in parts if not asked or part.role in selection.roles] + whole


def _changes(
    components: Components, runs: Sequence[CardRun], baseline: Baseline, selection: Selection
) -> tuple[list[CardRun], tuple[Removal, ...]]:
    if selection.partial:
        chosen = {deck.id for deck in components.studio.game.lists.values() if selection.has_deck(deck)}
        rows = {
            deck: [row for row in rows if deck in chosen or row[0].casefold() in selection.cards]
            for deck, rows in baseline.fingerprints.items()
        }
        baseline = baseline._replace(fingerprints=rows)
    return compare(components, runs, baseline)


def write_part(target: Path | BinaryIO, game: Game, part: Part, flip: Flip, max_dpi: int, progress: Progress) -> int:
    """Writes one PDF, and says how many pages it has."""
    title, duplex = f"{game.title}: {game.words(part.title)}", flip if part.sides == "both" else None
    return write_pdf(target, part.pages, title=title, duplex=duplex, max_dpi=max_dpi, progress=progress)


def _write(
    stage: Stage, game: Game, parts: Sequence[Part], choices: Choices, progress: Progress
) -> tuple[KitFile, ...]:
    total = sum(len(part.pages) for part in parts)
    done = 0

    def told(stage: str, count: int, of: int) -> None:
        """Pages are counted over the whole kit."""
        progress(stage, *((done + count, total) if stage == WRITING else (count, of)))

    files = []
    for part in parts:
        name = file_name(game, part.role, part.name)
        pages = write_part(stage.path(name), game, part, choices.setup.flip, choices.max_dpi, told)
        done += pages
        files.append(KitFile(stage.folder / name, game.id, part.role, pages, part.print))
    progress(WRITING, total, total)
    return tuple(files)
