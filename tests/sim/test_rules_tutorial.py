"""The tutorial's files and commands, as printed but for fewer games."""

import re
import shlex

import pytest


def commands(page, game):
    return re.findall(rf"^pnp (\w+ --game {game}.*)", page, re.MULTILINE)


def test_fish_market_goes_as_it_says(pnp, tutorial, tmp_path):
    assert sum(len(file.read_text().splitlines()) for file in tmp_path.glob("fish-market/*.py")) < 60
    runs = {}
    for line in commands(tutorial, "fish-market"):
        fewer = [] if line.startswith("play") else ["--jobs", 1, "--games", 300 if "compare sealed" in line else 40]
        runs[line] = pnp(*shlex.split(line), *fewer, input="1\n" * 200)
    assert [(run.status, "warning" in run.err) for run in runs.values()] == [(0, False)] * 6
    assert "Game over" in runs["play --game fish-market"].out
    compared = runs["simulate --game fish-market --compare sealed --report"].out
    assert re.search("As it stands, one seat is favoured: Seat [34]", compared)
    assert "With sealed," not in compared


def test_the_fleets_planted_card_is_found_and_priced(pnp, tutorial, write, unhurried):
    """A quick bot that buys the dearest boat stands in for the learner. It overlooks the bargain, as a designer has."""
    write("fleet/bots.py", "BOTS = {'dear': lambda choice: max(choice.options, key=lambda boat: boat['cost'])}")
    _, pricing, sweep = map(shlex.split, commands(tutorial, "fleet"))
    run = pnp(*pricing, "--bot", "dear", "--jobs", 1, "--games", 600, "--minutes", 0.15, "--json")
    cards = run.json["cards"]
    assert [card["name"] for card in cards if card["outlier"]] == [cards[0]["name"]] == ["Skiff"]
    assert cards[0]["fair_cost"] == pytest.approx(5, abs=1)
    assert run.json["changes"] in (["boats[Skiff].cost=4"], ["boats[Skiff].cost=5"])
    assert run.json["met"]
    assert re.search(r"\nSkiff\n.*strength.*cost=2 .*cost=6 ", pnp(*sweep, "--games", 60, "--jobs", 1).out, re.DOTALL)
