"""Checks what a balance run is asked, and runs it for each version of the game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.diagnostics import Report, suggest
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.progress import Progress
from pnp.sim.balance.adjusting import Aim
from pnp.sim.balance.bench import Bench
from pnp.sim.balance.knobs import Knob, read_knobs
from pnp.sim.balance.prices import cost_columns
from pnp.sim.balance.results import Balance
from pnp.sim.balance.study import Brief, study
from pnp.sim.balance.targets import read_target
from pnp.sim.plan import BadOption
from pnp.sim.versions import Seating, jobs_for, labelled, versions_of
from pnp.sim.workers import Workers

MINUTES = 2.0
MOST_MINUTES = 1440


class Options(NamedTuple):
    games: int | None
    jobs: int | None
    compare: Sequence[str]
    sweep: str | None
    adjust: Sequence[str]
    targets: Sequence[str]
    cost: str | None
    minutes: float


def run_balance(base: Game, seating: Seating, options: Options, progress: Progress | None) -> Balance:
    """Raises PnpError if the game has errors, and BadOption for an option that does not suit it."""
    if not 0 < options.minutes <= MOST_MINUTES:
        raise BadOption("--minutes", f"give more than 0, and at most {MOST_MINUTES:,}")
    if options.targets and not options.adjust:
        raise BadOption("--target", "it needs --adjust KEY=A..B, the numbers that may change")
    if options.adjust and (options.compare or options.sweep is not None):
        raise BadOption("--adjust", "it chooses the versions to play itself, so leave out --compare and --sweep")
    found, targets = Report(), [read_target(text) for text in options.targets]
    with Workers(options.jobs) as workers:
        bench = Bench(workers, options.minutes, progress)
        versions = versions_of(base, options.compare, options.sweep, found)
        jobs = jobs_for(versions, seating)
        aim = Aim(_knobs(base, options.adjust), targets)
        brief = Brief(bool(seating.bots), options.games, _cost(base, options.cost), aim)
        workers.start()
        runs: list[Balance] = []
        with bench.catching_ctrl_c():
            for (change, _), job in zip(versions, jobs, strict=True):
                with bench.within(1 / (len(jobs) - len(runs))):
                    if not (runs and bench.interrupted):
                        runs.append(study(bench, job, brief, change.label))
    if len(runs) == 1:
        return replace(runs[0], diagnostics=(*found, *runs[0].diagnostics))
    listed = runs if options.compare else runs[1:]
    # Notes carry figures, so those of every version would differ and bury the warnings.
    warned = [replace(run, diagnostics=tuple(d for d in run.diagnostics if d.severity != "note")) for run in listed]
    notes = [note for note in runs[0].diagnostics if note.severity == "note"]
    diagnostics = (*found, *labelled(warned), *notes)
    return replace(runs[0], diagnostics=diagnostics, runs=tuple(listed), interrupted=bench.interrupted)


def _cost(game: Game, column: str | None) -> str | None:
    if column is not None and not any(cost_columns(deck, column) for deck in game.lists.values()):
        keys = dict.fromkeys(key for deck in game.lists.values() for key, _ in deck.columns)
        raise BadOption("--cost", f'no list has a column of numbers called "{column}"; {suggest(column, keys)}')
    return column


def _knobs(game: Game, adjustments: Sequence[str]) -> list[Knob]:
    """A value of the wrong kind, such as 1.5 for a whole number, is a slip and not a version to pass over."""
    knobs = read_knobs(game, adjustments)
    tries = [
        f"{knob.key}={value}"
        for knob in knobs
        if not knob.card
        for value in (knob.values[:2] if knob.numeric else knob.values)
    ]
    if tries:
        changed = read_game(replace(game.request, settings=(*game.request.settings, *tries)))
        if wrong := next((found for found in changed.diagnostics if found.code == "bad-setting"), None):
            raise BadOption("--adjust", wrong.message)
    return knobs
