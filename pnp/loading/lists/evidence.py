"""The one way in which a guess is made: each candidate gathers points, with a reason for each, and the most wins."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Option = TypeVar("Option")

SURE = 1.0
"""The lead over the runner-up at which a choice needs no remark."""


@dataclass
class Candidate(Generic[Option]):
    option: Option
    reasons: list[tuple[float, str]] = field(default_factory=list)
    """Points for or against, each with a clause that says why. A clause may be empty."""

    def add(self, points: float, reason: str = "", *, when: object = True) -> None:
        if when:
            self.reasons.append((points, reason))

    @property
    def score(self) -> float:
        return sum(points for points, _ in self.reasons)

    def why(self, sign: int = 1) -> str:
        """The two weightiest reasons in favour, or with a `sign` of -1 the two against."""
        ranked = sorted(self.reasons, key=lambda reason: -sign * reason[0])
        return " and ".join([reason for points, reason in ranked if reason and sign * points > 0][:2])


@dataclass(frozen=True)
class Verdict(Generic[Option]):
    choice: Candidate[Option]
    runner_up: Candidate[Option] | None

    @property
    def lead(self) -> float:
        return self.choice.score - self.runner_up.score if self.runner_up else float("inf")

    @property
    def sure(self) -> bool:
        return self.lead >= SURE


def weigh(candidates: Iterable[Candidate[Option]]) -> Verdict[Option]:
    """The best of at least one candidate, and the next best. Of two that are level, the earlier wins."""
    best, *others = sorted(candidates, key=lambda candidate: -candidate.score)
    return Verdict(best, next(iter(others), None))
