"""Simulated figures, and their places in the docs."""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
MARKED = re.compile(r"(<!-- figures: (?P<name>\S+) -->)(?P<text>.*?)(<!-- end -->)", re.DOTALL)


@cache
def run(command: str) -> Any:
    """The JSON of a command as the docs print it, such as "pnp simulate --game dr-who". Each is run once."""
    arguments = [sys.executable, "-m", *shlex.split(command), "--json"]
    return json.loads(subprocess.run(arguments, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


def percent(share: float) -> str:
    """To one decimal place, but for none and all."""
    return f"{share:.0%}" if share in (0, 1) else f"{share:.1%}"


def rate(win: Mapping[str, float]) -> str:
    """An entry of a simulation's `wins`, with its 95% interval: "55.0% (51.9–58.1)"."""
    low, high = (percent(round(win[end], 6)).removesuffix("%") for end in ("low", "high"))
    return f"{percent(win['rate'])} ({low}–{high})"


def table(heads: Sequence[str], rows: Iterable[Sequence[object]], words: int = 1) -> str:
    """A Markdown table. Its first `words` columns are set to the left, and the others to the right."""
    rule = "|" + "---|" * words + "--:|" * (len(heads) - words)
    head, *lines = (f"| {' | '.join(map(str, row))} |" for row in (heads, *rows))
    return "\n".join([head, rule, *lines])


def commands(*lines: str) -> str:
    """A block of the commands that gave some figures."""
    return "\n".join(["```sh", *lines, "```"])


def pages() -> list[Path]:
    return sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])


def place(name: str, make: Callable[[], str], write: bool) -> bool:
    """Puts what `make` gives between the marks of `name`. True if the docs said something else."""
    marked = [page for page in pages() if f"<!-- figures: {name} -->" in page.read_text("utf-8")]
    if not marked:
        raise LookupError(f"no page has the mark <!-- figures: {name} -->")
    made = make()
    made = f"\n\n{made}\n\n" if "\n" in made else made
    changed = False
    for page in marked:
        text = page.read_text("utf-8")  # Only now, so as to keep what was edited during a long simulation.
        new = MARKED.sub(lambda found: found[1] + made + found[4] if found["name"] == name else found[0], text)
        changed |= new != text
        if write and new != text:
            page.write_text(new, "utf-8")
    return changed
