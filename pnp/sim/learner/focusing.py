"""Chooses which facts are worth weighing, and on what scale, from games played at random.

Each feature costs time and adds noise, so every kind has a limit.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean, pstdev

from msgspec.structs import replace

from pnp.sim.learner.facts import Facts, Shape
from pnp.sim.learner.focus import FEW_OPTIONS, KEY_NUMBERS, Focus, Lens, Scale
from pnp.sim.learner.sight import Sight

_MOST_JUDGED = 64
"""Numbers for the critic."""
_MOST_MARKS = 10
"""Kinds of place that distances are measured to."""
# For one question: see the fields of Lens.
_MOST_CONTEXT = 12
_MOST_WORDS = 16
_MOST_NUMBERS = 16
_MOST_COMPARED = 3
_MOST_CROSSED = 10
_MOST_NAMES = 60
_FEWEST_WINS = 8


def focus_on(sights: Sequence[Sight], winning: Sequence[Sight], uneven: frozenset[str]) -> Focus:
    """The focus for a game, from a sample of what its seats see, and the last that some winners saw."""
    situations = [sight.situation for sight in sights]
    varied = _varied([facts.numbers for facts in situations])
    by_question: dict[str, list[Sight]] = {}
    for sight in sights:
        by_question.setdefault(sight.question, []).append(sight)
    distances = Counter(
        name.removeprefix("to ")
        for sight in sights
        for name in sight.options[-1].numbers | sight.options[0].numbers
        if name.startswith("to ")
    )
    # Of those that are about as common, places that match something that the seat holds or needs come first.
    marks = sorted(distances, key=lambda name: (-round(math.log(distances[name], 4)), "~" not in name, _order(name)))
    landmarks = frozenset(marks[:_MOST_MARKS])

    def kept(name: str) -> bool:
        before, to, landmark = name.partition("to ")
        return not (to and before in ("", "here ")) or landmark in landmarks

    lenses = {
        question: _lens(own, [name for name in varied if kept(name)], kept) for question, own in by_question.items()
    }
    lenses = {question: _with_goal(lens, by_question[question], winning) for question, lens in lenses.items()}
    wanted = {*[name for name in varied if kept(name)][:_MOST_JUDGED]}
    wanted.update(name for lens in lenses.values() for name in lens.context)
    scales = {name: scale for name, scale in varied.items() if name in wanted}
    return Focus(scales, lenses, Shape(uneven, _idle(situations)), landmarks)


def _derived(name: str) -> bool:
    """Whether a number was worked out from others, and not shown by the rules."""
    return name.endswith((".sum", ".most", ".last", ".lead")) or ".lead." in name


def _order(name: str) -> tuple[int, bool, str]:
    """The likeliest to matter first: what is asked about, then the seat's own numbers, then the shallow ones."""
    if name == "turn":
        return 2, True, "~"
    asked = name.startswith(("about", "asked"))
    by_seat = any(step in name for step in (".mine", ".lead", ".rivals"))
    depth = name.count(".") - by_seat - asked + _derived(name) + 2 * ("to " in name)
    return depth, not by_seat, name


def _varied(samples: Sequence[Mapping[str, float]]) -> dict[str, Scale]:
    """The numbers that vary, in order of promise, less those that only repeat another."""
    found: dict[str, Scale] = {}
    columns: set[tuple[float | None, ...]] = set()
    for name in sorted({name for sample in samples for name in sample}, key=_order):
        column = tuple(sample.get(name) for sample in samples)
        values = [value for value in column if value is not None]
        if column not in columns and len(set(values)) > 1:
            columns.add(column)
            found[name] = (round(fmean(values), 6), max(round(pstdev(values), 6), (max(values) - min(values)) / 8))
    return found


