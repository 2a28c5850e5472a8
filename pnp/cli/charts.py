"""Bars and tables for the terminal."""

from collections.abc import Container, Sequence
from fractions import Fraction

from pnp.cli.terminal import answer, answers, plain

BAR_WIDTH = 30
_HALF_WIDTH = 9
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float | Fraction) -> str:
    """A bar for a share of the full width. Anything above nothing shows."""
    eighths = max(round(share * BAR_WIDTH * 8), share > 0)
    if "utf" not in (answers().encoding or "").lower():
        return "#" * -(-eighths // 8)
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).rstrip()


def signed_bar(share: float) -> str:
    """A bar to the left or the right of a zero line, for a share from -1 to 1."""
    block, zero = ("█", "│") if "utf" in (answers().encoding or "").lower() else ("#", "|")
    blocks = block * round(abs(share) * _HALF_WIDTH)
    return (blocks if share < 0 else "").rjust(_HALF_WIDTH) + zero + (blocks if share > 0 else "")


def table(head: Sequence[str], rows: Sequence[Sequence[str]], right: Container[int] = (), indent: int = 2) -> None:
    """Print aligned columns. `right` holds the positions of those that align right; `head` may be empty."""
    from rich.cells import cell_len

    lines = [[plain(cell) for cell in row] for row in ([head, *rows] if head else rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [gaps[index] + cell if index in right else cell + gaps[index] for index, cell in enumerate(line)]
        answer(" " * indent + "  ".join(cells).rstrip(), dim=(bool(head) and number == 0) or None)
