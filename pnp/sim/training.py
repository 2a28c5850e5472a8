"""Trains the learner for one game, on a count of work, so that every machine trains the same bot.

Two lanes practise apart from the same policy, and are averaged at the end of each stint. There are two however many
processes there are.
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

import msgspec

from pnp.progress import Progress
from pnp.sim.job import Job, playing
from pnp.sim.learner.facts import Shape
from pnp.sim.learner.focus import Features, Focus
from pnp.sim.learner.focusing import focus_on
from pnp.sim.learner.policy import Learner, Policy, Weights, option_at
from pnp.sim.learner.practice import MOST_CHOICES, Practice, Pupil
from pnp.sim.learner.sight import Eyes, Memory, Sight
from pnp.sim.pace import A_GAME, SECOND, pace_of
from pnp.sim.workers import Workers
from pnp.table import Choice, random_bot
from pnp.table.table import Endless

FULL_WORK = 70 * SECOND
LANES = 2

_STINTS = 20
_MOST_GAMES = 60_000
"""In a full training. A game so small that more would fit has been learnt by then."""
_SURVEY_SHARE = 0.015
_SURVEY_GAMES = 2000
_SIGHTS_KEPT = 200
"""For each question."""
_FIRST_SEED = 10**15
"""Past the seed of any game that is measured."""
_WHY = "that the learner played in training"


class _Stint(NamedTuple):
    pupil: Pupil
    first_seed: int
    work: float
    games: int
    a_choice: float
    """The work of the rules themselves."""
    done: float


def train(
    job: Job, workers: Workers, work: float, progress: Progress | None = None, stop: Callable[[], bool] = lambda: False
) -> tuple[Learner, bool]:
    """A learner for the job's game, and whether it did all its work before `stop` said to stop.

    If the job has a learner, from a version of the game with other numbers, training carries on from it.
    """
    workers.start()
    if job.learner:
        pupil = Pupil(msgspec.json.decode(job.learner.data, type=Policy))
    else:
        pupil = Pupil(Policy(job.plan.players, _survey(job, work * _SURVEY_SHARE)))
    job = job._replace(learner=None)
    a_choice = pace_of(job, [_looking], _WHY).choice
    stints = max(4, round(_STINTS * min(1.0, work / FULL_WORK) ** 0.5)) if pupil.policy.focus.lenses else 0
    for number in range(stints):
        if progress:
            progress("Training the learner", number, stints)
        if number and stop():
            return _finished(pupil.policy), False
        share = work / stints / LANES
        games = max(1, int(_MOST_GAMES * share / FULL_WORK))
        seeds = [_FIRST_SEED + (1 + number * LANES + lane) * 10**6 + pupil.policy.games for lane in range(LANES)]
        tasks = [(job, _Stint(pupil, seed, share, games, a_choice, number / stints)) for seed in seeds]
        pupil = _averaged(pupil, *workers.map(_practise, tasks))
    return _finished(pupil.policy), True


def _looking(choice: Choice[Any]) -> Any:
    """Plays at random, but makes the rules do all that the learner makes them do."""
    choice.view, choice.labels  # noqa: B018 - both are made on first use.
    return random_bot(choice)


def _survey(job: Job, work: float) -> Focus:
    """A first look finds the shape of the views, and a second reads them by it."""
    eyes = Eyes(job.game, job.plan.players, Shape())
    _sample(job, eyes, work / 3)
    uneven = eyes.uneven()
    sights, winning = _sample(job, Eyes(job.game, job.plan.players, Shape(uneven)), work)
    return focus_on(sights, winning, uneven)


def _sample(job: Job, eyes: Eyes, work: float) -> tuple[list[Sight], list[Sight]]:
    """Plays at random. Gives an even sample of what is seen at each question, and the last that each winner saw."""
    lot = Random(0).random
    kept: dict[str, list[Sight]] = {}
    met: dict[str, int] = {}
    last: dict[int, Sight] = {}
    winning: list[Sight] = []

    class Surveyor:
        def __init__(self) -> None:
            self._memory = Memory()

        def __call__(self, choice: Choice[Any]) -> Any:
            nonlocal work
            if self._memory.asked.total() >= MOST_CHOICES:
                raise Endless
            sight = last[choice.seat] = eyes.see(choice, self._memory)
            work -= 50 + 3 * len(sight.situation.numbers) + 40 * len(sight.options)
            met[sight.question] = met.get(sight.question, 0) + 1
            sample = kept.setdefault(sight.question, [])
            if len(sample) < _SIGHTS_KEPT:
                sample.append(sight)
            elif (place := int(lot() * met[sight.question])) < _SIGHTS_KEPT:
                sample[place] = sight
            picked = int(lot() * len(sight.options))
            self._memory.note(sight, picked)
            return option_at(choice, sight, picked)

    with playing(job, _WHY) as play:
        for seed in range(_FIRST_SEED, _FIRST_SEED + _SURVEY_GAMES):
            last.clear()
            winning += [last[seat] for seat in play(job.table(seed, [Surveyor]), seed).winners if seat in last]
            if work <= 0 and seed > _FIRST_SEED + 1:
                break
    return [sight for sample in kept.values() for sight in sample], winning


def _practise(job: Job, stint: _Stint) -> Pupil:
    pupil = stint.pupil.copy()
    practice, games = Practice(job.game, pupil, stint.done), 0
    with playing(job, _WHY) as play:
        while games < stint.games and practice.work + practice.choices * stint.a_choice + games * A_GAME < stint.work:
            table = job.table(stint.first_seed + games, [practice.bot])
            practice.learn(table, play(table, stint.first_seed + games))
            games += 1
    pupil.policy.games += games
    return pupil


def _averaged(before: Pupil, *lanes: Pupil) -> Pupil:
    def tables(each: list[dict[str, Features]], *, from_zero: bool = True) -> dict[str, Features]:
        return {key: _mean([one.get(key, {}) for one in each], from_zero=from_zero) for key in _keys(each)}

    policies = [lane.policy for lane in lanes]
    weights = {}
    for question in _keys(policy.weights for policy in policies):
        own = [policy.weights.get(question, Weights()) for policy in policies]
        weights[question] = Weights(_mean([one.own for one in own]), tables([one.crossed for one in own]))
    policy = msgspec.structs.replace(
        before.policy,
        weights=weights,
        critic=_mean([policy.critic for policy in policies]),
        choices=sum(policy.choices for policy in policies) / len(policies),
        games=before.policy.games + sum(policy.games - before.policy.games for policy in policies),
    )
    effort = tables([lane.effort for lane in lanes], from_zero=False)
    running = _mean([lane.running for lane in lanes], from_zero=False)
    return Pupil(policy, effort, tables([lane.evidence for lane in lanes]), running)


def _keys(tables: Iterable[dict[str, Any]]) -> Iterable[str]:
    return dict.fromkeys(key for table in tables for key in table)


def _mean(lanes: list[Features], *, from_zero: bool = True) -> Features:
    """Of two lanes. Where one lacks a figure it counts as 0, or without `from_zero` as the other's."""
    first, second = lanes
    if not from_zero:
        first, second = second | first, first | second
    return {key: (first.get(key, 0.0) + second.get(key, 0.0)) / 2 for key in first | second}


def _finished(policy: Policy) -> Learner:
    """Weights are rounded, and those that round to nothing are dropped, which halves the size."""

    def tidy(weights: Features) -> Features:
        return {name: short for name, weight in weights.items() if (short := round(weight, 3))}

    weights = {
        question: Weights(tidy(one.own), {name: tidy(row) for name, row in one.crossed.items()})
        for question, one in policy.weights.items()
    }
    tidied = msgspec.structs.replace(policy, weights=weights, critic=tidy(policy.critic))
    return Learner(msgspec.json.encode(tidied, order="deterministic"))