def _lens(sights: Sequence[Sight], names: Iterable[str], kept: Callable[[str], bool]) -> Lens:
    varied = _varied([sight.situation.numbers for sight in sights])
    context = tuple([name for name in names if name in varied][:_MOST_CONTEXT])
    words = Counter(name for sight in sights for name in sight.situation.words)
    telling = [name for name, times in words.items() if times < len(sights)]
    asked = [name for name in telling if name.startswith(("about=", "seat=", "here "))][:_MOST_NAMES]
    others = sorted((name for name in telling if name not in asked), key=_order)
    differing: Counter[str] = Counter()
    for sight in sights:
        for part in ("numbers", "words"):
            rows = [getattr(facts, part) for facts in sight.options]
            every = dict.fromkeys(name for row in rows for name in row)
            differing.update(name for name in every if len({row.get(name) for row in rows}) > 1)
    options = [facts for sight in sights for facts in sight.options]
    scales = _varied([facts.numbers for facts in options])
    numbers = sorted((name for name in scales if differing[name] and kept(name)), key=lambda name: -differing[name])
    numbers = numbers[:_MOST_NUMBERS]
    identities = [name for name in differing if name.startswith("is=")]
    common = [name for name, _ in differing.most_common() if name in numbers or "~" in name or name == "taken before"]
    own = sorted((name for name in numbers if not name.startswith("to ")), key=_order)[:_MOST_COMPARED]
    return Lens(
        context,
        frozenset([*asked, *others[: _MOST_WORDS if len(others) > 2 * _MOST_WORDS else None]]),
        len(options) <= FEW_OPTIONS * len(sights),
        {name: scales[name] for name in numbers},
        tuple((first, second) for first in own for second in context[:KEY_NUMBERS] if second != "turn"),
        frozenset([*(identities if len(identities) <= _MOST_NAMES else ()), *common[:_MOST_CROSSED]]),
        frozenset(_redundant(options, differing)),
    )


def _with_goal(lens: Lens, sights: Sequence[Sight], winning: Sequence[Sight]) -> Lens:
    """Finds a finishing line, such as that my score and my haul together must reach 40. No bucket falls just there."""
    last = [sight for sight in winning if sight.question == sights[0].question]
    if not lens.close or len(last) < _FEWEST_WINS:
        return lens
    keys, found = [name for name in lens.context[: 2 * KEY_NUMBERS] if name != "turn" and not _derived(name)], []
    for names in (*combinations(keys, 1), *combinations(keys, 2)):
        totals = [[sum(one.situation.numbers.get(name, 0) for name in names) for one in own] for own in (last, sights)]
        goal = min(totals[0])
        found.append((sum(total >= goal for total in totals[1]) / len(sights), names, goal))
    share, names, goal = min(found, key=lambda one: one[0], default=(1.0, (), 0.0))
    if share > 0.3:
        return lens
    return replace(lens, context=tuple(dict.fromkeys([*names, *lens.context])), goal=(names, goal))


def _redundant(options: Sequence[Facts], differing: Mapping[str, int]) -> Iterable[str]:
    """The words that tell no options apart, or that always come with another word and so add nothing to it."""
    holders: dict[str, list[tuple[int, float]]] = {}
    for index, facts in enumerate(options):
        for name, times in facts.words.items():
            holders.setdefault(name, []).append((index, times))
    seen = set()
    for name in sorted(holders, key=lambda name: (not name.startswith("is="), "~" not in name, name)):
        column = tuple(holders[name])
        if len(column) >= 5 and (column in seen or not differing[name]):
            yield name
        seen.add(column)


def _idle(situations: Sequence[Facts]) -> frozenset[str]:
    """The paths in the view under which nothing ever varied."""
    values: dict[str, set[object]] = {}
    times: Counter[str] = Counter()
    for facts in situations:
        places = {name: tuple(points) for name, points in facts.places.items()}
        for name, value in (*facts.numbers.items(), *facts.words.items(), *places.items()):
            values.setdefault(name, set()).add(value)
            times[name] += 1
    every: set[str] = set()
    lively: set[str] = set()
    for name, seen in values.items():
        steps = name.partition("=")[0].split(".")
        paths = {".".join(steps[:end]) for end in range(2, len(steps) + 1)} if steps[0] == "view" else set()
        every |= paths
        # A size of 0 may only mean that random play never filled the collection.
        if len(seen) > 1 or times[name] < len(situations) or seen == {0}:
            lively |= paths
    # A table that never changes, such as a price list, is still of use for looking options up.
    boards = {path for facts in situations for path in facts.tables if path.count(".") == 1}
    return frozenset(path for path in every - lively - boards if ".mine" not in path and ".rivals" not in path)
