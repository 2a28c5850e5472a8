"""Ways to play. The first is the default, and `--bot random` is always there."""

from pnp.table import Choice


def careful(choice: Choice) -> str:
    """Surfaces with 5 gold."""
    return "Surface" if choice.about >= 5 else "Dive on"


def greedy(choice: Choice) -> str:
    """Holds out for 9 gold."""
    return "Surface" if choice.about >= 9 else "Dive on"


BOTS = {"careful": careful, "greedy": greedy}
