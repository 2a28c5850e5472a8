"""Searches for changes, and confirms them on fresh seeds with a learner that has learnt them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pnp.sim.balance.bench import Bench
from pnp.sim.balance.design import Design
from pnp.sim.balance.evidence import Evidence, VersionFigures
from pnp.sim.balance.knobs import Knob, settings_of, variant_text
from pnp.sim.balance.players import trained
from pnp.sim.balance.results import Adjustment
from pnp.sim.balance.search import Changes, Search
from pnp.sim.balance.targets import Target, check_targets, meets
from pnp.sim.job import Job
from pnp.sim.plan import BadOption
from pnp.sim.versions import with_settings

_FRESH = 5_000_000
"""The number of the first game that confirms a change. No search gets so far."""


class Aim(NamedTuple):
    """What may change, and to what end. Both are empty where nothing is to be adjusted."""

    knobs: Sequence[Knob]
    targets: Sequence[Target]

    def suited_to(self, design: Design) -> "Aim":
        """With the default target, if it has none. Raises BadOption."""
        check_targets(self.targets, design.sides)
        if self.targets or not self.knobs:
            return self
        if design.how and all(knob.card for knob in self.knobs):
            return self._replace(targets=[Target("cards")])
        if len(set(design.sides)) < 2:
            raise BadOption("--target", "say what to aim for, as in wins=0.6 or rounds=12")
        return self._replace(targets=[Target("even")])

    @property
    def trials(self) -> float:
        """The share of each measurement that goes to games with lots."""
        return 0.75 if not self.targets or any(target.kind == "cards" for target in self.targets) else 0.4


def adjust(bench: Bench, before: Evidence, aim: Aim, games: int | None, *, last: bool) -> tuple[Adjustment, Search]:
    """`before` is the game as it stands. With `last`, no other bot needs time afterwards."""
    job = before.job
    if games is None and meets(before.figures(), aim.targets, ()) and not bench.spent:
        before.measure(bench, bench.take(0.3), None, "Measuring", aim.trials)  # Few games can hide a fault.
    search = _search(bench, before, aim)
    changes = search.run(bench.take(0.55 if job.needs_learner else 0.7 if last else 0.45))
    tried = search.tried
    if job.needs_learner and changes and not bench.spent:
        job = _retrained(bench, job, changes, 0.3)
        check = before.of(with_settings(job, settings_of(changes)))
        check.measure(bench, bench.take(0.15), None, "Checking", aim.trials)
        # A learner trained on the old numbers may have misjudged the new. If so, this one searches again.
        if search.met and not meets(check.figures(), aim.targets, search.watched) and not bench.spent:
            again = before.of(job)
            again.measure(bench, bench.take(0.08), None, "Searching again", aim.trials)
            second = _search(bench, again, aim)
            second.watched |= search.watched
            better = second.run(bench.take(0.5))
            tried += second.tried
            if better and better != changes and not bench.spent:
                changes, search, job = better, second, _retrained(bench, job, better, 0.35)
    settings, after = settings_of(changes), search.evidence(changes) or before
    if confirmed := not bench.interrupted:
        after = _on_fresh_seeds(with_settings(job, settings), before)
        after.measure(bench, bench.take(1 if last else 0.3), games, "Confirming", aim.trials)
    targets, were = tuple(map(str, aim.targets)), {knob.key: knob.as_it_is for knob in aim.knobs}
    about = f"From pnp balance, aiming for {' and '.join(targets)}."
    found = Adjustment(
        targets,
        settings,
        tuple(were[key] for key in sorted(changes)),
        meets(after.figures(), aim.targets, search.watched),
        confirmed,
        (after.figures(),),
        variant_text(job.game, settings, about) if changes else None,
        tried,
    )
    return found, search


def confirm_with(bench: Bench, before: Evidence, changes: Sequence[str], aim: Aim, games: int | None) -> VersionFigures:
    """Another bot's figures for the changed game, from that bot's evidence of the game as it stands."""
    job = with_settings(before.job, changes)
    after = _on_fresh_seeds(trained(bench, job, 0.45) if job.needs_learner else job, before)
    after.measure(bench, bench.take(1), games, f"Confirming with {job.plan.bots[0]}", aim.trials)
    return after.figures()


def _search(bench: Bench, base: Evidence, aim: Aim) -> Search:
    return Search(bench, base, aim.knobs, aim.targets, partial(with_settings, base.job))


def _retrained(bench: Bench, job: Job, changes: Changes, fraction: float) -> Job:
    """The job as it is, but with a learner that has gone on to learn the changed game."""
    return job._replace(learner=trained(bench, with_settings(job, settings_of(changes)), fraction).learner)


def _on_fresh_seeds(job: Job, like: Evidence) -> Evidence:
    return Evidence(job, like.design, like.cost, _FRESH, like.a_game)
