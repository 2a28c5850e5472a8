"""One balance run, from choosing the bots to confirming the changes.

Each `take` is a fraction of the time that is left. What matters most comes first, so that Ctrl+C loses least.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.sim.balance.adjusting import Aim, adjust, confirm_with
from pnp.sim.balance.bench import Bench
from pnp.sim.balance.design import survey
from pnp.sim.balance.evidence import Evidence, VersionFigures
from pnp.sim.balance.findings import Observed, balance_findings
from pnp.sim.balance.players import ASIDE, Players
from pnp.sim.balance.results import Balance
from pnp.sim.balance.strength import CardStrength
from pnp.sim.job import Job

_FEWEST_SURVEYED, _MOST_SURVEYED = 12, 80
_WIDE = 0.1
"""An interval no wider than this is always worth showing."""


class Brief(NamedTuple):
    """What is asked. With `own_choice` the plan's bots are the user's choice, and no others are tried."""

    own_choice: bool
    games: int | None
    cost: str | None
    aim: Aim


def study(bench: Bench, job: Job, brief: Brief, label: str) -> Balance:
    players, adjusting = Players(bench, job), bool(brief.aim.knobs)
    main = (players.as_planned if brief.own_choice else players.main)(0.22 if adjusting else 0.4)
    surveyed = max(_FEWEST_SURVEYED, min(_MOST_SURVEYED, int(bench.take(0.01).work / main.a_game)))
    design = survey(main.job, range(ASIDE, ASIDE + surveyed))
    aim, before = brief.aim.suited_to(design), Evidence(main.job, design, brief.cost, 0, main.a_game)
    alone = brief.own_choice or not main.habits.offered or (len(players.tried) == 1 and main.job.needs_learner)
    before.measure(bench, bench.take(0.2 if adjusting else 1 if alone else 0.45), brief.games, "Measuring", aim.trials)
    found, search = adjust(bench, before, aim, brief.games, last=alone) if adjusting else (None, None)
    changes, by_bot, after = found.changes if found else (), [before.figures()], list(found.after if found else ())
    others = [] if alone else players.others(main, 0.4 if adjusting else 0.55)
    for number, player in enumerate(others):
        if bench.spent:
            break
        with bench.within(1 / (len(others) - number)):
            own = Evidence(player.job, design, brief.cost, 0, player.a_game)
            stage = f"Measuring with {player.name}"
            own.measure(bench, bench.take(0.35 if changes else 1), brief.games, stage, aim.trials)
            by_bot.append(own.figures())
            if changes and not bench.spent:
                after.append(confirm_with(bench, own, changes, aim, brief.games))
    result = Balance(
        job.game.id,
        label,
        job.plan.seed,
        job.plan.players,
        _with_spread(by_bot),
        players.skills(),
        before.ranking.unmeasured,
        job.game.unsimulated,
        replace(found, after=_with_spread(after)) if found else None,
        bench.interrupted,
    )
    observed = Observed(before, [player.habits for player in (main, *others)], aim.targets, search, bench.cut)
    return replace(result, diagnostics=balance_findings(result, observed))


def _with_spread(by_bot: Sequence[VersionFigures]) -> tuple[VersionFigures, ...]:
    """The figures, with each bot's strength for a card set beside the first bot's, unless it is mostly chance."""
    tables = {figures.bot: {card.key: card for card in figures.cards} for figures in by_bot}

    def strengths(card: CardStrength) -> dict[str, float]:
        widest = max(_WIDE, 2.5 * (card.high - card.low))
        others = {bot: table[card.key] for bot, table in tables.items() if card.key in table}
        return {bot: other.strength for bot, other in others.items() if other.high - other.low <= widest}

    cards = tuple(replace(card, by_bot=strengths(card)) for card in by_bot[0].cards)
    return (replace(by_bot[0], cards=cards), *by_bot[1:])
