"""Self-play: games in which every seat follows one policy, which is nudged towards what went better than expected.

The method is an actor-critic with generalised advantage estimates, linear in the features, with AdaGrad's step sizes.
"""

import math
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from pnp.sim.learner.focus import EncodedChoice, Features, encode, judged
from pnp.sim.learner.policy import Policy, Weights, chances, dot, drawn, option_at, work_of
from pnp.sim.learner.sight import Eyes, Memory
from pnp.table import UNFINISHED, Choice, Game, Outcome, Table
from pnp.table.table import Endless

MOST_CHOICES = 2000
"""A seat's choices in one game of practice. Past them the game counts as unfinished."""

_STEP = 0.3
_CROSSED_STEP = 0.07
"""Smaller, as there are many such weights and their errors add up."""
_DOUBT = 1.0
"""A feature has no weight until its evidence passes so many standard errors."""
_RIPE = 8
"""How much evidence a feature needs, for each fact of the situation, before its weight may depend on them."""
_CRITIC_STEP = 0.06
_CRITIC_CAUTION = 2
"""As `_CAUTION`, for each choice in a game."""
_CAUTION = 30.0
"""Keeps the first steps of a rare feature small."""
_TRUST = 0.92
"""How far a choice is judged by what followed, and not by the critic's next guess (λ)."""
_CURIOSITY = 0.02
"""The reward for keeping options open, which fades as training goes on."""
_SEASONED = 1000
"""Games after which the critic has seen enough to look at each question closely."""
_BLIND = 1.5
"""About how many of a seat's choices in a game are made blind, at first."""
_LONG_GAME = 40
"""In one seat's choices."""
_SHUNNED = 0.05
"""A share of an even chance."""
_SLIGHT = 0.01


class Pupil(Struct):
    """A policy in training, with the running figures that set the size of its steps."""

    policy: Policy
    effort: dict[str, Features] = {}
    """For each question and feature, the sum of its squared gradients. The critic's are under "|critic"."""
    evidence: dict[str, Features] = {}
    """Likewise, the sum of its gradients."""
    running: Features = {}
    """Moving averages."""

    def copy(self) -> "Pupil":
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=Pupil)


class _Step(NamedTuple):
    question: str
    encoded: EncodedChoice
    shares: list[float]
    picked: int
    judged: Features


