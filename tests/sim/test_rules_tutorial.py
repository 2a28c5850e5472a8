"""The tutorial's files and commands, as printed but for fewer games."""

import re
import shlex
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "rules-tutorial.md").read_text(encoding="utf-8")


def test_the_tutorial_does_what_it_says(pnp, write):
    files = dict(re.findall(r"^`([\w.]+)`\n\n```\w+\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE))
    assert len((files["rules.py"] + files["bots.py"]).splitlines()) < 60
    for name, text in files.items():
        write(f"fish-market/{name}", text)
    runs = {}
    for line in re.findall(r"^pnp (.*)", PAGE, re.MULTILINE):
        fewer = [] if line.startswith("play") else ["--jobs", 1, "--games", 300 if "compare sealed" in line else 40]
        runs[line] = pnp(*shlex.split(line), *fewer, input="1\n" * 200)
    assert [(run.status, "warning" in run.err) for run in runs.values()] == [(0, False)] * 6
    assert "Game over" in runs["play --game fish-market"].out
    compared = runs["simulate --game fish-market --compare sealed --report"].out
    assert re.search("As it stands, one seat is favoured: Seat [34]", compared)
    assert "With sealed," not in compared
