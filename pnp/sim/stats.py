"""Estimates with 95% intervals, and the shape of a spread of numbers."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate

Z95 = 1.959964


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def clear(self) -> bool:
        """For a difference: whether its interval leaves out zero."""
        return self.low > 0 or self.high < 0

    def to_json(self, name: str) -> dict[str, float]:
        return {name: self.value, "low": self.low, "high": self.high}


def proportion(hits: int, trials: int, z: float = Z95) -> Estimate:
    """Wilson's score interval, which stays honest near 0 and 1."""
    rate, spread = hits / trials, z * z / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = z * math.sqrt(rate * (1 - rate) / trials + spread / (4 * trials)) / (1 + spread)
    return Estimate(rate, centre - half if hits else 0.0, centre + half if hits < trials else 1.0)


def paired_rates(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a rate between two runs on the same seeds, with Bonett and Price's adjusted interval."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    half = Z95 * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return Estimate((gained - lost) / pairs, max(-1.0, up - down - half), min(1.0, up - down + half))


def mean_of(values: Iterable[float]) -> Estimate | None:
    """A mean with its normal interval. It needs two values."""
    counts = Counter(values)
    number = counts.total()
    if number < 2:
        return None
    mean = math.fsum(value * times for value, times in counts.items()) / number
    squares = math.fsum((value - mean) * (value - mean) * times for value, times in counts.items())
    half = Z95 * math.sqrt(squares / (number - 1) / number)
    return Estimate(mean, mean - half, mean + half)


@dataclass(frozen=True)
class Spread:
    counts: Mapping[float, int]
    """How often each value came, from the lowest value up."""

    @classmethod
    def of(cls, values: Iterable[float]) -> "Spread":
        return cls(dict(sorted(Counter(values).items())))

    @property
    def mean(self) -> float:
        return math.fsum(value * times for value, times in self.counts.items()) / sum(self.counts.values())

    @property
    def median(self) -> float:
        return self._reached_by(50)

    @property
    def p95(self) -> float:
        return self._reached_by(95)

    def _reached_by(self, percent: int) -> float:
        """The lowest value that so many in a hundred do not pass."""
        total = sum(self.counts.values())
        running = zip(self.counts, accumulate(self.counts.values()), strict=True)
        return next(value for value, so_far in running if so_far * 100 >= total * percent)

    def __str__(self) -> str:
        extremes = f"from {min(self.counts):g} to {max(self.counts):g}"
        return f"mean {self.mean:,.2f}, median {self.median:g}, 95% at or under {self.p95:g}, {extremes}"

    def to_json(self) -> dict[str, object]:
        histogram = {f"{value:.12g}": times for value, times in self.counts.items()}
        return {"mean": self.mean, "median": self.median, "p95": self.p95, "histogram": histogram}
