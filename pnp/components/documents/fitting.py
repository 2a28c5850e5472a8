"""Chooses the size of type at which a document fills whole pages."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from pnp.components.documents.flow import Tier, height_of
from pnp.components.documents.look import USUAL_SIZE

_STEP = 0.125
"""Points between the sizes that are tried."""
_WIDEST = (8.0, 12.0)
_PREFERRED = (8.5, 11.25)
_THIN = 0.8
_FULL = 0.93
_MOST_PAGES = 12
"""A longer document keeps the usual size: its last page hardly matters."""
_SECOND_LOOKS = 5


class Trial(NamedTuple):
    size: float
    pages: list[list[Tier]]
    fills: list[float]
    """How much of each page is used, from 0 to 1."""

    @property
    def extent(self) -> float:
        return len(self.pages) - 1 + self.fills[-1]


def used(page: list[Tier], between: float) -> float:
    """The height that a page would take with its columns level."""
    return sum(sum(map(height_of, tier.columns)) / tier.across + between for tier in page) - between


def _largest(trial: Callable[[float], Trial], pages: int, bounds: tuple[float, float], start: Trial) -> Trial | None:
    """The largest size within `bounds` that needs no more than `pages`."""
    (low, high), latest, best = bounds, start, None
    while True:
        if len(latest.pages) <= pages:
            best, low = latest, latest.size + _STEP
        else:
            high = latest.size - _STEP
        if low > high or (best is latest and latest.extent > pages - 0.03):
            return best
        # Text takes room by the square of its size, and pictures and headings by less.
        guess = latest.size * ((pages - 0.015) / max(latest.extent, 0.01)) ** 0.6
        latest = trial(min(high, max(low, round(guess / _STEP) * _STEP)))


def fit_booklet(set_at: Callable[[float], Trial], multiple: int, covers: int) -> Trial:
    """The size that leaves the fewest blank pages, where the count with its `covers` must be a `multiple`."""
    trial = cache(set_at)
    usual = trial(USUAL_SIZE)
    more = len(usual.pages) + -(len(usual.pages) + covers) % multiple
    fewer = more - multiple
    # A few lines that spill over before a page break take a whole page, which smaller type wins back.
    content = max(sum(usual.fills), 0.01)
    if (
        fewer > 0
        and content / fewer < min(1.3, more / content)
        and (found := _largest(trial, fewer, _PREFERRED, usual))
    ):
        return found
    return _largest(trial, more, _PREFERRED, usual) or usual


def fit(set_at: Callable[[float], Trial], one_page: bool) -> Trial:
    trial = cache(set_at)
    usual = trial(USUAL_SIZE)
    if one_page:
        return _largest(trial, 1, _WIDEST, usual) or trial(_WIDEST[0])
    if len(usual.pages) > _MOST_PAGES:
        return usual
    fewer = math.floor(usual.extent)
    best = None
    if fewer and usual.extent / fewer < min(1.25, (fewer + 1) / usual.extent):
        best = _largest(trial, fewer, _PREFERRED, usual)
    best = best or _largest(trial, len(usual.pages), _PREFERRED, usual) or usual
    # A picture that just misses its column leaves a hole, which slightly smaller type often closes.
    size = best.size
    for _ in range(_SECOND_LOOKS):
        size -= 2 * _STEP
        if min(best.fills) >= _FULL or size < _PREFERRED[0] or len(best.pages) == 1:
            break
        best = max(best, trial(size), key=lambda found: min(found.fills))
    if min(best.fills) < _THIN and len(best.pages) > 1:
        others = (_largest(trial, len(best.pages) - fewer, _WIDEST, usual) for fewer in (0, 1))
        best = max([best, *filter(None, others)], key=lambda found: min(found.fills))
    return best