class Practice:
    """Plays games with `bot` in every seat, and learns from each by `learn`."""

    def __init__(self, game: Game, pupil: Pupil, done: float) -> None:
        self._pupil, self._policy = pupil, pupil.policy
        focus = self._policy.focus
        self._eyes = Eyes(game, self._policy.players, focus.shape, focus.landmarks)
        self._steps: dict[int, list[_Step]] = {}
        self._memories: dict[int, Memory] = {}
        self._done = done
        """The share of training that is over."""
        self.work = 0.0
        self.choices = self._games = 0

    def bot(self, choice: Choice[Any]) -> Any:
        """Answers for every seat."""
        if choice.seat not in self._steps:
            self._steps[choice.seat], self._memories[choice.seat] = [], Memory()
        steps, memory, policy = self._steps[choice.seat], self._memories[choice.seat], self._policy
        if len(steps) >= MOST_CHOICES:
            raise Endless
        sight = self._eyes.see(choice, memory)
        encoded = encode(sight, policy.focus)
        if sight.question not in policy.weights:
            policy.weights[sight.question] = Weights()
        shares = chances(policy.weights[sight.question], encoded)
        lot = choice.random.random()
        # An option that is never tried can never prove itself, so some choices are made blind.
        blind = _BLIND / (4 + self._pupil.running.get("choices", 10)) * (1.1 - self._done)
        picked = int(lot / blind * len(shares)) if lot < blind else drawn(shares, (lot - blind) / (1 - blind))
        prospects = judged(sight, policy.focus, encoded.context if policy.games > _SEASONED else {})
        steps.append(_Step(sight.question, encoded, shares, picked, prospects))
        memory.note(sight, picked)
        self.work += 1.7 * work_of(sight, encoded)
        self.choices += 1
        return option_at(choice, sight, picked)

    def learn(self, table: Table, outcome: Outcome) -> None:
        """Learn from the game just played."""
        slopes: Features = {}
        rewards = self._rewards(table, outcome)
        for seat, steps in self._steps.items():
            self._average("choices", len(steps))
            self._review(steps, rewards[seat], slopes)
        caution = _CRITIC_CAUTION * self._pupil.running.get("choices", 1.0)
        critic, effort = self._policy.critic, self._pupil.effort.setdefault("|critic", {})
        for name, slope in slopes.items():
            total = effort[name] = effort.get(name, caution) + slope * slope
            critic[name] = critic.get(name, 0.0) + _CRITIC_STEP * slope / math.sqrt(total)
        self._policy.choices = self._pupil.running.get("choices", 0.0)
        self._steps, self._memories, self._games = {}, {}, self._games + 1

    def _average(self, name: str, value: float, memory: int = 200) -> float:
        running = self._pupil.running
        seen = running[f"{name} seen"] = min(memory, running.get(f"{name} seen", 0) + 1)
        running[name] = running.get(name, 0.0) + (value - running.get(name, 0.0)) / seen
        return running[name]

    def _rewards(self, table: Table, outcome: Outcome) -> list[float]:
        """From 0 to 1 for each seat. Winning is the aim; scores, or lasting longer, show the way to it at first."""
        if outcome == UNFINISHED:
            return [0.0] * table.players
        sides, winners = set(table.sides), {table.sides[seat] for seat in outcome.winners}
        draw = 1 / len(sides) if len(sides) > 1 and not winners else 0.0
        wins = [1 / len(winners) if side in winners else draw for side in table.sides]
        mean = self._average("win", wins[0])
        settled = self._average("win spread", (wins[0] - mean) ** 2) < 0.01
        if outcome.scores:
            hints = [_lead(outcome, table, seat) for seat in table.seats]
        elif len(sides) == 1:
            hints = [float(-table.round if winners else table.round)] * table.players
        else:
            return wins
        kind = "lead" if len(sides) > 1 else "won" if winners else "lost"
        centre = self._average(kind, sum(hints) / len(hints))
        spread = math.sqrt(self._average(f"{kind} spread", (hints[0] - centre) ** 2)) or 1.0
        share = 0.7 if settled else (0.5 if outcome.scores else 0.2) * max(0.0, 1 - 1.5 * self._done)
        return [
            (1 - share) * win + share * min(1.0, max(0.0, 0.5 + (hint - centre) / spread / 5))
            for win, hint in zip(wins, hints, strict=True)
        ]

    def _review(self, steps: list[_Step], reward: float, slopes: Features) -> None:
        """Goes back through one seat's choices, adding to the critic's `slopes` and moving the policy."""
        critic, target = self._policy.critic, reward
        gains = []
        for step in reversed(steps):
            guess = 1 / (1 + math.exp(-max(-20.0, min(20.0, dot(critic, step.judged)))))
            gain = target - guess
            gains.append(gain)
            for name, value in step.judged.items():
                slopes[name] = slopes.get(name, 0.0) + gain * value
            target = guess + _TRUST * gain
        usual = math.sqrt(self._average("gain", sum(gain * gain for gain in gains) / len(gains))) + 1e-3
        for step, gain in zip(reversed(steps), gains, strict=True):
            share = step.shares[step.picked]
            # To push a shunned option further down would only make it harder to bring back where it is right.
            shunned = gain < 0 and share * len(step.shares) < _SHUNNED
            if share < 1 - _SLIGHT / 4 and not shunned:
                self._nudge(step, max(-4.0, min(4.0, gain / usual)))

    def _nudge(self, step: _Step, gain: float) -> None:
        surprises = [-math.log(share) if share > 0 else 0.0 for share in step.shares]
        entropy = sum(share * surprise for share, surprise in zip(step.shares, surprises, strict=True))
        slopes: Features = {}
        for index, (share, features) in enumerate(zip(step.shares, step.encoded.options, strict=True)):
            pull = gain * ((index == step.picked) - share) + _CURIOSITY * (1 - self._done) * share * (
                surprises[index] - entropy
            )
            if abs(pull) > _SLIGHT / 20:
                for name, value in features.items():
                    slopes[name] = slopes.get(name, 0.0) + pull * value
        self._weigh(step.question, slopes)
        self._cross(step, slopes, gain * (1 - step.shares[step.picked]))

    def _weigh(self, question: str, slopes: Features) -> None:
        """A feature's own weight is its evidence in standard errors, less some doubt, so that noise earns none."""
        own = self._policy.weights[question].own
        effort, evidence = self._pupil.effort.setdefault(question, {}), self._pupil.evidence.setdefault(question, {})
        for name, slope in slopes.items():
            total = effort[name] = effort.get(name, _CAUTION) + slope * slope
            root = math.sqrt(total)
            if name not in evidence:  # A weight from an earlier training starts with the evidence that would give it.
                weight = own.get(name, 0.0)
                evidence[name] = root * (weight / _STEP + math.copysign(_DOUBT, weight)) if weight else 0.0
            sure = evidence[name] = evidence[name] + slope
            own[name] = math.copysign(_STEP * max(0.0, abs(sure) / root - _DOUBT), sure)

    def _cross(self, step: _Step, slopes: Features, pull: float) -> None:
        """Moves the weights that depend on the situation. Each step is scaled for both the feature and the fact."""
        context, effort = step.encoded.context, self._pupil.effort[step.question]
        whole = effort[""] = effort.get("", _CAUTION) + pull * pull
        ripe = _CAUTION + _RIPE * len(context)
        moved = [name for name in slopes if name in step.encoded.crossed and effort[name] > ripe]
        if not moved or abs(pull) < _SLIGHT:
            return
        met, scaled = self._pupil.effort.setdefault(f"{step.question}|situation", {}), []
        for fact, value in context.items():
            total = met[fact] = met.get(fact, _CAUTION) + (pull * value) ** 2
            scaled.append((fact, value / math.sqrt(total)))
        # The choices of one game share its luck, so a long game is less evidence than their number suggests.
        length, games = self._pupil.running["choices"], self._policy.games + self._games
        rate = _CROSSED_STEP * min(1.0, 2.2 - 2 * self._done) * games / (games + min(length, _LONG_GAME) ** 2)
        crossed = self._policy.weights[step.question].crossed
        for name in moved:
            change = rate * slopes[name] * (1 - ripe / effort[name]) * min(3.0, math.sqrt(whole / effort[name]))
            row = crossed.setdefault(name, {})
            for fact, value in scaled:
                row[fact] = row.get(fact, 0.0) + change * value


def _lead(outcome: Outcome, table: Table, seat: int) -> float:
    """A seat's score less the best of the other sides; with no other side, the team's mean score."""
    rivals = [score for score, side in zip(outcome.scores, table.sides, strict=True) if side != table.sides[seat]]
    lead = float(outcome.scores[seat] - max(rivals) if rivals else sum(outcome.scores) / table.players)
    return lead if abs(lead) < 1e12 else 0.0
