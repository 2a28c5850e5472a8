"""Says in plain words what a balance run shows, and how far to trust it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.diagnostics import Diagnostic, Place, Report, clipped, counted
from pnp.model.game import Game
from pnp.sim.balance.evidence import FEWEST_GAMES, Evidence, VersionFigures
from pnp.sim.balance.habits import Habits
from pnp.sim.balance.prices import cost_columns
from pnp.sim.balance.results import Adjustment, Balance
from pnp.sim.balance.search import Search
from pnp.sim.balance.strength import UNFIELDED, CardStrength
from pnp.sim.balance.targets import Target, meets
from pnp.sim.findings import as_allowed, findings
from pnp.sim.stats import proportion

_SETTLED = 0.8
"""The share of the doubt about the winner that is gone after round 1, in a game that is decided by then."""
_ALL_BUT_NEVER = 0.01
_ENOUGH_OFFERS = 100
_NAMED = 6


class Observed(NamedTuple):
    """What a run saw beside its result."""

    main: Evidence
    habits: Sequence[Habits]
    """The main bot's, then the other competent bots'."""
    targets: Sequence[Target]
    search: Search | None
    cut: bool


def points(share: float) -> str:
    """A change in a chance, in percentage points."""
    return f"{share * 100:+z.1f}"


def balance_findings(result: Balance, observed: Observed) -> tuple[Diagnostic, ...]:
    report, main = Report(), observed.main
    _outliers(main.job.game, main.cost, result.by_bot, report)
    if result.adjustment and observed.search:
        _reach(result.adjustment, observed.targets, observed.search, report)
    usual = findings(main.job, main.tally, main.simulation())
    report.extend(usual)
    _disagreement(result, report)
    if not any(found.code == "first-round" for found in usual):
        _settled_early(observed.habits[0], report)
    if any(skill.low > skill.random for skill in result.skill):
        _idle_options(observed.habits, report)
    _skill(result, report)
    _unmeasured(result, report)
    if result.interrupted or observed.cut:
        why = (
            "stopped by Ctrl+C, so this is the best so far"
            if result.interrupted
            else "time ran out before all the games planned"
        )
        hint = "the intervals allow for it, but the same seed may not give the same figures again"
        report.add("cut-short", why, hint=hint)
    return as_allowed(main.job.game, report)


def _outliers(game: Game, cost: str | None, by_bot: Sequence[VersionFigures], report: Report) -> None:
    told = set()
    for figures in by_bot:
        for card in sorted(figures.cards, key=lambda card: -abs(card.strength)):
            # Another bot is a second chance of a false alarm, so its word needs a wider margin.
            clear = figures is by_bot[0] or min(abs(card.low), abs(card.high)) > card.tolerance
            if card.outlier and clear and card.key not in told:
                told.add(card.key)
                whose = "" if figures is by_bot[0] else f"in the hands of the {figures.bot} bot, "
                deck = game.lists[card.deck]
                place = Place(*deck[card.name].place[:2])
                report.add(
                    f"{card.outlier}-card", whose + _verdict(card), place, _remedy(card, cost_columns(deck, cost))
                )


def _verdict(card: CardStrength) -> str:
    getting = {"taken": "taking it", "dealt": "being dealt it", "fielded": "fielding it"}[card.how]
    usual = "a usual one" + (f" of cost {card.cost:g}" if card.cost else "")
    change = f"{points(card.strength)} points ({points(card.low)} to {points(card.high)})"
    return f"{card.name} is too {card.outlier}: {getting} in place of {usual} changes the chance of winning by {change}"


def _remedy(card: CardStrength, costs: Sequence[str]) -> str:
    field = costs[0] if costs else "FIELD"
    search = f'search with --adjust "{card.deck}[{card.name}].{field}=A..B"'
    if card.fair_cost is None:
        return search
    return f"it plays like a card of cost {card.fair_cost:.{int(card.fair_cost < 10)}f}; {search}"


def _reach(found: Adjustment, targets: Sequence[Target], search: Search, report: Report) -> None:
    aims = " and ".join(found.targets)
    if not found.met:
        nearest = f"the nearest is {', '.join(found.changes)}" if found.changes else "no change clearly helps"
        if not found.confirmed:
            message, hint = f"the target {aims} had not been met when the search stopped; {nearest}", "let it finish"
        elif search.met:
            message = f"the target {aims} seemed to be met, but is out of reach on fresh seeds; {nearest}"
            hint = "allow more --minutes"
        else:
            message = f"the target {aims} is out of reach within these ranges; {nearest}"
            hint = "widen a range, give it a finer step, or let --adjust change other numbers too"
        if search.refused:
            setting, error = next(iter(search.refused.items()))
            hint += f". {counted(len(search.refused), 'version')} could not be played, as with {setting}: {error}"
        report.add("out-of-reach", message, hint=hint)
    elif missing := [other.bot for other in found.after[1:] if not meets(other, targets, search.watched)]:
        message = (
            f"the changes meet the target {aims} with the {found.after[0].bot} bot, but not with {', '.join(missing)}"
        )
        report.add("bots-disagree", message, hint="the answer depends on how well people play, so try it with them")


def _disagreement(result: Balance, report: Report) -> None:
    rates = [(win, figures.bot) for figures in result.by_bot for win in figures.wins]
    pairs = [(one, other) for one in rates for other in rates if one[0].who == other[0].who]
    (most, first), (least, second) = max(pairs, key=lambda pair: pair[0][0].low - pair[1][0].high)
    if most.low > least.high:
        message = f"the bots disagree: {most.who} wins {most.rate:.1%} with {first}, and {least.rate:.1%} with {second}"
        report.add("bots-disagree", message, hint="trust that spread before any one interval")


def _settled_early(habits: Habits, report: Report) -> None:
    if (games := habits.winners.total()) < _ENOUGH_OFFERS // 2:
        return
    by_chance = sum((times / games) ** 2 for times in habits.winners.values())
    same = proportion(habits.same_winners, games)
    if by_chance < 0.8 and same.low > by_chance + _SETTLED * (1 - by_chance):
        message = (
            f"games are decided in the first round: played again from there with other luck, {same.value:.0%} have"
            f" the same winner, against {by_chance:.0%} by chance"
        )
        report.add("first-round", message, hint="soften the opening's luck, or give those behind a way back")


def _idle_options(habits: Sequence[Habits], report: Report) -> None:
    def shunned(own: Habits) -> Iterator[tuple[str, str]]:
        for option, offers in own.offered.items():
            rare = own.taken[option] <= min(_ALL_BUT_NEVER * offers, own.by_chance[option] / 1000 / 10)
            if offers >= _ENOUGH_OFFERS and rare and own.by_chance[option] >= 20_000:
                yield option

    by_all = [set(shunned(own)) for own in habits[1:]]
    idle = [option for option in shunned(habits[0]) if all(option in own for own in by_all)]
    if idle:
        idle.sort(key=lambda option: -habits[0].offered[option])
        names = [f'"{_worded(option)}" (at "{_worded(question)}")' for question, option in idle[:_NAMED]]
        message = f"good bots all but never take {counted(len(idle), 'option')}: {', '.join(names)}"
        hint = "each was taken under once in 100 offers: make it worth more, or drop it"
        report.add("rarely-taken", message + (", …" if len(idle) > _NAMED else ""), hint=hint)


def _worded(pattern: str) -> str:
    return clipped(pattern.replace("{}", "…").replace("@", "…").replace("#", "N"), 44)


def _skill(result: Balance, report: Report) -> None:
    if not (bots := [skill for skill in result.skill if skill.bot != "random" and skill.games >= FEWEST_GAMES]):
        return
    best = max(bots, key=lambda skill: skill.rate - skill.random)
    gain = (best.rate - best.random) / (1 - best.random) if best.random < 1 else 0.0
    words = "matters a great deal" if gain > 0.6 else "matters" if gain > 0.2 else "matters little"
    rivals = " against random rivals" if len(result.wins) > 1 else ""
    message = (
        f"skill {words if best.low > best.random else 'makes no clear difference'}: the {best.bot} bot wins"
        f" {best.rate:.0%} ({best.low:.0%} to {best.high:.0%}){rivals}, where a random one wins {best.random:.0%}"
    )
    report.add("skill", message)


def _unmeasured(result: Balance, report: Report) -> None:
    hints = {
        "too few were seen": "allow more --minutes",
        UNFIELDED: "a unit is measured when the rules give it to `table.use`, always for the same seat",
        "every game has the same result": "try other --players, or a weaker --bot",
    }
    for why in dict.fromkeys(result.unmeasured.values()):
        names = [name for (_, name), reason in result.unmeasured.items() if reason == why]
        listed = ", ".join(names[:_NAMED]) + (", …" if len(names) > _NAMED else "")
        hint = hints.get(
            why, "a card is measured when it is an option of `choose`, or is drawn onto `table.pile(seat)`"
        )
        report.add("unmeasured", f"{counted(len(names), 'card')} could not be ranked, as {why}: {listed}", hint=hint)
