"""From a game and its changed versions to jobs that are fit to play."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from pnp.checks.pipeline import check
from pnp.checks.purpose import PLAY
from pnp.diagnostics import Diagnostic, Report
from pnp.loading.game import read_game
from pnp.model.game import Game
from pnp.sim.changes import UNCHANGED, Change, compared, swept
from pnp.sim.job import Job, quiet_rules
from pnp.sim.plan import make_plan


class Seating(NamedTuple):
    """The options that make a plan. None, and no bots, ask for the game's defaults."""

    players: int | None
    bots: Sequence[str]
    seed: int
    games: int
    max_rounds: int | None


def playable(game: Game) -> Report:
    """The warnings and notes of a game that is fit to play. Raises PnpError if it is not."""
    found = Report(check(game, PLAY).diagnostics)
    found.raise_errors()
    return found


def versions_of(
    base: Game, compare: str | Iterable[str], sweep: str | None, found: Report, *, playing: bool = True
) -> list[tuple[Change, Game]]:
    """The game as it stands, and then as each change makes it. Raises PnpError at the first that has errors.

    Rules may count on what the game's checks promise. Without `playing`, lists that can be read are enough.
    """
    changes = [compared(base, change) for change in ([compare] if isinstance(compare, str) else compare)]
    changes += swept(base, sweep) if sweep is not None else []
    versions: list[tuple[Change, Game]] = []
    for change in (Change(UNCHANGED, base.request), *changes):
        game = read_game(change.request) if versions else base
        found.extend(check(game, PLAY).diagnostics if playing else game.diagnostics)
        found.raise_errors()
        versions.append((change, game))
    return versions


def jobs_for(versions: Sequence[tuple[Change, Game]], seating: Seating) -> list[Job]:
    """Unless told how many play, every version seats the most that all allow, so that they can be compared."""
    allowed = [set(game.players) for _, game in versions if game.players]
    if seating.players is None and allowed:
        seating = seating._replace(players=max(set.intersection(*allowed), default=None))
    return [_job_for(change, game, seating) for change, game in versions]


def _job_for(change: Change, game: Game, seating: Seating) -> Job:
    """Runs the game's Python. Raises BadOption."""
    rules = quiet_rules(game)
    seating = seating if change.players is None else seating._replace(players=change.players)
    return Job(game, rules, make_plan(game, rules, *seating))


def with_settings(job: Job, settings: Sequence[str]) -> Job:
    """The same job for the game with further settings. Raises PnpError if they make it unfit to play."""
    request = replace(job.game.request, settings=(*job.game.request.settings, *settings))
    game = read_game(request)
    playable(game)
    return job._replace(game=game, plan=replace(job.plan, request=request))


class VersionRun(Protocol):
    @property
    def label(self) -> str: ...

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]: ...


def labelled(runs: Sequence[VersionRun]) -> Iterable[Diagnostic]:
    """Each run's findings under its label, but once and bare where every run has the same."""
    for run in runs:
        for found in run.diagnostics:
            if not all(found in other.diagnostics for other in runs):
                label = run.label if run.label == UNCHANGED else f"with {run.label}"
                yield replace(found, message=f"{label}, {found.message}")
            elif run is runs[0]:
                yield found
