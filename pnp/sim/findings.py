"""Says in plain words what a simulation shows to be wrong."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import NormalDist

from pnp.diagnostics import Diagnostic, Place, PnpError, Report, clipped, counted
from pnp.model.deck import UNITS
from pnp.model.game import Game
from pnp.sim.job import Job
from pnp.sim.results import CardUse, Simulation, hidden_lead
from pnp.sim.runner import play_batch
from pnp.sim.stats import proportion
from pnp.sim.tally import Tally

CODES = frozenset({
    "bots-disagree", "cut-short", "deadlock", "favoured-seat", "first-round", "never-played", "no-choices", "one-sided",
    "out-of-reach", "rarely-taken", "skill", "strong-card", "unfinished", "unmeasured", "weak-card",
})  # fmt: skip
"""The codes that are findings about a game, and not faults in its files."""

_RULED_OUT = ("favoured-seat", "never-played", "deadlock", "unfinished")
_NOTHING_WRONG = "These games show no favoured seat, no idle card, no deadlock and no unfinished game."

_FALSE_ALARMS = 0.01
"""How often a fair game may be called unfair."""
_FOREGONE = 0.95
_ENOUGH_GAMES = 30
_NAMED = 8
_SUDDEN = 0.1
"""The share of games that may end in round 1 without remark."""
_CARELESS_GAMES = 100


def findings(job: Job, tally: Tally, run: Simulation) -> tuple[Diagnostic, ...]:
    report, game, plan = Report(), job.game, job.plan

    def share(games: int) -> str:
        return f"{games:,} of {counted(run.games, 'game')} ({games / run.games:.1%})"

    if run.unfinished:
        seed = tally.unfinished_seeds[0]
        message = f"{share(run.unfinished)} hit the cap unfinished; the first has seed {seed}"
        report.warning("unfinished", message, hint=f"watch it: {plan.command(seed)}")
    if run.deadlocks:
        seed = tally.deadlock_seeds[0]
        message = f"{share(run.deadlocks)} ended in deadlock, with nobody able to win; the first has seed {seed}"
        report.warning("deadlock", message, hint=f"watch it: {plan.command(seed)}")
    if len(run.wins) == 1:
        _one_sided(job, tally, run, report)
    elif len(plan.distinct_bots) == 1:
        _favoured(run, report)
    if run.games >= _ENOUGH_GAMES:
        _never_played(game, tally, run, report)
    if run.games >= _ENOUGH_GAMES and proportion(tally.sudden, run.games).low > _SUDDEN:
        hint = "give players a turn or two before anyone can win or lose"
        report.add("first-round", f"{share(tally.sudden)} were decided in the first round", hint=hint)
    if not tally.chose:
        report.note("no-choices", "no player ever has a choice to make, so chance alone decides the game")
    return as_allowed(game, report)


def as_allowed(game: Game, report: Report) -> tuple[Diagnostic, ...]:
    """A finding that the game allows is a note."""
    return tuple(replace(found, severity="note") if found.code in game.allowed else found for found in report)


def assurance(run: Simulation) -> list[str]:
    """For a clean run: what it does not show, and how large a seat's lead could still be."""
    if any(found.code in _RULED_OUT for found in run.diagnostics):
        return []
    if len(run.wins) < 2 or len(set(run.bots)) > 1 or run.runs:
        return [_NOTHING_WRONG]
    return [f"{_NOTHING_WRONG} A seat could still lead by up to {hidden_lead(run.wins) * 100:.1f} points."]


def unsimulated_text(unsimulated: Sequence[str]) -> str:
    """Empty if the rules leave nothing out."""
    return f"Not simulated: {'; '.join(clipped(part, 200).rstrip('.') for part in unsimulated)}." if unsimulated else ""


def sentence(found: Diagnostic) -> str:
    text = found.message
    return text[0].upper() + text[1:] + ("" if text.endswith("…") else ".")


def _one_sided(job: Job, tally: Tally, run: Simulation, report: Report) -> None:
    (win,) = run.wins
    if (win.low > _FOREGONE and _can_be_lost(job, tally)) or win.high < 1 - _FOREGONE:
        words = "hardly be lost" if win.rate > 0.5 else "hardly be won"
        message = f"with these bots the game can {words}: {win.rate:.1%} of games are won"
        report.warning("one-sided", message, hint="try other bots with --bot, or other numbers with --sweep")


def _can_be_lost(job: Job, tally: Tally) -> bool:
    """Whether these bots ever lose, or random ones do. A race to a finish for one has no way to lose."""
    if tally.lost or not tally.chose or job.plan.distinct_bots == ("random",):
        return bool(tally.lost)
    careless = job._replace(plan=replace(job.plan, bots=("random",) * job.plan.players))
    try:
        return any(play_batch(careless, range(start, start + 5)).lost for start in range(0, _CARELESS_GAMES, 5))
    except PnpError:
        return True  # Nothing is known, and this run was not asked to find faults in random play.


def _favoured(run: Simulation, report: Report) -> None:
    """Tests the best and worst seats against an even share of the wins, allowing for their having been picked."""
    wins = round(sum(win.rate for win in run.wins) * run.games)
    best, worst = max(run.wins, key=lambda win: win.rate), min(run.wins, key=lambda win: win.rate)
    if not wins:
        return
    even = 1 / len(run.wins)
    z = NormalDist().inv_cdf(1 - _FALSE_ALARMS * (even if len(run.wins) == 2 else even / 2))
    most, least = (proportion(round(win.rate * run.games), wins, z) for win in (best, worst))
    if most.low > even or least.high < even:
        message = (
            f"one {'seat' if best.who.startswith('Seat ') else 'side'} is favoured: {best.who}, winning {best.rate:.1%}"
            f" of games against {worst.rate:.1%} for {worst.who}; an even share is {even * wins / run.games:.1%}"
        )
        report.warning("favoured-seat", message, hint="try a remedy on the same seeds with --compare or --sweep")


def _never_played(game: Game, tally: Tally, run: Simulation, report: Report) -> None:
    """A deck none of whose cards is played is taken to be one that is only drawn, as goals are."""
    groups: dict[str | None, list[CardUse]] = {}
    for card in run.cards:
        groups.setdefault(card.deck, []).append(card)
    for deck_id, cards in groups.items():
        deck = game.lists.get(deck_id or "")
        tracked = any((card.deck or "", card.name) in tally.tracked for card in cards)
        if tracked or any(card.played for card in cards):
            verb, idle = "played" if deck_id in game.decks else "used", [card for card in cards if not card.played]
        else:
            verb, idle = "drawn", [card for card in cards if not card.drawn]
        if not idle:
            continue
        names = ", ".join(card.name for card in idle[:_NAMED]) + (", …" if len(idle) > _NAMED else "")
        nouns = ("ability", "abilities") if not deck else ("unit",) if deck_id == UNITS else (f"{deck.title} card",)
        message = f"{counted(len(idle), *nouns)} {'was' if len(idle) == 1 else 'were'} never {verb}: {names}"
        place = Place(*deck[idle[0].name].place[:2]) if deck else Place()
        hint = "it may be out of reach or not worth its cost, or the bot may overlook it: try --bot random"
        report.warning("never-played", message, place, hint)
