"""A result as titled tables with bars, which the terminal and the PDF report both set."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from pnp.diagnostics import counted
from pnp.model.game import Game
from pnp.odds.bins import bins
from pnp.sim.hands import Hands, Seen
from pnp.sim.results import CardUse, Simulation
from pnp.sim.stats import Estimate, Spread

_MOST_ROWS = 100
NONE = "–"
_NO_CHANGE = ("none ", "")
_CAUTION = (
    "Each win rate here is a correlation, not a cause: long games and strong positions see more cards."
    " Bars show how often a card is played, or else drawn."
)


class Row(NamedTuple):
    cells: Sequence[str]
    bar: Estimate | None = None


class Section(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Row]
    note: str = ""
    chart: Literal["bars", "signed", "histogram", "trend"] = "bars"
    """A histogram or trend has a label in each row's first cell, and a bar. Signed bars go either way from zero."""
    percent: bool = True
    """Whether the bars are shares."""
    detail: str = ""
    """What to call it, if it may be left out to keep a result to one screen."""

    @property
    def longest(self) -> float:
        return max((max(row.bar.high, -row.bar.low) for row in self.rows if row.bar), default=0) or 1

    def holds_figures(self, column: int) -> bool:
        """Figures align right. Columns of names have no heading."""
        return bool(self.head[column] if self.head else column)


def headline(result: Simulation | Hands) -> str:
    if isinstance(result, Hands):
        hands = f"{counted(result.games, 'hand')} of {counted(result.draw, 'card')}"
        return f'{hands} from the deck "{result.deck}", seed {result.seed}'
    bots = f"bots {', '.join(result.bots)}" if len(set(result.bots)) > 1 else f"bot {result.bots[0]}"
    return f"{counted(result.games, 'game')}, {counted(result.players, 'player')}, {bots}, seed {result.seed}"


def in_force(game: Game) -> str:
    changes = [*game.request.variants, *game.request.settings]
    return f"With {', '.join(changes)}" if changes else ""


def sections(game: Game, result: Simulation | Hands) -> list[Section]:
    if isinstance(result, Hands):
        return list(_hand_runs(result) if result.runs else _hands(result))
    return list(_runs(result) if result.runs else _one_run(game, result))


def details(game: Game, result: Simulation | Hands) -> list[Section]:
    """What a comparison leaves out: the length, figures and cards of the unchanged game."""
    if not result.runs:
        return []
    alone = _hands(result) if isinstance(result, Hands) else _course(game, result)
    return [section._replace(title=f"{section.title}, {result.label}") for section in alone]


def _exact(value: float) -> Estimate:
    return Estimate(value, value, value)


def _rate(name: str, rate: Estimate, *more: str) -> Row:
    return Row((name, f"{rate.value:.1%}", f"{rate.low:.1%} to {rate.high:.1%}", *more), rate)


def _histogram(title: str, label: str, spread: Spread) -> Section:
    total = sum(spread.counts.values())
    rows = [Row((name, f"{times / total:.1%}"), _exact(times / total)) for name, times in bins(spread.counts)]
    return Section(title, (label, "share"), rows, str(spread).capitalize() + ".", "histogram")


def _cut(rows: Sequence[Row]) -> Sequence[Row]:
    if len(rows) <= _MOST_ROWS:
        return rows
    rest = f"… and {len(rows) - _MOST_ROWS:,} more; see --json"
    return [*rows[:_MOST_ROWS], Row((rest, *[""] * (len(rows[0].cells) - 1)))]


def _one_run(game: Game, run: Simulation) -> Iterator[Section]:
    wins = [_rate(win.who, Estimate(win.rate, win.low, win.high)) for win in run.wins]
    yield Section("Wins", ("", "won", "95% interval"), wins)
    endings = {**run.endings, **({"unfinished": run.unfinished} if run.unfinished else {})}
    rows = [Row((why, f"{n:,}", f"{n / run.games:.1%}"), _exact(n / run.games)) for why, n in endings.items()]
    yield Section("Why games ended", ("", "games", "share"), _cut(rows))
    yield from _course(game, run)


