"""`pnp play`: play or watch one game in the terminal."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pnp.cli.command import LOOK, SectionedCommand
from pnp.cli.options import game_options, no_game
from pnp.cli.simulate import as_usage, bot_option, cap_option, players_option
from pnp.cli.terminal import answer, answering_aside, answers, finish, progress_bar, reporting, say, tell
from pnp.diagnostics import Place, PnpError, counted, fault
from pnp.model.request import Request
from pnp.resources import bundled_games, shown

if TYPE_CHECKING:
    from pnp.sim.job import Job
    from pnp.sim.session import Saved, Session
    from pnp.table import Outcome, Table

_DELAY = 0.5


@click.command(
    "play",
    cls=SectionedCommand,
    unlisted=LOOK,
    sections={"Watching and saving": ("--watch", "--delay", "--save", "--replay")},
    epilog="""\b
Examples:
  pnp play --game my-game --players 3 --seat 2
  pnp play --game my-game --watch --seed 7 --save game.json
  pnp play --game my-game --replay game.json""",
)
@game_options(required=False)
@players_option
@click.option("--seat", "seats", metavar="N", type=int, multiple=True, help="Take this seat (default 1). Repeatable.")
@click.option("--watch", is_flag=True, help="Let bots take every seat. With --seat, see what that seat sees.")
@bot_option()
@click.option("--seed", metavar="N", type=int, help="The game's seed. By default, a new one each time.")
@cap_option
@click.option("--delay", metavar="SECONDS", type=click.FloatRange(0, 60), help="The pause between watched rounds.")
@click.option("--save", metavar="FILE", type=click.Path(dir_okay=False), help="Save a replay, even if you leave early.")
@click.option("--replay", metavar="FILE", help="Show a saved game again. One that was left early carries on.")
@reporting
def command(
    request: Request,
    players: int | None,
    seats: tuple[int, ...],
    watch: bool,
    bots: tuple[str, ...],
    seed: int | None,
    max_rounds: int | None,
    delay: float | None,
    save: str | None,
    replay: str | None,
    as_json: bool,
) -> None:
    """Play one game against bots, or watch them. Type u to take back a choice, and q or Ctrl+C to leave.

    This runs the Python in the game's folder (rules.py and bots.py), so use it only on games that you trust.
    """
    from random import SystemRandom

    from pnp.cli.seats import Terminal
    from pnp.loading.game import read_game
    from pnp.sim.job import Job, quiet_rules
    from pnp.sim.plan import LEARNER, make_plan
    from pnp.sim.replay import read_replay
    from pnp.sim.session import Saved, Session
    from pnp.sim.versions import playable

    saved = None
    if replay is not None:
        if (players, seed, max_rounds) != (None, None, None):
            raise click.UsageError("A replay has its own players, seed and cap: leave those options out.")
        saved = Saved(read_replay(Path(replay)), Place(replay))
        request, past = _request_of(saved, request), saved.replay
        players, seed, max_rounds, watch = past.players, past.seed, past.max_rounds, watch or past.ending is not None
        seats = seats or tuple(seat + 1 for seat in past.people)
    elif not request.game:
        raise no_game(", or use --replay FILE")
    elif not (seats or watch):
        seats = (1,)
    game = read_game(request).as_written
    if saved and (needed := saved.replay.variants_needed(game)):
        game = read_game(replace(request, variants=tuple(dict.fromkeys(needed + request.variants)))).as_written
    found, rules = playable(game), quiet_rules(game)
    if saved:
        past = saved.replay
        if past.players not in (game.players or [past.players]) or max(past.people, default=0) >= past.players:
            raise fault("bad-replay", f"the replay's seats do not suit {game.title}", saved.place, "check --game")
        if not bots and len(past.bots) == past.players and set(past.bots) <= {*rules.bots, LEARNER}:
            bots = past.bots
    with as_usage():
        seed = SystemRandom().randrange(1_000_000) if seed is None else seed
        job = Job(game, rules, make_plan(game, rules, players, bots, seed, 1, max_rounds))
    if not all(1 <= seat <= job.plan.players for seat in seats):
        raise click.BadParameter(f"the seats are 1 to {job.plan.players}", param_hint="--seat")
    taken = sorted({seat - 1 for seat in seats})
    people = [] if watch else taken
    asked = {name for seat, name in enumerate(job.plan.bots) if seat not in people}
    if job.needs_learner and LEARNER in asked and not (saved and saved.replay.ending):
        job = _trained(job)
    pause = delay if delay is not None else _DELAY if answers().isatty() and not as_json else 0
    terminal = Terminal(taken, asking=bool(people), delay=pause if pause > 0 else 0)
    session = terminal.session = Session(job, terminal, dict.fromkeys(people, terminal.ask), saved)
    found.extend(session.diagnostics)
    if not as_json:
        tell(found)
    with answering_aside() if as_json else nullcontext():
        _introduce(job, people)
        try:
            outcome = session.play()
        except PnpError:
            if not saved:
                _save(session, save)  # A person's choices cannot be had again from the seed.
            raise
        if outcome:
            terminal.draw(last=True)
            _conclude(session.table, outcome)
    if not outcome:
        say(f"\nYou left in round {session.table.round}." if session.table.round else "\nYou left while setting up.")
    _save(session, save)
    if as_json:
        finish(True, found, _as_json(job, session.table, outcome))


def _trained(job: Job) -> Job:
    from pnp.sim.trained import with_learner
    from pnp.sim.workers import Workers

    with Workers(None) as workers, progress_bar() as progress:
        return with_learner(job, workers, progress)


def _save(session: Session, name: str | None) -> None:
    from pnp.kits.saving import write_whole

    if name is not None:
        replay = session.replay()
        write_whole(Path(name), replay.text().encode())
        say(f"Saved {shown(Path(name))}; --replay {'shows it again' if replay.ending else 'carries on from here'}.")


def _request_of(saved: Saved, request: Request) -> Request:
    """A replay may come from a stranger, so it cannot choose whose Python runs: it may name only a bundled game."""
    replay = saved.replay
    bundled = replay.game.removeprefix("bundled:")
    if not request.game and bundled not in bundled_games():
        message = f'this is a replay of "{replay.game}", which is not a bundled game'
        raise fault("unknown-game", message, saved.place, "name the game's folder with --game")
    return replace(
        request,
        game=request.game or f"bundled:{bundled}",
        variants=tuple(dict.fromkeys(replay.variants + request.variants)),
        settings=replay.settings + request.settings,
    )


def _introduce(job: Job, people: list[int]) -> None:
    from pnp.sim.sections import in_force

    game, _, plan, _ = job
    answer(game.title, bold=True)
    sitting = [f"seat {n + 1}: {'you' if n in people else f'{bot} bot'}" for n, bot in enumerate(plan.bots)]
    answer("\n".join(filter(None, [f"Seed {plan.seed}; {', '.join(sitting)}", in_force(game)])))


def _conclude(table: Table, outcome: Outcome) -> None:
    answer(f"Game over after {counted(table.round, 'round')}: {outcome.reason}.", bold=True)
    sides = dict.fromkeys(table.sides[seat] for seat in outcome.winners)
    names = [table.names[seat] for seat in outcome.winners] if len(set(table.sides)) == table.players > 1 else sides
    answer(f"Won by {', '.join(names)}." if names else "Nobody wins.")
    for place, seat in sorted((place, seat) for seat, place in enumerate(outcome.places)):
        answer(f"  {place}. {table.names[seat]}, scoring {outcome.scores[seat]:g}")


def _as_json(job: Job, table: Table, outcome: Outcome | None) -> dict[str, object]:
    return {
        "game": job.game.id,
        "seed": job.plan.seed,
        "players": table.players,
        "rounds": table.round,
        "ending": outcome.reason if outcome else None,
        "winners": list(dict.fromkeys(table.sides[seat] for seat in outcome.winners)) if outcome else [],
        "scores": list(outcome.scores) if outcome else [],
    }
