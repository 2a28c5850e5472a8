"""Looks for the fewest and smallest changes that meet the targets.

One number changes at a time. Each is first tried at the ends of its range. Along the most promising, the search halves
its way to the nearest value that is good enough, and plays more games only where it is in doubt. A second number is
changed only if no single one will do. Every version is played on the same seeds.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pnp.diagnostics import PnpError
from pnp.sim.balance.bench import Bench, Share
from pnp.sim.balance.evidence import FEWEST_GAMES, Evidence
from pnp.sim.balance.knobs import Knob, settings_of
from pnp.sim.balance.targets import Gap, Gaps, Target, gaps_in
from pnp.sim.job import Job
from pnp.sim.pace import SECOND
from pnp.sim.tally import Thing

Changes = Mapping[str, str]

_AIM = 0.6
"""In tolerances. A value that only just passes would fail on fresh seeds as often as not."""
_MOST_GAMES = 12_000
"""Of one version."""
_A_VERSION = 0.02 * SECOND
"""The work of loading and checking one."""
_FINALISTS = 3
_MOST_STEPS = 12
_STAGE = "Searching"


class _Move(NamedTuple):
    knob: Knob
    path: list[str | None]
    heading: dict[tuple[str, ...], float]
    """Weights that sum the gaps up as what this move can still mend: positive before its best point, then negative."""
    loss: float
    size: float
    """What it is expected to leave, and how large it is expected to be."""


class Search:
    """`version(settings)` gives the job with these further settings, or raises PnpError if they break the game."""

    def __init__(
        self,
        bench: Bench,
        base: Evidence,
        knobs: Sequence[Knob],
        targets: Sequence[Target],
        version: Callable[[tuple[str, ...]], Job],
    ) -> None:
        self._bench, self._base, self._knobs, self._targets, self._version = bench, base, knobs, targets, version
        self._cards = any(target.kind == "cards" for target in targets)
        self._plain = any(target.kind != "cards" for target in targets)
        self._a_game = base.a_trial * self._cards + base.a_game * self._plain
        self._evidence: dict[tuple[str, ...], Evidence | None] = {(): base}
        self._played: dict[tuple[str, ...], int] = {(): max(base.figures().games, base.figures().trial_games)}
        self._sides = {win.who for win in base.figures().wins}
        self._share, self._left = Share(0, 0), 0.0
        self.watched: dict[Thing, None] = {}
        """The cards that have been outliers."""
        self.met = False
        """Whether the changes found seemed to meet the targets."""
        self.refused: dict[str, str] = {}
        """The settings that broke the game, each with the error."""

    @property
    def tried(self) -> int:
        return len(self._evidence) - 1

    def evidence(self, changes: Changes) -> Evidence | None:
        return self._evidence.get(settings_of(changes))

    def run(self, share: Share) -> Changes:
        """The changes that meet the targets, or else those that come nearest."""
        self._share, self._left = share, share.work
        changes: Changes = {}
        for _ in range(_MOST_STEPS):
            self._watch(changes)
            gaps = self._gaps(changes)
            if gaps is None or _worst(gaps) <= 1 or self._stopped() or (better := self._step(changes, gaps)) is None:
                break
            changes = better
        changes = self._trimmed(changes)
        self.met = (gaps := self._gaps(changes)) is not None and _worst(gaps) <= 1
        self._bench.give_back(self._left)
        return changes

    def _stopped(self) -> bool:
        return self._left <= 0 or self._bench.overdue(self._share)

    def _watch(self, changes: Changes) -> None:
        if self._cards and (evidence := self.evidence(changes)):
            self.watched |= {card.key: None for card in evidence.ranking.cards if card.outlier}

    def _gaps(self, changes: Changes, games: int = 0) -> Gaps | None:
        """Of a version, after it has had at least so many games. None if it cannot be played or measured."""
        settings = settings_of(changes)
        try:
            if settings not in self._evidence:
                self._evidence[settings], self._left = None, self._left - _A_VERSION
                self._evidence[settings] = self._base.of(self._version(settings))
            if (evidence := self._evidence[settings]) and (more := games - self._played.get(settings, 0)) > 0:
                self._played[settings], self._left = games, self._left - more * self._a_game
                stage = f"{_STAGE}: {', '.join(settings)[:50]}"
                if self._plain:
                    evidence.play(self._bench, self._share, more, stage)
                if self._cards:
                    evidence.try_cards(self._bench, self._share, more, stage)
        except PnpError as error:
            found = next(found for found in error.diagnostics if found.severity == "error")
            evidence = self._evidence[settings] = None
            self.refused[", ".join(settings)] = found.message
        figures = evidence.figures() if evidence else None
        if not figures or (self._plain and {win.who for win in figures.wins} != self._sides):
            return None
        return gaps_in(figures, self._targets, self.watched)

    def _games(self, fraction: float) -> int:
        """As many as this fraction of the work left pays for."""
        return max(FEWEST_GAMES, min(_MOST_GAMES // 4, int(self._left * fraction / self._a_game)))

    def _step(self, changes: Changes, gaps: Gaps) -> Changes | None:
        """The best single further change, or None if none clearly helps."""
        ways = [(knob, path) for knob in self._useful(gaps) for path in knob.paths(changes.get(knob.key))]
        moves: list[_Move] = []
        while ways and not self._stopped():
            games = self._games((0.15 if len(ways) > 2 * _FINALISTS else 0.2) / max(3, len(ways)))
            looks = [self._look(changes, gaps, *way, games) for way in ways if not self._stopped()]
            moves = sorted(filter(None, looks), key=lambda move: (move.loss, move.size))
            if len(ways) <= 2 * _FINALISTS:
                break
            ways = [(move.knob, move.path) for move in moves[: max(2 * _FINALISTS, len(ways) // 4)]]
        finalists = [move for move in moves if move.loss <= moves[0].loss + 0.1 * _loss(gaps)][:_FINALISTS]
        found = []
        for number, move in enumerate(finalists):
            value = self._along(changes, move, (0.6 if move.loss else 0.35) / (len(finalists) - number))
            moved = _with(changes, move.knob, value)
            if (after := self._gaps(moved)) is not None and _clearly_better(after, gaps):
                rank = (0, 0.0) if _worst(after) <= 1 else (1, _loss(after))
                found.append(((*rank, len(moved), move.knob.size(value)), moved))
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def _useful(self, gaps: Gaps) -> Sequence[Knob]:
        """Where only cards are amiss, their own numbers are the ones to change, if any may be."""
        amiss = {key for key, gap in gaps.items() if abs(gap.size) > 1}
        own = [knob for knob in self._knobs if knob.card and ("cards", *knob.card) in amiss]
        return own if own and all(key[0] == "cards" for key in amiss) else self._knobs

    def _look(self, changes: Changes, gaps: Gaps, knob: Knob, path: list[str | None], games: int) -> _Move | None:
        """What a move promises, by a straight line to the furthest value that can be played. None if nothing."""
        while (far := self._gaps(_with(changes, knob, path[-1]), games)) is None:
            if len(path) == 1 or self._stopped():
                return None
            path = path[: len(path) * 2 // 3]
        own = [key for key in gaps if key[1:] == knob.card]
        shift = {key: gaps[key].size - far[key].size for key in own or gaps}
        length = sum(value * value for value in shift.values())
        reach = sum(gaps[key].size * value for key, value in shift.items()) / length if length else 0.0
        if reach <= 0:
            return None
        reach, scale = min(1.0, reach), max(map(abs, shift.values())) / length
        expected = {key: Gap(gap.size - reach * shift.get(key, 0.0), 0) for key, gap in gaps.items()}
        heading = {key: value * scale for key, value in shift.items()}
        return _Move(knob, path, heading, _loss(expected), knob.size(path[math.ceil(reach * len(path)) - 1]))

    def _along(self, changes: Changes, move: _Move, fraction: float) -> str | None:
        """The nearest value of the move's path that leaves little to mend, for a fraction of the work left."""
        path, floor = move.path, self._left * (1 - fraction)
        games = {len(path) - 1: 0}
        least = self._games(fraction / 2 / (math.log2(len(path)) + 2))
        while True:
            left = {index: self._to_mend(changes, move, index, number) for index, number in sorted(games.items())}
            smooth = dict(zip(left, _falling(list(left.values())), strict=True))
            far = next((index for index, size in smooth.items() if size <= _AIM), len(path) - 1)
            near = max((index for index in smooth if index < far), default=-1)
            if far - near > 1 and smooth[far] <= _AIM and not self._bench.overdue(self._share):
                games[(near + far) // 2] = least
                continue
            played = {index: self._played.get(settings_of(_with(changes, move.knob, path[index])), 0) for index in left}
            unsure = [
                index
                for index in (near, far)
                if index >= 0
                and played[index] < _MOST_GAMES
                and min(abs(left[index].size - _AIM), abs(left[index].size + 1)) < 2.5 * left[index].error
            ]
            if not unsure or self._left <= floor or self._stopped():
                return path[near if near >= 0 and smooth[far] < -_AIM and smooth[near] < -smooth[far] else far]
            index = min(unsure, key=played.__getitem__)
            affordable = max(FEWEST_GAMES, int((self._left - floor) / self._a_game))
            games[index] = min(_MOST_GAMES, played[index] + min(max(least, played[index]), affordable))

    def _to_mend(self, changes: Changes, move: _Move, index: int, games: int) -> Gap:
        """A value that cannot be played counts as far overshot."""
        gaps = self._gaps(_with(changes, move.knob, move.path[index]), games)
        if gaps is None:
            return Gap(-100.0, 0.0)
        size = sum(weight * gaps[key].size for key, weight in move.heading.items())
        return Gap(size, sum(abs(weight) * gaps[key].error for key, weight in move.heading.items()))

    def _trimmed(self, changes: Changes) -> Changes:
        """An early change may have become needless, or larger than it need be, through a later one."""
        gaps = self._gaps(changes)
        if len(changes) < 2 or gaps is None:
            return changes
        limit = max(_AIM + 0.2, _worst(gaps))
        for knob in [knob for knob in self._knobs if knob.key in changes]:
            back = next(path for path in knob.paths(changes[knob.key]) if None in path)
            steps, games = back[: back.index(None) + 1], self._games(0.3 / len(changes))
            for value in dict.fromkeys((None, steps[len(steps) // 2], steps[0])):
                less = _with(changes, knob, value)
                if not self._stopped() and (after := self._gaps(less, games)) and _worst(after) <= limit:
                    changes = less
                    break
        return changes


def _with(changes: Changes, knob: Knob, value: str | None) -> Changes:
    others = {key: kept for key, kept in changes.items() if key != knob.key}
    return others if value is None else others | {knob.key: value}


def _worst(gaps: Gaps) -> float:
    return max((abs(gap.size) for gap in gaps.values()), default=0.0)


def _loss(gaps: Gaps) -> float:
    return math.hypot(*(max(0.0, abs(gap.size) - _AIM) for gap in gaps.values()))


def _clearly_better(after: Gaps, before: Gaps) -> bool:
    error = max(math.hypot(after[key].error, gap.error) for key, gap in before.items())
    return _worst(after) <= 1 or _loss(after) < _loss(before) - 1.5 * error


def _falling(gaps: Sequence[Gap]) -> list[float]:
    """The nearest series that never rises: neighbours that break the order are pooled, by their precision."""
    pools: list[tuple[float, float, int]] = []
    for gap in gaps:
        mean, weight, number = gap.size, 1 / (gap.error**2 + 1e-4), 1
        while pools and pools[-1][0] < mean:
            other, more, also = pools.pop()
            mean, weight, number = (mean * weight + other * more) / (weight + more), weight + more, number + also
        pools.append((mean, weight, number))
    return [mean for mean, _, number in pools for _ in range(number)]