def _course(game: Game, run: Simulation) -> Iterator[Section]:
    if run.rounds:
        yield _histogram("Rounds in a finished game" if run.unfinished else "Rounds in a game", "rounds", run.rounds)
    if run.figures:
        figures = [Row((str(name), f"{mean:,.2f}")) for name, mean in run.figures.items()]
        yield Section("In an average game", (), _cut(figures), detail="the figures that the rules count")
    caution = _CAUTION
    for deck_id in dict.fromkeys(card.deck for card in run.cards):
        title = game.lists[deck_id].title if deck_id in game.lists else "Abilities"
        cards = [card for card in run.cards if card.deck == deck_id]
        yield _cards(
            f"{title} cards" if deck_id in game.decks else title, cards, run.games, deck_id in game.decks
        )._replace(note=caution, detail="the cards")
        caution = ""


def _cards(title: str, cards: Sequence[CardUse], games: int, deck: bool) -> Section:
    def share(rate: float | None) -> str:
        return NONE if rate is None else f"{rate:.1%}"

    verb = "played" if deck else "used"
    columns = {"": [card.name for card in cards]}
    drawn, played = any(card.drawn for card in cards), any(card.played for card in cards)
    if deck:
        columns["drawn a game"] = [f"{card.drawn / games:.2f}" for card in cards]
    if played or not deck:
        columns[f"{verb} a game"] = [f"{card.played / games:.2f}" for card in cards]
    if drawn:
        columns["won if drawn"] = [share(card.win_rate_drawn) for card in cards]
    if played:
        columns[f"won if {verb}"] = [share(card.win_rate_played) for card in cards]
    bars = [_exact((card.played if played else card.drawn) / games) for card in cards]
    rows = [Row(cells, bar) for cells, bar in zip(zip(*columns.values(), strict=True), bars, strict=True)]
    return Section(title, tuple(columns), _cut(rows), percent=False)


def _change(change: Estimate | None, scale: float = 1, digits: int = 2) -> tuple[str, str]:
    if change is None:
        return "", ""
    value, low, high = (f"{figure * scale:+z.{digits}f}" for figure in (change.value, change.low, change.high))
    return value + ("*" if change.clear else " "), f"{low} to {high}"


def _compared(title: str, head: Sequence[str], rows: Sequence[Row], percent: bool, note: str = "") -> Section:
    """Three or more values of one setting make a trend."""
    keys = {row.cells[0].rpartition("=")[0] for row in rows}
    chart: Literal["bars", "trend"] = "trend" if len(rows) > 2 and len(keys) == 1 and "" not in keys else "bars"
    return Section(title, ("", *head, "change", "95% interval"), rows, note, chart, percent)


_CHANGES = "Each change is from the game as it stands, on the same seeds; * marks one whose interval leaves out zero."


def _swept(base: Simulation) -> bool:
    """A sweep alone does not list the unchanged game among its runs."""
    return base.runs[0].label != base.label


def _played_alike(base: Simulation, run: Simulation) -> bool:
    """As when a sweep passes the game's own value. An interval round that would suggest a doubt."""
    return run.difference is not None and run.difference.rounds == _exact(0) and run.wins == base.wins


def _longer(run: Simulation) -> tuple[str, str]:
    return _change(run.difference.rounds if run.difference else None)


def _wins_in_runs(base: Simulation) -> Iterator[Section]:
    """A chart for each side where there is a trend to show, and otherwise one table for all."""
    rows: dict[str, list[Row]] = {}
    for run in base.runs:
        for win in run.wins:
            gain = run.difference.wins.get(win.who) if run.difference else None
            change = _NO_CHANGE if _played_alike(base, run) else _change(gain, 100, 1)
            rows.setdefault(win.who, []).append(_rate(run.label, Estimate(win.rate, win.low, win.high), *change))
    standing = {win.who: f"As it stands, {win.rate:.1%}. " for win in base.wins if _swept(base)}
    head, note = ("won", "95% interval"), _CHANGES + " Changes in rates are in percentage points."
    if len(rows) > 1 and not _swept(base):
        named = [Row((who, *row.cells), row.bar) for who, own in rows.items() for row in own]
        yield _compared("Wins", ("", *head), grouped(named), True, note)
        return
    for who, own in rows.items():
        yield _compared(f"Wins: {who}", head, own, True, (standing.get(who, "") + note).strip())
        note = ""


