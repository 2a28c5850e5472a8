"""Follows docs/tutorial.md: saves each file that it shows, and runs each command."""

import re
import shlex
from pathlib import Path

import click

from pnp.cli import main
from pnp.model.request import Request
from pnp.preview.running import previewing

TUTORIAL = (Path(__file__).parents[1] / "docs/tutorial.md").read_text(encoding="utf-8")


def test_the_tutorial_works_as_written(pnp, write, tmp_path):
    said = ""
    for block in re.finditer(r"(?ms)^```(\w+)\n(.*?)^```", TUTORIAL):
        if block[1] != "sh":
            write(re.findall(r"`([\w/-]+\.(?:csv|toml))`", TUTORIAL[: block.start()])[-1], block[2])
            continue
        for _, name, *arguments in map(shlex.split, block[2].splitlines()):
            if name in ("preview", "edit"):  # It would run until it is stopped.
                options = main.get_command(click.Context(main), name).make_context(name, arguments).params
                with previewing(Request(options["game"]), port=0):
                    continue
            run = pnp(name, *arguments)
            assert (run.status, "warning[" in run.err) == (0, False), run.err
            said += run.out + run.err
    for claim in ("18 cards from 6 rows", "11/204", "2 new or changed cards"):
        assert claim in TUTORIAL
        assert claim in said
    for file in re.findall(r"`(out/\S+)`", TUTORIAL):
        assert (tmp_path / file).is_file()
