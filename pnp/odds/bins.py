"""The bars of a histogram."""

import math
from collections import Counter
from collections.abc import Mapping

_BARS = 16


def bins(numbers: Mapping[float, int]) -> list[tuple[str, int]]:
    """A bar for each value where they are few, and otherwise for each of some equal ranges."""
    low, high = min(numbers), max(numbers)
    whole = all(value == int(value) for value in numbers)
    if whole and high - low < _BARS:
        return [(str(value), numbers.get(value, 0)) for value in range(int(low), int(high) + 1)]
    if len(numbers) <= _BARS:
        return [(f"{value:.12g}", numbers[value]) for value in sorted(numbers)]
    magnitude = 10 ** math.floor(math.log10((high - low) / _BARS))
    step = next(magnitude * factor for factor in (1, 2, 5, 10) if (high - low) / (magnitude * factor) < _BARS)
    ranges: Counter[int] = Counter()
    for value, number in numbers.items():
        ranges[math.floor(round(value / step, 9))] += number
    return [
        (f"{index * step:.12g} to {'' if whole else '<'}{(index + 1) * step - whole:.12g}", ranges[index])
        for index in range(min(ranges), max(ranges) + 1)
    ]