def _changed_cards(base: Simulation) -> Iterator[Section]:
    """For each card that has a field changed, its own figures at each value."""
    for name in dict.fromkeys(run.card.use.name for run in base.runs if run.card):
        runs = [(run.label, run.card) for run in base.runs if run.card and run.card.use.name == name]
        uses = _cards(name, [replace(card.use, name=label) for label, card in runs], base.games, deck=True)
        if not any(card.strength for _, card in runs):
            yield uses._replace(note="Each win rate here is a correlation, not a cause.")
            continue
        rows = [
            Row((*row.cells, *(_change(card.strength, 100, 1) if card.strength else (NONE, NONE))), card.strength)
            for row, (_, card) in zip(uses.rows, runs, strict=True)
        ]
        note = "Strength is the points of winning chance that one copy causes, in place of a usual card of its cost."
        yield Section(name, (*uses.head, "strength", "95% interval"), rows, note, "signed")


def _runs(base: Simulation) -> Iterator[Section]:
    yield from _changed_cards(base)
    yield from _wins_in_runs(base)
    rows = [
        Row(
            (run.label, *_middle(run.rounds), *(_NO_CHANGE if _played_alike(base, run) else _longer(run))),
            _exact(run.rounds.mean if run.rounds else 0),
        )
        for run in base.runs
    ]
    note = f"As it stands, a mean of {base.rounds.mean:,.2f}." if base.rounds and _swept(base) else ""
    yield _compared("Rounds in a finished game", ("mean", "median", "95% by"), rows, False, note)
    endings = [{**run.endings, "unfinished": run.unfinished} for run in base.runs]
    rows = [
        Row((why, run.label, f"{ended.get(why, 0) / run.games:.1%}"), _exact(ended.get(why, 0) / run.games))
        for why in dict.fromkeys(why for ended in endings for why in ended if ended[why])
        for run, ended in zip(base.runs, endings, strict=True)
    ]
    yield Section("Why games ended", ("", "", "share"), _cut(grouped(rows)), detail="why games ended")


def grouped(rows: Sequence[Row]) -> list[Row]:
    """The rows, with a first cell left empty where it repeats the one above."""
    firsts = [None, *(row.cells[0] for row in rows)]
    return [
        Row(("" if row.cells[0] == above else row.cells[0], *row.cells[1:]), row.bar)
        for above, row in zip(firsts, rows, strict=False)
    ]


def _middle(spread: Spread | None) -> tuple[str, ...]:
    return (f"{spread.mean:,.2f}", f"{spread.median:g}", f"{spread.p95:g}") if spread else (NONE,) * 3


def _seen(name: str, seen: Seen, hands: int) -> Row:
    return _rate(name, Estimate(seen.rate, seen.low, seen.high), f"{seen.drawn / hands:.2f}")


_SEEN = ("in a hand", "95% interval", "copies a hand")


def _hands(dealt: Hands) -> Iterator[Section]:
    yield Section("The first hands", (), [Row((f"{n}. {', '.join(hand)}",)) for n, hand in enumerate(dealt.samples, 1)])
    for key, spread in dealt.totals.items():
        yield _histogram(f"Total {key} in a hand", "total", spread)
    for key, kinds in (*dealt.kinds.items(), ("card", dealt.cards)):
        yield Section(f"By {key}", ("", *_SEEN), _cut([_seen(seen.name, seen, dealt.games) for seen in kinds]))


def _hand_runs(base: Hands) -> Iterator[Section]:
    note = _CHANGES
    for key in base.totals:
        rows = [
            Row(
                (run.label, *_middle(run.totals[key]), *_change((run.difference or {}).get(key))),
                _exact(max(0, run.totals[key].mean)),
            )
            for run in base.runs
            if key in run.totals
        ]
        yield _compared(f"Total {key} in a hand", ("mean", "median", "95% by"), rows, False, note)
        note = ""
    for key in base.kinds:
        yield _seen_in_runs(f"By {key}", {run.label: run.kinds.get(key, ()) for run in base.runs}, base.games)
    yield _seen_in_runs("By card", {run.label: run.cards for run in base.runs}, base.games)


def _seen_in_runs(title: str, runs: Mapping[str, Iterable[Seen]], hands: int) -> Section:
    by_name: dict[str, list[Row]] = {}
    for label, sightings in runs.items():
        for seen in sightings:
            cells, bar = _seen(label, seen, hands)
            by_name.setdefault(seen.name, []).append(Row((seen.name, *cells), bar))
    return Section(title, ("", "", *_SEEN), _cut(grouped([row for rows in by_name.values() for row in rows])))
