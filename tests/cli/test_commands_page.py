"""docs/commands.md names exactly the options that each command accepts."""

import inspect
import re
from pathlib import Path

import click
import pytest

import pnp
from pnp.cli import COMMANDS, main

PAGE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])


def rows(heading):
    """The rest of the row, for each option in the first column of a section's tables."""
    cells = re.findall(r"^\| (`--.*?) \| (.*)$", SECTIONS[heading], re.MULTILINE)
    return {flag: meaning for first, meaning in cells for flag in re.findall(r"`(--[a-z-]+)", first)}


def accepted(name):
    command = main.get_command(click.Context(main), name)
    return {flag: option for option in command.params for flag in option.opts if flag.startswith("--")}


def test_every_command_has_a_section():
    assert {heading.removeprefix("pnp ") for heading in SECTIONS if heading.startswith("pnp ")} == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_documented_and_accepted_options_are_the_same(name):
    documented = rows("Every command") | rows(f"pnp {name}")
    if "--game" in documented:
        documented |= rows("Choosing a game")
    assert set(documented) == set(accepted(name))
    for flag, option in accepted(name).items():
        if isinstance(option.type, click.Choice) and "As for" not in documented[flag]:
            assert set(re.findall(r"`(\w+)`", documented[flag])) == set(option.type.choices)


FUNCTIONS = {"odds": "chances", "list": "bundled", "show": "load"}
KEYWORDS = {"--bot": "bots", "--from": "source", "--no-header": "header", "--variant": "variants", "--set": "settings"}
TERMINAL = {"--game", "--all", "--json", "--full"}


@pytest.mark.parametrize("name", sorted(set(COMMANDS) - {"play", "preview", "edit"}))
def test_the_python_function_takes_what_the_command_takes(name):
    """What chooses and reads the game is for `load`, and a report's own path takes the place of --out."""
    flags = set(accepted(name)) - TERMINAL - ({"--out"} if "--report" in accepted(name) else set())
    flags -= {"--allow"} if name in ("show", "new") else set(rows("Choosing a game"))
    keywords = set(inspect.signature(getattr(pnp, FUNCTIONS.get(name, name))).parameters)
    wanted = {KEYWORDS.get(flag, flag.removeprefix("--").replace("-", "_")) for flag in flags}
    assert keywords - {"game", "folder", "allow", "lang", "progress"} == wanted - {"lang"}
