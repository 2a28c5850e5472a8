"""What --target asks of a game, and how far a game is from it."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from pnp.diagnostics import quoted, suggest
from pnp.sim.balance.evidence import VersionFigures
from pnp.sim.plan import BadOption
from pnp.sim.stats import Z95, proportion
from pnp.sim.tally import Thing

WINS_TOLERANCE = 0.025
ROUNDS_TOLERANCE = 0.05
"""As a share of the rounds asked for."""

_TARGET = re.compile(r"\s*(?:(wins)\s*(?:\[(.+)\])?|(rounds))\s*=\s*([0-9]{1,6}(?:\.[0-9]+)?|\.[0-9]+)\s*(%?)\s*")
_FORM = "write even, cards, wins=0.6, wins[SIDE]=0.6 or rounds=12"


class Gap(NamedTuple):
    """How far one figure is from its aim, in tolerances: from -1 to 1 it is near enough."""

    size: float
    error: float


Gaps = dict[tuple[str, ...], Gap]


class Target(NamedTuple):
    kind: Literal["even", "cards", "wins", "rounds"]
    value: float = 0.0
    who: str | None = None
    """Whose wins; by default the first seat's or side's."""

    def __str__(self) -> str:
        who = f"[{self.who}]" if self.who else ""
        return self.kind if self.kind in ("even", "cards") else f"{self.kind}{who}={self.value:g}"


def read_target(text: str) -> Target:
    """Raises BadOption."""
    if text.strip() == "even":
        return Target("even")
    if text.strip() == "cards":
        return Target("cards")
    if not (match := _TARGET.fullmatch(text)) or (match[3] and match[5]):
        raise BadOption("--target", f"cannot read {quoted(text)}; {_FORM}")
    value = float(match[4]) / (100 if match[5] else 1)
    if match[1] and value > 1:
        raise BadOption("--target", f"a share of wins runs from 0 to 1; write wins={value / 100:g} or wins={value:g}%")
    if match[3] and value < 1:
        raise BadOption("--target", "a game lasts 1 round or more")
    return Target("wins", value, match[2] and match[2].strip()) if match[1] else Target("rounds", value)


def check_targets(targets: Sequence[Target], sides: Collection[str]) -> None:
    """Raises BadOption for one that makes no sense for a game with these sides."""
    for target in targets:
        if target.kind == "even" and len(set(sides)) < 2:
            raise BadOption("--target", "this game has one side, so there is nothing to even out; try wins=0.6")
        if target.who and target.who not in sides:
            raise BadOption("--target", f'there is no side "{target.who}"; {suggest(target.who, dict.fromkeys(sides))}')


def gaps_in(figures: VersionFigures, targets: Sequence[Target], watched: Collection[Thing]) -> Gaps | None:
    """None where a figure cannot be had, as when no game ends or a `watched` card is never on offer."""
    gaps: Gaps = {}
    for target in targets:
        found = _card_gaps(figures, watched) if target.kind == "cards" else _game_gaps(figures, target)
        if found is None:
            return None
        gaps |= found
    return gaps


def _card_gaps(figures: VersionFigures, watched: Collection[Thing]) -> Gaps | None:
    cards = {card.key: card for card in figures.cards}
    if not cards or not all(key in cards for key in watched):
        return None
    return {
        ("cards", *key): Gap(card.strength / card.tolerance, (card.high - card.strength) / Z95 / card.tolerance)
        for key, card in cards.items()
        if key in watched
    }


def _game_gaps(figures: VersionFigures, target: Target) -> Gaps | None:
    if target.kind == "rounds":
        if not figures.rounds:
            return None
        mean, unit = figures.rounds, ROUNDS_TOLERANCE * target.value
        return {("rounds",): Gap((mean.value - target.value) / unit, (mean.high - mean.value) / Z95 / unit)}
    wins = {win.who: round(win.rate * figures.games) for win in figures.wins}
    if target.kind == "wins":
        who = target.who or next(iter(wins))
        return {("wins", who): _share_gap(wins.get(who, 0), figures.games, target.value)}
    if not (decided := sum(wins.values())):
        return None
    return {("even", who): _share_gap(won, decided, 1 / len(wins)) for who, won in wins.items()}


def _share_gap(hits: int, trials: int, aim: float) -> Gap:
    share = proportion(hits, trials)
    return Gap((share.value - aim) / WINS_TOLERANCE, (share.high - share.low) / 2 / Z95 / WINS_TOLERANCE)


def meets(figures: VersionFigures, targets: Sequence[Target], watched: Collection[Thing]) -> bool:
    """Whether no figure is more than a standard error outside its tolerance, and for `cards` no card an outlier."""
    gaps = gaps_in(figures, targets, watched)
    if gaps is None or (any(t.kind == "cards" for t in targets) and any(card.outlier for card in figures.cards)):
        return False
    return all(abs(gap.size) <= 1 + gap.error for gap in gaps.values())
