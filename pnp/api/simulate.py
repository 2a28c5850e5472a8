"""Simulating a game, or dealing sample hands from one of its decks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar, overload

from pnp.api.load import Source, as_game
from pnp.api.reports import Target, paper_size, write_report
from pnp.diagnostics import Report
from pnp.model.game import Game
from pnp.odds.decks import deck_to_draw
from pnp.progress import Progress
from pnp.sim.changes import Change, card_changed
from pnp.sim.findings import findings
from pnp.sim.fingerprint import fingerprint
from pnp.sim.hands import Hands, deal_hands, hands_difference
from pnp.sim.job import Job
from pnp.sim.plan import BadOption, check_counts
from pnp.sim.results import CardUse, ChangedCard, Simulation, difference, summarise
from pnp.sim.runner import run_jobs
from pnp.sim.versions import Seating, jobs_for, labelled, versions_of
from pnp.sim.workers import Workers

GAMES = 1000
HANDS = 10_000

Result = TypeVar("Result", Simulation, Hands)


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
    base, size, workers, found = as_game(game).as_written, paper_size(paper, report), Workers(jobs), Report()
    versions = versions_of(base, compare, sweep, found, playing=draw is None)
    result: Simulation | Hands
    if draw is not None:
        hands = _deal(versions, deck, draw, HANDS if games is None else games, seed, progress)
        result = _joined(hands, found, bool(compare))
    elif deck is not None:
        raise BadOption("--deck", "it needs --draw N, the size of a hand")
    else:
        names = [bots] if isinstance(bots, str) else bots
        seating = Seating(players, names, seed, GAMES if games is None else games, max_rounds)
        work = jobs_for(versions, seating)
        with workers:
            runs = _play([change.label for change, _ in versions], work, workers, progress)
        result = _joined(runs, found, bool(compare))
    if report is None:
        return result
    from pnp.sim.report import report_pages

    return replace(result, report=write_report(base, "simulation", report, lambda s: report_pages(s, result, size)))


def _play(labels: list[str], work: list[Job], workers: Workers, progress: Progress | None) -> list[Simulation]:
    # A sweep often passes through the game as it stands, which need not be played twice.
    keys = [(fingerprint(job.game), job.plan.players) for job in work]
    if any(job.needs_learner for job in work):
        workers.start()
    distinct = {key: _ready(work[keys.index(key)], workers, progress) for key in dict.fromkeys(keys)}
    played = dict(zip(distinct, run_jobs(list(distinct.values()), workers, progress), strict=True))
    runs: list[Simulation] = []
    for label, job, key in zip(labels, work, keys, strict=True):
        job = job._replace(learner=distinct[key].learner)
        run = summarise(job.game, job.plan, played[key], label)
        changed = difference(played[keys[0]], played[key]) if runs else None
        card = _changed_card(job, run, workers, progress)
        runs.append(replace(run, diagnostics=findings(job, played[key], run), difference=changed, card=card))
    return runs


def _ready(job: Job, workers: Workers, progress: Progress | None) -> Job:
    if not job.needs_learner:
        return job
    from pnp.sim.trained import with_learner

    return with_learner(job, workers, progress)


def _changed_card(job: Job, run: Simulation, workers: Workers, progress: Progress | None) -> ChangedCard | None:
    if (key := card_changed(job.game, run.label)) is None:
        return None
    from pnp.sim.balance.swept import strength_in

    use = next((card for card in run.cards if (card.deck, card.name) == key), CardUse(*key, 0, 0, None, None))
    return ChangedCard(use, strength_in(job, key, workers, progress))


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
    return replace(base, diagnostics=(*found, *labelled(listed)), runs=tuple(listed))
