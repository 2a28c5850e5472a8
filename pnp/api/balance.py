"""Finding the cards that are too strong or too weak, and the changes that would mend a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pnp.api.load import Source, as_game
from pnp.api.reports import Target, paper_size, write_report
from pnp.progress import Progress
from pnp.sim.balance.request import MINUTES, Options, run_balance
from pnp.sim.balance.results import Balance
from pnp.sim.versions import Seating


def balance(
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
    adjust: str | Iterable[str] = (),
    target: str | Iterable[str] = (),
    cost: str | None = None,
    minutes: float = MINUTES,
    report: Target | None = None,
    paper: str = "a4",
    progress: Progress | None = None,
) -> Balance:
    """Rank a game's cards by what they cause, which runs the game's own Python. It edits no file.

    `adjust` gives the numbers that may change, as "KEY=A..B", and `target` what they should bring about. It stops
    within `minutes`, or at Ctrl+C with the best so far. `jobs` is the number of processes, or None for every core.
    Raises PnpError if the game or its rules have errors, and ValueError for an argument that does not suit it.
    """
    base, size = as_game(game).as_written, paper_size(paper, report)
    seating = Seating(players, _listed(bots), seed, 1 if games is None else games, max_rounds)
    options = Options(games, jobs, _listed(compare), sweep, _listed(adjust), _listed(target), cost, minutes)
    result = run_balance(base, seating, options, progress)
    if report is None:
        return result
    from pnp.sim.balance.report import report_pages

    return replace(result, report=write_report(base, "balance", report, lambda s: report_pages(s, result, size)))


def _listed(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
