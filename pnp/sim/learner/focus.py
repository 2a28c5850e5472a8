"""Turns what the learner sees into features: numbers of about one size, named so that each can have a weight."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from pnp.sim.learner.facts import Facts, Shape
from pnp.sim.learner.sight import Sight

Features = dict[str, float]
Scale = tuple[float, float]
"""A number's mean and its standard deviation."""

_CLIP = 4.0
FEW_OPTIONS = 4
KEY_NUMBERS = 4
"""How many of a situation's first numbers are looked at in bands and in pairs."""


class Lens(Struct, frozen=True):
    """How one question is looked at."""

    context: tuple[str, ...] = ()
    """The situation's numbers that may change an option's worth, the most telling first."""
    words: frozenset[str] = frozenset()
    """The situation's words that may."""
    close: bool = False
    """Whether the options are few enough to afford a close look at the first numbers of `context`."""
    numbers: dict[str, Scale] = {}
    """The numbers that tell options apart."""
    compared: tuple[tuple[str, str], ...] = ()
    """An option's number, and one of the situation's that it may pass."""
    crossed: frozenset[str] = frozenset()
    """The features of an option whose weight depends on the situation."""
    dull: frozenset[str] = frozenset()
    """Words that every option of a choice always shares."""
    goal: tuple[tuple[str, ...], float] | None = None
    """Some of the situation's numbers, and a total that they had always reached by a winner's last choice."""


class Focus(Struct, frozen=True):
    scales: dict[str, Scale]
    """The situation's numbers that vary."""
    lenses: dict[str, Lens]
    shape: Shape
    landmarks: frozenset[str]


class EncodedChoice(NamedTuple):
    context: Features
    options: list[Features]
    crossed: frozenset[str]


_PLAIN = Lens()


def encode(sight: Sight, focus: Focus) -> EncodedChoice:
    """A sight as the features that the policy weighs."""
    lens, numbers = focus.lenses.get(sight.question, _PLAIN), sight.situation.numbers
    context = {name: _scaled(numbers[name], focus.scales[name]) for name in lens.context if name in numbers}
    keys = [name for name in lens.context[:KEY_NUMBERS] if name in numbers]
    for name in keys:
        context[f"{name}:{round(context[name] * 1.5)}"] = 1.0
    if lens.close:  # A weight for each exact value lets a small game be learnt as if from a table.
        context[" ".join([f"{numbers[name]:.3g}" for name in keys if name != "turn"])] = 1.0
        for name in keys:
            context[f"{name}={numbers[name]:.3g}"] = 0.7
        if lens.goal:
            names, goal = lens.goal
            short = goal - sum(numbers.get(name, 0) for name in names)
            context[f"goal {'ahead' if short > 0 else 'reached'}"] = 1.0 if short > 0 else 3.0
            for name in keys if short > 0 else ():
                context[f"goal ahead, {name}:{round(context[name] * 1.5)}"] = 0.7
        for first, second in combinations(keys, 2):
            total, spread = numbers[first] + numbers[second], focus.scales[first][1] + focus.scales[second][1]
            context[f"{first}+{second}={total:.3g}"] = 0.7
            context[f"{first}+{second}:{total * 2 // spread:g}"] = 0.7
            context[f"{first}:{context[first] // 0.7:g},{second}:{context[second] // 0.7:g}"] = 0.7
    for name, times in sight.situation.words.items():
        if name in lens.words:
            context[name] = math.sqrt(times)
    return EncodedChoice(context, [_option(facts, lens, numbers) for facts in sight.options], lens.crossed)


def judged(sight: Sight, focus: Focus, context: Features) -> Features:
    """The features by which the critic judges a seat's prospects."""
    scales, question = focus.scales, sight.question
    features = {name: _scaled(value, scales[name]) for name, value in sight.situation.numbers.items() if name in scales}
    for name, times in sight.situation.words.items():
        features[name] = 0.3 * math.sqrt(times)
    for name, value in context.items():
        features[f"{question}|{name}"] = 0.5 * value
    for name in sight.names if len(sight.names) <= FEW_OPTIONS or context else ():
        features[f"{question}|offers {name}"] = 0.3
    features[question] = 1.0
    return features


def _scaled(number: float, scale: Scale) -> float:
    value = (number - scale[0]) / scale[1]
    return value if -_CLIP < value < _CLIP else math.copysign(_CLIP + math.log(abs(value) / _CLIP), value)


def _option(facts: Facts, lens: Lens, situation: Mapping[str, float]) -> Features:
    dull, numbers = lens.dull, facts.numbers
    features = {
        name: times if times == 1 else math.sqrt(times) for name, times in facts.words.items() if name not in dull
    }
    for name, scale in lens.numbers.items():
        if name in numbers:
            value = features[name] = _scaled(numbers[name], scale)
            features[f"{name}:{round(value * 1.5)}"] = 0.7
    for own, other in lens.compared:
        if own in numbers and other in situation:
            gap = numbers[own] - situation[other]
            features[f"{own}{'>' if gap > 0 else '<' if gap else '=='}{other}"] = 1.0
    return features
