"""What a balance run found."""

from collections.abc import Mapping
from dataclasses import dataclass

from pnp.diagnostics import Diagnostic
from pnp.sim.balance.evidence import VersionFigures
from pnp.sim.balance.strength import CardStrength
from pnp.sim.results import ReportFile, Win, hidden_lead
from pnp.sim.stats import Estimate
from pnp.sim.tally import Thing


@dataclass(frozen=True)
class Skill:
    """How often a bot wins against random rivals, and how often a random bot wins in its place."""

    bot: str
    games: int
    rate: float
    low: float
    high: float
    random: float
    competent: bool


@dataclass(frozen=True)
class Adjustment:
    """The outcome of a search."""

    targets: tuple[str, ...]
    changes: tuple[str, ...]
    """As --set takes them. Where the targets are not met, those that came nearest."""
    were: tuple[str, ...]
    """The value that each replaces."""
    met: bool
    confirmed: bool
    """Whether `after` is from fresh seeds. If not, it is from the search, which flatters it."""
    after: tuple[VersionFigures, ...]
    """With the changes: the main bot's, then the other bots'."""
    variant: str | None
    """A table to paste into game.toml."""
    tried: int
    """How many versions of the game were played."""


@dataclass(frozen=True)
class Balance:
    """`wins`, `rounds` and `cards` are those of the game as it stands, with the main bot."""

    game: str
    label: str
    seed: int
    players: int
    by_bot: tuple[VersionFigures, ...]
    """The main bot's figures, then each other competent bot's."""
    skill: tuple[Skill, ...]
    unmeasured: Mapping[Thing, str]
    unsimulated: tuple[str, ...]
    adjustment: Adjustment | None
    interrupted: bool
    diagnostics: tuple[Diagnostic, ...] = ()
    runs: tuple["Balance", ...] = ()
    report: ReportFile | None = None

    @property
    def bots(self) -> tuple[str, ...]:
        return self.by_bot[0].bots

    @property
    def games(self) -> int:
        return self.by_bot[0].games

    @property
    def wins(self) -> tuple[Win, ...]:
        return self.by_bot[0].wins

    @property
    def rounds(self) -> Estimate | None:
        return self.by_bot[0].rounds

    @property
    def cards(self) -> tuple[CardStrength, ...]:
        return self.by_bot[0].cards

    @property
    def changes(self) -> tuple[str, ...]:
        return self.adjustment.changes if self.adjustment else ()

    @property
    def met(self) -> bool | None:
        return self.adjustment.met if self.adjustment else None

    @property
    def hidden_edge(self) -> dict[str, float | None]:
        """The largest strength of a card that is no outlier, and lead of a side, that the intervals still allow."""
        cards = [max(card.high, -card.low) for card in self.cards if not card.outlier]
        return {"cards": max(cards, default=None), "sides": hidden_lead(self.wins) if len(self.wins) > 1 else None}

    def to_json(self) -> dict[str, object]:
        found = self.adjustment
        data: dict[str, object] = {
            **{key: getattr(self, key) for key in ("game", "label", "seed", "players")},
            **self.by_bot[0].to_json(),
            "unmeasured": [{"deck": deck, "name": name, "why": why} for (deck, name), why in self.unmeasured.items()],
            "by_bot": [figures.to_json() for figures in self.by_bot],
            "skill": [dict(vars(skill)) for skill in self.skill],
            "hidden_edge": self.hidden_edge,
            "unsimulated": list(self.unsimulated),
            "changes": list(self.changes),
            "interrupted": self.interrupted,
        }
        if found:
            data |= {"targets": list(found.targets), "met": found.met, "confirmed": found.confirmed}
            data |= {"before": self.by_bot[0].to_json(), "after": found.after[0].to_json()}
            data |= {"after_by_bot": [figures.to_json() for figures in found.after], "variant": found.variant}
        if self.runs:
            data["runs"] = [run.to_json() for run in self.runs]
        if self.report:
            data["files"] = [self.report.to_json()]
        return data | {"diagnostics": [found.to_json() for found in self.diagnostics]}
