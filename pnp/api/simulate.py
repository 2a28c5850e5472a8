"""Simulating a game, or dealing sample hands from one of its decks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, overload

from pnp.api.load import Source, as_game
from pnp.checks.pipeline import check
from pnp.checks.purpose import PLAY
from pnp.diagnostics import Diagnostic, Report
from pnp.kits.saving import write_whole
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.odds.decks import deck_to_draw
from pnp.sim.changes import UNCHANGED, Change, compared, swept
from pnp.sim.findings import findings
from pnp.sim.fingerprint import fingerprint
from pnp.sim.hands import Hands, deal_hands, hands_difference
from pnp.sim.plan import BadOption, check_counts, make_plan
from pnp.sim.results import ReportFile, Simulation, difference, summarise
from pnp.sim.runner import Job, Progress, quiet_rules, run_jobs
from pnp.units import PAPER_SIZES, parse_size

GAMES = 1000
HANDS = 10_000

Result = TypeVar("Result", Simulation, Hands)
Target = str | PathLike[str]


@overload
def simulate(
    game: Source,
    *,
    players: int | None = ...,
    games: int | None = ...,
    seed: int = ...,
    bots: str | Sequence[str] = ...,
    max_rounds: int | None = ...,
    jobs: int | None = ...,
    compare: str | Iterable[str] = ...,
    sweep: str | None = ...,
    report: Target | None = ...,
    paper: str = ...,
    progress: Progress | None = ...,
) -> Simulation: ...


@overload
def simulate(
    game: Source,
    *,
    draw: int,
    deck: str | None = ...,
    games: int | None = ...,
    seed: int = ...,
    compare: str | Iterable[str] = ...,
    sweep: str | None = ...,
    report: Target | None = ...,
    paper: str = ...,
    progress: Progress | None = ...,
) -> Hands: ...


def simulate(
    game: Source,
    *,
    players: int | None = None,
    games: int | None = None,
    seed: int = 1,
    bots: str | Sequence[str] = (),
    max_rounds: int | None = None,
    jobs: int | None = 1,
    compare: str | Iterable[str] = (),
    sweep: str | None = None,
    deck: str | None = None,
    draw: int | None = None,
    report: Target | None = None,
    paper: str = "a4",
    progress: Progress | None = None,
) -> Any:
    """Let bots play `games` games, which runs the game's own Python. With `draw`, deal that many hands instead.

    `jobs` is the number of processes, or None for every core. `report` is the path of a PDF to write.
    Raises PnpError if the game or its rules have errors, and ValueError for an argument that does not suit it.
    """
    base = as_game(game).as_written
    try:
        size = parse_size(paper if report is not None else "a4", PAPER_SIZES)
    except ValueError as error:
        raise BadOption("--paper", str(error)) from None
    if jobs is not None and jobs < 1:
        raise BadOption("--jobs", "give 1 or more")
    changes = [compared(base, change) for change in ([compare] if isinstance(compare, str) else compare)]
    changes += swept(base, sweep) if sweep is not None else []
    found = Report()
    versions = [(Change(UNCHANGED, base.request), base)]
    _check(base, found, playing=draw is None)
    for change in changes:
        versions.append((change, read_game(change.request)))
        _check(versions[-1][1], found, playing=draw is None)
    result: Simulation | Hands
    if draw is not None:
        hands = _deal(versions, deck, draw, HANDS if games is None else games, seed, progress)
        result = _joined(hands, found, bool(compare))
    elif deck is not None:
        raise BadOption("--deck", "it needs --draw N, the size of a hand")
    else:
        names, number, work = [bots] if isinstance(bots, str) else bots, GAMES if games is None else games, []
        for change, version in versions:
            rules = quiet_rules(version)
            seats = players if change.players is None else change.players
            work.append(Job(version, rules, make_plan(version, rules, seats, names, seed, number, max_rounds)))
        result = _joined(_play([change.label for change, _ in versions], work, jobs, progress), found, bool(compare))
    if report is not None:
        from pnp.draw.studio import Studio
        from pnp.output.pdf import write_pdf
        from pnp.sim.report import report_pages

        data = BytesIO()
        pages = write_pdf(data, report_pages(Studio(base, Report()), result, size), title=f"{base.title}: simulation")
        write_whole(Path(report), data.getvalue())
        result = replace(result, report=ReportFile(Path(report), base.id, pages))
    return result


def _check(game: Game, found: Report, *, playing: bool) -> None:
    """Rules may count on what the game's checks promise. Dealing hands needs only a list that can be read."""
    found.extend(check(game, PLAY).diagnostics if playing else game.diagnostics)
    found.raise_errors()


def playable(game: Game) -> Report:
    """The warnings and notes of a game that is fit to play. Raises PnpError if it is not."""
    found = Report()
    _check(game, found, playing=True)
    return found


def _play(labels: list[str], work: list[Job], jobs: int | None, progress: Progress | None) -> list[Simulation]:
    # A sweep often passes through the game as it stands, which need not be played twice.
    keys = [(fingerprint(job.game), job.plan.players) for job in work]
    distinct = {key: work[keys.index(key)] for key in keys}
    played = dict(zip(distinct, run_jobs(list(distinct.values()), jobs, progress), strict=True))
    tallies = [played[key] for key in keys]
    runs: list[Simulation] = []
    for label, (game, _, plan), tally in zip(labels, work, tallies, strict=True):
        run = summarise(game, plan, tally, label)
        changed = difference(tallies[0], tally) if runs else None
        runs.append(replace(run, diagnostics=findings(game, plan, tally, run), difference=changed))
    return runs


def _deal(
    versions: list[tuple[Change, Game]],
    deck_id: str | None,
    draw: int,
    hands: int,
    seed: int,
    progress: Progress | None,
) -> list[Hands]:
    check_counts(hands, seed)
    runs: list[Hands] = []
    for change, game in versions:
        try:
            deck = deck_to_draw(game, deck_id)
        except ValueError as error:
            raise BadOption("--deck", str(error)) from None
        run = deal_hands(game.id, change.label, deck, draw, hands, seed, progress)
        runs.append(replace(run, difference=hands_difference(runs[0], run)) if runs else run)
    return runs


def _joined(runs: list[Result], found: Report, with_base: bool) -> Result:
    """The unchanged game's result, holding the others. A sweep lists only its own values."""
    base: Result = runs[0]
    listed: list[Result] = runs if with_base else runs[1:]
    if not listed:
        return replace(base, diagnostics=(*found, *base.diagnostics))
    return replace(base, diagnostics=(*found, *_labelled(listed)), runs=tuple(listed))


def _labelled(runs: list[Result]) -> Iterable[Diagnostic]:
    """Each run's findings under its label, but once and bare where every run has the same."""
    for run in runs:
        for found in run.diagnostics:
            if not all(found in other.diagnostics for other in runs):
                label = run.label if run.label == UNCHANGED else f"with {run.label}"
                yield replace(found, message=f"{label}, {found.message}")
            elif run is runs[0]:
                yield found
