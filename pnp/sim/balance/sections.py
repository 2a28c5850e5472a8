"""A balance run as titled tables, which the terminal and the PDF report both set."""

from collections.abc import Iterable, Iterator, Sequence

from pnp.diagnostics import counted
from pnp.sim.balance.evidence import VersionFigures
from pnp.sim.balance.findings import points
from pnp.sim.balance.results import Adjustment, Balance
from pnp.sim.balance.strength import CardStrength
from pnp.sim.sections import NONE, Row, Section, grouped
from pnp.sim.stats import Estimate

_STRONGEST, _WEAKEST = 8, 4
"""How many cards a short table shows of each."""


def headline(result: Balance) -> str:
    main, others = result.by_bot[0], [figures.bot for figures in result.by_bot[1:]]
    bots = f"bot {main.bot}" + (f", checked with {' and '.join(others)}" if others else "")
    games = counted(main.games + main.trial_games, "game")
    return f"{games}, {counted(result.players, 'player')}, {bots}, seed {result.seed}"


def assurance(result: Balance) -> list[str]:
    """What was not found, and how large it could still be."""
    edges, lines = result.hidden_edge, []
    if (edge := edges["cards"]) is not None:
        other = "other " if any(card.outlier for card in result.cards) else ""
        lines.append(f"No {other}card stands apart, though an edge of up to {edge * 100:.1f} points could be hidden.")
    even = len(set(result.bots)) == 1 and not any(found.code == "favoured-seat" for found in result.diagnostics)
    if (edge := edges["sides"]) is not None and even:
        lines.append(f"No seat is favoured, though a lead of up to {edge * 100:.1f} points could be hidden.")
    if len(result.by_bot) == 1 and result.skill:
        lines.append("These figures rest on one way of playing, and their intervals cover chance alone.")
    return lines


def sections(result: Balance, *, full: bool) -> Iterator[Section]:
    """Without `full`, a long table of cards keeps only its ends and its outliers."""
    if result.cards:
        yield _cards(result, full=full)
    yield _wins(result)
    if result.runs:
        yield _versions("Each version", {run.label: run.by_bot[0] for run in result.runs}, _telling(result))
    if result.adjustment:
        yield from _adjusted(result, result.adjustment)


def _range(figures: Iterable[str]) -> str:
    """From the first to the last."""
    first, *rest = figures
    return f"{first} to {rest[-1]}" if rest else NONE


def _cards(result: Balance, *, full: bool) -> Section:
    cards = result.cards
    shown = [
        card
        for place, card in enumerate(cards)
        if full or card.outlier or not _STRONGEST <= place < len(cards) - _WEAKEST or len(cards) < 16
    ]
    columns = {"": [card.name for card in shown]}
    if len({card.deck for card in cards}) > 1:
        columns[" "] = [card.deck for card in shown]
    if priced := any(card.cost for card in cards):
        columns["cost"] = [NONE if card.cost is None else f"{card.cost:g}" for card in shown]
    columns["strength"] = [points(card.strength) + ("*" if card.outlier else " ") for card in shown]
    columns["95% interval"] = [f"{points(card.low)} to {points(card.high)}" for card in shown]
    if len(result.by_bot) > 1:
        columns["across bots"] = [_range(map(points, sorted(card.by_bot.values()))) for card in shown]
    bars = [Estimate(card.strength, card.low, card.high) for card in shown]
    rows = [Row(cells, bar) for cells, bar in zip(zip(*columns.values(), strict=True), bars, strict=True)]
    note = f"Points of winning chance gained by one copy, in place of a usual card{' of its cost' if priced else ''}."
    note += " * marks an outlier." if any(card.outlier for card in cards) else ""
    note += f" --full shows the {len(cards) - len(shown)} in between." if len(shown) < len(cards) else ""
    return Section("Cards, strongest first", [head.strip() for head in columns], rows, note, "signed")


def _wins(result: Balance) -> Section:
    rows, several = [], len(result.by_bot) > 1
    for win in result.wins:
        rates = sorted(other.rate for figures in result.by_bot for other in figures.wins if other.who == win.who)
        spread = [_range(f"{rate:.1%}" for rate in rates)] * several
        cells = (win.who, f"{win.rate:.1%}", f"{win.low:.1%} to {win.high:.1%}", *spread)
        rows.append(Row(cells, Estimate(win.rate, win.low, win.high)))
    lengths = sorted(figures.rounds.value for figures in result.by_bot if figures.rounds)
    note = f"A game lasts {result.rounds.value:,.1f} rounds" if result.rounds and result.rounds.value else ""
    note += f", or {_range(f'{length:,.1f}' for length in lengths)} across bots" if note and len(lengths) > 1 else ""
    return Section("Wins", ("", "won", "95% interval", *["across bots"] * several), rows, note and note + ".")


def _telling(result: Balance) -> list[CardStrength]:
    """The cards that are outliers in any version, or that a change names."""
    versions = [
        *(run.by_bot[0] for run in (result, *result.runs)),
        *(result.adjustment.after[:1] if result.adjustment else ()),
    ]
    named = " ".join([*result.changes, *(run.label for run in result.runs)])
    cards = [card for one in versions for card in one.cards if card.outlier or f"{card.deck}[{card.name}]" in named]
    return list({card.key: card for card in cards}.values())[:_STRONGEST]


def _versions(
    title: str, versions: dict[str, VersionFigures], cards: Sequence[CardStrength], note: str = ""
) -> Section:
    """The main figures of several versions, one under another."""
    rows = []
    for card in cards:
        for label, figures in versions.items():
            if own := next((own for own in figures.cards if own.key == card.key), None):
                strength = points(own.strength) + ("*" if own.outlier else " ")
                rows.append(Row((card.name, label, strength, f"{points(own.low)} to {points(own.high)}")))
    sides = list(dict.fromkeys(win.who for figures in versions.values() for win in figures.wins))
    for who in sides[:1] if len(sides) == 2 else sides:
        for label, figures in versions.items():
            rates = [win for win in figures.wins if win.who == who]
            rows += [Row((f"Wins: {who}", label, f"{w.rate:.1%} ", f"{w.low:.1%} to {w.high:.1%}")) for w in rates]
    for label, figures in versions.items():
        if (mean := figures.rounds) and mean.value:
            rows.append(Row(("Rounds", label, f"{mean.value:,.1f} ", f"{mean.low:,.1f} to {mean.high:,.1f}")))
    return Section(title, ("", "", "figure", "95% interval"), grouped(rows), note)


def _adjusted(result: Balance, found: Adjustment) -> Iterator[Section]:
    aims = " and ".join(found.targets)
    if not found.changes:
        verdict = "It is met as the game stands, so nothing need change." if found.met else "It is not met."
        yield Section(f"Target: {aims}", (), [Row((verdict,))])
        return
    rows = [
        Row((key, was, value))
        for (key, _, value), was in zip((change.rpartition("=") for change in found.changes), found.were, strict=True)
    ]
    verdict = "meet it" if found.met else "do not meet it, but come nearest"
    note = f"Of {counted(found.tried, 'version')} tried, these changes {verdict}."
    yield Section(f"Target: {aims}", ("", "was", "becomes"), rows, note)
    versions = {"before": result.by_bot[0], "after": found.after[0]}
    versions |= {f"after, with {figures.bot}": figures for figures in found.after[1:]}
    retrained = ", with the learner retrained" if any("learner" in figures.bots for figures in found.after) else ""
    note = f"After is on fresh seeds{retrained}." if found.confirmed else "After is from the search, and unconfirmed."
    if (section := _versions("Before and after", versions, _telling(result), note)).rows:
        yield section
