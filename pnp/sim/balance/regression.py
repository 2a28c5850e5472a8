"""Least squares for the worth of each card, in chance of winning."""

import math
from collections.abc import Mapping
from operator import mul

from pnp.sim.balance.trial import Sums

_RIDGE = 0.25
"""Only differences between cards can be known. This little pull towards zero settles the rest."""


class Regression:
    def __init__(self, sums: Sums) -> None:
        self._sums = sums
        self._inverse = _inverse([[*row[:-1], row[-1] + _RIDGE] for row in sums.xx])
        self.worths = [sum(map(mul, row, sums.xy)) for row in self._inverse]
        """By column, from an arbitrary zero."""
        explained = sum(map(mul, self.worths, sums.xy))
        spare = max(1, sums.sides - sum(1 for row in sums.xx if row[-1]))
        self._noise = max(sums.yy - explained, 0.05 * sums.yy, 1.0) / spare

    def error(self, column: int) -> float:
        """The standard error of one card's worth, if all the others were known."""
        return math.sqrt(self._noise * self._unevenness(column) / (self._sums.xx[column][column] + _RIDGE))

    def contrast(self, weights: Mapping[int, float], main: int) -> tuple[float, float]:
        """A weighted sum of worths whose weights add up to 0, and its standard error. It is chiefly about `main`."""
        columns, values = list(weights), list(weights.values())
        spread = sum(
            weight * sum(map(mul, map(self._inverse[column].__getitem__, columns), values))
            for column, weight in weights.items()
        )
        total = sum(weight * self.worths[column] for column, weight in weights.items())
        return total, math.sqrt(max(0.0, spread) * self._noise * self._unevenness(main))

    def drift(self, column: int) -> float:
        """By how many standard errors a card came more or less often than its chances said."""
        return abs(self._sums.x[column]) / math.sqrt(self._sums.xx[column][column] + _RIDGE)

    def _unevenness(self, column: int) -> float:
        """How much less certain the games that a card turned up in were than the rest. Never below 1."""
        sums = self._sums
        expected = sums.xx[column][column] * sums.yy / max(1, sums.sides)
        return max(1.0, sums.xxyy[column] / expected) if expected else 1.0


def _inverse(triangle: list[list[float]]) -> list[list[float]]:
    """Of a positive definite matrix, given by its lower triangle, through Cholesky's factor."""
    size = len(triangle)
    factor: list[list[float]] = []
    for row in triangle:
        new: list[float] = []
        for value, earlier in zip(row, factor, strict=False):
            new.append((value - sum(map(mul, new, earlier))) / earlier[-1])
        factor.append([*new, math.sqrt(max(1e-9, row[-1] - sum(map(mul, new, new))))])
    columns = []
    for index in range(size):
        column = [0.0] * index + [1 / factor[index][index]]
        for row in factor[index + 1 :]:
            column.append(-sum(map(mul, row, column)) / row[-1])
        columns.append(column)
    return [[sum(map(mul, first, second)) for second in columns] for first in columns]
