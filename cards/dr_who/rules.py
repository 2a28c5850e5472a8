"""Dr Who: the Time Lords win or lose together, and are ranked if they win."""

from pnp.table import UNFINISHED, Outcome, Table

from .aid import aid_phase
from .missions import mission_phase
from .state import State


def play(table: Table) -> Outcome:
    state = State(table)
    for _ in table.rounds(cap=200):
        aid_phase(state)
        marauder_phase(state)
        mission_phase(state)
        if not state.living:
            return Outcome("every Time Lord died")
        if state.won:
            return ranking(state)
        if plot_phase(state):
            return Outcome("a plot unravelled time")
    return UNFINISHED


def marauder_phase(state: State) -> None:
    for _ in range(len(state.living) * state.params["marauders_each"]):
        state.reveal_marauder()


def plot_phase(state: State) -> bool:
    """True if a plot has succeeded."""
    for plot in list(state.plots.values()):
        state.set_tokens(plot, plot.tokens + 1)
        state.table.log("{} has plot {} of {}", plot.marauder, plot.tokens + 1, state.params["plot_limit"])
    return any(plot.tokens >= state.params["plot_limit"] for plot in state.plots.values())


def ranking(state: State) -> Outcome:
    table = state.table
    scores = [lord.lives + len(lord.victories) for lord in state.lords]
    outcome = Outcome("every Marauder was defeated", table.seats, scores)
    if table.players > 1:
        for seat, place in enumerate(outcome.places):
            table.count(f"first places for seat {seat + 1}", place == 1)
    return outcome
