"""The learner's weights, and the bot that plays by them."""

import math
from functools import lru_cache
from itertools import repeat
from operator import mul
from typing import Any

import msgspec
from msgspec import Struct

from pnp.sim.learner.facts import MOST_ITEMS
from pnp.sim.learner.focus import EncodedChoice, Features, Focus, encode
from pnp.sim.learner.sight import Eyes, Memory, Sight
from pnp.table import Choice, Game

_SHARPNESS = 4.0
"""How much more firmly the bot prefers its best option in play than in training."""
_PATIENCE = 3
"""After this many times the choices of a usual game, it loosens, so that it cannot go round in a circle for ever."""


class Weights(Struct):
    """For one question. An option's score is the sum of its features, each times its weight."""

    own: Features = {}
    crossed: dict[str, Features] = {}
    """For some features, what each feature of the situation adds to their weight."""


class Policy(Struct):
    players: int
    focus: Focus
    weights: dict[str, Weights] = {}
    critic: Features = {}
    """Judges a seat's chances from its situation. Only training uses it."""
    choices: float = 0.0
    """How many choices a seat made in a game, towards the end of training."""
    games: int = 0
    """How many games it has learnt from."""


def dot(weights: Features, features: Features) -> float:
    total: float = sum(map(mul, map(weights.get, features, repeat(0.0)), features.values()))
    return total


def chances(weights: Weights, encoded: EncodedChoice, sharpness: float = 1.0) -> list[float]:
    """The chance of taking each option."""
    shifts: Features = {}
    scores = []
    for features in encoded.options:
        score = dot(weights.own, features)
        for name, value in features.items():
            if name in weights.crossed:
                if name not in shifts:
                    shifts[name] = dot(weights.crossed[name], encoded.context)
                score += value * shifts[name]
        scores.append(score)
    best = max(scores)
    odds = [math.exp(sharpness * (score - best)) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def drawn(shares: list[float], lot: float) -> int:
    """The index on which a lot from 0 up to 1 falls."""
    for index, share in enumerate(shares):
        lot -= share
        if lot < 0:
            return index
    return shares.index(max(shares))


def option_at(choice: Choice[Any], sight: Sight, picked: int) -> Any:
    """The option picked. Where all have one label they lie face down, and any is taken."""
    index = sight.indexes[picked] if len(sight.indexes) > 1 else int(choice.random.random() * len(choice.options))
    return choice.options[index]


def work_of(sight: Sight, encoded: EncodedChoice) -> float:
    """About how many microseconds it takes to see and weigh a choice, judged by its size alone."""
    situation = sight.situation
    tables = [table for table in situation.tables.values() if len(table) <= MOST_ITEMS]
    entries = sum(len(table) * (1 if type(table) is list else 5) for table in tables)
    read = len(situation.numbers) + len(situation.words) + entries
    weighed = sum(len(facts.numbers) + len(facts.words) for facts in sight.options)
    visits = situation.visits + sum(facts.visits for facts in sight.options)
    return 20 + 1.2 * read + 1.1 * visits + 14 * len(sight.options) + 1.7 * weighed + 1.5 * len(encoded.context)


class Learner:
    """A trained policy, as JSON that can be kept or sent to another process. Raises ValueError if it is not one."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.policy = policy = msgspec.json.decode(data, type=Policy)
        self.work = 0.0
        """The work of every choice that it has made; see `work_of`."""
        learner = self

        @lru_cache(maxsize=2)
        def eyes_for(game: Game) -> Eyes:
            return Eyes(game, policy.players, policy.focus.shape, policy.focus.landmarks)

        class Seat:
            def __init__(self) -> None:
                self._memory = Memory()

            def __call__(self, choice: Choice[Any]) -> Any:
                sight = eyes_for(choice.game).see(choice, self._memory)
                encoded = encode(sight, policy.focus)
                learner.work += work_of(sight, encoded)
                overdue = self._memory.asked.total() / (_PATIENCE * policy.choices + 10)
                sharpness = _SHARPNESS / max(1.0, overdue) ** 3
                shares = chances(policy.weights.get(sight.question) or Weights(), encoded, sharpness)
                picked = drawn(shares, choice.random.random())
                self._memory.note(sight, picked)
                return option_at(choice, sight, picked)

        self.bot: type = Seat
        """Made afresh for each seat in each game."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.data,)


@lru_cache(maxsize=4)
def _received(data: bytes) -> Learner:
    return Learner(data)
